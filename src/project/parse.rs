//! From a file to a page: its front matter, what it inherits, its expanded text, and its syntax.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::notebook::Notebook;
use super::{Importer, Page, Text};
use crate::diagnostic::{Code, Diagnostic, Offsets, Refusal, Source};
use crate::files::{Files, LARGEST_SOURCE, address};
use crate::markdown::front::{Settings, scalar};
use crate::markdown::{self, Dialect, Expansion, Kind, Node, Sources, Spliced, Syntax, Tag};
use crate::tex::Typesetter;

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
            draft: settings.take("draft", "true or false", Value::as_bool, errors).unwrap_or(false)
                || settings.values.get("published") == Some(&Value::Bool(false)),
            template: settings.take_text("template", errors),
            given: settings
                .take(
                    "given",
                    "a list such as ['9', '4']",
                    |list| list.as_array()?.iter().map(scalar).collect(),
                    errors,
                )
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
