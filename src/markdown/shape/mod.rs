//! Gives attributes, titles and captions to the nodes that they belong to, and sets figures apart
//! from their paragraphs.

mod blocks;
mod images;
mod spans;

use std::iter::Peekable;
use std::ops::Range;
use std::vec::IntoIter;

use super::attributes::Attributes;
use super::{Dialect, Kind, LabelKind, Node, Tag, close_of, markup_error};
use crate::diagnostic::{Diagnostic, Offsets};

pub fn shape(
    nodes: Vec<Node>,
    source: &str,
    dialect: &Dialect,
    diagnostics: &mut Vec<Diagnostic<Offsets>>,
) -> Vec<Node> {
    let out = Vec::with_capacity(nodes.len());
    let mut shaper = Shaper {
        input: nodes.into_iter().peekable(),
        source,
        dialect,
        hidden_notes: Vec::new(),
        out,
        open: Vec::new(),
        last_table: None,
        diagnostics,
    };
    while let Some(node) = shaper.input.next() {
        match node.kind {
            Kind::Close => shaper.close(node),
            _ => shaper.push(node),
        }
    }
    shaper.hide_notes();
    let Shaper { out, .. } = shaper;
    out.iter().for_each(|node| check(node, diagnostics));
    out
}

struct Shaper<'a> {
    input: Peekable<IntoIter<Node>>,
    source: &'a str,
    dialect: &'a Dialect,
    /// The footnotes that have a mark in something hidden.
    hidden_notes: Vec<Box<str>>,
    out: Vec<Node>,
    /// The indices in `out` of the tags that are not closed yet.
    open: Vec<usize>,
    /// The range in `out` of the table that was closed last.
    last_table: Option<Range<usize>>,
    diagnostics: &'a mut Vec<Diagnostic<Offsets>>,
}

impl Shaper<'_> {
    fn push(&mut self, mut node: Node) {
        match &mut node.kind {
            Kind::Open(tag) => {
                if matches!(tag, Tag::List(_)) && self.dialect.item_attributes {
                    self.end_item_words(node.span.start);
                }
                if let (Tag::List(Some(_)), Some(Node { kind: Kind::CodeBlock(code), .. })) =
                    (tag, self.out.last_mut())
                {
                    code.has_notes = true;
                }
                self.open.push(self.out.len());
            }
            Kind::Text(text) if text.contains("]{") => return self.push_spans(node),
            Kind::Code(_) => {
                self.out.push(node);
                return self.attach(self.out.len() - 1);
            }
            Kind::Formula(math) if math.formula.display => {
                let attributes = self.take_attributes().unwrap_or_default();
                if self.dialect.conditions.hide(&attributes) {
                    return self.hide(self.out.len(), node.span);
                }
                self.refuse_medium(&attributes, &node.span);
                math.id = attributes.id;
            }
            _ => {}
        }
        self.out.push(node);
    }

    fn close(&mut self, close: Node) {
        let open = self.open.pop().expect("every Close has its Open");
        match &self.out[open].kind {
            &Kind::Open(Tag::Heading(level, _)) => {
                let attributes = self.take_trailing().unwrap_or_default();
                if self.dialect.conditions.hide(&attributes) {
                    return self.hide_section(open, level);
                }
                self.refuse_medium(&attributes, &close.span);
                if attributes.is_unsearched() {
                    // A heading keeps only its id, so a span round its words tells the search.
                    let without_id = Attributes { id: None, ..attributes.clone() };
                    self.enclose((open + 1, close.span.start), without_id, close.span.end);
                }
                self.close_heading(open, attributes.id)
            }
            Kind::Open(Tag::Image(_)) => return self.close_image(open, close),
            Kind::Open(Tag::Link(_) | Tag::Emphasis | Tag::Strong) => {
                self.out.push(close);
                return self.attach(open);
            }
            Kind::Open(Tag::Table(_)) => self.last_table = Some(open..self.out.len() + 1),
            Kind::Open(Tag::Paragraph) if is_blank(&self.out[open + 1..]) => {
                return self.out.truncate(open);
            }
            Kind::Open(Tag::Paragraph) => return self.close_paragraph(open, close),
            Kind::Open(tag @ (Tag::Item | Tag::Cell)) => {
                if let Some(attributes) = self.take_last_line(matches!(tag, Tag::Cell)) {
                    self.enclose((open + 1, close.span.start), attributes, close.span.end);
                }
            }
            Kind::Open(Tag::Quote) => drop(self.close_alert(open)),
            Kind::Open(Tag::Block(block)) if self.dialect.conditions.hide(block) => {
                return self.hide(open, self.out[open].span.start..close.span.end);
            }
            Kind::Open(Tag::Block(block)) if block.kind() == Some(LabelKind::EQUATION) => {
                self.close_equation(open)
            }
            Kind::Open(Tag::Block(_)) => self.close_figure(open),
            _ => {}
        }
        self.out.push(close);
    }

    /// For what keeps none of its classes, and so would be in both media without a word.
    fn refuse_medium(&mut self, attributes: &Attributes, span: &Range<usize>) {
        self.diagnostics.extend(attributes.medium().map(|_| {
            markup_error(
                span.clone(),
                "`screen-only` and `paper-only` apply only to spans and blocks",
            )
            .hint("put this within `::: {.screen-only}` or `::: {.paper-only}`")
        }));
    }

    /// Takes the attributes that open the next text.
    fn take_attributes(&mut self) -> Option<Attributes> {
        let Node { kind: Kind::Text(text), span } = self.input.peek_mut()? else { return None };
        let (attributes, rest) = Attributes::leading(text)?;
        *text = rest.into();
        let typed = self.source.get(span.clone()).and_then(Attributes::leading);
        span.start = typed.map_or(span.start, |(_, rest)| span.end - rest.len());
        Some(attributes)
    }

    /// Takes the attributes that end the last text.
    fn take_trailing(&mut self) -> Option<Attributes> {
        let Kind::Text(text) = &mut self.out.last_mut()?.kind else { return None };
        // Other tools take keys and words that we have no use for.
        let any = || {
            let (rest, list) =
                text.trim_end().rsplit_once(" {").filter(|_| self.dialect.loose_attributes)?;
            let list = list.strip_suffix('}')?.trim();
            let is_list = list.starts_with(['#', '.']) && !list.starts_with("..");
            let is_pairs =
                self.dialect.bare_pairs && Attributes::parse(&format!("{{{list}}}")).is_some();
            (is_list || is_pairs).then(|| (rest.trim_end(), Attributes::loose(list)))
        };
        let (rest, attributes) = Attributes::trailing(text).or_else(any)?;
        *text = rest.into();
        Some(attributes)
    }

    /// A heading that opens a theorem, a proof, a callout or a tab is its title.
    fn close_heading(&mut self, open: usize, given: Option<String>) {
        let takes_title = |block: &Attributes| {
            block.kind().is_some_and(|kind| !kind.has_caption())
                || block.unnumbered_name().is_some()
                || block.is_callout()
                || block.get("collapse").is_some()
                || block.has("defined-term")
                || block.has("tab")
        };
        let titles_block = matches!(open.checked_sub(1).map(|before| &self.out[before].kind),
            Some(Kind::Open(Tag::Block(block))) if takes_title(block));
        match (&mut self.out[open].kind, given) {
            (Kind::Open(Tag::Heading(_, id)), Some(given)) => *id = given.into(),
            (kind, None) if titles_block => *kind = Kind::Open(Tag::Title),
            _ => {}
        }
    }

    /// Attributes on its last line put a block round a paragraph. To Pandoc, an image that has a
    /// paragraph to itself is a figure.
    fn close_paragraph(&mut self, open: usize, close: Node) {
        if self.dialect.implicit_figures
            && let Kind::Open(Tag::Image(image)) = &self.out[open + 1].kind
            && let end = close_of(&self.out, open + 1)
            && image.id.is_none()
            && end > open + 2
            && is_blank(&self.out[end + 1..])
        {
            self.out[open + 1].kind = Kind::Open(Tag::Figure(image.clone()));
            self.out.truncate(end + 1);
            return drop(self.out.remove(open));
        }
        if let Some(table) = self.close_caption(open) {
            return self.hide(table, self.out[table].span.start..close.span.end);
        }
        let is_paragraph = matches!(self.out[open].kind, Kind::Open(Tag::Paragraph));
        match is_paragraph.then(|| self.take_last_line(false)).flatten() {
            Some(attributes) if self.dialect.conditions.hide(&attributes) => {
                self.hide(open, close.span)
            }
            Some(attributes) => {
                let block =
                    Node { kind: Kind::Open(Tag::Block(attributes.into())), ..close.clone() };
                self.out.insert(open, block);
                self.out.extend([close.clone(), close]);
            }
            None => self.out.push(close),
        }
    }

    /// A paragraph `: Caption {#tbl-name}` after a table is its caption. If its attributes hide the
    /// table, returns where that starts.
    fn close_caption(&mut self, open: usize) -> Option<usize> {
        let table = self.last_table.take().filter(|table| table.end == open)?;
        let Kind::Text(text) = &mut self.out[open + 1].kind else { return None };
        *text = text.strip_prefix(": ").or(text.strip_prefix("Table: "))?.into();
        let (attributes, span) =
            (self.take_trailing().unwrap_or_default(), self.out[open].span.clone());
        if self.dialect.conditions.hide(&attributes) {
            return Some(table.start);
        }
        self.refuse_medium(&attributes, &span);
        let id = attributes.id.unwrap_or_default();
        self.out[open].kind = Kind::Open(Tag::Title);
        self.out.push(Node { kind: Kind::Close, span: span.clone() });
        self.out[table.start..].rotate_left(table.len());
        self.out.insert(table.start, Node { kind: Kind::Open(Tag::Captioned(id.into())), span });
        None
    }
}

fn is_blank(nodes: &[Node]) -> bool {
    nodes.iter().all(|node| matches!(&node.kind, Kind::Text(text) if text.trim().is_empty()))
}

/// Reports a label that is on the wrong kind of thing, or on nothing.
fn check(node: &Node, diagnostics: &mut Vec<Diagnostic<Offsets>>) {
    let (what, allowed): (&str, &[LabelKind]) = match &node.kind {
        Kind::Text(text) => {
            let unattached = text.match_indices("{#").find(|&(at, _)| {
                LabelKind::of(&text[at + 2..text.floor_char_boundary(at + 8)]).is_some()
            });
            return diagnostics.extend(unattached.map(|(at, _)| {
                markup_error(node.span.start + at..node.span.end, "this label is attached to nothing")
                    .hint("a label follows an image, a `$$` formula, a heading or `:::`, and has letters, digits, `-`, `_` and `.`")
            }));
        }
        Kind::Open(Tag::Figure(_)) => ("a figure or table", &[LabelKind::FIGURE, LabelKind::TABLE]),
        Kind::Open(Tag::Captioned(_)) => ("a table", &[LabelKind::TABLE]),
        Kind::Open(Tag::Block(block)) => match block.kind() {
            Some(LabelKind::EQUATION | LabelKind::SECTION) => ("a block", &LabelKind::BLOCKS),
            _ => return,
        },
        Kind::Formula(_) => ("a formula", &[LabelKind::EQUATION]),
        _ => return,
    };
    let Some(id) = node.id() else { return };
    if LabelKind::of(id).is_none_or(|kind| !allowed.contains(&kind)) {
        let prefixes: Vec<String> =
            allowed.iter().map(|kind| format!("`{}-`", kind.prefix)).collect();
        let error = markup_error(node.span.clone(), format!("`#{id}` cannot label {what}"));
        diagnostics.push(error.hint(format!("start the label with {}", prefixes.join(" or "))));
    }
}
