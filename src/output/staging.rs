//! Where files wait until all of them are written, and their move into the output.
//!
//! A folder that the output lacks is staged as it will be, and moves in whole. That halves the
//! system's work for a large site.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use itertools::Itertools;

use super::name::{self, folders};
use crate::files::address;

/// Lone files are staged this many to a folder. In one large folder, threads would wait for each other.
const GROUP: usize = 128;

pub struct Staging<'a> {
    root: &'a Path,
    output: &'a Path,
    addresses: &'a [&'a str],
    /// The outermost folders that the output lacks, each with the place where it is staged.
    new: BTreeMap<&'a str, PathBuf>,
}

impl<'a> Staging<'a> {
    /// `root` is an empty folder.
    pub fn new(root: &'a Path, output: &'a Path, addresses: &'a [&'a str]) -> io::Result<Self> {
        let all: BTreeSet<&str> = addresses.iter().flat_map(|address| folders(address)).collect();
        // On a disk that ignores case, two such names are one folder, which cannot move in twice.
        let spellings = all.iter().counts_by(|folder| name::folded(folder));
        let mut staging = Self { root, output, addresses, new: BTreeMap::new() };
        for folder in all {
            let is_absent = || output.join(folder).symlink_metadata().is_err();
            if let Some(place) = staging.in_new_folder(folder) {
                fs::create_dir_all(place)?;
            } else if spellings[&name::folded(folder)] == 1 && is_absent() {
                let place = root.join(format!("new-{}", staging.new.len()));
                fs::create_dir(&place)?;
                staging.new.insert(folder, place);
            }
        }
        let lone = addresses.iter().positions(|address| !staging.is_in_new_folder(address));
        for group in lone.map(|number| number / GROUP).dedup() {
            fs::create_dir(root.join(group.to_string()))?;
        }
        Ok(staging)
    }

    /// If so, nothing can be in the file's way.
    pub fn is_in_new_folder(&self, address: &str) -> bool {
        folders(address).any(|folder| self.new.contains_key(folder))
    }

    /// Stages the file at the address with this number.
    pub fn put(&self, number: usize, bytes: &[u8]) -> io::Result<()> {
        let place = self.in_new_folder(self.addresses[number]);
        fs::write(place.unwrap_or_else(|| self.lone_path(number)), bytes)
    }

    /// Moves in the files that were staged. An error comes with the path that was not written.
    pub fn install(&self, staged: impl Iterator<Item = usize>) -> Result<(), (PathBuf, io::Error)> {
        let lone = staged.filter(|&number| !self.is_in_new_folder(self.addresses[number]));
        let lone = lone.map(|number| (self.addresses[number], self.lone_path(number)));
        let mut made = None;
        for (address, place) in self.new.clone().into_iter().chain(lone) {
            let (path, parent) = (self.output.join(address), address::split(address).0);
            let room = match made.replace(parent) == Some(parent) {
                true => Ok(()),
                false => fs::create_dir_all(self.output.join(parent)),
            };
            room.and_then(|()| fs::rename(place, &path)).map_err(|error| (path, error))?;
        }
        Ok(())
    }

    fn in_new_folder(&self, address: &str) -> Option<PathBuf> {
        folders(address).find_map(|new| Some(self.new.get(new)?.join(&address[new.len() + 1..])))
    }

    fn lone_path(&self, number: usize) -> PathBuf {
        self.root.join(format!("{}/{number}", number / GROUP))
    }
}
