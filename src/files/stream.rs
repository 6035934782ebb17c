//! Reading a file that may be larger than memory.

use std::fs::File;
use std::io::{Read, Take};

use super::log::{Hash, Seen};
use super::{Cause, Files};
use crate::diagnostic::Refusal;

impl Files {
    /// Opens a file of at most `largest` bytes. A pipe, which has no size, ends after that many.
    pub fn stream(&self, path: &str, largest: u64) -> Result<Take<File>, Refusal> {
        let real = self.real(path).map_err(|cause| cause.refusal(path))?;
        let opened =
            File::open(&real).map_err(Cause::from).and_then(|file| match file.metadata()?.len() {
                size if size > largest => Err(Cause::TooLarge { size, largest }),
                _ => Ok(file.take(largest)),
            });
        // Hashed before it is read, so that a change in between makes the log out of date.
        self.note(path, Some(&real), || match &opened {
            Err(Cause::TooLarge { size, .. }) => Seen::Size(*size),
            _ => Seen::contents(Hash::of_file(&real).ok(), self.root.join(path), &real),
        });
        opened.map_err(|cause| cause.refusal(path))
    }
}
