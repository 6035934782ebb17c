//! Whether `-o FILE` may replace a file: only an earlier output of the same kind, and never a source.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use memchr::memmem;

use crate::catalog::{Files, Format, Refusal};

/// Refuses unless `file` is absent, empty, or an earlier output like `new`. `read` has the files that
/// the command itself has read.
pub fn check(file: &Path, format: Format, new: &[u8], read: &[&Path]) -> Result<(), Refusal> {
    let unreadable = |error| {
        Refusal::call(format!("{} cannot be read, so it is not replaced: {error}", file.display()))
    };
    let old = if file.is_file() { fs::read(file).map_err(unreadable)? } else { Vec::new() };
    if old.is_empty() || old == new {
        return Ok(());
    }
    let is_read = read.iter().any(|own| same_file::is_same_file(own, file).unwrap_or(false));
    // A figure of ours may lie among the pages, to be drawn again.
    let what = if is_read || (!format.is_picture() && is_in_sources(file)) {
        "is a source of the project".into()
    } else if !is_like(&old, new, format, file) {
        format!("does not look like an earlier {} output of walecki", format.name())
    } else {
        return Ok(());
    };
    Err(Refusal::call(format!("{} {what}, so it is not replaced", file.display()))
        .hint("choose another name, or delete the file first"))
}

/// Whether a file lies among the pages or templates of the project here, or of one that holds it.
fn is_in_sources(file: &Path) -> bool {
    let Ok(real) = file.canonicalize() else { return false };
    let here = super::site::here();
    let folders = here.page_sources().map(|own| if own.is_empty() { "data".into() } else { own });
    let holds =
        |folder: String| Path::new(&folder).canonicalize().is_ok_and(|own| real.starts_with(own));
    let is_project = |folder: &Path| {
        let files = Files::open(folder.parent().unwrap_or(folder), None);
        folder.ends_with("content")
            && files.is_ok_and(|files| !files.stems("content", &["md"]).is_empty())
    };
    folders.chain(["templates".into()]).any(holds) || real.ancestors().any(is_project)
}

/// What opens each line of a table.
fn row_names(table: &[u8]) -> BTreeSet<&[u8]> {
    let lines = table.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    lines.filter_map(|line| line.split(|byte| b", ".contains(byte)).next()).collect()
}

fn is_like(old: &[u8], new: &[u8], format: Format, file: &Path) -> bool {
    let has = |bytes: &[u8], mark: &str| memmem::find(bytes, mark.as_bytes()).is_some();
    let [first, own] = [old, new].map(|bytes| {
        let line = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
        String::from_utf8_lossy(line).split_whitespace().map(String::from).collect::<Vec<_>>()
    });
    let is_value = first.len() <= 3 && !old.trim_ascii_end().contains(&b'\n');
    // A table has no mark of ours. One with a row that the new one lacks may be the author's own.
    let keeps_rows = || first == own && row_names(old).is_subset(&row_names(new));
    let json = || serde_json::from_slice::<serde_json::Value>(old).unwrap_or_default();
    match format {
        Format::Svg => old.starts_with(b"<svg ") && first.join(" ").contains("Libertinus Serif"),
        // Eight bits for a palette, and then the same chunk.
        Format::Png => old.get(24..29) == new.get(24..29) && old.get(37..41) == new.get(37..41),
        Format::Pdf => {
            old.get(..14) == new.get(..14) && !has(old, "/Producer") && !has(old, "/Creator")
        }
        Format::Json => ["query", "evidence"].iter().all(|key| json().get(key).is_some()),
        Format::Certificate => json().get("format").is_some_and(serde_json::Value::is_number),
        Format::Tex | Format::Tikz => {
            old.starts_with(b"% Needs \\usepackage") || (is_value && first.len() == 1)
        }
        Format::Csv => keeps_rows(),
        Format::Text => {
            keeps_rows() || (is_value && file.extension().is_none_or(|own| own == "txt"))
        }
        Format::Other { extension, .. } => file.extension().is_some_and(|own| own == extension),
    }
}
