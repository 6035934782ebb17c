//! Diagnostics as text for a person, as lines of JSON, and as GitHub's workflow annotations.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use itertools::Itertools;
use serde_json::json;

use super::{Diagnostic, Location};

/// The most diagnostics that a person is shown for one file. The rest are only counted.
const MOST: usize = 1000;
/// The longest line that is quoted, in bytes.
const LONGEST_EXCERPT: usize = 20_000;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum MessageFormat {
    #[default]
    Text,
    Json,
    Github,
}

impl MessageFormat {
    /// The diagnostics must be in order. In text, a blank line follows each.
    pub fn print<'a>(self, diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> String {
        let diagnostics = diagnostics.into_iter();
        match self {
            Self::Json => diagnostics.map(|diagnostic| diagnostic.json() + "\n").collect(),
            Self::Github => diagnostics.map(|diagnostic| diagnostic.annotation() + "\n").collect(),
            Self::Text => {
                let mut text = String::new();
                for (file, mut group) in &diagnostics.chunk_by(|diagnostic| diagnostic.order().0) {
                    text.extend(group.by_ref().take(MOST).map(|shown| format!("{shown}\n\n")));
                    if let more @ 1.. = group.count() {
                        text += &format!("{file}: {more} more are not shown\n\n");
                    }
                }
                text
            }
        }
    }
}

impl Location {
    /// The file, and the line and column if they are known.
    fn parts(&self) -> (Option<&str>, Option<(usize, usize)>) {
        match self {
            Self::None => (None, None),
            Self::File(file) => (Some(file), None),
            Self::Span(span) => {
                let (file, line, column) = span.position();
                (Some(file), Some((line, column)))
            }
        }
    }

    /// `file:line:column: `, as far as that is known.
    pub(super) fn prefix(&self) -> String {
        match self.parts() {
            (Some(file), Some((line, column))) => format!("{file}:{line}:{column}: "),
            (Some(file), None) => format!("{file}: "),
            (None, _) => String::new(),
        }
    }
}

impl Diagnostic {
    fn level(&self) -> &'static str {
        if self.is_warning() { "warning" } else { "error" }
    }

    fn json(&self) -> String {
        let (file, position) = self.span.parts();
        let (line, column) = position.unzip();
        let object = json!({
            "severity": self.level(), "code": self.code.name(), "message": self.message,
            "file": file, "line": line, "column": column, "hint": self.hint,
        });
        object.to_string()
    }

    /// A line break in the author's text must not start a workflow command of its own.
    fn annotation(&self) -> String {
        let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
        let (file, position) = self.span.parts();
        let file = file
            .map(|file| format!("file={},", data(file).replace(':', "%3A").replace(',', "%2C")));
        let position = position.map(|(line, column)| format!("line={line},col={column},"));
        let place: String = file.into_iter().chain(position).collect();
        let message = [&self.message].into_iter().chain(&self.hint).join("\nhint: ");
        format!("::{} {place}title={}::{}", self.level(), self.code.name(), data(&message))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let excerpt = |span: &'_ super::Span, kind: AnnotationKind, label: Option<&'static str>| {
            let (source, range) = (span.source(), span.range());
            let (number, line) = source.line(range.start);
            let marked = range.start - line.start..range.end.min(line.end) - line.start;
            (line.len() <= LONGEST_EXCERPT).then(|| {
                let snippet = Snippet::source(source.text[line].to_owned()).line_start(number);
                snippet.path(source.name.clone()).annotation(kind.span(marked).label(label))
            })
        };
        let primary = match &self.span {
            Location::Span(span) => excerpt(span, AnnotationKind::Primary, None),
            _ => None,
        };
        let prefix = if primary.is_none() { self.span.prefix() } else { String::new() };
        let title = format!("{prefix}{} [{}]", self.message, self.code.name());
        let level = if self.is_warning() { Level::WARNING } else { Level::ERROR };
        let related = (self.related.iter())
            .filter_map(|(span, label)| excerpt(span, AnnotationKind::Context, Some(label)));
        let group = Group::with_title(level.primary_title(title))
            .elements(primary.into_iter().chain(related))
            .elements(self.hint.iter().map(|hint| Level::HELP.with_name("hint").message(hint)));
        f.write_str(&Renderer::plain().render(&[group]))
    }
}

/// `1 page`, `2 pages`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
