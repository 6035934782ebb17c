//! A project's files as a git revision has them, in a scratch folder. The work tree and the index are not touched.

use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::diagnostic::Refusal;
use crate::files::Files;

pub struct Revision {
    /// `None` if the revision has no such folder.
    pub files: Option<Files>,
    _scratch: TempDir,
}

impl Revision {
    pub fn of(files: &Files, name: &str) -> Result<Self, Refusal> {
        let scratch = tempfile::tempdir()
            .map_err(|error| Refusal::call(format!("cannot make a temporary folder: {error}")))?;
        let (index, tree) = (scratch.path().join("index"), scratch.path().join("tree"));
        let git = |folder: &Path, arguments: &[&str]| {
            let mut command = Command::new("git");
            command
                .current_dir(folder)
                .env("GIT_INDEX_FILE", &index)
                .args(["-c", "core.splitIndex=false"])
                .args(arguments);
            let output = command.output().map_err(|error| {
                Refusal::call(format!("cannot run git: {error}"))
                    .hint("`diff` needs git on the PATH")
            })?;
            let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim_end().to_owned();
            Ok::<_, Refusal>(if output.status.success() {
                Ok(text(&output.stdout))
            } else {
                Err(text(&output.stderr))
            })
        };
        let outside = |why| {
            Refusal::call(
                "this project is not in a git repository, so there is no revision to compare with",
            )
            .hint(why)
        };
        let prefix = git(files.root(), &["rev-parse", "--show-prefix"])?.map_err(outside)?;
        let commit = git(
            files.root(),
            &[
                "rev-parse",
                "--verify",
                "--quiet",
                "--end-of-options",
                &format!("{name}^{{commit}}"),
            ],
        )?;
        let commit = commit.map_err(|_| {
            Refusal::call(format!("git knows no revision `{name}`")).hint(
                "`git log --oneline` lists the commits; a shallow clone needs `git fetch` first",
            )
        })?;
        let failed = |why| Refusal::call(format!("git cannot check out `{name}`")).hint(why);
        git(files.root(), &["read-tree", &commit])?.map_err(failed)?;
        // Links may reach as far up as the fence, within the repository.
        let climb = files
            .root()
            .strip_prefix(files.fence())
            .map_or(0, |below| below.iter().count())
            .min(prefix.matches('/').count());
        let above =
            |root: &Path| root.ancestors().nth(climb).map(PathBuf::from).unwrap_or_default();
        git(
            &above(files.root()),
            &["checkout-index", "--all", &format!("--prefix={}/", tree.display())],
        )?
        .map_err(failed)?;
        let root = tree.join(prefix);
        let old = root.is_dir().then(|| Files::open(&root, Some(&above(&root)))).transpose()?;
        Ok(Self { files: old.map(|old| old.named_as(files)), _scratch: scratch })
    }
}
