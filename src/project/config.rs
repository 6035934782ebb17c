//! `content/site.toml` or `walecki.toml`, every line of which is optional.

use std::sync::Arc;

use serde::Serialize;
use serde_json::{Map, Value};

use super::options::{self, Options};
use crate::bibliography::Style;
use crate::diagnostic::{Fault, Problem, Source, did_you_mean};
use crate::files::{Files, address};
use crate::markdown::front::Settings;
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
    /// Whether a number that nothing checks is a fault.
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

const KEYS: [&str; 13] = [
    "title",
    "description",
    "author",
    "language",
    "numbers",
    "given",
    "tally",
    "macros",
    "macro_files",
    "bibliography",
    "csl",
    "mounts",
    "extra",
];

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

    /// Replaces whatever `source` sets, apart from the options.
    pub fn read(
        &mut self,
        source: &Arc<Source>,
        files: &Files,
        faults: &mut Vec<Fault>,
    ) -> Typesetter {
        let problems = &mut Vec::new();
        let mut settings = Settings::toml(&source.text, 0, problems);
        // Settings that cannot be read may exclude something.
        *problems = problems.drain(..).map(Problem::fatal).collect();
        let mut table = |key| {
            settings
                .take(key, "a table", |value| value.as_object().cloned(), problems)
                .unwrap_or_default()
        };
        let (macros, extra) = (table("macros"), table("extra"));
        self.extra = extra;
        let strictness = |value: &Value| ["loose", "strict"].iter().position(|word| value == word);
        self.is_strict =
            settings.take("numbers", "'strict' or 'loose'", strictness, problems) == Some(1);
        self.has_tally =
            settings.take("tally", "true or false", Value::as_bool, problems) == Some(true);
        let given = settings.take("given", "a list such as ['9', '4']", list_of_texts, problems);
        self.given = given.unwrap_or_default();
        for (key, paths) in
            [("macro_files", &mut self.macro_files), ("bibliography", &mut self.bibliographies)]
        {
            let names = |value: &Value| {
                value.as_str().map_or_else(|| list_of_texts(value), |one| Some(vec![one.into()]))
            };
            let names = settings.take(key, "a file's name, or a list of them", names, problems);
            paths.extend(names.iter().flatten().map(|name| files.content(name)));
        }
        if let Some(name) = settings.take_text("csl", problems) {
            self.csl =
                Some(if Style::named(&name).is_some() { name } else { files.content(&name) });
        }
        let Self { title, description, author, language, lines, .. } = self;
        if language.is_empty() {
            *language = "en".into();
        }
        let texts = [
            ("title", title),
            ("description", description),
            ("author", author),
            ("language", language),
        ];
        for (key, text) in texts {
            let Some(typed) = settings.take_text(key, problems) else { continue };
            *text = typed;
            if matches!(key, "title" | "description") {
                // Without a directive it is plain text, in which nothing can be at fault.
                let has_directive = markdown::has_directive(text);
                let (within, plain) = (settings.onwards(key), Typesetter::plain());
                let problems = if has_directive { &mut *problems } else { &mut Vec::new() };
                let nodes = markdown::parse_setting(text, &source.text, within, plain, problems);
                lines.push(Line {
                    is_title: key == "title",
                    source: source.clone(),
                    nodes,
                    has_directive,
                });
                text.truncate(if has_directive { 0 } else { text.len() });
            }
        }
        let keys: Vec<&str> = KEYS.into_iter().chain(options::KEYS).collect();
        for key in settings.values.keys().filter(|key| !keys.contains(&key.as_str())) {
            let problem = Problem::new(settings.span(key), format!("there is no setting `{key}`"));
            let problem = problem
                .hint(format!("the settings are {}; your own go under [extra]", keys.join(", ")));
            problems.push(problem.maybe_hint(did_you_mean(key, keys.iter().copied())));
        }
        let typesetter =
            typesetter(&settings, read_macros(files, &self.macro_files, faults), &macros, problems);
        faults.extend(source.locate_all(std::mem::take(problems)));
        typesetter
    }
}

/// A number in the list needs no quotation marks.
pub(super) fn list_of_texts(value: &Value) -> Option<Vec<String>> {
    let text = |item: &Value| {
        item.as_str().map(String::from).or(item.as_number().map(ToString::to_string))
    };
    value.as_array()?.iter().map(text).collect()
}

fn typesetter(
    settings: &Settings,
    mut all: Macros,
    macros: &Map<String, Value>,
    problems: &mut Vec<Problem>,
) -> Typesetter {
    let name = |key: &str| key.trim_start_matches('\\').to_owned();
    let texts = macros.iter().filter_map(|(key, tex)| Some((name(key), tex.as_str()?)));
    all.extend(texts.collect());
    let typesetter = Typesetter::new(all);
    let fault = |(key, definition): (&String, &Value)| {
        let wrong = |cause: &str| {
            Problem::new(settings.span(key), format!("bad macro `{key}`: {cause}"))
                .hint(r"a macro is written `Z = '\mathbb{Z}'` or `abs = '\lvert #1 \rvert'`")
        };
        let Some(tex) = definition.as_str() else {
            return Some(wrong("its definition must be text"));
        };
        let unusable = || typesetter.check_macro(tex).err().map(|cause| wrong(&cause));
        settings.control_character(key, tex).or_else(unusable)
    };
    problems.extend(macros.iter().filter_map(fault));
    typesetter
}

/// A later file's macros replace an earlier one's.
fn read_macros(files: &Files, paths: &[String], faults: &mut Vec<Fault>) -> Macros {
    let mut macros = Macros::default();
    for path in paths {
        let read = files.source(path).and_then(|source| {
            let wrong = |(at, cause)| {
                source.locate(Problem::new(at..at + 1, format!("bad macro: {cause}")))
            };
            macros.read(&source.text).map_err(wrong)
        });
        faults.extend(read.err());
    }
    macros
}
