//! Whether a record's files have changed.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::{EitherOrBoth, Itertools};
use rayon::prelude::*;

use super::{Contents, FILE, Lock, Record, includes, lies_in, member, public_path};
use crate::diagnostic::{Code, Diagnostic, counted};
use crate::files::log::FileKind;
use crate::files::{Files, Glob, Unread};

const RERUN: &str = "run `walecki rerun`";
/// Any other file that a command names may be one that it writes, such as a log.
const SCRIPTS: [&str; 14] =
    ["sh", "bash", "py", "r", "rmd", "jl", "pl", "rb", "js", "mjs", "m", "do", "awk", "sql"];

/// How one record's own files differ from what it recorded.
#[derive(Default)]
pub struct Status {
    /// Each file that differs, with what has happened to it.
    pub changes: Vec<(String, String)>,
    /// Each file or folder that cannot be compared, and why.
    pub unread: Vec<(String, Unread)>,
    /// A script that the command names, and of which the record has no hash.
    pub unlisted: Option<String>,
}

/// What is at a path now. A folder leaves out hidden files, Python's caches, the lock, and the
/// files for which `skips` holds. One without files is absent, as Git would have it.
pub fn contents(
    files: &Files,
    path: &str,
    skips: impl Fn(&str) -> bool,
) -> Result<Contents, Unread> {
    let mut names = match files.look(path) {
        Some((_, FileKind::Folder)) if files.real(path).is_err() => return Err(Unread::Outside),
        Some((_, FileKind::Folder)) => files.below(path),
        None if Glob::is_pattern(path) => {
            let paths = Glob::new(path, |_| false).and_then(|glob| files.paths_matching(&glob));
            let paths = paths.map_err(|error| Unread::Failed(error.message))?;
            paths.iter().map(|path| format!("/{path}")).collect()
        }
        _ => return files.digest(path).map(Contents::File),
    };
    names.retain(|name| !name.split('/').any(|part| part == "__pycache__" || part == FILE));
    names.retain(|name| !skips(&member(path, name)));
    let digest = |name: String| Ok((files.digest(&member(path, &name))?, name));
    let digests: Vec<Result<_, Unread>> = names.into_par_iter().map(digest).collect();
    let digests: BTreeMap<_, _> =
        digests.into_iter().map_ok(|(digest, name)| (name, digest)).try_collect()?;
    if digests.is_empty() { Err(Unread::Absent) } else { Ok(Contents::Folder(digests)) }
}

impl Status {
    pub fn of(files: &Files, lock: &Lock, record: &Record) -> Arc<Self> {
        let compare = |files: &Files| {
            let is_script = |path: &String| {
                let ending = path.rsplit_once('.').map_or("", |(_, ending)| ending);
                SCRIPTS.iter().any(|script| script.eq_ignore_ascii_case(ending))
            };
            let unlisted = record.unlisted(files).into_iter().find(is_script);
            let mut status = Self { unlisted, ..Self::default() };
            for (path, recorded) in &record.inputs {
                match contents(files, path, |file| record.makes(file)) {
                    Ok(now) => status.compare(path, recorded, &now, "has changed"),
                    Err(unread) => status.unread(path, unread),
                }
            }
            for earlier in lock.records().iter().filter(|earlier| record.needs(earlier)) {
                status.compare_records(record, earlier);
            }
            for (path, recorded) in &record.outputs {
                // A large file between two steps may be left out of a clone, as the raw data is.
                let is_step = || {
                    lock.records().iter().any(|other| {
                        other.inputs.keys().any(|input| {
                            lies_in(input, path) || includes(input, path) && Glob::is_pattern(input)
                        })
                    })
                };
                match contents(files, path, |_| false) {
                    Ok(now) => status.compare(path, recorded, &now, "has been edited"),
                    Err(Unread::Absent) if !is_step() => {
                        status.changes.push((path.clone(), "has been removed".into()))
                    }
                    Err(unread) => status.unread(path, unread),
                }
            }
            Ok::<_, std::convert::Infallible>(Arc::new(status))
        };
        let Ok(status) = files.try_memoized(&record.products(), compare);
        status
    }

    /// Where an input cannot be read, the lock still tells whether its maker has since written another.
    fn compare_records(&mut self, record: &Record, earlier: &Record) {
        let (read, written) = (digests(&record.inputs), digests(&earlier.outputs));
        let is_unread = |path: &str| self.unread.iter().any(|(input, _)| includes(input, path));
        let paths = read.keys().chain(written.keys()).unique();
        let shared = paths.filter(|path| earlier.makes(path) && is_unread(path));
        let differing = shared.filter(|path| read.get(*path) != written.get(*path));
        let changes =
            differing.map(|path| (path.clone(), "has been made again".into())).collect_vec();
        self.changes.extend(changes);
    }

    /// Each file that was not compared, and why.
    fn gaps(&self) -> impl Iterator<Item = (&str, &'static str)> {
        let unread = self.unread.iter().map(|(path, why)| match why {
            Unread::Outside => (path.as_str(), "lies outside the project"),
            _ => (path.as_str(), "is absent"),
        });
        unread.chain(self.unlisted.iter().map(|path| (path.as_str(), "is not a recorded input")))
    }

    fn unread(&mut self, path: &str, unread: Unread) {
        match unread {
            Unread::Failed(cause) => {
                self.changes.push((path.into(), format!("has become unreadable ({cause})")))
            }
            unread => self.unread.push((path.into(), unread)),
        }
    }

    fn compare(&mut self, path: &str, recorded: &Contents, now: &Contents, changed: &str) {
        let (Contents::Folder(recorded), Contents::Folder(now)) = (recorded, now) else {
            return self.changes.extend((recorded != now).then(|| (path.into(), changed.into())));
        };
        let pairs = recorded.iter().merge_join_by(now, |one, other| one.0.cmp(other.0));
        self.changes.extend(pairs.filter_map(|pair| {
            let (name, change) = match pair {
                EitherOrBoth::Both(one, other) => (one.0, Some(changed).filter(|_| one != other)?),
                EitherOrBoth::Left((name, _)) => (name, "has been removed"),
                EitherOrBoth::Right((name, _)) => (name, "has been added"),
            };
            Some((member(path, name), change.into()))
        }));
    }
}

/// The digest of every file, by its path from the root.
fn digests(all: &BTreeMap<String, Contents>) -> BTreeMap<String, &String> {
    let files = all.iter().flat_map(|(path, contents)| match contents {
        Contents::File(digest) => vec![(path.clone(), digest)],
        Contents::Folder(files) => {
            files.iter().map(|(name, digest)| (member(path, name), digest)).collect()
        }
    });
    files.collect()
}

/// The record, and all whose outputs it needs, however far back.
fn chain<'a>(lock: &'a Lock, last: &'a Record) -> Vec<&'a Record> {
    let mut chain = vec![last];
    for record in lock.records().iter().rev() {
        if chain.iter().any(|later| later.needs(record)) {
            chain.push(record);
        }
    }
    chain
}

/// What comparing a record, and all that it needs, has shown.
pub enum Freshness {
    Fresh,
    /// Nothing differs, but something could not be compared. These words say what, and may be published.
    Unconfirmed(String),
    Stale,
}

pub fn freshness(files: &Files, lock: &Lock, record: &Record) -> Freshness {
    let all =
        chain(lock, record).into_iter().map(|record| Status::of(files, lock, record)).collect_vec();
    if all.iter().any(|status| !status.changes.is_empty()) {
        return Freshness::Stale;
    }
    let gap = all.iter().flat_map(|status| status.gaps()).next();
    gap.map_or(Freshness::Fresh, |(path, why)| {
        Freshness::Unconfirmed(format!("{} {why}", public_path(path)))
    })
}

/// What is wrong with the records that make any of the `wanted` files, and warnings of what could
/// not be compared. A chain has one error, at its root, which names all that it invalidates.
pub fn diagnostics(files: &Files, wanted: impl Fn(&str) -> bool) -> Vec<Diagnostic> {
    const NAMED: usize = 5;
    let lock = match Lock::load(files) {
        Ok(lock) => lock,
        Err(refusal) => {
            return vec![refusal.in_file(FILE).into_diagnostic(Code::StaleRecord).fatal()];
        }
    };
    let ends =
        lock.records().iter().filter(|record| record.outputs.keys().any(|output| wanted(output)));
    let chains = ends.map(|record| chain(&lock, record)).collect_vec();
    let (mut diagnostics, mut unread) = (Vec::new(), BTreeMap::new());
    for record in lock.records() {
        let later = chains.iter().filter(|chain| chain.contains(&record));
        let later = later.map(|chain| chain[0]).collect_vec();
        if later.is_empty() {
            continue;
        }
        let (status, command) = (Status::of(files, &lock, record), record.shell());
        unread.extend(status.gaps().map(|(path, why)| (path.to_owned(), (why, record))));
        for (at, (path, change)) in status.changes.iter().enumerate().take(NAMED) {
            let mut stale = later
                .iter()
                .flat_map(|record| record.outputs.keys())
                .filter(|output| !lies_in(path, output));
            let stale = Some(stale.join(", ")).filter(|all| !all.is_empty());
            let mut message = format!("this file {change} since `{command}` was recorded");
            message.extend(stale.map(|all| format!(", which invalidates {all}")));
            if at + 1 == NAMED && status.changes.len() > NAMED {
                message += &format!("; {} too", counted(status.changes.len() - NAMED, "more file"));
            }
            let hint = match record.makes(path) {
                true => format!(
                    "{RERUN} to make it again, or keep it as it is with `walecki record --forget {path}`"
                ),
                false => RERUN.into(),
            };
            let error = Diagnostic::in_file(Code::StaleRecord, files.name(path), message);
            diagnostics.push(error.hint(hint).fatal());
        }
    }
    diagnostics.extend(unread.into_iter().map(|(path, (why, record))| {
        let (command, products) = (record.shell(), record.products());
        let message = format!("this {why}, so it is not compared with the record of `{command}`");
        let hint = format!(
            "values from {products} have the evidence level `reported` instead of `recorded`"
        );
        let is_unlisted = !record.makes(&path) && !record.inputs.contains_key(&path);
        let hint = if is_unlisted { format!("{hint}, until you {RERUN}") } else { hint };
        Diagnostic::in_file(Code::StaleRecord, files.name(path), message).hint(hint).warning()
    }));
    diagnostics
}
