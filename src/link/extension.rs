//! What a match predicts for the rest of its table.
//!
//! If one column is a copy of some data, the labels of the other columns often name other rows of
//! that data. Where those mostly disagree, the data is more likely another run.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::dataset::Dataset;
use super::labels::FAIR;
use super::series::{Match, Named, Series};

/// A cell whose labels name a row of the data that the match does not use.
pub struct Prediction {
    /// Among the table's entries.
    pub entry: usize,
    pub value: f64,
    pub agrees: bool,
    /// Whether no label is only a faint abbreviation.
    pub is_named: bool,
}

/// `whole` has every cell of the table, with all its labels. Where several cells name one row, as
/// a time and a score do, one that agrees stands for them.
pub fn predictions(whole: &Series, data: &Dataset, one: &Match) -> Vec<Prediction> {
    let view = &data.views[one.view];
    let (key, measure) = (&view.keys[one.key], &view.measures[one.measure]);
    let code = |row: usize, field: usize| data.fields[field].codes[view.rows[row] as usize];
    let codes = |row: usize| key.iter().map(|&field| code(row, field)).collect_vec();
    let is_unused = |row: &usize| {
        one.pairs.iter().all(|pair| pair.row != *row) && measure.values[*row].is_finite()
    };
    let rows: FxHashMap<_, _> =
        (0..view.rows.len()).filter(is_unused).map(|row| (codes(row), row)).collect();
    let fields = key.iter().map(|&field| {
        let fixed = one.pairs.iter().map(|pair| code(pair.row, field)).all_equal_value().ok();
        (whole.named(data, field, &mut Default::default()), fixed)
    });
    let fields = fields.collect_vec();
    let predicted = whole.cells.iter().enumerate().filter_map(|(at, cell)| {
        let code = |(named, fixed): &(Vec<Named>, Option<u32>)| {
            named[at]
                .filter(|(_, likeness)| fixed.is_none() || *likeness >= FAIR)
                .map(|(code, _)| code)
                .or(*fixed)
        };
        let row = *rows.get(&fields.iter().map(code).collect::<Option<Vec<_>>>()?)?;
        let ((low, high), value) =
            (cell.amount.range(&data.fields[measure.field], one.is_percent)?, measure.values[row]);
        let is_named = fields.iter().all(|(named, fixed)| {
            fixed.is_some() || named[at].is_some_and(|(_, likeness)| likeness >= FAIR)
        });
        let agrees = (low..=high).contains(&value);
        Some((row, Prediction { entry: cell.slot.0, value, agrees, is_named }))
    });
    let by_row = predicted.into_group_map().into_values();
    by_row
        .filter_map(|all| all.into_iter().min_by_key(|one| !one.agrees))
        .sorted_by_key(|one| one.entry)
        .collect()
}
