//! The manuscripts that are checked and never published, and the ties of all typed tables.

use std::sync::Arc;

use super::{Document, Page};
use crate::catalog::{Catalog, Fact, Request};
use crate::claims::{self, Audit, Auditor, Block, Offers, Ties, Values};
use crate::diagnostic::{Code, Diagnostic};
use crate::files::Files;
use crate::manuscript::Manuscript;
use crate::project::{Extent, Project};

/// A manuscript or a page as its reader sees it, with its tables tied.
#[derive(Clone)]
pub struct Text {
    /// From the project's folder.
    pub path: String,
    pub blocks: Vec<Block>,
}

#[derive(Default)]
pub struct Papers {
    pub texts: Vec<Text>,
    /// The query of each `\result`, with its value.
    pub results: Vec<(String, (Request, Fact))>,
    /// The paths of the exported tables and figures that the manuscripts input.
    pub exported: Vec<String>,
    /// The manuscripts' own files, and the files that were read for them or for a tie.
    pub(super) sources: Vec<String>,
    pub(super) inputs: Vec<String>,
    pub(super) ties: Ties,
    pub(super) values: Values,
    pub(super) diagnostics: Vec<Diagnostic>,
}

impl Papers {
    pub(super) fn read(project: &Project, files: &Files, catalog: &Catalog) -> Arc<Self> {
        let (mut papers, mut diagnostics) = (Self::default(), Vec::new());
        papers.ties =
            Ties::load(files).map_err(|error| diagnostics.push(error)).unwrap_or_default();
        let is_page =
            |path: &str| project.pages.iter().any(|page| files.content(&page.path) == path);
        let mut paths = project.config.manuscripts.clone();
        let mut queries = Vec::new();
        for (path, span) in papers.ties.paths() {
            let error = |message: String| Diagnostic::new(Code::InvalidTie, span.clone(), message);
            if is_page(path) {
                queries.extend(papers.ties.queries(path));
            } else if project.extent == Extent::Named || paths.iter().any(|known| known == path) {
                continue;
            } else if !files.is_file(path) {
                let error = error(format!("there is no file {path}"));
                diagnostics.push(error.hint("correct the path, or remove its sections").fatal());
            } else if crate::manuscript::is_latex(path) {
                paths.push(path.into());
            } else {
                let error = error(format!("{path} is not a page, so its tables are not checked"));
                diagnostics.push(error.hint(format!("run `walecki check {path}`")).warning());
            }
        }
        let mut manuscripts = Vec::new();
        for path in paths {
            match Manuscript::load(files, &path) {
                Ok(manuscript) => manuscripts.push((manuscript, path)),
                Err(error) => diagnostics.push(error.fatal()),
            }
        }
        let directives: Vec<_> =
            manuscripts.iter().flat_map(|(manuscript, _)| manuscript.directives()).collect();
        queries.extend(directives.iter().map(|directive| directive.query.clone()));
        queries.extend(manuscripts.iter().flat_map(|(_, path)| papers.ties.queries(path)));
        let logged = files.logging_too();
        papers.values = Values::compute(catalog, &logged, queries);
        papers.inputs = logged.inputs().into_iter().flat_map(|input| input.files).collect();
        let named = directives.iter().filter(|one| one.is_result).filter_map(|one| {
            Some((one.query.clone(), papers.values.get(&one.query).ok()?[0].clone()))
        });
        papers.results = named.collect();
        for (manuscript, path) in manuscripts {
            let mut blocks = manuscript.blocks(&papers.values, &mut diagnostics);
            let mut binder = papers.ties.binder(&path, &papers.values);
            blocks.iter_mut().filter_map(Block::table).for_each(|table| binder.bind(table));
            diagnostics.extend(binder.finish());
            diagnostics.extend(blocks.iter().flat_map(Block::passages).flat_map(claims::judge));
            papers.sources.extend_from_slice(manuscript.paths());
            papers.exported.extend_from_slice(manuscript.exported_paths());
            let text = Text { path, blocks };
            let audit = text.audit(&project.config.given, false);
            diagnostics.extend(super::check::errors(audit, project.config.is_strict));
            papers.texts.push(text);
        }
        Self { diagnostics, ..papers }.into()
    }

    /// An error for each page that links to a manuscript's file.
    pub(super) fn links_to_sources(
        &self,
        project: &Project,
        pages: &[Arc<Page>],
    ) -> Vec<Diagnostic> {
        let pages = pages.iter().filter(|_| !self.sources.is_empty());
        let links = pages.flat_map(|page| page.files.iter().map(move |file| (page, file)));
        let error = |(page, file): (&Arc<Page>, &String)| {
            let message = format!("this page links to {file}, but a manuscript is never published");
            let error = Diagnostic::in_file(Code::BrokenLink, &page.source.name, message)
                .hint("link to its PDF");
            self.sources.contains(&project.files.source_of(file)).then_some(error)
        };
        links.filter_map(error).collect()
    }

    /// How many claims and tied cells the manuscripts have.
    pub fn claims(&self) -> usize {
        let all = self.texts.iter().flat_map(Text::claims);
        all.filter(|claim| claim.role != claims::Role::Value).count()
    }
}

impl Text {
    pub fn claims(&self) -> impl Iterator<Item = &claims::Claim> {
        self.blocks.iter().flat_map(Block::passages).flat_map(|passage| &passage.claims)
    }

    pub fn audit(&self, given: &[String], lists_skipped: bool) -> Audit {
        let mut auditor = Auditor::new(given, lists_skipped);
        self.blocks.iter().for_each(|block| auditor.read(block));
        let values = self.claims().flat_map(|claim| &claim.values);
        let others: std::collections::BTreeMap<_, _> =
            values.map(|(request, fact)| (request.to_string(), fact)).collect();
        let others = others.into_iter().map(|(query, fact)| (fact.clone(), query)).collect();
        auditor.audit.offer(&Offers { others, ..Offers::default() });
        auditor.audit
    }
}

impl Document {
    /// The manuscripts, and then the pages that an author wrote.
    pub fn texts(&self) -> Vec<Text> {
        let pages = self.pages.iter().filter(|page| !page.source.text.is_empty());
        self.papers.texts.iter().cloned().chain(pages.map(|page| self.text(page))).collect()
    }

    pub fn text(&self, page: &Page) -> Text {
        let mut blocks = Vec::new();
        page.blocks(None, true, &mut |block| blocks.push(block.clone()));
        Text { path: self.files.content(&page.path), blocks }
    }
}
