//! `walecki.lock`, format 1. It has a line for each file, in a fixed order, and no dates, so that
//! a diff shows just what changed.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use itertools::Itertools;
use toml::Spanned;
use toml::de::DeValue;

use super::{Contents, Record};
use crate::diagnostic::Refusal;
use crate::files::{Files, TomlFile};

pub const FILE: &str = "walecki.lock";
const FORMAT: &str = "1";

#[derive(Debug, Clone, Default)]
pub struct Lock {
    /// Each after those whose outputs it needs.
    records: Vec<Record>,
}

impl Lock {
    /// Refuses records that make one file, or that need each other.
    pub fn new(mut pending: Vec<Record>) -> Result<Self, String> {
        for [one, other] in pending.iter().array_combinations() {
            let mut shared = one.outputs.keys().chain(other.outputs.keys());
            if let Some(path) = shared.find(|path| one.makes(path) && other.makes(path)) {
                return Err(format!("two records make {path}"));
            }
        }
        pending.sort_by(|one, other| one.outputs.keys().cmp(other.outputs.keys()));
        let needed =
            |record: &Record| pending.iter().positions(|other| record.needs(other)).collect_vec();
        let (needs, mut order) = (pending.iter().map(needed).collect_vec(), Vec::new());
        let mut placed = vec![false; pending.len()];
        while order.len() < pending.len() {
            let waiting = placed.iter().positions(|placed| !placed);
            let Some(next) =
                waiting.clone().find(|&at| needs[at].iter().all(|&earlier| placed[earlier]))
            else {
                let products = waiting.map(|at| pending[at].products()).join(", ");
                return Err(format!("these would be made from each other in a circle: {products}"));
            };
            placed[next] = true;
            order.push(next);
        }
        Ok(Self { records: order.into_iter().map(|at| pending[at].clone()).collect() })
    }

    /// A project without the file has no records.
    pub fn load(files: &Files) -> Result<Arc<Self>, Refusal> {
        files.memoized(FILE, |files| match files.exists(FILE) {
            true => parse(&TomlFile::new(FILE, files.read(FILE)?)).map(Arc::new),
            false => Ok(Arc::default()),
        })
    }

    pub fn records(&self) -> &[Record] {
        &self.records
    }

    pub fn maker(&self, path: &str) -> Option<&Record> {
        self.records.iter().find(|record| record.makes(path))
    }
}

fn parse(file: &TomlFile) -> Result<Lock, Refusal> {
    let table = file.table()?.into_inner();
    let written =
        table.get("format").map(|format| (format.span().start, &file.text()[format.span()]));
    match written {
        Some((_, FORMAT)) => {}
        Some((at, other)) if other.parse::<u64>().is_ok_and(|number| number > 1) => {
            let message =
                format!("this lock has format {other}, and this walecki reads format {FORMAT}");
            return Err(file.error(at, message).hint("install a newer walecki"));
        }
        _ => {
            file.check_keys(&table, &["format", "record"])?;
            let at = written.map_or(0, |(at, _)| at);
            return Err(file.error(at, format!("the lock needs the line `format = {FORMAT}`")));
        }
    }
    file.check_keys(&table, &["format", "record"])?;
    let records = table.get("record").map_or(Ok(&[][..]), |all| {
        let list = all.get_ref().as_array().map(|list| &list[..]);
        list.ok_or_else(|| file.error(all.span().start, "each record starts with `[[record]]`"))
    })?;
    let records = records.iter().map(|value| record(file, value)).try_collect()?;
    Lock::new(records).map_err(|message| Refusal::input(message).in_file(FILE))
}

fn record(file: &TomlFile, value: &Spanned<DeValue>) -> Result<Record, Refusal> {
    let wrong = |value: &Spanned<DeValue>, message: &str| file.error(value.span().start, message);
    let table = value.get_ref().as_table().ok_or_else(|| wrong(value, "a record is a table"))?;
    file.check_keys(table, &["command", "folder", "in", "out"])?;
    let text = |value: &Spanned<DeValue>| value.get_ref().as_str().map(String::from);
    let command =
        table.get("command").ok_or_else(|| wrong(value, "this record has no `command`"))?;
    let words = command.get_ref().as_array().filter(|words| !words.is_empty());
    let words = words.and_then(|words| words.iter().map(text).collect());
    let digest = |value: &Spanned<DeValue>| {
        let is_digest = |digest: &String| {
            digest.len() == 64 && digest.bytes().all(|byte| byte.is_ascii_hexdigit())
        };
        let digest = text(value).filter(is_digest).map(|digest| digest.to_ascii_lowercase());
        digest.ok_or_else(|| wrong(value, "this is not a SHA-256 of 64 hexadecimal digits"))
    };
    let contents = |value: &Spanned<DeValue>| match value.get_ref().as_table() {
        None => digest(value).map(Contents::File),
        Some(files) => {
            let digests =
                files.iter().map(|(path, value)| Ok((path.get_ref().to_string(), digest(value)?)));
            digests.try_collect().map(Contents::Folder)
        }
    };
    let files = |key| -> Result<BTreeMap<_, _>, Refusal> {
        let Some(value) = table.get(key) else { return Ok(BTreeMap::new()) };
        let files = value.get_ref().as_table();
        let files =
            files.ok_or_else(|| wrong(value, "this must be a table of paths and their hashes"))?;
        files
            .iter()
            .map(|(path, value)| Ok((path.get_ref().to_string(), contents(value)?)))
            .collect()
    };
    let folder = table
        .get("folder")
        .map(|value| text(value).ok_or_else(|| wrong(value, "a folder is text")));
    let record = Record {
        command: words.ok_or_else(|| {
            wrong(command, r#"a command is a list of words, such as ["python", "a.py"]"#)
        })?,
        folder: folder.transpose()?.unwrap_or_default(),
        inputs: files("in")?,
        outputs: files("out")?,
    };
    if record.outputs.is_empty() {
        Err(wrong(value, "this record has no `out`"))
    } else {
        Ok(record)
    }
}

impl fmt::Display for Lock {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // A string of JSON is one of TOML, but for the one control character that it leaves bare.
        let quoted =
            |text: &str| serde_json::Value::from(text).to_string().replace('\x7f', "\\u007f");
        writeln!(
            f,
            "# Written by `walecki record`. Keep it under version control.\nformat = {FORMAT}"
        )?;
        for record in self.records.iter().sorted_by_key(|record| record.outputs.keys().next()) {
            let words = record.command.iter().map(|word| quoted(word)).join(", ");
            writeln!(f, "\n[[record]]\ncommand = [{words}]")?;
            if !record.folder.is_empty() {
                writeln!(f, "folder = {}", quoted(&record.folder))?;
            }
            for (side, files) in [("in", &record.inputs), ("out", &record.outputs)] {
                for (path, contents) in files {
                    let key = format!("{side}.{}", quoted(path));
                    match contents {
                        Contents::File(digest) => writeln!(f, "{key} = \"{digest}\"")?,
                        Contents::Folder(files) => {
                            files.iter().try_for_each(|(name, digest)| {
                                writeln!(f, "{key}.{} = \"{digest}\"", quoted(name))
                            })?
                        }
                    }
                }
            }
        }
        Ok(())
    }
}
