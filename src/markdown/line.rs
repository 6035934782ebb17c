//! A title or a description: words, emphasis, code, formulas and claims. HTML stays text.

use std::ops::Range;

use super::prose::is_directive;
use super::{Dialect, Kind, Node, Tag, markup_error};
use crate::diagnostic::{Diagnostic, Offsets};
use crate::tex::Typesetter;

/// After a letter, `1. Introduction` is not a list and `<div>` is not a block.
const LEAD: &str = "x ";

/// Whether a text has a claim, an erratum or an inserted value in the form of a link.
pub fn has_directive(text: &str) -> bool {
    text.split("](").skip(1).any(is_directive)
}

/// Reads a text that is a source of its own.
pub fn parse_line(
    text: &str,
    typesetter: &Typesetter,
    diagnostics: &mut Vec<Diagnostic<Offsets>>,
) -> Vec<Node> {
    parse_setting(text, text, 0..text.len(), typesetter, diagnostics)
}

/// Reads a setting's text, which stands in some spelling `within` the source. Each node gets its
/// own place there if it is spelled alike, and otherwise the first line of the setting.
pub fn parse_setting(
    text: &str,
    source: &str,
    within: Range<usize>,
    typesetter: &Typesetter,
    diagnostics: &mut Vec<Diagnostic<Offsets>>,
) -> Vec<Node> {
    let (line, mut errors) = (format!("{LEAD}{}", text.trim().replace('\n', " ")), Vec::new());
    let mut nodes = super::parse(&line, 0, &Dialect::default(), typesetter, &mut errors).nodes;
    nodes.pop();
    nodes.remove(0);
    if let Some(Node { kind: Kind::Text(first), span }) = nodes.first_mut() {
        (*first, span.start) = (first[1..].trim_start().into(), LEAD.len().min(span.end));
    }
    for node in &mut nodes {
        match &node.kind {
            Kind::Html(raw) => node.kind = Kind::Text(raw.html.as_str().into()),
            Kind::Reference(name) => node.kind = Kind::Text(format!("@{name}").into()),
            Kind::Open(Tag::Link(link)) if is_directive(&link.destination) => {}
            Kind::Open(Tag::Link(_) | Tag::Image(_) | Tag::Figure(_)) | Kind::Citations(_) => {
                let error = markup_error(
                    node.span.clone(),
                    "a title or description cannot contain a link or citation",
                );
                errors.push(error.hint("move it into the page's text"));
            }
            _ => {}
        }
    }

    let setting = &source[within.clone()];
    let first_line = within.start..within.start + setting.find('\n').unwrap_or(setting.len());
    let whole = setting.find(text.trim()).map(|at| within.start + at);
    let mut passed = 0;
    let mut place = |span: &Range<usize>| {
        let part = line.get(span.clone()).unwrap_or("");
        let start =
            whole.map(|start| start + span.start.saturating_sub(LEAD.len())).or_else(|| {
                passed += setting[passed..].find(part)?;
                Some(within.start + passed)
            });
        start.map_or(first_line.clone(), |start| start..start + part.len())
    };
    if !errors.is_empty() {
        nodes.clear();
    }
    nodes.iter_mut().for_each(|node| node.span = place(&node.span));
    diagnostics
        .extend(errors.into_iter().map(|error| Diagnostic { span: place(&error.span), ..error }));
    nodes
}
