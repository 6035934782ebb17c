//! Where a number comes from, and the query that says so.

use itertools::Itertools;

use super::dataset::Dataset;

#[derive(Debug, Clone, PartialEq)]
pub struct Source {
    pub path: String,
    /// As `where=` has it.
    pub rows: String,
    pub column: String,
    pub stat: Option<&'static str>,
    pub is_percent: bool,
}

impl Source {
    pub fn new(data: &Dataset, key: &[usize], row: usize, field: usize) -> Self {
        let key = if data.is_nested { &[0] } else { key };
        let condition = |&at: &usize| {
            format!(
                "{}:{}",
                data.fields[at].name, data.fields[at].texts[data.fields[at].codes[row] as usize]
            )
        };
        let (rows, column) =
            (key.iter().sorted().map(condition).join(","), data.fields[field].name.clone());
        Self { path: data.path.clone(), rows, column, stat: None, is_percent: false }
    }

    /// One query for several numbers if they have the same rows, as a mean and its deviation do.
    pub fn query(all: &[&Self]) -> Option<String> {
        let encoded = |text: &str| text.replace('%', "%25").replace('&', "%26");
        let first = all
            .iter()
            .map(|one| (&one.path, &one.rows, one.is_percent))
            .all_equal_value()
            .ok()
            .and(all.first())?;
        let columns = all.iter().map(|one| &one.column).dedup().collect_vec();
        let stats = all.iter().filter_map(|one| one.stat).collect_vec();
        let is_one = if stats.is_empty() {
            columns.len() == all.len()
        } else {
            columns.len() == 1 && stats.len() == all.len() && stats.iter().all_unique()
        };
        let mut query = format!(
            "data?path={}&where={}&column={}",
            encoded(&first.path),
            encoded(&first.rows),
            encoded(&columns.iter().join(","))
        );
        query.extend((!stats.is_empty()).then(|| format!("&stat={}", stats.join(","))));
        query.extend(first.is_percent.then_some("&as=percent"));
        is_one.then_some(query)
    }
}
