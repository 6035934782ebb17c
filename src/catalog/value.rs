//! A single value, and how it is written.

use std::fmt;

use num_bigint::{BigInt, BigUint};

use crate::number::{self, Number, Numeral, Scale, Style, Unit};

/// A number or a piece of text. Integers and strings convert with `into`.
#[derive(Debug, Clone, PartialEq)]
pub struct Value {
    /// A number is written here as programs read it, and may be rounded.
    pub(super) text: String,
    /// What a claim is compared with.
    pub(super) exact: Option<Number>,
    pub(super) notation: Notation,
    /// What `exact` is measured in.
    pub(super) unit: Option<Unit>,
    /// Whether it comes from a column that has a number beyond −1 or 1, and so holds no fractions.
    pub(super) is_among_large: bool,
    /// Whether it is the only number of its column in a file, so that no others show its scale.
    pub(crate) is_lone: bool,
}

/// What is done to a value's text for a reader.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Notation {
    AsTyped,
    /// It has every digit of a float, of which a reader is shown only some.
    Computed,
    /// Thousands are separated from five digits on.
    Count,
    Grouped,
    /// `e21` is set as a power of ten.
    Scientific,
    /// `.961`
    NoZero,
    /// `< 0.001`, with the 1 at this place. The text is not rounded.
    Below {
        place: i64,
        is_percent: bool,
        has_zero: bool,
        is_spaced: bool,
    },
}

impl Value {
    /// A real number that is printed to this many decimal places. A claim may give more or fewer.
    pub fn real(number: f64, places: usize) -> Self {
        Self::rounded(number, places, Scale::One)
    }

    /// A share of 1 that is printed as a percentage, to this many decimal places.
    pub fn percent(share: f64, places: usize) -> Self {
        Self::rounded(share, places, Scale::Percent).in_column(Some(Unit::fraction()), false)
    }

    fn rounded(float: f64, places: usize, scale: Scale) -> Self {
        let Some(number) = Number::from_f64(float) else { return float.to_string().into() };
        let text =
            Style::default().apply(&number, scale.power() - places as i64, scale).to_string();
        Self::typed(number, text)
    }

    /// A number that is printed as a file has it. `text` has a decimal point and no separators.
    pub(crate) fn typed(number: Number, text: impl Into<String>) -> Self {
        Self { exact: Some(number), ..text.into().into() }
    }

    /// The same value as a cell of a column, which may have a unit, and numbers beyond −1 or 1.
    pub(crate) fn in_column(self, unit: Option<Unit>, is_among_large: bool) -> Self {
        Self { unit, is_among_large, ..self }
    }

    /// What the number is measured in. A text with `%` is the share of 1 that it stands for.
    pub(crate) fn unit(&self) -> Option<Unit> {
        self.unit.clone().or_else(|| self.text.ends_with('%').then(Unit::fraction))
    }

    /// Whether a `%` beside it takes it for a share of 1, if it has no unit.
    pub(crate) fn may_be_fraction(&self) -> bool {
        !self.is_among_large && self.exact().is_some_and(|number| number.abs() <= 1.into())
    }

    /// The number, unless this is text.
    pub(crate) fn exact(&self) -> Option<&Number> {
        self.exact.as_ref()
    }

    /// The nearest floating-point number, unless this is text.
    pub(crate) fn number(&self) -> Option<f64> {
        self.exact().map(Number::to_f64)
    }

    /// Whether this was made from an integer type.
    pub(super) fn is_count(&self) -> bool {
        self.notation == Notation::Count
    }

    /// Whether this is a whole number, and is written as one.
    pub(crate) fn is_integer(&self) -> bool {
        let is_whole = |number| Number::read(&self.text).as_ref() == Some(number);
        self.text.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit())
            && self.exact().is_some_and(is_whole)
    }

    /// The same value, marked as one that a query worked out in floating point.
    pub(crate) fn computed(self) -> Self {
        Self { notation: Notation::Computed, ..self }
    }

    pub(crate) fn is_computed(&self) -> bool {
        self.notation == Notation::Computed
    }

    /// For a reader, every digit of the number, if what is shown leaves some out.
    pub(crate) fn unrounded(&self) -> Option<String> {
        let (number, (shown, unit)) = (self.exact()?, self.numeral()?);
        let is_bound = matches!(self.notation, Notation::Below { .. });
        if shown.number == *number && !is_bound {
            return None;
        }
        let place = number.last_place().unwrap_or(shown.place.min(number.magnitude()) - 15);
        let numeral = Style::default().apply(number, place, shown.scale);
        let notation = if is_bound { Notation::Scientific } else { self.notation };
        let text = Self { text: format!("{numeral}{unit}"), notation, ..self.clone() }.grouped(",");
        Some(if numeral.number == *number { text } else { format!("≈ {text}") })
    }

    /// The value without separators, for a program.
    pub(crate) fn plain(&self) -> &str {
        &self.text
    }

    /// The digits and the power of ten, if the value is written with one.
    pub(crate) fn scientific(&self) -> Option<(&str, i64)> {
        let is_shown = self.exact.is_some() && !matches!(self.notation, Notation::Below { .. });
        let (digits, power) = self.text.split_once(['e', 'E']).filter(|_| is_shown)?;
        Some((digits, power.parse().ok()?))
    }

    /// The value for a reader, with `separator` between the thousands, if they are grouped.
    pub(crate) fn grouped(&self, separator: &str) -> String {
        let digits = self.text.trim_start_matches('-').bytes().take_while(u8::is_ascii_digit);
        match (self.notation, self.scientific()) {
            (Notation::Scientific, Some((digits, power))) => {
                format!("{digits}\u{a0}×\u{a0}10{}", number::superscript(power))
            }
            (Notation::Grouped, _) => number::grouped(&self.text, separator),
            (Notation::NoZero, _) => without_zero(&self.text),
            (Notation::Below { place, is_percent, has_zero, is_spaced }, _) => {
                let scale = if is_percent { Scale::Percent } else { Scale::One };
                let bound = Numeral { number: Number::decimal(1, place), place, scale }.to_string();
                let unit = self.numeral().map_or("", |(_, unit)| unit);
                let space = if is_spaced { "\u{a0}" } else { "" };
                format!("<{space}{}{unit}", if has_zero { bound } else { without_zero(&bound) })
            }
            (Notation::Count, _) if digits.count() >= 5 => number::grouped(&self.text, separator),
            _ => self.text.clone(),
        }
    }

    /// If its text has a unit of its own, as `1.5 GiB` and `1:02:03` have, its bytes or seconds.
    pub(crate) fn typed_amount(&self) -> Option<Number> {
        let has_unit = self.text.contains(':') || self.text.ends_with(char::is_alphabetic);
        Some(self.exact()? * &self.unit.as_ref().filter(|_| has_unit)?.size())
    }

    /// Integers are strings, because many readers of JSON round large numbers. So is a number with its unit.
    pub(super) fn to_json(&self) -> serde_json::Value {
        match self.number().filter(|_| !self.is_integer() && self.typed_amount().is_none()) {
            Some(number) => number.into(),
            None => self.plain().into(),
        }
    }
}

fn without_zero(text: &str) -> String {
    match text.split_once("0.") {
        Some((sign @ ("" | "-"), rest)) => format!("{sign}.{rest}"),
        _ => text.into(),
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.notation {
            Notation::Grouped | Notation::NoZero | Notation::Below { .. } => {
                f.pad(&self.grouped(",").replace('\u{a0}', " "))
            }
            _ => f.pad(&self.text),
        }
    }
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Value {
            fn from(integer: $integer) -> Self {
                let text = integer.to_string();
                Self { notation: Notation::Count, ..Self::typed(integer.into(), text) }
            }
        }
    )*};
}

from_integers!(u8, u16, u32, u64, u128, usize, i32, i64, i128, BigInt, BigUint);

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self {
            text,
            exact: None,
            notation: Notation::AsTyped,
            unit: None,
            is_among_large: false,
            is_lone: false,
        }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::tex;

    fn values() -> impl Strategy<Value = Value> {
        let typed = |(digits, places): (i64, i64)| {
            let number = Number::decimal(digits, -places);
            Value::typed(
                number.clone(),
                Numeral { number, place: -places, scale: Scale::One }.to_string(),
            )
        };
        let digits = || prop_oneof![-1100..1100i64, 99_940..100_060i64, any::<i64>()];
        prop_oneof![
            digits().prop_map(Value::from),
            (digits(), 0..25i64).prop_map(typed),
            (-1e6..1e6f64, 1..6usize).prop_map(|(number, places)| Value::real(number, places)),
            (0.0..1.0f64, 0..4usize).prop_map(|(share, places)| Value::percent(share, places)),
        ]
    }

    fn styles() -> impl Strategy<Value = Style> {
        use crate::number::Form::*;
        let forms = vec![Percent, Scientific, Grouped, Plain, NoZero];
        (0..3, 0..8u32, prop::option::of(prop::sample::select(forms))).prop_map(
            |(key, count, form)| Style {
                places: (key == 1).then_some(count),
                digits: (key == 2).then_some(count + 1),
                form,
            },
        )
    }

    fn passes(text: &str, value: &Value, style: Style) -> bool {
        Numeral::read(text).is_some_and(|said| said.is_true_of(value.exact().unwrap(), style))
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_value_in_any_style_passes_as_its_own_claim(value in values(), style in styles()) {
            let shown = value.styled(style);
            if let Some(bound) = shown.to_string().strip_prefix("< ") {
                prop_assert!(*value.exact().unwrap() < Numeral::read(bound).unwrap().number);
                return Ok(());
            }
            for text in [shown.to_string(), shown.grouped(","), shown.grouped("\u{2009}"), tex::reading(&shown.to_formula())] {
                prop_assert!(passes(&text, &value, style), "{text}");
            }
        }

        #[test]
        fn a_value_with_every_digit_is_the_number_itself(value in values(), style in styles()) {
            let shown = value.styled(style);
            let text = shown.unrounded().unwrap_or(shown.grouped(","));
            let said = Numeral::read(&text).map(|said| said.number);
            prop_assert_eq!(said.as_ref(), value.exact(), "{}", text);
        }

        #[test]
        fn changing_a_shown_digit_fails_it_but_for_a_tie(value in values(), style in styles(), at: prop::sample::Index, step in 1..10u8) {
            let shown = value.styled(style).to_string();
            let digits: Vec<_> = shown.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at).collect();
            let (at, mut bytes) = (*at.get(&digits), shown.clone().into_bytes());
            bytes[at] = b'0' + (bytes[at] - b'0' + step) % 10;
            let changed = String::from_utf8(bytes).unwrap();
            if passes(&changed, &value, style) {
                let [right, wrong] = [&shown, &changed].map(|text| Numeral::read(text).unwrap().number);
                let exact = value.exact().unwrap();
                prop_assert_eq!((&right - exact).abs(), (&wrong - exact).abs(), "{} and {}", shown, changed);
            }
        }
    }
}
