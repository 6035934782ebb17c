//! Names each directive that is left in a page, whichever tool it was meant for.
//!
//! Another tool's page loses the directive, with whatever it might have hidden. A native page may
//! have meant it as text, and so keeps it and gets a warning.

use std::ops::Range;

use super::scan::{self, enclosed, lines};
use super::{Expander, Spliced};
use crate::diagnostic::{Code, Refusal};
use crate::markdown::{Attributes, Tool};

/// Only a page with one of these is looked through.
const SIGNS: [&str; 11] =
    ["{{", "{%", "{:", "!!! ", "??? ", "???+", "=== \"", "-8<-", "`{", "}`", ")=\n"];
#[rustfmt::skip]
const MYST: [&str; 26] = [
    "admonition", "attention", "caution", "code-block", "code-cell", "contents", "danger", "dropdown", "error", "eval-rst",
    "figure", "grid", "hint", "image", "important", "include", "list-table", "literalinclude", "math", "note", "only",
    "seealso", "tab-set", "tip", "toctree", "warning",
];
/// The languages of blocks that other tools turn into something else.
const DRAWN: [&str; 7] = ["mermaid", "admonish", "plantuml", "geojson", "topojson", "stl", "kroki"];

pub fn not_carried_out(what: &str) -> Refusal {
    Refusal::input(format!("{what} is not carried out"))
        .hint("write what it stands for in Markdown; to show it as typed, put it in backticks")
}

/// The tag that ends a Jinja or Liquid tag, if that is of a kind that holds text. One that is
/// never ended holds the rest of the page.
pub fn tag_end(text: &str, from: usize, name: &str) -> Option<Range<usize>> {
    let holds = ["raw", "if", "unless", "case", "for", "comment", "capture", "macro", "call"];
    holds.contains(&name).then_some(())?;
    let mut depth = 1;
    let end = enclosed(text, from, ["{%", "%}"]).find(|(_, inside)| {
        let word = first_word(inside);
        depth += i32::from(word == name && name != "raw");
        depth -= i32::from(word.strip_prefix("end") == Some(name));
        depth == 0
    });
    Some(end.map_or(text.len()..text.len(), |(range, _)| range))
}

fn first_word(inside: &str) -> &str {
    inside.trim_matches(['-', '+']).split_whitespace().next().unwrap_or("")
}

impl Expander<'_> {
    pub(super) fn name_foreign(&mut self, spliced: Spliced) -> Spliced {
        let (text, start, tool) = (spliced.text(), self.page.start, self.dialect.tool);
        let holds = |sign: &&str| memchr::memmem::find(&text.as_bytes()[start..], sign.as_bytes());
        let has = |signs: &[&str]| signs.iter().find_map(holds).is_some();
        // Each has what is left out, and its name.
        let mut found: Vec<(Range<usize>, String)> = Vec::new();
        let draws = tool != Tool::Native && has(&DRAWN);
        if draws || has(&["`{"]) {
            for fence in scan::fences(text, start) {
                let word = fence.info.split([' ', ',']).next().unwrap_or("");
                let braced = word.strip_prefix('{').and_then(|word| word.strip_suffix('}'));
                let what = match braced {
                    Some(name) if MYST.contains(&name) => format!("MyST's directive `{name}`"),
                    None if draws && DRAWN.contains(&word) => format!("this block of `{word}`"),
                    _ => continue,
                };
                // It is shown as code, which is better than nothing.
                found.push((fence.range.start..fence.range.start, what));
            }
        }
        if has(&SIGNS) || enclosed(text, start, ["{#", "}"]).any(|(_, id)| id.contains(':')) {
            let prose = scan::without_code(text, start, self.dialect);
            if !self.dialect.has("macros") {
                templates(&prose, start, tool, &mut found);
            }
            shortcodes(&prose, start, &mut found);
            spellings(text, &prose, start, &mut found);
        }
        found.retain(|(at, _)| spliced.is_typed(at.start) && !text[..at.start].ends_with('\\'));
        found.sort_by_key(|(range, _)| range.start);
        let (mut edits, mut done) = (Vec::new(), 0);
        for (range, what) in found {
            if range.start >= done {
                done = range.end;
                let error =
                    not_carried_out(&what).at(Code::Unsupported, spliced.span(range.clone()));
                match tool {
                    Tool::Native => self.diagnostics.push(
                        error.hint("to mean it as text, put a backslash before it").warning(),
                    ),
                    _ => {
                        self.diagnostics.push(error);
                        edits.push((range, String::new()));
                    }
                }
            }
        }
        spliced.edited(edits)
    }
}

/// Jinja's and Liquid's.
fn templates(prose: &str, start: usize, tool: Tool, found: &mut Vec<(Range<usize>, String)>) {
    let mut done = 0;
    for (range, inside) in enclosed(prose, start, ["{%", "%}"]) {
        if range.start < done {
            continue;
        }
        let name = first_word(inside);
        let end = (name != "raw").then(|| tag_end(prose, range.end, name)).flatten();
        done = end.map_or(range.end, |end| end.end);
        let range = range.start..done;
        found.push((range, format!("the template tag `{name}`")));
    }
    for (range, inside) in enclosed(prose, start, ["{{", "}}"]).filter(|_| tool != Tool::Native) {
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
fn spellings(text: &str, prose: &str, start: usize, found: &mut Vec<(Range<usize>, String)>) {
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
