//! The order of an MkDocs site: its `nav`, the files of literate-nav, or else its files' names.

use super::{DEEPEST, named};
use crate::diagnostic::{Diagnostic, Span};
use crate::files::setting::{Setting, Value};
use crate::files::{Files, address};
use crate::project::contents::{self, Entry, Subject};

pub struct Navigation<'a> {
    files: &'a Files,
    settings: &'a Setting,
    pages: &'a str,
    /// The name of the file that holds a folder's navigation, with literate-nav.
    file: Option<&'a str>,
    /// Whether a section that starts with a folder's page leads to it.
    has_indexes: bool,
}

impl<'a> Navigation<'a> {
    pub fn new(files: &'a Files, settings: &'a Setting, pages: &'a str) -> Self {
        let plugin =
            |wanted| named(settings, "plugins").into_iter().find(|(name, _)| *name == wanted);
        let file = plugin("literate-nav")
            .map(|(_, options)| options.text("nav_file").unwrap_or("SUMMARY.md"));
        let mut features = settings.list("theme.features").iter();
        let has_indexes = plugin("section-index").is_some()
            || features.any(|feature| feature.text("") == Some("navigation.indexes"));
        Self { files, settings, pages, file, has_indexes }
    }

    pub fn read(&self) -> Result<Vec<Entry>, Diagnostic> {
        let written = self.settings.list("nav");
        if written.is_empty() || self.file_in("").is_some() {
            return self.folder("", &self.settings.span, 0);
        }
        self.complete(entries(written), 0)
    }

    fn file_in(&self, folder: &str) -> Option<String> {
        Some(format!("{}{folder}{}", self.pages, self.file?)).filter(|path| self.files.exists(path))
    }

    fn folder(&self, folder: &str, span: &Span, depth: usize) -> Result<Vec<Entry>, Diagnostic> {
        match self.file_in(folder).filter(|_| depth < DEEPEST) {
            Some(path) => {
                let mut entries = contents::last_list(&self.files.source(&path)?, folder);
                entries.retain(|entry| entry.subject != Subject::Page(folder.into()));
                self.complete(entries, depth + 1)
            }
            None => Ok(vec![Entry::new(Subject::Matching(format!("{folder}**")), "", span)]),
        }
    }

    /// Fills in each entry that names a folder, and gives each section its page.
    fn complete(&self, mut entries: Vec<Entry>, depth: usize) -> Result<Vec<Entry>, Diagnostic> {
        for entry in &mut entries {
            entry.children = self.complete(std::mem::take(&mut entry.children), depth)?;
            if let (Subject::Page(folder), Some(_)) = (&entry.subject, self.file)
                && folder.ends_with('/')
            {
                entry.children = self.folder(folder, &entry.span, depth)?;
                entry.subject = Subject::Heading;
            }
            if let (Subject::Heading, [first, ..]) = (&entry.subject, &entry.children[..])
                && let Subject::Page(path) = &first.subject
                && ["index.md", "README.md"].contains(&address::split(path).1)
                && self.has_indexes
                && first.children.is_empty()
            {
                entry.subject = entry.children.remove(0).subject;
            }
        }
        Ok(entries)
    }
}

fn entries(items: &[Setting]) -> Vec<Entry> {
    let entry = |title: &str, setting: &Setting| match &setting.value {
        Value::Text(link) if link.starts_with('/') && address::page_stem(link).is_none() => {
            Entry::new(Subject::Url(link.clone()), title, &setting.span)
        }
        Value::Text(link) => Entry::link("", link, title, &setting.span),
        _ => Entry::new(Subject::Heading, title, &setting.span).over(entries(setting.list(""))),
    };
    let each = |item: &Setting| match &item.value {
        Value::Table(table) => table.iter().map(|(title, target)| entry(title, target)).collect(),
        Value::Text(_) => vec![entry("", item)],
        _ => Vec::new(),
    };
    items.iter().flat_map(each).collect()
}
