//! A number in the text, with the fact that it stands for.

use std::sync::Arc;

use itertools::Itertools;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::{Content, Node, Nodes, Summary, Target};
use crate::catalog::{Fact, Request};
use crate::claims::Role;
use crate::diagnostic::Span;

pub struct Claim {
    pub role: Role,
    /// An inserted value has none, and in a formula the text is part of that.
    pub text: Nodes,
    /// The link's title, which for an erratum says where the source is wrong.
    pub note: String,
    /// The query as the page spells it.
    pub typed: String,
    pub result: Arc<Summary>,
    /// One for each number in the text, and at least one.
    pub quotes: Vec<Quote>,
    pub span: Span,
    /// Where the text is typed, unless a macro made it.
    pub text_span: Option<Span>,
}

impl Claim {
    /// The first value, which is mostly the only one.
    pub fn quote(&self) -> &Quote {
        &self.quotes[0]
    }

    /// Its own value, on the page of its result.
    pub fn target(&self) -> Target {
        let query = self.result.query.clone();
        match self.anchor() {
            Some(anchor) => Target::Quote(query, anchor),
            None => Target::Result(query),
        }
    }

    /// The id of its values on the page of their result. The main value, as it is, needs none.
    pub fn anchor(&self) -> Option<String> {
        const SPECIAL: &AsciiSet = &CONTROLS.add(b' ').add(b'%').add(b'/');
        let pairs = self.quotes.iter().flat_map(|quote| quote.request.selection.pairs()).unique();
        let parts =
            pairs.map(|(key, value)| format!("{key}:{}", utf8_percent_encode(&value, SPECIAL)));
        Some(parts.format("/").to_string()).filter(|anchor| !anchor.is_empty())
    }
}

/// One value of a result.
#[derive(Clone)]
pub struct Quote {
    pub request: Request,
    /// Its value is in the style that was asked for.
    pub fact: Fact,
    /// The same for a program, with all the digits of a computed number that has no format.
    pub digits: String,
    /// What the result calls it, if it is a named fact.
    pub label: Option<Arc<Nodes>>,
}

impl Node {
    /// The claims that this node itself makes.
    pub fn claims(&self) -> &[Claim] {
        match &self.content {
            Content::Claim(claim) => std::slice::from_ref(claim),
            Content::Math(math) => &math.claims,
            _ => &[],
        }
    }

    /// The results that this node itself names.
    pub fn results(&self) -> impl Iterator<Item = &Arc<Summary>> {
        let shown =
            if let Content::Figure(figure) = &self.content { figure.result() } else { None };
        shown.into_iter().chain(self.claims().iter().map(|claim| &claim.result))
    }
}
