//! Words for the screen or for paper alone. Both kinds stay in the tree, where they are judged and
//! audited, and each printer passes over the other's.
//!
//! The site and the reports have the same numbers, so nothing that is numbered may be in one alone.

use super::{Attributes, Kind, LabelKind, Node, Tag, markup_error};
use crate::diagnostic::{Diagnostic, Offsets};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    /// The site.
    Screen,
    /// Each kind of report.
    Paper,
}

impl Attributes {
    /// The medium that this is kept for, if it is not for both.
    pub fn medium(&self) -> Option<Medium> {
        self.classes.iter().find_map(|class| match class.as_str() {
            "screen-only" => Some(Medium::Screen),
            "paper-only" => Some(Medium::Paper),
            _ => None,
        })
    }
}

/// Reports what has a number, or is kept for the other medium, within words for one medium.
pub fn check(nodes: &[Node], diagnostics: &mut Vec<Diagnostic<Offsets>>) {
    // The medium in force, and how many tags are open since it began.
    let mut within: Option<(Medium, usize)> = None;
    for node in nodes {
        let declared = match &node.kind {
            Kind::Open(Tag::Block(attributes) | Tag::Span(attributes)) => attributes.medium(),
            _ => None,
        };
        let Some((medium, depth)) = within.or(declared.map(|declared| (declared, 0))) else {
            continue;
        };
        let mut refuse = |message: &str, hint: &str| {
            diagnostics.push(markup_error(node.span.clone(), message).hint(hint).fatal())
        };
        let is_numbered = match &node.kind {
            Kind::NoteMark(_) => true,
            _ if node.is_heading() => false,
            _ => node.id().and_then(LabelKind::of).is_some(),
        };
        if is_numbered {
            refuse(
                "a numbered item cannot be `screen-only` or `paper-only`",
                "the site and the reports share their numbers; move it out, or drop its label",
            );
        } else if declared.is_some_and(|declared| declared != medium) {
            refuse(
                "this is both `screen-only` and `paper-only`, so it would never be shown",
                "move it out",
            );
        }
        let depth = depth + usize::from(matches!(node.kind, Kind::Open(_)))
            - usize::from(matches!(node.kind, Kind::Close));
        within = (depth > 0).then_some((medium, depth));
    }
}
