//! Gives a page's passages to the judge and the audit.

use super::passages::PassageWriter;
use super::{Medium, Page, offers};
use crate::claims::{self, Audit, Auditor, Block, Finding, Status};
use crate::diagnostic::{Code, Diagnostic};
use crate::manuscript::is_latex;

impl Page {
    /// Gives `visit` each block as a medium shows it, with its tables tied. Tells whether the other
    /// medium differs, and what is wrong with the ties.
    pub(super) fn blocks(
        &self,
        medium: Option<Medium>,
        is_exhaustive: bool,
        visit: &mut dyn FnMut(&Block),
    ) -> (bool, Vec<Diagnostic>) {
        let (path, papers) = &self.ties;
        let mut binder = papers.ties.binder(path, &papers.values);
        let mut bind = |block: &mut Block| {
            block.table().into_iter().for_each(|table| binder.bind(table));
            visit(block);
        };
        let mut writer = PassageWriter::new(medium, &mut bind);
        writer.is_exhaustive = is_exhaustive;
        for (index, text) in self.texts().enumerate() {
            // All are titles but the description and the body, which are the second and third.
            writer.write(text, !matches!(index, 1 | 2));
        }
        (writer.media_differ, binder.finish())
    }

    pub(super) fn has_ties(&self) -> bool {
        self.ties.1.ties.paths().any(|(path, _)| path == self.ties.0)
    }

    /// An error for each claim that is false on a screen or on paper, and for each broken tie.
    pub(super) fn judge(&self, diagnostics: &mut Vec<Diagnostic>) {
        let mut judge =
            |block: &Block| diagnostics.extend(block.passages().flat_map(claims::judge));
        let (media_differ, mut of_ties) = self.blocks(Some(Medium::Screen), false, &mut judge);
        if media_differ {
            self.blocks(Some(Medium::Paper), false, &mut judge);
            of_ties = self.blocks(None, false, &mut |_| ()).1;
        }
        diagnostics.extend(of_ties);
    }

    /// The numbers that one medium shows, or else all. `given` is the site's list of premises.
    pub fn audit(&self, given: &[String], medium: Option<Medium>, lists_skipped: bool) -> Audit {
        let mut auditor = Auditor::new(given.iter().chain(&self.given), lists_skipped);
        self.blocks(medium, lists_skipped, &mut |block| auditor.read(block));
        if !auditor.audit.findings.is_empty() {
            auditor.audit.offer(&offers::of(self));
        }
        auditor.audit
    }
}

/// A bare number as a claim of a query, and as a premise, in the notation of its file.
fn marked(finding: &Finding, query: &str) -> (String, String) {
    let text = &finding.text;
    if is_latex(&finding.span.source().name) {
        let text = finding.span.text();
        let query = query.replace("%25", "+25").replace("%20", " ").replace('#', "+23");
        return (format!(r"\claim{{{text}}}{{{query}}}"), format!(r"\given{{{text}}}"));
    }
    if finding.is_in_formula {
        let text = text.replace('%', r"\%");
        return (format!(r"\claim{{{text}}}{{{query}}}"), "[$…$]{.given}".into());
    }
    (format!("[{text}](claim:{})", query.replace(' ', "%20")), format!("[{text}]{{.given}}"))
}

/// The claim that is offered in place of a bare number.
pub fn offered(finding: &Finding) -> Option<String> {
    Some(marked(finding, finding.offer.as_ref()?).0)
}

/// An error for each number that the audit finds false, and if `is_strict` for each unchecked one.
pub(super) fn errors(audit: Audit, is_strict: bool) -> impl Iterator<Item = Diagnostic> {
    let counts = move |finding: &Finding| is_strict || finding.status == Status::False;
    audit.findings.into_iter().filter(counts).map(error)
}

fn error(finding: Finding) -> Diagnostic {
    let (claim, given) = marked(&finding, finding.offer.as_deref().unwrap_or("…"));
    let Finding { span, text, status, .. } = finding;
    match status {
        Status::False => {
            Diagnostic::new(Code::FalseArithmetic, span, format!("false arithmetic: {text}"))
                .hint("correct it; if it is not meant as ordinary arithmetic, mark it as given")
        }
        _ => Diagnostic::new(
            Code::UncheckedNumber,
            span,
            format!("nothing checks the number {text}"),
        )
        .hint(format!("write `{claim}`, or `{given}` if it is a premise or a quotation")),
    }
}
