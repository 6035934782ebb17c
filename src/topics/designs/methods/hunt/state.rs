//! A plan that is partly filled.

use super::plan::MOST_CELLS;
use super::sets::Classes;
use crate::search::local::Values;

pub struct State {
    /// The vertex chosen in each turn so far.
    pub chosen: [u8; MOST_CELLS],
    /// The vertices that the block in hand has not used.
    pub free: Values,
    /// The classes that are not yet covered.
    pub open: Classes,
    /// The vertices whose orbits under the whole group are still interchangeable.
    pub alike: Values,
}
