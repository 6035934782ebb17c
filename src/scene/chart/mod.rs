//! Charts, made of marks and scales: a [`Mark`] says what stands for each datum, and an [`Axis`]
//! how its numbers become places.
//!
//! Every datum that is given is drawn, or is counted in a note, and every label is true to the digits that it shows. Series
//! differ in dash, marker or hatching as well as in colour. A chart is laid out anew for each
//! width, so that its text keeps its size on a phone and in a paper's column.

mod calendar;
mod domain;
mod frame;
mod guide;
mod legend;
mod marks;
mod numerals;
mod paint;
mod panels;
mod scale;
mod shown;
#[cfg(test)]
mod tests;
mod text;
mod ticks;

use super::{Dash, Label, Scene};
use crate::number::{Form, Number, Numeral, Scale, Style, Unit};
pub use paint::{Paint, Sample};
use panels::Panel;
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
/// That of a chart with many panels, which takes the whole column of a page.
const WIDE: f64 = 660.0;

/// What stands for the data.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    /// Joins each series' data in the order given. A datum without a value breaks the line.
    Line,
    /// A bar for each datum, with its value if there is room.
    Bar,
    /// A marker for each datum.
    Scatter,
    /// A row for each name, with a marker at its value.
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
    limits: [Option<f64>; 2],
    /// Whether its numbers are percentages already.
    is_percent: bool,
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
        let is_percent = title.plain().contains('%');
        Self { title, spacing, names: None, limits: [None; 2], is_percent }
    }

    /// Gives the unit of its numbers, for an axis whose title an author may have chosen.
    pub fn in_unit(self, unit: Option<&Unit>) -> Self {
        Self { is_percent: unit.is_some_and(Unit::is_percent), ..self }
    }

    pub fn linear(title: Label) -> Self {
        Self::new(title, Spacing::Linear)
    }

    pub fn named(title: Label, names: Names) -> Self {
        Self { names: Some(names), ..Self::linear(title) }
    }

    fn has_names(&self) -> bool {
        self.names.is_some()
    }

    /// Fixes the lower end, the upper one, or both. The chart counts what they hide in a note.
    pub fn within(self, limits: [Option<f64>; 2]) -> Self {
        Self { limits, ..self }
    }

    fn holds(&self, value: f64) -> bool {
        let [low, high] = self.limits;
        low.is_none_or(|low| value >= low) && high.is_none_or(|high| value <= high)
    }
}

/// A reference line.
#[derive(Debug, Clone)]
pub struct Rule {
    /// Whether it marks a position on the x axis, and not a value.
    pub is_on_x: bool,
    pub at: f64,
    pub label: Option<Label>,
}

/// What is written at the end of each line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ends {
    Names,
    Values,
    Both,
}

/// A chart that is still to be drawn. It sets the size and place of its labels itself.
#[derive(Debug, Clone)]
pub struct Chart {
    mark: Mark,
    description: String,
    x: Axis,
    y: Axis,
    /// With facets, the data of all the panels together.
    series: Vec<Vec<Datum>>,
    /// What the series are, and the name of each.
    legend: (Label, Names),
    /// Of the series, if they do not have the usual ones.
    paints: Vec<Paint>,
    /// The lines of the legend, if it does not have one for each series.
    key: Option<Vec<(String, Sample)>>,
    /// The heading of each panel, and its part of each series.
    facets: Vec<(String, Vec<Vec<Datum>>)>,
    has_free_scales: bool,
    rules: Vec<Rule>,
    ends: Option<Ends>,
    /// How values are written.
    style: Style,
    notes: Vec<String>,
}

impl Chart {
    pub fn new(mark: Mark, description: impl Into<String>, x: Axis, y: Axis) -> Self {
        Self {
            mark,
            description: description.into(),
            x,
            y,
            series: Vec::new(),
            legend: (Label::text(""), Names::default()),
            paints: Vec::new(),
            key: None,
            facets: Vec::new(),
            has_free_scales: false,
            rules: Vec::new(),
            ends: None,
            style: Style::default(),
            notes: Vec::new(),
        }
    }

    pub fn series(mut self, data: impl IntoIterator<Item = impl Into<Datum>>) -> Self {
        self.series.push(data.into_iter().map(Into::into).collect());
        self
    }

    /// Adds a panel with its part of each series, in place of [`series`](Self::series).
    pub fn facet(mut self, heading: String, series: Vec<Vec<Datum>>) -> Self {
        self.series.resize(series.len(), Vec::new());
        self.series
            .iter_mut()
            .zip(&series)
            .for_each(|(all, part)| all.extend(part.iter().cloned()));
        self.facets.push((heading, series));
        self
    }

    /// Whether the axes of numbers fit each panel's own data. If not, the panels share them.
    pub fn free_scales(self, has_free_scales: bool) -> Self {
        Self { has_free_scales, ..self }
    }

    /// Names the series, in their order.
    pub fn legend(self, title: Label, names: Names) -> Self {
        Self { legend: (title, names), ..self }
    }

    /// Says how each series looks, and perhaps what the legend shows in place of their names.
    pub fn painted(self, paints: Vec<Paint>, key: Option<Vec<(String, Sample)>>) -> Self {
        Self { paints, key, ..self }
    }

    /// Marks one position on the x axis with a labelled line.
    pub fn rule(self, x: f64, label: Label) -> Self {
        self.ruled(Rule { is_on_x: true, at: x, label: Some(label) })
    }

    pub fn ruled(mut self, rule: Rule) -> Self {
        self.rules.push(rule);
        self
    }

    pub fn ends(self, ends: Option<Ends>) -> Self {
        Self { ends, ..self }
    }

    /// Adds a sentence under the chart.
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// The same chart with its values written in a style. In per cent, its axis is too.
    pub fn styled(mut self, style: Style) -> Self {
        let is_histogram = matches!(self.mark, Mark::Histogram(_));
        let axis = if is_histogram { &mut self.x } else { &mut self.y };
        if style.form == Some(Form::Percent) && !std::mem::replace(&mut axis.is_percent, true) {
            let hundred = |value: f64| {
                Number::from_f64(value).map_or(value, |number| number.shifted(2).to_f64())
            };
            let title = axis.title.plain();
            if !title.contains('%') {
                axis.title = axis.title.clone().then(if title.is_empty() { "%" } else { " (%)" });
            }
            axis.limits = axis.limits.map(|end| end.map(hundred));
            let rules = self.rules.iter_mut().filter(|rule| rule.is_on_x == is_histogram);
            rules.for_each(|rule| rule.at = hundred(rule.at));
            let panels = self.facets.iter_mut().flat_map(|(_, series)| series);
            for datum in panels.chain(&mut self.series).flatten() {
                let typed = datum.typed.as_deref().and_then(Numeral::read);
                datum.typed =
                    typed.map(|numeral| Numeral { scale: Scale::Percent, ..numeral }.mantissa());
                datum.y = datum.y.map(hundred);
                datum.range = datum.range.map(|(low, high)| (hundred(low), hundred(high)));
            }
        }
        Self {
            style: Style { form: style.form.filter(|&form| form != Form::Percent), ..style },
            ..self
        }
    }

    pub fn scene(self) -> Scene {
        let scene = self.draw(if self.facets.len() > 2 { WIDE } else { NATURAL_WIDTH });
        Scene { chart: Some(self.into()), ..scene }
    }

    pub(super) fn draw(&self, width: f64) -> Scene {
        panels::draw(self, width)
    }

    fn paint(&self, series: usize) -> Paint {
        self.paints.get(series).copied().unwrap_or_else(|| Paint::nth(series))
    }

    /// Series that differ only in their dashes are neighbours, and have one number here.
    fn colour_of(&self, series: usize) -> usize {
        series / self.dashes()
    }

    /// How many dashes the legend explains, of which the first is solid.
    fn dashes(&self) -> usize {
        let lines =
            self.key.iter().flatten().filter(|(_, sample)| matches!(sample, Sample::Line(_)));
        lines.count().max(1)
    }

    /// Each rule with its dash, which is none of the series' if it can be. Only labels need telling apart.
    fn dashed_rules(&self) -> impl Iterator<Item = (&Rule, Dash)> {
        let dash = |at: usize| Dash::series(1 + (self.dashes() - 1 + at) % 4);
        self.rules
            .iter()
            .enumerate()
            .map(move |(at, rule)| (rule, dash(if rule.label.is_some() { at } else { 0 })))
    }

    /// The rule whose label stands above it. Any other is named in the legend.
    fn labelled_rule(&self) -> Option<(f64, &Label)> {
        let rule = self.rules.iter().find(|rule| rule.is_on_x && self.facets.is_empty())?;
        Some((rule.at, rule.label.as_ref()?))
    }

    fn data(&self) -> impl Iterator<Item = &Datum> + Clone {
        self.series.iter().flatten()
    }

    /// Whether a datum has a value, and lies within the limits.
    fn shows(&self, datum: &Datum) -> bool {
        datum.y.is_some_and(|y| match self.mark {
            Mark::Histogram(_) => self.x.holds(y),
            _ => self.x.holds(datum.x) && self.y.holds(y),
        })
    }

    /// How many values the limits hide.
    pub fn hidden(&self) -> usize {
        self.data().filter(|datum| datum.y.is_some() && !self.shows(datum)).count()
    }

    pub fn shows_nothing(&self) -> bool {
        !self.data().any(|datum| self.shows(datum))
    }

    /// Every value, rule and end of an error bar that the y axis can hold.
    fn heights(&self) -> impl Iterator<Item = f64> + Clone {
        let shown = self.data().filter(|datum| self.shows(datum));
        let ends = shown.clone().filter_map(|datum| datum.range).flat_map(<[f64; 2]>::from);
        let rules = self.rules.iter().filter(|rule| !rule.is_on_x).map(|rule| rule.at);
        let all = shown.filter_map(|datum| datum.y).chain(ends).chain(rules);
        all.filter(|&y| self.y.spacing != Spacing::Log || y > 0.0)
    }
}
