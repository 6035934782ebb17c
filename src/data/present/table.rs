//! A table fit for a paper: pivoted, with deviations beside their means, and the best in bold.
//!
//! Cells are moved and marked, but none is changed, merged or dropped. Each keeps a column of its
//! own, by which a claim can pick it.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::column::{Column, brief, is_missing};
use super::{Origin, names};
use crate::catalog::{Call, Heading, Refusal, Table, Value};
use crate::data::numeric::without_noise;
use crate::number::Number;

const MOST_COLUMNS: usize = 1000;
const MOST_CELLS: usize = 500_000;
/// A column with one of these endings tells a spread, and so is never the best of anything.
const SPREADS: [&str; 6] = ["sd", "std", "stddev", "se", "sem", "ci"];

/// A column as it is shown, with what it measures. Only columns of one measure are compared, and
/// keys have none.
type Measured = (Heading, Option<usize>);

pub fn is_asked(call: &Call) -> bool {
    ["pivot", "best", "pm"].iter().any(|key| call.has(key))
}

/// The `chosen` columns of the table, as the call's keys ask for them.
pub fn arranged(
    call: &Call,
    table: Table,
    chosen: &[usize],
    origin: &Origin,
) -> Result<Table, Refusal> {
    if !is_asked(call) {
        return Ok(if call.has("columns") { picked(&table, chosen) } else { table });
    }
    chosen.iter().try_for_each(|&at| origin.frame.values(at, &[]).map(drop))?;
    let pivot = call
        .has("pivot")
        .then(|| names::position(&table.columns, call.text("pivot"), origin.path))
        .transpose()?;
    let rest = chosen.iter().copied().filter(|&at| Some(at) != pivot).collect_vec();
    let headings = joined(call, &table, &rest, origin)?;
    let (mut table, columns) = match pivot {
        Some(at) => pivoted(Column { table: &table, origin, at }, &headings)?,
        None => {
            let place =
                |at: usize| rest.iter().position(|&other| other == at).expect("it was chosen");
            let moved = headings.into_iter().enumerate().map(|(index, heading)| {
                let (column, deviation) = (place(heading.column), heading.deviation.map(place));
                (Heading { column, deviation, ..heading }, (index > 0).then_some(0))
            });
            (picked(&table, &rest), moved.collect())
        }
    };
    if call.has("best") {
        mark_best(&mut table, &columns, call.text("best") == "max")?;
    }
    let keys = columns.iter().take_while(|(_, measure)| measure.is_none()).count();
    Ok(table.arranged(keys, columns.into_iter().map(|(heading, _)| heading).collect()))
}

fn picked(table: &Table, columns: &[usize]) -> Table {
    let mut picked = Table::new(columns.iter().map(|&at| &table.columns[at]));
    for row in &table.rows {
        picked.row(columns.iter().map(|&at| row[at].clone()));
    }
    picked
}

/// A heading for each of the columns, but for the deviations that `pm=` joins to their means.
fn joined(
    call: &Call,
    table: &Table,
    columns: &[usize],
    origin: &Origin,
) -> Result<Vec<Heading>, Refusal> {
    let mut headings = columns.iter().map(|&at| Some(table.heading(at))).collect_vec();
    if call.has("pm") {
        let (ending, names) =
            (call.text("pm"), columns.iter().map(|&at| table.columns[at].clone()).collect_vec());
        let pairs = names::deviations(&names, ending);
        if pairs.is_empty() {
            return Err(Refusal::call(format!(
                "{} has no column for `pm={ending}` to join",
                origin.path
            ))
            .hint(format!("it joins `X_{ending}` to `X`, and `{ending}` to `mean`")));
        }
        for (mean, deviation) in pairs {
            let taken = headings[deviation].take().is_some_and(|taken| taken.deviation.is_none());
            let Some(heading) =
                headings[mean].as_mut().filter(|own| taken && own.deviation.is_none())
            else {
                return Err(Refusal::call(format!(
                    "`pm={ending}` finds two deviations for `{}`",
                    brief(&names[mean])
                )));
            };
            heading.deviation = Some(columns[deviation]);
            heading.name = match heading.name.strip_suffix("mean") {
                Some("") => format!("mean ± {}", names[deviation]),
                Some(stem) if names[deviation] == format!("{stem}{ending}") => {
                    stem[..stem.len() - 1].into()
                }
                _ => heading.name.clone(),
            };
        }
    }
    Ok(headings.into_iter().flatten().collect())
}

/// How many of the columns are keys: the first, any texts after it, and as many more as it takes
/// to give each row a cell of its own.
fn count_keys(pivot: Column, headings: &[Heading]) -> Result<usize, Refusal> {
    let column = |heading: &Heading| Column { at: heading.column, ..pivot };
    let Some((_, candidates)) = headings.split_last().filter(|(_, rest)| !rest.is_empty()) else {
        return Err(Refusal::call(
            "`pivot=` needs two more columns: one of keys and one of values",
        ));
    };
    let is_text =
        |heading: &&Heading| !heading.is_numeric && !column(heading).values().all(is_missing);
    let mut count = 1 + candidates[1..].iter().take_while(is_text).count();
    let rows = pivot.table.rows.len();
    loop {
        let place = |row| {
            headings[..count]
                .iter()
                .map(column)
                .chain([pivot])
                .map(|column| column.key(row))
                .collect_vec()
        };
        let Some(row) = (0..rows).duplicates_by(|&row| place(row)).next() else { return Ok(count) };
        // A setting such as a seed recurs, and a measurement seldom does.
        let recurs = |next: &&Heading| {
            next.deviation.is_none()
                && 2 * (0..rows).map(|row| column(next).key(row)).unique().count() <= rows
        };
        if candidates.get(count).filter(recurs).is_none() {
            let names =
                headings[..count].iter().map(|heading| heading.name.as_str()).chain([pivot.name()]);
            let names = names.map(|name| format!("`{}`", brief(name))).join(" and ");
            let message =
                format!("an earlier row has the same {names}, and a cell holds one value");
            return Err(pivot.origin.error(row, pivot.at, message).hint("average them in a query"));
        }
        count += 1;
    }
}

/// A row for each key, and for each value of `pivot` a copy of the other columns.
fn pivoted(pivot: Column, headings: &[Heading]) -> Result<(Table, Vec<Measured>), Refusal> {
    let (keys, measures) = headings.split_at(count_keys(pivot, headings)?);
    let columns = keys.iter().map(|heading| Column { at: heading.column, ..pivot });
    columns.chain([pivot]).try_for_each(|column| column.check_as_key())?;
    let (source, groups) = (pivot.table, pivot.groups());
    let parts =
        |heading: &Heading| [heading.column].into_iter().chain(heading.deviation).collect_vec();
    let (key_columns, value_columns) =
        (keys.iter().flat_map(parts).collect_vec(), measures.iter().flat_map(parts).collect_vec());
    let width = key_columns.len() + groups.names.len() * value_columns.len();

    // For each row of the pivot, the first row that it comes from, and the one for each group.
    let (mut places, mut rows) = (FxHashMap::default(), Vec::<(usize, Vec<Option<usize>>)>::new());
    for (row, &group) in groups.of_row.iter().enumerate() {
        let own = key_columns.iter().map(|&at| Column { at, ..pivot }.key(row)).collect_vec();
        let place = *places.entry(own).or_insert(rows.len());
        if width > MOST_COLUMNS || (place + 1) * width > MOST_CELLS {
            let message =
                format!("a pivot has at most {MOST_COLUMNS} columns and {MOST_CELLS} cells");
            return Err(Refusal::call(message).in_file(pivot.origin.path));
        }
        if place == rows.len() {
            rows.push((row, vec![None; groups.names.len()]));
        }
        rows[place].1[group] = Some(row);
    }

    let (mut names, mut shown) = (Vec::new(), Vec::new());
    let mut add = |heading: Heading, measure, own: Vec<String>| {
        let (column, deviation) = (names.len(), heading.deviation.map(|_| names.len() + 1));
        names.extend(own);
        shown.push((Heading { column, deviation, ..heading }, measure));
    };
    for heading in keys {
        add(
            heading.clone(),
            None,
            parts(heading).iter().map(|&at| source.columns[at].clone()).collect(),
        );
    }
    for (group, (index, measure)) in
        groups.names.iter().cartesian_product(measures.iter().enumerate())
    {
        // A claim types the name, so it keeps its hyphen.
        let typed = group.replacen('−', "-", usize::from(groups.ordered));
        let own = parts(measure).into_iter().map(|at| source.columns[at].as_str());
        let (own, name, over) = match measures {
            [_] => {
                let ending = |name: &str| {
                    format!("{typed}_{}", name.rsplit(['_', ' ', '.']).next().unwrap_or(name))
                };
                let over = if groups.is_terse() { pivot.name() } else { "" };
                (
                    [typed.clone()].into_iter().chain(own.skip(1).map(ending)).collect(),
                    group.clone(),
                    over.into(),
                )
            }
            _ => {
                let over = if groups.is_terse() {
                    format!("{} = {group}", pivot.name())
                } else {
                    group.clone()
                };
                (own.map(|name| format!("{typed}_{name}")).collect(), measure.name.clone(), over)
            }
        };
        add(Heading { name, group: over, ..measure.clone() }, Some(index), own);
    }
    if let Some(name) = names.iter().duplicates().next() {
        let message = format!("the pivot would have two columns named `{}`", brief(name));
        return Err(Refusal::input(message).in_file(pivot.origin.path));
    }

    let mut table = Table::new(names);
    for (first, sources) in rows {
        let absent = source.rows[first][pivot.at].fact.with("".into()).missing();
        let values = sources.iter().cartesian_product(&value_columns).map(|(row, &at)| {
            row.map_or_else(|| absent.clone().into(), |row| source.rows[row][at].clone())
        });
        table.row(key_columns.iter().map(|&at| source.rows[first][at].clone()).chain(values));
    }
    Ok((table, shown))
}

/// What a value is compared by: its amount in bytes, seconds or fractions, if it has such a unit.
/// The last digits of a long float are noise, and decide nothing.
fn standing(value: &Value) -> Option<Number> {
    let number = value.exact()?;
    let is_float =
        !value.is_integer() && value.number().and_then(Number::from_f64).as_ref() == Some(number);
    let number =
        if is_float { Number::from_f64(without_noise(number.to_f64()))? } else { number.clone() };
    Some(value.unit().map_or(number.clone(), |unit| &number * &unit.size()))
}

/// Marks the greatest or least of each row, within each measure. Where a measure has one column,
/// the best of that column is marked. All that tie are.
fn mark_best(table: &mut Table, columns: &[Measured], greatest: bool) -> Result<(), Refusal> {
    let pairs = SPREADS.iter().flat_map(|ending| names::deviations(&table.columns, ending));
    let mut is_spread = vec![false; table.columns.len()];
    pairs.for_each(|(_, at)| is_spread[at] = true);
    let rivals =
        columns.iter().filter(|(heading, _)| heading.is_numeric && !is_spread[heading.column]);
    let rivals = rivals
        .filter_map(|(heading, measure)| Some(((*measure)?, heading.column)))
        .into_group_map();
    if rivals.is_empty() {
        return Err(Refusal::call("`best=` finds no column of numbers to compare"));
    }
    let rows = 0..table.rows.len();
    for columns in rivals.values() {
        let contests = match columns[..] {
            [column] => vec![rows.clone().map(|row| (row, column)).collect_vec()],
            _ => rows
                .clone()
                .map(|row| columns.iter().map(|&column| (row, column)).collect())
                .collect(),
        };
        for contest in contests {
            let entries = contest.into_iter().filter_map(|(row, at)| {
                Some((standing(&table.rows[row][at].fact.value)?, (row, at)))
            });
            let best = if greatest {
                entries.max_set_by_key(|entry| entry.0.clone())
            } else {
                entries.min_set_by_key(|entry| entry.0.clone())
            };
            for (row, at) in best.into_iter().map(|(_, place)| place).collect_vec() {
                table.rows[row][at].is_best = true;
            }
        }
    }
    Ok(())
}
