//! The fonts, made ready once by `build.rs`. Nothing here is part of the program.
//!
//! Each font is published whole, and in cuts. The style sheet says which characters each file has,
//! so a browser fetches the few cuts that a page uses, and a whole font only for a rare character.
//! A site's build therefore does no work on fonts, and whatever a reader types can be shown.

mod cut;
mod layout;
mod math;
mod plan;
mod table;

use std::collections::BTreeSet;
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use ttf_parser::Face;

use layout::Features;
use plan::{FONTS, Font, names};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Brotli's levels. The slow one saves a fourteenth, which is worth it for what every page fetches.
const QUICK: u8 = 5;
const SLOW: u8 = 10;

/// Writes each font and cut into `out` as OpenType and as WOFF2, and lists what a site publishes by
/// its path from `theme/`. Beside `fonts.css` it writes `whole.css`, which has no cuts, and
/// `large.txt`, the signs that grow only in the family `… Full`.
pub fn write(out: &Path) -> Outcome<Vec<(String, PathBuf)>> {
    let mut made = Made { out, files: Vec::new(), sheet: String::new(), large: String::new() };
    let mut whole = String::new();
    for font in &FONTS {
        let mut faces = typst_assets::fonts().filter_map(|data| Face::parse(data, 0).ok());
        let face = faces.find(|face| is_named(face, font.name)).ok_or(font.name)?;
        made.pack(font.name, face.raw_face().data, QUICK)?;
        whole += &rule(font, font.family, font.name, "U+0-10FFFF");
        made.cut(font, &face)?;
    }
    fs::write(out.join("whole.css"), whole)?;
    fs::write(out.join("large.txt"), made.large)?;
    fs::write(out.join("fonts.css"), made.sheet)?;
    made.files.push(("fonts.css".into(), out.join("fonts.css")));
    Ok(made.files)
}

struct Made<'a> {
    out: &'a Path,
    files: Vec<(String, PathBuf)>,
    sheet: String,
    large: String,
}

impl Made<'_> {
    fn cut(&mut self, font: &Font, face: &Face) -> Outcome<()> {
        let (all, mut taken, mut rules) = (characters(face), BTreeSet::new(), Vec::new());
        let grows = |&letter: &char| {
            let glyph = face.tables().math.zip(face.glyph_index(letter));
            glyph.is_some_and(|(table, glyph)| math::grows(table, glyph))
        };
        for (index, cut) in font.cuts.iter().enumerate() {
            let (name, is_first, is_full) =
                (format!("{}-{}", font.name, cut.0), index == 0, index == 1);
            let is_named = |letter: &char| names(cut, *letter) || (is_full && grows(letter));
            let named: BTreeSet<char> = all.iter().copied().filter(is_named).collect();
            let new = &named - &taken;
            let features = if is_first { Features::Usual } else { Features::Full };
            let data = cut::cut(face, if is_full { &named } else { &new }, features, &name);
            let data = data.ok_or(format!("cannot cut {name}"))?;
            self.pack(&name, &data, if is_first { SLOW } else { QUICK })?;
            rules.push(rule(font, font.family, &name, &ranges(&new, &all, 0)));
            if is_full {
                self.sheet +=
                    &rule(font, &format!("{} Full", font.family), &name, &ranges(&named, &all, 0));
                self.large.extend(new.iter().copied().filter(grows));
            }
            taken.extend(new);
        }
        // Firefox may fetch every file that offers a character, so only one does. Other browsers
        // set a letter and its accent from one file, so to them the whole font offers both.
        let rest = ranges(&(&all - &taken), &taken, 24);
        self.sheet += &rule(font, font.family, font.name, &rest);
        let joined = rule(font, font.family, font.name, font.accented);
        self.sheet += &format!("@supports not (-moz-appearance:none){{{joined}}}\n");
        // Of two rules that have a character, a browser tries the later first.
        // Once the last rule's file is on its way, Chromium stops fetching others on a guess.
        self.sheet.extend(rules.into_iter().rev());
        Ok(())
    }

    /// Packing is slow, so it is not done again for a font that has not changed.
    fn pack(&mut self, name: &str, data: &[u8], level: u8) -> Outcome<()> {
        let [plain, packed] =
            ["otf", "woff2"].map(|ending| self.out.join(format!("{name}.{ending}")));
        if !fs::read(&plain).is_ok_and(|written| written == data) {
            fs::write(&packed, ttf2woff2::encode(data, level.into())?)?;
            fs::write(&plain, data)?;
        }
        self.files.push((format!("fonts/{name}.woff2"), packed));
        Ok(())
    }
}

fn rule(Font { style, .. }: &Font, family: &str, name: &str, ranges: &str) -> String {
    format!(
        "@font-face{{font-family:\"{family}\";{style}src:url(\"fonts/{name}.woff2\");\
         font-display:swap;unicode-range:{ranges}}}\n"
    )
}

fn is_named(face: &Face, name: &str) -> bool {
    let mut names = face.names().into_iter();
    names.any(|record| {
        record.name_id == ttf_parser::name_id::POST_SCRIPT_NAME
            && record.to_string().as_deref() == Some(name)
    })
}

fn characters(face: &Face) -> BTreeSet<char> {
    let mut found = BTreeSet::new();
    let subtables = face.tables().cmap.into_iter().flat_map(|cmap| cmap.subtables);
    for subtable in subtables.filter(|subtable| subtable.is_unicode()) {
        subtable.codepoints(|code| found.extend(char::from_u32(code)));
    }
    found.retain(|&letter| face.glyph_index(letter).is_some());
    found
}

/// As CSS lists them: `U+20-7E,U+A0`. To keep the list short, a range may run on over `gap`
/// characters, if none of them is among the `others`.
fn ranges(characters: &BTreeSet<char>, others: &BTreeSet<char>, gap: u32) -> String {
    let is_run = |&a: &char, &b: &char| {
        b as u32 - a as u32 <= gap + 1 && others.range(a..b).all(|&other| other == a)
    };
    let range = |run: &[char]| match *run {
        [first, .., last] => format!("U+{:X}-{:X}", first as u32, last as u32),
        _ => format!("U+{:X}", run[0] as u32),
    };
    let characters = Vec::from_iter(characters.iter().copied());
    characters.chunk_by(is_run).map(range).collect::<Vec<_>>().join(",")
}
