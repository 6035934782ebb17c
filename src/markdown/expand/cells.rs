//! Quarto's cells of code. None is ever run: a page has their frozen results, or an error for each.

use std::ops::Range;

use serde_json::Value;

use super::scan::{self, Fence};
use super::{Expander, Spliced};
use crate::diagnostic::{Code, Refusal};
use crate::markdown::dialect::look_up;

/// Quarto draws these itself, or leaves them to the browser, so they are never frozen.
const UNFROZEN: [&str; 3] = ["mermaid", "dot", "ojs"];

impl Expander<'_> {
    pub(super) fn cells(&mut self, spliced: Spliced) -> Spliced {
        let start = self.page.start;
        let code = live_code(spliced.text(), start);
        let frozen = if code.is_empty() { None } else { self.thaw(&spliced, &code) };
        let is_reported = frozen.as_ref().is_some_and(Option::is_none);
        let spliced = frozen.flatten().unwrap_or(spliced);

        let (text, mut edits) = (spliced.text(), Vec::new());
        if !text[start..].contains(['`', '~']) {
            return spliced;
        }
        let hint =
            "render it once with Quarto, with `freeze: auto` under `execute`, and keep _freeze/";
        for fence in scan::fences(text, start) {
            let line = fence.range.start
                ..fence.range.start + text[fence.range.clone()].find('\n').unwrap_or(0);
            if fence.info.starts_with("{{") {
                let language = fence.info.trim_matches(['{', '}']);
                edits.push((line.clone(), text[line].replace(&fence.info, language)));
                continue;
            }
            let Some(language) = language(&fence.info) else { continue };
            let is_on = |option| self.option(&fence, option);
            let refusal = match UNFROZEN.contains(&language) {
                true => Some(
                    Refusal::input(format!("this cell of `{language}` is not drawn or run"))
                        .hint("save what it shows as a picture"),
                ),
                false if is_on("eval") && !is_reported => Some(
                    Refusal::input("this cell is never run, and has no frozen result").hint(hint),
                ),
                false => None,
            };
            let is_shown = is_on("echo") && is_on("include");
            self.diagnostics
                .extend(refusal.map(|refusal| refusal.at(Code::Unsupported, spliced.span(line))));
            let (marks, margin) =
                (scan::fence_for(&fence.code), scan::margin(text, fence.range.start));
            let code = fence.code.lines().filter(|line| option_line(line).is_none());
            let code: String = code.map(|line| format!("{margin}{line}\n")).collect();
            let shown = is_shown.then(|| format!("{marks}{language}\n{code}{margin}{marks}"));
            edits.push((fence.range, shown.unwrap_or_default()));
        }
        for range in inline_code(text, start) {
            let refusal =
                Refusal::input("this code is never run, and has no frozen result").hint(hint);
            self.diagnostics
                .extend((!is_reported).then(|| refusal.at(Code::Unsupported, spliced.span(range))));
        }
        spliced.edited(edits)
    }

    /// An option that is on unless the cell, the page or the project turns it off.
    fn option(&self, cell: &Fence, option: &str) -> bool {
        let in_lines =
            cell.code.lines().filter_map(option_line).filter_map(|line| line.split_once(':'));
        let in_info = cell.info.split([',', '}']).filter_map(|pair| pair.split_once('='));
        let own =
            in_lines.chain(in_info).find(|(key, _)| key.split_whitespace().last() == Some(option));
        let shared = || {
            let places =
                [format!("execute.{option}"), format!("knitr.opts_chunk.{option}"), option.into()];
            let mut settings = [self.page.front, &self.dialect.settings].into_iter();
            settings.find_map(|settings| places.iter().find_map(|place| look_up(settings, place)))
        };
        match own {
            Some((_, value)) => {
                let word = value.split('#').next().unwrap_or("").trim().to_lowercase();
                !["false", "f", "no", "off"].contains(&word.as_str())
            }
            None => shared() != Some(&Value::Bool(false)),
        }
    }
}

/// The language of a fence that opens a cell, as `{r}` and `{r name, echo=FALSE}` do.
pub fn language(info: &str) -> Option<&str> {
    let name = info.strip_prefix('{')?.split([' ', ',', '}']).next()?;
    Some(name).filter(|name| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric()))
}

fn option_line(line: &str) -> Option<&str> {
    ["#|", "//|", "%%|", "--|"].iter().find_map(|mark| line.strip_prefix(mark))
}

/// The cells and the inline code whose results Quarto freezes, in order.
fn live_code(text: &str, start: usize) -> Vec<Range<usize>> {
    if !text[start..].contains('`') {
        return Vec::new();
    }
    let is_live =
        |fence: &Fence| language(&fence.info).is_some_and(|name| !UNFROZEN.contains(&name));
    let cells = scan::fences(text, start).into_iter().filter(is_live).map(|fence| fence.range);
    let mut code: Vec<_> = cells.chain(inline_code(text, start)).collect();
    code.sort_by_key(|range| range.start);
    code
}

/// `` `r 1 + 1` `` and `` `{python} 1 + 1` ``, which are run in formulas too.
fn inline_code(text: &str, start: usize) -> Vec<Range<usize>> {
    let marks = ["`r ", "`{r} ", "`{python} ", "`{julia} "];
    let mut found: Vec<_> =
        marks.iter().flat_map(|mark| scan::enclosed(text, start, [mark, "`"])).collect();
    found.retain(|(range, _)| {
        !text[..range.start].ends_with(|c: char| c == '`' || c.is_alphanumeric())
    });
    let fences = if found.is_empty() { Vec::new() } else { scan::fences(text, start) };
    let found = found.into_iter().map(|(range, _)| range);
    found.filter(|code| !fences.iter().any(|fence| fence.range.contains(&code.start))).collect()
}
