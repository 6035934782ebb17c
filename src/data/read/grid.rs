//! From rows of cells, as a CSV file or a workbook has them, to named columns.
//!
//! Only a title or a comment is ever skipped. A line that could name the columns does.

use super::sheet::{Column, Line, Read, check_size, error};
use super::{Place, levels};
use crate::data::number::{is_blank, is_number};
use crate::data::text::{Texts, quoted};
use crate::diagnostic::Diagnostic;

/// How many rows are looked at to find the header.
const SAMPLE: usize = 200;

#[derive(Default)]
pub struct Row {
    pub line: usize,
    pub cells: Texts,
    /// Whether a space follows a separator, as it does in a sentence.
    pub spaced: bool,
    /// Whether it starts with a quotation mark.
    pub is_quoted: bool,
    /// The first cell that goes on after a quotation, as only a title's may.
    pub garbled: Option<usize>,
    /// How many blank lines are directly above it.
    pub blanks_above: usize,
}

impl Row {
    pub fn is_blank(&self) -> bool {
        self.cells.joined().is_empty()
    }

    pub fn filled(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&at| !self.cells.get(at).is_empty())
    }

    fn check_quotations(&self) -> Read<()> {
        let Some(cell) = self.garbled.map(|at| quoted(self.cells.get(at))) else { return Ok(()) };
        Err(error(self.line, format!("{cell} has text after its closing quote"))
            .hint("quote the whole field, and write a quotation mark inside it twice"))
    }

    pub fn has_number(&self) -> bool {
        self.cells.iter().any(is_number)
    }
}

/// Builds columns from rows. It buffers the first rows until it has found the header.
#[derive(Default)]
pub struct Grid {
    /// The line that names the columns, if the author has said.
    header: Option<usize>,
    /// Whether a row may end before its last cells, as it does in a workbook.
    ragged: bool,
    waiting: Vec<Row>,
    columns: Vec<Column>,
    /// How many columns there are up to the last that has a name.
    named: usize,
    /// Whether the header takes several rows.
    has_levels: bool,
    keeps_blank: Option<bool>,
    /// The blank lines since the last row.
    pub blanks: usize,
}

impl Grid {
    pub fn new(place: &Place, ragged: bool) -> Self {
        Self { header: place.header, keeps_blank: place.keeps_blank, ragged, ..Self::default() }
    }

    /// The columns, once they are known, if one row names them and none will be dropped.
    pub fn simple_header(&self) -> Option<&[Column]> {
        let (first, rest) = self.columns.split_first()?;
        let is_kept = !first.name.is_empty() || !first.cells.joined().is_empty();
        let are_named = !rest.is_empty() && rest.iter().all(|column| !column.name.is_empty());
        (is_kept && are_named && !self.has_levels).then_some(&self.columns)
    }

    pub fn push(&mut self, row: &mut Row) -> Read<()> {
        // pandas writes a missing value as `""` if it is all that a row has.
        let is_gap = row.is_quoted && row.cells.len() == 1;
        if (row.is_blank() && !is_gap) || row.line < self.header.unwrap_or(1) {
            self.blanks += 1;
            return Ok(());
        }
        row.blanks_above = std::mem::take(&mut self.blanks);
        if !self.columns.is_empty() {
            return self.add(row);
        }
        self.waiting.push(std::mem::take(row));
        if self.waiting.len() == SAMPLE { self.start() } else { Ok(()) }
    }

    /// `numerals` says which columns have numbers that the format itself marks as such.
    pub fn finish(mut self, numerals: impl Fn(usize) -> bool) -> Read<Vec<Column>> {
        if self.columns.is_empty() {
            self.start()?;
        }
        let line = self.columns[0].name_line;
        let mut columns = self.columns;
        columns.iter_mut().enumerate().for_each(|(at, column)| column.has_numerals = numerals(at));
        columns.retain(|column| !column.name.is_empty() || !column.cells.joined().is_empty());
        // R and pandas leave the column of keys unnamed.
        match columns.iter().skip(1).position(|column| column.name.is_empty()) {
            Some(at) => Err(unnamed(line, at + 2)),
            None => Ok(columns),
        }
    }

    fn start(&mut self) -> Read<()> {
        let mut rows = std::mem::take(&mut self.waiting);
        rows.drain(..rows.iter().take_while(|row| row.is_blank()).count());
        self.has_levels = levels::join(&mut rows, self.header.is_some_and(|line| line > 1));
        let skipped = if self.header.is_some() || self.has_levels { 0 } else { title_rows(&rows) };
        let Some((header, body)) = rows[skipped..].split_first() else {
            return Err(error(self.header.unwrap_or(1), "there is no table"));
        };
        header.check_quotations()?;
        if self.header.is_none() && !self.has_levels {
            check_header(header)?;
        }
        self.columns = header.cells.iter().map(|name| Column::new(header.line, name)).collect();
        self.named = header.filled().last().map_or(0, |at| at + 1);
        body.iter().try_for_each(|row| self.add(row))
    }

    fn add(&mut self, row: &Row) -> Read<()> {
        row.check_quotations()?;
        let (count, width) = (row.cells.len(), self.columns.len());
        if width > 1 && row.is_blank() {
            return Ok(());
        }
        let short = count < self.named && !self.ragged;
        let beyond = (width..count).find(|&at| !row.cells.get(at).is_empty());
        let header = self.columns[0].name_line;
        if let Some(at) = beyond.filter(|_| self.ragged) {
            return Err(unnamed(header, at + 1));
        }
        if short || beyond.is_some() {
            let message =
                format!("the header on line {header} has {width} fields, but this row has {count}");
            return Err(error(row.line, message).hint(match short {
                true => "give every row all its separators, and remove any notes among or below the rows".into(),
                false => format!("quote any field that contains the separator; {}", title_hint(header)),
            }));
        }
        if row.blanks_above > 0 {
            self.add_blanks(row)?;
        }
        let cell = |at: usize| if at < count { row.cells.get(at) } else { "" };
        if width > 1 && self.columns.iter().enumerate().all(|(at, column)| cell(at) == column.name)
        {
            return Err(error(row.line, "the header is repeated here").hint("remove this line"));
        }
        self.columns
            .iter_mut()
            .enumerate()
            .for_each(|(at, column)| column.push(row.line, cell(at)));
        check_size(row.line, self.columns[0].cells.len(), width)
    }

    /// In a table of one column, a spreadsheet saves a missing value as a blank line.
    fn add_blanks(&mut self, row: &Row) -> Read<()> {
        let is_used =
            |column: &&Column| !column.name.is_empty() || !column.cells.joined().is_empty();
        if self.columns.iter().filter(is_used).count() > 1 || row.filled().count() > 1 {
            return Ok(());
        }
        let lines = row.line - row.blanks_above..row.line;
        let keeps = self.keeps_blank.ok_or_else(|| {
            error(lines.start, "this blank line may be a missing value, since there is one column")
                .hint("add `blank=keep` to count such lines as missing values, or `blank=skip`")
        })?;
        for line in lines.filter(|_| keeps) {
            self.columns.iter_mut().for_each(|column| column.push(line, ""));
        }
        Ok(())
    }
}

fn title_hint(line: usize) -> String {
    format!("if line {line} is a title, remove it or give the header's line as `header=`")
}

fn unnamed(line: usize, column: usize) -> Diagnostic<Line> {
    error(line, format!("column {column} has no name")).hint(title_hint(line))
}

/// The rows of a title or of comments. They are skipped only where a header plainly follows.
fn title_rows(rows: &[Row]) -> usize {
    let is_title = |&at: &usize| {
        let (row, below) = (&rows[at], &rows[at + 1..]);
        let first = row.cells.get(0);
        let is_comment = first.starts_with("# ");
        let like_a_title = is_comment || row.filled().count() == 1;
        first.starts_with("sep=") || (like_a_title && !could_name(row, below))
    };
    let count = (0..rows.len()).take_while(is_title).count();
    // Below a line as wide as itself, a row with `NA` in it is more likely data than the header.
    let is_data =
        |row: &Row| {
            rows[..count].last().is_some_and(|above| above.cells.len() == row.cells.len())
                && row.cells.iter().skip(1).any(|cell| {
                    cell.len() > 1 && is_blank(cell) && !cell.eq_ignore_ascii_case("none")
                })
        };
    match &rows[count..] {
        [header, body @ ..]
            if !header.has_number()
                && !header.is_blank()
                && !is_data(header)
                && body.iter().any(Row::has_number) =>
        {
            count
        }
        _ => 0,
    }
}

/// Whether `row` is laid out as the last of the rows `below` is, with a name above every column but
/// the first, and so may be a header such as `"","x"` or `# of cores,seconds`.
fn could_name(row: &Row, below: &[Row]) -> bool {
    let Some(last) = below.last() else { return false };
    let used = || below.iter().flat_map(Row::filled);
    let first = used().min();
    let has_name = |at: usize| at < row.cells.len() && !row.cells.get(at).is_empty();
    row.cells.len() == last.cells.len()
        && (last.spaced || !row.spaced)
        && used().any(|at| Some(at) != first)
        && used().all(|at| Some(at) == first || has_name(at))
}

fn check_header(header: &Row) -> Read<()> {
    // Years may well name columns. Other numbers there suggest that the header is missing.
    let is_year = |text: &str| text.len() == 4 && matches!(text.parse(), Ok(1800..2200));
    let mut numbers = header.cells.iter().filter(|name| is_number(name));
    let Some(name) = numbers.find(|name| !is_year(name) || is_number(header.cells.get(0))) else {
        return Ok(());
    };
    let message =
        format!("the first row should name the columns, but has the number {}", quoted(name));
    let hint = format!("add a row of names, or `header={}` if these are the names", header.line);
    Err(error(header.line, message).hint(hint))
}
