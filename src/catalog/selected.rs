//! The single values that a claim is about.

use super::{Fact, Finding, Refusal, Request, Selection};

impl Finding {
    /// Each value that a request names, with a request for that one
    /// alone. `column=a,b` names two, unless that is one column's name; and so does `fact=a,b`.
    pub(crate) fn values(&self, request: Request) -> Result<Vec<(Request, Fact)>, Refusal> {
        let whole = self.value(request.clone());
        let Selection { fact, column, .. } = &request.selection;
        let names = column.as_ref().or(fact.as_ref()).filter(|names| names.contains(','));
        let Some(names) = names.filter(|_| whole.is_err()) else { return Ok(vec![whole?]) };
        let one = |name: &str| {
            let mut one = request.clone();
            let key =
                if column.is_some() { &mut one.selection.column } else { &mut one.selection.fact };
            *key = Some(name.trim().into());
            self.value(one)
        };
        names.split(',').map(one).collect()
    }

    fn value(&self, request: Request) -> Result<(Request, Fact), Refusal> {
        let fact = self.select(&request.selection)?.ok_or_else(|| {
            Refusal::call(format!("{} is a table, not a single value", request.query.name)).hint(
                "pick a cell with `row=` and `column=`, or show the table with `![caption](show:…)`",
            )
        })?;
        let fact = fact.clone();
        Ok((request, fact))
    }
}
