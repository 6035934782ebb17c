//! A formula of a manuscript, with the claims in it.

use std::ops::Range;

use super::commands;
use super::reader::{BlockReader, DEEPEST};
use super::token::{Cursor, Token};
use crate::claims::Claim;
use crate::diagnostic::Span;
use crate::tex::MARKS;

/// TeX, with where each token of it was typed and whether it is given.
#[derive(Default)]
struct Marked {
    tex: String,
    origins: Vec<(usize, Option<(Span, bool)>)>,
    claims: Vec<Claim>,
}

impl Marked {
    fn push(&mut self, text: &str, origin: Option<(Span, bool)>) {
        self.origins.push((self.tex.len(), origin));
        self.tex += text;
        if text.starts_with('\\') && text.ends_with(char::is_alphabetic) {
            self.tex.push(' ');
        }
    }
}

impl BlockReader<'_> {
    pub fn formula(&mut self, tokens: &[Token], start: &Span, is_display: bool) {
        let mut marked = Marked::default();
        self.mark(tokens, false, &mut marked);
        let Marked { tex, origins, claims } = marked;
        let span = tokens.last().map_or(start.clone(), |last| start.to(&last.span));
        let locate = |range: Range<usize>| {
            origins[origins.partition_point(|(at, _)| *at <= range.start) - 1].1.clone()
        };
        let gap = if is_display { "\n" } else { "" };
        self.passage.text += gap;
        self.passage.push_formula(&tex, &span, claims, locate);
        self.passage.text += gap;
    }

    fn mark(&mut self, tokens: &[Token], is_given: bool, marked: &mut Marked) {
        let mut cursor = Cursor(tokens);
        while let Some(token) = cursor.take() {
            let command = token.command().unwrap_or_default();
            match command {
                "claim" | "result" | "resultdigits" | "given" if self.depth < DEEPEST => {
                    let (claim, typed, inserted) = match command {
                        "given" => (None, cursor.argument(), String::new()),
                        _ => self.directive(token, &mut cursor),
                    };
                    let [open, close] =
                        MARKS.map(|mark| claim.as_ref().map_or(String::new(), |_| mark.into()));
                    self.depth += 1;
                    marked.push(&format!("{{{open}"), None);
                    self.mark(typed, is_given || claim.is_none(), marked);
                    marked.push(&format!("{}{close}}}", inserted.replace('%', r"\%")), None);
                    self.depth -= 1;
                    marked.claims.extend(claim);
                }
                "ensuremath" | "nonumber" | "notag" | "xspace" => {}
                "\\" => marked.push(token.text(), Some((token.span.clone(), is_given))),
                _ if token.text() == "$" || token.is_verbatim || token.text().contains(MARKS) => {}
                _ if commands::is_reference(command) => {
                    self.reference(&mut cursor);
                    marked.push(r"\ref", None);
                }
                _ => match commands::hidden_arguments(command) {
                    Some(shape) => self.skip(cursor.arguments(shape)),
                    None => marked.push(token.text(), Some((token.span.clone(), is_given))),
                },
            }
        }
    }
}
