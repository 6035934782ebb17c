//! `claims.toml`, format 1: the query of each cell of a typed table, under the cell's own labels.
//!
//! ```toml
//! format = 1
//!
//! ["paper/main.tex"."tab:results"]
//! bold = { best = "max", along = "column", except = ["Oracle"] }
//! "Ours | Accuracy" = "data.runs?where=method:ours&column=accuracy&stat=mean,sd"
//! ```

mod bold;
mod write;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use bold::Ranking;
pub use write::{Tie, with_ties};

use super::table::BETWEEN;
use super::{Table, Values};
use crate::diagnostic::{Code, Diagnostic, Source, Span, did_you_mean};
use crate::files::Files;
use crate::files::setting::{Setting, Value};
use bold::Bold;

pub const FILE: &str = "claims.toml";
const FORMAT: &str = "1";

/// By the path of a page or of a manuscript's main file, and then by the name of a table.
#[derive(Default)]
pub struct Ties(BTreeMap<String, (Span, BTreeMap<String, TableTies>)>);

struct TableTies {
    span: Span,
    /// A cell has a query for each of its numbers, or one for several. An empty one skips a number.
    cells: BTreeMap<String, (Span, Vec<String>)>,
    bold: Option<Bold>,
}

fn error(span: &Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::InvalidTie, span.clone(), message).fatal()
}

impl Ties {
    /// A project without the file has no ties.
    pub fn load(files: &Files) -> Result<Self, Diagnostic> {
        match files.exists(FILE) {
            true => {
                files.source(FILE).and_then(|file| Self::read(&file)).map_err(Diagnostic::fatal)
            }
            false => Ok(Self::default()),
        }
    }

    fn read(source: &Arc<Source>) -> Result<Self, Diagnostic> {
        let all = Setting::toml(source)?;
        let missing = || error(&all.span, format!("this file needs the line `format = {FORMAT}`"));
        let format = all.get("format").ok_or_else(missing)?;
        if format.text("") != Some(FORMAT) {
            let found = format.json();
            let message =
                format!("this file has format {found}, and this walecki reads format {FORMAT}");
            return Err(error(&format.span, message).hint("install a newer walecki"));
        }
        let check_is_section = |setting: &'_ Setting| match &setting.value {
            Value::Table(_) => Ok(()),
            _ => Err(error(&setting.span, "this line must be inside the section of a table")
                .hint(r#"a section starts with `["paper/main.tex"."tab:results"]`"#)),
        };
        let mut ties = Self::default();
        for (path, file) in all.table("").iter().filter(|(key, _)| key != "format") {
            check_is_section(file)?;
            let mut tables = BTreeMap::new();
            for (name, table) in file.table("") {
                check_is_section(table)?;
                tables.insert(name.clone(), TableTies::read(table)?);
            }
            ties.0.insert(path.trim_start_matches("./").into(), (file.span.clone(), tables));
        }
        Ok(ties)
    }

    /// Each file that has ties, with where it is first named.
    pub fn paths(&self) -> impl Iterator<Item = (&str, &Span)> {
        self.0.iter().map(|(path, (span, _))| (path.as_str(), span))
    }

    pub fn queries(&self, path: &str) -> impl Iterator<Item = String> {
        let tables = self.0.get(path).into_iter().flat_map(|(_, tables)| tables.values());
        let queries =
            tables.flat_map(|table| table.cells.values()).flat_map(|(_, queries)| queries);
        queries.filter(|query| !query.is_empty()).cloned()
    }

    pub fn binder<'a>(&'a self, path: &str, values: &'a Values) -> Binder<'a> {
        let tables = self.0.get(path).map(|(_, tables)| tables);
        Binder { tables, values, names: Vec::new(), diagnostics: Vec::new() }
    }
}

impl TableTies {
    fn read(table: &Setting) -> Result<Self, Diagnostic> {
        let mut ties = Self { span: table.span.clone(), cells: BTreeMap::new(), bold: None };
        for (key, setting) in table.table("") {
            let queries = setting.list("").iter().map(|query| query.text("").map(String::from));
            match queries.collect::<Option<Vec<_>>>() {
                _ if key == "bold" => ties.bold = Some(Bold::read(setting)?),
                Some(queries) if key.contains(BETWEEN.trim()) => {
                    ties.cells.insert(normalize(key), (setting.span.clone(), queries));
                }
                _ => {
                    return Err(error(
                        &setting.span,
                        format!("`{key}` is not a cell with a query"),
                    )
                    .hint(r#"write `"ROW | COLUMN" = "QUERY"`"#));
                }
            }
        }
        Ok(ties)
    }
}

/// Makes claims of the tied cells of one file's tables, which it is given in order.
pub struct Binder<'a> {
    tables: Option<&'a BTreeMap<String, TableTies>>,
    values: &'a Values,
    names: Vec<String>,
    diagnostics: Vec<Diagnostic>,
}

impl Binder<'_> {
    /// The table's label becomes its name in `claims.toml`.
    pub fn bind(&mut self, table: &mut Table) {
        let mut name = table.name();
        for count in 2.. {
            if !self.names.contains(&name) {
                break;
            }
            name = format!("{} #{count}", table.name());
        }
        self.names.push(name.clone());
        table.label = Some(name.clone());
        let Some(ties) = self.tables.and_then(|tables| tables.get(&name)) else { return };
        let entries = table.entries();
        let by_key: BTreeMap<String, _> =
            entries.iter().map(|entry| (normalize(&entry.key), entry)).collect();
        for (key, (span, queries)) in &ties.cells {
            let Some(entry) = by_key.get(key) else {
                let hint = did_you_mean(key, by_key.keys().map(String::as_str));
                let advice =
                    "correct the labels or remove the line; `walecki link --write` ties new cells";
                let error = error(span, format!("{name} has no number at `{key}`")).hint(advice);
                self.diagnostics
                    .push(error.maybe_hint(hint).related(table.span.clone(), "in this table"));
                continue;
            };
            self.diagnostics.extend(table.tie(entry, queries, self.values, span).err());
        }
        if let Some(bold) = &ties.bold {
            self.diagnostics.extend(bold.check(table, &entries));
            table.rankings = bold.rankings(&entries);
        }
    }

    /// What is wrong with the ties, once all the file's tables have been bound.
    pub fn finish(mut self) -> Vec<Diagnostic> {
        let tables = self.tables.into_iter().flatten();
        for (name, ties) in tables.filter(|(name, _)| !self.names.contains(name)) {
            let error = error(&ties.span, format!("there is no table `{name}`"))
                .hint("a table is named by its label, or else by its first row")
                .maybe_hint(did_you_mean(name, self.names.iter().map(String::as_str)));
            self.diagnostics.push(error);
        }
        self.diagnostics
    }
}

/// The spaces round the bar do not matter.
fn normalize(key: &str) -> String {
    key.split(BETWEEN.trim()).map(str::trim).collect::<Vec<_>>().join(BETWEEN)
}
