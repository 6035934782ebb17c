//! Whether `-o FILE` may replace a file: only an earlier output of the same kind, and never a source.

use std::fs;
use std::path::Path;

use memchr::memmem;

use crate::catalog::{Files, Format, Refusal};
use crate::check::Certificate;

/// Refuses unless `file` is absent, empty, or an earlier output of walecki. `read` has the files that
/// the command itself has read.
pub fn check(file: &Path, format: Format, new: &[u8], read: &[&Path]) -> Result<(), Refusal> {
    let unreadable = |error| {
        Refusal::call(format!("{} cannot be read, so it is not replaced: {error}", file.display()))
    };
    let old = if file.is_file() { fs::read(file).map_err(unreadable)? } else { Vec::new() };
    if old.is_empty() || old == new {
        return Ok(());
    }
    let is_read = read.iter().any(|path| same_file::is_same_file(path, file).unwrap_or(false));
    // A figure of ours may lie among the pages, to be drawn again.
    let (what, hint) = if is_read || (!format.is_picture() && is_in_sources(file)) {
        ("is a source of the project", "choose another name")
    } else if !is_earlier_output(&old, new, format) {
        ("may be your own work", "choose another name, or delete the file first")
    } else {
        return Ok(());
    };
    Err(Refusal::call(format!("{} {what}, so it is not replaced", file.display())).hint(hint))
}

/// Whether a file lies among the pages or templates of the project here, or of one that holds it.
fn is_in_sources(file: &Path) -> bool {
    let Ok(real) = file.canonicalize() else { return false };
    let here = super::site::here();
    let folders =
        here.page_sources().map(|folder| if folder.is_empty() { "data".into() } else { folder });
    let holds = |folder: String| {
        Path::new(&folder).canonicalize().is_ok_and(|folder| real.starts_with(folder))
    };
    let is_project = |folder: &Path| {
        let files = Files::open(folder.parent().unwrap_or(folder), None);
        folder.ends_with("content")
            && files.is_ok_and(|files| !files.stems("content", &["md"]).is_empty())
    };
    folders.chain(["templates".into()]).any(holds) || real.ancestors().any(is_project)
}

/// Whether a file has the signs that walecki wrote it. CSV and plain text have none.
fn is_earlier_output(old: &[u8], new: &[u8], format: Format) -> bool {
    let has = |bytes: &[u8], mark: &str| memmem::find(bytes, mark.as_bytes()).is_some();
    let first_line = old.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let json = || serde_json::from_slice::<serde_json::Value>(old).unwrap_or_default();
    match format {
        Format::Svg => old.starts_with(b"<svg ") && has(first_line, "Libertinus Serif"),
        // Eight bits for a palette, and then the same chunk.
        Format::Png => old.get(24..29) == new.get(24..29) && old.get(37..41) == new.get(37..41),
        Format::Pdf => {
            old.get(..14) == new.get(..14) && !has(old, "/Producer") && !has(old, "/Creator")
        }
        Format::Json => ["query", "evidence"].iter().all(|key| json().get(key).is_some()),
        Format::Certificate => Certificate::read(&String::from_utf8_lossy(old)).is_ok(),
        Format::Tex | Format::Tikz => old.starts_with(b"% Needs \\usepackage"),
        Format::Csv | Format::Text | Format::Other { .. } => false,
    }
}
