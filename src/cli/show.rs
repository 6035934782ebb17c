//! `walecki show`

use std::path::PathBuf;

use super::figure::FigureOptions;
use super::{Failure, output};
use crate::catalog::{Catalog, Format, Refusal, Selection};
use crate::document::linear_markdown;
use crate::tex;
use crate::topics::formats;

/// Print one value or table, or save one figure
#[derive(clap::Args)]
#[command(after_help = "Examples:
  walecki show sudoku.cubes
  walecki show designs.find shape=P4xP4 fact=copies
  walecki show designs.find shape=P4xP4 -o five-grids.pdf
  walecki show designs.find shape=P4xP4 -o five-grids.tikz --width 85mm --grey
  walecki show designs.find shape=P7xP7 block=3 -o third.svg
  walecki show m13.depths --format csv")]
pub struct Arguments {
    /// The result's name, from `walecki list`
    name: String,
    /// Its parameters. To pick a part, add fact=, row= and column=, view= or block=
    #[arg(value_name = "KEY=VALUE")]
    arguments: Vec<String>,
    /// text, json, csv, tex, certificate, graph6, gap, dimacs, lrat, svg, png, pdf or tikz
    #[arg(long, value_name = "F", value_parser = |typed: &str| Format::named(typed, &formats::ALL))]
    format: Option<Format>,
    /// Write to this file. Its extension sets the format
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    figure: FigureOptions,
}

impl Arguments {
    pub fn run(self, catalog: &Catalog) -> Result<(), Failure> {
        let format = self.format()?;
        let look = self.figure.look(&[format])?;
        let files = super::site::here().sharing().logging();
        let mut request = match self.arguments.is_empty() {
            true => catalog.read(&self.name, &files)?,
            false => catalog.request(&self.name, &self.arguments, &files)?,
        };
        if request.is.is_some() {
            return Err(Refusal::call("`is=` would go unchecked with `show`")
                .hint("it belongs in a page's `claim:`")
                .into());
        }
        // Several statistics are shown as their table.
        if request.selection.row.is_none()
            && request.query.arguments.iter().any(|(key, _)| *key == "stat")
        {
            request.selection.column.take_if(|names| names.contains(','));
        }
        let finding = catalog.compute(&request.query, &files)?;
        let log = files.take_log();
        super::record::check_read(&files, &log)?;
        let statement = linear_markdown(&request.query, &finding.statement);
        let written = finding.write_as(&request.query, &request.selection, format, look);
        let bytes =
            written.map_err(|refusal| match refusal.hint.as_ref() == Some(&finding.statement) {
                true => refusal.hint(&statement),
                false => refusal,
            })?;
        if let Some(file) = &self.output {
            super::replace::check(file, format, &bytes, &log.opened().collect::<Vec<_>>())?;
        }
        output::deliver(&bytes, self.output.as_deref())?;
        if matches!(format, Format::Tex | Format::Tikz)
            && let Some(complaint) = tex::complaint(&String::from_utf8_lossy(&bytes))
        {
            output::note(format_args!("warning: {complaint}"));
        }
        match finding.select(&Selection { block: None, ..request.selection })? {
            Some(fact) => output::note(&fact.evidence),
            None => output::note(finding.level()),
        }
        if !statement.is_empty() {
            output::note(&statement);
        }
        Ok(())
    }

    fn format(&self) -> Result<Format, Refusal> {
        match (self.format, &self.output) {
            (Some(format), _) => Ok(format),
            (None, Some(file)) if file.extension().is_some() => {
                Format::of_file(&file.to_string_lossy(), &formats::ALL).ok_or_else(|| {
                    Refusal::call(format!("the name {} does not tell its format", file.display()))
                        .hint("add --format")
                })
            }
            _ => Ok(Format::Text),
        }
    }
}
