//! The kinds of mark. Each says what its two scales must hold, and draws itself on them.

mod bars;
mod bins;
mod boxes;
mod cells;
mod dots;
mod ends;
mod points;
mod swatch;

use itertools::Itertools;

use super::Chart;
use super::domain::Domain;
use super::frame::{Frame, Marks};
use crate::scene::{Path, Point};
pub use bars::Bars;
pub use bins::Bins;
pub use boxes::Boxes;
pub use cells::Cells;
pub use dots::Dots;
pub use ends::has_names as has_names_at_ends;
pub use points::Points;

/// What stands where a value is missing.
const MISSING: &str = "n/a";
/// No more marks than this could have room for their values.
const MOST_VALUES: usize = 90;

/// How many marks stand side by side: one for each series, unless no two series share a position.
fn lanes(chart: &Chart) -> usize {
    let mut places =
        chart.series.iter().flat_map(|data| data.iter().map(|datum| datum.x.to_bits()).unique());
    if places.all_unique() { 1 } else { chart.series.len() }
}

/// The data's distinct positions, in order.
fn positions(chart: &Chart) -> Vec<f64> {
    chart
        .data()
        .map(|datum| datum.x)
        .filter(|&x| chart.x.holds(x))
        .sorted_by(f64::total_cmp)
        .dedup()
        .collect()
}

/// The middle of a series' place among `count` that stand side by side, each `pitch` wide.
fn shift(series: usize, count: usize, pitch: f64) -> f64 {
    (series as f64 - (count as f64 - 1.0) / 2.0) * pitch
}

/// Adds the sign of a missing value, where there is no room to say [`MISSING`].
fn cross(path: Path, centre: Point, room: f64) -> Path {
    let arm = (0.4 * room).clamp(1.0, 3.0);
    let tips = [Point::new(arm, arm), Point::new(arm, -arm)];
    tips.into_iter().fold(path, |path, tip| path.through([centre - tip, centre + tip]))
}

/// Adds an error bar at a place on the x scale. An end that the scale cannot hold has no cap.
fn whisker(path: Path, frame: &Frame, at: f64, (low, high): (f64, f64), cap: f64) -> Path {
    let path = path.through([low, high].map(|end| frame.point(at, frame.y.place(end))));
    [low, high].into_iter().filter(|&end| frame.y.holds(end)).fold(path, |path, end| {
        path.through([at - cap, at + cap].map(|side| frame.point(side, frame.y.place(end))))
    })
}
