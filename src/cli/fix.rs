//! `walecki check --fix`

use std::collections::BTreeSet;
use std::path::Path;

use super::output;
use crate::diagnostic::{Edit, Error, Refusal};
use crate::output::disk;

/// Loads a project, and fixes its false numbers until none that can be fixed is left.
pub fn load_and_fix<T>(mut load: impl FnMut() -> Result<T, Error>) -> Result<T, Error> {
    let mut made = BTreeSet::new();
    loop {
        let outcome = load();
        let Err(Error::Diagnostics(diagnostics)) = &outcome else { return outcome };
        let edits: BTreeSet<Edit> =
            diagnostics.iter().flat_map(|error| &error.edits).cloned().collect();
        let edits: Vec<Edit> = edits.difference(&made).cloned().collect();
        if edits.is_empty() {
            return outcome;
        }
        edits.chunk_by(|a, b| a.file == b.file).try_for_each(rewrite)?;
        made.extend(edits);
    }
}

/// Makes the edits of one file, which is replaced whole or not at all.
fn rewrite(edits: &[Edit]) -> Result<(), Refusal> {
    let file = &edits[0].file;
    let failed = |error| Refusal::call(format!("cannot rewrite {file}: {error}"));
    let text = std::fs::read_to_string(file).map_err(failed)?;
    let changed = Edit::apply(edits, &text).ok_or_else(|| {
        Refusal::call(format!("{file} changed while it was checked")).hint("try again")
    })?;
    disk::replace(Path::new(file), changed.as_bytes()).map_err(failed)?;
    let lines: String = edits.iter().map(|edit| format!("{edit}\n")).collect();
    // A closed pipe must not stop the other files from being fixed.
    let _ = output::deliver(lines.as_bytes(), None);
    Ok(())
}
