//! Each value, table and figure that a project uses, and where.

use std::collections::BTreeMap;

use crate::catalog::{Query, Request, Selection};
use crate::claims::{Block, Table};
use crate::diagnostic::Span;
use crate::document::{Body, Content, Document, Target};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Used {
    Value(Query, Selection),
    Table(Query, Selection),
    /// With the name of its view.
    Figure(Query, &'static str),
    /// The author's own picture, by its path.
    Picture(String),
}

#[derive(Default)]
pub struct Uses {
    /// Each with its labels, such as `fig-loss`, and its places.
    pub all: BTreeMap<Used, (Vec<String>, Vec<Span>)>,
    /// The typed tables in which bold marks the best.
    pub ranked: Vec<Table>,
}

impl Used {
    pub fn value(request: &Request) -> Self {
        Self::Value(request.query.clone(), request.selection.clone())
    }

    pub fn query(&self) -> Option<&Query> {
        match self {
            Self::Value(query, _) | Self::Table(query, _) | Self::Figure(query, _) => Some(query),
            Self::Picture(_) => None,
        }
    }
}

impl Uses {
    pub fn of(document: &Document) -> Self {
        let mut uses = Self::default();
        for block in document.texts().into_iter().flat_map(|text| text.blocks) {
            let mut labels = BTreeMap::new();
            if let Block::Table(table) = &block {
                let cells = table.entries().into_iter().filter_map(|entry| {
                    Some((table.cell(&entry).span.as_ref()?.range().start, entry.key))
                });
                labels
                    .extend(cells.map(|(start, key)| (start, format!("{}: {key}", table.name()))));
                uses.ranked.extend((!table.rankings.is_empty()).then(|| table.clone()));
            }
            for claim in block.passages().flat_map(|passage| &passage.claims) {
                let label = labels.get(&claim.span.range().start);
                claim.values.iter().for_each(|(request, _)| {
                    uses.add(Used::value(request), label.cloned(), Some(&claim.span))
                });
            }
        }
        for node in document.pages.iter().flat_map(|page| page.gather(Some)) {
            let Content::Figure(figure) = &node.content else { continue };
            let used = match &figure.body {
                Body::Table(result, _, selection) => {
                    Used::Table(result.query.clone(), selection.clone())
                }
                Body::Drawing(result, drawing) => Used::Figure(result.query.clone(), drawing.name),
                Body::Image(image) if let Target::File(address, _) = &image.source => {
                    Used::Picture(document.files.source_of(address))
                }
                Body::Image(_) | Body::Grid(_) => continue,
            };
            uses.add(used, figure.id.clone(), Some(&node.span));
        }
        for result in &document.declared {
            let (query, whole) = (result.query.clone(), Selection::default());
            match (result.drawings.first(), &result.finding.main) {
                (Some(drawing), _) => uses.add(Used::Figure(query, drawing.name), None, None),
                (None, Some(_)) => uses.add(Used::Value(query, whole), None, None),
                (None, None) => uses.add(Used::Table(query, whole), None, None),
            }
        }
        // What reads no file cannot have changed.
        let is_fixed = |query: &Query| {
            document.results.get(query).is_some_and(|result| result.inputs.is_empty())
        };
        uses.all.retain(|used, _| !used.query().is_some_and(is_fixed));
        uses
    }

    fn add(&mut self, used: Used, label: Option<String>, span: Option<&Span>) {
        let (labels, places) = self.all.entry(used).or_default();
        labels.extend(label.filter(|label| !labels.contains(label)));
        places.extend(span.cloned());
    }
}
