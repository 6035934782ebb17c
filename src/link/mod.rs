//! Finds where a paper's typed tables came from, among the data files and their group means.
//!
//! This module only proposes. Each tie is a query, which the judge then compares with its cell as
//! it will at every build, and it is the judge who says that a cell differs.
//!
//! 1. `survey` reads the files, and `dataset` finds their keys and groups.
//! 2. `series` pairs each typed row and column with data by its `labels`, and weighs the agreement.
//! 3. `choice` gives each cell one source, or none. `extension` helps it to tell another run.

mod amount;
mod choice;
mod dataset;
mod extension;
mod labels;
mod prose;
mod series;
mod source;
mod survey;

use std::collections::BTreeMap;

use itertools::Itertools;

pub use survey::{datasets, paths};

use crate::catalog::{Catalog, Files};
use crate::claims::{self, Auditor, Block, Claim, Entry, Finding, Offers, Table, Tie, Values};
use crate::diagnostic::Span;
use crate::number::{Form, Unit};
use choice::Choice;
use dataset::Dataset;
use source::Source;

/// What was found for one table.
pub struct Linked {
    pub name: String,
    pub span: Span,
    /// How many of its cells hold numbers, and how many of those are tied now.
    pub cells: usize,
    pub tied: usize,
    /// How many cells are newly tied to each file.
    pub sources: BTreeMap<String, usize>,
    pub ties: Vec<Tie>,
    /// Why some cells that agree with data are not tied to it.
    pub reasons: Vec<String>,
    /// The rows, columns and cells that are left unchecked, if others are tied.
    pub untied: Vec<String>,
    pub differences: Vec<Difference>,
}

/// A tied cell that disagrees with its data.
pub struct Difference {
    pub span: Span,
    pub key: String,
    pub typed: String,
    pub value: String,
    pub query: String,
}

/// Ties the cells of a table that have no claim yet. `path` is that of its page or manuscript.
pub fn table(
    path: &str,
    table: &mut Table,
    datasets: &[Dataset],
    catalog: &Catalog,
    files: &Files,
) -> Linked {
    let (name, entries) = (table.name(), table.entries());
    let Choice { sources, mut reasons } = choice::choose(&entries, datasets);
    let is_open = |table: &Table, entry: &Entry| table.cell(entry).passage.claims.is_empty();
    let open = entries.iter().enumerate().filter(|(_, entry)| is_open(table, entry));
    let proposed = open.filter_map(|(at, entry)| {
        let parts = (0..entry.quantities.len()).map(|part| sources.get(&(at, part))).collect_vec();
        Some((entry, sources.get(&(at, 0))?, queries(&parts)))
    });
    let proposed = proposed.collect_vec();
    if !entries.iter().any(|entry| is_open(table, entry)) {
        reasons.clear();
    }
    let all = proposed.iter().flat_map(|(.., queries)| queries).filter(|query| !query.is_empty());
    let values = Values::compute(catalog, files, all.cloned());
    let (mut ties, mut sources) = (Vec::new(), BTreeMap::new());
    for (entry, source, queries) in proposed {
        match table.tie(entry, &queries, &values, &table.span.clone()) {
            Ok(()) => {
                *sources.entry(source.path.clone()).or_default() += 1;
                let (table, key) = (name.clone(), entry.key.clone());
                ties.push(Tie { path: path.into(), table, key, queries });
            }
            Err(error) => reasons.push(format!(
                "some cells agree with {}, but cannot be tied to it: {}",
                source.path, error.message
            )),
        }
    }
    let difference = |entry: &Entry| {
        let passage = &table.cell(entry).passage;
        let span =
            claims::judge(passage).first().and(passage.span(entry.quantities[0].digits.clone()))?;
        let value = passage.claims.iter().map(|claim| as_typed(claim, entry)).join(" and ");
        let query = passage.claims.iter().map(|claim| &claim.query).join(" and ");
        let typed = passage.text.split_whitespace().join(" ");
        Some(Difference { span, key: entry.key.clone(), typed, value, query })
    };
    let (open, tied): (Vec<_>, Vec<_>) = entries.iter().partition(|entry| is_open(table, entry));
    let (untied, tied) = (untied(&open, &tied), tied.len());
    let (differences, reasons) =
        (entries.iter().filter_map(difference).collect(), reasons.into_iter().unique().collect());
    let (span, cells) = (table.span.clone(), entries.len());
    Linked { name, span, cells, tied, sources, ties, reasons, untied, differences }
}

/// A claim's values for a message, as percentages if the cell has them so.
fn as_typed(claim: &Claim, entry: &Entry) -> String {
    let mut claim = claim.clone();
    let is_percent =
        entry.quantities[0].is_percent() || entry.unit.as_ref().is_some_and(Unit::is_percent);
    for (request, fact) in &mut claim.values {
        if is_percent && fact.value.unit().is_none() && fact.value.may_be_fraction() {
            request.selection.style.form = Some(Form::Percent);
        }
    }
    claims::values(&claim)
}

/// Names the `open` cells of a partly tied table, by whole columns and rows where it can.
fn untied(open: &[&Entry], tied: &[&Entry]) -> Vec<String> {
    let name = |entry: &&Entry| {
        if tied.iter().all(|other| other.column != entry.column) {
            format!("column `{}`", entry.headers.join(" / "))
        } else if tied
            .iter()
            .all(|other| (other.at.0, &other.labels) != (entry.at.0, &entry.labels))
        {
            format!("row `{}`", entry.labels.join(" / "))
        } else {
            format!("`{}`", entry.key)
        }
    };
    open.iter().filter(|_| !tied.is_empty()).map(name).unique().collect()
}

/// A query for each number of a cell, or one for them all.
fn queries(parts: &[Option<&Source>]) -> Vec<String> {
    let parts = &parts[..parts.iter().rposition(Option::is_some).map_or(0, |last| last + 1)];
    let together =
        parts.iter().copied().collect::<Option<Vec<_>>>().and_then(|all| Source::query(&all));
    let apart = parts
        .iter()
        .map(|part| part.and_then(|source| Source::query(&[source])).unwrap_or_default());
    together.map_or_else(|| apart.collect(), |query| vec![query])
}

/// The unchecked numbers of the prose that just one tied cell, or one cell of the data, could be.
pub fn offers(blocks: &[Block], datasets: &[Dataset], given: &[String]) -> Vec<Finding> {
    let (mut auditor, mut offers) = (Auditor::new(given, false), Offers::default());
    for block in blocks {
        match block {
            Block::Passage(_) => auditor.read(block),
            Block::Table(_) => {
                let claims = block.passages().flat_map(|passage| &passage.claims);
                let values = claims.flat_map(|claim| &claim.values);
                offers.others.extend(values.map(|(query, fact)| (fact.clone(), query.to_string())));
            }
        }
    }
    offers.others = offers.others.into_iter().unique_by(|(_, query)| query.clone()).collect();
    let mut findings = auditor.audit.findings;
    for finding in &mut findings {
        let Some(quantity) = &finding.quantity else { continue };
        // Among the hundreds of cells of a paper, two digits agree by chance.
        let digits = finding.text.trim_start_matches(['0', '.', '-', '−']);
        let digits = if digits.contains('.') || quantity.place() < Some(0) {
            digits
        } else {
            digits.trim_end_matches('0')
        };
        let has_enough_digits = digits.matches(char::is_numeric).count() > 2;
        let of_table = offers.query(quantity).filter(|_| has_enough_digits).map(String::from);
        finding.offer = of_table.or_else(|| prose::query(quantity, datasets));
    }
    findings.retain(|finding| finding.offer.is_some());
    findings
}
