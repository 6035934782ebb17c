//! Finds each number on a page that nothing checks, and each piece of arithmetic that is false.

mod names;
mod numbers;
mod offer;
mod skim;

use std::ops::Range;

use super::passage::{Passage, Piece, passages};
use super::{Medium, Page, judge};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::number::{Numeral, Quantity, Relation};
use offer::Offers;

/// The numbers of some pages.
#[derive(Default)]
pub struct Audit {
    /// Claims, inserted values, and relations in formulas that hold.
    pub checked: usize,
    /// Premises and quotations.
    pub given: usize,
    pub findings: Vec<Finding>,
}

/// A number that nothing checks, or a relation that is false.
pub struct Finding {
    pub span: Span,
    pub text: String,
    pub is_false: bool,
    /// A claim that would be true in its place.
    pub offer: Option<String>,
}

impl Finding {
    pub fn error(self) -> Diagnostic {
        let Self { span, text, is_false, offer } = self;
        if is_false {
            return Diagnostic::new(
                Code::FalseArithmetic,
                span,
                format!("false arithmetic: {text}"),
            )
            .hint("correct it; if it is not meant as ordinary arithmetic, write `[$…$]{.given}`");
        }
        let claim = offer.unwrap_or_else(|| format!("[{text}](claim:…)"));
        Diagnostic::new(Code::UncheckedNumber, span, format!("nothing checks the number {text}"))
            .hint(format!(
                "write `{claim}`, or `[{text}]{{.given}}` if it is a premise or a quotation"
            ))
    }
}

impl Audit {
    /// `given` is the site's list of the numbers that are premises.
    pub fn of(page: &Page, given: &[String]) -> Self {
        Self::in_medium(page, given, None)
    }

    /// The numbers that one medium shows, or else all.
    pub fn in_medium(page: &Page, given: &[String], medium: Option<Medium>) -> Self {
        let given: Vec<_> =
            given.iter().chain(&page.given).map(|text| (text, Numeral::read(text))).collect();
        let is_given = |text: &str| {
            let number = Numeral::read(text).map(|numeral| numeral.number);
            let is_same = |other: &Numeral| Some(&other.number) == number.as_ref();
            given.iter().any(|(own, numeral)| *own == text || numeral.as_ref().is_some_and(is_same))
        };
        let mut audit = Self::default();
        for (index, text) in page.texts().enumerate() {
            // All but the description and the body, which are the second and third.
            let is_title = !matches!(index, 1 | 2);
            passages(text, medium, &mut |passage| audit.passage(passage, is_title, &is_given));
        }
        if !audit.findings.is_empty() {
            let offers = Offers::of(page);
            for finding in audit.findings.iter_mut().filter(|finding| !finding.is_false) {
                finding.offer = offers.claim(&finding.text);
            }
        }
        audit
    }

    pub fn add(mut self, other: Self) -> Self {
        self.findings.extend(other.findings);
        Self { checked: self.checked + other.checked, given: self.given + other.given, ..self }
    }

    fn passage(&mut self, passage: &Passage, is_title: bool, is_given: &dyn Fn(&str) -> bool) {
        self.checked +=
            passage.claims.iter().map(|placed| placed.claim.quotes.len()).sum::<usize>();
        for piece in passage.pieces.iter().filter(|piece| piece.formula.is_some()) {
            self.formula(&passage.text[piece.range.clone()], piece);
        }
        // The piece in which the last number stood, and how much of its source is passed.
        let (mut last, mut passed) = (usize::MAX, 0);
        for range in numbers::find(&passage.text, is_title || passage.is_heading) {
            let index = passage.pieces.partition_point(|piece| piece.range.end <= range.start);
            let piece =
                passage.pieces.get(index).filter(|piece| piece.range.contains(&range.start));
            // A title that was taken from a file's name has no place in the file.
            let Some(piece) =
                piece.filter(|piece| piece.formula.is_none() && !piece.span.text().is_empty())
            else {
                continue;
            };
            let text = &passage.text[range.clone()];
            if is_claimed(passage, &range) {
                continue;
            }
            if piece.is_given || is_given(text) {
                self.given += 1;
                continue;
            }
            let own = &passage.text[range.start..range.end.min(piece.range.end)];
            let start = if last == index { passed } else { 0 };
            let at = place(piece.span.text(), own, start, range.start - piece.range.start);
            (last, passed) = (index, at + 1);
            let (span, text) = (piece.span.part(at..at + own.len()), text.replace('\n', " "));
            self.findings.push(Finding { span, text, is_false: false, offer: None });
        }
    }

    /// Evaluates each relation whose two sides are both arithmetic.
    fn formula(&mut self, reading: &str, piece: &Piece) {
        let is_modular = piece.formula.is_some_and(|math| {
            let mut words = math.formula.tex.split(|c: char| !c.is_alphabetic());
            words.any(|word| ["mod", "bmod", "pmod", "modulo"].contains(&word))
        });
        if is_modular || !reading.contains(|c: char| c.is_ascii_digit()) {
            return;
        }
        for clause in reading.split(';').flat_map(|clause| clause.split(", ")) {
            let sides = Relation::split(clause.trim().trim_end_matches(['.', ',']));
            for pair in sides.windows(2) {
                let [(_, left), (relation, right)] = *pair else { continue };
                let Some((one, other)) =
                    Quantity::read(left).and_then(|one| Some((one, Quantity::read(right)?)))
                else {
                    continue;
                };
                if relation.holds_between(&one, &other) {
                    self.checked += 1;
                } else if piece.is_given {
                    self.given += 1;
                } else {
                    let (span, text) = (piece.span.clone(), format!("{left} {relation} {right}"));
                    self.findings.push(Finding { span, text, is_false: true, offer: None });
                }
            }
        }
    }
}

/// Whether a claim answers for a number. One with `is=` may have prose for its text, and then
/// answers only for the numbers that stand in its query.
fn is_claimed(passage: &Passage, range: &Range<usize>) -> bool {
    let index = passage.claims.partition_point(|placed| placed.range.end <= range.start);
    let Some(placed) = passage.claims.get(index).filter(|placed| placed.range.start < range.end)
    else {
        return false;
    };
    let is_asked = |numeral: Numeral| {
        let asked = judge::numbers_in_query(placed.claim);
        asked.iter().any(|number| numeral.is_true_of(number, Default::default()))
    };
    placed.claim.quote().request.is.is_none()
        || judge::stated(placed.claim, &passage.text[placed.range.clone()]).is_some()
        || Numeral::read(&passage.text[range.clone()]).is_some_and(is_asked)
}

/// Where a number stands in the source of its piece: at `from` or later, and about at `guess`.
/// Markup and typographic punctuation make the source longer or shorter than the text.
fn place(source: &str, number: &str, from: usize, guess: usize) -> usize {
    if source.get(guess..).is_some_and(|rest| rest.starts_with(number)) {
        return guess;
    }
    let word = number
        .split(|c: char| !c.is_alphanumeric())
        .find(|word| !word.is_empty())
        .unwrap_or(number);
    let from = source.ceil_char_boundary(from);
    let is_whole = |&at: &usize| !source[..at].ends_with(char::is_alphanumeric);
    let found = source[from..].match_indices(word).map(|(at, _)| from + at).find(is_whole);
    found.unwrap_or(guess)
}
