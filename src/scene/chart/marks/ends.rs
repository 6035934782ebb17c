//! Words at the ends of lines: each line's name in place of a legend, its last value, or both.

use itertools::Itertools;

use super::super::{Chart, Datum, Ends, SMALL, Sample, numerals, text};
use super::Frame;
use crate::scene::{Anchor, Ink, Label, Path, Point, Scene, Style};

/// More lines than this would not have room for their words, and keep their legend.
const MOST_LINES: usize = 10;
/// From the frame to the words.
const GAP: f64 = 7.0;
/// A line that ends further than this from the edge stops early.
const EARLY: f64 = 24.0;
const PITCH: f64 = SMALL + 0.5;

/// Whether the lines are named at their ends.
pub fn has_names(chart: &Chart) -> bool {
    matches!(chart.ends, Some(Ends::Names | Ends::Both)) && lines(chart).len() <= MOST_LINES
}

/// The last point of each line, with its series. Of the series that differ only in their dashes,
/// that is the one which reaches furthest, or else the first.
fn lines(chart: &Chart) -> Vec<(usize, &Datum)> {
    let lasts = chart.series.iter().enumerate();
    let lasts =
        lasts.filter_map(|(at, data)| Some((at, data.iter().rfind(|datum| chart.shows(datum))?)));
    let colours = lasts.chunk_by(|&(at, _)| chart.colour_of(at));
    colours
        .into_iter()
        .filter_map(|(_, alike)| alike.min_by(|a, b| b.1.x.total_cmp(&a.1.x)))
        .collect()
}

/// For each line that has words: its series, its last point, and the words.
fn words(chart: &Chart, width: f64) -> Vec<(usize, &Datum, Label)> {
    let lasts = lines(chart);
    let Some(ends) = chart.ends.filter(|_| lasts.len() <= MOST_LINES) else { return Vec::new() };
    let values = numerals::values(lasts.iter().map(|last| last.1), chart.style);
    let label = |((series, datum), value): ((usize, _), Option<Label>)| {
        let keyed = chart.key.as_ref().map(|key| {
            key.get(chart.colour_of(series)).filter(|entry| matches!(entry.1, Sample::Series(_)))
        });
        let name =
            keyed.map_or(chart.legend.1.texts.get(series), |entry| entry.map(|entry| &entry.0));
        let name = name.filter(|_| ends != Ends::Values);
        let name = name.and_then(|name| text::squeezed(name, SMALL, 0.25 * width, 1).pop());
        let parts = name.into_iter().chain(value.filter(|_| ends != Ends::Names));
        Some((
            series,
            datum,
            parts.reduce(|name, value| name.then("  ").followed_by(value))?.size(SMALL),
        ))
    };
    lasts.into_iter().zip(values).filter_map(label).collect()
}

/// The room that the words take to the right of the frame, in a chart of this width.
pub fn overhang(chart: &Chart, width: f64) -> f64 {
    words(chart, width).iter().map(|entry| entry.2.width() + GAP).fold(0.0, f64::max)
}

pub fn draw(scene: &mut Scene, chart: &Chart, frame: &Frame) {
    let end =
        |datum: &Datum| Point::new(frame.x.place(datum.x), frame.y.place(datum.y.unwrap_or(0.0)));
    let all =
        words(chart, scene.width).into_iter().map(|(at, datum, label)| (end(datum), at, label));
    let mut taken = Vec::new();
    let all = all.filter(|(end, series, label)| {
        let place = (frame.right - end.x > EARLY)
            .then(|| beside(chart, frame, *end, label, &taken))
            .flatten();
        if let Some(start) = place {
            scene.label(
                start,
                label.clone().anchor(Anchor::Start).ink(chart.paint(*series).lettering()),
            );
            taken.push((start, label.width()));
        }
        place.is_none()
    });
    let all = all.sorted_by(|a, b| a.0.y.total_cmp(&b.0.y)).collect_vec();
    let heights =
        spread(&all.iter().map(|entry| entry.0.y).collect_vec(), frame.top, frame.bottom - 2.0);
    for ((end, series, label), y) in all.into_iter().zip(heights) {
        let start = Point::new(frame.right + GAP, y);
        // A line that stops early, or whose words had to move, is led to them.
        if frame.right - end.x > EARLY || (y - end.y).abs() > 0.6 * PITCH {
            let leader = Path::new().through([
                end.towards(start, 5.0 / (start - end).length()),
                start - Point::new(2.0, 0.0),
            ]);
            scene.path(leader, Style::stroke(Ink::Faint, 0.7));
        }
        scene.label(start, label.anchor(Anchor::Start).ink(chart.paint(series).lettering()));
    }
}

/// Where the words of a line that stops early can start, near its end and clear of every line and
/// of the words that are `taken`.
fn beside(
    chart: &Chart,
    frame: &Frame,
    end: Point,
    label: &Label,
    taken: &[(Point, f64)],
) -> Option<Point> {
    let (width, half) = (label.width(), PITCH / 2.0);
    let place = |datum: &Datum| Some(Point::new(frame.x.place(datum.x), frame.y.place(datum.y?)));
    let segments =
        chart.series.iter().flat_map(|data| data.iter().filter_map(place).tuple_windows());
    let is_clear = |start: &Point| {
        let (left, right) = (start.x - 1.0, start.x + width + 1.0);
        let crosses = |(from, to): (Point, Point)| {
            let (from, to) = if from.x <= to.x { (from, to) } else { (to, from) };
            let height = |x: f64| {
                from.y
                    + (to.y - from.y) * (x.clamp(from.x, to.x) - from.x) / (to.x - from.x).max(1e-9)
            };
            let (one, other) = (height(left), height(right));
            to.x >= left
                && from.x <= right
                && one.min(other) < start.y + half
                && one.max(other) > start.y - half
        };
        let overlaps = |&(other, wide): &(Point, f64)| {
            other.x < right && other.x + wide > left && (other.y - start.y).abs() < PITCH
        };
        let is_inside = left > frame.left
            && right < frame.right
            && (frame.top..frame.bottom - half).contains(&start.y);
        is_inside && !segments.clone().any(crosses) && !taken.iter().any(overlaps)
    };
    let offsets = [
        (7.0, 0.0),
        (2.0, -10.0),
        (2.0, 10.0),
        (-width / 2.0, -11.0),
        (-width - 4.0, -8.0),
        (-width - 4.0, 8.0),
    ];
    offsets.map(|offset| end + Point::from(offset)).into_iter().find(is_clear)
}

/// The heights nearest to these, which are in order, that are a line apart and within the frame.
fn spread(wanted: &[f64], top: f64, bottom: f64) -> Vec<f64> {
    // Each cluster has the sum of the places that its members want for its first, and their number.
    let mut clusters: Vec<(f64, f64)> = Vec::new();
    let first =
        |(sum, count): (f64, f64)| (sum / count).min(bottom - (count - 1.0) * PITCH).max(top);
    for &height in wanted {
        let mut last = (height, 1.0);
        while let Some(above) =
            clusters.pop_if(|above| first(*above) + above.1 * PITCH > first(last))
        {
            last = (above.0 + last.0 - last.1 * above.1 * PITCH, above.1 + last.1);
        }
        clusters.push(last);
    }
    let places = |cluster: (f64, f64)| {
        (0..cluster.1 as usize).map(move |at| first(cluster) + at as f64 * PITCH)
    };
    clusters.into_iter().flat_map(places).collect()
}
