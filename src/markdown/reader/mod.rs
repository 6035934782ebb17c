//! Turns Markdown's events into nodes, putting back the formulas and fences that were masked.

mod fences;

use std::borrow::Cow;
use std::ops::Range;

use pulldown_cmark::{self as cmark, CodeBlockKind, Event, LinkType, Options, Parser, TagEnd};

use super::delimiters::looks_like_tex;
use super::mask::{Masked, OPTIONS};
use super::prose::{Prose, is_directive};
use super::{Dialect, Image, Kind, Link, Node, Raw, Tag, markup_error, math};
use crate::diagnostic::{Diagnostic, Offsets};
use crate::tex::{Typesetter, without_entities};

/// The deepest nesting of lists, quotes, blocks and emphasis.
pub const DEEPEST: usize = 100;

pub fn read(
    source: &str,
    start: usize,
    masked: &Masked,
    dialect: &Dialect,
    typesetter: &Typesetter,
    diagnostics: &mut Vec<Diagnostic<Offsets>>,
) -> Vec<Node> {
    let mut builder = NodeBuilder {
        source,
        masked,
        dialect,
        typesetter: Cow::Borrowed(typesetter),
        diagnostics,
        nodes: Vec::new(),
        open: Vec::new(),
        prose: Prose::default(),
        verbatim: None,
    };
    let mut options = OPTIONS;
    options.set(Options::ENABLE_SMART_PUNCTUATION, !dialect.straight_punctuation);
    for (event, span) in Parser::new_ext(&masked.text[start..], options).into_offset_iter() {
        let span = start + span.start..start + span.end;
        if builder.open.len() > DEEPEST {
            builder
                .diagnostics
                .push(markup_error(span, format!("this is nested more than {DEEPEST} deep")));
            while !builder.open.is_empty() {
                builder.close(source.len()..source.len());
            }
            break;
        }
        builder.event(event, span);
    }
    builder.close_blocks(source.len());
    builder.nodes
}

struct NodeBuilder<'a> {
    source: &'a str,
    masked: &'a Masked<'a>,
    dialect: &'a Dialect,
    /// With the macros that the page has defined so far.
    typesetter: Cow<'a, Typesetter>,
    diagnostics: &'a mut Vec<Diagnostic<Offsets>>,
    nodes: Vec<Node>,
    /// The indices of the nodes that are not closed yet.
    open: Vec<usize>,
    prose: Prose,
    /// What follows the fence, and the text so far, of a block of code or HTML.
    verbatim: Option<(String, String)>,
}

impl NodeBuilder<'_> {
    fn event(&mut self, event: Event, span: Range<usize>) {
        match event {
            Event::Start(cmark::Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                self.verbatim = Some((info.into_string(), String::new()));
            }
            Event::Start(cmark::Tag::CodeBlock(_) | cmark::Tag::HtmlBlock) => {
                self.verbatim = Some(Default::default())
            }
            Event::End(TagEnd::CodeBlock)
                if let Some((_, tex)) =
                    self.verbatim.take_if(|(info, _)| info.trim() == "math") =>
            {
                let fence = self.source[span.clone()].find('\n').map_or(0, |end| end + 1);
                let math = math::set(
                    &mut self.typesetter,
                    &tex,
                    true,
                    span.start + fence..span.end,
                    self.diagnostics,
                );
                self.open(Tag::Paragraph, span.clone());
                math.into_iter()
                    .for_each(|math| self.push(Kind::Formula(math.into()), span.clone()));
                self.close(span);
            }
            Event::End(TagEnd::CodeBlock) => {
                let (info, text) = self.verbatim.take().unwrap_or_default();
                self.code(&info, text, span);
            }
            Event::End(TagEnd::HtmlBlock) => {
                let (_, html) = self.verbatim.take().unwrap_or_default();
                self.html_block(&html, span);
            }
            Event::Text(text) | Event::Html(text) => match &mut self.verbatim {
                Some((_, verbatim)) => *verbatim += &text,
                None => self.text(&text, span),
            },
            Event::Start(tag) => self.open(convert(tag), span),
            Event::End(tag) => {
                self.close_blocks(span.end);
                if tag == TagEnd::TableRow {
                    self.check_row(&span);
                }
                self.close(span);
            }
            Event::SoftBreak if self.dialect.hard_breaks => self.push(Kind::Break, span),
            Event::SoftBreak => self.prose.push("\n", span),
            Event::InlineHtml(html) => self.html(html.into_string(), span),
            Event::Code(code) => {
                let named = code.strip_prefix("#!").filter(|_| self.dialect.named_inline_code);
                let named = named
                    .filter(|rest| !rest.starts_with('/'))
                    .and_then(|rest| rest.split_once(' '));
                self.push(Kind::Code(named.map_or(&*code, |(_, code)| code).into()), span)
            }
            Event::FootnoteReference(name) => self.push(Kind::NoteMark(name.as_ref().into()), span),
            Event::HardBreak => self.push(Kind::Break, span),
            Event::TaskListMarker(ticked) => self.push(Kind::Task(ticked), span),
            Event::Rule => match first_in(&self.masked.fences, &span) {
                Some(fence) => self.fence(fence),
                None => self.push(Kind::Rule, span),
            },
            Event::InlineMath(_) | Event::DisplayMath(_) => unreachable!("formulas are masked"),
        }
    }

    fn push(&mut self, kind: Kind, span: Range<usize>) {
        self.prose.flush(self.source, &mut self.nodes, self.diagnostics);
        self.nodes.push(Node { kind, span });
    }

    fn open(&mut self, tag: Tag, span: Range<usize>) {
        self.push(Kind::Open(tag), span);
        self.open.push(self.nodes.len() - 1);
    }

    fn close(&mut self, span: Range<usize>) {
        self.push(Kind::Close, span);
        self.open.pop();
    }

    fn text(&mut self, text: &str, mut span: Range<usize>) {
        let whole = span.clone();
        while let Some(formula) = first_in(&self.masked.formulas, &span) {
            self.prose.push(&self.source[span.start..formula.start], span.start..formula.start);
            let quotes = self
                .open
                .iter()
                .filter(|&&at| matches!(self.nodes[at].kind, Kind::Open(Tag::Quote)))
                .count();
            let typeset = math::read(
                &mut self.typesetter,
                self.source,
                formula.clone(),
                quotes,
                self.diagnostics,
            );
            span.start = formula.end.min(span.end);
            typeset
                .into_iter()
                .for_each(|math| self.push(Kind::Formula(math.into()), formula.clone()));
        }
        self.prose.push(if span == whole { text } else { &self.source[span.clone()] }, span);
    }

    fn html_block(&mut self, html: &str, span: Range<usize>) {
        let mut done = 0;
        for formula in math::in_html(html, self.dialect) {
            let place = |part: &Range<usize>| span.start + part.start..span.start + part.end;
            self.html(html[done..formula.start].into(), place(&(done..formula.start)));
            let tex = without_entities(&html[formula.clone()]);
            let (length, display) = super::delimiters::delimiter(&tex);
            let inside = &tex[length..tex.len() - length];
            let math =
                math::set(&mut self.typesetter, inside, display, place(&formula), self.diagnostics);
            math.into_iter()
                .for_each(|math| self.push(Kind::Formula(math.into()), place(&formula)));
            done = formula.end;
        }
        self.html(html[done..].into(), span.start + done..span.end);
    }

    fn html(&mut self, html: String, span: Range<usize>) {
        let raw = Raw::scan(html);
        let directives =
            |text: &str| text.split("](").skip(1).filter(|rest| is_directive(rest)).count();
        let formulas = |text: &str| {
            let between = text.split('$').skip(1).take(text.matches('$').count().saturating_sub(1));
            between.filter(|inside| inside.trim() == *inside && looks_like_tex(inside)).count()
        };
        let unchecked = directives(&raw.text) > directives(&raw.code);
        if unchecked || (!self.dialect.plain_dollars && formulas(&raw.text) > formulas(&raw.code)) {
            let what = if unchecked {
                "claim in it would not be checked"
            } else {
                "formula in it would show as typed"
            };
            let message = format!("Markdown does not look inside this HTML, so a {what}");
            let error = markup_error(span.clone(), message);
            self.diagnostics.push(error.hint("put a blank line between the tag and the Markdown"));
        }
        self.push(Kind::Html(raw.into()), span);
    }

    /// Markdown drops the cells that a row has beyond those of the head.
    fn check_row(&mut self, row: &Range<usize>) {
        let last_cell = self.nodes.last().map_or(row.end, |cell| cell.span.end.min(row.end));
        if self
            .source
            .get(last_cell..row.end)
            .is_some_and(|rest| rest.contains(|c: char| c != '|' && !c.is_whitespace()))
        {
            let error = markup_error(
                last_cell..row.end,
                "this row has more cells than the table has columns",
            );
            self.diagnostics.push(error.hint(r"write `\|` for a bar inside a cell"));
        }
    }
}

/// The first of some sorted ranges that starts within `span`.
fn first_in(sorted: &[Range<usize>], span: &Range<usize>) -> Option<Range<usize>> {
    sorted
        .get(sorted.partition_point(|found| found.start < span.start))
        .filter(|found| found.start < span.end)
        .cloned()
}

fn convert(tag: cmark::Tag) -> Tag {
    match tag {
        cmark::Tag::Heading { level, .. } => Tag::Heading(level as u8, "".into()),
        cmark::Tag::BlockQuote(_) => Tag::Quote,
        cmark::Tag::List(first) => Tag::List(first),
        cmark::Tag::Item => Tag::Item,
        cmark::Tag::FootnoteDefinition(name) => Tag::Note(name.as_ref().into()),
        cmark::Tag::Table(alignments) => Tag::Table(alignments.into()),
        cmark::Tag::TableHead => Tag::Head,
        cmark::Tag::TableRow => Tag::Row,
        cmark::Tag::TableCell => Tag::Cell,
        cmark::Tag::Emphasis => Tag::Emphasis,
        cmark::Tag::Strong => Tag::Strong,
        cmark::Tag::Strikethrough => Tag::Strike,
        cmark::Tag::Link { link_type, dest_url, title, .. } => {
            let scheme = if link_type == LinkType::Email { "mailto:" } else { "" };
            Tag::Link(
                Link { destination: format!("{scheme}{dest_url}"), title: title.into_string() }
                    .into(),
            )
        }
        cmark::Tag::Image { dest_url, title, .. } => {
            let link = Link { destination: dest_url.into_string(), title: title.into_string() };
            Tag::Image(Image { link, id: None, width: None, description: None }.into())
        }
        // The other tags belong to options that are off.
        _ => Tag::Paragraph,
    }
}
