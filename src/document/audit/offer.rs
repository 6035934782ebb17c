//! The claim that could take the place of a bare number, from the results that its page uses.

use itertools::Itertools;

use crate::catalog::{Fact, Query, Request, Selection};
use crate::document::Page;
use crate::number::{Number, Numeral};

/// The most values that each number is compared with.
const MOST: usize = 300;

/// Values with their queries.
pub struct Offers {
    /// Those that the page quotes.
    quoted: Vec<(Number, String)>,
    /// The others of the same results.
    others: Vec<(Number, String)>,
}

impl Offers {
    pub fn of(page: &Page) -> Self {
        let quoted = page.claims().into_iter().flat_map(|claim| &claim.quotes);
        let quoted = quoted.map(|quote| {
            (&quote.fact, quote.request.query.clone(), quote.request.selection.clone())
        });
        let results = page.whole_results.iter().unique_by(|result| &result.query).collect_vec();
        let single = results.iter().flat_map(|result| {
            let named =
                result.finding.facts.iter().map(|named| (&named.fact, Some(named.name.clone())));
            let all = result.finding.main.iter().map(|main| (main, None)).chain(named);
            all.map(|(value, fact)| {
                (value, result.query.clone(), Selection { fact, ..Selection::default() })
            })
        });
        let cells = results.iter().flat_map(|result| {
            let rows = result
                .finding
                .table
                .iter()
                .flat_map(|table| table.rows.iter().map(|row| (&table.columns, row)));
            let cells = rows.flat_map(|(columns, row)| {
                row.iter().zip(columns).skip(1).map(|(cell, column)| {
                    let (row, column) = (Some(row[0].fact.value.to_string()), Some(column.clone()));
                    (
                        &cell.fact,
                        result.query.clone(),
                        Selection { row, column, ..Selection::default() },
                    )
                })
            });
            cells.take(MOST).filter(|(.., selection)| result.finding.select(selection).is_ok())
        });
        Self { quoted: numbers(quoted), others: numbers(single.chain(cells)) }
    }

    /// Small numbers agree by chance. So a value is offered only if no other matches, and one that
    /// the page does not quote only for a number of three digits or with a fraction.
    pub fn claim(&self, text: &str) -> Option<String> {
        let numeral = Numeral::read(text)?;
        let matches = |(value, _): &&(Number, String)| match numeral.place {
            0 => numeral.number == *value,
            _ => numeral.is_true_of(value, Default::default()),
        };
        let is_telling = numeral.place < 0 || numeral.number.magnitude() - numeral.place >= 2;
        let only = |values: &'_ [_]| values.iter().filter(matches).exactly_one().ok().cloned();
        let (_, query) =
            only(&self.quoted).or_else(|| only(&self.others).filter(|_| is_telling))?;
        Some(format!("[{text}](claim:{query})"))
    }
}

fn numbers<'a>(facts: impl Iterator<Item = (&'a Fact, Query, Selection)>) -> Vec<(Number, String)> {
    let values = facts.filter_map(|(fact, query, selection)| {
        let selection = Selection { style: Default::default(), view: None, ..selection };
        Some((fact.value.exact()?.clone(), Request { query, selection, is: None }.to_string()))
    });
    values.unique_by(|(_, query)| query.clone()).take(MOST).collect()
}
