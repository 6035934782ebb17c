//! Reloads an edited page without reloading the project.
//!
//! The outline, the places, the redirects and the frame depend only on a page's navigation metadata:
//! its address, weight and so on. They stay valid after an edit that does not change it.

use std::path::PathBuf;

use rayon::prelude::*;

use super::{Page, Project};
use crate::markdown::front;
use crate::tex;

impl Project {
    /// Parses again each page for which something that was read has changed, and gives their
    /// places in reading order. With `None`, the project must be loaded afresh.
    pub fn reread(&mut self, changed: &[PathBuf]) -> Option<Vec<usize>> {
        let is_edited = |&index: &usize| !self.pages[index].log.holds(changed);
        let edited: Vec<usize> = (0..self.pages.len()).filter(is_edited).collect();
        let read = |&index: &usize| {
            let old = &self.pages[index];
            let new = self.loader.read(&old.path, &self.files, &self.dialect, &self.typesetter);
            let mut new = new.ok().filter(|new| new.draft || !new.may_be_draft)?;
            new.draft |= self.loader.is_held_by_another(&new.path);
            self.same_navigation(old, &new).then_some(new)
        };
        let pages: Option<Vec<Page>> =
            tex::with_deep_stack(|| edited.par_iter().map(read).collect());
        for (&index, page) in edited.iter().zip(pages?) {
            self.pages[index] = page;
            self.complete_page(index);
        }
        Some(edited)
    }

    fn same_navigation(&self, old: &Page, new: &Page) -> bool {
        let has_anchor = |anchor| old.anchors.contains(anchor) == new.anchors.contains(anchor);
        old.navigation_metadata() == new.navigation_metadata()
            && !self.privacy.is_changed_by(old, new)
            && self.named_anchors.iter().all(has_anchor)
    }
}

impl Page {
    fn navigation_metadata(&self) -> impl PartialEq {
        // An error in an alias quotes its line.
        let front = || &self.source.text[..front::split(&self.source.text, &mut Vec::new()).1];
        let old: Vec<&String> = self.aliases.iter().map(|(old, _)| old).collect();
        let aliases = (!old.is_empty()).then(|| (front(), old));
        let order = (self.weight, self.extra.get("listing"), self.extra.get("date"));
        (&self.address, &self.feed, self.draft, order, &self.short_title, self.unnumbered, aliases)
    }
}
