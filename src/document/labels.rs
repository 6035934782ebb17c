//! Labels and their numbers. Each kind is counted through the whole site in reading order, so
//! that `Figure 7` means one figure on the site, in the report and in an exported folder.
//! A book may count within each chapter instead.

use std::collections::{BTreeMap, BTreeSet};

use super::{Chapter, Label};
use crate::diagnostic::{Code, Diagnostic, did_you_mean, neighbours};
use crate::markdown::{Kind, LabelKind, Math, Node, Tag, close_of};
use crate::project::{Page, Project};
use crate::tex::Typesetter;
use crate::tex::hole::Hole;

/// A label where it is given.
pub struct Given {
    pub label: Label,
    pub page: usize,
    /// Of a section.
    pub heading: Option<Vec<Node>>,
    /// Of a line of a formula that has a `\tag`, and so no number.
    pub tag: Option<String>,
}

#[derive(Default)]
pub struct Labels(BTreeMap<String, Given>);

impl Labels {
    /// Only the pages at the places `givers` are searched.
    pub fn collect(
        project: &Project,
        givers: &BTreeSet<usize>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut labels: BTreeMap<String, Given> = BTreeMap::new();
        let (pages, mut counts) = (&project.pages, Counts::new());
        for (index, page) in givers.iter().map(|&index| (index, &pages[index])) {
            let (nodes, chapter) = (&page.text.body, chapter(project, index));
            let title = page.title_id.as_deref().map(|id| (id, None));
            let ids =
                nodes.iter().enumerate().filter_map(|(at, node)| Some((node.id()?, Some(at))));
            // The figure or table of several parts that was last met: its end, and its next part's label.
            let mut whole: Option<(usize, Label)> = None;
            let mut formulas = nodes.iter().enumerate().peekable();
            let mut lines = |end: usize, labels: &mut _, counts: &mut _, diagnostics: &mut _| {
                while let Some((_, node)) = formulas.next_if(|(at, _)| *at < end) {
                    number_lines(node, (index, page, chapter), labels, counts, diagnostics);
                }
            };
            for (id, at) in title.into_iter().chain(ids) {
                lines(at.unwrap_or(0), &mut labels, &mut counts, diagnostics);
                let is_heading = at.is_none_or(|at| nodes[at].is_heading());
                let Some(kind) = LabelKind::of(id)
                    .filter(|&kind| is_heading == (kind == LabelKind::SECTION))
                    .filter(|_| !page.false_labels.contains(id))
                    .filter(|&kind| at.is_none_or(|at| may_have(&nodes[at], kind)))
                else {
                    continue;
                };
                match labels.get(id) {
                    // The page itself reports an id that it has twice.
                    Some(first) if first.page == index => {}
                    Some(first) => {
                        let other = &pages[first.page].source.name;
                        let span = page.span(at.map_or(0..0, |at| nodes[at].span.clone()));
                        let message = format!("the label `{id}` is already used in {other}");
                        let error = Diagnostic::new(Code::InvalidLabel, span, message);
                        diagnostics
                            .push(error.hint("labels are shared by all pages; rename one of them"));
                    }
                    None => {
                        let within = whole
                            .as_mut()
                            .filter(|(end, next)| at < Some(*end) && next.kind == kind);
                        let label = match within {
                            Some((_, next)) => {
                                let part = next.part.map(|part| part.saturating_add(1));
                                std::mem::replace(next, Label { part, ..*next })
                            }
                            None => {
                                let count = *counts
                                    .entry((kind, chapter))
                                    .and_modify(|count| *count += 1)
                                    .or_insert(1);
                                Label { kind, chapter, count, part: None }
                            }
                        };
                        let is_block =
                            |&at: &usize| matches!(nodes[at].kind, Kind::Open(Tag::Block(_)));
                        if let Some(at) = at
                            .filter(is_block)
                            .filter(|_| kind.has_caption() && label.part.is_none())
                        {
                            whole = Some((close_of(nodes, at), Label { part: Some(0), ..label }));
                        }
                        let heading =
                            is_heading.then(|| {
                                without_references(at.map_or(&page.text.title, |at| {
                                    &nodes[at + 1..close_of(nodes, at)]
                                }))
                            });
                        labels.insert(id.into(), Given { label, page: index, heading, tag: None });
                    }
                }
            }
            lines(nodes.len(), &mut labels, &mut counts, diagnostics);
        }
        Self(labels)
    }

    /// Whether every reference is sure to read the same with these labels as with the `other`, as
    /// long as the links and claims in headings lead where they did.
    pub fn read_as(&self, other: &Self) -> bool {
        let is_alike = |((id, given), (other_id, other)): ((&str, &Given), (&str, &Given))| {
            let (Given { label, page, heading, tag }, theirs) = (given, other.heading.as_deref());
            (id, label, page, tag) == (other_id, &other.label, &other.page, &other.tag)
                && heading.as_deref().map_or(theirs.is_none(), |heading| {
                    theirs.is_some_and(|theirs| is_same_heading(heading, theirs))
                })
        };
        self.0.len() == other.0.len() && self.iter().zip(other.iter()).all(is_alike)
    }

    /// The pages with a labelled heading that holds a link or a claim, which references repeat.
    pub fn pages_with_linked_headings(&self) -> impl Iterator<Item = usize> {
        let is_link = |node: &Node| matches!(node.kind, Kind::Open(Tag::Link(_)));
        let linked =
            self.0.values().filter(move |given| given.heading.iter().flatten().any(is_link));
        linked.map(|given| given.page)
    }

    /// A label as one page sees it: a `\label` of its own comes before another page's.
    pub fn on_page(&self, page: usize, name: &str) -> Option<(&str, &Given)> {
        self.get(&local(page, name)).or_else(|| self.get(name))
    }

    /// Whether several pages have a `\label` of this name.
    pub fn is_repeated(&self, name: &str) -> bool {
        let start = format!("{name}:");
        let mut later = self.0.range(start.clone()..).take_while(|(id, _)| id.starts_with(&start));
        later.any(|(id, given)| *id == local(given.page, name))
    }

    /// The label's own spelling, and where it is given. `@Fig-five` finds `fig-five`.
    pub fn get(&self, name: &str) -> Option<(&str, &Given)> {
        let capitalised = || {
            self.0.get_key_value(&format!("{}{}", name.get(..1)?.to_lowercase(), name.get(1..)?))
        };
        self.0.get_key_value(name).or_else(capitalised).map(|(id, given)| (id.as_str(), given))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Given)> {
        self.0.iter().map(|(id, given)| (id.as_str(), given))
    }

    /// The labels that `typed` may have been meant for.
    pub fn near<'a>(&'a self, typed: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        neighbours(typed, |range| self.0.range::<str, _>(range).map(|(id, _)| id.as_str()))
    }

    pub fn suggest(&self, typed: &str) -> Option<String> {
        did_you_mean(typed, self.near(typed))
    }
}

type Counts = BTreeMap<(LabelKind, Option<Chapter>), usize>;

fn chapter(project: &Project, page: usize) -> Option<Chapter> {
    project.conventions.numbers_by_chapter.then_some(())?;
    let number = project.outline.number(page).split('.').next()?;
    number.parse().map(Chapter::Number).or_else(|_| number.parse().map(Chapter::Appendix)).ok()
}

/// An id such as `tip-jar` is a label only on a callout, and no id is one on a span.
fn may_have(node: &Node, kind: LabelKind) -> bool {
    match &node.kind {
        Kind::Open(Tag::Block(block)) => block.kind() == Some(kind),
        Kind::Open(Tag::Span(_) | Tag::Image(_)) => false,
        _ => true,
    }
}

/// The id of a `\label` whose name an earlier page has used, as MathJax allows.
fn local(page: usize, name: &str) -> String {
    format!("{name}:{page}")
}

/// Numbers each line of a formula that has a `\label`.
fn number_lines(
    node: &Node,
    (index, page, chapter): (usize, &Page, Option<Chapter>),
    labels: &mut BTreeMap<String, Given>,
    counts: &mut Counts,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let Kind::Formula(math) = &node.kind else { return };
    for hole in &math.formula.holes {
        let Hole::Label(name, tag) = hole else { continue };
        let is_taken = labels.get(name).is_some_and(|first| first.page != index);
        let id = if is_taken { local(index, name) } else { name.clone() };
        if labels.contains_key(&id) || page.anchors.contains(&id) {
            let message = format!("this page already has `{name}`");
            let error = Diagnostic::new(Code::InvalidLabel, page.span(node.span.clone()), message);
            diagnostics.push(error.hint("rename the label"));
        }
        let count = counts.entry((LabelKind::EQUATION, chapter)).or_default();
        *count += usize::from(tag.is_none());
        let label = Label { kind: LabelKind::EQUATION, chapter, count: *count, part: None };
        let shown = |tex: &String| {
            Typesetter::plain().convert(tex, false).map_or(tex.clone(), |tag| tag.plain_text())
        };
        let tag = tag.as_ref().map(shown);
        labels.entry(id).or_insert(Given { label, page: index, heading: None, tag });
    }
}

/// Wherever they stand in their files. Anything rare counts as different.
fn is_same_heading(one: &[Node], other: &[Node]) -> bool {
    let is_same = |(one, other): (&Node, &Node)| match (&one.kind, &other.kind) {
        (Kind::Text(one), Kind::Text(other)) | (Kind::Code(one), Kind::Code(other)) => one == other,
        (Kind::Open(Tag::Emphasis), Kind::Open(Tag::Emphasis))
        | (Kind::Open(Tag::Strong), Kind::Open(Tag::Strong))
        | (Kind::Close, Kind::Close) => true,
        (Kind::Open(Tag::Span(one)), Kind::Open(Tag::Span(other))) => one == other,
        (Kind::Open(Tag::Link(one)), Kind::Open(Tag::Link(other))) => {
            (&one.destination, &one.title) == (&other.destination, &other.title)
        }
        (Kind::Formula(one), Kind::Formula(other)) => {
            is_fixed(one) && is_fixed(other) && one.formula.mathml == other.formula.mathml
        }
        _ => false,
    };
    one.len() == other.len() && one.iter().zip(other).all(is_same)
}

/// Whether a node may give a label, refer to one, or cite a work.
pub fn is_name(node: &Node) -> bool {
    match &node.kind {
        Kind::Reference(_) | Kind::Citations(_) => true,
        Kind::Formula(math) => !is_fixed(math),
        _ => node.id().is_some_and(|id| !node.is_heading() || LabelKind::of(id).is_some()),
    }
}

/// Whether a formula has no label, and nothing is put into it.
fn is_fixed(math: &Math) -> bool {
    math.id.is_none() && math.template.is_none() && math.formula.holes.is_empty()
}

/// The references in a heading could lead back to it without end.
fn without_references(heading: &[Node]) -> Vec<Node> {
    let is_kept = |node: &&Node| !matches!(node.kind, Kind::Reference(_) | Kind::Citations(_));
    heading.iter().filter(is_kept).cloned().collect()
}
