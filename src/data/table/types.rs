//! The type of a column, or of an expression in a query.

use std::sync::Arc;

use itertools::Itertools;
use rusqlite::types::Value;

use super::amount::{Amount, Notation};
use super::{Column, Frame, cells, date, version};
use crate::data::number::{self, Mark};
use crate::number::{Dimension, Number, Unit};
use crate::tex::among;

/// The kind of a value, which decides how SQLite stores it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Always missing.
    #[default]
    Null,
    /// An integer, a decimal or a duration.
    Number,
    /// 0 or 1.
    Boolean,
    /// Text such as `2024-01-31` or `2024-01-31 21:30:00`.
    Date,
    /// The text of a [`version::key`].
    Version,
    Text,
    /// Known only while the query runs, as for a part of a JSON text.
    Unknown,
}

impl Kind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Number => "a number",
            Self::Boolean => "true or false",
            Self::Date => "a date",
            Self::Version => "a version",
            Self::Null | Self::Text | Self::Unknown => "text",
        }
    }
}

#[derive(Clone, Default)]
pub struct Type {
    pub kind: Kind,
    pub unit: Option<Unit>,
    pub notation: Notation,
    /// Whether words such as `timeout` may stand among its numbers or dates.
    pub has_words: bool,
    /// Whether it may hold an integer past 2⁶³.
    pub has_huge: bool,
    /// Whether its dates are written with a time, and whether some were typed with an offset.
    pub has_time: bool,
    pub has_offsets: bool,
    /// Whether its source has numbers beyond −1 or 1, so that it is not a fraction.
    pub is_large: bool,
    /// Whether it comes from a column of a file that has only one number.
    pub is_lone: bool,
    /// Whether it was multiplied by 100, so that it is a percentage however small it is.
    pub is_hundredfold: bool,
    /// Whether its last digits are rounding noise, as those of a mean are.
    pub is_approximate: bool,
    /// Whether `types` gives it, which settles any ambiguity.
    pub is_declared: bool,
    /// Whether `collate` says how its texts compare.
    pub is_collated: bool,
    /// The columns whose cells it takes unchanged.
    pub origins: Vec<Origin>,
}

/// A column, with the table that it is in.
#[derive(Clone)]
pub struct Origin {
    pub frame: Arc<Frame>,
    pub at: usize,
    pub column: Arc<Column>,
}

impl From<Kind> for Type {
    fn from(kind: Kind) -> Self {
        Self { kind, ..Self::default() }
    }
}

impl Type {
    /// The type of a number that is computed from this one and keeps its unit.
    pub fn measure(&self) -> Self {
        let Self { notation, is_large, is_lone, is_hundredfold, is_approximate, .. } = *self;
        Self {
            unit: self.unit.clone(),
            notation,
            is_large,
            is_lone,
            is_hundredfold,
            is_approximate,
            ..Kind::Number.into()
        }
    }

    /// The value of this type that a text spells. A date has a time if this type's dates have.
    pub fn read(&self, text: &str) -> Option<Value> {
        match self.kind {
            Kind::Number => {
                let amount = Amount::read(text, Mark::Point)?;
                let is_short = |notation| notation == Notation::ShortClock;
                let fits = amount.notation == Notation::Bare
                    || is_short(amount.notation) == is_short(self.notation);
                fits.then_some(sql_number(&amount.in_unit(self.unit.as_ref())?))
            }
            Kind::Boolean => boolean(text, true).map(Value::from),
            Kind::Date => {
                let moment = date::read(text).ok()??;
                Some(date::standard(moment, self.has_time || date::has_time(moment)).into())
            }
            Kind::Version => version::key(text).map(Value::Text),
            Kind::Null | Kind::Text | Kind::Unknown => Some(Value::Text(text.into())),
        }
    }
}

/// `true` or `yes`, in any letter case, or their opposites. Where a boolean `is_expected`, also
/// their first letters, and 1 or 0.
pub fn boolean(text: &str, is_expected: bool) -> Option<bool> {
    let count = if is_expected { 6 } else { 2 };
    let is_among =
        |words: [&str; 6]| words[..count].iter().any(|word| word.eq_ignore_ascii_case(text));
    let is_true = is_among(["true", "yes", "t", "y", "1", "1.0"]);
    (is_true || is_among(["false", "no", "f", "n", "0", "0.0"])).then_some(is_true)
}

pub fn sql_number(number: &Number) -> Value {
    let text = number
        .to_integer()
        .map_or_else(|| number::shortest(number.to_f64()), |whole| whole.to_string());
    cells::number(&text).try_into().expect("digits are UTF-8")
}

/// The unit that a column's name gives: `%`, a size or a time. The `%` of `95% CI` belongs to its number.
pub fn unit_of_name(name: &str) -> Option<Unit> {
    let mut words = name.split(|c: char| !c.is_alphanumeric());
    let is_word = |word: &str| among("pct percent percentage", &word.to_lowercase());
    let is_sign = |(at, _)| {
        let before = name[..at].trim_end();
        let stem = before.trim_end_matches(|c: char| c.is_ascii_digit());
        stem == before || stem.ends_with(char::is_alphabetic)
    };
    (words.any(is_word) || name.match_indices('%').any(is_sign))
        .then(Unit::percent)
        .or_else(|| size_or_time(name))
}

/// The unit of `ms`, `time_ms_mean` or `Size (GiB)`, but not of `ms_ssim`, `MB/s` or `year`.
fn size_or_time(name: &str) -> Option<Unit> {
    let words = name
        .split(|c: char| c.is_whitespace() || "_-.,()[]".contains(c))
        .filter(|word| !word.is_empty())
        .collect_vec();
    if name.contains('/') || words.iter().any(|word| word.eq_ignore_ascii_case("per")) {
        return None;
    }
    let unit = |(at, word): (usize, &&str)| {
        let is_last = at > 0 && at + 1 == words.len();
        let is_meant = match &*word.to_lowercase() {
            // These are more often billions, an effect size, or a part of a date.
            word if among("b d bit byte second minute hour hr day week month year yr", word) => {
                false
            }
            "min" | "h" => is_last && name.ends_with([')', ']']),
            "s" | "us" | "ns" | "ps" => is_last,
            _ => at > 0 || words.len() == 1,
        };
        Unit::read(word)
            .filter(|unit| is_meant && matches!(unit.dimension, Dimension::Size | Dimension::Time))
    };
    words.iter().enumerate().filter_map(unit).exactly_one().ok()
}
