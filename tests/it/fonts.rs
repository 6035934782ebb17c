//! A cut of a font sets its characters exactly as the whole font does.

use std::path::Path;

use itertools::Itertools;
use rustybuzz::{Face, Feature, UnicodeBuffer};
use ttf_parser::{GlyphId, Tag};

use crate::harness::{Project, assert_has, tree};

/// What tells a glyph from others in a font that numbers them anew.
fn look(face: &Face, glyph: GlyphId) -> String {
    let info = face.tables().math.and_then(|table| table.glyph_info);
    let values = info.map(|info| [info.italic_corrections, info.top_accent_attachments]);
    let values = values.map(|both| both.map(|entry| Some(entry?.get(glyph)?.value)));
    format!("{:?} {:?} {values:?}", face.glyph_bounding_box(glyph), face.glyph_hor_advance(glyph))
}

fn set(face: &Face, text: &str, feature: &str) -> Vec<String> {
    let mut buffer = UnicodeBuffer::new();
    buffer.push_str(text);
    let set = rustybuzz::shape(face, &[feature.parse::<Feature>().unwrap()], buffer);
    let glyphs = set.glyph_infos().iter().zip(set.glyph_positions());
    let glyphs = glyphs.map(|(entry, place)| (GlyphId(entry.glyph_id as u16), place.x_advance));
    glyphs.map(|(glyph, advance)| format!("{} {advance}", look(face, glyph))).collect()
}

/// A sign's larger forms, and the parts from which it is stretched.
fn growth(face: &Face, sign: char) -> Option<Vec<String>> {
    let (all, glyph) = (face.tables().math?.variants?, face.glyph_index(sign)?);
    let entry =
        all.vertical_constructions.get(glyph).or(all.horizontal_constructions.get(glyph))?;
    let sizes =
        entry.variants.into_iter().map(|size| (size.variant_glyph, [size.advance_measurement; 4]));
    let parts = entry.assembly.into_iter().flat_map(|entry| entry.parts).map(|part| {
        let (start, end) = (part.start_connector_length, part.end_connector_length);
        (part.glyph_id, [start, end, part.full_advance, part.part_flags.0])
    });
    Some(
        sizes
            .chain(parts)
            .map(|(glyph, sizes)| format!("{} {sizes:?}", look(face, glyph)))
            .collect(),
    )
}

#[test]
fn cuts_keep_kerning_ligatures_script_sizes_and_stretching() {
    let mut fonts = tree(Path::new(env!("OUT_DIR")));
    fonts.retain(|name, _| name.ends_with(".otf"));
    let mut compared = 0;
    for (name, data) in &fonts {
        let whole = name.splitn(3, '-').take(2).join("-") + ".otf";
        let Some(whole) = fonts.get(&whole) else { continue };
        let [cut, whole] = [data, whole].map(|data| Face::from_slice(data, 0).unwrap());
        let mut signs = Vec::new();
        let cmap = cut.tables().cmap.unwrap().subtables.into_iter().last().unwrap();
        cmap.codepoints(|code| signs.extend(char::from_u32(code)));
        for &sign in &signs {
            assert_eq!(growth(&cut, sign), growth(&whole, sign), "{name}: {sign}");
            let form =
                |face: &Face| Some(look(face, face.glyph_variation_index(sign, '\u{fe01}')?));
            assert_eq!(form(&cut), form(&whole), "{name}: {sign}");
        }
        let constants =
            |face: &Face| Some(face.raw_face().table(Tag::from_bytes(b"MATH"))?[10..224].to_vec());
        assert_eq!(constants(&cut), constants(&whole));
        // An accent would join the sign before it, and another cut may hold the two as one.
        signs.retain(|&sign| !unicode_normalization::char::is_combining_mark(sign));
        // A shaper hides these with the space, or in a cut without one drops them.
        signs.retain(|sign| !matches!(sign, '\u{ad}' | '\u{202a}'..='\u{202e}'));
        let after = |first: &char| signs.iter().map(|second| format!("{first}{second}")).join("");
        let mut text = signs.iter().filter(|sign| "fQTVАΓ𝑓".contains(**sign)).map(after).join("");
        text.extend(&signs);
        text.extend("office fjord waffle".chars().filter(|sign| signs.contains(sign)));
        let more = if name.contains("latin") { &["smcp", "onum"][..] } else { &[] };
        for feature in ["ssty=1", "ssty=2"].iter().chain(more) {
            let [ours, theirs] = [&cut, &whole].map(|face| set(face, &text, feature));
            assert_eq!(
                ours.iter()
                    .zip_longest(&theirs)
                    .find(|pair| pair.as_ref().both().is_none_or(|(a, b)| a != b)),
                None,
                "{name} {feature}"
            );
        }
        compared += 1;
    }
    assert!(compared > 30, "{compared}");
}

#[test]
fn a_font_in_the_place_of_ours_is_not_hidden_by_cuts() {
    let project = Project::page(r"$\bigoplus \sum$");
    assert_eq!(project.built("index.html").matches("data-large").count(), 1);
    assert_has(&project.read("site/theme/fonts.css"), &["Regular-common.woff2"]);
    project.write("templates/theme/fonts/LibertinusSerif-Regular.woff2", "mine");
    project.run("build").exits(0);
    let sheet = project.read("site/theme/fonts.css");
    assert!(sheet.contains("Regular.woff2") && !sheet.contains("-common"), "{sheet}");
}
