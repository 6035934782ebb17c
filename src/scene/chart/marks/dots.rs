//! A dot plot: a row for each name, with a dot at its value. Its axis need not start at zero, so it
//! shows differences that bars would hide.

use itertools::Itertools;

use super::super::{Datum, Panel, SMALL, legend, numerals, text};
use super::{Domain, Frame, MISSING, MOST_VALUES, Marks, cross, lanes, shift, swatch, whisker};
use crate::scene::{Anchor, Dash, Ink, Label, Path, Point, Scene, Style};

const RADIUS: f64 = 3.8;
/// From the frame to the column of values.
const GAP: f64 = 7.0;

pub struct Dots<'a> {
    panel: Panel<'a>,
    /// The value of each datum, series after series; or none.
    values: Vec<Option<Label>>,
    lanes: usize,
}

impl<'a> Dots<'a> {
    pub fn new(panel: Panel<'a>) -> Self {
        let few = panel.part.data().filter(|_| panel.part.data().count() <= MOST_VALUES);
        let values = numerals::values(few, panel.part.style).into_iter();
        let values = values.map(|label| Some(label?.size(SMALL))).collect();
        Self { panel, values, lanes: lanes(panel.whole) }
    }
}

impl Marks for Dots<'_> {
    fn domains(&self) -> (Domain, Domain) {
        let thickness = if self.lanes == 1 { 21.0 } else { self.lanes as f64 * SMALL + 8.0 };
        let extent = self.panel.extent;
        (Domain::positions(extent, thickness, |scale| scale), Domain::values(extent))
    }

    fn flips(&self, _: &Domain, _: f64) -> bool {
        true
    }

    fn overhang(&self, width: f64) -> f64 {
        let room = text::widest(self.values.iter().flatten()) + GAP;
        if self.values.is_empty() || room > 0.2 * width { 0.0 } else { room }
    }

    fn room(&self, _: &Frame) -> (f64, f64) {
        (RADIUS, RADIUS)
    }

    fn legend(&self, scene: &mut Scene, indent: f64) -> f64 {
        legend::draw(scene, self.panel.whole, indent, 9.0, |scene, paint, at| {
            swatch::markers(scene, paint, &[at + Point::new(4.5, 0.0)], RADIUS, 1.0);
        })
    }

    fn draw(&self, scene: &mut Scene, frame: &Frame) {
        let (chart, lanes) = (self.panel.part, self.lanes);
        let pitch = (frame.x.unit() * 0.86 / lanes as f64).min(SMALL + 1.0);
        let row = |path: Path, at: f64| {
            path.through([frame.left, frame.right].map(|x| Point::new(x, at)))
        };
        // A line leads from a name to its one dot, or separates its dots from those of the next name.
        let (first, aside) = if lanes == 1 { (0, 0.0) } else { (1, 0.5) };
        let names = chart.x.names.as_ref().map_or(0, |names| names.texts.len());
        let rows = (first..names).map(|at| frame.x.place(at as f64 - aside)).fold(Path::new(), row);
        scene.path(rows, Style::stroke(Ink::Faint, 0.9).dash(Dash::Dotted));

        let place =
            |series, datum: &Datum| frame.x.place(datum.x) + shift(series % lanes, lanes, pitch);
        let room =
            Some(self.overhang(scene.width)).filter(|&room| room > 0.0 && pitch >= SMALL - 2.0);
        let mut values = self.values.iter();
        for (series, data) in chart.series.iter().enumerate() {
            let (paint, mut bars, mut dots) = (chart.paint(series), Path::new(), Vec::new());
            for (datum, label) in data.iter().map(|datum| (datum, values.next())).collect_vec() {
                let at = place(series, datum);
                let Some(y) = datum.y else {
                    let label = Label::text(MISSING).size(SMALL).ink(Ink::Muted);
                    let start = Point::new(frame.left + 5.0, at);
                    match pitch >= SMALL - 2.0 {
                        true => scene.label(start, label.anchor(Anchor::Start)),
                        false => scene
                            .path(cross(Path::new(), start, pitch), Style::stroke(Ink::Muted, 0.9)),
                    }
                    continue;
                };
                if !frame.y.holds(y) {
                    continue;
                }
                dots.push(frame.point(at, frame.y.place(y)));
                bars = datum
                    .range
                    .into_iter()
                    .fold(bars, |bars, range| whisker(bars, frame, at, range, 2.6));
                if let Some((Some(label), room)) = label.zip(room) {
                    let ink = if lanes == 1 { Ink::Text } else { paint.lettering() };
                    scene.label(
                        (frame.right + room, at),
                        label.clone().anchor(Anchor::End).ink(ink),
                    );
                }
            }
            scene.path(bars, Style::stroke(paint.ink, 1.0));
            swatch::markers(scene, paint, &dots, RADIUS, 1.0);
        }
    }
}
