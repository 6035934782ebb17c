//! The making of a [`Document`], which the preview keeps so as to redo only what an edit reaches.
//!
//! Apart from the project's outline and places, a page takes three things from outside itself. It
//! is resolved again when it is edited, or when one of those may have changed:
//!
//! | It takes | Which is made from | And is resolved again if |
//! |---|---|---|
//! | Labels and works | All the pages that have names | It has names, and any label, labelled heading or citation differs |
//! | Results | The queries of all pages, and files | One that it names was computed again |
//! | Anchors | The page that it links to | That page is edited, unless the anchor was and is there |
//!
//! A build is the case in which every page is new.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;

use super::disclosure::Disclosure;
use super::labels::Labels;
use super::resolve::{self, Anchor, Scope, Works};
use super::results::Cache;
use super::tree::Outcome;
use super::{Document, Page, Papers, check, plain_text};
use crate::bibliography::Cite;
use crate::catalog::{Catalog, Query};
use crate::diagnostic::Diagnostic;
use crate::files::{Files, Log};
use crate::project::{self, Extent, Project};
use crate::tex;

pub struct Resolution {
    project: Project,
    record_diagnostics: Vec<Diagnostic>,
    papers: Arc<Papers>,
    names: Names,
    results: Results,
    pages: Vec<Resolved>,
}

/// What `@name` can stand for.
#[derive(Default)]
struct Names {
    /// Those that may give a label, refer to one, or cite.
    pages: BTreeSet<usize>,
    labels: Labels,
    label_diagnostics: Vec<Diagnostic>,
    cites: Vec<Cite>,
    works: Works,
    work_diagnostics: Vec<Diagnostic>,
}

#[derive(Default)]
struct Results {
    users: BTreeMap<Query, BTreeSet<usize>>,
    outcomes: BTreeMap<Query, Outcome>,
    diagnostics: Vec<Diagnostic>,
    /// What was read for them. `None` if they are yet to be found.
    log: Option<Log>,
}

struct Resolved {
    page: Arc<Page>,
    diagnostics: Vec<Diagnostic>,
    anchors: Vec<Anchor>,
}

impl Resolution {
    /// It can be revised only if the project's files keep a log.
    pub fn new(project: Project, catalog: &Catalog, cache: &mut Cache) -> Self {
        let files = project.files.sharing();
        let record_diagnostics = crate::records::diagnostics(&files, |_| true);
        let papers = Papers::read(&project, &files, catalog);
        let all: Vec<usize> = (0..project.pages.len()).collect();
        let (names, results, pages) = Default::default();
        let mut resolution = Self { project, record_diagnostics, papers, names, results, pages };
        resolution.redo(&all, files, catalog, cache);
        resolution
    }

    /// Catches up with a change that the project's own log has survived, and that `cache` knows of.
    /// Tells how many pages that took. With `None`, the project must be loaded afresh.
    pub fn revise(
        &mut self,
        changed: &[PathBuf],
        catalog: &Catalog,
        cache: &mut Cache,
    ) -> Option<usize> {
        let edited = self.project.reread(changed)?;
        self.results.log.take_if(|log| !log.holds(changed));
        Some(self.redo(&edited, self.project.files.sharing(), catalog, cache))
    }

    /// Whether all that was read for its pages and results is as it was.
    pub fn holds(&self, changed: &[PathBuf]) -> bool {
        let pages = self.project.pages.iter().map(|page| &page.log);
        pages.chain(&self.results.log).all(|log| log.holds(changed))
    }

    /// `edited` is in order.
    fn redo(
        &mut self,
        edited: &[usize],
        files: Files,
        catalog: &Catalog,
        cache: &mut Cache,
    ) -> usize {
        let project = &self.project;
        let survey = |&index: &usize| {
            (resolve::has_names(project, index), resolve::queries(project, index, catalog))
        };
        let (have_names, queries): (Vec<bool>, Vec<_>) = edited.par_iter().map(survey).unzip();
        let mut stale: BTreeSet<usize> = BTreeSet::new();
        self.results.note_users(edited, queries);
        for query in self.results.renew(files, catalog, cache) {
            match resolve::recorded_file(&query).is_some() {
                // Any page may show a recorded picture.
                true => stale.extend(0..project.pages.len()),
                false => stale.extend(self.results.users.get(&query).into_iter().flatten()),
            }
        }
        let may_have_moved = |Anchor { page, found }: &Anchor| {
            edited.binary_search(page).is_ok()
                && found.as_ref().is_none_or(|id| !project.pages[*page].anchors.contains(id))
        };
        let linking = self.pages.iter().map(|resolved| resolved.anchors.iter().any(may_have_moved));
        stale.extend(linking.enumerate().filter_map(|(index, is_stale)| is_stale.then_some(index)));
        if self.names.renew(project, edited, &have_names)
            || self.names.labels.pages_with_linked_headings().any(|page| stale.contains(&page))
        {
            stale.extend(&self.names.pages);
        }
        stale.extend(edited);
        self.resolve(&stale, catalog);
        stale.len()
    }

    fn resolve(&mut self, stale: &BTreeSet<usize>, catalog: &Catalog) {
        // A build gives up each page's syntax as it goes, and so never holds the site twice.
        let is_kept = self.project.files.is_logging();
        let take =
            |&index: &usize| (index, (!is_kept).then(|| self.project.pages[index].take_text()));
        let texts: Vec<_> = stale.iter().map(take).collect();
        let (project, Names { labels, works, .. }) = (&self.project, &self.names);
        let claimants: BTreeSet<usize> = self.results.users.values().flatten().copied().collect();
        let pages: Vec<Resolved> = tex::with_deep_stack(|| {
            let scope = Scope::new(project, catalog, labels, &self.results.outcomes, works);
            let resolve = |(index, text): (usize, Option<project::Text>)| {
                let text = text.unwrap_or_else(|| project.pages[index].text.clone());
                let mut diagnostics = Vec::new();
                let (page, anchors) = scope.page(index, text, &self.papers, &mut diagnostics);
                if claimants.contains(&index) || page.has_ties() {
                    page.judge(&mut diagnostics);
                }
                if project.config.is_strict || project.extent == crate::project::Extent::Named {
                    let audit = page.audit(&project.config.given, None, false);
                    diagnostics.extend(check::errors(audit, project.config.is_strict));
                }
                Resolved { page: page.into(), diagnostics, anchors }
            };
            texts.into_par_iter().map(resolve).collect()
        });
        match self.pages.is_empty() {
            true => self.pages = pages,
            false => stale.iter().zip(pages).for_each(|(&index, page)| self.pages[index] = page),
        }
    }

    /// Whatever is wrong is added to `diagnostics`, and stands in the document as its bare text.
    pub fn document(&self, catalog: &Catalog, diagnostics: &mut Vec<Diagnostic>) -> Document {
        let Self { project, names, results, .. } = self;
        let all = (project.pages.iter().map(|page| &page.diagnostics))
            .chain([&self.record_diagnostics, &self.papers.diagnostics, &results.diagnostics])
            .chain(self.pages.iter().map(|resolved| &resolved.diagnostics))
            .chain([&names.label_diagnostics, &names.work_diagnostics]);
        diagnostics.extend(all.flatten().cloned());

        let pages: Vec<Arc<Page>> =
            self.pages.iter().map(|resolved| resolved.page.clone()).collect();
        diagnostics.extend(self.papers.links_to_sources(project, &pages));
        // A file that is checked alone has no site around it.
        diagnostics.retain(|error| project.extent != Extent::Named || !error.code.needs_site());
        let (home, mut config) = (&pages[project.outline.home()], project.config.clone());
        let lines = project.config.lines.iter().zip(&home.site_lines);
        for (line, nodes) in lines.filter(|(line, _)| line.has_directive) {
            *if line.is_title { &mut config.title } else { &mut config.description } =
                plain_text(nodes);
        }
        if config.title.is_empty() {
            config.title = home.plain_title();
        }
        let titles = project.outline.items().iter().map(|item| item.title.as_ref());
        let resolved =
            |(source, title): &(_, Vec<_>)| resolve::alone(source, title.clone(), &mut Vec::new());
        let Disclosure { assets, privacy, results: published, declared } = Disclosure::new(
            project,
            catalog,
            &pages,
            &results.users,
            &results.outcomes,
            &self.papers,
        );
        Document {
            files: project.files.without_log(),
            config,
            outline: project.outline.clone(),
            item_titles: titles.map(|title| title.map(resolved)).collect(),
            assets,
            privacy,
            extent: project.extent,
            papers: self.papers.clone(),
            declared,
            frame: project.frame.clone(),
            redirects: project.redirects.clone(),
            results: published,
            users: results.users.clone(),
            pages,
        }
    }
}

impl Names {
    /// Tells whether a name may now read differently.
    fn renew(&mut self, project: &Project, edited: &[usize], have_names: &[bool]) -> bool {
        for (&index, &has_names) in edited.iter().zip(have_names) {
            _ = if has_names { self.pages.insert(index) } else { self.pages.remove(&index) };
        }
        let mut diagnostics = Vec::new();
        let labels = Labels::collect(project, &self.pages, &mut diagnostics);
        let cites = Works::cites(project, &self.pages, &labels);
        let (same_labels, same_cites) = (labels.read_as(&self.labels), cites == self.cites);
        (self.labels, self.label_diagnostics) = (labels, diagnostics);
        if !same_cites {
            let mut diagnostics = Vec::new();
            self.works = tex::with_deep_stack(|| Works::format(project, &cites, &mut diagnostics));
            (self.cites, self.work_diagnostics) = (cites, diagnostics);
        }
        !(same_labels && same_cites)
    }
}

impl Results {
    fn note_users(&mut self, edited: &[usize], queries: Vec<BTreeSet<Query>>) {
        for pages in self.users.values_mut() {
            pages.retain(|page| edited.binary_search(page).is_err());
        }
        let known = self.users.len();
        for (&page, queries) in edited.iter().zip(queries) {
            queries
                .into_iter()
                .for_each(|query| _ = self.users.entry(query).or_default().insert(page));
        }
        let all = self.users.len();
        self.users.retain(|_, pages| !pages.is_empty());
        if all > known || self.users.len() < all {
            self.log = None;
        }
    }

    /// Gives the queries whose outcomes have come, gone or changed.
    fn renew(&mut self, files: Files, catalog: &Catalog, cache: &mut Cache) -> Vec<Query> {
        if self.log.is_some() {
            return Vec::new();
        }
        let (files, mut diagnostics) = (files.logging_apart(), Vec::new());
        let outcomes = cache.site(catalog, &files, &self.users, &mut diagnostics);
        let mut old = std::mem::replace(&mut self.outcomes, outcomes);
        self.diagnostics = diagnostics;
        self.log = Some(files.take_log());
        let is_new = |(query, new): &(&Query, &Outcome)| match (old.remove(query), new) {
            (Some(Ok(old)), Ok(new)) => !Arc::ptr_eq(&old, new),
            (Some(Err(old)), Err(new)) => old != *new,
            _ => true,
        };
        let new: Vec<Query> =
            self.outcomes.iter().filter(is_new).map(|(query, _)| query.clone()).collect();
        new.into_iter().chain(old.into_keys()).collect()
    }
}
