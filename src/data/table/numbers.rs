//! A column of numbers whose cells have units, or stand among words, brought to one unit.

use itertools::Itertools;
use rusqlite::types::Value;

use super::amount::{Amount, Notation};
use super::infer::{Distinct, Parsed};
use super::types::{Kind, Type, sql_number};
use crate::data::number::{Mark, has_digit};
use crate::data::text::quoted;
use crate::diagnostic::Refusal;
use crate::number::{Dimension, Unit};

pub const SHORT_CLOCK: &str = "may be hours and minutes, or minutes and seconds";

pub fn short_clock_hint(advice: &str) -> String {
    format!("give the unit of the last field, `min` or `s`: {advice}")
}

impl Distinct<'_> {
    /// Where a number `is_expected`, it may have zeros in front.
    pub fn amounts(&self, is_expected: bool) -> Vec<Option<Amount>> {
        let read = |&(text, mark, _): &(&str, Mark, usize)| {
            let unpadded = || text.trim_start_matches('0');
            Amount::read(text, mark).or_else(|| match unpadded() {
                _ if !is_expected || text.is_empty() => None,
                "" => Amount::read("0", mark),
                digits => Amount::read(digits, mark),
            })
        };
        self.cells.iter().map(read).collect()
    }

    pub fn numbers(
        &self,
        amounts: Vec<Option<Amount>>,
        declared: Option<Unit>,
    ) -> Result<Parsed, Refusal> {
        let all = || {
            amounts.iter().enumerate().filter_map(|(index, amount)| Some((index, amount.as_ref()?)))
        };
        let units =
            all().filter_map(|(_, amount)| amount.unit.clone()).dedup().take(2).collect_vec();
        let notation = all().map(|(_, amount)| amount.notation).max().unwrap_or_default();
        let notation = if units.len() > 1 { Notation::Converted } else { notation };
        // A `55` beside `45%` or `9 ms` has most likely lost its unit.
        let is_bare = |(_, amount): &(usize, &Amount)| {
            amount.notation == Notation::Bare && !amount.number.is_zero()
        };
        if let Some((marked, amount)) = all().find(|(_, amount)| amount.notation != Notation::Bare)
            && let Some((bare, _)) = all().find(is_bare).filter(|_| declared.is_none())
        {
            let unit = match &amount.unit {
                _ if notation == Notation::Percent => "%".into(),
                unit => unit.as_ref().map_or("s".into(), Unit::to_string),
            };
            let what =
                format!("has no `{unit}`, but {} in its column has", quoted(self.cells[marked].0));
            return Err(self.error(bare, &what).hint(self.unit_advice(&unit)));
        }
        // Beside `1:02:03`, `59:30` is minutes and seconds, but `09:30` may be a time of day.
        let mut short = all().filter(|(_, amount)| {
            amount.notation == Notation::ShortClock && notation == Notation::Converted
        });
        let is_minutes = |(_, amount): (usize, &Amount)| {
            amount.number >= (24 * 60).into() || amount.number.to_integer().is_none()
        };
        if let Some((index, _)) =
            short.clone().next().filter(|_| declared.is_none() && !short.any(is_minutes))
        {
            return Err(self
                .error(index, SHORT_CLOCK)
                .hint(short_clock_hint(&self.unit_advice("s"))));
        }
        let unit = declared.clone().or_else(|| match (units.first()?, notation) {
            (unit, Notation::Converted) => {
                Unit::read(if unit.dimension == Dimension::Size { "B" } else { "s" })
            }
            (unit, _) => Some(unit.clone()),
        });
        let is_last_field =
            unit.as_ref().is_none_or(|unit| ["min", "s"].contains(&&*unit.to_string()));
        let in_unit = |amount: &Amount| {
            amount
                .in_unit(unit.as_ref())
                .filter(|_| is_last_field || amount.notation != Notation::ShortClock)
        };
        if let Some((index, _)) = all().find(|(_, amount)| in_unit(amount).is_none()) {
            return Err(self.error(index, "cannot be converted to the unit of its column"));
        }
        // With a declared unit, a bare number in a query means that unit.
        let notation = match notation {
            Notation::Percent | Notation::Converted if declared.is_some() => Notation::Suffixed,
            notation => notation,
        };
        let r#type = Type { unit: unit.clone(), notation, ..Kind::Number.into() };
        Ok(self.each(r#type, |index, text| match &amounts[index] {
            Some(amount) => in_unit(amount).map(|number| sql_number(&number)),
            None if has_digit(text) => None,
            None => text.parse().ok().filter(|real: &f64| real.is_infinite()).map(Value::Real),
        }))
    }
}
