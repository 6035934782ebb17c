//! Which missing values a chart shows as gaps, and which are no gaps at all.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::scene::Datum;

/// Whether some series has two data at one position.
pub fn has_repeats(series: &[Vec<Datum>]) -> bool {
    series.iter().any(|data| !data.iter().map(|datum| datum.x.to_bits()).all_unique())
}

/// Gives each series a missing value wherever only others have a row, so that an absent bar is not
/// taken for zero. Series that share no position stay as they are.
pub fn fill(series: &mut [Vec<Datum>]) {
    let places =
        |data: &Vec<Datum>| data.iter().map(|datum| datum.x as usize).collect::<BTreeSet<_>>();
    let all: BTreeSet<usize> = series.iter().flat_map(places).collect();
    if all.len() == series.iter().map(Vec::len).sum::<usize>() {
        return;
    }
    for data in series {
        let gaps = &all - &places(data);
        data.extend(gaps.into_iter().map(|x| Datum { x: x as f64, ..Datum::default() }));
    }
}

/// Drops the empty cells that a log has because it writes each series on rows of its own: those at
/// a position where the series has a value, and all of a series that no two neighbouring rows hold.
/// The data are in order.
pub fn close(data: &mut Vec<Datum>, has_rows_to_itself: bool) {
    let values = data.iter().filter(|datum| datum.y.is_some());
    let filled: BTreeSet<u64> = values.map(|datum| datum.x.to_bits()).collect();
    data.retain(|datum| datum.y.is_some() || !filled.contains(&datum.x.to_bits()));
    let is_sparse =
        filled.len() > 2 && data.iter().tuple_windows().all(|(a, b)| a.y.and(b.y).is_none());
    data.retain(|datum| datum.y.is_some() || !(is_sparse || has_rows_to_itself));
}

/// Joins the parts of one line that differ in their dashes, if each ends before the next starts.
pub fn join(parts: &mut [Vec<Datum>]) {
    let reach = |at: usize| Some((parts[at].first()?.x, parts[at].last()?.x, at));
    let reaches =
        (0..parts.len()).filter_map(reach).sorted_by(|a, b| a.0.total_cmp(&b.0)).collect_vec();
    if reaches.iter().tuple_windows().all(|(one, next)| one.1 < next.0) {
        for ((.., one), (.., next)) in reaches.into_iter().tuple_windows() {
            let last = parts[one].last().cloned();
            parts[next].splice(..0, last);
        }
    }
}
