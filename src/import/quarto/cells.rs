//! Quarto's cells of code. None is ever run: a page has their frozen results, or an error for each.

use std::ops::Range;

use serde_json::Value;

use super::freeze;
use crate::markdown::scan::{self, Fence};
use crate::markdown::{Edit, Expansion, look_up};

const HINT: &str =
    "render it once with Quarto, with `freeze: auto` under `execute`, and keep _freeze/";

pub fn expand(page: &mut Expansion) {
    if !page.has("`") && !page.has("~~~") {
        return;
    }
    let code = live_code(page);
    let is_frozen = !code.is_empty() && freeze::thaw(page, &code);
    page.step(|page| edits(page, is_frozen));
}

/// Quarto draws these itself, or leaves them to the browser or an extension, so they are never frozen.
fn is_unfrozen(language: &str) -> bool {
    ["mermaid", "dot", "ojs"].contains(&language) || language.contains('-')
}

/// If the page `is_frozen`, whatever is wrong with its results has been reported.
fn edits(page: &Expansion, is_frozen: bool) -> Vec<Edit> {
    let (text, mut edits) = (page.text(), Vec::new());
    let unsupported =
        |range, message: &str, hint| page.report(page.unsupported(range, message).hint(hint));
    for fence in page.fences() {
        // Doubled braces show a cell as it is typed.
        for (at, line) in scan::lines(&text[..fence.range.end], fence.range.start) {
            let Some((marks, _)) = line
                .split_once("{{")
                .filter(|(marks, rest)| marks.ends_with("```") && rest.trim_end().ends_with("}}"))
            else {
                continue;
            };
            let inside = line[marks.len()..].trim_end().trim_matches(['{', '}']);
            let shown =
                if at == fence.range.start { inside.into() } else { format!("{{{inside}}}") };
            edits.push((at + marks.len()..at + line.len(), shown));
        }
        let Some(language) = fence.cell_language() else { continue };
        let is_on = |option| is_on(page, fence, option);
        if language == "comment" || !is_on("include") && (is_unfrozen(language) || !is_on("eval")) {
            edits.push((fence.range.clone(), String::new()));
            continue;
        }
        if is_unfrozen(language) && language != "mermaid" {
            let message = format!("`{language}` cells are not supported");
            unsupported(fence.opening(text), &message, "save what it shows as a picture");
        } else if !is_unfrozen(language) && is_on("eval") && !is_frozen {
            unsupported(
                fence.opening(text),
                "this cell has no frozen result, and walecki does not run code",
                HINT,
            );
        }
        // A diagram's code is all that there is to show of it.
        let is_shown =
            is_on("include") && (is_on("echo") || ["mermaid", "dot"].contains(&language));
        let shown =
            is_shown.then(|| as_code(fence, language, &scan::margin(text, fence.range.start)));
        edits.push((fence.range.clone(), shown.unwrap_or_default()));
    }
    for range in if is_frozen { Vec::new() } else { inline_code(page) } {
        unsupported(
            range,
            "this inline code has no frozen result, and walecki does not run code",
            HINT,
        );
    }
    edits
}

/// A cell without its options. A diagram keeps its label and caption.
fn as_code(cell: &Fence, language: &str, margin: &str) -> String {
    let (marks, mut lines) = (scan::fence_for(&cell.code), Vec::new());
    let label =
        option(cell, "label").filter(|label| label.starts_with("fig-") && is_unfrozen(language));
    lines.extend(label.map(|label| format!("::: {{#{label}}}")));
    lines.push(format!("{marks}{language}"));
    lines.extend(cell.code.lines().filter(|line| option_line(line).is_none()).map(String::from));
    lines.push(marks);
    let caption = scan::cell_caption(&cell.code).filter(|_| is_unfrozen(language));
    lines.extend(caption.into_iter().flat_map(|caption| [String::new(), caption]));
    lines.extend(label.map(|_| ":::".into()));
    lines.join(&format!("\n{margin}"))
}

/// The value that a cell itself gives an option.
pub fn option<'a>(cell: &'a Fence, name: &str) -> Option<&'a str> {
    let in_lines =
        cell.code.lines().filter_map(option_line).filter_map(|line| line.split_once([':', '=']));
    let in_info = cell.info.split([',', '}']).filter_map(|pair| pair.split_once('='));
    let pair = in_lines.chain(in_info).find(|(key, _)| key.split_whitespace().last() == Some(name));
    pair.map(|(_, value)| value.trim().trim_matches(['"', '\'']))
}

/// An option is on unless something turns it off. One that would have to be computed, or that
/// chooses some of the lines, hides all.
pub fn is_on(page: &Expansion, cell: &Fence, name: &str) -> bool {
    let is_yes = |typed: &str| {
        let word = typed.split(['#', ',']).next().unwrap_or("").trim().to_lowercase();
        match name {
            "eval" => !["false", "f", "no", "off"].contains(&word.as_str()),
            _ => ["true", "t", "yes", "on", "fenced", "asis"].contains(&word.as_str()),
        }
    };
    let in_setup = || {
        let mut calls = page
            .text()
            .split("opts_chunk$set(")
            .skip(1)
            .map(|rest| rest.split("```").next().unwrap_or(rest));
        calls.find_map(|call| {
            call.split([',', '\n'])
                .find_map(|pair| pair.trim().strip_prefix(name)?.trim().strip_prefix('='))
        })
    };
    let places = [format!("execute.{name}"), format!("knitr.opts_chunk.{name}"), name.into()];
    let is_off =
        |value: &Value| *value != true && !value.is_null() && !value.as_str().is_some_and(is_yes);
    match option(cell, name) {
        Some(typed) => is_yes(typed),
        None => {
            !places.iter().filter_map(|place| look_up(page.metadata(), place)).any(is_off)
                && in_setup().is_none_or(|typed| is_yes(typed.trim_end_matches(')')))
        }
    }
}

pub fn option_line(line: &str) -> Option<&str> {
    ["#|", "//|", "%%|", "--|"].iter().find_map(|mark| line.strip_prefix(mark))
}

pub fn is_live(fence: &Fence) -> bool {
    fence.cell_language().is_some_and(|name| !is_unfrozen(name))
}

/// The cells and the inline code whose results Quarto freezes, in order.
fn live_code(page: &Expansion) -> Vec<Range<usize>> {
    let cells =
        page.fences().iter().filter(|fence| is_live(fence)).map(|fence| fence.range.clone());
    let mut code: Vec<_> = cells.chain(inline_code(page)).collect();
    code.sort_by_key(|range| range.start);
    code
}

/// `` `r 1 + 1` `` and `` `{python} 1 + 1` ``, which are run in formulas too.
pub fn inline_code(page: &Expansion) -> Vec<Range<usize>> {
    let (text, start) = (page.text(), page.start);
    let marks = ["`r ", "`{r} ", "`{python} ", "`{julia} "];
    let mut found: Vec<_> =
        marks.iter().flat_map(|mark| scan::enclosed(text, start, [mark, "`"])).collect();
    found.retain(|(range, _)| {
        !text[..range.start].ends_with(|c: char| c == '`' || c.is_alphanumeric())
    });
    let fences = page.fences();
    let found = found.into_iter().map(|(range, _)| range);
    found.filter(|code| !fences.iter().any(|fence| fence.range.contains(&code.start))).collect()
}
