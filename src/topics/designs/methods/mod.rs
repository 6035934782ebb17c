//! Ways to settle a design beyond the paper's theorems: constructions, stored certificates, searches.

pub mod bent;
pub(super) mod binary;
pub(super) mod cycles;
pub mod hunt;
pub(super) mod odd;
mod powers;
mod quick;
pub(super) mod stored;

use super::{Method, exhaustive};
pub use quick::tried;

/// Tried in order, after the necessary conditions and the paper's theorems.
pub const METHODS: &[Method] = &[
    odd::torus,
    binary::grid,
    bent::grid,
    powers::torus,
    stored::lookup,
    exhaustive::search,
    quick::search,
];
