//! What every checked design offers a reader: a table, figures and downloads.

use std::sync::Arc;

use itertools::Itertools;
use serde_json::Map;

use super::verdict::View;
use super::{Design, downloads, draw};
use crate::catalog::{Finding, Format, Table};

/// The most cells, over all blocks, that are listed in a table. The CSV file has no limit.
pub const MOST_LISTED: usize = 4000;

/// Adds the design to a finding. A general figure gives way to one of `own` with the same name.
pub fn present(
    mut finding: Finding,
    design: Design,
    special: Vec<(&'static str, View)>,
) -> Finding {
    let design = Arc::new(design);
    if design.copies() * design.shape().order() <= MOST_LISTED {
        finding = finding.table(match design.days() {
            Some(days) => by_days(&days, " ", |vertex| vertex.to_string()),
            None => table(&design),
        });
    }
    for (name, draw) in special.into_iter().chain(draw::views(&design)).unique_by(|&(name, _)| name)
    {
        let design = Arc::clone(&design);
        finding = finding.figure(name, move || draw(&design));
    }
    downloads::attach(finding, &design, Map::new())
        .download(Format::Csv, move || downloads::csv(&design))
}

fn table(design: &Design) -> Table {
    let (_, columns) = design.shape().rows_and_columns();
    let mut table = Table::new(["block", "vertices"]);
    for (number, block) in (1_usize..).zip(design.blocks()) {
        let rows = block.chunks(columns).map(|row| row.iter().join(" ")).join(" / ");
        table.row([number.into(), rows.into()]);
    }
    table
}

/// A row for each of the [days](Design::days), and a column for each of its groups.
pub fn by_days(days: &Design, joint: &str, name: impl Fn(u32) -> String) -> Table {
    let (groups, size) = days.shape().rows_and_columns();
    let headings = (1..=groups).map(|group| format!("group{group}"));
    let mut table = Table::new(std::iter::once("day".into()).chain(headings));
    for (day, block) in (1_usize..).zip(days.blocks()) {
        let group = |group: &[u32]| group.iter().map(|&vertex| name(vertex)).join(joint).into();
        table.row(std::iter::once(day.into()).chain(block.chunks(size).map(group)));
    }
    table
}
