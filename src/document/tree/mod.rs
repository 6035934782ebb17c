//! The resolved tree. Each node holds what it means, so that a printer looks nothing up.
//!
//! Rare payloads are boxed, because a large site holds millions of nodes. The parser limits the
//! nesting, so whatever walks the tree may recurse.

mod claim;
mod result;
mod table;

use std::sync::Arc;

use pulldown_cmark::Alignment;

pub use claim::{Claim, Quote};
pub use result::{Computed, Drawing, Outcome, Summary};
pub use table::{Cell, Table};

use crate::catalog::{Format, Level, Query, Selection};
use crate::diagnostic::Span;
use crate::markdown::{Attributes, Code, LabelKind, Raw};
use crate::tex::Formula;

pub type Nodes = Box<[Node]>;

pub struct Node {
    pub content: Content,
    pub span: Span,
}

pub enum Content {
    /// A line break in the source is a `\n` here.
    Text(Box<str>),
    Code(Box<str>),
    Math(Box<Math>),
    Html(Box<Html>),
    Break,
    /// A check box, ticked or not.
    Task(bool),
    /// The mark of the footnote with this number.
    NoteMark(Box<str>),
    Emphasis(Nodes),
    Strong(Nodes),
    Strike(Nodes),
    /// `[words]{.given}`: the attributes, and the words.
    Span(Box<(Attributes, Nodes)>),
    Link(Box<Link>),
    /// A claim, an erratum or an inserted value.
    Claim(Box<Claim>),
    Reference(Box<Reference>),
    Citation(Box<Citation>),
    /// `[see @key, page 3]`: references and citations, with the words round them.
    Brackets(Nodes),
    Image(Box<Image>),

    Paragraph(Nodes),
    Heading(Box<Heading>),
    Quote(Nodes),
    List(Box<List>),
    CodeBlock(Box<Code>),
    Rule,
    Grid(Box<Grid>),
    Figure(Box<Figure>),
    Block(Box<Block>),
    /// The list of references, where `::: {#refs}` puts it.
    Works(Box<[Arc<Work>]>),
    /// A footnote with its number. Footnotes come last on a page, in order.
    Note(Box<(Box<str>, Nodes)>),
}

/// Where a link leads. Each kind of output spells it in its own way.
#[derive(Debug, Clone, PartialEq)]
pub enum Target {
    External(String),
    /// A page, by its place in reading order, and an id on it.
    Page(usize, Option<String>),
    /// Any other file of the site by its address, and the `?…` or `#…` after it.
    File(String, String),
    Result(Query),
    /// Values that a page quotes, by their id on the page of their result.
    Quote(Query, String),
    /// A result in a format; for a picture, one view of it.
    Download(Query, Option<&'static str>, Format),
}

/// What makes something `Figure 7`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Label {
    pub kind: LabelKind,
    /// The chapter that it is counted in, if the site counts by chapter.
    pub chapter: Option<Chapter>,
    pub count: usize,
    /// Its place within the figure or table that has the number, from 0.
    pub part: Option<u8>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Chapter {
    Number(u16),
    Appendix(char),
}

pub struct Math {
    /// With its values inserted.
    pub formula: Formula,
    pub claims: Vec<Claim>,
    /// If it has claims, its TeX with [`MARKS`](crate::tex::MARKS) round each.
    pub marked: Option<String>,
    /// One for each of the formula's holes.
    pub fillings: Vec<Filling>,
    pub id: Option<String>,
    pub label: Option<Label>,
}

/// A reference in a formula, or the number of one of its lines.
pub struct Filling {
    /// That of the line.
    pub id: Option<String>,
    pub node: Node,
}

pub struct Html {
    pub raw: Raw,
    /// One for each of the addresses in it.
    pub targets: Vec<Target>,
    /// For each picture in it, what [`Image::printable`] would be.
    pub pictures: Vec<Option<(String, &'static str)>>,
}

pub struct Link {
    pub target: Target,
    pub title: String,
    pub text: Nodes,
}

pub struct Reference {
    pub target: Target,
    pub label: Label,
    /// Whether the number stands alone.
    pub short: bool,
    /// A section has no number on show, and is referred to by its heading.
    pub heading: Option<Arc<Nodes>>,
}

pub struct Citation {
    pub work: Arc<Work>,
    /// `Danai et al. (2026)`
    pub text: Nodes,
}

/// A line in a list of references.
pub struct Work {
    pub key: String,
    /// Its place among all that the site cites.
    pub order: usize,
    pub entry: Nodes,
    pub url: Option<String>,
}

pub struct Image {
    pub source: Target,
    /// The address of the file that pdfLaTeX can include in its place, with its kind.
    pub printable: Option<(String, &'static str)>,
    pub title: String,
    pub id: Option<String>,
    /// A CSS length.
    pub width: Option<String>,
    /// A figure's image has none, as the caption serves.
    pub alternative: Nodes,
    /// A text alternative that is given apart, and goes before that and the caption.
    pub description: Option<String>,
    /// The record of the command that made it.
    pub record: Option<Arc<Summary>>,
}

pub struct Heading {
    pub level: u8,
    pub id: Box<str>,
    pub text: Nodes,
}

pub struct List {
    /// An ordered list has its first number.
    pub first: Option<u64>,
    pub items: Vec<Nodes>,
}

/// A table that is typed in Markdown. Its first row names the columns.
pub struct Grid {
    pub columns: Box<[Alignment]>,
    pub rows: Vec<Vec<Nodes>>,
}

/// Something that is set apart with a caption.
pub struct Figure {
    pub id: Option<String>,
    pub label: Option<Label>,
    pub caption: Nodes,
    pub body: Body,
}

pub enum Body {
    Image(Image),
    Grid(Grid),
    Drawing(Arc<Summary>, Arc<Drawing>),
    /// The selection gives the style of its numbers.
    Table(Arc<Summary>, Arc<Table>, Selection),
}

/// A `:::` block.
pub struct Block {
    pub attributes: Attributes,
    pub form: Form,
    /// How many of its parts stand side by side.
    pub columns: usize,
    pub label: Option<Label>,
    /// The word that opens it if it has no number: `Proof`, `Note`.
    pub name: Option<&'static str>,
    pub title: Option<Nodes>,
    pub body: Nodes,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// A theorem, a proof, or the author's own.
    Plain,
    Callout,
    Folded {
        is_open: bool,
    },
    /// Its body holds the tabs.
    Tabs,
    Tab,
    /// A figure, table or listing of any parts. Its title is its caption.
    Figure,
    /// Its title is a term, which its body defines.
    Term,
}

impl Label {
    /// `7`, or `10.2`
    pub fn number(self) -> String {
        match self.chapter {
            None => self.count.to_string(),
            Some(Chapter::Number(chapter)) => format!("{chapter}.{}", self.count),
            Some(Chapter::Appendix(letter)) => format!("{letter}.{}", self.count),
        }
    }

    /// `Figure 7`
    pub fn name(self, space: &str) -> String {
        format!("{}{space}{}", self.kind.name, self.short(space))
    }

    /// `7`, or `7 (a)`
    pub fn short(self, space: &str) -> String {
        self.part.map_or(self.number(), |_| format!("{}{space}{}", self.number(), self.lead()))
    }

    /// What opens its caption: `Figure 7.` or `(a)`
    pub fn lead(self) -> String {
        match self.part {
            None => format!("{}.", self.name(" ")),
            Some(part @ 0..26) => format!("({})", char::from(b'a' + part)),
            Some(part) => format!("({})", usize::from(part) + 1),
        }
    }
}

impl From<Formula> for Math {
    fn from(formula: Formula) -> Self {
        Self {
            formula,
            claims: Vec::new(),
            marked: None,
            fillings: Vec::new(),
            id: None,
            label: None,
        }
    }
}

impl Target {
    /// Whether it is the version of a picture for a dark page, which paper leaves out.
    pub fn is_for_dark(&self) -> bool {
        let (Self::File(_, end) | Self::External(end)) = self else { return false };
        end.ends_with("#only-dark") || end.ends_with("#gh-dark-mode-only")
    }
}

impl Work {
    /// Its id in a list of references.
    pub fn id(&self) -> String {
        format!("work:{}", self.key)
    }
}

impl Figure {
    /// The result that is shown, or that tells how the picture was made.
    pub fn result(&self) -> Option<&Arc<Summary>> {
        match &self.body {
            Body::Drawing(result, _) | Body::Table(result, ..) => Some(result),
            Body::Image(image) => image.record.as_ref(),
            Body::Grid(_) => None,
        }
    }

    /// The weakest evidence in the result that is shown.
    pub fn level(&self) -> Option<Level> {
        match &self.body {
            Body::Drawing(result, _) => Some(result.drawing_level()),
            _ => self.result().map(|result| result.table_level),
        }
    }
}
