//! Points, joined into lines or scattered, with their error bars.

use itertools::Itertools;

use super::super::{Chart, Datum, Mark, Paint, Panel, legend};
use super::{Domain, Frame, Marks, ends, positions, swatch, whisker};
use crate::scene::{Dash, Path, Point, Scene, Style};

/// A line with more points than this has no markers, and a band in place of error bars.
const MOST_MARKERS: usize = 30;
/// A crowd of points is painted in this many translucent layers, each with some of every series. Dense
/// places then are darker, and no series hides another.
const LAYERS: usize = 8;

pub struct Points<'a> {
    chart: &'a Chart,
    panel: Panel<'a>,
    joined: bool,
    /// The most points in one series of one panel.
    longest: usize,
}

impl<'a> Points<'a> {
    pub fn new(panel: Panel<'a>) -> Self {
        let (chart, panels) =
            (panel.part, panel.whole.facets.iter().flat_map(|(_, series)| series));
        let longest = panels.chain(&chart.series).map(Vec::len).max().unwrap_or(0);
        Self { chart, panel, joined: chart.mark == Mark::Line, longest }
    }

    /// Whether the points of lines have markers.
    fn is_marked(&self) -> bool {
        self.longest <= MOST_MARKERS
    }

    /// Markers are smaller in small panels.
    fn radius(&self) -> f64 {
        if self.panel.whole.facets.len() > 2 { 2.5 } else { 3.2 }
    }

    fn draw_errors(&self, scene: &mut Scene, frame: &Frame, series: usize) {
        let (data, ink) = (&self.chart.series[series], self.chart.paint(series).ink);
        let (mut bars, mut band) = (Path::new(), Path::new());
        for run in data.split(|datum| datum.range.is_none() || !self.chart.shows(datum)) {
            let ranges =
                run.iter().filter_map(|datum| Some((frame.x.place(datum.x), datum.range?)));
            if self.joined && !self.is_marked() && run.len() > 1 {
                let lower = ranges.clone().map(|(x, (low, _))| Point::new(x, frame.y.place(low)));
                let upper = ranges.map(|(x, (_, high))| Point::new(x, frame.y.place(high)));
                band = band.through(lower.chain(upper.rev())).close();
            } else {
                let cap = self.radius() - 0.6;
                bars = ranges.fold(bars, |path, (x, range)| whisker(path, frame, x, range, cap));
            }
        }
        scene.path(band, Style::fill(ink).opacity(0.2));
        scene.path(bars, Style::stroke(ink, 0.9));
    }

    fn draw_line(&self, scene: &mut Scene, frame: &Frame, series: usize) {
        let (data, paint) = (&self.chart.series[series], self.chart.paint(series));
        let runs = data.split(|datum| datum.y.is_none()).collect_vec();
        // A point between two gaps has no line to show it.
        let is_lone = |run: &&[Datum]| run.iter().map(|datum| (datum.x, datum.y)).all_equal();
        let lines = runs.iter().filter(|run| !is_lone(run)).flat_map(|run| clipped(frame, run));
        scene.path(lines.fold(Path::new(), Path::through), self.line_style(paint));
        let marked = runs.iter().filter(|run| self.is_marked() || is_lone(run));
        let points = marked.flat_map(|run| self.places(frame, run)).collect_vec();
        // A dashed line mostly runs beside the solid one of its colour.
        let is_second = self.chart.key.is_some() && paint.dash != Some(Dash::Solid);
        let radius = if self.is_marked() && !is_second { self.radius() } else { 1.8 };
        swatch::markers(scene, paint, &points, radius, 1.0);
    }

    /// Markers tell lines apart, and where there are none, dashes do.
    fn line_style(&self, paint: Paint) -> Style {
        let width = if self.longest > 300 || self.radius() < 3.0 { 1.25 } else { 1.6 };
        let usual = if self.is_marked() { Dash::Solid } else { Dash::series(paint.pattern) };
        Style::stroke(paint.ink, width * paint.weight()).dash(paint.dash.unwrap_or(usual))
    }

    fn draw_crowd(&self, scene: &mut Scene, frame: &Frame, order: &[usize]) {
        let all = self.chart.series.iter().map(|data| self.places(frame, data)).collect_vec();
        let (radius, opacity, layers) = match self.panel.whole.data().count() {
            0..=40_usize => (3.3, 0.9, 1),
            41..=400 => (2.7, 0.75, LAYERS),
            401..=3000 => (1.9, 0.55, LAYERS),
            _ => (1.3, 0.35, 2 * LAYERS),
        };
        let layers_of = |alike: &[usize]| (0..layers).cartesian_product(alike.to_vec());
        let is_alike =
            |a: &usize, b: &usize| self.chart.paint(*a).emphasis == self.chart.paint(*b).emphasis;
        for (layer, series) in order.chunk_by(is_alike).flat_map(layers_of) {
            let some = all[series].iter().copied().skip(layer).step_by(layers).collect_vec();
            swatch::markers(scene, self.chart.paint(series), &some, radius, opacity);
        }
    }

    fn places(&self, frame: &Frame, data: &[Datum]) -> Vec<Point> {
        let place =
            |datum: &Datum| Some(Point::new(frame.x.place(datum.x), frame.y.place(datum.y?)));
        data.iter().filter(|datum| self.chart.shows(datum)).filter_map(place).collect()
    }
}

/// The parts of the line through some data that lie within the frame.
fn clipped(frame: &Frame, data: &[Datum]) -> Vec<Vec<Point>> {
    let place =
        |datum: &Datum| Some(Point::new(frame.x.unbounded(datum.x), frame.y.unbounded(datum.y?)));
    let mut parts: Vec<Vec<Point>> = Vec::new();
    let mut is_joined = false;
    for (from, to) in data.iter().filter_map(place).tuple_windows::<(Point, Point)>() {
        // The shares of the way at which the segment enters the frame and leaves it.
        let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
        let axes =
            [(from.x, to.x, frame.left, frame.right), (from.y, to.y, frame.top, frame.bottom)];
        for (start, end, low, high) in axes {
            let [one, other] = [low - 1e-6, high + 1e-6].map(|side| (side - start) / (end - start));
            (enters, leaves) = (enters.max(one.min(other)), leaves.min(one.max(other)));
        }
        if enters < leaves {
            if !is_joined {
                parts.push(vec![from.towards(to, enters)]);
            }
            parts.last_mut().expect("a part is open").push(from.towards(to, leaves));
        }
        is_joined = enters < leaves && leaves == 1.0;
    }
    parts
}

impl Marks for Points<'_> {
    fn domains(&self) -> (Domain, Domain) {
        let chart = self.panel.extent;
        let mut x = Domain::positions(chart, 0.0, |scale| scale.padded(0.035, 0.035));
        let distinct = positions(chart);
        // The positions of a scatter are a design's only if they recur.
        if self.joined || 2 * distinct.len() <= chart.data().count() {
            x.positions = distinct;
        }
        (x, Domain::values(chart))
    }

    fn overhang(&self, width: f64) -> f64 {
        ends::overhang(self.chart, width)
    }

    fn legend(&self, scene: &mut Scene, indent: f64) -> f64 {
        let wide = match (self.joined, self.is_marked()) {
            (true, false) => 28.0,
            (true, true) => 22.0,
            (false, _) => 9.0,
        };
        legend::draw(scene, self.panel.whole, indent, wide, |scene, paint, at| {
            if self.joined {
                scene.line(at, at + Point::new(wide, 0.0), self.line_style(paint));
            }
            if self.is_marked() || !self.joined {
                swatch::markers(scene, paint, &[at + Point::new(wide / 2.0, 0.0)], 3.2, 1.0);
            }
        })
    }

    fn draw(&self, scene: &mut Scene, frame: &Frame) {
        let order = (0..self.chart.series.len()).sorted_by_key(|&at| {
            let Paint { emphasis, dash, .. } = self.chart.paint(at);
            (emphasis, dash == Some(Dash::Solid))
        });
        let order = order.collect_vec();
        order.iter().for_each(|&series| self.draw_errors(scene, frame, series));
        ends::draw(scene, self.chart, frame);
        match self.joined {
            true => order.iter().for_each(|&series| self.draw_line(scene, frame, series)),
            false => self.draw_crowd(scene, frame, &order),
        }
    }
}
