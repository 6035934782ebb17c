//! An image's attributes, and whether they make it a figure.

use super::{Shaper, is_blank};
use crate::markdown::{Kind, LabelKind, Node, Tag, markup_error};

impl Shaper<'_> {
    /// An image with a label, or of a result, is a figure, and interrupts its paragraph.
    pub(super) fn close_image(&mut self, open: usize, close: Node) {
        let mut attributes = self.take_attributes().unwrap_or_default();
        let span = close.span.clone();
        if self.dialect.conditions.hide(&attributes) {
            return self.hide(open, span);
        }
        self.out.push(close);
        let Kind::Open(Tag::Image(image)) = &mut self.out[open].kind else { return };
        image.width = attributes.get("width").map(String::from);
        if self.dialect.implicit_figures {
            image.description = attributes.get("fig-alt").map(String::from);
        }
        image.id = attributes.id.take();
        if !image.link.destination.starts_with("show:")
            && image
                .id
                .as_deref()
                .and_then(LabelKind::of)
                .is_none_or(|kind| LabelKind::CALLOUTS.contains(&kind))
        {
            if let Some(words) = attributes.get("fig-alt").filter(|_| self.out.len() == open + 2) {
                // In a span, it is not taken for a figure with this caption.
                self.out
                    .insert(open + 1, Node { kind: Kind::Text(words.into()), span: span.clone() });
                return self.enclose((open, span.start), attributes, span.end);
            }
            let has_more = !attributes.classes.is_empty()
                || attributes.of_html().any(|(key, _)| key != "width");
            // Quarto's own classes would keep an image from being a figure.
            let is_figure = self.dialect.implicit_figures && self.out.len() > open + 2;
            if (has_more && !is_figure) || attributes.medium().is_some() {
                self.enclose((open, span.start), attributes, span.end);
            }
            return;
        }
        self.out[open].kind = Kind::Open(Tag::Figure(image.clone()));
        self.refuse_medium(&attributes, &span);
        match self.open.last().map(|&parent| (parent, &self.out[parent].kind)) {
            Some((parent, Kind::Open(Tag::Paragraph))) => {
                if is_blank(&self.out[parent + 1..open]) {
                    self.out.drain(parent..open);
                } else {
                    self.out.insert(open, Node { kind: Kind::Close, span: span.clone() });
                }
                self.open.pop();
                self.push(Node { kind: Kind::Open(Tag::Paragraph), span });
            }
            Some((_, Kind::Open(Tag::Item | Tag::Cell))) => {}
            _ => self.diagnostics.push(
                markup_error(span, "a figure is not allowed here")
                    .hint("give it a paragraph of its own"),
            ),
        }
    }
}
