//! What a chart shows, as a table: its points, or a histogram's bins, or the quartiles of its boxes.
//!
//! It is made from the chart alone, so it holds nothing that the picture does not.

use itertools::Itertools;

use super::marks::{Bins, Boxes};
use super::{Axis, Chart, Datum, Mark, Spacing, calendar};
use crate::scene::Label;

#[derive(Debug, Clone, PartialEq)]
pub enum Shown {
    Name(String),
    /// Its digits.
    Number(String),
    Missing,
}

impl Shown {
    /// A number that was worked out, without the noise of a float's last digits.
    fn computed(number: f64) -> Self {
        let rounded: f64 = format!("{number:.12e}").parse().unwrap_or(number);
        Self::Number(rounded.to_string())
    }

    fn value(datum: &Datum) -> Self {
        let digits = |y: f64| datum.typed.clone().unwrap_or_else(|| y.to_string());
        datum.y.map_or(Self::Missing, |y| Self::Number(digits(y)))
    }
}

impl Axis {
    fn shown(&self, at: f64) -> Shown {
        match &self.names {
            Some(names) => {
                names.texts.get(at as usize).cloned().map_or(Shown::Missing, Shown::Name)
            }
            None if self.spacing == Spacing::Time => Shown::Name(calendar::written(at)),
            None => Shown::Number(at.to_string()),
        }
    }
}

fn heading(title: &Label, otherwise: &str) -> String {
    Some(title.plain()).filter(|title| !title.is_empty()).unwrap_or_else(|| otherwise.into())
}

impl Chart {
    /// The names of the columns, and the rows.
    pub fn shown(&self) -> (Vec<String>, Vec<Vec<Shown>>) {
        let (mut columns, series) = match self.mark {
            Mark::Histogram(about) => self.bins(about),
            Mark::Box => self.quartiles(),
            _ => self.points(),
        };
        let (title, names) = &self.legend;
        if names.texts.is_empty() {
            return (columns, series.concat());
        }
        columns.insert(0, heading(title, "series"));
        let named = series.into_iter().zip(&names.texts).flat_map(|(rows, name)| {
            rows.into_iter().map(|row| [vec![Shown::Name(name.clone())], row].concat())
        });
        (columns, named.collect())
    }

    fn points(&self) -> Rows {
        let mut columns = vec![heading(&self.x.title, "x"), heading(&self.y.title, "value")];
        let has_ranges = self.data().any(|datum| datum.range.is_some());
        columns.extend(["low", "high"].map(String::from).into_iter().filter(|_| has_ranges));
        let row = |datum: &Datum| {
            let ends = datum.range.map(|ends| <[f64; 2]>::from(ends).map(Shown::computed));
            let ends = ends.unwrap_or([Shown::Missing, Shown::Missing]);
            let ends = ends.into_iter().filter(|_| has_ranges);
            [self.x.shown(datum.x), Shown::value(datum)].into_iter().chain(ends).collect()
        };
        // A point with no value is not drawn, so nothing tells its place.
        let is_drawn = |datum: &&Datum| datum.y.is_some() || self.x.names.is_some();
        let rows = |data: &Vec<Datum>| data.iter().filter(is_drawn).map(row).collect();
        (columns, self.series.iter().map(rows).collect())
    }

    fn bins(&self, about: Option<usize>) -> Rows {
        let Bins { edges, counts, .. } = Bins::new(self, about);
        let rows = |counts: Vec<usize>| {
            let row = |((&from, &to), count): ((&f64, &f64), usize)| {
                vec![Shown::computed(from), Shown::computed(to), Shown::Number(count.to_string())]
            };
            edges.iter().tuple_windows().zip(counts).map(row).collect()
        };
        (["from", "to", "count"].map(String::from).into(), counts.into_iter().map(rows).collect())
    }

    fn quartiles(&self) -> Rows {
        let names =
            ["lower whisker", "lower quartile", "median", "upper quartile", "upper whisker"];
        let columns = [heading(&self.x.title, "box")].into_iter().chain(names.map(String::from));
        let rows = Boxes::new(self).boxes.into_iter().map(|boxes| {
            let rows = boxes.into_iter().map(|(x, summary)| {
                let five = summary.map(|own| own.five().map(Shown::computed));
                let five = five.unwrap_or([const { Shown::Missing }; 5]);
                [self.x.shown(x)].into_iter().chain(five).collect()
            });
            rows.collect()
        });
        (columns.collect(), rows.collect())
    }
}

/// The names of the columns, and the rows of each series.
type Rows = (Vec<String>, Vec<Vec<Vec<Shown>>>);
