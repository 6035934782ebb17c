//! Exact numbers, with one reader and one formatter for claims, data, charts and LaTeX.
//!
//! A [`Number`] is an amount. A [`Numeral`] is one as somebody wrote it, and so has a precision.
//! A binary float enters only as its shortest decimal, which is the one that a file had.

mod arithmetic;
pub mod distributions;
mod exact;
mod numeral;
mod relation;
mod style;
mod term;
mod unit;
pub mod words;

pub use arithmetic::{REPEATING, evaluate};
pub use exact::Number;
pub use numeral::{Numeral, Scale, raised, superscript};
pub use relation::Relation;
pub use style::{Form, Style, grouped};
pub use term::Term;
pub use unit::{Dimension, Unit};
