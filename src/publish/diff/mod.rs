//! What has changed since a git revision: each query that the project uses now is computed on the
//! files of then and of now. It lists only what pages and manuscripts show, as its report is often public.

mod cells;
mod print;
mod revision;
mod uses;

use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, izip};
use serde::Serialize;

pub use revision::Revision;

use crate::catalog::{
    self, Catalog, Fact, Files, Finding, Format, Query, Refusal, Request, Selection, on_threads,
};
use crate::claims::Table;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::document::Document;
use crate::render::data_url;
use uses::{Used, Uses};

pub struct Diff {
    pub revision: String,
    pub changes: Vec<Change>,
}

#[derive(Default, Serialize)]
pub struct Change {
    name: String,
    places: Vec<String>,
    lines: Vec<Line>,
    /// Said in place of any lines.
    note: Option<String>,
    /// The old and the new, as `data:` URLs.
    pictures: Option<[String; 2]>,
}

#[derive(Serialize)]
pub struct Line {
    what: String,
    old: String,
    new: String,
}

impl Line {
    fn new(what: String, old: impl Into<String>, new: impl Into<String>) -> Self {
        Self { what, old: old.into(), new: new.into() }
    }
}

/// The results of one version of the project.
struct Version<'a> {
    files: Result<&'a Files, Refusal>,
    findings: BTreeMap<&'a Query, Result<Finding, Refusal>>,
}

/// What a reader sees of something.
#[derive(Default)]
struct Shown {
    value: Option<Fact>,
    table: Option<catalog::Table>,
    /// As a `data:` URL.
    picture: Option<String>,
}

impl<'a> Version<'a> {
    fn new(catalog: &Catalog, files: Option<&'a Files>, queries: &[&'a Query]) -> Self {
        let files = files.ok_or_else(|| Refusal::call("the project does not exist"));
        let shared = files.clone().map(Files::sharing);
        let compute = |&query: &&'a Query| match &shared {
            Ok(files) => (query, catalog.compute(query, files)),
            Err(refusal) => (query, Err(refusal.clone())),
        };
        Self { files, findings: on_threads(queries, compute).into_iter().collect() }
    }

    fn finding(&self, query: &Query) -> Result<&Finding, Refusal> {
        let finding =
            self.findings.get(query).ok_or_else(|| Refusal::call("it was not computed"))?;
        finding.as_ref().map_err(Refusal::clone)
    }

    fn value(&self, query: &Query, selection: &Selection) -> Result<Fact, Refusal> {
        Ok(self.finding(query)?.values(request(query, selection))?.swap_remove(0).1)
    }

    fn shown(&self, used: &Used) -> Result<Shown, Refusal> {
        let mut shown = Shown::default();
        match used {
            Used::Value(query, selection) => shown.value = Some(self.value(query, selection)?),
            Used::Table(query, selection) => {
                shown.table = Some(self.finding(query)?.select_table()?.styled(selection.style));
            }
            Used::Figure(query, view) => {
                let finding = self.finding(query)?;
                let drawn = catalog::Uses { figures: [*view].into(), ..Default::default() };
                let selection = Selection { view: Some((*view).into()), ..Selection::default() };
                let svg = finding.write(query, &selection, Format::Svg, Vec::new)?;
                shown.table = finding.restricted(&drawn).table;
                shown.picture = Some(data_url("figure.svg", &svg));
            }
            Used::Picture(path) => {
                shown.picture = Some(data_url(path, &self.files.clone()?.bytes(path)?));
            }
        }
        Ok(shown)
    }

    /// The labels of the best tied cells in each row or column that has a rule for bold.
    fn leaders(&self, table: &Table) -> Vec<String> {
        let entries = table.entries();
        let leaders = table.rankings.iter().map(|ranking| {
            let values = ranking.cells.iter().filter_map(|(at, label)| {
                let (request, _) = &table.cell(&entries[*at]).passage.claims.first()?.values[0];
                let number =
                    self.value(&request.query, &request.selection).ok()?.value.exact()?.clone();
                Some((if ranking.is_max { number } else { -&number }, label))
            });
            let best = values.max_set_by(|a, b| a.0.cmp(&b.0));
            best.iter().map(|(_, label)| label).join(" and ")
        });
        leaders.collect()
    }
}

fn request(query: &Query, selection: &Selection) -> Request {
    Request { query: query.clone(), selection: selection.clone(), is: None }
}

fn places(spans: &[Span]) -> Vec<String> {
    let lines = spans.iter().map(|span| (span.order().0, span.order().1)).collect::<BTreeSet<_>>();
    lines.into_iter().map(|(file, line)| format!("{file}:{line}")).collect()
}

impl Diff {
    /// `old` has the files of the revision, with its own settings.
    pub fn new(
        document: &Document,
        catalog: &Catalog,
        revision: &str,
        old: Option<&Files>,
    ) -> Self {
        let uses = Uses::of(document);
        let queries = uses.all.keys().filter_map(Used::query).unique().collect_vec();
        let [old, new] =
            [old, Some(&document.files)].map(|files| Version::new(catalog, files, &queries));
        let (mut changes, mut lacking) = (Vec::new(), BTreeMap::<String, Vec<Span>>::new());
        let all = uses.all.iter();
        let all =
            all.sorted_by_key(|(_, (_, spans))| (spans.is_empty(), spans.first().map(Span::order)));
        for (used, (labels, spans)) in all {
            let (before, after) = match (old.shown(used), new.shown(used)) {
                (Ok(before), Ok(after)) => (before, after),
                (Err(refusal), Ok(_)) => {
                    // An error in a data file may quote a cell that no page shows.
                    let error = Diagnostic::from(refusal);
                    let why = match error.code {
                        Code::InvalidData => format!("{} cannot be read", error.order().0),
                        _ => error.message,
                    };
                    lacking.entry(why).or_default().extend_from_slice(spans);
                    continue;
                }
                (_, Err(_)) => continue,
            };
            let name = match used {
                Used::Value(query, selection) => request(query, selection).to_string(),
                Used::Table(query, _) | Used::Figure(query, _) => query.to_string(),
                Used::Picture(path) => path.clone(),
            };
            let what = if labels.is_empty() { "value".into() } else { name.clone() };
            let value =
                before.value.zip(after.value).and_then(|(a, b)| cells::values(what, &a, &b));
            let cells = before
                .table
                .zip(after.table)
                .map(|(a, b)| cells::tables(&a, &b))
                .unwrap_or_default();
            let pictures =
                before.picture.zip(after.picture).filter(|(a, b)| a != b).map(<[String; 2]>::from);
            let lines = value.into_iter().chain(cells).collect_vec();
            if !lines.is_empty() || pictures.is_some() {
                let note = lines.is_empty().then(|| "The picture has changed.".into());
                let name = if labels.is_empty() { name } else { labels.join(", ") };
                changes.push(Change { name, places: places(spans), lines, note, pictures });
            }
        }
        for table in &uses.ranked {
            let leaders = izip!(&table.rankings, old.leaders(table), new.leaders(table));
            let moved = leaders.filter(|(_, old, new)| old != new && !old.is_empty());
            let lines =
                moved.map(|(by, old, new)| Line::new(format!("best in {}", by.name), old, new));
            let (name, places) = (table.name(), places(std::slice::from_ref(&table.span)));
            let change = Change { name, places, lines: lines.collect(), ..Change::default() };
            changes.extend(Some(change).filter(|change| !change.lines.is_empty()));
        }
        changes.extend(lacking.into_iter().map(|(why, spans)| Change {
            name: format!("Not in {revision}"),
            places: places(&spans),
            note: Some(format!(
                "There is nothing to compare with, because in that revision {why}."
            )),
            ..Change::default()
        }));
        Self { revision: revision.into(), changes }
    }
}
