//! Quarto's own shortcodes. Any other is left for `foreign` to name.

use serde_json::{Map, Value};

use crate::diagnostic::{Code, Diagnostic};
use crate::files::address::is_web;
use crate::import::text::key;
use crate::markdown::front::scalar;
use crate::markdown::scan::{self, enclosed};
use crate::markdown::{Edit, Expansion, fence_info, look_up, within};

pub fn edits(page: &Expansion, variables: &Map<String, Value>) -> Vec<Edit> {
    let (text, mut edits) = (page.text(), Vec::new());
    let fences = if page.has("shortcodes=") && page.has("{{<") { page.fences() } else { &[] };
    let off =
        fences.iter().filter(|fence| fence_info(&fence.info).1.get("shortcodes") == Some("false"));
    let off: Vec<_> = off.map(|fence| fence.range.clone()).collect();
    for (range, inside) in
        enclosed(text, page.start, ["{{<", ">}}"]).filter(|(at, _)| !within(&off, at.start))
    {
        if text[..range.start].ends_with('{') && text[range.end..].starts_with('}') {
            edits.push((range.start - 1..range.end + 1, text[range].into()));
            continue;
        }
        let inside = inside.trim();
        let (name, argument) = inside.split_once(' ').unwrap_or((inside, ""));
        let argument = argument.trim().trim_matches('"');
        let value = |value: Option<&Value>, place: &str| {
            value.and_then(scalar).unwrap_or_else(|| {
                let message = format!("`{argument}` is not set to a text or a number");
                let error = Diagnostic::new(Code::InvalidMarkup, page.span(range.clone()), message);
                page.report(error.hint(format!("set it in {place}")));
                text[range.clone()].into()
            })
        };
        let in_book = || look_up(page.metadata().get("book")?.as_object()?, argument);
        let url = argument.split([' ', '"']).next().filter(|url| is_web(url));
        let shown = match (name, url) {
            ("var", _) => value(look_up(variables, argument), "_variables.yml"),
            ("meta", _) => {
                value(look_up(page.metadata(), argument).or_else(in_book), "the front matter")
            }
            _ if page.is_code(range.start) => continue,
            ("pagebreak", _) => String::new(),
            ("kbd", _) if !argument.contains('=') => key(argument),
            // A player would call another host before the reader has asked for anything.
            ("video", Some(url)) => format!("[▶ {}](<{url}>)", scan::literal(url)),
            _ => continue,
        };
        edits.push((range, shown));
    }
    edits
}
