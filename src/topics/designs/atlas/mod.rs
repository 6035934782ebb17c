//! Tables and maps of which designs exist, and results that illustrate the constructions.

mod bent;
mod lines;
mod map;
mod orders;
mod squares;
mod survey;
mod table;
mod zigzags;

use crate::catalog::Entry;

pub const ENTRIES: &[Entry] = &[
    bent::ENTRY,
    lines::ENTRY,
    orders::ENTRY,
    squares::ENTRY,
    survey::ENTRY,
    table::ENTRY,
    zigzags::ENTRY,
];
