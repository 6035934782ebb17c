//! Blocks that are not what they first seemed: a quotation that is a callout, a block that is a
//! figure, and whatever is hidden.

use std::ops::Range;

use super::{Shaper, is_blank};
use crate::markdown::{Attributes, Kind, LabelKind, Node, Tag, close_of};

impl Shaper<'_> {
    /// GitHub's `> [!NOTE]`, after which `-` or `+` makes it fold, and more words are its title.
    pub(super) fn close_alert(&mut self, open: usize) -> Option<()> {
        let [paragraph, Node { kind: Kind::Text(text), span }, ..] = &mut self.out[open + 1..]
        else {
            return None;
        };
        let (kind, rest) = text.strip_prefix("[!")?.split_once(']')?;
        let is_alert = matches!(paragraph.kind, Kind::Open(Tag::Paragraph))
            && self.source.get(paragraph.span.clone())?.starts_with("[!")
            && !kind.is_empty()
            && kind.chars().all(|c| c.is_ascii_alphabetic());
        let fold = rest.strip_prefix(['-', '+']).map(|_| rest.starts_with('-'));
        let words = rest[usize::from(fold.is_some())..].trim_start_matches(' ');
        let attributes = is_alert.then(|| Attributes {
            id: None,
            classes: vec![format!("callout-{}", kind.to_lowercase())],
            pairs: fold.iter().map(|fold| ("collapse".into(), fold.to_string())).collect(),
        })?;
        span.start += text.len() - words.len();
        *text = words.into();
        self.out[open].kind = Kind::Open(Tag::Block(attributes.into()));

        // The first line becomes a title, and the rest stays a paragraph.
        let (end, mut at) = (close_of(&self.out, open + 1), open + 2);
        while at < end && !self.end_line(at) {
            at = self.after(at);
        }
        let paragraph = self.out[open + 1].clone();
        self.out[open + 1].kind = Kind::Open(Tag::Title);
        if at < end {
            let close = Node { kind: Kind::Close, span: paragraph.span.clone() };
            self.out.splice(at + 1..at + 1, [close, paragraph]);
        }
        let end = close_of(&self.out, open + 1);
        if is_blank(&self.out[open + 2..end]) {
            self.out.drain(open + 1..=end);
        }
        Some(())
    }

    /// The index after the node at `at` and its children.
    fn after(&self, at: usize) -> usize {
        1 + if matches!(self.out[at].kind, Kind::Open(_)) { close_of(&self.out, at) } else { at }
    }

    /// If a line ends in this node, makes it end with it.
    fn end_line(&mut self, at: usize) -> bool {
        let Node { kind, span } = &mut self.out[at];
        let (first, rest) = match kind {
            Kind::Break => ("", ""),
            Kind::Text(text) if text.contains('\n') => text.split_once('\n').unwrap_or_default(),
            _ => return false,
        };
        let typed = self.source.get(span.clone()).and_then(|typed| typed.find('\n'));
        let (start, end) = (span.start, span.start + typed.unwrap_or(0));
        let rest = Node { kind: Kind::Text(rest.into()), span: end..span.end };
        self.out[at] = Node { kind: Kind::Text(first.into()), span: start..end };
        self.out.insert(at + 1, rest);
        true
    }

    /// The last paragraph of `::: {#fig-x}` is its caption, if something stands before it.
    pub(super) fn close_figure(&mut self, open: usize) {
        let Kind::Open(Tag::Block(block)) = &self.out[open].kind else { return };
        if !block.kind().is_some_and(LabelKind::has_caption) {
            return;
        }
        let next = |&at: &usize| Some(self.after(at)).filter(|&next| next < self.out.len());
        let first = Some(open + 1).filter(|&first| first < self.out.len());
        let Some(last) = std::iter::successors(first, next).skip(1).last() else { return };
        let is_titled = matches!(self.out[open + 1].kind, Kind::Open(Tag::Title));
        let is_picture = |node: &Node| matches!(node.kind, Kind::Open(Tag::Image(_)));
        if matches!(self.out[last].kind, Kind::Open(Tag::Paragraph))
            && !is_titled
            && !self.out[last + 1..].iter().take(2).any(is_picture)
        {
            self.out[last].kind = Kind::Open(Tag::Title);
            self.out[open + 1..].rotate_left(last - open - 1);
        }
    }

    /// The label of `::: {#eq-x}` belongs to the one displayed formula in it.
    pub(super) fn close_equation(&mut self, open: usize) {
        let [Node { kind: Kind::Open(Tag::Block(block)), .. }, inside @ ..] = &mut self.out[open..]
        else {
            return;
        };
        let mut displayed = inside.iter_mut().filter_map(|node| match &mut node.kind {
            Kind::Formula(math) if math.formula.display => Some(math),
            _ => None,
        });
        if let (Some(math), None) = (displayed.next(), displayed.next())
            && math.id.is_none()
        {
            math.id = block.id.take();
        }
    }

    /// Drops the nodes from `first` on, and whatever was wrong in them.
    pub(super) fn hide(&mut self, first: usize, typed: Range<usize>) {
        for node in self.out.drain(first..) {
            if let Kind::NoteMark(name) = node.kind {
                self.hidden_notes.push(name);
            }
        }
        self.last_table = None;
        // A block that is never closed hides the rest of the page, which its author must hear of.
        self.diagnostics.retain(|error| !(typed.start + 1..typed.end).contains(&error.span.start));
    }

    /// A hidden heading takes its section with it.
    pub(super) fn hide_section(&mut self, open: usize, level: u8) {
        let (mut depth, mut typed) = (0, self.out[open].span.clone());
        let is_within = |node: &Node, depth: i32| match node.kind {
            Kind::Open(Tag::Heading(other, _)) => depth > 0 || other > level,
            Kind::Close => depth > 0,
            _ => true,
        };
        while let Some(node) = self.input.next_if(|node| is_within(node, depth)) {
            depth += node.depth_change();
            typed.end = node.span.end;
            self.out.push(node);
        }
        self.hide(open, typed);
    }

    /// A footnote is hidden with the last of its marks.
    pub(super) fn hide_notes(&mut self) {
        for name in std::mem::take(&mut self.hidden_notes) {
            let name = name.to_lowercase();
            let is_marked = |node: &Node| matches!(&node.kind, Kind::NoteMark(label) if label.to_lowercase() == name);
            let is_note = |node: &Node| matches!(&node.kind, Kind::Open(Tag::Note(label)) if label.to_lowercase() == name);
            if let Some(open) =
                self.out.iter().position(is_note).filter(|_| !self.out.iter().any(is_marked))
            {
                self.out.drain(open..=close_of(&self.out, open));
            }
        }
    }
}
