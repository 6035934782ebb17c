//! What git ignores, by its own files of patterns. Git need not be installed, and a `.gitignore`
//! counts outside a repository too.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::files::{Files, address, slashed};

const LARGEST: u64 = 16 << 20;

pub struct Git<'a> {
    files: &'a Files,
    /// The highest folder whose patterns count.
    top: &'a Path,
    /// The repository's `info/exclude`, and the user's own patterns.
    general: Vec<Gitignore>,
    /// The `.gitignore` of each folder that was asked about.
    folders: RefCell<BTreeMap<PathBuf, Gitignore>>,
}

impl<'a> Git<'a> {
    pub fn new(files: &'a Files) -> Self {
        let alone = |top| Self { files, top, general: Vec::new(), folders: RefCell::default() };
        let Some(top) = files.root().ancestors().find(|folder| folder.join(".git").exists()) else {
            return alone(files.fence());
        };
        let excluded = patterns(top, &fs::read(top.join(".git/info/exclude")).unwrap_or_default());
        let general = vec![excluded, GitignoreBuilder::new(top).build_global().0];
        let git = Self { general, ..alone(top) };
        // A repository that ignores the whole project, as one in a home folder may, does not count.
        if git.ignores_below(top, files.root(), true) { alone(files.root()) } else { git }
    }

    /// Whether git ignores the file at a path among the pages. The folder of pages, or of a mount,
    /// is named by a setting, so only what lies in it is judged.
    pub fn ignores(&self, path: &str) -> bool {
        let source = self.files.content(path);
        let holders =
            self.files.page_sources().map(|folder| folder.trim_end_matches('/').to_owned());
        let holder = holders
            .filter(|folder| address::below(&source, folder).is_some())
            .max_by_key(String::len);
        self.ignores_below(
            &self.absolute(&holder.unwrap_or_default()),
            &self.absolute(&source),
            false,
        )
    }

    fn absolute(&self, path: &str) -> PathBuf {
        path.split('/').fold(self.files.root().to_owned(), |mut all, step| {
            match step {
                "" | "." => {}
                ".." => _ = all.pop(),
                _ => all.push(step),
            }
            all
        })
    }

    /// Whether `path`, or a folder between `top` and it, is ignored.
    fn ignores_below(&self, top: &Path, path: &Path, is_folder: bool) -> bool {
        let mut steps = path.ancestors().take_while(|step| *step != top && step.starts_with(top));
        steps.any(|step| self.matches(step, is_folder || step != path))
    }

    /// The nearest `.gitignore` with a matching pattern decides.
    fn matches(&self, path: &Path, is_folder: bool) -> bool {
        let verdict = |patterns: &Gitignore| {
            Some(patterns.matched(path, is_folder))
                .filter(|verdict| !verdict.is_none())
                .map(|verdict| verdict.is_ignore())
        };
        let mut known = self.folders.borrow_mut();
        let mut above = path.ancestors().skip(1).take_while(|folder| folder.starts_with(self.top));
        let nearest = above.find_map(|folder| {
            verdict(known.entry(folder.into()).or_insert_with(|| self.read(folder)))
        });
        nearest.or_else(|| self.general.iter().find_map(verdict)).unwrap_or(false)
    }

    fn read(&self, folder: &Path) -> Gitignore {
        let file = folder.join(".gitignore");
        // Within the project it is logged, so that the preview follows it.
        let bytes = match file.strip_prefix(self.files.root()) {
            Ok(path) => self.files.contents(&slashed(path), LARGEST).ok(),
            Err(_) => fs::read(&file).ok(),
        };
        patterns(folder, &bytes.unwrap_or_default())
    }
}

fn patterns(folder: &Path, bytes: &[u8]) -> Gitignore {
    let mut builder = GitignoreBuilder::new(folder);
    for line in String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').lines() {
        _ = builder.add_line(None, line);
    }
    builder.build().unwrap_or_else(|_| Gitignore::empty())
}
