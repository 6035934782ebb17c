//! Versions such as `3.10`, `v1.2.3` and `2.0.0-rc1`, as keys that sort as text.

use itertools::Itertools;

const WIDTH: usize = 10;
/// Sorts after the name of any pre-release.
const RELEASE: &str = "~";

/// A text that sorts as the version does. `3.10`, `v3.10` and `3.10.0` have one key.
pub fn key(text: &str) -> Option<String> {
    let text = text.strip_prefix(['v', 'V']).unwrap_or(text);
    let end = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
    let (numbers, suffix) = text.split_at(end);
    let numbers = if suffix.is_empty() { numbers } else { numbers.trim_end_matches('.') };
    let mut parts =
        numbers.split('.').map(|part| part.parse::<u32>().ok()).collect::<Option<Vec<_>>>()?;
    while parts.len() > 1 && parts.pop_if(|part| *part == 0).is_some() {}
    let name = suffix.trim_start_matches('-');
    let (word, count) = name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let suffix = match word.trim_end_matches('.') {
        _ if suffix.is_empty() => RELEASE.into(),
        // Python's order: dev, alpha, beta, release candidate.
        "dev" => format!(" dev{count:0>WIDTH$}"),
        word @ ("a" | "alpha" | "b" | "beta" | "pre" | "rc") => format!("{word}{count:0>WIDTH$}"),
        _ => return None,
    };
    Some(format!("{}-{suffix}", parts.iter().map(|part| format!("{part:0WIDTH$}")).join(".")))
}

/// The version of a key, for one that no file has.
pub fn of_key(key: &str) -> String {
    let (numbers, suffix) = key.split_once('-').unwrap_or((key, RELEASE));
    let numbers = numbers.split('.').filter_map(|part| part.parse::<u32>().ok()).join(".");
    let (word, count) = suffix.split_at(suffix.len().saturating_sub(WIDTH));
    format!("{numbers}{}{}", word.trim(), count.trim_start_matches(['0', '~']))
}

/// Whether a version could be nothing else: it has a `v`, or three numbers.
pub fn is_certain(text: &str) -> bool {
    text.matches('.').count() > 1 - usize::from(text.starts_with(['v', 'V']))
}

#[cfg(test)]
mod tests {
    use super::{key, of_key};

    #[test]
    fn keys_sort_as_versions_do() {
        let ordered =
            ["0.9", "1.0.dev2", "1.0a1", "1.0.0-rc.2", "1.0rc10", "v1", "1.0.1", "1.9", "1.10"];
        let keys = ordered.map(|version| key(version).unwrap());
        assert!(keys.is_sorted_by(|a, b| a < b), "{keys:?}");
        assert_eq!(key("v3.10.0"), key("3.10"));
        assert_eq!([of_key(&keys[4]), of_key(&keys[8])], ["1rc10", "1.10"]);
        assert_eq!(["", "1.", "1.x", "v", "1e5"].map(key), [const { None }; 5]);
    }
}
