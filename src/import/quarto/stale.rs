//! What a lenient build shows of a page that has changed since its results were frozen.
//!
//! The text is the page's own, so nothing that the author has since deleted or hidden comes back.
//! A cell, or a line with inline code, gets its old result if that can be told for certain.

use itertools::Itertools;

use super::cells::{inline_code, is_live, is_on, option, option_line};
use crate::markdown::scan::{self, Fence};
use crate::markdown::{Edit, Expansion, is_name_character};

pub fn edits(page: &Expansion, frozen: &str) -> Vec<Edit> {
    let (text, results) = (page.text(), results(frozen));
    let of_cell = |cell: &Fence| {
        let is_on = |name| is_on(page, cell, name);
        let result = results.iter().filter(|result| belongs(result, cell)).exactly_one().ok()?;
        let is_shown = is_on("include")
            && is_on("eval")
            && is_on("output")
            && (is_on("echo") || !result.contains(".cell-code"));
        is_shown.then(|| (cell.range.clone(), format!("\n{result}\n")))
    };
    let mut edits: Vec<Edit> =
        page.fences().iter().filter(|cell| is_live(cell)).filter_map(of_cell).collect();
    let mut code = inline_code(page);
    code.sort_by_key(|range| range.start);
    for (start, code) in
        &code.iter().chunk_by(|range| text[..range.start].rfind('\n').map_or(0, |at| at + 1))
    {
        let (code, mut words, mut done) = (code.collect_vec(), Vec::new(), start);
        for range in &code {
            words.push(
                text.get(std::mem::replace(&mut done, range.end)..range.start).unwrap_or_default(),
            );
        }
        words.push(text[done..].lines().next().unwrap_or_default());
        let values = frozen.lines().filter_map(|line| between(line, &words)).exactly_one();
        edits.extend(code.into_iter().cloned().zip(values.unwrap_or_default()));
    }
    edits
}

/// Each outermost `::: {.cell}` block.
fn results(frozen: &str) -> Vec<&str> {
    let (mut found, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, line) in scan::lines(frozen, 0).filter(|(_, line)| line.starts_with(":::")) {
        let attributes = line.trim_matches([':', ' ']);
        let is_cell =
            || attributes.split(['{', '}', ' ']).any(|word| [".cell", "cell"].contains(&word));
        match (depth, attributes.is_empty()) {
            (0, false) if is_cell() => (start, depth) = (at, 1),
            (0, _) => {}
            (_, false) => depth += 1,
            (_, true) => {
                depth -= 1;
                found.extend((depth == 0).then(|| &frozen[start..at + line.len()]));
            }
        }
    }
    found
}

/// A result has its cell's label, as an id or in the name of a picture, or else its code.
fn belongs(result: &str, cell: &Fence) -> bool {
    let has_id = |label| {
        result.split(&format!("#{label}")).skip(1).any(|rest| !rest.starts_with(is_name_character))
    };
    let code = cell.code.lines().filter(|line| option_line(line).is_none()).join("\n");
    option(cell, "label")
        .is_some_and(|label| has_id(label) || result.contains(&format!("/{label}-1.")))
        || (!code.trim().is_empty() && result.contains(&format!("\n{}\n```", code.trim())))
}

/// What stands between these words in a line, if it has them all in order and they are not few.
fn between(line: &str, words: &[&str]) -> Option<Vec<String>> {
    const FEWEST: usize = 12;
    let [first, middle @ .., last] = words else { return None };
    let mut rest = line.strip_prefix(first)?.strip_suffix(last)?;
    let mut values = Vec::new();
    for word in middle {
        let (value, after) = rest.split_once(word).filter(|_| !word.is_empty())?;
        values.push(value.into());
        rest = after;
    }
    values.push(rest.into());
    (words.iter().map(|word| word.len()).sum::<usize>() >= FEWEST).then_some(values)
}
