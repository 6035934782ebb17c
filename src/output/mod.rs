//! The output folder. A command deletes and overwrites only what the manifest lists as its own,
//! and no file of an export or a report that was edited since.
//!
//! A write holds the folder's lock, and goes in steps after any of which it may be killed:
//!
//! 1. Every changed file is written to a staging folder. An error or a full disk ends here, and
//!    leaves the last good output as it was.
//! 2. The manifest is made to list the old files and the new.
//! 3. Stale files are deleted, and staged files are renamed into place.
//! 4. The manifest is made to list the new files alone.

pub mod disk;
mod manifest;
pub mod name;
mod outdated;
mod place;
mod staging;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

pub use manifest::Owner;
pub use outdated::compare;
pub use place::{check, check_links, check_place};

use crate::diagnostic::{Code, Diagnostic, Error, Refusal};
use crate::files::{MANIFEST, slashed};
use disk::unwritable;
use manifest::{Hashes, Owners};
use staging::Staging;

/// The generator's own folder within the output.
const STATE: &str = ".walecki";

/// The addresses of the files that one command wrote in a folder.
pub fn listed(folder: &Path, owner: Owner) -> Result<BTreeSet<String>, Refusal> {
    Ok(manifest::read(&folder.join(MANIFEST))?.0.remove(&owner).unwrap_or_default())
}

/// Makes `folder` hold the files at these addresses, whose contents `render` gives.
pub fn write<'a>(
    folder: &Path,
    owner: Owner,
    addresses: &[&str],
    render: impl Fn(&str) -> Result<Cow<'a, [u8]>, Diagnostic> + Sync,
) -> Result<(), Error> {
    write_some(folder, owner, addresses, &BTreeSet::new(), render)
}

/// The same, leaving alone what an earlier write put at the `kept` addresses.
pub fn write_some<'a>(
    folder: &Path,
    owner: Owner,
    addresses: &[&str],
    kept: &BTreeSet<String>,
    render: impl Fn(&str) -> Result<Cow<'a, [u8]>, Diagnostic> + Sync,
) -> Result<(), Error> {
    let unfit = |address: &&str| {
        Some(Diagnostic::in_file(
            Code::InvalidAddress,
            address,
            format!("this has {}", name::objection(address)?),
        ))
    };
    Error::unless_empty(addresses.iter().filter_map(unfit).collect())?;
    let output = Output::open(folder, owner)?;
    let outcome = output.update(addresses, kept, render);
    let _ = fs::remove_dir_all(&output.staging);
    outcome
}

struct Output<'a> {
    folder: &'a Path,
    staging: PathBuf,
    manifest: PathBuf,
    owner: Owner,
    /// What its earlier writes left.
    old: BTreeSet<String>,
    others: Owners,
    hashes: Hashes,
    _lock: File,
}

/// What is to be done at an address.
#[derive(Clone, Copy, PartialEq)]
enum Step {
    Keep,
    Install,
    /// The user's own file has these very contents, and stays theirs.
    Leave,
}

impl<'a> Output<'a> {
    fn open(folder: &'a Path, owner: Owner) -> Result<Self, Refusal> {
        place::check_contents(folder)?;
        let state = folder.join(STATE);
        fs::create_dir_all(&state).map_err(unwritable(folder))?;
        // Windows may refuse to empty a file that another build has locked.
        let lock =
            (File::options().write(true).create(true).truncate(false).open(state.join("lock")))
                .and_then(|lock| lock.lock().map(|()| lock))
                .map_err(unwritable(folder))?;
        let (staging, manifest) = (state.join("staging"), folder.join(MANIFEST));
        let (mut others, hashes) = manifest::read(&manifest)?;
        let old = others.remove(&owner).unwrap_or_default();
        let _ = fs::remove_dir_all(&staging);
        fs::create_dir(&staging).map_err(unwritable(folder))?;
        Ok(Self { folder, staging, manifest, owner, old, others, hashes, _lock: lock })
    }

    fn update<'b>(
        &self,
        addresses: &[&str],
        kept: &BTreeSet<String>,
        render: impl Fn(&str) -> Result<Cow<'b, [u8]>, Diagnostic> + Sync,
    ) -> Result<(), Error> {
        let all = addresses.iter().copied().chain(self.old.iter().map(String::as_str));
        let folders: BTreeSet<&str> = all.flat_map(name::folders).collect();
        folders.iter().try_for_each(|folder| self.check_folder(folder))?;
        let staging =
            Staging::new(&self.staging, self.folder, addresses).map_err(unwritable(self.folder))?;

        let wanted: BTreeSet<&str> = addresses.iter().copied().collect();
        let stale = self.old.iter().map(String::as_str).filter(|old| !wanted.contains(old));
        let stale = stale.filter(|old| !kept.contains(*old));
        stale.clone().try_for_each(|old| self.check_unedited(old))?;
        let stale = stale.map(|address| (name::folded(address), address)).collect();
        let stage = |(number, address): (usize, &&str)| {
            let bytes = render(address)?;
            let step = match staging.is_in_new_folder(address) {
                true => Ok(Step::Install),
                false => self.step(address, &bytes, &stale),
            };
            Ok(step.and_then(|step| {
                if step == Step::Install {
                    staging.put(number, &bytes).map_err(unwritable(&self.folder.join(address)))?;
                }
                Ok((step, (self.owner != Owner::Site).then(|| manifest::hash(&bytes))))
            }))
        };
        let outcomes: Vec<Result<Result<_, Refusal>, Diagnostic>> =
            addresses.par_iter().enumerate().map(stage).collect();
        let diagnostics: Vec<Diagnostic> =
            outcomes.iter().filter_map(|outcome| outcome.as_ref().err().cloned()).collect();
        Error::unless_empty(diagnostics)?;
        let (steps, hashes): (Vec<Step>, Vec<_>) =
            outcomes.into_iter().flatten().collect::<Result<_, _>>()?;

        let ours = addresses.iter().zip(&steps).filter(|(_, step)| **step != Step::Leave);
        let new: BTreeSet<String> =
            ours.map(|(address, _)| address.to_string()).chain(kept & &self.old).collect();
        self.list(&new | &self.old, Hashes::new())?;
        let mut stale = self.old.difference(&new).filter(|stale| self.other(stale).is_none());
        stale.try_for_each(|stale| self.remove(stale))?;
        let changed = (0..addresses.len()).filter(|&number| steps[number] == Step::Install);
        staging.install(changed).map_err(|(path, error)| unwritable(&path)(error))?;
        let hashes = addresses.iter().zip(hashes);
        Ok(self.list(
            new,
            hashes.filter_map(|(address, hash)| Some((address.to_string(), hash?))).collect(),
        )?)
    }

    /// A link in place of a folder would lead writes and deletions out of the output.
    fn check_folder(&self, folder: &str) -> Result<(), Refusal> {
        match self.folder.join(folder).symlink_metadata() {
            Ok(about) if about.is_symlink() || (!about.is_dir() && !self.old.contains(folder)) => {
                Err(self.in_the_way(folder))
            }
            _ => Ok(()),
        }
    }

    /// `stale` has the addresses that are to go, by their folded forms.
    fn step(
        &self,
        address: &str,
        bytes: &[u8],
        stale: &BTreeMap<String, &str>,
    ) -> Result<Step, Refusal> {
        let file = self.folder.join(address);
        // On a disk that ignores case, `dot.png` is deleted with `Dot.png`, and must come anew.
        let is_renamed = || {
            let is_same = |old: &&str| same_file::is_same_file(&file, self.folder.join(old));
            stale.get(&name::folded(address)).is_some_and(|old| is_same(old).unwrap_or(false))
        };
        if let Some(about) = file.symlink_metadata().ok().filter(|_| !is_renamed()) {
            let is_ours = |path: &Path| {
                path.strip_prefix(self.folder).is_ok_and(|path| self.old.contains(&slashed(path)))
            };
            let only_ours = || {
                walkdir::WalkDir::new(&file)
                    .into_iter()
                    .flatten()
                    .all(|entry| entry.file_type().is_dir() || is_ours(entry.path()))
            };
            match (self.old.contains(address), disk::holds(&file, bytes)) {
                _ if about.is_dir() && !only_ours() => return Err(self.in_the_way(address)),
                _ if about.is_dir() => {}
                (true, true) => return Ok(Step::Keep),
                (true, false) => self.check_unedited(address)?,
                (false, true) if self.other(address).is_some() => return Ok(Step::Keep),
                (false, true) => return Ok(Step::Leave),
                (false, false) => return Err(self.in_the_way(address)),
            }
        }
        Ok(Step::Install)
    }

    /// Refuses to replace or delete a file that differs from what was written.
    fn check_unedited(&self, address: &str) -> Result<(), Refusal> {
        let file = self.folder.join(address);
        let differs =
            |hash: &String| fs::read(&file).is_ok_and(|bytes| manifest::hash(&bytes) != *hash);
        if !self.hashes.get(address).is_some_and(differs) {
            return Ok(());
        }
        let message =
            format!("{} was edited after `{}` wrote it", slashed(&file), self.owner.command());
        Err(Refusal::call(message)
            .hint("rename it to keep your edits, or delete it; nothing was written"))
    }

    /// Another command that wrote the file at this address.
    fn other(&self, address: &str) -> Option<Owner> {
        self.others.iter().find(|(_, files)| files.contains(address)).map(|(owner, _)| *owner)
    }

    fn in_the_way(&self, address: &str) -> Refusal {
        let origin = match self.other(address) {
            Some(owner) => format!("`{}` wrote it", owner.command()),
            None => "walecki did not write it".into(),
        };
        Refusal::call(format!(
            "{} is in the way, and {origin}",
            slashed(&self.folder.join(address))
        ))
        .hint("move it elsewhere, or choose another folder with --out")
    }

    /// Deletes a file, and the folders that this leaves empty.
    fn remove(&self, address: &str) -> Result<(), Refusal> {
        let file = self.folder.join(address);
        if file.symlink_metadata().is_ok_and(|about| !about.is_dir()) {
            fs::remove_file(&file).map_err(unwritable(&file))?;
        }
        let _ = address
            .rmatch_indices('/')
            .try_for_each(|(at, _)| fs::remove_dir(self.folder.join(&address[..at])));
        Ok(())
    }

    fn list(&self, files: BTreeSet<String>, new: Hashes) -> Result<(), Refusal> {
        let owners = self.others.clone().into_iter().chain([(self.owner, files)]).collect();
        let json = manifest::json(owners, self.hashes.clone().into_iter().chain(new).collect());
        if disk::holds(&self.manifest, &json) {
            return Ok(());
        }
        let draft = self.staging.join("manifest");
        fs::write(&draft, json)
            .and_then(|()| fs::rename(&draft, &self.manifest))
            .map_err(unwritable(&self.manifest))
    }
}
