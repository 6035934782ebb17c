//! A table whose columns each have one type and one unit: files, a query's answer, or a result's table.
//!
//! A file's column is typed when it is first used, so an ambiguity in any other is no error.

mod ambiguity;
mod amount;
pub mod cells;
pub mod date;
mod files;
mod infer;
mod numbers;
mod summary;
#[cfg(test)]
pub mod tests;
mod types;
mod values;
pub mod version;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::{Arc, Mutex, OnceLock};

pub use ambiguity::Use;
pub use amount::Notation;
use cells::{Cells, Tag};
pub use date::is_date;
pub use files::{FileSet, Part};
use itertools::Itertools;
use rusqlite::types::ValueRef;
pub use summary::SummaryRow;
pub use types::{Kind, Origin, Type};

use super::number;
use crate::catalog::{Level, Table};
use crate::diagnostic::{Refusal, Span};
use crate::number::Dimension;

pub struct Frame {
    /// The path or pattern of its files, or its name as a result.
    pub label: String,
    pub names: Vec<String>,
    pub rows: usize,
    /// The weakest evidence in it.
    pub level: Level,
    backing: Backing,
    columns: Vec<OnceLock<Result<Arc<Column>, Refusal>>>,
    summary_rows: OnceLock<Vec<SummaryRow>>,
    /// The rows, sorted by each list of columns that a query has asked for.
    orders: Mutex<BTreeMap<Vec<usize>, Arc<[u32]>>>,
}

enum Backing {
    Files(Box<FileSet>),
    Result(Table),
    /// With the summary rows that it took over from its tables.
    Answer(Vec<SummaryRow>),
}

pub struct Column {
    pub cells: Cells,
    pub r#type: Type,
    /// Why it can only be shown as it is typed.
    error: Option<Refusal>,
    ambiguities: [OnceLock<Option<Refusal>>; 4],
    labels: OnceLock<ambiguity::Labels>,
}

impl Column {
    fn new(cells: Cells, r#type: Type) -> Self {
        let (ambiguities, labels) = Default::default();
        Self { cells, r#type, error: None, ambiguities, labels }
    }

    /// How many cells are words among its numbers or dates.
    pub fn words(&self) -> usize {
        let is_word =
            |cell: &ValueRef| matches!(cell, ValueRef::Text(_)) && !is_date(&text_of(*cell));
        if self.r#type.has_words { self.cells.iter().filter(is_word).count() } else { 0 }
    }

    /// The name of its type, as `types` spells it.
    pub fn type_name(&self) -> &'static str {
        let Type { kind, unit, notation, .. } = &self.r#type;
        let is_time = unit.as_ref().is_some_and(|unit| unit.dimension == Dimension::Time);
        match kind {
            Kind::Number
                if *notation == Notation::ShortClock
                    || (is_time && *notation != Notation::Bare) =>
            {
                "duration"
            }
            Kind::Number if self.cells.has(Tag::Real) => "decimal",
            Kind::Number => "integer",
            Kind::Boolean => "boolean",
            Kind::Date => "date",
            Kind::Version => "version",
            Kind::Null | Kind::Text | Kind::Unknown => "text",
        }
    }
}

impl Frame {
    fn new(label: String, names: Vec<String>, rows: usize, level: Level, backing: Backing) -> Self {
        let columns = names.iter().map(|_| OnceLock::new()).collect();
        let (summary_rows, orders) = Default::default();
        Self { label, names, rows, level, backing, columns, summary_rows, orders }
    }

    pub fn of_files(files: FileSet) -> Self {
        let (label, level) = (files.options.path.clone(), files.evidence.evidence.level());
        Self::new(label, files.names.clone(), files.rows, level, Backing::Files(files.into()))
    }

    pub fn of_result(name: String, table: Table, level: Level) -> Self {
        Self::new(name, table.columns.clone(), table.rows.len(), level, Backing::Result(table))
    }

    pub fn of_answer(
        label: &str,
        level: Level,
        columns: Vec<(String, Type, Cells)>,
        summary_rows: Vec<SummaryRow>,
    ) -> Self {
        let rows = columns[0].2.len();
        let column = |(name, mut r#type, cells): (String, Type, Cells)| {
            if r#type.kind == Kind::Number {
                r#type.unit = r#type.unit.or_else(|| types::unit_of_name(&name));
                r#type.is_large |= r#type.is_hundredfold || cells.has_large();
            }
            // Only SQLite knows the collation, so a later query cannot rely on it.
            r#type.is_collated = false;
            (name, OnceLock::from(Ok(Arc::new(Column::new(cells.finish(), r#type)))))
        };
        let (names, columns) = columns.into_iter().map(column).unzip();
        Self {
            columns,
            ..Self::new(label.into(), names, rows, level, Backing::Answer(summary_rows))
        }
    }

    pub fn files(&self) -> Option<&FileSet> {
        if let Backing::Files(files) = &self.backing { Some(files) } else { None }
    }

    /// A column that may be only good for showing.
    fn typed(&self, at: usize) -> Result<&Arc<Column>, Refusal> {
        let make = || match &self.backing {
            Backing::Files(files) => infer::column(files, at).map(Arc::new),
            Backing::Result(table) => Ok(values::column(table, at).into()),
            Backing::Answer(_) => unreachable!("an answer is made of its columns"),
        };
        self.columns[at].get_or_init(make).as_ref().map_err(Clone::clone)
    }

    pub fn column(&self, at: usize) -> Result<&Arc<Column>, Refusal> {
        let column = self.typed(at)?;
        column.error.clone().map_or(Ok(column), Err)
    }

    /// The type of a column, with the cells that its values come from. The texts of an answer are
    /// judged by themselves, since the query may have merged or left out their other spellings.
    pub fn type_of(self: &Arc<Self>, at: usize) -> Result<Type, Refusal> {
        let column = self.column(at)?.clone();
        let mut r#type = column.r#type.clone();
        let is_answer = matches!(self.backing, Backing::Answer(_));
        if !is_answer
            || r#type.kind == Kind::Text
            || (r#type.kind == Kind::Date && r#type.origins.is_empty())
        {
            r#type.origins = vec![Origin { frame: self.clone(), at, column }];
        }
        Ok(r#type)
    }

    /// The rows in the order of these columns.
    pub fn order(&self, columns: &[usize]) -> Result<Arc<[u32]>, Refusal> {
        let mut orders = self.orders.lock().expect("sorting cannot panic");
        if let Some(order) = orders.get(columns) {
            return Ok(order.clone());
        }
        let mut rows = (0..self.rows as u32).collect_vec();
        for &at in columns.iter().rev() {
            rows = self.column(at)?.cells.sorted(&rows);
        }
        Ok(orders.entry(columns.into()).or_insert(rows.into()).clone())
    }

    pub fn text(&self, row: usize, at: usize) -> Cow<'_, str> {
        match &self.backing {
            Backing::Files(files) => files.text(row, at).0.into(),
            Backing::Result(table) => table.rows[row][at].fact.value.plain().into(),
            Backing::Answer(_) => {
                self.column(at).map_or("".into(), |column| text_of(column.cells.get(row)))
            }
        }
    }

    /// An error about a cell: at that cell, or in the query whose answer has it.
    pub fn error(&self, row: usize, at: usize, message: impl Display) -> Refusal {
        match &self.backing {
            Backing::Files(files) => files.error(row, at, message),
            Backing::Answer(_) => Refusal::input(message).in_file(&self.label),
            Backing::Result(_) => Refusal::input(message),
        }
    }
}

impl Origin {
    /// The first cell of a file that holds this text, as far back as it can be traced.
    pub fn span_of(&self, text: &str) -> Option<Span> {
        match self.frame.files() {
            Some(files) => Some(files.span(self.column.cells.find(text)?, self.at)),
            None => self.column.r#type.origins.iter().find_map(|origin| origin.span_of(text)),
        }
    }

    pub fn error_at(&self, text: &str, message: impl Display) -> Refusal {
        let error = self.frame.error(self.column.cells.find(text).unwrap_or(0), self.at, message);
        match self.span_of(text) {
            Some(span) => Refusal { location: crate::diagnostic::Location::Span(span), ..error },
            None => error,
        }
    }
}

pub fn text_of(value: ValueRef<'_>) -> Cow<'_, str> {
    match value {
        ValueRef::Null => "".into(),
        ValueRef::Integer(integer) => integer.to_string().into(),
        ValueRef::Real(real) if real.is_infinite() => {
            if real > 0.0 { "Infinity" } else { "-Infinity" }.into()
        }
        ValueRef::Real(real) => number::shortest(real).into(),
        ValueRef::Text(text) | ValueRef::Blob(text) => String::from_utf8_lossy(text),
    }
}
