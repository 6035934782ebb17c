//! The part that each column plays in a chart: what the keys say, and defaults for the rest.

use std::sync::Arc;

use itertools::Itertools;

use super::column::{Column, Groups, brief};
use super::looks::Looks;
use super::order::Order;
use super::{Origin, names};
use crate::catalog::{Call, Refusal, Table};
use crate::scene::{Label, Spacing};

/// The keys that ask for a chart. With one of them, a table that cannot be drawn is an error.
#[rustfmt::skip]
const CHART_KEYS: [&str; 20] = [
    "x", "y", "by", "error", "log", "xlabel", "ylabel", "bins", "facet", "scales", "dash", "xlim",
    "ylim", "yunit", "rule", "rulelabel", "xrule", "xrulelabel", "highlight", "ends",
];

/// The columns that give a series its error bars.
#[derive(Clone, Copy)]
pub enum ErrorBar<'a> {
    Radius(Column<'a>),
    Ends(Column<'a>, Column<'a>),
}

pub struct Roles<'a> {
    pub call: &'a Call<'a>,
    pub looks: Arc<Looks>,
    pub order: Order,
    /// Every column of the table, and those that `columns=` chose.
    all: Vec<Column<'a>>,
    pub chosen: Vec<Column<'a>>,
    pub x: Option<Column<'a>>,
    pub y: Vec<Column<'a>>,
    pub by: Option<Column<'a>>,
    pub facet: Option<Column<'a>>,
    pub dash: Option<Column<'a>>,
    pub pivot: Option<Column<'a>>,
}

pub fn is_asked(call: &Call) -> bool {
    // Beside `stat=`, these say what is reduced and how it is grouped.
    let is_given = |key: &&str| call.has(key) && !(call.has("stat") && ["y", "by"].contains(key));
    call.text("view") != super::USUAL_VIEWS || CHART_KEYS.iter().any(is_given)
}

impl<'a> Roles<'a> {
    pub fn new(
        call: &'a Call,
        table: &'a Table,
        chosen: &[usize],
        origin: &'a Origin,
    ) -> Result<Self, Refusal> {
        let column = |at| Column { table, origin, at };
        let one = |key: &str| {
            let find =
                || names::position(&table.columns, call.text(key), origin.path()).map(column);
            call.has(key).then(find).transpose()
        };
        let y = call.has("y").then(|| match call.has("stat") {
            true => Ok(names::of_stat(&table.columns, call.text("stat"))),
            false => names::positions(&table.columns, call.text("y"), origin.path()),
        });
        let (mut x, mut by, pivot) = (one("x")?, one("by")?, one("pivot")?);
        // The groups of `stat=` are the only positions that its table has.
        if call.has("stat") && x.is_none() {
            x = by.take();
        }
        let mut roles = Self {
            call,
            looks: Looks::read(call.files())?,
            order: Order::Names(Vec::new()),
            all: (0..table.columns.len()).map(column).collect(),
            chosen: chosen.iter().copied().map(column).collect(),
            x,
            y: y.transpose()?.into_iter().flatten().map(column).collect(),
            by: by.or(pivot),
            facet: one("facet")?,
            dash: one("dash")?,
            pivot,
        };
        roles.by = roles.by.or_else(|| roles.second_key());
        let texts = roles
            .chosen
            .iter()
            .copied()
            .take_while(|column| column.at == chosen[0] || !column.has_numbers());
        roles.order = Order::read(call, &roles.keys().chain(texts).collect_vec())?;
        Ok(roles)
    }

    /// The columns that keys name as positions or groups.
    pub fn keys(&self) -> impl Iterator<Item = Column<'a>> {
        [self.x, self.by, self.facet, self.dash, self.pivot].into_iter().flatten()
    }

    /// Where no key names a column, the one column of text that tells apart rows with the same first.
    fn second_key(&self) -> Option<Column<'a>> {
        let is_open =
            self.x.is_none() && self.y.is_empty() && self.call.text("view") == super::USUAL_VIEWS;
        let free = if is_open { self.free(&[]) } else { Vec::new() };
        let (first, rest) = free.split_first().filter(|(first, _)| first.has_repeats())?;
        let text = *rest.iter().filter(|column| !column.has_numbers()).exactly_one().ok()?;
        let is_key =
            (0..first.table.rows.len()).map(|row| (first.key(row), text.key(row))).all_unique();
        (is_key
            && text.has_repeats()
            && text.groups().names.len() <= super::series::MOST_SERIES_UNASKED)
            .then_some(text)
    }

    /// The groups of a column, in the order that is asked for.
    pub fn groups(&self, column: Column) -> Groups {
        self.order.apply(column.groups(), &[])
    }

    /// The same groups under the labels that the settings give them.
    pub fn labelled(&self, groups: &Groups) -> Groups {
        let names = groups.names.iter().map(|name| self.looks.label(name).into()).collect();
        Groups { names, ordered: groups.ordered, of_row: Vec::new() }
    }

    pub fn is_asked(&self) -> bool {
        is_asked(self.call)
    }

    /// Refuses to draw a column whose type is unclear, or to group or sort by an ambiguous one.
    pub fn check_types(&self) -> Result<(), Refusal> {
        let x = self
            .x_column()
            .ok()
            .filter(|_| self.x.is_some() || self.call.text("view") != "histogram");
        // Dates whose order is unclear can still name the rows.
        let key = x.filter(|x| x.has_numbers() || x.r#type().is_ok());
        key.iter()
            .chain(&self.by)
            .chain(&self.facet)
            .chain(&self.dash)
            .try_for_each(Column::check_as_key)?;
        let values = self.values(x.as_slice()).unwrap_or_default();
        values.iter().try_for_each(|column| column.r#type().map(drop))
    }

    /// Whether `by` is the column of `pivot=`.
    pub fn is_pivoted(&self) -> bool {
        self.call.has("pivot") && !self.call.has("by")
    }

    pub fn refusal(&self, message: impl std::fmt::Display) -> Refusal {
        Refusal::input(message).in_file(self.all[0].origin.path())
    }

    pub fn no_values(&self, column: &Column) -> Refusal {
        self.refusal(format!("the column `{}` has no values", brief(column.name())))
    }

    pub fn bins(&self) -> Option<usize> {
        self.call.has("bins").then(|| self.call.integer("bins") as usize)
    }

    /// The spacing of the axis `x` or `y`, if it holds numbers.
    pub fn spacing(&self, axis: char) -> Spacing {
        let by_scale = axis == 'y' && self.call.text("scale") == "log";
        let by_log = self.call.has("log") && self.call.text("log").contains(axis);
        if by_scale || by_log { Spacing::Log } else { Spacing::Linear }
    }

    /// The title that `xlabel=` or `ylabel=` gives, or else the `usual` one.
    pub fn title(&self, key: &str, usual: &str) -> Label {
        let given = self.call.has(key).then(|| Label::authored(self.call.text(key)).ok());
        given.flatten().unwrap_or_else(|| Label::text(usual))
    }

    /// Refuses a key that means nothing to this kind of chart.
    pub fn refuse_unused(&self, view: &str, keys: &[&str]) -> Result<(), Refusal> {
        let is_given = |key: &&&str| match **key {
            "log=x" => self.spacing('x') == Spacing::Log,
            key => self.call.has(key.trim_end_matches('=')),
        };
        let unused = |key| Refusal::call(format!("`{key}` does not apply to `view={view}`"));
        keys.iter().find(is_given).map_or(Ok(()), |key| Err(unused(key)))
    }

    /// The chosen columns that no key names, other than those `taken`.
    pub fn free(&self, taken: &[Column]) -> Vec<Column<'a>> {
        let named = self.keys().chain(self.y.iter().copied()).map(|column| column.at);
        let errors = self.error_columns().unwrap_or_default();
        let mut is_free = vec![true; self.all.len()];
        for at in named.chain(taken.iter().chain(&errors).map(|column| column.at)) {
            is_free[at] = false;
        }
        self.chosen.iter().copied().filter(|column| is_free[column.at]).collect()
    }

    /// The column of positions: `x=`, or the first that is free.
    pub fn x_column(&self) -> Result<Column<'a>, Refusal> {
        let none = || self.refusal("no column is left for the x axis").hint("name one with `x=`");
        self.x.or_else(|| self.free(&[]).first().copied()).ok_or_else(none)
    }

    /// The columns of values: `y=`, or every free one that has numbers.
    pub fn values(&self, taken: &[Column]) -> Result<Vec<Column<'a>>, Refusal> {
        let free = || self.free(taken).into_iter().filter(Column::has_numbers).collect_vec();
        let values = if self.y.is_empty() { free() } else { self.y.clone() };
        match values.iter().find(|column| column.values().all(super::column::is_missing)) {
            Some(empty) => Err(self.no_values(empty)),
            None if values.is_empty() => Err(self
                .refusal("a chart needs a column of numbers besides the first")
                .hint("name the values with `y=`; `view=histogram` counts a single column")),
            None => Ok(values),
        }
    }

    /// What `error=` or `pm=` says, or else the spread that `stat=` works out.
    fn error_key(&self) -> Option<String> {
        let given = ["error", "pm"].into_iter().find(|key| self.call.has(key));
        let stem = |column: &Column| column.name().trim_end_matches(char::is_alphabetic).to_owned();
        let stems = self.y.iter().map(stem);
        let each = |ends: &[&str]| stems.cartesian_product(ends).map(|(a, b)| a + b).join(",");
        given.map(|key| self.call.text(key).into()).or_else(|| self.spread().map(each))
    }

    /// The statistics that give error bars, if the first of `stat=` is a middle.
    pub fn spread(&self) -> Option<&'static [&'static str]> {
        let stats = self.call.has("stat").then(|| self.call.text("stat"))?.split(',').collect_vec();
        match stats[0] {
            _ if self.call.has("error") => None,
            "mean" if stats.contains(&"sd") => Some(&["sd"]),
            "mean" | "median" if stats.contains(&"min") && stats.contains(&"max") => {
                Some(&["min", "max"])
            }
            _ => None,
        }
    }

    /// The columns that it names, or else all whose names end in it.
    fn error_columns(&self) -> Result<Vec<Column<'a>>, Refusal> {
        let Some(list) = &self.error_key() else { return Ok(Vec::new()) };
        let (table, path) = (self.all[0].table, self.all[0].origin.path());
        let named = names::positions(&table.columns, list, path).or_else(|unknown| {
            let pairs = names::deviations(&table.columns, list);
            if pairs.is_empty() {
                Err(unknown)
            } else {
                Ok(pairs.into_iter().map(|(_, at)| at).collect())
            }
        });
        Ok(named?.into_iter().map(|at| self.all[at]).collect())
    }

    /// The error bars of each column of `values`.
    pub fn errors(&self, values: &[Column<'a>]) -> Result<Vec<Option<ErrorBar<'a>>>, Refusal> {
        let (Some(list), columns) = (&self.error_key(), self.error_columns()?) else {
            return Ok(vec![None; values.len()]);
        };
        let table = self.all[0].table;
        let pairs = names::deviations(&table.columns, list);
        let paired = |value: &Column| pairs.iter().find(|&&(mean, _)| mean == value.at);
        let paired = values
            .iter()
            .map(|value| paired(value).map(|&(_, at)| ErrorBar::Radius(self.all[at])))
            .collect_vec();
        let is_named = names::positions(&table.columns, list, "").is_ok();
        match columns.len() {
            count if is_named && count == values.len() => {
                Ok(columns.into_iter().map(ErrorBar::Radius).map(Some).collect())
            }
            count if is_named && count == 2 * values.len() => Ok(columns
                .into_iter()
                .tuples()
                .map(|(low, high)| Some(ErrorBar::Ends(low, high)))
                .collect()),
            // Which of several values a lone column belongs to is not guessed from its place.
            _ if paired.iter().zip(values).any(|(error, value)| {
                error.is_some() && (!is_named || value.name().eq_ignore_ascii_case("mean"))
            }) =>
            {
                Ok(paired)
            }
            _ => {
                let names = brief(&values.iter().map(Column::name).join(", "));
                Err(Refusal::call(format!(
                    "`error={list}` does not say which of its columns goes with which of {names}"
                ))
                .hint("name one column for each of `y=`, or two for the ends of each bar"))
            }
        }
    }
}
