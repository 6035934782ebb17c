//! Which of a project's files are held back, unless a page, a style sheet or a setting names them.
//!
//! `exclude` always wins. Otherwise `publish` overrides every reason to hold a file back, except that
//! a key must be named in full.

mod git;
mod mentions;
mod report;
mod sensitive;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

pub use report::HeldBack;
pub use sensitive::by_name;

use super::{Config, Drafts, Page, Place, REFERENCES};
use crate::diagnostic::{Code, Diagnostic};
use crate::files::{Files, Glob, Patterns, address};
use git::Git;

/// Our own files that say how results are made.
const DEFINITIONS: [&str; 3] = ["values.toml", "claims.toml", "walecki.lock"];

/// Why a file is not published.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    Key,
    Credentials,
    Backup,
    Data,
    Table,
    Definitions,
    Bibliography,
    Ignored,
    Draft,
    OnlyDrafts,
    Excluded,
    Hidden,
    NoPage,
    Unlinked,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Key => "a private key",
            Self::Credentials => "an environment or credentials file",
            Self::Backup => "a backup or temporary file",
            Self::Data => "under data/, and no page links to it",
            Self::Table => "a data file, and no page links to it",
            Self::Definitions => "a settings or lock file",
            Self::Bibliography => "a bibliography, which may hold private notes",
            Self::Ignored => "git ignores it",
            Self::Draft => "a draft",
            Self::OnlyDrafts => "only drafts name it",
            Self::Excluded => "excluded",
            Self::Hidden => "hidden",
            Self::NoPage => "not a page of the site",
            Self::Unlinked => "no page links to it",
        })
    }
}

/// How much a reader can see of a file that a result read. The least comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exposure {
    Private,
    /// It is not published, but it holds no data: it is a query, the settings or the lock.
    Definition,
    Published,
}

#[derive(Clone)]
pub struct Privacy {
    files: Files,
    excluded: Patterns,
    public: Patterns,
    /// The patterns of `publish`, as they are typed.
    public_lines: Vec<String>,
    /// By address, the files and pages among the pages that are held back.
    reasons: Arc<BTreeMap<String, Reason>>,
    /// The addresses of the files that results read as tables.
    tables: BTreeSet<String>,
    /// The pages that are published only if something names them: under `data/`, or ignored by git.
    private_pages: Vec<String>,
}

/// What is in the folder of pages.
pub(super) struct Candidates<'a> {
    pub pages: &'a mut Vec<Page>,
    /// The pages that are not published.
    pub places: &'a BTreeMap<String, Place>,
    pub drafts: Drafts,
    pub assets: &'a [String],
    /// The paths of the pages that the contents or the command name.
    pub listed: &'a BTreeSet<String>,
}

impl Privacy {
    /// Takes the pages that are held back out of `found.pages`.
    pub(super) fn new(files: &Files, config: &Config, found: Candidates) -> Self {
        let options = &config.options;
        let mut privacy = Self {
            files: files.without_log(),
            excluded: options.excluded(),
            public: Patterns::new(&options.publish),
            public_lines: options.publish.clone(),
            reasons: Arc::default(),
            tables: BTreeSet::new(),
            private_pages: Vec::new(),
        };
        let git = Git::new(files);
        let is_private =
            |path: &&String| !privacy.is_public(path) && (is_under_data(path) || git.ignores(path));
        let private: Vec<String> =
            found.pages.iter().map(|page| &page.path).filter(is_private).cloned().collect();
        let unnamed = mentions::unlinked_pages(found.pages, &private, found.listed);
        let held: Vec<Page> =
            found.pages.extract_if(.., |page| unnamed.contains(&page.path)).collect();
        // The preview shows the drafts, and so needs their files.
        let of_drafts = match found.drafts == Drafts::Hidden && !found.assets.is_empty() {
            true => mentions::of_drafts(found.pages, found.assets, files),
            false => BTreeSet::new(),
        };

        // A table that the settings declare is data, even while nothing reads it.
        let declared = files.settings().map_or(&[][..], |settings| settings.table("data"));
        let declared = declared
            .iter()
            .filter_map(|(_, table)| table.text("path"))
            .map(|path| path.replace('\\', "/"));
        let declared: Vec<Glob> = declared
            .filter_map(|path| Glob::new(path.trim_start_matches("./"), |_| false).ok())
            .collect();

        let reason = |path: &String| match sensitive::by_name(path) {
            _ if privacy.is_key(path) => Some(Reason::Key),
            _ if privacy.is_public(path) => None,
            Some(reason) => Some(reason),
            None if is_under_data(path) => Some(Reason::Data),
            None if declared.iter().any(|glob| glob.covers(&files.source_of(path))) => {
                Some(Reason::Table)
            }
            None if DEFINITIONS.contains(&path.as_str()) => Some(Reason::Definitions),
            // An exported bibliography holds private notes and paths.
            None if path == REFERENCES || config.bibliographies.contains(&files.content(path)) => {
                Some(Reason::Bibliography)
            }
            None if git.ignores(path) => Some(Reason::Ignored),
            None if of_drafts.contains(path) => Some(Reason::OnlyDrafts),
            None => (!sensitive::is_for_readers(path)).then_some(Reason::Unlinked),
        };
        let of_files = found.assets.iter().filter_map(|path| Some((path.clone(), reason(path)?)));
        let drafts = found.places.iter().filter(|(_, place)| matches!(place, Place::Draft));
        let of_pages = (drafts.map(|(path, _)| (path.clone(), Reason::Draft))).chain(
            held.into_iter().map(|page| {
                let reason = if is_under_data(&page.path) { Reason::Data } else { Reason::Ignored };
                (page.path, reason)
            }),
        );
        privacy.reasons = Arc::new(of_files.chain(of_pages).collect());
        privacy.private_pages = private;
        privacy
    }

    /// The same, knowing the paths of the files that results read as tables.
    pub fn with_tables<'a>(&self, paths: impl Iterator<Item = &'a String>) -> Self {
        let paths: BTreeSet<&String> = paths.collect();
        let tables = paths.into_iter().filter_map(|path| self.files.address_of(path)).collect();
        Self { tables, ..self.clone() }
    }

    /// Why the file at an address is published only if something names it.
    pub(super) fn reason(&self, address: &str) -> Option<Reason> {
        let is_table = || self.tables.contains(address) && !self.is_public(address);
        self.reasons.get(address).copied().or_else(|| is_table().then_some(Reason::Table))
    }

    /// The tables that `publish` matches, wherever they lie.
    pub(super) fn public_tables(&self) -> impl Iterator<Item = &String> {
        let tables = self.tables.iter().filter(|table| self.is_public(table));
        tables.filter(|table| !address::is_hidden(table) && !self.is_key(table))
    }

    pub(super) fn is_excluded(&self, address: &str) -> bool {
        self.excluded.cover(address, false)
    }

    fn is_public(&self, address: &str) -> bool {
        let matches = |patterns: &Patterns| {
            let outside = self.files.beyond_pages(address);
            patterns.cover(address, false)
                || outside.is_some_and(|path| patterns.cover(path, false))
        };
        !self.public_lines.is_empty() && matches(&self.public) && !matches(&self.excluded)
    }

    /// Whether this is a private key that `publish` does not name in full.
    pub(super) fn is_key(&self, address: &str) -> bool {
        let name = address::split(address).1;
        let is_named = self.public_lines.iter().any(|line| address::split(line).1 == name);
        !(is_named && self.is_public(address))
            && sensitive::is_key(&self.files, &self.files.source_of(address))
    }

    /// Another tool would publish the pages under `data/`, so its users are told of those held back.
    pub(super) fn warn_of_data_pages(&self, diagnostics: &mut Vec<Diagnostic>) {
        let is_held = |path: &&String| self.reasons.get(*path) == Some(&Reason::Data);
        diagnostics.extend(self.private_pages.iter().filter(is_held).map(|path| {
            let message = "this page is not published: it is under data/, and no page links to it";
            Diagnostic::in_file(
                Code::InvalidNavigation,
                self.files.name(self.files.content(path)),
                message,
            )
            .hint("link to it, or add it to `publish` or `exclude` in walecki.toml")
            .warning()
        }));
    }

    /// Whether an edit to a page may change which of the private pages are published.
    pub(super) fn is_changed_by(&self, old: &Page, new: &Page) -> bool {
        let linked = |page| mentions::linked_pages(page, &self.private_pages);
        !self.private_pages.is_empty() && linked(old) != linked(new)
    }

    /// `path` starts at the root, and `assets` are the addresses that are published, in order.
    pub fn exposure(&self, path: &str, assets: &[String]) -> Exposure {
        match self.files.address_of(path) {
            Some(address) if assets.binary_search(&address).is_ok() => Exposure::Published,
            _ if is_definition(path) => Exposure::Definition,
            _ => Exposure::Private,
        }
    }

    /// Whether this file, or one in this folder, is among the `assets`.
    pub fn holds_published(&self, path: &str, assets: &[String]) -> bool {
        let address = self.files.address_of(path);
        address.is_some_and(|top| assets.iter().any(|asset| address::below(asset, &top).is_some()))
    }

    /// Whether `exclude` names this query, and not only a folder that holds it.
    pub fn withholds_definition(&self, path: &str) -> bool {
        let address = self.files.address_of(path).filter(|_| is_definition(path));
        let address = address.filter(|address| !is_settings(address));
        address.is_some_and(|address| self.excluded.name(&address))
    }
}

pub(super) fn is_under_data(path: &str) -> bool {
    path.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("data/"))
}

fn is_definition(path: &str) -> bool {
    let name = address::split(path).1.to_ascii_lowercase();
    name.ends_with(".sql") || is_settings(&name) || DEFINITIONS.contains(&&*name)
}

fn is_settings(path: &str) -> bool {
    ["site.toml", "walecki.toml"].contains(&address::split(path).1)
}
