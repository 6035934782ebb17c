//! The type of a column, or of an expression in a query.

use std::sync::Arc;

use rusqlite::types::Value;

use super::amount::{Amount, Notation};
use super::{Column, Frame, cells, date, version};
use crate::data::number::{self, Mark};
use crate::number::{Number, Unit};

/// What a value is to SQLite follows from this.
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
    /// Whether it comes from numbers beyond −1 or 1, which are no fractions.
    pub is_large: bool,
    /// Whether it comes from a column of a file that has only one number.
    pub is_lone: bool,
    /// Whether it was multiplied by 100, and so is no fraction either, however it is divided.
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
    /// The type of a number that is computed from this one, and is measured as it is.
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
                amount
                    .in_unit(self.unit.as_ref())
                    .filter(|_| fits)
                    .map(|number| sql_number(&number))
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
    let is_among = |words: [&str; 6]| {
        words
            .iter()
            .take(if is_expected { 6 } else { 2 })
            .any(|word| word.eq_ignore_ascii_case(text))
    };
    let is_true = is_among(["true", "yes", "t", "y", "1", "1.0"]);
    (is_true || is_among(["false", "no", "f", "n", "0", "0.0"])).then_some(is_true)
}

pub fn sql_number(number: &Number) -> Value {
    let text = number
        .to_integer()
        .map_or_else(|| number::shortest(number.to_f64()), |whole| whole.to_string());
    cells::number(&text).try_into().expect("digits are UTF-8")
}

/// `%`, if that is a whole word of a column's name. The `%` of `95% CI` belongs to its number.
pub fn unit_of_name(name: &str) -> Option<Unit> {
    let mut words = name.split(|c: char| !c.is_alphanumeric());
    let is_word = |word: &str| {
        ["pct", "percent", "percentage"].iter().any(|known| known.eq_ignore_ascii_case(word))
    };
    let is_sign = |(at, _)| {
        !name[..at].trim_end().ends_with(|c: char| c.is_ascii_digit())
            || name[..at]
                .trim_end()
                .trim_end_matches(|c: char| c.is_ascii_digit())
                .ends_with(char::is_alphabetic)
    };
    (words.any(is_word) || name.match_indices('%').any(is_sign)).then(Unit::percent)
}
