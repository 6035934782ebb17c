//! What lies inside each node. Claims are judged, numbers audited and pages searched by this alone,
//! so a new kind of node must be right here.

use super::{Body, Content, Grid, Medium, Node, Page, Target};

impl Node {
    /// Gives `visit` each run of nodes that lies directly inside this one, in reading order.
    pub fn parts<'a>(&'a self, mut visit: impl FnMut(&'a [Node])) {
        let cells = |grid: &'a Grid| grid.rows.iter().flatten().map(|cell| &**cell);
        match &self.content {
            Content::Emphasis(nodes)
            | Content::Strong(nodes)
            | Content::Strike(nodes)
            | Content::Brackets(nodes)
            | Content::Paragraph(nodes)
            | Content::Quote(nodes) => visit(nodes),
            Content::Citation(citation) => visit(&citation.text),
            Content::Link(link) => visit(&link.text),
            Content::Claim(claim) => visit(&claim.text),
            Content::Image(image) => visit(&image.alternative),
            Content::Heading(heading) => visit(&heading.text),
            Content::List(list) => list.items.iter().for_each(|item| visit(item)),
            Content::Grid(grid) => cells(grid).for_each(visit),
            Content::Figure(figure) => {
                visit(&figure.caption);
                if let Body::Grid(grid) = &figure.body {
                    cells(grid).for_each(visit);
                }
            }
            Content::Block(block) => {
                block.title.iter().chain([&block.body]).for_each(|nodes| visit(nodes))
            }
            Content::Span(span) => visit(&span.1),
            Content::Note(note) => visit(&note.1),
            Content::Text(_)
            | Content::Code(_)
            | Content::Math(_)
            | Content::Html(_)
            | Content::Break
            | Content::Task(_)
            | Content::NoteMark(_)
            | Content::Reference(_)
            | Content::CodeBlock(_)
            | Content::Works(_)
            | Content::Rule => {}
        }
    }

    pub fn classes(&self) -> &[String] {
        match &self.content {
            Content::Span(span) => &span.0.classes,
            Content::Block(block) => &block.attributes.classes,
            _ => &[],
        }
    }

    /// The medium that this is kept for, if it is not for both.
    pub fn medium(&self) -> Option<Medium> {
        match &self.content {
            Content::Span(span) => span.0.medium(),
            Content::Block(block) => block.attributes.medium(),
            _ => None,
        }
    }

    pub fn is_for(&self, medium: Medium) -> bool {
        self.medium().is_none_or(|only| only == medium)
    }

    /// The ids of this and of all that is inside it. A medium that leaves it out keeps them, so
    /// that every link still arrives.
    pub fn ids(&self) -> Vec<&str> {
        let mut ids = Vec::new();
        walk(std::slice::from_ref(self), &mut |node| match &node.content {
            Content::Heading(heading) => ids.push(&*heading.id),
            Content::Span(span) => ids.extend(span.0.id.as_deref()),
            Content::Block(block) => ids.extend(block.attributes.id.as_deref()),
            Content::Image(image) => ids.extend(image.id.as_deref()),
            Content::Figure(figure) => ids.extend(figure.id.as_deref()),
            Content::Math(math) => {
                ids.extend(math.fillings.iter().flat_map(|filling| filling.id.as_deref()))
            }
            Content::Html(html) => {
                ids.extend(html.raw.ids.iter().map(|at| &html.raw.html[at.clone()]))
            }
            _ => {}
        });
        ids
    }

    /// Whether this stands apart from the running text.
    pub fn is_block(&self) -> bool {
        matches!(
            self.content,
            Content::Paragraph(_)
                | Content::Heading(_)
                | Content::Quote(_)
                | Content::List(_)
                | Content::CodeBlock(_)
                | Content::Rule
                | Content::Grid(_)
                | Content::Figure(_)
                | Content::Block(_)
                | Content::Works(_)
                | Content::Note(_)
        )
    }

    /// Where this node itself leads, each with whether a reader follows it or the page loads it.
    pub fn targets(&self) -> Vec<(&Target, bool)> {
        match &self.content {
            Content::Link(link) => vec![(&link.target, true)],
            Content::Image(image) => vec![(&image.source, false)],
            Content::Figure(figure) => match &figure.body {
                Body::Image(image) => vec![(&image.source, false)],
                _ => Vec::new(),
            },
            Content::Html(html) => html
                .targets
                .iter()
                .zip(html.raw.links.iter().map(|at| html.raw.is_link(at)))
                .collect(),
            _ => Vec::new(),
        }
    }
}

/// Gives `visit` every node, each before those inside it.
pub fn walk<'a>(nodes: &'a [Node], visit: &mut impl FnMut(&'a Node)) {
    for node in nodes {
        visit(node);
        node.parts(|part| walk(part, visit));
    }
}

/// The same, without what is kept for the other medium.
fn walk_for<'a>(medium: Medium, nodes: &'a [Node], visit: &mut impl FnMut(&'a Node)) {
    for node in nodes.iter().filter(|node| node.is_for(medium)) {
        visit(node);
        node.parts(|part| walk_for(medium, part, visit));
    }
}

impl Page {
    /// Whatever `pick` makes of each of its nodes that a medium shows, in reading order.
    pub fn gather_for<'a, I: IntoIterator>(
        &'a self,
        medium: Medium,
        mut pick: impl FnMut(&'a Node) -> I,
    ) -> Vec<I::Item> {
        let mut found = Vec::new();
        self.texts().for_each(|text| walk_for(medium, text, &mut |node| found.extend(pick(node))));
        found
    }
}
