//! The author's own tables. A file such as `content/data/runs.csv` is the result `data.runs`, and so
//! is a query in `runs.sql` or a `[data.runs]` in the settings. `data?path=…` is any other file.
//!
//! A column has one type and one unit, which is declared or follows from all its cells. Where that
//! leaves two readings with different answers, the error has the line that settles it.

mod declarations;
mod fields;
mod filter;
mod load;
mod named;
mod number;
mod numeric;
mod options;
mod present;
mod query;
mod read;
mod recorded;
mod source;
mod sql;
mod stats;
mod table;
mod text;
mod values;

use std::sync::Arc;

use itertools::Itertools;

pub use fields::{Field, fields, is_table};

use crate::catalog::{Call, Entry, Fact, Finding, Parameter, Refusal, Table, Value, literal};
use present::Origin;
use source::Source;
use table::Frame;

const FOLDER: &str = "data";
const EXTENSIONS: &[&str] = &["csv", "json", "jsonl", "sql", "tsv", "xlsx"];
/// A cell that is shown costs far more than one that is only queried.
const MOST_SHOWN: usize = 500_000;

const PATH: &[Parameter] = &[Parameter::text(
    "path",
    "a file or a pattern, from the project's folder",
    options::normalized_path,
)];
const LIST: &[Parameter] = &[Parameter::choice(
    "list",
    "columns, for their types, units and missing values",
    &["columns"],
)
.optional()];
const KEYS: [&[Parameter]; 5] = [PATH, present::KEYS, options::KEYS, filter::KEYS, LIST];
const KEY_COUNT: usize =
    KEYS[0].len() + KEYS[1].len() + KEYS[2].len() + KEYS[3].len() + KEYS[4].len();
const PARAMETERS: [Parameter; KEY_COUNT] = {
    let (mut all, mut list, mut at) = ([PATH[0]; KEY_COUNT], 0, 0);
    while list < KEYS.len() {
        all.split_at_mut(at).1.split_at_mut(KEYS[list].len()).0.copy_from_slice(KEYS[list]);
        (list, at) = (list + 1, at + KEYS[list].len());
    }
    all
};

pub const ENTRIES: &[Entry] = &[
    Entry::new("data", "The table of any data file or pattern under the project's folder", data)
        .taking(&PARAMETERS, &[]),
    Entry::new(
        "data.*",
        "The table of a data file, a .sql query or a [data.NAME]; view= is its chart",
        data,
    )
    .taking(PARAMETERS.split_at(PATH.len()).1, &[])
    .listed_by(source::names),
    values::ENTRY,
    named::FIGURES,
    named::TABLES,
    recorded::ENTRY,
];

fn data(call: &Call) -> Result<Finding, Refusal> {
    finding(call, Source::of(call)?)
}

fn finding(call: &Call, source: Source) -> Result<Finding, Refusal> {
    let (frame, path) = (source.frame(), literal(&source.frame().label));
    let (evidence, statement) = match (&source, frame.files()) {
        (Source::Query(ran), _) => {
            (ran.evidence(), format!("The answer to the author's query {path}."))
        }
        (_, files) => {
            let files = files.expect("it is no query");
            let noun = if files.count() == 1 { "file" } else { "files" };
            (files.evidence.clone(), format!("The table in the author's {noun} {path}."))
        }
    };
    let finding = match call.has("stat") {
        _ if call.has("list") => {
            Finding::tabular(format!("The columns of {path}"), columns(frame, &evidence))
        }
        true => {
            let answer = filter::statistics(call, frame)?;
            let detail =
                format!("the {}, {}", filter::description(call), evidence.evidence.detail());
            let evidence = Fact::derived("", frame.level, detail);
            shown(call, &answer.frame, &(0..answer.frame.rows).collect_vec(), &evidence, true)?
        }
        false => {
            let is_value = matches!(source, Source::Query(_))
                || frame.files().is_some_and(|files| files.options.place.at.is_some());
            shown(call, frame, &filter::rows(call, frame)?, &evidence, is_value)?
        }
    };
    let finding = finding.statement(statement);
    Ok(match (&source, frame.files()) {
        (Source::Query(ran), _) => ran.describe(finding),
        (_, Some(files)) if !files.records.is_empty() => (files.records.iter().cloned())
            .fold(finding, Finding::source)
            .method("The file is read at every build, and is what a recorded command wrote. Its values are not computed again."),
        _ => finding.method("The file is read at every build. Its values are reported, and not computed again."),
    })
}

/// These rows as the call's keys arrange and draw them. If a lone cell `is_value`, it is the main one.
fn shown(
    call: &Call,
    frame: &Arc<Frame>,
    rows: &[usize],
    evidence: &Fact,
    is_value: bool,
) -> Result<Finding, Refusal> {
    if present::counts_rows(call)
        && let Some(summary) =
            frame.summary_rows().iter().find(|summary| rows.binary_search(&summary.row).is_ok())
    {
        return Err(frame.summary_error(summary, "the chart"));
    }
    let (table, mut unreadable) = cells(frame, rows, evidence)?;
    let finding = present::finding(call, table, &Origin { frame, rows })?;
    let is_kept = |name: &String| finding.table.iter().any(|table| table.columns.contains(name));
    unreadable.retain(|(name, _)| is_kept(name));
    let mut finding =
        finding.unreadable(unreadable).fact("rows", "Rows", evidence.with(rows.len().into()));
    if let Some([row]) = finding.select_table().ok().map(|table| &table.rows[..])
        && let ([cell], true) = (&row[..], is_value)
    {
        finding.main = Some(cell.fact.present()?.clone());
    }
    Ok(finding)
}

/// The values in these rows, and each column that cannot be read, with the reason. It is left as text.
fn cells(
    frame: &Frame,
    rows: &[usize],
    evidence: &Fact,
) -> Result<(Table, Vec<(String, Refusal)>), Refusal> {
    if rows.len() * frame.names.len() > MOST_SHOWN {
        let message = format!(
            "a table that is shown has at most {MOST_SHOWN} cells, and {} has more",
            frame.label
        );
        return Err(Refusal::call(message)
            .hint("narrow it with `where=`, or reduce it with `stat=` or a query"));
    }
    let (mut table, mut errors) = (Table::new(&frame.names), Vec::new());
    let column = |at: usize| {
        let values =
            frame.values(at, rows).map_err(|error| errors.push((frame.names[at].clone(), error)));
        values
            .unwrap_or_else(|()| {
                rows.iter().map(|&row| Some((*frame.text(row, at)).into())).collect()
            })
            .into_iter()
    };
    let (mut columns, missing) =
        ((0..frame.names.len()).map(column).collect_vec(), evidence.clone().missing());
    for _ in rows {
        let row = columns.iter_mut().filter_map(Iterator::next);
        table.row(row.map(|value| {
            value.map_or_else(|| missing.clone(), |value| evidence.with(value)).into()
        }));
    }
    Ok((table, errors))
}

/// A row for each column. It quotes no cell, as a page may show it.
fn columns(frame: &Arc<Frame>, evidence: &Fact) -> Table {
    let mut table = Table::new(["column", "type", "unit", "missing", "note"]);
    for (at, name) in frame.names.iter().enumerate() {
        let row: [Value; 4] = match frame.column(at) {
            Ok(column) => {
                let (r#type, words) = (&column.r#type, column.words());
                let note = match frame.type_of(at).and_then(|r#type| {
                    r#type.check(table::Use::Group).and(r#type.check(table::Use::Sort))
                }) {
                    Err(_) => "ambiguous if grouped or sorted".into(),
                    _ if words > 0 => format!("has {}", crate::diagnostic::counted(words, "word")),
                    _ => String::from(if r#type.is_declared { "declared" } else { "" }),
                };
                let unit = r#type.unit.as_ref().map(ToString::to_string).unwrap_or_default();
                [column.type_name().into(), unit.into(), column.cells.missing().into(), note.into()]
            }
            Err(_) => ["unclear", "", "", "use it to see the error"].map(Value::from),
        };
        table.row(
            [name.as_str().into()].into_iter().chain(row).map(|value| evidence.with(value).into()),
        );
    }
    table
}

/// Markdown that shows `code` as it is.
fn fenced(language: &str, code: &str) -> String {
    let longest = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{code}\n{fence}")
}
