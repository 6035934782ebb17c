//! Finds and reads the data files under a project's folder.

use itertools::Itertools;
use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

use super::dataset::Dataset;
use crate::data;
use crate::diagnostic::{Code, Diagnostic};
use crate::files::{Files, is_ignored, slashed};

/// The largest file that is searched, and the most of all together, in bytes.
const LARGEST: u64 = 64 << 20;
const MOST: u64 = 512 << 20;

/// The paths of the data files, the smallest first. Each that is too large gets a warning.
pub fn paths(files: &Files, warnings: &mut Vec<Diagnostic>) -> Vec<String> {
    // What walecki wrote would agree with the paper for the wrong reason.
    let is_foreign = |folder: &DirEntry| {
        folder.file_name() == "node_modules"
            || [".walecki", "pyvenv.cfg", "CACHEDIR.TAG", "conda-meta"]
                .iter()
                .any(|mark| folder.path().join(mark).exists())
    };
    let is_searched = |entry: &DirEntry| {
        entry.depth() == 0
            || !(is_ignored(entry.file_name().as_ref())
                || (entry.file_type().is_dir() && is_foreign(entry)))
    };
    let entries = WalkDir::new(files.root()).into_iter().filter_entry(is_searched).flatten();
    let sized = entries.filter(|entry| entry.file_type().is_file()).filter_map(|entry| {
        let path = slashed(entry.path().strip_prefix(files.root()).ok()?);
        data::is_table(&path).then_some((entry.metadata().ok()?.len(), path))
    });
    let (mut sized, mut total): (Vec<_>, _) = (sized.collect(), 0);
    sized.sort();
    sized.retain(|(size, path)| {
        total += size;
        let limit = match *size {
            _ if *size > LARGEST => format!("it is larger than {} MiB", LARGEST >> 20),
            _ if total > MOST => {
                format!("the search has reached its limit of {} MiB", MOST >> 20)
            }
            _ => return true,
        };
        let warning = Diagnostic::in_file(
            Code::UnreadableFile,
            files.name(path),
            format!("this file is skipped, as {limit}"),
        );
        warnings
            .push(warning.hint("you can still tie cells to it by hand, in claims.toml").warning());
        false
    });
    sized.into_iter().map(|(_, path)| path).collect()
}

/// Reads the files that are tables, in the order of their paths. A JSON file is often none.
pub fn datasets(
    files: &Files,
    paths: &[String],
    warnings: &mut Vec<Diagnostic>,
    tick: &(dyn Fn() + Sync),
) -> Vec<Dataset> {
    let read = |path: &String| {
        let dataset = data::fields(files, path).map(|fields| Dataset::new(path.clone(), fields));
        tick();
        dataset
    };
    let (mut datasets, mut unread) = (Vec::new(), Vec::new());
    for (path, outcome) in paths.iter().zip(paths.par_iter().map(read).collect::<Vec<_>>()) {
        match outcome {
            Ok(dataset) => datasets.push(dataset),
            Err(_) if path.contains(".json") => {}
            Err(refusal) => unread.push(
                refusal.in_file(&files.name(path)).into_diagnostic(Code::InvalidData).warning(),
            ),
        }
    }
    // Files that are made alike fail alike, and one excerpt is enough.
    for (_, alike) in unread.into_iter().into_group_map_by(|warning| warning.message.clone()) {
        let others = alike[1..].iter().map(|warning| warning.order().0).join(", ");
        let more = if others.is_empty() { "it is".into() } else { format!("it and {others} are") };
        warnings.push(alike[0].clone().hint(format!(
            "{more} not searched; `[data.NAME]` in walecki.toml says how to read a file"
        )));
    }
    datasets.sort_by(|a, b| a.path.cmp(&b.path));
    datasets
}
