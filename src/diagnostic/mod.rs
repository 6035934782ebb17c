//! Errors and warnings. There is one type, [`Diagnostic`], and its location is never in its message.

mod code;
mod edit;
mod error;
mod print;
mod refusal;
mod source;
mod span;
mod suggest;

use std::fmt;
use std::ops::Range;

pub use code::Code;
pub use edit::Edit;
pub use error::{Error, in_order};
pub use print::{MessageFormat, counted};
pub use refusal::Refusal;
pub use source::Source;
pub use span::Span;
pub use suggest::{did_you_mean, neighbours};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Never stops a command.
    Warning,
    /// Stops a command, unless it has `--lenient`.
    Error,
    /// Always stops it: something false would be published, or something private.
    Fatal,
}

/// What a diagnostic is about.
#[derive(Debug, Clone, PartialEq)]
pub enum Location {
    /// The command as a whole.
    None,
    File(String),
    Span(Span),
}

/// An error or a warning. A parser that knows no file reports a `Diagnostic<Offsets>`, and its
/// caller gives that a span.
#[derive(Debug, Clone, PartialEq)]
pub struct Diagnostic<At = Location> {
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    pub span: At,
    /// Other places that are involved, each with a few words that say how.
    pub related: Box<[(Span, &'static str)]>,
    pub hint: Option<String>,
    /// What `check --fix` does about it.
    pub edits: Box<[Edit]>,
}

/// A range of bytes in the text that a parser was given.
pub type Offsets = Range<usize>;

/// Something that a diagnostic can point at.
pub trait Position {
    type At;
    fn at(self) -> Self::At;
}

impl Position for Offsets {
    type At = Self;

    fn at(self) -> Self {
        self
    }
}

impl Position for Span {
    type At = Location;

    fn at(self) -> Location {
        Location::Span(self)
    }
}

impl Position for Location {
    type At = Self;

    fn at(self) -> Self {
        self
    }
}

impl<At> Diagnostic<At> {
    pub fn new(code: Code, span: impl Position<At = At>, message: impl Into<String>) -> Self {
        let (related, hint, edits) = Default::default();
        let (severity, message, span) = (Severity::Error, message.into(), span.at());
        Self { severity, code, message, span, related, hint, edits }
    }

    pub fn warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    pub fn fatal(self) -> Self {
        Self { severity: Severity::Fatal, ..self }
    }

    pub fn is_warning(&self) -> bool {
        self.severity == Severity::Warning
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// Replaces the hint if there is a new one.
    pub fn maybe_hint(self, hint: Option<String>) -> Self {
        Self { hint: hint.or(self.hint), ..self }
    }

    pub fn related(self, span: Span, label: &'static str) -> Self {
        Self { related: self.related.into_iter().chain([(span, label)]).collect(), ..self }
    }

    /// The same diagnostic somewhere else.
    pub fn at<P: Position>(self, span: P) -> Diagnostic<P::At> {
        let Self { severity, code, message, related, hint, edits, .. } = self;
        Diagnostic { severity, code, message, span: span.at(), related, hint, edits }
    }
}

impl Diagnostic {
    /// An error in a file as a whole.
    pub fn in_file(code: Code, file: impl fmt::Display, message: impl fmt::Display) -> Self {
        Self::new(code, Location::File(file.to_string()), message.to_string())
    }

    /// The file, the line and the byte in that line: the order in which a reader meets diagnostics.
    pub fn order(&self) -> (&str, usize, usize) {
        match &self.span {
            Location::None => ("", 0, 0),
            Location::File(file) => (file, 0, 0),
            Location::Span(span) => span.order(),
        }
    }
}
