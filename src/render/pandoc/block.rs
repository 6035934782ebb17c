//! Paragraphs, lists and fenced blocks. In Word nothing folds, and parts follow one another.

use itertools::Itertools;
use serde_json::{Value as Json, json};

use super::{Writer, attributes, node, text};
use crate::document::{Block, Content, Form, LabelKind, Medium, Node};

impl<'a> Writer<'a> {
    pub fn blocks(&mut self, nodes: &'a [Node]) -> Vec<Json> {
        let runs = nodes.chunk_by(|one, next| !one.is_block() && !next.is_block());
        let blocks = runs.flat_map(|run| match run {
            [block] if block.is_block() => self.block(block),
            inlines => paragraph("Plain", self.inlines(inlines)),
        });
        blocks.collect()
    }

    fn block(&mut self, at: &'a Node) -> Vec<Json> {
        let one = match &at.content {
            _ if !at.is_for(Medium::Paper) => return Vec::new(),
            Content::Heading(heading) => {
                let level = self.page.map_or(3, |page| self.setting.level(page))
                    + usize::from(heading.level).max(2);
                let id = attributes(&self.id(Some(&heading.id)), None);
                node("Header", json!([level.min(9), id, self.inlines(&heading.text)]))
            }
            Content::Quote(inside) => node("BlockQuote", self.blocks(inside).into()),
            Content::List(list) => {
                let items = list.items.iter().map(|item| self.blocks(item)).collect_vec();
                match list.first {
                    Some(first) => node(
                        "OrderedList",
                        json!([[first, { "t": "Decimal" }, { "t": "Period" }], items]),
                    ),
                    None => node("BulletList", items.into()),
                }
            }
            Content::CodeBlock(listing) => {
                let title =
                    listing.title.iter().map(|title| node("Para", json!([super::code(title)])));
                let code = node(
                    "CodeBlock",
                    json!([["", [listing.language], []], listing.text.trim_end()]),
                );
                return title.chain([code]).collect();
            }
            Content::Rule => json!({ "t": "HorizontalRule" }),
            Content::Grid(grid) => return self.grid(grid, Vec::new()),
            Content::Figure(figure) => return self.figure(figure, &at.span),
            Content::Block(block) => return self.fenced(block),
            // The report has one list of references, at its end, and a note stands at its mark.
            Content::Works(_) | Content::Note(_) => return Vec::new(),
            _ => return paragraph("Para", self.inline(at)),
        };
        vec![one]
    }

    fn fenced(&mut self, block: &'a Block) -> Vec<Json> {
        let (id, mut body) = (block.attributes.id.as_deref(), self.blocks(&block.body));
        if block.form == Form::Figure {
            let words = self.caption(id, block.label, block.title.as_deref().unwrap_or_default());
            return match block.attributes.kind() {
                Some(LabelKind::FIGURE) => [body, styled("Image Caption", words)].concat(),
                _ => [styled("Table Caption", words), body].concat(),
            };
        }
        let title = block.title.as_ref().map(|title| self.inlines(title));
        let name = block.name.filter(|_| title.is_none() || !block.attributes.is_callout());
        let bold = |words: Vec<Json>| node("Strong", words.into());
        let head =
            match (block.label.map(|label| label.name(" ")).or(name.map(String::from)), title) {
                (Some(name), Some(title)) => {
                    [vec![bold(vec![text(&name)]), text(" (")], title, vec![text("). ")]].concat()
                }
                (Some(name), None) => vec![bold(vec![text(&format!("{name}."))]), text(" ")],
                (None, Some(title)) => vec![bold(title), text(" ")],
                (None, None) => Vec::new(),
            };
        let head = [self.anchor(id), head].concat();
        match body
            .first_mut()
            .filter(|first| first["t"] == "Para")
            .and_then(|first| first["c"].as_array_mut())
        {
            Some(first) => drop(first.splice(..0, head)),
            None => drop(body.splice(..0, paragraph("Para", head))),
        }
        if block.form == Form::Callout { vec![node("BlockQuote", body.into())] } else { body }
    }
}

fn paragraph(kind: &str, inlines: Vec<Json>) -> Vec<Json> {
    (!inlines.is_empty()).then(|| node(kind, inlines.into())).into_iter().collect()
}

/// A paragraph in one of Word's styles.
pub fn styled(style: &str, inlines: Vec<Json>) -> Vec<Json> {
    let division = |paragraph| node("Div", json!([attributes("", Some(style)), [paragraph]]));
    paragraph("Para", inlines).into_iter().map(division).collect()
}
