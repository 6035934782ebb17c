//! Finding columns by the names that an author types. An exact name wins over one in another case.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::catalog::Refusal;

/// The positions of the columns in a list. A name may itself hold commas.
pub fn positions(names: &[String], list: &str, path: &str) -> Result<Vec<usize>, Refusal> {
    find_all(names, list, path, "column")
}

/// The same for names of any `kind`.
pub fn find_all(
    names: &[String],
    list: &str,
    path: &str,
    kind: &str,
) -> Result<Vec<usize>, Refusal> {
    let folded = names.iter().enumerate().rev().map(|(at, name)| (name.to_lowercase(), at));
    let folded: FxHashMap<String, usize> = folded.collect();
    let exact: FxHashMap<&str, usize> = names.iter().map(String::as_str).zip(0..).collect();
    let find = |name: &str| exact.get(name).or_else(|| folded.get(&name.to_lowercase())).copied();
    let lengths: BTreeSet<usize> = names.iter().map(|name| name.split(',').count()).collect();

    let parts: Vec<&str> = list.split(',').collect();
    let (mut rest, mut positions, mut seen) = (&parts[..], Vec::new(), FxHashSet::default());
    while let [first, ..] = rest {
        let mut counts = lengths.range(..=rest.len()).rev().copied();
        let longest = counts.find_map(|count| Some((count, find(rest[..count].join(",").trim())?)));
        let (count, position) = longest.ok_or_else(|| {
            Refusal::unknown(path, kind, first.trim(), names.iter().map(String::as_str))
        })?;
        if !seen.insert(position) {
            return Err(Refusal::call(format!("the {kind} `{}` is named twice", first.trim())));
        }
        positions.push(position);
        rest = &rest[count..];
    }
    Ok(positions)
}

/// The position of one column.
pub fn position(names: &[String], name: &str, path: &str) -> Result<usize, Refusal> {
    match positions(names, name, path)?[..] {
        [position] => Ok(position),
        _ => Err(Refusal::call(format!("`{name}` names several columns, where one is wanted"))),
    }
}

/// The columns in `KEY=COLUMN:VALUE,…`, each with its value, which may hold commas and colons.
pub fn pairs(
    names: &[String],
    key: &str,
    text: &str,
    path: &str,
) -> Result<Vec<(usize, String)>, Refusal> {
    let mut pairs: Vec<(usize, String)> = Vec::new();
    for part in text.split(',') {
        let named =
            |(colon, _)| Ok((position(names, &part[..colon], path)?, part[colon + 1..].to_owned()));
        let readings = part.match_indices(':').map(named).collect::<Vec<Result<_, Refusal>>>();
        match (readings.iter().flatten().next(), readings.first(), pairs.last_mut()) {
            (Some(pair), ..) => pairs.push(pair.clone()),
            // After a comma, `b: c` goes on with a value, but `b:c` names a column.
            (_, Some(Err(unknown)), _) if !part.contains(": ") => return Err(unknown.clone()),
            (.., Some((_, value))) => *value += &format!(",{part}"),
            _ => {
                return Err(Refusal::call(format!("`{key}={text}` names no column"))
                    .hint(format!("write `{key}=COLUMN:VALUE`, and join several with commas")));
            }
        }
    }
    Ok(pairs)
}

/// Whether a column of this name counts the observations, or dates them, and measures nothing.
pub fn is_count(name: &str) -> bool {
    ["n", "count", "runs", "seeds", "trials", "year"]
        .iter()
        .any(|word| word.eq_ignore_ascii_case(name))
}

/// The columns that hold the first of the statistics in `stat=`.
pub fn of_stat(names: &[String], stats: &str) -> Vec<usize> {
    let first = stats.split(',').next();
    (0..names.len()).filter(|&at| names[at].rsplit('_').next() == first).collect()
}

/// Each column with that of its deviation, whose name has the `ending`. With `sd`, `time_sd` goes
/// with `time` or `time_mean`, and `sd` alone with `mean` or `avg`, or else with the last column before it that is no count.
pub fn deviations(names: &[String], ending: &str) -> Vec<(usize, usize)> {
    let folded: Vec<String> = names.iter().map(|name| name.to_lowercase()).collect();
    let places: FxHashMap<&str, usize> = folded.iter().map(String::as_str).zip(0..).collect();
    let (find, ending) = (|name: &str| places.get(name).copied(), ending.to_lowercase());
    let partner = |at: usize| match folded[at].strip_suffix(&ending)? {
        "" => (["mean", "avg", "average"].into_iter().find_map(find))
            .or((1..at).rfind(|&before| !is_count(&names[before]))),
        stem => find(stem.strip_suffix(['_', ' ', '.'])?).or_else(|| find(&format!("{stem}mean"))),
    };
    let pairs = (0..names.len()).filter_map(|at| Some((partner(at)?, at)));
    pairs.filter(|(mean, deviation)| mean != deviation).collect()
}
