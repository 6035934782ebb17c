//! From a name to its table: a declared one, a file's, a query's, or any other result's.

use std::sync::Arc;

use itertools::Itertools;

use super::declarations::declarations;
use super::options::{self, Options, at_span};
use super::query::Executed;
use super::sql::Statement;
use super::table::Frame;
use super::text::encoded;
use super::{EXTENSIONS, FOLDER, load};
use crate::catalog::{Call, Files, Query, Refusal, Table};
use crate::records::Lock;

/// What a call of `data` or `data.NAME` reads.
pub enum Source {
    Files(Arc<Frame>),
    Query(Arc<Executed>),
}

impl Source {
    pub fn of(call: &Call) -> Result<Self, Refusal> {
        let (files, name) = (call.files(), call.query().name.strip_prefix("data."));
        let options = match name {
            None => options_of_path(files, call.text("path"))?,
            Some(name) if let Some(declared) = declarations(files)?.get(name) => declared.clone(),
            Some(name) => {
                let path = file_named(files, name).map_err(|error| {
                    error.suggest(name, names(files).iter().map(String::as_str))
                })?;
                let mut options = options_of_path(files, &path)?;
                options.name.get_or_insert(name.into());
                options
            }
        };
        let options = options.with_keys(call)?;
        let path = &options.path;
        if !path.to_ascii_lowercase().ends_with(".sql") {
            return load::frame(files, &options).map(Self::Files);
        }
        if let Some(key) = options.file_key() {
            return Err(Refusal::call(format!(
                "`{key}=` is for a data file, and {path} is a query"
            ))
            .hint(format!("give it with the file's name in the query: `from \"NAME?{key}=…\"`")));
        }
        let ran = files.try_memoized(&options.identity(), |files| {
            let text =
                files.read(path).map_err(|error| at_span(error, options.path_span.as_ref()))?;
            Executed::new(
                &call.through(files),
                Statement::of_file(path, files.name(path), &text),
                &options,
            )
        });
        ran.map(Self::Query)
    }

    pub fn frame(&self) -> &Arc<Frame> {
        match self {
            Self::Files(frame) => frame,
            Self::Query(ran) => &ran.answer.frame,
        }
    }
}

/// A path that the settings declare is read as they say, under whatever name it is asked for.
pub fn options_of_path(files: &Files, path: &str) -> Result<Options, Refusal> {
    let all = declarations(files)?;
    let declared = all.values().filter(|declared| declared.path == path).exactly_one().ok();
    Ok(declared.cloned().unwrap_or_else(|| Options::named(files, None, path)))
}

/// The files in the folder of data, each with its name as a table.
fn listing(files: &Files) -> Arc<Vec<(String, String)>> {
    files.memoized(FOLDER, |files| files.stems(&files.content(FOLDER), EXTENSIONS).into())
}

/// The names of the tables that the settings declare, or that lie in the folder of data.
pub fn names(files: &Files) -> Vec<String> {
    let (declared, listing) = (declarations(files).unwrap_or_default(), listing(files));
    declared.keys().chain(listing.iter().map(|(name, _)| name)).cloned().sorted().dedup().collect()
}

/// Looks at the few paths that a name could have, which costs the same however many files there are.
fn probe(files: &Files, name: &str) -> Vec<String> {
    let is_inside = name.split('/').all(|part| !part.is_empty() && !part.starts_with('.'));
    let paths =
        EXTENSIONS.iter().map(|extension| files.content(&format!("{FOLDER}/{name}.{extension}")));
    paths.filter(|path| is_inside && files.exists(path) && !files.is_folder(path)).collect()
}

fn unknown_table<'a>(
    files: &Files,
    name: &str,
    known: impl Iterator<Item = &'a String>,
) -> Refusal {
    let known: Vec<&str> = known.map(String::as_str).collect();
    let refusal = Refusal::unknown(&files.content(FOLDER), "table", name, known.iter().copied());
    match known.is_empty() {
        true => refusal.hint("put the file in that folder, or name it as `data?path=FILE`"),
        false => refusal,
    }
}

/// The path of the file in the folder of data that has this name.
pub fn file_named(files: &Files, name: &str) -> Result<String, Refusal> {
    let mut paths = probe(files, name);
    if paths.is_empty() {
        paths.extend(
            listing(files).iter().filter(|(stem, _)| stem == name).map(|(_, path)| path.clone()),
        );
    }
    // A CSV file is often saved beside the workbook or the log that it was exported from.
    let is_original = |path: &String| {
        [".jsonl", ".xlsx"].iter().any(|ending| path.to_ascii_lowercase().ends_with(ending))
    };
    let (originals, exports): (Vec<_>, Vec<_>) = paths.into_iter().partition(is_original);
    match (&exports[..], &originals[..]) {
        ([], []) => Err(unknown_table(files, name, listing(files).iter().map(|(stem, _)| stem))),
        ([path], []) | ([], [path]) => Ok(path.clone()),
        ([first, second, ..], _) | ([], [first, second, ..]) => {
            Err(Refusal::input(format!("{first} and {second} are both `data.{name}`"))
                .hint("rename one of them"))
        }
        ([path], [hidden, ..]) => match Lock::load(files).unwrap_or_default() {
            lock if lock.maker(path).is_none() && lock.maker(hidden).is_some() => Err(
                Refusal::input(format!("{path} hides {hidden}, which a recorded command wrote"))
                    .hint("remove it, or rename it"),
            ),
            _ => Ok(path.clone()),
        },
    }
}

/// The result that a query's `from` names: a table in any letter case, a path, or another result.
fn result_named(call: &Call, name: &str) -> Result<String, Refusal> {
    let (files, (stem, keys)) = (call.files(), name.split_at(name.find('?').unwrap_or(name.len())));

    let is_path = stem
        .rsplit_once('.')
        .is_some_and(|(_, ending)| EXTENSIONS.contains(&&*ending.to_ascii_lowercase()));
    if declarations(files)?.contains_key(stem) || !probe(files, stem).is_empty() {
        return Ok(format!("data.{}{keys}", encoded(stem)));
    } else if keys.contains("path=") || (stem.contains('.') && !is_path && call.knows(stem)) {
        return Ok(name.into());
    } else if is_path {
        return Ok(format!("data?path={}{}", encoded(stem), keys.replacen('?', "&", 1)));
    }
    let names = names(files);
    match names.iter().filter(|known| known.to_lowercase() == stem.to_lowercase()).at_most_one() {
        Ok(Some(known)) => Ok(format!("data.{}{keys}", encoded(known))),
        Err(mut several) => {
            Err(Refusal::call(format!("SQL cannot tell `{}` apart", several.join("` and `"))))
        }
        Ok(None) if stem != "data" && call.knows(stem) => Ok(name.into()),
        Ok(None) => Err(unknown_table(files, stem, names.iter())),
    }
}

/// The table that a query's `from` names, and the result that it is. The name may have keys after a `?`.
pub fn table(call: &Call, name: &str) -> Result<(Query, Arc<Frame>), Refusal> {
    let request = call.read(&result_named(call, name)?)?;
    if request.selection.pairs().next().is_some() || request.is.is_some() {
        return Err(Refusal::call(format!(
            "`{name}` picks part of a result, but a query reads a whole table"
        )));
    }
    let (query, call) = (&request.query, call.enter(&request.query)?);
    let is_for_reading = |(key, _): &(&str, _)| {
        *key == "path" || options::KEYS.iter().any(|known| known.name == *key)
    };
    if query.name.split('.').next() == Some("data") && query.arguments.iter().all(is_for_reading) {
        return Ok((query.clone(), Source::of(&call)?.frame().clone()));
    }
    let frame = call.files().try_memoized(&query.to_string(), |files| {
        let finding = call.through(files).compute()?;
        finding.table.iter().try_for_each(|_| finding.select_table().map(drop))?;
        let cells = finding.table.iter().flat_map(|table| table.rows.iter().flatten());
        let level = cells.map(|cell| cell.fact.evidence.level()).min().unwrap_or(finding.level());
        let table = finding.table.unwrap_or_else(|| {
            let mut table = Table::new(["value"]);
            table.rows.extend(finding.main.map(|fact| vec![fact.into()]));
            table
        });
        Ok::<_, Refusal>(Arc::new(Frame::of_result(query.to_string(), table, level)))
    });
    Ok((query.clone(), frame?))
}
