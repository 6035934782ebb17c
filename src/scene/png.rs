//! A scene as PNG, which resvg paints from its SVG.

use resvg::tiny_skia::{IntSize, Pixmap, Transform};
use resvg::usvg::{Options, Tree};
use sha2::{Digest, Sha256};

use super::palette::{Indexed, indexed};
use super::print::{Print, Unprintable};

/// Two pixels to a unit at natural size, which is sharp on a dense screen.
const DPI: u32 = 192;
/// Of deflate, from 1 to 9. More takes much longer, and saves little.
const EFFORT: u8 = 6;
const MOST_PIXELS: u64 = 100_000_000;
/// The chunk that ends every PNG.
const END: &[u8] = b"\0\0\0\0IEND\xae\x42\x60\x82";
/// The type of the chunk before it, which holds a SHA-256. Its case marks it as private and optional.
const STAMP: &[u8] = b"scNE";
/// A chunk's length, type and checksum take four bytes each.
const STAMP_LENGTH: usize = 12 + 32;

impl Print<'_> {
    pub fn png(&self) -> Result<Vec<u8>, Unprintable> {
        self.check_fonts()?;
        self.paint(&self.outlined_svg())
    }

    /// A PNG with a stamp: the hash of its scene, of its own bytes and of this program's version.
    /// If `earlier` has the stamp that this scene would give it, nothing is painted.
    pub fn png_reusing(&self, earlier: &[u8]) -> Result<Vec<u8>, Unprintable> {
        self.check_fonts()?;
        let svg = self.outlined_svg();
        let settings = format!("{} {:?} {}\n", env!("BUILT_VERSION"), self.look.dpi, self.scale);
        let scene = Sha256::new().chain_update(settings).chain_update(&svg);
        let stamped = |image: &[u8]| {
            let chunk = [STAMP, &scene.clone().chain_update(image).finalize()].concat();
            let checksum = crc32fast::hash(&chunk).to_be_bytes();
            [image, &32u32.to_be_bytes(), &chunk, &checksum, END].concat()
        };
        let reused = stamped(&earlier[..earlier.len().saturating_sub(STAMP_LENGTH + END.len())]);
        if reused == earlier {
            return Ok(reused);
        }
        let painted = self.paint(&svg)?;
        Ok(stamped(&painted[..painted.len() - END.len()]))
    }

    fn paint(&self, svg: &str) -> Result<Vec<u8>, Unprintable> {
        let dpi = self.look.dpi.unwrap_or(DPI);
        let zoom = self.scale / 72.0 * f64::from(dpi);
        let pixels = |length: f64| (length * zoom).round().max(1.0) as u32;
        let (width, height) = (pixels(self.scene.width), pixels(self.scene.height));
        let blank = (u64::from(width) * u64::from(height) <= MOST_PIXELS)
            .then(|| vec![u8::MAX; 4 * width as usize * height as usize])
            .and_then(|white| Pixmap::from_vec(white, IntSize::from_wh(width, height)?));
        let mut image = blank.ok_or(Unprintable::Pixels(width, height))?;
        let tree = Tree::from_str(svg, &Options::default()).expect("the SVG is valid");
        resvg::render(&tree, Transform::from_scale(zoom as f32, zoom as f32), &mut image.as_mut());
        Ok(encode(&image, dpi).expect("memory can be written"))
    }
}

fn encode(image: &Pixmap, dpi: u32) -> Result<Vec<u8>, png::EncodingError> {
    let Indexed { palette, pixels } = indexed(image.data().as_chunks().0);
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, image.width(), image.height());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.into_flattened());
    encoder.set_deflate_compression(png::DeflateCompression::Level(EFFORT));
    // A filter subtracts one pixel from another, which means nothing for places in a palette.
    encoder.set_filter(png::Filter::NoFilter);
    let to_a_metre = (f64::from(dpi) / 0.0254).round() as u32;
    let unit = png::Unit::Meter;
    encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: to_a_metre, yppu: to_a_metre, unit }));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(file)
}
