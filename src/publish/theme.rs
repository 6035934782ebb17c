//! The built-in theme, which a project's `templates/` overrides file by file.
//!
//! Files under `theme/` are published as they are. Those under `languages/` hold words,
//! and the others are Tera templates.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use itertools::Itertools;
use tera::{Context, ErrorKind, Tera};

use super::words::{self, Words};
use crate::diagnostic::{Code, Diagnostic, Source};
use crate::files::Files;
use crate::project::privacy;

const BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/templates.rs"));
const FONTS: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/webfonts.rs"));
/// What `theme/fonts.css` would be without the cuts.
const WHOLE_FONTS: &str = include_str!(concat!(env!("OUT_DIR"), "/whole.css"));

/// The scripts that each script needs to have run before it.
const NEEDS: &[(&str, &[&str])] = &[
    ("moves", &["state", "counter-rules", "counters"]),
    ("scrambler", &["state", "fit", "race", "own-words", "own-sheet", "own-editor"]),
    ("shape-box", &["state", "shape"]),
    ("steps", &["state", "frames"]),
    ("table", &["state", "order", "rows", "shape"]),
];

/// The names of these scripts and of those that they need, in the order in which they must run.
pub fn with_needs<'a>(scripts: &BTreeSet<&'a str>) -> Vec<&'a str> {
    let needs = NEEDS.iter().filter(|(script, _)| scripts.contains(script));
    needs.flat_map(|(_, needs)| *needs).chain(scripts).copied().unique().collect()
}

pub struct Theme {
    tera: Tera,
    sources: BTreeMap<String, Arc<Source>>,
    /// The files of words, with their names: the built-in ones, and then the project's.
    languages: Vec<(String, Arc<Source>)>,
    /// By address.
    pub files: BTreeMap<String, Cow<'static, [u8]>>,
}

impl Theme {
    /// Reads `templates/` only if the project `has_overrides`.
    pub fn load(files: &Files, has_overrides: bool, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut theme = Self {
            tera: Tera::new(),
            sources: BTreeMap::new(),
            languages: Vec::new(),
            files: BTreeMap::new(),
        };
        theme
            .files
            .extend(FONTS.iter().map(|&(name, bytes)| (format!("theme/{name}"), bytes.into())));
        for &(name, bytes) in BUILT_IN {
            if name.starts_with("theme/") {
                theme.files.insert(name.into(), bytes.into());
            } else {
                let text = String::from_utf8_lossy(bytes).into_owned();
                theme.add(name.into(), Source::new(format!("the built-in {name}"), text).into());
            }
        }
        let overrides =
            if has_overrides { files.list("templates", diagnostics) } else { Vec::new() };
        // Our cuts would hide a font that takes the place of one of ours.
        let is_font = |name: &str| name.ends_with(".woff2") && WHOLE_FONTS.contains(name);
        if overrides.iter().filter_map(|name| name.strip_prefix("theme/")).any(is_font) {
            theme.files.insert("theme/fonts.css".into(), WHOLE_FONTS.as_bytes().into());
        }
        for name in overrides.into_iter().filter(|name| privacy::by_name(name).is_none()) {
            let path = format!("templates/{name}");
            let added = if name.starts_with("theme/") {
                files.bytes(&path).map(|bytes| drop(theme.files.insert(name, bytes.into())))
            } else {
                files.source(&path).map(|source| theme.add(name, source))
            };
            diagnostics.extend(added.err());
        }
        let templates = theme.sources.iter().map(|(name, source)| (name, &source.text));
        if let Err(error) = theme.tera.add_raw_templates(templates) {
            diagnostics.push(theme.error(&error).fatal());
        }
        theme
    }

    fn add(&mut self, name: String, source: Arc<Source>) {
        match name.starts_with(words::FOLDER) {
            true => self.languages.push((name, source)),
            false => drop(self.sources.insert(name, source)),
        }
    }

    pub fn words(&self, language: &str, diagnostics: &mut Vec<Diagnostic>) -> Words {
        Words::new(&self.languages, language, diagnostics)
    }

    /// A style sheet for a document that holds its fonts, and so has no use for their cuts.
    pub fn sheet_with_whole_fonts(&self, name: &str) -> String {
        let sheet = String::from_utf8_lossy(&self.files[&format!("theme/{name}.css")]);
        sheet.replace("@import \"fonts.css\";", WHOLE_FONTS)
    }

    pub fn has(&self, template: &str) -> bool {
        self.sources.contains_key(template)
    }

    /// Whether a template is not ours, word for word.
    pub fn has_own_templates(&self) -> bool {
        let is_ours = |(name, source): (&String, &Arc<Source>)| {
            BUILT_IN.contains(&(name.as_str(), source.text.as_bytes()))
        };
        !self.sources.iter().all(is_ours)
    }

    pub fn render(&self, template: &str, context: &Context) -> Result<String, Diagnostic> {
        self.tera.render(template, context).map_err(|error| self.error(&error))
    }

    fn error(&self, error: &tera::Error) -> Diagnostic {
        if let ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) = error.kind()
            && let Some(source) = self.sources.get(report.filename())
        {
            let error = Diagnostic::new(
                Code::InvalidTemplate,
                report.span().range.clone(),
                report.message(),
            );
            return source.locate(error.hint("templates are written in Tera 2"));
        }
        Diagnostic::in_file(Code::InvalidTemplate, "templates", error)
    }
}
