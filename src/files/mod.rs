//! File access. [`Files`] confines paths to the project, and logs everything that is read.

pub mod address;
mod digest;
mod glob;
mod listing;
pub mod log;
mod logging;
mod memo;
mod mounts;
mod patterns;
pub mod setting;
mod shell;
mod stream;
mod toml_file;

use std::fs;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

pub use address::is_ignored;
pub use digest::Unread;
pub use glob::{Glob, Match};
pub use log::Log;
pub use logging::Input;
pub use mounts::Mount;
pub use patterns::Patterns;
pub use shell::shell_word;
pub use toml_file::TomlFile;

use crate::diagnostic::{Code, Diagnostic, Refusal, Source};
use log::{FileKind, Hash, Seen};
use memo::Memo;
use setting::Setting;

/// The largest file that a computation reads, in bytes.
const LARGEST: u64 = 512 << 20;
/// The largest page, template, bibliography or settings file.
pub const LARGEST_SOURCE: u64 = 16 << 20;
/// In an output folder, the list of the files that walecki wrote there.
pub const MANIFEST: &str = ".walecki/manifest.json";
/// Where a site holds the files from outside the folder of pages, by their paths from the fence.
const BEYOND: &str = "_root/";

/// A project's folder, or for the command line every folder. Paths start at that folder, and
/// may climb above it as far as the fence.
#[derive(Debug, Clone)]
pub struct Files {
    /// With every link resolved, in a project.
    root: PathBuf,
    /// Nothing outside this folder is read. It is the root unless `--root` names a higher one.
    fence: PathBuf,
    /// The folder of pages: empty, or ending in `/`.
    pages: String,
    pub mounts: Arc<[Mount]>,
    /// The project's settings, and what was read for them.
    pub settings: Option<Arc<(Setting, Log)>>,
    /// The root as the user gave it, so that an editor can open the files that errors name.
    shown: PathBuf,
    /// The folder of the page that asks. Only the command line, which has none, may leave the root.
    folder: Option<String>,
    /// What is read goes into each of these. The last is this handle's own.
    logs: Vec<Arc<Mutex<Log>>>,
    shared: Option<Arc<Memo>>,
}

impl Files {
    /// For the command line, which may name any file.
    pub fn anywhere() -> Self {
        let (root, pages) = (PathBuf::from("."), "content/".into());
        Self {
            fence: root.clone(),
            root,
            pages,
            mounts: Arc::default(),
            settings: None,
            shown: PathBuf::new(),
            folder: None,
            logs: Vec::new(),
            shared: None,
        }
    }

    /// For the project in `folder`, which may also read what is under a higher `fence`.
    pub fn open(folder: &Path, fence: Option<&Path>) -> Result<Self, Refusal> {
        let real = |folder: &Path| {
            let real = folder.canonicalize();
            real.map_err(|error| {
                Refusal::call(format!("cannot read {}: {error}", folder.display()))
            })
        };
        let (root, fence) = (real(folder)?, real(fence.unwrap_or(folder))?);
        if !root.starts_with(&fence) {
            let message = format!("--root {} does not contain {}", fence.display(), root.display());
            return Err(Refusal::call(message).hint("name the project's folder, or one above it"));
        }
        let shown = folder.strip_prefix(".").unwrap_or(folder).into();
        Ok(Self { root, fence, shown, folder: Some("content".into()), ..Self::anywhere() })
    }

    /// A copy for a project whose folder of pages is `pages`.
    pub fn with_pages(&self, pages: &str) -> Self {
        let folder = self.folder.as_ref().map(|_| pages.trim_end_matches('/').into());
        Self { pages: pages.into(), folder, ..self.clone() }
    }

    /// The project's settings file, which was parsed once. Whatever uses it is logged as reading it.
    pub fn settings(&self) -> Option<&Setting> {
        let (settings, log) = self.settings.as_deref()?;
        self.recall(log);
        Some(settings)
    }

    /// The path of something in the folder of pages.
    pub fn content(&self, path: &str) -> String {
        match self.mounted(path) {
            Some(source) => address::climb(&self.pages, &source),
            None => format!("{}{path}", self.pages),
        }
    }

    /// If a path among the pages is in a mount, its real path from the folder of pages.
    pub fn mounted(&self, path: &str) -> Option<String> {
        self.mounts.iter().find_map(|mount| mount.source_of(path))
    }

    /// The paths of all that holds pages: their folder, and then each mount.
    pub fn page_sources(&self) -> impl Iterator<Item = String> {
        let names = self.mounts.iter().map(|mount| mount.name.as_str());
        [""].into_iter().chain(names).map(|name| self.content(name))
    }

    /// Whether both handles find the pages in the same places.
    pub fn has_pages_of(&self, other: &Self) -> bool {
        (&self.pages, &self.mounts) == (&other.pages, &other.mounts)
    }

    /// The root's own path from the fence: empty, or ending in `/`.
    fn depth(&self) -> String {
        let path = self.root.strip_prefix(&self.fence).unwrap_or(Path::new(""));
        path.iter().map(|name| format!("{}/", name.to_string_lossy())).collect()
    }

    /// The address of the file that a link names from `folder`, which starts at the folder of pages.
    /// There is none beyond the fence.
    pub fn address(&self, folder: &str, link: &str) -> Option<String> {
        address::join(folder, link).or_else(|| {
            let pages = address::climb(&self.depth(), &self.pages);
            let path = address::join(&pages, &address::climb(folder, link))? + "/";
            let mounted = |mount: &Mount| {
                let rest = address::below(&path, &address::join(&pages, &mount.source)?)?;
                Some(format!("{}{rest}", mount.name))
            };
            let inside = path.strip_prefix(&pages).map(String::from);
            let inside = inside.or_else(|| self.mounts.iter().find_map(mounted));
            Some(inside.unwrap_or_else(|| format!("{BEYOND}{path}")).trim_end_matches('/').into())
        })
    }

    /// The address that the file at a path from the root has, if it is published.
    pub fn address_of(&self, path: &str) -> Option<String> {
        let inside = path.strip_prefix(&self.pages).filter(|rest| !rest.starts_with("../"));
        let typed = || address::root(&self.pages) + path;
        self.address("", &inside.map_or_else(typed, String::from))
    }

    /// If an address is that of a file outside the folder of pages, its path from the root.
    pub fn beyond_pages<'a>(&self, address: &'a str) -> Option<&'a str> {
        address.strip_prefix(BEYOND)?.strip_prefix(&self.depth())
    }

    /// The path of the file that is published at an address.
    pub fn source_of(&self, address: &str) -> String {
        match address.strip_prefix(BEYOND).filter(|_| !self.exists(&self.content(address))) {
            Some(path) => {
                let depth = self.depth();
                path.strip_prefix(&depth).map_or_else(|| address::root(&depth) + path, String::from)
            }
            None => self.content(address),
        }
    }

    /// The same handle for a page in `folder`, such as `content/notes`.
    pub fn seen_from(&self, folder: &str) -> Self {
        Self { folder: Some(folder.trim_end_matches('/').into()), ..self.clone() }
    }

    /// A copy whose messages name files as `other` does.
    pub fn named_as(self, other: &Self) -> Self {
        Self { shown: other.shown.clone(), ..self }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn fence(&self) -> &Path {
        &self.fence
    }

    /// How messages name the file at `path`.
    pub fn name(&self, path: impl AsRef<Path>) -> String {
        slashed(&self.shown.join(path))
    }

    /// The path of a file that a page names: as it would link to it, or failing that as the command
    /// line would in the project's root.
    pub fn locate(&self, typed: &str) -> Result<String, Refusal> {
        let Some(folder) = &self.folder else { return Ok(typed.into()) };
        let candidates = match typed.strip_prefix('/') {
            Some(rest) => vec![self.content(rest)],
            None => {
                let beside = format!("{folder}/{typed}");
                vec![beside.trim_start_matches('/').into(), self.content(typed), typed.into()]
            }
        };
        let found = candidates.iter().find(|path| self.exists(path)).ok_or_else(|| {
            Refusal::call(format!("the project has no file {}", candidates[0]))
                .hint("a page can read only files inside its project")
        })?;
        let real = self.real(found).map_err(|cause| cause.refusal(found))?;
        let mut above = self.root.ancestors().enumerate();
        let (steps, rest) = (above
            .find_map(|(steps, above)| Some((steps, real.strip_prefix(above).ok()?))))
        .unwrap_or((0, &real));
        Ok("../".repeat(steps) + &slashed(rest))
    }

    /// The real path and the kind of what is at `path`. One look gives the answer and the log's
    /// entry, so that they agree even while a file is being replaced.
    pub fn look(&self, path: impl AsRef<Path>) -> Option<(PathBuf, FileKind)> {
        let real = self.root.join(&path).canonicalize().ok();
        let kind = real.as_deref().and_then(FileKind::at);
        self.note(path, real.as_deref(), || Seen::Kind(kind));
        real.zip(kind)
    }

    pub fn exists(&self, path: &str) -> bool {
        self.look(path).is_some()
    }

    /// Whether there is a file at `path` that may be read.
    pub fn is_file(&self, path: &str) -> bool {
        self.look(path).is_some_and(|(real, kind)| {
            kind == FileKind::File && (self.folder.is_none() || real.starts_with(&self.fence))
        })
    }

    pub fn is_folder(&self, path: &str) -> bool {
        let is_inside = self.folder.is_none() || address::join(&self.depth(), path).is_some();
        is_inside && self.look(path).is_some_and(|(_, kind)| kind == FileKind::Folder)
    }

    /// The text of a file, without any byte-order mark.
    pub fn read(&self, path: &str) -> Result<String, Refusal> {
        let mut text = self.text(path, LARGEST).map_err(|cause| cause.refusal(path))?;
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        Ok(text)
    }

    /// The bytes of a file that has at most `largest`.
    pub fn contents(&self, path: &str, largest: u64) -> Result<Vec<u8>, Refusal> {
        self.load(path, largest).map_err(|cause| cause.refusal(path))
    }

    /// A file that the author wrote, in which errors can be placed.
    pub fn source(&self, path: &str) -> Result<Arc<Source>, Diagnostic> {
        let text = self.text(path, LARGEST_SOURCE).map_err(|cause| cause.error(self.name(path)))?;
        Ok(Source::new(self.name(path), text).into())
    }

    /// The contents of a file that is published as it is.
    pub fn bytes(&self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        self.load(path, u64::MAX).map_err(|cause| cause.error(self.name(path)))
    }

    fn text(&self, path: &str, largest: u64) -> Result<String, Cause> {
        String::from_utf8(self.load(path, largest)?).map_err(|_| Cause::NotText)
    }

    fn load(&self, path: &str, largest: u64) -> Result<Vec<u8>, Cause> {
        let real = self.real(path)?;
        let read = || {
            let mut file = fs::File::open(&real)?;
            let size = file.metadata()?.len();
            if size > largest {
                return Err(Cause::TooLarge { size, largest });
            }
            let mut bytes = Vec::with_capacity(size as usize);
            file.read_to_end(&mut bytes)?;
            Ok(bytes)
        };
        let bytes = read();
        self.note(path, Some(&real), || match &bytes {
            Err(Cause::TooLarge { size, .. }) => Seen::Size(*size),
            bytes => {
                Seen::contents(bytes.as_deref().ok().map(Hash::of), self.root.join(path), &real)
            }
        });
        bytes
    }

    /// The file's path with every link resolved, if that may be read.
    pub fn real(&self, path: &str) -> Result<PathBuf, Cause> {
        if self.folder.is_none() {
            // A pipe such as /dev/stdin has no real path.
            return Ok(self.root.join(path));
        }
        let real = self.root.join(path).canonicalize();
        let real = real.inspect_err(|_| self.note(path, None, || Seen::Kind(None)))?;
        if !real.starts_with(&self.fence) {
            self.look(path);
            return Err(Cause::Outside);
        }
        Ok(real)
    }
}

/// A path in the one spelling that addresses, manifests and messages have on every system.
pub fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// Why a file was not read.
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("cannot be read: {0}")]
    System(#[from] io::Error),
    #[error("lies outside the project")]
    Outside,
    #[error("is larger than {} MiB", .largest >> 20)]
    TooLarge { size: u64, largest: u64 },
    #[error("is not UTF-8 text")]
    NotText,
}

impl Cause {
    fn hint(&self) -> Option<String> {
        Some(String::from(match self {
            Self::System(error) if error.kind() == ErrorKind::IsADirectory => "name a file in it",
            Self::System(_) => return None,
            Self::Outside => {
                "a page can read only files inside its project; copy it in, or give --root"
            }
            Self::TooLarge { .. } => "split it",
            Self::NotText => "save it again as UTF-8",
        }))
    }

    fn refusal(&self, path: &str) -> Refusal {
        let message = match self {
            Self::System(error) => format!("cannot read {path}: {error}"),
            _ => format!("{path} {self}"),
        };
        Refusal { hint: self.hint(), ..Refusal::call(message) }
    }

    fn error(&self, name: String) -> Diagnostic {
        let message = format!("this file {self}");
        Diagnostic::in_file(Code::UnreadableFile, name, message).maybe_hint(self.hint())
    }
}
