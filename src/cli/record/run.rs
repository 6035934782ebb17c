//! Running one command, in the project's root, and recording it if all went as it was declared.
//!
//! The lock is written only after that, whole, so a command that fails or is interrupted leaves it
//! as it was.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, SystemTime};

use itertools::Itertools;

use crate::catalog::{Files, Refusal};
use crate::cli::output::note;
use crate::files::Unread;
use crate::output::disk;
use crate::records::{self, Contents, Lock, Record};

/// Only the paths of the record's files matter. Their hashes are taken here.
pub fn and_record(record: Record) -> Result<(), Refusal> {
    let replace = |all: &mut Vec<Record>, new: Record| {
        let shares = |old: &Record| {
            old.outputs.keys().any(|output| new.makes(output))
                || new.outputs.keys().any(|output| old.makes(output))
        };
        let replaced: Vec<Record> = all.extract_if(.., |old| shares(old)).collect();
        all.push(new);
        replaced
    };
    // What would be refused afterwards is refused before the command has taken its time.
    let mut trial = Lock::load(&Files::anywhere())?.records().to_vec();
    replace(&mut trial, record.clone());
    Lock::new(trial).map_err(Refusal::call)?;

    let inputs = |when: &str| hashes(record.inputs.keys(), |file| record.makes(file), when);
    let before = inputs("cannot be read as an input")?;
    // A file that the command names, and leaves as it is, is an input too.
    let named = record.unlisted(&Files::anywhere());
    let named_times = named.iter().map(|path| times(path).next()).collect_vec();
    let written =
        || -> BTreeMap<_, _> { record.outputs.keys().flat_map(|path| times(path)).collect() };
    let earlier = written();
    // File times are coarse, and an output must be seen to be written after it last was.
    let tick = Duration::from_millis(20);
    let named_only = named_times.iter().flatten().map(|(_, time)| time);
    if earlier.values().chain(named_only).any(|time| time.elapsed().is_ok_and(|age| age < tick)) {
        std::thread::sleep(tick);
    }
    execute(&record)?;

    let nothing = |message: String| Refusal::input(format!("{message}, so nothing is recorded"));
    let later = written();
    let is_new =
        |file: &PathBuf| later.get(file).is_some_and(|time| earlier.get(file) != Some(time));
    let unwritten = |path: &str| {
        nothing(format!("the command did not write {path}"))
            .hint("every file of an output must be written by this run; remove an old one first")
    };
    let has_new = |path: &&String| later.keys().any(|file| file.starts_with(path) && is_new(file));
    if let Some(path) = record.outputs.keys().find(|path| !has_new(path)) {
        return Err(unwritten(path));
    }
    let after = inputs("was an input, and is gone")?;
    if let Some((path, _)) = before.iter().find(|(path, hashes)| after.get(*path) != Some(hashes)) {
        return Err(nothing(format!("the input {path} changed while the command ran")));
    }
    let outputs = hashes(record.outputs.keys(), |_| false, "cannot be read as an output")?;
    for (path, contents) in &outputs {
        let Contents::Folder(files) = contents else { continue };
        if let Some(old) = files.keys().find(|name| !is_new(&Path::new(path).join(name))) {
            return Err(unwritten(&format!("{path}/{old}")));
        }
    }
    let untouched =
        named.iter().zip(named_times).filter(|(path, time)| times(path).next() == *time);
    let added = hashes(untouched.map(|(path, _)| path), |_| false, "cannot be read as an input")?;
    added
        .keys()
        .for_each(|path| note(format_args!("{path} is an input too, as the command names it")));
    let record = Record { inputs: before.into_iter().chain(added).collect(), outputs, ..record };
    update(|all| {
        let replaced = replace(all, record.clone());
        for path in replaced
            .iter()
            .flat_map(|old| old.outputs.keys())
            .filter(|output| !record.makes(output))
        {
            note(format_args!(
                "warning: {path} is no longer recorded, because this record replaces the one that made it"
            ));
        }
        Ok(())
    })?;
    note(format_args!("recorded {}", record.products()));
    Ok(())
}

fn execute(record: &Record) -> Result<(), Refusal> {
    note(format_args!("$ {}", record.shell()));
    let (program, folder) = (&record.command[0], Path::new(".").join(&record.folder));
    // Whether `./a.sh` starts from the old folder or the new one differs between systems.
    let path = if program.contains(std::path::is_separator) {
        std::path::absolute(folder.join(program)).ok()
    } else {
        None
    };
    let status = Command::new(path.unwrap_or(program.into()))
        .args(&record.command[1..])
        .current_dir(folder)
        .status();
    match status {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => {
            Err(Refusal::input(format!("the command failed ({status}), so nothing is recorded")))
        }
        Err(error) => Err(Refusal::call(format!("cannot run `{program}`: {error}")).hint(
            "give the program and its arguments as separate words; for `>` or `|`, use `sh -c '…'`",
        )),
    }
}

fn hashes<'a>(
    paths: impl Iterator<Item = &'a String>,
    skips: impl Fn(&str) -> bool,
    failure: &str,
) -> Result<BTreeMap<String, Contents>, Refusal> {
    let hash = |path: &String| match records::contents(&Files::anywhere(), path, &skips) {
        Ok(contents) => Ok((path.clone(), contents)),
        Err(Unread::Failed(cause)) => Err(Refusal::call(format!("{path} {failure}: {cause}"))),
        Err(_) => Err(Refusal::call(format!("{path} {failure}: it is absent"))),
    };
    paths.map(hash).collect()
}

/// When a file, or each file in a folder, was last written.
fn times(path: &str) -> impl Iterator<Item = (PathBuf, SystemTime)> + use<> {
    let files = walkdir::WalkDir::new(path).follow_links(true).into_iter().flatten();
    files.filter_map(|file| {
        let about = file.path().metadata().ok().filter(|about| about.is_file())?;
        // `cp -p` and `rsync` set the time of modification back, but cannot set this one.
        #[cfg(unix)]
        let changed = {
            use std::os::unix::fs::MetadataExt;
            let since = Duration::new(about.ctime().try_into().ok()?, about.ctime_nsec() as u32);
            Some(SystemTime::UNIX_EPOCH + since)
        };
        #[cfg(not(unix))]
        let changed = about.modified().ok();
        Some((file.into_path(), changed?))
    })
}

/// Changes the records as they are now, for other commands may have ended while this one ran.
pub fn update(change: impl FnOnce(&mut Vec<Record>) -> Result<(), Refusal>) -> Result<(), Refusal> {
    // The folder is what is locked, as the file is replaced. Not every system can lock one.
    let _turn = File::open(".").and_then(|folder| folder.lock().map(|()| folder));
    let mut all = Lock::load(&Files::anywhere())?.records().to_vec();
    change(&mut all)?;
    let text = Lock::new(all).map_err(Refusal::call)?.to_string();
    let file = Path::new(records::FILE);
    disk::replace(file, text.as_bytes()).map_err(disk::unwritable(file))
}
