//! A table of contents as its author wrote it, and the parser of one that is written in Markdown,
//! as `SUMMARY.md` is. Its entries name pages by path; the outline finds them.

use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use crate::diagnostic::{Source, Span};
use crate::files::address;

/// The deepest list that is read. Anything deeper stands at this level.
const DEEPEST: usize = 16;

#[derive(Debug, Clone)]
pub struct Entry {
    pub subject: Subject,
    /// The place on its page, or empty.
    pub anchor: String,
    /// If empty, the page's own.
    pub title: String,
    pub is_markdown: bool,
    pub numbering: Numbering,
    pub children: Vec<Entry>,
    pub span: Span,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Subject {
    /// By its path from the folder of pages.
    Page(String),
    /// The pages that match a pattern and are not listed elsewhere, nested by their folders.
    Matching(String),
    Url(String),
    /// A title over some entries, or a chapter that is not written yet.
    Heading,
    /// A title over some chapters, whose numbers run on through the parts.
    Part,
    Rule,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Numbering {
    None,
    Digits,
    Letters,
}

impl Entry {
    pub fn new(subject: Subject, title: &str, span: &Span) -> Self {
        let (title, span, children) = (title.into(), span.clone(), Vec::new());
        Self {
            subject,
            anchor: String::new(),
            title,
            is_markdown: false,
            numbering: Numbering::None,
            children,
            span,
        }
    }

    /// The entry for a link that stands in `folder`.
    pub fn link(folder: &str, link: &str, title: &str, span: &Span) -> Self {
        let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
        let subject = match address::join(folder, path) {
            _ if address::is_url(link) => Subject::Url(link.into()),
            _ if path.is_empty() => Subject::Heading,
            Some(path) if link.contains('*') => Subject::Matching(path),
            Some(path) if link.ends_with('/') && !path.is_empty() => Subject::Page(path + "/"),
            path => Subject::Page(path.unwrap_or_else(|| link.into())),
        };
        Self { anchor: anchor.into(), ..Self::new(subject, title, span) }
    }

    pub fn over(self, children: Vec<Self>) -> Self {
        Self { children, ..self }
    }

    /// Gives `visit` each entry, before those below it.
    pub fn walk<'a>(entries: &'a [Self], visit: &mut impl FnMut(&'a Self)) {
        for entry in entries {
            visit(entry);
            Self::walk(&entry.children, visit);
        }
    }
}

/// Reads `SUMMARY.md`: a title, links before and after the lists, numbered chapters in nested
/// lists, headings for parts, and rules.
pub fn summary(source: &Arc<Source>) -> Vec<Entry> {
    let mut parser = SummaryParser::new(source, "", Numbering::Digits);
    let (mut entries, mut part) = (Vec::<Entry>::new(), None::<usize>);
    let mut is_first = true;
    while let Some((event, range)) = parser.events.next() {
        match event {
            Event::Start(Tag::Heading { level, .. }) => {
                let title = parser.inside(TagEnd::Heading(level));
                if !(is_first && level == HeadingLevel::H1) {
                    part = Some(entries.len());
                    entries.push(parser.entry(Subject::Part, title, range));
                }
            }
            Event::Start(Tag::List(_)) => {
                let chapters = parser.list(0);
                match part {
                    Some(part) => entries[part].children.extend(chapters),
                    None => entries.extend(chapters),
                }
            }
            Event::Start(Tag::Link { dest_url, .. }) => {
                entries.push(parser.link(&dest_url, range));
                part = None;
            }
            Event::Rule => {
                entries.push(parser.entry(Subject::Rule, "", range));
                part = None;
            }
            _ => continue,
        }
        is_first = false;
    }
    entries
}

/// Whether a text has words that are in no heading, list or link.
pub fn has_prose(text: &str) -> bool {
    let mut depth = 0;
    Parser::new(text).any(|event| {
        match event {
            Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph) => {}
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            Event::Text(words) => return depth == 0 && !words.trim().is_empty(),
            _ => {}
        }
        false
    })
}

/// Reads a page in `folder` whose navigation is the list after `<!--nav-->`, or else its last list.
pub fn last_list(source: &Arc<Source>, folder: &str) -> Vec<Entry> {
    let mut parser = SummaryParser::new(source, folder, Numbering::None);
    let (mut entries, mut is_marked) = (Vec::new(), false);
    while let Some((event, _)) = parser.events.next() {
        match event {
            Event::Html(html) => is_marked |= html.trim() == "<!--nav-->",
            Event::Start(Tag::List(_)) if is_marked => return parser.list(0),
            Event::Start(Tag::List(_)) => entries = parser.list(0),
            _ => {}
        }
    }
    entries
}

struct SummaryParser<'a> {
    source: &'a Arc<Source>,
    events: pulldown_cmark::OffsetIter<'a>,
    folder: &'a str,
    numbering: Numbering,
}

impl<'a> SummaryParser<'a> {
    fn new(source: &'a Arc<Source>, folder: &'a str, numbering: Numbering) -> Self {
        let parser = Parser::new_ext(&source.text, Options::ENABLE_YAML_STYLE_METADATA_BLOCKS);
        Self { source, events: parser.into_offset_iter(), folder, numbering }
    }

    fn entry(&self, subject: Subject, title: &str, range: Range<usize>) -> Entry {
        Entry { is_markdown: true, ..Entry::new(subject, title, &Span::new(self.source, range)) }
    }

    /// The text as typed, up to the `end` of the tag that has just opened.
    fn inside(&mut self, end: TagEnd) -> &'a str {
        let inside = self.events.by_ref().take_while(|(event, _)| *event != Event::End(end));
        let range = inside.map(|(_, range)| range).reduce(|a, b| a.start..a.end.max(b.end));
        self.typed(range)
    }

    /// An escaped character's range leaves out its backslash.
    fn typed(&self, range: Option<Range<usize>>) -> &'a str {
        let (text, range) = (&self.source.text, range.unwrap_or(0..0));
        &text[range.start - usize::from(text[..range.start].ends_with('\\'))..range.end]
    }

    fn link(&mut self, link: &str, range: Range<usize>) -> Entry {
        let (title, span) = (self.inside(TagEnd::Link), Span::new(self.source, range));
        let decoded = address::decoded(link);
        let link = if address::is_url(link) { link } else { &decoded };
        Entry { is_markdown: true, ..Entry::link(self.folder, link, title, &span) }
    }

    fn list(&mut self, depth: usize) -> Vec<Entry> {
        let mut entries = Vec::new();
        let (mut link, mut words, mut below) = (None, None::<Range<usize>>, Vec::new());
        let mut too_deep = 0;
        while let Some((event, range)) = self.events.next() {
            match event {
                Event::Start(Tag::Link { dest_url, .. }) if link.is_none() => {
                    link = Some(self.link(&dest_url, range));
                }
                Event::Start(Tag::List(_)) if depth < DEEPEST => below.extend(self.list(depth + 1)),
                Event::End(TagEnd::List(_)) if too_deep == 0 => break,
                Event::End(TagEnd::List(_)) => too_deep -= 1,
                Event::Start(Tag::List(_)) | Event::End(TagEnd::Item) => {
                    too_deep += usize::from(matches!(event, Event::Start(_)));
                    let (words, below) = (self.typed(words.take()), std::mem::take(&mut below));
                    let entry = link.take().or_else(|| self.unlinked(words, &below, range));
                    let numbered = |entry: Entry| match entry.subject {
                        Subject::Url(_) => entry,
                        _ => Entry { numbering: self.numbering, ..entry },
                    };
                    entries.extend(entry.map(|entry| numbered(entry).over(below)));
                }
                Event::Start(Tag::Item | Tag::Paragraph) | Event::End(_) => {}
                Event::Html(_) | Event::Start(Tag::HtmlBlock) => {}
                _ => words = Some(words.map_or(range.start, |known| known.start)..range.end),
            }
        }
        entries
    }

    /// An item without a link is a pattern such as `notes/*.md`, or a heading.
    fn unlinked(&self, words: &str, below: &[Entry], range: Range<usize>) -> Option<Entry> {
        if words.contains('*') && !words.contains(' ') && below.is_empty() {
            let span = Span::new(self.source, range);
            return Some(Entry::link(self.folder, &words.replace('\\', ""), "", &span));
        }
        (!words.is_empty() || !below.is_empty()).then(|| self.entry(Subject::Heading, words, range))
    }
}
