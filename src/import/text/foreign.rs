//! Reports the unsupported directives that are left in a page, from any tool.
//!
//! It stays visible as it is typed, without whatever it might have hidden. In another tool's page it
//! is an error. A native page may have meant it as text, and gets a warning.

use std::ops::Range;

use crate::diagnostic::Diagnostic;
use crate::markdown::scan::{self, enclosed, lines};
use crate::markdown::{Attributes, Edit, Expansion};

/// Only a page with one of these is looked through.
const SIGNS: [&str; 13] =
    ["{{", "{%", "{:", "{* ", "{!", "!!! ", "??? ", "???+", "=== \"", "-8<-", "`{", "}`", ")=\n"];
#[rustfmt::skip]
const MYST: [&str; 26] = [
    "admonition", "attention", "caution", "code-block", "code-cell", "contents", "danger", "dropdown", "error", "eval-rst",
    "figure", "grid", "hint", "image", "important", "include", "list-table", "literalinclude", "math", "note", "only",
    "seealso", "tab-set", "tip", "toctree", "warning",
];
/// The languages of blocks that other tools turn into something else.
const DRAWN: [&str; 6] = ["admonish", "plantuml", "geojson", "topojson", "stl", "kroki"];

pub fn unsupported(page: &Expansion, range: Range<usize>, what: &str) -> Diagnostic {
    page.unsupported(range, format!("{what} is not supported"))
        .hint("replace it with Markdown; to show it literally, put it in backticks")
}

/// Markdown that shows this part of the page as it is, and within prose marks it so.
pub fn as_typed(page: &Expansion, range: Range<usize>) -> String {
    let is_prose = page.prose().as_bytes()[range.start] == page.text().as_bytes()[range.start];
    let text = scan::literal(&page.text()[range]);
    if is_prose { format!("[{text}]{{.as-typed}}") } else { text }
}

/// A Jinja or Liquid tag without its body, which may be private.
pub fn without_inside(typed: &str) -> String {
    match (typed.find("%}"), typed.rfind("{%")) {
        _ if first_word(&typed[2..]) == "comment" => String::new(),
        (Some(first), Some(last))
            if last > first && first_word(&typed[last + 2..]).starts_with("end") =>
        {
            scan::literal(&format!("{} … {}", &typed[..first + 2], &typed[last..]))
        }
        (first, _) => scan::literal(&typed[..first.map_or(typed.len(), |at| at + 2)]),
    }
}

/// The tag that ends a Jinja or Liquid tag, if that is of a kind that holds text. One that is
/// never ended holds the rest of the page.
pub fn tag_end(text: &str, tag: &Range<usize>, name: &str) -> Option<Range<usize>> {
    let holds = ["raw", "if", "unless", "case", "for", "comment", "capture", "macro", "call"];
    (holds.contains(&name) || (name == "set" && !text[tag.clone()].contains('='))).then_some(())?;
    let mut depth = 1;
    let end = enclosed(text, tag.end, ["{%", "%}"]).find(|(_, inside)| {
        let word = first_word(inside);
        depth +=
            i32::from(word == name && name != "raw" && !(name == "set" && inside.contains('=')));
        depth -= i32::from(word.strip_prefix("end") == Some(name));
        depth == 0
    });
    Some(end.map_or(text.len()..text.len(), |(range, _)| range))
}

fn first_word(inside: &str) -> &str {
    inside.trim_matches(['-', '+']).split_whitespace().next().unwrap_or("")
}

/// For a native page.
pub fn warn(page: &Expansion) {
    for (range, what) in find(page, true, true) {
        let error = unsupported(page, range, &what);
        page.report(error.hint("if it is plain text, put a backslash before it").warning());
    }
}

/// For another tool's page. Its template tags may have been dealt with already.
pub fn show_as_typed(page: &Expansion, has_templates: bool) -> Vec<Edit> {
    let show = |(range, what): (Range<usize>, String)| {
        page.report(unsupported(page, range.clone(), &what));
        let shown = match &page.text()[range.clone()] {
            "" => return None,
            tag if tag.starts_with("{%") => without_inside(tag),
            _ => as_typed(page, range.clone()),
        };
        Some((range, shown))
    };
    find(page, false, has_templates).into_iter().filter_map(show).collect()
}

/// Each directive with its name, in order. A block of code has an empty range, as it is shown anyway.
fn find(page: &Expansion, is_native: bool, has_templates: bool) -> Vec<(Range<usize>, String)> {
    let (text, start, mut found) = (page.text(), page.start, Vec::new());
    let has = |signs: &[&str]| signs.iter().any(|sign| page.has(sign));
    let draws = !is_native && has(&DRAWN);
    for fence in if draws || page.has("`{") { page.fences() } else { &[] } {
        let word = fence.info.split([' ', ',']).next().unwrap_or("");
        let what = match word.strip_prefix('{').and_then(|word| word.strip_suffix('}')) {
            Some(name) if MYST.contains(&name) => format!("MyST's directive `{name}`"),
            None if draws && DRAWN.contains(&word) => format!("this block of `{word}`"),
            _ => continue,
        };
        found.push((fence.range.start..fence.range.start, what));
    }
    if has(&SIGNS) || enclosed(text, start, ["{#", "}"]).any(|(_, id)| id.contains(':')) {
        if has_templates {
            templates(page.without_code(), start, is_native, &mut found);
        }
        shortcodes(page.without_code(), start, &mut found);
        other_syntax(text, page.without_code(), start, &mut found);
    }
    found.sort_by_key(|(range, _)| range.start);
    let mut done = 0;
    found.retain(|(range, _)| {
        let is_meant = range.start >= done
            && !page.spliced().is_final(range.start)
            && !text[..range.start].ends_with('\\');
        done = if is_meant { range.end } else { done };
        is_meant
    });
    found
}

/// Jinja's and Liquid's.
fn templates(prose: &str, start: usize, is_native: bool, found: &mut Vec<(Range<usize>, String)>) {
    let mut done = 0;
    for (range, inside) in enclosed(prose, start, ["{%", "%}"]) {
        if range.start < done {
            continue;
        }
        let name = first_word(inside);
        let end = (name != "raw").then(|| tag_end(prose, &range, name)).flatten();
        done = end.map_or(range.end, |end| end.end);
        let range = range.start..done;
        found.push((range, format!("the template tag `{name}`")));
    }
    for (range, inside) in enclosed(prose, start, ["{{", "}}"]).filter(|_| !is_native) {
        let name = first_word(inside);
        if ["site.", "page.", "include."].iter().any(|owner| name.starts_with(owner))
            || inside.contains("_url")
        {
            found.push((range, format!("the template expression `{}`", inside.trim())));
        }
    }
}

/// Hugo's, Quarto's and mdBook's.
fn shortcodes(prose: &str, start: usize, found: &mut Vec<(Range<usize>, String)>) {
    for (marks, kind) in
        [(["{{<", ">}}"], "shortcode"), (["{{%", "%}}"], "shortcode"), (["{{#", "}}"], "directive")]
    {
        for (range, inside) in enclosed(prose, start, marks) {
            let name = first_word(inside);
            if name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '/') {
                found.push((range, format!("the {kind} `{name}`")));
            }
        }
    }
}

/// MyST's roles and targets, and the blocks of MkDocs where they are not read.
fn other_syntax(text: &str, prose: &str, start: usize, found: &mut Vec<(Range<usize>, String)>) {
    let is_name = |name: &str| {
        !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_:".contains(c))
    };
    for (range, name) in enclosed(prose, start, ["{", "}"]) {
        if is_name(name) && text[range.end..].starts_with('`') {
            found.push((range, format!("MyST's role `{name}`")));
        } else if name.strip_prefix('#').is_some_and(|id| is_name(id) && id.contains(':')) {
            found.push((range, format!("`{name}`, an id with a colon,")));
        }
    }
    for (at, line) in lines(prose, start) {
        let words = line.trim_start_matches([' ', '\t', '>']).trim_end();
        let (mark, rest) = words.split_once(' ').unwrap_or((words, ""));
        let is_kind = rest.split(" \"").next().is_some_and(is_name);
        let what = match mark {
            "!!!" | "???" | "???+" if is_kind => "MkDocs's admonition",
            "===" if rest.starts_with('"') => "MkDocs's tab",
            _ if words.starts_with("{:")
                && words.ends_with('}')
                && !ends_paragraph(text, at, words) =>
            {
                "this list of attributes"
            }
            "--8<--" => "MkDocs's snippet",
            "{*" if words.ends_with("*}") => "the include `{* … *}`",
            _ if words.starts_with("{!") && words.ends_with("!}") => "the include `{! … !}`",
            _ if words
                .strip_prefix('(')
                .and_then(|w| w.strip_suffix(")="))
                .is_some_and(is_name) =>
            {
                "MyST's target"
            }
            _ => continue,
        };
        let end = at + line.trim_end().len();
        found.push((end - words.len()..end, what.into()));
    }
}

/// Whether the line at `at` is a list of attributes that the paragraph above it takes.
fn ends_paragraph(text: &str, at: usize, words: &str) -> bool {
    let above = scan::line_before(text, at.saturating_sub(1)).trim();
    let below = text[at..].lines().nth(1).unwrap_or("").trim();
    let is_prose =
        |line: &str| !line.is_empty() && !line.starts_with(['#', '|']) && !line.starts_with("```");
    let is_last = !below.starts_with(char::is_alphabetic);
    is_prose(above) && is_last && Attributes::parse(words).is_some()
}
