//! Reading `NAME?KEY=VALUE&…`. Every spelling of one computation gives the same [`Query`].

use std::fmt;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use unicode_normalization::UnicodeNormalization;

use super::{Catalog, Files, Refusal};
use crate::files::shell_word;
use crate::number::Style;
use crate::scene::Link;

/// One computation: arguments are in standard spelling and declared order, without defaults.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Query {
    pub name: String,
    pub arguments: Vec<(&'static str, String)>,
}

/// The part of a finding that is meant.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Selection {
    /// A named value beside the main one.
    pub fact: Option<String>,
    /// A key in the table's first column.
    pub row: Option<String>,
    pub column: Option<String>,
    /// A figure other than the first.
    pub view: Option<String>,
    /// One block of a figure, counting from 1.
    pub block: Option<usize>,
    /// How its numbers are written.
    pub style: Style,
}

/// All that a directive or a command line says about a result.
#[derive(Debug, Clone)]
pub struct Request {
    pub query: Query,
    pub selection: Selection,
    /// The value that is claimed with `is=`.
    pub is: Option<String>,
}

const SELECTORS: [&str; 5] = ["fact", "row", "column", "view", "is"];

impl Catalog {
    /// Reads a request as a page writes it. Values may be percent-encoded; `+` is a plus sign.
    pub fn read(&self, text: &str, files: &Files) -> Result<Request, Refusal> {
        // `name&is=…` is read too, as a claim reads `QUERY&is=V` whether or not there are arguments.
        let (name, rest) = text.split_once(['?', '&']).unwrap_or((text, ""));
        let decode = |part: &str| percent_decode_str(part).decode_utf8_lossy().into_owned();
        let arguments: Vec<String> =
            rest.split('&').filter(|part| !part.is_empty()).map(decode).collect();
        self.request(&decode(name), &arguments, files)
    }

    /// Reads a name and its `KEY=VALUE` arguments.
    pub fn request(
        &self,
        name: &str,
        arguments: &[String],
        files: &Files,
    ) -> Result<Request, Refusal> {
        let pairs = arguments.iter().map(|argument| {
            let wrong = || Refusal::call(format!("`{argument}` is not of the form KEY=VALUE"));
            argument.split_once('=').ok_or_else(wrong)
        });
        self.entry(name)?;
        self.assemble(name, &pairs.collect::<Result<Vec<_>, _>>()?, files)
    }

    fn assemble(
        &self,
        name: &str,
        arguments: &[(&str, &str)],
        files: &Files,
    ) -> Result<Request, Refusal> {
        let entry = self.entry(name)?;
        let mut given: Vec<(&str, &str)> = Vec::new();
        for &(key, value) in arguments {
            let declared = entry.parameters.iter().map(|parameter| parameter.name);
            let general = SELECTORS.into_iter().chain(["block"]).chain(Style::KEYS);
            if !declared.clone().chain(general.clone()).any(|known| known == key) {
                return Err(Refusal::unknown(name, "parameter", key, declared.clone())
                    .suggest(key, declared.chain(general)));
            }
            if given.iter().any(|(earlier, _)| *earlier == key) {
                let twice = Refusal::call(format!("`{key}` is given twice"));
                return Err(match key {
                    "where" => {
                        twice.hint("join the conditions with a comma, as in `where=a:1,b:2`")
                    }
                    _ => twice,
                });
            }
            given.push((key, value.trim()));
        }
        // `column=acc&stat=mean,sd` computes the statistics of `y=acc`, and picks them all unless
        // there is a row of them for each group.
        let find = |name: &str| given.iter().position(|(key, _)| *key == name);
        if let (Some(stat), Some(column), None) = (find("stat"), find("column"), find("y")) {
            let is_grouped = ["x", "by", "pivot", "facet", "dash", "view"]
                .into_iter()
                .any(|key| find(key).is_some());
            let picked =
                (find("row").is_some() || !is_grouped).then_some(("column", given[stat].1));
            given[column].0 = "y";
            given.extend(picked);
        }
        let get = |name: &str| given.iter().find(|(key, _)| *key == name).map(|&(_, value)| value);

        let mut query = Query { name: name.nfc().collect(), arguments: Vec::new() };
        for parameter in entry.parameters {
            match get(parameter.name).map(|typed| parameter.read(typed, files)).transpose()? {
                Some(value) if Some(value.as_str()) != parameter.default => {
                    query.arguments.push((parameter.name, value));
                }
                None if parameter.required => {
                    let message = format!("{name} needs the parameter `{}`", parameter.name);
                    return Err(Refusal::call(message)
                        .hint(format!("{}: {}", parameter.name, parameter.help)));
                }
                _ => {}
            }
        }
        let [fact, row, column, view, is] = SELECTORS.map(|name| get(name).map(String::from));
        let is_declared = |key: &str| entry.parameters.iter().any(|known| known.name == key);
        let style = Style::read(Style::KEYS.map(|key| get(key).filter(|_| !is_declared(key))));
        let block = get("block").filter(|_| !is_declared("block")).map(|typed| {
            let wrong = |_| Refusal::call(format!("`block` is a number from 1, and not `{typed}`"));
            typed.parse().map_err(wrong)
        });
        let (block, style) = (block.transpose()?, style.map_err(Refusal::call)?);
        let selection = Selection { fact, row, column, view, block, style };
        Ok(Request { query, selection, is })
    }

    /// The query that a cell or a part of a figure links to.
    pub fn follow(&self, link: &Link, files: &Files) -> Result<Query, Refusal> {
        let given = link.arguments.iter().map(|(key, value)| (*key, value.as_str()));
        Ok(self.assemble(link.name, &given.collect::<Vec<_>>(), files)?.query)
    }
}

impl Selection {
    /// The keys that were given, with their values.
    pub fn pairs(&self) -> impl Iterator<Item = (&'static str, String)> {
        let given = SELECTORS.into_iter().zip([&self.fact, &self.row, &self.column, &self.view]);
        let given = given.filter_map(|(key, value)| Some((key, value.clone()?)));
        given.chain(self.block.map(|block| ("block", block.to_string()))).chain(self.style.pairs())
    }

    /// Whether this picks no single value from the finding.
    pub fn is_whole(&self) -> bool {
        self.fact.is_none() && self.row.is_none() && self.column.is_none()
    }
}

impl Request {
    /// The keys of the selection that the query does not already have.
    fn selectors(&self) -> impl Iterator<Item = (&'static str, String)> {
        self.selection
            .pairs()
            .filter(|(key, _)| self.query.arguments.iter().all(|(given, _)| given != key))
    }

    /// The command that gives the selected value.
    pub fn command(&self) -> String {
        self.selectors().fold(self.query.command(), |command, (key, value)| {
            format!("{command} {key}={}", shell_word(&value))
        })
    }
}

impl Query {
    /// The command that repeats the computation, quoted for a POSIX shell.
    pub fn command(&self) -> String {
        let arguments =
            self.arguments.iter().map(|(key, value)| format!(" {key}={}", shell_word(value)));
        format!("walecki show {}{}", shell_word(&self.name), arguments.collect::<String>())
    }
}

/// The form that [`Catalog::read`] reads back.
impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_query(f, &self.name, self.arguments.iter().cloned())
    }
}

/// The form that a page writes, without any `is=`.
impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_query(
            f,
            &self.query.name,
            self.query.arguments.iter().cloned().chain(self.selectors()),
        )
    }
}

fn write_query(
    f: &mut fmt::Formatter,
    name: &str,
    pairs: impl Iterator<Item = (&'static str, String)>,
) -> fmt::Result {
    const SPECIAL: &AsciiSet = &CONTROLS.add(b' ').add(b'&').add(b'%').add(b'(').add(b')');
    f.write_str(name)?;
    pairs.enumerate().try_for_each(|(at, (key, value))| {
        let joint = if at == 0 { '?' } else { '&' };
        write!(f, "{joint}{key}={}", utf8_percent_encode(&value, SPECIAL))
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use crate::catalog::{Catalog, Entry, Fact, Files, Finding, Parameter};

    const ENTRY: Entry = Entry::new("a.b", "", |_| Ok(Finding::new("", Fact::computed(1)))).taking(
        &[
            Parameter::integer("n", "", 1, 9).or("1"),
            Parameter::text("t", "", |text| Ok(text.into())).optional(),
        ],
        &[],
    );

    proptest! {
        #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn a_query_that_is_read_can_be_written_and_read_again(text in r"(a\.b)?[?&]?((n|t|is|row)?=?([0-9]|%[0-9a-f]{0,2}|[ é=?+()']){0,4}&?){0,3}") {
            let (catalog, files) = (Catalog::new([ENTRY]).unwrap(), Files::anywhere());
            if let Ok(request) = catalog.read(&text, &files) {
                prop_assert_eq!(catalog.read(&request.query.to_string(), &files).unwrap().query, request.query);
            }
        }
    }
}
