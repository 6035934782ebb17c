//! The text of a query, and where it stands in its file.

use std::fmt::Display;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::token::{Class, tokens};
use crate::diagnostic::{Code, Diagnostic, Location, Offsets, Refusal, Source, Span};

#[derive(Clone)]
pub struct Statement {
    /// How messages and evidence name it.
    pub label: String,
    pub sql: String,
    /// Where its text is, and how many bytes of `sql` stand before that. A query that we wrote
    /// ourselves is nowhere.
    place: Option<(Span, usize)>,
}

impl Statement {
    /// A whole `.sql` file. Messages call it `name`.
    pub fn of_file(path: &str, name: String, text: &str) -> Self {
        let source = Arc::new(Source::new(name, normalized(text)));
        Self::within(path, "", &source.text, Span::new(&source, 0..source.text.len()))
    }

    /// A `text` that is written at `span`, to be run after a `prefix`.
    pub fn within(label: &str, prefix: &str, text: &str, span: Span) -> Self {
        let sql = format!("{prefix}{}", normalized(text));
        Self { label: label.into(), sql, place: Some((span, prefix.len())) }
    }

    pub fn generated(label: &str, sql: &str) -> Self {
        Self { label: label.into(), sql: normalized(sql), place: None }
    }

    pub(super) fn is_generated(&self) -> bool {
        self.place.is_none()
    }

    pub(super) fn error(&self, at: &Offsets, message: impl Display) -> Refusal {
        let Some((span, prefix)) = &self.place else { return Refusal::input(message) };
        let span = span.part(at.start.saturating_sub(*prefix)..at.end.saturating_sub(*prefix));
        Refusal {
            location: Location::Span(span),
            code: Some(Code::InvalidSql),
            ..Refusal::input(message)
        }
    }

    pub(super) fn locate(&self, error: Diagnostic<Offsets>) -> Refusal {
        Refusal { hint: error.hint, ..self.error(&error.span, error.message) }
    }

    /// The text without its comments, which may hold what is not meant to be published.
    pub fn listing(&self) -> String {
        let (mut listing, mut at) = (String::new(), 0);
        for token in tokens(&self.sql) {
            let gap = &self.sql[at..token.span.start];
            match gap.rsplit_once('\n') {
                _ if gap.trim().is_empty() => listing += gap,
                Some((_, last)) => {
                    listing += &format!("\n{}", &last[..last.len() - last.trim_start().len()])
                }
                None => listing += " ",
            }
            listing += token.text;
            at = token.span.end;
        }
        listing.trim().into()
    }

    /// Whether the text spells out this name.
    pub fn mentions(&self, name: &str) -> bool {
        tokens(&self.sql).iter().any(|token| super::tree::same_name(&token.unquoted(), name))
    }
}

/// Names and texts are stored in one way, as those in data files are. A query that was copied from
/// a web page has no-break spaces, which SQLite takes for letters.
fn normalized(sql: &str) -> String {
    let typed: String = sql.replace("\r\n", "\n").replace('\r', "\n").nfc().collect();
    let (mut sql, mut at) = (String::new(), 0);
    for word in
        tokens(&typed).iter().filter(|word| !matches!(word.class, Class::Text | Class::Name))
    {
        sql.extend([&typed[at..word.span.start], &word.text.replace(char::is_whitespace, " ")]);
        at = word.span.end;
    }
    sql + &typed[at..]
}
