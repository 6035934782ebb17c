//! The header that pandas writes for columns of two levels, such as `acc` over `mean` and `std`.
//!
//! It has a row for each level, and then often one that only names the index.

use itertools::Itertools;

use super::grid::Row;
use crate::data::text::Texts;

/// Makes one row of such a header, and says whether there was one. `starts_late` says that the
/// author has skipped lines, and so perhaps the upper level.
pub fn join(rows: &mut Vec<Row>, starts_late: bool) -> bool {
    let width = rows.iter().take(2).map(|row| row.cells.len()).max().unwrap_or(0);
    // How many columns a row names, if it names only the first few, and those are unnamed above.
    let index = |above: &Row, row: &Row| {
        let count = row.filled().count();
        let is_below_gap = above.filled().next().is_some_and(|first| first + 1 >= count);
        (count > 0
            && count < width
            && row.filled().eq(0..count)
            && is_below_gap
            && !row.has_number())
        .then_some(count)
    };
    let is_full = |row: &Row, from: usize| (from..width).all(|at| !cell(row, at).is_empty());
    let (levels, keys) = match &rows[..] {
        [top, lower, names, _, ..]
            if let Some(keys) = index(lower, names)
                && top.filled().next() == Some(keys)
                && is_full(lower, keys)
                && (cell(lower, keys - 1).is_empty() || !is_distinct(top, keys, width)) =>
        {
            (2, Some(keys))
        }
        [top, lower, _, ..]
            if let Some(keys @ 1..) = lower.filled().next()
                && is_full(top, keys)
                && is_full(lower, keys)
                && !lower.has_number()
                && !is_distinct(top, keys, width) =>
        {
            (2, None)
        }
        [lower, names, _, ..]
            if let Some(keys) = index(lower, names)
                && starts_late
                && lower.filled().next() == Some(keys) =>
        {
            (1, Some(keys))
        }
        _ => return false,
    };
    let header = rows.drain(..levels + usize::from(keys.is_some())).collect_vec();
    let (top, lower) = (&header[0], &header[levels - 1]);
    let count = keys.or(lower.filled().next()).unwrap_or(0);
    // In a workbook, a merged name stands only above its first column.
    let upper =
        |at: usize| (count..=at).rev().map(|at| cell(top, at)).find(|name| !name.is_empty());
    let needs_upper = levels == 2 && !(count..width).map(upper).all_equal();
    let mut cells = Texts::default();
    for at in 0..width {
        match upper(at).filter(|_| needs_upper || (levels == 2 && lower.has_number())) {
            _ if at < count => cells.push(cell(header.get(levels).unwrap_or(top), at)),
            Some(upper) => cells.push(&format!("{upper}_{}", cell(lower, at))),
            None => cells.push(cell(lower, at)),
        }
    }
    rows.insert(0, Row { line: top.line, cells, ..Row::default() });
    true
}

fn cell(row: &Row, at: usize) -> &str {
    if at < row.cells.len() { row.cells.get(at) } else { "" }
}

/// Whether the row could name these columns alone.
fn is_distinct(row: &Row, from: usize, width: usize) -> bool {
    (from..width).map(|at| cell(row, at)).chain([""]).all_unique()
}
