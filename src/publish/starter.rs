//! A small project to start from, which is `examples/starter`.

use std::fs;
use std::io::Write;
use std::path::Path;

use crate::catalog::Refusal;
use crate::output::disk;

const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/starter.rs"));

pub const WORKFLOW: &str = ".github/workflows/pages.yml";
/// The workflow's variables, with what this program knows of itself. A value may be empty.
const ORIGIN: [(&str, &str); 2] =
    [("WALECKI_GIT", env!("BUILT_SOURCE")), ("WALECKI_REV", env!("BUILT_REVISION"))];

/// The Actions variables that the workflow still needs.
pub fn unknown_variables() -> impl Iterator<Item = &'static str> {
    ORIGIN.into_iter().filter(|(_, value)| value.is_empty()).map(|(name, _)| name)
}

fn pinned(workflow: &[u8]) -> Vec<u8> {
    let known = ORIGIN.iter().filter(|(_, value)| !value.is_empty());
    let pin = |text: String, (name, value): &(&str, &str)| {
        text.replace(&format!("${{{{ vars.{name} }}}}"), &format!("\"{value}\""))
    };
    known.fold(String::from_utf8_lossy(workflow).into(), pin).into()
}

/// Writes the starter into `folder`, which may exist. If any of its files is there, writes nothing.
pub fn create(folder: &Path, only_workflow: bool) -> Result<(), Refusal> {
    let mut files = FILES.iter().filter(|(name, _)| !only_workflow || *name == WORKFLOW);
    let taken = files
        .clone()
        .map(|(name, _)| folder.join(name))
        .find(|file| file.symlink_metadata().is_ok());
    if let Some(file) = taken {
        return Err(Refusal::call(format!(
            "{} exists already; nothing was written",
            file.display()
        ))
        .hint(if only_workflow { "delete it first" } else { "name a new folder" }));
    }
    files.try_for_each(|&(name, bytes)| {
        let bytes = if name == WORKFLOW { &pinned(bytes) } else { bytes };
        let file = folder.join(name);
        fs::create_dir_all(file.parent().unwrap_or(folder))
            .and_then(|()| fs::File::create_new(&file)?.write_all(bytes))
            .map_err(disk::unwritable(&file))
    })
}
