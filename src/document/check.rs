//! Gives a page's passages to the judge and the audit.

use super::passages::PassageWriter;
use super::{Medium, Page, offers};
use crate::claims::{self, Audit, Auditor, Finding, Passage, Status};
use crate::diagnostic::{Code, Diagnostic};

impl Page {
    /// Gives `visit` each passage as a medium shows it, and tells whether the other medium differs.
    pub fn passages(
        &self,
        medium: Option<Medium>,
        is_exhaustive: bool,
        visit: &mut dyn FnMut(&Passage),
    ) -> bool {
        let mut writer = PassageWriter::new(medium, visit);
        writer.is_exhaustive = is_exhaustive;
        for (index, text) in self.texts().enumerate() {
            // All are titles but the description and the body, which are the second and third.
            writer.write(text, !matches!(index, 1 | 2));
        }
        writer.media_differ
    }

    /// An error for each claim that is false on a screen or on paper.
    pub(super) fn judge(&self, diagnostics: &mut Vec<Diagnostic>) {
        let mut judge = |passage: &Passage| diagnostics.extend(claims::judge(passage));
        if self.passages(Some(Medium::Screen), false, &mut judge) {
            self.passages(Some(Medium::Paper), false, &mut judge);
        }
    }

    /// The numbers that one medium shows, or else all. `given` is the site's list of premises.
    pub fn audit(&self, given: &[String], medium: Option<Medium>, lists_skipped: bool) -> Audit {
        let mut auditor = Auditor::new(given.iter().chain(&self.given), lists_skipped);
        self.passages(medium, lists_skipped, &mut |passage| auditor.read(passage));
        if !auditor.audit.findings.is_empty() {
            auditor.audit.offer(&offers::of(self));
        }
        auditor.audit
    }
}

/// The claim that is offered in place of a bare number.
pub fn offered(finding: &Finding) -> Option<String> {
    let (text, query) = (&finding.text, finding.offer.as_ref()?);
    Some(match finding.is_in_formula {
        true => format!(r"\claim{{{}}}{{{query}}}", text.replace('%', r"\%")),
        false => format!("[{text}](claim:{query})"),
    })
}

/// A finding of the audit as an error of a strict site.
pub(super) fn error(finding: Finding) -> Diagnostic {
    let text = &finding.text;
    if finding.status == Status::False {
        return Diagnostic::new(
            Code::FalseArithmetic,
            finding.span,
            format!("false arithmetic: {text}"),
        )
        .hint("correct it; if it is not meant as ordinary arithmetic, put it in `[…]{.given}`");
    }
    let hint = match finding.is_in_formula {
        true => {
            format!(r"write `\claim{{{text}}}{{QUERY}}`, or put the formula in `[…]{{.given}}`")
        }
        false => {
            let claim = offered(&finding).unwrap_or_else(|| format!("[{text}](claim:…)"));
            format!("write `{claim}`, or `[{text}]{{.given}}`")
        }
    };
    Diagnostic::new(
        Code::UncheckedNumber,
        finding.span,
        format!("nothing checks the number {text}"),
    )
    .hint(hint + " if it is a premise or a quotation")
}
