//! Text as the reader sees it, with a map from each character to its source.

use std::ops::Range;

use super::{Claim, Rule};
use crate::diagnostic::Span;
use crate::tex::{self, MARKS};

/// A soft hyphen, and the spaces and joiners that have no width.
const INVISIBLE: [char; 6] = ['\u{ad}', '\u{200b}', '\u{200c}', '\u{200d}', '\u{2060}', '\u{feff}'];

/// A paragraph, a heading, a caption, a cell or a picture's description.
#[derive(Default, Clone)]
pub struct Passage {
    pub text: String,
    /// In order, and apart from each other.
    pub claims: Vec<Claim>,
    pub is_heading: bool,
    /// How the text that is pushed next looks.
    pub look: Look,
    /// The parts of the text that the author typed, in order.
    runs: Vec<Run>,
    pub(super) formulas: Vec<Formula>,
}

#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Look {
    /// Whether its numbers are premises or quotations.
    pub is_given: bool,
    pub is_bold: bool,
    /// Whether a letter is a variable, and so no unit.
    pub is_math: bool,
    /// The rule under which the audit skips it.
    pub rule: Option<Rule>,
}

/// Where some text was typed.
#[derive(Clone)]
pub enum Origin {
    /// Byte for byte.
    Exact(Span),
    /// As something else, such as `\%` or `&nbsp;`.
    Spelled(Span),
}

#[derive(Clone)]
struct Run {
    range: Range<usize>,
    origin: Origin,
    look: Look,
}

#[derive(Clone)]
pub(super) struct Formula {
    pub range: Range<usize>,
    pub span: Span,
    /// Whether it has a `mod`, so that its arithmetic is not the ordinary one.
    pub is_modular: bool,
}

impl Origin {
    /// `Exact` if the span holds this very text.
    pub fn of(text: &str, span: Span) -> Self {
        if span.text() == text { Self::Exact(span) } else { Self::Spelled(span) }
    }

    /// The origin of a part of the text.
    pub fn part(&self, range: Range<usize>) -> Span {
        match self {
            Self::Exact(span) => span.part(range),
            Self::Spelled(span) => span.clone(),
        }
    }
}

impl Passage {
    /// Empties it for the next passage, which starts with the same look.
    pub fn clear(&mut self) {
        self.text.clear();
        self.claims.clear();
        self.runs.clear();
        self.formulas.clear();
        self.is_heading = false;
    }

    /// Adds text that the author typed. Anything else, which holds none of the author's numbers,
    /// is added to `text` directly.
    pub fn push(&mut self, text: &str, origin: Origin) {
        if !text.is_ascii() && text.contains(INVISIBLE) {
            for part in text.split(INVISIBLE) {
                let start = part.as_ptr().addr() - text.as_ptr().addr();
                self.push(part, Origin::of(part, origin.part(start..start + part.len())));
            }
            return;
        }
        let range = self.text.len()..self.text.len() + text.len();
        self.text += text;
        if let (Some(last), Origin::Exact(next)) = (self.runs.last_mut(), &origin)
            && let Origin::Exact(span) = &mut last.origin
            && (last.range.end, last.look) == (range.start, self.look)
            && span.range().end == next.range().start
            && let Some(both) = span.through(next)
        {
            (*span, last.range.end) = (both, range.end);
        } else if !range.is_empty() {
            self.runs.push(Run { range, origin, look: self.look });
        }
    }

    /// Adds a formula. In `tex`, [`MARKS`] stand round the text of each of the `claims`, and `locate`
    /// tells where a range of it was typed and whether it is given, unless it is an inserted value.
    pub fn push_formula(
        &mut self,
        tex: &str,
        span: &Span,
        claims: Vec<Claim>,
        locate: impl Fn(Range<usize>) -> Option<(Span, bool)>,
    ) {
        let (start, outer, mut marks) = (self.text.len(), self.look, Vec::new());
        for symbol in tex::symbols(tex) {
            self.look = Look {
                is_math: !symbol.is_upright,
                is_bold: outer.is_bold || symbol.is_bold,
                ..outer
            };
            match locate(symbol.source) {
                _ if symbol.text.starts_with(MARKS) => marks.push(self.text.len()),
                Some((span, is_given)) => {
                    self.look.is_given |= is_given;
                    self.push(&symbol.text, Origin::of(&symbol.text, span));
                }
                None => self.text += &symbol.text,
            }
        }
        self.look = outer;
        // A claim that the formula does not show, as in a comment, has no text and so is refused.
        let (end, mut marks) = (self.text.len(), marks.into_iter());
        for claim in claims {
            let range = marks.next().unwrap_or(end)..marks.next().unwrap_or(end);
            self.claims.push(Claim { range, ..claim });
        }
        let mut words = tex.split(|c: char| !c.is_alphabetic());
        let is_modular = words.any(|word| ["mod", "bmod", "pmod", "modulo"].contains(&word));
        self.formulas.push(Formula { range: start..end, span: span.clone(), is_modular });
    }

    /// Ends a claim whose text was added from `start` on.
    pub fn push_claim(&mut self, start: usize, claim: Claim) {
        let at = self.claims.partition_point(|inner| inner.range.start < start);
        self.claims.insert(at, Claim { range: start..self.text.len(), ..claim });
    }

    fn run(&self, at: usize) -> Option<&Run> {
        let run = self.runs.get(self.runs.partition_point(|run| run.range.end <= at))?;
        run.range.contains(&at).then_some(run)
    }

    /// How a byte of the text looks, unless the author did not type it.
    pub fn look_at(&self, at: usize) -> Option<Look> {
        self.run(at).map(|run| run.look)
    }

    /// Where a range was typed, from its first character to its last.
    pub fn span(&self, range: Range<usize>) -> Option<Span> {
        let part = |run: &Run| {
            let within = |at: usize| at.saturating_sub(run.range.start);
            run.origin.part(within(range.start)..within(range.end))
        };
        let first = part(self.run(range.start)?);
        let last = self.run(range.end.saturating_sub(1).max(range.start)).map(part);
        Some(last.map_or_else(|| first.clone(), |last| first.to(&last)))
    }

    pub(super) fn formula_at(&self, at: usize) -> Option<&Formula> {
        let index = self.formulas.partition_point(|formula| formula.range.end <= at);
        self.formulas.get(index).filter(|formula| formula.range.contains(&at))
    }

    /// The claims whose text overlaps a range.
    pub(super) fn claims_in(&self, range: Range<usize>) -> impl Iterator<Item = &Claim> {
        let first = self.claims.partition_point(|claim| claim.range.end <= range.start);
        self.claims[first..].iter().take_while(move |claim| claim.range.start < range.end)
    }

    /// Whether one claim's text holds all of a range.
    pub(super) fn is_within_claim(&self, range: Range<usize>) -> bool {
        let holds =
            |claim: &Claim| claim.range.start <= range.start && range.end <= claim.range.end;
        self.claims_in(range.clone()).any(holds)
    }
}
