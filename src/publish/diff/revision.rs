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
        // If git fails, the error is `failure`, with git's own words as its hint.
        let git = |folder: &Path, arguments: &[&str], failure: &str| {
            let mut git = Command::new("git");
            git.current_dir(folder).env("GIT_INDEX_FILE", &index);
            let output = git.args(["-c", "core.splitIndex=false"]).args(arguments).output();
            let output = output.map_err(|error| {
                Refusal::call(format!("cannot run git: {error}"))
                    .hint("`diff` needs git on the PATH")
            })?;
            let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim_end().to_owned();
            match output.status.success() {
                true => Ok(text(&output.stdout)),
                false => Err(Refusal::call(failure).hint(text(&output.stderr))),
            }
        };
        let (here, commit) = (files.root(), format!("{name}^{{commit}}"));
        let failure =
            "this project is not in a git repository, so there is no revision to compare with";
        let prefix = git(here, &["rev-parse", "--show-prefix"], failure)?;
        let failure = format!("git knows no revision `{name}`");
        let hint = "`git log --oneline` lists the commits; a shallow clone needs `git fetch` first";
        let commit = git(here, &["rev-parse", "--verify", "--end-of-options", &commit], &failure);
        let failure = format!("git cannot check out `{name}`");
        git(here, &["read-tree", &commit.map_err(|refusal| refusal.hint(hint))?], &failure)?;
        // Links may reach as far up as the fence, within the repository.
        let depth = here.strip_prefix(files.fence()).map_or(0, |below| below.iter().count());
        let depth = depth.min(prefix.matches('/').count());
        let above =
            |root: &Path| root.ancestors().nth(depth).map(PathBuf::from).unwrap_or_default();
        let target = format!("--prefix={}/", tree.display());
        git(&above(here), &["checkout-index", "--all", &target], &failure)?;
        let root = tree.join(prefix);
        let old = root.is_dir().then(|| Files::open(&root, Some(&above(&root)))).transpose()?;
        Ok(Self { files: old.map(|old| old.named_as(files)), _scratch: scratch })
    }
}
