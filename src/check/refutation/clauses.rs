//! The clauses that a proof may use, by number. A literal is a variable's number, or its negative.

use rustc_hash::FxHashMap;

use crate::check::Rejection;

pub const MOST_VARIABLES: usize = 20_000_000;
/// The memory limit for the clauses that are in use at one time.
const MOST_GIB: usize = 2;
/// About what a clause takes beside its literals, in bytes.
const OVERHEAD: usize = 64;

#[derive(Default)]
pub struct Clauses {
    by_id: FxHashMap<i64, Box<[i32]>>,
    /// How often each literal occurs in them, by its [`index`].
    occurrences: Vec<u32>,
    bytes: usize,
    has_empty: bool,
}

/// A literal's place in a table, next to that of its negation.
pub fn index(literal: i32) -> usize {
    2 * literal.unsigned_abs() as usize + usize::from(literal < 0)
}

/// Adds a number from a file to the clause that is being read.
pub fn extend(clause: &mut Vec<i32>, literal: i64) -> Result<(), Rejection> {
    within(literal.unsigned_abs() <= MOST_VARIABLES as u64, MOST_VARIABLES, "variables")?;
    within(clause.len() < MOST_VARIABLES, MOST_VARIABLES, "literals in a clause")?;
    clause.push(literal as i32);
    Ok(())
}

fn within(fits: bool, limit: usize, unit: &'static str) -> Result<(), Rejection> {
    if fits { Ok(()) } else { Err(Rejection::RefutationTooLarge(limit, unit)) }
}

impl Clauses {
    /// Adds the next clause of a formula. They are numbered from 1.
    pub fn push(&mut self, literals: &[i32]) -> Result<(), Rejection> {
        self.insert(self.len() as i64 + 1, literals)
    }

    /// The number must not be in use.
    pub fn insert(&mut self, id: i64, literals: &[i32]) -> Result<(), Rejection> {
        self.bytes += size_of_val(literals) + OVERHEAD;
        within(self.bytes >> 30 < MOST_GIB, MOST_GIB, "GiB of clauses that are not deleted")?;
        for &literal in literals {
            if index(literal) >= self.occurrences.len() {
                self.occurrences.resize(index(literal) + 1, 0);
            }
            self.occurrences[index(literal)] += 1;
        }
        self.has_empty |= literals.is_empty();
        self.by_id.insert(id, literals.into());
        Ok(())
    }

    pub fn remove(&mut self, id: i64) {
        if let Some(literals) = self.by_id.remove(&id) {
            self.bytes -= size_of_val(&*literals) + OVERHEAD;
            literals.iter().for_each(|&literal| self.occurrences[index(literal)] -= 1);
        }
    }

    pub fn get(&self, id: i64) -> Option<&[i32]> {
        self.by_id.get(&id).map(|literals| &**literals)
    }

    /// In no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (i64, &[i32])> {
        self.by_id.iter().map(|(&id, literals)| (id, &**literals))
    }

    pub fn len(&self) -> usize {
        self.by_id.len()
    }

    pub fn occurrences(&self, literal: i32) -> usize {
        self.occurrences.get(index(literal)).map_or(0, |&count| count as usize)
    }

    pub fn has_empty(&self) -> bool {
        self.has_empty
    }
}
