//! What fences open: `:::` blocks, and blocks of code.

use std::ops::Range;

use super::NodeBuilder;
use crate::diagnostic::{Code, Diagnostic};
use crate::markdown::attributes::{Attributes, is_name_character};
use crate::markdown::{self, Kind, Tag, code, markup_error, parse_setting};

impl NodeBuilder<'_> {
    fn in_block(&self) -> Option<Range<usize>> {
        let node = &self.nodes[*self.open.last()?];
        matches!(node.kind, Kind::Open(Tag::Block(_))).then(|| node.span.clone())
    }

    pub(super) fn fence(&mut self, span: Range<usize>) {
        let text = self.source[span.clone()].trim_matches(|c: char| c == ':' || c.is_whitespace());
        if text.is_empty() {
            return match self.in_block() {
                Some(_) => self.close(span),
                None => self.diagnostics.push(
                    markup_error(span, "this `:::` closes no block")
                        .hint("a block opens with `::: {.proof}` or `::: {#thm-name}`"),
                ),
            };
        }
        if text == "{}" {
            return self.open_block(Attributes::default(), &[], span);
        }
        let bare_class = || {
            text.chars()
                .all(is_name_character)
                .then(|| Attributes { classes: vec![text.into()], ..Default::default() })
        };
        let attributes = Attributes::parse(text).or_else(bare_class).unwrap_or_else(|| {
            let error = markup_error(span.clone(), "invalid block attributes");
            self.diagnostics
                .push(error.hint("write `::: {#thm-name}` or `::: {.proof}`, alone on a line"));
            // It may be meant to hide something.
            Attributes::loose(text.trim_matches(['{', '}']))
        });
        self.open_block(attributes, &["title", "name", "fig-cap", "tbl-cap", "lst-cap"], span);
    }

    /// A block of code stands in a `:::` block if its fence gives it a label, a condition or a fold.
    pub(super) fn code(&mut self, info: &str, text: String, span: Range<usize>) {
        if info.starts_with("{=") {
            return if info.trim() == "{=html}" {
                self.html(text, span)
            };
        }
        let (language, mut attributes) = code::info(info);
        // A lone class, as in `{.hidden}`, is taken for the language.
        if self.dialect.conditions.hidden_classes.contains(&language) {
            return;
        }
        let code = markdown::Code::new(&language, &attributes, text, self.dialect);
        if language == "mermaid" && !self.dialect.draws_diagrams {
            let line = span.start..span.start + self.source[span.clone()].find('\n').unwrap_or(0);
            let warning = Diagnostic::new(
                Code::Unsupported,
                line,
                "this `mermaid` diagram is shown as its source",
            );
            let hint = "to draw it, save Mermaid's mermaid.min.js among the pages, and set `scripts = ['mermaid.min.js']`";
            self.diagnostics.push(warning.hint(hint).warning());
        }
        let fold =
            attributes.get("code-fold").filter(|fold| *fold != "false").map(|fold| fold != "show");
        let has_condition =
            self.dialect.conditions.hide(&attributes) || attributes.medium().is_some();
        if attributes.id.is_none() && fold.is_none() && !has_condition {
            return self.push(Kind::CodeBlock(code.into()), span);
        }
        if let Some(is_folded) = fold {
            let pairs = [("collapse", is_folded.to_string()), ("code-summary", "Code".into())];
            attributes.pairs.extend(pairs.map(|(key, value)| (key.into(), value)));
        }
        self.open_block(attributes, &["lst-cap", "code-summary"], span.clone());
        self.push(Kind::CodeBlock(code.into()), span.clone());
        self.close(span);
    }

    /// The first of `keys` that the block has gives its title.
    fn open_block(&mut self, attributes: Attributes, keys: &[&str], span: Range<usize>) {
        let title = keys.iter().find_map(|key| attributes.get(key)).map(String::from);
        self.open(Tag::Block(attributes.into()), span.clone());
        if let Some(title) = title {
            let nodes = parse_setting(
                &title,
                self.source,
                span.clone(),
                &self.typesetter,
                self.diagnostics,
            );
            self.open(Tag::Title, span.clone());
            self.nodes.extend(nodes);
            self.close(span);
        }
    }

    /// Closes the blocks that the author left open.
    pub(super) fn close_blocks(&mut self, at: usize) {
        while let Some(span) = self.in_block() {
            self.diagnostics.push(
                markup_error(span, "this block is never closed").hint("end it with a line `:::`"),
            );
            self.close(at..at);
        }
    }
}
