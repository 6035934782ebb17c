//! Designs: graphs split into copies of a shape, above all complete graphs into grids.
//!
//! A [`Method`] proposes a [`Design`] or a reason why there is none. [`settle`] tries the methods
//! in order, and lets no design out that the checker has not accepted.

mod atlas;
mod certificates;
mod conditions;
mod cover;
mod design;
mod downloads;
pub mod draw;
mod exhaustive;
mod find;
pub mod graphs;
pub mod methods;
mod names;
pub mod paper;
mod present;
mod problem;
mod refutation;
mod scrambler;
mod settle;
mod shape;
mod verdict;
mod written;

pub use certificates::verify;
pub use design::Design;
pub use find::SHAPE;
pub use problem::Problem;
pub use settle::settle;
pub use shape::{Factor, Shape};
pub use verdict::{Answer, Method, Outcome, Verdict};

use crate::catalog::Entry;

pub fn entries() -> Vec<Entry> {
    let general = [certificates::ENTRY, cover::ENTRY, find::ENTRY];
    [&general, atlas::ENTRIES, paper::ENTRIES, scrambler::ENTRIES].concat()
}
