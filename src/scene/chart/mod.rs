//! Charts, made of marks and scales: a [`Mark`] says what stands for each datum, and an [`Axis`]
//! how its numbers become places.
//!
//! Every datum that is given is drawn, and every label is true to the digits that it shows. Series
//! differ in dash, marker or hatching as well as in colour. A chart is laid out anew for each
//! width, so that its text keeps its size on a phone and in a paper's column.

mod calendar;
mod domain;
mod frame;
mod guide;
mod legend;
mod marks;
mod numerals;
mod scale;
mod shown;
#[cfg(test)]
mod tests;
mod text;
mod ticks;

use super::{Label, Scene};
use frame::Marks;
pub use scale::Spacing;
pub use shown::Shown;

/// The size of labels, and of those that must be smaller, such as the values on bars.
const TEXT: f64 = 14.5;
const SMALL: f64 = 12.5;
/// From one line of text to the next.
const LEAD: f64 = 16.0;
/// The blank edge of the whole chart.
const MARGIN: f64 = 3.0;
const NATURAL_WIDTH: f64 = 540.0;

/// What stands for the data.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    /// Joins each series' data in the order given. A datum without a value breaks the line.
    Line,
    /// A bar for each datum, with its value if there is room.
    Bar,
    Dot,
    /// Counts each series' values in bins along x: about so many, or as many as suit them.
    Histogram(Option<usize>),
    /// Tukey's box for the values that a series has at each position.
    Box,
    /// A row of cells for each series, coloured by value. The y axis is the scale of colours.
    Cell,
}

/// One value of a series.
#[derive(Debug, Clone, Default)]
pub struct Datum {
    /// On an axis of names, the name's index. In time, seconds since 1970.
    pub x: f64,
    /// `None` where the value is missing.
    pub y: Option<f64>,
    /// The value's digits as its table has them, which may be more than `y` can hold.
    pub typed: Option<String>,
    /// The ends of its error bar.
    pub range: Option<(f64, f64)>,
}

impl From<(f64, f64)> for Datum {
    fn from((x, y): (f64, f64)) -> Self {
        Self { x, y: Some(y), ..Self::default() }
    }
}

#[derive(Debug, Clone)]
pub struct Axis {
    title: Label,
    spacing: Spacing,
    names: Option<Names>,
}

/// Names for the positions 0, 1, 2, ….
#[derive(Debug, Clone, Default)]
pub struct Names {
    texts: Vec<String>,
    /// Whether a reader can tell a name from its neighbours, so that some may be left out.
    ordered: bool,
}

impl Names {
    pub fn new(texts: impl IntoIterator<Item = impl ToString>, ordered: bool) -> Self {
        let texts = texts.into_iter().map(|name| name.to_string()).collect();
        Self { texts: text::bounded(texts), ordered }
    }
}

impl Axis {
    /// An axis of numbers. On a logarithmic one they must all be positive.
    pub fn new(title: Label, spacing: Spacing) -> Self {
        Self { title, spacing, names: None }
    }

    pub fn linear(title: Label) -> Self {
        Self::new(title, Spacing::Linear)
    }

    pub fn named(title: Label, names: Names) -> Self {
        Self { names: Some(names), ..Self::linear(title) }
    }
}

/// A chart that is still to be drawn. It sets the size and place of its labels itself.
#[derive(Debug, Clone)]
pub struct Chart {
    mark: Mark,
    description: String,
    x: Axis,
    y: Axis,
    series: Vec<Vec<Datum>>,
    /// What the series are, and the name of each.
    legend: (Label, Names),
    rule: Option<(f64, Label)>,
    notes: Vec<String>,
}

impl Chart {
    pub fn new(mark: Mark, description: impl Into<String>, x: Axis, y: Axis) -> Self {
        let (description, legend) = (description.into(), (Label::text(""), Names::default()));
        Self { mark, description, x, y, series: Vec::new(), legend, rule: None, notes: Vec::new() }
    }

    pub fn series(mut self, data: impl IntoIterator<Item = impl Into<Datum>>) -> Self {
        self.series.push(data.into_iter().map(Into::into).collect());
        self
    }

    /// Names the series, in their order.
    pub fn legend(self, title: Label, names: Names) -> Self {
        Self { legend: (title, names), ..self }
    }

    /// Marks one position on the x axis with a labelled line.
    pub fn rule(self, x: f64, label: Label) -> Self {
        Self { rule: Some((x, label)), ..self }
    }

    /// Adds a sentence under the chart.
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub fn scene(self) -> Scene {
        let scene = self.draw(NATURAL_WIDTH);
        Scene { chart: Some(self.into()), ..scene }
    }

    pub(super) fn draw(&self, width: f64) -> Scene {
        let marks: Box<dyn Marks> = match self.mark {
            Mark::Line | Mark::Dot => Box::new(marks::Points::new(self)),
            Mark::Bar => Box::new(marks::Bars::new(self)),
            Mark::Histogram(bins) => Box::new(marks::Bins::new(self, bins)),
            Mark::Box => Box::new(marks::Boxes::new(self)),
            Mark::Cell => Box::new(marks::Cells::new(self)),
        };
        frame::draw(self, marks.as_ref(), width)
    }

    fn data(&self) -> impl Iterator<Item = &Datum> + Clone {
        self.series.iter().flatten()
    }

    /// Every value, and each end of an error bar that the y axis can hold.
    fn heights(&self) -> impl Iterator<Item = f64> + Clone {
        let ends = self.data().filter_map(|datum| datum.range).flat_map(<[f64; 2]>::from);
        let all = self.data().filter_map(|datum| datum.y).chain(ends);
        all.filter(|&y| self.y.spacing != Spacing::Log || y > 0.0)
    }
}
