//! What an entry's function is given: its arguments, the project's files, and other results.

use itertools::Itertools;

use super::{Catalog, Entry, Fact, Files, Finding, Query, Refusal, Request};

/// The longest chain of results that read each other.
const LONGEST_CHAIN: usize = 64;

/// The arguments of one computation, already checked against the entry's parameters.
///
/// Asking for a parameter that the entry does not declare, or for an optional one that was not
/// given, is a mistake in the entry, and panics.
pub struct Call<'a> {
    catalog: &'a Catalog,
    entry: &'a Entry,
    query: &'a Query,
    files: &'a Files,
    /// The computation that waits for this one.
    caller: Option<&'a Call<'a>>,
}

impl<'a> Call<'a> {
    pub(super) fn new(
        catalog: &'a Catalog,
        entry: &'a Entry,
        query: &'a Query,
        files: &'a Files,
    ) -> Self {
        Self { catalog, entry, query, files, caller: None }
    }

    pub(crate) fn query(&self) -> &Query {
        self.query
    }

    pub(crate) fn compute(&self) -> Result<Finding, Refusal> {
        (self.entry.compute)(self)
    }

    /// Whether some entry answers to a name.
    pub(crate) fn knows(&self, name: &str) -> bool {
        self.catalog.entry(name).is_ok()
    }

    /// Reads a request for another result.
    pub(crate) fn read(&self, text: &str) -> Result<Request, Refusal> {
        self.catalog.read(text, self.files)
    }

    /// The names of the parameters that a result takes.
    pub(crate) fn parameters_of(&self, name: &str) -> Result<Vec<&'static str>, Refusal> {
        Ok(self.catalog.entry(name)?.parameters.iter().map(|parameter| parameter.name).collect())
    }

    /// The one value that a request picks from another result.
    pub(crate) fn value_of(&self, text: &str) -> Result<Fact, Refusal> {
        let request = self.read(text)?;
        let other = self.enter(&request.query)?.compute()?;
        let whole = || {
            Refusal::input(format!("`{text}` is a whole table"))
                .hint("pick a cell with `row=` and `column=`")
        };
        other.select(&request.selection)?.cloned().ok_or_else(whole)
    }

    /// The call of another result that this one needs, unless that one waits for this.
    pub(crate) fn enter<'b>(&'b self, query: &'b Query) -> Result<Call<'b>, Refusal> {
        let callers = std::iter::successors(Some(self), |call| call.caller);
        let mut chain = callers.map(|call| call.query).collect_vec();
        // A query is one table, whatever keys it is shown with.
        let path = |query: &'b Query| query.arguments.iter().find(|(key, _)| *key == "path");
        // A chart's reference line may come from the chart's own table.
        let has_rule = |query: &Query| query.arguments.iter().any(|(key, _)| key.ends_with("rule"));
        let is_it = |other: &&'b Query| match has_rule(other) {
            true => *other == query,
            false => other.name == query.name && path(other) == path(query),
        };
        if let Some(start) = chain.iter().position(is_it) {
            chain.truncate(start + 1);
            let circle = chain.iter().rev().chain([&query]).map(|query| &query.name).join(" → ");
            return Err(Refusal::input(format!(
                "these results read each other in a cycle: {circle}"
            )));
        }
        if chain.len() == LONGEST_CHAIN {
            let message = format!(
                "{} is at the end of a chain of more than {LONGEST_CHAIN} results",
                query.name
            );
            return Err(Refusal::input(message));
        }
        Ok(Call { entry: self.catalog.entry(&query.name)?, query, caller: Some(self), ..*self })
    }

    /// The same call, reading through another handle.
    pub(crate) fn through<'b>(&'b self, files: &'b Files) -> Call<'b> {
        Call { files, ..*self }
    }

    /// Whether the parameter has an argument or a default.
    pub fn has(&self, name: &str) -> bool {
        self.argument(name).is_some()
    }

    /// An argument in its standard spelling.
    pub fn text(&self, name: &str) -> &str {
        self.argument(name).unwrap_or_else(|| panic!("{} has no argument `{name}`", self.query))
    }

    /// The argument of a [`Parameter::integer`](super::Parameter::integer).
    pub fn integer(&self, name: &str) -> u64 {
        self.text(name).parse().expect("the parameter is declared as an integer")
    }

    /// The contents of a [`Parameter::file`](super::Parameter::file), without any byte-order mark.
    pub fn file(&self, name: &str) -> Result<String, Refusal> {
        self.files().read(self.text(name))
    }

    /// For a family's entry, the path of the file that was named.
    pub(crate) fn member(&self) -> Result<String, Refusal> {
        let family = self.entry.family.expect("the entry is a family");
        let extensions = family.extensions;
        let wanted = &self.query.name[self.entry.name.len() - 1..];
        let folder = self.files.content(family.folder);
        let members = self.files.stems(&folder, extensions);
        let paths: Vec<&String> =
            members.iter().filter(|(stem, _)| stem == wanted).map(|(_, path)| path).collect();
        match paths[..] {
            [path] => Ok(path.clone()),
            [] => {
                let kind = format!("{} file named", extensions.join(" or "));
                let stems = members.iter().map(|(stem, _)| stem.as_str());
                Err(Refusal::unknown(&folder, &kind, wanted, stems))
            }
            [first, second, ..] => {
                let message = format!("{first} and {second} are both `{}`", self.query.name);
                Err(Refusal::input(message).hint("rename one of them"))
            }
        }
    }

    /// The project's files. The preview computes again when something that was read changes.
    pub(crate) fn files(&self) -> &Files {
        self.files
    }

    fn argument(&self, name: &str) -> Option<&str> {
        let given = self.query.arguments.iter().find(|(key, _)| *key == name);
        let default = || self.entry.parameters.iter().find(|known| known.name == name)?.default;
        given.map(|(_, value)| value.as_str()).or_else(default)
    }
}
