//! Whether a design exists: what a method says, and the check that ends each construction.

use std::sync::Arc;

use super::refutation::StoredProof;
use super::{Design, Problem, Shape};
use crate::catalog::{Fact, Refusal};
use crate::check::Verified;
use crate::scene::Scene;

/// Answers for a shape and a number of vertices, or gives `None` at once if it does not apply.
///
/// The shape is [sorted](Shape::sorted), and meets the necessary conditions: it fits, and its
/// edges divide the pairs.
pub type Method = fn(&Shape, usize) -> Option<Answer>;

/// Draws a design once it is checked.
pub type View = Arc<dyn Fn(&Design) -> Scene + Send + Sync>;

/// What a method says, before any check.
pub struct Answer {
    pub(super) outcome: Result<Design, (String, Fact)>,
    pub(super) account: Account,
}

/// How a verdict was reached, for the reader.
#[derive(Default)]
pub struct Account {
    /// A few plain words that name the method in a table.
    pub name: &'static str,
    /// Markdown.
    pub method: String,
    /// Markdown.
    pub credit: String,
    /// Whether the method is one of the paper's.
    pub in_paper: bool,
    /// Figures that only this method can draw. They come before the general ones.
    pub views: Vec<(&'static str, View)>,
    /// How many copies an exhaustive search chose from.
    pub candidates: Option<usize>,
    /// The checked refutation, if that is why there is no design.
    pub proof: Option<Arc<StoredProof>>,
}

impl Answer {
    /// A design of the shape, or of an isomorphic one.
    pub fn built(name: &'static str, design: Design) -> Self {
        Self { outcome: Ok(design), account: Account { name, ..Account::default() } }
    }

    /// There is no design. The reason is a sentence of Markdown.
    pub fn impossible(name: &'static str, reason: impl Into<String>) -> Self {
        Self::impossible_by(name, reason, Fact::computed("impossible"))
    }

    /// The same, with better evidence than one computation. The fact's value is `impossible`.
    pub fn impossible_by(name: &'static str, reason: impl Into<String>, fact: Fact) -> Self {
        Self {
            outcome: Err((reason.into(), fact)),
            account: Account { name, ..Account::default() },
        }
    }

    /// Rests on a checked refutation of `shape`. What a method said before is kept as a second opinion.
    pub fn refuted(earlier: Option<Self>, proof: Arc<StoredProof>, shape: &Shape) -> Self {
        let (reason, mut account) = match earlier {
            Some(Self { outcome: Err((reason, _)), account }) if account.in_paper => {
                (reason, account)
            }
            earlier => {
                let account = earlier.map(|answer| answer.account).unwrap_or_default();
                let reason = "A checked proof rules out every way to place the copies.";
                (reason.into(), Account { name: "refutation", ..account })
            }
        };
        let second = if account.method.is_empty() { "" } else { "\n\nA second method agrees. " };
        account.method = format!("{}{second}{}", proof.method(shape), account.method);
        let outcome = Err((reason, Fact::verified(&proof.refuted.shows)));
        Self { outcome, account: Account { proof: Some(proof), ..account } }
    }

    pub fn method(mut self, method: impl Into<String>) -> Self {
        self.account.method = method.into();
        self
    }

    pub fn credit(mut self, credit: impl Into<String>) -> Self {
        self.account.credit = credit.into();
        self
    }

    /// Adds a figure. The first is the result's default.
    pub fn view(
        mut self,
        name: &'static str,
        draw: impl Fn(&Design) -> Scene + Send + Sync + 'static,
    ) -> Self {
        self.account.views.push((name, Arc::new(draw)));
        self
    }
}

pub enum Outcome {
    /// The blocks are in row-major order of the shape as it was asked for.
    Exists(Design, Box<Verified>),
    Impossible {
        reason: String,
        fact: Fact,
    },
    /// No method applies.
    Unknown,
}

pub struct Verdict {
    pub outcome: Outcome,
    pub account: Account,
}

impl Verdict {
    /// `exists`, `impossible` or `unknown`, with its evidence.
    pub fn status(&self) -> Fact {
        match &self.outcome {
            Outcome::Exists(_, verified) => Fact::verified(&verified.shows),
            Outcome::Impossible { fact, .. } => fact.clone(),
            Outcome::Unknown => Fact::computed("unknown").undecided(),
        }
    }

    /// Checks a method's design as an answer to the problem.
    pub(super) fn of(
        problem: &Problem,
        Answer { outcome, account }: Answer,
    ) -> Result<Self, Refusal> {
        let outcome = match outcome {
            Ok(design) => {
                let wrong = |cause: &dyn std::fmt::Display| {
                    let (shape, method) = (&problem.shape, account.name);
                    Refusal::input(format!("the {shape} design ({method}) is wrong: {cause}"))
                };
                let design = (problem.answered_by(design))
                    .ok_or_else(|| wrong(&"it is of another shape, order or kind"))?;
                let verified = design.check().map_err(|rejection| wrong(&rejection))?;
                Outcome::Exists(design, Box::new(verified))
            }
            Err((reason, fact)) => Outcome::Impossible { reason, fact },
        };
        Ok(Self { outcome, account })
    }
}
