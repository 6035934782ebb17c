//! What a chart shows, as a table: its points, or a histogram's bins, or the quartiles of its boxes.
//!
//! It is made from the chart alone, so it holds nothing that the picture does not.

use itertools::Itertools;

use super::marks::{Bins, Boxes};
use super::{Axis, Chart, Datum, Mark, Panel, Spacing, calendar};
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
        if self.facets.is_empty() {
            return Self::table(Panel::alone(self));
        }
        let (mut columns, mut all) = (Vec::new(), Vec::new());
        for (heading, part) in self.split() {
            let (names, rows) = Self::table(self.panel(&part));
            columns = [vec!["panel".into()], names].concat();
            all.extend(
                rows.into_iter().map(|row| [vec![Shown::Name(heading.into())], row].concat()),
            );
        }
        (columns, all)
    }

    fn table(panel: Panel) -> (Vec<String>, Vec<Vec<Shown>>) {
        let (mut columns, series) = match panel.part.mark {
            Mark::Histogram(about) => Self::bins(panel, about),
            Mark::Box => Self::quartiles(panel),
            _ => Self::points(panel),
        };
        let (title, names) = &panel.part.legend;
        if names.texts.is_empty() {
            return (columns, series.concat());
        }
        columns.insert(0, heading(title, "series"));
        let named = series.into_iter().zip(&names.texts).flat_map(|(rows, name)| {
            rows.into_iter().map(|row| [vec![Shown::Name(name.clone())], row].concat())
        });
        (columns, named.collect())
    }

    fn points(Panel { part: chart, whole, .. }: Panel) -> Rows {
        let mut columns = vec![heading(&chart.x.title, "x"), heading(&chart.y.title, "value")];
        let has_ranges = whole.data().any(|datum| datum.range.is_some());
        columns.extend(["low", "high"].map(String::from).into_iter().filter(|_| has_ranges));
        let row = |datum: &Datum| {
            let ends = datum.range.map(|ends| <[f64; 2]>::from(ends).map(Shown::computed));
            let ends = ends.unwrap_or([Shown::Missing, Shown::Missing]);
            let ends = ends.into_iter().filter(|_| has_ranges);
            [chart.x.shown(datum.x), Shown::value(datum)].into_iter().chain(ends).collect()
        };
        // A point with no value is not drawn, so only a name tells its place.
        let is_drawn =
            |datum: &&Datum| chart.shows(datum) || (datum.y.is_none() && chart.x.has_names());
        let rows = |data: &Vec<Datum>| data.iter().filter(is_drawn).map(row).collect();
        (columns, chart.series.iter().map(rows).collect())
    }

    fn bins(panel: Panel, about: Option<usize>) -> Rows {
        let Bins { edges, counts, .. } = Bins::new(panel, about);
        let rows = |counts: Vec<usize>| {
            let row = |((&from, &to), count): ((&f64, &f64), usize)| {
                vec![Shown::computed(from), Shown::computed(to), Shown::Number(count.to_string())]
            };
            edges.iter().tuple_windows().zip(counts).map(row).collect()
        };
        (["from", "to", "count"].map(String::from).into(), counts.into_iter().map(rows).collect())
    }

    fn quartiles(panel: Panel) -> Rows {
        let axis = &panel.part.x;
        let names =
            ["lower whisker", "lower quartile", "median", "upper quartile", "upper whisker"];
        let columns = [heading(&axis.title, "box")].into_iter().chain(names.map(String::from));
        let rows = Boxes::new(panel).boxes.into_iter().map(|boxes| {
            let rows = boxes.into_iter().map(|(x, summary)| {
                let five = summary.map(|summary| summary.five().map(Shown::computed));
                let five = five.unwrap_or([const { Shown::Missing }; 5]);
                [axis.shown(x)].into_iter().chain(five).collect()
            });
            rows.collect()
        });
        (columns.collect(), rows.collect())
    }
}

/// The names of the columns, and the rows of each series.
type Rows = (Vec<String>, Vec<Vec<Vec<Shown>>>);
