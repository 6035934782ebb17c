//! The pass from syntax to the tree. Every lookup in the product happens here, once.

mod block;
mod directive;
mod link;
mod reference;
mod works;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;
use std::vec::IntoIter;

pub use directive::queries;
pub use link::{Anchor, recorded_file};
pub use works::Works;

use super::labels::{Labels, is_name};
use super::tree::Outcome;
use super::{
    Body, Computed, Content, Figure, Grid, Heading, Label, LabelKind, List, Node, Nodes, Page,
    Papers, Work,
};
use crate::catalog::{Catalog, Query};
use crate::diagnostic::{Code, Diagnostic, Source, Span};
use crate::markdown::{self, Kind, Tag};
use crate::project::{self, Project};

type Syntax = IntoIter<markdown::Node>;

/// Everything that a page may refer to.
pub struct Scope<'a> {
    project: &'a Project,
    catalog: &'a Catalog,
    labels: &'a Labels,
    outcomes: &'a BTreeMap<Query, Outcome>,
    works: &'a Works,
    /// Of the labelled sections.
    headings: BTreeMap<&'a str, Arc<Nodes>>,
    /// The labels of each page that has any.
    given: BTreeMap<usize, BTreeSet<String>>,
}

impl<'a> Scope<'a> {
    pub fn new(
        project: &'a Project,
        catalog: &'a Catalog,
        labels: &'a Labels,
        outcomes: &'a BTreeMap<Query, Outcome>,
        works: &'a Works,
    ) -> Self {
        let (headings, given) = Default::default();
        let mut scope = Self { project, catalog, labels, outcomes, works, headings, given };
        for (id, given) in labels.iter() {
            scope.given.entry(given.page).or_default().insert(id.into());
            if let Some(heading) = given.heading.clone() {
                // Whatever is wrong in a heading is reported when its page is resolved.
                let heading = scope.resolver(given.page, &mut Vec::new()).all(heading);
                scope.headings.insert(id, heading.into());
            }
        }
        scope
    }

    fn resolver<'b>(&'b self, index: usize, diagnostics: &'b mut Vec<Diagnostic>) -> Resolver<'b> {
        let page = &self.project.pages[index];
        let on = Some(On { scope: self, index, page });
        Resolver::new(on, &page.source, diagnostics)
    }

    /// The page, and the anchors that it looked for.
    pub fn page(
        &self,
        index: usize,
        text: project::Text,
        papers: &Arc<Papers>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> (Page, Vec<Anchor>) {
        let (page, mut resolver) = (&self.project.pages[index], self.resolver(index, diagnostics));
        let [title, description, mut body] =
            [text.title, text.description, text.body].map(|nodes| resolver.all(nodes));
        let lines = self.project.site_lines(index).map(|(source, nodes)| {
            resolver.source = source;
            resolver.all(nodes.to_vec())
        });
        let site_lines = lines.collect();
        let works = self.works.place(resolver.cited.into_values().collect(), &mut body);
        let mut page = Page {
            files: Vec::new(),
            records: resolver.records,
            whole_results: resolver.results,
            site_lines,
            source: page.source.clone(),
            path: page.path.clone(),
            address: page.address.clone(),
            title,
            title_id: page.title_id.clone(),
            description,
            body,
            labels: self.given.get(&index).cloned().unwrap_or_default(),
            works,
            unjudged: resolver.unjudged,
            ties: (self.project.files.content(&page.path), papers.clone()),
            draft: page.draft,
            given: page.given.clone(),
            template: page.template.clone(),
            extra: page.extra.clone(),
        };
        page.files = page.linked_files();
        (page, resolver.anchors)
    }
}

/// Whether a page may give a label, refer to one, or cite a work. Any other has no use for either.
pub fn has_names(project: &Project, index: usize) -> bool {
    let has_label = project.pages[index].title_id.as_deref().and_then(LabelKind::of).is_some();
    has_label || project.texts(index).flatten().any(is_name)
}

/// Resolves a text that must read the same in any project, and so can link only to other hosts.
pub fn alone(
    source: &Arc<Source>,
    nodes: Vec<markdown::Node>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Nodes {
    Resolver::new(None, source, diagnostics).all(nodes)
}

/// The page that a text stands on.
#[derive(Clone, Copy)]
struct On<'a> {
    scope: &'a Scope<'a>,
    index: usize,
    page: &'a project::Page,
}

struct Resolver<'a> {
    on: Option<On<'a>>,
    source: &'a Arc<Source>,
    diagnostics: &'a mut Vec<Diagnostic>,
    /// By their places in the list of references.
    cited: BTreeMap<usize, Arc<Work>>,
    unjudged: usize,
    anchors: Vec<Anchor>,
    records: Vec<Query>,
    results: Vec<Arc<Computed>>,
}

impl<'a> Resolver<'a> {
    fn new(
        on: Option<On<'a>>,
        source: &'a Arc<Source>,
        diagnostics: &'a mut Vec<Diagnostic>,
    ) -> Self {
        let (cited, unjudged, anchors, records, results) = Default::default();
        Self { on, source, diagnostics, cited, unjudged, anchors, records, results }
    }

    fn all(&mut self, nodes: Vec<markdown::Node>) -> Nodes {
        self.nodes(&mut nodes.into_iter())
    }

    fn span(&self, range: Range<usize>) -> Span {
        match self.on {
            Some(on) if Arc::ptr_eq(self.source, &on.page.source) => on.page.span(range),
            _ => Span::new(self.source, range),
        }
    }

    /// Takes nodes up to the end of the innermost open tag.
    fn nodes(&mut self, syntax: &mut Syntax) -> Nodes {
        let mut nodes = Vec::new();
        while let Some(markdown::Node { kind, span }) = syntax.next() {
            let span = self.span(span);
            let content = match kind {
                Kind::Close => break,
                Kind::Open(tag) => self.element(tag, &span, syntax),
                Kind::Text(text) => Content::Text(text),
                Kind::Code(code) => Content::Code(code),
                Kind::CodeBlock(block) => Content::CodeBlock(block),
                Kind::Formula(math) => self.math(*math, &span),
                Kind::Html(raw) => self.html(*raw, &span),
                Kind::Break => Content::Break,
                Kind::Rule => Content::Rule,
                Kind::Task(done) => Content::Task(done),
                Kind::NoteMark(number) => Content::NoteMark(number),
                Kind::Reference(name) => self.mention(&name, &span),
                Kind::Citations(citations) => self.brackets(citations, &span),
            };
            nodes.push(Node { content, span });
        }
        nodes.into()
    }

    /// Takes each element up to the end of the innermost open tag, and reads its inside.
    fn each<T>(&mut self, syntax: &mut Syntax, read: fn(&mut Self, &mut Syntax) -> T) -> Vec<T> {
        let opens = |node: markdown::Node| matches!(node.kind, Kind::Open(_));
        std::iter::from_fn(|| syntax.next().is_some_and(opens).then(|| read(self, syntax)))
            .collect()
    }

    fn element(&mut self, tag: Tag, span: &Span, syntax: &mut Syntax) -> Content {
        match tag {
            Tag::Emphasis => Content::Emphasis(self.nodes(syntax)),
            Tag::Strong => Content::Strong(self.nodes(syntax)),
            Tag::Strike => Content::Strike(self.nodes(syntax)),
            Tag::Span(attributes) => Content::Span((*attributes, self.nodes(syntax)).into()),
            Tag::Quote => Content::Quote(self.nodes(syntax)),
            Tag::Heading(level, id) => {
                Content::Heading(Heading { level, id, text: self.nodes(syntax) }.into())
            }
            Tag::List(first) => {
                Content::List(List { first, items: self.each(syntax, Self::nodes) }.into())
            }
            Tag::Table(columns) => {
                let rows = self.each(syntax, |this, row| this.each(row, Self::nodes));
                Content::Grid(Grid { columns, rows }.into())
            }
            Tag::Captioned(id) => self.captioned(&id, syntax),
            Tag::Link(link) => {
                let text = self.nodes(syntax);
                self.link(*link, text, span)
            }
            Tag::Image(image) => {
                let alternative = self.nodes(syntax);
                Content::Image(self.image(*image, alternative, span).into())
            }
            Tag::Figure(image) => {
                let caption = self.nodes(syntax);
                self.figure(*image, caption, span)
            }
            Tag::Block(attributes) => self.block(*attributes, syntax),
            Tag::Note(number) => Content::Note((number, self.nodes(syntax)).into()),
            // The others are taken by the elements that hold them.
            Tag::Paragraph | Tag::Item | Tag::Head | Tag::Row | Tag::Cell | Tag::Title => {
                Content::Paragraph(self.nodes(syntax))
            }
        }
    }

    fn title(&mut self, syntax: &mut Syntax) -> Option<Nodes> {
        let is_next = matches!(syntax.as_slice().first()?.kind, Kind::Open(Tag::Title));
        is_next.then(|| syntax.next()).map(|_| self.nodes(syntax))
    }

    fn captioned(&mut self, id: &str, syntax: &mut Syntax) -> Content {
        let caption = self.title(syntax).unwrap_or_default();
        match self.nodes(syntax).into_vec().pop().map(|node| node.content) {
            Some(Content::Grid(grid)) => {
                let id = Some(id.to_owned()).filter(|id| !id.is_empty());
                let label = self.label(id.as_deref());
                Content::Figure(Figure { id, label, caption, body: Body::Grid(*grid) }.into())
            }
            _ => Content::Paragraph(caption),
        }
    }

    fn label(&self, id: Option<&str>) -> Option<Label> {
        self.on?.scope.labels.get(id?).map(|(_, given)| given.label)
    }

    /// The page, for something that only a page can resolve. Without one, that is an error.
    fn on_page(&mut self, span: &Span) -> Option<On<'a>> {
        if self.on.is_none() {
            let message = format!(
                "`{}` needs a project; name the work in words, or link to https://…",
                span.text()
            );
            self.report(Diagnostic::new(Code::BrokenLink, span.clone(), message));
        }
        self.on
    }

    fn report(&mut self, error: Diagnostic) {
        self.diagnostics.push(error);
    }
}
