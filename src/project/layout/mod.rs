//! Where a project keeps its pages, and for which tool they were written.

mod mounted;
mod ours;
mod page;

use std::sync::Arc;

use super::contents::Entry;
use super::{Config, Placed};
use crate::diagnostic::Diagnostic;
use crate::files::setting::Setting;
use crate::files::{Files, Log, Mount, address};
use crate::markdown::{Dialect, Tool};

#[derive(Default)]
pub struct Layout {
    /// Its `pages` is the folder of pages.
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
    /// Patterns of what is neither a page nor published, unless a page links to it.
    pub skipped: Vec<String>,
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

    pub fn new(tool: Tool, pages: &str) -> Self {
        let folders = pages.split('/').filter(|name| !["", "."].contains(name));
        let pages = folders.map(|name| format!("{name}/")).collect();
        Self {
            dialect: Dialect {
                tool,
                pages,
                straight_punctuation: tool == Tool::GitHub,
                ..Dialect::default()
            },
            ..Self::default()
        }
    }

    /// From the project's folder: empty, or ending in `/`.
    pub fn pages(&self) -> &str {
        &self.dialect.pages
    }

    /// Whether `templates/` is ours. In another tool's project it may be any program's.
    pub fn has_theme(&self, files: &Files) -> bool {
        self.dialect.tool == Tool::Native || files.exists(ours::BESIDE)
    }

    pub fn is_page(&self, path: &str) -> bool {
        address::page_stem(path).is_some()
            && (self.dialect.tool == Tool::Quarto || !path.to_ascii_lowercase().ends_with(".qmd"))
    }

    /// The names, in lower case and the best first, of a file that is its folder's page.
    pub fn index_names(&self) -> &'static [&'static str] {
        match self.dialect.tool {
            Tool::Native => &["index", "_index", "readme"],
            Tool::GitHub | Tool::MdBook | Tool::MkDocs => &["index", "readme"],
            Tool::Quarto => &["index"],
        }
    }

    /// Warns that something which the settings ask for is not done.
    pub fn lacks(&mut self, setting: &Setting, what: impl Into<String>) {
        self.diagnostics.push(setting.error(what).warning());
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
