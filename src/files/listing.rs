//! The files in a folder of the project.
//!
//! Symbolic links are followed as long as they stay inside the project. One that leads out of it,
//! to nothing, or round in a loop is an error. Hidden files and editors' backups are left out.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;
use walkdir::{DirEntry, WalkDir};

use super::address::is_ignored;
use super::log::{FileKind, Names, Seen, names_in};
use super::{Files, slashed};
use crate::diagnostic::{Code, Diagnostic};

impl Files {
    /// The files under one of the project's folders, by their paths from it, in order.
    pub fn list(&self, folder: &str, diagnostics: &mut Vec<Diagnostic>) -> Vec<String> {
        self.list_some(folder, &|_, _| true, diagnostics)
    }

    /// The files in the folder of pages and in its mounts, by their paths in the site, without
    /// each file or folder for which `is_wanted(path, is_folder)` fails.
    pub fn list_pages(
        &self,
        is_wanted: &dyn Fn(&str, bool) -> bool,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Vec<String> {
        let mut paths = self.list_some(&self.content(""), is_wanted, diagnostics);
        for mount in self.mounts.iter() {
            let is_wanted = |path: &str, is_folder| is_wanted(&mount.path_of(path), is_folder);
            let inside = self.list_some(&self.content(&mount.name), &is_wanted, diagnostics);
            let inside = inside.iter().filter(|path| !path.is_empty() || is_wanted("", false));
            paths.extend(inside.map(|path| mount.path_of(path)));
        }
        paths
    }

    fn list_some(
        &self,
        folder: &str,
        is_wanted: &dyn Fn(&str, bool) -> bool,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Vec<String> {
        let (root, top) = (self.root(), self.root().join(folder.trim_end_matches('/')));
        let (mut paths, mut visited) = (Vec::new(), Visited::new(self, folder));
        if top.symlink_metadata().is_err() {
            return paths;
        }
        let unreadable = |path: &Path, message: &str| {
            Diagnostic::in_file(
                Code::UnreadableFile,
                self.name(path.strip_prefix(root).unwrap_or(path)),
                message,
            )
        };
        let leads_out = |entry: &DirEntry| {
            entry.path_is_symlink()
                && entry.path().canonicalize().is_ok_and(|real| !real.starts_with(self.fence()))
        };
        let is_skipped = |path: &Path, is_folder: bool| {
            let inside = path.strip_prefix(&top).map(slashed).unwrap_or_default();
            // Pages that lie in the project's own folder have their output beside them.
            let is_output = || folder.is_empty() && self.is_folder(&format!("{inside}/.walecki"));
            !inside.is_empty() && (!is_wanted(&inside, is_folder) || (is_folder && is_output()))
        };
        let mut walk = walk(&top);
        while let Some(entry) = walk.next() {
            visited.iter_mut().for_each(|visited| visited.add(&entry));
            let mut pass_over = |entry: &DirEntry| {
                if entry.file_type().is_dir() {
                    walk.skip_current_dir();
                    visited.iter_mut().for_each(|visited| _ = visited.folders.remove(entry.path()));
                }
            };
            match entry {
                Ok(entry) if is_skipped(entry.path(), entry.file_type().is_dir()) => {
                    pass_over(&entry)
                }
                Ok(entry) if leads_out(&entry) => {
                    diagnostics.push(
                        unreadable(entry.path(), "this symbolic link points outside the project")
                            .hint("links are followed only within the project; copy the file in"),
                    );
                    pass_over(&entry);
                }
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) => match entry
                    .path()
                    .strip_prefix(&top)
                    .ok()
                    .filter(|path| path.to_str().is_some())
                {
                    Some(path) if entry.file_type().is_file() => paths.push(slashed(path)),
                    Some(_) => diagnostics
                        .push(unreadable(entry.path(), "this is neither a file nor a folder")),
                    None => {
                        diagnostics.push(unreadable(entry.path(), "this file's name is not UTF-8"))
                    }
                },
                Err(error)
                    if error
                        .path()
                        .is_some_and(|path| is_ignored(path) || is_skipped(path, false)) => {}
                Err(error) => {
                    let path = error.path().unwrap_or(&top);
                    let message = match error.io_error() {
                        Some(cause) if path.is_symlink() && cause.kind() == ErrorKind::NotFound => {
                            "this symbolic link is broken".into()
                        }
                        Some(cause) => cause.to_string(),
                        None => "this symbolic link forms a loop".into(),
                    };
                    diagnostics.push(unreadable(path, &message));
                }
            }
        }
        paths
    }

    /// The names of what is directly in a folder, in order.
    pub fn names(&self, folder: &str) -> Vec<String> {
        let Some((real, FileKind::Folder)) = self.look(folder) else { return Vec::new() };
        let names = names_in(&real);
        self.note(folder, Some(&real), || Seen::Names(names.clone()));
        names.keys().map(|name| name.to_string_lossy().into_owned()).collect()
    }

    /// The paths from `folder` of the files below it that can be reached.
    pub fn below(&self, folder: &str) -> Vec<String> {
        let (top, mut visited) = (self.root().join(folder), Visited::new(self, folder));
        let entries =
            walk(&top).inspect(|entry| visited.iter_mut().for_each(|visited| visited.add(entry)));
        let files = entries.flatten().filter(|entry| !entry.file_type().is_dir());
        files.filter_map(|entry| entry.path().strip_prefix(&top).ok().map(slashed)).collect()
    }

    /// The files under `folder` with one of these extensions, in order: each one's path from
    /// `folder` without the extension, and its whole path.
    pub fn stems(&self, folder: &str, extensions: &[&str]) -> Vec<(String, String)> {
        let names = self.below(folder);
        let stem = |name: &String| {
            let (stem, extension) = name.rsplit_once('.')?;
            let wanted = extensions.iter().any(|known| known.eq_ignore_ascii_case(extension));
            wanted.then(|| (stem.nfc().collect(), format!("{folder}/{name}")))
        };
        names.iter().filter_map(stem).collect()
    }
}

fn walk(top: &Path) -> walkdir::FilterEntry<fn(&DirEntry) -> bool> {
    let walk = WalkDir::new(top).follow_links(true).sort_by_file_name().into_iter();
    walk.filter_entry(|entry| entry.depth() == 0 || !is_ignored(entry.path()))
}

/// The entries of each folder that a walk visits. They are logged when this is dropped.
struct Visited<'a> {
    files: &'a Files,
    folders: BTreeMap<PathBuf, Names>,
}

impl<'a> Visited<'a> {
    /// `None` if there is no log to keep.
    fn new(files: &'a Files, top: &str) -> Option<Self> {
        files.is_logging().then(|| files.look(top))?;
        Some(Self { files, folders: BTreeMap::new() })
    }

    fn add(&mut self, entry: &Result<DirEntry, walkdir::Error>) {
        let (path, kind) = match entry {
            Ok(entry) if entry.path_is_symlink() => (entry.path(), FileKind::Link),
            Ok(entry) if entry.file_type().is_dir() => (entry.path(), FileKind::Folder),
            Ok(entry) if entry.file_type().is_file() => (entry.path(), FileKind::File),
            Ok(entry) => (entry.path(), FileKind::Other),
            Err(error) => {
                match error.path().filter(|path| path.is_symlink() && !is_ignored(path)) {
                    Some(path) => (path, FileKind::Link),
                    None => return,
                }
            }
        };
        if kind == FileKind::Link {
            self.files.look(self.within(path));
        }
        let names = path.parent().and_then(|folder| self.folders.get_mut(folder));
        names.zip(path.file_name()).map(|(names, name)| names.insert(name.into(), kind));
        if entry.as_ref().is_ok_and(|entry| entry.file_type().is_dir()) {
            self.folders.insert(path.into(), Names::new());
        }
    }

    fn within<'p>(&self, path: &'p Path) -> &'p Path {
        path.strip_prefix(self.files.root()).unwrap_or(path)
    }
}

impl Drop for Visited<'_> {
    fn drop(&mut self) {
        for (folder, names) in std::mem::take(&mut self.folders) {
            let real = folder.canonicalize().ok();
            self.files.note(self.within(&folder), real.as_deref(), || Seen::Names(names));
        }
    }
}
