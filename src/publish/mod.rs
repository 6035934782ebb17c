//! What each command writes: the site, its preview, a report, or files for a paper. All start from
//! a [`Publication`], which exists only if nothing in the project is wrong.

pub mod deploy;
pub mod diff;
pub mod export;
pub mod marked;
mod preview;
pub mod report;
mod site;
pub mod starter;
mod theme;
mod words;

use std::sync::Arc;

#[cfg(test)]
pub use preview::Builder;
pub use preview::serve;
pub use site::{BaseUrl, Site};

use crate::catalog::Catalog;
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::document::{Cache, Document};
use crate::files::Files;
use crate::project::{Drafts, Layout, Project};
use theme::Theme;

/// A document, and the theme in which it is shown.
pub struct Publication {
    pub document: Document,
    /// In reading order.
    pub warnings: Vec<Diagnostic>,
    theme: Arc<Theme>,
    is_lenient: bool,
}

impl Publication {
    /// Reads the project, computes every result that it names, and checks every claim and link. Only
    /// the diagnostics that `matters` picks count.
    pub fn load(
        files: &Files,
        layout: Layout,
        catalog: &Catalog,
        cache: &mut Cache,
        drafts: Drafts,
        is_lenient: bool,
        matters: &dyn Fn(&Diagnostic) -> bool,
    ) -> Result<Self, Error> {
        let mut diagnostics = Vec::new();
        let theme = Theme::load(files, layout.has_theme(files), &mut diagnostics);
        let project = Project::load(files, layout, drafts, &mut diagnostics);
        let document = Document::resolve(project, catalog, cache, &mut diagnostics);
        diagnostics.extend(export::stale_tables(&document));
        diagnostics.retain(matters);
        Self::new(document, theme.into(), diagnostics, is_lenient)
    }

    fn new(
        document: Document,
        theme: Arc<Theme>,
        mut diagnostics: Vec<Diagnostic>,
        is_lenient: bool,
    ) -> Result<Self, Error> {
        for page in &document.pages {
            diagnostics.extend(page.template.iter().filter(|name| !theme.has(name)).map(|name| {
                Diagnostic::in_file(
                    Code::InvalidTemplate,
                    &page.source.name,
                    format!("there is no template {name}"),
                )
                .hint("put it in templates/")
            }));
        }
        let warnings = Error::or_warnings(diagnostics, is_lenient)?;
        Ok(Self { document, warnings, theme, is_lenient })
    }
}
