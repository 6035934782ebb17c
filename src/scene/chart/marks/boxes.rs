//! Tukey's boxes: the quartiles and the median, whiskers to the farthest values within one and a
//! half boxes, and a ring for each value beyond them.

use itertools::Itertools;

use super::super::{Panel, SMALL};
use super::{Domain, Frame, MISSING, Marks, cross, lanes, shift, swatch};
use crate::scene::{Ink, Label, Path, Scene, Style};

const WIDEST: f64 = 46.0;

pub struct Boxes<'a> {
    panel: Panel<'a>,
    /// For each series, its positions with what is drawn at each.
    pub boxes: Vec<Vec<(f64, Option<Summary>)>>,
}

#[derive(Debug, PartialEq)]
pub struct Summary {
    whiskers: [f64; 2],
    quartiles: [f64; 2],
    median: f64,
    outliers: Vec<f64>,
}

/// The value this share of the way through sorted values, on the line between its neighbours.
pub fn quantile(sorted: &[f64], share: f64) -> f64 {
    let rank = share * (sorted.len() - 1) as f64;
    let (below, above) = (sorted[rank.floor() as usize], sorted[rank.ceil() as usize]);
    below + (above - below) * rank.fract()
}

impl Summary {
    /// The five numbers that are drawn, from the lowest.
    pub fn five(&self) -> [f64; 5] {
        let Self { whiskers, quartiles, median, .. } = *self;
        [whiskers[0], quartiles[0], median, quartiles[1], whiskers[1]]
    }

    fn of(mut values: Vec<f64>) -> Option<Self> {
        values.first()?;
        values.sort_by(f64::total_cmp);
        let [lower, median, upper] = [0.25, 0.5, 0.75].map(|share| quantile(&values, share));
        let fences = lower - 1.5 * (upper - lower)..=upper + 1.5 * (upper - lower);
        let (near, outliers): (Vec<f64>, _) =
            values.iter().partition(|value| fences.contains(value));
        let whiskers = [near.first()?.min(lower), near.last()?.max(upper)];
        Some(Self { whiskers, quartiles: [lower, upper], median, outliers })
    }
}

impl<'a> Boxes<'a> {
    pub fn new(panel: Panel<'a>) -> Self {
        let boxes = panel.part.series.iter().map(|data| {
            let groups =
                data.iter().sorted_by(|a, b| a.x.total_cmp(&b.x)).chunk_by(|datum| datum.x);
            let values =
                groups.into_iter().map(|(x, group)| (x, group.filter_map(|datum| datum.y)));
            values.map(|(x, values)| (x, Summary::of(values.collect()))).collect()
        });
        Self { panel, boxes: boxes.collect() }
    }
}

impl Marks for Boxes<'_> {
    fn domains(&self) -> (Domain, Domain) {
        let thickness = 8.0 + 16.0 * lanes(self.panel.whole) as f64;
        let extent = self.panel.extent;
        (Domain::positions(extent, thickness, |scale| scale), Domain::values(extent))
    }

    fn flips(&self, positions: &Domain, width: f64) -> bool {
        positions.reads_better_down(width)
    }

    fn legend(&self, scene: &mut Scene, indent: f64) -> f64 {
        swatch::key(scene, self.panel.whole, indent, true)
    }

    fn draw(&self, scene: &mut Scene, frame: &Frame) {
        let count = lanes(self.panel.whole);
        let pitch = (frame.x.unit() * 0.74 / count as f64).min(WIDEST / 0.8);
        let half = 0.4 * pitch;
        for (series, boxes) in self.boxes.iter().enumerate() {
            let (mut bodies, mut whiskers, mut medians, mut rings) =
                (Vec::new(), Path::new(), Path::new(), Path::new());
            for (x, summary) in boxes {
                let middle = frame.x.place(*x) + shift(series % count, count, pitch);
                let point =
                    |aside: f64, value: f64| frame.point(middle + aside, frame.y.place(value));
                let Some(summary) = summary else {
                    let label = Label::text(MISSING).size(SMALL).ink(Ink::Muted);
                    let centre = frame.point(middle, frame.y.middle());
                    match pitch >= if frame.flipped { SMALL } else { label.width() + 2.0 } {
                        true => scene.label(centre, label),
                        false => scene.path(
                            cross(Path::new(), centre, pitch),
                            Style::stroke(Ink::Muted, 1.0),
                        ),
                    }
                    continue;
                };
                let across = |reach: f64, value: f64| {
                    let ends = [point(-reach, value), point(reach, value)];
                    ends.into_iter().filter(move |_| frame.y.holds(value))
                };
                bodies
                    .push((point(-half, summary.quartiles[0]), point(half, summary.quartiles[1])));
                for (from, to) in summary.quartiles.into_iter().zip(summary.whiskers) {
                    whiskers = whiskers.through([point(0.0, from), point(0.0, to)]);
                    whiskers = whiskers.through(across(half / 2.0, to));
                }
                medians = medians.through(across(half, summary.median));
                // Rings that coincide are drawn once, as a million rows may have thousands.
                let spot = |value: &&f64| (frame.y.place(**value) * 2.0).round() as i64;
                for &value in summary.outliers.iter().filter(|y| frame.y.holds(**y)).unique_by(spot)
                {
                    rings = rings.arc(point(0.0, value), half.clamp(1.0, 2.2), 0.0, 1.0).close();
                }
            }
            let paint = self.panel.part.paint(series);
            scene.path(whiskers, Style::stroke(paint.ink, 1.0));
            match count {
                1 => {
                    let style = Style::fill(paint.tint()).outline(paint.ink, 1.0);
                    scene.path(swatch::outlines(&bodies), style);
                }
                _ => swatch::rectangles(scene, paint, &bodies, true),
            }
            scene.path(medians, Style::stroke(Ink::Text, 1.6));
            scene.path(rings, Style::stroke(paint.ink, 0.9));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whiskers_end_at_values_and_the_rest_are_outliers() {
        let summary = Summary::of(vec![30.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, -9.0]).unwrap();
        let outliers = vec![-9.0, 30.0];
        assert_eq!(
            summary,
            Summary { whiskers: [1.0, 6.0], quartiles: [1.75, 5.25], median: 3.5, outliers }
        );
        assert_eq!(Summary::of(vec![7.0]).unwrap().whiskers, [7.0, 7.0]);
        assert_eq!(Summary::of(Vec::new()), None);
    }
}
