//! The list of what is held back, for the summary of a build and for `build --list`.

use std::collections::BTreeSet;
use std::ops::Bound;

use walkdir::WalkDir;

use super::{Privacy, Reason, is_settings};
use crate::files::{address, slashed};

pub struct HeldBack {
    /// As messages name it. A folder of which nothing is looked at stands for its files, and ends in `/`.
    pub name: String,
    pub reason: Reason,
}

impl Privacy {
    /// All that lies among the pages and is not `published`, which has paths from the root.
    pub fn held_back(&self, published: &BTreeSet<String>) -> Vec<HeldBack> {
        let files = &self.files;
        let mut held = Vec::new();
        for top in files.page_sources() {
            let folder = files.root().join(&top);
            let mut walk = WalkDir::new(&folder).min_depth(1).sort_by_file_name().into_iter();
            while let Some(entry) = walk.next() {
                let Ok(entry) = entry else { continue };
                let inside = slashed(entry.path().strip_prefix(&folder).unwrap_or(entry.path()));
                let path = address::climb(&top, &inside);
                if published.contains(&path) {
                    continue;
                }
                let (address, is_folder) = (files.address_of(&path), entry.path().is_dir());
                let Some(address) = address else { continue };
                if is_folder && self.was_entered(&path, &address, published) {
                    continue;
                }
                if entry.file_type().is_dir() {
                    walk.skip_current_dir();
                }
                let name = address::split(&path).1;
                let is_ours = is_settings(&address) || name == "SUMMARY.md";
                if !is_ours && !name.starts_with(".git") && !entry.path().join(".walecki").exists()
                {
                    let name = files.name(&path) + if is_folder { "/" } else { "" };
                    held.push(HeldBack { name, reason: self.reason_for(&address, is_folder) });
                }
            }
        }
        held
    }

    /// Whether anything in a folder is published, or is held back for a reason of its own.
    fn was_entered(&self, path: &str, address: &str, published: &BTreeSet<String>) -> bool {
        let [path, address] = [path, address].map(|folder| format!("{folder}/"));
        let onwards = |start| (Bound::Included(start), Bound::Unbounded);
        let first = published.range::<String, _>(onwards(&path)).next();
        let held = self.reasons.range::<String, _>(onwards(&address)).next();
        first.is_some_and(|file| file.starts_with(&path))
            || held.is_some_and(|(file, _)| file.starts_with(&address))
            || self.tables.iter().any(|file| file.starts_with(&address))
    }

    fn reason_for(&self, address: &str, is_folder: bool) -> Reason {
        match self.reason(address) {
            _ if self.excluded.cover(address, is_folder) => Reason::Excluded,
            _ if address::is_hidden(address) => Reason::Hidden,
            Some(reason) => reason,
            None if address::page_stem(address).is_some() => Reason::NoPage,
            None => Reason::Unlinked,
        }
    }
}
