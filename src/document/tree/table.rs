//! A result's table as it is shown.

use crate::catalog::{self, Heading, Padding, Query, Value};
use crate::tex::Formula;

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
