//! The numbers of a formula. Most are part of the mathematics, but some state results.

use std::ops::Range;

use super::Status;
use crate::claims::Passage;
use crate::claims::passage::Formula;
use crate::claims::quantity::{Joint, Quantity};
use crate::number::{Relation, Term};
use crate::tex::OPAQUE;

/// Smaller whole numbers that a name is related to are part of the mathematics, as in `n = 2`.
const FIRST_RESULT: i64 = 11;

/// The sides of each statement in a formula, with the relation before each.
fn statements<'a>(
    text: &'a str,
    formula: &Formula,
) -> impl Iterator<Item = Vec<(Relation, &'a str)>> {
    let clauses = text[formula.range.clone()].split(';').flat_map(|clause| clause.split(", "));
    clauses.map(|clause| Relation::split(clause.trim().trim_end_matches(['.', ','])))
}

fn range(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// Evaluates each relation whose two sides are both arithmetic.
pub fn relations(passage: &Passage, formula: &Formula) -> Vec<(Range<usize>, Status, String)> {
    let (text, mut found) = (passage.text.as_str(), Vec::new());
    if formula.is_modular || !text[formula.range.clone()].contains(|c: char| c.is_ascii_digit()) {
        return found;
    }
    for sides in statements(text, formula) {
        for pair in sides.windows(2) {
            let [(_, left), (relation, right)] = *pair else { continue };
            let Some((one, other)) =
                Term::read(left).and_then(|one| Some((one, Term::read(right)?)))
            else {
                continue;
            };
            let status =
                if relation.holds_between(&one, &other) { Status::Checked } else { Status::False };
            found.push((
                range(text, left).start..range(text, right).end,
                status,
                format!("{left} {relation} {right} is {}", status == Status::Checked),
            ));
        }
    }
    found
}

/// The sides of a formula whose numbers are counted: a quantity that is all of it, and one that a
/// name is related to, if it is a decimal or large.
pub fn results(text: &str, formula: &Formula, all: &[Quantity]) -> Vec<Range<usize>> {
    let statements: Vec<_> = statements(text, formula).collect();
    let is_lone = statements.iter().flatten().filter(|(_, side)| !side.is_empty()).count() == 1;
    let mut found = Vec::new();
    for sides in &statements {
        for (at, (_, side)) in sides.iter().enumerate() {
            let side = range(text, side);
            let first = all.partition_point(|quantity| quantity.digits.start < side.start);
            let inside =
                &all[first..all.partition_point(|quantity| quantity.digits.start < side.end)];
            let (Some(opening), Some(closing)) = (inside.first(), inside.last()) else { continue };
            let rest = text.get(closing.range.end..side.end).unwrap_or("");
            let is_quantity = opening.range.start <= side.start
                && inside[1..].iter().all(|next| {
                    matches!(next.joint, Some(Joint::PlusMinus | Joint::Range | Joint::Parenthesis))
                })
                && (rest.is_empty()
                    || rest == ")"
                    || (rest.starts_with(char::is_whitespace)
                        && !rest.contains(char::is_numeric)
                        && !rest.contains(OPAQUE)));
            let is_result = |quantity: &Quantity| {
                quantity.is_amount
                    || quantity.unit.is_some()
                    || quantity.integer().is_none_or(|number| number.abs() >= FIRST_RESULT)
            };
            let neighbours =
                [sides.get(at.wrapping_sub(1)), sides.get(at + 1)].into_iter().flatten();
            let is_named = || neighbours.clone().any(|(_, side)| is_name(side));
            if is_quantity && (is_lone || (inside.iter().any(is_result) && is_named())) {
                found.push(side);
            }
        }
    }
    found
}

/// `p`, `t(8)`, `R^{2}` or `|V|`, and not a sum.
fn is_name(side: &str) -> bool {
    let mut depth = 0;
    let is_sum = side.chars().any(|c| {
        depth += i32::from("({[".contains(c)) - i32::from(")}]".contains(c));
        depth == 0 && "+−".contains(c)
    });
    !is_sum
        && side.contains(|c: char| c.is_alphabetic() || c == OPAQUE)
        && Term::read(side).is_none()
}
