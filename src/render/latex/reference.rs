//! Links, labels, citations and the marks of notes.

use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, utf8_percent_encode};

use super::{Mode, Writer, code, text};
use crate::diagnostic::Span;
use crate::document::{Citation, Claim, Link, Reference, Role, Target};

/// An id as the name of a `\label`. Different ids give different names.
pub fn label(id: &str) -> String {
    const SPECIAL: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b':').remove(b'.');
    utf8_percent_encode(id, SPECIAL).to_string().replace('%', "+")
}

/// A URL as the first argument of `\href`, even inside another command's argument.
pub fn url(url: &str) -> String {
    const SPECIAL: &AsciiSet =
        &CONTROLS.add(b' ').add(b'\\').add(b'{').add(b'}').add(b'^').add(b'$').add(b'~');
    let url = utf8_percent_encode(url, SPECIAL).to_string();
    url.replace('%', "\\%").replace('#', "\\#").replace('&', "\\&")
}

impl<'a> Writer<'a> {
    /// Labels what has just been numbered.
    pub(super) fn label(&self, id: Option<&str>) -> String {
        let target = id.and_then(|id| self.here(id)).filter(|_| !self.mode.bare);
        let id = target.and_then(|target| self.setting?.find(&target));
        id.map_or(String::new(), |id| format!("\\label{{{}}}", label(&id)))
    }

    /// Labels this very place.
    pub(super) fn anchor(&self, id: Option<&str>) -> String {
        match self.label(id) {
            label if label.is_empty() => label,
            label => format!("\\phantomsection{label}"),
        }
    }

    /// Makes `latex` a link with `command`, if the document has the target.
    pub(super) fn linked(&self, command: &str, target: &Target, latex: String) -> String {
        match (self.setting.filter(|_| !self.mode.bare), target) {
            (None, _) => latex,
            (Some(_), Target::External(address)) => {
                format!("\\href{{{}}}{{{latex}}}", url(address))
            }
            (Some(setting), _) => match setting.find(target) {
                Some(id) => format!("\\{command}{{{}}}{{{latex}}}", label(&id)),
                None => latex,
            },
        }
    }

    pub(super) fn link(&mut self, link: &'a Link) -> String {
        let words = self.within(Mode { bare: true, ..self.mode }, &link.text);
        let is_lost = self.setting.is_some_and(|setting| setting.find(&link.target).is_none());
        match link.unnamed_file().filter(|_| is_lost && !self.mode.bare) {
            Some(file) => format!("{words} (\\texttt{{{}}})", code(file)),
            None => self.linked("goto", &link.target, words),
        }
    }

    pub(super) fn claim(&mut self, claim: &'a Claim, span: &Span) -> String {
        let words = match claim.role {
            Role::Value => self.checked(span, self.value(&claim.quote().fact.value)),
            _ => self.within(Mode { bare: true, ..self.mode }, &claim.text),
        };
        let command = if claim.role == Role::Erratum { "erratum" } else { "claim" };
        let subject = claim.quote().fact.evidence.subject.as_ref();
        let beside = subject.map_or(String::new(), |subject| format!(" ({})", text(subject)));
        self.linked(command, &Target::Result(claim.result.query.clone()), words) + &beside
    }

    pub(super) fn reference(&mut self, reference: &'a Reference) -> String {
        let words = match &reference.heading {
            Some(heading) => format!("``{}''", self.bare(heading)),
            None if reference.short => reference.label.short("~"),
            None => reference.label.name("~"),
        };
        self.linked("goto", &reference.target, words)
    }

    pub(super) fn citation(&mut self, Citation { work, text }: &'a Citation) -> String {
        let words = self.within(Mode { bare: true, ..self.mode }, text);
        match self.setting.is_some() && !self.mode.bare {
            true => format!("\\goto{{{}}}{{{words}}}", label(&work.id())),
            false => words,
        }
    }

    /// Notes follow their page, as a footnote would be lost from a table or a caption.
    pub(super) fn note_mark(&self, number: &str) -> String {
        let note = self.here(&format!("note:{number}")).filter(|_| !self.mode.bare);
        note.map_or(String::new(), |note| {
            format!("\\textsuperscript{{{}}}", self.linked("goto", &note, number.into()))
        })
    }
}
