//! How a table of the author's is shown: the keys that choose its columns, and its charts.
//!
//! It takes any table of facts, from a file or a query. It moves cells and never changes one, so
//! each keeps its value and its evidence.

mod best;
mod column;
mod gaps;
mod guides;
mod heatmap;
mod legend;
mod looks;
pub mod names;
mod order;
mod plot;
mod roles;
mod series;
mod table;

use std::fmt::Display;
use std::sync::Arc;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::filter;
use super::table::Frame;
use crate::catalog::{Call, Finding, Parameter, Refusal, Table, literal};

use crate::scene::{Chart, Label, Mark};
use roles::Roles;

/// A table has these two charts unasked, and `view=` only picks one. Any other is a result of its
/// own, so that a result's page does not draw six.
const USUAL_VIEWS: &str = "line|bar";
const LONGEST_TITLE: usize = 200;

const fn columns(key: &'static str, help: &'static str) -> Parameter {
    Parameter::text(key, help, |names| Ok(names.nfc().collect())).optional()
}

const fn axis_title(key: &'static str, help: &'static str) -> Parameter {
    let read = |title: &str| match title.chars().count() {
        ..=LONGEST_TITLE => Label::authored(title).map(|_| title.nfc().collect()),
        _ => Err(format!("a title has at most {LONGEST_TITLE} characters")),
    };
    Parameter::text(key, help, read).optional()
}

/// The order of the keys is part of each result's address: a new one goes last.
pub const KEYS: &[Parameter] =
    &[
        columns("columns", "names joined by commas; the first is the key and the x axis"),
        Parameter::choice("scale", "the chart's y axis, linear or log", &["linear", "log"])
            .or("linear"),
        Parameter::text("view", "line, bar, dot, scatter, histogram, box or heatmap", |view| {
            match view {
                "line" | "bar" => Ok(USUAL_VIEWS.into()),
                "dot" | "scatter" | "histogram" | "box" | "heatmap" => Ok(view.into()),
                _ => Err("expected one of line, bar, dot, scatter, histogram, box, heatmap".into()),
            }
        })
        .or(USUAL_VIEWS),
        columns("x", "the column along the chart's x axis"),
        columns("y", "the columns of values, joined by commas"),
        columns("by", "a column with a series for each of its values"),
        columns("error", "the column of error bars, or two for their ends"),
        Parameter::choice("log", "the logarithmic axes: x, y or xy", &["x", "y", "xy"]).optional(),
        axis_title("xlabel", "the title of the x axis"),
        axis_title("ylabel", "the title of the y axis"),
        columns("pivot", "a column whose values are spread across the table"),
        Parameter::text(
            "best",
            "max or min, or one for each column as in acc:max,time:min; the best is bold",
            |text| match text.to_lowercase().as_str() {
                word @ ("max" | "min") => Ok(word.into()),
                _ if text.contains(':') => Ok(text.nfc().collect()),
                _ => Err("expected one of max, min, or a list such as acc:max,time:min".into()),
            },
        )
        .optional(),
        columns("pm", "the ending of the columns of deviations, such as sd"),
        Parameter::integer("bins", "about how many bins a histogram has", 1, 200).optional(),
        columns("facet", "a column with a panel for each of its values"),
        Parameter::choice(
            "scales",
            "free, to fit each panel's axes to its own data",
            &["shared", "free"],
        )
        .optional(),
        columns("dash", "a column with a dash for each of its values"),
        columns("xlim", "the ends of the x axis, such as 0,10; either may be empty"),
        columns("ylim", "the ends of the y axis"),
        columns("yunit", "the unit in which the values are drawn, such as GiB"),
        columns("rule", "reference lines at values: numbers, or the names of results"),
        axis_title("rulelabel", "their labels"),
        columns("xrule", "reference lines at places on the x axis"),
        axis_title("xrulelabel", "their labels"),
        columns("order", "the names that come first, or ascending or descending by value"),
        columns("highlight", "the names that are drawn in colour, with the others in grey"),
        Parameter::choice(
            "ends",
            "what is written at the ends of lines: names, values or both",
            &["names", "values", "both"],
        )
        .optional(),
        Parameter::choice(
            "along",
            "column, for the best of each column and not of each row",
            &["row", "column"],
        )
        .optional(),
        columns("except", "the rows or columns that cannot be the best"),
        columns("headings", "the headings of columns, such as acc:Accuracy,t:Time"),
        columns("formats", "the formats of columns, such as acc:.000,t:0.0,p:p"),
    ];

/// Where a table came from, for its title and for messages.
pub struct Origin<'a> {
    /// The typed table, which has the same columns, and its row for each row that is shown.
    pub frame: &'a Arc<Frame>,
    pub rows: &'a [usize],
}

impl<'a> Origin<'a> {
    fn path(&self) -> &'a str {
        &self.frame.label
    }

    fn error(&self, row: usize, column: usize, message: impl Display) -> Refusal {
        self.frame.error(self.rows[row], column, message)
    }
}

/// The table as the call's keys ask for it, with a title and its charts. The caller adds the
/// statement, the method and any facts. A missing value is an empty text, or one such as `NA`.
pub fn finding(call: &Call, table: Table, origin: &Origin) -> Result<Finding, Refusal> {
    let positions = match call.has("columns") {
        true => names::positions(&table.columns, call.text("columns"), origin.path())?,
        false => (0..table.columns.len()).collect(),
    };
    let roles = Roles::new(call, &table, &positions, origin)?;
    let (charts, reason) = charts(call, &roles);
    if let Some(reason) = reason.as_ref().filter(|_| charts.is_empty() && roles::is_asked(call)) {
        return Err(reason.clone());
    }
    let table = table::arranged(&roles, origin)?.unwrap_or(table);
    let finding = Finding::tabular(title(call, origin.path()), table);
    let finding = reason.into_iter().fold(finding, Finding::without_figure);
    let draw = |finding: Finding, (view, chart): (_, Chart)| {
        finding.figure(view, move || chart.clone().scene())
    };
    Ok(charts.into_iter().fold(finding, draw))
}

/// Whether the chart sums up the rows, and does not show each.
pub fn counts_rows(call: &Call) -> bool {
    matches!(call.text("view"), "histogram" | "box")
}

/// The charts that can be drawn, the most fitting first, and why one of them cannot.
fn charts(call: &Call, roles: &Roles) -> (Vec<(&'static str, Chart)>, Option<Refusal>) {
    if roles.chosen[0].table.rows.is_empty() {
        return (Vec::new(), Some(roles.refusal("there are no rows to draw")));
    }
    if table::is_rearranged(call) && !roles.is_asked() {
        let reason = Refusal::call("`pivot=`, `best=` and `pm=` arrange a table");
        return (Vec::new(), Some(reason.hint("for a chart, use `by=` and `error=`")));
    }
    if let Err(reason) = roles.check_types() {
        return (Vec::new(), Some(reason));
    }
    let marks = |mark| plot::marks(roles, mark).map(|(chart, _)| chart);
    let attempts = match call.text("view") {
        "dot" => vec![("dot", marks(Mark::Dot))],
        "scatter" => vec![("scatter", marks(Mark::Scatter))],
        "histogram" => vec![("histogram", plot::histogram(roles))],
        "box" => vec![("box", plot::boxes(roles))],
        "heatmap" => vec![("heatmap", heatmap::chart(roles))],
        _ => match (plot::marks(roles, Mark::Line), marks(Mark::Bar)) {
            (Ok((line, Mark::Line)), bar) => vec![("line", Ok(line)), ("bar", bar)],
            (Ok((line, Mark::Scatter)), bar) => {
                vec![("scatter", marks(Mark::Scatter)), ("line", Ok(line)), ("bar", bar)]
            }
            // Limits that bars cannot keep ask for dots.
            (Ok((line, _)), Err(reason)) if call.has("ylim") => {
                vec![("bar", Err(reason)), ("dot", marks(Mark::Dot)), ("line", Ok(line))]
            }
            (Ok((line, _)), bar) => vec![("bar", bar), ("line", Ok(line))],
            (Err(reason), _) => vec![("line", Err(reason))],
        },
    };
    let (charts, reasons): (_, Vec<_>) =
        attempts.into_iter().map(|(view, chart)| Ok((view, chart?))).partition_result();
    (charts, reasons.into_iter().next())
}

fn title(call: &Call, path: &str) -> String {
    let mut title = literal(path.strip_prefix(&call.files().content("data/")).unwrap_or(path));
    let names = |key: &str| literal(&call.text(key).split(',').map(str::trim).join(", "));
    if call.has("where") || call.has("stat") {
        title += &format!(": {}", literal(&filter::description(call)));
    }
    if call.has("columns") {
        title += &format!(": {}", names("columns"));
    }
    if call.text("view") != USUAL_VIEWS {
        title += &format!(", {}", call.text("view"));
    }
    for (key, words) in [
        ("y", ": "),
        ("x", " along "),
        ("by", " by "),
        ("facet", " for each "),
        ("error", " with errors "),
        ("pivot", " across "),
    ] {
        if call.has(key) && !(key == "y" && call.has("stat")) {
            title += &format!("{words}{}", names(key));
        }
    }
    if call.text("scale") == "log" || call.has("log") {
        title += ", on a logarithmic scale";
    }
    title
}
