//! `walecki report`

use std::path::PathBuf;

use super::folder::Folder;
use super::{Failure, output};
use crate::catalog::{Catalog, Refusal};
use crate::publish::report::Report;

/// Write the whole site as one PDF, Word, HTML or LaTeX document
#[derive(clap::Args)]
#[command(after_help = "Examples:
  walecki report --out report.pdf
  walecki report --out report.docx
  walecki report --out report.html
  walecki report --out report --format tex")]
pub struct Arguments {
    #[command(flatten)]
    folder: Folder,
    /// A .pdf file (needs latexmk), a .docx file (needs pandoc), an .html file, or a folder
    #[arg(short, long, value_name = "PATH")]
    out: PathBuf,
    /// The format. tex writes report.tex and its figures into a folder [default: from PATH's extension, or html]
    #[arg(long, value_name = "F", ignore_case = true)]
    format: Option<Language>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    Html,
    Tex,
    Pdf,
    Docx,
}

impl Arguments {
    pub fn run(self, catalog: &Catalog) -> Result<(), Failure> {
        let report = self.report()?;
        report.check(&self.folder.files()?)?;
        output::warn(&report.write(&self.folder.load(catalog)?)?);
        output::note(format_args!("wrote {}", report.main_file().display()));
        Ok(())
    }

    fn report(&self) -> Result<Report, Refusal> {
        let (out, ending) = (self.out.clone(), self.out.extension().filter(|_| !self.out.is_dir()));
        let refuse = |what: &str, hint: &str| {
            Err(Refusal::call(format!("{} {what}", self.out.display())).hint(hint))
        };
        match (self.format, ending.unwrap_or_default().to_ascii_lowercase().to_str()) {
            (None | Some(Language::Html), Some("html" | "htm")) => Ok(Report::HtmlFile(out)),
            (None | Some(Language::Pdf), Some("pdf")) => Ok(Report::PdfFile(out)),
            (None | Some(Language::Docx), Some("docx")) => Ok(Report::WordFile(out)),
            (Some(Language::Docx), _) => refuse("is not a .docx file", "write `--out report.docx`"),
            (_, Some("docx")) => refuse("is a Word document", "remove `--format`"),
            (Some(Language::Pdf), _) => refuse("is not a .pdf file", "write `--out report.pdf`"),
            (Some(Language::Html), Some("pdf")) => refuse("is not HTML", "remove `--format`"),
            (_, Some("html" | "htm" | "tex" | "pdf")) => refuse(
                "is a file name, but a LaTeX report is a folder",
                "write `--out report --format tex`, or just `--out report.pdf`",
            ),
            (_, Some(ending))
                if ending.starts_with(char::is_alphabetic)
                    && mime_guess::from_ext(ending).first().is_some() =>
            {
                refuse(
                    "names a kind of file that a report cannot be",
                    "end it in .pdf, .docx or .html, or name a folder",
                )
            }
            (None | Some(Language::Html), _) => Ok(Report::HtmlFolder(out)),
            (Some(Language::Tex), _) => Ok(Report::LatexFolder(out)),
        }
    }
}
