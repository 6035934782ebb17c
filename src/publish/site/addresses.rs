//! The addresses of results and their downloads. They are public for ever.

use std::collections::{BTreeMap, BTreeSet};

use crate::catalog::{Format, Query};
use crate::files::address::split;
use crate::output::name;

/// A result's address depends on its query alone, unless another's differs from it only in case.
pub struct Addresses {
    /// The stems that give way to such a twin, and take a hash.
    twins: BTreeSet<String>,
}

impl Addresses {
    pub fn new<'a>(queries: impl Iterator<Item = &'a Query>) -> Self {
        let mut alike: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
        for stem in queries.map(result_stem) {
            alike.entry(name::folded(&stem)).or_default().insert(stem);
        }
        // Small letters sort last, so a stem that has no capital keeps its address.
        let twins = alike.into_values().flat_map(|stems| stems.into_iter().rev().skip(1));
        Self { twins: twins.collect() }
    }

    pub fn of_result(&self, query: &Query) -> String {
        self.ending_in(query, ".html")
    }

    /// A result in a format; for a picture, one `view` of it.
    pub fn of_download(&self, query: &Query, view: Option<&str>, format: Format) -> String {
        let view = view.map_or(String::new(), |view| format!(".{view}"));
        self.ending_in(query, &format!("{view}.{}", format.extension()))
    }

    /// The script that has all the rows of a result's long table.
    pub fn of_rows(&self, query: &Query) -> String {
        self.ending_in(query, ".rows.js")
    }

    fn ending_in(&self, query: &Query, ending: &str) -> String {
        let stem = result_stem(query);
        let (folder, name) = split(&stem);
        if !self.twins.contains(&stem) && name.len() + ending.len() <= name::LONGEST {
            return stem + ending;
        }
        format!("{folder}{}-{}{ending}", &name[..name.floor_char_boundary(100)], hash(&stem))
    }
}

/// A result's address without its ending: `results/latin.squares/n-5`. Arguments that are long or
/// not plain are shortened, and a hash of them keeps the address unique.
fn result_stem(query: &Query) -> String {
    if query.arguments.is_empty() {
        return format!("results/{}", query.name);
    }
    let is_plain =
        |value: &str| value.len() <= 24 && value.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let argument = |(key, value): &(&str, String)| {
        if is_plain(value) {
            return format!("{key}-{value}");
        }
        let start: String =
            split(value).1.chars().filter(char::is_ascii_alphanumeric).take(12).collect();
        format!("{key}-{start}-{}", hash(value))
    };
    format!(
        "results/{}/{}",
        query.name,
        query.arguments.iter().map(argument).collect::<Vec<_>>().join("_")
    )
}

/// Ten hexadecimal digits of FNV-1a.
fn hash(text: &str) -> String {
    let hash = text.bytes().fold(0xcbf2_9ce4_8422_2325u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    format!("{:010x}", hash >> 24)
}
