//! A text, and the name under which the user knows it.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::{Diagnostic, Span};

/// Lines end in `\n` alone.
#[derive(Debug, Clone)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// Where each line starts.
    lines: OnceLock<Vec<usize>>,
}

impl Source {
    /// Drops a byte-order mark and Windows line ends, which changes no line or column.
    pub fn new(name: impl Into<String>, mut text: String) -> Self {
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        Self { name: name.into(), text, lines: OnceLock::new() }
    }

    /// The number of the line that holds a byte, and that line's bytes without its end.
    pub(super) fn line(&self, at: usize) -> (usize, Range<usize>) {
        let ends = memchr::memchr_iter(b'\n', self.text.as_bytes());
        let lines =
            self.lines.get_or_init(|| [0].into_iter().chain(ends.map(|end| end + 1)).collect());
        let line = lines.partition_point(|&start| start <= at);
        (line, lines[line - 1]..lines.get(line).map_or(self.text.len(), |next| next - 1))
    }

    /// Turns the byte offsets that a parser reported into a span of this text.
    pub fn locate(self: &Arc<Self>, diagnostic: Diagnostic<Range<usize>>) -> Diagnostic {
        let span = Span::new(self, diagnostic.span.clone());
        diagnostic.at(span)
    }
}
