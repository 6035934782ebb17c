//! The user's own git. Nothing here touches the work tree, the index or a local branch.

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::diagnostic::Refusal;

pub struct Git {
    folder: PathBuf,
    /// An index of our own, which stands in for the user's.
    index: PathBuf,
}

impl Git {
    /// The repository that holds `folder`.
    pub fn open(folder: &Path, index: PathBuf) -> Result<Self, Refusal> {
        let git = Self { folder: folder.into(), index };
        let top = git.line(&["rev-parse", "--show-toplevel"]).map_err(|refusal| {
            refusal.hint("deploy needs git, and a repository: run `git init`, and add a remote")
        })?;
        Ok(Self { folder: top.into(), ..git })
    }

    /// What a command prints, without the last line end.
    pub fn line(&self, arguments: &[&str]) -> Result<String, Refusal> {
        Ok(String::from_utf8_lossy(&self.run(arguments, None)?).trim_end().into())
    }

    /// The same, for a question that git answers by failing.
    pub fn ask(&self, arguments: &[&str]) -> Option<String> {
        self.line(arguments).ok().filter(|answer| !answer.is_empty())
    }

    /// Without `input`, git may ask the user for a password.
    pub fn run(&self, arguments: &[&str], input: Option<&str>) -> Result<Vec<u8>, Refusal> {
        let unusable = |error| Refusal::call(format!("cannot run git: {error}"));
        let stdin = input.map_or(Ok(Stdio::inherit()), as_file).map_err(unusable)?;
        let mut command = Command::new("git");
        command.current_dir(&self.folder).args(arguments).stdin(stdin);
        // A hook that a push starts must see the user's index.
        if ["read-tree", "update-index", "write-tree"].contains(&arguments[0]) {
            command.env("GIT_INDEX_FILE", &self.index);
        }
        let output = command.output().map_err(unusable)?;
        match output.status.success() {
            true => Ok(output.stdout),
            false => {
                let said = String::from_utf8_lossy(&output.stderr);
                // Git's own advice is about the current branch, which is not the one concerned.
                let lines = said.lines().filter(|line| !line.starts_with("hint:"));
                let said: String = lines.map(|line| format!("\n  {}", line.trim_end())).collect();
                Err(Refusal::call(format!("`git {}` failed:{said}", arguments[0])))
            }
        }
    }
}

/// A pipe could fill up while git waits for its own output to be read.
fn as_file(input: &str) -> std::io::Result<Stdio> {
    let mut file = tempfile::tempfile()?;
    file.write_all(input.as_bytes())?;
    file.rewind()?;
    Ok(file.into())
}
