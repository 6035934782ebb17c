//! Exact numbers, with one reader and one formatter for claims, data, charts and LaTeX.
//!
//! A [`Number`] is a quantity. A [`Numeral`] is one as somebody wrote it, and so has a precision.
//! A binary float enters only as its shortest decimal, which is the one that a file had.

mod arithmetic;
mod exact;
mod numeral;
mod quantity;
mod relation;
mod several;
mod statement;
mod style;
mod unit;
pub mod words;

pub use arithmetic::{REPEATING, evaluate};
pub use exact::Number;
pub use numeral::{Numeral, Scale, superscript};
pub use quantity::Quantity;
pub use relation::Relation;
pub use statement::Statement;
pub use style::{Form, Style, grouped};
pub use unit::{Dimension, Unit};

#[cfg(test)]
mod tests;
