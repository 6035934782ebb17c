//! `walecki link`

use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;

use super::folder::Folder;
use super::{Failure, output};
use crate::catalog::Catalog;
use crate::claims::{self, Block, TIES};
use crate::diagnostic::{Code, Diagnostic, Error, Source, Span, counted, in_order};
use crate::document;
use crate::link::{self, Difference, Linked};
use crate::output::disk;

/// Match a paper's tables to your data files, and list the cells that differ
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  walecki link paper/main.tex\n  walecki link paper/main.tex --write"
)]
pub struct Arguments {
    /// LaTeX or Markdown files [default: the project's manuscripts and pages]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Save the matches in claims.toml, so that `walecki check` checks those cells from now on
    #[arg(long)]
    write: bool,
}

fn place(span: &Span) -> String {
    let (file, line, column) = span.position();
    format!("{file}:{line}:{column}")
}

impl Arguments {
    pub fn run(self, catalog: &Catalog) -> Result<(), Failure> {
        let (document, mut diagnostics) = Folder::named(&self.files).resolve(catalog)?;
        // A cell that differs is reported below, and the rest is for `check` to say.
        diagnostics.retain(|one| one.code.hides_tables());
        let is_spared =
            |one: &Diagnostic| one.code == Code::MissingInput || !one.related.is_empty();
        let diagnostics =
            diagnostics.into_iter().map(|one| if is_spared(&one) { one.warning() } else { one });
        let mut warnings = Error::or_warnings(diagnostics.collect(), true)?;
        let (files, mut texts) = (document.files.sharing(), document.texts());
        let tables =
            texts.iter_mut().flat_map(|text| &mut text.blocks).filter_map(Block::table).count();

        let paths = link::paths(&files, &mut warnings);
        output::note(format_args!(
            "searching {} for the numbers of {}",
            counted(paths.len(), "data file"),
            counted(tables, "table")
        ));
        let style =
            ProgressStyle::with_template("{wide_bar} {pos}/{len}").expect("the template is fixed");
        let bar = ProgressBar::new((paths.len() + tables) as u64).with_style(style);
        let datasets = link::datasets(&files, &paths, &mut warnings, &|| bar.inc(1));
        let (mut all, mut offers) = (Vec::new(), String::new());
        for text in &mut texts {
            for table in text.blocks.iter_mut().filter_map(Block::table) {
                all.push(link::table(&text.path, table, &datasets, catalog, &files));
                bar.inc(1);
            }
            for finding in link::offers(&text.blocks, &datasets, &document.config.given) {
                offers.extend(
                    document::offered(&finding)
                        .map(|claim| format!("  {}: {claim}\n", place(&finding.span))),
                );
            }
        }
        bar.finish_and_clear();
        output::warn(&in_order(warnings));

        all.retain(|table| table.cells > 0);
        let mut report: String = all.iter().map(describe).collect();
        if !offers.is_empty() {
            report += &format!(
                "\nThese numbers in the prose equal one value of the data. Paste a claim if it is the one that you mean:\n{offers}"
            );
        }
        if offers.contains(r"\claim{") {
            report += "  LaTeX needs this line in the preamble: \\newcommand\\claim[2]{#1}\n";
        }
        let sum = |count: fn(&Linked) -> usize| all.iter().map(count).sum::<usize>();
        let (cells, tied) = (sum(|table| table.cells), sum(|table| table.tied));
        let differing = sum(|table| table.differences.len());
        report += &format!(
            "\n{tied} of {} tied, {differing} differ{}\n",
            counted(cells, "cell"),
            if differing == 1 { "s" } else { "" }
        );
        let ties = all.into_iter().flat_map(|table| table.ties).collect_vec();
        let delivered = output::deliver(report.trim_start().as_bytes(), None);
        if self.write && !ties.is_empty() {
            let old = files.exists(TIES).then(|| files.read(TIES)).transpose()?;
            let source = old.clone().map(|text| Source::new(files.name(TIES), text).into());
            let mut text = claims::with_ties(source, &ties).map_err(Error::from)?;
            if old.is_some_and(|old| old.contains("\r\n")) {
                text = text.replace('\n', "\r\n");
            }
            let path = files.root().join(TIES);
            disk::replace(&path, text.as_bytes()).map_err(disk::unwritable(&path))?;
            output::note(format_args!("added {} to {TIES}", counted(ties.len(), "line")));
        } else if !ties.is_empty() {
            output::note(format_args!(
                "`--write` saves {} in {TIES}",
                counted(ties.len(), "new tie")
            ));
        }
        if differing == 0 { delivered } else { Err(Failure::Input) }
    }
}

fn describe(table: &Linked) -> String {
    let Linked { name, span, cells, tied, .. } = table;
    let mut lines =
        vec![format!("{}: {name}: {tied} of {} tied", place(span), counted(*cells, "cell"))];
    lines.extend(table.sources.iter().map(|(path, count)| format!("  {count} to {path}")));
    lines.extend(table.reasons.iter().map(|reason| format!("  not tied: {reason}")));
    if !table.untied.is_empty() {
        lines.push(format!("  still unchecked: {}", table.untied.join(", ")));
    }
    for Difference { span, key, typed, value, query } in &table.differences {
        let place = place(span);
        lines.push(format!("  {place}: `{key}` differs: typed {typed}, but the data has {value}"));
        lines.push(format!("    {query}"));
    }
    lines.join("\n") + "\n"
}
