//! A text that is put together from parts of files, and knows where each of its bytes was typed.

use std::ops::Range;
use std::sync::Arc;

use crate::diagnostic::{Source, Span};

/// Puts a text in place of a range.
pub type Edit = (Range<usize>, String);

#[derive(Debug, Clone)]
pub struct Spliced {
    /// The whole text, for as long as nothing is changed.
    source: Arc<Source>,
    changed: Option<(String, Vec<Piece>)>,
}

#[derive(Debug, Clone)]
struct Piece {
    /// Where it starts in the text. It runs to the next piece, and is never empty.
    at: usize,
    origin: Span,
    kind: Kind,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Kind {
    /// A copy of its origin.
    Typed,
    /// Markdown that stands for its origin, and is read as if the author had typed it.
    Stored,
    /// What an escape or a variable gave, in which no directive is looked for.
    Final,
}

impl Spliced {
    pub fn of(source: &Arc<Source>) -> Self {
        Self { source: source.clone(), changed: None }
    }

    /// An empty text, to be filled in place of this one.
    pub fn emptied(&self) -> Self {
        Self { source: self.source.clone(), changed: Some(Default::default()) }
    }

    pub fn text(&self) -> &str {
        self.changed.as_ref().map_or(&self.source.text, |(text, _)| text)
    }

    /// Where a range was typed. One that runs on into another file is cut short.
    pub fn span(&self, range: Range<usize>) -> Span {
        let Some(first) = self.piece(range.start) else { return Span::new(&self.source, range) };
        let last = self.piece(range.end.saturating_sub(1).max(range.start)).unwrap_or(first);
        let (start, end) = (first.part(&range), last.part(&range));
        start.through(&end).unwrap_or(start)
    }

    /// Whether an escape or a variable gave this byte, so that it starts no directive.
    pub fn is_final(&self, at: usize) -> bool {
        self.piece(at).is_some_and(|piece| piece.kind == Kind::Final)
    }

    fn piece(&self, at: usize) -> Option<&Piece> {
        let (_, pieces) = self.changed.as_ref()?;
        pieces.get(pieces.partition_point(|piece| piece.at <= at).checked_sub(1)?)
    }

    /// Appends a part of another text.
    pub fn copy(&mut self, from: &Self, range: Range<usize>) {
        let Some((text, pieces)) = &from.changed else {
            return self.push(&from.text()[range.clone()], from.span(range), Kind::Typed);
        };
        let first = pieces.partition_point(|piece| piece.at <= range.start).saturating_sub(1);
        for (index, piece) in pieces.iter().enumerate().skip(first) {
            if piece.at >= range.end {
                break;
            }
            let end = pieces.get(index + 1).map_or(text.len(), |next| next.at).min(range.end);
            self.push(&text[piece.at.max(range.start)..end], piece.part(&range), piece.kind);
        }
    }

    /// Appends a text that stands for what is typed at `origin`.
    pub fn insert(&mut self, text: &str, origin: Span) {
        self.push(text, origin, Kind::Final);
    }

    /// The same, for Markdown that may hold directives.
    pub fn insert_stored(&mut self, text: &str, origin: Span) {
        self.push(text, origin, Kind::Stored);
    }

    fn push(&mut self, more: &str, origin: Span, kind: Kind) {
        let (text, pieces) = self.changed.as_mut().expect("only an emptied text is filled");
        if !more.is_empty() {
            pieces.push(Piece { at: text.len(), origin, kind });
            *text += more;
        }
    }

    /// An edit that starts inside an earlier one is dropped.
    pub fn edited(&self, mut edits: Vec<Edit>) -> Self {
        edits.sort_by_key(|(range, _)| range.start);
        let (mut out, mut done) = (self.emptied(), 0);
        for (range, text) in edits {
            if range.start >= done {
                out.copy(self, done..range.start);
                done = range.end;
                out.insert(&text, self.span(range));
            }
        }
        out.copy(self, done..self.text().len());
        out
    }
}

impl Piece {
    /// The origin of as much of a range as lies in this piece.
    fn part(&self, range: &Range<usize>) -> Span {
        match self.kind == Kind::Typed {
            true => {
                let within = |at: usize| at.saturating_sub(self.at);
                self.origin.part(within(range.start)..within(range.end))
            }
            false => self.origin.clone(),
        }
    }
}
