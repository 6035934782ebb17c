//! A change that fixes an error, and how it is made without touching another byte.

use std::fmt;

use super::Span;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edit {
    pub file: String,
    line: usize,
    /// In characters, from 1.
    column: usize,
    old: String,
    new: String,
}

impl Edit {
    pub fn new(span: &Span, new: String) -> Self {
        let (file, line, column) = span.position();
        Self { file: file.into(), line, column, old: span.text().into(), new }
    }

    /// A file's text, with its own line ends and byte-order mark, after some edits that are in
    /// order. `None` if the text is no longer what they were made for.
    pub fn apply(edits: &[Self], text: &str) -> Option<String> {
        let ends =
            text.match_indices(['\n', '\r']).filter(|(at, _)| !text[*at..].starts_with("\r\n"));
        let first = text.len() - text.trim_start_matches('\u{feff}').len();
        let starts: Vec<usize> = [first].into_iter().chain(ends.map(|(at, _)| at + 1)).collect();
        let (mut changed, mut done) = (String::new(), 0);
        for edit in edits {
            let line = *starts.get(edit.line - 1)?;
            let start = line + text[line..].char_indices().nth(edit.column - 1)?.0;
            text[start..].strip_prefix(&edit.old)?;
            changed.extend([text.get(done..start)?, &edit.new]);
            done = start + edit.old.len();
        }
        Some(changed + &text[done..])
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { file, line, column, old, new } = self;
        write!(f, "{file}:{line}:{column}: {old} → {new}")
    }
}
