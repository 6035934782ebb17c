//! What is searched: the author's pages, the errata and the results, each as its own page shows it.

use rayon::prelude::*;

use super::text::{Section, TextReader, line};
use crate::document::{Computed, Document, Page, Role};
use crate::files::address;
use crate::publish::site::Addresses;
use crate::publish::site::views::ROWS;

/// A page of the site. It has at least one section.
pub struct Entry {
    /// From the site's root, and ready for a URL.
    pub address: String,
    pub title: String,
    pub sections: Vec<Section>,
}

/// In reading order, and then the errata.
pub fn pages(document: &Document) -> Vec<Entry> {
    let pages = document.pages.par_iter().enumerate();
    let pages = pages.filter(|(index, _)| is_searched(document, *index));
    let mut entries: Vec<_> = pages.map(|(_, searched)| page(document, searched)).collect();
    entries.extend(errata(document));
    entries
}

pub fn results(document: &Document, addresses: &Addresses) -> Vec<Entry> {
    let entry = |(query, computed): (_, &std::sync::Arc<Computed>)| Entry {
        address: address::encoded(&addresses.of_result(query)),
        title: line(&computed.title),
        sections: result(computed, document.users.contains_key(query)),
    };
    document.results.par_iter().map(entry).collect()
}

/// The front matter may say `search = false`, or in MkDocs's spelling `search.exclude = true`.
fn is_searched(document: &Document, page: usize) -> bool {
    let search = document.pages[page].extra.get("search");
    document.outline.is_listed(page)
        && search.is_none_or(|search| *search != false && search["exclude"] != true)
}

fn page(document: &Document, page: &Page) -> Entry {
    let mut reader = TextReader::new();
    reader.exclude_if_marked(&page.title);
    reader.lines(&page.description);
    reader.lines(&page.body);
    if let works @ [first, ..] = page.works_below() {
        reader.open(&first.id(), "References".into());
        works.iter().for_each(|work| reader.lines(&work.entry));
    }
    let address = document.config.url(address::encoded(&page.address));
    Entry { address, title: line(&page.title), sections: reader.finish() }
}

fn errata(document: &Document) -> Option<Entry> {
    let mut errata = (document.claims())
        .filter(|(page, claim)| claim.role == Role::Erratum && is_searched(document, *page))
        .peekable();
    errata.peek()?;
    let mut reader = TextReader::new();
    for (_, claim) in errata {
        let about = if claim.note.is_empty() { &line(&claim.result.title) } else { &claim.note };
        let label = claim.quote().label.as_ref().map_or(String::new(), |label| line(label) + ": ");
        reader.open("", String::new());
        reader.words(&format!("{about}\tSays {}\tFound {label}", line(&claim.text)));
        reader.value(&claim.quote().fact.value);
    }
    let title = "Errata in the sources".into();
    Some(Entry { address: address::ERRATA.into(), title, sections: reader.finish() })
}

/// The results that no page names may be hundreds, and all alike but for their values.
fn result(computed: &Computed, is_named: bool) -> Vec<Section> {
    let mut reader = TextReader::new();
    computed.finding.main.iter().for_each(|main| reader.value(&main.value));
    if is_named {
        reader.lines(&computed.statement);
        computed.table.iter().for_each(|table| reader.table(table, ROWS));
        for (named, label) in computed.finding.facts.iter().zip(&computed.labels) {
            reader.end_line();
            reader.words(&format!("{}: ", line(label)));
            reader.value(&named.fact.value);
        }
        reader.lines(&computed.method);
        reader.lines(&computed.credit);
    }
    reader.end_line();
    reader.words(&computed.query.to_string());
    reader.finish()
}
