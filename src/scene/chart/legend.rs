//! The key to a chart's series, above it: in one line if that fits, and otherwise in columns.

use itertools::Itertools;

use super::marks::has_names_at_ends;
use super::{Chart, LEAD, MARGIN, Paint, Sample, text};
use crate::scene::{Anchor, Ink, Label, Point, Scene, Style};

/// From a sample to its name, and from a name to the next sample.
const NEAR: f64 = 5.0;
const FAR: f64 = 14.0;
/// The length of the sample of a plain line.
const LINE: f64 = 26.0;

/// The name and the sample of each line of the legend.
fn entries(chart: &Chart) -> Vec<(Label, Sample)> {
    let names = chart.legend.1.texts.iter().enumerate();
    let usual =
        || names.map(|(at, name)| (name.clone(), Sample::Series(chart.paint(at)))).collect();
    let series: Vec<_> = chart.key.clone().unwrap_or_else(usual);
    let series = series
        .into_iter()
        .filter(|(_, sample)| matches!(sample, Sample::Line(_)) || !has_names_at_ends(chart));
    let rules =
        chart.dashed_rules().filter(|(rule, _)| !rule.is_on_x || chart.labelled_rule().is_none());
    let rules = rules.filter_map(|(rule, dash)| Some((rule.label.clone()?, Sample::Line(dash))));
    series.map(|(name, sample)| (Label::text(name), sample)).chain(rules).collect()
}

/// Draws the key, as near to `indent` as it can start, and returns its height. `sample` draws a
/// series' mark, `wide` wide, to the right of a point.
pub fn draw(
    scene: &mut Scene,
    chart: &Chart,
    indent: f64,
    wide: f64,
    sample: impl Fn(&mut Scene, Paint, Point),
) -> f64 {
    let entries = entries(chart);
    if entries.is_empty() {
        return 0.0;
    }
    let room = scene.width - 2.0 * MARGIN;
    let has_series = entries.iter().any(|(_, sample)| matches!(sample, Sample::Series(_)));
    let title = if has_series { text::title(&chart.legend.0, room) } else { Vec::new() };
    let length = |at: usize| if matches!(entries[at].1, Sample::Line(_)) { LINE } else { wide };
    let names = entries.iter().map(|(name, _)| text::title(name, room - wide.max(LINE) - NEAR));
    let names = names.collect_vec();
    let width = |(at, name): (usize, &Vec<Label>)| length(at) + NEAR + text::widest(name) + FAR;
    let widths = names.iter().enumerate().map(width).collect_vec();
    let columns = |count: usize| {
        let widest =
            |column: usize| widths[column..].iter().step_by(count).copied().fold(0.0, f64::max);
        (0..count).map(widest).collect_vec()
    };
    let span = |count: usize| columns(count).iter().sum::<f64>() - FAR;
    // The fewest rows that fit, and then the fewest columns that fill them.
    let fewest_rows = |room: f64| {
        let mut counts = (1..=names.len()).map(|rows| names.len().div_ceil(rows));
        counts.find(|&count| span(count) <= room)
    };
    let count = fewest_rows(room).unwrap_or(1);
    let rows = |count: usize| names.len().div_ceil(count);
    let lead_in = if title.is_empty() { 0.0 } else { text::widest(&title) + FAR };
    let beside =
        fewest_rows(room - lead_in).filter(|&fewer| title.len() < 2 && rows(fewer) == rows(count));
    let (count, lead_in, mut y) = match beside {
        Some(count) => (count, lead_in, MARGIN),
        None => (count, 0.0, MARGIN + text::height(&title) + 1.0),
    };

    let width = (lead_in + span(count)).max(text::widest(&title));
    let left = indent.min(scene.width - MARGIN - width).max(MARGIN);
    let start = |line: Label| line.anchor(Anchor::Start);
    let middle = Point::new(left, MARGIN + text::height(&title) / 2.0);
    text::set(scene, middle, &title, |line| start(line).ink(Ink::Muted));
    for (row, names) in names.chunks(count).enumerate() {
        let mut x = left + lead_in;
        for ((column, name), width) in names.iter().enumerate().zip(columns(count)) {
            let (at, point) = (row * count + column, Point::new(x, y + LEAD / 2.0));
            match entries[at].1 {
                Sample::Series(paint) => sample(scene, paint, point),
                Sample::Line(dash) => {
                    let style = Style::stroke(Ink::Text, 1.1).dash(dash);
                    scene.line(point, point + Point::new(LINE, 0.0), style);
                }
            }
            text::set(
                scene,
                Point::new(x + length(at) + NEAR, y + text::height(name) / 2.0),
                name,
                start,
            );
            x += width;
        }
        y += names.iter().map(|name| text::height(name)).fold(LEAD, f64::max) + 1.0;
    }
    y - MARGIN + 2.0
}
