//! The author's own programs: which command made which files from which, as `walecki.lock` has it.
//!
//! A build runs no command. It compares hashes, and a record whose files differ is stale. Each file
//! is the output of at most one record, and no record needs its own output, even through others.

mod lock;
mod redact;
mod status;

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::files::{Files, Glob, address, shell_word};
pub use lock::{FILE, Lock};
pub use redact::public_path;
pub use status::{Freshness, Status, contents, diagnostics, freshness};

#[derive(Debug, Clone, PartialEq)]
pub struct Record {
    /// The program and its arguments, which no shell reads.
    pub command: Vec<String>,
    /// Where it runs. Like every path here this starts at the project's root, for which it is empty.
    pub folder: String,
    pub inputs: BTreeMap<String, Contents>,
    /// Never none.
    pub outputs: BTreeMap<String, Contents>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Contents {
    /// Its [digest](Files::digest).
    File(String),
    /// The digest of each file of a folder or a pattern, by its [name](member) there.
    Folder(BTreeMap<String, String>),
}

impl Record {
    /// The command as a POSIX shell would take it, in the project's root.
    pub fn shell(&self) -> String {
        let command = self.command.iter().map(|word| shell_word(word)).join(" ");
        if self.folder.is_empty() {
            command
        } else {
            format!("cd {} && {command}", shell_word(&self.folder))
        }
    }

    /// Whether this is one of its outputs, or lies in one.
    pub fn makes(&self, path: &str) -> bool {
        self.outputs.keys().any(|output| lies_in(path, output))
    }

    /// Whether it reads something that `other` makes.
    pub fn needs(&self, other: &Self) -> bool {
        let overlap =
            |(input, output): (&String, &String)| lies_in(input, output) || includes(input, output);
        // A pattern may match some files of an output folder.
        let matches = |(input, contents): (&String, &Contents)| matches!(contents, Contents::Folder(files) if Glob::is_pattern(input) && files.keys().any(|name| other.makes(&member(input, name))));
        !std::ptr::eq(self, other)
            && (self.inputs.keys().cartesian_product(other.outputs.keys()).any(overlap)
                || self.inputs.iter().any(matches))
    }

    /// The project's files that its command names, in any word, and that it neither lists nor makes.
    pub fn unlisted(&self, files: &Files) -> Vec<String> {
        let words = self.command.iter().flat_map(|word| {
            let tokens =
                redact::tokens(word).into_iter().map(|(_, token)| token.trim_matches(['"', '\'']));
            tokens
                .chain([word.as_str()])
                .flat_map(|token| [token, token.rsplit('=').next().unwrap_or(token)])
        });
        // A program without a folder is looked for on the PATH.
        let words = words.filter(|word| *word != self.command[0] || word.contains('/'));
        let paths = words
            .filter(|word| !word.starts_with('/'))
            .filter_map(|word| address::join(&self.folder, word));
        let is_listed =
            |path: &str| self.makes(path) || self.inputs.keys().any(|input| includes(input, path));
        let is_inside = |path: &str| {
            let root = files.root().canonicalize().unwrap_or_default();
            files.look(path).is_some_and(|(real, _)| real.is_file() && real.starts_with(root))
        };
        let is_new = |path: &String| path != FILE && !address::is_hidden(path) && !is_listed(path);
        paths.filter(is_new).unique().filter(|path| is_inside(path)).collect()
    }

    /// Its outputs, for a message.
    pub fn products(&self) -> String {
        self.outputs.keys().join(" and ")
    }
}

/// Whether `path` is `folder`, or is below it.
pub fn lies_in(path: &str, folder: &str) -> bool {
    address::below(path, folder).is_some()
}

/// Whether an input stands for this path: as the file itself, as a folder above it, or as a pattern.
fn includes(input: &str, path: &str) -> bool {
    lies_in(path, input)
        || (Glob::is_pattern(input)
            && Glob::new(input, |_| false).is_ok_and(|glob| glob.covers(path)))
}

/// The path of a file of a folder or a pattern. A pattern names its files from the root, after a `/`.
fn member(input: &str, name: &str) -> String {
    name.strip_prefix('/').map_or_else(|| format!("{input}/{name}"), String::from)
}
