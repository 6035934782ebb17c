//! One `SELECT`, run by SQLite in memory, on tables that it can only read.
//!
//! Left alone, SQLite gives wrong numbers without a word. So a query goes through these steps, and
//! either gives the number that its author meant or is refused with its place and the cause:
//!
//! 1. SQLite prepares the author's text, which finds mistakes and names the tables to load.
//! 2. [`parse`] reads it again, and [`grouping`] refuses a column that would come from any one row.
//! 3. [`rewrite`] puts [`guards`] round its operators and arguments.
//! 4. That runs, within a budget of steps. If a table has a row that is [no data](stray), it runs
//!    with and without that row.

mod cells;
mod comparison;
mod expression;
mod functions;
mod grouping;
mod guards;
mod numeric;
mod parse;
mod prepare;
mod relation;
mod rewrite;
mod run;
mod scan;
mod slips;
mod statistics;
mod stray;
mod token;
mod tree;
mod typing;
mod watch;

pub use prepare::Statement;
pub use relation::Relation;
pub use run::{Answer, answer, with_keys};
pub use token::without_comments;
