//! The pages that a reader cannot get to, by the navigation, a link or a list of pages.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::views::listed;
use crate::diagnostic::{Code, Diagnostic};
use crate::document::{Document, Medium, Target};
use crate::project::PageList;

const MOST_NAMED: usize = 20;

/// One warning for them all. A page may say `unlisted = true` to be left out of it.
pub fn warning(document: &Document) -> Option<Diagnostic> {
    let Document { pages, outline, .. } = document;
    let is_meant =
        |page: usize| pages[page].draft || pages[page].extra.get("unlisted") == Some(&true.into());
    let is_start = |&page: &usize| {
        outline.has(page) || page == outline.home() || !outline.is_listed(page) || is_meant(page)
    };
    let (mut pending, left): (Vec<usize>, Vec<usize>) = (0..pages.len()).partition(is_start);
    let mut left: BTreeSet<usize> = left.into_iter().collect();
    while let Some(index) = pending.pop().filter(|_| !left.is_empty()) {
        let page = &pages[index];
        let linked = page.gather_for(Medium::Screen, |node| {
            node.targets().into_iter().filter_map(|(target, _)| match target {
                Target::Page(page, _) => Some(*page),
                _ => None,
            })
        });
        let lists = PageList::of(&page.path, &page.extra);
        let listed =
            lists.iter().flat_map(|list| listed(document, index, list)).map(|page| page.index);
        pending.extend(linked.into_iter().chain(listed).filter(|page| left.remove(page)));
    }
    let mut names = left.iter().map(|&page| &pages[page].source.name);
    let first = names.next()?;
    let message = match left.len() - 1 {
        0 => "no link leads to this page".into(),
        more => {
            let rest = if more > MOST_NAMED { ", …" } else { "" };
            format!(
                "no link leads to this page, or to {more} more: {}{rest}",
                names.take(MOST_NAMED).join(", ")
            )
        }
    };
    let hint = "add it to the navigation or link to it; if this is intended, set `unlisted` to true in its front matter";
    Some(Diagnostic::in_file(Code::InvalidNavigation, first, message).hint(hint).warning())
}
