//! The methods in their order.

use super::verdict::Account;
use super::{Answer, Method, Outcome, Problem, Shape, Verdict, conditions, graphs, methods, paper};
use crate::catalog::Refusal;
use crate::check::MOST_VERTICES;

/// The most cells, over all blocks, of a design that is built, and the most edges. A spanning design
/// that holds each pair once never has more.
const MOST_CELLS: usize = MOST_VERTICES * MOST_VERTICES / 2;

/// Whether the complete graph splits into copies of the shape.
pub fn settle(shape: &Shape, vertices: usize) -> Result<Verdict, Refusal> {
    Problem::plain(shape, vertices).settle()
}

impl Problem {
    /// Tries the necessary conditions, then the constructions, the stored certificates and short
    /// searches. A design is built and checked, but nothing is drawn.
    pub fn settle(&self) -> Result<Verdict, Refusal> {
        if let Some(answer) = conditions::exclude(self) {
            return Verdict::of(self, answer);
        }
        let size = self.shape.order().max(self.shape.edge_count());
        if self.copies().unwrap_or(0) * size > MOST_CELLS {
            return Err(Refusal::call(format!(
                "the design is too large: its blocks would have more than {MOST_CELLS} cells or \
                 edges in all"
            )));
        }
        let sought = self.sought()?.sorted();
        let is_grid = self.is_simple() && sought.is_grid();
        let answer = match is_grid {
            true => once(&sought, self.vertices),
            false => self.repeating(&sought).or_else(|| graphs::short_search(self, &sought)),
        };
        let is_built = answer.as_ref().is_some_and(|answer| answer.outcome.is_ok());
        if !is_built && let Some(proof) = methods::stored::refutation(self) {
            return Verdict::of(self, Answer::refuted(answer, proof, &self.shape));
        }
        let Some(answer) = answer else {
            let method =
                if is_grid { methods::tried(&sought, self.vertices) } else { self.tried() };
            let account = Account { method, ..Account::default() };
            return Ok(Verdict { outcome: Outcome::Unknown, account });
        };
        Verdict::of(self, answer)
    }

    /// A design that holds each pair once, taken λ times.
    fn repeating(&self, sought: &Shape) -> Option<Answer> {
        let single = Self { lambda: 1, ..self.clone() };
        if self.host.is_some() || conditions::exclude(&single).is_some() {
            return None;
        }
        let Answer { outcome, mut account } = once(sought, self.vertices)?;
        if self.lambda == 1 {
            return Some(Answer { outcome, account });
        }
        account.method += &format!(" Every copy is then taken {} times.", self.lambda);
        account.views.clear();
        Some(Answer { outcome: Ok(outcome.ok()?.repeated(self.lambda)), account })
    }

    fn tried(&self) -> String {
        let (shape, vertices, options) = (self.shape.quoted(), self.vertices, self.options());
        let command = format!("walecki search {shape} --vertices {vertices}{options}");
        // A graph6 string may have backticks of its own.
        let fence = "`".repeat(1 + command.split(|c| c != '`').map(str::len).max().unwrap_or(0));
        let search = match vertices {
            ..=methods::hunt::MOST_VERTICES => {
                format!("A short search finds nothing. {fence}{command}{fence} looks for longer.")
            }
            _ => {
                format!("No search is made on more than {} vertices.", methods::hunt::MOST_VERTICES)
            }
        };
        format!("No construction applies. {search}")
    }
}

/// Each pair of the complete graph once. The shape is sorted, and meets the conditions.
fn once(shape: &Shape, vertices: usize) -> Option<Answer> {
    let first = |methods: &[Method]| methods.iter().find_map(|method| method(shape, vertices));
    let special = match shape.is_grid() {
        true => first(paper::METHODS).map(|mut answer| {
            answer.account.in_paper = true;
            answer
        }),
        false => first(graphs::METHODS),
    };
    special.or_else(|| first(methods::METHODS))
}
