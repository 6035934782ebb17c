//! Logs file access. A handle has a stack of [`Log`]s, and writes to them all.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use itertools::Itertools;

use super::log::{Hash, Log, Seen};
use super::{Files, slashed};

const LOGGED: &str = "logging cannot panic";

/// Something that a computation read.
#[derive(Debug, Clone)]
pub struct Input {
    /// Its path from the root, or the pattern of its files.
    pub name: String,
    pub hash: Hash,
    /// The paths of the files that it stands for.
    pub files: Vec<String>,
}

impl Files {
    /// Returns a copy that logs its reads from now on.
    pub fn logging(&self) -> Self {
        let mut files = self.clone();
        files.logs = vec![Arc::default()];
        files
    }

    pub fn without_log(&self) -> Self {
        let mut files = self.clone();
        files.logs.clear();
        files
    }

    /// If not, as for the pages of a build, nothing is hashed.
    pub fn is_logging(&self) -> bool {
        !self.logs.is_empty()
    }

    /// Returns a copy with an empty log on top of the existing ones.
    pub fn logging_too(&self) -> Self {
        let mut files = self.clone();
        files.logs.push(Arc::default());
        files
    }

    /// Returns a copy with an empty read log. Logging stays off if it was off.
    pub fn logging_apart(&self) -> Cow<'_, Self> {
        let mut files = Cow::Borrowed(self);
        if self.is_logging() {
            files.to_mut().logs[self.logs.len() - 1] = Arc::default();
        }
        files
    }

    /// What was read since its log was last taken.
    pub fn take_log(&self) -> Log {
        let take = |log: &Arc<Mutex<Log>>| std::mem::take(&mut *log.lock().expect(LOGGED));
        self.logs.last().map(take).unwrap_or_default()
    }

    /// The files whose contents are in its log, in order.
    pub fn inputs(&self) -> Vec<Input> {
        let Some(log) = self.logs.last().map(|log| log.lock().expect(LOGGED)) else {
            return Vec::new();
        };
        let input = |(path, hash): (&Path, Hash)| {
            let name = slashed(path.strip_prefix(self.root()).unwrap_or(path));
            Input { files: vec![name.clone()], name, hash }
        };
        let mut inputs = log.read().sorted().dedup().map(input).collect_vec();
        let group = |(pattern, paths): (&String, &Arc<[String]>)| {
            let members = inputs.iter().filter(|input| paths.binary_search(&input.name).is_ok());
            let hash = Hash::of(members.map(|input| input.hash).join("\n").as_bytes());
            Input { name: pattern.clone(), hash, files: paths.to_vec() }
        };
        let groups = log.groups().map(group).collect_vec();
        inputs.retain(|input| {
            groups.iter().all(|group| group.files.binary_search(&input.name).is_err())
        });
        inputs.into_iter().chain(groups).sorted_by(|a, b| a.name.cmp(&b.name)).collect()
    }

    /// Makes one input of the files that a pattern matched, whose paths may be private. They are in order.
    pub fn group(&self, pattern: &str, paths: Vec<String>) {
        let Some(first) = paths.first().cloned() else { return };
        self.note(first, None, || Seen::Group(pattern.into(), paths.into()));
    }

    /// Logs again what an earlier computation read, when its result is used in place of reading.
    pub fn recall(&self, earlier: &Log) {
        self.logs.iter().for_each(|log| log.lock().expect(LOGGED).extend(earlier));
    }

    /// Logs what was seen at `path`, which led to `real` if it led anywhere.
    pub(super) fn note(
        &self,
        path: impl AsRef<Path>,
        real: Option<&Path>,
        seen: impl FnOnce() -> Seen,
    ) {
        if !self.is_logging() {
            return;
        }
        let (asked, mut log) = (self.root().join(&path), Log::default());
        let end = if real == Some(&asked) { asked } else { log.follow(self.root(), path.as_ref()) };
        log.add(real.map_or(end, PathBuf::from), seen());
        self.recall(&log);
    }
}
