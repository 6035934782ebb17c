//! `walecki export`

use std::path::PathBuf;

use itertools::Itertools;

use super::figure::FigureOptions;
use super::folder::Folder;
use super::{Failure, output};
use crate::catalog::{Catalog, Format};
use crate::diagnostic::{Code, Diagnostic, counted};
use crate::document::Cache;
use crate::publish::export::{Export, FORMATS};

/// Write your figures, tables and values as files to include in a paper
#[derive(clap::Args)]
#[command(after_help = "Examples:
  walecki export --out paper/results
  walecki export --out paper/results --format tikz,tex --width 85mm --grey
  walecki export --out figures --only 'fig-paper-*'")]
pub struct Arguments {
    #[command(flatten)]
    folder: Folder,
    /// The folder to write them to
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// One or more of svg, png, pdf, tikz, csv and tex [default: all]
    #[arg(long, value_name = "F,…", value_delimiter = ',', value_parser = format)]
    format: Vec<Format>,
    /// Export only these labels. A label may end in *, and `values` means values.tex
    #[arg(long, value_name = "LABEL,…", value_delimiter = ',')]
    only: Vec<String>,
    /// Write nothing, and fail if a file is missing or out of date
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    figure: FigureOptions,
}

fn format(typed: &str) -> Result<Format, String> {
    let format = Format::named(typed.trim(), &[]).ok().filter(|format| FORMATS.contains(format));
    format.ok_or_else(|| format!("the formats are {}", FORMATS.iter().map(|f| f.name()).join(", ")))
}

impl Arguments {
    pub fn run(self, catalog: &Catalog) -> Result<(), Failure> {
        let formats = if self.format.is_empty() { FORMATS.into() } else { self.format };
        let export = Export {
            look: self.figure.look(&formats)?,
            formats,
            only: self.only,
            is_check: self.check,
        };
        crate::output::check(&self.out, &self.folder.files()?)?;
        // A manuscript may input the files that are about to be written.
        let matters =
            |one: &Diagnostic| ![Code::StaleExport, Code::MissingInput].contains(&one.code);
        let publication = self.folder.load_with(catalog, &mut Cache::default(), &matters)?;
        output::warn(&publication.warnings);
        let (files, warnings) = export.write(&publication.document, &self.out)?;
        output::warn(&warnings);
        let (files, out) = (counted(files, "file"), self.out.display());
        output::note(if self.check {
            format!("{files} in {out} up to date")
        } else {
            format!("exported {files} to {out}")
        });
        Ok(())
    }
}
