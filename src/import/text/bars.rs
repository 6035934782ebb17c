//! To Python-Markdown and Pandoc, a bar within code does not end a table's cell.

use itertools::Itertools;

use crate::markdown::{Edit, Expansion};

/// Puts a backslash before each such bar, as CommonMark asks.
pub fn escape(page: &Expansion) -> Vec<Edit> {
    if !page.has("`") || !page.lines().any(|(_, line)| is_rule(line)) {
        return Vec::new();
    }
    let all = page.lines().collect_vec();
    let (mut edits, mut index) = (Vec::new(), 1);
    while let Some(&(at, line)) = all.get(index) {
        if is_rule(line) {
            let body = all[index + 1..].iter().take_while(|(_, row)| row.contains('|')).count();
            let rows = all[index - 1..=index + body].iter();
            let bars =
                rows.flat_map(|&(at, row)| in_code(row).into_iter().map(move |bar| at + bar));
            let bars = bars.collect_vec();

            if !bars.is_empty() && page.without_code()[at..at + line.len()] == *line {
                edits.extend(bars.into_iter().map(|bar| (bar..bar, "\\".into())));
            }
            index += body;
        }
        index += 1;
    }
    edits
}

/// Whether this is the line under a table's head.
fn is_rule(line: &str) -> bool {
    line.bytes().all(|byte| b"|-: \t>".contains(&byte)) && line.contains('|') && line.contains('-')
}

/// The bars of a row that stand between backticks, and have no backslash.
fn in_code(row: &str) -> Vec<usize> {
    let mut runs = Vec::new();
    for (at, _) in row.match_indices('`').filter(|&(at, _)| !row[..at].ends_with('`')) {
        runs.push(at..row.len() - row[at..].trim_start_matches('`').len());
    }
    let (mut bars, mut runs) = (Vec::new(), runs.iter());
    while let Some(open) = runs.next() {
        let mut later = runs.clone();
        if !row[..open.start].ends_with('\\')
            && let Some(close) = later.find(|close| close.len() == open.len())
        {
            let inside = row[open.end..close.start].match_indices('|').map(|(at, _)| open.end + at);
            bars.extend(inside.filter(|&at| !row[..at].ends_with('\\')));
            runs = later;
        }
    }
    bars
}
