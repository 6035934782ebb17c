//! A heat map, from a wide table (one row for each row) or a long one (one row for each cell).

use itertools::Itertools;

use super::column::{Column, brief};
use super::plot::MOST_POINTS;
use super::roles::Roles;
use super::series::{typed, units};
use crate::catalog::Refusal;
use crate::number::Unit;
use crate::scene::{Axis, Chart, Datum, Label, Mark, Names};

pub fn chart(roles: &Roles) -> Result<Chart, Refusal> {
    #[rustfmt::skip]
    const UNUSED: [&str; 15] = [
        "error=", "bins=", "log=x", "facet=", "scales=", "dash=", "xlim=", "ylim=", "yunit=", "rule=",
        "rulelabel=", "xrule=", "xrulelabel=", "highlight=", "ends=",
    ];
    roles.refuse_unused("heatmap", &UNUSED)?;
    let first = roles.chosen[0];
    let named = roles.x.is_some() || !roles.y.is_empty() || roles.by.is_some();
    if named || (roles.chosen.len() == 3 && first.has_repeats()) {
        from_long(roles)
    } else {
        from_wide(roles, first)
    }
}

fn check_size(roles: &Roles, cells: usize) -> Result<(), Refusal> {
    match cells > MOST_POINTS {
        true => Err(roles.refusal(format!(
            "a heat map has at most {MOST_POINTS} cells, and this would have {cells}"
        ))),
        false => Ok(()),
    }
}

/// A row for each of the table's, and a column for each of its columns of numbers.
fn from_wide(roles: &Roles, keys: Column) -> Result<Chart, Refusal> {
    let (values, rows) = (roles.values(&[keys])?, roles.order.apply(keys.rows(), &[]));
    check_size(roles, values.len() * rows.names.len())?;
    if let Some((a, b)) =
        values.iter().tuple_windows().find(|(a, b)| a.is_percent() != b.is_percent())
    {
        let [a, b] = [a, b].map(|column| brief(column.name()));
        return Err(roles.refusal(format!(
            "only one of `{a}` and `{b}` has percentages, so they cannot share colours"
        )));
    }
    let units = units(roles, &values)?;
    let mut data = vec![Vec::new(); rows.names.len()];
    for (at, &column) in values.iter().enumerate() {
        let (typed, numbers) =
            (typed(column), column.numbers_in(roles.spacing('y'), units[at].clone())?);
        for (row, y) in numbers.into_iter().enumerate() {
            let typed = typed(row).filter(|_| units[at] == column.axis_unit());
            data[rows.of_row[row]].push(Datum { x: at as f64, y, typed, range: None });
        }
    }
    let numbers =
        values.iter().map(|column| column.name().parse::<f64>().ok()).collect::<Option<Vec<_>>>();
    let ordered = numbers.is_some_and(|numbers| numbers.is_sorted());
    let x = Axis::named(
        roles.title("xlabel", ""),
        Names::new(values.iter().map(Column::name), ordered),
    );
    let unit = units.iter().all_equal_value().ok().cloned().flatten();
    let title = unit.iter().filter(|unit| **unit != Unit::fraction()).join("");
    let colour = Axis::new(Label::text(title), roles.spacing('y'));
    let names = brief(&values.iter().map(Column::name).join(", "));
    let chart =
        Chart::new(Mark::Cell, format!("Heat map of {names} by {}", brief(keys.name())), x, colour);
    Ok(data.into_iter().fold(
        chart.legend(roles.title("ylabel", keys.name()), roles.labelled(&rows).names()),
        Chart::series,
    ))
}

/// Each row of the table is the cell in the column `x=` and the row `y=`, coloured `by=`.
fn from_long(roles: &Roles) -> Result<Chart, Refusal> {
    let (mut across, mut down, mut value) = (roles.x, roles.y.first().copied(), roles.by);
    if roles.y.len() > 1 {
        return Err(Refusal::call("`y=` names the one column that gives a heat map its rows"));
    }
    // Texts cannot be colours, so `by=` gives the rows, as it gives the series of other charts.
    if value.is_some_and(|by| !by.has_numbers()) || roles.is_pivoted() {
        let groups = value;
        value = down;
        (across, down) = if roles.is_pivoted() { (groups, across) } else { (across, groups) };
    }
    let mut free = roles.free(&[]);
    let mut next = || (!free.is_empty()).then(|| free.remove(0));
    let (down, across) = (down.or_else(&mut next), across.or_else(&mut next));
    let value = value.or_else(|| free.into_iter().filter(Column::has_numbers).exactly_one().ok());
    let (Some(down), Some(across), Some(value)) = (down, across, value) else {
        return Err(Refusal::call("it is not clear which columns make the heat map").hint(
            "name its columns with `x=`, its rows with `y=`, and the numbers to colour with `by=`",
        ));
    };

    let (rows, columns) = (roles.groups(down), roles.groups(across));
    check_size(roles, rows.names.len() * columns.names.len())?;
    let mut sources = vec![vec![None; columns.names.len()]; rows.names.len()];
    for (row, (&i, &j)) in rows.of_row.iter().zip(&columns.of_row).enumerate() {
        if sources[i][j].replace(row).is_some() {
            let [a, b] = [down, across].map(|column| brief(column.name()));
            let message =
                format!("an earlier row has the same `{a}` and `{b}`, and a cell has one colour");
            return Err(value.origin.error(row, value.at, message).hint("average them in a query"));
        }
    }
    let (numbers, typed) = (value.numbers(roles.spacing('y'))?, typed(value));
    if numbers.iter().all(Option::is_none) {
        return Err(roles.no_values(&value));
    }
    let datum = |(at, source): (usize, Option<usize>)| Datum {
        x: at as f64,
        y: source.and_then(|row| numbers[row]),
        typed: source.and_then(&typed),
        range: None,
    };
    let [what, a, b] = [value, down, across].map(|column| brief(column.name()));
    let x = Axis::named(roles.title("xlabel", across.name()), roles.labelled(&columns).names());
    let colour = Axis::new(Label::text(value.title()), roles.spacing('y'));
    let colour = colour.in_unit(value.axis_unit().as_ref());
    let chart = Chart::new(Mark::Cell, format!("Heat map of {what} by {a} and {b}"), x, colour);
    let chart = chart.legend(roles.title("ylabel", down.name()), roles.labelled(&rows).names());
    Ok(sources
        .into_iter()
        .fold(chart, |chart, row| chart.series(row.into_iter().enumerate().map(datum))))
}
