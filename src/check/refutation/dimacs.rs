//! Reads a formula in DIMACS: the header `p cnf VARIABLES CLAUSES`, then clauses that end in 0.
//!
//! The header must be exact. Otherwise a stray 0 would be an empty clause, and any formula with one
//! is unsatisfiable.

use std::io::Read;

use super::clauses::{self, Clauses};
use super::scanner::Scanner;
use crate::check::Rejection;

/// The number of variables, and the clauses.
pub fn read(file: &mut dyn Read) -> Result<(usize, Clauses), Rejection> {
    const HEADER: &str = "the header `p cnf VARIABLES CLAUSES`";
    let mut scanner = Scanner::new(file)?;
    for word in ["p", "cnf"] {
        while scanner.eat(b' ')? || scanner.eat(b'\t')? {}
        if word == "p" {
            scanner.skip_blanks()?;
        }
        for byte in word.bytes() {
            if !scanner.eat(byte)? {
                return Err(scanner.expected(HEADER));
            }
        }
    }
    let (Ok(variables), Ok(count)) = (scanner.number()?.try_into(), scanner.number()?.try_into())
    else {
        return Err(scanner.expected(HEADER));
    };
    let (mut clauses, mut clause) = (Clauses::default(), Vec::new());
    loop {
        scanner.skip_blanks()?;
        // The files of SATLIB end with a line `%` and a line `0`.
        let has_ended = matches!(scanner.peek(), None | Some(b'%'));
        if has_ended != (clauses.len() == count) {
            let found = if has_ended { clauses.len().to_string() } else { "more".into() };
            let count = super::counted(count, "clause");
            return Err(scanner.error(format!("the header says {count}, but there are {found}")));
        } else if has_ended {
            return Ok((variables, clauses));
        }
        clause.clear();
        while let Some(literal) = scanner.item()? {
            if literal.unsigned_abs() > variables as u64 {
                let variables = super::counted(variables, "variable");
                let cause =
                    format!("the header says {variables}, but here is the literal {literal}");
                return Err(scanner.error(cause));
            }
            clauses::extend(&mut clause, literal)?;
        }
        clauses.push(&clause)?;
    }
}
