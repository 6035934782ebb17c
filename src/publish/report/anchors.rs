//! The ids of one document that holds every page. No two places have the same.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::catalog::Query;
use crate::document::{Computed, Document, Medium, Node, Target};
use crate::files::address;
use crate::render::latex::Setting;

/// The pages in the report.
pub fn listed(document: &Document) -> impl Iterator<Item = usize> + Clone {
    (0..document.pages.len()).filter(|&page| is_printed(document, page))
}

/// `report = false` leaves out a page, and those below it.
fn is_printed(document: &Document, page: usize) -> bool {
    let outline = &document.outline;
    let above = outline.trail(page).into_iter().filter_map(|item| outline.items()[item].page());
    let is_out = |page: usize| document.pages[page].extra.get("report") == Some(&false.into());
    outline.is_listed(page) && !above.chain([page]).any(is_out)
}

pub struct Anchors<'a> {
    document: &'a Document,
    /// The results that pages name, in the order in which a reader meets them, and then those that
    /// these were made from.
    pub results: Vec<&'a Computed>,
    numbers: BTreeMap<&'a Query, usize>,
    /// The pages that rest on each result.
    pub users: BTreeMap<&'a Query, BTreeSet<usize>>,
}

impl<'a> Anchors<'a> {
    pub fn new(document: &'a Document) -> Self {
        let named = listed(document).flat_map(|page| {
            let results = document.pages[page].gather_for(Medium::Paper, Node::results);
            results.into_iter().map(move |result| (&*document.results[&result.query], page))
        });
        let mut pending: VecDeque<(&Computed, usize)> = named.collect();
        let (mut results, mut users) = (Vec::new(), BTreeMap::<_, BTreeSet<_>>::new());
        while let Some((result, page)) = pending.pop_front() {
            let pages = users.entry(&result.query).or_default();
            results.extend(pages.is_empty().then_some(result));
            if pages.insert(page) {
                let sources = result.finding.sources.iter();
                pending.extend(
                    sources.filter_map(|query| Some((&**document.results.get(query)?, page))),
                );
            }
        }
        let numbers = results.iter().map(|result| &result.query).zip(1..).collect();
        Self { document, results, numbers, users }
    }

    /// A named result's number in the appendix.
    pub fn number(&self, query: &Query) -> usize {
        self.numbers[query]
    }

    /// A label is already unique, and keeps its name. Any other id gets its page's number.
    pub fn on_page(&self, page: usize, id: &str) -> String {
        let is_label = self.document.pages[page].labels.contains(id);
        if is_label { id.into() } else { format!("page:{page}:{id}") }
    }
}

impl Setting for Anchors<'_> {
    fn level(&self, page: usize) -> usize {
        self.document.outline.level(page)
    }

    fn find(&self, target: &Target) -> Option<String> {
        match target {
            Target::Page(page, _) if !is_printed(self.document, *page) => None,
            Target::Page(page, Some(id))
                if self.document.pages[*page].title_id.as_ref() != Some(id) =>
            {
                Some(self.on_page(*page, id))
            }
            Target::Page(page, _) => Some(format!("page:{page}")),
            Target::Result(query) | Target::Quote(query, _) => {
                Some(format!("result:{}", self.numbers.get(query)?))
            }
            Target::File(file, _) if self.document.assets.contains(file) => None,
            Target::File(file, _) if file == address::ERRATA => Some("report:errata".into()),
            Target::File(..) => Some("report:results".into()),
            Target::External(_) | Target::Download(..) => None,
        }
    }
}
