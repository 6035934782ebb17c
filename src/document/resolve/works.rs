//! What the whole site cites, gathered before any page is resolved.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::bibliography::{Cite, Formatted, Part, Piece};
use crate::diagnostic::{Diagnostic, Span};
use crate::document::labels::Labels;
use crate::document::{Content, Link, Math, Node, Nodes, Target, Work};
use crate::markdown::{self, Citation, Kind, Manner};
use crate::project::Project;

#[derive(Default)]
pub struct Works {
    pub by_key: BTreeMap<String, Arc<Work>>,
    pub citations: BTreeMap<Cite, Vec<Part>>,
    /// What stands before, between and after the works of one citation.
    pub punctuation: [Vec<Piece>; 3],
}

impl Works {
    /// The citations on these pages, in reading order.
    pub fn cites(project: &Project, pages: &BTreeSet<usize>, labels: &Labels) -> Vec<Cite> {
        let mut cites = Vec::new();
        if let Some(bibliography) = project.bibliography.as_ref().filter(|all| !all.is_empty()) {
            let is_work = |key: &str| bibliography.has(key) && labels.get(key).is_none();
            for nodes in pages.iter().flat_map(|&page| project.pages[page].text.parts()) {
                gather(nodes, &is_work, &mut cites);
            }
        }
        cites
    }

    pub fn format(project: &Project, cites: &[Cite], diagnostics: &mut Vec<Diagnostic>) -> Self {
        let Some(bibliography) = &project.bibliography else { return Self::default() };
        let Formatted { works, citations, punctuation } =
            bibliography.format(cites, &project.typesetter, diagnostics);
        let by_key = works.into_iter().enumerate().map(|(order, work)| {
            let entry = nodes(&work.entry, &work.span);
            (work.key.clone(), Work { key: work.key, order, entry, url: work.url }.into())
        });
        Self { by_key: by_key.collect(), citations, punctuation }
    }

    /// Puts a page's works in its `::: {#refs}`, if it has one. If it cites none, those of the
    /// whole site go there. Gives the works that the page lists.
    pub(super) fn place(&self, mut cited: Vec<Arc<Work>>, body: &mut [Node]) -> Vec<Arc<Work>> {
        for Node { content, span } in body {
            if let Content::Block(block) = content
                && block.attributes.id.as_deref() == Some("refs")
            {
                if cited.is_empty() {
                    cited = self.by_key.values().cloned().collect();
                    cited.sort_by_key(|work| work.order);
                }
                let list =
                    Node { content: Content::Works(cited.clone().into()), span: span.clone() };
                block.body = std::mem::take(&mut block.body).into_iter().chain([list]).collect();
            }
        }
        cited
    }
}

fn gather(nodes: &[markdown::Node], is_work: &impl Fn(&str) -> bool, cites: &mut Vec<Cite>) {
    for node in nodes {
        match &node.kind {
            Kind::Reference(key) if is_work(key) => cites.push(one(key, Manner::InSentence, false)),
            Kind::Citations(all) => {
                cites.extend(
                    group(all).filter(|_| all.iter().all(|citation| is_work(&citation.key))),
                );
                for citation @ Citation { key, manner, before, after, .. } in all {
                    gather(before, is_work, cites);
                    cites.extend(is_work(key).then(|| one(key, *manner, is_located(citation))));
                    gather(after, is_work, cites);
                }
            }
            _ => {}
        }
    }
}

/// Keys alone between brackets, which the style may sort and shorten.
pub(super) fn group(citations: &[Citation]) -> Option<Cite> {
    let is_bare = |citation: &Citation| {
        citation.before.is_empty()
            && citation.after.is_empty()
            && citation.manner == Manner::InBrackets
    };
    citations
        .iter()
        .all(is_bare)
        .then(|| Cite::Group(citations.iter().map(|citation| citation.key.clone()).collect()))
}

pub(super) fn one(key: &str, manner: Manner, located: bool) -> Cite {
    Cite::One {
        key: key.into(),
        in_sentence: manner == Manner::InSentence,
        short: manner == Manner::Short,
        located,
    }
}

/// Whether the words after the key say where in the work to look.
pub(super) fn is_located(citation: &Citation) -> bool {
    citation.manner == Manner::InSentence
        || matches!(citation.after.first().map(|node| &node.kind), Some(Kind::Text(text)) if text.starts_with(','))
}

pub(super) fn nodes(pieces: &[Piece], span: &Span) -> Nodes {
    let inside = |piece: &Piece| nodes(std::slice::from_ref(piece), span);
    let content = |piece: &Piece| match piece {
        Piece::Text(text) => Content::Text(text.as_str().into()),
        Piece::Code(code) => Content::Code(code.as_str().into()),
        Piece::Formula(formula) => Content::Math(Math::from(formula.clone()).into()),
        Piece::Emphasis(piece) => Content::Emphasis(inside(piece)),
        Piece::Strong(piece) => Content::Strong(inside(piece)),
        Piece::Link(url, piece) => Content::Link(
            Link {
                target: Target::External(url.clone()),
                title: String::new(),
                text: inside(piece),
            }
            .into(),
        ),
    };
    pieces.iter().map(|piece| Node { content: content(piece), span: span.clone() }).collect()
}
