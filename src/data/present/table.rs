//! A table fit for a paper: pivoted, with deviations beside their means, and the best in bold.
//!
//! Cells are moved and marked, but none is changed, merged or dropped. Each keeps a column of its
//! own, by which a claim can pick it.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::column::{self, Column, brief, is_missing};
use super::roles::Roles;
use super::{Origin, best, names};
use crate::catalog::{Call, Heading, Refusal, Table};
use crate::number::Style;

const MOST_COLUMNS: usize = 1000;
const MOST_CELLS: usize = 500_000;

/// A column as it is shown, with what it measures. Only columns of one measure are compared, and
/// keys have none.
pub type Measured = (Heading, Option<usize>);

pub fn is_rearranged(call: &Call) -> bool {
    ["pivot", "best", "pm"].iter().any(|key| call.has(key))
}

/// The chosen columns of the table as the call's keys ask for them, unless they ask for nothing.
pub fn arranged(roles: &Roles, origin: &Origin) -> Result<Option<Table>, Refusal> {
    let (call, table) = (roles.call, roles.chosen[0].table);
    if let Some(key) = ["along", "except"].iter().find(|key| call.has(key) && !call.has("best")) {
        return Err(Refusal::call(format!("`{key}=` goes with `best=`")));
    }
    let chosen = roles.chosen.iter().map(|column| column.at).collect_vec();
    let is_named = |column: &&Column| roles.keys().any(|key| key.at == column.at);
    let named_keys = roles.chosen.iter().take_while(is_named).count();
    if !is_rearranged(call)
        && named_keys < 2
        && !["order", "headings", "formats"].iter().any(|key| call.has(key))
    {
        return Ok(call.has("columns").then(|| picked(table, &chosen)));
    }
    if is_rearranged(call) {
        chosen.iter().try_for_each(|&at| origin.frame.values(at, &[]).map(drop))?;
    }
    let rest = chosen
        .into_iter()
        .filter(|&at| Some(at) != roles.pivot.map(|pivot| pivot.at))
        .collect_vec();
    let headings = joined(call, table, &rest, origin)?;
    let source = |heading: &Heading| table.columns[heading.column].clone();
    let mut sources = headings.iter().map(source).collect_vec();
    let (mut table, mut columns) = match roles.pivot {
        Some(pivot) => {
            let (table, columns) = pivoted(roles, pivot, &headings)?;
            let keys = columns.iter().take_while(|(_, measure)| measure.is_none()).count();
            let of = |(at, (_, measure)): (usize, &Measured)| {
                sources[measure.map_or(at, |index| keys + index)].clone()
            };
            sources = columns.iter().enumerate().map(of).collect();
            (table, columns)
        }
        None => {
            let (table, place) = (picked(table, &rest), |at: usize| {
                rest.iter().position(|&other| other == at).expect("it was chosen")
            });
            let keys = named_keys.max(table.count_keys()).max(1);
            let moved = headings.into_iter().enumerate().map(|(index, heading)| {
                let (column, deviation) = (place(heading.column), heading.deviation.map(place));
                (Heading { column, deviation, ..heading }, (index >= keys).then_some(0))
            });
            (table, moved.collect())
        }
    };
    let keys = columns.iter().take_while(|(_, measure)| measure.is_none()).count();
    sort(roles, &mut table, &columns, keys);
    if call.has("best") {
        best::mark(call, &mut table, &columns, &sources)?;
    }
    apply_headings(call, &table, &mut columns, &sources)?;
    Ok(Some(table.arranged(keys, columns.into_iter().map(|(heading, _)| heading).collect())))
}

/// Puts the rows in the order of their keys' names, or in that of the first column of numbers.
fn sort(roles: &Roles, table: &mut Table, columns: &[Measured], keys: usize) {
    let first = columns[keys..].iter().find(|(heading, _)| heading.is_numeric);
    let value =
        |row: usize| Some(best::sort_key(&table.rows[row][first?.0.column].fact.value)?.to_f64());
    let mut order = (0..table.rows.len()).collect_vec();
    // The groups of a statistic have no order of their own.
    if roles.call.has("stat") && roles.pivot.is_some() && columns[0].0.is_numeric {
        order.sort_by_cached_key(|&row| best::sort_key(&table.rows[row][0].fact.value));
    }
    for key in (0..keys).rev() {
        let names =
            order.iter().map(|&row| column::name(&table.rows[row][key].fact.value)).collect_vec();
        // Rows that share a key which the order does not name stay together.
        let mut firsts = FxHashMap::default();
        let groups = names
            .iter()
            .enumerate()
            .map(|(at, name)| *firsts.entry(name).or_insert(at))
            .collect_vec();
        let mut indices = roles.order.indices(&names, |at| value(order[at]));
        if key + 1 < keys && indices.is_sorted() && !order.is_sorted() && roles.order.lists_names()
        {
            indices.sort_by_key(|&at| groups[at]);
        }
        order = indices.into_iter().map(|at| order[at]).collect();
    }
    table.rows = order.into_iter().map(|row| std::mem::take(&mut table.rows[row])).collect();
}

/// Applies `headings=` and `formats=`. They name a column as the table has it now, or as its source did.
fn apply_headings(
    call: &Call,
    table: &Table,
    columns: &mut [Measured],
    sources: &[String],
) -> Result<(), Refusal> {
    let known =
        sources.iter().chain(columns.iter().map(|(heading, _)| &table.columns[heading.column]));
    let known = known
        .chain(columns.iter().map(|(heading, _)| &heading.name))
        .unique()
        .cloned()
        .collect_vec();
    for key in ["formats", "headings"].into_iter().filter(|key| call.has(key)) {
        for (name, text) in names::pairs(&known, key, call.text(key), "the table")? {
            let wrong = |why| Refusal::call(format!("`{key}={}:{text}`: {why}", known[name]));
            for ((heading, _), source) in columns.iter_mut().zip(sources) {
                let is_shown_as =
                    [&heading.name, &table.columns[heading.column]].contains(&&known[name]);
                match key {
                    "formats" if is_shown_as || *source == known[name] => {
                        heading.style = Some(Style::format(&text).map_err(wrong)?)
                    }
                    "headings"
                        if is_shown_as
                            || (*source == known[name] && source.starts_with(&heading.name)) =>
                    {
                        heading.rename(text.trim()).map_err(wrong)?
                    }
                    // The one measure of a pivot is named over its columns.
                    "headings" if *source == known[name] => heading.group = text.trim().into(),
                    _ => {}
                }
            }
        }
    }
    Ok(())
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
                origin.path()
            ))
            .hint(format!("it joins `X_{ending}` to `X`, and `{ending}` to `mean`")));
        }
        for (mean, deviation) in pairs {
            let taken = headings[deviation].take().is_some_and(|taken| taken.deviation.is_none());
            let Some(heading) =
                headings[mean].as_mut().filter(|mean| taken && mean.deviation.is_none())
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
fn pivoted(
    roles: &Roles,
    pivot: Column,
    headings: &[Heading],
) -> Result<(Table, Vec<Measured>), Refusal> {
    let (keys, measures) = headings.split_at(count_keys(pivot, headings)?);
    let columns = keys.iter().map(|heading| Column { at: heading.column, ..pivot });
    columns.chain([pivot]).try_for_each(|column| column.check_as_key())?;
    let (source, groups) = (pivot.table, roles.groups(pivot));
    let parts =
        |heading: &Heading| [heading.column].into_iter().chain(heading.deviation).collect_vec();
    let (key_columns, value_columns) =
        (keys.iter().flat_map(parts).collect_vec(), measures.iter().flat_map(parts).collect_vec());
    let width = key_columns.len() + groups.names.len() * value_columns.len();

    // For each row of the pivot, the first row that it comes from, and the one for each group.
    let (mut places, mut rows) = (FxHashMap::default(), Vec::<(usize, Vec<Option<usize>>)>::new());
    for (row, &group) in groups.of_row.iter().enumerate() {
        let key = key_columns.iter().map(|&at| Column { at, ..pivot }.key(row)).collect_vec();
        let place = *places.entry(key).or_insert(rows.len());
        if width > MOST_COLUMNS || (place + 1) * width > MOST_CELLS {
            let message =
                format!("a pivot has at most {MOST_COLUMNS} columns and {MOST_CELLS} cells");
            return Err(Refusal::call(message).in_file(pivot.origin.path()));
        }
        if place == rows.len() {
            rows.push((row, vec![None; groups.names.len()]));
        }
        rows[place].1[group] = Some(row);
    }

    let (mut names, mut shown) = (Vec::new(), Vec::new());
    let mut add = |heading: Heading, measure, columns: Vec<String>| {
        let (column, deviation) = (names.len(), heading.deviation.map(|_| names.len() + 1));
        names.extend(columns);
        shown.push((Heading { column, deviation, ..heading }, measure));
    };
    for heading in keys {
        let columns = parts(heading).iter().map(|&at| source.columns[at].clone()).collect();
        add(heading.clone(), None, columns);
    }
    for (group, (index, measure)) in
        groups.names.iter().cartesian_product(measures.iter().enumerate())
    {
        // A claim types the name, so it keeps its hyphen.
        let typed = group.replacen('−', "-", usize::from(groups.ordered));
        let sources = parts(measure).into_iter().map(|at| source.columns[at].as_str());
        let (columns, name, over) = match measures {
            [_] => {
                let ending = |name: &str| {
                    format!("{typed}_{}", name.rsplit(['_', ' ', '.']).next().unwrap_or(name))
                };
                let over = if groups.is_terse() { pivot.name() } else { "" };
                (
                    [typed.clone()].into_iter().chain(sources.skip(1).map(ending)).collect(),
                    roles.looks.label(group).into(),
                    over.into(),
                )
            }
            _ => {
                let over = if groups.is_terse() {
                    format!("{} = {group}", pivot.name())
                } else {
                    roles.looks.label(group).into()
                };
                (
                    sources.map(|name| format!("{typed}_{name}")).collect(),
                    measure.name.clone(),
                    over,
                )
            }
        };
        add(Heading { name, group: over, ..measure.clone() }, Some(index), columns);
    }
    if let Some(name) = names.iter().duplicates().next() {
        let message = format!("the pivot would have two columns named `{}`", brief(name));
        return Err(Refusal::input(message).in_file(pivot.origin.path()));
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
