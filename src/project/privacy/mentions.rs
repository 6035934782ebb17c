//! The files and pages that a page names. This works on unresolved pages, as drafts are never resolved.

use std::collections::BTreeSet;

use pulldown_cmark::Tag::{Image, Link};
use pulldown_cmark::{Event, Parser};

use crate::files::{Files, address};
use crate::markdown::{Kind, Node, Tag};
use crate::project::Page;

/// Hosts and browsers ask for these by name, so a draft that speaks of one does not own it.
const WELL_KNOWN: [&str; 2] = ["robots.txt", "favicon.ico"];

/// Where its links and images lead, as they are typed.
fn destinations(page: &Page) -> impl Iterator<Item = String> {
    let of_node = |node: &Node| match &node.kind {
        Kind::Open(Tag::Link(link)) => vec![link.destination.clone()],
        Kind::Open(Tag::Image(image) | Tag::Figure(image)) => vec![image.link.destination.clone()],
        Kind::Html(raw) => raw.links.iter().map(|link| raw.address(link)).collect(),
        _ => Vec::new(),
    };
    page.text.parts().into_iter().flatten().flat_map(of_node)
}

/// The paths among the pages that a link may mean: from its page's source, and from its address.
fn meanings(folders: [&str; 2], typed: &str) -> impl Iterator<Item = String> + use<> {
    let typed = address::decoded(address::split_suffix(typed).0);
    folders
        .map(|folder| address::join(folder, &typed))
        .into_iter()
        .flatten()
        .map(|path| address::key(&path))
}

/// Those of the pages at `paths` that a page links to, by their sources or their addresses.
pub fn linked_pages<'a>(page: &Page, paths: &'a [String]) -> BTreeSet<&'a String> {
    let stem = |path: &str| {
        let stem = address::page_stem(path).or(path.strip_suffix(".html")).unwrap_or(path);
        let (folder, name) = address::split(stem);
        let is_index = ["index", "_index", "readme"].contains(&&*name.to_ascii_lowercase());
        address::key(if is_index { folder.trim_end_matches('/') } else { stem })
    };
    let folders = [&page.path, &page.address].map(|path| address::split(path).0);
    let links = destinations(page).flat_map(|typed| meanings(folders, &typed));
    let linked: BTreeSet<String> = links.map(|path| stem(&path)).collect();
    paths.iter().filter(|path| linked.contains(&stem(path))).collect()
}

/// Those of the pages at `paths` that neither the contents nor a published page leads to.
pub fn unlinked_pages(
    pages: &[Page],
    paths: &[String],
    listed: &BTreeSet<String>,
) -> BTreeSet<String> {
    let mut unlinked: BTreeSet<String> = paths.iter().cloned().collect();
    let is_published = |page: &&Page| {
        !unlinked.contains(&page.path)
            || page.address == address::HOME
            || listed.contains(&address::key(&page.path))
    };
    let mut pending: Vec<&Page> = pages.iter().filter(is_published).collect();
    while let Some(page) = pending.pop().filter(|_| !unlinked.is_empty()) {
        unlinked.remove(&page.path);
        for path in linked_pages(page, paths).into_iter().filter(|path| unlinked.remove(*path)) {
            pending.extend(pages.iter().find(|other| other.path == *path));
        }
    }
    unlinked
}

/// Every path that the page at `path` may name: in a link, and as a word of its HTML, an include,
/// a query or its front matter.
fn named(path: &str, text: &str, files: &Files) -> Vec<String> {
    let links = Parser::new(text).filter_map(|event| match event {
        Event::Start(Link { dest_url, .. } | Image { dest_url, .. }) => {
            Some(dest_url.into_string())
        }
        _ => None,
    });
    let words = text.split(|c: char| c.is_whitespace() || "()[]{}<>\"'`=,:;|&?#".contains(c));
    let words = words.filter(|word| word.trim_end_matches('.').contains('.')).map(String::from);
    let as_folder = address::page_stem(path).unwrap_or(path);
    let meanings = |typed: String| {
        let from_top = typed.strip_prefix(&files.content("")).unwrap_or(&typed);
        let folders = [address::split(path).0, as_folder];
        meanings(folders, &typed).chain([address::key(from_top)])
    };
    links.chain(words).flat_map(meanings).collect()
}

/// Those of the `assets` that are named by a page which is not published: a draft, or one that is
/// excluded or not in the contents. A link from a `published` page will bring one back.
pub fn of_drafts(published: &[Page], assets: &[String], files: &Files) -> BTreeSet<String> {
    let published_paths: BTreeSet<&str> = published.iter().map(|page| page.path.as_str()).collect();
    let is_draft = |path: &str, is_folder| match is_folder {
        true => address::split(path).1 != "node_modules",
        false => {
            address::page_stem(path).is_some()
                && !published_paths.contains(path)
                && path != "SUMMARY.md"
        }
    };
    let drafts = files.list_pages(&is_draft, &mut Vec::new());
    let names =
        |path: &String| named(path, &files.read(&files.content(path)).unwrap_or_default(), files);
    let mut paths: BTreeSet<String> = drafts.iter().flat_map(names).collect();
    let keys: BTreeSet<String> = assets.iter().map(|path| address::key(path)).collect();
    paths.retain(|path| keys.contains(path) && !WELL_KNOWN.contains(&path.as_str()));
    // A template may show a picture that front matter names.
    for page in published.iter().filter(|page| !page.extra.is_empty()) {
        if !paths.is_empty() {
            let settings = serde_json::Value::from(page.extra.clone()).to_string();
            named(&page.path, &settings, files).iter().for_each(|path| _ = paths.remove(path));
        }
    }
    assets.iter().filter(|path| paths.contains(&address::key(path))).cloned().collect()
}
