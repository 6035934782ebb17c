//! What each path stands for: a page, a file that is published, or something that is not.
//!
//! A link may name any file under the root that is not hidden, excluded or a key. A file that is not
//! published anyway is published because of the link.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Page, Project};
use crate::diagnostic::{Code, Diagnostic, Refusal, neighbours};
use crate::files::address;
use crate::markdown::{self, Anchors, Dialect};

#[derive(Debug, Clone)]
pub enum Place {
    Page(usize),
    /// By its address.
    File(String),
    /// Somewhere that is not checked: a URL, or one from the site's root that may climb above it.
    Elsewhere(String),
    Draft,
    /// What the file is, and what to do about a link to it.
    Withheld(&'static str, &'static str),
    /// A page whose own error is already reported.
    Unreadable,
}

pub const EXCLUDED: Place =
    Place::Withheld("is excluded from the site", "stop excluding it, or remove the link");
pub const UNLISTED: Place = Place::Withheld("is not in the contents", "add it, or remove the link");
const KEY: Place = Place::Withheld(
    "is a private key",
    "remove the link; if the key is only an example, put its whole path in `publish`",
);

impl Project {
    /// Notes each page under its path and its address, and reports two files that would be one.
    pub(super) fn register(&mut self, diagnostics: &mut Vec<Diagnostic>) {
        let mut owners: FxHashMap<String, &str> = FxHashMap::default();
        let of_pages = (self.pages.iter().enumerate()).map(|(index, page)| {
            (&page.path, &page.address, Place::Page(index), page.is_generated())
        });
        let of_assets =
            self.assets.iter().map(|path| (path, path, Place::File(path.clone()), false));
        for (path, address, place, is_generated) in of_pages.chain(of_assets) {
            if !is_generated && let Some(first) = owners.insert(address::key(address), path) {
                let [first, second] =
                    [first, path].map(|path| self.files.name(self.files.content(path)));
                let message = format!("this and {first} would both be published as {address}");
                diagnostics.push(
                    Diagnostic::in_file(Code::InvalidAddress, second, message)
                        .hint("rename one of them"),
                );
            }
            self.places.insert(address::key(path), place.clone());
            self.places.insert(address::key(address), place);
        }
        self.places.entry(address::HOME.into()).or_insert(Place::Page(self.outline.home()));
        for feed in self.feeds() {
            self.places.entry(feed.clone()).or_insert(Place::Elsewhere(address::encoded(&feed)));
        }
        for generated in address::ABOUT_RESULTS {
            self.places.entry(generated.into()).or_insert_with(|| Place::File(generated.into()));
        }
    }

    /// The further addresses of the site's feed.
    pub(super) fn feeds(&self) -> Vec<String> {
        let has_feed = |_: &_| self.config.options.url.is_some();
        self.pages.iter().filter(has_feed).filter_map(|page| page.feed.clone()).collect()
    }

    /// What a link on a page names. With folder addresses, the link may start at the page's address,
    /// and on GitHub `/` is the top of the repository. A mounted page links from where it really is.
    pub fn find_from(&self, page: &Page, typed: &str) -> Result<Place, Refusal> {
        let mounted = self.files.mounted(&page.path);
        let beside = address::split(mounted.as_ref().unwrap_or(&page.path)).0;
        let published = address::split(&page.address).0;
        if let Some(rest) = typed.strip_prefix('/').filter(|_| self.conventions.repository_links)
            && !rest.is_empty()
            && let Ok(place) = self.find("", &(address::root(&self.files.content("")) + rest))
        {
            return Ok(place);
        }
        self.find(beside, typed).or_else(|refusal| match published == beside {
            true => Err(refusal),
            false => self.find(published, typed).map_err(|_| refusal),
        })
    }

    /// What a path names that starts at `folder`, or at the folder of pages if it starts with `/`.
    pub fn find(&self, folder: &str, typed: &str) -> Result<Place, Refusal> {
        let path = self.files.address(folder, typed);
        let found = path.as_ref().and_then(|path| self.known(path).or_else(|| self.file(path)));
        let found = found.or_else(|| self.section(path.as_ref().filter(|_| typed.ends_with('/'))?));
        let found = found.or_else(|| self.allowed(folder, typed)).map(|place| match place {
            Place::File(file) if self.privacy.is_key(&file) => KEY,
            place => place,
        });
        found.ok_or_else(|| match path {
            Some(path) => self.missing(&address::key(&path)),
            None => Refusal::input(format!("{typed} lies outside the project")).hint(
                "give a higher --root to publish the file, or set `allow_links` to leave the link as it is",
            ),
        })
    }

    /// Refuses a heading that a Markdown file lacks, where that file is not a page.
    pub fn check_anchor(&self, file: &str, anchor: &str) -> Result<(), Refusal> {
        if anchor.is_empty() || address::page_stem(file).is_none() || address::is_notebook(file) {
            return Ok(());
        }
        let path = self.files.source_of(file);
        let dialect = Dialect { anchors: Anchors::GitHub, ..Dialect::default() };
        let anchors = self.files.memoized(&path, |files| {
            let text = files.read(&path)?;
            let syntax = markdown::parse(&text, 0, &dialect, &self.typesetter, &mut Vec::new());
            Ok::<_, Refusal>(Arc::new(syntax.anchors))
        })?;
        if anchors.contains(anchor) {
            return Ok(());
        }
        let refusal = Refusal::input(format!("{} has no anchor `{anchor}`", self.files.name(path)));
        Err(refusal.suggest(anchor, anchors.iter().map(String::as_str)))
    }

    fn known(&self, path: &str) -> Option<Place> {
        let path = address::key(path);
        let spellings = ["", "/index.html", ".html"].map(|ending| format!("{path}{ending}"));
        let find = |spelling: &String| self.places.get(spelling.trim_start_matches('/')).cloned();
        spellings.iter().find_map(find).or_else(|| {
            // mdBook changes the ending of a link, whether or not there is such a source.
            let stem = address::page_stem(&path).filter(|_| self.conventions.rewritten_links)?;
            find(&format!("{stem}.html"))
        })
    }

    /// In a literate-nav file, a link to a folder stands for its pages, and so leads to the first.
    fn section(&self, folder: &str) -> Option<Place> {
        let folder = self.conventions.folder_links.then(|| format!("{folder}/"))?;
        self.pages.iter().position(|page| page.path.starts_with(&folder)).map(Place::Page)
    }

    fn file(&self, address: &str) -> Option<Place> {
        let is_hidden = address::is_hidden(address);
        self.files.is_file(&self.files.source_of(address)).then(|| match is_hidden {
            true => Place::Withheld("is hidden", "rename it, or remove the link"),
            false if self.privacy.is_excluded(address) => EXCLUDED,
            // On a disk that ignores case, this may be a draft under another spelling.
            false
                if address::page_stem(address).is_some()
                    && !address::is_notebook(address)
                    && self.files.content(address) == self.files.source_of(address) =>
            {
                Place::Withheld(
                    "is not a page of the site",
                    "check its upper and lower case, or remove the link",
                )
            }
            false if self.held.iter().any(|folder| address.starts_with(folder)) => Place::Draft,
            false => Place::File(address.into()),
        })
    }

    /// A link to a page's source is wrong wherever it leads, so it is never allowed.
    fn allowed(&self, folder: &str, typed: &str) -> Option<Place> {
        let path =
            if typed.starts_with('/') { typed.into() } else { address::climb(folder, typed) };
        let mut starts = self.config.options.allow_links.iter();
        let is_allowed = starts.any(|start| path.starts_with(start.trim_start_matches("./")));
        (is_allowed && address::page_stem(typed).is_none())
            .then(|| Place::Elsewhere(address::encoded(&path)))
    }

    fn missing(&self, path: &str) -> Refusal {
        let source = self.files.source_of(path);
        if self.files.is_folder(&source) {
            return Refusal::input(format!("{source} is a folder without a page"))
                .hint("link to a file in it, or to the folder's URL in the repository");
        }
        let (folder, name) = address::split(path);
        let near = neighbours(path, |range| {
            self.places.range::<str, _>(range).map(|(known, _)| known.as_str())
        });
        let beside = near.map(address::split).filter(|known| known.0 == folder);
        let top = Some(self.files.content("")).filter(|top| !top.is_empty());
        let top = top.unwrap_or_else(|| "the project's".into());
        Refusal::input(format!("there is no page or file {source}"))
            .hint(format!("a path starts at the page's folder, or at {top} if it starts with `/`"))
            .suggest(name, beside.map(|known| known.1))
    }
}
