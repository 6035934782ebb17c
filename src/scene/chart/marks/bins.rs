//! Histograms. Bins have round edges, which all series share, and every value is in exactly one.
//!
//! A bin holds its lower edge. The last holds its upper edge too, unless the values are whole
//! numbers, where that would give it one number more than the others.

use itertools::Itertools;

use super::super::scale::{Scale, Spacing};
use super::super::ticks::Step;
use super::super::{Datum, Paint, Panel, legend};
use super::boxes::quantile;
use super::{Domain, Frame, Marks};
use crate::scene::{Dash, Path, Point, Scene, Style};

/// The most bins that are aimed at unasked.
const MOST_BINS: f64 = 50.0;

pub struct Bins<'a> {
    panel: Panel<'a>,
    pub edges: Vec<f64>,
    whole: bool,
    /// For each series, the count in each bin.
    pub counts: Vec<Vec<usize>>,
}

impl<'a> Bins<'a> {
    pub fn new(panel: Panel<'a>, about: Option<usize>) -> Self {
        let chart = panel.extent;
        let values = chart.data().filter(|datum| chart.shows(datum)).filter_map(|datum| datum.y);
        let values = values.sorted_by(f64::total_cmp).collect_vec();
        let scale = Scale::over(chart.x.spacing, values.iter().copied());
        let edges = edges(&values, &scale, about, chart.series.len() * chart.facets.len().max(1));
        let mut bins = Self { panel, counts: Vec::new(), edges, whole: scale.whole };
        bins.counts = panel.part.series.iter().map(|data| bins.count(data)).collect();
        bins
    }

    fn count(&self, data: &[Datum]) -> Vec<usize> {
        let (mut counts, inner) =
            (vec![0; self.edges.len() - 1], &self.edges[1..self.edges.len() - 1]);
        for value in
            data.iter().filter(|datum| self.panel.part.shows(datum)).filter_map(|datum| datum.y)
        {
            counts[inner.partition_point(|&edge| edge <= value)] += 1;
        }
        counts
    }

    fn outline(paint: Paint) -> Style {
        Style::stroke(paint.ink, 1.4).dash(paint.dash.unwrap_or(Dash::series(paint.pattern)))
    }

    fn wash(paint: Paint) -> Style {
        Style::fill(paint.ink).opacity(0.16)
    }
}

/// The narrower of Sturges's bins and of Freedman and Diaconis's, made round. `values` are sorted.
fn edges(values: &[f64], scale: &Scale, about: Option<usize>, series: usize) -> Vec<f64> {
    let (span, each) = (scale.high - scale.low, (values.len() as f64 / series as f64).max(1.0));
    let straight = values.iter().map(|&value| scale.spacing.straight(value)).collect_vec();
    let spread =
        if values.is_empty() { 0.0 } else { quantile(&straight, 0.75) - quantile(&straight, 0.25) };
    let robust = if spread > 0.0 { span * libm::cbrt(each) / (2.0 * spread) } else { 0.0 };
    let bins =
        about.map_or((libm::log2(each) + 1.0).max(robust).min(MOST_BINS), |bins| bins as f64);
    let whole =
        scale.whole && scale.spacing == Spacing::Linear && scale.high.abs().max(-scale.low) < 1e15;
    // Round steps lie a factor of 2 or 2.5 apart, so the first past two thirds is the nearest.
    let least = (span / bins / 1.5).max(if whole { 1.0 } else { 0.0 });
    let step = Step::at_least(least);
    let last = if whole { step.below(scale.high) + 1 } else { step.above(scale.high) };
    let edge = |count: i64| match step.times(count) {
        power if scale.spacing == Spacing::Log && power.fract() == 0.0 => {
            format!("1e{power}").parse().expect("this is a float")
        }
        power if scale.spacing == Spacing::Log => libm::exp10(power),
        // A bin for one whole number stands over it.
        edge if whole && step.times(1) == 1.0 => edge - 0.5,
        edge => edge,
    };
    (step.below(scale.low)..=last)
        .map(|count| edge(count).clamp(-1e305, 1e305))
        .map(|edge| if scale.spacing == Spacing::Log { edge.max(1e-305) } else { edge })
        .collect()
}

impl Marks for Bins<'_> {
    fn domains(&self) -> (Domain, Domain) {
        let chart = self.panel.extent;
        let rules = |is_on_x| {
            chart.rules.iter().filter(move |rule| rule.is_on_x == is_on_x).map(|rule| rule.at)
        };
        let across = Scale::over(chart.x.spacing, self.edges.iter().copied().chain(rules(true)));
        let mut across = across.padded(0.025, 0.025);
        across.whole = self.whole;
        let panels =
            chart.facets.iter().flat_map(|(_, series)| series).map(|data| self.count(data));
        let counts =
            panels.chain(self.counts.clone()).flatten().filter(|&count| count > 0).collect_vec();
        let heights = counts.iter().map(|&count| count as f64).chain(rules(false));
        let up = Scale::grounded(chart.y.spacing, heights).padded(0.0, 0.04);
        (Domain::numbers(&chart.x, across), Domain::numbers(&chart.y, up))
    }

    fn legend(&self, scene: &mut Scene, indent: f64) -> f64 {
        legend::draw(scene, self.panel.whole, indent, 22.0, |scene, paint, at| {
            for style in [Self::wash(paint), Self::outline(paint)] {
                scene.rect(at + Point::new(0.7, -5.0), 21.0, 10.0, style);
            }
        })
    }

    fn draw(&self, scene: &mut Scene, frame: &Frame) {
        let ground = frame.y.place(0.0);
        let sides = self.edges.iter().map(|&edge| frame.x.place(edge)).tuple_windows();
        for (series, counts) in self.counts.iter().enumerate() {
            let bins = sides.clone().zip(counts).map(|((left, right), &count)| {
                (count > 0).then(|| (left, right, frame.y.place(count as f64)))
            });
            let (bins, paint) = (bins.collect_vec(), self.panel.part.paint(series));
            if self.counts.len() == 1 {
                // The outline keeps a bin of one value in sight beside a bin of thousands.
                let bar = |path: Path, &(left, right, top): &(f64, f64, f64)| {
                    path.rect((left, top), right - left, ground - top)
                };
                let style = Style::fill(paint.tint()).outline(paint.ink, 1.0);
                return scene.path(bins.iter().flatten().fold(Path::new(), bar), style);
            }
            let mut steps = Path::new();
            for run in bins.split(Option::is_none) {
                let (Some(Some(first)), Some(Some(last))) = (run.first(), run.last()) else {
                    continue;
                };
                let tops = run
                    .iter()
                    .flatten()
                    .flat_map(|&(left, right, top)| [(left, top), (right, top)]);
                let corners = [(first.0, ground)].into_iter().chain(tops).chain([(last.1, ground)]);
                steps = steps.through(corners.map(Point::from));
            }
            scene.path(steps.clone(), Self::wash(paint));
            scene.path(steps, Self::outline(paint));
        }
    }
}
