//! What Python-Markdown reads within a line, and CommonMark does not.

use std::ops::Range;

use itertools::Itertools;

use crate::import::text::foreign::unsupported;
use crate::markdown::scan::{self, enclosed, lines};
use crate::markdown::{Attributes, Edit, Expansion, looks_like_path};

/// A destination may hold spaces, and a link with an id but no destination is only an anchor.
pub fn links(page: &Expansion) -> Vec<Edit> {
    let (text, start, mut edits) = (page.text(), page.start, Vec::new());
    for (at, _) in text[start..].match_indices("](){") {
        let empty = start + at + 1..start + at + 3;
        if Attributes::leading(&text[empty.end..])
            .is_some_and(|(attributes, _)| attributes.id.is_some())
            && !page.is_code(empty.start)
        {
            edits.push((empty, String::new()));
        }
    }
    for path in enclosed(text, start, ["](", ")"]).filter_map(|(at, _)| spaced(text, at.start + 2))
    {
        let prose = page.prose();
        if prose[..path.start].ends_with("](") && scan::line_before(prose, path.start).contains('[')
        {
            edits.extend([(path.start..path.start, "<".into()), (path.end..path.end, ">".into())]);
        }
    }
    edits
}

/// Names the links to code that only the plugin autorefs can follow. They show as they are typed.
pub fn name_references(page: &Expansion) {
    let text = page.text();
    for (range, name) in enclosed(text, page.start, ["][", "]"]) {
        let is_name = |part: &str| {
            part.starts_with(|c: char| c.is_alphabetic() || c == '_')
                && part.chars().all(|c| c.is_alphanumeric() || c == '_')
        };
        let is_path = name.contains('.') && name.split('.').all(is_name);
        if (is_path || (name.is_empty() && text[..range.start].ends_with('`')))
            && page.prose()[range.start..].starts_with("][")
        {
            page.report(unsupported(page, range, "a link to documented code").warning());
        }
    }
}

/// CriticMarkup. In the modes `accept` and `reject`, a page has no comment, and one side of each change.
pub fn changes(page: &Expansion, mode: &str) -> Vec<Edit> {
    const MARKS: [(&str, &str, &str); 5] = [
        ("{++", "++}", "ins"),
        ("{--", "--}", "del"),
        ("{==", "==}", "mark"),
        ("{>>", "<<}", "small"),
        ("{~~", "~~}", ""),
    ];
    let (text, mut edits) = (page.text(), Vec::new());
    let mut put = |marks: [Range<usize>; 2], element: &str| match (mode, element) {
        ("view", _) => {
            edits.extend(marks.into_iter().zip([format!("<{element}>"), format!("</{element}>")]))
        }
        (_, "small") | ("accept", "del") | ("reject", "ins") => {
            edits.push((marks[0].start..marks[1].end, String::new()))
        }
        _ => edits.extend(marks.map(|mark| (mark, String::new()))),
    };
    for (open, close, element) in MARKS {
        let mut done = page.start;
        while let Some(first) = text[done..].find(open).map(|at| done + at) {
            let Some(last) = text[first + 3..].find(close).map(|at| first + 3 + at) else { break };
            done = last + 3;
            match text[first..last].find("~>").map(|at| first + at) {
                _ if mode == "view" && page.is_code(first) => {}
                Some(arrow) if element.is_empty() => {
                    put([first..first + 3, arrow..arrow + 1], "del");
                    put([arrow + 1..arrow + 2, last..done], "ins");
                }
                _ if element.is_empty() => {}
                _ => put([first..first + 3, last..done], element),
            }
        }
    }
    edits
}

/// The destination that starts at `from`, without any title, if it has a space.
fn spaced(text: &str, from: usize) -> Option<Range<usize>> {
    let mut depth = 1;
    let length =
        text[from..].bytes().take(1000).take_while(|&byte| byte != b'\n').position(|byte| {
            depth += i32::from(byte == b'(') - i32::from(byte == b')');
            depth == 0
        })?;
    let inside = text[from..from + length].trim_end();
    let titled =
        ['"', '\''].into_iter().find_map(|mark| inside.strip_suffix(mark)?.split_once(mark));
    let path = titled.map_or(inside, |(path, _)| path.trim_end());
    let is_path = looks_like_path(&path.replace(')', "")) && !path.contains(['<', '>']);
    (path.trim_start().contains(' ') && is_path).then_some(from..from + path.len())
}

/// Python-Markdown takes `**Note:**text` for bold, which CommonMark would leave as typed.
pub fn bold(page: &Expansion) -> Vec<Edit> {
    let is_loose = |inner: Option<char>, outer: Option<char>| {
        inner.is_some_and(|c| c.is_ascii_punctuation() && c != '*')
            && outer.is_some_and(|c| c.is_alphanumeric() || c.is_control() || c == '$')
    };
    let edits = |text: &str| {
        let mut edits = Vec::new();
        for (at, line) in lines(text, page.start) {
            for ((open, _), (close, _)) in line.match_indices("**").tuples() {
                let inside = &line[open + 2..close];
                if inside.trim() == inside
                    && (is_loose(inside.chars().next(), line[..open].chars().next_back())
                        || is_loose(inside.chars().next_back(), line[close + 2..].chars().next()))
                {
                    let tags = [(at + open, "<strong>"), (at + close, "</strong>")];
                    edits.extend(tags.map(|(at, tag)| (at..at + 2, tag.into())));
                }
            }
        }
        edits
    };
    Some(edits(page.text())).filter(Vec::is_empty).unwrap_or_else(|| edits(page.without_code()))
}
