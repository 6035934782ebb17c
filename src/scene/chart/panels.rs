//! The layout of a whole chart: one legend, its panels in rows, the titles of its axes, and its notes.
//!
//! A chart without facets is one panel that has no heading.

use itertools::Itertools;

use super::frame::{Frame, Marks, Plan};
use super::{Chart, LEAD, MARGIN, Mark, SMALL, TEXT, marks, text};
use crate::scene::{Anchor, Ink, Label, Point, Scene};

/// The least width of a panel: without labels down its side, and with them.
const NARROWEST: [f64; 2] = [140.0, 175.0];
const BETWEEN: f64 = 18.0;

/// What the marks of one panel are made from.
#[derive(Clone, Copy)]
pub struct Panel<'a> {
    /// The chart with this panel's data alone.
    pub part: &'a Chart,
    /// The data that its axes must hold.
    pub extent: &'a Chart,
    pub whole: &'a Chart,
}

impl<'a> Panel<'a> {
    pub fn alone(chart: &'a Chart) -> Self {
        Self { part: chart, extent: chart, whole: chart }
    }

    fn marks(self) -> Box<dyn Marks + 'a> {
        match self.part.mark {
            Mark::Line | Mark::Scatter => Box::new(marks::Points::new(self)),
            Mark::Bar => Box::new(marks::Bars::new(self)),
            Mark::Dot => Box::new(marks::Dots::new(self)),
            Mark::Histogram(bins) => Box::new(marks::Bins::new(self, bins)),
            Mark::Box => Box::new(marks::Boxes::new(self)),
            Mark::Cell => Box::new(marks::Cells::new(self)),
        }
    }
}

impl Chart {
    /// A chart for each panel, with its heading.
    pub(super) fn split(&self) -> Vec<(&str, Self)> {
        let blank = Self { series: Vec::new(), facets: Vec::new(), ..self.clone() };
        let panels = self.facets.iter().map(|(name, series)| {
            (name.as_str(), Self { series: series.clone(), ..blank.clone() })
        });
        panels.collect()
    }

    pub(super) fn panel<'a>(&'a self, part: &'a Self) -> Panel<'a> {
        Panel { part, extent: if self.has_free_scales { part } else { self }, whole: self }
    }
}

pub fn draw(chart: &Chart, width: f64) -> Scene {
    let parts = chart.split();
    let mut marks = parts.iter().map(|(_, part)| chart.panel(part).marks()).collect_vec();
    if marks.is_empty() {
        marks.push(Panel::alone(chart).marks());
    }
    let mut scene = Scene::new(width, 0.0, &chart.description);
    let mut grid = Grid::new(chart, &marks, width, marks.len());
    while grid.columns > 1 && grid.fit(0.0, 0.0, (0.0, 0.0)).0.iter().any(Frame::is_crowded) {
        grid = Grid::new(chart, &marks, width, grid.columns - 1);
    }
    let rule = if chart.labelled_rule().is_some() { LEAD } else { 0.0 };
    let top = MARGIN + marks[0].legend(&mut scene.clone(), 0.0) + rule;
    let tried = if parts.is_empty() { Vec::new() } else { grid.fit(top, 0.0, (0.0, 0.0)).0 };
    let span = tried.iter().map(|frame| frame.right - frame.left + 4.0).fold(width, f64::min);
    let headings = parts.iter().map(|(name, _)| text::squeezed(name, TEXT, span, 2));
    let headings = headings.collect_vec();
    let heading_room = headings.iter().map(|lines| text::height(lines)).fold(0.0, f64::max);

    // Values need room beyond their marks, and how they are set depends on the frame in turn.
    let mut room = (0.0, 0.0);
    let (frames, side_title) = loop {
        let (frames, side_title) = grid.fit(top, heading_room, room);
        let needs = marks.iter().zip(&frames).map(|(marks, frame)| marks.room(frame));
        let most = needs.fold(room, |most, need| (most.0.max(need.0), most.1.max(need.1)));
        if std::mem::replace(&mut room, most) == most {
            break (frames, side_title);
        }
    };
    marks[0].legend(&mut scene, frames[0].left);
    for (at, (frame, plan)) in frames.iter().zip(&grid.plans).enumerate() {
        frame.draw_grid(&mut scene, plan);
        chart.dashed_rules().for_each(|rule| frame.draw_rule(&mut scene, rule));
        marks[at].draw(&mut scene, frame);
        frame.draw_axes(&mut scene, plan);
        if let Some(lines) = headings.get(at) {
            let reach = text::widest(lines) / 2.0 + MARGIN;
            let x = ((frame.left + frame.right) / 2.0).min(width - reach);
            let y = frame.top - TEXT / 2.0 - text::height(lines) / 2.0 + 1.0;
            text::set(&mut scene, Point::new(x, y), lines, |line| line);
        }
    }
    if let Some((at, label)) = chart.labelled_rule() {
        let (label, frame) = (label.clone().size(TEXT), &frames[0]);
        let reach = label.width() / 2.0 + MARGIN;
        scene.label(
            (frame.x.place(at).min(width - reach).max(reach), frame.top - LEAD + 2.0),
            label,
        );
    }
    let bottom = frames.iter().map(|frame| frame.bottom).fold(0.0, f64::max);
    let middle =
        Point::new(MARGIN + text::height(&side_title) / 2.0, (frames[0].top + bottom) / 2.0);
    text::set(&mut scene, middle, &side_title, |line| line.turned(-90.0));
    scene.height = draw_captions(&mut scene, chart, &frames, &grid.plans[0].foot.title) + MARGIN;
    scene
}

/// The panels in their rows and columns.
struct Grid {
    plans: Vec<Plan>,
    columns: usize,
    width: f64,
}

impl Grid {
    fn new(chart: &Chart, marks: &[Box<dyn Marks + '_>], width: f64, most: usize) -> Self {
        let (count, is_free) = (marks.len(), chart.has_free_scales);
        let layout = |least: f64, taken: f64| {
            let most = (((width - taken) / least) as usize).clamp(1, most);
            count.div_ceil(count.div_ceil(most))
        };
        let overhang = marks.iter().map(|marks| marks.overhang(width)).fold(0.0, f64::max);
        let mut columns = layout(NARROWEST[usize::from(is_free)] + overhang, 24.0);
        let flipped = marks[0].flips(&marks[0].domains().0, width / columns as f64 - 64.0);
        if flipped {
            columns = layout(NARROWEST[0], 0.28 * width);
        }
        let pitch = width / columns as f64;
        let plan = |at: usize| {
            let (x, y) = marks[at].domains();
            let (foot, side) = if flipped { (y, x) } else { (x, y) };
            let has_side = at.is_multiple_of(columns) || (is_free && side.names.is_none());
            let has_foot = at + columns >= count || is_free;
            let height = match count {
                1 => (0.52 * width).clamp(180.0, 290.0),
                _ => (0.78 * pitch).clamp(125.0, 200.0),
            };
            let name_room = 0.4 * width / if columns > 1 { 1.4 } else { 1.0 };
            Plan { foot, side, flipped, has_side, has_foot, height, name_room, overhang }
        };
        Self { plans: (0..count).map(plan).collect(), columns, width }
    }

    /// The frames, which are equally wide, and the title down their side.
    fn fit(&self, top: f64, heading: f64, room: (f64, f64)) -> (Vec<Frame>, Vec<Label>) {
        let (columns, rows) = (self.columns, self.plans.len().div_ceil(self.columns));
        let sides = self.plans.iter().map(|plan| plan.fit_side(0.0, room)).collect_vec();
        let tall = sides[0].0.length() * rows as f64;
        let title = text::title(&self.plans[0].side.title, tall + TEXT);
        let start = MARGIN + if title.is_empty() { 0.0 } else { text::height(&title) + 5.0 };
        let gutter = |column: usize| {
            let panels = self.plans.iter().zip(&sides).skip(column).step_by(columns);
            panels.map(|(plan, (_, guide))| plan.gutter(guide)).fold(0.0, f64::max)
        };
        let gutters = (0..columns).map(gutter).collect_vec();
        let end = self.width - MARGIN;
        let taken = gutters.iter().sum::<f64>() + BETWEEN * (columns - 1) as f64;
        let each = (end - start - taken) / columns as f64;

        let (mut frames, mut y) = (Vec::new(), top);
        for row in self.plans.chunks(columns) {
            let (mut x, frame_top) = (start, y + heading + TEXT / 2.0);
            for (column, plan) in row.iter().enumerate() {
                let (left, right) = (x + gutters[column], x + gutters[column] + each);
                // The title down the side runs past the labels of all rows but the last.
                let edge = if rows > 1 { start } else { MARGIN };
                let from = if column == 0 { edge } else { x - BETWEEN / 2.0 + 5.0 };
                let to = if column + 1 == columns { end } else { right + BETWEEN / 2.0 - 5.0 };
                let frame = Frame::fit(plan, frame_top, [left, right - 1.0], [from, to], room);
                y = y.max(frame.lowest() + 4.0);
                frames.push(frame);
                x = right + BETWEEN;
            }
        }
        (frames, title)
    }
}

/// Draws the lower title and the notes, and returns where they end.
fn draw_captions(scene: &mut Scene, chart: &Chart, frames: &[Frame], title: &Label) -> f64 {
    let whole = scene.width - 2.0 * MARGIN;
    let mut y = frames.iter().map(Frame::lowest).fold(0.0, f64::max);
    let title = text::title(title, whole);
    if !title.is_empty() {
        let right = frames.iter().map(|frame| frame.right).fold(0.0, f64::max);
        let reach = text::widest(&title) / 2.0 + MARGIN;
        let x = ((frames[0].left + right) / 2.0).min(scene.width - reach).max(reach);
        text::set(scene, Point::new(x, y + 4.0 + text::height(&title) / 2.0), &title, |line| line);
        y += 4.0 + text::height(&title);
    }
    let thinned = frames.iter().filter_map(Frame::thinned).max();
    let thinned = thinned.map(|stride| format!("Only one name in {stride} is shown."));
    let hidden = match chart.hidden() {
        0 => None,
        1 => Some("1 value lies outside the limits of the axes.".into()),
        count => Some(format!("{count} values lie outside the limits of the axes.")),
    };
    for note in chart.notes.iter().chain(&hidden).chain(&thinned) {
        let lines = text::squeezed(note, SMALL, whole, 3);
        let middle = Point::new(MARGIN, y + 2.0 + text::height(&lines) / 2.0);
        text::set(scene, middle, &lines, |line| line.anchor(Anchor::Start).ink(Ink::Muted));
        y += 2.0 + text::height(&lines);
    }
    y
}
