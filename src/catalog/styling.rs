//! Values and tables in a [`Style`], and what a computed number shows when it is given none.

use itertools::Itertools;

use super::value::Notation;
use super::{Heading, Table, Value};
use crate::number::{Form, Number, Numeral, Scale, Style, Unit};

/// The significant digits of a computed number that has no format.
const USUAL_DIGITS: i64 = 4;
/// Numbers of these magnitudes can be read without a power of ten.
const MODERATE: std::ops::RangeInclusive<i64> = -5..=6;

impl Value {
    /// The number as its text has it, and any unit that is typed after it.
    pub(super) fn numeral(&self) -> Option<(Numeral, &str)> {
        let text = self.exact.as_ref().map(|_| self.text.as_str())?;
        let digits = text.trim_end_matches(|c: char| c.is_alphabetic() || " %/".contains(c));
        match self.unit.as_ref().filter(|unit| **unit != Unit::fraction()) {
            Some(_) => Some((Numeral::read(digits)?, &text[digits.len()..])),
            None => Some((Numeral::read(text)?, "")),
        }
    }

    /// The same value, written in a style. Text stays as it is. A positive number that the style
    /// would round to zero is shown as `< 0.01`.
    pub(crate) fn styled(&self, style: Style) -> Self {
        self.styled_with(style, true)
    }

    fn styled_with(&self, mut style: Style, may_be_bound: bool) -> Self {
        let asked = self.exact().filter(|_| style != Style::default());
        let Some((number, (was, mut unit))) = asked.zip(self.numeral()) else {
            return self.clone();
        };
        if style.form == Some(Form::Percent) && self.unit == Some(Unit::percent()) {
            (style.form, unit) = (None, "%");
        }
        let is_moderate = was.scale != Scale::Percent && MODERATE.contains(&number.magnitude());
        let is_plain = style.places.is_some() && style.form.is_none() && is_moderate;
        let numeral = style.apply(number, was.place, if is_plain { Scale::One } else { was.scale });

        let is_below = match style.form {
            Some(Form::P) => style.digits.is_none() && *number < Number::decimal(1, numeral.place),
            _ => may_be_bound && numeral.number.is_zero() && !number.is_zero(),
        };
        let has_zero = style.form != Some(Form::NoZero);
        if is_below && *number == number.abs() {
            let is_percent = numeral.scale == Scale::Percent;
            let text = format!("{was}{unit}");
            let notation =
                Notation::Below { place: numeral.place, is_percent, has_zero, is_spaced: true };
            return Self { text, notation, ..self.clone() };
        }
        let notation = match (style.form, numeral.scale, self.notation) {
            (_, Scale::Power(_), _) => Notation::Scientific,
            (Some(Form::Grouped), ..) => Notation::Grouped,
            (Some(Form::NoZero), ..) => Notation::NoZero,
            (None, _, kept @ (Notation::Count | Notation::Grouped | Notation::NoZero)) => kept,
            _ => Notation::AsTyped,
        };
        Self { text: format!("{numeral}{unit}"), notation, ..self.clone() }
    }

    /// The value for a reader: in the style, and shortened if it is computed and that sets no
    /// precision.
    pub(crate) fn for_reader(&self, style: Style) -> Self {
        match self.is_long() && !style.has_precision() {
            true => self.styled(self.usual(style)),
            false => self.styled(style),
        }
    }

    /// Whether it is computed, and has more digits than it shows by default.
    fn is_long(&self) -> bool {
        let has_more = |number: &Number| {
            number.last_place().is_none_or(|last| last <= number.magnitude() - USUAL_DIGITS)
        };
        self.is_computed() && !self.is_integer() && self.exact().is_some_and(has_more)
    }

    /// The style with four significant digits, or with the whole part if that has more.
    fn usual(&self, style: Style) -> Style {
        let shift = if style.form == Some(Form::Percent) { 2 } else { 0 };
        let whole = self.exact().map_or(0, |number| number.magnitude() + 1 + shift);
        let is_power =
            style.form.map_or(self.scientific().is_some(), |form| form == Form::Scientific);
        match whole >= USUAL_DIGITS && !is_power || self.exact().is_some_and(Number::is_zero) {
            true => Style { places: Some(0), ..style },
            false => Style { digits: Some(USUAL_DIGITS as u32), ..style },
        }
    }
}

impl Table {
    /// The same table with every column in its format, or else in `style`.
    pub(crate) fn styled(&self, style: Style) -> Self {
        self.in_styles(style, false)
    }

    /// The same, and with computed numbers shortened where no precision is set.
    pub(crate) fn for_reader(&self, style: Style) -> Self {
        self.in_styles(style, true)
    }

    fn values(&self, column: usize) -> impl Iterator<Item = &Value> + Clone {
        self.rows
            .iter()
            .map(move |row| &row[column].fact.value)
            .filter(|value| value.exact().is_some())
    }

    fn in_styles(&self, style: Style, shortens: bool) -> Self {
        let style = if style == Style::default() { self.style } else { style };
        let (mut table, headings) = (self.clone(), self.headings());
        let has_decimals =
            headings.iter().any(|heading| !heading.is_key && !self.is_whole(heading.column));
        for Heading { column, deviation, is_key, style: declared, .. } in headings {
            let has_spread = deviation.is_some_and(|deviation| !self.is_whole(deviation));
            let style = match declared {
                Some(declared) => declared,
                None if is_key => Style::default(),
                None if self.is_whole(column) && !has_spread => {
                    self.for_integers(column, style, has_decimals)
                }
                None => style,
            };
            let shortens = shortens && !is_key && !style.has_precision();
            let shortens = shortens
                && [column].iter().chain(&deviation).any(|&at| self.values(at).any(Value::is_long));
            if style == Style::default() && !shortens {
                continue;
            }
            let style =
                Style { form: style.form.or_else(|| self.shared_form(column, style)), ..style };
            let is_signed = self.values(column).any(|value| value.plain().starts_with('-'));
            for row in &mut table.rows {
                let value = &row[column].fact.value;
                let style =
                    if shortens && value.is_computed() { value.usual(style) } else { style };
                row[column].fact.value = value.styled_with(style, !is_signed);
                if let Some(deviation) = deviation {
                    let style = matching(&row[column].fact.value, style);
                    let spread = &mut row[deviation].fact.value;
                    *spread = spread.styled(style);
                    if let Notation::Below { is_spaced, .. } = &mut spread.notation {
                        *is_spaced = false;
                    }
                }
            }
        }
        table
    }

    /// How many of the first columns name a row and measure nothing: those that are declared so,
    /// any texts after them, and any setting that recurs while rows are still alike.
    pub(crate) fn count_keys(&self) -> usize {
        if self.columns.len() < 2 || (self.rows.len() < 2 && self.headings.is_none()) {
            return 0;
        }
        let distinct = |columns: std::ops::Range<usize>| {
            let key = |row: &'_ Vec<super::Cell>| {
                row[columns.clone()]
                    .iter()
                    .map(|cell| cell.fact.value.plain().to_owned())
                    .collect_vec()
            };
            self.rows.iter().map(key).unique().count()
        };
        let is_key = |&at: &usize| {
            let recurs = || {
                3 * distinct(at..at + 1) <= 2 * self.rows.len() && distinct(0..at) < self.rows.len()
            };
            self.values(at).next().is_none() || recurs()
        };
        self.key_columns + (self.key_columns..self.columns.len() - 1).take_while(is_key).count()
    }

    fn is_whole(&self, column: usize) -> bool {
        self.values(column).all(|value| value.is_integer() && !value.is_computed())
    }

    /// What a style for the whole table does to a column of counts or years.
    fn for_integers(&self, column: usize, style: Style, has_decimals: bool) -> Style {
        let mut numbers = self.values(column).filter_map(Value::number);
        let is_years = numbers.clone().all(|number| (1000.0..3000.0).contains(&number));
        match style.form {
            _ if is_years => Style::default(),
            Some(Form::Percent) if !has_decimals || numbers.all(|number| number.abs() <= 1.0) => {
                style
            }
            Some(Form::Scientific) if !has_decimals => style,
            Some(Form::Grouped | Form::Plain) => Style { form: style.form, ..Style::default() },
            _ => Style::default(),
        }
    }

    /// The one form for a column in which only some numbers have a power of ten.
    fn shared_form(&self, column: usize, style: Style) -> Option<Form> {
        let values = self.values(column).filter(|value| value.number() != Some(0.0));
        let is_extreme = |value: &Value| {
            value.exact().is_some_and(|number| !MODERATE.contains(&number.magnitude()))
        };
        let powers = values.clone().filter(|value| value.scientific().is_some());
        match powers.clone().count() {
            0 => None,
            count if style.places.is_some() && count < values.count() => Some(Form::Plain),
            _ if powers.clone().any(is_extreme) => Some(Form::Scientific),
            _ => Some(Form::Plain),
        }
    }
}

/// The style in which a deviation ends at the same place as its value.
fn matching(value: &Value, style: Style) -> Style {
    let places = |(numeral, _): (Numeral, _)| (numeral.scale.power() - numeral.place).max(0) as u32;
    match value.numeral().filter(|_| style.digits.is_some() && value.scientific().is_none()) {
        Some(numeral) => Style { places: Some(places(numeral)), digits: None, ..style },
        None => style,
    }
}
