//! A column as a chart reads it: as numbers, as places along an axis, or as groups of rows.
//!
//! A cell that cannot be read so is an error at its line. Only a missing value is passed over.

use std::borrow::Cow;
use std::fmt::Display;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Origin;
use crate::catalog::{Refusal, Table, Value};
use crate::data::number::is_blank;
use crate::data::table::{Kind, Notation, Type, Use, date, text_of};
use crate::data::text::shortened;
use crate::number::{Number, Unit};
use crate::scene::{Names, Spacing};

/// Room is left for an axis to reach beyond the values.
const SIZES: std::ops::RangeInclusive<f64> = 1e-290..=1e290;

#[derive(Clone, Copy)]
pub struct Column<'a> {
    pub table: &'a Table,
    pub origin: &'a Origin<'a>,
    pub at: usize,
}

/// The rows of a table, sorted into groups by a column.
pub struct Groups {
    pub names: Vec<String>,
    /// Whether the names are numbers or dates, in their order.
    pub ordered: bool,
    /// The group of each row.
    pub of_row: Vec<usize>,
}

impl Groups {
    /// Whether the names, as "8" and "true" do, say nothing without that of their column.
    pub fn is_terse(&self) -> bool {
        const WORDS: [&str; 9] =
            ["yes", "no", "true", "false", "on", "off", "(blank)", "na", "none"];
        self.names.iter().all(|name| {
            name.chars().count() < 2
                || name.parse::<f64>().is_ok()
                || !name.contains(char::is_alphabetic)
                || WORDS.iter().any(|word| word.eq_ignore_ascii_case(name))
        })
    }

    /// `order` lists the present index of each group.
    pub fn reordered(self, order: &[usize]) -> Self {
        let mut places = vec![0; order.len()];
        order.iter().enumerate().for_each(|(place, &group)| places[group] = place);
        let names = order.iter().map(|&group| self.names[group].clone()).collect();
        Self { names, of_row: self.of_row.iter().map(|&group| places[group]).collect(), ..self }
    }

    pub fn names(&self) -> Names {
        Names::new(&self.names, self.ordered)
    }
}

pub fn is_missing(value: &Value) -> bool {
    value.exact().is_none() && is_blank(value.plain())
}

/// A name with a unit, unless it says the unit already.
pub fn with_unit(name: &str, unit: Option<Unit>) -> String {
    let unit = unit.filter(|unit| !unit.is_named_in(name) && *unit != Unit::fraction());
    format!("{name}{}", unit.map_or(String::new(), |unit| format!(" ({unit})")))
}

/// The start of a text, for a message or a description.
pub fn brief(text: &str) -> String {
    shortened(text, 60)
}

impl<'a> Column<'a> {
    pub fn name(&self) -> &'a str {
        &self.table.columns[self.at]
    }

    pub fn value(&self, row: usize) -> &'a Value {
        &self.table.rows[row][self.at].fact.value
    }

    pub fn values(self) -> impl Iterator<Item = &'a Value> + Clone {
        (0..self.table.rows.len()).map(move |row| self.value(row))
    }

    pub fn has_numbers(&self) -> bool {
        self.values().any(|value| value.exact().is_some())
    }

    pub fn r#type(&self) -> Result<Type, Refusal> {
        self.origin.frame.type_of(self.at)
    }

    /// Refuses a column whose groups or order are ambiguous. Text keeps the order of the data.
    pub fn check_as_key(&self) -> Result<(), Refusal> {
        let r#type = self.r#type()?;
        r#type.check(Use::Group)?;
        if r#type.kind == Kind::Text { Ok(()) } else { r#type.check(Use::Sort) }
    }

    pub fn unit(&self) -> Option<Unit> {
        self.origin.frame.column(self.at).ok()?.r#type.unit.clone()
    }

    /// Whether it has numbers and no text.
    pub fn is_numeric(&self) -> bool {
        self.has_numbers()
            && self.values().all(|value| value.exact().is_some() || is_missing(value))
    }

    pub fn has_repeats(&self) -> bool {
        !self.values().map(Value::plain).all_unique()
    }

    /// Whether every number is a percentage. A chart then counts in hundredths.
    pub fn is_percent(&self) -> bool {
        let mut numbers = self.values().filter(|value| value.exact().is_some());
        self.has_numbers() && numbers.all(|value| value.plain().ends_with('%'))
    }

    /// The unit in which a chart counts its numbers. Sizes that are typed in several units are
    /// counted in that of the greatest.
    pub fn axis_unit(&self) -> Option<Unit> {
        let largest = || self.values().filter_map(Value::unit).dedup().max_by_key(Unit::size);
        self.is_percent().then(Unit::percent).or_else(largest).or_else(|| self.unit())
    }

    /// The name, with the unit that the cells have unless the name says it.
    pub fn title(&self) -> String {
        with_unit(self.name(), self.axis_unit())
    }

    pub fn error(&self, row: usize, what: impl Display) -> Refusal {
        let (text, name) = (brief(self.value(row).plain()), brief(self.name()));
        let message = format!("`{text}` {what}, so the column `{name}` cannot be charted");
        self.origin.error(row, self.at, message)
    }

    /// The number in each row, for an axis with this spacing.
    pub fn numbers(&self, spacing: Spacing) -> Result<Vec<Option<f64>>, Refusal> {
        self.numbers_in(spacing, self.axis_unit())
    }

    pub fn numbers_in(
        &self,
        spacing: Spacing,
        unit: Option<Unit>,
    ) -> Result<Vec<Option<f64>>, Refusal> {
        let float = |value: &Value, number: &Number| {
            let converted = value.unit().and_then(|from| from.convert(number, unit.as_ref()?));
            (number.is_zero(), converted.as_ref().unwrap_or(number).to_f64())
        };
        let read = |(row, value): (usize, &Value)| {
            let what = match value.exact().map(|number| float(value, number)) {
                None if is_missing(value) => return Ok(None),
                None => "is not a number",
                Some((false, float)) if !SIZES.contains(&float.abs()) => {
                    "is too large or too small to draw"
                }
                Some((_, float)) if spacing == Spacing::Log && float <= 0.0 => {
                    "cannot be on a logarithmic axis"
                }
                Some((_, float)) => return Ok(Some(float)),
            };
            Err(self
                .error(row, what)
                .hint("fix or empty the cell, or choose other columns with `columns=`"))
        };
        self.values().enumerate().map(read).collect()
    }

    /// The date in each row as seconds, if this is a column of dates.
    pub fn times(&self) -> Result<Option<Vec<Option<f64>>>, Refusal> {
        if self.is_numeric()
            || self.r#type().is_ok_and(|r#type| {
                r#type.kind == Kind::Version || (r#type.is_declared && r#type.kind != Kind::Date)
            })
        {
            return Ok(None);
        }
        self.r#type()?;
        if let Some(months) = self.months() {
            return Ok(Some(months));
        }
        let dates = date::column(self.values().map(Value::plain), None).map_err(|error| {
            self.origin
                .error(error.span.0, self.at, error.message)
                .hint("write the dates as 2024-01-31")
        })?;
        let read = |(row, date): (usize, Option<_>)| match date {
            None if !is_missing(self.value(row)) => Err(self.error(row, "is not a date")),
            date => Ok(date.map(date::seconds)),
        };
        dates.map(|dates| dates.into_iter().enumerate().map(read).collect()).transpose()
    }

    /// The start of each month, if all are written as `2024-03` and are not seasons, as `2011-12` is.
    fn months(&self) -> Option<Vec<Option<f64>>> {
        let read = |value: &Value| {
            let (year, month) = value
                .plain()
                .split_once('-')
                .filter(|(year, month)| (year.len(), month.len()) == (4, 2))?;
            jiff::civil::Date::new(year.parse().ok()?, month.parse().ok()?, 1).ok()
        };
        let months = self
            .values()
            .map(|value| if is_missing(value) { Some(None) } else { read(value).map(Some) });
        let months = months.collect::<Option<Vec<_>>>()?;
        let seasons =
            months.iter().flatten().all(|day| (day.year() + 1) % 100 == i16::from(day.month()));
        (!seasons).then(|| months.iter().map(|day| Some(date::seconds((*day)?.into()))).collect())
    }

    /// A group for each row, in the table's order.
    pub fn rows(&self) -> Groups {
        let ranks = self.ranks().and_then(|ranks| ranks.into_iter().collect::<Option<Vec<f64>>>());
        let is_strict =
            |ranks: &[f64]| ranks.is_sorted_by(|a, b| a < b) || ranks.is_sorted_by(|a, b| a > b);
        let ordered = ranks.is_some_and(|ranks| is_strict(&ranks));
        let names = self.values().map(name).collect_vec();
        Groups { of_row: (0..names.len()).collect(), names, ordered }
    }

    /// A group for each distinct value: numbers and dates in their order, and texts as they come.
    pub fn groups(&self) -> Groups {
        let (mut known, mut firsts) = (FxHashMap::default(), Vec::new());
        let mut group = |row: usize| {
            *known.entry(self.key(row)).or_insert_with(|| {
                firsts.push(row);
                firsts.len() - 1
            })
        };
        let found = (0..self.table.rows.len()).map(&mut group).collect_vec();
        let (ranks, mut order) = (self.ranks(), (0..firsts.len()).collect_vec());
        if let Some(ranks) = &ranks {
            let rank = |group: usize| ranks[firsts[group]].unwrap_or(f64::INFINITY);
            order.sort_by(|&a, &b| rank(a).total_cmp(&rank(b)));
        }
        let names = firsts.iter().map(|&row| name(self.value(row))).collect();
        let ordered = ranks.is_some_and(|ranks| ranks.iter().all(Option::is_some));
        Groups { names, ordered, of_row: found }.reordered(&order)
    }

    /// What the cells that hold one value have in common: `1` and `1.0` are one number, and `TRUE`
    /// and `true` one boolean.
    pub fn key(&self, row: usize) -> Cow<'a, str> {
        match self.origin.frame.column(self.at) {
            Ok(column) => text_of(column.cells.get(self.origin.rows[row])),
            Err(_) => self.value(row).plain().into(),
        }
    }

    /// What sorts the rows, if they hold numbers, dates, durations or versions.
    fn ranks(&self) -> Option<Vec<Option<f64>>> {
        let (r#type, rows) = (self.r#type().ok()?, 0..self.table.rows.len());
        if r#type.kind == Kind::Version {
            let keys = rows.clone().map(|row| self.key(row)).sorted().collect_vec();
            let rank = |key: Cow<str>| {
                (!key.is_empty()).then(|| keys.partition_point(|other| *other < key) as f64)
            };
            return Some(rows.map(|row| rank(self.key(row))).collect());
        }
        match self.is_numeric() || r#type.notation == Notation::ShortClock {
            true => Some(rows.map(|row| self.key(row).parse().ok()).collect()),
            false => self.times().ok().flatten(),
        }
    }
}

pub fn name(value: &Value) -> String {
    match value.plain() {
        "" => "(blank)".into(),
        text if value.exact().is_some() && text.starts_with('-') => text.replacen('-', "−", 1),
        text => text.into(),
    }
}
