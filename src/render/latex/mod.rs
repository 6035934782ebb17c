//! Nodes to LaTeX, for the report and for exported tables.
//!
//! Whatever LaTeX cannot show is replaced by something visible, and gets a warning at its place.
//! The commands that are not LaTeX's own are defined in the template `report.tex`.

mod block;
mod exhibit;
mod formula;
mod reference;
mod table;
mod trace;

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

pub use exhibit::Attachment;
pub use reference::{label, url};
pub use trace::{Traced, Tracer};

use super::columns::LONG_WORD;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::document::{Content, Heading, List, Medium, Node, Nodes, Target, plain_text_for};
use crate::tex;

const HEADINGS: [&str; 5] = ["chapter", "section", "subsection", "subsubsection", "paragraph"];

/// The document that some LaTeX will be part of.
pub trait Setting {
    /// The id of a target, if it is in the document.
    fn find(&self, target: &Target) -> Option<String>;

    /// The level of a page's title, from 0.
    fn level(&self, page: usize) -> usize;
}

pub struct Writer<'a> {
    /// `None` for a fragment of somebody else's document, which has no links.
    setting: Option<&'a dyn Setting>,
    /// The page whose nodes are written. A result's own texts have none.
    pub page: Option<usize>,
    mode: Mode,
    /// The files that the output includes, by their addresses.
    pub attachments: BTreeMap<String, Attachment<'a>>,
    pub warnings: Vec<Diagnostic>,
    /// The characters that the warnings name.
    pub reported: BTreeSet<char>,
    /// With a setting, the output is not LaTeX until this has finished it.
    pub tracer: Tracer,
}

/// What the text is inside of.
#[derive(Clone, Copy, Default)]
struct Mode {
    /// A link or a copy, so there are no links or labels.
    bare: bool,
    /// A cell, caption or heading, so nothing is displayed or floats.
    inline: bool,
    /// A part of a figure, so nothing floats.
    boxed: bool,
    struck: bool,
    /// The share of the line that the parts beside this one take.
    taken: f64,
}

impl<'a> Writer<'a> {
    pub fn new(setting: Option<&'a dyn Setting>) -> Self {
        let (mode, attachments, warnings, reported, tracer) = Default::default();
        Self { setting, page: None, mode, attachments, warnings, reported, tracer }
    }

    pub fn nodes(&mut self, mut nodes: &'a [Node]) -> String {
        let (mut latex, mut last) = (String::new(), None);
        while let Some(first) = nodes.first() {
            if last.replace(first).is_some_and(|last| runs_on(last, first)) {
                latex.pop();
            }
            let (part, count) = self.element(nodes).unwrap_or_else(|| (self.traced(first), 1));
            latex += &part;
            nodes = &nodes[count..];
        }
        latex
    }

    /// A title or heading, to be shown again elsewhere.
    pub fn bare(&mut self, nodes: &'a [Node]) -> String {
        self.within(Mode { bare: true, inline: true, ..self.mode }, nodes)
    }

    fn inline(&mut self, nodes: &'a [Node]) -> String {
        self.within(Mode { inline: true, ..self.mode }, nodes)
    }

    fn within(&mut self, mode: Mode, nodes: &'a [Node]) -> String {
        let outer = std::mem::replace(&mut self.mode, mode);
        let latex = self.nodes(nodes);
        self.mode = outer;
        latex
    }

    /// A heading at a level from 0, with its plain text for the PDF's bookmarks.
    /// The `number` is a chapter's, such as `2.1`, or empty.
    pub fn heading(&mut self, level: usize, number: &str, title: &'a [Node]) -> String {
        let command = HEADINGS[level.min(HEADINGS.len() - 1)];
        let (short, full) = (self.bare(title), self.inline(title));
        let bookmark = tex::bookmark(&plain_text_for(Medium::Paper, title));
        let [short, full, bookmark] = [short, full, bookmark]
            .map(|title| if number.is_empty() { title } else { format!("{number} {title}") });
        match short == full && full == bookmark {
            true => format!("\\{command}{{{full}}}"),
            false => {
                format!("\\{command}[{{\\texorpdfstring{{{short}}}{{{bookmark}}}}}]{{{full}}}")
            }
        }
    }

    /// Text is escaped, and gives TeX nothing to stumble on.
    fn traced(&mut self, node: &'a Node) -> String {
        let latex = self.node(node);
        let is_traced = node.is_block()
            || matches!(node.content, Content::Math(_) | Content::Image(_) | Content::Html(_));
        match is_traced && self.setting.is_some() {
            true => self.tracer.bracket(latex, &node.span),
            false => latex,
        }
    }

    fn node(&mut self, node: &'a Node) -> String {
        let span = &node.span;
        match &node.content {
            _ if !node.is_for(Medium::Paper) => {
                node.ids().into_iter().map(|id| self.anchor(Some(id))).collect()
            }
            Content::Text(words) if self.mode.struck => {
                let struck = |word| format!("\\strike{{{}}}", text(word));
                self.checked(span, words.split([' ', '\n']).map(struck).join(" "))
            }
            Content::Text(words) => self.checked(span, words.split('\n').map(text).join("\n")),
            Content::Code(words) => self.checked(span, format!("\\texttt{{{}}}", code(words))),
            Content::Math(math) => self.math(math, span),
            Content::Html(html) => self.raw(html, span),
            Content::Break => "\\leavevmode\\newline\n".into(),
            Content::Task(done) => format!("$\\{}$ ", if *done { "boxtimes" } else { "square" }),
            Content::NoteMark(number) => self.note_mark(number),
            Content::Emphasis(inside) => format!("\\emph{{{}}}", self.nodes(inside)),
            Content::Strong(inside) => format!("\\textbf{{{}}}", self.nodes(inside)),
            Content::Strike(inside) => self.within(Mode { struck: true, ..self.mode }, inside),
            Content::Span(span) => self.span(&span.0, &span.1),
            Content::Link(link) => self.link(link),
            Content::Claim(claim) => self.claim(claim, span),
            Content::Reference(reference) => self.reference(reference),
            Content::Citation(citation) => self.citation(citation),
            Content::Brackets(inside) => self.within(Mode { struck: false, ..self.mode }, inside),
            Content::Image(image) => {
                self.anchor(image.id.as_deref())
                    + &self.image(image, None, &image.alternative, span)
            }
            Content::Paragraph(inside) => self.nodes(inside) + "\n\n",
            Content::Heading(heading) => self.section(heading),
            Content::Quote(inside) => items(&format!("\\item\\relax {}", self.nodes(inside))),
            Content::List(list) => self.list(list),
            Content::CodeBlock(code) => self.listing(code, span),
            // The report has one list, at its end.
            Content::Works(_) => String::new(),
            Content::Rule => "\\separator\n\n".into(),
            Content::Grid(grid) => self.grid(grid).display("", false, 1.0 - self.mode.taken),
            Content::Figure(figure) => self.figure(figure, span),
            Content::Block(block) => self.block(block),
            Content::Note(note) => {
                let (number, body) = (&note.0, self.nodes(&note.1));
                let anchor = self.anchor(Some(&format!("note:{number}")));
                format!("\\begin{{note}}{{{number}}}{anchor}\n{body}\\end{{note}}\n\n")
            }
        }
    }

    fn section(&mut self, Heading { level, id, text }: &'a Heading) -> String {
        let page = self.setting.zip(self.page).map(|(setting, page)| setting.level(page));
        let level = page.unwrap_or(HEADINGS.len()) + usize::from(*level).max(2) - 1;
        format!("{}{}\n\n", self.heading(level, "", text), self.label(Some(id)))
    }

    fn list(&mut self, list: &'a List) -> String {
        let item = |(index, item): (u64, &'a Nodes)| {
            let mark =
                list.first.map_or("\\textbullet".into(), |first| format!("{}.", first + index));
            format!("\\item[{mark}] {}\n", self.nodes(item).trim_end())
        };
        items(&(0..).zip(&list.items).map(item).join(""))
    }

    fn here(&self, id: &str) -> Option<Target> {
        Some(Target::Page(self.page?, Some(id.into())))
    }

    /// Warns of the characters in `latex` that LaTeX cannot take, at the first of them in `span`.
    fn checked(&mut self, span: &Span, latex: String) -> String {
        if let Some(complaint) = tex::complaint(&latex).filter(|_| self.page.is_some()) {
            let foreign = tex::foreign(&latex);
            let first = span.text().find(foreign[0]).map(|at| span.part(at..at + 1));
            self.warn(Diagnostic::new(
                Code::Printing,
                first.unwrap_or_else(|| span.clone()),
                complaint,
            ));
            self.reported.extend(foreign);
        }
        latex
    }

    /// A result's own texts have no place at which the author could be warned.
    fn warn(&mut self, error: Diagnostic) {
        self.warnings.extend(self.page.map(|_| error.warning()));
    }
}

/// Whether two paragraphs are one to TeX. Markdown sets a formula apart within a sentence.
fn runs_on(last: &Node, next: &Node) -> bool {
    let (Content::Paragraph(last), Content::Paragraph(next)) = (&last.content, &next.content)
    else {
        return false;
    };
    let is_display =
        |node: &Node| matches!(&node.content, Content::Math(math) if math.formula.display);
    let is_blank =
        |node: &&Node| matches!(&node.content, Content::Text(text) if text.trim().is_empty());
    match next.first().map(|first| (first, &first.content)) {
        Some((_, Content::Text(words))) => {
            words.starts_with(char::is_lowercase)
                && last.iter().rfind(|node| !is_blank(node)).is_some_and(is_display)
        }
        first => first.is_some_and(|(first, _)| is_display(first)),
    }
}

fn items(body: &str) -> String {
    format!("\\begin{{items}}\n{body}\\end{{items}}\n\n")
}

/// Text in which even a very long word cannot run off the page.
pub fn text(text: &str) -> String {
    let word = |word: &str| match word.chars().count() > LONG_WORD {
        true => {
            let parts = word.split_inclusive(|c: char| c.is_ascii_punctuation() || c == '\u{2009}');
            let pieces = parts.flat_map(|part| {
                let characters = part.chars().collect_vec();
                let size = if characters.len() > LONG_WORD { 3 } else { LONG_WORD };
                characters.chunks(size).map(String::from_iter).collect_vec()
            });
            pieces.map(|piece| tex::text(&piece)).join("\\allowbreak{}")
        }
        false => tex::text(word),
    };
    text.split(' ').map(word).join(" ")
}

/// Text for a typewriter font, with straight quotation marks.
pub fn code(source: &str) -> String {
    source.replace('\t', "    ").split('\'').map(text).join("\\textquotesingle{}")
}
