//! Our own settings: `content/site.toml`, or `walecki.toml` beside another tool's, and
//! `content/SUMMARY.md`.

use super::mounted;
use crate::diagnostic::{Code, Diagnostic};
use crate::files::Files;
use crate::files::setting::Setting;
use crate::project::contents::{self, Entry, Subject};
use crate::project::{Layout, SETTINGS};
use crate::tex::Typesetter;

/// Our settings in another tool's project.
pub const ROOT_SETTINGS: &str = "walecki.toml";
const SUMMARY: &str = "SUMMARY.md";

impl Layout {
    /// The files that hold our settings. More than one is an error.
    pub(super) fn our_files(&self, files: &Files) -> Vec<String> {
        let native = (self.pages() == "content/").then(|| format!("content/{SETTINGS}"));
        native
            .into_iter()
            .chain([ROOT_SETTINGS.into()])
            .filter(|path| files.is_file(path))
            .collect()
    }

    /// Parses our settings, and reads the mounts, which say where files are. Any other error in
    /// them is reported later, with the rest.
    pub fn read_settings(&mut self, files: &Files) -> Result<(), Diagnostic> {
        let files = self.files(files).logging_too();
        let mut paths = self.our_files(&files).into_iter();
        let (path, other) = (paths.next(), paths.next());
        self.diagnostics.extend(other.map(|other| {
            let message = "the settings are in content/site.toml";
            Diagnostic::in_file(Code::InvalidSetting, files.name(other), message)
                .hint("move these settings there")
        }));
        let settings = path.map(|path| Setting::toml(&files.source(&path)?)).transpose();
        // Settings that cannot be read may exclude something.
        let settings =
            settings.map_err(|error| self.diagnostics.push(error.fatal())).ok().flatten();
        let (settings, log) =
            (settings.unwrap_or_else(|| Setting::empty(SETTINGS)), files.take_log());
        self.mounts = mounted::read(&settings, &files)?;
        self.settings = Some((settings, log).into());
        Ok(())
    }

    /// Lays our settings over those that the layout has read.
    pub(in crate::project) fn read_ours(
        &mut self,
        files: &Files,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Typesetter {
        let is_native = self.conventions.is_native;
        let typesetter = self.config.read(files, diagnostics);
        let settings = [("content/", SETTINGS), ("", ROOT_SETTINGS)]
            .into_iter()
            .find(|settings| settings.0 == self.pages());
        self.config.options.exclude.extend(settings.map(|(_, name)| format!("/{name}")));
        if is_native && files.is_file(&files.content(SUMMARY)) {
            // A summary in the usual sense of the word is a page like any other.
            let source = files.source(&files.content(SUMMARY)).ok();
            let source = source.filter(|source| !contents::has_prose(&source.text));
            self.contents = source
                .map(|summary| contents::summary(&summary))
                .filter(|summary| lists_pages(summary));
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
