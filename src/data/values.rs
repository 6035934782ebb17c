//! `content/values.toml`, which names single values: `runs = { sql = "…" }` is `values.runs`.

use std::collections::BTreeMap;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use unicode_normalization::UnicodeNormalization;

use super::options::{Options, unit_conflict};
use super::query::Executed;
use super::sql::Statement;
use crate::catalog::{Call, Entry, Fact, Files, Finding, Refusal, literal};
use crate::diagnostic::{Location, Span, counted};
use crate::files::TomlFile;
use crate::number::{Style, Unit};

const FILE: &str = "values.toml";
const KEYS: [&str; 7] = ["sql", "query", "unit", "places", "digits", "as", "title"];
const SHAPE: &str =
    r#"write `NAME = { sql = "select …" }` or `NAME = { query = "data.runs?fact=rows" }`"#;

pub const ENTRY: Entry =
    Entry::new("values.*", "A single value that content/values.toml names", value).named_by(names);

struct Definition {
    /// The SQL, or else the query of a result.
    text: String,
    is_sql: bool,
    span: Span,
    unit: Option<Unit>,
    style: Style,
    title: Option<String>,
}

/// A mistake in one value leaves the others usable.
type Definitions = BTreeMap<String, Result<Definition, Refusal>>;

fn names(files: &Files) -> Vec<String> {
    match definitions(files) {
        Ok(all) => all.keys().cloned().collect(),
        // Computing any name reports why the file cannot be read.
        Err(_) => vec!["toml".into()],
    }
}

fn definitions(files: &Files) -> Result<Arc<Definitions>, Refusal> {
    let path = &files.content(FILE);
    files.memoized(path, |files| {
        let mut all = Definitions::new();
        if files.exists(path) {
            let file = TomlFile::new(path, files.read(path)?);
            gather(&file, "", file.table()?.get_ref(), &mut all);
        }
        Ok(all.into())
    })
}

/// A table of tables is a group, whose name goes before theirs.
fn gather(file: &TomlFile, prefix: &str, table: &DeTable, all: &mut Definitions) {
    for (key, value) in table {
        let name: String = prefix.chars().chain(key.get_ref().nfc()).collect();
        let definition = match value.get_ref().as_table() {
            Some(inner)
                if !inner.is_empty() && inner.values().all(|value| value.get_ref().is_table()) =>
            {
                gather(file, &format!("{name}."), inner, all);
                continue;
            }
            _ if all.contains_key(&name) => {
                Err(file.error(key.span().start, format!("`{name}` is given twice")))
            }
            Some(inner) => definition(file, key.span().start, inner),
            None => Err(file
                .error(value.span().start, format!("`{name}` needs `sql` or `query`"))
                .hint(SHAPE)),
        };
        all.insert(name, definition);
    }
}

fn definition(file: &TomlFile, at: usize, table: &DeTable) -> Result<Definition, Refusal> {
    file.check_keys(table, &KEYS)?;
    let written = |value: &Spanned<DeValue>| &file.text()[value.span()];
    let text = |key: &str| {
        let value = table.get(key)?;
        Some(value.get_ref().as_str().unwrap_or(written(value)))
    };
    let (key, value) = match (table.get("sql"), table.get("query")) {
        (Some(value), None) => ("sql", value),
        (None, Some(value)) => ("query", value),
        _ => return Err(file.error(at, "a value has either `sql` or `query`").hint(SHAPE)),
    };
    let typed = value.get_ref().as_str();
    let typed = typed.ok_or_else(|| {
        file.error(value.span().start, format!("`{key}` must be text")).hint(SHAPE)
    })?;
    let style = Style::read(Style::KEYS.map(text)).map_err(|message| file.error(at, message))?;
    // Columns after an escape, such as \", are off by its backslash.
    let opening = written(value).find(typed).unwrap_or(1);
    let span = Span::new(&file.0, value.span().start + opening..value.span().end - 1);
    let title = text("title").map(String::from);
    let unit = text("unit").map(Unit::named);
    Ok(Definition { text: typed.into(), is_sql: key == "sql", span, unit, style, title })
}

fn value(call: &Call) -> Result<Finding, Refusal> {
    let (all, name) = (definitions(call.files())?, &call.query().name["values.".len()..]);
    let path = &call.files().content(FILE);
    let unknown = || Refusal::unknown(path, "value", name, all.keys().map(String::as_str));
    let definition = all.get(name).ok_or_else(unknown)?.as_ref().map_err(Clone::clone)?;
    let Definition { text, span, .. } = definition;
    let here = |refusal: Refusal| match refusal.location {
        Location::None => {
            Refusal { wrong_call: false, location: Location::Span(span.clone()), ..refusal }
        }
        _ => refusal,
    };
    let finding = |fact: &Fact| {
        let title = literal(definition.title.as_deref().unwrap_or(name));
        let value = match (&definition.unit, fact.value.unit()) {
            (Some(declared), Some(unit)) if *declared != unit => {
                return Err(here(Refusal::input(unit_conflict(name, declared, &unit))));
            }
            (Some(unit), None) => fact.value.clone().in_column(Some(unit.clone()), false),
            _ => fact.value.clone(),
        };
        let statement = format!("The value that {} names “{}”.", literal(path), literal(name));
        Ok(Finding::new(title, fact.with(value.styled(definition.style))).statement(statement))
    };
    if definition.is_sql {
        let options = Options::named(call.files(), Some(name), path);
        let ran = Executed::new(call, Statement::within(path, "", text, span.clone()), &options)?;
        let (rows, columns) = (ran.answer.frame.rows, ran.answer.frame.names.len());
        if (rows, columns) != (1, 1) {
            let [rows, columns] =
                [(rows, "row"), (columns, "column")].map(|(count, noun)| counted(count, noun));
            let message =
                format!("`{name}` must be one value, but its query gives {rows} of {columns}");
            return Err(here(
                Refusal::input(message).hint("a table goes in content/data/NAME.sql"),
            ));
        }
        let (value, evidence) = (ran.answer.frame.values(0, &[0])?.remove(0), ran.evidence());
        let fact = value.map_or_else(|| evidence.clone().missing(), |value| evidence.with(value));
        return Ok(ran.describe(finding(fact.present().map_err(here)?)?));
    }
    let request = call.read(text).map_err(here)?;
    if request.is.is_some() {
        return Err(here(Refusal::input("`is=` would go unchecked here")));
    }
    let fact = call.value_of(text).map_err(here)?;
    let method = format!("It is the value of {}.", literal(text));
    Ok(finding(&fact.with(fact.value.styled(request.selection.style)))?
        .method(method)
        .source(request.query))
}
