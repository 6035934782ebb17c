//! The checking core. It knows no file format: Markdown and LaTeX both give it [`Passage`]s.
//!
//! 1. `quantity` reads each number of a passage with all that stands beside it.
//! 2. `judge` compares each claim's quantities with its values, and `fix` rewrites a false one.
//! 3. `audit` accounts for every other quantity.
//!
//! A typed `table` is not marked: its cells become claims through the `ties` of `claims.toml`.

mod audit;
mod case;
mod claim;
mod compare;
mod fix;
mod judge;
mod passage;
mod quantity;
mod table;
#[cfg(test)]
mod tests;
mod ties;
mod values;

pub use audit::{Audit, Auditor, Finding, Mark, Offers, Rule, Status};
pub use claim::{Claim, Role};
pub use judge::{check, judge, values};
pub use passage::{Look, Origin, Passage};
pub use quantity::Quantity;
pub use table::{Block, Cell, Entry, Table};
pub use ties::{FILE as TIES, Tie, Ties, with_ties};
pub use values::Values;
