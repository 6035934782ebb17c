//! Bars, side by side for several series, with error bars and values.
//!
//! A bar on a linear scale starts at zero. Either every bar has its value written, or none has.

use itertools::Itertools;

use super::super::scale::{Scale, Spacing};
use super::super::{Chart, Datum, Panel, SMALL, numerals, text};
use super::{
    Domain, Frame, MISSING, MOST_VALUES, Marks, cross, lanes, positions, shift, swatch, whisker,
};
use crate::scene::{Anchor, Ink, Label, Path, Scene, Style};

/// The greatest thickness of a bar that stands, and of one that lies.
const WIDEST: [f64; 2] = [58.0, 22.0];
/// From the end of a bar to its value.
const GAP: f64 = 3.0;

pub struct Bars<'a> {
    chart: &'a Chart,
    panel: Panel<'a>,
    /// The value of each datum, series after series; or none.
    values: Vec<Label>,
    /// The least distance between two positions, in the data's units.
    step: f64,
    /// How many bars stand side by side: one for each series, unless no two share a position.
    lanes: usize,
    has_errors: bool,
}

/// How a value is written beyond its bar.
#[derive(Clone, Copy, PartialEq)]
enum Writing {
    Across,
    Along,
}

impl<'a> Bars<'a> {
    pub fn new(panel: Panel<'a>) -> Self {
        let chart = panel.part;
        // Bars along an axis of numbers show a shape, which values would clutter.
        let labelled = chart.x.names.is_some() && chart.data().count() <= MOST_VALUES;
        let few = chart.data().filter(|_| labelled);
        let label = |label: Option<Label>| label.unwrap_or(Label::text(MISSING).ink(Ink::Muted));
        let values = numerals::values(few, chart.style)
            .into_iter()
            .map(|one| label(one).size(SMALL))
            .collect();
        let (positions, lanes) = (positions(chart), lanes(panel.whole));
        let gaps = positions.into_iter().tuple_windows().map(|(a, b)| b - a);
        let step = gaps.reduce(f64::min).filter(|_| chart.x.names.is_none()).unwrap_or(1.0);
        Self {
            chart,
            panel,
            values,
            step,
            lanes,
            has_errors: panel.whole.data().any(|datum| datum.range.is_some()),
        }
    }

    /// From one bar to the next, and the width of each.
    fn pitch(&self, frame: &Frame) -> (f64, f64) {
        let (slot, widest) = (frame.x.unit() * self.step, WIDEST[usize::from(frame.flipped)]);
        match self.lanes {
            1 => (slot, (slot * 0.72).clamp(0.4, widest)),
            count => {
                let pitch = (slot * 0.82 / count as f64).min(widest);
                (pitch, pitch - (0.12 * pitch).min(2.5))
            }
        }
    }

    fn writing(&self, frame: &Frame) -> Option<Writing> {
        let ((pitch, _), widest) = (self.pitch(frame), text::widest(&self.values));
        match pitch {
            _ if self.values.is_empty() => None,
            _ if !frame.flipped && widest <= pitch - 2.0 => Some(Writing::Across),
            _ if pitch >= SMALL - 1.5 && widest + 2.0 * GAP <= 0.35 * frame.y.length() => {
                Some(Writing::Along)
            }
            _ => None,
        }
    }

    fn draw_value(
        &self,
        scene: &mut Scene,
        frame: &Frame,
        at: f64,
        datum: &Datum,
        label: Label,
        writing: Writing,
    ) {
        let falls = datum.y.is_some_and(|y| y < 0.0);
        let end = datum.range.map(|(low, high)| if falls { low } else { high }).or(datum.y);
        let (across, along) = match writing {
            Writing::Across => (label.width(), SMALL - 1.0),
            Writing::Along => (SMALL - 2.0, label.width()),
        };
        let outwards = if falls == frame.flipped { -1.0 } else { 1.0 };
        let start = frame.y.place(end.unwrap_or(0.0)) + outwards * GAP;
        // The paper behind a value keeps the grid from striking it out.
        let corner = frame.point(at - across / 2.0, start);
        let size = frame.point(across, outwards * along);
        scene.rect(corner, size.x, size.y, Style::fill(Ink::Paper));
        let anchor = if falls { Anchor::End } else { Anchor::Start };
        match writing {
            Writing::Across => scene.label((at, start + outwards * along / 2.0), label),
            Writing::Along if frame.flipped => scene.label((start, at), label.anchor(anchor)),
            Writing::Along => scene.label((at, start), label.anchor(anchor).turned(-90.0)),
        }
    }
}

impl Marks for Bars<'_> {
    fn domains(&self) -> (Domain, Domain) {
        let extent = self.panel.extent;
        let thickness = match self.lanes {
            1 if positions(extent).len() <= 24 => 22.0,
            1 => SMALL + 1.0,
            count => count as f64 * (SMALL + 1.5),
        };
        let x = Domain::positions(extent, thickness, |mut scale| {
            (scale.low, scale.high) = (scale.low - 0.7 * self.step, scale.high + 0.7 * self.step);
            scale
        });
        let scale = Scale::grounded(extent.y.spacing, extent.heights());
        let pad = |needed: bool| if needed { 0.025 } else { 0.0 };
        let linear = scale.spacing == Spacing::Linear;
        let scale = scale.padded(pad(!linear || scale.low < 0.0), pad(!linear || scale.high > 0.0));
        (x, Domain::heights(extent, scale).loosened())
    }

    fn flips(&self, positions: &Domain, width: f64) -> bool {
        positions.reads_better_down(width)
    }

    fn room(&self, frame: &Frame) -> (f64, f64) {
        let Some(writing) = self.writing(frame) else { return (0.0, 0.0) };
        let mut room = (0.0_f64, 0.0_f64);
        for (datum, label) in self.chart.data().zip(&self.values) {
            let side = if datum.y.is_some_and(|y| y < 0.0) { &mut room.0 } else { &mut room.1 };
            *side = side.max(if writing == Writing::Across { SMALL } else { label.width() + GAP });
        }
        room
    }

    fn legend(&self, scene: &mut Scene, indent: f64) -> f64 {
        swatch::key(scene, self.panel.whole, indent, self.has_errors)
    }

    fn draw(&self, scene: &mut Scene, frame: &Frame) {
        let ((pitch, width), lanes) = (self.pitch(frame), self.lanes);
        let middle =
            |series, datum: &Datum| frame.x.place(datum.x) + shift(series % lanes, lanes, pitch);
        let all = self.chart.series.iter().enumerate();
        let each = all.clone().flat_map(|(series, data)| {
            data.iter().map(move |datum| (middle(series, datum), datum))
        });
        let (ground, writing) = (frame.y.place(0.0), self.writing(frame));
        if let Some(writing) = writing {
            for ((at, datum), label) in each.clone().zip(&self.values) {
                self.draw_value(scene, frame, at, datum, label.clone(), writing);
            }
        }
        for (series, data) in all {
            let corners = |datum: &Datum| {
                let (at, end) = (middle(series, datum), frame.y.place(datum.y?));
                Some((frame.point(at - width / 2.0, ground), frame.point(at + width / 2.0, end)))
            };
            let corners = data.iter().filter_map(corners).collect_vec();
            swatch::rectangles(scene, self.chart.paint(series), &corners, self.has_errors);
        }
        let mut lines = Path::new();
        for (at, datum) in each {
            if let Some(range) = datum.range {
                lines = whisker(lines, frame, at, range, (width * 0.25).min(4.0));
            } else if datum.y.is_none() && writing.is_none() {
                // With no sign, a missing value would be taken for zero.
                lines = cross(lines, frame.point(at, ground), width);
            }
        }
        scene.path(lines, Style::stroke(Ink::Text, 1.0));
    }
}
