//! What has changed since a git revision: each query that the project uses now is computed on the
//! files of then and of now. It lists only what pages and manuscripts show, as its report is often public.

mod cells;
mod print;
mod revision;
mod uses;

use std::collections::{BTreeMap, BTreeSet};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use itertools::Itertools;
use serde::Serialize;

pub use revision::Revision;

use crate::catalog::{
    self, Catalog, Fact, Files, Finding, Format, Query, Refusal, Request, Selection, on_threads,
};
use crate::claims::Table;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::document::Document;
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

/// The results of one version of the project.
struct Version<'a> {
    files: Option<&'a Files>,
    findings: BTreeMap<&'a Query, Result<Finding, Refusal>>,
}

/// What a reader sees of something: its value, its table and its picture.
type Shown = (Option<Fact>, Option<catalog::Table>, Option<String>);

impl<'a> Version<'a> {
    fn new(catalog: &Catalog, files: Option<&'a Files>, queries: &[&'a Query]) -> Self {
        let shared = files.map(Files::sharing);
        let compute = |query: &&'a Query| {
            let files = shared.as_ref().ok_or_else(|| Refusal::call("the project does not exist"));
            (*query, files.and_then(|files| catalog.compute(query, files)))
        };
        Self { files, findings: on_threads(queries, compute).into_iter().collect() }
    }

    fn finding(&self, query: &Query) -> Result<&Finding, Refusal> {
        self.findings
            .get(query)
            .ok_or_else(|| Refusal::call("it was not computed"))?
            .as_ref()
            .map_err(Refusal::clone)
    }

    fn value(&self, query: &Query, selection: &Selection) -> Result<Fact, Refusal> {
        let request = Request { query: query.clone(), selection: selection.clone(), is: None };
        Ok(self.finding(query)?.values(request)?.swap_remove(0).1)
    }

    fn shown(&self, used: &Used) -> Result<Shown, Refusal> {
        let url = |kind: &str, bytes: &[u8]| {
            Some(format!("data:{kind};base64,{}", STANDARD.encode(bytes)))
        };
        Ok(match used {
            Used::Value(query, selection) => (Some(self.value(query, selection)?), None, None),
            Used::Table(query, selection) => {
                (None, Some(self.finding(query)?.select_table()?.styled(selection.style)), None)
            }
            Used::Figure(query, view) => {
                let (finding, selection) = (
                    self.finding(query)?,
                    Selection { view: Some((*view).into()), ..Selection::default() },
                );
                let drawn = finding
                    .restricted(&catalog::Uses { figures: [*view].into(), ..Default::default() });
                (
                    None,
                    drawn.table,
                    url("image/svg+xml", &finding.write(query, &selection, Format::Svg)?),
                )
            }
            Used::Picture(path) => {
                let bytes = self
                    .files
                    .ok_or_else(|| Refusal::call("the project does not exist"))?
                    .bytes(path)?;
                (
                    None,
                    None,
                    url(mime_guess::from_path(path).first_or_octet_stream().as_ref(), &bytes),
                )
            }
        })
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
            values
                .max_set_by(|a, b| a.0.cmp(&b.0))
                .into_iter()
                .map(|(_, label)| label)
                .join(" and ")
        });
        leaders.collect()
    }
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
        for (used, (labels, spans)) in uses
            .all
            .iter()
            .sorted_by_key(|(_, (_, spans))| (spans.is_empty(), spans.first().map(Span::order)))
        {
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
                Used::Value(query, selection) => {
                    Request { query: query.clone(), selection: selection.clone(), is: None }
                        .to_string()
                }
                Used::Table(query, _) | Used::Figure(query, _) => query.to_string(),
                Used::Picture(path) => path.clone(),
            };
            let what = if labels.is_empty() { "value".into() } else { name.clone() };
            let value = before.0.zip(after.0).and_then(|(a, b)| cells::values(what, &a, &b));
            let cells =
                before.1.zip(after.1).map(|(a, b)| cells::tables(&a, &b)).unwrap_or_default();
            let pictures = before.2.zip(after.2).filter(|(a, b)| a != b).map(<[String; 2]>::from);
            let lines = value.into_iter().chain(cells).collect_vec();
            if !lines.is_empty() || pictures.is_some() {
                let note = lines.is_empty().then(|| "The picture has changed.".into());
                let name = if labels.is_empty() { name } else { labels.join(", ") };
                changes.push(Change { name, places: places(spans), lines, note, pictures });
            }
        }
        for table in &uses.ranked {
            let moved =
                table.rankings.iter().zip(old.leaders(table).into_iter().zip(new.leaders(table)));
            let moved = moved.filter(|(_, (old, new))| old != new && !old.is_empty());
            let lines = moved
                .map(|(ranking, (old, new))| Line {
                    what: format!("best in {}", ranking.name),
                    old,
                    new,
                })
                .collect_vec();
            let change = || Change {
                name: table.name(),
                places: places(std::slice::from_ref(&table.span)),
                ..Change::default()
            };
            changes.extend((!lines.is_empty()).then(|| Change { lines, ..change() }));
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
