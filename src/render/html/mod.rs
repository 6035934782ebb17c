//! Nodes to HTML. One writer serves the site's pages and the report; a [`Setting`] says how each
//! of them spells ids and links.

mod block;
mod card;
mod code;
mod exhibit;
mod highlight;
mod link;
mod paper;
mod reference;
mod table;

use std::collections::BTreeSet;
use std::fmt::Write;

use crate::document::{Content, Heading, Label, List, Math, Medium, Node, Target};

/// Browsers would otherwise start a line with one of these, after a formula.
const CLINGING: [char; 9] = ['.', ',', ';', ':', '!', '?', ')', '-', '’'];

/// The document that some HTML will be part of.
pub trait Setting {
    /// The URL of a target, or `None` if this document cannot link to it.
    fn href(&self, target: &Target) -> Option<String>;

    /// The id here of something whose id on its own page is `id`.
    fn id(&self, id: &str) -> String {
        id.into()
    }

    /// The URL of an image.
    fn src(&self, target: &Target) -> Option<String> {
        self.href(target)
    }

    /// The URL of a file that a result read, if that file is published.
    fn input(&self, _path: &str) -> Option<String> {
        None
    }

    /// How many levels each heading is moved down.
    fn depth(&self) -> u8 {
        0
    }

    /// One of the theme's words in the site's language.
    fn word<'a>(&'a self, english: &'a str) -> &'a str {
        english
    }

    /// Whether figures come with players and downloads.
    fn is_interactive(&self) -> bool {
        true
    }
}

pub struct Writer<'a> {
    setting: &'a dyn Setting,
    out: String,
    /// While this is set, the output is itself inside a link or is a copy, so it has no links or ids.
    bare: bool,
    /// While this is set, the output is in a table on paper, where a long word must break.
    breaks_words: bool,
    marked_notes: BTreeSet<String>,
    tab_sets: usize,
    /// The attributes that the next link or image takes, as from the span round it.
    attached: String,
    /// The theme's scripts that the output asks for.
    pub scripts: BTreeSet<&'static str>,
}

impl<'a> Writer<'a> {
    pub fn new(setting: &'a dyn Setting) -> Self {
        let (out, marked_notes, attached, scripts) = Default::default();
        Self {
            setting,
            out,
            bare: false,
            breaks_words: false,
            marked_notes,
            tab_sets: 0,
            attached,
            scripts,
        }
    }

    pub fn html(&mut self, nodes: &[Node]) -> String {
        self.capture(|writer| writer.nodes(nodes))
    }

    /// A title or heading, to be shown inside a link.
    pub fn bare_html(&mut self, nodes: &[Node]) -> String {
        self.capture(|writer| writer.bare(|writer| writer.nodes(nodes)))
    }

    fn capture(&mut self, write: impl FnOnce(&mut Self)) -> String {
        let outer = std::mem::take(&mut self.out);
        write(self);
        std::mem::replace(&mut self.out, outer)
    }

    fn bare(&mut self, write: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.bare, true);
        write(self);
        self.bare = outer;
    }

    fn nodes(&mut self, mut nodes: &[Node]) {
        while let [node, rest @ ..] = nodes {
            nodes = rest;
            if let Content::Math(math) = &node.content
                && let Some(Content::Text(text)) = rest.first().map(|next| &next.content)
                && !math.formula.display
                && text.starts_with(CLINGING)
            {
                let (mark, text) =
                    text.split_at(text.len() - text.trim_start_matches(CLINGING).len());
                self.out += "<span class=\"tight\">";
                self.math(math);
                put!(self, "{mark}</span>{}", Escaped(text));
                nodes = &rest[1..];
            } else {
                self.node(node);
            }
        }
    }

    fn node(&mut self, node: &Node) {
        match &node.content {
            _ if !node.is_for(self.medium()) => self.only_ids(node),
            Content::Text(text) => self.text(text),
            Content::Code(code) => {
                self.out += "<code>";
                self.text(code);
                self.out += "</code>";
            }
            Content::Math(math) => self.math(math),
            Content::Html(html) => self.raw(html),
            Content::Break => self.out += "<br>\n",
            Content::Task(is_done) => {
                let (name, state) = if *is_done { ("Done", " checked") } else { ("Not done", "") };
                put!(
                    self,
                    r#"<input type="checkbox" aria-label="{}" disabled{state}> "#,
                    self.word(name)
                )
            }
            Content::NoteMark(number) => self.note_mark(number),
            Content::Emphasis(inside) => self.wrap("<em>", inside, "</em>"),
            Content::Strong(inside) => self.wrap("<strong>", inside, "</strong>"),
            Content::Strike(inside) => self.wrap("<del>", inside, "</del>"),
            Content::Span(span) => self.span(&span.0, &span.1),
            Content::Link(link) => self.link(link),
            Content::Claim(claim) => self.claim(claim),
            Content::Reference(reference) => self.reference(reference),
            Content::Citation(citation) => self.citation(citation),
            Content::Brackets(inside) => self.nodes(inside),
            Content::Image(image) => self.image(image, &image.alternative, image.id.as_deref()),
            Content::Paragraph(inside) => self.wrap("<p>", inside, "</p>\n"),
            Content::Heading(heading) => self.heading(heading),
            Content::Quote(inside) => self.wrap("<blockquote>\n", inside, "</blockquote>\n"),
            Content::List(list) => self.list(list),
            Content::CodeBlock(code) => self.code(code),
            Content::Works(works) => self.works(works),
            Content::Rule => self.out += "<hr>\n",
            Content::Grid(grid) => self.grid(grid),
            Content::Figure(figure) => self.figure(figure),
            Content::Block(block) => self.block(block),
            Content::Note(note) => self.note(&note.0, &note.1),
        }
    }

    /// One of the theme's words, as HTML.
    fn word(&self, english: &str) -> String {
        Escaped(self.setting.word(english)).to_string()
    }

    /// `Figure 7`, as HTML.
    fn name(&self, label: Label, space: &str) -> String {
        format!("{}{space}{}", self.word(label.kind.name), label.short(space))
    }

    fn medium(&self) -> Medium {
        if self.setting.is_interactive() { Medium::Screen } else { Medium::Paper }
    }

    /// All that is left of what is for the other medium.
    fn only_ids(&mut self, node: &Node) {
        node.ids().into_iter().for_each(|id| put!(self, "<span{}></span>", self.id(Some(id))));
    }

    fn heading(&mut self, Heading { level, id, text }: &Heading) {
        let level = (level + self.setting.depth()).min(6);
        put!(self, "<h{level}{}>", self.id(Some(id)));
        self.nodes(text);
        put!(self, "</h{level}>\n");
    }

    fn list(&mut self, list: &List) {
        match list.first {
            None => self.out += "<ul>\n",
            Some(1) => self.out += "<ol>\n",
            Some(first) => put!(self, "<ol start=\"{first}\">\n"),
        }
        list.items.iter().for_each(|item| self.wrap("<li>", item, "</li>\n"));
        self.out += if list.first.is_some() { "</ol>\n" } else { "</ul>\n" };
    }

    fn wrap(&mut self, start: &str, inside: &[Node], end: &str) {
        self.out += start;
        self.nodes(inside);
        self.out += end;
    }

    fn text(&mut self, text: &str) {
        match self.breaks_words {
            true => self.breakable(text),
            false => put!(self, "{}", Escaped(text)),
        }
    }

    /// An `id` attribute with its leading space, or nothing.
    fn id(&self, id: Option<&str>) -> String {
        id.filter(|_| !self.bare)
            .map_or(String::new(), |id| format!(" id=\"{}\"", Escaped(&self.setting.id(id))))
    }

    fn math(&mut self, math @ Math { formula, id, label, .. }: &Math) {
        if !formula.display {
            self.fitted(math);
            return self.claim_marks(math);
        }
        put!(
            self,
            "<span class=\"equation\"{}><span class=\"scroll\" tabindex=\"0\">",
            self.id(id.as_deref())
        );
        self.fitted(math);
        self.out += "</span>";
        self.claim_marks(math);
        if let Some(label) = label {
            put!(self, "<span class=\"number\">({})</span>", label.number());
        }
        self.out += "</span>";
    }
}

/// What must follow a length in CSS: a bare number is in pixels.
fn missing_unit(length: &str) -> &'static str {
    if length.ends_with(|c: char| c.is_ascii_digit()) { "px" } else { "" }
}

/// Text that stays text in an element or in a quoted attribute.
pub struct Escaped<'a>(pub &'a str);

impl std::fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        pulldown_cmark_escape::escape_html(pulldown_cmark_escape::FmtWriter(f), self.0)
    }
}

/// Appends formatted text to a writer's output, which cannot fail.
macro_rules! put {
    ($writer:expr, $($format:tt)*) => {{
        let mut out = std::mem::take(&mut $writer.out);
        let _ = out.write_fmt(format_args!($($format)*));
        $writer.out = out;
    }};
}
use put;
