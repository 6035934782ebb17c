//! `walecki audit`

use rayon::prelude::*;
use serde_json::json;

use super::site::Folder;
use super::{Failure, output};
use crate::catalog::Catalog;
use crate::diagnostic::{Severity, counted};
use crate::document::{Audit, Cache, Document, Finding};
use crate::import;
use crate::project::{Drafts, Project};

/// List every number on the pages that nothing checks
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  walecki audit\n  walecki audit notes --format json")]
pub struct Arguments {
    #[command(flatten)]
    folder: Folder,
    /// Lines for a person, or a list for a program
    #[arg(long, value_name = "F", default_value = "text", ignore_case = true)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Arguments {
    /// A project with errors is audited too, as a site that is being moved has many.
    pub fn run(self, catalog: &Catalog) -> Result<(), Failure> {
        let mut diagnostics = Vec::new();
        let files = self.folder.files()?;
        let mut project =
            Project::load(&files, import::layout(&files)?, Drafts::Hidden, &mut diagnostics);
        project.config.is_strict = false;
        let document = Document::resolve(project, catalog, &mut Cache::default(), &mut diagnostics);
        let mildest = if self.folder.lenient { Severity::Fatal } else { Severity::Error };
        diagnostics.retain(|error| error.severity >= mildest);
        let audits = document.pages.par_iter().map(|page| Audit::of(page, &document.config.given));
        let Audit { checked, given, mut findings } = audits.reduce(Audit::default, Audit::add);
        findings.sort_by(|a, b| a.span.order().cmp(&b.span.order()));
        let totals = format!("{checked} checked, {given} given, {} unchecked", findings.len());
        let text = match self.format {
            Format::Text => findings.iter().map(line).chain([format!("{totals}\n")]).collect(),
            Format::Json => {
                output::note(&totals);
                format!("{:#}\n", findings.iter().map(object).collect::<serde_json::Value>())
            }
        };
        let delivered = output::deliver(text.as_bytes(), None);
        if !diagnostics.is_empty() {
            let errors = counted(diagnostics.len(), "error");
            output::note(format_args!(
                "the project also has {errors}, which `walecki check` shows"
            ));
        }
        if findings.is_empty() && diagnostics.is_empty() { delivered } else { Err(Failure::Input) }
    }
}

fn line(finding: &Finding) -> String {
    let (file, line, column) = finding.span.position();
    let remark = match (&finding.offer, finding.is_false) {
        (_, true) => " is false".into(),
        (Some(claim), _) => format!("  →  {claim}"),
        (None, _) => String::new(),
    };
    format!("{file}:{line}:{column}: {}{remark}\n", finding.text)
}

fn object(finding: &Finding) -> serde_json::Value {
    let (file, line, column) = finding.span.position();
    json!({ "file": file, "line": line, "column": column, "text": finding.text })
}
