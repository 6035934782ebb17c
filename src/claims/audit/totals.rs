//! Checks a typed table's row of totals against its other rows.

use itertools::Itertools;

use super::consistency::Derived;
use crate::claims::{Entry, Table};
use crate::number::{Number, Scale, Style, grouped};
use crate::tex::among;

/// Words of a header whose column does not add up.
const NOT_ADDITIVE: &str = "average avg mean median mode sd std per rate ratio unique distinct";

/// Each cell of a row called Total that should be a sum, by its row and its index in that.
pub fn check(table: &Table) -> Vec<((usize, usize), Derived)> {
    let is_total = |text: &str| {
        let text = text.trim().trim_end_matches(':');
        ["total", "totals", "sum", "grand total"].iter().any(|name| name.eq_ignore_ascii_case(text))
    };
    if !table.rows.iter().flatten().any(|cell| is_total(&cell.passage.text)) {
        return Vec::new();
    }
    let (entries, mut found) = (table.entries(), Vec::new());
    let is_sum = |label: &String| is_total(label) || label.to_lowercase().contains("subtotal");
    let is_part = |entry: &&Entry| !entry.labels.iter().any(is_sum);
    let columns =
        entries.iter().into_group_map_by(|entry| entry.column).into_values().collect_vec();
    for column in &columns {
        for (at, total) in column.iter().enumerate().filter(|(_, entry)| !is_part(entry)) {
            // It may sum the rows since the last total, all those above it, or those below.
            let (above, below) = (column[..at].iter().copied(), column[at + 1..].iter().copied());
            let groups = [
                above.clone().rev().take_while(is_part).collect_vec(),
                above.filter(is_part).collect(),
                below.take_while(is_part).collect(),
            ];
            let groups = groups.iter().filter(|parts| parts.len() > 1);
            let mut verdicts = groups.filter_map(|parts| compare(total, parts, &columns));
            let Some(first) = verdicts.next() else { continue };
            let range = total.quantities[0].label.clone();
            let typed = &table.cell(total).passage.text[range.clone()];
            let sum = first.err().filter(|_| verdicts.all(|other| other.is_err()));
            let error = sum.map(|sum| format!("the rows add up to {sum}, not to {typed}"));
            found.push((total.at, Derived { range, error }));
        }
    }
    found
}

/// The error is the right sum. `None` if the total may be an average, which cannot be checked.
fn compare(total: &Entry, parts: &[&Entry], columns: &[Vec<&Entry>]) -> Option<Result<(), String>> {
    let ((said, step), first) = (total.amount()?, &total.quantities[0]);
    let amounts = parts.iter().map(|part| part.amount()).collect::<Option<Vec<_>>>()?;
    let add = |(sum, steps), (amount, step): &(Number, Number)| (&sum + amount, &steps + step);
    let (sum, steps) = amounts.iter().fold((Number::from(0), step), add);
    // Counts are exact, and anything else may be rounded.
    let are_counts = parts.iter().chain([&total]).all(|entry| {
        let quantity = &entry.quantities[0];
        entry.unit.is_none() && quantity.integer().is_some() && !quantity.is_measure()
    });
    if &(&sum - &said).abs() * &2.into() <= if are_counts { 0.into() } else { steps } {
        return Some(Ok(()));
    }
    let (least, most) = amounts.iter().map(|(amount, _)| amount).minmax().into_option()?;
    let is_between = least < &said && &said < most;
    if [least, most].contains(&&said)
        || (is_between && (!are_counts || is_average(total, parts, columns)))
    {
        return None;
    }
    let size =
        first.unit.as_ref().filter(|unit| !unit.is_percent()).map_or(1.into(), |unit| unit.size());
    let sum = sum.divided_by(&size)?.shifted(-first.scale.power());
    Some(Err(grouped(&Style::default().apply(&sum, first.place()?, Scale::One).mantissa(), ",")))
}

/// Whether the header names an average, or a whole number is the mean of the parts, either plain or
/// weighted by some column.
fn is_average(total: &Entry, parts: &[&Entry], columns: &[Vec<&Entry>]) -> bool {
    let number = |entry: &Entry| entry.amount().map_or(f64::NAN, |(amount, _)| amount.to_f64());
    let is_mean = |weight: &dyn Fn(&Entry) -> f64| {
        let sum: f64 = parts.iter().map(|part| weight(part) * number(part)).sum();
        // The parts and the total may each be rounded by a half.
        (sum / parts.iter().map(|part| weight(part)).sum::<f64>() - number(total)).abs() <= 1.0
    };
    let weight = |column: &[&Entry], part: &Entry| {
        let found = column.binary_search_by_key(&part.at.0, |other| other.at.0);
        found.map_or(f64::NAN, |at| number(column[at]))
    };
    let header = total.headers.join(" ").to_lowercase();
    let mut others = columns.iter().filter(|column| column[0].column != total.column);
    header.split(|c: char| !c.is_alphabetic()).any(|word| among(NOT_ADDITIVE, word))
        || is_mean(&|_| 1.0)
        || others.any(|column| is_mean(&|part| weight(column, part)))
}
