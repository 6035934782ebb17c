//! Writing one file so that nobody ever sees half of it.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use crate::diagnostic::Refusal;

/// Gives `file` these contents by writing beside it and renaming. A file that already has them is
/// left alone, so that `make` stays quiet.
pub fn replace(file: &Path, bytes: &[u8]) -> io::Result<()> {
    let about = file.metadata().ok();
    if about.as_ref().is_some_and(|about| !about.is_file()) {
        // A device or a pipe, such as /dev/stdout, must not be renamed over.
        return fs::write(file, bytes);
    }
    if holds(file, bytes) {
        return Ok(());
    }
    let file = file.canonicalize().unwrap_or_else(|_| file.into());
    let mut draft =
        tempfile::Builder::new().make_in(folder_of(&file), |path| fs::File::create_new(path))?;
    draft.write_all(bytes)?;
    if let Some(about) = about {
        draft.as_file().set_permissions(about.permissions())?;
    }
    draft.persist(file).map(drop).map_err(|error| error.error)
}

/// The folder that holds `file`, which for a bare name is the current one.
pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// Whether `file` has exactly these contents.
pub fn holds(file: &Path, bytes: &[u8]) -> bool {
    file.metadata().is_ok_and(|about| about.len() == bytes.len() as u64)
        && fs::read(file).is_ok_and(|found| found == bytes)
}

/// The contents of a regular file, or nothing if there is none that can be read.
pub fn contents(file: &Path) -> Vec<u8> {
    file.is_file().then(|| fs::read(file).ok()).flatten().unwrap_or_default()
}

/// Turns an error in writing to `path` into a refusal that names it.
pub fn unwritable(path: &Path) -> impl Fn(io::Error) -> Refusal {
    move |error| Refusal::call(format!("cannot write {}: {error}", path.display()))
}
