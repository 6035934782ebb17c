//! How a recorded file was made, as the result `records.PATH`, to which its values and figures lead.

use crate::catalog::{Call, Entry, Fact, Files, Finding, Query, Refusal, Table, Value, literal};
use crate::diagnostic::counted;
use crate::records::{self, Contents, Lock, Record};

pub const ENTRY: Entry =
    Entry::new("records.*", "The command that made a file, as walecki.lock has it", record)
        .named_by(names);

/// Only what is published anyway gets a page unasked.
fn names(files: &Files) -> Vec<String> {
    let Ok(lock) = Lock::load(files) else { return Vec::new() };
    let outputs = lock.records().iter().flat_map(|record| record.outputs.keys());
    outputs.filter(|path| path.starts_with(&files.content(""))).cloned().collect()
}

/// The evidence for a value from the file at `path`, and the result that shows its record.
/// A stale record is a fault of the whole build, and here only earns nothing.
pub fn evidence(files: &Files, path: &str) -> (Fact, Option<Query>) {
    let lock = Lock::load(files).unwrap_or_default();
    match lock.maker(path).filter(|record| records::fresh(files, &lock, record)) {
        Some(record) => (Fact::recorded("", path, &record.shell()), Some(query(record, path))),
        None => (Fact::reported("", path), None),
    }
}

fn query(record: &Record, path: &str) -> Query {
    let outputs = record.outputs.keys();
    let output = outputs.clone().find(|own| records::lies_in(path, own)).or(outputs.min());
    Query {
        name: format!("records.{}", output.expect("a record has an output")),
        arguments: Vec::new(),
    }
}

fn record(call: &Call) -> Result<Finding, Refusal> {
    let (lock, path) = (Lock::load(call.files())?, &call.query().name["records.".len()..]);
    let outputs = lock.records().iter().flat_map(|record| record.outputs.keys());
    let unknown = || Refusal::unknown(records::FILE, "output", path, outputs.map(String::as_str));
    let record = lock.maker(path).ok_or_else(unknown)?;
    let (evidence, _) = evidence(call.files(), path);
    let mut table = Table::new(["file", "role", "SHA-256"]);
    for (role, files) in [("input", &record.inputs), ("output", &record.outputs)] {
        for (path, contents) in files {
            let digest = match contents {
                Contents::File(digest) => format!("{}…", &digest[..16]),
                Contents::Folder(files) => format!("of {}", counted(files.len(), "file")),
            };
            table.row([path, role, &digest].map(|text| evidence.with(Value::from(text)).into()));
        }
    }
    let command = super::fenced("sh", &record.shell());
    let finding = Finding::tabular(format!("How {} was made", literal(path)), table)
        .statement(format!(
            "The author ran this command, and recorded what it read and wrote.\n\n{command}"
        ))
        .method(
            "A build does not run the command. It compares each file that it has with its hash in \
             walecki.lock, and stops if one differs. `walecki rerun` runs the command again.",
        );
    let earlier = lock.records().iter().filter(|other| record.needs(other));
    Ok(earlier.fold(finding, |finding, other| finding.source(query(other, ""))))
}
