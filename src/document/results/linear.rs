//! A result's words as plain text, for a card or a terminal.

use super::read;
use crate::catalog::Query;
use crate::document::{Content, Node, walk};
use crate::markdown;

/// The text of some nodes, with each formula on one line: `2^8` must not become 28.
pub fn linear_text(nodes: &[Node]) -> String {
    let mut text = String::new();
    walk(nodes, &mut |node| match &node.content {
        Content::Text(words) | Content::Code(words) => text += words,
        Content::Math(math) => text += &math.formula.linear(),
        Content::Paragraph(_) if !text.is_empty() => text.push('\n'),
        _ => {}
    });
    text
}

/// The same for the Markdown of a result. What cannot be parsed is given as it is.
pub fn linear_markdown(query: &Query, text: &str) -> String {
    let nodes = read(query, text, |text, tex, errors| {
        markdown::parse(text, 0, &Default::default(), tex, errors).nodes
    });
    nodes.map_or_else(|_| text.into(), |nodes| linear_text(&nodes))
}
