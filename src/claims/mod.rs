//! The checking core. It knows no file format: Markdown and LaTeX both give it [`Passage`]s.
//!
//! 1. `quantity` reads each number of a passage with all that stands beside it.
//! 2. `judge` compares each claim's quantities with its values, and `fix` rewrites a false one.
//! 3. `audit` accounts for every other quantity.

mod audit;
mod case;
mod claim;
mod compare;
mod fix;
mod judge;
mod passage;
mod quantity;
#[cfg(test)]
mod tests;

pub use audit::{Audit, Auditor, Finding, Offers, Rule, Status};
pub use claim::{Claim, Role};
pub use judge::judge;
pub use passage::{Look, Origin, Passage};
