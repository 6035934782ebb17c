//! `walecki audit`

use rayon::prelude::*;
use serde_json::json;

use super::site::Folder;
use super::{Failure, output};
use crate::catalog::Catalog;
use crate::claims::{Audit, Finding, Status};
use crate::diagnostic::{Severity, counted};
use crate::document::{self, Cache, Document};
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
    /// Also list each numeral that a rule passes over, with the name of the rule
    #[arg(long)]
    all: bool,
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
        let audits =
            document.pages.par_iter().map(|page| page.audit(&document.config.given, None, true));
        let Audit { checked, given, findings, skipped } = audits.reduce(Audit::default, Audit::add);
        let (unchecked, passed) = (findings.len(), skipped.len());
        let totals = format!("{checked} checked, {given} given, {unchecked} unchecked");
        let mut findings: Vec<_> =
            findings.into_iter().chain(skipped.into_iter().filter(|_| self.all)).collect();
        findings.sort_by(|a, b| a.span.order().cmp(&b.span.order()));
        let text = match self.format {
            Format::Text => findings.iter().map(line).chain([format!("{totals}\n")]).collect(),
            Format::Json => {
                output::note(&totals);
                format!("{:#}\n", findings.iter().map(object).collect::<serde_json::Value>())
            }
        };
        let delivered = output::deliver(text.as_bytes(), None);
        if passed > 0 {
            let listed = if self.all { "" } else { "; `--all` lists them" };
            output::note(format_args!(
                "the rules passed over {}{listed}",
                counted(passed, "numeral")
            ));
        }
        if !diagnostics.is_empty() {
            let errors = counted(diagnostics.len(), "error");
            output::note(format_args!(
                "the project also has {errors}, which `walecki check` shows"
            ));
        }
        if unchecked == 0 && diagnostics.is_empty() { delivered } else { Err(Failure::Input) }
    }
}

fn line(finding: &Finding) -> String {
    let (file, line, column) = finding.span.position();
    let remark = match finding.status {
        Status::False => " is false".into(),
        Status::Skipped(rule) => format!("  ({})", rule.name()),
        _ => document::offered(finding).map(|claim| format!("  →  {claim}")).unwrap_or_default(),
    };
    format!("{file}:{line}:{column}: {}{remark}\n", finding.text)
}

fn object(finding: &Finding) -> serde_json::Value {
    let (file, line, column) = finding.span.position();
    let mut object = json!({ "file": file, "line": line, "column": column, "text": finding.text });
    if let Status::Skipped(rule) = finding.status {
        object["rule"] = rule.name().into();
    }
    object
}
