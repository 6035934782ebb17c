//! What a data file holds, whatever its format: named columns of texts, each with its line.
//!
//! A cell costs its own bytes and four more, so that millions of them fit in memory.

use std::fmt::Display;
use std::sync::Arc;

use itertools::Itertools;

use super::plain::Plain;
use crate::data::text::{Texts, normalize, quoted};
use crate::diagnostic::{Code, Diagnostic, Position, Refusal, Source, Span};

pub const MOST_BYTES: usize = 256 << 20;
pub const MOST_CELLS: usize = 50_000_000;
pub const MOST_COLUMNS: usize = 1000;

/// A line of a data file, or a row of a workbook, counted from 1.
#[derive(Debug, Clone, Copy)]
pub struct Line(pub usize);

impl Position for Line {
    type At = Self;

    fn at(self) -> Self {
        self
    }
}

/// What a reader gives. It knows lines, and [`locate`] turns them into spans.
pub type Read<T> = Result<T, Diagnostic<Line>>;

pub fn error(line: usize, message: impl Display) -> Diagnostic<Line> {
    Diagnostic::new(Code::InvalidData, Line(line), message.to_string())
}

pub fn invalid_at(span: Span, message: impl Display) -> Refusal {
    Diagnostic::new(Code::InvalidData, span, message.to_string()).into()
}

/// A file may have at most `limit`, and has passed it by this line.
pub fn too_large(line: usize, limit: impl Display) -> Diagnostic<Line> {
    Diagnostic::new(Code::Usage, Line(line), format!("a data file may have at most {limit}"))
}

pub fn locate(source: &Arc<Source>, error: Diagnostic<Line>) -> Refusal {
    let (span, wrong_call) = (line_span(source, error.span.0), error.code == Code::Usage);
    Refusal { wrong_call, code: Some(Code::InvalidData), ..error.at(span).into() }
}

fn line_span(source: &Arc<Source>, line: usize) -> Span {
    let text = source.text.as_bytes();
    let mut ends = memchr::memchr_iter(b'\n', text);
    let start = line.checked_sub(2).map_or(0, |n| ends.nth(n).map_or(text.len(), |end| end + 1));
    Span::new(source, start..ends.next().unwrap_or(text.len()))
}

/// Refuses a table that has grown past the limits by this line.
pub fn check_size(line: usize, rows: usize, columns: usize) -> Read<()> {
    match (columns > MOST_COLUMNS, rows.saturating_mul(columns) > MOST_CELLS) {
        (true, _) => Err(too_large(line, format_args!("{MOST_COLUMNS} columns"))),
        (_, true) => Err(too_large(line, format_args!("{MOST_CELLS} cells"))),
        _ => Ok(()),
    }
}

#[derive(Debug)]
pub struct Column {
    pub name: String,
    pub name_line: usize,
    pub cells: Texts,
    /// Whether the format itself made numbers of some cells, whose decimal mark is then a point.
    pub has_numerals: bool,
    /// The row and line of each cell that is not on the line after the cell above it.
    jumps: Vec<(u32, u32)>,
    next_line: usize,
}

impl Column {
    pub fn new(name_line: usize, name: &str) -> Self {
        let (name, cells) = (normalize(name).into(), Texts::default());
        Self { name, name_line, cells, has_numerals: false, jumps: Vec::new(), next_line: 0 }
    }

    /// Adds a text that is already normalized.
    #[inline]
    pub fn push(&mut self, line: usize, text: &str) {
        if line != self.next_line {
            self.jumps.push((self.cells.len() as u32, line as u32));
        }
        self.next_line = line + 1;
        self.cells.push(text);
    }

    pub fn line(&self, row: usize) -> usize {
        let after = self.jumps.partition_point(|&(start, _)| start as usize <= row);
        let (start, line) = self.jumps[after - 1];
        line as usize + row - start as usize
    }
}

enum Store {
    Columns(Vec<Column>),
    Plain(Plain),
}

/// At least one column, all of one length and with different names.
pub struct Sheet {
    /// The text of the file. That of a workbook has a line for each row.
    pub source: Arc<Source>,
    pub names: Vec<String>,
    pub rows: usize,
    /// Whether semicolons separate the fields, as they do where the decimal mark is a comma.
    pub semicolons: bool,
    header_line: usize,
    store: Store,
}

impl Sheet {
    pub fn new(source: &Arc<Source>, columns: Vec<Column>) -> Read<Self> {
        let Some(first) = columns.first() else { return Err(error(1, "there is no table")) };
        let (rows, header_line) = (first.cells.len(), first.name_line);
        if rows == 0 {
            return Err(error(header_line, "this table has a header, but no rows"));
        }
        if let Some(twice) = columns.iter().duplicates_by(|column| &column.name).next() {
            let message = format!("two columns are named {}", quoted(&twice.name));
            return Err(error(twice.name_line, message));
        }
        let names = columns.iter().map(|column| column.name.clone()).collect();
        let (source, store) = (source.clone(), Store::Columns(columns));
        Ok(Self { source, names, rows, semicolons: false, header_line, store })
    }

    /// The same header over these rows.
    pub(super) fn with_rows(self, plain: Plain) -> Self {
        Self { rows: plain.rows(), store: Store::Plain(plain), ..self }
    }

    #[inline]
    pub fn get(&self, row: usize, column: usize) -> &str {
        match &self.store {
            Store::Columns(columns) => columns[column].cells.get(row),
            Store::Plain(plain) => plain.get(&self.source.text, row, column),
        }
    }

    pub fn column(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        (0..self.rows).map(move |row| self.get(row, column))
    }

    /// Whether the format itself made numbers of some cells, whose decimal mark is then a point.
    pub fn has_numerals(&self, column: usize) -> bool {
        matches!(&self.store, Store::Columns(columns) if columns[column].has_numerals)
    }

    pub fn has_commas(&self) -> bool {
        match &self.store {
            Store::Columns(columns) => columns.iter().any(|all| all.cells.joined().contains(',')),
            Store::Plain(plain) => plain.separator != b',' && self.source.text.contains(','),
        }
    }

    pub fn header(&self) -> Span {
        line_span(&self.source, self.header_line)
    }

    /// Where a cell is. If quotation marks or escapes hide it, this is its whole line.
    pub fn span(&self, row: usize, column: usize) -> Span {
        let line = match &self.store {
            Store::Columns(columns) => line_span(&self.source, columns[column].line(row)),
            Store::Plain(plain) => return Span::new(&self.source, plain.range(row, column)),
        };
        let (text, cell) = (line.text(), self.get(row, column));
        let is_inside = |c: char| c.is_alphanumeric() || c == '.';
        let whole = text.match_indices(cell).map(|(at, _)| at..at + cell.len()).filter(|range| {
            !text[..range.start].ends_with(is_inside) && !text[range.end..].starts_with(is_inside)
        });
        let earlier = (0..column).filter(|&other| self.get(row, other) == cell).count();
        let found = whole.take(earlier + 1).last().filter(|range| !range.is_empty());
        found.map_or(line.clone(), |range| line.part(range))
    }

    pub fn error(&self, row: usize, column: usize, message: impl Display) -> Refusal {
        invalid_at(self.span(row, column), message)
    }
}
