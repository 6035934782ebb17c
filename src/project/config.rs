//! `content/site.toml` or `walecki.toml`, every line of which is optional.

use std::sync::Arc;

use serde::Serialize;
use serde_json::{Map, Value};

use super::options::Options;
use crate::bibliography::Style;
use crate::diagnostic::{Code, Diagnostic, Source, did_you_mean};
use crate::files::setting::{self, Setting};
use crate::files::{Files, address};
use crate::markdown::front;
use crate::markdown::{self, Node};
use crate::tex::Typesetter;
use crate::tex::macros::Macros;

#[derive(Debug, Clone, Default, Serialize)]
pub struct Config {
    /// Plain text. The site fills it in from the home page if it is not set.
    pub title: String,
    pub description: String,
    pub author: String,
    pub language: String,
    /// For the author's own templates.
    pub extra: Map<String, Value>,
    /// Whether a number that nothing checks is an error.
    #[serde(skip)]
    pub is_strict: bool,
    /// Whether a page says how many of its numbers were checked, unless its front matter decides.
    #[serde(skip)]
    pub has_tally: bool,
    /// The numbers that are premises on every page.
    #[serde(skip)]
    pub given: Vec<String>,
    /// The title and the description as they are typed, so that their numbers are checked too.
    #[serde(skip)]
    pub lines: Vec<Line>,
    #[serde(skip)]
    pub options: Options,
    /// Any files that may define macros, by their paths from the project's folder.
    #[serde(skip)]
    pub macro_files: Vec<String>,
    /// With none, it is `references.bib` among the pages.
    #[serde(skip)]
    pub bibliographies: Vec<String>,
    /// The main files of the LaTeX papers, by their paths from the project's folder.
    #[serde(skip)]
    pub manuscripts: Vec<String>,
    #[serde(skip)]
    pub csl: Option<String>,
}

/// The site's title or description.
#[derive(Debug, Clone)]
pub struct Line {
    pub is_title: bool,
    pub source: Arc<Source>,
    pub nodes: Vec<Node>,
    /// If so, the setting is left empty until its values are known.
    pub has_directive: bool,
}

const KEYS: &str = "title, description, author, language, numbers, given, tally, macros, \
    macro_files, bibliography, csl, manuscripts, mounts, data, layout, figures, \
    tables, series, extra, url, addresses, logo, icon, css, scripts, repository, \
    edit, footer, exclude, publish, allow_links, redirects";

impl Config {
    /// A URL of a page as links spell it: with folder addresses, without its `index.html`.
    pub fn url(&self, mut url: String) -> String {
        if self.options.folder_addresses && address::split(&url).1 == address::HOME {
            url.truncate(url.len() - address::HOME.len());
            if url.is_empty() {
                url += "./";
            }
        }
        url
    }

    /// Adds the project's own settings to the lists, and replaces whatever else they set.
    pub fn read(&mut self, files: &Files, diagnostics: &mut Vec<Diagnostic>) -> Typesetter {
        let entries = |path| files.settings().map_or(&[][..], |settings| settings.table(path));
        if self.language.is_empty() {
            self.language = "en".into();
        }
        for (key, setting) in entries("") {
            let outcome = self.set(key, setting, files, diagnostics);
            diagnostics.extend(outcome.err());
        }
        self.lines.sort_by_key(|line| !line.is_title);
        let macros = read_macros(files, &self.macro_files, diagnostics);
        typesetter(macros, entries("macros"), diagnostics)
    }

    fn set(
        &mut self,
        key: &str,
        setting: &Setting,
        files: &Files,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let wrong = |expected: &str| setting.error(format!("`{key}` must be {expected}"));
        let texts = |expected: &str| {
            let texts = setting.list("").iter().map(|item| item.text("").map(String::from));
            texts.collect::<Option<Vec<_>>>().ok_or_else(|| wrong(expected))
        };
        let paths = || {
            let names = texts("a file's name, or a list of them")?;
            Ok::<Vec<_>, Diagnostic>(names.iter().map(|name| files.content(name)).collect())
        };
        let is_table = matches!(setting.value, setting::Value::Table(_));
        match key {
            "title" | "description" => self.set_line(key, setting, diagnostics)?,
            "author" => self.author = text(key, setting)?.into(),
            "language" => self.language = text(key, setting)?.into(),
            "numbers" => match setting.text("") {
                Some(word @ ("strict" | "loose")) => self.is_strict = word == "strict",
                _ => return Err(wrong("'strict' or 'loose'")),
            },
            "tally" => self.has_tally = setting.flag("").ok_or_else(|| wrong("true or false"))?,
            "given" => self.given = texts("a list such as ['9', '4']")?,
            "manuscripts" => {
                let paths = texts("a list such as ['paper/main.tex']")?;
                self.manuscripts = paths.iter().map(|path| address::climb("", path)).collect();
                if let Some(missing) = self.manuscripts.iter().find(|path| !files.is_file(path)) {
                    let error = setting.error(format!("there is no manuscript {missing}"));
                    self.manuscripts.clear();
                    return Err(error.hint("a path starts at the project's folder").fatal());
                }
                if !self.manuscripts.iter().all(|path| path.to_lowercase().ends_with(".tex")) {
                    self.manuscripts.clear();
                    return Err(wrong("a list of .tex files")
                        .hint("check a Markdown file with `walecki check FILE`"));
                }
            }
            "macro_files" => self.macro_files.extend(paths()?),
            "bibliography" => self.bibliographies.extend(paths()?),
            "csl" => {
                let name = text(key, setting)?;
                self.csl =
                    Some(Style::named(name).map_or_else(|| files.content(name), |_| name.into()));
            }
            "macros" | "extra" if !is_table => return Err(wrong("a table")),
            "extra" => self.extra = setting.json().as_object().cloned().unwrap_or_default(),
            _ if KEYS.split(", ").any(|known| known == key) => self.options.set(key, setting)?,
            _ => {
                let hint = format!("the settings are {KEYS}; your own go under [extra]");
                let error = setting.error(format!("there is no setting `{key}`")).hint(hint);
                return Err(error.maybe_hint(did_you_mean(key, KEYS.split(", "))));
            }
        }
        Ok(())
    }

    fn set_line(
        &mut self,
        key: &str,
        setting: &Setting,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let (typed, source) = (text(key, setting)?, setting.span.source().clone());
        let (within, mut errors) = (setting.span.range().start..source.text.len(), Vec::new());
        let nodes =
            markdown::parse_setting(typed, &source.text, within, Typesetter::plain(), &mut errors);
        // Without a directive it is plain text, in which nothing can be wrong.
        let (is_title, has_directive) = (key == "title", markdown::has_directive(typed));
        diagnostics
            .extend(errors.into_iter().filter(|_| has_directive).map(|error| source.locate(error)));
        *if is_title { &mut self.title } else { &mut self.description } =
            if has_directive { "" } else { typed }.into();
        self.lines.push(Line { is_title, source, nodes, has_directive });
        Ok(())
    }
}

fn text<'a>(key: &str, setting: &'a Setting) -> Result<&'a str, Diagnostic> {
    let text = setting.text("").ok_or_else(|| setting.error(format!("`{key}` must be text")))?;
    let onwards = &setting.span.source().text[setting.span.range().start..];
    let line = onwards.lines().next().unwrap_or_default();
    front::control_character(key, line, text)
        .map_or(Ok(text), |error| Err(error.at(setting.span.clone())))
}

fn typesetter(
    mut all: Macros,
    macros: &[(String, Setting)],
    diagnostics: &mut Vec<Diagnostic>,
) -> Typesetter {
    let name = |key: &str| key.trim_start_matches('\\').to_owned();
    all.extend(macros.iter().filter_map(|(key, tex)| Some((name(key), tex.text("")?))).collect());
    let typesetter = Typesetter::new(all);
    let check = |(key, definition): &(String, Setting)| {
        let wrong = |cause: &str| {
            definition
                .error(format!("bad macro `{key}`: {cause}"))
                .hint(r"a macro is written `Z = '\mathbb{Z}'` or `abs = '\lvert #1 \rvert'`")
        };
        if !matches!(definition.value, setting::Value::Text(_)) {
            return Err(wrong("its definition must be text"));
        }
        typesetter.check_macro(text(key, definition)?).map_err(|cause| wrong(&cause))
    };
    diagnostics.extend(macros.iter().filter_map(|entry| check(entry).err()));
    typesetter
}

/// A later file's macros replace an earlier one's.
fn read_macros(files: &Files, paths: &[String], diagnostics: &mut Vec<Diagnostic>) -> Macros {
    let mut macros = Macros::default();
    for path in paths {
        let read = files.source(path).and_then(|source| {
            let wrong = |(at, cause)| {
                source.locate(Diagnostic::new(
                    Code::InvalidSetting,
                    at..at + 1,
                    format!("bad macro: {cause}"),
                ))
            };
            macros.read(&source.text).map_err(wrong)
        });
        diagnostics.extend(read.err());
    }
    macros
}
