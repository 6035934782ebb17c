//! Tells which paths have changed, once whoever changes them has finished.
//!
//! The folder of pages, its mounts and `templates/` are watched whole. Elsewhere only what a build
//! has read is, so that a paper beside the site sets off nothing. Every path is real, as in a [`Log`].

use std::collections::BTreeSet;
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, ModifyKind};
use notify::{Config, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode};
use notify::{Result, Watcher as _};

use crate::files::address::is_ignored;
use crate::files::{Files, Log};

/// Only Linux tells when a writer closes its file.
const SEES_CLOSING: bool = cfg!(target_os = "linux");
/// A save is over after so long a silence.
const QUIET: Duration = Duration::from_millis(if SEES_CLOSING { 1 } else { 15 });
/// The longest wait for a file that is open or empty, or for silence.
pub const PATIENCE: Duration = Duration::from_millis(300);

pub struct Watcher {
    watcher: RecommendedWatcher,
    events: Receiver<Result<Event>>,
    whole: Vec<PathBuf>,
    /// The other paths that were read, and the folders above them.
    others: BTreeSet<PathBuf>,
    /// The folders that were listed.
    listed: BTreeSet<PathBuf>,
    /// The changes that are yet to be taken.
    changed: BTreeSet<PathBuf>,
    /// Those of them that were written to, and not yet closed.
    open: BTreeSet<PathBuf>,
    root: PathBuf,
    fence: PathBuf,
}

impl Watcher {
    pub fn new(files: &Files) -> Result<Self> {
        let (sender, events) = mpsc::channel();
        let config = Config::default()
            .with_follow_symlinks(false)
            .with_event_kinds(EventKindMask::CORE | EventKindMask::ACCESS_CLOSE);
        let watcher = RecommendedWatcher::new(sender, config)?;
        let (root, fence) = (files.root().to_owned(), files.fence().to_owned());
        let (whole, others, listed, changed, open) = Default::default();
        let mut new = Self { watcher, events, whole, others, listed, changed, open, root, fence };
        new.follow(files, &Log::default())?;
        Ok(new)
    }

    /// Watches the folder of pages, which a change to the settings may move, and what a build has
    /// read. Gives the paths that may have changed before they were watched.
    pub fn follow(&mut self, files: &Files, log: &Log) -> Result<Vec<PathBuf>> {
        let real = |folder: String| {
            let path: PathBuf = self.root.join(folder).components().collect();
            path.canonicalize().ok().filter(|real| real.starts_with(&self.fence)).unwrap_or(path)
        };
        let whole = Vec::from_iter(files.page_sources().chain(["templates".into()]).map(real));
        let mut new: Vec<PathBuf> =
            whole.iter().filter(|folder| !self.whole.contains(folder)).cloned().collect();
        if whole != self.whole {
            self.whole = whole;
            self.watch_below(&self.fence.clone())?;
        }
        let above = self.whole.iter().filter_map(|folder| folder.parent());
        let read = log.paths().filter(|path| !self.is_in_whole(path)).chain(above);
        let is_new = |path: &&Path| path.starts_with(&self.fence) && !self.others.contains(*path);
        let others: BTreeSet<PathBuf> =
            read.flat_map(Path::ancestors).filter(is_new).map(PathBuf::from).collect();
        others.iter().try_for_each(|path| self.watch(path))?;
        self.others.extend(others.iter().cloned());
        new.extend(others);
        // Whatever is put in a new folder at once may be there before its watch is.
        new.extend(log.listed().map(PathBuf::from).filter(|path| self.listed.insert(path.clone())));
        Ok(new)
    }

    /// Watches each folder that is wanted at this path or below it.
    fn watch_below(&mut self, path: &Path) -> Result<()> {
        let later = self.others.range::<Path, _>((Bound::Included(path), Bound::Unbounded));
        let others = later.take_while(|other| other.starts_with(path));
        let whole = self.whole.iter().filter(|whole| whole.starts_with(path));
        let folders: Vec<PathBuf> = others.chain(whole).cloned().collect();
        folders.iter().try_for_each(|folder| self.watch(folder))
    }

    fn watch(&mut self, path: &Path) -> Result<()> {
        if !path.symlink_metadata().is_ok_and(|about| about.is_dir()) {
            return Ok(());
        }
        let mode = match self.whole.iter().any(|whole| whole == path) {
            true => RecursiveMode::Recursive,
            false if self.whole.iter().any(|whole| path.starts_with(whole)) => return Ok(()),
            false => RecursiveMode::NonRecursive,
        };
        match self.watcher.watch(path, mode) {
            // A folder that has just gone, or may not be read, is left to the one above it.
            Err(_) if path.read_dir().is_err() => Ok(()),
            outcome => outcome,
        }
    }

    fn is_in_whole(&self, path: &Path) -> bool {
        let mut inside = self.whole.iter().filter_map(|folder| path.strip_prefix(folder).ok());
        inside.any(|path| !path.iter().any(|name| is_ignored(name.as_ref())))
    }

    fn matters(&self, path: &Path) -> bool {
        let is_listed = path.parent().is_some_and(|folder| self.listed.contains(folder));
        self.others.contains(path) || self.is_in_whole(path) || (is_listed && !is_ignored(path))
    }

    /// Tells whether the event matters.
    fn note(&mut self, event: Result<Event>) -> bool {
        let Some(event) = event.ok().filter(|event| !event.need_rescan()) else {
            self.changed.insert(self.fence.clone());
            return true;
        };
        let paths: Vec<_> = event.paths.into_iter().filter(|path| self.matters(path)).collect();
        for path in &paths {
            match event.kind {
                EventKind::Modify(ModifyKind::Data(_)) if SEES_CLOSING => {
                    self.open.insert(path.clone());
                }
                EventKind::Access(AccessKind::Close(_))
                | EventKind::Modify(ModifyKind::Name(_))
                | EventKind::Remove(_) => _ = self.open.remove(path),
                _ => {}
            }
            self.changed.insert(path.clone());
        }
        !paths.is_empty()
    }

    /// Tells whether a further change comes within this time.
    pub fn hears(&mut self, within: Duration) -> bool {
        let end = Instant::now() + within;
        let left = || end.saturating_duration_since(Instant::now());
        while let Ok(event) = self.events.recv_timeout(left()) {
            if self.note(event) {
                return true;
            }
        }
        false
    }

    /// Blocks until something has changed.
    pub fn wait(&mut self) -> Result<()> {
        while self.changed.is_empty() {
            let event = self.events.recv();
            self.note(event.map_err(|_| notify::Error::generic("the watcher stopped"))?);
        }
        Ok(())
    }

    /// Gathers the steps of a save, until it is over or the time is.
    pub fn settle(&mut self, end: Instant) {
        while let Some(left) = end.checked_duration_since(Instant::now()) {
            let goes_on = self.hears(QUIET) || (self.is_saving(&[]) && self.hears(left));
            if !goes_on {
                return;
            }
        }
    }

    /// Whether one of the changes, or of these, seems half done. Many editors empty a file and then fill it.
    pub fn is_saving(&self, earlier: &[PathBuf]) -> bool {
        let is_empty =
            |path: &PathBuf| path.metadata().is_ok_and(|it| it.is_file() && it.len() == 0);
        !self.open.is_empty() || self.changed.iter().chain(earlier).any(is_empty)
    }

    /// The changes so far, which are left to be taken.
    pub fn changes(&mut self) -> Vec<PathBuf> {
        while let Ok(event) = self.events.try_recv() {
            self.note(event);
        }
        self.changed.iter().cloned().collect()
    }

    pub fn add_changes(&mut self, paths: Vec<PathBuf>) {
        self.changed.extend(paths);
    }

    /// Takes the changes. A folder among them may be a new one under an old name, so it is watched again.
    pub fn take(&mut self) -> Result<Vec<PathBuf>> {
        let changed = Vec::from_iter(std::mem::take(&mut self.changed));
        self.open.clear();
        changed.iter().try_for_each(|path| self.watch_below(path))?;
        Ok(changed)
    }
}
