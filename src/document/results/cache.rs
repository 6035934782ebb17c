//! Computes the results that a site names, each once, on all cores.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{self, AssertUnwindSafe};

use crate::catalog::{Catalog, Files, Query, Refusal, on_threads};
use crate::diagnostic::{Code, Diagnostic};
use crate::document::tree::{Computed, Outcome};
use crate::files::Log;

/// Results that are kept from one preview to the next. Nothing is ever kept on disk.
#[derive(Default)]
pub struct Cache {
    /// Each outcome, with what was read for it.
    known: BTreeMap<Query, (Outcome, Log)>,
    /// The files that no page names, and that were found to be valid.
    valid: BTreeMap<Query, Log>,
}

impl Cache {
    /// Forgets each result for whose log `is_stale` holds.
    pub fn forget(&mut self, is_stale: impl Fn(&Log) -> bool) {
        self.known.retain(|_, (_, log)| !is_stale(log));
        self.valid.retain(|_, log| !is_stale(log));
    }

    /// The outcomes of the results that pages name, and of all that those link to. Every
    /// certificate is checked too. A failure that no page will report is added to `diagnostics`.
    pub(in crate::document) fn site(
        &mut self,
        catalog: &Catalog,
        files: &Files,
        users: &BTreeMap<Query, BTreeSet<usize>>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> BTreeMap<Query, Outcome> {
        let (mut unnamed, mut wanted) =
            (Vec::new(), users.keys().cloned().collect::<BTreeSet<_>>());
        for (entry, family) in catalog.entries().filter_map(|entry| Some((entry, entry.family?))) {
            let members = if family.always { entry.members(files) } else { Vec::new() };
            let members = members.into_iter().map(|name| Query { name, arguments: Vec::new() });
            // What the author has named one by one is for a paper too, and so is kept.
            match family.names {
                Some(_) => wanted.extend(members),
                None => unnamed.extend(members.filter(|query| !users.contains_key(query))),
            }
        }
        diagnostics.extend(self.check(catalog, files, &unnamed));
        let outcomes = self.compute(catalog, files, wanted);
        let linked = outcomes.iter().filter(|(query, _)| !users.contains_key(query));
        diagnostics.extend(
            linked.filter_map(|(query, outcome)| {
                Some(failure(query, outcome.as_ref().err()?.clone()))
            }),
        );
        outcomes
    }

    fn compute(
        &mut self,
        catalog: &Catalog,
        files: &Files,
        mut wave: BTreeSet<Query>,
    ) -> BTreeMap<Query, Outcome> {
        let mut outcomes = BTreeMap::new();
        while !wave.is_empty() {
            let unknown: Vec<&Query> =
                wave.iter().filter(|query| !self.known.contains_key(query)).collect();
            self.known.extend(on_threads(&unknown, |&query| {
                (query.clone(), compute(catalog, files, query))
            }));
            let mut linked = BTreeSet::new();
            for query in wave {
                let (outcome, log) = &self.known[&query];
                files.recall(log);
                linked.extend(outcome.iter().flat_map(|computed| computed.links().cloned()));
                outcomes.insert(query, outcome.clone());
            }
            wave = linked.into_iter().filter(|query| !outcomes.contains_key(query)).collect();
        }
        outcomes
    }

    /// Why any of the queries fails. They get no pages, so their figures are not drawn.
    fn check(&mut self, catalog: &Catalog, files: &Files, queries: &[Query]) -> Vec<Diagnostic> {
        self.valid.values().for_each(|log| files.recall(log));
        let unknown: Vec<&Query> =
            queries.iter().filter(|query| !self.valid.contains_key(query)).collect();
        let outcomes = on_threads(&unknown, |&query| {
            let files = files.logging_too();
            (query.clone(), catalog.compute(query, &files).map(|_| files.take_log()))
        });
        let mut diagnostics = Vec::new();
        for (query, outcome) in outcomes {
            match outcome {
                Ok(log) => drop(self.valid.insert(query, log)),
                Err(refusal) => diagnostics.push(failure(&query, refusal)),
            }
        }
        diagnostics
    }
}

fn failure(query: &Query, refusal: Refusal) -> Diagnostic {
    refusal.in_file(&query.to_string()).into_diagnostic(Code::FailedResult).fatal()
}

fn compute(catalog: &Catalog, files: &Files, query: &Query) -> (Outcome, Log) {
    let files = files.logging_too();
    let attempt = AssertUnwindSafe(|| {
        Ok(Computed::new(query, catalog.compute(query, &files)?, catalog, &files)?.into())
    });
    let crashed = |_| Err(Refusal::input(format!("the computation of {query} crashed")));
    (panic::catch_unwind(attempt).unwrap_or_else(crashed), files.take_log())
}
