//! `order=`, which says in what order names come, and the other keys that list names in the data.

use itertools::Itertools;

use super::column::{Column, Groups};
use crate::catalog::{Call, Refusal};

/// The names in a list, each of which must be `known`. A name may itself hold commas.
pub fn listed(call: &Call, key: &str, known: &[String]) -> Result<Vec<String>, Refusal> {
    if !call.has(key) {
        return Ok(Vec::new());
    }
    let typed = known.iter().map(|name| name.replacen('−', "-", 1)).unique().collect_vec();
    let owner = format!("the data that `{key}=` applies to");
    let found = super::names::find_all(&typed, call.text(key), &owner, "name")?;
    let spelled =
        |at: usize| known.iter().find(|name| name.replacen('−', "-", 1) == typed[at]).cloned();
    Ok(found.into_iter().filter_map(spelled).collect())
}

pub enum Order {
    /// These come first. Any others follow as they were.
    Names(Vec<String>),
    ByValue {
        is_descending: bool,
    },
}

impl Order {
    /// The `keys` are the columns whose cells it may name.
    pub fn read(call: &Call, keys: &[Column]) -> Result<Self, Refusal> {
        match call.has("order").then(|| call.text("order")) {
            None => Ok(Self::Names(Vec::new())),
            Some(word @ ("ascending" | "descending")) => {
                Ok(Self::ByValue { is_descending: word == "descending" })
            }
            Some(_) => {
                let known = keys.iter().flat_map(|key| key.groups().names);
                listed(call, "order", &known.collect_vec()).map(Self::Names)
            }
        }
    }

    pub fn lists_names(&self) -> bool {
        matches!(self, Self::Names(_))
    }

    /// Where a name comes among those that are listed.
    fn place(&self, name: &str) -> usize {
        let Self::Names(names) = self else { return 0 };
        names.iter().position(|listed| listed == name).unwrap_or(names.len())
    }

    /// The indices of some things in this order, given their names and their values.
    pub fn indices(&self, names: &[String], value: impl Fn(usize) -> Option<f64>) -> Vec<usize> {
        let rank = |at: usize| match self {
            Self::Names(_) => self.place(&names[at]) as f64,
            Self::ByValue { is_descending } => {
                value(at).map_or(f64::INFINITY, |value| if *is_descending { -value } else { value })
            }
        };
        let ranks = (0..names.len()).map(rank).collect_vec();
        (0..names.len()).sorted_by(|&a, &b| ranks[a].total_cmp(&ranks[b])).collect()
    }

    /// The groups in this order. The value of one is the mean of its rows' `numbers`, which may be none.
    pub fn apply(&self, groups: Groups, numbers: &[Option<f64>]) -> Groups {
        let mut sums = vec![(0.0, 0.0); groups.names.len()];
        for (&group, number) in groups.of_row.iter().zip(numbers) {
            number.inspect(|number| sums[group] = (sums[group].0 + number, sums[group].1 + 1.0));
        }
        let order =
            self.indices(&groups.names, |at| (sums[at].1 > 0.0).then(|| sums[at].0 / sums[at].1));
        Groups { ordered: groups.ordered && order.is_sorted(), ..groups.reordered(&order) }
    }
}
