//! Builds a site again and again, redoing only what a change reaches.
//!
//! Every file access is logged for a page, a result, or the whole project. A change invalidates
//! those whose logs no longer match the disk. If that is the whole project, or a page's navigation
//! metadata has changed, everything but the results is reloaded. Otherwise the [`Resolution`] is
//! updated. The [`Site`] is always rebuilt, as it holds little but addresses.

use std::path::PathBuf;
use std::sync::Arc;

use crate::catalog::Catalog;
use crate::diagnostic::{Diagnostic, Error};
use crate::document::{Cache, Resolution};
use crate::files::{Files, Log};
use crate::import;
use crate::project::{Drafts, Project};
use crate::publish::theme::Theme;
use crate::publish::{BaseUrl, Publication, Site};

pub struct Builder<'a> {
    /// Its log has every recent file access.
    files: Files,
    catalog: &'a Catalog,
    is_lenient: bool,
    base_url: BaseUrl,
    cache: Cache,
    /// File access for the project as a whole, and all that was read through it.
    whole: (Files, Log),
    /// `None` if the project has no layout.
    loaded: Option<Loaded>,
}

struct Loaded {
    theme: Arc<Theme>,
    /// Those of the theme and the project.
    diagnostics: Vec<Diagnostic>,
    resolution: Resolution,
    /// Whether the templates could render every page when that was last tried.
    is_rendered: bool,
}

/// What one build gave.
pub struct Built {
    pub site: Result<Arc<Site>, Error>,
    /// How many pages were resolved again, unless everything was.
    pub redone: Option<usize>,
}

impl<'a> Builder<'a> {
    pub fn new(files: &Files, catalog: &'a Catalog, is_lenient: bool, base_url: BaseUrl) -> Self {
        let (files, cache) = (files.logging(), Cache::default());
        let whole = (files.clone(), Log::default());
        Self { files, catalog, is_lenient, base_url, cache, whole, loaded: None }
    }

    /// The site as the files now have it, if no paths but these have changed since the last build.
    pub fn build(&mut self, changed: &[PathBuf]) -> Built {
        self.cache.forget(|log| !log.holds(changed));
        let loaded = self.loaded.as_mut().filter(|_| self.whole.1.holds(changed));
        let redone = loaded
            .and_then(|loaded| loaded.resolution.revise(changed, self.catalog, &mut self.cache));
        let loaded = if redone.is_some() { Ok(()) } else { self.load() };
        let site = loaded.and_then(|()| self.site());
        self.whole.1.extend(&self.whole.0.take_log());
        Built { site, redone }
    }

    fn load(&mut self) -> Result<(), Error> {
        if let Some(old) = self.loaded.take() {
            // Freeing a large project takes a tenth as long as loading it.
            std::thread::spawn(move || drop(old));
        }
        self.whole = (self.files.logging_too(), Log::default());
        let files = &self.whole.0;
        let (layout, mut diagnostics) = (import::layout(files)?, Vec::new());
        let moved = layout.files(&self.files);
        if !moved.has_pages_of(&self.files) {
            // Results name their files from the folder of pages.
            (self.files, self.cache) = (moved, Cache::default());
        }
        let theme = Theme::load(files, layout.has_theme(files), &mut diagnostics).into();
        let project = Project::load(files, layout, Drafts::Shown, &mut diagnostics);
        let resolution = Resolution::new(project, self.catalog, &mut self.cache);
        self.loaded = Some(Loaded { theme, diagnostics, resolution, is_rendered: false });
        Ok(())
    }

    fn site(&mut self) -> Result<Arc<Site>, Error> {
        let loaded = self.loaded.as_mut().expect("the project has just been loaded or revised");
        let mut diagnostics = loaded.diagnostics.clone();
        let document = loaded.resolution.document(self.catalog, &mut diagnostics);
        let publication =
            Publication::new(document, loaded.theme.clone(), diagnostics, self.is_lenient)?;
        let site = Site::new(publication, Some(self.base_url.clone()))?;
        if !loaded.is_rendered && site.has_own_templates() {
            site.check(true)?;
        }
        loaded.is_rendered = true;
        Ok(site.into())
    }

    /// An author's template may fail on any page after any edit, as it is given the titles of others.
    /// So once a revised site is on show, its pages are rendered one by one while there `is_time`.
    pub fn try_templates(
        &mut self,
        site: &Site,
        mut is_time: impl FnMut() -> bool,
    ) -> Result<(), Error> {
        let Some(loaded) = self.loaded.as_mut().filter(|_| site.has_own_templates()) else {
            return Ok(());
        };
        let mut pages = site.pages().take_while(|_| is_time());
        if pages.any(|address| site.render(address).is_err()) {
            loaded.is_rendered = false;
            site.check(true)?;
        }
        Ok(())
    }

    /// Whether a change leaves the project as a whole alone.
    pub fn is_local(&self, changed: &[PathBuf]) -> bool {
        self.whole.1.holds(changed)
    }

    /// Whether the last build read these paths as they now are.
    pub fn holds(&self, changed: &[PathBuf]) -> bool {
        self.is_local(changed) && self.loaded.iter().all(|loaded| loaded.resolution.holds(changed))
    }

    /// Its handle, which knows the folder of pages, and logs all that is read.
    pub fn files(&self) -> &Files {
        &self.files
    }
}
