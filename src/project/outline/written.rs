//! The outline that a table of contents gives. Pages that it leaves out follow those in it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::{Outline, Role, reorder};
use crate::diagnostic::{Code, Diagnostic, Span, did_you_mean};
use crate::files::{Patterns, address};
use crate::markdown::{self, Kind, Node};
use crate::project::contents::{Entry, Numbering, Subject};
use crate::project::{Page, PageList, Place, Placed, date};
use crate::tex::Typesetter;

struct Builder<'a> {
    outline: Outline,
    pages: &'a [Page],
    /// Each page under its path and its address.
    by_name: BTreeMap<String, usize>,
    /// What is known of the pages that are not published.
    unpublished: &'a BTreeMap<String, Place>,
    /// The pages that an entry names, or that a pattern has taken.
    taken: BTreeSet<usize>,
    /// The pages in reading order, and the way back.
    order: Vec<usize>,
    placed: BTreeMap<usize, usize>,
    /// The last number given under each number, in digits and in letters.
    counts: BTreeMap<(String, bool), usize>,
    typesetter: &'a Typesetter,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl Outline {
    pub fn of_contents(
        entries: &[Entry],
        pages: Vec<Page>,
        unpublished: &BTreeMap<String, Place>,
        typesetter: &Typesetter,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> (Vec<Page>, Self) {
        let names = pages.iter().enumerate().flat_map(|(at, page)| {
            [&page.address, &page.path].map(|name| (address::key(name), at))
        });
        let mut builder = Builder {
            outline: Self { is_written: true, ..Self::default() },
            pages: &pages,
            by_name: names.collect(),
            unpublished,
            taken: BTreeSet::new(),
            order: Vec::new(),
            placed: BTreeMap::new(),
            counts: BTreeMap::new(),
            typesetter,
            diagnostics,
        };
        builder.build(entries);
        let Builder { outline, order, .. } = builder;
        (reorder(pages, &order), outline)
    }
}

impl<'a> Builder<'a> {
    fn build(&mut self, entries: &[Entry]) {
        Entry::walk(entries, &mut |entry| {
            if let Subject::Page(path) = &entry.subject {
                let page = self.find(path);
                self.taken.extend(page);
            }
        });
        let (home, not_found) = (self.find(address::HOME), self.find(address::NOT_FOUND));
        self.taken.extend(not_found);
        self.outline.push(Role::Heading, 0);
        let entries = self.expand(entries);
        if let Some(home) = home.filter(|home| !self.taken.contains(home)) {
            self.place(home);
        }
        self.add(&entries, 0, "");
        self.outline.sequence_end = self.order.len();
        (0..self.pages.len()).for_each(|page| _ = self.place(page));
        self.outline.home = home.map_or(0, |home| self.placed[&home]);
        self.outline.not_found = not_found.map(|page| self.placed[&page]);
    }

    fn find(&self, path: &str) -> Option<usize> {
        let spellings = [path.into(), format!("{}/{}", path.trim_end_matches('/'), address::HOME)];
        spellings
            .iter()
            .find_map(|name| self.by_name.get(&address::key(name.trim_start_matches('/'))).copied())
    }

    /// A page's place in reading order, which is next if it has none yet.
    fn place(&mut self, page: usize) -> usize {
        *self.placed.entry(page).or_insert_with(|| {
            self.order.push(page);
            self.order.len() - 1
        })
    }

    /// Puts pages in the place of each pattern.
    fn expand(&mut self, entries: &[Entry]) -> Vec<Entry> {
        let mut expanded = Vec::new();
        for entry in entries {
            let Subject::Matching(pattern) = &entry.subject else {
                let mut below = self.expand(&entry.children);
                below.extend(self.listed_by(entry));
                expanded.push(entry.clone().over(below));
                continue;
            };
            let folder = address::split(pattern.split('*').next().unwrap_or_default()).0;
            expanded.extend(nested(self.take(&Patterns::glob(pattern)), folder.len(), &entry.span));
        }
        expanded
    }

    /// The pages that match patterns, and that nothing else has taken.
    fn take(&mut self, glob: &Patterns) -> Vec<&'a Page> {
        let pages = self.pages.iter().enumerate();
        let found =
            pages.filter(|(at, page)| glob.cover(&page.path, false) && self.taken.insert(*at));
        found.map(|(_, page)| page).collect()
    }

    /// What an entry's page lists below itself, the newest first.
    fn listed_by(&mut self, entry: &Entry) -> Vec<Entry> {
        let Subject::Page(path) = &entry.subject else { return Vec::new() };
        let Some(page) = self.find(path).map(|page| &self.pages[page]) else { return Vec::new() };
        let lists = PageList::of(&page.path, &page.extra);
        let whole = lists.iter().filter(|list| list.is_whole_folder());
        let mut pages = whole.flat_map(|list| self.take(list.patterns())).collect_vec();
        pages.sort_by_key(|page| Reverse(date::published(&page.extra)));
        let listed = |page: &Page| Entry::new(Subject::Page(page.path.clone()), "", &entry.span);
        pages.into_iter().map(listed).collect()
    }

    fn add(&mut self, entries: &[Entry], parent: usize, above: &str) {
        for entry in entries {
            let (role, page) = match &entry.subject {
                Subject::Page(path) => match self.find(path) {
                    Some(page) => (Role::Page(self.place(page)), Some(&self.pages[page])),
                    None if address::page_stem(path).is_none() => {
                        self.outline
                            .files
                            .push(Placed { text: path.clone(), span: entry.span.clone() });
                        (Role::File(path.clone()), None)
                    }
                    None => {
                        self.missing(path, &entry.span);
                        self.add(&entry.children, parent, above);
                        continue;
                    }
                },
                Subject::Url(url) => (Role::Url(url.clone()), None),
                Subject::Part => (Role::Part, None),
                Subject::Rule => (Role::Rule, None),
                Subject::Heading | Subject::Matching(_) => (Role::Heading, None),
            };
            let item = self.outline.push(role, parent);
            let short = page.and_then(|page| page.short_title.as_deref());
            let title = match (entry.title.trim(), &entry.subject) {
                ("", Subject::Url(url) | Subject::Page(url)) if page.is_none() => {
                    Some(self.title(url, false, &entry.span))
                }
                ("", _) => short.map(|title| self.title(title, false, &entry.span)),
                (title, _) => Some(self.title(title, entry.is_markdown, &entry.span)),
            };
            let mut number = String::new();
            if entry.numbering != Numbering::None && !page.is_some_and(|page| page.unnumbered) {
                number = self.number(above, entry.numbering == Numbering::Letters);
            }
            let below = if number.is_empty() { above.into() } else { format!("{number}.") };
            let item_itself = &mut self.outline.items[item];
            item_itself.title = title.map(|nodes| (entry.span.source().clone(), nodes));
            item_itself.number = number;
            match page.filter(|_| !entry.anchor.is_empty()) {
                Some(page) if page.anchors.contains(&entry.anchor) => {
                    item_itself.anchor = entry.anchor.clone()
                }
                Some(page) => {
                    let message = format!("{} has no anchor `{}`", page.source.name, entry.anchor);
                    self.diagnostics.push(Diagnostic::new(
                        Code::InvalidNavigation,
                        entry.span.clone(),
                        message,
                    ));
                }
                None => {}
            }
            self.add(&entry.children, item, &below);
        }
    }

    fn number(&mut self, above: &str, in_letters: bool) -> String {
        let count = self.counts.entry((above.into(), in_letters)).or_default();
        *count += 1;
        match ('A'..='Z').nth(*count - 1).filter(|_| in_letters) {
            Some(letter) => format!("{above}{letter}"),
            None => format!("{above}{count}"),
        }
    }

    /// A title that is more than words, emphasis, code and formulas is shown as it was typed.
    fn title(&self, text: &str, is_markdown: bool, entry: &Span) -> Vec<Node> {
        let mut nodes = Vec::new();
        if is_markdown && text.contains(['*', '_', '`', '$', '\\', '&', '~']) {
            nodes = markdown::parse_line(text, self.typesetter, &mut Vec::new());
        }
        let is_link = |node: &Node| matches!(node.kind, Kind::Open(markdown::Tag::Link(_)));
        if nodes.is_empty() || nodes.iter().any(is_link) {
            nodes = vec![Node { kind: Kind::Text(text.into()), span: 0..0 }];
        }
        let span = entry.find(text).unwrap_or_else(|| entry.clone()).range();
        nodes.into_iter().map(|node| Node { span: span.clone(), ..node }).collect()
    }

    /// A draft is left out in silence, so that it can be listed before it is published.
    fn missing(&mut self, path: &str, span: &Span) {
        if !self.unpublished.contains_key(&address::key(path)) {
            let error = Diagnostic::new(
                Code::InvalidNavigation,
                span.clone(),
                format!("there is no page {path}"),
            );
            let paths = self.pages.iter().map(|page| page.path.as_str());
            let error = error.hint("a path here starts at the folder of pages");
            self.diagnostics.push(error.maybe_hint(did_you_mean(path, paths)));
        }
    }
}

/// Entries for pages whose paths agree in their first `shared` bytes: the folder's own page, then
/// the others by weight and name, then the folders.
fn nested(mut pages: Vec<&Page>, shared: usize, span: &Span) -> Vec<Entry> {
    let folder = |page: &Page| Some(page.path.get(shared..)?.split_once('/')?.0.to_owned());
    let is_index = |page: &Page| {
        address::split(&page.address).0 == address::split(&page.path).0
            && page.folder_described().is_some()
    };
    let weight = |page: &Page| page.weight.unwrap_or(f64::INFINITY);
    pages.sort_by(|a, b| {
        let order = (folder(a), !is_index(a)).cmp(&(folder(b), !is_index(b)));
        order.then(weight(a).total_cmp(&weight(b))).then(a.path.cmp(&b.path))
    });
    let mut entries = Vec::new();
    for (name, group) in &pages.into_iter().chunk_by(|page| folder(page)) {
        let Some(name) = name else {
            entries
                .extend(group.map(|page| Entry::new(Subject::Page(page.path.clone()), "", span)));
            continue;
        };
        let (group, shared) = (group.collect_vec(), shared + name.len() + 1);
        let has_page =
            group.iter().any(|page| is_index(page) && !page.path[shared..].contains('/'));
        let mut below = nested(group, shared, span);
        let title = address::as_title(&name);
        let head =
            if has_page { below.remove(0) } else { Entry::new(Subject::Heading, &title, span) };
        entries.push(head.over(below));
    }
    entries
}
