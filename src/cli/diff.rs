//! `walecki diff`

use super::folder::Folder;
use super::{Failure, output};
use crate::catalog::Catalog;
use crate::diagnostic::Error;
use crate::import;
use crate::publish::diff::{Diff, Revision};

/// List the values, tables and figures that have changed since a git revision
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  walecki diff\n  walecki diff origin/main --format markdown\n  walecki diff v1 --format html > changes.html"
)]
pub struct Arguments {
    /// A commit, a branch or a tag
    #[arg(value_name = "REV", default_value = "HEAD")]
    revision: String,
    /// The output format. markdown suits a pull request, and html shows old and new figures
    #[arg(long, value_name = "F", default_value = "text", ignore_case = true)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Markdown,
    Html,
}

impl Arguments {
    /// Claims may be false and records stale. A value that cannot be computed now is an error, as
    /// the report would otherwise omit it.
    pub fn run(self, catalog: &Catalog) -> Result<(), Failure> {
        let (document, mut diagnostics) = Folder::named(&[]).resolve(catalog)?;
        let revision = Revision::of(&document.files, &self.revision)?;
        let old = revision.files.as_ref().map(|files| {
            import::layout(files)
                .or_else(|_| import::of_files(files, &[]))
                .map(|layout| layout.files(files))
        });
        let diff = Diff::new(&document, catalog, &self.revision, old.transpose()?.as_ref());
        let report = match self.format {
            Format::Text => diff.text(),
            Format::Markdown => diff.markdown(),
            Format::Html => diff.html(&document.files).map_err(Error::from)?,
        };
        output::deliver(report.as_bytes(), None)?;
        diagnostics.retain(|error| error.code.hides_values() && !error.is_warning());
        Ok(Error::unless_empty(diagnostics)?)
    }
}
