//! A table as a chart of lines, bars, dots or boxes, or as a histogram.
//!
//! A table that cannot be drawn whole has no chart.

use super::column::{Column, Groups, brief};
use super::gaps;
use super::guides::Measure;
use super::legend::Legend;
use super::order::Order;
use super::roles::Roles;
use super::series::Series;
use crate::catalog::Refusal;
use crate::scene::{Axis, Chart, Datum, Mark, Names, Spacing};

pub const MOST_POINTS: usize = 20_000;
const MOST_BARS: usize = 400;

/// The x axis, and where each row lies on it.
struct Positions {
    axis: Axis,
    title: String,
    of_row: Vec<Option<f64>>,
    /// An axis has either names, or a measure of numbers or time.
    names: Vec<String>,
    measure: Option<Measure>,
}

impl Positions {
    /// `values` sorts the names, if `order=` goes by value.
    fn named(
        roles: &Roles,
        column: Column,
        groups: Groups,
        values: Column,
    ) -> Result<Self, Refusal> {
        let is_by_value = matches!(roles.order, Order::ByValue { .. });
        let numbers = if is_by_value { values.numbers(Spacing::Linear)? } else { Vec::new() };
        let groups = roles.order.apply(groups, &numbers);
        let axis =
            Axis::named(roles.title("xlabel", column.name()), roles.labelled(&groups).names());
        let of_row = groups.of_row.iter().map(|&group| Some(group as f64)).collect();
        Ok(Self { axis, title: column.name().into(), of_row, names: groups.names, measure: None })
    }

    /// A true axis of numbers or of time, if the column has these.
    fn continuous(roles: &Roles, column: Column) -> Result<Option<Self>, Refusal> {
        let spacing = roles.spacing('x');
        let read = match column.is_numeric() || spacing == Spacing::Log {
            true => column.numbers(spacing).map(|numbers| Some((spacing, numbers))),
            false => column.times().map(|times| Some((Spacing::Time, times?))),
        };
        // Unasked, such a column is shown as the names that it has.
        let Some((spacing, of_row)) = (if roles.is_asked() { read? } else { read.ok().flatten() })
        else {
            return Ok(None);
        };
        let (title, measure) = (column.title(), Measure { spacing, unit: column.axis_unit() });
        let axis = measure.axis(roles, 'x', &title)?;
        Ok(Some(Self { axis, title, of_row, names: Vec::new(), measure: Some(measure) }))
    }
}

/// A chart of lines, bars, dots or scattered points, and which mark would suit the table best.
pub fn marks(roles: &Roles, mark: Mark) -> Result<(Chart, Mark), Refusal> {
    let (kind, most, things, unused): (_, _, _, &[&str]) = match mark {
        Mark::Line => ("Line", MOST_POINTS, "points", &["bins="]),
        Mark::Bar => ("Bar", MOST_BARS, "bars", &["bins=", "log=x", "dash=", "ends="]),
        Mark::Dot => ("Dot", MOST_BARS, "dots", &["bins=", "log=x", "dash=", "ends="]),
        _ => ("Scatter", MOST_POINTS, "points", &["bins=", "dash=", "ends="]),
    };
    roles.refuse_unused(&kind.to_lowercase(), unused)?;
    let x = roles.x_column()?;
    let values = roles.values(&[x])?;
    let too_many = || roles.refusal(format!("a chart has at most {most} {things}"));
    if values.len() * x.table.rows.len() > most {
        return Err(
            too_many().hint("summarize the rows with `stat=`, `view=histogram` or `view=box`")
        );
    }
    let has_slots = matches!(mark, Mark::Bar | Mark::Dot);
    let positions = match if has_slots { None } else { Positions::continuous(roles, x)? } {
        Some(positions) => positions,
        None => {
            let is_grouped = roles.by.or(roles.facet).or(roles.dash).is_some()
                || matches!(mark, Mark::Scatter | Mark::Dot);
            Positions::named(roles, x, if is_grouped { x.groups() } else { x.rows() }, values[0])?
        }
    };
    let mut series = Series::of(roles, mark, &positions.of_row, &values, roles.by)?;
    for panel in &mut series.panels {
        panel.iter_mut().for_each(|data| data.sort_by(|a, b| a.x.total_cmp(&b.x)));
        if mark == Mark::Line && positions.measure.is_some() {
            panel.iter_mut().for_each(|data| gaps::close(data, series.takes_turns));
            panel
                .chunks_mut(series.legend.dashes.len())
                .filter(|_| roles.dash.is_some())
                .for_each(gaps::join);
        }
    }
    let repeats = series.panels.iter().any(|panel| gaps::has_repeats(panel));
    if has_slots && repeats {
        let message = format!(
            "several rows have the same `{}` and belong to one series, and their {things} would hide each other",
            brief(x.name())
        );
        return Err(roles
            .refusal(message)
            .hint("average them with `stat=mean,sd`, or use `view=box`"));
    }
    if has_slots {
        for panel in &mut series.panels {
            gaps::fill(panel);
            panel.iter_mut().for_each(|data| data.sort_by(|a, b| a.x.total_cmp(&b.x)));
        }
    }
    if positions.measure.is_none() && (mark != Mark::Line || roles.call.has("highlight")) {
        series.colour_by_position(roles, &positions.names);
    }
    if series.data().count() > most && has_slots {
        return Err(too_many());
    }
    if mark == Mark::Bar {
        check_baseline(roles, &series.measure)?;
    }
    let y = series.measure.axis(roles, 'y', &series.title)?;
    let description = format!("{kind} chart of {} by {}", series.subject, brief(&positions.title));
    let is_for_lines = ["dash", "ends"].iter().any(|key| roles.call.has(key));
    let suits = match (positions.measure.is_some(), repeats && roles.is_asked()) {
        _ if is_for_lines => Mark::Line,
        (_, true) => Mark::Scatter,
        (true, false) => Mark::Line,
        (false, false) => Mark::Bar,
    };
    let mut chart =
        series.chart(roles, mark, description, [positions.axis, y], positions.measure.as_ref())?;
    if mark == Mark::Line && positions.measure.is_none() && x.times().is_err() {
        chart =
            chart.note("The rows are evenly spaced, as not all could be read as dates in one way.");
    }
    Ok((chart, suits))
}

/// A bar is as long as its value, so its axis holds zero.
fn check_baseline(roles: &Roles, measure: &Measure) -> Result<(), Refusal> {
    let [low, high] = measure.limits(roles.call, 'y')?;
    match measure.spacing == Spacing::Linear
        && (low > Some(0.0) || high.is_some_and(|high| high < 0.0))
    {
        true => Err(Refusal::call("bars start at zero, which `ylim=` leaves out")
            .hint("`view=dot` shows values that are close together")),
        false => Ok(()),
    }
}

pub fn histogram(roles: &Roles) -> Result<Chart, Refusal> {
    roles.refuse_unused("histogram", &["error=", "dash=", "ends=", "ylim=", "yunit="])?;
    let values = match roles.x {
        Some(_) if !roles.y.is_empty() => {
            return Err(Refusal::call("a histogram counts the values of `x=`, and has no `y=`"));
        }
        Some(x) => vec![x],
        None => samples(roles)?,
    };
    let mark = Mark::Histogram(roles.bins());
    let series =
        Series::of(roles, mark, &vec![Some(0.0); values[0].table.rows.len()], &values, roles.by)?;
    if series.data().all(|datum| datum.y.is_none()) {
        return Err(roles.no_values(&values[0]));
    }
    let (x, along) = (series.measure.axis(roles, 'x', &series.title)?, series.measure.clone());
    let y = Axis::new(roles.title("ylabel", "count"), roles.spacing('y'));
    let description = format!("Histogram of {}", series.subject);
    series.chart(roles, mark, description, [x, y], Some(&along))
}

/// The columns of values where there are no positions. The first is a key, unless it was chosen
/// or no other has numbers.
fn samples<'a>(roles: &Roles<'a>) -> Result<Vec<Column<'a>>, Refusal> {
    let first = roles.chosen[0];
    let keys =
        if roles.chosen.len() == first.table.columns.len() { vec![first] } else { Vec::new() };
    roles.values(&keys).or_else(|_| roles.values(&[]))
}

pub fn boxes(roles: &Roles) -> Result<Chart, Refusal> {
    roles.refuse_unused("box", &["error=", "bins=", "log=x", "dash=", "ends="])?;
    // A column in which no value recurs would give each box one number.
    let first = roles
        .free(&[])
        .first()
        .copied()
        .filter(|first| first.has_repeats() && roles.values(&[*first]).is_ok());
    let (x, by) = match (roles.x, roles.by) {
        (Some(x), by) => (Some(x), by),
        (None, Some(by)) => (Some(by), None),
        (None, None) => (first, None),
    };
    let values = x.map_or_else(|| samples(roles), |x| roles.values(&[x]))?;
    let rows = values[0].table.rows.len();
    let positions = x.map(|x| Positions::named(roles, x, x.groups(), values[0])).transpose()?;
    let places = positions.as_ref().map_or_else(|| vec![Some(0.0); rows], |x| x.of_row.clone());
    let mut series = Series::of(roles, Mark::Box, &places, &values, by)?;
    let slots = places.iter().flatten().fold(0.0, |most: f64, &place| most.max(place)) as usize + 1;
    if slots * series.legend.len() * series.panels.len() > MOST_BARS {
        return Err(roles.refusal(format!("a chart has at most {MOST_BARS} boxes")));
    }
    let (x, groups) = match positions {
        Some(positions) => {
            series.colour_by_position(roles, &positions.names);
            (positions.axis, format!(" by {}", brief(&positions.title)))
        }
        None => {
            // Each column has a place of its own, where its name needs no legend.
            for panel in &mut series.panels {
                let placed = panel.drain(..).zip(0..).flat_map(|(data, at)| {
                    data.into_iter().map(move |datum| Datum { x: f64::from(at), ..datum })
                });
                *panel = vec![placed.collect()];
            }
            series.legend = Legend::default();
            let names = Names::new(values.iter().map(Column::title), false);
            (Axis::named(roles.title("xlabel", ""), names), String::new())
        }
    };
    let y = series.measure.axis(roles, 'y', &series.title)?;
    let description = format!("Box plot of {}{groups}", series.subject);
    series.chart(roles, Mark::Box, description, [x, y], None)
}
