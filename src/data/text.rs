//! The text of a cell: how it is normalized, stored and quoted in a message.

use std::borrow::Cow;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use unicode_normalization::UnicodeNormalization;

/// Spaces around a text, and the way its accents are stored, make no difference.
#[inline]
pub fn normalize(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte.is_ascii_graphic()) {
        return text.into();
    }
    let text = text.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\u{200b}".contains(c));
    if text.is_ascii() { text.into() } else { text.nfc().collect() }
}

/// The first characters of a text, on one line, with an ellipsis if there are more than `most`.
pub fn shortened(text: &str, most: usize) -> String {
    let start: String = text.chars().take(most).collect();
    start.replace(char::is_control, " ") + if start.len() < text.len() { "…" } else { "" }
}

/// The start of a text, for a message.
pub fn quoted(text: &str) -> String {
    format!("`{}`", shortened(text, 40))
}

/// A text as a part of a query string.
pub fn encoded(text: &str) -> String {
    utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()
}

/// A list of texts in one buffer.
#[derive(Debug, Default, Clone)]
pub struct Texts {
    joined: String,
    ends: Vec<u32>,
}

impl Texts {
    #[inline]
    pub fn push(&mut self, text: &str) {
        self.joined.push_str(text);
        self.ends.push(self.joined.len().try_into().expect("a table is limited to less"));
    }

    #[inline]
    pub fn get(&self, at: usize) -> &str {
        let start = at.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.joined[start as usize..self.ends[at] as usize]
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &str> + Clone {
        (0..self.len()).map(|at| self.get(at))
    }

    /// All of them, with nothing between.
    pub fn joined(&self) -> &str {
        &self.joined
    }

    pub fn clear(&mut self) {
        self.joined.clear();
        self.ends.clear();
    }
}
