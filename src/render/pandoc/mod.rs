//! Nodes to pandoc's syntax tree, in JSON, from which pandoc makes a Word document.
//!
//! A tree needs no escaping, and pandoc reads no file for it: each picture is a `data:` URL.

mod block;
mod exhibit;
mod table;

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::{Value as Json, json};

pub use block::styled;
pub use table::value;

use super::latex::Setting;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::document::{Content, Document, Html, Math, Medium, Node, Role, Target, plain_text_for};
use crate::tex;

/// The elements of HTML, and the classes of a span, that pandoc has a node for.
#[rustfmt::skip]
const STYLES: [(&str, &str); 10] = [
    ("sup", "Superscript"), ("sub", "Subscript"), ("b", "Strong"), ("strong", "Strong"), ("i", "Emph"),
    ("em", "Emph"), ("u", "Underline"), ("ins", "Underline"), ("underline", "Underline"), ("smallcaps", "SmallCaps"),
];

pub struct Writer<'a> {
    document: &'a Document,
    setting: &'a dyn Setting,
    /// The page whose nodes are written. A result's own texts have none.
    page: Option<usize>,
    /// The page's footnotes that no mark has placed yet, by their numbers.
    notes: BTreeMap<&'a str, &'a [Node]>,
    /// While this is set, the output is inside a link or is a copy, so it has no links or ids.
    is_bare: bool,
    pub warnings: Vec<Diagnostic>,
    /// The TeX that was written for each formula of the pages, by which pandoc names it in a warning.
    pub formulas: Vec<(String, Span)>,
}

pub fn node(kind: &str, content: Json) -> Json {
    json!({ "t": kind, "c": content })
}

pub fn text(text: &str) -> Json {
    node("Str", text.replace('\n', " ").replace(char::is_control, " ").into())
}

pub fn code(text: &str) -> Json {
    node("Code", json!([attributes("", None), text]))
}

/// An id, which may be empty, and the name of a style in Word.
pub fn attributes(id: &str, style: Option<&str>) -> Json {
    json!([id, [], style.map(|style| ["custom-style", style]).as_slice()])
}

pub fn link(url: &str, words: Vec<Json>) -> Json {
    node("Link", json!([attributes("", None), words, [url, ""]]))
}

fn formula(tex: &str, is_display: bool) -> Json {
    node("Math", json!([{ "t": if is_display { "DisplayMath" } else { "InlineMath" } }, tex]))
}

impl<'a> Writer<'a> {
    pub fn new(document: &'a Document, setting: &'a dyn Setting) -> Self {
        let (page, notes, is_bare, warnings, formulas) = Default::default();
        Self { document, setting, page, notes, is_bare, warnings, formulas }
    }

    pub fn turn_to(&mut self, page: Option<usize>) -> &mut Self {
        if std::mem::replace(&mut self.page, page) != page {
            let body = page.map_or(&[][..], |page| &self.document.pages[page].body);
            let note = |node: &'a Node| match &node.content {
                Content::Note(note) => Some((&*note.0, &*note.1)),
                _ => None,
            };
            self.notes = body.iter().filter_map(note).collect();
        }
        self
    }

    /// A title or heading, to be shown again elsewhere.
    pub fn bare(&mut self, nodes: &'a [Node]) -> Vec<Json> {
        let outer = std::mem::replace(&mut self.is_bare, true);
        let inlines = self.inlines(nodes);
        self.is_bare = outer;
        inlines
    }

    pub fn inlines(&mut self, mut nodes: &'a [Node]) -> Vec<Json> {
        let mut all = Vec::new();
        while let Some(first) = nodes.first() {
            let (inlines, count) = self.element(nodes).unwrap_or_else(|| (self.inline(first), 1));
            all.extend(inlines);
            nodes = &nodes[count..];
        }
        all
    }

    fn inline(&mut self, at: &'a Node) -> Vec<Json> {
        let one = match &at.content {
            _ if !at.is_for(Medium::Paper) => return Vec::new(),
            Content::Text(words) => text(words),
            Content::Code(words) => code(words),
            Content::Math(math) => self.math(math, &at.span),
            Content::Html(html) => return self.raw(html, &at.span),
            Content::Break => json!({ "t": "LineBreak" }),
            Content::Task(is_done) => text(if *is_done { "☒ " } else { "☐ " }),
            Content::NoteMark(_) if self.is_bare => return Vec::new(),
            Content::NoteMark(number) => {
                // Word has no second mark for one note, so the note is repeated. It cannot hold itself.
                let Some((number, note)) = self.notes.remove_entry(&**number) else {
                    return Vec::new();
                };
                let blocks = self.blocks(note);
                self.notes.insert(number, note);
                node("Note", blocks.into())
            }
            Content::Emphasis(inside) => node("Emph", self.inlines(inside).into()),
            Content::Strong(inside) => node("Strong", self.inlines(inside).into()),
            Content::Strike(inside) => node("Strikeout", self.inlines(inside).into()),
            Content::Span(span) => {
                let words = [self.anchor(span.0.id.as_deref()), self.inlines(&span.1)].concat();
                let Some((_, kind)) = STYLES.iter().find(|(class, _)| span.0.has(class)) else {
                    return words;
                };
                node(kind, words.into())
            }
            Content::Link(link) => {
                let words = self.bare(&link.text);
                let is_lost = self.setting.find(&link.target).is_none();
                return match link.unnamed_file().filter(|_| is_lost) {
                    Some(file) => [words, vec![text(" ("), code(file), text(")")]].concat(),
                    None => self.linked(&link.target, words),
                };
            }
            Content::Claim(claim) => {
                let fact = &claim.quote().fact;
                let words = match claim.role {
                    Role::Value => vec![table::value(&fact.value)],
                    Role::Erratum => [self.bare(&claim.text), vec![text(" [sic]")]].concat(),
                    _ => self.bare(&claim.text),
                };
                let subject =
                    fact.evidence.subject.as_ref().map(|subject| text(&format!(" ({subject})")));
                return words.into_iter().chain(subject).collect();
            }
            Content::Reference(reference) => {
                let words = match &reference.heading {
                    Some(heading) => {
                        [vec![text("“")], self.bare(heading), vec![text("”")]].concat()
                    }
                    None if reference.short => vec![text(&reference.label.short("\u{a0}"))],
                    None => vec![text(&reference.label.name("\u{a0}"))],
                };
                return self.linked(&reference.target, words);
            }
            Content::Citation(citation) if self.is_bare => return self.bare(&citation.text),
            Content::Citation(citation) => {
                link(&format!("#{}", citation.work.id()), self.bare(&citation.text))
            }
            Content::Brackets(inside) | Content::Paragraph(inside) => return self.inlines(inside),
            Content::Image(image) => return self.image(image, &image.alternative, &at.span),
            Content::Figure(figure) => return self.pictures(figure, &at.span).concat(),
            _ => text(&plain_text_for(Medium::Paper, std::slice::from_ref(at))),
        };
        vec![one]
    }

    /// If `nodes` start with an element such as `<sup>`, that as pandoc's, and how many nodes it is.
    fn element(&mut self, nodes: &'a [Node]) -> Option<(Vec<Json>, usize)> {
        let (name, inside) = super::element(nodes, &STYLES.map(|style| style.0))?;
        Some((vec![node(STYLES[name].1, self.inlines(inside).into())], inside.len() + 2))
    }

    /// Word cannot number a formula, so the number is its last part.
    fn math(
        &mut self,
        Math { formula: math, fillings, id, label, .. }: &'a Math,
        span: &Span,
    ) -> Json {
        let words = |index: usize| {
            let nodes =
                fillings.get(index).map_or(&[][..], |filling| std::slice::from_ref(&filling.node));
            plain_text_for(Medium::Paper, nodes)
        };
        let number = label.map(|label| format!("\\text{{\u{2003}\u{2003}({})}}", label.short(" ")));
        let tex =
            tex::hole::filled(&tex::for_pandoc(&math.tex), words) + &number.unwrap_or_default();
        self.formulas.extend(self.page.map(|_| (tex.clone(), span.clone())));
        let ids =
            fillings.iter().map(|filling| &filling.id).chain([id]).map(|id| self.id(id.as_deref()));
        let named = |inside, id: String| node("Span", json!([attributes(&id, None), [inside]]));
        ids.filter(|id| !id.is_empty()).fold(formula(&tex, math.display), named)
    }

    /// Its pictures, and then its words.
    fn raw(&mut self, Html { raw, pictures, .. }: &'a Html, span: &Span) -> Vec<Json> {
        if ["<br>", "<br/>", "<br />"].contains(&raw.html.trim()) {
            return vec![json!({ "t": "LineBreak" })];
        }
        let words = raw.text.split_whitespace().join(" ");
        let paths = pictures.iter().flatten();
        let shown = paths.filter_map(|(path, _)| self.file(path, "", None)).collect_vec();
        if !words.is_empty() || shown.len() < pictures.len() {
            let message = "Word cannot show raw HTML, and has only its words and pictures";
            self.warn(span, message, "write it in Markdown");
        }
        let anchors = raw.ids.iter().flat_map(|id| self.anchor(Some(&raw.html[id.clone()])));
        anchors.chain(shown).chain((!words.is_empty()).then(|| text(&words))).collect()
    }

    /// The id in the report of something on this page, or an empty text.
    fn id(&self, id: Option<&str>) -> String {
        let (Some(page), Some(id), false) = (self.page, id, self.is_bare) else {
            return String::new();
        };
        self.setting.find(&Target::Page(page, Some(id.into()))).unwrap_or_default()
    }

    fn anchor(&self, id: Option<&str>) -> Vec<Json> {
        let id = Some(self.id(id)).filter(|id| !id.is_empty());
        id.map(|id| node("Span", json!([attributes(&id, None), []]))).into_iter().collect()
    }

    fn linked(&self, target: &Target, words: Vec<Json>) -> Vec<Json> {
        let url = match target {
            Target::External(url) => Some(url.clone()),
            _ => self.setting.find(target).map(|id| format!("#{id}")),
        };
        match url.filter(|_| !self.is_bare) {
            Some(url) => vec![link(&url, words)],
            None => words,
        }
    }

    fn warn(&mut self, span: &Span, message: &str, hint: &str) {
        let warning = Diagnostic::new(Code::Printing, span.clone(), message).hint(hint).warning();
        self.warnings.extend(self.page.map(|_| warning));
    }
}
