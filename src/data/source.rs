//! From a name to its table: a data file's, a query's, or any other result's.

use std::sync::Arc;

use itertools::Itertools;

use super::file::{self, DataFile};
use super::sql::{self, Relation, Statement};
use super::{EXTENSIONS, FOLDER};
use crate::catalog::{Call, Query, Refusal, Table};
use crate::records::Lock;

/// A query that has run.
pub struct Ran {
    pub statement: Statement,
    pub answer: sql::Answer,
    /// What it names, as results.
    pub read: Vec<(Query, Arc<Relation>)>,
}

pub fn run(call: &Call, statement: Statement) -> Result<Ran, Refusal> {
    let mut read = Vec::new();
    let answer = sql::answer(&statement, &mut |name| {
        let (query, relation) = table(call, name)?;
        read.push((query, relation.clone()));
        Ok(relation)
    })?;
    Ok(Ran { statement, answer, read })
}

/// The path of the file that a call of `data.*` names.
pub fn path(call: &Call) -> Result<String, Refusal> {
    // A CSV file is often saved beside the workbook or the log that it was exported from.
    let path = match call.member_among(&["csv", "json", "tsv", "sql"]) {
        Err(refusal) if refusal.wrong_call => return call.member(),
        path => path?,
    };
    let Ok(hidden) = call.member_among(&["jsonl", "xlsx"]) else { return Ok(path) };
    let lock = Lock::load(call.files()).unwrap_or_default();
    match (lock.maker(&path), lock.maker(&hidden)) {
        (None, Some(_)) => {
            Err(Refusal::input(format!("{path} hides {hidden}, which a recorded command wrote"))
                .hint("remove it, or rename it"))
        }
        _ => Ok(path),
    }
}

/// Runs the query in a `.sql` file, if `path` is one.
pub fn query(call: &Call, path: &str) -> Result<Option<Arc<Ran>>, Refusal> {
    if !path.to_ascii_lowercase().ends_with(".sql") {
        return Ok(None);
    }
    if let Some(key) = file::KEYS.iter().find(|key| call.has(key.name)) {
        return Err(Refusal::call(format!(
            "`{}=` is for a data file, and {path} is a query",
            key.name
        ))
        .hint(format!(
            "give it with the file's name in the query: `from \"NAME?{}=…\"`",
            key.name
        )));
    }
    let ran = call.files().kept(path, |files| {
        let statement = Statement::new(path, &files.read(path)?, (1, 1));
        run(&call.through(files), statement).map(Arc::new)
    });
    ran.map(Some)
}

/// `name` is that of a data file or a query, or else of a result, and may have keys after a `?`.
fn table(call: &Call, name: &str) -> Result<(Query, Arc<Relation>), Refusal> {
    let (stem, keys) = name.split_at(name.find('?').unwrap_or(name.len()));
    let folder = call.files().content(FOLDER);
    let stems = call.files().stems(&folder, EXTENSIONS).into_iter().map(|(stem, _)| stem);
    let stems = stems.unique().collect_vec();
    let matching = stems.iter().filter(|own| own.to_lowercase() == stem.to_lowercase());
    let request = match matching.at_most_one() {
        Ok(Some(stem)) => {
            call.read(&format!("data.{}{keys}", stem.replace('%', "%25").replace('&', "%26")))?
        }
        Err(mut several) => {
            return Err(Refusal::call(format!(
                "SQL cannot tell `{}` apart",
                several.join("` and `")
            )));
        }
        Ok(None) if call.knows(stem) => call.read(name)?,
        Ok(None) => {
            return Err(Refusal::unknown(&folder, "table", stem, stems.iter().map(String::as_str)));
        }
    };
    if request.selection.pairs().next().is_some() || request.is.is_some() {
        return Err(Refusal::call(format!(
            "`{name}` picks a part, but a query reads a whole table"
        )));
    }
    let relation =
        relation(&call.enter(&request.query)?).map_err(|refusal| sql::with_keys(refusal, name))?;
    Ok((request.query, relation))
}

/// The table of the file or query at the call's [`path`].
pub fn of_path(call: &Call, path: String) -> Result<Arc<Relation>, Refusal> {
    match query(call, &path)? {
        Some(ran) => Ok(ran.answer.relation.clone()),
        None => call.files().once(&call.query().to_string(), |files| {
            Ok(Relation::of_file(DataFile::open(&call.through(files), path)?).into())
        }),
    }
}

fn relation(call: &Call) -> Result<Arc<Relation>, Refusal> {
    let asked = call.query();
    let is_for_files = |(name, _): &(&str, _)| file::KEYS.iter().any(|key| key.name == *name);
    if asked.name.starts_with("data.") && asked.arguments.iter().all(is_for_files) {
        return of_path(call, path(call)?);
    }
    call.files().kept(&asked.to_string(), |files| {
        let finding = call.through(files).compute()?;
        let cells = finding.table.iter().flat_map(|table| table.rows.iter().flatten());
        let level = cells.map(|cell| cell.fact.evidence.level()).min().unwrap_or(finding.level());
        let table = match (finding.table, finding.main) {
            (Some(table), _) => table,
            (None, main) => {
                let mut table = Table::new(["value"]);
                table.rows.extend(main.map(|fact| vec![fact.into()]));
                table
            }
        };
        Ok(Relation::of_result(asked.to_string(), table, level).into())
    })
}
