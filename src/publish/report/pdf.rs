//! The report as a PDF, which latexmk makes in a temporary folder.
//!
//! Nothing of the project's is run: latexmk reads no settings, and TeX has no shell.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{fs, io};

use super::latex::{Latex, MAIN};
use super::log;
use crate::diagnostic::{Diagnostic, Error, Refusal};
use crate::document::Document;

/// An entry of the PDF's information, which tells a report from a file of the user's.
pub const MARK: &str = "/WrittenBy (walecki report)";

/// The bytes of the PDF, and the warnings.
pub fn compile(document: &Document, latex: &Latex) -> Result<(Vec<u8>, Vec<Diagnostic>), Error> {
    let folder = tempfile::Builder::new().prefix("walecki").tempdir().map_err(unwritable)?;
    let folder = folder.path();
    fs::create_dir(folder.join("figures")).map_err(unwritable)?;
    for address in latex.addresses() {
        fs::write(folder.join(address), latex.file(document, address)?).map_err(unwritable)?;
    }
    // On the first line, so that the others keep their numbers. With no date, the bytes repeat.
    let opening = format!("\\pdfinfo{{{MARK}}}\\pdfinfoomitdate=1 \\pdftrailerid{{}}");
    fs::write(folder.join(MAIN), opening + &latex.traced.text).map_err(unwritable)?;

    let run = latexmk(folder).arg(MAIN).output().map_err(not_started)?;
    let log = fs::read(folder.join("report.log")).unwrap_or_default();
    let log = String::from_utf8_lossy(&log);
    match fs::read(folder.join("report.pdf")) {
        Ok(pdf) if run.status.success() => Ok((pdf, log::warnings(&log, &latex.traced))),
        _ => Err(log::error(&log, &latex.traced, document).unwrap_or_else(|| {
            let said = String::from_utf8_lossy(&run.stderr);
            Refusal::call(format!("latexmk made no PDF\n{}", said.trim())).hint(log::INSTALL).into()
        })),
    }
}

/// Tells whether latexmk is there.
pub fn check() -> Result<(), Refusal> {
    latexmk(&std::env::temp_dir()).arg("-version").output().map(drop).map_err(not_started)
}

fn latexmk(folder: &Path) -> Command {
    let mut command = Command::new("latexmk");
    command.args(["-norc", "-pdf", "-no-shell-escape", "-halt-on-error", "-interaction=batchmode"]);
    // TeX would otherwise cut the lines of its log at 79 letters.
    command.env("max_print_line", "10000").current_dir(folder).stdin(Stdio::null());
    command
}

fn not_started(error: io::Error) -> Refusal {
    match error.kind() {
        io::ErrorKind::NotFound => Refusal::call("a PDF needs latexmk, which is not on the PATH")
            .hint(format!("{}. Or print `--out report.html` from a browser", log::INSTALL)),
        _ => Refusal::call(format!("cannot run latexmk: {error}")),
    }
}

fn unwritable(error: io::Error) -> Refusal {
    Refusal::call(format!("cannot write to a temporary folder: {error}"))
}
