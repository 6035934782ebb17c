//! `where=`, which keeps rows, and `stat=`, which reduces columns. Both are written out as SQL, so
//! they have its types, units and checks.

use std::sync::Arc;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::load;
use super::present::names;
use super::sql::{self, Answer, Statement, column_names, identifier, text_literal};
use super::table::Frame;
use crate::catalog::{Call, Parameter, Refusal};

/// Each with its aggregate.
const STATS: [(&str, &str); 7] = [
    ("count", "count"),
    ("sum", "sum"),
    ("mean", "avg"),
    ("sd", "stddev"),
    ("median", "median"),
    ("min", "min"),
    ("max", "max"),
];
/// The keys whose columns `stat=` groups the rows by.
const GROUPS: [&str; 5] = ["facet", "x", "by", "dash", "pivot"];

pub const KEYS: &[Parameter] = &[
    Parameter::text("where", "the rows to keep, such as tool:zarr,samples:1000", |text| {
        Ok(text.nfc().collect())
    })
    .optional(),
    Parameter::text("stat", "count, sum, mean, sd, median, min or max of column=", |list| {
        let stats = list.split(',').map(|stat| stat.trim().to_lowercase()).collect_vec();
        match stats.iter().all(|stat| STATS.iter().any(|known| known.0 == stat))
            && stats.iter().all_unique()
        {
            true => Ok(stats.join(",")),
            false => Err(format!("expected some of {}", STATS.map(|stat| stat.0).join(", "))),
        }
    })
    .optional(),
];

/// A column that is named twice may have either value.
fn condition(call: &Call, frame: &Frame) -> Result<String, Refusal> {
    if !call.has("where") {
        return Ok("true".into());
    }
    let (names, pairs) = (
        column_names(frame),
        names::pairs(&frame.names, "where", call.text("where"), &frame.label)?,
    );
    let test = |(at, value): &(usize, String)| match value.trim() {
        "" => format!("{} is null", identifier(&names[*at])),
        value => format!("{} = {}", identifier(&names[*at]), text_literal(value)),
    };
    let columns = pairs.iter().sorted_by_key(|(at, _)| at).chunk_by(|(at, _)| at);
    Ok(columns
        .into_iter()
        .map(|(_, pairs)| format!("({})", pairs.map(test).join(" or ")))
        .join(" and "))
}

/// The rows that `where=` keeps. It is an error if there are none.
pub fn rows(call: &Call, frame: &Arc<Frame>) -> Result<Vec<usize>, Refusal> {
    if !call.has("where") {
        return Ok((0..frame.rows).collect());
    }
    let sql = format!("select _rowid_ from t where {}", condition(call, frame)?);
    let typed = call.text("where");
    let hint = if typed.contains(":<") || typed.contains(":>") {
        Some("`where=` tests only for equality; for other conditions, write an SQL query")
    } else {
        (typed.matches(',').count() >= typed.matches(':').count()).then_some(
            "to allow either of two values, name the column twice, as in `where=k:a,k:b`",
        )
    };
    let rows = load::rows(&Statement::generated(&frame.label, &sql), frame).and_then(|rows| {
        let none = Refusal::input(format!("no row of {} has `{typed}`", frame.label));
        let none =
            none.hint("check the spelling, and that no `skip` in the settings removes the row");
        if rows.is_empty() { Err(none) } else { Ok(rows) }
    });
    rows.map_err(|refusal| Refusal {
        hint: hint.map(String::from).or(refusal.hint.clone()),
        ..refusal
    })
}

/// A row for each group, or else one, with a column for each statistic of each column in `y=`.
pub fn statistics(call: &Call, frame: &Arc<Frame>) -> Result<Answer, Refusal> {
    let all = column_names(frame);
    let columns = |key: &str| match call.has(key) {
        true => names::positions(&frame.names, call.text(key), &frame.label),
        false => Ok(Vec::new()),
    };
    let groups: Vec<usize> = GROUPS.into_iter().map(columns).flatten_ok().try_collect()?;
    let groups =
        groups.iter().unique().map(|&at| format!("t.{}", identifier(&all[at]))).collect_vec();
    let (values, stats) = (columns("y")?, call.text("stat"));
    let mut items = groups.clone();
    match &values[..] {
        [] if stats == "count" => items.push("count(*) as count".into()),
        [] => return Err(Refusal::call(format!("`stat={stats}` needs `column=`"))),
        _ => items.extend(values.iter().cartesian_product(stats.split(',')).map(|(&at, stat)| {
            let aggregate =
                STATS.iter().find(|known| known.0 == stat).expect("the key was checked").1;
            let name =
                if values.len() == 1 { stat.into() } else { format!("{}_{stat}", frame.names[at]) };
            format!("{aggregate}({}) as {}", identifier(&all[at]), identifier(&name))
        })),
    }
    let mut sql = format!("select {} from t where {}", items.join(", "), condition(call, frame)?);
    if !groups.is_empty() {
        sql += &format!(" group by {} order by min(_rowid_)", groups.join(", "));
    }
    if stats != "count" && call.has("where") {
        rows(call, frame)?;
    }
    sql::compile(&Statement::generated(&frame.label, &sql), &mut |_| Ok(frame.clone()))?.run()
}

/// What the call's keys make of the table, in words.
pub fn description(call: &Call) -> String {
    let of = if call.has("y") { format!(" of {}", call.text("y")) } else { String::new() };
    let stat = call.has("stat").then(|| format!("{}{of}", call.text("stat").replace(',', " and ")));
    let rows =
        call.has("where").then(|| format!("where {}", call.text("where").replace(',', ", ")));
    stat.into_iter().chain(rows).join(" ")
}
