//! Numbers that are typed with their unit: `45%`, `658.44 GiB`, `1:02:03` and `2 days 01:30:00`.

use crate::data::number::{self, Mark};
use crate::number::{Dimension, Number, Unit};

#[derive(Debug, Clone, PartialEq)]
pub struct Amount {
    pub number: Number,
    pub unit: Option<Unit>,
    pub notation: Notation,
}

/// How the numbers of a column are typed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Notation {
    #[default]
    Bare,
    /// `45%`, which is 0.45.
    Percent,
    /// With one unit after each.
    Suffixed,
    /// `9:05`, which may be hours or minutes. It is counted in the unit of its last field.
    ShortClock,
    /// With several units, or as `1:02:03`. It is counted in bytes or seconds.
    Converted,
}

impl Amount {
    pub fn read(text: &str, mark: Mark) -> Option<Self> {
        if let Some(plain) = number::plain(text, mark) {
            let number = number::value(&plain).exact()?.clone();
            let unit = plain.ends_with('%').then(Unit::fraction);
            let notation = if unit.is_some() { Notation::Percent } else { Notation::Bare };
            return Some(Self { number, unit, notation });
        }
        if text.len() > 60 || !text.starts_with(|c: char| c.is_ascii_digit() || "-+.".contains(c)) {
            return None;
        }
        suffixed(text, mark).or_else(|| duration(text))
    }

    /// The number that it is in a column of this unit.
    pub fn in_unit(&self, unit: Option<&Unit>) -> Option<Number> {
        match (&self.unit, unit) {
            (None, _) => Some(self.number.clone()),
            (Some(from), Some(into)) => from.convert(&self.number, into),
            (Some(_), None) => (self.notation == Notation::Percent).then(|| self.number.clone()),
        }
    }
}

fn suffixed(text: &str, mark: Mark) -> Option<Amount> {
    let (digits, suffix) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    // `7B` is more likely a model, `3d` a kind of plot, and `1980s` a decade.
    let is_decade = suffix == "s" && digits.len() == 4 && digits.ends_with('0');
    if digits.trim_end() == digits && (matches!(suffix, "B" | "d") || is_decade) {
        return None;
    }
    let unit = Unit::read(suffix)
        .filter(|unit| matches!(unit.dimension, Dimension::Size | Dimension::Time))?;
    let number = Number::read(&number::plain(digits.trim_end(), mark)?)?;
    Some(Amount { number, unit: Some(unit), notation: Notation::Suffixed })
}

/// A clock's fields, after any days as Python and pandas write them, or the `1m30.5s` of `time`.
fn duration(text: &str) -> Option<Amount> {
    let field = |digits: &str| {
        let is_plain = digits.starts_with(|c: char| c.is_ascii_digit())
            && digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        Number::read(digits).filter(|_| is_plain)
    };
    let seconds = |number| Amount { number, unit: Unit::read("s"), notation: Notation::Converted };
    if !text.contains(':') {
        let (mut rest, mut total, mut count) = (text, Number::from(0), 0);
        for (suffix, size) in [("h", 3600), ("min", 60), ("m", 60), ("s", 1)] {
            if let Some((digits, after)) = rest.split_once(suffix) {
                total = &total + &(&field(digits.trim())? * &size.into());
                (rest, count) = (after, count + 1);
            }
        }
        return (rest.is_empty() && count > 1).then(|| seconds(total));
    }
    let (days, clock) = match text.split_once(" day") {
        Some((days, rest)) => {
            (Some(Number::read(days)?), rest.trim_start_matches(['s', ',', ' ', '+']))
        }
        None => (None, text),
    };
    let (sign, clock) = clock.strip_prefix('-').map_or((1, clock), |rest| (-1, rest));
    let (mut total, fields) = (Number::from(0), clock.split(':').count());
    for (at, digits) in clock.split(':').enumerate() {
        let (value, whole) = (field(digits)?, digits.split('.').next()?);
        if (at > 0 && (whole.len() != 2 || value >= 60.into()))
            || (at + 1 < fields && whole != digits)
        {
            return None;
        }
        total = &(&total * &60.into()) + &value;
    }
    let number = &total * &sign.into();
    match (fields, days) {
        (2, None) => Some(Amount { number, unit: None, notation: Notation::ShortClock }),
        (3, days) => Some(seconds(&number + &(&days.unwrap_or(0.into()) * &86_400.into()))),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_are_seconds_however_they_are_typed() {
        for (text, seconds) in [
            ("1:02:03.5", Some("3723.5")),
            ("-00:00:30", Some("-30")),
            ("1 day, 0:00:01", Some("86401")),
            ("2 days 01:00:00", Some("176400")),
            ("-1 days +23:00:00", Some("-3600")),
            ("1m30.5s", Some("90.5")),
            ("1h 30min", Some("5400")),
            ("250ms", Some("0.25")),
            ("1:75:00", None),
            ("3:1", None),
            ("5m", None),
            ("1980s", None),
            ("3d", None),
            ("2 GiB", None),
        ] {
            let read = Amount::read(text, Mark::Point)
                .and_then(|amount| amount.in_unit(Unit::read("s").as_ref()));
            assert_eq!(read, seconds.and_then(Number::read), "{text}");
        }
    }
}
