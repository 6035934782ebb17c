//! Everything that can be named, and what naming it gives. This module knows no topic.
//!
//! An [`Entry`] is a name with parameters and a function. Text such as `latin.squares?n=5` is read
//! into a [`Request`]: the [`Query`] that identifies one computation, and a [`Selection`] from its
//! [`Finding`]. One query gives one finding, so a number, its table and its picture always
//! describe the same object.

mod call;
mod cell;
mod entry;
mod evidence;
mod finding;
mod format;
mod heading;
mod keys;
mod latex;
mod query;
mod restrict;
mod selected;
mod styling;
mod table;
mod threads;
mod value;
mod verified;
mod write;

use std::collections::BTreeMap;

pub use call::Call;
pub use cell::Cell;
pub use entry::{Entry, Parameter};
pub use evidence::{Fact, Level, Sample};
pub use finding::{Finding, literal};
pub use format::Format;
pub use heading::{LONG_NUMBER, Padding, spans};
pub use latex::{NARROW_BOLD, group_row};
pub use query::{Query, Request, Selection};
pub use restrict::Uses;
pub use table::{Heading, Table};
pub use threads::on_threads;
pub use value::Value;

pub use crate::diagnostic::Refusal;
pub use crate::files::Files;

/// The entries, by name.
pub struct Catalog {
    entries: BTreeMap<&'static str, Entry>,
}

impl Catalog {
    /// Refuses two entries of one name.
    pub fn new(all: impl IntoIterator<Item = Entry>) -> Result<Self, Refusal> {
        let mut entries = BTreeMap::new();
        for entry in all {
            if entries.insert(entry.name, entry).is_some() {
                return Err(Refusal::call(format!("two results are named `{}`", entry.name)));
            }
        }
        Ok(Self { entries })
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.values()
    }

    /// The entry that answers to a name: its own, or its family's.
    pub fn entry(&self, name: &str) -> Result<&Entry, Refusal> {
        let family = || self.entries.get(format!("{}.*", name.split_once('.')?.0).as_str());
        self.entries.get(name).or_else(family).ok_or_else(|| {
            let is_path = name.contains('/') || name.ends_with(".csv");
            Refusal::call(format!("there is no result named `{name}`"))
                .hint(match is_path {
                    true => format!("to read that file, write `data?path={name}`"),
                    false => "`walecki list` shows every result".into(),
                })
                .suggest(name, self.entries.keys().copied())
        })
    }

    /// Runs the computation.
    pub fn compute(&self, query: &Query, files: &Files) -> Result<Finding, Refusal> {
        let entry = self.entry(&query.name)?;
        Call::new(self, entry, query, &files.sharing()).compute()
    }
}
