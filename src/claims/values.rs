//! The values of queries that are only compared with, and never shown: a manuscript's and a typed table's.

use std::collections::{BTreeMap, BTreeSet};

use super::{Claim, Role};
use crate::catalog::{Catalog, Fact, Files, Refusal, Request, on_threads};
use crate::diagnostic::{Diagnostic, Span};

type Selected = Result<Vec<(Request, Fact)>, Refusal>;

/// By the query as it is typed.
#[derive(Default)]
pub struct Values(BTreeMap<String, Selected>);

impl Values {
    /// Computes each distinct result once, on all cores.
    pub fn compute(
        catalog: &Catalog,
        files: &Files,
        queries: impl IntoIterator<Item = String>,
    ) -> Self {
        let (files, mut values, mut requests) =
            (files.sharing(), BTreeMap::new(), BTreeMap::<_, Vec<_>>::new());
        for typed in queries.into_iter().collect::<BTreeSet<_>>() {
            match catalog.read(&typed, &files) {
                Ok(request) => {
                    requests.entry(request.query.clone()).or_default().push((typed, request))
                }
                Err(refusal) => drop(values.insert(typed, Err(refusal))),
            }
        }
        let selected = on_threads(&Vec::from_iter(requests), |(query, requests)| {
            let finding = catalog.compute(query, &files);
            let select = |request: &Request| {
                finding.as_ref().map_err(Refusal::clone)?.values(request.clone())
            };
            requests
                .iter()
                .map(|(typed, request)| (typed.clone(), select(request)))
                .collect::<Vec<_>>()
        });
        values.extend(selected.into_iter().flatten());
        Self(values)
    }

    pub fn get(&self, query: &str) -> Result<&[(Request, Fact)], Refusal> {
        let unknown =
            || Refusal::call("this query cannot be read").hint(r"write `\claim{23.75}{QUERY}`");
        self.0.get(query).ok_or_else(unknown)?.as_deref().map_err(Refusal::clone)
    }

    /// The claim at `span`, which is yet to be given its text.
    pub fn claim(&self, role: Role, query: &str, span: Span) -> Result<Claim, Diagnostic> {
        let values = self.get(query).and_then(|values| {
            role.check(values.iter().map(|(request, _)| request)).map(|()| values)
        });
        match values {
            Ok(values) => Ok(Claim::new(role, values.to_vec(), query, span)),
            Err(refusal) => Err(refusal.of_query(span)),
        }
    }
}
