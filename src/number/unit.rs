//! Units of measure. Shares, sizes and times convert; any other unit is only a name.

use std::borrow::Cow;
use std::fmt;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Number, words};

/// What a unit measures. Two units convert only if this is the same.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dimension {
    /// `fraction` or `%`
    Share,
    /// `thousand`, `million` and so on: a column that is stored in multiples.
    Multiple,
    Size,
    Time,
    /// Such as `kg` or `EUR`.
    Other,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Unit {
    /// The usual spelling.
    name: Cow<'static, str>,
    pub dimension: Dimension,
    /// How many fractions, ones, bytes or seconds it is: digits, and a power of ten.
    size: (u64, i64),
}

/// The spellings of each unit, the usual one first. A word may also have a capital or a plural.
/// A year has 365.25 days, and a month is a twelfth of that.
const UNITS: [(&str, Dimension, u64, i64); 28] = {
    use Dimension::{Share, Size, Time};
    [
        ("fraction", Share, 1, 0),
        ("% percent pct", Share, 1, -2),
        ("bit", Size, 125, -3),
        ("kbit kilobit", Size, 125, 0),
        ("Mbit megabit", Size, 125, 3),
        ("Gbit gigabit", Size, 125, 6),
        ("B byte", Size, 1, 0),
        ("kB KB kilobyte", Size, 1, 3),
        ("MB megabyte", Size, 1, 6),
        ("GB gigabyte", Size, 1, 9),
        ("TB terabyte", Size, 1, 12),
        ("PB petabyte", Size, 1, 15),
        ("KiB kiB kibibyte", Size, 1 << 10, 0),
        ("MiB mebibyte", Size, 1 << 20, 0),
        ("GiB gibibyte", Size, 1 << 30, 0),
        ("TiB tebibyte", Size, 1 << 40, 0),
        ("PiB pebibyte", Size, 1 << 50, 0),
        ("ps picosecond", Time, 1, -12),
        ("ns nanosecond", Time, 1, -9),
        ("µs μs us microsecond", Time, 1, -6),
        ("ms msec millisecond", Time, 1, -3),
        ("s sec second", Time, 1, 0),
        ("min minute", Time, 60, 0),
        ("h hr hrs hour", Time, 3600, 0),
        ("d day", Time, 86_400, 0),
        ("week", Time, 604_800, 0),
        ("month", Time, 2_629_800, 0),
        ("year yr", Time, 31_557_600, 0),
    ]
};

static BY_SPELLING: LazyLock<FxHashMap<&str, Unit>> = LazyLock::new(|| {
    let units = UNITS.into_iter().flat_map(|(spellings, dimension, digits, power)| {
        let name = spellings.split(' ').next().unwrap_or(spellings).into();
        let unit = Unit { name, dimension, size: (digits, power) };
        spellings.split(' ').map(move |spelling| (spelling, unit.clone()))
    });
    units.collect()
});

impl Unit {
    /// A share of 1.
    pub fn fraction() -> Self {
        Self::named("fraction")
    }

    pub fn percent() -> Self {
        Self::named("%")
    }

    pub fn is_percent(&self) -> bool {
        &*self.name == "%"
    }

    /// Any unit that an author declares.
    pub fn named(name: &str) -> Self {
        let other =
            || Self { name: name.to_owned().into(), dimension: Dimension::Other, size: (1, 0) };
        Self::read(name).unwrap_or_else(other)
    }

    /// A unit that converts, if the text is that and nothing else.
    pub fn read(text: &str) -> Option<Self> {
        if let Some(unit) = BY_SPELLING.get(text) {
            return Some(unit.clone());
        }
        let word = Some(text.strip_suffix('s').unwrap_or(text)).filter(|word| word.len() > 2)?;
        let word = word.to_ascii_lowercase();
        match words::power(&word) {
            Some(power) => {
                Some(Self { name: word.into(), dimension: Dimension::Multiple, size: (1, power) })
            }
            None => BY_SPELLING.get(word.as_str()).cloned(),
        }
    }

    /// Whether a heading such as `time_ms` or `Share (%)` says this unit already.
    pub fn is_named_in(&self, heading: &str) -> bool {
        let mut words = heading.split(|c: char| !c.is_alphanumeric());
        heading.contains('%') && *self == Self::percent()
            || words.any(|word| {
                word.eq_ignore_ascii_case(&self.name) || Self::read(word).as_ref() == Some(self)
            })
    }

    /// How many fractions, ones, bytes or seconds one of it is.
    pub fn size(&self) -> Number {
        Number::decimal(self.size.0, self.size.1)
    }

    /// The same amount in another unit, unless that measures something else.
    pub fn convert(&self, amount: &Number, into: &Self) -> Option<Number> {
        match self.dimension {
            _ if self == into => Some(amount.clone()),
            Dimension::Other => None,
            dimension if dimension != into.dimension => None,
            _ => (amount * &self.size()).divided_by(&into.size()),
        }
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::{Number, Unit};

    #[test]
    fn sizes_times_and_shares_convert_within_their_kind() {
        for (amount, from, into, converted) in [
            ("1536", "bytes", "KiB", Some("1.5")),
            ("2", "GB", "MB", Some("2000")),
            ("90", "Minutes", "h", Some("1.5")),
            ("0.8", "%", "fraction", Some("0.008")),
            ("1.5", "billion", "millions", Some("1500")),
            ("3", "kg", "kg", Some("3")),
            ("3", "kg", "lb", None),
            ("3", "s", "B", None),
            ("3", "Mb", "MB", None),
        ] {
            let amount = Number::read(amount).unwrap();
            let got = Unit::named(from).convert(&amount, &Unit::named(into));
            assert_eq!(got, converted.and_then(Number::read), "{from} in {into}");
        }
    }
}
