//! The files of other programs in which some results can be had.

use crate::catalog::Format;

/// For nauty.
pub const GRAPH6: Format = Format::Other { name: "graph6", extension: "g6" };
pub const GAP: Format = Format::Other { name: "gap", extension: "g" };
/// For SAT solvers.
pub const DIMACS: Format = Format::Other { name: "dimacs", extension: "cnf" };
/// A proof that a formula is unsatisfiable.
pub const LRAT: Format = Format::Other { name: "lrat", extension: "lrat" };

pub const ALL: [Format; 4] = [GRAPH6, GAP, DIMACS, LRAT];
