//! How a series looks. Series differ in marker, dash or hatching as well as in colour.

use crate::scene::{Dash, Ink};

/// The colour of a series that another is highlighted against.
const BACKGROUND: u32 = 0x929292;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Paint {
    pub ink: Ink,
    /// Chooses the marker of a point, and the hatching of a bar.
    pub pattern: usize,
    /// `None` leaves it to the chart, which dashes a line only if it has no markers.
    pub dash: Option<Dash>,
    pub emphasis: Emphasis,
}

/// In the order of painting.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Emphasis {
    Muted,
    Usual,
    Strong,
}

impl Paint {
    /// That of the series at this place among others.
    pub fn nth(place: usize) -> Self {
        Self { ink: Ink::Series(place), pattern: place, dash: None, emphasis: Emphasis::Usual }
    }

    /// Strong, or else grey.
    pub fn highlighted(self, is_chosen: bool) -> Self {
        match is_chosen {
            true => Self { emphasis: Emphasis::Strong, ..self },
            false => Self { emphasis: Emphasis::Muted, ink: Ink::Custom(BACKGROUND), ..self },
        }
    }

    pub(super) fn tint(self) -> Ink {
        match self.ink {
            Ink::Series(place) => Ink::Tint(place),
            Ink::Custom(colour) => Ink::CustomTint(colour),
            _ => Ink::Wash,
        }
    }

    /// The colour of words about the series, which must be legible.
    pub(super) fn lettering(self) -> Ink {
        if self.emphasis == Emphasis::Muted { Ink::Muted } else { self.ink }
    }

    pub(super) fn weight(self) -> f64 {
        match self.emphasis {
            Emphasis::Muted => 0.75,
            Emphasis::Usual => 1.0,
            Emphasis::Strong => 1.35,
        }
    }
}

/// One line of a legend.
#[derive(Debug, Clone, PartialEq)]
pub enum Sample {
    Series(Paint),
    /// A plain line, which stands for a dash or a reference line.
    Line(Dash),
}
