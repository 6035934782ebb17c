//! The rules of LRAT (Cruz-Filipe, Heule, Hunt, Kaufmann and Schneider-Kamp, CADE 2017).
//!
//! A step adds a clause, and lists as *hints* the earlier clauses that justify it. Suppose that the
//! new clause is false. Each hint in turn must have at most one literal that is not yet false, and
//! that literal becomes true. If a hint has none, the supposition was wrong and the clause follows.
//!
//! Otherwise the step must be a RAT step. Its first literal is the *pivot*, and the same test must
//! succeed for its resolvent with every clause that has the pivot's negation. A negative hint names
//! such a clause, and the hints for that resolvent follow it.
//!
//! Either kind of step leaves a satisfiable formula satisfiable, and so does a deletion.

use std::collections::BTreeSet;
use std::io::Read;

use super::clauses::{self, Clauses, index};
use super::scanner::Scanner;
use crate::check::Rejection;

/// Checks steps until one adds the empty clause, and counts them.
pub fn check(clauses: &mut Clauses, proof: &mut dyn Read) -> Result<usize, Rejection> {
    let mut scanner = Scanner::new(proof)?;
    scanner.is_binary = matches!(scanner.peek(), Some(b'a' | b'd'));
    let (mut assignment, mut clause, mut steps) = (Assignment::default(), Vec::new(), 0);
    while !clauses.has_empty() {
        scanner.skip_blanks()?;
        if scanner.peek().is_none() {
            return Err(Rejection::Unfinished(super::counted(steps, "step")));
        }
        let at = scanner.position();
        let Some(id) = step_number(&mut scanner)? else {
            while let Some(id) = scanner.item()? {
                clauses.remove(id);
            }
            continue;
        };
        clause.clear();
        while let Some(literal) = scanner.item()? {
            clauses::extend(&mut clause, literal)?;
        }
        steps += 1;
        let checked = match clauses.get(id) {
            None if id > 0 => justify(&clause, &mut scanner, clauses, &mut assignment),
            _ => Err(Failure::Step("its number is in use already, or is not positive".into())),
        };
        checked.map_err(|failure| match failure {
            Failure::File(rejection) => rejection,
            Failure::Step(cause) => Rejection::Step { at: at.to_string(), step: steps, id, cause },
        })?;
        assignment.backtrack(0);
        clauses.insert(id, &clause)?;
    }
    Ok(steps)
}

/// The number of the clause that the next line adds, or `None` if the line deletes clauses.
fn step_number(scanner: &mut Scanner) -> Result<Option<i64>, Rejection> {
    if !scanner.is_binary {
        let id = scanner.number()?;
        scanner.skip_blanks()?;
        Ok((!scanner.eat(b'd')?).then_some(id))
    } else if scanner.eat(b'a')? {
        scanner.number().map(Some)
    } else if scanner.eat(b'd')? {
        Ok(None)
    } else {
        Err(scanner.expected("`a` or `d`"))
    }
}

enum Failure {
    File(Rejection),
    /// Why the step does not follow.
    Step(String),
}

impl From<Rejection> for Failure {
    fn from(rejection: Rejection) -> Self {
        Self::File(rejection)
    }
}

/// Reads a step's hints, and checks that they justify its clause.
fn justify(
    clause: &[i32],
    scanner: &mut Scanner,
    clauses: &Clauses,
    assignment: &mut Assignment,
) -> Result<(), Failure> {
    let conflict = assignment.falsify(clause.iter().copied());
    let (conflict, mut next) = propagate(conflict, scanner, clauses, assignment)?;
    if conflict {
        while next.is_some() {
            next = scanner.item()?;
        }
        return Ok(());
    }
    let Some(&pivot) = clause.first() else { return Err(no_conflict()) };
    let (shared, mut resolved, mut occurrences) = (assignment.trail.len(), BTreeSet::new(), 0);
    while let Some(id) = next.map(|hint| -hint) {
        let partner = find(clauses, id)?;
        let conflict = assignment.falsify(partner.iter().copied().filter(|&other| other != -pivot));
        let (conflict, following) = propagate(conflict, scanner, clauses, assignment)?;
        if !conflict {
            return Err(Failure::Step(format!("its hints for clause {id} end with no conflict")));
        } else if resolved.insert(id) {
            occurrences += partner.iter().filter(|&&other| other == -pivot).count();
        }
        assignment.backtrack(shared);
        next = following;
    }
    if occurrences == clauses.occurrences(-pivot) {
        return Ok(());
    }
    // A clause that is true apart from the pivot needs no hints, and so may be left out.
    let is_true = |&other: &i32| other != -pivot && assignment.is_true(other);
    let omitted = clauses.iter().filter(|(id, partner)| {
        partner.contains(&-pivot) && !resolved.contains(id) && !partner.iter().any(is_true)
    });
    match omitted.map(|(id, _)| id).min() {
        None => Ok(()),
        Some(_) if resolved.is_empty() => Err(no_conflict()),
        Some(id) => Err(Failure::Step(format!("it is not resolved with clause {id}"))),
    }
}

fn no_conflict() -> Failure {
    Failure::Step("its hints end with no conflict".into())
}

/// Follows a run of positive hints. Gives whether there is a conflict, which there may be from the
/// start, and the negative hint that ends the run, if one does.
fn propagate(
    mut conflict: bool,
    scanner: &mut Scanner,
    clauses: &Clauses,
    assignment: &mut Assignment,
) -> Result<(bool, Option<i64>), Failure> {
    loop {
        let id = match scanner.item()? {
            Some(1..) if conflict => continue,
            Some(id @ 1..) => id,
            end => return Ok((conflict, end)),
        };
        let mut open = find(clauses, id)?.iter().filter(|&&literal| !assignment.is_true(-literal));
        let Some(&unit) = open.next() else {
            conflict = true;
            continue;
        };
        if let Some(other) = open.find(|&&other| other != unit) {
            let cause =
                format!("its hint {id} is not unit, as neither {unit} nor {other} is false");
            return Err(Failure::Step(cause));
        }
        assignment.assign(unit);
    }
}

fn find(clauses: &Clauses, id: i64) -> Result<&[i32], Failure> {
    let missing = || Failure::Step(format!("its hint {id} is no clause, or was deleted"));
    clauses.get(id).ok_or_else(missing)
}

/// The literals that are true, which never include both signs of a variable.
#[derive(Default)]
struct Assignment {
    /// By a literal's [`index`].
    values: Vec<bool>,
    trail: Vec<i32>,
}

impl Assignment {
    fn is_true(&self, literal: i32) -> bool {
        self.values.get(index(literal)) == Some(&true)
    }

    /// The literal must not be false.
    fn assign(&mut self, literal: i32) {
        if index(literal) >= self.values.len() {
            self.values.resize(index(literal) + 1, false);
        }
        if !std::mem::replace(&mut self.values[index(literal)], true) {
            self.trail.push(literal);
        }
    }

    /// Makes the literals false. Gives `true`, a conflict, if one of them is true already.
    fn falsify(&mut self, literals: impl Iterator<Item = i32>) -> bool {
        for literal in literals {
            if self.is_true(literal) {
                return true;
            }
            self.assign(-literal);
        }
        false
    }

    /// Keeps only the first `length` assignments.
    fn backtrack(&mut self, length: usize) {
        self.trail.drain(length..).for_each(|literal| self.values[index(literal)] = false);
    }
}
