//! Looks inside running text for references and citations, and for syntax that Markdown did not
//! recognise and would have published as typed.

use std::ops::Range;

use itertools::Itertools;

use super::attributes::is_name_character;
use super::delimiters::looks_like_tex;
use super::{Citation, Kind, Manner, Node, markup_error};
use crate::diagnostic::{Diagnostic, Offsets};

/// The longest key or label, in bytes.
const LONGEST_NAME: usize = 1000;

/// Consecutive pieces of text, which Markdown splits at every character that might have been syntax.
#[derive(Default)]
pub struct Prose {
    text: String,
    /// Where each piece starts in `text`, and in the source.
    starts: Vec<(usize, usize)>,
    end: usize,
}

impl Prose {
    pub fn push(&mut self, text: &str, span: Range<usize>) {
        self.starts.push((self.text.len(), span.start));
        self.text += text;
        self.end = span.end;
    }

    /// Moves what was pushed into `nodes`.
    pub fn flush(
        &mut self,
        source: &str,
        nodes: &mut Vec<Node>,
        diagnostics: &mut Vec<Diagnostic<Offsets>>,
    ) {
        if self.text.is_empty() {
            return self.starts.clear();
        }
        let (bytes, mut done, mut has_latex) = (self.text.as_bytes(), 0, false);
        for at in
            memchr::memchr3_iter(b'@', b'[', b'(', bytes).merge(memchr::memchr_iter(b'\\', bytes))
        {
            if at < done {
                continue;
            }
            let found = match bytes[at] {
                b'@' => self.key(source, at, done > 0 && self.text[done..at] == *"/"),
                b'\\' => self.number(source, at),
                _ => None,
            };
            if let Some((end, kind)) = found {
                self.emit(done..at, nodes);
                nodes.push(Node { kind, span: self.span(at..end) });
                done = end;
            } else if bytes[at] != b'\\' {
                diagnostics.extend(self.unrecognised(source, at));
            } else if !has_latex && let Some(error) = self.latex(source, at) {
                diagnostics.push(error);
                has_latex = true;
            }
        }
        self.emit(done..self.text.len(), nodes);
        self.text.clear();
        self.starts.clear();
    }

    fn emit(&self, range: Range<usize>, nodes: &mut Vec<Node>) {
        if !range.is_empty() {
            nodes.push(Node {
                kind: Kind::Text(self.text[range.clone()].into()),
                span: self.span(range),
            });
        }
    }

    fn span(&self, range: Range<usize>) -> Range<usize> {
        self.offset(range.start)..if range.end == self.text.len() {
            self.end
        } else {
            self.offset(range.end)
        }
    }

    fn offset(&self, at: usize) -> usize {
        let (start, offset) =
            self.starts[self.starts.partition_point(|&(start, _)| start <= at) - 1];
        offset + (at - start)
    }

    /// Whether the author wrote this character with a backslash or as an entity.
    fn is_escaped(&self, source: &str, at: usize) -> bool {
        let (offset, source) = (self.offset(at), source.as_bytes());
        source.get(offset) != self.text.as_bytes().get(at) || source[..offset].ends_with(b"\\")
    }

    /// `\ref{label}` or `\eqref{label}`, and where it ends.
    fn number(&self, source: &str, at: usize) -> Option<(usize, Kind)> {
        let rest = &self.text[at..self.text.floor_char_boundary(at + LONGEST_NAME)];
        let (command, key) = rest.split_once('}')?.0.split_once('{')?;
        let signs = [(r"\ref", ["", ""]), (r"\eqref", ["(", ")"])];
        let (_, signs) = signs
            .into_iter()
            .find(|(known, _)| *known == command && !self.is_escaped(source, at))?;
        let end = at + command.len() + key.len() + 2;
        let span = self.span(at..end);
        let [before, after] =
            signs.map(|sign| vec![Node { kind: Kind::Text(sign.into()), span: span.clone() }]);
        let citation =
            Citation { before, key: key.trim().into(), after, manner: Manner::Number, span };
        Some((end, Kind::Citations([citation].into())))
    }

    /// The name after an `@` that starts a word, and where it ends. Punctuation at its end belongs
    /// to the sentence, unless the name is between braces.
    fn key(&self, source: &str, at: usize, follows_name: bool) -> Option<(usize, Kind)> {
        let rest = &self.text[at + 1..self.text.floor_char_boundary(at + LONGEST_NAME)];
        let in_word =
            !follows_name && self.text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '/');
        let (key, length) = match rest.strip_prefix('{').and_then(|rest| rest.split_once('}')) {
            Some((key, _)) if !key.contains(char::is_whitespace) => (key, key.len() + 2),
            _ => {
                let key = rest.split(|c| !is_name_character(c) && !":/+".contains(c)).next()?;
                let key = key.trim_end_matches(|c: char| !c.is_alphanumeric());
                (key, key.len())
            }
        };
        let is_name = !in_word && !key.is_empty() && !self.is_escaped(source, at);
        is_name.then(|| (at + 1 + length, Kind::Reference(key.into())))
    }

    /// A command such as `\emph{` outside any formula.
    fn latex(&self, source: &str, at: usize) -> Option<Diagnostic<Offsets>> {
        let rest = &self.text[at + 1..];
        let name = &rest[..rest.find(|c: char| !c.is_ascii_alphabetic())?];
        let is_command = !name.is_empty() && rest[name.len()..].starts_with('{');
        (is_command && !self.is_escaped(source, at)).then(|| {
            let hint = match name {
                "cite" | "citep" | "citet" => "write `[@key]`",
                "autoref" | "cref" | "Cref" => "write `@label`",
                _ => "put a formula between dollar signs, and write the rest in Markdown",
            };
            let message = format!("`\\{name}` is outside a formula, and would show as typed");
            markup_error(self.span(at..at + 1 + name.len()), message).hint(hint)
        })
    }

    fn unrecognised(&self, source: &str, at: usize) -> Option<Diagnostic<Offsets>> {
        let (before, rest) = self.text.split_at(at);
        let rest = &rest[..rest.floor_char_boundary(200)];
        let error = |end: char, message: &str| {
            markup_error(self.span(at..at + rest.find(end).map_or(1, |length| length + 1)), message)
        };
        if self.is_escaped(source, at) {
            let is_entity = source.as_bytes().get(self.offset(at)) == Some(&b'&');
            let formula = rest.strip_prefix('(').filter(|_| !is_entity);
            let formula = formula.and_then(|rest| rest.split_once(')'));
            return formula.filter(|(tex, _)| looks_like_tex(tex)).map(|(tex, _)| {
                error(')', r"this `\(` has no `\)`, so TeX would show as typed")
                    .hint(format!("write `${}$`", tex.trim_matches([' ', '\\'])))
            });
        }
        let escaped_bracket = before.ends_with(']') && self.is_escaped(source, at - 1);
        let destination = rest.strip_prefix('(').filter(|_| !escaped_bracket);
        let after_bracket = before.ends_with(']') && destination.is_some_and(looks_like_path);
        if after_bracket || destination.is_some_and(is_directive) {
            return Some(error(')', "this was meant as a link, but Markdown left it as plain text").hint(
                "write `[text](destination)` with no gap between `]` and `(`, `%20` for a space in the destination, and no footnote mark in the text",
            ));
        }
        if rest
            .split_once("]:")
            .is_some_and(|(name, query)| !name.contains(']') && is_directive(query))
        {
            let message = "this was meant to define a link, but Markdown left it as plain text";
            return Some(
                error(']', message)
                    .hint("put a blank line above it, and `%20` for a space in the query"),
            );
        }
        let name = rest.strip_prefix("[^")?.split_once(']')?.0;
        (!name.is_empty() && name.chars().all(is_name_character)).then(|| {
            error(']', &format!("there is no footnote `{name}`"))
                .hint(format!("add a line `[^{name}]: …`"))
        })
    }
}

/// Whether text starts as the destination of a claim, an inserted value or an erratum does.
pub fn is_directive(text: &str) -> bool {
    let query = ["claim:", "show:", "erratum:"]
        .iter()
        .find_map(|scheme| text.trim_start().strip_prefix(scheme));
    query.is_some_and(|query| {
        let name = query.trim_start().split(|c| !is_name_character(c)).next().unwrap_or("");
        name.trim_end_matches('.').contains('.')
    })
}

/// Whether the text up to the bracket has a file's extension or a scheme, as `f[i](x, y)` has not.
pub fn looks_like_path(text: &str) -> bool {
    let destination = text.split(')').next().unwrap_or("");
    destination
        .as_bytes()
        .windows(2)
        .any(|pair| b".:#".contains(&pair[0]) && pair[1].is_ascii_alphabetic())
}
