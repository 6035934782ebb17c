//! Arguments and output: the one place where the topics meet publishing.
//!
//! Results go to standard output; evidence, progress and errors go to standard error.

mod audit;
mod deploy;
mod diff;
mod export;
mod failure;
mod figure;
mod fix;
mod folder;
mod link;
mod list;
mod output;
#[cfg(test)]
mod preview_tests;
mod record;
mod replace;
mod report;
mod search;
mod show;
mod site;
mod sudoku;
mod threads;
mod verify;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::catalog::{Catalog, Entry};
use crate::{data, topics};
use failure::Failure;

/// Checks the numbers in a paper or a site against their data, and builds sites and reports.
#[derive(Parser)]
#[command(name = "walecki", version = env!("BUILT_VERSION"), max_term_width = 100)]
#[command(after_help = "Examples:
  walecki link paper/main.tex                 Compare a paper's tables with your data files
  walecki new notes && walecki serve notes    Start a site, and preview it
  walecki build --lenient                     Build an mdBook, MkDocs or Quarto project
  walecki show designs.find shape=P4xP4 -o five-grids.pdf

Exit status:
  0  Success
  1  A check failed, or the input is invalid
  2  The arguments are wrong, or a file cannot be read or written")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// The format of errors and warnings. json and github are printed on standard output
    #[arg(long, global = true, value_name = "F", default_value = "text", display_order = 100)]
    #[arg(value_parser = ["text", "json", "github"])]
    message_format: String,
}

#[derive(Subcommand)]
enum Command {
    Build(site::Build),
    Check(site::Check),
    Audit(audit::Arguments),
    Link(link::Arguments),
    Diff(diff::Arguments),
    Serve(site::Serve),
    Deploy(deploy::Arguments),
    New(site::New),
    List(list::Arguments),
    Show(show::Arguments),
    Record(record::Record),
    Rerun(record::Rerun),
    Verify(verify::Arguments),
    Search(search::Arguments),
    Export(export::Arguments),
    Report(report::Arguments),
    #[command(subcommand)]
    Sudoku(sudoku::Command),
    /// Print a tab-completion script for your shell
    #[command(after_help = "Example:\n  source <(walecki completions bash)")]
    Completions {
        /// The shell that you use
        shell: clap_complete::Shell,
    },
}

/// Runs the `walecki` command line, with `entries` beside the built-in results.
pub fn run(entries: &[Entry]) -> ExitCode {
    let Arguments { command, message_format } = Arguments::parse();
    output::set_message_format(&message_format);
    match dispatch(command, entries) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

fn dispatch(command: Command, entries: &[Entry]) -> Result<(), Failure> {
    let data = data::ENTRIES.iter().map(|&entry| entry.reading_tables());
    let catalog = Catalog::new(data.chain(topics::entries()).chain(entries.iter().copied()))?;
    match command {
        Command::Build(arguments) => arguments.run(&catalog),
        Command::Check(arguments) => arguments.run(&catalog),
        Command::Audit(arguments) => arguments.run(&catalog),
        Command::Link(arguments) => arguments.run(&catalog),
        Command::Diff(arguments) => arguments.run(&catalog),
        Command::Serve(arguments) => arguments.run(&catalog),
        Command::Deploy(arguments) => arguments.run(&catalog),
        Command::New(arguments) => arguments.run(),
        Command::List(arguments) => arguments.run(&catalog),
        Command::Show(arguments) => arguments.run(&catalog),
        Command::Record(arguments) => arguments.run(),
        Command::Rerun(arguments) => arguments.run(),
        Command::Verify(arguments) => arguments.run(),
        Command::Search(arguments) => arguments.run(),
        Command::Export(arguments) => arguments.run(&catalog),
        Command::Report(arguments) => arguments.run(&catalog),
        Command::Sudoku(command) => command.run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "walecki", &mut script);
            output::deliver(&script, None)
        }
    }
}
