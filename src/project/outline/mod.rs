//! The order of the pages, and the way from each to the others.
//!
//! The outline is a tree of items, most of which are pages. It comes from the `folders`, or from
//! contents that the author has `written`. Pages and items are both known by their place in
//! reading order.

mod folders;
mod lines;
mod written;

use std::ops::Range;
use std::sync::Arc;

pub use folders::natural;
pub use lines::Line;

use super::Placed;
use crate::diagnostic::Source;
use crate::markdown::Node;

#[derive(Default)]
pub struct Outline {
    /// The first holds the others, and is not shown.
    items: Vec<Item>,
    /// For each page, its first item.
    item_of: Vec<Option<usize>>,
    home: usize,
    /// The pages before this one lead from each to the next. The contents leave out the rest.
    sequence_end: usize,
    not_found: Option<usize>,
    is_written: bool,
    files: Vec<Placed>,
}

pub struct Item {
    pub role: Role,
    /// If it has a title that is not its page's: the file that gives it, and its syntax.
    pub title: Option<(Arc<Source>, Vec<Node>)>,
    /// Such as `2.1` or `A`, or empty.
    pub number: String,
    /// The place on its page that it leads to, or empty.
    pub anchor: String,
    parent: usize,
    children: Vec<usize>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Role {
    Page(usize),
    Url(String),
    /// Another file, by its path from the folder of pages.
    File(String),
    Heading,
    Part,
    Rule,
}

impl Item {
    pub fn page(&self) -> Option<usize> {
        match self.role {
            Role::Page(page) => Some(page),
            _ => None,
        }
    }
}

impl Outline {
    /// Adds an item, which is the top if it is the first.
    fn push(&mut self, role: Role, parent: usize) -> usize {
        let at = self.items.len();
        if let Role::Page(page) = role {
            self.item_of.resize(self.item_of.len().max(page + 1), None);
            self.item_of[page].get_or_insert(at);
        }
        if at > 0 {
            self.items[parent].children.push(at);
        }
        let (number, anchor, children) = Default::default();
        self.items.push(Item { role, title: None, number, anchor, parent, children });
        at
    }

    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// The entries that name other files.
    pub(super) fn files(&self) -> &[Placed] {
        &self.files
    }

    /// The page that is shown at the site's root.
    pub fn home(&self) -> usize {
        self.home
    }

    fn item(&self, page: usize) -> Option<usize> {
        *self.item_of.get(page)?
    }

    /// Whether the navigation leads to a page.
    pub fn has(&self, page: usize) -> bool {
        self.item(page).is_some()
    }

    pub fn number(&self, page: usize) -> &str {
        self.item(page).map_or("", |item| &self.items[item].number)
    }

    /// The title that the contents give a page.
    pub fn title(&self, page: usize) -> Option<&[Node]> {
        self.items[self.item(page)?].title.as_ref().map(|(_, title)| &title[..])
    }

    /// The pages directly below this one.
    pub fn children(&self, page: usize) -> impl Iterator<Item = usize> {
        let below = self.item(page).into_iter().flat_map(|item| &self.items[item].children);
        below.filter_map(|&item| self.items[item].page())
    }

    /// The items above a page, from the highest down.
    pub fn trail(&self, page: usize) -> Vec<usize> {
        self.item(page).map_or(Vec::new(), |item| self.above(item))
    }

    fn above(&self, item: usize) -> Vec<usize> {
        let parents = std::iter::successors(Some(item), |&item| Some(self.items[item].parent));
        let mut above: Vec<usize> = parents.skip(1).take_while(|&item| item != 0).collect();
        above.reverse();
        above
    }

    /// The pages from the home page down to this one's parent.
    pub fn ancestors(&self, page: usize) -> Vec<usize> {
        let above = self.trail(page).into_iter().filter_map(|item| self.items[item].page());
        let home = (page != self.home && self.is_listed(page)).then_some(self.home);
        home.into_iter().chain(above.filter(|&above| above != self.home)).collect()
    }

    /// How deep a page stands in one document, where a chapter is at 0 whether or not it is in a part.
    pub fn level(&self, page: usize) -> usize {
        self.item(page).map_or(0, |item| self.level_of(item))
    }

    pub fn level_of(&self, item: usize) -> usize {
        self.above(item).iter().filter(|&&above| self.items[above].role != Role::Part).count()
    }

    /// The parts and headings that open just before a page.
    pub fn openings(&self, page: usize) -> Range<usize> {
        let item = self.item(page).unwrap_or(0);
        let opens = |&at: &usize| {
            matches!(self.items[at].role, Role::Part | Role::Heading)
                && self.items[at + 1].parent == at
        };
        (1..item).rev().take_while(opens).last().unwrap_or(item)..item
    }

    /// Whether the page is searched and printed, as all are but the one for a wrong address.
    pub fn is_listed(&self, page: usize) -> bool {
        self.not_found != Some(page)
    }

    pub fn previous(&self, page: usize) -> Option<usize> {
        page.checked_sub(1).filter(|_| page < self.sequence_end)
    }

    pub fn next(&self, page: usize) -> Option<usize> {
        Some(page + 1).filter(|&next| next < self.sequence_end)
    }
}

/// Puts things in the order that their old places have in `order`.
fn reorder<T>(things: Vec<T>, order: &[usize]) -> Vec<T> {
    let mut things: Vec<Option<T>> = things.into_iter().map(Some).collect();
    order.iter().filter_map(|&at| things[at].take()).collect()
}
