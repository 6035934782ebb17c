//! Syntax that several tools share. Each step takes a page and returns edits.

pub mod bars;
pub mod foreign;
pub mod html;
mod marks;

pub use marks::Marks;

use super::blocks::{Rules, Structure};
use crate::markdown::{Anchors, Dialect, Edit, Expansion, scan};
use crate::project::Page;

/// What the pages of every other tool have in common.
pub fn dialect(anchors: Anchors) -> Dialect {
    Dialect {
        anchors,
        loose_attributes: true,
        repeated_html_ids: true,
        hides_file_names: true,
        formulas_in_html: true,
        ..Dialect::default()
    }
}

/// The first heading of the top level is the title, even if something stands before it.
pub fn take_title(page: &mut Page) {
    if page.title_id.is_none() && page.text.title.is_empty() {
        page.hoist(|level, _| level == 1);
    }
}

/// The definition lists of a page that is otherwise CommonMark.
pub fn definitions(page: &Expansion) -> Vec<Edit> {
    let text = page.text();
    let mut colons =
        memchr::memchr_iter(b':', &text.as_bytes()[page.start..]).map(|at| page.start + at);
    let opens = |at: usize| {
        text[at + 1..].starts_with([' ', '\t'])
            && text[..at].trim_end_matches([' ', '\t', '>']).ends_with('\n')
    };
    match colons.any(opens) {
        true => Structure::of(text, page.start, Rules { is_python: false, terms: 1 }).edits(),
        false => Vec::new(),
    }
}

pub fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A key of the keyboard.
pub fn key(name: &str) -> String {
    format!("<kbd>{}</kbd>", scan::literal(name))
}
