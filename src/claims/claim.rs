//! A part of a passage that is checked against values.

use std::ops::Range;

use crate::catalog::{Fact, Refusal, Request};
use crate::diagnostic::Span;
use crate::number::Unit;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The text must be the value.
    Claim,
    /// The text must not be the value.
    Erratum,
    /// The value is inserted.
    Value,
}

impl Role {
    /// Refuses the requests of an inserted value unless they are for one value, with no `is=`.
    pub fn check<'a>(self, mut requests: impl Iterator<Item = &'a Request>) -> Result<(), Refusal> {
        match (self, requests.next(), requests.next()) {
            (Self::Value, _, Some(_)) => {
                Err(Refusal::call("only one value can be inserted at a time")
                    .hint("name one column or fact"))
            }
            (Self::Value, Some(Request { is: Some(_), .. }), _) => {
                Err(Refusal::call("`is=` is not checked in an inserted value")
                    .hint("remove it, or use a claim"))
            }
            _ => Ok(()),
        }
    }
}

#[derive(Clone)]
pub struct Claim {
    pub role: Role,
    /// One for each number in the text, and at least one.
    pub values: Vec<(Request, Fact)>,
    /// The query as the author spells it.
    pub query: String,
    /// All of the claim in its source. A fix changes nothing outside it.
    pub span: Span,
    /// Its text in the passage.
    pub range: Range<usize>,
    /// The unit of a number that has none of its own, such as a table's header gives.
    pub unit: Option<Unit>,
    /// The TeX of each formula in its text.
    pub formulas: Vec<String>,
}

impl Claim {
    /// A claim that is yet to be given its text.
    pub fn new(role: Role, values: Vec<(Request, Fact)>, query: &str, span: Span) -> Self {
        let (range, unit, formulas) = Default::default();
        Self { role, values, query: query.into(), span, range, unit, formulas }
    }

    /// What `is=` says that the value is.
    pub(super) fn is(&self) -> Option<&str> {
        self.values[0].0.is.as_deref()
    }

    pub(super) fn is_numeric(&self) -> bool {
        self.values.iter().all(|(_, fact)| fact.value.exact().is_some())
    }

    pub(super) fn overlaps(&self, range: &Range<usize>) -> bool {
        self.range.start < range.end && range.start < self.range.end
    }
}
