//! A result's table as it is shown.

use crate::catalog::{self, Catalog, Files, Heading, Padding, Query, Refusal, Value};
use crate::tex::{Formula, Typesetter};

#[derive(Clone)]
pub struct Table {
    /// Each names the cells of a row that it shows.
    pub columns: Vec<Heading>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone)]
pub struct Cell {
    pub value: Value,
    /// What is shown in place of the value.
    pub formula: Option<Box<Formula>>,
    pub link: Option<Box<Query>>,
    pub is_best: bool,
    pub is_missing: bool,
}

impl Cell {
    /// The deviation that is shown after the cell of `row` under a heading.
    pub fn deviation<'a>(row: &'a [Self], heading: &Heading) -> Option<&'a Value> {
        let cell = &row[heading.deviation?];
        (!cell.is_missing && !cell.value.plain().is_empty()).then_some(&cell.value)
    }
}

impl Table {
    pub(super) fn new(
        table: &catalog::Table,
        catalog: &Catalog,
        files: &Files,
    ) -> Result<Self, Refusal> {
        let cell = |cell: &catalog::Cell| {
            let formula = cell.tex.as_ref().map(|tex| Typesetter::plain().convert(tex, false));
            let formula = formula.transpose().map_err(|error| super::in_text(&error.message))?;
            let link = cell.link.as_ref().map(|link| catalog.follow(link, files)).transpose()?;
            Ok(Cell {
                value: cell.shown().into_owned(),
                formula: formula.map(Box::new),
                link: link.map(Box::new),
                is_best: cell.is_best,
                is_missing: cell.fact.is_missing(),
            })
        };
        let rows = table.rows.iter().map(|row| row.iter().map(cell).collect());
        Ok(Self { columns: table.headings(), rows: rows.collect::<Result<_, Refusal>>()? })
    }

    /// For each column, the padding of each of its first `most` cells.
    pub fn paddings(&self, most: usize, written: impl Fn(&Value) -> String) -> Vec<Vec<Padding>> {
        let paddings = |heading: &Heading| {
            let cells = self
                .rows
                .iter()
                .take(most)
                .map(|row| (&row[heading.column].value, Cell::deviation(row, heading)));
            heading.paddings(cells, &written)
        };
        self.columns.iter().map(paddings).collect()
    }

    /// The same table, with the values of another of its shape.
    pub(super) fn with_values(&self, other: &catalog::Table) -> Self {
        let mut table = self.clone();
        for (cell, other) in table.rows.iter_mut().flatten().zip(other.rows.iter().flatten()) {
            cell.value = other.shown().into_owned();
        }
        table
    }
}
