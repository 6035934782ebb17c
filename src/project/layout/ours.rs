//! Our own settings: `content/site.toml`, or `walecki.toml` beside another tool's, and
//! `content/SUMMARY.md`.

use super::mounted;
use crate::diagnostic::{Fault, Source};
use crate::files::Files;
use crate::files::setting::Setting;
use crate::markdown::Tool;
use crate::project::contents::{self, Entry, Subject};
use crate::project::{Layout, SETTINGS};
use crate::tex::Typesetter;

/// Our settings in another tool's project.
pub const BESIDE: &str = "walecki.toml";
const SUMMARY: &str = "SUMMARY.md";

impl Layout {
    /// The files that hold our settings. More than one is a fault.
    fn our_files(&self, files: &Files) -> Vec<String> {
        let native = (self.dialect.tool == Tool::Native).then(|| files.content(SETTINGS));
        native.into_iter().chain([BESIDE.into()]).filter(|path| files.is_file(path)).collect()
    }

    /// Settings that cannot be read are reported later, with the other faults.
    pub fn read_settings(&mut self, files: &Files) -> Result<(), Fault> {
        let files = self.files(files);
        let source = self.our_files(&files).first().and_then(|path| files.source(path).ok());
        if let Some(settings) = source.and_then(|source| Setting::toml(&source).ok()) {
            self.mounts = mounted::read(&settings, &files)?;
        }
        Ok(())
    }

    /// Lays our settings over those that the layout has read.
    pub(in crate::project) fn read_ours(
        &mut self,
        files: &Files,
        faults: &mut Vec<Fault>,
    ) -> Typesetter {
        let is_native = self.dialect.tool == Tool::Native;
        let mut paths = self.our_files(files).into_iter();
        let (path, other) = (paths.next(), paths.next());
        if let Some(other) = other {
            let fault = Fault::in_file(files.name(other), "the settings are in content/site.toml");
            faults.push(fault.hint("move these there"));
        }
        // Settings that cannot be read may exclude something.
        let source = path
            .and_then(|path| files.source(&path).map_err(|fault| faults.push(fault.fatal())).ok());
        let source = source.unwrap_or_else(|| Source::new(SETTINGS, String::new()).into());
        let typesetter = self.config.read(&source, files, faults);
        if let Ok(settings) = Setting::toml(&source) {
            self.config.options.read(&settings, &mut self.problems);
        }
        if is_native || self.pages().is_empty() {
            self.config
                .options
                .exclude
                .push(format!("/{}", if is_native { SETTINGS } else { BESIDE }));
        }
        if is_native && files.is_file(&files.content(SUMMARY)) {
            // A summary in the usual sense of the word is a page like any other.
            let source = files.source(&files.content(SUMMARY)).ok();
            let source = source.filter(|source| !contents::has_prose(&source.text));
            self.contents =
                source.map(|own| contents::summary(&own)).filter(|own| lists_pages(own));
            self.contents_file = self.contents.as_ref().map(|_| SUMMARY.into());
        }
        typesetter
    }
}

fn lists_pages(entries: &[Entry]) -> bool {
    let mut found = false;
    Entry::walk(entries, &mut |entry| found |= matches!(entry.subject, Subject::Page(_)));
    found
}
