//! The one reader of numbers in text, for the judge, the audit and fixes.
//!
//! A quantity is a numeral with all that belongs to it: comparator, sign, currency, scale, unit,
//! and whatever the other end of a range or a `±` lends it. It is the same whichever of these lie
//! inside a claim's brackets. The brackets settle only what the text leaves open: where arithmetic
//! starts and ends, whether a space groups digits, and whether "over" is a bound.

mod after;
mod before;
mod digits;
mod skim;

use std::ops::Range;

use super::Passage;
use crate::number::{Relation, Scale, Term, Unit};

#[derive(Debug, Clone)]
pub struct Quantity {
    /// From its comparator to its unit.
    pub range: Range<usize>,
    /// Its digits, number words or arithmetic, without a sign.
    pub digits: Range<usize>,
    /// The digits with their sign, and with a `%`, power or scale word of their own.
    pub label: Range<usize>,
    /// What the digits and the sign say. `None` for digits that cannot be read, such as `½`.
    pub term: Option<Term>,
    /// Never a percentage, which is a unit.
    pub scale: Scale,
    pub unit: Option<Unit>,
    /// Whether it has its scale from a neighbour, or lends it to one.
    pub shares_scale: bool,
    pub bounds: Vec<Bound>,
    /// What joins it to the quantity before it.
    pub joint: Option<Joint>,
    /// Whether it has a currency, a `°`, or a `×` as in `1.6×`.
    pub is_amount: bool,
    /// Whether it follows a letter, as in `M13` or `R^{2}`.
    pub is_in_word: bool,
}

/// How the value stands to the number.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bound {
    pub relation: Relation,
    /// "Averaged over 5 runs" gives no bound and "over 5 runs failed" does. Where that is
    /// uncertain, the value must be the number and also lie on that side of it.
    pub is_certain: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Joint {
    PlusMinus,
    /// `5–9`, `5 to 9`, `between 5 and 9`
    Range,
    /// `74.0(1.5)`
    Parenthesis,
    /// `5 of 9`
    Of,
    /// `5, 9`, `5 and 9`
    List,
}

impl Quantity {
    /// Whether anything beside it shows that it measures something, and is no mere label.
    pub fn is_measure(&self) -> bool {
        self.scale != Scale::One
            || self.unit.is_some()
            || self.is_amount
            || self.joint == Some(Joint::PlusMinus)
            || self.bounds.iter().any(|bound| bound.is_certain)
    }

    pub fn is_percent(&self) -> bool {
        self.unit.as_ref().is_some_and(Unit::is_percent)
    }

    /// The power of ten that its last digit stands for, before any scale.
    pub fn place(&self) -> Option<i64> {
        match self.term.as_ref()? {
            Term::Numeral(numeral) => Some(numeral.place),
            Term::Exact(_) => None,
        }
    }

    /// Its number if that is whole and has no scale.
    pub fn integer(&self) -> Option<i64> {
        let term =
            self.term.as_ref().filter(|_| self.scale == Scale::One && self.place() == Some(0))?;
        term.number().to_integer()?.try_into().ok()
    }
}

/// Every quantity of a passage, in order.
pub fn read(passage: &Passage) -> Vec<Quantity> {
    let (mut all, mut scanner) = (Vec::<Quantity>::new(), digits::Scanner::new(passage));
    while let Some(mut quantity) = scanner.next(all.last().map_or(0, |last| last.range.end)) {
        before::read(passage, &mut quantity, all.last());
        quantity.joint = all.last().and_then(|last| joint(passage, last, &quantity));
        after::read(passage, &mut quantity);
        all.push(quantity);
    }
    for index in (1..all.len()).rev() {
        let [first, second] = &mut all[index - 1..=index] else { break };
        share(passage, first, second);
    }
    all
}

fn joint(passage: &Passage, first: &Quantity, second: &Quantity) -> Option<Joint> {
    let text = &passage.text;
    let is_between = || before::ends_with_word(&text[..first.range.start], "between").is_some();
    let is_math = || passage.look_at(first.range.end).is_some_and(|look| look.is_math);
    Some(match text[first.range.end..second.range.start].trim() {
        "±" | "+/-" | "+-" | "+/−" => Joint::PlusMinus,
        "−" if is_math() => return None,
        "–" | "-" | "−" | "to" | "→" => Joint::Range,
        "and" if is_between() => Joint::Range,
        "(" if text[second.digits.end..].starts_with(')') => Joint::Parenthesis,
        "of" | "out of" | "/" => Joint::Of,
        "," | "and" | "or" | ", and" | ", or" => Joint::List,
        _ => return None,
    })
}

/// A scale or a unit at the end of a range or a `±` belongs to both numbers.
fn share(passage: &Passage, first: &mut Quantity, second: &mut Quantity) {
    let is_bare = |quantity: &Quantity| quantity.scale == Scale::One && quantity.unit.is_none();
    let is_rising =
        || matches!((&first.term, &second.term), (Some(a), Some(b)) if a.number() <= b.number());
    let is_closed = passage.text[second.digits.end..].starts_with([')', ']']);
    let shares_scale = match second.joint {
        Some(Joint::PlusMinus) if is_bare(second) => {
            second.shares_scale = true;
            first.shares_scale = true;
            (second.scale, second.unit) = (first.scale, first.unit.clone());
            return;
        }
        Some(Joint::PlusMinus | Joint::Parenthesis) => true,
        // In `500–1.2 million` the first is no millions.
        Some(Joint::Range) => is_rising(),
        Some(Joint::List)
            if is_closed || passage.is_within_claim(first.digits.start..second.digits.end) =>
        {
            is_rising()
        }
        _ => return,
    };
    if first.unit.is_none() {
        if shares_scale && is_bare(first) && second.scale != Scale::One {
            (first.scale, first.shares_scale, second.shares_scale) = (second.scale, true, true);
        }
        first.unit = second.unit.clone();
    }
}
