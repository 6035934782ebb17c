//! What was read, so that the preview knows what to watch, and what a change has outdated.
//!
//! Each entry is what one look at the disk found, under a path with no symbolic link in it. A link
//! on the way has an entry of its own. So only a change at an entry's path, above it, or for a
//! folder directly in it can outdate the entry, and only then is it read again.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs::{self, File, FileType};
use std::io::{self, BufRead, BufReader};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::address::is_ignored;

/// The most symbolic links that are followed for one path, as on Linux.
const MOST_LINKS: usize = 40;
/// With more changed paths than this, reading everything again is quicker than comparing paths.
const MOST_CHANGES: usize = 200;

/// A SHA-256.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hash([u8; 32]);

impl Hash {
    pub fn of(bytes: &[u8]) -> Self {
        Self(Sha256::digest(bytes).into())
    }

    pub(super) fn of_file(path: &Path) -> io::Result<Self> {
        let (mut reader, mut sum) = (BufReader::new(File::open(path)?), Sha256::new());
        while let bytes @ [_, ..] = reader.fill_buf()? {
            sum.update(bytes);
            let length = bytes.len();
            reader.consume(length);
        }
        Ok(sum.into())
    }
}

impl From<Sha256> for Hash {
    fn from(sum: Sha256) -> Self {
        Self(sum.finalize().into())
    }
}

impl std::fmt::Display for Hash {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileKind {
    File,
    Folder,
    Link,
    Other,
}

impl FileKind {
    pub fn at(path: &Path) -> Option<Self> {
        fs::metadata(path).ok().map(|about| about.file_type().into())
    }
}

impl From<FileType> for FileKind {
    fn from(kind: FileType) -> Self {
        match kind {
            _ if kind.is_file() => Self::File,
            _ if kind.is_dir() => Self::Folder,
            _ if kind.is_symlink() => Self::Link,
            _ => Self::Other,
        }
    }
}

/// What is directly in a folder, apart from hidden files and backups.
pub(super) type Names = BTreeMap<OsString, FileKind>;

pub(super) fn names_in(folder: &Path) -> Names {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let entries = entries.filter_map(|entry| Some((entry.file_name(), entry.file_type().ok()?)));
    let shown = entries.filter(|(name, _)| !is_ignored(name.as_ref()));
    shown.map(|(name, kind)| (name, kind.into())).collect()
}

/// What was found at a path.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Seen {
    Kind(Option<FileKind>),
    /// Where a symbolic link points.
    Link(PathBuf),
    /// Their hash if they could be read, and the path that was asked for if it is not the real one.
    Contents(Option<Hash>, Option<PathBuf>),
    /// The same for a file that was only compared with a record, and so gave no value.
    Digest(Option<Hash>, Option<PathBuf>),
    /// Of a file that was too large to read.
    Size(u64),
    Names(Names),
    /// A pattern, and the paths that it matched, the first of which this is.
    Group(String, Arc<[String]>),
}

impl Seen {
    pub fn contents(hash: Option<Hash>, asked: PathBuf, real: &Path) -> Self {
        Self::Contents(hash, Some(asked).filter(|asked| asked != real))
    }

    pub fn digest(hash: Option<Hash>, asked: PathBuf, real: &Path) -> Self {
        Self::Digest(hash, Some(asked).filter(|asked| asked != real))
    }

    fn is_still_at(&self, path: &Path) -> bool {
        match self {
            Self::Group(..) => true,
            Self::Link(target) => fs::read_link(path).is_ok_and(|now| now == *target),
            // A link that has taken the place of a file leads somewhere that is not logged.
            _ if path.is_symlink() => false,
            Self::Kind(kind) => FileKind::at(path) == *kind,
            Self::Contents(hash, _) | Self::Digest(hash, _) => {
                Hash::of_file(path).ok() == *hash && path.exists()
            }
            Self::Size(size) => fs::metadata(path).is_ok_and(|about| about.len() == *size),
            Self::Names(names) => path.is_dir() && names_in(path) == *names,
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Log(BTreeSet<(PathBuf, Seen)>);

impl Log {
    pub(super) fn add(&mut self, real: PathBuf, seen: Seen) {
        self.0.insert((real, seen));
    }

    pub fn extend(&mut self, other: &Self) {
        self.0.extend(other.0.iter().cloned());
    }

    /// Logs each symbolic link on the way from a real folder along `path`. Gives the real path at
    /// which the way ends, or breaks off.
    pub(super) fn follow(&mut self, from: &Path, path: &Path) -> PathBuf {
        let (mut at, mut rest, mut links) = (from.to_owned(), path.to_owned(), 0);
        while let Some(step) = rest.components().next() {
            match step {
                Component::CurDir => {}
                Component::ParentDir => _ = at.pop(),
                step => at.push(step),
            }
            rest = rest.components().skip(1).collect();
            match fs::read_link(&at) {
                Ok(target) if links < MOST_LINKS => {
                    (rest, links) = (target.join(rest), links + 1);
                    self.add(at.clone(), Seen::Link(target));
                    at.pop();
                }
                _ if at.is_dir() => {}
                _ => break,
            }
        }
        at
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().map(|(path, _)| path.as_path())
    }

    /// The files whose contents were read, by the paths that were asked for.
    pub fn opened(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().filter_map(|(real, seen)| match seen {
            Seen::Contents(Some(_), asked) | Seen::Digest(Some(_), asked) => {
                Some(asked.as_deref().unwrap_or(real))
            }
            _ => None,
        })
    }

    /// Those of them that were not only compared with a record, each with its hash.
    pub(super) fn read(&self) -> impl Iterator<Item = (&Path, Hash)> {
        self.0.iter().filter_map(|(real, seen)| match seen {
            Seen::Contents(Some(hash), asked) => Some((asked.as_deref().unwrap_or(real), *hash)),
            _ => None,
        })
    }

    pub(super) fn groups(&self) -> impl Iterator<Item = (&String, &Arc<[String]>)> {
        self.0.iter().filter_map(|(_, seen)| match seen {
            Seen::Group(pattern, paths) => Some((pattern, paths)),
            _ => None,
        })
    }

    /// The folders that were listed.
    pub fn listed(&self) -> impl Iterator<Item = &Path> {
        let listed = self.0.iter().filter(|(_, seen)| matches!(seen, Seen::Names(_)));
        listed.map(|(path, _)| path.as_path())
    }

    /// Whether reading it all again would give the same, if only these paths have changed since.
    pub fn holds(&self, changed: &[PathBuf]) -> bool {
        let is_affected = |(path, seen): &&(PathBuf, Seen)| {
            // Bytes compare much faster than components do, and a false match only costs a reread.
            let bytes = path.as_os_str().as_encoded_bytes();
            let concerns = |change: &PathBuf| {
                bytes.starts_with(change.as_os_str().as_encoded_bytes())
                    || (matches!(seen, Seen::Names(_)) && change.parent() == Some(path))
            };
            changed.len() > MOST_CHANGES || changed.iter().any(concerns)
        };
        self.0.iter().filter(is_affected).all(|(path, seen)| seen.is_still_at(path))
    }
}
