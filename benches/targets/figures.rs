//! What was measured. Each figure is printed beside its target, and replaces its own row of the data
//! file on which `docs/performance.md` and the README make their claims.
//!
//! A row holds both sides of a comparison, so its ratio is always of one run.

use std::fs;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/content/data/benchmarks.csv");

/// A measure, and perhaps another of which it is to be a multiple.
pub struct Figure(f64, Option<f64>);

impl From<f64> for Figure {
    fn from(measured: f64) -> Self {
        Self(measured, None)
    }
}

impl From<(f64, f64)> for Figure {
    fn from((measured, against): (f64, f64)) -> Self {
        Self(measured, Some(against))
    }
}

impl Figure {
    fn ratio(&self) -> Option<f64> {
        Some(self.0 / self.1?)
    }

    /// What a target bounds.
    fn value(&self) -> f64 {
        self.ratio().unwrap_or(self.0)
    }
}

pub fn at_most(name: &str, figure: impl Into<Figure>, target: f64) {
    let figure = figure.into();
    record(name, &figure, Some((target, figure.value() <= target)));
}

pub fn at_least(name: &str, figure: impl Into<Figure>, target: f64) {
    let figure = figure.into();
    record(name, &figure, Some((target, figure.value() >= target)));
}

/// For a figure that has no target.
pub fn note(name: &str, figure: impl Into<Figure>) {
    record(name, &figure.into(), None);
}

fn record(name: &str, figure: &Figure, target: Option<(f64, bool)>) {
    let cells = [Some(figure.0), figure.1, figure.ratio(), target.map(|(target, _)| target)];
    let [measured, against, ratio, bound] = cells.map(|cell| cell.map_or(String::new(), rounded));
    let beside = figure.1.map_or(String::new(), |_| format!(" / {against} = {ratio}"));
    let verdict = target.map_or(String::new(), |(_, is_met)| {
        format!("{} {bound}", if is_met { "meets" } else { "MISSES" })
    });
    println!("  {name:<34} {:<28} {verdict}", format!("{measured}{beside}"));

    let text = fs::read_to_string(FILE).unwrap();
    let (mut rows, row) =
        (Vec::from_iter(text.lines()), format!("{name},{measured},{against},{ratio},{bound}"));
    match rows.iter().position(|row| row.split(',').next() == Some(name)) {
        Some(at) => rows[at] = &row,
        None => rows.push(&row),
    }
    fs::write(FILE, rows.join("\n") + "\n").unwrap();
}

/// To four significant digits, which is more than any run repeats.
fn rounded(figure: f64) -> String {
    format!("{figure:.3e}").parse::<f64>().unwrap().to_string()
}
