//! How a recorded file was made, as the result `records.PATH`, to which its values and figures lead.

use crate::catalog::{Call, Entry, Fact, Files, Finding, Query, Refusal, Table, Value, literal};
use crate::diagnostic::counted;
use crate::records::{self, Contents, Freshness, Lock, Record};

pub const ENTRY: Entry =
    Entry::new("records.*", "The command that made a file, as walecki.lock has it", record)
        .named_by(names);

/// Those of the outputs that a page may show.
fn names(files: &Files) -> Vec<String> {
    let Ok(lock) = Lock::load(files) else { return Vec::new() };
    let outputs = lock.records().iter().flat_map(|record| record.outputs.keys());
    outputs.filter(|path| path.starts_with(&files.content(""))).cloned().collect()
}

/// The evidence for a value from the file at `path`, and the result that shows its record.
/// A stale record is an error of the whole build, and here only earns nothing.
pub fn evidence(files: &Files, path: &str) -> (Fact, Option<Query>) {
    let lock = Lock::load(files).unwrap_or_default();
    let Some(record) = lock.maker(path) else { return (Fact::reported("", path), None) };
    let (name, command) = (records::public_path(path), record.public_command());
    let fact = match records::freshness(files, &lock, record) {
        Freshness::Fresh => Fact::recorded("", &name, &command),
        Freshness::Unconfirmed(why) => Fact::unconfirmed("", &name, &command, &why),
        Freshness::Stale => return (Fact::reported("", &name), None),
    };
    (fact, query(&lock, record, path))
}

/// The outputs that have this name in public, each with its record.
fn outputs<'a>(lock: &'a Lock, name: &str) -> impl Iterator<Item = (&'a String, &'a Record)> {
    let all = lock
        .records()
        .iter()
        .flat_map(|record| record.outputs.keys().map(move |path| (path, record)));
    all.filter(move |(path, _)| records::public_path(path) == name)
}

/// There is none for an outside file whose last part another shares.
fn query(lock: &Lock, record: &Record, path: &str) -> Option<Query> {
    let output = record.outputs.keys().find(|output| records::lies_in(path, output));
    let name = records::public_path(output.or(record.outputs.keys().next())?);
    let is_unique = outputs(lock, &name).count() == 1;
    is_unique.then(|| Query { name: format!("records.{name}"), arguments: Vec::new() })
}

fn record(call: &Call) -> Result<Finding, Refusal> {
    let (lock, name) = (Lock::load(call.files())?, &call.query().name["records.".len()..]);
    let path = outputs(&lock, name).next().map_or(name, |(path, _)| path);
    let all = lock.records().iter().flat_map(|record| record.outputs.keys());
    let unknown = || Refusal::unknown(records::FILE, "output", path, all.map(String::as_str));
    let record = lock.maker(path).ok_or_else(unknown)?;
    let (evidence, _) = evidence(call.files(), path);
    let mut table = Table::new(["file", "role", "SHA-256"]);
    for (role, files) in [("input", &record.inputs), ("output", &record.outputs)] {
        for (path, contents) in files {
            let digest = match contents {
                Contents::File(digest) => format!("{}…", &digest[..16]),
                Contents::Folder(files) => format!("of {}", counted(files.len(), "file")),
            };
            table.row(
                [&records::public_path(path), role, &digest]
                    .map(|text| evidence.with(Value::from(text)).into()),
            );
        }
    }
    let command = super::fenced("sh", &record.public_command());
    let finding = Finding::tabular(
        format!("How {} was made", literal(&records::public_path(path))),
        table,
    )
    .statement(format!(
        "The author ran this command, and recorded what it read and wrote.\n\n{command}"
    ))
    .method(
        "A build does not run the command. It compares each file that it has with its hash in \
             walecki.lock, and stops if one differs. `walecki rerun` runs the command again.",
    );
    let earlier = lock.records().iter().filter(|other| record.needs(other));
    Ok(earlier.filter_map(|other| query(&lock, other, "")).fold(finding, Finding::source))
}
