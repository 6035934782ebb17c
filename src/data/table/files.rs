//! The files of one table: a single file, or all that match a pattern, one after another.

use std::fmt::Display;
use std::sync::Arc;

use itertools::Itertools;

use crate::catalog::{Fact, Query};
use crate::data::number::{self, Mark};
use crate::data::options::{Options, toml_text};
use crate::data::read::{MOST_CELLS, Sheet, invalid_at, mark};
use crate::data::text::quoted;
use crate::diagnostic::{Refusal, Span};
use crate::number::Number;

#[derive(Clone)]
pub struct FileSet {
    pub options: Options,
    /// The names in the pattern, and then the columns of the files.
    pub names: Vec<String>,
    pub rows: usize,
    /// The evidence for each of its values.
    pub evidence: Fact,
    /// The results that tell how the files were made.
    pub records: Vec<Query>,
    pub(super) parts: Vec<Part>,
}

/// One of the files.
#[derive(Clone)]
pub struct Part {
    pub sheet: Arc<Sheet>,
    /// The names in the pattern, each with what it matched in this file's path.
    captures: Vec<(String, String)>,
    marks: Vec<Result<Mark, Refusal>>,
    /// Where it has each column of the table.
    fields: Vec<Field>,
    /// Its first row in the table, and those of its rows that `skip` leaves.
    pub(super) start: usize,
    kept: Option<Vec<u32>>,
}

#[derive(Clone, Copy)]
enum Field {
    Column(usize),
    Capture(usize),
    Absent,
}

impl Part {
    pub fn new(sheet: Arc<Sheet>, captures: Vec<(String, String)>, options: &Options) -> Self {
        let marks = match options.decimal {
            Some(mark) => vec![Ok(mark); sheet.names.len()],
            None => mark::marks(&sheet),
        };
        Self { sheet, captures, marks, fields: Vec::new(), start: 0, kept: None }
    }

    pub(super) fn rows(&self) -> usize {
        self.kept.as_ref().map_or(self.sheet.rows, Vec::len)
    }

    #[inline]
    fn sheet_row(&self, row: usize) -> usize {
        self.kept.as_ref().map_or(row, |kept| kept[row] as usize)
    }

    /// A cell of the file itself.
    #[inline]
    pub(super) fn cell(&self, row: usize, column: usize) -> &str {
        self.sheet.get(self.sheet_row(row), column)
    }

    #[inline]
    fn text(&self, row: usize, at: usize) -> &str {
        match self.fields[at] {
            Field::Column(column) => self.cell(row, column),
            Field::Capture(capture) => &self.captures[capture].1,
            Field::Absent => "",
        }
    }

    pub(super) fn sheet_mark(&self, column: usize) -> Mark {
        let mark = self.marks[column].as_ref().ok().filter(|_| !self.sheet.has_numerals(column));
        mark.copied().unwrap_or(Mark::Point)
    }

    fn mark(&self, at: usize) -> Mark {
        match self.fields[at] {
            Field::Column(column) => self.sheet_mark(column),
            _ => Mark::Point,
        }
    }

    /// Why the column of this name cannot be read.
    fn check(&self, at: usize, name: &str, options: &Options) -> Result<(), Refusal> {
        let Field::Column(column) = self.fields[at] else { return Ok(()) };
        let is_numeric = options.type_of(name).is_none_or(|declared| declared.is_numeric());
        if is_numeric && let Err(error) = &self.marks[column] {
            return Err(error.clone().hint(options.choice("decimal", &["point", "comma"])));
        }
        let Some((_, captured)) = self.captures.iter().find(|(capture, _)| capture == name) else {
            return Ok(());
        };
        let value =
            |text: &str| Number::read(&number::plain(text, self.mark(at)).unwrap_or(text.into()));
        let differs = |cell: &str| {
            cell != captured && value(cell).is_none_or(|cell| Some(cell) != value(captured))
        };
        let Some(row) = (0..self.rows()).find(|&row| differs(self.cell(row, column))) else {
            return Ok(());
        };
        let message = format!(
            "the column `{name}` has {}, but `{{{name}}}` in the path is {}",
            quoted(self.cell(row, column)),
            quoted(captured)
        );
        Err(self
            .sheet
            .error(self.sheet_row(row), column, message)
            .hint("use another name in the pattern, or `*`"))
    }
}

impl FileSet {
    /// Columns are matched by name. There is at least one part.
    pub fn new(
        options: Options,
        mut parts: Vec<Part>,
        evidence: Fact,
        records: Vec<Query>,
    ) -> Result<Self, Refusal> {
        let captures = parts[0].captures.iter().map(|(name, _)| name);
        let columns = parts.iter().flat_map(|part| &part.sheet.names);
        let names = captures.chain(columns).unique().cloned().collect_vec();
        options.check_columns(&names)?;
        for part in &mut parts {
            let field = |name: &String| {
                let column =
                    part.sheet.names.iter().position(|other| other == name).map(Field::Column);
                let capture = || {
                    part.captures.iter().position(|(other, _)| other == name).map(Field::Capture)
                };
                column.or_else(capture).unwrap_or(Field::Absent)
            };
            part.fields = names.iter().map(field).collect();
        }
        let files = Self { options, names, rows: 0, evidence, records, parts }.counted();
        if files.rows * files.names.len() > MOST_CELLS {
            return Err(Refusal::call(format!("a table may have at most {MOST_CELLS} cells")));
        }
        Ok(files)
    }

    fn counted(mut self) -> Self {
        self.rows = self.parts.iter_mut().fold(0, |start, part| {
            part.start = start;
            start + part.rows()
        });
        self
    }

    /// The same without these rows, which are in order. None may have been left out before.
    pub fn without(mut self, skipped: &[usize]) -> Self {
        for part in &mut self.parts {
            let is_kept = |row: &u32| skipped.binary_search(&(part.start + *row as usize)).is_err();
            part.kept = Some((0..part.sheet.rows as u32).filter(is_kept).collect());
        }
        self.counted()
    }

    pub fn count(&self) -> usize {
        self.parts.len()
    }

    fn locate(&self, row: usize) -> (&Part, usize) {
        let part = &self.parts[self.parts.partition_point(|part| part.start <= row) - 1];
        (part, row - part.start)
    }

    pub fn text(&self, row: usize, at: usize) -> (&str, Mark) {
        let (part, row) = self.locate(row);
        (part.text(row, at), part.mark(at))
    }

    /// The cells of a column, each with the decimal mark of its file.
    pub fn texts(&self, at: usize) -> Result<impl Iterator<Item = (&str, Mark)> + Clone, Refusal> {
        self.check_present(at)?;
        self.parts.iter().try_for_each(|part| part.check(at, &self.names[at], &self.options))?;
        Ok(self.parts.iter().flat_map(move |part| {
            let mark = part.mark(at);
            (0..part.rows()).map(move |row| (part.text(row, at), mark))
        }))
    }

    /// If only some files have a column, the error names the first file of the minority.
    fn check_present(&self, at: usize) -> Result<(), Refusal> {
        let (lacking, having): (Vec<_>, Vec<_>) =
            self.parts.iter().partition(|part| matches!(part.fields[at], Field::Absent));
        let name = &self.names[at];
        if lacking.is_empty() || self.options.optional.contains(name) {
            return Ok(());
        }
        let (odd, has, others, verb) = match lacking.len() <= having.len() {
            true => (lacking[0], "no", having.len(), "have"),
            false => (having[0], "a", lacking.len(), "lack"),
        };
        let all = self.count();
        let message = format!(
            "this file has {has} column `{name}`, which {others} of the {all} files {verb}"
        );
        let advice = self.options.advice("optional", &format!("[{}]", toml_text(name)));
        Err(invalid_at(odd.sheet.header(), message).hint(format!(
            "rename the column, or narrow the pattern; if its values are missing there, {advice}"
        )))
    }

    pub fn span(&self, row: usize, at: usize) -> Span {
        let (part, row) = self.locate(row);
        let column = if let Field::Column(column) = part.fields[at] { column } else { 0 };
        part.sheet.span(part.sheet_row(row), column)
    }

    pub fn error(&self, row: usize, at: usize, message: impl Display) -> Refusal {
        invalid_at(self.span(row, at), message)
    }
}
