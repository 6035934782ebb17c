//! Makes every id on a page unique, and pairs footnotes with their marks.

use std::collections::{BTreeMap, BTreeSet};

use super::slug::typed;
use super::{Attributes, Dialect, Kind, LabelKind, Node, PythonAnchors, Syntax, Tag, close_of};
use crate::diagnostic::{Code, Diagnostic, Offsets};

pub fn anchor(
    nodes: Vec<Node>,
    dialect: &Dialect,
    diagnostics: &mut Vec<Diagnostic<Offsets>>,
) -> Syntax {
    let mut nodes = number_notes(name_notes(nodes, dialect), diagnostics);
    let mut anchors = given_ids(&nodes, dialect, diagnostics);
    let mut repeats: BTreeMap<String, usize> = BTreeMap::new();
    let style = &dialect.anchors;
    let mut false_labels = BTreeSet::new();
    for open in 0..nodes.len() {
        let Kind::Open(Tag::Heading(level, id)) = &nodes[open].kind else { continue };
        if id.is_empty() {
            let slug = style.slug(&nodes[open + 1..close_of(&nodes, open)]);
            let repeat = repeats.entry(slug.clone()).or_default();
            let mut id = slug.clone();
            while id.is_empty() || anchors.contains(&id) {
                *repeat += 1;
                id = style.repeated(&slug, *repeat);
            }
            nodes[open].kind = Kind::Open(Tag::Heading(*level, id.as_str().into()));
            false_labels.extend(LabelKind::of(&id).map(|_| id.clone()));
            anchors.insert(id);
        }
    }
    if let Some((style, combines)) = &dialect.tab_anchors {
        name_tabs(&mut nodes, style, *combines, &mut anchors);
    }
    nodes.shrink_to_fit();
    Syntax { nodes, anchors, false_labels }
}

fn name_tabs(
    nodes: &mut [Node],
    style: &PythonAnchors,
    combines: bool,
    taken: &mut BTreeSet<String>,
) {
    let mut heading = String::new();
    for open in 0..nodes.len() {
        match &nodes[open].kind {
            Kind::Open(Tag::Heading(_, id)) if combines => {
                heading = format!("{id}{}", style.separator)
            }
            Kind::Open(Tag::Block(tab)) if tab.has("tab") && tab.id.is_none() => {
                let Kind::Open(Tag::Title) = nodes[open + 1].kind else { continue };
                let slug = heading.clone()
                    + &style.slug(&typed(&nodes[open + 2..close_of(nodes, open + 1)]));
                let numbered = (1..).map(|count| format!("{slug}_{count}"));
                let mut ids = [slug.clone()].into_iter().chain(numbered);
                let id = ids.find(|id| !id.is_empty() && taken.insert(id.clone()));
                if let Kind::Open(Tag::Block(tab)) = &mut nodes[open].kind {
                    tab.id = id;
                }
            }
            _ => {}
        }
    }
}

fn given_ids(
    nodes: &[Node],
    dialect: &Dialect,
    diagnostics: &mut Vec<Diagnostic<Offsets>>,
) -> BTreeSet<String> {
    let mut ids = BTreeSet::new();
    for node in nodes {
        let in_html = match &node.kind {
            Kind::Html(raw) => raw.ids.iter().map(|id| &raw.html[id.clone()]).collect(),
            _ => Vec::new(),
        };
        for id in node.id().into_iter().chain(in_html) {
            let is_allowed = dialect.repeated_html_ids && matches!(node.kind, Kind::Html(_));
            if !ids.insert(id.to_owned()) && !is_allowed {
                let error = Diagnostic::new(
                    Code::InvalidLabel,
                    node.span.clone(),
                    format!("the id `{id}` is used twice on this page"),
                );
                diagnostics.push(error.hint("rename one of them"));
            }
        }
    }
    ids
}

/// Puts an empty span with the id that the page's own tool gives a footnote before its first words.
fn name_notes(mut nodes: Vec<Node>, dialect: &Dialect) -> Vec<Node> {
    let Some(start) = dialect.note_anchors else { return nodes };
    for at in (0..nodes.len()).rev() {
        if let [
            Node { kind: Kind::Open(Tag::Note(name)), span },
            Node { kind: Kind::Open(Tag::Paragraph), .. },
            ..,
        ] = &nodes[at..]
        {
            let anchor = Attributes { id: Some(format!("{start}{name}")), ..Attributes::default() };
            let empty = [Kind::Open(Tag::Span(anchor.into())), Kind::Close]
                .map(|kind| Node { kind, span: span.clone() });
            nodes.splice(at + 2..at + 2, empty);
        }
    }
    nodes
}

/// Moves the footnotes to the end, and numbers them in the order of their first marks.
fn number_notes(nodes: Vec<Node>, diagnostics: &mut Vec<Diagnostic<Offsets>>) -> Vec<Node> {
    if !nodes.iter().any(|node| matches!(node.kind, Kind::Open(Tag::Note(_)))) {
        return nodes;
    }
    let (mut body, mut notes) = (Vec::new(), BTreeMap::new());
    let mut at = 0;
    while at < nodes.len() {
        if let Kind::Open(Tag::Note(name)) = &nodes[at].kind {
            let end = close_of(&nodes, at) + 1;
            if notes.insert(name.to_lowercase(), &nodes[at..end]).is_some() {
                let error = Diagnostic::new(
                    Code::InvalidLabel,
                    nodes[at].span.clone(),
                    format!("the footnote `{name}` is given twice"),
                );
                diagnostics.push(error.hint("rename one of them"));
            }
            at = end;
        } else {
            body.push(nodes[at].clone());
            at += 1;
        }
    }
    // A footnote may have marks of its own, so `body` grows while it is read.
    let mut numbers: BTreeMap<String, Box<str>> = BTreeMap::new();
    let mut at = 0;
    while at < body.len() {
        if let Kind::NoteMark(name) = &body[at].kind {
            let (name, next) = (name.to_lowercase(), numbers.len() + 1);
            let number = numbers.entry(name.clone()).or_insert_with(|| next.to_string().into());
            body[at].kind = Kind::NoteMark(number.clone());
            if let Some([open, rest @ ..]) = notes.remove(&name) {
                body.push(Node {
                    kind: Kind::Open(Tag::Note(number.clone())),
                    span: open.span.clone(),
                });
                body.extend_from_slice(rest);
            }
        }
        at += 1;
    }
    diagnostics.extend(notes.into_iter().map(|(name, note)| {
        Diagnostic::new(
            Code::InvalidLabel,
            note[0].span.clone(),
            format!("nothing refers to the footnote `{name}`"),
        )
        .hint(format!("put `[^{name}]` in the text, or delete the footnote"))
    }));
    body
}
