//! The whole site as one document: contents, the pages in reading order, the references, and an
//! appendix of the results with their evidence. What the document cannot hold gets a warning.

mod anchors;
mod context;
mod file;
mod html;
mod latex;
mod log;
mod pdf;
mod word;

use std::path::PathBuf;

use super::Publication;
use crate::diagnostic::{Diagnostic, Error, Refusal, in_order};
use crate::files::Files;
use crate::output;
use anchors::Anchors;
use latex::Latex;

/// The kind of a report, and where it goes.
pub enum Report {
    HtmlFile(PathBuf),
    /// A folder that holds `report.html`.
    HtmlFolder(PathBuf),
    LatexFolder(PathBuf),
    PdfFile(PathBuf),
    WordFile(PathBuf),
}

impl Report {
    /// Tells, before any work is done, whether the report of a project can go there.
    pub fn check(&self, project: &Files) -> Result<(), Refusal> {
        match self {
            Self::HtmlFile(file) => {
                output::check_place(file, project).and_then(|()| file::check(file, html::MARK))
            }
            Self::PdfFile(file) => {
                output::check_place(file, project)?;
                file::check(file, pdf::MARK).and_then(|()| pdf::check())
            }
            Self::WordFile(file) => {
                output::check_place(file, project)?;
                file::check(file, word::MARK).and_then(|()| word::check().map(drop))
            }
            Self::HtmlFolder(folder) | Self::LatexFolder(folder) => output::check(folder, project),
        }
    }

    /// The file to open or compile.
    pub fn main_file(&self) -> PathBuf {
        match self {
            Self::HtmlFile(file) | Self::PdfFile(file) | Self::WordFile(file) => file.clone(),
            Self::HtmlFolder(folder) => folder.join("report.html"),
            Self::LatexFolder(folder) => folder.join(latex::MAIN),
        }
    }

    /// Writes the report, and returns its warnings in reading order.
    pub fn write(&self, publication: &Publication) -> Result<Vec<Diagnostic>, Error> {
        let (document, anchors) = (&publication.document, Anchors::new(&publication.document));
        let warnings = match self {
            Self::HtmlFile(file) => {
                file::write(file, html::MARK, html::text(publication, &anchors)?.as_bytes())?;
                html::warnings(document, &anchors)
            }
            Self::HtmlFolder(folder) => {
                let html = html::text(publication, &anchors)?;
                output::write(folder, output::Owner::HtmlReport, &["report.html"], |_| {
                    Ok(html.as_bytes().into())
                })?;
                html::warnings(document, &anchors)
            }
            Self::LatexFolder(folder) => {
                let latex = Latex::new(publication, &anchors)?;
                output::write(folder, output::Owner::LatexReport, &latex.addresses(), |address| {
                    latex.file(document, address)
                })?;
                latex.warnings
            }
            Self::PdfFile(file) => {
                let latex = Latex::new(publication, &anchors)?;
                let (pdf, warnings) = pdf::compile(document, &latex)?;
                file::write(file, pdf::MARK, &pdf)?;
                [latex.warnings, warnings].concat()
            }
            Self::WordFile(file) => {
                let (bytes, warnings) = word::compile(document, &anchors)?;
                file::write(file, word::MARK, &bytes)?;
                warnings
            }
        };
        Ok(in_order(warnings))
    }
}
