//! A query's answer as a result: its table, its SQL, and what it read.

use itertools::Itertools;

use super::file::check_shown;
use super::source::Ran;
use super::sql::{self, Relation};
use crate::catalog::{Fact, Finding, Refusal, Table, Value, literal};
use crate::diagnostic::counted;

/// A larger table gets no page of its own merely because a query reads it.
const MOST_LINKED: usize = 20_000;

impl Ran {
    fn fact(&self, value: impl Into<Value>) -> Fact {
        let labels = self.read.iter().map(|(_, relation)| &relation.label).unique().join(", ");
        let from = if labels.is_empty() { "no table".into() } else { labels };
        let detail = format!("worked out by {} from {from}", self.statement.path);
        Fact::derived(value, self.answer.relation.level, detail)
    }

    pub fn table(&self) -> Result<Table, Refusal> {
        let (relation, path) = (&self.answer.relation, &self.statement.path);
        check_shown(path, relation.rows, relation.names.len())?;
        let columns = (0..relation.names.len()).map(|at| Ok(relation.values(at)?.into_iter()));
        let mut columns = columns.collect::<Result<Vec<_>, Refusal>>()?;
        let (blank, mut table) = (self.fact(""), Table::new(&relation.names));
        let missing = blank.clone().missing();
        for _ in 0..relation.rows {
            let row = columns.iter_mut().filter_map(Iterator::next);
            table.row(row.map(|value| value.map_or(missing.clone(), |own| blank.with(own)).into()));
        }
        Ok(table)
    }

    /// Adds how the finding was made.
    pub fn describe(&self, finding: Finding) -> Finding {
        let Self { statement, answer, read } = self;
        let mut method = super::fenced("sql", &sql::without_comments(&statement.sql))
            + "\n\nThe query is run at every build.";
        for (_, relation) in read {
            method += &format!(
                " It reads {} of {}.",
                counted(relation.rows, "row"),
                literal(&relation.label)
            );
        }
        // `select *` must not tell the names of columns that no page shows.
        let text = sql::without_comments(&statement.sql).to_lowercase();
        for (table, column, count) in
            answer.missing.iter().filter(|own| text.contains(&own.1.to_lowercase()))
        {
            let (count, column, table) =
                (counted(*count, "missing value"), literal(column), literal(table));
            method += &format!(" The column “{column}” of {table} has {count}.");
        }
        if answer.divisions_by_zero > 0 {
            method += " A division by zero gave a missing value.";
        }
        if !answer.missing.is_empty() || answer.divisions_by_zero > 0 {
            method += " Sums, means and the like leave missing values out.";
        }
        let missing: usize = answer.missing.iter().map(|(.., count)| count).sum();
        // A lone missing value can have no page.
        let is_gap = |own: &Relation| own.values(0).is_ok_and(|values| values == [None]);
        let small = read.iter().filter(|(_, own)| match own.rows * own.names.len() {
            1 => !is_gap(own),
            cells => cells <= MOST_LINKED,
        });
        let finding = small.fold(finding, |finding, (query, _)| finding.source(query.clone()));
        finding.method(method).fact(
            "missing",
            "Missing values in the columns read",
            self.fact(missing),
        )
    }

    pub fn rows(&self) -> Fact {
        self.fact(self.answer.relation.rows)
    }
}
