//! The part that each column plays in a chart: what the keys say, and defaults for the rest.

use itertools::Itertools;

use super::column::{Column, brief};
use super::{Origin, names};
use crate::catalog::{Call, Refusal, Table};
use crate::scene::{Label, Spacing};

/// The keys that ask for a chart. With one of them, a table that cannot be drawn is an error.
const CHART_KEYS: [&str; 8] = ["x", "y", "by", "error", "log", "xlabel", "ylabel", "bins"];

/// The columns that give a series its error bars.
#[derive(Clone, Copy)]
pub enum ErrorBar<'a> {
    Radius(Column<'a>),
    Ends(Column<'a>, Column<'a>),
}

pub struct Roles<'a> {
    call: &'a Call<'a>,
    /// Every column of the table, and those that `columns=` chose.
    all: Vec<Column<'a>>,
    pub chosen: Vec<Column<'a>>,
    pub x: Option<Column<'a>>,
    pub y: Vec<Column<'a>>,
    pub by: Option<Column<'a>>,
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
            let find = || names::position(&table.columns, call.text(key), origin.path).map(column);
            call.has(key).then(find).transpose()
        };
        let y = call.has("y").then(|| match call.has("stat") {
            true => Ok(names::of_stat(&table.columns, call.text("stat"))),
            false => names::positions(&table.columns, call.text("y"), origin.path),
        });
        Ok(Self {
            call,
            all: (0..table.columns.len()).map(column).collect(),
            chosen: chosen.iter().copied().map(column).collect(),
            x: one("x")?,
            y: y.transpose()?.into_iter().flatten().map(column).collect(),
            by: one("by")?.or(one("pivot")?),
        })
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
        key.iter().chain(&self.by).try_for_each(Column::check_as_key)?;
        let values = self.values(x.as_slice()).unwrap_or_default();
        values.iter().try_for_each(|column| column.r#type().map(drop))
    }

    /// Whether `by` is the column of `pivot=`.
    pub fn is_pivoted(&self) -> bool {
        self.call.has("pivot") && !self.call.has("by")
    }

    pub fn refusal(&self, message: impl std::fmt::Display) -> Refusal {
        Refusal::input(message).in_file(self.all[0].origin.path)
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
        let named = self.x.iter().chain(&self.y).chain(&self.by).map(|column| column.at);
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

    /// What `error=` or `pm=` says.
    fn error_key(&self) -> Option<&str> {
        ["error", "pm"].into_iter().find(|key| self.call.has(key)).map(|key| self.call.text(key))
    }

    /// The columns that it names, or else all whose names end in it.
    fn error_columns(&self) -> Result<Vec<Column<'a>>, Refusal> {
        let Some(list) = self.error_key() else { return Ok(Vec::new()) };
        let (table, path) = (self.all[0].table, self.all[0].origin.path);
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
        let (Some(list), columns) = (self.error_key(), self.error_columns()?) else {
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
