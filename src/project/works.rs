//! Loads the bibliography and the citation style that the settings name.

use super::{Config, REFERENCES};
use crate::bibliography::{Bibliography, Style};
use crate::diagnostic::Diagnostic;
use crate::files::Files;

pub fn bibliography(files: &Files, config: &Config) -> Result<Bibliography, Diagnostic> {
    let usual = Some(files.content(REFERENCES))
        .filter(|path| config.bibliographies.is_empty() && files.is_file(path));
    let paths = config.bibliographies.iter().chain(&usual);
    let style = match &config.csl {
        None => Style::BuiltIn(0),
        Some(name) => Style::named(name)
            .map_or_else(|| Style::read(&files.source(name)?, &config.language), Ok)?,
    };
    Bibliography::parse(paths.map(|path| files.source(path)).collect::<Result<_, _>>()?, style)
}
