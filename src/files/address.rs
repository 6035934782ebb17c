//! Addresses: paths from the site's root, with `/` between folders. They are public for ever.

use std::borrow::Cow;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use unicode_normalization::{UnicodeNormalization, is_nfc};

pub const HOME: &str = "index.html";
pub const NOT_FOUND: &str = "404.html";
pub const SITEMAP: &str = "sitemap.xml";
pub const ALL_RESULTS: &str = "results/all.html";
pub const ERRATA: &str = "results/errata.html";
pub const EVIDENCE: &str = "results/evidence.html";
pub const ABOUT_RESULTS: [&str; 3] = [ALL_RESULTS, ERRATA, EVIDENCE];

/// The path without its ending, if it is a page's.
pub fn page_stem(path: &str) -> Option<&str> {
    let (stem, ending) = path.rsplit_once('.')?;
    ["md", "markdown", "qmd", "ipynb"]
        .iter()
        .any(|known| known.eq_ignore_ascii_case(ending))
        .then_some(stem)
}

pub fn is_notebook(path: &str) -> bool {
    path.to_ascii_lowercase().ends_with(".ipynb")
}

/// `a/b.md` is `a/b.html`, or `a/b/index.html` if `as_folder`. A file with one of the `indexes` as
/// its name is its folder's page.
pub fn of_page(path: &str, indexes: &[&str], as_folder: bool) -> String {
    let stem = page_stem(path).unwrap_or(path);
    let (folder, name) = split(stem);
    if indexes.iter().any(|index| index.eq_ignore_ascii_case(name)) {
        format!("{folder}{HOME}")
    } else if as_folder && stem != "404" {
        format!("{stem}/{HOME}")
    } else {
        format!("{stem}.html")
    }
}

/// Whether a link in the settings or the contents leads to another host or program.
pub fn is_url(link: &str) -> bool {
    let starts = ["//", "http://", "https://", "ftp://", "mailto:", "tel:", "data:image/"];
    starts.iter().any(|start| {
        link.get(..start.len()).is_some_and(|prefix| prefix.eq_ignore_ascii_case(start))
    })
}

pub fn is_web(url: &str) -> bool {
    url.starts_with("https://") || url.starts_with("http://")
}

/// A file's or folder's name as a title: `first-steps` is `First steps`.
pub fn as_title(name: &str) -> String {
    let mut words = name.replace(['-', '_'], " ");
    if let Some(first) = words.chars().next().filter(|_| words == words.to_lowercase()) {
        words.replace_range(..first.len_utf8(), &first.to_uppercase().to_string());
    }
    words
}

/// The folder, which is empty or ends in `/`, and the name.
pub fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |at| at + 1))
}

/// The path of a link, and any `?…` or `#…` after it.
pub fn split_suffix(link: &str) -> (&str, &str) {
    link.split_at(link.find(['?', '#']).unwrap_or(link.len()))
}

/// What follows `top` in a path that is `top` or lies below it: nothing, or `/` and more.
pub fn below<'a>(path: &'a str, top: &str) -> Option<&'a str> {
    path.strip_prefix(top).filter(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// The form in which names are compared, as some file systems take accents apart.
pub fn key(path: &str) -> String {
    if is_nfc(path) { path.into() } else { path.nfc().collect() }
}

/// An address or an anchor as it is written in a URL.
pub fn encoded(address: &str) -> String {
    const SPECIAL: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
    utf8_percent_encode(address, SPECIAL).collect()
}

/// A part of a URL, without its `%` escapes.
pub fn decoded(text: &str) -> Cow<'_, str> {
    percent_decode_str(text).decode_utf8_lossy()
}

/// The URL of the site's root, seen from the page at `from`.
pub fn root(from: &str) -> String {
    "../".repeat(from.matches('/').count())
}

/// The URL of `to`, seen from the page at `from`.
pub fn relative(from: &str, to: &str) -> String {
    let folders = split(from).0.split_inclusive('/').zip(split(to).0.split_inclusive('/'));
    let shared: usize = folders.take_while(|(a, b)| a == b).map(|(folder, _)| folder.len()).sum();
    root(&from[shared..]) + &encoded(&to[shared..])
}

/// The path that `link` leads to from `folder`, unless it climbs above the root.
pub fn join(folder: &str, link: &str) -> Option<String> {
    let path = climb(folder, link);
    (!path.starts_with("../")).then(|| path.trim_end_matches('/').into())
}

/// The same, with a `../` for each step above the root, and a `/` after a folder.
pub fn climb(folder: &str, link: &str) -> String {
    let start = if link.starts_with('/') { "" } else { folder };
    let mut parts = Vec::new();
    for part in start.split('/').chain(link.split('/')) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    if matches!(split(link).1, "" | "." | "..") {
        parts.push("");
    }
    parts.join("/")
}

/// Whether a file is hidden, or an editor's backup.
pub fn is_ignored(path: &std::path::Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let hidden = name.starts_with('.') && name != ".well-known";
    hidden || name.ends_with('~') || (name.starts_with('#') && name.ends_with('#'))
}

/// Whether a file, or a folder on the way to it, is ignored.
pub fn is_hidden(path: &str) -> bool {
    path.split('/').any(|name| is_ignored(name.as_ref()))
}
