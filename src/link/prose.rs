//! The queries that are offered for numbers in prose. Prose has no labels, so nothing is tied.

use itertools::Itertools;

use super::amount::Amount;
use super::dataset::Dataset;
use super::source::Source;
use crate::claims::Quantity;

/// Only a number with at least as many digits as this is looked for in all the data.
const DIGITS: f64 = 10_000.0;
/// No other number of the data may lie within this many units of its last digit, or chance could explain it.
const CLEARANCE: f64 = 30.0;

/// The query of the one cell of the data that a number can be.
pub fn query(quantity: &Quantity, datasets: &[Dataset]) -> Option<String> {
    let amount = Amount::read(quantity, None)?;
    let is_year = quantity.integer().is_some_and(|number| (1900..2100).contains(&number));
    if amount.number.abs() < DIGITS * 2.0 * amount.slack || amount.number % 100.0 == 0.0 || is_year
    {
        return None;
    }
    let measures = datasets
        .iter()
        .flat_map(|data| data.views[0].measures.iter().map(move |measure| (data, measure)));
    let near = measures.filter_map(|(data, measure)| {
        let (low, high) = amount.range(&data.fields[measure.field], false)?;
        let margin = CLEARANCE * (high - low);
        let count = measure.count(low - margin, high + margin);
        (count > 0).then_some((data, measure, low..=high, count))
    });
    let (data, measure, range, count) = near.exactly_one().ok()?;
    let row =
        measure.values.iter().position(|value| range.contains(value)).filter(|_| count == 1)?;
    let key = data.views[0].keys.iter().find(|key| !key.contains(&measure.field))?;
    Source::query(&[&Source::new(data, key, row, measure.field)])
}
