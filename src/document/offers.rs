//! The values that the audit may offer in place of a bare number: those of the results that its page uses.

use itertools::Itertools;

use super::Page;
use crate::catalog::{Fact, Query, Request, Selection};
use crate::claims::Offers;

/// The most values that each number is compared with.
const MOST: usize = 300;

pub fn of(page: &Page) -> Offers {
    let quoted = page.claims().into_iter().flat_map(|claim| &claim.quotes);
    let quoted = quoted
        .map(|quote| (&quote.fact, quote.request.query.clone(), quote.request.selection.clone()));
    let results = page.whole_results.iter().unique_by(|result| &result.query).collect_vec();
    let single = results.iter().flat_map(|result| {
        let named =
            result.finding.facts.iter().map(|named| (&named.fact, Some(named.name.clone())));
        let all = result.finding.main.iter().map(|main| (main, None)).chain(named);
        all.map(|(value, fact)| {
            (value, result.query.clone(), Selection { fact, ..Selection::default() })
        })
    });
    let tables = results.iter().filter_map(|result| Some((result, result.finding.table.as_ref()?)));
    let cells = tables.flat_map(|(result, table)| {
        let cells = table.rows.iter().flat_map(|cells| {
            cells.iter().zip(&table.columns).skip(1).map(|(cell, column)| {
                let (row, column) = (Some(cells[0].fact.value.to_string()), Some(column.clone()));
                (&cell.fact, result.query.clone(), Selection { row, column, ..Default::default() })
            })
        });
        cells.take(MOST).filter(|(.., selection)| result.finding.select(selection).is_ok())
    });
    Offers { quoted: numbers(quoted), others: numbers(single.chain(cells)) }
}

fn numbers<'a>(facts: impl Iterator<Item = (&'a Fact, Query, Selection)>) -> Vec<(Fact, String)> {
    let values =
        facts.filter(|(fact, ..)| fact.value.exact().is_some()).map(|(fact, query, selection)| {
            let selection = Selection { style: Default::default(), view: None, ..selection };
            (fact.clone(), Request { query, selection, is: None }.to_string())
        });
    values.unique_by(|(_, query)| query.clone()).take(MOST).collect()
}
