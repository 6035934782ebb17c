//! A project as its author wrote it: its settings, its works, and its pages in reading order, each
//! parsed but not resolved. Every file comes through [`Files`].
//!
//! 1. The `layout` says where the pages are, and holds the settings.
//! 2. `pages` reads them, `privacy` holds some pages and files back, and the `outline` orders the rest.
//! 3. `places` notes what each path stands for, and `redirects` and `frame` look theirs up.
//!
//! For the preview, `reread` puts an edited page in the place of the old one.

mod config;
pub mod contents;
pub mod date;
mod frame;
mod layout;
mod lists;
mod notebook;
mod options;
mod outline;
mod page;
mod pages;
mod parse;
mod places;
pub mod privacy;
mod redirects;
mod reread;
mod works;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub use config::Config;
pub use frame::Frame;
pub use layout::{Conventions, Extent, Importer, Layout};
pub use lists::{Grouping, Listed, PageList};
pub use options::Placed;
pub use outline::{Line, Outline, Role, natural};
pub use page::{Page, Text, line_of_setting};
pub use places::Place;
pub use privacy::{Exposure, Privacy};

use crate::bibliography::Bibliography;
use crate::diagnostic::{Diagnostic, Source};
use crate::files::{Files, address};
use crate::markdown::{Dialect, Node};
use crate::tex::Typesetter;
use contents::Entry;
use pages::{Finder, Found, PageLoader};
use privacy::Candidates;

pub const SETTINGS: &str = "site.toml";
const REFERENCES: &str = "references.bib";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Drafts {
    Hidden,
    Shown,
}

pub struct Project {
    pub files: Files,
    pub config: Config,
    pub extent: Extent,
    pub typesetter: Typesetter,
    /// `None` if the file could not be read, when no citation can be judged.
    pub bibliography: Option<Bibliography>,
    /// In reading order.
    pub pages: Vec<Page>,
    pub outline: Arc<Outline>,
    /// The addresses of the other files, which are published unless `privacy` holds them back.
    assets: Vec<String>,
    pub privacy: Privacy,
    pub frame: Frame,
    /// Each old address, with a URL that may start at the site's root.
    pub redirects: BTreeMap<String, String>,
    dialect: Dialect,
    pub conventions: Conventions,
    /// By [`address::key`] of a path from the folder of pages, or of an address.
    places: BTreeMap<String, Place>,
    /// The folders that are drafts.
    held: Vec<String>,
    loader: PageLoader,
    /// The anchors that the contents and the redirects name, on whatever page.
    named_anchors: BTreeSet<String>,
}

impl Project {
    /// The lines that stand on every page: the site's title and description, and then the titles
    /// in its contents. The home page answers for their numbers, and any other page has none.
    pub fn site_lines(&self, page: usize) -> impl Iterator<Item = (&Arc<Source>, &[Node])> {
        let settings = self.config.lines.iter().map(|line| (&line.source, &line.nodes[..]));
        let titles = self.outline.items().iter().filter_map(|item| item.title.as_ref());
        let all = settings.chain(titles.map(|(source, nodes)| (source, &nodes[..])));
        (page == self.outline.home()).then_some(all).into_iter().flatten()
    }

    /// A page's title, description and body, and any lines of the site's.
    pub fn texts(&self, page: usize) -> impl Iterator<Item = &[Node]> {
        let lines = self.site_lines(page).map(|(_, nodes)| nodes);
        self.pages[page].text.parts().into_iter().chain(lines)
    }

    /// The errors of a page that is published are not added to `diagnostics`, as the page holds them.
    pub fn load(
        files: &Files,
        mut layout: Layout,
        drafts: Drafts,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let files = layout.files(files);
        let typesetter = layout.read_ours(&files, diagnostics);
        let extent = layout.extent;
        if extent == Extent::Named {
            layout.config.manuscripts = std::mem::take(&mut layout.named_manuscripts);
            (layout.contents, layout.contents_file, layout.only_listed) = (None, None, false);
            layout.config.lines.clear();
        }
        let drafts = if extent == Extent::Named { Drafts::Shown } else { drafts };
        let bibliography = works::bibliography(&files, &layout.config);
        let bibliography = bibliography.map_err(|error| diagnostics.push(error)).ok();

        // What another tool's settings publish by name, ours do too.
        if let Some(resources) = &mut layout.resources {
            resources.append(&mut layout.config.options.publish);
            layout.config.options.publish = resources.clone();
        }
        let excluded = layout.config.options.excluded();
        layout.dialect.draws_diagrams =
            layout.config.options.scripts.iter().any(|script| frame::is_mermaid(&script.text));
        let finder = Finder {
            files: &files,
            layout: &layout,
            excluded: &excluded,
            typesetter: &typesetter,
            drafts,
        };
        let (Found { mut pages, assets, places, held }, loader) = finder.find(diagnostics);
        let mut listed = finder.listed();
        listed.extend(layout.named_pages.iter().map(|path| address::key(path)));
        let candidates = Candidates {
            pages: &mut pages,
            places: &places,
            drafts,
            assets: &assets,
            listed: &listed,
        };
        let privacy = Privacy::new(&files, &layout.config, candidates);
        if !layout.conventions.is_native {
            privacy.warn_of_data_pages(diagnostics);
        }
        let Layout { dialect, conventions, config, contents, diagnostics: of_layout, .. } = layout;
        diagnostics.extend(of_layout);
        let mut named_anchors: BTreeSet<String> = redirects::anchors(&config.options).collect();
        Entry::walk(contents.as_deref().unwrap_or_default(), &mut |entry| {
            named_anchors.insert(entry.anchor.clone());
        });
        let (pages, outline) = match contents.filter(|_| !pages.is_empty()) {
            Some(entries) => {
                Outline::of_contents(&entries, pages, &places, &typesetter, diagnostics)
            }
            None => Outline::of_folders(pages),
        };
        let (frame, redirects) = Default::default();
        let mut project = Self {
            files,
            config,
            extent,
            typesetter,
            bibliography,
            pages,
            outline: outline.into(),
            assets,
            privacy,
            frame,
            redirects,
            dialect,
            conventions,
            places,
            held,
            loader,
            named_anchors,
        };
        (0..project.pages.len()).for_each(|index| project.complete_page(index));
        project.register(diagnostics);
        project.redirects = project.redirect(diagnostics);
        project.frame = project.frame(diagnostics);
        project
    }

    /// Gives a page a title, and a name for messages.
    fn complete_page(&mut self, index: usize) {
        let home = if self.config.title.is_empty() { "Home" } else { &self.config.title };
        let page = &mut self.pages[index];
        page.ensure_title(self.outline.title(index), home, self.conventions.spells_out_names);
        if page.is_generated() {
            page.source = Source::new(self.files.content(&page.path), String::new()).into();
        }
    }
}
