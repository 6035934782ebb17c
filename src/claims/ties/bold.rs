//! `bold = { best = "max", along = "column" }`: bold marks the best of each column, or of each row.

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
        let wrong = |at| {
            error(at, "this `bold` rule is malformed").hint(r#"write `bold = { best = "max", along = "column", except = ["Oracle"], min = ["Time"] }`"#)
        };
        if let Some((_, unknown)) =
            setting.table("").iter().find(|(key, _)| !KEYS.contains(&key.as_str()))
        {
            return Err(wrong(unknown));
        }
        let labels = |key| {
            setting
                .list(key)
                .iter()
                .map(|label| label.text("").map(String::from).ok_or_else(|| wrong(label)))
                .try_collect()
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
        let has = |entry: &Entry, labels: &[String]| {
            entry.context.iter().chain(&entry.headers).any(|label| labels.contains(label))
        };
        let competing = entries.iter().enumerate().filter(|(_, entry)| !has(entry, &self.except));
        let lines = competing
            .into_group_map_by(|(_, entry)| if self.is_by_row { entry.at.0 } else { entry.column });
        let ranking = |(_, cells): (usize, Vec<(usize, &Entry)>)| {
            let label = |entry: &Entry, is_row: bool| {
                if is_row { &entry.labels } else { &entry.headers }.join(" / ")
            };
            let (name, is_max) =
                (label(cells[0].1, self.is_by_row), self.is_max != has(cells[0].1, &self.opposite));
            Ranking {
                name,
                is_max,
                cells: cells
                    .iter()
                    .map(|&(at, entry)| (at, label(entry, !self.is_by_row)))
                    .collect(),
            }
        };
        lines.into_iter().sorted_by_key(|(line, _)| *line).map(ranking).collect()
    }

    /// Numbers are compared as they are typed, and of several that tie any may be bold.
    pub fn check(&self, table: &Table, entries: &[Entry]) -> Vec<Diagnostic> {
        let is_known = |label: &&String| {
            entries
                .iter()
                .any(|entry| entry.context.contains(label) || entry.headers.contains(label))
        };
        let unknown = self.except.iter().chain(&self.opposite).filter(|label| !is_known(label));
        let unknown = unknown.map(|label| {
            Diagnostic::new(
                Code::InvalidTie,
                self.span.clone(),
                format!("the table has no row or column `{label}`"),
            )
        });
        let mut errors: Vec<Diagnostic> = unknown.collect();
        for Ranking { name, is_max, cells } in self.rankings(entries) {
            let amounts = cells
                .iter()
                .filter_map(|(at, label)| Some((entries[*at].amount()?.0, &entries[*at], label)))
                .collect_vec();
            let ordered = amounts.iter().map(|(amount, ..)| amount);
            let Some(best) = (if is_max { ordered.max() } else { ordered.min() }) else { continue };
            let is_bold = |entry: &Entry| {
                table
                    .cell(entry)
                    .passage
                    .look_at(entry.quantities[0].digits.start)
                    .is_some_and(|look| look.is_bold)
            };
            let (winners, others): (Vec<_>, Vec<_>) =
                amounts.iter().partition(|(amount, ..)| amount == best);
            let ((_, winner, leader), end) =
                (winners[0], if is_max { "largest" } else { "smallest" });
            let false_marks = others.iter().filter(|(_, entry, _)| is_bold(entry));
            let mut wrong = false_marks
                .map(|(_, entry, label)| {
                    (
                        *entry,
                        format!("{label} is bold, but {leader} has the {end} number in `{name}`"),
                    )
                })
                .collect_vec();
            if wrong.is_empty() && !winners.iter().any(|(_, entry, _)| is_bold(entry)) {
                wrong.push((
                    winner,
                    format!("{leader} has the {end} number in `{name}`, but is not bold"),
                ));
            }
            errors.extend(wrong.into_iter().map(|(entry, message)| {
                let span = table.cell(entry).span.clone().unwrap_or_else(|| table.span.clone());
                let error = Diagnostic::new(Code::FalseBest, span, message)
                    .related(self.span.clone(), "by this rule");
                error.hint("move the bold, or name the row or column in `except`")
            }));
        }
        errors.into_iter().map(Diagnostic::fatal).collect()
    }
}
