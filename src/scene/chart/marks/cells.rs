//! Heat maps: a row of cells for each series, under a bar that gives the colours' meaning.
//!
//! Values of both signs have two hues, which meet at zero. A cell with no value is left blank.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::super::guide::Guide;
use super::super::scale::{Scale, Spacing};
use super::super::{Chart, LEAD, MARGIN, Panel, SMALL, numerals, text};
use super::{Domain, Frame, MISSING, Marks, cross};
use crate::scene::{Anchor, Ink, Label, Path, Point, Scene, Shade, Style};

/// No more cells than this could have room for their values.
const MOST_VALUES: usize = 900;
const BAR_HEIGHT: f64 = 9.0;

pub struct Cells<'a> {
    chart: &'a Chart,
    /// From the least value at 0 to the greatest at 1.
    scale: Scale,
}

impl<'a> Cells<'a> {
    pub fn new(Panel { part: chart, .. }: Panel<'a>) -> Self {
        Self { chart, scale: Scale::over(chart.y.spacing, chart.heights()) }
    }

    /// The colour at a share of the way along the scale.
    fn shade(&self, share: f64) -> Shade {
        let Scale { low, high, spacing, .. } = self.scale;
        match spacing == Spacing::Linear && low < 0.0 && high > 0.0 {
            true => Shade::signed((low + share * (high - low)) / high.max(-low)),
            false => Shade::rising(share),
        }
    }

    /// The label of each datum, if all have room in cells of this size.
    fn values(&self, width: f64, height: f64) -> Option<Vec<Option<Label>>> {
        if height < SMALL || self.chart.data().count() > MOST_VALUES {
            return None;
        }
        // Equal places look best. The coarsest are about as fine as the colours.
        let coarsest = libm::log10(3.0 * (self.scale.high - self.scale.low)).floor() as i64 - 2;
        let is_styled = self.chart.style.places.or(self.chart.style.digits).is_some();
        let finer = if self.scale.spacing == Spacing::Linear && !is_styled { 0..3 } else { 0..0 };
        let even =
            finer.map(|more| numerals::coarse(self.chart.data(), coarsest - more)).collect_vec();
        let apart = numerals::values(self.chart.data(), self.chart.style);
        let distinct =
            |labels: &[Option<Label>]| labels.iter().flatten().map(Label::plain).unique().count();
        let telling = even.iter().filter(|labels| distinct(labels) >= distinct(&apart));
        let sized = |labels: &Vec<Option<Label>>| {
            labels.iter().map(|label| Some(label.clone()?.size(SMALL))).collect_vec()
        };
        let mut choices = telling.chain([&apart]).chain(even.first()).map(sized);
        choices.find(|labels| text::widest(labels.iter().flatten()) <= width - 5.0)
    }
}

impl Marks for Cells<'_> {
    fn domains(&self) -> (Domain, Domain) {
        let (title, names) = &self.chart.legend;
        let thickness = (260.0 / names.texts.len() as f64).min(36.0);
        (Domain::positions(self.chart, 0.0, |scale| scale), Domain::names(title, names, thickness))
    }

    fn legend(&self, scene: &mut Scene, _: f64) -> f64 {
        // The ends are drawn in, to leave room for half a label at each.
        let right = scene.width - MARGIN - 22.0;
        let mut left = right - (0.56 * scene.width).min(280.0);
        let title = text::title(&self.chart.y.title, left - MARGIN - 14.0);
        let mut bar = self.scale.along(left, right);
        let mut guide = Guide::across(&bar, &[]);
        if guide.widest() / 2.0 > 22.0 {
            let overhang = guide.widest() / 2.0 - 22.0;
            left = left.min(right - overhang - 120.0);
            bar = self.scale.along(left, right - overhang);
            guide = Guide::across(&bar, &[]);
        }
        let top = MARGIN + (text::height(&title) - LEAD).max(0.0) + 3.0;
        let middle =
            Point::new(left - 10.0, top + BAR_HEIGHT / 2.0 - (text::height(&title) - LEAD) / 2.0);
        text::set(scene, middle, &title, |line| line.anchor(Anchor::End));

        let (steps, bottom) = (f64::from(Shade::STEPS), top + BAR_HEIGHT);
        for step in (0..Shade::STEPS).map(f64::from) {
            // Each strip lies under the next, so that no seam shows.
            let width = bar.length() * (steps - step).min(2.0) / steps;
            let style = Style::fill(Ink::Shade(self.shade((step + 0.5) / steps)));
            scene.rect((left + bar.length() * step / steps, top), width, BAR_HEIGHT, style);
        }
        let mut lines = Path::new().rect((left, top), bar.length(), BAR_HEIGHT);
        for tick in &guide.ticks {
            let x = bar.place(tick.at);
            lines = lines.move_to((x, bottom)).line_to((x, bottom + 3.0));
            text::set(scene, Point::new(x, bottom + 11.0), &tick.lines, |line| line.size(SMALL));
        }
        scene.path(lines, Style::stroke(Ink::Text, 0.6));
        bottom + LEAD - MARGIN + 2.0
    }

    fn draw(&self, scene: &mut Scene, frame: &Frame) {
        let (width, height) = (frame.x.unit(), frame.y.unit());
        let rows = self.chart.series.iter().enumerate();
        let cells = rows.flat_map(|(row, data)| {
            data.iter().map(move |datum| {
                let shade = datum.y.map(|value| self.shade(self.scale.place(value)));
                (Point::new(frame.x.place(datum.x), frame.y.place(row as f64)), shade)
            })
        });
        // Large cells are separated by a gap. Small ones overlap, so that no seam shows.
        let gap = if width.min(height) >= 12.0 { 0.8 } else { -0.6 };
        let size = Point::new(width - gap, height - gap);
        let mut paths: BTreeMap<Shade, Path> = BTreeMap::new();
        for (centre, shade) in cells.clone().filter_map(|(centre, shade)| Some((centre, shade?))) {
            let path = paths.entry(shade).or_default();
            *path = std::mem::take(path).rect(centre - size * 0.5, size.x, size.y);
        }
        for (shade, path) in paths {
            scene.path(path, Style::fill(Ink::Shade(shade)));
        }
        let mut values = self.values(width, height).into_iter().flatten();
        let mut crosses = Path::new();
        for (centre, shade) in cells {
            match (shade, values.next().flatten()) {
                (Some(shade), Some(label)) => scene.label(centre, label.ink(Ink::Over(shade))),
                (Some(_), None) => {}
                (None, _) if width >= 22.0 && height >= SMALL => {
                    scene.label(centre, Label::text(MISSING).size(SMALL).ink(Ink::Muted));
                }
                // A blank cell alone could be taken for a pale one.
                (None, _) => crosses = cross(crosses, centre, width.min(height)),
            }
        }
        scene.path(crosses, Style::stroke(Ink::Muted, 0.6));
    }
}
