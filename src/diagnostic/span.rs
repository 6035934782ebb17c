//! A place that names its file.

use std::ops::Range;
use std::sync::Arc;

use super::Source;

/// A range of bytes in a source, which is far shorter than 4 GiB.
#[derive(Debug, Clone)]
pub struct Span {
    source: Arc<Source>,
    start: u32,
    end: u32,
}

impl Span {
    pub fn new(source: &Arc<Source>, range: Range<usize>) -> Self {
        let start = source.text.floor_char_boundary(range.start);
        let end = source.text.ceil_char_boundary(range.end.max(start));
        Self { source: source.clone(), start: start as u32, end: end as u32 }
    }

    pub fn source(&self) -> &Arc<Source> {
        &self.source
    }

    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn text(&self) -> &str {
        &self.source.text[self.range()]
    }

    /// The file, line and column at which it starts.
    pub fn position(&self) -> (&str, usize, usize) {
        let (file, line, offset) = self.order();
        let before = &self.source.text[self.start as usize - offset..self.start as usize];
        (file, line, before.chars().count() + 1)
    }

    /// The file, the line, and the byte in that line.
    pub fn order(&self) -> (&str, usize, usize) {
        let (number, line) = self.source.line(self.start as usize);
        (&self.source.name, number, self.start as usize - line.start)
    }

    /// The first place in this one that has this very text.
    pub fn find(&self, text: &str) -> Option<Self> {
        self.text().find(text).map(|at| self.part(at..at + text.len()))
    }

    pub fn contains(&self, inner: &Self) -> bool {
        Arc::ptr_eq(&self.source, &inner.source)
            && self.start <= inner.start
            && inner.end <= self.end
    }

    /// From the start of this to the end of `last`, if that is later in the same file.
    pub fn through(&self, last: &Self) -> Option<Self> {
        let is_later = Arc::ptr_eq(&self.source, &last.source) && last.end >= self.start;
        is_later.then(|| Self { end: last.end, ..self.clone() })
    }

    /// The same, or else this alone.
    pub fn to(&self, last: &Self) -> Self {
        self.through(last).unwrap_or_else(|| self.clone())
    }

    /// A range that is counted from the start of this one.
    pub fn part(&self, range: Range<usize>) -> Self {
        let within = |offset: usize| (self.start as usize + offset).min(self.end as usize);
        Self::new(&self.source, within(range.start)..within(range.end))
    }
}

/// Spans of two versions of a file are equal if they mark the same words at the same line and column.
impl PartialEq for Span {
    fn eq(&self, other: &Self) -> bool {
        self.order() == other.order() && self.text() == other.text()
    }
}
