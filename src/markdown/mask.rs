//! Finds formulas and `:::` fences, and hides them from Markdown.
//!
//! Left to itself, Markdown would take a line of a formula that starts with `+` for a list, and a
//! `|` for the end of a table cell. So each formula is overwritten with filler, and each fence with
//! a horizontal rule, of the same length: every offset in the mask is right for the source too.

use std::borrow::Cow;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag, TagEnd};

use super::Dialect;
use super::delimiters::{self, looks_like_tex};
use crate::diagnostic::{Code, Diagnostic, Offsets};

pub const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_SMART_PUNCTUATION);

/// The longest formula, in bytes.
pub const LONGEST: usize = 20_000;

pub struct Masked<'a> {
    pub text: Cow<'a, str>,
    /// In order, each with its delimiters.
    pub formulas: Vec<Range<usize>>,
    /// In order, each from its first colon to the end of its line.
    pub fences: Vec<Range<usize>>,
}

pub fn mask<'a>(
    text: &'a str,
    start: usize,
    dialect: &Dialect,
    diagnostics: &mut Vec<Diagnostic<Offsets>>,
) -> Masked<'a> {
    if memchr::memchr2(b'$', b'\\', &text.as_bytes()[start..]).is_none()
        && !text[start..].contains(":::")
    {
        return Masked { text: text.into(), formulas: Vec::new(), fences: Vec::new() };
    }
    let layout = Layout::of(text, start, dialect);
    let formulas = layout.formulas(start, diagnostics);
    let is_fence = |&at: &usize| {
        let mut indent = text[..at].bytes().rev().take_while(|&byte| byte != b'\n');
        indent.all(|byte| b" \t>".contains(&byte))
            && !within(&layout.opaque, at)
            && !within(&formulas, at)
    };
    let colons = memchr::memmem::find_iter(&text.as_bytes()[start..], ":::").map(|at| start + at);
    let fences: Vec<Range<usize>> =
        colons.filter(is_fence).map(|at| at..line_end(text, at)).collect();

    let mut bytes = text.as_bytes().to_vec();
    formulas.iter().for_each(|formula| bytes[formula.clone()].fill(1));
    fences.iter().for_each(|fence| bytes[fence.clone()].fill(b'*'));
    let text = String::from_utf8(bytes).expect("whole characters were overwritten");
    Masked { text: text.into(), formulas, fences }
}

/// What a first reading by Markdown tells about where a formula can be.
struct Layout<'a> {
    text: &'a str,
    dialect: &'a Dialect,
    /// Code, HTML and the destinations of links, where a dollar sign is just that.
    opaque: Vec<Range<usize>>,
    /// Where fenced code starts. No formula reaches past one.
    code_starts: Vec<usize>,
    /// Where paragraphs, headings, items and table rows end. No inline formula reaches past one.
    block_ends: Vec<usize>,
}

impl<'a> Layout<'a> {
    fn of(text: &'a str, start: usize, dialect: &'a Dialect) -> Self {
        let mut layout = Self {
            text,
            dialect,
            opaque: Vec::new(),
            code_starts: Vec::new(),
            block_ends: Vec::new(),
        };
        let events =
            Parser::new_ext(&text[start..], OPTIONS | Options::ENABLE_MATH).into_offset_iter();
        let shifted = |span: Range<usize>| start + span.start..start + span.end;
        let mut opaque: Vec<_> = events
            .reference_definitions()
            .iter()
            .map(|(_, link)| shifted(link.span.clone()))
            .collect();
        let mut previous_end = start;
        for (event, span) in events {
            let span = shifted(span);
            match event {
                Event::Start(Tag::CodeBlock(kind)) => {
                    layout
                        .code_starts
                        .extend(matches!(kind, CodeBlockKind::Fenced(_)).then_some(span.start));
                    opaque.push(span.clone());
                }
                Event::Code(_)
                | Event::InlineHtml(_)
                | Event::Start(Tag::HtmlBlock | Tag::Link { link_type: LinkType::Autolink, .. }) => {
                    opaque.push(span.clone());
                }
                Event::Start(Tag::Link { .. } | Tag::Image { .. }) => {
                    previous_end = span.start;
                    continue;
                }
                Event::End(TagEnd::Link | TagEnd::Image) => opaque.push(previous_end..span.end),
                Event::End(
                    TagEnd::Paragraph
                    | TagEnd::Heading(_)
                    | TagEnd::Item
                    | TagEnd::TableHead
                    | TagEnd::TableRow,
                ) => {
                    layout.block_ends.push(span.end);
                }
                _ => {}
            }
            previous_end = span.end;
        }
        opaque.sort_by_key(|span| span.start);
        for span in opaque {
            match layout.opaque.last_mut() {
                Some(last) if span.start < last.end => last.end = last.end.max(span.end),
                _ => layout.opaque.push(span),
            }
        }
        layout.block_ends.sort_unstable();
        layout
    }

    /// Pandoc's rule: no space inside either dollar sign, and no digit after the second.
    fn formulas(
        &self,
        mut from: usize,
        diagnostics: &mut Vec<Diagnostic<Offsets>>,
    ) -> Vec<Range<usize>> {
        let text = self.text;
        let mut formulas = Vec::new();
        let next = |from: usize| {
            let signs = memchr::memchr2_iter(b'$', b'\\', &text.as_bytes()[from..]);
            signs.map(|at| from + at).find(|&at| !within(&self.opaque, at))
        };
        while let Some(open) = next(from) {
            let found = match &text.as_bytes()[open..] {
                [b'$', ..] if self.dialect.plain_dollars => Found::Text(open + 1),
                [b'$', b'$', ..] => self.display(open),
                [b'$', ..] => self.inline(open),
                _ => self.backslash(open),
            };
            from = match found {
                Found::Formula(end) => {
                    formulas.push(open..end);
                    end
                }
                Found::Text(end) => end,
                Found::Error(error) => {
                    let end = error.span.end;
                    diagnostics.push(error);
                    end
                }
            };
        }
        formulas
    }

    fn backslash(&self, open: usize) -> Found {
        let [block, limit] =
            [&self.block_ends, &self.code_starts].map(|stops| self.limit(open, stops));
        // Further than the longest, so that a formula which is too long is still told from text.
        let rest = &self.text[open..self.text.floor_char_boundary(limit.min(open + 4 * LONGEST))];
        match delimiters::length(&self.text[..open], rest, block - open, self.dialect) {
            Some(length) => Found::Formula(open + length),
            // No long search may start again within what it has searched in vain.
            None if delimiters::must_close(rest) => {
                let error = Diagnostic::new(
                    Code::InvalidFormula,
                    open..open + rest.len(),
                    "this is never closed or cannot be read, so TeX would show as typed",
                );
                Found::Error(error.hint(r"end it, or write `\\` for a backslash"))
            }
            // Whatever follows is escaped.
            None => Found::Text(self.text.ceil_char_boundary(open + 2)),
        }
    }

    fn display(&self, open: usize) -> Found {
        let limit = self.limit(open, &self.code_starts);
        match self.dollars(open + 2..limit).find(|&at| self.text[at..].starts_with("$$")) {
            Some(close) => Found::Formula(close + 2),
            None => Found::Error(
                Diagnostic::new(Code::InvalidFormula, open..open + 2, "this `$$` is not closed")
                    .hint(r"end the formula with `$$`, or write `\$` for a dollar sign"),
            ),
        }
    }

    fn inline(&self, open: usize) -> Found {
        let text = self.text;
        let limit = self.limit(open, &self.block_ends);
        let mut closers = self.dollars(open + 1..limit).filter(|&at| !within(&self.opaque, at));
        let Some(first) = closers.next() else { return self.lone(open, limit) };
        // The dollar signs in `\text{if $x$ is odd}` do not end the formula.
        let unbalanced = |close: usize| {
            close - open <= LONGEST
                && text[open..close].matches('{').count() > text[open..close].matches('}').count()
        };
        let nested = text[open..first].contains(r"\text") && unbalanced(first);
        let close = if nested {
            closers.take(64).find(|&at| !unbalanced(at)).unwrap_or(first)
        } else {
            first
        };

        let (inside, next) = (&text[open + 1..close], text[close + 1..].chars().next());
        // To arithmatex, a digit after the second sign does not matter.
        let hugs = inside.trim() == inside;
        if self.dialect.spaced_dollars || (hugs && self.dialect.certain_formulas) {
            return Found::Formula(close + 1);
        }
        if next.is_some_and(|next| next.is_ascii_digit()) && !looks_like_tex(inside) {
            return Found::Text(open + 1);
        }
        if hugs {
            // As in the table head `| Cost ($) | Price ($) |`.
            let is_currency =
                inside.len() > 1 && inside.starts_with([')', ',', '/']) && !looks_like_tex(inside);
            return if is_currency { Found::Text(open + 1) } else { Found::Formula(close + 1) };
        }
        let words = inside.trim();
        let one_symbol =
            !words.contains(char::is_whitespace) && words.contains(char::is_alphanumeric);
        let is_formula =
            one_symbol || looks_like_tex(words) || words.contains(['_', '=', '+', '<', '>']);
        if is_formula
            && next.is_none_or(|next| next.is_whitespace() || ".,;:!?)]-'*_\"".contains(next))
        {
            let error = Diagnostic::new(
                Code::InvalidFormula,
                open..close + 1,
                "a space just inside a `$` keeps this from being a formula",
            );
            return Found::Error(
                error.hint(format!(r"write `${words}$`, or `\$` for a dollar sign")),
            );
        }
        self.lone(open, close)
    }

    /// A dollar sign without a partner is money, unless TeX stands beside it.
    fn lone(&self, at: usize, limit: usize) -> Found {
        let before = &self.text[self.text.floor_char_boundary(at.saturating_sub(80))..at];
        let before = before.rsplit([' ', '\n', '$', '`']).next().unwrap_or("");
        let limit = self.text.floor_char_boundary(limit.min(at + LONGEST));
        let after = self.text[at + 1..limit].split(['\n', '`', '[']).next().unwrap_or("");
        if looks_like_tex(before) || looks_like_tex(after) {
            let error = Diagnostic::new(
                Code::InvalidFormula,
                at..at + 1,
                "this `$` is unmatched, so TeX would show as typed",
            );
            return Found::Error(
                error.hint(
                    r"put a `$` on each side of the formula, or write `\$` for a dollar sign",
                ),
            );
        }
        Found::Text(at + 1)
    }

    fn limit(&self, open: usize, stops: &[usize]) -> usize {
        let stop = stops.get(stops.partition_point(|&stop| stop <= open));
        stop.map_or(self.text.len(), |&stop| stop)
    }

    /// The dollar signs in a range that no backslash escapes.
    fn dollars(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let bytes = self.text.as_bytes();
        let unescaped = |&at: &usize| {
            bytes[..at].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 0
        };
        let searched = bytes.get(range.clone()).unwrap_or_default();
        memchr::memchr_iter(b'$', searched).map(move |at| range.start + at).filter(unescaped)
    }
}

/// What starts at a dollar sign, and where it ends.
enum Found {
    Formula(usize),
    Text(usize),
    Error(Diagnostic<Offsets>),
}

/// Whether one of some sorted ranges holds a byte.
pub fn within(sorted: &[Range<usize>], at: usize) -> bool {
    sorted.get(sorted.partition_point(|span| span.end <= at)).is_some_and(|span| span.contains(&at))
}

fn line_end(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |length| at + length)
}
