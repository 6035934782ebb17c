//! Decides what is published: which files, which results, and how much of each result.
//!
//! A result is published whole if every file of data that it read is published whole. Any other is
//! cut down to what pages show, claim or draw. Printers see only the outcome, since a page's tree
//! holds no more of a result than its [`Summary`](super::Summary) and the part on show.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::tree::Outcome;
use super::{Body, Computed, Content, Page, Papers, resolve};
use crate::catalog::{Catalog, Query, Selection, Uses};
use crate::project::{Exposure, Privacy, Project};

pub struct Disclosure {
    pub assets: Vec<String>,
    pub privacy: Privacy,
    pub results: BTreeMap<Query, Arc<Computed>>,
    pub declared: Vec<Arc<Computed>>,
}

impl Disclosure {
    /// `users` has the pages that name each result.
    pub fn new(
        project: &Project,
        catalog: &Catalog,
        pages: &[Arc<Page>],
        users: &BTreeMap<Query, BTreeSet<usize>>,
        outcomes: &BTreeMap<Query, Outcome>,
        papers: &Papers,
    ) -> Self {
        let all = outcomes.values().flatten();
        let is_data = |result: &&Arc<Computed>| {
            catalog.entry(&result.query.name).is_ok_and(|entry| entry.reads_tables)
        };
        let tables = all.clone().filter(is_data).flat_map(|result| &result.inputs);
        let privacy = project
            .privacy
            .with_tables(tables.flat_map(|input| &input.files).chain(&papers.inputs));
        let mut assets = project.published(&privacy, pages.iter().flat_map(|page| &page.files));

        if !papers.texts.is_empty() {
            assets.retain(|address| !papers.sources.contains(&project.files.source_of(address)));
        }

        let exposure = |result: &Computed| {
            let files = result.inputs.iter().flat_map(|input| &input.files);
            files.map(|path| privacy.exposure(path, &assets)).min().unwrap_or(Exposure::Published)
        };
        let disclose = |result: &Arc<Computed>, uses: &Uses| {
            let is_withheld = |path: &String| privacy.withholds_definition(path);
            let hides_method = result.inputs.iter().flat_map(|input| &input.files).any(is_withheld);
            match exposure(result) {
                Exposure::Published | Exposure::Definition if !hides_method => result.clone(),
                _ => result.restricted(uses, hides_method, catalog, &project.files).into(),
            }
        };
        // A result that no page names gets a page only if all that it tells is published anyway.
        let is_public = |result: &&Arc<Computed>| match resolve::recorded_file(&result.query) {
            Some(path) => privacy.holds_published(path, &assets),
            None => is_declared(result, catalog) && exposure(result) == Exposure::Published,
        };
        let uses = uses(pages, users);
        let unasked = all.clone().filter(is_public).map(|result| &result.query);
        let mut pending: Vec<Query> = users.keys().chain(unasked).cloned().collect();
        pending.extend(pages.iter().flat_map(|page| page.records.iter().cloned()));
        let (mut results, unused) = (BTreeMap::new(), Uses::default());
        while let Some(query) = pending.pop() {
            if let Some(Ok(result)) = outcomes.get(&query).filter(|_| !results.contains_key(&query))
            {
                let result = disclose(result, uses.get(&query).unwrap_or(&unused));
                pending.extend(result.links().cloned());
                results.insert(query, result);
            }
        }

        let declared = all.filter(|result| is_declared(result, catalog));
        let declared = declared.filter(|result| resolve::recorded_file(&result.query).is_none());
        let exported = |result: &Computed| Uses {
            values: [Selection::default()].into(),
            table: result.drawings.is_empty(),
            figures: result.drawings.iter().map(|drawing| drawing.name).collect(),
        };
        let declared = declared.map(|result| disclose(result, &exported(result))).collect();
        Self { assets, privacy, results, declared }
    }
}

/// Whether the author has given it a name of its own, as in `values.toml`.
fn is_declared(result: &Computed, catalog: &Catalog) -> bool {
    let entry = catalog.entry(&result.query.name);
    entry.is_ok_and(|entry| {
        entry.family.is_some_and(|family| family.always && family.names.is_some())
    })
}

fn uses(pages: &[Arc<Page>], users: &BTreeMap<Query, BTreeSet<usize>>) -> BTreeMap<Query, Uses> {
    let mut all: BTreeMap<Query, Uses> = BTreeMap::new();
    let users: BTreeSet<usize> = users.values().flatten().copied().collect();
    for node in users.into_iter().flat_map(|page| pages[page].gather(Some)) {
        for quote in node.claims().iter().flat_map(|claim| &claim.quotes) {
            let Selection { fact, row, column, .. } = quote.request.selection.clone();
            let uses = all.entry(quote.request.query.clone()).or_default();
            uses.values.insert(Selection { fact, row, column, ..Selection::default() });
        }
        let Content::Figure(figure) = &node.content else { continue };
        match &figure.body {
            Body::Table(result, ..) => all.entry(result.query.clone()).or_default().table = true,
            Body::Drawing(result, drawing) => {
                all.entry(result.query.clone()).or_default().figures.insert(drawing.name);
            }
            Body::Image(_) | Body::Grid(_) => {}
        }
    }
    all
}
