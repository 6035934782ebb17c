//! What each command writes: the site, its preview, a report, or files for a paper. All start from
//! a [`Publication`], which exists only if nothing in the project is wrong.

pub mod deploy;
pub mod export;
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
use crate::import;
use crate::project::{Drafts, Project};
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
    /// Reads the project, computes every result that it names, and checks every claim and link.
    pub fn load(
        files: &Files,
        catalog: &Catalog,
        cache: &mut Cache,
        drafts: Drafts,
        is_lenient: bool,
    ) -> Result<Self, Error> {
        let (layout, mut diagnostics) = (import::layout(files)?, Vec::new());
        let theme = Theme::load(files, layout.has_theme(files), &mut diagnostics);
        let project = Project::load(files, layout, drafts, &mut diagnostics);
        let document = Document::resolve(project, catalog, cache, &mut diagnostics);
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
