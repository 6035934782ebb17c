//! Which of a project's files are pages, and which of those are published.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rayon::prelude::*;

use super::contents::{Entry, Subject};
use super::{
    Conventions, Drafts, Extent, Importer, Layout, Page, PageList, Place, line_of_setting, places,
};
use crate::diagnostic::{Code, Diagnostic};
use crate::files::{Files, Patterns, address};
use crate::markdown::Dialect;
use crate::tex::{self, Typesetter};

/// What is in the folder of pages, by paths from it.
#[derive(Default)]
pub struct Found {
    pub pages: Vec<Page>,
    /// The other files that are published whether or not a page links to them.
    pub assets: Vec<String>,
    /// The pages that are not published.
    pub places: BTreeMap<String, Place>,
    /// The folders that are drafts.
    pub held: Vec<String>,
}

pub struct Finder<'a> {
    pub files: &'a Files,
    pub layout: &'a Layout,
    pub excluded: &'a Patterns,
    pub typesetter: &'a Typesetter,
    pub drafts: Drafts,
}

impl Finder<'_> {
    pub fn find(&self, diagnostics: &mut Vec<Diagnostic>) -> (Found, PageLoader) {
        let (layout, known) = (self.layout, diagnostics.len());
        let resources = layout.resources.as_ref().map(Patterns::new);
        let skipped = &layout.skipped;
        let listed = self.listed();
        let leads_to_listed = |folder: &str| {
            listed.range(format!("{folder}/")..).next().is_some_and(|path| path.starts_with(folder))
        };
        let is_wanted = |path: &str, is_folder: bool| match is_folder {
            _ if self.excluded.cover(path, is_folder) => false,
            true => !skipped.cover(path, true) || (layout.only_listed && leads_to_listed(path)),
            false if layout.is_page(path) => {
                !skipped.cover(path, false) || (layout.only_listed && listed.contains(path))
            }
            false => resources
                .as_ref()
                .map_or(!skipped.cover(path, false), |patterns| patterns.cover(path, false)),
        };
        let all = match layout.extent {
            Extent::Site => self.files.list_pages(&is_wanted, diagnostics),
            Extent::Pageless | Extent::Named => layout.named_pages.clone(),
        };
        let (mut paths, assets): (Vec<_>, _) =
            all.into_iter().partition(|path| layout.is_page(path));
        let mut found = Found { assets, ..Found::default() };
        let is_unlisted = |path: &mut String| {
            let is_listed =
                listed.contains(&address::key(path)) || address::page_stem(path) == Some("404");
            (layout.only_listed && !is_listed) || layout.contents_file.as_ref() == Some(path)
        };
        found.places.extend(
            paths.extract_if(.., is_unlisted).map(|path| (address::key(&path), places::UNLISTED)),
        );
        if layout.conventions.index_hides {
            let indexes: BTreeSet<String> =
                paths.iter().filter(|path| path.ends_with("index.md")).cloned().collect();
            let is_hidden = |path: &mut String| {
                path.strip_suffix("README.md")
                    .is_some_and(|folder| indexes.contains(&format!("{folder}index.md")))
            };
            found.places.extend(
                paths.extract_if(.., is_hidden).map(|path| (address::key(&path), places::EXCLUDED)),
            );
        }
        let excluded = listed.iter().filter(|path| {
            self.excluded.cover(path, false) || (layout.is_page(path) && !is_wanted(path, false))
        });
        found.places.extend(excluded.map(|path| (path.clone(), places::EXCLUDED)));
        let loader = self.read(&paths, &mut found, diagnostics);
        if found.pages.is_empty()
            && layout.extent == Extent::Site
            && (paths.is_empty() || layout.contents.is_some())
            && diagnostics.len() == known
        {
            let name = self.files.name(layout.pages().trim_end_matches('/'));
            let hint = format!("write one in {}", self.files.content("index.md"));
            diagnostics.push(
                Diagnostic::in_file(Code::InvalidNavigation, name, "there are no pages")
                    .hint(hint)
                    .fatal(),
            );
        }
        (found, loader)
    }

    pub fn listed(&self) -> BTreeSet<String> {
        let mut listed = BTreeSet::new();
        Entry::walk(self.layout.contents.as_deref().unwrap_or_default(), &mut |entry| {
            if let Subject::Page(path) = &entry.subject {
                listed.insert(address::key(path));
            }
        });
        listed
    }

    fn read(
        &self,
        paths: &[String],
        found: &mut Found,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> PageLoader {
        let Self { files, layout, typesetter, .. } = *self;
        let is_index = |path: &&String| !layout.conventions.is_native && path.ends_with("index.md");
        let mut loader = PageLoader {
            has_theme: layout.has_theme(files),
            importer: layout.importer.clone(),
            conventions: layout.conventions,
            folder_addresses: layout.config.options.folder_addresses,
            indexes: paths.iter().filter(is_index).cloned().collect(),
            held: Vec::new(),
        };
        let read = |path: &String| loader.read(path, files, &layout.dialect, typesetter);
        let outcomes: Vec<_> = tex::with_deep_stack(|| paths.par_iter().map(read).collect());
        let drafts = outcomes.iter().flatten().filter(|page| page.draft);
        loader.held =
            drafts.filter_map(|page| folder_held_by(&page.path)).map(String::from).collect();
        let is_held = |path: &str| loader.held.iter().any(|folder| path.starts_with(folder));
        found.pages.reserve_exact(paths.len());
        for (path, outcome) in paths.iter().zip(outcomes) {
            let place = match outcome {
                // Even a lenient build must not publish it.
                Ok(page) if page.may_be_draft && !page.draft => {
                    files.recall(&page.log);
                    diagnostics.extend(page.diagnostics);
                    Place::Unreadable
                }
                Ok(mut page) => {
                    page.draft |= is_held(path);
                    if !page.draft || self.drafts == Drafts::Shown {
                        found.pages.push(page);
                        continue;
                    }
                    files.recall(&page.log);
                    found.places.insert(address::key(&page.address), Place::Draft);
                    Place::Draft
                }
                Err(error) => {
                    diagnostics.push(error);
                    Place::Unreadable
                }
            };
            found.places.insert(address::key(path), place);
        }
        if self.drafts == Drafts::Hidden {
            found.assets.retain(|path| !is_held(path));
            found.held = loader.held.clone();
        }
        loader
    }
}

/// Loads one page, with what it needs to know of the layout and the other pages.
pub struct PageLoader {
    has_theme: bool,
    importer: Arc<dyn Importer>,
    conventions: Conventions,
    folder_addresses: bool,
    /// The pages that keep their folder's address from a README. In a native project there are
    /// none, and two pages for one address are an error, which is found later.
    indexes: BTreeSet<String>,
    /// The folders whose `_index.md` is a draft.
    held: Vec<String>,
}

impl PageLoader {
    /// What is read goes into the page's log. If there is no page, it goes into that of `files`.
    pub fn read(
        &self,
        path: &str,
        files: &Files,
        dialect: &Dialect,
        typesetter: &Typesetter,
    ) -> Result<Page, Diagnostic> {
        let page_files = files.logging_apart();
        let parse =
            |source| Page::parse(path, source, &page_files, (&*self.importer, dialect), typesetter);
        let parsed = page_files.source(&page_files.content(path)).and_then(parse);
        let (mut page, metadata) = parsed.inspect_err(|_| files.recall(&page_files.take_log()))?;
        let names = self.conventions.index_names;
        let has_index = self.indexes.contains(&format!("{}index.md", address::split(path).0));
        page.address = address::of_page(
            path,
            if has_index { &names[..1] } else { names },
            self.folder_addresses,
        );
        self.importer.adopt(&mut page, &metadata);
        if !self.has_theme && page.template.take().is_some() {
            let (span, message) = (
                line_of_setting(&page.source, "template"),
                "another tool's templates are not supported",
            );
            page.diagnostics.push(Diagnostic::new(Code::Unsupported, span, message).warning());
        }
        page.diagnostics.extend(PageList::check(&page));
        page.log = page_files.take_log();
        Ok(page)
    }

    /// Whether a page is a draft because some other page is.
    pub fn is_held_by_another(&self, path: &str) -> bool {
        let mut above = self.held.iter().filter(|folder| path.starts_with(*folder));
        above.any(|folder| folder_held_by(path) != Some(folder))
    }
}

/// The folder that this page holds back if it is a draft.
fn folder_held_by(path: &str) -> Option<&str> {
    address::page_stem(path)?.strip_suffix("_index").filter(|folder| folder.ends_with('/'))
}
