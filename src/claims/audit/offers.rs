//! The claim that could take the place of a bare number.

use itertools::Itertools;

use crate::catalog::Fact;
use crate::claims::compare::{Comparison, Context};
use crate::claims::quantity::Quantity;

/// Values with their queries.
#[derive(Default)]
pub struct Offers {
    /// Those that the text quotes already.
    pub quoted: Vec<(Fact, String)>,
    /// The others of the same results.
    pub others: Vec<(Fact, String)>,
}

impl Offers {
    /// Small numbers agree by chance. So a query is offered only if no other matches, and one that
    /// is not quoted yet only for a number of three digits or with a fraction.
    pub fn query(&self, quantity: &Quantity) -> Option<&str> {
        let (place, number) = (quantity.place()?, quantity.term.as_ref()?.number());
        let matches = |(fact, _): &&(Fact, String)| {
            let Some(Ok(both)) = Comparison::new(quantity, fact, Context::default()) else {
                return false;
            };
            let is_count = place == 0 && !quantity.is_measure();
            quantity.bounds.is_empty()
                && if is_count { *number == both.value } else { both.is_true() }
        };
        let is_telling = place < 0 || number.magnitude() >= 2;
        let only =
            |values: &'_ [_]| values.iter().positions(|value| matches(&value)).exactly_one().ok();
        let quoted = only(&self.quoted).map(|at| &self.quoted[at]);
        let (_, query) = quoted
            .or_else(|| only(&self.others).filter(|_| is_telling).map(|at| &self.others[at]))?;
        Some(query)
    }
}
