//! What TeX says in its log, placed in the pages that caused it.

use super::latex::MAIN;
use crate::diagnostic::{Code, Diagnostic, Error, Refusal};
use crate::document::Document;
use crate::render::latex::Traced;

pub const INSTALL: &str = "install TeX Live, MacTeX or MiKTeX; on Debian or Ubuntu, `apt install latexmk \
    lmodern texlive-fonts-recommended texlive-latex-recommended texlive-pictures`";
const KEEP: &str = "`--out FOLDER --format tex` writes the LaTeX, to compile by hand";
/// An overflow of fewer points is not worth a warning.
const SLIGHT: f64 = 10.0;

/// The error at which TeX stopped, if the log has one.
pub fn error(log: &str, traced: &Traced, document: &Document) -> Option<Error> {
    let mut lines = log.lines().skip_while(|line| !line.starts_with('!'));
    let said = lines.next()?.trim_start_matches(['!', ' ']).trim_end_matches('.');
    let said = said.strip_prefix("LaTeX Error: ").unwrap_or(said);
    if said.ends_with(".sty' not found") || said.ends_with(".cls' not found") {
        return Some(Refusal::call(format!("LaTeX lacks a package: {said}")).hint(INSTALL).into());
    }
    let message = format!("LaTeX stopped: {said}");
    // A picture that cannot be read is named, and any other error has a line.
    let picture = || {
        let file = &said[said.find("figures/")?..];
        traced.text.find(&format!("{{{}}}", file.split([')', '\'', ' ']).next()?))
    };
    let at = picture().or_else(|| lines.find_map(|line| reached(line, traced)));
    let in_template = || {
        let line = traced.text[..=at?].rsplit('\n').next()?;
        let source = document.files.source(&format!("templates/{MAIN}")).ok()?;
        let start = source.text.find(line)?;
        Some(source.locate(Diagnostic::new(Code::Printing, start..start + line.len(), &message)))
    };
    let error = placed(at, traced, &message).or_else(in_template);
    Some(
        error
            .unwrap_or_else(|| Diagnostic::in_file(Code::Printing, MAIN, &message))
            .hint(KEEP)
            .into(),
    )
}

/// The last byte that TeX had read, by a line such as `l.12 ...end of what was read`. It may be a
/// line of another file, and then its words are not in ours.
fn reached(line: &str, traced: &Traced) -> Option<usize> {
    let (number, read) = line.strip_prefix("l.")?.split_once(' ')?;
    let (range, read) = (traced.line(number.parse().ok()?)?, read.trim_start_matches("..."));
    let end = range.start + traced.text[range].find(read)? + read.len();
    // At the end of a paragraph, TeX has read the blank line after it.
    traced.text[..end].trim_end().char_indices().last().map(|(at, _)| at)
}

fn placed(at: Option<usize>, traced: &Traced, message: &str) -> Option<Diagnostic> {
    Some(Diagnostic::new(Code::Printing, traced.origin(at?)?.clone(), message))
}

/// Whatever is cut off or left out of a PDF that was made.
pub fn warnings(log: &str, traced: &Traced) -> Vec<Diagnostic> {
    let warning = |line: &str| {
        let excess = |start: &str| {
            let points: f64 = line.split_once(start)?.1.split_once("pt")?.0.parse().ok()?;
            (points >= SLIGHT).then_some((points * 25.4 / 72.27).round())
        };
        let tall = || excess("Overfull \\vbox (").or(excess("Float too large for page by "));
        let is_lost = line.starts_with("Missing character")
            || (line.starts_with("LaTeX Warning") && line.contains("defined"));
        let message = match (excess("Overfull \\hbox ("), tall()) {
            (Some(excess), _) => format!("in the PDF, this is {excess} mm too wide for the page"),
            (_, Some(excess)) => format!("in the PDF, this is {excess} mm too tall for the page"),
            _ if is_lost => line.into(),
            _ => return None,
        };
        let at = line.rsplit_once(" line").and_then(|(_, numbers)| {
            let first =
                numbers.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty());
            Some(traced.line(first?.parse().ok()?)?.start)
        });
        let error = placed(at, traced, &message);
        Some(error.unwrap_or_else(|| Diagnostic::in_file(Code::Printing, MAIN, message)).warning())
    };
    log.lines().filter_map(warning).collect()
}
