//! A painted drawing in at most 256 colours, which makes its PNG a fifth of the size.
//!
//! A drawing is a few flat colours, and blends of them along its edges. The flat ones are kept
//! exactly, and a blend may move to a colour that the eye cannot tell from it there.

use rustc_hash::FxHashMap;

type Rgb = [u8; 3];

const MOST: usize = 256;
/// A colour is flat if it covers this many pixels in runs.
const FLAT: u64 = 400;
const RUN: usize = 8;
/// The squared distance by which a blend may move, while there is room in the palette.
const NEAR: u64 = 3 * 14 * 14;

pub struct Indexed {
    pub palette: Vec<Rgb>,
    pub pixels: Vec<u8>,
}

struct Colour {
    rgb: Rgb,
    pixels: u64,
    in_runs: bool,
    /// The nearest colour in the palette so far, and its squared distance.
    nearest: (u8, u64),
}

/// The pixels are opaque.
pub fn indexed(pixels: &[[u8; 4]]) -> Indexed {
    let (mut colours, mut runs) = (Vec::new(), Vec::new());
    // Short runs are told apart by five bits of each part, or a web of lines would have too many.
    let (mut exact, mut coarse) = (FxHashMap::default(), vec![None; 1 << 15]);
    let mut rest = pixels;
    while let [[red, green, blue, _], ..] = *rest {
        let (rgb, length) = ([red, green, blue], run(rest));
        let known = match length >= RUN {
            true => exact.entry(rgb).or_default(),
            false => &mut coarse[rgb.iter().fold(0, |key, part| key << 5 | usize::from(part >> 3))],
        };
        let at = *known.get_or_insert_with(|| {
            let (in_runs, nearest) = (length >= RUN, (0, 3 << 16));
            colours.push(Colour { rgb, pixels: 0, in_runs, nearest });
            colours.len() as u32 - 1
        });
        colours[at as usize].pixels += length as u64;
        runs.push((at, length as u32));
        rest = &rest[length..];
    }
    let palette = choose(&mut colours);
    let mut pixels = Vec::with_capacity(pixels.len());
    for (at, length) in runs {
        pixels.resize(pixels.len() + length as usize, colours[at as usize].nearest.0);
    }
    Indexed { palette, pixels }
}

/// How many pixels are like the first. Most lie in long runs, which are compared a block at a time.
fn run(pixels: &[[u8; 4]]) -> usize {
    let (first, (blocks, _)) = (pixels[0], pixels.as_chunks::<RUN>());
    let start = RUN * blocks.iter().take_while(|block| **block == [first; RUN]).count();
    start + pixels[start..].iter().take_while(|pixel| **pixel == first).count()
}

/// Takes the colour that is worst served, flat ones first, until none needs a place.
fn choose(colours: &mut [Colour]) -> Vec<Rgb> {
    let need = |colour: &Colour| {
        let (is_flat, distance) = (colour.in_runs && colour.pixels >= FLAT, colour.nearest.1);
        (distance > if is_flat { 0 } else { NEAR }).then_some((is_flat, colour.pixels * distance))
    };
    let mut palette = Vec::new();
    while palette.len() < MOST
        && let Some((_, rgb)) = colours.iter().filter_map(|one| Some((need(one)?, one.rgb))).max()
    {
        for colour in colours.iter_mut() {
            let gaps = rgb.iter().zip(colour.rgb).map(|(a, b)| u64::from(a.abs_diff(b)));
            let distance = gaps.map(|gap| gap * gap).sum();
            if distance < colour.nearest.1 {
                colour.nearest = (palette.len() as u8, distance);
            }
        }
        palette.push(rgb);
    }
    palette
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flat_colours_stay_and_blends_hardly_move() {
        let flats = [[200, 10, 10, 255], [201, 10, 10, 255]].map(|flat| [flat; 500]).concat();
        let blends = (0..=255).flat_map(|level| [[level, level, level, 255], [255, level, 0, 255]]);
        let all: Vec<[u8; 4]> = flats.iter().copied().chain(blends).collect();
        let Indexed { palette, pixels } = indexed(&all);
        assert_eq!(pixels.len(), all.len());
        for (at, (index, before)) in pixels.into_iter().zip(all).enumerate() {
            let gaps = palette[usize::from(index)].into_iter().zip(before);
            let gap = gaps.map(|(a, b)| a.abs_diff(b)).max().unwrap();
            assert!(gap <= if at < flats.len() { 0 } else { 28 }, "pixel {at} moved by {gap}");
        }
        assert!(palette.len() < 50);
    }
}
