//! Tables of values. Each cell has its own evidence.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::keys::Keys;
use super::{Cell, Refusal};
use crate::number::Style;
use crate::tex::Formula;

/// Named columns and rows of values. The first cell of a row is its key.
#[derive(Debug, Clone)]
pub struct Table {
    pub(crate) columns: Vec<String>,
    pub(crate) rows: Vec<Vec<Cell>>,
    pub(super) key_columns: usize,
    /// That of the columns which have none of their own, unless a page asks for another.
    pub(super) style: Style,
    /// `None` if each column stands alone, under its own name.
    pub(super) headings: Option<Vec<Heading>>,
    /// Made when a cell is first picked.
    keys: OnceLock<Arc<Keys>>,
}

impl Table {
    /// A table with these columns and no rows.
    pub fn new(columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let columns = columns.into_iter().map(Into::into).collect();
        let (rows, style, keys) = Default::default();
        Self { columns, rows, key_columns: 1, style, headings: None, keys }
    }

    /// Adds a row. Each cell is a [`Fact`](super::Fact) or a bare value, converted with `into`.
    ///
    /// # Panics
    /// Unless there is one cell for each column.
    pub fn row(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let cells: Vec<Cell> = cells.into_iter().collect();
        assert_eq!(cells.len(), self.columns.len(), "a row must have one cell for each column");
        self.rows.push(cells);
        self.keys.take();
    }

    /// Says how the columns are shown, and how many of the first are keys.
    pub(crate) fn arranged(self, key_columns: usize, headings: Vec<Heading>) -> Self {
        Self { key_columns, headings: Some(headings), ..self }
    }

    /// The column of this name, or failing that the only one that has it in another letter case.
    fn position(&self, column: &str) -> Result<usize, Refusal> {
        let names = self.columns.iter().map(String::as_str);
        let folded = |name: &str| name.to_lowercase().nfc().collect::<String>();
        let alike = names.clone().positions(|name| folded(name) == folded(column));
        (names.clone().position(|name| name == column).or_else(|| alike.exactly_one().ok()))
            .ok_or_else(|| Refusal::unknown("the table", "column", column, names))
    }

    /// A cell of a table that has no second row.
    pub(super) fn lone_cell(&self, column: &str) -> Result<&Cell, Refusal> {
        let at = self.position(column)?;
        Ok(&self.rows.first().ok_or_else(|| Refusal::input("the table has no rows"))?[at])
    }

    pub(super) fn cell(&self, row: &str, column: &str) -> Result<&Cell, Refusal> {
        let at = self.position(column)?;
        let keys = self.keys.get_or_init(|| Keys::new(&self.rows).into());
        Ok(&self.rows[keys.find(&self.rows, row)?][at])
    }
}

/// A column as it is shown.
#[derive(Debug, Clone, Default)]
pub struct Heading {
    pub name: String,
    /// A name that it shares with its neighbours, in a row above. Empty if there is none.
    pub group: String,
    /// The table's column, and that of the deviations which follow it after "±".
    pub column: usize,
    pub deviation: Option<usize>,
    /// Whether it holds numbers, and so is set flush right.
    pub is_numeric: bool,
    /// Whether it says which row this is. Each part of a table that is too wide repeats it.
    pub is_key: bool,
    /// The format that the author gave this column.
    pub style: Option<Style>,
    /// The name in words and formulas, if it has any formula.
    pub typeset: Vec<(String, Option<Formula>)>,
}
