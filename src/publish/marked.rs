//! An audit as one HTML file: the text, with each number marked as checked, false, given or unchecked.

use std::fmt::Write;

use pulldown_cmark_escape::escape_html;
use serde_json::json;
use tera::Context;

use super::theme::Theme;
use crate::claims::{self, Auditor, Block, Mark, Passage, Status};
use crate::diagnostic::Diagnostic;
use crate::document::{Document, Text};
use crate::tex::OPAQUE;

const KINDS: [&str; 5] = ["checked", "false", "given", "unchecked", "skipped"];

pub fn html(document: &Document) -> Result<String, Diagnostic> {
    let mut writer = MarkedText { html: String::new(), counts: [0; 5] };
    let papers = document.papers.texts.iter().map(|text| (text.clone(), &[][..]));
    let pages = document.pages.iter().filter(|page| !page.source.text.is_empty());
    let pages = pages.map(|page| (document.text(page), &page.given[..]));
    let mut texts = Vec::new();
    for (Text { path, blocks }, given) in papers.chain(pages) {
        let auditor = Auditor::new(document.config.given.iter().chain(given), true);
        blocks.iter().for_each(|block| writer.block(block, auditor.block_marks(block)));
        texts.push(json!({ "path": path, "html": std::mem::take(&mut writer.html) }));
    }
    let counts = KINDS.iter().zip(writer.counts);
    let counts: Vec<_> =
        counts.map(|(kind, count)| json!({ "kind": kind, "count": count })).collect();
    let mut context = Context::new();
    context.insert("texts", &texts);
    context.insert("counts", &counts);
    Theme::load(&document.files, false, &mut Vec::new()).render("audit.html", &context)
}

struct MarkedText {
    html: String,
    /// For each of the [`KINDS`].
    counts: [usize; 5],
}

impl MarkedText {
    fn block(&mut self, block: &Block, marks: Vec<Vec<Mark>>) {
        let mut marks = marks.into_iter();
        let table = match block {
            Block::Table(table) => table,
            Block::Passage(passage) => {
                let tag = if passage.is_heading { "h2" } else { "p" };
                return self.element(tag, "", passage, marks.next().unwrap_or_default());
            }
        };
        self.html += "<div class=\"table\"><table>\n";
        for (row, cells) in table.rows.iter().enumerate() {
            self.html += "<tr>";
            for cell in cells {
                let tag = if row < table.headers { "th" } else { "td" };
                let span = (cell.columns > 1).then(|| format!(" colspan=\"{}\"", cell.columns));
                let marks = marks.next().unwrap_or_default();
                self.element(tag, &span.unwrap_or_default(), &cell.passage, marks);
            }
            self.html += "</tr>\n";
        }
        self.html += "</table></div>\n";
    }

    fn element(&mut self, tag: &str, attributes: &str, passage: &Passage, marks: Vec<Mark>) {
        let claimed = passage.claims.iter().map(|claim| {
            let (kind, why) = match claims::check(passage, claim) {
                Err(error) => (1, error.message),
                Ok(()) => (0, format!("{} is {}", claim.query, claims::values(claim))),
            };
            // One mark stands for both numbers of `mean ± sd`.
            self.counts[kind] += claim.values.len().saturating_sub(1);
            (claim.range.clone(), kind, why)
        });
        let others = marks.into_iter().map(|Mark { range, status, arithmetic, .. }| match status {
            Status::Checked => (range, 0, arithmetic.unwrap_or_default()),
            Status::False => (range, 1, format!("false: {}", arithmetic.unwrap_or_default())),
            Status::Given => (range, 2, "a premise or a quotation".into()),
            Status::Unchecked => (range, 3, "nothing checks this".into()),
            Status::Skipped(rule) => (range, 4, format!("skipped by the rule `{}`", rule.name())),
        });
        let mut all: Vec<_> = claimed.chain(others).collect();
        // Of two that overlap, a claim or a false one is shown.
        all.sort_by_key(|(range, kind, _)| (range.start, *kind != 1, std::cmp::Reverse(range.end)));
        let (mut done, mut scripts) = (0, Vec::new());
        _ = write!(self.html, "<{tag}{attributes}>");
        for (range, kind, why) in all {
            if range.start < done {
                continue;
            }
            self.text(&passage.text[done..range.start], &mut scripts);
            let place = passage.span(range.clone()).map(|span| {
                let (file, line, column) = span.position();
                format!("{file}:{line}:{column}: ")
            });
            _ = write!(self.html, "<mark class=\"{}\" title=\"", KINDS[kind]);
            _ = escape_html(&mut self.html, &(place.unwrap_or_default() + &why));
            self.html += "\">";
            self.text(&passage.text[range.clone()], &mut Vec::new());
            self.html += "</mark>";
            if kind == 1 {
                self.html += " <span class=\"why\">";
                _ = escape_html(&mut self.html, &why);
                self.html += "</span>";
            }
            (self.counts[kind], done) = (self.counts[kind] + 1, range.end);
        }
        self.text(&passage.text[done..], &mut scripts);
        self.html.extend(scripts.into_iter().rev());
        _ = writeln!(self.html, "</{tag}>");
    }

    /// Raises and lowers what a formula does. `open` has what ends each brace that is open.
    fn text(&mut self, text: &str, open: &mut Vec<&'static str>) {
        let mut characters = text.chars().peekable();
        while let Some(character) = characters.next() {
            let (start, end) = match character {
                '^' if characters.next_if_eq(&'{').is_some() => ("<sup>", Some("</sup>")),
                '_' if characters.next_if_eq(&'{').is_some() => ("<sub>", Some("</sub>")),
                '{' => ("{", Some("}")),
                '}' => (open.pop().unwrap_or("}"), None),
                OPAQUE => ("<span class=\"gap\">□</span>", None),
                _ => {
                    _ = escape_html(&mut self.html, character.encode_utf8(&mut [0; 4]));
                    continue;
                }
            };
            self.html += start;
            open.extend(end);
        }
    }
}
