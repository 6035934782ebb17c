//! As much of MkDocs's macros plugin as needs no program: includes, variables, comments and `raw`.

use std::ops::Range;

use serde_json::Value;

use super::page::MkDocs;
use crate::diagnostic::{Code, Diagnostic};
use crate::import::text::foreign::{tag_end, without_inside};
use crate::markdown::front::scalar;
use crate::markdown::scan::{self, enclosed};
use crate::markdown::{
    Action, Attributes, Directive, Expansion, Include, Spliced, look_up, within,
};

/// `spliced` is the page or a file that it includes, and `folder` is where includes are.
pub fn directives(
    site: &MkDocs,
    folder: &str,
    page: &Expansion,
    spliced: &Spliced,
    start: usize,
) -> Vec<Directive> {
    let (text, front, mut found) = (spliced.text(), page.metadata(), Vec::new());
    if front.get("render_macros") == Some(&Value::Bool(false)) {
        return found;
    }
    let nothing = || Action::Text(String::new());
    let as_typed = |range: Range<usize>, what: String, shown: String| {
        let message = format!("{what} is not supported");
        let error = Diagnostic::new(Code::Unsupported, spliced.span(range.clone()), message);
        page.report(error.hint("replace it with Markdown"));
        (range, Action::Text(shown))
    };
    let (comments, mut raw, mut done) = (comments(text, start), Vec::<Range<usize>>::new(), start);
    for (range, inside) in enclosed(text, start, ["{%", "%}"]) {
        if range.start < done || within(&comments, range.start) {
            continue;
        }
        let inside = inside.trim_matches(['-', '+', ' ', '\n']);
        let (name, rest) = inside.split_once(' ').unwrap_or((inside, ""));
        let file = rest.trim().strip_prefix(['"', '\'']).and_then(|r| r.strip_suffix(['"', '\'']));
        let end = tag_end(text, &range, name);
        done = end.as_ref().map_or(range.end, |end| end.end);
        match (name, file, end) {
            ("raw", _, Some(end)) => {
                raw.push(range.end..end.start);
                found.extend([(range, nothing()), (end, nothing())]);
            }
            ("include", Some(file), _) => {
                let include = Include {
                    file: file.into(),
                    folders: vec![folder.into()],
                    ..Include::default()
                };
                found.push((range, Action::Include(vec![include])));
            }
            _ => {
                raw.push(range.start..done);
                let shown = without_inside(&text[range.start..done]);
                found.push(as_typed(
                    range.start..done,
                    format!("the template tag `{name}`"),
                    shown,
                ));
            }
        }
    }
    let is_live = |at: usize| !within(&raw, at);
    found.extend(
        comments
            .iter()
            .filter(|comment| is_live(comment.start))
            .map(|comment| (comment.clone(), nothing())),
    );
    let mut prose = None;
    for (range, inside) in enclosed(text, start, ["{{", "}}"]) {
        if !is_live(range.start) || within(&comments, range.start) {
            continue;
        }
        let name = inside.trim();
        let value = (name.strip_prefix("config.").map(|name| look_up(&site.settings, name)))
            .or_else(|| Some(look_up(front, name.strip_prefix("page.meta.")?)))
            .unwrap_or_else(|| look_up(front, name).or_else(|| look_up(&site.variables, name)));
        // Braces in code and formulas are usually just braces.
        let mut is_prose = || {
            let prose = prose.get_or_insert_with(|| scan::without_code(text, start, &page.dialect));
            prose.as_bytes()[range.start] == b'{'
        };
        match value.and_then(scalar) {
            Some(words) => found.push((range, Action::Text(words))),
            None if is_prose() => {
                let shown = scan::literal(&text[range.clone()]);
                found.push(as_typed(range, format!("the template expression `{name}`"), shown));
            }
            None => {}
        }
    }
    found
}

/// Each `{# … #}`, however long. `{#name}` is an id.
fn comments(text: &str, mut done: usize) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    while let Some(first) = text[done..].find("{#").map(|at| done + at) {
        done = first + 2;
        if Attributes::leading(&text[first..]).is_none() {
            let Some(length) = text[done..].find("#}") else { break };
            done += length + 2;
            found.push(first..done);
        }
    }
    found
}
