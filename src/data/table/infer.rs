//! The one type and unit of a file's column: as declared, or as follows from all its cells.

use itertools::Itertools;
use rusqlite::types::{Value, ValueRef};
use rustc_hash::FxHashMap;

use super::cells::{self, Cells, Tag};
use super::date::is_date;
use super::files::FileSet;
use super::types::{Kind, Type, boolean, unit_of_name};
use super::{Column, date, version};
use crate::data::number::{self, Mark, has_digit, is_blank};
use crate::data::options::{Declared, toml_text};
use crate::data::text::quoted;
use crate::diagnostic::Refusal;
use crate::number::Unit;

pub fn column(files: &FileSet, at: usize) -> Result<Column, Refusal> {
    let name = &files.names[at];
    let (declared, unit) = (files.options.type_of(name), files.options.unit_of(name));
    let texts = files.texts(at)?;
    let is_numeric = matches!(declared, None | Some(Declared::Decimal));
    let numbers = is_numeric.then(|| bare_numbers(texts.clone(), files)).flatten();
    let (cells, mut r#type, error) = match numbers {
        Some(cells) => (cells, Type { unit, ..Kind::Number.into() }, None),
        None => {
            let (distinct, positions) = Distinct::of(texts, files, at);
            let (typed, error) = distinct.typed(declared, unit)?;
            let mut cells = Cells::default();
            typed.values.iter().for_each(|value| cells.push(value.into()));
            (cells.gather(&positions), typed.r#type, error)
        }
    };
    if r#type.kind == Kind::Number {
        r#type.unit = r#type.unit.or_else(|| unit_of_name(name));
        (r#type.is_large, r#type.has_huge) = (cells.has_large(), cells.has(Tag::Digits));
        r#type.is_lone = cells.len() - cells.missing() == 1;
    }
    if declared.is_none() && cells.missing() == cells.len() {
        r#type.kind = Kind::Null;
    }
    Ok(Column { error, ..Column::new(cells, Type { is_declared: declared.is_some(), ..r#type }) })
}

/// Most long columns hold nothing else, and are read in one pass.
fn bare_numbers<'a>(
    mut texts: impl Iterator<Item = (&'a str, Mark)>,
    files: &FileSet,
) -> Option<Cells> {
    let mut cells = Cells::with_capacity(files.rows);
    texts.try_for_each(|(text, mark)| {
        if files.options.is_missing(text) {
            cells.push(ValueRef::Null);
        } else if let Some(value) = cells::short_number(text).filter(|_| mark == Mark::Point) {
            cells.push(value);
        } else if is_blank(text) {
            cells.push(ValueRef::Null);
        } else {
            cells.push(cells::number(
                &number::plain(text, mark).filter(|plain| !plain.ends_with('%'))?,
            ));
        }
        Some(())
    })?;
    Some(cells.finish())
}

/// The different cells of a column, each with the first row that has it.
pub(super) struct Distinct<'a> {
    pub files: &'a FileSet,
    pub at: usize,
    pub cells: Vec<(&'a str, Mark, usize)>,
}

/// The value of each distinct cell, and their type.
pub(super) struct Parsed {
    values: Vec<Value>,
    r#type: Type,
}

impl<'a> Distinct<'a> {
    /// Also gives the position among them of each row's cell.
    fn of(
        texts: impl Iterator<Item = (&'a str, Mark)>,
        files: &'a FileSet,
        at: usize,
    ) -> (Self, Vec<u32>) {
        let (mut known, mut cells) = (FxHashMap::default(), Vec::new());
        let mut positions = Vec::with_capacity(files.rows);
        texts.enumerate().for_each(|(row, (text, mark))| {
            positions.push(*known.entry((text, mark)).or_insert_with(|| {
                cells.push((if files.options.is_missing(text) { "" } else { text }, mark, row));
                cells.len() as u32 - 1
            }));
        });
        (Self { files, at, cells }, positions)
    }

    fn present(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.cells.iter().map(|&(text, ..)| text).filter(|text| !is_blank(text))
    }

    /// How to declare the column's unit.
    pub fn unit_advice(&self, unit: &str) -> String {
        self.files.options.column_advice("units", &self.files.names[self.at], unit)
    }

    pub fn error(&self, index: usize, what: &str) -> Refusal {
        let (text, _, row) = self.cells[index];
        self.files.error(row, self.at, format!("{} {what}", quoted(text)))
    }

    /// If no type can be inferred, the column is text that can only be shown, and comes with the error.
    fn typed(
        &self,
        declared: Option<Declared>,
        unit: Option<Unit>,
    ) -> Result<(Parsed, Option<Refusal>), Refusal> {
        let Some(declared) = declared else {
            return Ok(match self.inferred(unit) {
                Ok(typed) => (typed, None),
                Err(error) => {
                    (Parsed { r#type: Kind::Unknown.into(), ..self.texts() }, Some(error))
                }
            });
        };
        let typed = match declared {
            Declared::Text => return Ok((self.texts(), None)),
            Declared::Boolean => self.booleans(),
            Declared::Version => self.versions(),
            Declared::Date => {
                self.dates()?.unwrap_or_else(|| self.each(Kind::Date.into(), |_, _| None))
            }
            Declared::Integer | Declared::Decimal | Declared::Duration => {
                self.numbers(self.amounts(true), unit)?
            }
        };
        let misfit =
            typed.values.iter().zip(&self.cells).position(|(value, (text, ..))| match value {
                Value::Real(real) => declared == Declared::Integer && real.fract() != 0.0,
                Value::Text(kept) => kept == text && !is_date(kept),
                _ => false,
            });
        let has_misfit = typed.r#type.has_words || declared == Declared::Integer;
        let Some(index) = misfit.filter(|_| has_misfit) else { return Ok((typed, None)) };
        let missing = format!("[{}]", toml_text(self.cells[index].0));
        let error = self.error(index, &format!("is not of the declared type, {}", declared.name()));
        Err(error.hint(self.files.options.advice("missing", &missing)))
    }

    fn inferred(&self, unit: Option<Unit>) -> Result<Parsed, Refusal> {
        let mut present = self.present();
        let is_boolean = |text| boolean(text, false).is_some();
        let may_be_boolean = |text| is_boolean(text) || ["0", "1", "0.0", "1.0"].contains(&text);
        if present.clone().any(is_boolean) && present.clone().all(may_be_boolean) {
            return Ok(self.booleans());
        }
        let amounts = self.amounts(false);
        let others = self.cells.iter().zip(&amounts).filter(|(_, amount)| amount.is_none());
        let others = others.map(|((text, ..), _)| *text).filter(|text| has_digit(text));
        let has_numbers = amounts.iter().any(Option::is_some);
        if !has_numbers && let Some(dates) = self.dates()? {
            return Ok(dates);
        }
        if others.clone().any(version::is_certain)
            && present.all(|text| version::key(text).is_some())
        {
            return Ok(self.versions());
        }
        // Beside `007` or `9f3c2e1`, `120` and `1234e56` are codes too.
        let is_code = |text: &str| {
            text.bytes()
                .all(|byte| byte.is_ascii_digit() || (text.len() > 5 && byte.is_ascii_hexdigit()))
        };
        let dimensions =
            amounts.iter().flatten().filter_map(|amount| Some(amount.unit.as_ref()?.dimension));
        if !has_numbers || others.clone().any(is_code) || !{ dimensions }.all_equal() {
            return Ok(self.texts());
        }
        if others.count() == 0 {
            return self.numbers(amounts, unit);
        }
        // Among texts with digits, a number counts only if it is written plainly, so that nothing
        // in a column of labels or lists is rewritten.
        let is_plain = |&(text, mark, _): &(&str, Mark, usize)| {
            number::plain(text, mark).is_some_and(|plain| plain == text)
        };
        let plain = |(amount, cell): (Option<_>, _)| amount.filter(|_| is_plain(cell));
        let amounts = amounts.into_iter().zip(&self.cells).map(plain).collect_vec();
        if amounts.iter().all(Option::is_none) {
            Ok(self.texts())
        } else {
            self.numbers(amounts, unit)
        }
    }

    /// A cell that `read` cannot read stays a word.
    pub fn each(&self, mut r#type: Type, read: impl Fn(usize, &str) -> Option<Value>) -> Parsed {
        let mut value = |(index, &(text, ..)): (usize, &(&str, _, _))| match is_blank(text) {
            true => Value::Null,
            false => read(index, text).unwrap_or_else(|| {
                r#type.has_words = true;
                Value::Text(text.into())
            }),
        };
        Parsed { values: self.cells.iter().enumerate().map(&mut value).collect(), r#type }
    }

    fn booleans(&self) -> Parsed {
        self.each(Kind::Boolean.into(), |_, text| boolean(text, true).map(Value::from))
    }

    fn versions(&self) -> Parsed {
        self.each(Kind::Version.into(), |_, text| version::key(text).map(Value::Text))
    }

    /// Among words, a dash is a word, and among codes such as `EU`, so is `NA`.
    fn texts(&self) -> Parsed {
        let mut words = self
            .present()
            .filter(|text| !text.bytes().all(|byte| byte.is_ascii_digit()))
            .peekable();
        let has_words = words.peek().is_some();
        let are_codes = words.all(|word| {
            (2..=4).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_uppercase())
        });
        let is_missing = |text: &str| match text {
            _ if !has_words => is_blank(text),
            "NA" => !are_codes,
            _ => matches!(text, "" | "N/A" | "n/a" | "#N/A" | "NaN" | "nan" | "NULL"),
        };
        let value = |&(text, ..): &(&str, _, _)| {
            if is_missing(text) { Value::Null } else { Value::Text(text.into()) }
        };
        Parsed { values: self.cells.iter().map(value).collect(), r#type: Kind::Text.into() }
    }

    fn dates(&self) -> Result<Option<Parsed>, Refusal> {
        let options = &self.files.options;
        let dates = date::column(self.cells.iter().map(|&(text, ..)| text), options.dates)
            .map_err(|error| {
                let hint =
                    error.hint.unwrap_or_else(|| options.choice("dates", &["dmy", "mdy", "ymd"]));
                self.files.error(self.cells[error.span.0].2, self.at, error.message).hint(hint)
            })?;
        Ok(dates.map(|dates| {
            let has_time = dates.iter().flatten().copied().any(date::has_time);
            let has_offsets = self.present().any(|text| !date::offset(text).is_zero());
            let r#type = Type { has_time, has_offsets, ..Kind::Date.into() };
            self.each(r#type, |index, _| Some(date::standard(dates[index]?, has_time).into()))
        }))
    }
}
