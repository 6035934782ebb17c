//! A query that has run, as a result: its evidence, its SQL, and what it read.

use std::sync::Arc;

use itertools::Itertools;

use super::options::Options;
use super::source;
use super::sql::{self, Answer, Statement};
use super::table::Frame;
use crate::catalog::{Call, Fact, Finding, Query, Refusal, literal};
use crate::diagnostic::counted;

/// A larger table gets no page of its own merely because a query reads it.
const MOST_LINKED: usize = 20_000;

pub struct Executed {
    statement: Statement,
    pub answer: Answer,
    /// What it names, as results.
    read: Vec<(Query, Arc<Frame>)>,
}

impl Executed {
    /// Its tables are found first, which finds any circle. Only then does a thread wait for another
    /// that runs the same query, so it runs once.
    pub fn new(call: &Call, statement: Statement, options: &Options) -> Result<Arc<Self>, Refusal> {
        let mut read = Vec::new();
        let mut compiled = sql::compile(&statement, &mut |name| {
            let (query, frame) = source::table(call, name)?;
            read.push((query, frame.clone()));
            Ok(frame)
        })?;
        compiled.declare_units(options)?;
        let key = format!("answer {}", options.identity());
        call.files()
            .memoized(&key, |_| Ok(Arc::new(Self { statement, answer: compiled.run()?, read })))
    }

    /// That of each value of the answer.
    pub fn evidence(&self) -> Fact {
        let labels = self.read.iter().map(|(_, frame)| &frame.label).unique().join(", ");
        let from = if labels.is_empty() { "no table".into() } else { labels };
        Fact::derived(
            "",
            self.answer.frame.level,
            format!("worked out by {} from {from}", self.statement.label),
        )
    }

    /// Adds how the finding was made.
    pub fn describe(&self, finding: Finding) -> Finding {
        let Self { statement, answer, read } = self;
        let mut method =
            super::fenced("sql", &statement.listing()) + "\n\nThe query is run at every build.";
        for (_, frame) in read {
            method +=
                &format!(" It reads {} of {}.", counted(frame.rows, "row"), literal(&frame.label));
        }
        // `select *` must not tell the names of columns that no page shows.
        for (table, column, count) in
            answer.missing.iter().filter(|(_, column, _)| statement.mentions(column))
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
        let is_gap = |frame: &Frame| frame.values(0, &[0]).is_ok_and(|values| values == [None]);
        let small = read.iter().filter(|(_, frame)| match frame.rows * frame.names.len() {
            1 => !is_gap(frame),
            cells => cells <= MOST_LINKED,
        });
        let finding = small.fold(finding, |finding, (query, _)| finding.source(query.clone()));
        finding.method(method).fact(
            "missing",
            "Missing values in the columns read",
            self.evidence().with(missing.into()),
        )
    }
}
