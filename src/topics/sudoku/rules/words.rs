//! Deductions in plain words. Each sentence can be checked against the marks before the step.

use std::fmt;

use itertools::Itertools;

use super::deduction::{Deduction, Pattern, Placing};
use super::graph::{Kind, Link};
use super::layout::shared_unit;
use super::marks::{Candidate, Digits};
use super::reasoning::{Reasoning, Step};
use crate::algebra::set::Cells;
use crate::topics::sudoku::grid::cell_name;

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} is {}", cell_name(self.cell), self.digit)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if *self == Self::Bivalue { "bivalue" } else { "bilocation" })
    }
}

impl fmt::Display for Deduction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let reason = match self {
            Self::Place(candidate, placing) => placing.words(*candidate),
            Self::Remove(_, pattern) => pattern.words(),
        };
        write!(f, "{reason}, so {}.", self.conclusion())
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.rule.name, self.deduction)
    }
}

impl Step {
    /// The step for a reader of a figure, with its rule in words: `Hidden single. In box 1, …`.
    pub fn caption(&self) -> String {
        let (initial, rest) = self.rule.name.split_at(1);
        format!("{}{}. {}", initial.to_uppercase(), rest.replace('-', " "), self.deduction)
    }
}

impl Deduction {
    /// What changes, as a clause: "r1c2 is 4", or "r1c2 and r1c3 are not 5 or 7".
    pub fn conclusion(&self) -> String {
        let removed = match self {
            Self::Place(candidate, _) => return candidate.to_string(),
            Self::Remove(removed, _) => removed,
        };
        let mut losers: Vec<(Digits, Cells)> = Vec::new();
        for gone in removed.chunk_by(|one, other| one.cell == other.cell) {
            let (lost, cell) = (gone.iter().map(|gone| gone.digit).collect(), gone[0].cell);
            match losers.iter_mut().find(|(digits, _)| *digits == lost) {
                Some((_, cells)) => *cells = *cells | Cells::only(cell),
                None => losers.push((lost, Cells::only(cell))),
            }
        }
        let clause = |&(digits, cells): &(Digits, Cells)| {
            let verb = if cells.len() == 1 { "is" } else { "are" };
            format!("{} {verb} not {}", names(cells), list(digits.iter(), "or"))
        };
        losers.iter().map(clause).join("; ")
    }
}

impl Placing {
    fn words(&self, Candidate { cell, digit }: Candidate) -> String {
        let denial = || format!("If {} were not {digit}, then", cell_name(cell));
        match self {
            Self::OnlyPlace(unit) => format!("In {unit}, the {digit} has one place left"),
            Self::OnlyDigit => format!("Only one candidate is left in {}", cell_name(cell)),
            Self::Repeat(chain) => {
                format!("{} {}. That contradicts itself", denial(), consequences(chain))
            }
            Self::Conflict([first, second]) => {
                let shared = first.iter().zip(second).take_while(|(a, b)| a == b).count();
                let [one, other] = [first, second].map(|chain| chain[chain.len() - 1].forced);
                let unit = shared_unit(one.cell, other.cell).expect("the ends of a conflict clash");
                format!(
                    "{} {}. Also, {}. That puts two {}s in {unit}",
                    denial(),
                    consequences(first),
                    consequences(&second[shared..]),
                    one.digit
                )
            }
        }
    }
}

impl Pattern {
    fn words(&self) -> String {
        let all = |digits: &Digits| list(digits.iter(), "and");
        match self {
            Self::Aligned { digit, within, along } => {
                format!("The {digit} of {within} must lie in {along}")
            }
            Self::Triad { segment, digits } => {
                let [square, line] = segment.units;
                format!("The digits {} must all go where {square} meets {line}", all(digits))
            }
            Self::Hidden { unit, digits, cells } => {
                format!("In {unit}, the digits {} can go only in {}", all(digits), names(*cells))
            }
            Self::Naked { unit, digits, cells } => {
                format!("In {unit}, the cells {} use up the digits {}", names(*cells), all(digits))
            }
            Self::Fish { digit, lines, crossing } => {
                let [lines, crossing] = [lines, crossing].map(|units| list(units, "and"));
                format!("The {digit}s of {lines} use up {crossing}")
            }
            Self::Cycle(cycle) => {
                let filling = |pick: fn(&Link) -> Candidate| list(cycle.iter().map(pick), "and");
                let chain = match cycle[0].kind() {
                    Kind::Bivalue => "cells with two candidates",
                    Kind::Bilocation => "digits with two places",
                };
                format!(
                    "A cycle of {chain} can be filled in just two ways. In one, {}. \
                     In the other, {}. One of them is right",
                    filling(|link| link.forced),
                    filling(|link| link.denied)
                )
            }
        }
    }
}

impl Reasoning {
    /// How the reasoning ends, in a sentence.
    pub fn outcome(&self) -> String {
        match (self.end.open().len(), self.steps.len()) {
            (0, 0) => "The grid is already complete.".into(),
            (0, 1) => "Solved in 1 step.".into(),
            (0, steps) => format!("Solved in {steps} steps."),
            (open, _) => format!("No rule applies, and {open} cells are still empty."),
        }
    }
}

/// What each link of a chain forces in turn.
fn consequences(chain: &[Link]) -> String {
    let clause = |(at, link): (usize, &Link)| {
        let (cell, digit) = (cell_name(link.forced.cell), link.forced.digit);
        match link.unit {
            Some(unit) if at == 0 => format!("{unit} would have its {digit} in {cell}"),
            Some(unit) => format!("{unit} its {digit} in {cell}"),
            None => format!("{cell} would be {digit}"),
        }
    };
    list(chain.iter().enumerate().map(clause), "and")
}

/// Cells by name, as a list.
pub fn names(cells: Cells) -> String {
    list(cells.iter().map(cell_name), "and")
}

/// "a", "a and b", "a, b and c".
fn list(items: impl IntoIterator<Item = impl fmt::Display>, last: &str) -> String {
    let items = items.into_iter().collect_vec();
    match &items[..] {
        [most @ .., end] if !most.is_empty() => format!("{} {last} {end}", most.iter().join(", ")),
        _ => items.iter().join(""),
    }
}
