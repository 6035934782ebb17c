//! A font with only some of its characters, which it sets exactly as the whole font does.
//!
//! `subsetter` cuts the outlines and widths. It is made for PDF and drops every table that shapes
//! text, so those are written here.

use std::collections::{BTreeMap, BTreeSet};

use subsetter::GlyphRemapper;
use ttf_parser::{Face, GlyphId, RawFace, Tag, name_id};

use super::layout::{self, Features};
use super::math;
use super::table::{Glyphs, Table};

/// The selectors that choose between forms of a sign, as between `\mathcal` and `\mathscr`.
const SELECTORS: [char; 2] = ['\u{fe00}', '\u{fe01}'];

/// `name` is the cut's own, since the licences ask that a changed font be told from the original.
pub fn cut(
    face: &Face,
    characters: &BTreeSet<char>,
    features: Features,
    name: &str,
) -> Option<Vec<u8>> {
    let (whole, tables) = (face.raw_face(), face.tables());
    let plain: Vec<_> =
        characters.iter().filter_map(|&letter| Some((letter, face.glyph_index(letter)?))).collect();
    let selected = SELECTORS.map(|selector| {
        let form = |&(letter, _): &(char, _)| {
            Some((letter, face.glyph_variation_index(letter, selector)?))
        };
        plain.iter().filter_map(form).collect::<Vec<_>>()
    });

    let named = plain.iter().chain(selected.iter().flatten()).map(|&(_, glyph)| glyph);
    let mut reached: BTreeSet<GlyphId> = named.chain([GlyphId(0)]).collect();
    let (mut lookups, mut known) = (layout::wanted(tables.gsub?, features), 0);
    while known < reached.len() + lookups.len() {
        known = reached.len() + lookups.len();
        layout::reach(tables.gsub?, &mut reached, &mut lookups);
        tables.math.inspect(|&table| math::reach(table, &mut reached));
    }
    let glyphs = Glyphs(reached.into_iter().collect());

    let old: Vec<u16> = glyphs.0.iter().map(|glyph| glyph.0).collect();
    let outlines = subsetter::subset(whole.data, 0, &GlyphRemapper::new_from_glyphs(&old)).ok()?;
    let outlines = RawFace::parse(&outlines, 0).ok()?;
    let copied = [b"CFF ", b"hhea", b"hmtx", b"maxp"].map(|tag| (tag, &outlines));
    let copied = copied.into_iter().chain([b"head", b"OS/2", b"post"].map(|tag| (tag, whole)));
    let mut font = copied
        .map(|(tag, from)| Some((tag, from.table(Tag::from_bytes(tag))?.to_vec())))
        .collect::<Option<BTreeMap<_, _>>>()?;

    let class = |&glyph| tables.gdef?.glyph_class(glyph).map(|class| class as u16);
    let classes: Vec<u16> = glyphs.0.iter().map(|glyph| class(glyph).unwrap_or(0)).collect();
    font.extend([
        (b"cmap", cmap(&plain, forms(&selected, &glyphs), &glyphs)),
        (b"name", names(face, name).bytes()),
        (b"GDEF", Table::of([1, 0]).link(Glyphs::classes(&classes)).words([0; 3]).bytes()),
        (b"GSUB", layout::gsub(tables.gsub?, &lookups, &glyphs).bytes()),
        (b"GPOS", layout::gpos(tables.gpos?, &glyphs).bytes()),
    ]);
    if let Some(table) = tables.math {
        let bytes = whole.table(Tag::from_bytes(b"MATH"))?;
        font.insert(b"MATH", math::cut(table, bytes, &glyphs)?.bytes());
    }
    Some(file(&font))
}

type Mapping = Vec<(char, GlyphId)>;

/// Format 14 of `cmap`, unless it would be empty.
fn forms(selected: &[Mapping; 2], glyphs: &Glyphs) -> Option<Vec<u8>> {
    let used = SELECTORS.into_iter().zip(selected).filter(|(_, mapping)| !mapping.is_empty());
    let used: Vec<_> = used.collect();
    let (mut records, mut lists, start) = (Vec::new(), Vec::new(), 10 + 11 * used.len());
    for &(selector, mapping) in &used {
        records.extend(&u32::from(selector).to_be_bytes()[1..]);
        records.extend(Table::default().long(0).long((start + lists.len()) as u32).bytes());
        lists.extend((mapping.len() as u32).to_be_bytes());
        for &(character, glyph) in mapping {
            lists.extend(&u32::from(character).to_be_bytes()[1..]);
            lists.extend(glyphs.number(glyph)?.to_be_bytes());
        }
    }
    let head = Table::of([14]).long((start + lists.len()) as u32).long(used.len() as u32);
    (!used.is_empty()).then(|| [head.bytes(), records, lists].concat())
}

/// With formats 4 and 12: for the first plane alone, and for every plane.
fn cmap(plain: &Mapping, forms: Option<Vec<u8>>, glyphs: &Glyphs) -> Vec<u8> {
    let number = |glyph| glyphs.number(glyph).expect("it was reached");
    let short =
        plain.iter().filter_map(|&(letter, glyph)| Some((letter.try_into().ok()?, number(glyph))));
    let short: Vec<(u16, u16)> = short.chain([(u16::MAX, 0)]).collect();
    let (count, codes) = (short.len() as u16, short.iter().map(|&(code, _)| code));
    let first_plane = Table::of([4, 16 + 8 * count, 0, 2 * count])
        .words(search_hints(count, 2))
        .words(codes.clone().chain([0]).chain(codes))
        .words(short.iter().map(|&(code, glyph)| glyph.wrapping_sub(code)))
        .words(short.iter().map(|_| 0))
        .bytes();

    let count = plain.len() as u32;
    let head = Table::of([12, 0]).long(16 + 12 * count).long(0).long(count);
    let all = plain.iter().fold(head, |table, &(letter, glyph)| {
        table.long(letter.into()).long(letter.into()).long(number(glyph).into())
    });

    let mut subtables = Vec::from_iter(forms.map(|bytes| ([0, 5], bytes)));
    subtables.extend([([3, 1], first_plane), ([3, 10], all.bytes())]);
    let (mut head, mut body) = (Table::of([0, subtables.len() as u16]), Vec::new());
    for (encoding, bytes) in &subtables {
        head = head.words(*encoding).long((4 + 8 * subtables.len() + body.len()) as u32);
        body.extend(bytes);
    }
    [head.bytes(), body].concat()
}

/// The font's copyright and licence, under the cut's name.
fn names(face: &Face, name: &str) -> Table {
    use name_id::{COPYRIGHT_NOTICE, FAMILY, FULL_NAME, LICENSE, POST_SCRIPT_NAME, SUBFAMILY};
    let kept = face.names().into_iter().filter_map(|name| Some((name.name_id, name.to_string()?)));
    let kept = kept.filter(|(id, _)| [COPYRIGHT_NOTICE, SUBFAMILY, LICENSE].contains(id));
    let names: BTreeMap<u16, String> =
        kept.chain([FAMILY, FULL_NAME, POST_SCRIPT_NAME].map(|id| (id, name.into()))).collect();
    let count = names.len() as u16;
    let (mut table, mut texts) = (Table::of([0, count, 6 + 12 * count]), Vec::new());
    for (id, text) in names {
        let (start, length) = (texts.len() as u16, text.encode_utf16().count() as u16);
        // Windows, Unicode, English.
        table = table.words([3, 1, 0x409, id, 2 * length, 2 * start]);
        texts.extend(text.encode_utf16());
    }
    table.words(texts)
}

/// It has no checksums, as WOFF2 drops them.
fn file(tables: &BTreeMap<&[u8; 4], Vec<u8>>) -> Vec<u8> {
    let (count, mut body) = (tables.len() as u16, Vec::new());
    let mut head = Table::default().long(Tag::from_bytes(b"OTTO").0);
    head = head.words([count]).words(search_hints(count, 16));
    for (tag, bytes) in tables {
        let offset = 12 + 16 * tables.len() + body.len();
        head = head.long(Tag::from_bytes(tag).0).long(0).long(offset as u32);
        head = head.long(bytes.len() as u32);
        body.extend(bytes);
        body.resize(body.len().next_multiple_of(4), 0);
    }
    [head.bytes(), body].concat()
}

/// The three words that precede a sorted list of `count` items of `size` bytes.
fn search_hints(count: u16, size: u16) -> [u16; 3] {
    let steps = count.ilog2() as u16;
    [size << steps, steps, count * size - (size << steps)]
}
