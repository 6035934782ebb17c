//! What an axis must hold, before the chart is laid out.

use super::frame::TALLEST;
use super::guide::Guide;
use super::scale::{Scale, Spacing};
use super::{Axis, Chart, Names, SMALL};
use crate::scene::Label;

/// What one axis must hold.
pub struct Domain {
    pub title: Label,
    pub scale: Scale,
    pub names: Option<Names>,
    /// The height that the marks of one name need, when names run down the side.
    pub thickness: f64,
    /// The places where something was measured, in order, if they would make good ticks.
    pub positions: Vec<f64>,
    /// Whether some value is below zero.
    pub signed: bool,
}

impl Domain {
    pub fn numbers(axis: &Axis, scale: Scale) -> Self {
        let (title, scale) = (axis.title.clone(), scale.limited(axis.limits));
        Self { title, scale, names: None, thickness: 0.0, positions: Vec::new(), signed: false }
    }

    pub fn names(title: &Label, names: &Names, thickness: f64) -> Self {
        let (title, scale) = (title.clone(), Scale::slots(names.texts.len()));
        Self {
            title,
            scale,
            names: Some(names.clone()),
            thickness,
            positions: Vec::new(),
            signed: false,
        }
    }

    /// The x axis: its names, or else the data's positions with a margin that `pad` gives them.
    pub fn positions(chart: &Chart, thickness: f64, pad: impl Fn(Scale) -> Scale) -> Self {
        let Some(names) = &chart.x.names else {
            let places = chart.data().map(|datum| datum.x).filter(|&x| chart.x.holds(x));
            let rules = chart.rules.iter().filter(|rule| rule.is_on_x).map(|rule| rule.at);
            let whole = Scale::over(chart.x.spacing, places.clone()).whole;
            let mut scale = pad(Scale::over(chart.x.spacing, places.chain(rules)));
            scale.whole = whole;
            return Self::numbers(&chart.x, scale);
        };
        Self::names(&chart.x.title, names, thickness)
    }

    /// The y axis for marks that need no ground. It starts at zero if the values nearly do.
    pub fn values(chart: &Chart) -> Self {
        let scale = Scale::over(chart.y.spacing, chart.heights());
        let from_zero = chart.y.spacing == Spacing::Linear
            && (0.04 * scale.high..0.3 * scale.high).contains(&scale.low);
        let scale = match from_zero {
            true => Scale::grounded(Spacing::Linear, chart.heights()).padded(0.0, 0.04),
            false => scale.padded(0.04, 0.04),
        };
        Self::heights(chart, scale)
    }

    /// The y axis, on a scale that holds the chart's values.
    pub fn heights(chart: &Chart, scale: Scale) -> Self {
        Self { signed: chart.heights().any(|y| y < 0.0), ..Self::numbers(&chart.y, scale) }
    }

    /// The same domain, whose limits may give way to make room for values.
    pub fn loosened(mut self) -> Self {
        self.scale.fixed = [false; 2];
        self
    }

    /// Whether the names cannot lie level in this width, and can all be listed down the side.
    pub fn reads_better_down(&self, width: f64) -> bool {
        self.names.as_ref().is_some_and(|names| {
            let count = names.texts.len() as f64;
            !names.ordered
                && count * self.thickness.max(SMALL + 1.0) <= TALLEST
                && Guide::level(names, width / count).is_none()
        })
    }

    /// The height for each of too many names: their share of the `tallest` chart if all can then
    /// be read and need to be, and otherwise their share of one `pressed` together.
    pub fn slot_within(&self, tallest: f64, pressed: f64) -> f64 {
        let count = self.scale.high - self.scale.low;
        let needed = self.names.as_ref().is_some_and(|names| !names.ordered);
        (if needed && tallest / count >= SMALL { tallest } else { pressed }) / count
    }
}
