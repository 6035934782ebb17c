//! What differs between two versions of a value or of a table.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Line;
use crate::catalog::{Cell, Fact, Table};
use crate::number::Style;

/// The most cells of one table that are listed.
const MOST: usize = 50;

/// Both values, to as few digits as tell them apart, unless they are the same.
pub fn values(what: String, old: &Fact, new: &Fact) -> Option<Line> {
    let is_same = match (old.value.exact(), new.value.exact()) {
        (Some(a), Some(b)) => a == b && old.value.unit() == new.value.unit(),
        _ => old.value.plain() == new.value.plain(),
    };
    let text = |fact: &Fact, digits: u32| match fact.value.plain().len() {
        _ if fact.is_missing() => "missing".into(),
        length if length <= digits as usize + 4 || fact.value.is_integer() => {
            fact.value.unrounded().filter(|_| digits > 4).unwrap_or(fact.value.to_string())
        }
        _ => fact.value.styled(Style { digits: Some(digits), ..Style::default() }).to_string(),
    };
    let (old, new) = [4, 8, 100]
        .into_iter()
        .map(|digits| (text(old, digits), text(new, digits)))
        .find(|(old, new)| old != new)
        .filter(|_| !is_same)?;
    Some(Line { what, old, new })
}

/// Each row by its first cell and any text after that, and by a count if several have the same.
fn keyed(table: &Table) -> Vec<(String, &[Cell])> {
    let is_text = |column: &usize| {
        *column == 0 || table.rows.iter().all(|row| row[*column].fact.value.exact().is_none())
    };
    let (keys, mut seen) =
        ((0..table.columns.len() - 1).take_while(is_text).count(), BTreeMap::new());
    let row = |cells: &'_ [Cell]| {
        let key = cells[..keys].iter().map(|cell| cell.fact.value.to_string()).join(", ");
        match seen.entry(key.clone()).and_modify(|count| *count += 1).or_insert(1) {
            1 if keys > 0 => key,
            count => format!("{key} #{count}").trim().into(),
        }
    };
    table
        .rows
        .iter()
        .map(|cells| &cells[..])
        .map(row)
        .zip(table.rows.iter().map(|cells| &cells[..]))
        .collect()
}

pub fn tables(old: &Table, new: &Table) -> Vec<Line> {
    let line = |what: String, old: &str, new: &str| Line { what, old: old.into(), new: new.into() };
    let (before, after) = (keyed(old), keyed(new));
    let (mut lines, earlier): (Vec<Line>, BTreeMap<_, _>) =
        (Vec::new(), before.iter().cloned().collect());
    let later: BTreeMap<_, _> = after.iter().cloned().collect();
    let mut cells = Vec::new();
    for (at, name) in new.columns.iter().enumerate() {
        let Some(was) = old.columns.iter().position(|other| other == name) else {
            lines.push(line(format!("column {name}"), "absent", "present"));
            continue;
        };
        let best = |rows: &[(String, &[Cell])], at: usize| {
            rows.iter().filter(|(_, cells)| cells[at].is_best).map(|(key, _)| key).join(" and ")
        };
        if best(&before, was) != best(&after, at) {
            lines.push(line(format!("best in {name}"), &best(&before, was), &best(&after, at)));
        }
        // A short list is read as a ranking, from the largest.
        let rank = |rows: &[(String, &[Cell])], at: usize, cell: &Cell| {
            let number = cell.fact.value.exact().filter(|_| (3..=MOST).contains(&rows.len()))?;
            Some(
                1 + rows
                    .iter()
                    .filter(|(_, cells)| cells[at].fact.value.exact() > Some(number))
                    .count(),
            )
        };
        for (key, row) in &after {
            let Some(old_row) = earlier.get(key) else { continue };
            let Some(mut changed) =
                values(format!("{key}: {name}"), &old_row[was].fact, &row[at].fact)
            else {
                continue;
            };
            if let Some((a, b)) = rank(&before, was, &old_row[was])
                .zip(rank(&after, at, &row[at]))
                .filter(|(a, b)| a != b)
            {
                changed.old += &format!(" (rank {a} of {})", before.len());
                changed.new += &format!(" (rank {b} of {})", after.len());
            }
            cells.push(changed);
        }
    }
    lines.extend(
        old.columns
            .iter()
            .filter(|name| !new.columns.contains(name))
            .map(|name| line(format!("column {name}"), "present", "absent")),
    );
    cells.extend(
        after
            .iter()
            .filter(|(key, _)| !earlier.contains_key(key))
            .map(|(key, _)| line(format!("row {key}"), "absent", "present")),
    );
    cells.extend(
        before
            .iter()
            .filter(|(key, _)| !later.contains_key(key))
            .map(|(key, _)| line(format!("row {key}"), "present", "absent")),
    );
    let order = |rows: &[(String, &[Cell])], others: &BTreeMap<String, &[Cell]>| {
        rows.iter().map(|(key, _)| key).filter(|key| others.contains_key(*key)).join("; ")
    };
    let (was, is) = (order(&before, &later), order(&after, &earlier));
    if was != is && after.len() <= MOST {
        lines.push(line("order".into(), &was, &is));
    }
    let more = cells.len().saturating_sub(MOST);
    lines.extend(cells.into_iter().take(MOST));
    lines.extend((more > 0).then(|| line(format!("{more} more"), "…", "…")));
    lines
}
