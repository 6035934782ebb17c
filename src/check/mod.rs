//! Checkers. They import nothing from the rest of the program, so no construction can share a
//! mistake with the code that judges it. A rejection carries its counterexample, and an
//! acceptance the values that were [`Established`].

mod certificate;
mod classes;
mod colouring;
mod design;
mod established;
mod graph;
pub mod latin;
pub mod refutation;
mod rejection;
pub mod replay;
mod shape;
mod squares;
pub mod sudoku;
mod tally;

pub use certificate::{Blocks, Certificate, Claim};
pub use colouring::colouring;
pub use design::{Kind, Terms, Verified, design};
pub use established::{Established, Reading};
pub use graph::Graph;
pub use rejection::{MOST_EDGES, MOST_LAMBDA, MOST_VERTICES, Rejection};
pub use squares::{Square, squares};
