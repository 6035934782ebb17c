//! Lists of attributes within a line: `[words]{.class}`, and a list right after a link or an image.
//!
//! Each makes a span round what it belongs to.

use std::ops::Range;

use super::Shaper;
use crate::markdown::{Attributes, Kind, LabelKind, Node, Tag, markup_error};

impl Shaper<'_> {
    /// Pushes a text in which spans may end. Each started at the last `[` before it that is open.
    pub(super) fn push_spans(&mut self, node: Node) {
        let Kind::Text(text) = &node.kind else { return };
        let part = |text: &str, span| Node { kind: Kind::Text(text.into()), span };
        // Punctuation may be spelled otherwise in the source, so the marks are looked for there.
        let typed = self.source.get(node.span.clone()).unwrap_or("");
        let mut ends = typed.match_indices("]{").map(|(at, _)| at);
        let (mut done, mut start) = (0, node.span.start);
        for (at, _) in text.match_indices("]{") {
            let found = Attributes::leading(&text[at + 1..]).filter(|(list, _)| list.is_meant());
            let Some((attributes, rest)) = found.filter(|_| at >= done) else { continue };
            // One that was escaped has no match there.
            let is_typed = |end: &usize| {
                Attributes::leading(&typed[end + 1..]).is_some_and(|(list, _)| {
                    list.is_meant()
                        && (&list.id, &list.classes) == (&attributes.id, &attributes.classes)
                })
            };
            let mut later = ends.clone();
            let Some(end) = later.find(is_typed) else { continue };
            ends = later;
            self.out.push(part(&text[done..at], start..node.span.start + end));
            let after = Attributes::leading(&typed[end + 1..]).map_or(0, |(_, rest)| rest.len());
            (done, start) = (text.len() - rest.len(), node.span.end - after);
            let Some(open) = self.open_bracket() else {
                let message = "this list of attributes has no `[` before it";
                let error = markup_error(node.span.start + end..start, message);
                self.diagnostics.push(error.hint("write `[2005]{.given}`"));
                break;
            };
            self.enclose(open, attributes, start);
        }
        self.out.push(part(&text[done..], start..node.span.end));
    }

    /// Cuts out the last open `[` among the nodes beside this place, and gives what follows it.
    fn open_bracket(&mut self) -> Option<(usize, usize)> {
        let (mut depth, mut brackets) = (0, 1);
        let mut opens = |character| {
            brackets += i32::from(character == ']') - i32::from(character == '[');
            brackets == 0
        };
        let first = self.open.last().map_or(0, |open| open + 1);
        let (index, at) =
            (first..self.out.len()).rev().take(10_000).find_map(|index| {
                match &self.out[index].kind {
                    Kind::Text(text) if depth == 0 => Some((index, text.rfind(&mut opens)?)),
                    _ => {
                        depth -= self.out[index].depth_change();
                        None
                    }
                }
            })?;
        let Node { kind: Kind::Text(text), span } = self.out.remove(index) else { return None };
        let later = text[at + 1..].matches('[').count();
        let typed = self.source.get(span.clone()).unwrap_or("").rmatch_indices('[').nth(later);
        let start = span.start + typed.map_or(0, |(at, _)| at);
        let parts = [(&text[..at], span.start..start), (&text[at + 1..], start + 1..span.end)];
        let nodes = parts.map(|(text, span)| Node { kind: Kind::Text(text.into()), span });
        self.out.splice(index..index, nodes);
        Some((index + 1, start))
    }

    /// Makes a span of the nodes from `first` on, which are typed from `start` to `end`.
    pub(super) fn enclose(
        &mut self,
        (first, start): (usize, usize),
        attributes: Attributes,
        end: usize,
    ) {
        if self.dialect.conditions.hide(&attributes) {
            return self.hide(first, start..end);
        }
        if self.depth_from(first) + self.open.len() > super::super::reader::DEEPEST {
            return self
                .diagnostics
                .push(markup_error(start..end, "these spans are nested too deep"));
        }
        let open = Node { kind: Kind::Open(Tag::Span(attributes.into())), span: start..end };
        self.out.insert(first, open);
        self.out.push(Node { kind: Kind::Close, span: start..end });
    }

    fn depth_from(&self, first: usize) -> usize {
        let step = |depth: &mut usize, node: &Node| {
            *depth += usize::from(matches!(node.kind, Kind::Open(_)));
            *depth -= usize::from(matches!(node.kind, Kind::Close));
            Some(*depth)
        };
        self.out[first..].iter().scan(0, step).max().unwrap_or(0)
    }

    /// Gives the element at `first`, which is complete, any attributes that touch it.
    pub(super) fn attach(&mut self, first: usize) {
        let Some(Node { kind: Kind::Text(text), span }) = self.input.peek() else { return };
        let is_touching = self.source.as_bytes().get(span.start) == Some(&b'{')
            && !self.source[..span.start].ends_with('\\');
        if !is_touching {
            return;
        }
        let Range { start, end } = self.out[first].span;
        if text.starts_with("{=") {
            return self.raw_inline(first);
        }
        if Attributes::leading(text).is_some_and(|(attributes, _)| attributes.is_meant())
            && let Some(attributes) = self.take_attributes()
        {
            self.enclose((first, start), attributes, end);
        }
    }

    /// Pandoc's `` `<b>`{=html} ``. What is meant for another format is left out.
    fn raw_inline(&mut self, first: usize) {
        let Some(Node { kind: Kind::Text(text), .. }) = self.input.peek_mut() else { return };
        let (Some((format, rest)), Kind::Code(code)) =
            (text.split_once('}'), &self.out[first].kind)
        else {
            return;
        };
        let html = if format == "{=html" { code.to_string() } else { String::new() };
        *text = rest.into();
        self.out[first].kind = match html.is_empty() {
            true => Kind::Text(html.into()),
            false => Kind::Html(crate::markdown::Raw::scan(html).into()),
        };
    }

    /// An item's attributes may stand between its words and a list within it, which starts at `end`.
    pub(super) fn end_item_words(&mut self, end: usize) {
        if let Some(&open) = self.open.last()
            && matches!(self.out[open].kind, Kind::Open(Tag::Item))
            && let Some(attributes) = self.take_last_line(false)
        {
            self.enclose((open + 1, self.out[open + 1].span.start), attributes, end);
        }
    }

    /// Takes the list that ends a paragraph or an item on a line of its own, or that ends a cell.
    pub(super) fn take_last_line(&mut self, in_cell: bool) -> Option<Attributes> {
        let Kind::Text(text) = &mut self.out.last_mut()?.kind else { return None };
        let (rest, attributes) =
            Attributes::trailing(Some(&**text).filter(|text| text.ends_with('}'))?)?;
        let gap = &text[rest.len()..];
        let applies = if in_cell { self.dialect.item_attributes } else { gap.starts_with('\n') };
        let is_label = attributes.id.as_deref().and_then(LabelKind::of).is_some();
        (applies && !is_label).then(|| rest.into()).map(|rest| {
            *text = rest;
            attributes
        })
    }
}
