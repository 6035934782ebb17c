//! Whether a folder can take the output: it must not feed the input, nor be somebody else's.

use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

use super::MANIFEST;
use super::disk::unwritable;
use crate::diagnostic::Refusal;
use crate::files::{Files, is_ignored};

/// The folders that are read whole. Pages that lie in the project's own folder are looked for
/// outside every output.
fn inputs(files: &Files) -> impl Iterator<Item = String> {
    files.page_sources().chain(["templates/".into()]).filter(|folder| !folder.is_empty())
}

/// Tells, before any work is done, whether `folder` can take the output of a project.
pub fn check(folder: &Path, files: &Files) -> Result<(), Refusal> {
    check_place(folder, files)?;
    check_contents(folder)
}

/// Refuses an output that would be read as input, or that holds the input.
pub fn check_place(out: &Path, files: &Files) -> Result<(), Refusal> {
    let real = resolved(out);
    for input in inputs(files) {
        let folder = resolved(&files.root().join(&input));
        if real.starts_with(&folder) || folder.starts_with(&real) {
            let relation = if real.starts_with(&folder) { "lies inside" } else { "contains" };
            let message = format!("the output folder {} {relation} {input}", out.display());
            return Err(Refusal::call(message).hint("choose another folder with --out"));
        }
    }
    if files.root().starts_with(&real) {
        let message = format!("the output folder {} contains the pages", out.display());
        return Err(Refusal::call(message).hint("choose another folder with --out"));
    }
    Ok(())
}

/// Refuses a symbolic link by which a site would be read as its own input, and grow with each build.
pub fn check_links(out: &Path, files: &Files) -> Result<(), Refusal> {
    let real = resolved(out);
    for input in inputs(files) {
        let mut walk =
            walkdir::WalkDir::new(files.root().join(input)).follow_links(true).into_iter();
        while let Some(entry) = walk.next() {
            // The listing of the project reports what cannot be followed, or leads out of it.
            let Ok(entry) = entry else { continue };
            let target = entry.path_is_symlink().then(|| resolved(entry.path()));
            let leads_out =
                target.as_ref().is_some_and(|target| !target.starts_with(files.fence()));
            if is_ignored(entry.path()) || leads_out {
                if entry.file_type().is_dir() {
                    walk.skip_current_dir();
                }
            } else if target.is_some_and(|to| to.starts_with(&real) || real.starts_with(&to)) {
                let link =
                    files.name(entry.path().strip_prefix(files.root()).unwrap_or(entry.path()));
                let message = format!("this symbolic link leads to the output, {}", out.display());
                return Err(Refusal::input(message)
                    .in_file(&link)
                    .hint("delete the link, or choose another folder with --out"));
            }
        }
    }
    Ok(())
}

/// The path with links and `..` resolved, as far as it exists.
fn resolved(path: &Path) -> PathBuf {
    let start = std::env::current_dir().unwrap_or_default();
    path.components().fold(start, |mut path, part| {
        if part == Component::ParentDir {
            path.pop();
        } else {
            path.push(part);
        }
        path.canonicalize().unwrap_or(path)
    })
}

/// Refuses a folder that holds files of the user's and was never written to. Hidden files and
/// `CNAME` may be there, as they are in the checkout of a branch for publishing.
pub(super) fn check_contents(folder: &Path) -> Result<(), Refusal> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
        entries => entries.map_err(unwritable(folder))?,
    };
    let names = entries.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned());
    let foreign = names.filter(|name| !name.starts_with('.') && name != "CNAME").min();
    match foreign.filter(|_| !folder.join(MANIFEST).exists()) {
        Some(name) => Err(Refusal::call(format!(
            "{} holds {name}, and walecki has never written to it",
            folder.display()
        ))
        .hint("choose a new or empty folder with --out")),
        None => Ok(()),
    }
}
