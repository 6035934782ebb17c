//! A design for real people or words: a list of names in, a plan out.
//!
//! Vertex `i` is the name on the list's `i`th line that is not blank, counting from 0. A round
//! is a block, or all the blocks of one day.

mod card;
mod plan;
mod sheet;

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;
use serde_json::Map;
use unicode_normalization::UnicodeNormalization;

use super::present::by_days;
use super::{Design, Factor, Shape, downloads};
use crate::catalog::{Call, Finding, Format, Parameter, Refusal, Table, literal};
use crate::diagnostic::counted;
use plan::Plan;

const MOST_NAMES: usize = 200;
const LONGEST_NAME: usize = 200;

pub const NAMES: Parameter = Parameter::file("names", "a file with one name a line").optional();

pub struct Names {
    file: String,
    names: Vec<String>,
}

impl Names {
    /// The list that [`NAMES`] gives, if any. It must have one name for each vertex.
    pub fn asked(call: &Call, shape: &Shape, vertices: usize) -> Result<Option<Self>, Refusal> {
        if !call.has("names") {
            return Ok(None);
        }
        if vertices > MOST_NAMES {
            return Err(Refusal::call(format!("a plan has at most {MOST_NAMES} names")));
        }
        let file = call.text("names").to_string();
        let names = read(&file, &call.file("names")?)?;
        let count = names.len();
        if count == vertices {
            return Ok(Some(Self { file, names }));
        }
        let wanted = match vertices == shape.order() {
            true => format!("{shape} has {vertices} places"),
            false => format!("`vertices` is {vertices}"),
        };
        let hint = match count {
            ..3 => "write one name on each line".into(),
            _ => format!(
                "every line that is not blank is a name; {count} fill the round table C{count} or \
                 the bench P{count}"
            ),
        };
        let found = counted(count, "name");
        Err(Refusal::input(format!("{file} has {found}, but {wanted}")).hint(hint))
    }

    /// The list, in Markdown, for a finding's title.
    pub fn in_title(&self) -> String {
        format!("the names in {}", literal(&self.file))
    }

    /// Adds the design to a finding as a plan: text, table, figures and printable pages.
    pub fn present(self, finding: Finding, design: Design) -> Result<Finding, Refusal> {
        design.check()?;
        let name = |vertex: u32| self.names[vertex as usize].clone();
        let joint = if self.names.iter().any(|name| name.contains(',')) { " / " } else { ", " };
        let (table, rounds) = match design.days() {
            Some(days) => (by_days(&days, joint, name), days),
            None => {
                let headings = downloads::headings(design.shape());
                let mut table = Table::new(std::iter::once("round".into()).chain(headings));
                for (round, block) in (1_usize..).zip(design.blocks()) {
                    let cells = block.iter().map(|&vertex| name(vertex).into());
                    table.row(std::iter::once(round.into()).chain(cells));
                }
                (table, design.clone())
            }
        };
        let provenance = Map::from_iter([("names".into(), self.names.clone().into())]);
        let text = self.text(&rounds);
        let mut finding = downloads::attach(finding, &Arc::new(design), provenance)
            .table(table)
            .download(Format::Text, move || text.clone());
        let plan = Arc::new(Plan::new(Arc::new(rounds), &self.names));
        let (all, each) = (Arc::clone(&plan), Arc::clone(&plan));
        if sheet::fits_one_figure(&plan) {
            finding = finding.figure("plan", move || sheet::overview(&all));
        }
        Ok(finding
            .figure("rounds", move || sheet::rounds(&each))
            .pages(move || sheet::pages(&plan)))
    }

    fn text(&self, design: &Design) -> String {
        let shape = design.shape();
        let (rows, columns) = shape.rows_and_columns();
        let name = |vertex: &u32| &self.names[*vertex as usize];
        let width = self.names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        let row = |row: &[u32]| {
            let cells = row.iter().map(|vertex| format!("{:width$}", name(vertex))).join(" | ");
            format!("  {}\n", cells.trim_end())
        };
        let layer = |layer: &[u32]| -> String {
            let per_line = if rows == 1 { 1 } else { columns };
            layer.chunks(per_line).map(row).collect()
        };
        let round = |(round, block): (usize, &[u32])| {
            let layers = block.chunks(rows * columns).map(layer).join("\n");
            format!("{} {round} of {}\n{layers}", plan::round(shape), design.copies())
        };
        format!("{}\n\n{}", neighbours(shape), (1..).zip(design.blocks()).map(round).join("\n"))
    }
}

/// Who counts as a neighbour, in plain words.
fn neighbours(shape: &Shape) -> String {
    let wrap = |factor: Factor, lines: &str| match factor {
        Factor::Cycle(_) => format!(" The first and last {lines} are neighbours too."),
        Factor::Path(_) => String::new(),
    };
    if !shape.is_grid() {
        return joined_seats(shape);
    }
    match *shape.factors() {
        [Factor::Cycle(_)] => {
            "Sit in this order round the table: the last is beside the first.".into()
        }
        [Factor::Path(_)] => "Sit in this order along the bench.".into(),
        [rows, columns] => format!(
            "Neighbours are side by side, or one behind the other.{}{}",
            wrap(rows, "rows"),
            wrap(columns, "columns")
        ),
        _ => format!(
            "The layers of {shape} are in order. Neighbours are one step apart in one factor."
        ),
    }
}

/// The same for a shape that has no rows and columns to speak of, or a day of any shape.
fn joined_seats(shape: &Shape) -> String {
    const MOST_LISTED: usize = 30;
    let (part, group) = shape.part().map_or((shape, "round"), |part| (part, "group"));
    let seats = |(a, b): (usize, usize)| format!("{}–{}", a + 1, b + 1);
    match part.factors() {
        _ if part.is_complete() => format!("Everybody in a {group} meets everybody else in it."),
        [Factor::Cycle(_)] => "Each group sits in order round a table of its own.".into(),
        _ if part.edge_count() > MOST_LISTED => {
            format!("The seats of a {group} are in the order of {part}.")
        }
        _ => {
            let edges = part.edges().into_iter().map(|(a, b)| (a.min(b), a.max(b))).sorted();
            format!(
                "In each {group}, these seats are neighbours: {}.",
                edges.map(seats).format(", ")
            )
        }
    }
}

/// The names, with white space tidied and accents composed, so that equal names compare equal.
fn read(file: &str, text: &str) -> Result<Vec<String>, Refusal> {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}');
    let mut line_of = BTreeMap::new();
    let mut names = Vec::new();
    for (line, typed) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        let name: String =
            typed.split(is_gap).filter(|word| !word.is_empty()).join(" ").nfc().collect();
        let error = |cause: String| Refusal::input(format!("{file}:{line}: {cause}"));
        if name.is_empty() {
            continue;
        }
        if let Some(control) = name.chars().find(|c| c.is_control()) {
            let cause = format!("the name has the control character U+{:04X}", u32::from(control));
            return Err(error(cause).hint("save the list as plain text, in UTF-8"));
        }
        if name.chars().count() > LONGEST_NAME {
            let cause = format!("a name has at most {LONGEST_NAME} characters");
            return Err(error(cause).hint("write one name on each line"));
        }
        if let Some(first) = line_of.insert(name.clone(), line) {
            let cause = format!("the name `{name}` is repeated; it is also on line {first}");
            return Err(error(cause).hint("tell the two apart, with an initial for example"));
        }
        names.push(name);
    }
    Ok(names)
}
