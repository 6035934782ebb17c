//! What a write would change, without making it.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::Path;

use rayon::prelude::*;

use super::{Owner, listed};
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::files::slashed;

/// Takes what [`write_some`](super::write_some) takes, and fails if that would change any file.
pub fn compare<'a>(
    folder: &Path,
    owner: Owner,
    addresses: &[&str],
    kept: &BTreeSet<String>,
    render: impl Fn(&str) -> Result<Cow<'a, [u8]>, Diagnostic> + Sync,
) -> Result<(), Error> {
    let outdated = |address: &str, message: &str| {
        Diagnostic::in_file(Code::StaleExport, slashed(&folder.join(address)), message)
            .hint("run the same export without `--check`")
    };
    let check = |address: &&str| match (render(address), std::fs::read(folder.join(address))) {
        (Err(error), _) => Some(error),
        (_, Err(_)) => Some(outdated(address, "this file is missing")),
        (Ok(new), Ok(old)) => (*new != old).then(|| outdated(address, "this file is out of date")),
    };
    let mut errors: Vec<Diagnostic> = addresses.par_iter().filter_map(check).collect();
    let earlier = listed(folder, owner)?;
    let left = earlier.iter().filter(|old| {
        !kept.contains(*old) && !addresses.contains(&old.as_str()) && folder.join(old).exists()
    });
    errors.extend(left.map(|old| outdated(old, "nothing makes this file any more")));
    Error::unless_empty(errors)
}
