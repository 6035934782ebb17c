//! Finding a table's row by its key, in time that does not grow with the table.
//!
//! A key that is written exactly as asked wins. Failing that, one that means the same will do: an
//! equal number, or a text whose accents are stored in another way.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::{Cell, Refusal, Value};
use crate::number::Number;

/// What keys that mean the same have in common. Numbers that round to one float may still differ.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Meaning {
    Number(u64),
    Text(String),
}

/// The rows of a table, by the meaning of their first cell.
#[derive(Debug, Clone)]
pub(super) struct Keys(FxHashMap<Meaning, Vec<usize>>);

impl Meaning {
    fn of_number(number: &Number) -> Self {
        Self::Number((number.to_f64() + 0.0).to_bits())
    }

    fn of_text(text: &str) -> Self {
        Self::Text(text.nfc().collect())
    }
}

impl Keys {
    pub fn new(rows: &[Vec<Cell>]) -> Self {
        let mut keys: FxHashMap<Meaning, Vec<usize>> = FxHashMap::default();
        for (row, cells) in rows.iter().enumerate() {
            let key = &cells[0].fact.value;
            let texts = [Meaning::of_text(key.plain()), Meaning::of_text(&key.to_string())];
            let count = if texts[0] == texts[1] { 1 } else { 2 };
            for meaning in texts.into_iter().take(count).chain(key.exact().map(Meaning::of_number))
            {
                keys.entry(meaning).or_default().push(row);
            }
        }
        Self(keys)
    }

    /// The one row that `typed` names: by its first cell, or by its first few joined by commas.
    pub fn find(&self, rows: &[Vec<Cell>], typed: &str) -> Result<usize, Refusal> {
        let mut found = self.starting(rows, typed);
        if found.is_empty() {
            let mut parts = typed.split(',').map(str::trim);
            found = self.starting(rows, parts.next().unwrap_or_default());
            for (column, part) in (1..).zip(parts) {
                found = matching(&found, part, |row| Some(&rows[row].get(column)?.fact.value));
            }
        }
        match found[..] {
            [row] => Ok(row),
            [] => {
                let keys = rows.iter().map(|cells| cells[0].fact.value.plain());
                Err(Refusal::unknown("the table", "row", typed, keys.unique()))
            }
            _ => Err(Refusal::input(format!("several rows of the table have the key `{typed}`")).hint(
                "`row=` picks by the first column; add the next ones after commas, as in `row=a,b`",
            )),
        }
    }

    fn starting(&self, rows: &[Vec<Cell>], typed: &str) -> Vec<usize> {
        let meanings =
            [Some(Meaning::of_text(typed)), Number::read(typed).as_ref().map(Meaning::of_number)];
        let mut near: Vec<usize> = meanings
            .iter()
            .flatten()
            .filter_map(|meaning| self.0.get(meaning))
            .flatten()
            .copied()
            .collect();
        near.sort_unstable();
        near.dedup();
        matching(&near, typed, |row| Some(&rows[row][0].fact.value))
    }
}

/// Those of the rows whose key is written as `typed`, or else those whose key means the same.
fn matching<'a>(
    rows: &[usize],
    typed: &str,
    key: impl Fn(usize) -> Option<&'a Value>,
) -> Vec<usize> {
    let those = |test: &dyn Fn(&Value) -> bool| -> Vec<usize> {
        rows.iter().copied().filter(|&row| key(row).is_some_and(test)).collect()
    };
    let exact =
        those(&|key| key.plain() == typed || (key.exact().is_some() && key.to_string() == typed));
    if !exact.is_empty() {
        return exact;
    }
    let number = Number::read(typed);
    those(&|key| match key.exact() {
        Some(exact) => Some(exact) == number.as_ref(),
        None => key.plain().nfc().eq(typed.nfc()),
    })
}
