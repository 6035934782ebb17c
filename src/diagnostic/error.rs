//! Why a command wrote nothing.

use itertools::Itertools;

use super::{Code, Diagnostic, MessageFormat, Refusal, Severity, counted};

/// The most places that one diagnostic points to besides its own.
const MOST_RELATED: usize = 3;

#[derive(Debug)]
pub enum Error {
    /// The project is wrong in these places.
    Diagnostics(Vec<Diagnostic>),
    /// The call was wrong, or a folder could not be used.
    Refused(Refusal),
}

impl Error {
    /// Fails if there is any diagnostic.
    pub fn unless_empty(diagnostics: Vec<Diagnostic>) -> Result<(), Self> {
        if diagnostics.is_empty() { Ok(()) } else { Err(Self::Diagnostics(in_order(diagnostics))) }
    }

    /// Gives the warnings in reading order, or fails with them if there is anything worse.
    pub fn or_warnings(all: Vec<Diagnostic>, is_lenient: bool) -> Result<Vec<Diagnostic>, Self> {
        let soften = |diagnostic: Diagnostic| match diagnostic.severity {
            Severity::Error if is_lenient => diagnostic.warning(),
            _ => diagnostic,
        };
        let all = group_unsupported(in_order(all.into_iter().map(soften).collect()));
        if all.iter().all(Diagnostic::is_warning) { Ok(all) } else { Err(Self::Diagnostics(all)) }
    }
}

/// The diagnostics in reading order, each once, however many pages ran into it.
pub fn in_order(mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    diagnostics.sort_by(|a, b| a.order().cmp(&b.order()));
    let mut distinct: Vec<Diagnostic> = Vec::new();
    for next in diagnostics {
        let nearby = distinct.iter_mut().rev().take(20);
        let mut same_place = nearby.take_while(|earlier| earlier.order() == next.order());
        match same_place.find(|earlier| earlier.message == next.message) {
            None => distinct.push(next),
            Some(earlier) => {
                let new = next.related.iter().filter(|place| !earlier.related.contains(place));
                earlier.related =
                    earlier.related.iter().chain(new).take(MOST_RELATED).cloned().collect();
                earlier.severity = earlier.severity.max(next.severity);
            }
        }
    }
    distinct
}

/// Reports each unsupported feature once, at its first place, with a count and the other places.
fn group_unsupported(all: Vec<Diagnostic>) -> Vec<Diagnostic> {
    const MOST_FILES: usize = 20;
    let (lacking, mut all): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|error| error.code == Code::Unsupported);
    let groups = lacking
        .into_iter()
        .into_group_map_by(|error| (error.message.clone(), error.severity as u8));
    for mut group in groups.into_values() {
        let mut first = group.remove(0);
        let mut files = Vec::new();
        for (file, errors) in &group.iter().chunk_by(|error| error.order().0) {
            let lines =
                errors.map(|error| error.order().1).filter(|&line| line > 0).dedup().join(",");
            files.push(if lines.is_empty() { file.into() } else { format!("{file}:{lines}") });
        }
        if !files.is_empty() {
            let more = files.len().saturating_sub(MOST_FILES);
            let more = (more > 0).then(|| format!("and in {}", counted(more, "more file")));
            let places =
                format!("also at {}", files.iter().take(MOST_FILES).chain(&more).join(" "));
            first.message += &format!(" ({} times)", group.len() + 1);
            first.hint = Some(first.hint.take().into_iter().chain([places]).join("\n"));
        }
        all.push(first);
    }
    all.sort_by(|a, b| {
        a.order().cmp(&b.order()).then_with(|| match (a.code, b.code) {
            (Code::Unsupported, Code::Unsupported) => a.message.cmp(&b.message),
            _ => (a.code == Code::Unsupported).cmp(&(b.code == Code::Unsupported)),
        })
    });
    all
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Diagnostics(vec![diagnostic])
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Refused(refusal) => write!(f, "error: {refusal}"),
            Self::Diagnostics(all) => {
                // The errors come last, where they are seen.
                let (warnings, errors): (Vec<_>, Vec<_>) =
                    all.iter().partition(|diagnostic| diagnostic.is_warning());
                let total = counted(errors.len(), "error");
                let [warnings, errors] =
                    [warnings, errors].map(|all| MessageFormat::Text.print(all));
                write!(f, "{warnings}{errors}{total}")
            }
        }
    }
}
