//! `best=`, which marks the greatest or least values of a table. All that tie are marked.

use itertools::Itertools;

use super::table::Measured;
use super::{column, names, order};
use crate::catalog::{Call, Refusal, Table, Value};
use crate::data::numeric::without_noise;
use crate::number::Number;

/// A column with one of these endings tells a spread, and so is never the best of anything.
const SPREADS: [&str; 19] = [
    "sd", "std", "stdev", "stddev", "se", "sem", "stderr", "err", "var", "variance", "iqr", "mad",
    "ci", "ci95", "lo", "hi", "low", "high", "ci99",
];

/// What a value is compared by: its amount in bytes, seconds or fractions, if it has such a unit.
/// The last digits of a long float are noise, and decide nothing.
pub fn sort_key(value: &Value) -> Option<Number> {
    let number = value.exact()?;
    let is_float =
        !value.is_integer() && value.number().and_then(Number::from_f64).as_ref() == Some(number);
    let number =
        if is_float { Number::from_f64(without_noise(number.to_f64()))? } else { number.clone() };
    Some(value.unit().map_or(number.clone(), |unit| &number * &unit.size()))
}

/// Marks the best of each row within each measure, or the best of each column. A measure that has
/// one column is always compared down it. `sources` has the name of each measure's own column.
pub fn mark(
    call: &Call,
    table: &mut Table,
    columns: &[Measured],
    sources: &[String],
) -> Result<(), Refusal> {
    let keys = columns
        .iter()
        .take_while(|(_, measure)| measure.is_none())
        .map(|(heading, _)| heading.column);
    let row_names = table
        .rows
        .iter()
        .map(|row| keys.clone().map(|at| column::name(&row[at].fact.value)).collect_vec());
    let row_names = row_names.collect_vec();
    let aliases = |at: usize| [table.columns[columns[at].0.column].clone(), sources[at].clone()];
    let column_names =
        (0..columns.len()).filter(|&at| columns[at].1.is_some()).flat_map(aliases).collect_vec();
    let excepted =
        order::listed(call, "except", &[row_names.concat(), column_names.clone()].concat())?;

    let spreads = SPREADS
        .iter()
        .flat_map(|ending| names::deviations(&table.columns, ending))
        .map(|(_, at)| at);
    let spreads = spreads.collect_vec();
    let directions = match call.text("best") {
        "max" | "min" => Vec::new(),
        list => names::pairs(&column_names, "best", list, "the table")?,
    };
    let mut rivals = Vec::new();
    for (at, (heading, measure)) in columns.iter().enumerate() {
        let named = directions.iter().find(|(name, _)| aliases(at).contains(&column_names[*name]));
        let is_usual = directions.is_empty()
            && !spreads.contains(&heading.column)
            && !names::is_count(&sources[at]);
        let is_greatest = match named
            .map(|(_, word)| word.trim())
            .or(is_usual.then(|| call.text("best")))
        {
            None => continue,
            Some(word @ ("max" | "min")) => word == "max",
            Some(word) => {
                return Err(Refusal::call(format!("`best=` takes max or min, and not `{word}`")));
            }
        };
        if measure.is_some()
            && heading.is_numeric
            && !aliases(at).iter().any(|name| excepted.contains(name))
        {
            // Columns that are named one by one measure different things.
            rivals.push((
                (named.map_or(*measure, |(name, _)| Some(*name)), is_greatest),
                heading.column,
            ));
        }
    }
    if rivals.is_empty() {
        return Err(Refusal::call("`best=` finds no column of numbers to compare"));
    }

    let rows = (0..table.rows.len())
        .filter(|&row| !row_names[row].iter().any(|name| excepted.contains(name)));
    let is_down = call.has("along") && call.text("along") == "column";
    for ((_, is_greatest), columns) in rivals.into_iter().into_group_map() {
        let contests = match is_down || columns.len() == 1 {
            true => columns
                .iter()
                .map(|&column| rows.clone().map(|row| (row, column)).collect_vec())
                .collect_vec(),
            false => rows
                .clone()
                .map(|row| columns.iter().map(|&column| (row, column)).collect())
                .collect(),
        };
        for contest in contests {
            let entries = contest.into_iter().filter_map(|(row, at)| {
                Some((sort_key(&table.rows[row][at].fact.value)?, (row, at)))
            });
            let best = match is_greatest {
                true => entries.max_set_by_key(|entry| entry.0.clone()),
                false => entries.min_set_by_key(|entry| entry.0.clone()),
            };
            best.into_iter().for_each(|(_, (row, at))| table.rows[row][at].is_best = true);
        }
    }
    Ok(())
}
