//! Rows as the series of a chart, with their error bars and their names.
//!
//! No row is left out in silence: a missing value shows as a gap, or is counted in a note.

use itertools::Itertools;

use super::column::{Column, brief};
use super::guides::Measure;
use super::legend::{Factor, Legend};
use super::roles::{ErrorBar, Roles};
use crate::catalog::Refusal;
use crate::number::Unit;
use crate::scene::{Axis, Chart, Datum, Ends, Mark, Spacing};

const MOST_SERIES: usize = 16;
/// A table with more columns of numbers than this is seldom meant as a chart.
pub const MOST_SERIES_UNASKED: usize = 8;
const MOST_PANELS: usize = 36;

/// The series of a chart, before they are given a mark.
pub struct Series {
    /// For each panel, the data of each series.
    pub panels: Vec<Vec<Vec<Datum>>>,
    /// Empty if the chart has no facets.
    headings: Vec<String>,
    pub legend: Legend,
    /// The axis of the values.
    pub measure: Measure,
    /// What the values are: in full, and as an axis says it.
    pub subject: String,
    pub title: String,
    /// Whether there are several columns of values, and no row has more than one.
    pub takes_turns: bool,
    /// The rows that have no position, and those that lack that or a value.
    unplaced: usize,
    incomplete: usize,
    has_several_columns: bool,
}

impl Series {
    /// A series for each of the `values`, for each group of `by`, and for each dash.
    pub fn of(
        roles: &Roles,
        mark: Mark,
        places: &[Option<f64>],
        values: &[Column],
        by: Option<Column>,
    ) -> Result<Self, Refusal> {
        let dash = roles.dash.filter(|dash| by.is_none_or(|by| by.at != dash.at));
        let [(groups, group_of), (dashes, dash_of), (facets, panel_of)] = [by, dash, roles.facet]
            .map(|column| {
                let Some(column) = column else {
                    return (Factor::default(), vec![0; places.len()]);
                };
                let groups = roles.groups(column);
                (Factor::of(roles, column, &groups), groups.of_row)
            });
        let units = units(roles, values)?;
        let columns = titled(roles, values, &units);
        let each = by.map_or(String::new(), |by| format!(" for each {}", brief(by.name())));
        let subject = columns.labels.iter().map(|title| brief(title)).join(", ") + &each;
        let shared_unit = units.iter().all_equal_value().ok().and_then(Option::as_ref);
        let title = axis_title(roles, &columns, shared_unit);

        let (group_count, dash_count, has_several_columns) =
            (groups.len(), dashes.len(), values.len() > 1);
        // Lines of one group have one colour, and a dash tells their columns apart.
        let dashes_columns = mark == Mark::Line
            && by.is_some()
            && roles.dash.is_none()
            && (2..=3).contains(&values.len());
        let columns = if has_several_columns { columns } else { Factor::default() };
        let (colours, dashes) =
            if dashes_columns { (groups, columns) } else { (columns.crossed(groups), dashes) };
        let legend = Legend {
            colours,
            dashes,
            is_dashed: roles.dash.is_some() && dash.is_none(),
            is_on_axis: false,
        };
        let most = if roles.is_asked() { MOST_SERIES } else { MOST_SERIES_UNASKED };
        for (count, most, things) in
            [(legend.colours.len(), most, "series"), (facets.len(), MOST_PANELS, "panels")]
        {
            if count > most {
                let message =
                    format!("a chart has at most {most} {things}, and this would have {count}");
                return Err(roles
                    .refusal(message)
                    .hint("choose columns with `y=`, or rows with `where=`"));
            }
        }

        let spacing = roles.spacing(if matches!(mark, Mark::Histogram(_)) { 'x' } else { 'y' });
        let mut panels = vec![vec![Vec::new(); legend.len()]; facets.len()];
        let mut filled = vec![0; places.len()];
        for (index, (column, error)) in values.iter().zip(roles.errors(values)?).enumerate() {
            let (unit, numbers) =
                (&units[index], column.numbers_in(spacing, units[index].clone())?);
            let ranges =
                error.map(|error| ranges(column, unit.clone(), &numbers, error)).transpose()?;
            let is_labelled = matches!(mark, Mark::Bar | Mark::Dot) || roles.call.has("ends");
            let typed = (is_labelled && *unit == column.axis_unit()).then(|| typed(*column));
            for (row, (&place, &y)) in places.iter().zip(&numbers).enumerate() {
                let Some(x) = place else { continue };
                filled[row] += usize::from(y.is_some());
                let range = ranges.as_ref().and_then(|ranges| ranges[row]);
                let typed = typed.as_ref().and_then(|typed| typed(row));
                let series = match dashes_columns {
                    true => group_of[row] * values.len() + index,
                    false => (index * group_count + group_of[row]) * dash_count + dash_of[row],
                };
                panels[panel_of[row]][series].push(Datum { x, y, typed, range });
            }
        }
        Ok(Self {
            panels,
            headings: facets.in_full(),
            legend,
            measure: Measure { spacing, unit: units[0].clone() },
            subject,
            title,
            takes_turns: has_several_columns && filled.iter().all(|&count| count < 2),
            unplaced: places.iter().filter(|place| place.is_none()).count(),
            incomplete: filled.iter().filter(|&&count| count < values.len()).count(),
            has_several_columns,
        })
    }

    pub fn data(&self) -> impl Iterator<Item = &Datum> {
        self.panels.iter().flatten().flatten()
    }

    /// Makes a lone series into one for each name along the axis, if some name has a colour.
    pub fn colour_by_position(&mut self, roles: &Roles, names: &[String]) {
        let has_colours =
            roles.call.has("highlight") || names.iter().any(|name| roles.looks.knows(name));
        if self.legend.colours.names.is_empty() && has_colours {
            self.legend.colours.names = names.to_vec();
            self.legend.is_on_axis = true;
            for panel in &mut self.panels {
                let data = std::mem::replace(panel, vec![Vec::new(); names.len()]).concat();
                data.into_iter().for_each(|datum| panel[datum.x as usize].push(datum));
            }
        }
    }

    /// `along` is the x axis, unless that has names.
    pub fn chart(
        self,
        roles: &Roles,
        mark: Mark,
        description: String,
        axes: [Axis; 2],
        along: Option<&Measure>,
    ) -> Result<Chart, Refusal> {
        let (call, [x, y]) = (roles.call, axes);
        let chart = self.legend.apply(roles, Chart::new(mark, description, x, y))?;
        let chart = match self.headings.is_empty() {
            true if call.has("scales") => {
                return Err(Refusal::call("`scales=` is for the panels of `facet=`"));
            }
            true => self.panels.concat().into_iter().fold(chart, Chart::series),
            false => self
                .headings
                .into_iter()
                .zip(self.panels)
                .fold(chart, |chart, (heading, series)| chart.facet(heading, series)),
        };
        let counts = Measure { spacing: roles.spacing('y'), unit: None };
        let mut rules = if matches!(mark, Mark::Histogram(_)) { &counts } else { &self.measure }
            .rules(call, "rule")?;
        match (along, ["xlim", "xrule", "xrulelabel"].into_iter().find(|key| call.has(key))) {
            (Some(along), _) => rules.extend(along.rules(call, "xrule")?),
            (None, Some(key)) => {
                let hint =
                    "use `ylim=` and `rule=` for the axis of values, even if it is horizontal";
                return Err(Refusal::call(format!(
                    "`{key}=` needs numbers or dates in `x=`, and this chart has names"
                ))
                .hint(hint));
            }
            (None, None) => {}
        }
        let ends = call.has("ends").then(|| match call.text("ends") {
            "names" => Ends::Names,
            "values" => Ends::Values,
            _ => Ends::Both,
        });
        let is_free = call.has("scales") && call.text("scales") == "free";
        let chart = rules.into_iter().fold(chart, Chart::ruled).ends(ends).free_scales(is_free);
        if chart.hidden() > 0 && matches!(mark, Mark::Bar | Mark::Box) {
            return Err(Refusal::call("`ylim=` would cut off a bar or a box")
                .hint("`view=dot` may leave values out, and says so"));
        }
        if chart.hidden() > 0 && chart.shows_nothing() {
            return Err(Refusal::call("no value lies within the limits of the axes"));
        }

        // A gap in a line and a missing bar speak for themselves.
        let gaps_show = matches!(mark, Mark::Line | Mark::Bar | Mark::Dot);
        let rows = if gaps_show { self.unplaced } else { self.incomplete };
        Ok(match (rows, self.has_several_columns && !gaps_show) {
            (0, _) => chart,
            (1, false) => chart.note("1 row with a missing value is not shown."),
            (1, true) => chart.note("1 row has a missing value."),
            (_, false) => chart.note(format!("{rows} rows with a missing value are not shown.")),
            (_, true) => chart.note(format!("{rows} rows have a missing value.")),
        })
    }
}

/// The unit in which each column is drawn. Series share an axis, so those whose units convert are
/// counted in one.
pub fn units(roles: &Roles, values: &[Column]) -> Result<Vec<Option<Unit>>, Refusal> {
    let asked = roles.call.has("yunit").then(|| Unit::named(roles.call.text("yunit")));
    let unit = |column: &Column| {
        let converts = |into: &Unit| {
            column.axis_unit().is_some_and(|unit| unit.convert(&1.into(), into).is_some())
        };
        match &asked {
            Some(asked) if converts(asked) => Ok(Some(asked.clone())),
            Some(asked) => Err(Refusal::call(format!(
                "`{}` has no unit that converts to {asked}",
                brief(column.name())
            ))
            .hint("declare its unit, as in `units=size:B`")),
            None => Ok(values.iter().filter_map(Column::axis_unit).find(converts)),
        }
    };
    values.iter().map(unit).collect()
}

/// The columns of values. Those of `stat=` go by the columns that they were worked out from.
fn titled(roles: &Roles, values: &[Column], units: &[Option<Unit>]) -> Factor {
    let call = roles.call;
    let name = |column: &Column| match call.has("stat") && call.has("y") {
        true if values.len() == 1 => call.text("y").to_owned(),
        true => column.name().rsplit_once('_').map_or(column.name(), |(stem, _)| stem).into(),
        false => column.name().into(),
    };
    let names = values.iter().map(name).collect_vec();
    let label = |(name, unit): (&String, &Option<Unit>)| match roles.looks.label(name) {
        label if label == name && !(call.has("yunit") && values.len() > 1) => {
            super::column::with_unit(name, unit.clone())
        }
        label => label.into(),
    };
    Factor { labels: names.iter().zip(units).map(label).collect(), names, title: None }
}

/// What the axis of values is called. It says what a statistic and its error bars are.
fn axis_title(roles: &Roles, columns: &Factor, unit: Option<&Unit>) -> String {
    let stat = (roles.call.has("stat") && roles.call.has("y")).then(|| {
        let first = roles.call.text("stat").split(',').next().unwrap_or_default().to_owned();
        first
            + roles
                .spread()
                .map_or("", |spread| if spread == ["sd"] { " ± sd" } else { " and range" })
    });
    let unit = unit.filter(|_| roles.call.has("yunit")).map(Unit::to_string);
    columns.labels.iter().exactly_one().ok().cloned().or(unit).into_iter().chain(stat).join(", ")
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
