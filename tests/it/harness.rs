//! A scratch folder in which the program runs, and assertions on what it did.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

/// A folder that is deleted when the test ends.
pub struct Project(tempfile::TempDir);

impl Project {
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("walecki").tempdir().unwrap())
    }

    /// A project whose only file is `content/index.md`.
    pub fn page(markdown: &str) -> Self {
        Self::new().with("content/index.md", markdown)
    }

    pub fn with(self, path: &str, contents: impl AsRef<[u8]>) -> Self {
        self.write(path, contents);
        self
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    /// The program, ready to run in this folder. The arguments are split at white space.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_walecki"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.pipe(arguments, "")
    }

    /// Builds the site, and gives the `<main>` element of the page at `address`.
    #[track_caller]
    pub fn built(&self, address: &str) -> String {
        self.run("build").exits(0);
        self.main(address)
    }

    #[track_caller]
    pub fn main(&self, address: &str) -> String {
        let html = self.read(&format!("site/{address}"));
        html[html.find("<main").unwrap()..html.find("</main>").unwrap()].into()
    }

    /// Checks a project that has errors.
    #[track_caller]
    pub fn errors(&self) -> Run {
        self.run("check").exits(1)
    }

    /// Every file under a folder, with its contents.
    pub fn tree(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        tree(&self.path(folder))
    }

    /// Runs with `input` on standard input.
    pub fn pipe(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_ref()).unwrap();
        file.rewind().unwrap();
        Run::of(self.command(arguments).stdin(file))
    }
}

/// Every file under a folder, by its path from there, with its contents.
pub fn tree(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let files = walkdir::WalkDir::new(folder)
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.file_type().is_file());
    let name =
        |path: &Path| path.strip_prefix(folder).unwrap().to_str().unwrap().replace('\\', "/");
    files.map(|file| (name(file.path()), fs::read(file.path()).unwrap())).collect()
}

/// A path in this repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in\n{text}");
    }
}

/// The values of an attribute in some HTML, in order.
pub fn attributes<'a>(html: &'a str, name: &str) -> Vec<&'a str> {
    html.split(&format!(" {name}=\"")).skip(1).map(|rest| rest.split('"').next().unwrap()).collect()
}

#[track_caller]
pub fn assert_unique_ids(html: &str) {
    let mut ids = attributes(html, "id");
    ids.sort_unstable();
    assert_eq!(ids.windows(2).find(|pair| pair[0] == pair[1]), None);
}

/// Runs the program in an empty folder.
pub fn walecki(arguments: &str) -> Run {
    Project::new().run(arguments)
}

/// What `walecki show` prints, without its last line end.
#[track_caller]
pub fn show(arguments: &str) -> String {
    walecki(&format!("show {arguments}")).exits(0).stdout.trim_end().into()
}

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            status: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Standard output contains `text`.
    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no {text:?} in\n{}", self.stdout);
        self
    }

    /// Standard error contains `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in\n{}", self.stderr);
        self
    }
}
