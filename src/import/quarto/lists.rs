//! The lists that Pandoc has and CommonMark lacks.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::markdown::scan::{self, indent, lines};
use crate::markdown::{Edit, Expansion};

/// The most levels of `#.` that are read.
const DEEPEST: usize = 8;

/// The items of a list such as `a.`, `(b)` or `iii)` keep their own lines.
pub fn lettered(page: &Expansion) -> Vec<Edit> {
    let is_item = |line: &str| {
        let Some((mark, _)) = line.trim_start().split_once(' ') else { return false };
        let name = mark.strip_suffix(['.', ')']).map(|name| name.trim_start_matches('('));
        name.is_some_and(|name| {
            let is_letter = name.len() == 1 && name.starts_with(|c: char| c.is_ascii_lowercase());
            let is_roman = !name.is_empty() && name.chars().all(|c| "ivx".contains(c));
            is_letter || is_roman || (mark.starts_with('(') && name.parse::<u8>().is_ok())
        })
    };
    let breaks = |text: &str| -> Vec<_> {
        let (mut in_list, mut found) = (false, Vec::new());
        for (at, line) in lines(text, page.start) {
            found.extend((in_list && is_item(line)).then(|| (at - 1..at - 1, "  ".to_owned())));
            in_list = is_item(line) || (in_list && !line.trim().is_empty());
        }
        found
    };
    Some(breaks(page.text())).filter(Vec::is_empty).unwrap_or_else(|| breaks(page.without_code()))
}

/// `#.` stands for any number. An inner list looks like code until the outer one is normalized.
pub fn unnumbered(page: &mut Expansion) {
    for _ in 0..DEEPEST {
        let found = marks(page, |mark| ["#.", "#)"].contains(&mark));
        if found.is_empty() {
            break;
        }
        let edits = found.into_iter().map(|mark| (mark.start..mark.start + 1, "1".into()));
        page.step(|_| edits.collect());
    }
}

/// The items `(@)` and `(@name)` are numbered through the page, and `@name` is that number.
pub fn examples(page: &Expansion) -> Vec<Edit> {
    let text = page.text();
    let (mut edits, mut numbers, mut count) = (Vec::new(), BTreeMap::new(), 0);
    for mark in marks(page, |mark| example(mark).is_some()) {
        let name = example(&text[mark.clone()]).filter(|name| !name.is_empty());
        let known = name.and_then(|name| numbers.get(name).copied());
        count += usize::from(known.is_none());
        let number = known.unwrap_or(count);
        numbers.extend(name.map(|name| (name, number)));
        edits.push((mark, format!("{number}.")));
    }
    if !numbers.is_empty() {
        let prose = page.prose();
        for (at, _) in prose.match_indices('@') {
            let name = prose[at + 1..].split(|c| !is_in_name(c)).next().unwrap_or("");
            let number =
                numbers.get(name).filter(|_| !prose[..at].ends_with(char::is_alphanumeric));
            edits.extend(number.map(|number| (at..at + 1 + name.len(), number.to_string())));
        }
    }
    edits
}

/// The name in an example's mark, which may be empty.
fn example(mark: &str) -> Option<&str> {
    mark.strip_prefix("(@")?.strip_suffix(')').filter(|name| name.chars().all(is_in_name))
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || "-_".contains(character)
}

/// The first words that are marks of items. No list starts within a paragraph.
fn marks(page: &Expansion, is_mark: fn(&str) -> bool) -> Vec<Range<usize>> {
    let text = page.text();
    let (mut found, mut in_paragraph, mut in_list) = (Vec::new(), false, false);
    for (at, line) in lines(text, page.start) {
        let words = line.trim_start_matches([' ', '\t', '>']);
        let (from, first) = (at + line.len() - words.len(), words.split_once([' ', '\t']));
        let mark = first.map(|(mark, _)| mark).filter(|mark| is_mark(mark) && !in_paragraph);
        found.extend(mark.map(|mark| from..from + mark.len()));
        let is_gap =
            words.trim().is_empty() || words.starts_with([':', '#']) || words.starts_with("```");
        in_list = mark.is_some()
            || scan::item(words).is_some()
            || (!is_gap && (in_list || indent(line) > 1));
        in_paragraph = !is_gap && !in_list;
    }
    found.retain(|mark| !page.is_code(mark.start));
    found
}
