//! Whether a record's files are still what they were.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::{EitherOrBoth, Itertools};
use rayon::prelude::*;

use super::{Contents, FILE, Lock, Record, lies_in};
use crate::diagnostic::{Code, Diagnostic, counted};
use crate::files::log::FileKind;
use crate::files::{Files, Unread};

const RERUN: &str = "run `walecki rerun`";

/// How one record's own files differ from what it recorded.
#[derive(Default)]
pub struct Status {
    /// Each file that differs, with what has happened to it.
    pub changes: Vec<(String, String)>,
    /// Each file or folder that cannot be compared, and why.
    pub unread: Vec<(String, Unread)>,
}

/// What is at a path now. A folder leaves out hidden files, Python's caches, the lock, and the
/// files for which `skips` holds. One without files is absent, as Git would have it.
pub fn contents(
    files: &Files,
    path: &str,
    skips: impl Fn(&str) -> bool,
) -> Result<Contents, Unread> {
    if files.look(path).is_none_or(|(_, kind)| kind != FileKind::Folder) {
        return files.digest(path).map(Contents::File);
    }
    if files.real(path).is_err() {
        return Err(Unread::Outside);
    }
    let mut names = files.below(path);
    names.retain(|name| !name.split('/').any(|part| part == "__pycache__" || part == FILE));
    names.retain(|name| !skips(&format!("{path}/{name}")));
    let digest = |name: String| Ok((files.digest(&format!("{path}/{name}"))?, name));
    let digests: Vec<Result<_, Unread>> = names.into_par_iter().map(digest).collect();
    let digests: BTreeMap<_, _> =
        digests.into_iter().map_ok(|(digest, name)| (name, digest)).try_collect()?;
    if digests.is_empty() { Err(Unread::Absent) } else { Ok(Contents::Folder(digests)) }
}

impl Status {
    pub fn of(files: &Files, lock: &Lock, record: &Record) -> Arc<Self> {
        let compare = |files: &Files| {
            let mut status = Self::default();
            for (path, recorded) in &record.inputs {
                match contents(files, path, |own| record.makes(own)) {
                    Ok(now) => status.compare(path, recorded, &now, "has changed"),
                    Err(unread) => status.unread(path, unread),
                }
            }
            for (path, recorded) in &record.outputs {
                // A large file between two steps may be left out of a clone, as the raw data is.
                let is_step = || {
                    lock.records()
                        .iter()
                        .any(|other| other.inputs.keys().any(|own| lies_in(own, path)))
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
        let Ok(status) = files.kept(&record.products(), compare);
        status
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
            Some((format!("{path}/{name}"), change.into()))
        }));
    }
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

/// Whether neither the record nor any that it needs is stale.
pub fn fresh(files: &Files, lock: &Lock, record: &Record) -> bool {
    chain(lock, record).into_iter().all(|own| Status::of(files, lock, own).changes.is_empty())
}

/// What is wrong with the records that make any of the `wanted` files, and warnings of what could
/// not be compared. A chain has one error, at its root, which names all that it makes stale.
pub fn diagnostics(files: &Files, wanted: impl Fn(&str) -> bool) -> Vec<Diagnostic> {
    const NAMED: usize = 5;
    let lock = match Lock::load(files) {
        Ok(lock) => lock,
        Err(refusal) => {
            return vec![refusal.in_file(FILE).into_diagnostic(Code::StaleRecord).fatal()];
        }
    };
    let ends = lock.records().iter().filter(|record| record.outputs.keys().any(|own| wanted(own)));
    let chains = ends.map(|record| chain(&lock, record)).collect_vec();
    let (mut diagnostics, mut unread) = (Vec::new(), BTreeMap::new());
    for record in lock.records() {
        let later = chains
            .iter()
            .filter(|chain| chain.contains(&record))
            .map(|chain| chain[0])
            .collect_vec();
        if later.is_empty() {
            continue;
        }
        let (status, command) = (Status::of(files, &lock, record), record.shell());
        unread
            .extend(status.unread.iter().map(|(path, why)| (path.clone(), (why.clone(), record))));
        for (at, (path, change)) in status.changes.iter().enumerate().take(NAMED) {
            let mut stale =
                later.iter().flat_map(|own| own.outputs.keys()).filter(|own| !lies_in(path, own));
            let stale = Some(stale.join(", ")).filter(|all| !all.is_empty());
            let mut message = format!("this file {change} since `{command}` was recorded");
            message.extend(stale.map(|all| format!(", which makes stale {all}")));
            if at + 1 == NAMED && status.changes.len() > NAMED {
                message += &format!("; {} too", counted(status.changes.len() - NAMED, "more file"));
            }
            let hint = match record.makes(path) {
                true => format!(
                    "{RERUN} to make it again, or keep it as it is with `walecki record --forget {path}`"
                ),
                false => RERUN.into(),
            };
            diagnostics.push(
                Diagnostic::in_file(Code::StaleRecord, files.name(path), message)
                    .hint(hint)
                    .fatal(),
            );
        }
    }
    diagnostics.extend(unread.into_iter().map(|(path, (why, record))| {
        let why = if why == Unread::Outside { "lies outside the project" } else { "is absent" };
        let message =
            format!("this {why}, so it is not compared with the record of `{}`", record.shell());
        Diagnostic::in_file(Code::StaleRecord, files.name(path), message).warning()
    }));
    diagnostics
}
