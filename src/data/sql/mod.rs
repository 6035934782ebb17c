//! One `SELECT`, run by SQLite in memory, on tables that it can only read.
//!
//! To SQLite, values have types and expressions do not, so `'2024' = 2024` is false without a word.
//! It therefore never runs the author's text:
//!
//! 1. [`parse`] reads that text, and [`compiler`] resolves its names and infers each expression's type.
//! 2. Wherever values meet, [`coercion`] brings them to one type or refuses. Arithmetic and statistics
//!    become functions of ours, each bound to its place in the text.
//! 3. [`run`] runs the result, within a budget of steps. If a table has summary rows, it runs with
//!    and without them.

mod aggregates;
mod calendar;
mod calls;
mod coercion;
mod comparison;
mod compiler;
mod expression;
mod operands;
mod operators;
mod ordering;
mod parse;
mod run;
mod runtime;
mod scalars;
mod scan;
mod scope;
mod select;
mod sources;
mod statement;
#[cfg(test)]
mod tests;
mod token;
mod tree;

pub use compiler::compile;
pub use run::Answer;
pub use scan::column_names;
pub use statement::Statement;
pub use token::{identifier, text_literal};
