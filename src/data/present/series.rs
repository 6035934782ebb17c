//! Rows as the series of a chart, with their error bars and their names.
//!
//! No row is left out in silence: a missing value shows as a gap, or is counted in a note.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::column::{Column, brief};
use super::roles::{ErrorBar, Roles};
use crate::catalog::Refusal;
use crate::number::Unit;
use crate::scene::{Axis, Chart, Datum, Label, Mark, Names, Spacing};

const MOST_SERIES: usize = 16;
/// A table with more columns of numbers than this is seldom meant as a chart.
const MOST_SERIES_UNASKED: usize = 8;

/// The series of a chart, before they are given a mark.
pub struct Series {
    pub data: Vec<Vec<Datum>>,
    pub legend: (Label, Names),
    /// What the values are: in full, and as an axis says it.
    pub subject: String,
    pub title: String,
    /// The rows that have no position, and those that lack that or a value.
    unplaced: usize,
    incomplete: usize,
}

impl Series {
    /// A series for each of the `values`, and for each group of `by`.
    pub fn of(
        roles: &Roles,
        mark: Mark,
        places: &[Option<f64>],
        values: &[Column],
        by: Option<Column>,
    ) -> Result<Self, Refusal> {
        let groups = by.map(|by| by.groups());
        let each = groups.as_ref().map_or(1, |groups| groups.names.len());
        let most = if roles.is_asked() { MOST_SERIES } else { MOST_SERIES_UNASKED };
        if each * values.len() > most {
            let message = format!(
                "a chart has at most {most} series, and this would have {}",
                each * values.len()
            );
            return Err(roles
                .refusal(message)
                .hint("choose columns with `y=`, or rows with a query"));
        }
        let spacing = roles.spacing(if matches!(mark, Mark::Histogram(_)) { 'x' } else { 'y' });
        // Series share an axis, so those whose units convert are counted in one.
        let unit = |column: &Column| {
            let unit = column.axis_unit()?;
            values
                .iter()
                .filter_map(Column::axis_unit)
                .find(|first| unit.convert(&1.into(), first).is_some())
        };
        let mut data = vec![Vec::new(); each * values.len()];
        let mut complete = places.iter().map(Option::is_some).collect_vec();
        for (index, (column, error)) in values.iter().zip(roles.errors(values)?).enumerate() {
            let numbers = column.numbers_in(spacing, unit(column))?;
            let ranges =
                error.map(|error| ranges(column, unit(column), &numbers, error)).transpose()?;
            let typed =
                (mark == Mark::Bar && unit(column) == column.axis_unit()).then(|| typed(*column));
            for (row, (&place, &y)) in places.iter().zip(&numbers).enumerate() {
                complete[row] &= y.is_some();
                let Some(x) = place else { continue };
                let range = ranges.as_ref().and_then(|ranges| ranges[row]);
                let typed = typed.as_ref().and_then(|typed| typed(row));
                let group = groups.as_ref().map_or(0, |groups| groups.of_row[row]);
                data[index * each + group].push(Datum { x, y, typed, range });
            }
        }

        let titles = values.iter().map(|column| column.title_in(unit(column))).collect_vec();
        let legend = match (by.zip(groups), &titles[..]) {
            (None, [_]) => (Label::text(""), Names::default()),
            (None, _) => (Label::text(""), Names::new(&titles, false)),
            (Some((by, groups)), [_]) => {
                (Label::text(if groups.is_terse() { by.name() } else { "" }), groups.names())
            }
            (Some((by, groups)), _) => {
                let name = |(title, group): (&String, &String)| match groups.is_terse() {
                    true => format!("{title}, {} = {group}", by.name()),
                    false => format!("{title}, {group}"),
                };
                (
                    Label::text(""),
                    Names::new(titles.iter().cartesian_product(&groups.names).map(name), false),
                )
            }
        };
        let each = by.map_or(String::new(), |by| format!(" for each {}", brief(by.name())));
        Ok(Self {
            data,
            legend,
            subject: titles.iter().map(|title| brief(title)).join(", ") + &each,
            title: titles.into_iter().exactly_one().unwrap_or_default(),
            unplaced: places.iter().filter(|place| place.is_none()).count(),
            incomplete: complete.iter().filter(|&&complete| !complete).count(),
        })
    }

    pub fn chart(self, mark: Mark, description: String, x: Axis, y: Axis) -> Chart {
        let several = self.title.is_empty();
        let chart = Chart::new(mark, description, x, y).legend(self.legend.0, self.legend.1);
        let chart = self.data.into_iter().fold(chart, Chart::series);
        // A gap in a line and a missing bar speak for themselves.
        let gaps_show = matches!(mark, Mark::Line | Mark::Bar);
        match (if gaps_show { self.unplaced } else { self.incomplete }, several && !gaps_show) {
            (0, _) => chart,
            (1, false) => chart.note("1 row with a missing value is not shown."),
            (1, true) => chart.note("1 row has a missing value."),
            (rows, false) => chart.note(format!("{rows} rows with a missing value are not shown.")),
            (rows, true) => chart.note(format!("{rows} rows have a missing value.")),
        }
    }

    /// Gives each series a missing value wherever only others have a row, so that an absent bar is
    /// not taken for zero. Series that share no position stay as they are. Counts all the data.
    pub fn fill_gaps(&mut self) -> usize {
        let places =
            |data: &Vec<Datum>| data.iter().map(|datum| datum.x as usize).collect::<BTreeSet<_>>();
        let all: BTreeSet<usize> = self.data.iter().flat_map(places).collect();
        let count = self.data.iter().map(Vec::len).sum();
        if all.len() == count {
            return count;
        }
        for data in &mut self.data {
            let gaps = &all - &places(data);
            data.extend(gaps.into_iter().map(|x| Datum { x: x as f64, ..Datum::default() }));
        }
        all.len() * self.data.len()
    }

    /// Whether some series has two data at one position.
    pub fn has_repeats(&self) -> bool {
        self.data.iter().any(|data| !data.iter().map(|datum| datum.x.to_bits()).all_unique())
    }
}

/// The digits of each row's number, in the unit of the axis.
pub fn typed(column: Column) -> impl Fn(usize) -> Option<String> {
    let unit = column.axis_unit();
    move |row| {
        let value = column.value(row);
        let is_percent = value.plain().ends_with('%');
        let is_in_unit = if is_percent {
            unit == Some(Unit::percent())
        } else {
            value.unit() == unit && !value.plain().contains(':')
        };
        let digits =
            value.plain().trim_end_matches(|c: char| c == '%' || c == ' ' || c.is_alphabetic());
        (is_in_unit && !digits.contains(['m', 'h'])).then(|| digits.into())
    }
}

/// The ends of each row's error bar.
fn ranges(
    column: &Column,
    unit: Option<Unit>,
    numbers: &[Option<f64>],
    error: ErrorBar,
) -> Result<Vec<Option<(f64, f64)>>, Refusal> {
    let is_alike = |error: Column| match error.unit().zip(column.unit()) {
        Some((one, other)) => one.convert(&1.into(), &other).is_some(),
        None => error.is_percent() == column.is_percent(),
    };
    let read = |error: Column| match error.values().position(|value| value.exact().is_some()) {
        Some(row) if !is_alike(error) => Err(error
            .error(row, format!("is in another unit than `{}`", brief(column.name())))
            .hint("write both as percentages, or neither")),
        _ => error.numbers_in(Spacing::Linear, unit.clone()),
    };
    let (first, second) = match error {
        ErrorBar::Radius(radius) => (read(radius)?, None),
        ErrorBar::Ends(low, high) => (read(low)?, Some(read(high)?)),
    };
    let range = |(row, &value): (usize, &Option<f64>)| {
        let ends = [Some(first[row]), second.as_ref().map(|second| second[row])];
        match (error, value, ends.map(Option::flatten)) {
            (ErrorBar::Radius(column), _, [Some(..0.0), _]) => {
                Err(column.error(row, "is a negative error"))
            }
            (ErrorBar::Radius(_), Some(value), [Some(radius), _]) => {
                Ok(Some((value - radius, value + radius)))
            }
            (ErrorBar::Ends(..), Some(value), [Some(low), Some(high)])
                if !(low..=high).contains(&value) =>
            {
                Err(column
                    .error(row, format!("is not between {low} and {high}"))
                    .hint("two columns in `error=` are the ends of the bar, the lower first"))
            }
            (ErrorBar::Ends(..), Some(value), [low, high]) if low.or(high).is_some() => {
                Ok(Some((low.unwrap_or(value), high.unwrap_or(value))))
            }
            _ => Ok(None),
        }
    };
    numbers.iter().enumerate().map(range).collect()
}
