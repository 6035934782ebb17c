//! What differs between two versions of a value or of a table.

use std::collections::{BTreeMap, BTreeSet};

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

/// A table's rows, each under a name that no other has.
type Rows<'a> = Vec<(String, &'a [Cell])>;

/// Names each row by its first cell and any text after that, and by a count if several have the same.
fn named_rows(table: &Table) -> Rows<'_> {
    let is_text = |column: &usize| {
        *column == 0 || table.rows.iter().all(|row| row[*column].fact.value.exact().is_none())
    };
    let keys = (0..table.columns.len() - 1).take_while(is_text).count();
    let mut seen = BTreeMap::new();
    let named = table.rows.iter().map(|cells| {
        let key = cells[..keys].iter().map(|cell| &cell.fact.value).join(", ");
        match seen.entry(key.clone()).and_modify(|count| *count += 1).or_insert(1) {
            1 if keys > 0 => (key, &cells[..]),
            count => (format!("{key} #{count}").trim().into(), &cells[..]),
        }
    });
    named.collect()
}

fn best(rows: &Rows, column: usize) -> String {
    rows.iter().filter(|(_, cells)| cells[column].is_best).map(|(name, _)| name).join(" and ")
}

/// A short table is read as a ranking, from the largest.
fn rank(rows: &Rows, column: usize, cell: &Cell) -> Option<usize> {
    let number = cell.fact.value.exact().filter(|_| (3..=MOST).contains(&rows.len()))?;
    Some(1 + rows.iter().filter(|(_, row)| row[column].fact.value.exact() > Some(number)).count())
}

/// A line for each name that was added or removed, and the names that both have, in each order.
fn membership(kind: &str, old: Vec<&String>, new: Vec<&String>) -> (Vec<Line>, [String; 2]) {
    let mut lines = Vec::new();
    let sides = [(&new, &old, "absent", "present"), (&old, &new, "present", "absent")];
    let [new_order, old_order] = sides.map(|(names, others, was, is)| {
        let others: BTreeSet<_> = others.iter().collect();
        let (shared, only): (Vec<&String>, Vec<_>) =
            names.iter().partition(|name| others.contains(name));
        lines.extend(only.iter().map(|name| Line::new(format!("{kind} {name}"), was, is)));
        shared.iter().join("; ")
    });
    (lines, [old_order, new_order])
}

pub fn tables(old: &Table, new: &Table) -> Vec<Line> {
    let (before, after) = (named_rows(old), named_rows(new));
    let [old_columns, new_columns] = [old, new].map(|table| table.columns.iter().collect());
    let (mut lines, _) = membership("column", old_columns, new_columns);
    let (mut cells, earlier) = (Vec::new(), BTreeMap::from_iter(before.clone()));
    for (at, name) in new.columns.iter().enumerate() {
        let Some(was) = old.columns.iter().position(|other| other == name) else { continue };
        if best(&before, was) != best(&after, at) {
            lines.push(Line::new(format!("best in {name}"), best(&before, was), best(&after, at)));
        }
        cells.extend(after.iter().filter_map(|(key, row)| {
            let (old, new) = (&earlier.get(key)?[was], &row[at]);
            let mut line = values(format!("{key}: {name}"), &old.fact, &new.fact)?;
            let ranks = rank(&before, was, old).zip(rank(&after, at, new));
            if let Some((old, new)) = ranks.filter(|(old, new)| old != new) {
                line.old += &format!(" (rank {old} of {})", before.len());
                line.new += &format!(" (rank {new} of {})", after.len());
            }
            Some(line)
        }));
    }
    let [old_rows, new_rows] =
        [&before, &after].map(|rows| rows.iter().map(|row| &row.0).collect());
    let (rows, [was, is]) = membership("row", old_rows, new_rows);
    cells.extend(rows);
    if was != is && after.len() <= MOST {
        lines.push(Line::new("order".into(), was, is));
    }
    let more = cells.len().saturating_sub(MOST);
    lines.extend(cells.into_iter().take(MOST));
    lines.extend((more > 0).then(|| Line::new(format!("{more} more"), "…", "…")));
    lines
}
