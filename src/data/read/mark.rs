//! The decimal mark of a file.
//!
//! `1,234` may be a thousand times `1.234` or the same. The mark is taken from numbers that can be
//! read in one way only, and where the file does not settle it the author is asked.

use itertools::Itertools;

use super::Sheet;
use crate::data::number::{Mark, has_digit, plain};
use crate::data::text::quoted;
use crate::diagnostic::Refusal;
use crate::number::Unit;

/// What one column says about the decimal mark: the first row of each kind.
#[derive(Default)]
struct Clues {
    point: Option<usize>,
    comma: Option<usize>,
    /// A cell that is a different number with each mark.
    ambiguous: Option<usize>,
}

impl Clues {
    fn of(sheet: &Sheet, column: usize) -> Self {
        let (mut clues, mut has_lists) = (Self::default(), false);
        // Among dates, versions or lists, only a number with a point is ever read.
        let mut ambiguous_point = None;
        for (row, text) in sheet.column(column).map(without_unit).enumerate() {
            if !text.contains(['.', ',']) || (has_lists && !sheet.semicolons) {
                continue;
            }
            let first = match [Mark::Point, Mark::Comma].map(|mark| plain(text, mark).is_some()) {
                [true, true] if text.contains(',') => &mut clues.ambiguous,
                [true, true] if sheet.semicolons => &mut ambiguous_point,
                [true, true] => continue,
                [true, false] => &mut clues.point,
                [false, true] => &mut clues.comma,
                [false, false] => {
                    has_lists |= has_digit(text);
                    continue;
                }
            };
            first.get_or_insert(row);
        }
        let clues = if has_lists { Self::default() } else { clues };
        Self { ambiguous: clues.ambiguous.into_iter().chain(ambiguous_point).min(), ..clues }
    }
}

/// The `1,5` of `1,5 GiB`.
fn without_unit(text: &str) -> &str {
    let (digits, suffix) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    if digits.contains(['.', ',']) && !suffix.is_empty() && Unit::read(suffix).is_some() {
        digits.trim_end()
    } else {
        text
    }
}

/// The mark of each column, in a file whose author has not said. A column whose numbers do not
/// depend on the answer has one even if the file leaves it open.
pub fn marks(sheet: &Sheet) -> Vec<Result<Mark, Refusal>> {
    let columns = 0..sheet.names.len();
    if !sheet.semicolons && !sheet.has_commas() {
        return columns.map(|_| Ok(Mark::Point)).collect();
    }
    let clues = columns.map(|column| Clues::of(sheet, column)).collect_vec();
    let first = |kind: fn(&Clues) -> Option<usize>| {
        clues.iter().enumerate().find_map(|(column, clues)| Some((kind(clues)?, column)))
    };
    let (point, comma) = (first(|clues| clues.point), first(|clues| clues.comma));
    let mark = |(column, clues): (usize, &Clues)| {
        let error = |row: usize, message: String| {
            Err(sheet.error(row, column, format!("{} {message}", quoted(sheet.get(row, column)))))
        };
        match (point, comma, clues.comma, clues.ambiguous) {
            (Some(_), None, ..) => Ok(Mark::Point),
            (None, Some(_), ..) if sheet.semicolons => Ok(Mark::Comma),
            (Some((other, at)), _, Some(row), _) => error(
                row,
                format!("has a decimal comma, but {} does not", quoted(sheet.get(other, at))),
            ),
            (None, _, Some(row), _) => {
                error(row, "may be a number with a decimal comma, or a pair".into())
            }
            (.., Some(row)) => {
                let [one, other] = [Mark::Point, Mark::Comma].map(|mark| {
                    plain(without_unit(sheet.get(row, column)), mark).expect("it is ambiguous")
                });
                error(row, format!("may mean {one} or {other}"))
            }
            _ => Ok(Mark::Point),
        }
    };
    clues.iter().enumerate().map(mark).collect()
}
