//! Why a result could not be given.

use std::fmt;

use super::{Code, Diagnostic, Location, Span};

/// The reason that a computation gave no finding.
#[derive(Debug, Clone, PartialEq)]
pub struct Refusal {
    pub(crate) wrong_call: bool,
    pub(crate) message: String,
    pub(crate) hint: Option<String>,
    /// Without one, the place that asked gives the code.
    pub(crate) code: Option<Code>,
    /// Where the cause lies, if that is not the place that asked.
    pub(crate) location: Location,
    pub(crate) related: Box<[(Span, &'static str)]>,
}

impl Refusal {
    /// The question was wrong, too large, or named an unreadable file. The exit status is 2.
    pub fn call(message: impl fmt::Display) -> Self {
        let message = message.to_string();
        Self {
            wrong_call: true,
            message,
            hint: None,
            code: None,
            location: Location::None,
            related: Box::default(),
        }
    }

    /// Something in the input is false or broken, or a check failed. The exit status is 1.
    pub fn input(message: impl fmt::Display) -> Self {
        Self { wrong_call: false, ..Self::call(message) }
    }

    /// Adds advice on what to do instead.
    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// Points to another place that is involved. It is the place of the error, if that has none.
    pub(crate) fn related(self, span: Span, label: &'static str) -> Self {
        match self.location {
            Location::None => Self { location: Location::Span(span), ..self },
            _ => {
                Self { related: self.related.into_iter().chain([(span, label)]).collect(), ..self }
            }
        }
    }

    /// `code` is used unless it has one already.
    pub(crate) fn into_diagnostic(self, code: Code) -> Diagnostic {
        let diagnostic = Diagnostic::new(self.code.unwrap_or(code), self.location, self.message);
        Diagnostic { related: self.related, ..diagnostic.maybe_hint(self.hint) }
    }

    /// An error at the place that asked. A cause that lies in another file is reported in that
    /// file, so that it is reported once.
    pub(crate) fn at(self, code: Code, span: Span) -> Diagnostic {
        let diagnostic = self.into_diagnostic(code);
        match diagnostic.span {
            Location::None => diagnostic.at(span),
            _ => diagnostic.related(span, "needed here"),
        }
    }

    /// An error of the query at `span`. A result that fails its own check is false, where a wrong
    /// call is only unanswered.
    pub(crate) fn of_query(self, span: Span) -> Diagnostic {
        match self.wrong_call {
            true => self.at(Code::InvalidQuery, span),
            false => self.at(Code::FailedResult, span).fatal(),
        }
    }

    /// Names the file in which the cause lies, unless its place is known already.
    pub(crate) fn in_file(self, file: &str) -> Self {
        match self.location {
            Location::None => Self { location: Location::File(file.into()), ..self },
            _ => self,
        }
    }

    /// Replaces the hint if `typed` looks like a misspelling of one of the names.
    pub(crate) fn suggest<'a>(self, typed: &str, names: impl IntoIterator<Item = &'a str>) -> Self {
        match super::did_you_mean(typed, names) {
            Some(hint) => self.hint(hint),
            None => self,
        }
    }

    /// `owner` has no `kind` of thing called `typed`; the hint names those that it has.
    pub(crate) fn unknown<'a>(
        owner: &str,
        kind: &str,
        typed: &str,
        names: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        const LISTED: usize = 12;
        let names: Vec<&str> =
            names.into_iter().filter(|name| !name.is_empty()).take(1000).collect();
        let listed = match names.len() {
            0 => "it has none".into(),
            1..=LISTED => format!("it has {}", names.join(", ")),
            _ => format!("it has {}, …", names[..LISTED].join(", ")),
        };
        Self::call(format!("{owner} has no {kind} `{typed}`")).hint(listed).suggest(typed, names)
    }
}

impl From<Diagnostic> for Refusal {
    fn from(Diagnostic { code, message, span, hint, related, .. }: Diagnostic) -> Self {
        Self { wrong_call: false, message, hint, code: Some(code), location: span, related }
    }
}

impl From<Refusal> for Diagnostic {
    fn from(refusal: Refusal) -> Self {
        let code = if refusal.wrong_call { Code::Usage } else { Code::InvalidInput };
        refusal.into_diagnostic(code)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.location.prefix(), self.message)?;
        for (span, label) in &self.related {
            write!(f, "\n  {}{label}", Location::Span(span.clone()).prefix())?;
        }
        self.hint.iter().try_for_each(|hint| write!(f, "\n  hint: {hint}"))
    }
}

impl std::error::Error for Refusal {}
