//! A cut's MATH table: all but the kerning of scripts, which MathML does not use.

use std::collections::BTreeSet;

use ttf_parser::GlyphId;
use ttf_parser::math::{self, GlyphConstruction, GlyphConstructions, MathValues};

use super::table::{Glyphs, Table};

/// The constants name no glyph, so they are copied. This is their size in words.
const CONSTANTS: usize = 107;

fn directions(table: math::Table<'_>) -> Option<[GlyphConstructions<'_>; 2]> {
    table
        .variants
        .map(|variants| [variants.vertical_constructions, variants.horizontal_constructions])
}

/// Whether a glyph has larger forms, or can be stretched.
pub fn grows(table: math::Table, glyph: GlyphId) -> bool {
    directions(table).iter().flatten().any(|direction| direction.get(glyph).is_some())
}

/// Adds the larger forms of these glyphs, and the parts from which they are stretched.
pub fn reach(table: math::Table, glyphs: &mut BTreeSet<GlyphId>) {
    for direction in directions(table).into_iter().flatten() {
        for construction in glyphs.clone().into_iter().filter_map(|glyph| direction.get(glyph)) {
            let parts = construction.assembly.into_iter().flat_map(|assembly| assembly.parts);
            glyphs.extend(construction.variants.into_iter().map(|variant| variant.variant_glyph));
            glyphs.extend(parts.map(|part| part.glyph_id));
        }
    }
}

/// `whole` is the bytes of `table`.
pub fn cut(table: math::Table, whole: &[u8], glyphs: &Glyphs) -> Option<Table> {
    let words: Vec<u16> =
        whole.as_chunks().0.iter().map(|&word| u16::from_be_bytes(word)).collect();
    let constants = Table::of(words[usize::from(words[2]) / 2..][..CONSTANTS].to_vec());

    let info = table.glyph_info?;
    let values = |values: MathValues| {
        let (coverage, found) = glyphs.covering(|glyph| Some([values.get(glyph)?.value as u16, 0]));
        Table::default().link(coverage).words([found.len() as u16]).words(found.concat())
    };
    let info = Table::default()
        .link(info.italic_corrections.map(values))
        .link(info.top_accent_attachments.map(values))
        .link(info.extended_shapes.map(|shapes| glyphs.covering(|glyph| shapes.get(glyph)).0))
        .link(None);

    let [(upright, tall), (level, wide)] = directions(table)?.map(|direction| {
        glyphs.covering(|glyph| Some(construction(direction.get(glyph)?, glyphs)))
    });
    let variants = Table::of([table.variants?.min_connector_overlap])
        .link(upright)
        .link(level)
        .words([tall.len() as u16, wide.len() as u16]);
    let variants = tall.into_iter().chain(wide).fold(variants, Table::link);
    Some(Table::of([1, 0]).link(constants).link(info).link(variants))
}

fn construction(original: GlyphConstruction, glyphs: &Glyphs) -> Table {
    let number = |glyph| glyphs.number(glyph).expect("it was reached");
    let assembly = original.assembly.map(|assembly| {
        let parts = assembly.parts.into_iter().flat_map(|part| {
            let (start, end) = (part.start_connector_length, part.end_connector_length);
            [number(part.glyph_id), start, end, part.full_advance, part.part_flags.0]
        });
        Table::of([assembly.italics_correction.value as u16, 0, assembly.parts.len()]).words(parts)
    });
    let sizes = original.variants.into_iter();
    let sizes = sizes.flat_map(|size| [number(size.variant_glyph), size.advance_measurement]);
    Table::default().link(assembly).words([original.variants.len()]).words(sizes)
}
