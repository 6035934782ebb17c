//! Finds the containers of each line, as CommonMark's own algorithm does: a line first continues
//! those that are open, and may then open more.

use std::ops::Range;

use super::cursor::{Cursor, STEP};
use super::start::{is_definition, pass_colon};
use super::{Kind, Line, Opening, Rules};
use crate::markdown::scan::{item, lines};

/// Markers that are nested deeper stay as they are typed, and the parser refuses them.
const DEEPEST: usize = 100;

pub(super) enum Container {
    Quote,
    /// The columns that its lines may be indented by. Its first block settles which.
    Item(Range<usize>),
    Term,
    Admonition,
    Slashed(usize),
}

/// What the last line was, where that decides how the next is read.
#[derive(Clone, Copy)]
pub(super) enum Leaf {
    None,
    Paragraph,
    Formula,
    IndentedCode,
    /// The line that opened it, its character, its length and its indentation.
    Fence(usize, char, usize, usize),
    Html(&'static str),
    /// The line of the header that takes them.
    Options(usize),
}

pub(super) struct Scanner<'a> {
    pub rules: Rules,
    pub lines: Vec<Line<'a>>,
    open: Vec<Container>,
    leaf: Leaf,
    /// The lines of the last paragraph, until something else follows it.
    paragraph: Range<usize>,
}

pub(super) fn scan(text: &str, start: usize, rules: Rules) -> Vec<Line<'_>> {
    let mut scanner =
        Scanner { rules, lines: Vec::new(), open: Vec::new(), leaf: Leaf::None, paragraph: 0..0 };
    for (at, text) in lines(text, start) {
        let (mut cursor, mut opened) = (Cursor::new(text), Vec::new());
        let (mut kept, mut defines) = scanner.continued(&mut cursor);
        let kind = scanner.within_leaf(&mut cursor, &mut kept).unwrap_or_else(|| {
            scanner.start_blocks(&mut cursor, &mut kept, &mut opened, &mut defines)
        });
        let words = match opened.last() {
            Some(Opening::Block(header)) => {
                cursor.at + header.title.start..cursor.at + header.title.end
            }
            _ => cursor.at..text.len(),
        };
        let indent = cursor.spare;
        scanner.lines.push(Line { at, text, kept, defines, opened, words, indent, kind });
    }
    scanner.lines
}

impl Scanner<'_> {
    /// Passes the margins of the containers that the line is in. Gives their number, and whether
    /// the last of them starts a definition here.
    fn continued(&mut self, cursor: &mut Cursor) -> (usize, bool) {
        let in_paragraph = matches!(self.leaf, Leaf::Paragraph | Leaf::Formula);
        let in_code = matches!(self.leaf, Leaf::Fence(..) | Leaf::Html(_));
        for (depth, container) in self.open.iter_mut().enumerate() {
            let (indent, is_blank) = (cursor.indent(), cursor.is_blank());
            match container {
                Container::Quote if indent < STEP && cursor.words().starts_with('>') => {
                    cursor.pass(1);
                    cursor.outdent(1);
                }
                Container::Slashed(_) => {}
                Container::Term if !in_code && is_definition(cursor) => {
                    pass_colon(cursor);
                    return (depth + 1, true);
                }
                Container::Term if is_blank || indent > 1 => cursor.outdent(STEP),
                Container::Admonition if is_blank || indent >= STEP => cursor.outdent(STEP),
                Container::Item(widths) if is_blank || indent >= widths.start => {
                    let width = indent.min(widths.end);
                    if !is_blank && (!in_paragraph || item(cursor.words()).is_some()) {
                        *widths = widths.start.min(width)..width;
                    }
                    cursor.outdent(width);
                }
                _ => return (depth, false),
            }
        }
        (self.open.len(), false)
    }

    /// The kind of a line that belongs to what the line above it opened.
    fn within_leaf(&mut self, cursor: &mut Cursor, kept: &mut usize) -> Option<Kind> {
        let (is_inside, words) = (*kept == self.open.len(), cursor.words());
        match self.leaf {
            Leaf::Fence(first, mark, length, indent) if is_inside => {
                cursor.outdent(indent);
                let run = words.len() - words.trim_start_matches(mark).len();
                let may_close = run >= length && words[run..].trim().is_empty();
                // To Python-Markdown, a fence that is indented further is code.
                let slack = if self.rules.is_python { 2 } else { STEP };
                if may_close && cursor.indent() < slack {
                    self.leaf = Leaf::None;
                    return Some(Kind::FenceEnd);
                }
                if let Kind::Fence(needed) = &mut self.lines[first].kind
                    && may_close
                {
                    *needed = (run + 1).max(*needed);
                }
                Some(Kind::Verbatim)
            }
            Leaf::Html(end) => {
                *kept = self.open.len();
                if words.contains(end) {
                    self.leaf = Leaf::None;
                }
                Some(Kind::Verbatim)
            }
            Leaf::Formula if !cursor.is_blank() => {
                *kept = self.open.len();
                if words.contains("$$") || words.trim_end() == r"\]" {
                    self.leaf = Leaf::Paragraph;
                }
                Some(Kind::Verbatim)
            }
            Leaf::Options(header)
                if is_inside && cursor.indent() >= STEP && words.contains(':') =>
            {
                if let Some(Opening::Block(header)) = self.lines[header].opened.last_mut() {
                    header.set_option(words);
                }
                Some(Kind::Dropped)
            }
            _ => None,
        }
    }

    fn start_blocks(
        &mut self,
        cursor: &mut Cursor,
        kept: &mut usize,
        opened: &mut Vec<Opening>,
        defines: &mut bool,
    ) -> Kind {
        let (index, last) = (self.lines.len(), std::mem::replace(&mut self.leaf, Leaf::None));
        if cursor.is_blank() {
            self.open.truncate(*kept);
            if matches!(last, Leaf::IndentedCode) {
                self.leaf = last;
            }
            return Kind::Blank;
        }
        if let Some(depth) = self.closed_by(cursor.words(), *kept) {
            (*kept, self.paragraph) = (depth, 0..0);
            self.open.truncate(depth);
            return Kind::Dropped;
        }
        if !*defines && is_definition(cursor) && *kept == self.open.len() && self.take_terms() {
            pass_colon(cursor);
            self.open.push(Container::Term);
            (*kept, *defines) = (*kept + 1, true);
        }
        let in_paragraph = matches!(last, Leaf::Paragraph) && !*defines;
        let interrupts = in_paragraph && *kept == self.open.len();
        let mut containers = Vec::new();
        while *kept + containers.len() < DEEPEST
            && !matches!(opened.last(), Some(Opening::Block(_)))
            && let Some((container, opening)) =
                self.container(cursor, interrupts && opened.is_empty())
        {
            containers.push(container);
            opened.push(opening);
        }
        let continues = in_paragraph && opened.is_empty();
        let (kind, leaf) = match opened.last() {
            Some(Opening::Block(header)) if header.slashes > 0 => {
                (Kind::Text, Leaf::Options(index))
            }
            Some(Opening::Block(_)) => (Kind::Text, Leaf::None),
            _ => self.leaf_at(cursor, continues, matches!(last, Leaf::IndentedCode)),
        };
        self.leaf = leaf;
        let is_text = matches!(leaf, Leaf::Paragraph | Leaf::Formula);
        let left = &self.open[*kept..];
        let is_firm = |container: &Container| matches!(container, Container::Admonition);
        if continues && is_text && !left.is_empty() && !left.iter().any(is_firm) {
            self.paragraph = 0..0;
            return Kind::Lazy;
        }
        self.paragraph = match continues && left.is_empty() {
            _ if !is_text || *defines => 0..0,
            true if self.paragraph.is_empty() => 0..0,
            true => self.paragraph.start..index + 1,
            false => index..index + 1,
        };
        self.open.truncate(*kept);
        self.open.extend(containers);
        kind
    }

    /// The depth of the block that a line of slashes closes.
    fn closed_by(&self, words: &str, kept: usize) -> Option<usize> {
        let words =
            Some(words.trim_end()).filter(|words| words.bytes().all(|byte| byte == b'/'))?;
        let is_closed =
            |container: &_| matches!(container, Container::Slashed(count) if *count == words.len());
        self.open[..kept].iter().rposition(is_closed)
    }

    /// Makes terms of the lines of the paragraph just above, if they can be.
    fn take_terms(&mut self) -> bool {
        let (terms, depth) = (self.paragraph.clone(), self.open.len());
        let is_row = |line: &Line| line.text[line.words.clone()].starts_with('|');
        if !(1..=self.rules.terms).contains(&terms.len())
            || self.lines.len() > terms.end + 1
            || self.lines[terms.clone()].iter().any(is_row)
        {
            return false;
        }
        self.lines[terms.clone()].iter_mut().for_each(|line| line.opened.push(Opening::Term));
        self.lines[terms.end..].iter_mut().for_each(|blank| blank.kept = depth + 1);
        true
    }
}
