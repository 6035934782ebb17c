//! The words for a search's groups and engines on the command line.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::topics::designs::methods::hunt::{Engine, Family};

impl ValueEnum for Family {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Cyclic, Self::Rotational, Self::Metacyclic, Self::Field, Self::Paley, Self::Layered]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, help) = match self {
            Self::Cyclic => ("cyclic", "A cyclic group that moves every vertex"),
            Self::Rotational => ("rotational", "A cyclic group with one fixed point"),
            Self::Metacyclic => ("metacyclic", "One cyclic group extended by another"),
            Self::Field => ("field", "The translations and some multipliers of a finite field"),
            Self::Paley => ("paley", "Two isomorphic halves, each with a symmetry of its own"),
            Self::Layered => (
                "layered",
                "For cylinders: three blocks are laid down first, and the rest have a cyclic group",
            ),
        };
        Some(PossibleValue::new(name).help(help))
    }
}

impl ValueEnum for Engine {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Beam, Self::Anneal]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, help) = match self {
            Self::Beam => ("beam", "Cell by cell, following the most promising partial blocks"),
            Self::Anneal => ("anneal", "All at once, and then moving one vertex at a time"),
        };
        Some(PossibleValue::new(name).help(help))
    }
}
