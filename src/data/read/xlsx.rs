//! Reading one sheet of an Excel workbook. A cell gives the value that the workbook stores, and a
//! line is a row's number. No formula is evaluated.

use std::fmt::Display;
use std::io::Cursor;
use std::sync::Arc;

use calamine::{DataRef, Dimensions, Reader, SheetType, SheetVisible, Xlsx, XlsxError};
use itertools::Itertools;

use super::Place;
use super::grid::{Grid, Row};
use super::sheet::{
    Column, MOST_BYTES, MOST_COLUMNS, Read, Sheet, check_size, error, locate, too_large,
};
use super::workbook::{Hidden, is_uncalculated};
use crate::data::number;
use crate::data::text::{normalize, quoted};
use crate::diagnostic::{Refusal, Source};

type Book<'a> = Xlsx<Cursor<&'a [u8]>>;

/// How many rows of the other sheets are read to find their columns.
const SAMPLE: usize = 50;

pub fn read(path: &str, bytes: &[u8], place: &Place) -> Result<Sheet, Refusal> {
    let broken = |error: &dyn Display| {
        Refusal::input(format!("this file cannot be read as a workbook: {error}"))
            .in_file(path)
            .hint("save it again as .xlsx, without a password")
    };
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(|error| broken(&error))?;
    let all = book.sheets_metadata().to_vec();
    let sheets = all.iter().enumerate().filter(|(_, sheet)| sheet.typ == SheetType::WorkSheet);
    let mut candidates = sheets.clone().filter(|(_, sheet)| match &place.sheet {
        Some(name) => normalize(&sheet.name).to_lowercase() == name.to_lowercase(),
        None => sheet.visible == SheetVisible::Visible,
    });
    let (index, first) = candidates.next().ok_or_else(|| {
        let wanted = place.sheet.as_deref().unwrap_or_default();
        Refusal::unknown(path, "sheet", wanted, sheets.map(|(_, sheet)| sheet.name.as_str()))
    })?;
    let others = candidates.map(|(_, sheet)| sheet.name.as_str()).collect_vec();
    let ambiguous = |why: String| {
        let others = others.iter().take(12).map(|name| quoted(name)).join(", ");
        Refusal::input(format!("the first sheet, {}, {why}", quoted(&first.name)))
            .in_file(path)
            .hint(format!("choose a sheet with `sheet=NAME`; the others are {others}"))
    };

    let mut rows = Rows { is_uncalculated: is_uncalculated(bytes), ..Rows::new(place) };
    if place.keeps_hidden != Some(true) {
        rows.hidden =
            Hidden::read(bytes, index).ok_or_else(|| broken(&"its sheet is not found"))?;
    }
    let outcome = rows.read(&mut book, &first.name, usize::MAX).map_err(|error| broken(&error))?;
    // A first sheet without a number is more likely a cover than the data.
    if outcome.is_ok() && !others.is_empty() && !rows.has_number {
        return Err(ambiguous("has no numbers".into()));
    }
    let source = Arc::new(Source::new(path, std::mem::take(&mut rows.listing)));
    let sheet = outcome.and_then(|()| Sheet::new(&source, rows.finish()?));
    let sheet = sheet.map_err(|error| locate(&source, error))?;
    // A query that is meant for a sheet with other columns fails anyway.
    let is_alike = |name: &&&str| {
        let mut rows = Rows::new(&Place { keeps_blank: Some(false), ..place.clone() });
        // An error further down leaves the header usable.
        _ = rows.read(&mut book, name, place.header.unwrap_or(0) + SAMPLE);
        let columns = rows.finish().unwrap_or_default();
        let shared = columns.iter().filter(|column| sheet.names.contains(&column.name));
        2 * shared.count() > sheet.names.len()
    };
    match others.iter().find(is_alike) {
        Some(other) => Err(ambiguous(format!("shares its columns with {}", quoted(other)))),
        None => Ok(sheet),
    }
}

/// Gathers cells, which come row by row and with gaps, into rows.
#[derive(Default)]
struct Rows {
    grid: Grid,
    row: Row,
    /// The ranges of merged cells that span rows and are yet to come, the next one last.
    merged: Vec<Dimensions>,
    /// For each column, the last line of a merged label, and that label.
    labels: Vec<(usize, String)>,
    numerals: Vec<bool>,
    has_number: bool,
    bytes: usize,
    is_uncalculated: bool,
    /// Empty if hidden cells are kept. Unless they are skipped, one with a value is an error.
    hidden: Hidden,
    skips_hidden: bool,
    /// The cells as text, with a line for each row, for messages to quote.
    listing: String,
    listed_lines: usize,
}

impl Rows {
    fn new(place: &Place) -> Self {
        let (grid, numerals) = (Grid::new(place, true), vec![false; MOST_COLUMNS]);
        Self { grid, numerals, skips_hidden: place.keeps_hidden == Some(false), ..Self::default() }
    }

    /// Reads the first `most` lines of a sheet.
    fn read(&mut self, book: &mut Book, name: &str, most: usize) -> Result<Read<()>, XlsxError> {
        self.merged = book.merge_cells_by_sheet_name(name)?;
        self.merged.retain(|range| range.end.0 > range.start.0);
        self.merged.sort_by_key(|range| std::cmp::Reverse(range.start));
        let (mut cells, mut outcome) = (book.worksheet_cells_reader(name)?, Ok(()));
        while outcome.is_ok()
            && let Some(cell) = cells.next_cell_with_formula_metadata()?
            && (cell.pos.0 as usize) < most
        {
            outcome = self.cell(cell.pos, &cell.value, cell.formula.is_some());
        }
        Ok(outcome)
    }

    fn cell(&mut self, at: (u32, u32), value: &DataRef, has_formula: bool) -> Read<()> {
        let (line, column) = (at.0 as usize + 1, at.1 as usize);
        if self.skips_hidden && self.hidden.has_column(column + 1) {
            return Ok(());
        }
        let text = text(value);
        if !text.is_empty() || has_formula {
            self.list(line, &text)?;
        }
        if has_formula && (*value == DataRef::Empty || (self.is_uncalculated && text == "0")) {
            let message = format!("the formula in column {} has no stored value", column + 1);
            return Err(error(line, message).hint("open the workbook and save it again"));
        }
        if text.is_empty() {
            return Ok(());
        }
        if !self.skips_hidden && (self.hidden.has_row(line) || self.hidden.has_column(column + 1)) {
            let what = if self.hidden.has_row(line) {
                "this row".into()
            } else {
                format!("column {}", column + 1)
            };
            return Err(error(line, format!("{what} is hidden in the workbook"))
.hint("add `hidden=skip` to leave out hidden rows and columns, or `hidden=keep` to read them"));
        }
        check_size(line, 1, column + 1)?;
        if line != self.row.line {
            let gap = self.row.line + 1..line;
            self.end_row()?;
            self.grid.blanks += gap.filter(|&line| !self.hidden.has_row(line)).count();
            self.row.line = line;
        }
        if column < self.row.cells.len() {
            return Err(error(line, "the cells of this row are out of order"));
        }
        self.fill(column);
        self.row.cells.push(&text);
        let is_number = matches!(value, DataRef::Float(_) | DataRef::Int(_));
        self.has_number = self.has_number || is_number || number::is_number(&text);
        self.numerals[column] |= is_number && text.contains('.');
        while let Some(range) = self.merged.pop_if(|range| range.start <= at) {
            // A label beside several rows belongs to each. A number there may be meant once or
            // for each, and a sum would differ.
            if range.start == at && is_number {
                let message = format!("the number {text} is merged over several rows");
                return Err(error(line, message).hint("unmerge it, and fill the rows it is for"));
            } else if range.start == at {
                self.labels.resize(self.labels.len().max(column + 1), (0, String::new()));
                self.labels[column] = (range.end.0 as usize + 1, text.clone());
            }
        }
        Ok(())
    }

    fn list(&mut self, line: usize, text: &str) -> Read<()> {
        check_size(self.row.line, line, 1)?;
        match (line - 1).saturating_sub(self.listed_lines) {
            0 if self.listing.is_empty() => {}
            0 => self.listing += " | ",
            gap => self.listing.extend(std::iter::repeat_n('\n', gap)),
        }
        self.listed_lines = self.listed_lines.max(line - 1);
        self.listing += &text.replace(char::is_control, " ");
        Ok(())
    }

    /// Makes up the cells that the row lacks before `column`.
    fn fill(&mut self, column: usize) {
        for at in self.row.cells.len()..column {
            let label = self.labels.get(at).filter(|(last, _)| *last >= self.row.line);
            self.row.cells.push(label.map_or("", |(_, label)| label));
        }
    }

    fn end_row(&mut self) -> Read<()> {
        self.fill(self.labels.len());
        // A workbook is compressed, and holds a repeated text only once.
        self.bytes += self.row.cells.joined().len();
        if self.bytes > MOST_BYTES {
            return Err(too_large(self.row.line, format!("{} MiB of text", MOST_BYTES >> 20)));
        }
        // A skipped row is still read, since it may hold a label that is merged across visible ones.
        if self.row.line > 0 && !self.hidden.has_row(self.row.line) {
            self.grid.push(&mut self.row)?;
        }
        self.row.cells.clear();
        Ok(())
    }

    fn finish(mut self) -> Read<Vec<Column>> {
        self.end_row()?;
        self.grid.finish(|column| self.numerals[column])
    }
}

fn text(value: &DataRef) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::Int(integer) => integer.to_string(),
        DataRef::Float(number) => as_shown(*number),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::Error(error) => error.to_string(),
        DataRef::SharedString(text) => normalize(text).into(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            normalize(text).into()
        }
        DataRef::DateTime(moment) if moment.is_duration() || moment.as_f64() < 1.0 => {
            let all = (moment.as_f64().abs() * 86_400_000.0).round() as u64;
            let sign = if moment.as_f64() < 0.0 { "-" } else { "" };
            format!("{sign}{}", clock(all / 3_600_000, all / 60_000 % 60, all % 60_000))
        }
        DataRef::DateTime(moment) => {
            let (year, month, day, hour, minute, second, milli) = moment.to_ymd_hms_milli();
            let time =
                clock(hour.into(), minute.into(), u64::from(second) * 1000 + u64::from(milli));
            format!("{year:04}-{month:02}-{day:02} {time}").trim_end_matches(" 00:00:00").into()
        }
    }
}

fn clock(hours: u64, minutes: u64, milliseconds: u64) -> String {
    let (seconds, rest) = (milliseconds / 1000, milliseconds % 1000);
    format!("{hours:02}:{minutes:02}:{seconds:02}.{rest:03}").trim_end_matches(".000").into()
}

/// Excel stores 17 digits and shows 15, so that its `0.1 + 0.2` is 0.3 to whoever saved it.
fn as_shown(number: f64) -> String {
    if number.fract() == 0.0 && number.abs() < 2f64.powi(53) {
        return (number as i64).to_string();
    }
    let shown: f64 = format!("{number:.14e}").parse().unwrap_or(number);
    number::shortest(shown)
}
