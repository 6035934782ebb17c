//! `walecki record` and `walecki rerun`, the only commands that run the author's programs.

mod run;

use std::collections::BTreeMap;
use std::env;
use std::path::{Component, Path, PathBuf};

use super::{Failure, output};
use crate::catalog::{Files, Refusal};
use crate::diagnostic::{Diagnostic, Error, counted};
use crate::files::{Log, slashed};
use crate::records::{self, Contents, Lock, Status, lies_in};

/// Run your script, and note its inputs and outputs, so that a stale result fails the build
#[derive(clap::Args)]
#[command(after_help = "Examples:
  walecki record --in raw.csv --in analyse.py --out content/data/stats.csv -- python analyse.py
  walecki record --in logs --out content/data/times.csv -- sh -c 'grep -h time logs/* > content/data/times.csv'
  walecki record --forget content/data/stats.csv")]
pub struct Record {
    /// A file, folder or quoted pattern that the command reads. Repeat --in for each
    #[arg(long = "in", value_name = "PATH")]
    inputs: Vec<PathBuf>,
    /// A file or folder that the command writes. Repeat --out for each
    #[arg(long = "out", value_name = "PATH", required_unless_present = "forget")]
    outputs: Vec<PathBuf>,
    /// Remove the record of this output from walecki.lock, and run nothing
    #[arg(long, value_name = "PATH", conflicts_with_all = ["inputs", "outputs", "command"])]
    forget: Option<PathBuf>,
    /// The program and its arguments. For pipes or redirection, use sh -c '…'
    #[arg(last = true, required_unless_present = "forget")]
    command: Vec<String>,
}

impl Record {
    pub fn run(self) -> Result<(), Failure> {
        let folder = enter_project(Path::new("."))?;
        if let Some(path) = &self.forget {
            return Ok(forget(&from_root(&folder, path)?)?);
        }
        let unread = |paths: &[PathBuf]| -> Result<BTreeMap<_, _>, Refusal> {
            paths
                .iter()
                .map(|path| Ok((from_root(&folder, path)?, Contents::File(String::new()))))
                .collect()
        };
        let (inputs, outputs) = (unread(&self.inputs)?, unread(&self.outputs)?);
        let record =
            records::Record { command: self.command, folder: slashed(&folder), inputs, outputs };
        if let Some(path) = record.inputs.keys().find(|path| record.makes(path)) {
            let message = format!("{path} is both an input and an output");
            return Err(Refusal::call(message).hint("write the result to a different file").into());
        }
        Ok(run::and_record(record)?)
    }
}

/// Refuses a result whose `log` has an output of a stale record.
pub fn check_read(files: &Files, log: &Log) -> Result<(), Failure> {
    let was_read = |path: &str| log.opened().any(|read| read.starts_with(files.root().join(path)));
    let diagnostics =
        if was_read(records::FILE) { records::diagnostics(files, was_read) } else { Vec::new() };
    let (warnings, diagnostics): (Vec<_>, _) =
        diagnostics.into_iter().partition(Diagnostic::is_warning);
    warnings.iter().for_each(output::note);
    Ok(Error::unless_empty(diagnostics)?)
}

fn forget(path: &str) -> Result<(), Refusal> {
    run::update(|all| {
        let at = all.iter().position(|record| record.makes(path));
        let record =
            all.remove(at.ok_or_else(|| Refusal::call(format!("no record makes {path}")))?);
        output::note(format_args!("forgot how {} was made", record.products()));
        Ok(())
    })
}

/// Run the recorded commands whose inputs or outputs have changed
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  walecki rerun\n  walecki rerun notes --dry-run")]
pub struct Rerun {
    /// The project folder
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Only show what would run, and exit with 1 if anything would
    #[arg(long)]
    dry_run: bool,
}

impl Rerun {
    pub fn run(self) -> Result<(), Failure> {
        enter_project(&self.dir)?;
        let files = Files::anywhere();
        let lock = Lock::load(&files)?;
        let mut stale: Vec<&records::Record> = Vec::new();
        for record in lock.records() {
            // Each is compared only now, as one before it may have made the same file again.
            let status = Status::of(&files, &lock, record);
            let waits = stale.iter().find(|earlier| self.dry_run && record.needs(earlier));
            let reason = match (status.changes.first(), waits) {
                (Some((path, change)), _) => format!("{path} {change}"),
                (None, Some(earlier)) => {
                    format!("{} may change", earlier.products())
                }
                (None, None) if let Some(script) = &status.unlisted => {
                    format!("{script} is not among the inputs")
                }
                (None, None) => continue,
            };
            stale.push(record);
            if self.dry_run {
                output::note(format_args!("{reason}:\n$ {}", record.shell()));
            } else {
                output::note(format_args!("{reason}:"));
                self.repeat(&lock, record)?;
            }
        }
        let (all, count) = (counted(lock.records().len(), "record"), stale.len());
        output::note(format_args!(
            "{all}, {count} {}",
            if self.dry_run { "stale" } else { "run again" }
        ));
        if self.dry_run && count > 0 { Err(Failure::Input) } else { Ok(()) }
    }

    /// First makes any input that an earlier record made, and that is no longer there.
    fn repeat(&self, lock: &Lock, record: &records::Record) -> Result<(), Refusal> {
        for earlier in lock.records().iter().filter(|earlier| record.needs(earlier)) {
            if earlier.outputs.keys().any(|path| !Path::new(path).exists()) {
                self.repeat(lock, earlier)?;
            }
        }
        run::and_record(record.clone())
    }
}

/// Moves to the root of the project that `start` is in, and gives the way back from there.
fn enter_project(start: &Path) -> Result<PathBuf, Refusal> {
    let unreadable = |error| Refusal::call(format!("cannot read {}: {error}", start.display()));
    // On Windows, `canonicalize` gives a form that no typed path has, and that `cmd` cannot start in.
    let start = dunce::canonicalize(start).map_err(unreadable)?;
    let marks =
        [records::FILE, "content", "walecki.toml", "book.toml", "mkdocs.yml", "_quarto.yml"];
    // A repository's root ends the search, and so does the lack of any project above.
    let is_root =
        |folder: &&Path| marks.iter().chain(&[".git"]).any(|mark| folder.join(mark).exists());
    let root = start
        .ancestors()
        .find(is_root)
        .filter(|root| marks.iter().any(|mark| root.join(mark).exists()));
    let root = root.unwrap_or(&start);
    env::set_current_dir(root).map_err(unreadable)?;
    Ok(start.strip_prefix(root).unwrap_or(&start).into())
}

/// The one spelling of a path that was typed in `folder`. Links are kept, as they may be what is the
/// same on every machine.
fn from_root(folder: &Path, typed: &Path) -> Result<String, Refusal> {
    let root = env::current_dir().map_err(Refusal::call)?;
    let mut path = PathBuf::new();
    for part in root.join(folder).join(typed).components() {
        if part == Component::ParentDir {
            path.pop();
        } else {
            path.push(part);
        }
    }
    let path = match path.strip_prefix(&root) {
        Ok(inside) => slashed(inside),
        Err(_) if typed.is_absolute() => slashed(&path),
        Err(_) => {
            let (up, above) = root
                .ancestors()
                .enumerate()
                .find(|(_, ancestor)| path.starts_with(ancestor))
                .expect("the top is shared");
            "../".repeat(up) + &slashed(path.strip_prefix(above).unwrap_or(&path))
        }
    };
    if path.is_empty() || lies_in(&path, records::FILE) {
        return Err(Refusal::call(format!("{} changes with every record", typed.display()))
            .hint("name the files and folders that the command uses"));
    }
    Ok(path)
}
