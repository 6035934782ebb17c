//! Cells as the values that pages show and claim. One that a query only selected is as it was typed.

use std::collections::hash_map::Entry;

use rusqlite::types::ValueRef;
use rustc_hash::FxHashMap;

use super::amount::Amount;
use super::cells::{self, Cells, Tag};
use super::types::{Kind, Origin, Type, boolean, sql_number};
use super::{Backing, Column, FileSet, Frame, Use, text_of, version};
use crate::catalog::{Table, Value};
use crate::data::number::{self, Mark};
use crate::diagnostic::Refusal;

impl Frame {
    /// The values of a column in these rows, `None` where a gap is to be shown.
    pub fn values(&self, at: usize, rows: &[usize]) -> Result<Vec<Option<Value>>, Refusal> {
        let column = self.typed(at)?;
        Ok(match &self.backing {
            Backing::Files(files) => {
                rows.iter().map(|&row| typed(files, column, row, at)).collect()
            }
            Backing::Result(table) => {
                rows.iter().map(|&row| Some(table.rows[row][at].fact.value.clone())).collect()
            }
            Backing::Answer(_) => {
                let cells = rows.iter().map(|&row| column.cells.get(row));
                let keys = cells.clone().filter_map(|cell| key(cell, column.r#type.kind));
                let mut spellings = keys.map(|key| (key, None)).collect();
                column.r#type.origins.iter().try_for_each(|origin| origin.spell(&mut spellings))?;
                cells.map(|cell| selected(cell, &column.r#type, &spellings)).collect()
            }
        })
    }
}

fn in_column(mut value: Value, r#type: &Type) -> Value {
    value.is_lone = r#type.is_lone;
    let unit = value.unit().or_else(|| r#type.unit.clone());
    if value.exact().is_some() { value.in_column(unit, r#type.is_large) } else { value }
}

/// A cell of a file. A number keeps its digits, and the unit that is typed after it.
fn typed(files: &FileSet, column: &Column, row: usize, at: usize) -> Option<Value> {
    let ((text, mark), cell) = (files.text(row, at), column.cells.get(row));
    let value = match (column.r#type.kind, cell) {
        _ if files.options.is_missing(text) => return None,
        (Kind::Date, ValueRef::Text(_)) if files.options.dates.is_some() => (*text_of(cell)).into(),
        (Kind::Number, ValueRef::Text(_) | ValueRef::Null) => text.into(),
        (Kind::Boolean, _) if let Some(digits) = number::plain(text, mark) => {
            number::value(&digits)
        }
        (Kind::Number | Kind::Unknown, _) => {
            match (number::plain(text, mark), Amount::read(text, mark)) {
                (Some(plain), _) => number::value(&plain),
                (_, Some(Amount { number, unit, .. }))
                    if unit.is_some() || column.r#type.unit.is_some() =>
                {
                    Value::typed(number, text).in_column(unit, true)
                }
                (_, None) if column.r#type.is_declared => computed(cell),
                _ => text.into(),
            }
        }
        _ => text.into(),
    };
    Some(in_column(value, &column.r#type))
}

fn computed(cell: ValueRef) -> Value {
    let text = text_of(cell);
    let is_number =
        !matches!(cell, ValueRef::Text(_)) && number::plain(&text, Mark::Point).is_some();
    match cell {
        ValueRef::Real(_) if is_number => number::value(&text).computed(),
        _ if is_number => number::value(&text),
        _ => (*text).into(),
    }
}

/// A value that may have been typed otherwise than it is stored.
#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    Integer(i64),
    Real(u64),
    Version(&'a [u8]),
}

type Spellings<'a> = FxHashMap<Key<'a>, Option<Value>>;

fn key(cell: ValueRef<'_>, kind: Kind) -> Option<Key<'_>> {
    match cell {
        ValueRef::Integer(integer) => Some(Key::Integer(integer)),
        ValueRef::Real(real) => Some(Key::Real(real.to_bits())),
        ValueRef::Text(key) if kind == Kind::Version => Some(Key::Version(key)),
        _ => None,
    }
}

fn selected(cell: ValueRef, r#type: &Type, spellings: &Spellings) -> Option<Value> {
    let spelling = key(cell, r#type.kind).and_then(|key| spellings.get(&key)?.clone());
    let value = match (r#type.kind, spelling) {
        _ if cell == ValueRef::Null => return None,
        (Kind::Boolean, Some(typed)) if boolean(typed.plain(), false).is_some() => {
            let lower = typed.plain().to_lowercase();
            if ["true", "false"].contains(&&*lower) { lower.into() } else { typed }
        }
        (Kind::Version, None) => version::of_key(&text_of(cell)).into(),
        (_, spelling) => spelling.unwrap_or_else(|| computed(cell)),
    };
    Some(in_column(value, r#type))
}

impl Origin {
    /// Finds how each of the `wanted` values was first typed. Two numbers that differ and are one
    /// float have no spelling.
    fn spell<'a>(&'a self, wanted: &mut Spellings<'a>) -> Result<(), Refusal> {
        if wanted.is_empty() {
            return Ok(());
        }
        let mut firsts = FxHashMap::default();
        for (row, cell) in self.column.cells.iter().enumerate() {
            let Some(Entry::Occupied(mut entry)) =
                key(cell, self.column.r#type.kind).map(|key| wanted.entry(key))
            else {
                continue;
            };
            let value = || self.frame.values(self.at, &[row]).map(|mut values| values.remove(0));
            let text = self.frame.text(row, self.at);
            let first =
                firsts.entry(key(cell, self.column.r#type.kind)).or_insert_with(|| text.clone());
            match entry.get() {
                None => drop(entry.insert(value()?)),
                Some(_) if *first == text => {}
                Some(known) => {
                    // `1.10` must not be shown as `1.1` if they may be two versions.
                    self.check(Use::Sort)?;
                    let other = value()?.filter(|other| other.unit() == known.unit());
                    if other.is_some_and(|other| other.exact() != known.exact()) {
                        entry.remove();
                    }
                }
            }
        }
        Ok(())
    }

    /// Each value as SQLite writes it, with the text of each cell that has it.
    pub fn typed_texts(&self) -> impl Iterator<Item = (String, String)> {
        let mut seen = rustc_hash::FxHashSet::default();
        let texts = (0..self.frame.rows).map(|row| self.frame.text(row, self.at));
        let cells = self.column.cells.iter().zip(texts);
        let cells =
            cells.filter(move |(cell, text)| *cell != ValueRef::Null && seen.insert(text.clone()));
        cells.map(|(cell, text)| (text_of(cell).into(), text.into()))
    }
}

/// A column of a result's table.
pub(super) fn column(table: &Table, at: usize) -> Column {
    let values = table.rows.iter().map(|row| &row[at].fact.value);
    let unit = values.clone().find_map(Value::unit);
    let mut cells = Cells::default();
    for value in values.clone() {
        let from = value.unit().filter(|from| Some(from) != unit.as_ref());
        let converted = from.and_then(|from| from.convert(value.exact()?, unit.as_ref()?));
        match (converted, value.number().filter(|number| number.is_finite())) {
            (Some(number), _) => cells.push((&sql_number(&number)).into()),
            _ if value.is_integer() => cells.push(cells::number(value.plain())),
            (_, Some(real)) => cells.push(ValueRef::Real(real)),
            _ if number::is_blank(value.plain()) && value.plain().len() != 1 => {
                cells.push(ValueRef::Null)
            }
            _ => cells.push(value.plain().into()),
        }
    }
    let has_numbers = values.clone().any(|value| value.exact().is_some());
    let is_large = values.clone().any(|value| value.exact().is_some() && !value.may_be_fraction());
    let r#type = match has_numbers {
        true => Type {
            unit,
            is_large,
            is_lone: values.clone().all(|value| value.is_lone),
            has_words: cells.has(Tag::Text),
            has_huge: cells.has(Tag::Digits),
            ..Kind::Number.into()
        },
        false => Kind::Text.into(),
    };
    Column::new(cells.finish(), r#type)
}
