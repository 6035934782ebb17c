//! `[figures.NAME]` and `[tables.NAME]` in the settings: a query under a short name.

use itertools::Itertools;

use unicode_normalization::UnicodeNormalization;

use super::declarations::{unknown_key, value_span};
use super::options::{Options, at_span};
use super::query::Executed;
use super::source::Source;
use super::sql::Statement;
use super::text::encoded;
use crate::catalog::{Call, Entry, Files, Finding, Refusal, Request, literal};

use crate::files::setting::{Setting, Value};
use crate::number::Style;

pub const FIGURES: Entry =
    Entry::new("figures.*", "A figure that [figures.NAME] in the settings names", named)
        .named_by(|files| names(files, "figures"));
pub const TABLES: Entry =
    Entry::new("tables.*", "A table that [tables.NAME] in the settings names", named)
        .named_by(|files| names(files, "tables"));

/// The keys that are not passed on to the result.
const KEYS: [&str; 4] = ["from", "sql", "title", "width"];

fn names(files: &Files, kind: &str) -> Vec<String> {
    let declared = files.settings().map_or(&[][..], |settings| settings.table(kind));
    declared.iter().map(|(name, _)| name.nfc().collect()).collect()
}

fn named(call: &Call) -> Result<Finding, Refusal> {
    let (files, query) = (call.files(), &call.query().name);
    let (kind, name) = query.split_once('.').expect("the entry is a family");
    let declared = files.settings().map_or(&[][..], |settings| settings.table(kind));
    let Some((_, setting)) = declared.iter().find(|(known, _)| known.nfc().eq(name.chars())) else {
        let names = declared.iter().map(|(name, _)| name.as_str());
        return Err(Refusal::unknown("the settings file", &kind[..kind.len() - 1], name, names));
    };
    if !name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c)) || name.is_empty() {
        return Err(setting.error("a name may have only letters, digits, `-` and `_`").into());
    }
    let here = |error| at_span(error, Some(&setting.span));
    let request = request(call, setting)?;
    let inner = call.enter(&request.query).map_err(here)?;
    let finding = match setting.get("sql") {
        Some(sql) => {
            let (text, source) = (sql.text("").unwrap_or_default(), sql.span.source());
            let statement = Statement::within(&source.name, "", text, value_span(sql, text));
            let options =
                Options::named(files, Some(query), &source.name).with_keys(&inner).map_err(here)?;
            Executed::new(call, statement, &options)
                .and_then(|ran| super::finding(&inner, Source::Query(ran)))
        }
        None => inner.compute(),
    };
    let width = setting.get("width").map(|width| {
        if kind == "tables" {
            return Err(width.error("only a figure has a `width`"));
        }
        let typed = width.text("").unwrap_or_default();
        typed.parse().map_err(|hint| width.error(format!("`width` cannot be `{typed}`")).hint(hint))
    });
    let width = width.transpose()?;
    let finding = match kind {
        "figures" => finding.map_err(here)?.into_figure(&request.selection, width),
        _ => finding.map_err(here)?.into_table(request.selection.style),
    };
    let mut finding = finding.map_err(here)?;
    if setting.get("sql").is_none() {
        finding.method =
            format!("It stands for {}. {}", literal(&request.to_string()), finding.method);
    }
    let usual = format!("The {} “{name}”", &kind[..kind.len() - 1]);
    finding.title = literal(setting.text("title").unwrap_or(&usual));
    Ok(finding)
}

/// The query that a declaration stands for. Each key is tried as it is added, so that an error is
/// reported at its own line.
fn request(call: &Call, setting: &Setting) -> Result<Request, Refusal> {
    let mut query = match (setting.text("from"), setting.text("sql")) {
        (Some(from), None) if is_path(call, from) => format!("data?path={}", encoded(from)),
        (Some(from), None) => from.into(),
        (None, Some(_)) => format!("data.{}", call.query().name),
        _ => {
            let hint = "write `from = \"data.NAME\"`, `from = \"results/runs.csv\"` or `sql = \"select …\"`";
            return Err(setting.error("this needs either `from` or `sql`").hint(hint).into());
        }
    };
    let from = &setting.get("from").unwrap_or(setting).span;
    let name = query.split(['?', '&']).next().unwrap_or_default().to_owned();
    let taken = call.parameters_of(&name).map_err(|error| at_span(error, Some(from)))?;
    let known = [&KEYS[..], &taken, &["view", "column"], &Style::KEYS].concat();
    let known = known.into_iter().unique().collect_vec();
    let mut request = call.read(&query).map_err(|error| at_span(error, Some(from)));
    for (key, value) in setting.table("").iter().filter(|(key, _)| !KEYS.contains(&key.as_str())) {
        if !known.contains(&key.as_str()) {
            return Err(unknown_key(value, key, &known));
        }
        query += &format!("&{key}={}", encoded(&spelled(value)));
        // A key that is still to come may be required.
        let was_read = request.is_ok();
        request = call.read(&query).map_err(|error| at_span(error, Some(&value.span)));
        if was_read && request.is_err() {
            break;
        }
    }
    request
}

fn is_path(call: &Call, from: &str) -> bool {
    let is_named = call.knows(from.split('?').next().unwrap_or(from));
    let ending = from.rsplit_once('.').map_or("", |(_, ending)| ending).to_lowercase();
    !from.contains('?')
        && (from.contains('/')
            || super::EXTENSIONS.contains(&&*ending) && (!is_named || call.files().exists(from)))
}

/// A value as a query has it: a list is `a,b`, and a table `a:x,b:y`.
fn spelled(setting: &Setting) -> String {
    match &setting.value {
        Value::None => String::new(),
        Value::Flag(flag) => flag.to_string(),
        Value::Text(text) | Value::Number(text, _) => text.clone(),
        Value::List(items) => items.iter().map(spelled).join(","),
        Value::Table(table) => {
            let pairs = table
                .iter()
                .flat_map(|(key, values)| values.list("").iter().map(move |value| (key, value)));
            pairs.map(|(key, value)| format!("{key}:{}", spelled(value))).join(",")
        }
    }
}
