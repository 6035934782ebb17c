//! The search index, in files so small that a query fetches little of it. They are scripts, because
//! a page that is opened from a file cannot fetch anything else. `theme/search/` reads them.
//!
//! | File | Holds |
//! |---|---|
//! | `theme/search-index.js` | Where each other file starts, and its size |
//! | `theme/search-index/wN.js` | The [`lists`] of some words that are neighbours in the alphabet |
//! | `theme/search-index/tN.js` | Some consecutive sections: where each is, and its text |
//!
//! Sections are numbered through the whole site. Every file has the stamp of that numbering, so that
//! a browser never mixes those of two builds.

mod entries;
mod lexicon;
mod lists;
mod raw;
mod text;
mod words;

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::FxBuildHasher;
use serde_json::json;

use super::Addresses;
use crate::document::Document;
use entries::Entry;

pub const CONTENTS: &str = "theme/search-index.js";
pub const FOLDER: &str = "theme/search-index/";

/// Files grow past this many bytes only when there would be more than so many of them.
const SMALLEST: usize = 12_000;
const MOST_OF_TEXT: usize = 620;
const MOST_OF_WORDS: usize = 360;

pub struct Index {
    entries: Vec<Entry>,
    /// Each section's entry, and its place in that.
    sections: Vec<(usize, usize)>,
    /// The number of the first section of a result.
    results: usize,
    lists: Vec<(String, Vec<u8>)>,
    of_text: Vec<File>,
    of_words: Vec<File>,
    files: BTreeMap<String, Part>,
    stamp: u32,
}

enum Part {
    Text(usize),
    Words(usize),
}

struct File {
    items: Range<usize>,
    bytes: usize,
}

impl Index {
    pub fn new(document: &Document, addresses: &Addresses) -> Self {
        let mut entries = entries::pages(document);
        let results = entries.iter().map(|entry| entry.sections.len()).sum();
        entries.extend(entries::results(document, addresses));
        let mut count = 0;
        entries.retain(|entry| {
            count += entry.sections.len();
            count <= lists::MOST_SECTIONS
        });
        let places = |(index, entry): (usize, &Entry)| {
            (0..entry.sections.len()).map(move |section| (index, section))
        };
        let sections: Vec<_> = entries.iter().enumerate().flat_map(places).collect();
        let size = |&(entry, at): &(usize, usize)| {
            let Entry { address, title, sections } = &entries[entry];
            let page = if at == 0 { address.len() + title.len() + 6 } else { 0 };
            page + sections[at].id.len() + sections[at].heading.len() + sections[at].text.len() + 20
        };
        let of_text = cut(sections.iter().map(size), MOST_OF_TEXT);
        let lists = lists::lists(&entries);
        let of_words =
            cut(lists.iter().map(|(key, list)| key.len() + list.len() + 4), MOST_OF_WORDS);
        let starts: Vec<_> = of_text.iter().map(|file| file.items.start).collect();
        let keys: Vec<_> = of_words.iter().map(|file| &lists[file.items.start].0).collect();
        let pages: Vec<_> =
            entries.iter().map(|entry| (&entry.address, entry.sections.len())).collect();
        let stamp = FxBuildHasher.hash_one((starts, keys, pages)) as u32;
        let text = (0..of_text.len()).map(|at| (format!("{FOLDER}t{at}.js"), Part::Text(at)));
        let words = (0..of_words.len()).map(|at| (format!("{FOLDER}w{at}.js"), Part::Words(at)));
        let files = text.chain(words).collect();
        Self { entries, sections, results, lists, of_text, of_words, files, stamp }
    }

    /// Those of the files in its [`FOLDER`], in order.
    pub fn addresses(&self) -> Vec<String> {
        self.files.keys().cloned().collect()
    }

    pub fn has(&self, address: &str) -> bool {
        self.files.contains_key(address)
    }

    /// The file at one of its addresses, or else that at [`CONTENTS`].
    pub fn render(&self, address: &str) -> Vec<u8> {
        let mut script =
            format!("document.currentScript.held={{stamp:{},data:", self.stamp).into_bytes();
        match self.files.get(address) {
            Some(&Part::Text(at)) => self.text(&self.of_text[at], &mut script),
            Some(&Part::Words(at)) => self.words(&self.of_words[at], &mut script),
            None => script.extend(self.contents().bytes()),
        }
        script.extend(b"};\n");
        script
    }

    /// Sizes are in thousands of bytes.
    fn contents(&self) -> String {
        let sizes = |files: &[File]| -> Vec<_> {
            files.iter().map(|file| file.bytes.div_ceil(1000)).collect()
        };
        let key = |file: &File| &self.lists[file.items.start].0;
        let common = self.lists.iter().filter(|(_, list)| list.starts_with(b"["));
        let contents = json!({
            "counts": self.of_text.iter().map(|file| file.items.len()).collect::<Vec<_>>(),
            "textSizes": sizes(&self.of_text),
            "keys": self.of_words.iter().map(key).collect::<Vec<_>>(),
            "wordSizes": sizes(&self.of_words),
            "common": common.map(|(word, _)| word).collect::<Vec<_>>(),
            "results": self.results,
        });
        contents.to_string()
    }

    /// Each section is `[id, heading, text]`, and then its page's address and title if those are new.
    fn text(&self, file: &File, script: &mut Vec<u8>) {
        let record = |(place, &(entry, at)): (usize, &(usize, usize))| {
            let Entry { address, title, sections } = &self.entries[entry];
            let fields =
                [&sections[at].id, &sections[at].heading, &sections[at].text, address, title];
            fields[..if place == 0 || at == 0 { 5 } else { 3 }].to_vec()
        };
        let records: Vec<_> =
            self.sections[file.items.clone()].iter().enumerate().map(record).collect();
        script.reserve(file.bytes + 1000);
        serde_json::to_writer(script, &records).expect("texts can be written to memory");
    }

    /// Neither a key nor a list has anything to escape.
    fn words(&self, file: &File, script: &mut Vec<u8>) {
        script.reserve(file.bytes + 1000);
        script.push(b'{');
        for (key, list) in &self.lists[file.items.clone()] {
            [b"\"", key.as_bytes(), b"\":", list, b",\n"]
                .into_iter()
                .for_each(|part| script.extend(part));
        }
        script.push(b'}');
    }
}

/// Puts consecutive items of these sizes in at most `most` files. They are laid end to end, and
/// each goes to the file in which its middle falls.
fn cut(sizes: impl Iterator<Item = usize> + Clone, most: usize) -> Vec<File> {
    let usual = (sizes.clone().sum::<usize>() / most + 1).next_multiple_of(200).max(SMALLEST);
    let (mut files, mut total) = (Vec::<File>::new(), 0);
    let mut last = usize::MAX;
    for (at, size) in sizes.enumerate() {
        let place = (total + size / 2) / usual;
        match files.last_mut().filter(|_| place == last) {
            Some(file) => (file.items.end, file.bytes) = (at + 1, file.bytes + size),
            None => files.push(File { items: at..at + 1, bytes: size }),
        }
        (last, total) = (place, total + size);
    }
    files
}
