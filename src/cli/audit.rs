//! `walecki audit`

use rayon::prelude::*;
use serde_json::json;

use super::folder::Folder;
use super::{Failure, output};
use crate::catalog::Catalog;
use crate::claims::{Audit, Finding, Status};
use crate::diagnostic::{Code, Error, Severity, counted};
use crate::document::{self};
use crate::publish::marked;

/// List the numbers in a site or a paper that are not checked yet
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  walecki audit\n  walecki audit paper/main.tex --format html > audit.html"
)]
pub struct Arguments {
    #[command(flatten)]
    folder: Folder,
    /// The output format. html shows your text with each number marked
    #[arg(long, value_name = "F", default_value = "text", ignore_case = true)]
    format: Format,
    /// Also list the numbers that were skipped, such as dates, each with the reason
    #[arg(long)]
    all: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Html,
}

impl Arguments {
    /// A project with errors is audited too, as a site that is being moved has many.
    pub fn run(self, catalog: &Catalog) -> Result<(), Failure> {
        let (document, mut diagnostics) = self.folder.resolve(catalog)?;
        let mildest = if self.folder.lenient { Severity::Fatal } else { Severity::Error };
        diagnostics
            .retain(|error| error.severity >= mildest && error.code != Code::FalseArithmetic);
        let audits =
            document.pages.par_iter().map(|page| page.audit(&document.config.given, None, true));
        let of_papers =
            document.papers.texts.par_iter().map(|text| text.audit(&document.config.given, true));
        let Audit { checked, given, findings, skipped } =
            audits.chain(of_papers).reduce(Audit::default, Audit::add);
        let (unchecked, passed) = (findings.len(), skipped.len());
        let totals = format!("{checked} checked, {given} given, {unchecked} unchecked");
        let mut findings: Vec<_> =
            findings.into_iter().chain(skipped.into_iter().filter(|_| self.all)).collect();
        findings.sort_by(|a, b| a.span.order().cmp(&b.span.order()));
        let text = match self.format {
            Format::Text => findings.iter().map(line).chain([format!("{totals}\n")]).collect(),
            Format::Html => {
                output::note(&totals);
                marked::html(&document).map_err(Error::from)?
            }
            Format::Json => {
                output::note(&totals);
                format!("{:#}\n", findings.iter().map(object).collect::<serde_json::Value>())
            }
        };
        let delivered = output::deliver(text.as_bytes(), None);
        if passed > 0 {
            let listed = if self.all { "" } else { "; `--all` lists them" };
            output::note(format_args!("skipped {}{listed}", counted(passed, "number")));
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
