//! The parts of a page's syntax. Rare payloads are boxed, because a large site holds millions of nodes.

use std::ops::Range;

use pulldown_cmark::Alignment;

use super::{Attributes, Code, Raw};
use crate::tex::{Formula, Template};

#[derive(Debug, Clone)]
pub struct Node {
    pub kind: Kind,
    pub span: Range<usize>,
}

#[derive(Debug, Clone)]
pub enum Kind {
    Open(Tag),
    /// Ends the innermost open tag.
    Close,
    /// A line break in the source is a `\n` here.
    Text(Box<str>),
    Code(Box<str>),
    CodeBlock(Box<Code>),
    Formula(Box<Math>),
    Html(Box<Raw>),
    Break,
    Rule,
    /// A check box, ticked or not.
    Task(bool),
    /// The mark of a footnote. Its name becomes its number once the document is complete.
    NoteMark(Box<str>),
    /// `@name`: a label, a citation within the sentence, or just somebody's handle.
    Reference(Box<str>),
    /// `[@key, page 3; @other]`
    Citations(Box<[Citation]>),
}

#[derive(Debug, Clone)]
pub enum Tag {
    Paragraph,
    /// The level, and the id.
    Heading(u8, Box<str>),
    Quote,
    /// An ordered list has its first number.
    List(Option<u64>),
    Item,
    Table(Box<[Alignment]>),
    /// The row of column names.
    Head,
    Row,
    Cell,
    Emphasis,
    Strong,
    Strike,
    /// `[words]{.given}`, or a link or image that attributes follow.
    Span(Box<Attributes>),
    /// Claims, errata and inserted values are links too.
    Link(Box<Link>),
    /// An image within a line. Its children are its text alternative.
    Image(Box<Image>),
    /// An image, or a result's figure or table, set apart. Its children are its caption.
    Figure(Box<Image>),
    /// A typed table with a caption, and its label or an empty string. Holds a `Title` and a `Table`.
    Captioned(Box<str>),
    /// A `:::` block. Its first child may be a `Title`.
    Block(Box<Attributes>),
    Title,
    /// A footnote, named as its `NoteMark` is.
    Note(Box<str>),
}

#[derive(Debug, Clone)]
pub struct Math {
    /// Without the values that are yet to be inserted.
    pub formula: Formula,
    pub template: Option<Template>,
    pub id: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Link {
    pub destination: String,
    pub title: String,
}

#[derive(Debug, Clone)]
pub struct Image {
    pub link: Link,
    pub id: Option<String>,
    /// A CSS length.
    pub width: Option<String>,
    /// A text alternative that is given apart from the caption.
    pub description: Option<String>,
}

/// One `@key` between brackets, with the words before and after it.
#[derive(Debug, Clone)]
pub struct Citation {
    pub before: Vec<Node>,
    pub key: String,
    pub after: Vec<Node>,
    pub manner: Manner,
    pub span: Range<usize>,
}

/// How a name is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    /// `@key`, or `@key [page 3]`
    InSentence,
    InBrackets,
    /// `[-@key]` asks for the year or the number alone.
    Short,
    /// `\ref{label}`
    Number,
}

impl Node {
    pub fn is_heading(&self) -> bool {
        matches!(self.kind, Kind::Open(Tag::Heading(..)))
    }

    /// By how much this changes the number of open tags.
    pub(super) fn depth_change(&self) -> i32 {
        match self.kind {
            Kind::Open(_) => 1,
            Kind::Close => -1,
            _ => 0,
        }
    }

    /// The id that the author gave this node, or that a heading was given.
    pub fn id(&self) -> Option<&str> {
        match &self.kind {
            Kind::Open(Tag::Heading(_, id) | Tag::Captioned(id)) => {
                Some(&**id).filter(|id| !id.is_empty())
            }
            Kind::Open(Tag::Figure(image) | Tag::Image(image)) => image.id.as_deref(),
            Kind::Open(Tag::Block(attributes) | Tag::Span(attributes)) => attributes.id.as_deref(),
            Kind::Formula(math) => math.id.as_deref(),
            _ => None,
        }
    }
}

/// The index of the `Close` that ends the `Open` at `open`.
pub fn close_of(nodes: &[Node], open: usize) -> usize {
    let mut depth = 0;
    let closes = |node: &Node| {
        depth += node.depth_change();
        depth == 0
    };
    open + nodes[open..].iter().position(closes).expect("every tag is closed")
}

/// The words of some nodes, with `$K_8$` as `K8`. A space parts one block from the next.
pub fn plain_text(nodes: &[Node]) -> String {
    let mut text = String::new();
    for node in nodes {
        match &node.kind {
            Kind::Text(words) | Kind::Code(words) => text += words,
            Kind::Formula(math) => text += &math.formula.plain_text(),
            Kind::CodeBlock(block) => text.extend([" ", &block.text]),
            Kind::Html(raw) => text += &raw.text,
            Kind::Reference(name) => text.extend(["@", name]),
            Kind::Open(
                Tag::Emphasis
                | Tag::Strong
                | Tag::Strike
                | Tag::Span(_)
                | Tag::Link(_)
                | Tag::Image(_),
            ) => {}
            Kind::Open(_) | Kind::Break => text.push(' '),
            _ => {}
        }
    }
    text
}
