//! Text to syntax. This module finds directives and evaluates none.
//!
//! 1. [`front`] splits off the front matter, and `expand` carries out includes.
//! 2. `mask` finds formulas and `:::` fences, and hides them from Markdown without moving a byte.
//! 3. `reader` turns Markdown's events into nodes; `prose` looks inside their text, and
//!    `citations` gathers what stands between brackets.
//! 4. `shape` gives labels, titles and captions to what they belong to, and `medium` checks what
//!    is for the screen or for paper alone.
//! 5. `anchors` gives every heading an id, and pairs footnotes with their marks.
//!
//! The syntax is a flat list in which every `Open` has its `Close`, so nothing that walks it needs
//! recursion. Every node and error keeps its range of bytes in the source.

mod anchors;
mod attributes;
mod citations;
mod code;
mod delimiters;
mod dialect;
mod expand;
pub mod front;
mod label;
mod line;
mod mask;
mod math;
mod medium;
mod node;
mod prose;
mod raw;
mod reader;
mod shape;
mod slug;

use std::collections::BTreeSet;

pub use attributes::{Attributes, is_name_character};
pub use code::{Code, info as fence_info};
pub use delimiters::looks_like_tex;
pub use dialect::{Conditions, Dialect, look_up};
pub use expand::{
    Action, Directive, Edit, Expansion, Include, IncludeRules, Part, Sources, Spliced, normal, scan,
};
pub use label::LabelKind;
pub use line::{has_directive, parse_line, parse_setting};
pub use mask::{OPTIONS, within};
pub use medium::Medium;
pub use node::{Citation, Image, Kind, Link, Manner, Math, Node, Tag, close_of, plain_text};
pub use prose::looks_like_path;
pub use raw::Raw;
pub use slug::{Anchors, PythonAnchors};

use crate::diagnostic::{Diagnostic, Offsets};
use crate::tex::Typesetter;

#[derive(Debug, Clone, Default)]
pub struct Syntax {
    /// Footnotes come last, in the order of their numbers.
    pub nodes: Vec<Node>,
    /// Every id that a link may point to.
    pub anchors: BTreeSet<String>,
    /// Those of them that look like labels, but come from a heading's words: `## Fig trees`.
    pub false_labels: BTreeSet<String>,
}

/// Reads `text` from the byte `start` on.
pub fn parse(
    text: &str,
    start: usize,
    dialect: &Dialect,
    typesetter: &Typesetter,
    diagnostics: &mut Vec<Diagnostic<Offsets>>,
) -> Syntax {
    let masked = mask::mask(text, start, dialect, diagnostics);
    let nodes = reader::read(text, start, &masked, dialect, typesetter, diagnostics);
    let nodes = citations::gather(nodes, text, dialect.any_prefix);
    let nodes = shape::shape(nodes, text, dialect, diagnostics);
    medium::check(&nodes, diagnostics);
    anchors::anchor(nodes, dialect, diagnostics)
}

fn markup_error(span: Offsets, message: impl Into<String>) -> Diagnostic<Offsets> {
    Diagnostic::new(crate::diagnostic::Code::InvalidMarkup, span, message)
}

#[cfg(test)]
mod tests;
