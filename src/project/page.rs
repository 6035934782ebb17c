//! One page as it was parsed: its settings, and its texts as syntax.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use serde_json::{Map, Value};

use super::notebook::Notebook;
use super::{Importer, Placed};
use crate::diagnostic::{Code, Diagnostic, Offsets, Refusal, Source, Span};
use crate::files::{Files, LARGEST_SOURCE, Log, address};
use crate::markdown::front::{self, Settings};
use crate::markdown::{self, Dialect, Expansion, Kind, Node, Sources, Spliced, Syntax, Tag};
use crate::tex::Typesetter;

/// Whatever the rest of the project takes from a page must be part of its standing: see `reread`.
pub struct Page {
    pub source: Arc<Source>,
    /// The text that was parsed, in which the ranges of its nodes lie.
    spliced: Spliced,
    /// From the folder of pages. For the page of a folder that has none of its own, the folder, with its `/`.
    pub path: String,
    pub address: String,
    pub text: Text,
    /// The id of the heading that gave the title, if one did.
    pub title_id: Option<String>,
    /// Every id that a link may point to.
    pub anchors: BTreeSet<String>,
    /// Those of them that only look like labels.
    pub false_labels: BTreeSet<String>,
    /// A title for the navigation.
    pub short_title: Option<String>,
    /// Whether it gets no number among numbered chapters.
    pub unnumbered: bool,
    /// Its old addresses, each with a link to it.
    pub aliases: Vec<(String, Placed)>,
    /// An address at which another tool gives it a feed. The site's feed is published there too.
    pub feed: Option<String>,
    pub weight: Option<f64>,
    pub draft: bool,
    /// Whether its front matter is wrong in a way that may hide `draft = true`.
    pub may_be_draft: bool,
    pub template: Option<String>,
    /// The numbers that are premises here.
    pub given: Vec<String>,
    /// The rest of the front matter, for the author's own templates.
    pub extra: Map<String, Value>,
    /// Those that were found in reading it.
    pub diagnostics: Vec<Diagnostic>,
    /// What was read for it: its own file, and any that it includes.
    pub log: Log,
}

#[derive(Clone, Default)]
pub struct Text {
    pub title: Vec<Node>,
    pub description: Vec<Node>,
    /// Without the heading that gave the title.
    pub body: Vec<Node>,
}

impl Text {
    pub fn parts(&self) -> [&[Node]; 3] {
        [&self.title, &self.description, &self.body]
    }
}

const KEYS: [&str; 5] = ["title", "description", "weight", "draft", "template"];

impl Page {
    /// Gives the page, which has no address yet, and its front matter with all that it inherits.
    pub(super) fn parse(
        path: &str,
        source: Arc<Source>,
        files: &Files,
        (importer, dialect): (&dyn Importer, &Dialect),
        typesetter: &Typesetter,
    ) -> Result<(Self, Map<String, Value>), Diagnostic> {
        let (errors, mut diagnostics) = (&mut Vec::new(), Vec::new());
        let notebook = address::is_notebook(path).then(|| Notebook::read(&source)).transpose()?;
        let head = notebook.as_ref().map_or_else(|| Spliced::of(&source), Notebook::front_matter);
        let (mut settings, start) = importer.front_matter(head.text(), errors);
        let is_unclear = |(key, value): (&String, &Value)| match key.as_str() {
            "draft" => !value.is_boolean() && !value.is_null(),
            key => meant(key) == Some("draft"),
        };
        let may_be_draft = settings.values.iter().any(is_unclear)
            || (!errors.is_empty() && head.text().contains("\ndraft"));
        let conditions = importer.inherit(path, &settings.values, files, &mut diagnostics)?;
        let text = match &notebook {
            Some(notebook) => notebook.page(&head, &conditions.metadata, &mut diagnostics),
            None => head.clone(),
        };
        let (file, dialect) = (files.content(path), Dialect { conditions, ..dialect.clone() });
        let mut expansion = Expansion::new(text, &file, start, dialect, files);
        importer.expand(&mut expansion);
        let (spliced, dialect, more) = expansion.finish();
        let Syntax { nodes: mut body, anchors, false_labels } =
            markdown::parse(spliced.text(), start, &dialect, typesetter, errors);
        let title = take_line(&mut settings, "title", head.text(), typesetter, errors);
        let (title, title_id) = take_heading(&mut body, title);
        let description = take_line(&mut settings, "description", head.text(), typesetter, errors);
        let mut page = Self {
            text: Text { title, description, body },
            title_id,
            anchors,
            false_labels,
            may_be_draft,
            weight: settings.take("weight", "a number", Value::as_f64, errors),
            draft: settings.take("draft", "true or false", Value::as_bool, errors).unwrap_or(false),
            template: settings.take_text("template", errors),
            given: settings
                .take("given", "a list such as ['9', '4']", super::config::list_of_texts, errors)
                .unwrap_or_default(),
            ..Self::blank(path, String::new())
        };
        errors.extend(settings.values.keys().filter_map(|key| misspelling(&settings, key)));
        page.extra = settings.values;
        page.source = source;
        page.spliced = spliced;
        let place = |error: Diagnostic<Offsets>| {
            let span = page.span(error.span.clone());
            error.at(span)
        };
        page.diagnostics =
            diagnostics.into_iter().chain(more).chain(errors.drain(..).map(place)).collect();
        Ok((page, dialect.conditions.metadata))
    }

    /// A page with nothing on it yet.
    pub fn blank(path: &str, address: String) -> Self {
        let source = Source::new(path, String::new()).into();
        Self {
            spliced: Spliced::of(&source),
            source,
            path: path.into(),
            address,
            text: Text::default(),
            title_id: None,
            anchors: BTreeSet::new(),
            false_labels: BTreeSet::new(),
            short_title: None,
            unnumbered: false,
            aliases: Vec::new(),
            feed: None,
            weight: None,
            draft: false,
            may_be_draft: false,
            template: None,
            given: Vec::new(),
            extra: Map::new(),
            diagnostics: Vec::new(),
            log: Log::default(),
        }
    }

    /// Gives a page that has no title the one that the contents have for it, or else the name of its
    /// file or folder, which for the home page is `home`.
    pub fn ensure_title(&mut self, listed: Option<&[Node]>, home: &str, spells_out: bool) {
        if !self.text.title.is_empty() {
            return;
        }
        if let Some(listed) = listed {
            let words = markdown::plain_text(listed);
            if !self.hoist(|_, own| own.trim().eq_ignore_ascii_case(words.trim())) {
                self.text.title = listed.to_vec();
            }
            return;
        }
        let file = self.address.trim_end_matches(".html");
        let stem = self.folder_described().map_or(file, |folder| folder.trim_end_matches('/'));
        let name = match address::split(stem).1 {
            "" => home.into(),
            name if spells_out => address::as_title(name),
            name => name.into(),
        };
        self.text.title = vec![Node { kind: Kind::Text(name.into()), span: 0..0 }];
    }

    /// If this is a folder's page, the folder.
    pub fn folder_described(&self) -> Option<&str> {
        let (folder, name) = address::split(&self.address);
        (name == address::HOME).then_some(folder)
    }

    /// Whether the generator made this page, for a folder that has none.
    pub fn is_generated(&self) -> bool {
        address::page_stem(&self.path).is_none()
    }

    /// The place of one of its nodes.
    pub fn span(&self, range: Range<usize>) -> Span {
        self.spliced.span(range)
    }

    /// Takes the texts, and leaves what other pages may ask about.
    pub fn take_text(&mut self) -> Text {
        std::mem::take(&mut self.text)
    }

    /// Makes the first heading the title, if it is in no block and `fits` its level and words.
    pub fn hoist(&mut self, fits: impl Fn(u8, &str) -> bool) -> bool {
        let (body, mut at) = (&mut self.text.body, 0);
        while let Some(node) = body.get(at) {
            let close =
                if matches!(node.kind, Kind::Open(_)) { markdown::close_of(body, at) } else { at };
            if let Kind::Open(Tag::Heading(level, id)) = &node.kind {
                if !fits(*level, &markdown::plain_text(&body[at + 1..close])) {
                    break;
                }
                self.title_id = Some(id.to_string());
                self.text.title = body[at + 1..close].to_vec();
                body.drain(at..=close);
                return true;
            }
            at = close + 1;
        }
        false
    }
}

impl Sources for Files {
    fn source(&self, path: &str) -> Result<Arc<Source>, Refusal> {
        let text = String::from_utf8(self.stored(path)?).map_err(|_| {
            Refusal::input(format!("{path} is not UTF-8 text")).hint("save it again as UTF-8")
        })?;
        Ok(Source::new(self.name(path), text).into())
    }

    fn stored(&self, path: &str) -> Result<Vec<u8>, Refusal> {
        self.contents(path, LARGEST_SOURCE)
    }

    fn exists(&self, path: &str) -> bool {
        Files::exists(self, path)
    }

    fn among_pages(&self, path: &str) -> String {
        self.content(path)
    }
}

/// The line of a page's front matter that sets `key`.
pub fn line_of_setting(page: &Arc<Source>, key: &str) -> Span {
    Span::new(page, front::split(&page.text, &mut Vec::new()).0.span(key))
}

fn take_line(
    settings: &mut Settings,
    key: &str,
    source: &str,
    typesetter: &Typesetter,
    errors: &mut Vec<Diagnostic<Offsets>>,
) -> Vec<Node> {
    let Some(text) = settings.take_text(key, errors).filter(|text| !text.trim().is_empty()) else {
        return Vec::new();
    };
    markdown::parse_setting(&text, source, settings.onwards(key), typesetter, errors)
}

/// A `#` heading at the very top is the title, unless the front matter gives a different one.
fn take_heading(body: &mut Vec<Node>, title: Vec<Node>) -> (Vec<Node>, Option<String>) {
    let Some(Kind::Open(Tag::Heading(1, id))) = body.first().map(|node| &node.kind) else {
        return (title, None);
    };
    let close = markdown::close_of(body, 0);
    let heading = body[1..close].to_vec();
    if !title.is_empty() && markdown::plain_text(&title) != markdown::plain_text(&heading) {
        return (title, None);
    }
    let id = id.to_string();
    body.drain(..=close);
    (heading, Some(id))
}

/// Other keys are the author's own, but `darft = true` must not publish a page.
fn misspelling(settings: &Settings, key: &str) -> Option<Diagnostic<Offsets>> {
    let meant = meant(key)?;
    Some(
        Diagnostic::new(
            Code::InvalidSetting,
            settings.span(key),
            format!("there is no setting `{key}`"),
        )
        .hint(format!("did you mean `{meant}`?")),
    )
}

fn meant(key: &str) -> Option<&'static str> {
    let lower = key.to_lowercase();
    KEYS.into_iter().find(|known| {
        lower.get(..1) == known.get(..1) && strsim::damerau_levenshtein(&lower, known) <= 1
    })
}
