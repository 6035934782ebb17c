//! `bold = { best = "max", along = "column" }`: bold marks the best of each column, or of each row.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::error;
use crate::claims::{Entry, Table};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::files::setting::Setting;

const KEYS: [&str; 5] = ["best", "along", "except", "max", "min"];

pub struct Bold {
    span: Span,
    is_max: bool,
    is_by_row: bool,
    /// Labels of the rows and columns that do not compete.
    except: Vec<String>,
    /// Labels of those in which the best lies the other way.
    opposite: Vec<String>,
}

/// The cells that compete in one row or column.
#[derive(Clone)]
pub struct Ranking {
    pub name: String,
    pub is_max: bool,
    /// Each by its place among the table's entries, with the label that tells it from the others.
    pub cells: Vec<(usize, String)>,
}

impl Bold {
    pub fn read(setting: &Setting) -> Result<Self, Diagnostic> {
        let wrong = |at: &Setting| {
            error(&at.span, "this `bold` rule is malformed").hint(r#"write `bold = { best = "max", along = "column", except = ["Oracle"], min = ["Time"] }`"#)
        };
        if let Some((_, unknown)) =
            setting.table("").iter().find(|(key, _)| !KEYS.contains(&key.as_str()))
        {
            return Err(wrong(unknown));
        }
        let labels = |key| {
            let label =
                |label: &Setting| label.text("").map(String::from).ok_or_else(|| wrong(label));
            setting.list(key).iter().map(label).try_collect()
        };
        match (setting.text("best"), setting.text("along").unwrap_or("column")) {
            (Some(best @ ("max" | "min")), along @ ("column" | "row")) => Ok(Self {
                span: setting.span.clone(),
                is_max: best == "max",
                is_by_row: along == "row",
                except: labels("except")?,
                opposite: labels(if best == "max" { "min" } else { "max" })?,
            }),
            _ => Err(wrong(setting)),
        }
    }

    pub fn rankings(&self, entries: &[Entry]) -> Vec<Ranking> {
        let has =
            |entry: &Entry, labels: &[String]| labels.iter().any(|label| entry.has_label(label));
        let label =
            |entry: &Entry, is_row| if is_row { &entry.labels } else { &entry.headers }.join(" / ");
        let mut lines = BTreeMap::new();
        for (at, entry) in entries.iter().enumerate().filter(|(_, entry)| !has(entry, &self.except))
        {
            let line = if self.is_by_row { entry.at.0 } else { entry.column };
            let ranking = lines.entry(line).or_insert_with(|| Ranking {
                name: label(entry, self.is_by_row),
                is_max: self.is_max != has(entry, &self.opposite),
                cells: Vec::new(),
            });
            ranking.cells.push((at, label(entry, !self.is_by_row)));
        }
        lines.into_values().collect()
    }

    /// Numbers are compared as they are typed, and of several that tie any may be bold.
    pub fn check(&self, table: &Table, entries: &[Entry]) -> Vec<Diagnostic> {
        let labels = self.except.iter().chain(&self.opposite);
        let mut errors = labels
            .filter(|label| !entries.iter().any(|entry| entry.has_label(label)))
            .map(|label| error(&self.span, format!("the table has no row or column `{label}`")))
            .collect_vec();
        let is_bold = |entry: &Entry| {
            let look = table.cell(entry).passage.look_at(entry.quantities[0].digits.start);
            look.is_some_and(|look| look.is_bold)
        };
        let mut report = |entry: &Entry, message: String| {
            let span = table.cell(entry).span.clone().unwrap_or_else(|| table.span.clone());
            let error = Diagnostic::new(Code::FalseBest, span, message)
                .related(self.span.clone(), "by this rule");
            errors.push(error.hint("move the bold, or name the row or column in `except`").fatal());
        };
        for Ranking { name, is_max, cells } in self.rankings(entries) {
            let amounts = cells
                .iter()
                .filter_map(|(at, label)| Some((entries[*at].amount()?.0, &entries[*at], label)));
            let (all, end) = (amounts.collect_vec(), if is_max { "largest" } else { "smallest" });
            let best = all.iter().min_by(|a, b| if is_max { b.0.cmp(&a.0) } else { a.0.cmp(&b.0) });
            let Some((best, winner, leader)) = best else { continue };
            let bold = all.iter().filter(|(_, entry, _)| is_bold(entry)).collect_vec();
            if bold.is_empty() {
                report(
                    winner,
                    format!("{leader} has the {end} number in `{name}`, but is not bold"),
                );
            }
            for (_, entry, label) in bold.into_iter().filter(|(amount, ..)| amount != best) {
                report(
                    entry,
                    format!("{label} is bold, but {leader} has the {end} number in `{name}`"),
                );
            }
        }
        errors
    }
}
