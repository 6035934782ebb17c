//! The block structure of a page that CommonMark alone would misread.
//!
//! Python-Markdown nests by four columns, and has admonitions, tabs and fences at any depth. It
//! shares definition lists with Pandoc and mdBook. `scan` finds, in one pass, which containers each
//! line is in and whether it is code. `write` then gives each line the margin that CommonMark needs
//! for that same structure. Every later step sees the page as its own tool does.

mod cursor;
mod header;
mod scan;
mod start;
#[cfg(test)]
mod tests;
mod write;

use std::ops::Range;

use crate::markdown::Edit;
use header::Header;

#[derive(Clone, Copy)]
pub struct Rules {
    /// Whether the page is Python-Markdown. Otherwise only its definition lists are changed.
    pub is_python: bool,
    /// The most terms that share a definition. With none, there are no definition lists.
    pub terms: usize,
}

/// A container that starts on a line.
enum Opening {
    Quote,
    /// An item or a footnote: its marker as CommonMark needs it, and the margin of its later lines.
    Item(String, usize),
    Block(Header),
    Term,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Blank,
    Text,
    /// It goes on with a paragraph, though it lacks the margin of that paragraph's containers.
    Lazy,
    /// The first line of a fenced block, with the length that both fences need.
    Fence(usize),
    FenceEnd,
    /// Code, a displayed formula, or HTML in which white space matters.
    Verbatim,
    /// It only closes a block, or gives it an option.
    Dropped,
}

struct Line<'a> {
    at: usize,
    text: &'a str,
    /// How many of the containers that were open it is in.
    kept: usize,
    /// Whether it starts a definition.
    defines: bool,
    opened: Vec<Opening>,
    /// Its own part of `text`, after so many columns of white space.
    words: Range<usize>,
    indent: usize,
    kind: Kind,
}

pub struct Structure<'a> {
    lines: Vec<Line<'a>>,
    rules: Rules,
    end: usize,
}

impl<'a> Structure<'a> {
    pub fn of(text: &'a str, start: usize, rules: Rules) -> Self {
        Self { lines: scan::scan(text, start, rules), rules, end: text.len() }
    }

    /// The edits that make native Markdown of it.
    pub fn edits(&self) -> Vec<Edit> {
        write::write(self)
    }

    /// Each line of text, by its offset and without its margin. No code is among them.
    pub fn text_lines(&self) -> impl Iterator<Item = (usize, &'a str)> {
        let is_title = |opening: &Opening| matches!(opening, Opening::Block(_) | Opening::Term);
        let lines = self.lines.iter().filter(move |line| {
            line.kind == Kind::Text && line.indent == 0 && !line.opened.last().is_some_and(is_title)
        });
        lines.map(|line| (line.at + line.words.start, line.text[line.words.clone()].trim_end()))
    }
}
