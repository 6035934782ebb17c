//! Checks that a formula is unsatisfiable, from a proof in LRAT.
//!
//! The formula is read from a DIMACS file, or is the [`Encoding`] of a decomposition. The proof is
//! read once, as a stream, and only the clauses that it has not deleted are held in memory.

mod clauses;
mod dimacs;
mod encoding;
mod lrat;
mod scanner;
#[cfg(test)]
mod tests;

use std::io::Read;

use super::{Established, Rejection};
use clauses::Clauses;
pub use encoding::Encoding;

/// The size limit of a proof file or a formula file, in bytes.
pub const LARGEST_FILE: u64 = 8 << 30;

/// A certificate of the kind `refutation`. Its paths start at the certificate's folder.
#[derive(Debug, Clone)]
pub struct Refutation {
    pub source: Source,
    pub proof: String,
}

/// Where a refutation's formula comes from.
#[derive(Debug, Clone)]
pub enum Source {
    Design(Encoding),
    /// The path of a DIMACS file.
    Cnf(String),
}

/// A formula that is ready to be refuted.
pub struct Formula {
    clauses: Clauses,
    variables: usize,
    /// What a refutation of it shows.
    value: &'static str,
    subject: String,
    /// How the summary of a refutation starts.
    opening: String,
}

/// What the checker established from a proof that it accepted.
#[derive(Debug, Clone)]
pub struct Refuted {
    /// `impossible` for a design, and `unsatisfiable` for any other formula.
    pub shows: Established,
    pub subject: Established,
    pub kind: Established,
    pub variables: Established,
    pub clauses: Established,
    /// The clauses that the proof adds, up to the empty one.
    pub steps: Established,
}

impl Formula {
    pub fn of_design(encoding: &Encoding) -> Result<Self, Rejection> {
        let (mut clauses, mut added) = (Clauses::default(), Ok(()));
        encoding.clauses(&mut |literals| {
            if added.is_ok() {
                added = clauses.push(literals);
            }
        });
        added.map(|()| Self {
            clauses,
            variables: encoding.variables(),
            value: "impossible",
            subject: format!("no {encoding}"),
            opening: format!("there is no {encoding}, as its formula"),
        })
    }

    /// Reads a DIMACS file. The summary calls it by `name`.
    pub fn of_dimacs(name: &str, file: &mut dyn Read) -> Result<Self, Rejection> {
        let (variables, clauses) = dimacs::read(file)?;
        let (subject, opening) = (format!("refutation of {name}"), format!("the formula {name}"));
        Ok(Self { clauses, variables, value: "unsatisfiable", subject, opening })
    }

    /// Checks a proof, in text or binary, up to its first empty clause.
    pub fn refute(mut self, proof: &mut dyn Read) -> Result<Refuted, Rejection> {
        let (variables, clauses) = (self.variables, self.clauses.len());
        let steps = lrat::check(&mut self.clauses, proof)?;
        let Self { value, subject, opening, .. } = self;
        let summary = format!(
            "{opening} ({}, {}) is unsatisfiable: a proof of {} derives the empty clause",
            counted(variables, "variable"),
            counted(clauses, "clause"),
            counted(steps, "step"),
        );
        let shows = Established::new(value, &summary);
        Ok(Refuted {
            subject: shows.text(subject),
            kind: shows.text("refutation"),
            variables: shows.count(variables),
            clauses: shows.count(clauses),
            steps: shows.count(steps),
            shows,
        })
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
