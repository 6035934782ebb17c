//! `walecki list`

use std::fmt::Write;

use super::{Failure, output};
use crate::catalog::{Catalog, Entry, Refusal};

/// List your data and the built-in results, with an example query for each
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  walecki list\n  walecki list sudoku")]
pub struct Arguments {
    /// List only the results whose names contain this text
    filter: Option<String>,
}

impl Arguments {
    pub fn run(self, catalog: &Catalog) -> Result<(), Failure> {
        let filter = self.filter.unwrap_or_default();
        let files = super::site::here();
        let entries = catalog.entries().filter_map(|entry| {
            let mut members = entry.members(&files);
            members.retain(|name| name.contains(&filter));
            let wanted = entry.name.contains(&filter) || !members.is_empty();
            wanted.then(|| describe(entry, members))
        });
        match entries.collect::<Vec<_>>().join("\n") {
            list if list.is_empty() => {
                Err(Refusal::call(format!("no result's name contains `{filter}`")).into())
            }
            list => output::deliver(list.as_bytes(), None),
        }
    }
}

/// `members` are the names that a family has in this project.
fn describe(entry: &Entry, members: Vec<String>) -> String {
    let mut text = entry.name.replace('*', "NAME");
    for parameter in entry.parameters {
        let usage = format!("{}={}", parameter.name, parameter.default.unwrap_or(""));
        text += &if parameter.required { format!(" {usage}") } else { format!(" [{usage}]") };
    }
    let _ = writeln!(text, "\n    {}", entry.summary);
    for parameter in entry.parameters {
        let _ = writeln!(text, "    {}: {}", parameter.name, parameter.help);
    }
    let examples = match (entry.family, entry.examples) {
        // A project may have hundreds of certificates, and they are all alike.
        (Some(family), _) if family.always && family.names.is_none() => {
            members.into_iter().take(3).collect()
        }
        (Some(_), _) => members,
        (None, []) if entry.parameters.iter().any(|parameter| parameter.required) => Vec::new(),
        (None, []) => vec![entry.name.to_owned()],
        (None, examples) => examples
            .iter()
            .map(|example| format!("{} {}", entry.name, example.replace('&', " ")))
            .collect(),
    };
    for example in examples {
        let _ = writeln!(text, "    $ walecki show {}", example.trim_end());
    }
    text
}
