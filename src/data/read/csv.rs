//! Reading a CSV file as spreadsheets and people write it. Anything ambiguous is an error.
//!
//! The `csv` crate reads anything as something, such as `"1"2` as 12, so the fields are found here.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;

use super::grid::{Grid, Row};
use super::plain::Plain;
use super::sheet::{Read, Sheet, check_size, error};
use super::{Place, line_ends};
use crate::data::number::is_number;
use crate::data::text::normalize;
use crate::diagnostic::Source;

/// In order of preference, since a comma also turns up inside numbers and names.
const SEPARATORS: [u8; 4] = *b"\t;,|";
/// How many rows are looked at to find the separator.
const SAMPLE: usize = 50;

pub fn read(source: &Arc<Source>, place: &Place) -> Read<Sheet> {
    let (text, first_line) = (&source.text, place.header.unwrap_or(1));
    let separator = separator(text, first_line);
    let mut scanner = Scanner::new(text, separator, first_line);
    let (mut grid, mut row) = (Grid::new(place, false), Row::default());
    let mut plain = None;
    while plain.is_none() && scanner.row(&mut row)? {
        let had_header = grid.simple_header().is_some();
        grid.push(&mut row)?;
        if !had_header && let Some(columns) = grid.simple_header() {
            let body = Scanner::new(text, separator, columns[0].name_line + 1).at;
            plain = Plain::scan(text, body, separator, columns);
        }
    }
    let mut sheet = Sheet::new(source, grid.finish(|_| false)?)?;
    sheet.semicolons = separator == b';';
    Ok(plain.into_iter().fold(sheet, Sheet::with_rows))
}

/// The separator that gives most rows one same length, of two or more. Of two that do equally
/// well, it is the one that cuts fewer brackets, numbers and sentences in two.
fn separator(text: &str, first_line: usize) -> u8 {
    let merit = |&separator: &u8| {
        let mut scanner = Scanner::new(text, separator, first_line);
        let rows = std::iter::from_fn(|| {
            let mut row = Row::default();
            scanner.row(&mut row).unwrap_or(true).then_some(row)
        });
        let rows = rows.filter(|row| !row.is_blank()).take(SAMPLE).collect_vec();
        let lengths = rows.iter().map(|row| row.cells.len()).filter(|&length| length > 1);
        let cells = rows.iter().flat_map(|row| row.cells.iter());
        let unbalanced = cells.clone().filter(|cell| {
            cell.matches(['(', '[', '{']).count() != cell.matches([')', ']', '}']).count()
        });
        let garbled = cells.filter(|cell| cell.contains(char::is_numeric) && !is_number(cell));
        let spaced = separator == b',' && rows.iter().any(|row| row.spaced);
        let agreeing = lengths.counts().into_values().max().unwrap_or(0);
        (agreeing, Reverse((unbalanced.count(), garbled.count(), spaced)))
    };
    let present = |&separator: &u8| memchr::memchr(separator, text.as_bytes()).is_some();
    let merits =
        SEPARATORS.into_iter().filter(present).map(|separator| (separator, merit(&separator)));
    // A lone row agrees with none, but a row too long for a table must be seen to be so.
    let lone = !text.trim_end().contains('\n');
    let best = merits.rev().max_by_key(|&(_, merit)| merit);
    best.filter(|(_, (agreeing, _))| *agreeing > 1 || lone).map_or(b',', |(best, _)| best)
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    line: usize,
    separator: u8,
}

impl<'a> Scanner<'a> {
    /// What stands above `first_line` need not be CSV at all.
    fn new(text: &'a str, separator: u8, first_line: usize) -> Self {
        let mut scanner = Self { text, at: 0, line: 1, separator };
        while scanner.line < first_line && scanner.at < text.len() {
            scanner.skip_line();
        }
        scanner
    }

    fn skip_line(&mut self) {
        let rest = &self.text.as_bytes()[self.at..];
        let end = memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        self.at += end + if rest[end..].starts_with(b"\r\n") { 2 } else { 1 };
        self.line += 1;
    }

    /// Reads the next row into `row`, if there is one.
    fn row(&mut self, row: &mut Row) -> Read<bool> {
        let bytes = self.text.as_bytes();
        if self.at >= bytes.len() {
            return Ok(false);
        }
        row.cells.clear();
        (row.line, row.spaced, row.garbled) = (self.line, false, None);
        row.is_quoted = bytes[self.at] == b'"';
        loop {
            let start = self.at;
            let spaces = bytes[start..].iter().take_while(|&&byte| byte == b' ').count();
            row.spaced |= spaces > 0 && row.cells.len() > 0;
            // A comment is not CSV, and may quote as it likes.
            let in_comment = || row.cells.joined().starts_with("# ");
            if bytes.get(start + spaces) == Some(&b'"') && !(spaces > 0 && in_comment()) {
                let field = self.quotation(start + spaces).inspect_err(|_| self.skip_line())?;
                if field.is_none() {
                    row.garbled.get_or_insert(row.cells.len());
                }
                row.cells.push(&normalize(field.as_deref().unwrap_or(&self.text[start..self.at])));
            } else {
                self.find_end();
                row.cells.push(&normalize(&self.text[start..self.at]));
            }
            if bytes.get(self.at) != Some(&self.separator) {
                self.skip_line();
                return Ok(true);
            }
            self.at += 1;
            check_size(row.line, 1, row.cells.len() + 1).inspect_err(|_| self.skip_line())?;
        }
    }

    #[inline]
    fn find_end(&mut self) {
        let rest = &self.text.as_bytes()[self.at..];
        let is_end = |&byte: &u8| byte == self.separator || byte == b'\n' || byte == b'\r';
        self.at += rest.iter().position(is_end).unwrap_or(rest.len());
    }

    /// The field whose quotation mark opens at `open`, unless it goes on after the quotation.
    fn quotation(&mut self, open: usize) -> Read<Option<Cow<'a, str>>> {
        let (text, mut close) = (self.text, open);
        loop {
            let found = memchr::memchr(b'"', &text.as_bytes()[close + 1..]);
            close += 1 + found.ok_or_else(|| error(self.line, "this quote is never closed"))?;
            if !text[close + 1..].starts_with('"') {
                break;
            }
            close += 1;
        }
        self.at = close + 1;
        self.find_end();
        if !text[close + 1..self.at].trim().is_empty() {
            self.line += line_ends(&text[open..close]);
            return Ok(None);
        }
        let inner = &text[open + 1..close];
        if memchr::memchr3(b'"', b'\n', b'\r', inner.as_bytes()).is_none() {
            return Ok(Some(inner.into()));
        }
        self.line += line_ends(inner);
        Ok(Some(inner.replace("\"\"", "\"").replace("\r\n", "\n").replace('\r', "\n").into()))
    }
}
