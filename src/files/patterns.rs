//! Patterns of paths, as `.gitignore` has them: `drafts/`, `*.tmp`, `/notes.md`, `!keep.md`.

use ignore::gitignore::{Gitignore, GitignoreBuilder};

/// Several lists of patterns. A `!` in one list undoes nothing in another.
#[derive(Debug, Clone, Default)]
pub struct Patterns(Vec<Gitignore>);

impl Patterns {
    /// Skips invalid patterns. [`check`](Self::check) reports them.
    pub fn new(lines: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let mut builder = GitignoreBuilder::new("");
        lines.into_iter().for_each(|line| drop(builder.add_line(None, line.as_ref().trim())));
        Self(builder.build().into_iter().filter(|list| !list.is_empty()).collect())
    }

    /// Covers also what `other` covers.
    pub fn add(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// One pattern that starts at the top, as a shell's does.
    pub fn glob(pattern: &str) -> Self {
        Self::new([format!("/{pattern}")])
    }

    pub fn check(line: &str) -> Result<(), String> {
        GitignoreBuilder::new("").add_line(None, line).map(drop).map_err(|error| error.to_string())
    }

    /// Whether a file's own path matches, and not only a folder above it.
    pub fn name(&self, path: &str) -> bool {
        self.0.iter().any(|list| list.matched(path, false).is_ignore())
    }

    /// Whether the path, or a folder above it, matches.
    pub fn cover(&self, path: &str, is_folder: bool) -> bool {
        let path = path.trim_start_matches('/');
        self.0.iter().any(|list| list.matched_path_or_any_parents(path, is_folder).is_ignore())
    }
}
