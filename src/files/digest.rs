//! The SHA-256 by which a record knows a file, which may be larger than memory.

use std::fs::File;
use std::io::{self, BufRead, BufReader};

use sha2::{Digest, Sha256};

use super::Files;
use super::log::{Hash, Seen};

/// What stands in a clone for a file that Git LFS has not fetched.
const POINTER: &[u8] = b"version https://git-lfs.github.com/spec/";

/// Why a file has no digest.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Unread {
    Absent,
    /// A build reads nothing outside its project.
    Outside,
    Failed(String),
}

impl Files {
    /// In hexadecimal. A text file has the digest that it would have with the line ends of Unix.
    pub fn digest(&self, path: &str) -> Result<String, Unread> {
        if !self.exists(path) {
            return Err(Unread::Absent);
        }
        let real = self.real(path).map_err(|_| Unread::Outside)?;
        if !real.is_file() {
            return Err(Unread::Failed("it is not a file".into()));
        }
        let sums = File::open(&real).and_then(sums);
        let hash = sums.as_ref().ok().map(|sums| sums.whole);
        self.note(path, Some(&real), || Seen::digest(hash, self.root().join(path), &real));
        match sums.map_err(|error| Unread::Failed(error.to_string()))? {
            Sums { is_pointer: true, .. } => Err(Unread::Absent),
            Sums { whole, text, .. } => Ok(text.unwrap_or(whole).to_string()),
        }
    }
}

struct Sums {
    whole: Hash,
    /// Only if it is text, and has other line ends.
    text: Option<Hash>,
    is_pointer: bool,
}

/// As for Git, a file is text unless it has a zero byte.
fn sums(file: File) -> io::Result<Sums> {
    let mut reader = BufReader::with_capacity(1 << 16, file);
    let is_pointer = reader.fill_buf()?.starts_with(POINTER);
    let (mut whole, mut text) = (Sha256::new(), None);
    let (mut is_text, mut after_return) = (true, false);
    while let bytes @ [.., last] = reader.fill_buf()? {
        is_text &= memchr::memchr(0, bytes).is_none();
        if is_text && text.is_none() && memchr::memchr(b'\r', bytes).is_some() {
            text = Some(whole.clone());
        }
        if let Some(text) = text.as_mut().filter(|_| is_text) {
            for (at, line) in bytes.split(|&byte| byte == b'\r').enumerate() {
                if at > 0 {
                    text.update(b"\n");
                }
                text.update(
                    line.strip_prefix(b"\n").filter(|_| at > 0 || after_return).unwrap_or(line),
                );
            }
        }
        whole.update(bytes);
        let length = bytes.len();
        after_return = *last == b'\r';
        reader.consume(length);
    }
    let text = text.filter(|_| is_text).map(Hash::from);
    Ok(Sums { whole: whole.into(), text, is_pointer })
}
