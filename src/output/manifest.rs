//! `.walecki/manifest.json`: which command wrote each file of an output folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::ErrorKind;
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};

use crate::diagnostic::Refusal;
use crate::files::log::Hash;

const FORMAT: u64 = 2;

/// What a file was written as. Each may share a folder with the others.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Owner {
    Site,
    HtmlReport,
    LatexReport,
    Export,
}

impl Owner {
    pub(super) fn command(self) -> &'static str {
        match self {
            Self::Site => "walecki build",
            Self::HtmlReport => "walecki report",
            Self::LatexReport => "walecki report --format tex",
            Self::Export => "walecki export",
        }
    }

    /// Format 1 lists the files of the last command, and does not say which that was.
    fn of(files: &BTreeSet<String>) -> Self {
        if files.iter().eq(["report.html"]) {
            Self::HtmlReport
        } else if files.iter().any(|file| file.ends_with(".html")) {
            Self::Site
        } else if files.contains("report.tex") {
            Self::LatexReport
        } else {
            Self::Export
        }
    }
}

/// The addresses that each owner wrote.
pub(super) type Owners = BTreeMap<Owner, BTreeSet<String>>;

/// The [`hash`] of each file as it was written, for those that an author may edit.
pub(super) type Hashes = BTreeMap<String, String>;

/// A file's SHA-256. A text has the same with any line ends, as git may change those.
pub(super) fn hash(bytes: &[u8]) -> String {
    let is_text = !bytes.contains(&0);
    let bytes: Vec<u8> = bytes.iter().copied().filter(|&byte| !is_text || byte != b'\r').collect();
    Hash::of(&bytes).to_string()
}

#[derive(Deserialize)]
struct Version {
    format: u64,
}

#[derive(Deserialize)]
struct First {
    #[serde(default)]
    files: BTreeSet<String>,
}

#[derive(Serialize, Deserialize)]
struct Second {
    format: u64,
    files: Owners,
    #[serde(default, skip_serializing_if = "Hashes::is_empty")]
    hashes: Hashes,
}

pub(super) fn read(path: &Path) -> Result<(Owners, Hashes), Refusal> {
    let broken = |cause: &dyn std::fmt::Display| {
        Refusal::call(format!("{}: {cause}", path.display()))
            .hint("empty the output folder, and build again")
    };
    let json = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Default::default()),
        json => json.map_err(|error| broken(&error))?,
    };
    let Version { format } = serde_json::from_slice(&json).map_err(|error| broken(&error))?;
    let owners = match format {
        ..=1 => serde_json::from_slice(&json)
            .map(|First { files }| ([(Owner::of(&files), files)].into(), Hashes::new())),
        FORMAT => serde_json::from_slice(&json).map(|Second { files, hashes, .. }| (files, hashes)),
        _ => {
            let cause = format!("format {format} is newer than this program's {FORMAT}");
            return Err(broken(&cause).hint("upgrade walecki"));
        }
    };
    let (owners, hashes): (Owners, _) = owners.map_err(|error| broken(&error))?;
    let is_inside = |file: &&String| {
        Path::new(file).components().all(|part| matches!(part, Component::Normal(_)))
    };
    match owners.values().flatten().find(|file| !is_inside(file)) {
        Some(file) => Err(broken(&format!("{file} is not inside the folder"))),
        None => Ok((owners, hashes)),
    }
}

pub(super) fn json(mut files: Owners, mut hashes: Hashes) -> Vec<u8> {
    hashes.retain(|file, _| files.values().any(|listed| listed.contains(file)));
    files.retain(|_, files| !files.is_empty());
    serde_json::to_vec_pretty(&Second { format: FORMAT, files, hashes })
        .expect("strings can be written")
}
