//! What may start on a line, once the containers that it continues are passed.

use super::cursor::{Cursor, STEP};
use super::scan::{Container, Leaf, Scanner};
use super::{Header, Kind, Opening};
use crate::markdown::scan::item;

/// What opens and closes the HTML whose inside is not Markdown.
const SEALED: [(&str, &str); 5] = [
    ("<!--", "-->"),
    ("<pre", "</pre"),
    ("<script", "</script"),
    ("<style", "</style"),
    ("<textarea", "</textarea"),
];

impl Scanner<'_> {
    /// Passes the marker of a container. Within a paragraph, a list starts only at one.
    pub(super) fn container(
        &self,
        cursor: &mut Cursor,
        in_paragraph: bool,
    ) -> Option<(Container, Opening)> {
        let (indent, words, is_python) = (cursor.indent(), cursor.words(), self.rules.is_python);
        if indent >= STEP || is_rule(words) {
            return None;
        }
        if words.starts_with('>') {
            cursor.pass(1);
            cursor.outdent(1);
            return Some((Container::Quote, Opening::Quote));
        }
        if let Some(header) = is_python.then(|| Header::parse(words)).flatten() {
            cursor.pass(0);
            let container = match header.slashes {
                0 => Container::Admonition,
                count => Container::Slashed(count),
            };
            return Some((container, Opening::Block(header)));
        }
        if let Some((name, _)) = words.strip_prefix("[^").and_then(|rest| rest.split_once("]:"))
            && !name.contains([' ', ']'])
        {
            cursor.pass(name.len() + 4);
            cursor.pass(0);
            return Some((
                Container::Item(STEP..STEP),
                Opening::Item(format!("[^{name}]: "), STEP),
            ));
        }
        let marker = words[..item(words)?].trim_end();
        if in_paragraph && marker.len() > 1 && !["1.", "1)"].contains(&marker) {
            return None;
        }
        cursor.pass(marker.len());
        let gap = Some(cursor.indent()).filter(|&gap| is_python || gap <= STEP).unwrap_or(1);
        cursor.outdent(gap);
        let width = indent + marker.len() + gap;
        let (widths, marker) = match is_python {
            // Python-Markdown wants four columns, but a list that is nested by two is meant too.
            true => (width.min(STEP)..STEP, format!("{marker} ")),
            false => (width..width, format!("{:indent$}{marker}{:gap$}", "", "")),
        };
        let margin = marker.len();
        Some((Container::Item(widths), Opening::Item(marker, margin)))
    }

    /// What the rest of a line is. Passes any indentation that means nothing.
    pub(super) fn leaf_at(
        &self,
        cursor: &mut Cursor,
        continues: bool,
        follows_code: bool,
    ) -> (Kind, Leaf) {
        let (indent, words) = (cursor.indent(), cursor.words());
        // A marker with nothing after it starts no paragraph that a later line could continue.
        if cursor.is_blank() {
            return (Kind::Text, Leaf::None);
        }
        if let Some((mark, length)) = fence(words)
            && (indent < STEP || (self.rules.is_python && !follows_code))
        {
            cursor.pass(0);
            return (Kind::Fence(length), Leaf::Fence(self.lines.len(), mark, length, indent));
        }
        if indent >= STEP {
            return (Kind::Verbatim, if continues { Leaf::Paragraph } else { Leaf::IndentedCode });
        }
        cursor.pass(0);
        let is_open = |(open, end): &&(&str, &str)| words.starts_with(open) && !words.contains(end);
        let is_formula = (words.matches("$$").count() % 2 == 1 && !words.contains('`'))
            || words.trim_end() == r"\[";
        let leaf = match SEALED.iter().find(is_open) {
            Some((_, end)) => Leaf::Html(end),
            None if is_formula => Leaf::Formula,
            None if words.starts_with('#') || words.starts_with(":::") || is_rule(words) => {
                Leaf::None
            }
            None => Leaf::Paragraph,
        };
        (Kind::Text, leaf)
    }
}

pub(super) fn is_definition(cursor: &Cursor) -> bool {
    let rest = cursor.words().strip_prefix(':');
    rest.is_some_and(|rest| rest.starts_with([' ', '\t'])) && cursor.indent() < STEP
}

pub(super) fn pass_colon(cursor: &mut Cursor) {
    cursor.pass(1);
    cursor.outdent(STEP);
}

fn is_rule(words: &str) -> bool {
    words.starts_with(['-', '*', '_'])
        && words.bytes().all(|byte| byte == words.as_bytes()[0] || byte == b' ')
        && words.bytes().filter(|&byte| byte != b' ').count() >= 3
}

/// The character and the length of the fence that opens a block of code.
fn fence(words: &str) -> Option<(char, usize)> {
    let mark = words.chars().next().filter(|mark| "`~".contains(*mark))?;
    let info = words.trim_start_matches(mark);
    let length = words.len() - info.len();
    (length >= 3 && (mark == '~' || !info.contains('`'))).then_some((mark, length))
}
