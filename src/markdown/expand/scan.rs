//! Ways to look through a text before it is parsed: by lines, by its code, and by its prose.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

use crate::markdown::Dialect;
use crate::markdown::mask::{self, OPTIONS};

/// What stands in place of each byte that is blanked.
const BLANK: u8 = 1;

/// Each line from `start` on, with its offset and without its end.
pub fn lines(text: &str, start: usize) -> impl Iterator<Item = (usize, &str)> {
    text[start..].split_inclusive('\n').scan(start, |next, line| {
        let at = std::mem::replace(next, *next + line.len());
        Some((at, line.trim_end_matches('\n')))
    })
}

/// How many spaces and tabs a line starts with.
pub fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

/// Where the words start, on a line that opens an item of a list.
pub fn item(line: &str) -> Option<usize> {
    let typed = &line[indent(line)..];
    let after_number = typed.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = match after_number.len() < typed.len() {
        true => after_number.strip_prefix(['.', ')'])?,
        false => typed.strip_prefix(['-', '*', '+'])?,
    };
    (indent(rest) > 0).then(|| line.len() - rest.len() + indent(rest))
}

/// What stands before `at` on its line, or of a very long line the last part.
pub fn line_before(text: &str, at: usize) -> &str {
    let near = &text[text.floor_char_boundary(at.saturating_sub(1000))..at];
    near.rsplit('\n').next().unwrap_or(near)
}

/// What a further line must start with to stay in the lists and quotations that `at` is in.
pub fn margin(text: &str, at: usize) -> String {
    let before = line_before(text, at);
    match before.chars().all(|c| c.is_ascii_digit() || " \t>-+*.)".contains(c)) {
        true => before.chars().map(|c| if "\t>".contains(c) { c } else { ' ' }).collect(),
        false => String::new(),
    }
}

/// Each `OPEN…CLOSE` from `start` on that is not too long for a directive, with what is inside.
pub fn enclosed<'a>(
    text: &'a str,
    start: usize,
    [open, close]: [&'a str; 2],
) -> impl Iterator<Item = (Range<usize>, &'a str)> {
    const LONGEST: usize = 1000;
    memchr::memmem::find_iter(&text.as_bytes()[start..], open).filter_map(move |at| {
        let from = start + at + open.len();
        let inside = &text[from..text.floor_char_boundary(from + LONGEST)];
        let inside = &inside[..inside.find(close)?];
        Some((start + at..from + inside.len() + close.len(), inside))
    })
}

pub struct Fence {
    /// From the opening fence to the end of the closing one.
    pub range: Range<usize>,
    pub info: String,
    pub code: String,
}

impl Fence {
    /// Its first line.
    pub fn opening(&self, text: &str) -> Range<usize> {
        let typed = &text[self.range.clone()];
        self.range.start..self.range.start + typed.find('\n').unwrap_or(typed.len())
    }

    /// The language of a cell, which opens with `{r}` or `{r name, echo=FALSE}`.
    pub fn cell_language(&self) -> Option<&str> {
        let name = self.info.strip_prefix('{')?.split([' ', ',', '}']).next()?;
        let is_name = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        (is_name && name.starts_with(char::is_alphabetic)).then_some(name)
    }
}

pub fn fences(text: &str, start: usize) -> Vec<Fence> {
    let (mut all, mut open) = (Vec::new(), None);
    for (event, range) in Parser::new_ext(&text[start..], OPTIONS).into_offset_iter() {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                let range = start + range.start..start + range.end;
                open = Some(Fence { range, info: info.into_string(), code: String::new() });
            }
            Event::Text(code) => open.iter_mut().for_each(|fence| fence.code += &code),
            Event::End(TagEnd::CodeBlock) => all.extend(open.take()),
            _ => {}
        }
    }
    all
}

/// The caption among the options that open a cell, such as `#| fig-cap: Words`. They are YAML, so it
/// may run over several lines.
pub fn cell_caption(code: &str) -> Option<String> {
    let options =
        code.lines().map_while(|line| line.split_once('|').filter(|(mark, _)| mark.len() < 4));
    let mut lines = options.map(|(_, rest)| rest.strip_prefix(' ').unwrap_or(rest));
    let first = lines.find(|line| line.starts_with("fig-cap:") || line.starts_with("tbl-cap:"))?;
    let more = lines.take_while(|line| line.starts_with(' ')).map(|line| format!("\n{line}"));
    let typed = &first["fig-cap:".len()..];
    let yaml = format!("---\ncaption:{typed}{}\n---\n", more.collect::<String>());
    let values = crate::markdown::front::split(&yaml, &mut Vec::new()).0.values;
    let caption = values.get("caption").and_then(|value| value.as_str().or(value[0].as_str()));
    Some(caption.unwrap_or(typed).split_whitespace().collect::<Vec<_>>().join(" "))
}

/// Spells a text so that it stays text, in Markdown and in HTML alike.
pub fn literal(text: &str) -> String {
    let spell = |c: char| match c.is_ascii_punctuation() || c == '\n' {
        true => format!("&#{};", u32::from(c)),
        false => c.into(),
    };
    text.chars().map(spell).collect()
}

/// A run of backticks that no line of `code` can close.
pub fn fence_for(code: &str) -> String {
    "`".repeat(code.split(|c| c != '`').map(str::len).max().unwrap_or(0).max(2) + 1)
}

/// The text with its formulas, code, comments and scripts blanked. No byte moves.
pub fn without_code(text: &str, start: usize, dialect: &Dialect) -> String {
    let mut bytes = text.as_bytes().to_vec();
    let masked = masked(text, start, dialect);
    let mut blank = |range: Range<usize>| bytes[range].fill(BLANK);
    masked.formulas.iter().cloned().for_each(&mut blank);
    for (event, range) in Parser::new_ext(&masked.text[start..], OPTIONS).into_offset_iter() {
        let range = start + range.start..start + range.end;
        match event {
            Event::Code(_) | Event::Start(Tag::CodeBlock(_)) => blank(range),
            Event::InlineHtml(_) | Event::Start(Tag::HtmlBlock) => {
                let html = &text[range.clone()];
                for [open, close] in VERBATIM {
                    for (at, _) in html.match_indices(open) {
                        let end = html[at..].find(close).map_or(html.len(), |length| at + length);
                        blank(range.start + at..range.start + end);
                    }
                }
            }
            _ => {}
        }
    }
    String::from_utf8(bytes).expect("whole characters were blanked")
}

/// What opens and closes the HTML whose inside is not prose.
const VERBATIM: [[&str; 2]; 6] = [
    ["<!--", "-->"],
    ["<script", "</script"],
    ["<style", "</style"],
    ["<pre", "</pre"],
    ["<code", "</code"],
    ["<textarea", "</textarea"],
];

/// The text with all blanked but its words and line ends. A NUL stands where a block ends.
pub(super) fn only_prose(text: &str, start: usize, dialect: &Dialect) -> String {
    let masked = masked(text, start, dialect);
    let mut bytes: Vec<u8> = text.bytes().map(|b| if b == b'\n' { b } else { BLANK }).collect();
    // A range of the mask may end within a character of the text.
    let typed = text.as_bytes();
    let options = OPTIONS - Options::ENABLE_STRIKETHROUGH;
    let (mut is_verbatim, mut in_link) = (false, false);
    let has_address = |words: &str| words.contains("://") || words.contains("www.");
    for (event, range) in Parser::new_ext(&masked.text[start..], options).into_offset_iter() {
        let range = start + range.start..start + range.end;
        match event {
            Event::Start(Tag::CodeBlock(_) | Tag::Link { link_type: LinkType::Autolink, .. }) => {
                is_verbatim = true
            }
            Event::Start(Tag::Link { .. } | Tag::Image { .. }) => in_link = true,
            Event::InlineHtml(tag) if tag.starts_with("<a ") || &*tag == "</a>" => {
                in_link = &*tag != "</a>"
            }
            // An address in the text of a link must not become another.
            Event::Text(words) if !(is_verbatim || in_link && has_address(&words)) => {
                bytes[range.clone()].copy_from_slice(&masked.text.as_bytes()[range.clone()]);
                if typed[..range.start].ends_with(b"\\") && typed[range.start].is_ascii() {
                    bytes[range.start] = BLANK;
                }
            }
            Event::End(TagEnd::Link | TagEnd::Image | TagEnd::CodeBlock) => {
                (is_verbatim, in_link) = (false, false)
            }
            Event::End(TagEnd::Emphasis | TagEnd::Strong) => {}
            Event::End(_) => {
                in_link = false;
                let last = typed[..range.end].strip_suffix(b"\n").map_or(range.end, <[u8]>::len);
                bytes.get_mut(last).into_iter().filter(|b| b.is_ascii()).for_each(|b| *b = 0);
            }
            _ => {}
        }
    }
    String::from_utf8(bytes).expect("whole characters were kept")
}

/// Whatever is wrong with a formula is reported when the page is parsed.
fn masked<'a>(text: &'a str, start: usize, dialect: &Dialect) -> mask::Masked<'a> {
    mask::mask(text, start, dialect, &mut Vec::new())
}

/// The formulas that a native page would find in a text.
pub fn formulas(text: &str, start: usize) -> Vec<Range<usize>> {
    masked(text, start, &Dialect::default()).formulas
}
