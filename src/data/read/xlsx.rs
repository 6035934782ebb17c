//! Reading one sheet of an Excel workbook. A cell gives the value that the workbook stores, and a
//! line is a row's number. No formula is evaluated.

use std::io::{Cursor, Read as _};
use std::sync::Arc;

use calamine::{DataRef, Dimensions, Reader, SheetType, SheetVisible, Xlsx, XlsxError};
use itertools::Itertools;

use super::Place;
use super::grid::{Grid, Row};
use super::sheet::{
    Column, MOST_BYTES, MOST_COLUMNS, Read, Sheet, check_size, error, locate, too_large,
};
use crate::data::number;
use crate::data::text::{normalize, quoted};
use crate::diagnostic::{Refusal, Source};

pub fn read(path: &str, bytes: &[u8], place: &Place) -> Result<Sheet, Refusal> {
    let broken = |error: XlsxError| {
        Refusal::input(format!("this file cannot be read as a workbook: {error}"))
            .in_file(path)
            .hint("save it again as .xlsx, without a password")
    };
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(broken)?;
    let sheets = book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let found = sheets.clone().find(|sheet| match &place.sheet {
        Some(name) => normalize(&sheet.name).to_lowercase() == name.to_lowercase(),
        None => sheet.visible == SheetVisible::Visible,
    });
    let visible = sheets.clone().filter(|sheet| sheet.visible == SheetVisible::Visible);
    let others = visible.skip(1).map(|sheet| quoted(&sheet.name)).take(12).join(", ");
    let name = found.map(|sheet| sheet.name.clone()).ok_or_else(|| {
        let wanted = place.sheet.as_deref().unwrap_or_default();
        Refusal::unknown(path, "sheet", wanted, sheets.map(|sheet| sheet.name.as_str()))
    })?;
    let merged = book.merge_cells_by_sheet_name(&name).map_err(broken)?;
    let mut reader = book.worksheet_cells_reader(&name).map_err(broken)?;
    let mut rows = Rows::new(place.header, merged, is_uncalculated(bytes));
    let mut outcome = Ok(());
    while outcome.is_ok()
        && let Some(cell) = reader.next_cell_with_formula_metadata().map_err(broken)?
    {
        outcome = rows.cell(cell.pos, &cell.value, cell.formula.is_some());
    }
    // A first sheet without a number is more likely a cover than the data.
    if outcome.is_ok() && place.sheet.is_none() && !others.is_empty() && !rows.has_number {
        return Err(Refusal::input(format!("the first sheet, {}, has no numbers", quoted(&name)))
            .in_file(path)
            .hint(format!("say which is meant, with `sheet=NAME`; the others are {others}")));
    }
    let source = Arc::new(Source::new(path, std::mem::take(&mut rows.listing)));
    let sheet = outcome.and_then(|()| Sheet::new(&source, rows.finish()?));
    sheet.map_err(|error| locate(&source, error))
}

/// Whether the workbook asks to be calculated when it is opened. XlsxWriter, and so pandas, does
/// that, and stores 0 for every formula.
fn is_uncalculated(bytes: &[u8]) -> bool {
    let settings = || {
        let (mut archive, mut xml) =
            (zip::ZipArchive::new(Cursor::new(bytes)).ok()?, String::new());
        let file = archive.by_name("xl/workbook.xml").ok()?;
        file.take(MOST_BYTES as u64).read_to_string(&mut xml).ok().map(|_| xml)
    };
    let asks = |xml: String| {
        ["1", "true"].iter().any(|yes| xml.contains(&format!("fullCalcOnLoad=\"{yes}\"")))
    };
    settings().is_some_and(asks)
}

/// Gathers cells, which come row by row and with gaps, into rows.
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
    /// The cells as text, with a line for each row, for messages to quote.
    listing: String,
    listed_lines: usize,
}

impl Rows {
    fn new(header: Option<usize>, mut merged: Vec<Dimensions>, is_uncalculated: bool) -> Self {
        merged.retain(|range| range.end.0 > range.start.0);
        merged.sort_by_key(|range| std::cmp::Reverse(range.start));
        let (grid, row, numerals) =
            (Grid::new(header, true), Row::default(), vec![false; MOST_COLUMNS]);
        let (labels, has_number, bytes, listing, listed_lines) = Default::default();
        Self {
            grid,
            row,
            merged,
            labels,
            numerals,
            has_number,
            bytes,
            is_uncalculated,
            listing,
            listed_lines,
        }
    }

    fn cell(&mut self, at: (u32, u32), value: &DataRef, has_formula: bool) -> Read<()> {
        let (line, column) = (at.0 as usize + 1, at.1 as usize);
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
        check_size(line, 1, column + 1)?;
        if line != self.row.line {
            self.end_row()?;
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
        self.grid.push(&mut self.row)?;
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
