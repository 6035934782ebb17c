//! Reading the files of a table, once for a build and in parallel.

use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;
use rusqlite::types::ValueRef;

use super::options::{Declared, Options, at_span};
use super::read::{self, MOST_BYTES, MOST_CELLS};
use super::recorded;
use super::sql::{self, Statement};
use super::table::{FileSet, Frame, Part};
use crate::catalog::{Fact, Files, Level, Refusal};
use crate::files::{Glob, Match};

/// The table of a file or a pattern. Call it from a plain thread, as it uses the pool.
pub fn frame(files: &Files, options: &Options) -> Result<Arc<Frame>, Refusal> {
    files.memoized(&options.identity(), |files| {
        let set =
            file_set(files, options).map_err(|error| at_span(error, options.path_span.as_ref()))?;
        let Some((condition, span)) = &options.skip else { return Ok(Frame::of_files(set).into()) };
        // The rest is typed afresh, since the skipped rows may have held the only words.
        let statement = Statement::within(
            &options.path,
            "select _rowid_ from t where ",
            condition,
            span.clone(),
        );
        let skipped = rows(&statement, &Frame::of_files(set.clone()).into())?;
        match set.without(&skipped) {
            set if set.rows == 0 => {
                Err(at_span(Refusal::input("`skip` leaves no row"), Some(span)))
            }
            set => Ok(Frame::of_files(set).into()),
        }
    })
}

/// The rows whose numbers a statement selects from the table `t`, in order.
pub fn rows(statement: &Statement, frame: &Arc<Frame>) -> Result<Vec<usize>, Refusal> {
    let mut load = |name: &str| match name {
        "t" => Ok(frame.clone()),
        _ => Err(Refusal::call("this condition can read only its own table")),
    };
    let numbers = sql::compile(statement, &mut load)?.run_on_all_rows()?;
    let row = |number: ValueRef| {
        usize::try_from(number.as_i64().ok()? - 1).ok().filter(|&row| row < frame.rows)
    };
    Ok(numbers[0].iter().filter_map(row).sorted().collect())
}

fn members(files: &Files, options: &Options) -> Result<Vec<Match>, Refusal> {
    let path = &options.path;
    if !Glob::is_pattern(path) || files.exists(path) {
        return Ok(vec![(path.clone(), Vec::new())]);
    }
    let glob = Glob::new(path, |name| options.type_of(name) == Some(Declared::Integer))?;
    match files.matching(&glob)? {
        members if members.is_empty() => Err(Refusal::input(format!("no file matches `{path}`"))
            .hint("a pattern starts at the project's folder; `*` and `{name}` match within one name, and `**/` matches any folders")),
        members => {
 files.group(path, members.iter().map(|(path, _)| path.clone()).collect());
 Ok(members)
 }
    }
}

fn file_set(files: &Files, options: &Options) -> Result<FileSet, Refusal> {
    let members = members(files, options)?;
    let cells = std::sync::atomic::AtomicUsize::new(0);
    let part = |(path, captures): &Match| {
        let read = |files: &Files| {
            read::sheet(&files.name(path), files.contents(path, MOST_BYTES as u64)?, &options.place)
                .map(Arc::new)
        };
        let sheet = files.memoized(&format!("{path} {:?}", options.place), read)?;
        let count = sheet.rows * sheet.names.len();
        if cells.fetch_add(count, std::sync::atomic::Ordering::Relaxed) + count > MOST_CELLS {
            return Err(Refusal::call(format!("a table may have at most {MOST_CELLS} cells")));
        }
        Ok(Part::new(sheet, captures.clone(), options))
    };
    let parts = match &members[..] {
        [only] => vec![part(only)?],
        // The first error in the order of the paths, on any number of threads.
        _ => members.par_iter().map(part).collect::<Vec<_>>().into_iter().try_collect()?,
    };
    let (facts, records): (Vec<_>, Vec<_>) =
        members.iter().map(|(path, _)| recorded::evidence(files, path)).unzip();
    // The paths of a pattern's files hold cells, so only the pattern is named.
    let evidence = match facts.iter().map(|fact| fact.evidence.level()).min() {
        _ if members[0].0 == options.path => facts[0].clone(),
        Some(Level::Recorded) => Fact::derived(
            "",
            Level::Recorded,
            format!("read from {}, which recorded commands made", options.path),
        ),
        _ => Fact::reported("", &options.path),
    };
    let records = records.into_iter().flatten().unique().collect_vec();
    let is_shared = members[0].0 == options.path || (members.len() > 1 && records.len() == 1);
    FileSet::new(options.clone(), parts, evidence, if is_shared { records } else { Vec::new() })
}
