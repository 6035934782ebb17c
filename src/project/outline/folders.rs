//! The outline that folders make. Within one, pages go by `weight`, and those without follow by name.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Outline, Role, reorder};
use crate::files::address;
use crate::project::Page;

impl Outline {
    /// Gives every folder a page, and puts the pages in reading order.
    pub fn of_folders(mut pages: Vec<Page>) -> (Vec<Page>, Self) {
        let described = pages
            .iter()
            .enumerate()
            .filter_map(|(at, page)| Some((page.folder_described()?.to_owned(), at)));
        let mut folders: BTreeMap<String, usize> = described.collect();
        let mut page_of = |folder: &str, pages: &mut Vec<Page>| {
            *folders.entry(folder.into()).or_insert_with(|| {
                pages.push(Page::blank(folder, format!("{folder}{}", address::HOME)));
                pages.len() - 1
            })
        };
        let home = page_of("", &mut pages);
        let mut below: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        let mut unlisted = Vec::new();
        let mut at = 0;
        while at < pages.len() {
            let path = pages[at]
                .folder_described()
                .map_or(pages[at].address.as_str(), |folder| folder.trim_end_matches('/'));
            let folder = address::split(path).0.to_owned();
            if pages[at].address == address::NOT_FOUND {
                unlisted.push(at);
            } else if at != home {
                below.entry(page_of(&folder, &mut pages)).or_default().push(at);
            }
            at += 1;
        }

        let (mut outline, mut order) = (Self::default(), Vec::new());
        let mut pending = vec![(home, 0)];
        while let Some((page, parent)) = pending.pop() {
            let item = outline.push(Role::Page(order.len()), parent);
            order.push(page);
            let mut children = below.remove(&page).unwrap_or_default();
            children.sort_by_cached_key(|&child| natural(&pages[child].address));
            let weight = |page: usize| pages[page].weight.unwrap_or(f64::INFINITY);
            children.sort_by(|&a, &b| weight(a).total_cmp(&weight(b)));
            pending.extend(children.into_iter().rev().map(|child| (child, item)));
        }
        outline.sequence_end = order.len();
        outline.not_found = unlisted.first().map(|_| order.len());
        order.extend(unlisted);
        (reorder(pages, &order), outline)
    }
}

/// A key under which `week-2` comes before `week-10`.
pub fn natural(name: &str) -> (String, String) {
    let runs = name.trim_end_matches(".html").chars().chunk_by(char::is_ascii_digit);
    let padded = runs.into_iter().map(|(digits, run)| {
        let run: String = run.flat_map(char::to_lowercase).collect();
        if digits { format!("{run:0>20}") } else { run }
    });
    (padded.collect(), name.into())
}
