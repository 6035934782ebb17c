//! Folders and files from elsewhere in the project, published as if they lay among the pages.
//!
//! No two mounts share a file or an address, and none shares one with the folder of pages, so each
//! file has one address and each address one file.

use super::address;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mount {
    /// Its path in the site, such as `manual`.
    pub name: String,
    /// Its real path from the folder of pages, such as `../docs`.
    pub source: String,
}

impl Mount {
    /// The real path of something in the site, if it is in this mount.
    pub fn source_of(&self, path: &str) -> Option<String> {
        Some(format!("{}{}", self.source, address::below(path, &self.name)?))
    }

    /// The path in the site of what is at `inside`, which is empty for the mount itself.
    pub fn path_of(&self, inside: &str) -> String {
        address::climb(&self.name, inside).trim_end_matches('/').into()
    }
}
