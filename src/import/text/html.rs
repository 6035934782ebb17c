//! Markdown inside and after HTML, where the page's own tool reads it.
//!
//! CommonMark takes all up to a blank line for HTML. Pandoc reads the Markdown between tags, and
//! Python-Markdown does after an element, or in one with the attribute `markdown`. Blank lines are
//! put in at those places.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::markdown::scan::{self, lines};
use crate::markdown::{Attributes, Edit, Expansion, OPTIONS};

#[rustfmt::skip]
const BLOCKS: [&str; 32] = [
    "article", "aside", "blockquote", "center", "dd", "details", "div", "dl", "dt", "figcaption", "figure", "footer", "form",
    "h1", "h2", "h3", "h4", "h5", "h6", "header", "li", "nav", "ol", "p", "section", "summary", "table", "tbody", "td", "th", "tr", "ul",
];
/// No tool reads Markdown in these, and the first four keep their white space.
const SEALED: [&str; 8] = ["pre", "script", "style", "textarea", "svg", "math", "iframe", "video"];

/// With `is_pandoc`, Markdown is read in every element, and an element can be hidden as a block can.
pub fn open_up(page: &Expansion, is_pandoc: bool) -> Vec<Edit> {
    let (text, start) = (page.text(), page.start);
    if !page.has("<") {
        return Vec::new();
    }
    let (open, edits) = Default::default();
    let mut opener = Opener { text, page, is_pandoc, reads_all: false, open, edits };
    for (event, range) in Parser::new_ext(&text[start..], OPTIONS).into_offset_iter() {
        let range = start + range.start..start + range.end;
        match event {
            Event::Start(Tag::HtmlBlock) => opener.block(range),
            // Within an element, indented tags are not code.
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented))
                if opener.open.last().is_some_and(|(name, _)| !SEALED[..4].contains(name))
                    && text[range.clone()].trim_start().starts_with('<') =>
            {
                let from = range.start - scan::line_before(text, range.start).len();
                let indents = lines(&text[..range.end], from).map(|(at, line)| {
                    (at..at + line.len() - line.trim_start().len(), String::new())
                });
                opener.edits.extend(indents.filter(|(indent, _)| !indent.is_empty()));
                opener.block(range);
            }
            // An element that is never closed must not reach to the end of the page.
            Event::Start(Tag::Heading { .. }) => opener.open.retain(|&(name, _)| name != "p"),
            Event::InlineHtml(_) => drop(opener.tag(range.start)),
            _ => {}
        }
    }
    opener.edits
}

struct Opener<'a> {
    text: &'a str,
    page: &'a Expansion<'a>,
    is_pandoc: bool,
    /// Whether Markdown is read throughout the outermost element that is open.
    reads_all: bool,
    /// The elements that are open, each with whether Markdown is read in it.
    open: Vec<(&'a str, bool)>,
    edits: Vec<Edit>,
}

impl<'a> Opener<'a> {
    fn block(&mut self, block: Range<usize>) {
        let text = &self.text[..block.end];
        let gap = format!("\n{0}\n{0}", scan::margin(text, block.start));
        let (mut at, mut in_markdown) = (block.start, false);
        while let Some(start) = text[at..].find('<').map(|found| at + found) {
            let Some((end, is_block)) = self.tag(start).filter(|&(end, _)| end <= block.end) else {
                at = start + 1;
                continue;
            };
            // CommonMark lets these hold blank lines only if they start a block.
            let is_cut = |name: &&str| {
                text[start + 1..].starts_with(name) && !text[end..].contains(&format!("</{name}"))
            };
            if start > block.start && SEALED[..4].iter().any(is_cut) {
                return self.edits.push((text[..start].trim_end().len()..start, gap));
            }
            if is_block && std::mem::take(&mut in_markdown) {
                self.edits.push((text[..start].trim_end().len()..start, gap.clone()));
            }
            at = end;
            let rest = text[end..].trim_start();
            let next = block.end - rest.len();
            let words = rest.split('<').next().unwrap_or("");
            let on_new_line = text[end..next].contains('\n');
            let is_read = self.open.last().is_none_or(|&(_, is_read)| is_read);
            let is_due = on_new_line || (is_block && words.contains(['*', '_', '`', '[', '$']));
            if is_read && is_due && !in_markdown && !words.is_empty() && !words.starts_with('>') {
                self.edits.push((end..next, gap.clone()));
                in_markdown = true;
            }
            // Whatever tags follow a fence may be code.
            if in_markdown && words.contains("```") {
                return;
            }
        }
    }

    /// To Pandoc a `<div>` is a block like any other. If this one is conditional and hidden, its end.
    fn hidden(&self, start: usize, name: &str, tag: &str) -> Option<usize> {
        let mut attributes = Attributes::loose(Some(tag).filter(|tag| tag.contains("class"))?);
        attributes.classes = attributes.get("class")?.split(' ').map(String::from).collect();
        let mut depth = 0;
        let mut tags = scan::enclosed(self.text, start, ["<", ">"]).map(|(range, tag)| {
            let word = tag.split_whitespace().next().unwrap_or("");
            depth += i32::from(word == name) - i32::from(word.strip_prefix('/') == Some(name));
            (range.end, depth)
        });
        let end = || tags.find(|&(_, depth)| depth == 0).map_or(self.text.len(), |(end, _)| end);
        self.page.dialect.conditions.hide(&attributes).then(end)
    }

    /// Notes the tag at `start`, and gives its end and whether it belongs to a block.
    fn tag(&mut self, start: usize) -> Option<(usize, bool)> {
        let rest: &'a str = &self.text[start + 1..];
        if rest.starts_with("!--") {
            return Some((start + 1 + rest.find("-->")? + 3, false));
        }
        let name =
            rest.trim_start_matches('/').split(|c: char| !c.is_ascii_alphanumeric()).next()?;
        let tag = &rest[..rest.find(['<', '>']).filter(|_| !name.is_empty())?];
        let is_sealed = SEALED.contains(&name);
        let in_sealed = self.open.last().is_some_and(|(name, _)| SEALED.contains(name));
        if self.is_pandoc && ["div", "span"].contains(&name) {
            self.edits.extend(self.hidden(start, name, tag).map(|end| (start..end, String::new())));
        }
        if rest.starts_with('/') {
            let depth = self.open.iter().rposition(|&(open, _)| open == name);
            self.open.truncate(depth.unwrap_or(usize::MAX));
        } else if (is_sealed || BLOCKS.contains(&name)) && !in_sealed && !tag.ends_with('/') {
            let asks =
                tag.split_whitespace().any(|word| word.split('=').next() == Some("markdown"));
            if self.open.is_empty() {
                // Python-Markdown sets aside only the HTML that is not indented.
                let from = start - scan::line_before(self.text, start).len();
                let typed = self.page.span(from.saturating_sub(1)..start + 1);
                let is_indented = ["    <", "\t<"].iter().any(|end| typed.text().ends_with(end));
                self.reads_all = self.is_pandoc || is_indented;
            }
            self.open.push((name, !is_sealed && (asks || self.reads_all)));
        }
        Some((start + tag.len() + 2, BLOCKS.contains(&name) && !in_sealed))
    }
}
