//! Where a project keeps its pages, and for which tool they were written.

mod importer;
mod mounted;
mod ours;

use std::sync::Arc;

pub use importer::{Conventions, Importer};

use super::contents::Entry;
use super::{Config, Placed, privacy};
use crate::diagnostic::{Code, Diagnostic};
use crate::files::setting::Setting;
use crate::files::{Files, Log, Mount, Patterns, address};
use crate::markdown::Dialect;

/// How much of a project there is to read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Site,
    /// It has manuscripts, and no pages.
    Pageless,
    /// A command has named the files.
    Named,
}

pub struct Layout {
    pub pages: String,
    pub extent: Extent,
    /// The pages, by their paths among the pages, and the manuscripts that a command has named.
    pub named_pages: Vec<String>,
    pub named_manuscripts: Vec<String>,
    pub importer: Arc<dyn Importer>,
    pub conventions: Conventions,
    pub dialect: Dialect,
    pub mounts: Vec<Mount>,
    /// Our own settings file, and what was read for it.
    pub settings: Option<Arc<(Setting, Log)>>,
    pub config: Config,
    /// Without one, the folders give the order.
    pub contents: Option<Vec<Entry>>,
    /// The file that gives the contents, if it would otherwise be a page.
    pub contents_file: Option<String>,
    /// Whether only the pages in the contents are published.
    pub only_listed: bool,
    /// What is neither a page nor published, unless a page links to it.
    pub skipped: Patterns,
    /// Patterns of the other files that are published though no page links to them. `None` is all.
    pub resources: Option<Vec<String>>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Layout {
    /// A copy knowing where the pages are.
    pub fn files(&self, files: &Files) -> Files {
        let mut files = files.with_pages(self.pages());
        files.mounts = self.mounts.as_slice().into();
        files.settings = self.settings.clone();
        files
    }

    pub fn new(pages: &str, importer: Arc<dyn Importer>, conventions: Conventions) -> Self {
        let folders = pages.split('/').filter(|name| !["", "."].contains(name));
        Self {
            pages: folders.map(|name| format!("{name}/")).collect(),
            extent: Extent::Site,
            named_pages: Vec::new(),
            named_manuscripts: Vec::new(),
            importer,
            conventions,
            dialect: Dialect::default(),
            mounts: Vec::new(),
            settings: None,
            config: Config::default(),
            contents: None,
            contents_file: None,
            only_listed: false,
            skipped: Patterns::default(),
            resources: None,
            diagnostics: Vec::new(),
        }
    }

    /// From the project's folder: empty, or ending in `/`.
    pub fn pages(&self) -> &str {
        &self.pages
    }

    /// Whether `templates/` is ours. In another tool's project it may be any program's.
    pub fn has_theme(&self, files: &Files) -> bool {
        self.conventions.is_native || !self.our_files(files).is_empty()
    }

    /// A notebook under `data/` is not a page.
    pub fn is_page(&self, path: &str) -> bool {
        let ending = address::page_stem(path).map(|stem| path[stem.len() + 1..].to_lowercase());
        let is_known = |ending: &str| {
            ["md", "markdown"].iter().chain(self.conventions.endings).any(|known| *known == ending)
        };
        ending.is_some_and(|ending| is_known(&ending))
            && !(address::is_notebook(path) && privacy::is_under_data(path))
    }

    /// Keeps files out of the site, as the tool's settings ask.
    pub fn exclude(&mut self, patterns: Patterns) {
        self.config.options.excluded_by_tool.add(patterns);
    }

    /// Warns that a setting is not supported.
    pub fn warn(&mut self, setting: &Setting, what: impl Into<String>) {
        self.diagnostics
            .push(Diagnostic::new(Code::Unsupported, setting.span.clone(), what).warning());
    }

    /// Turns a path from the project's folder into one from the folder of pages.
    pub fn beside_settings(&self, path: Placed) -> Placed {
        match path.text.trim_start_matches("./").strip_prefix(self.pages()) {
            _ if address::is_url(&path.text) => path,
            Some(inside) => Placed { text: inside.into(), ..path },
            None => Placed { text: address::root(self.pages()) + &path.text, ..path },
        }
    }
}
