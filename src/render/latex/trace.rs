//! Which place in a page each part of some LaTeX came from, so that TeX's complaints can be placed.
//!
//! The writer brackets its output with control characters, which no author's text keeps. They pass
//! through the template, and are taken out of the finished document.

use std::ops::Range;

use crate::diagnostic::Span;

const OPEN: char = '\u{1}';
/// Ends the index of the span, which follows [`OPEN`].
const START: char = '\u{2}';
const CLOSE: char = '\u{3}';

#[derive(Default)]
pub struct Tracer(Vec<Span>);

/// A document, and the origins of its parts.
pub struct Traced {
    pub text: String,
    /// Each comes before those that it lies in.
    parts: Vec<(Range<usize>, Span)>,
}

impl Tracer {
    /// White space at the end stays there, where it can be trimmed.
    pub fn bracket(&mut self, latex: String, span: &Span) -> String {
        let (content, space) = latex.split_at(latex.trim_end().len());
        if content.is_empty() {
            return latex;
        }
        self.0.push(span.clone());
        format!("{OPEN}{}{START}{content}{CLOSE}{space}", self.0.len() - 1)
    }

    pub fn finish(self, bracketed: &str) -> Traced {
        let (mut text, mut parts, mut open) = (String::new(), Vec::new(), Vec::new());
        for piece in bracketed.split_inclusive([OPEN, START, CLOSE]) {
            let content = piece.trim_end_matches([OPEN, START, CLOSE]);
            if piece.ends_with(START) {
                open.push((text.len(), content.parse().ok().and_then(|at: usize| self.0.get(at))));
                continue;
            }
            text += content;
            if piece.ends_with(CLOSE)
                && let Some((start, Some(span))) = open.pop()
            {
                parts.push((start..text.len(), span.clone()));
            }
        }
        Traced { text, parts }
    }
}

impl Traced {
    /// The origin of the smallest part that holds a byte.
    pub fn origin(&self, at: usize) -> Option<&Span> {
        self.parts.iter().find(|(range, _)| range.contains(&at)).map(|(_, span)| span)
    }

    /// The bytes of a line, counting from 1.
    pub fn line(&self, number: usize) -> Option<Range<usize>> {
        let line = self.text.split('\n').nth(number.checked_sub(1)?)?;
        let start = line.as_ptr().addr() - self.text.as_ptr().addr();
        Some(start..start + line.len())
    }
}
