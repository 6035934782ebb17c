//! Publishing a site to a branch of a git remote.
//!
//! The site is committed on top of the remote's branch, through an index of our own, and that one
//! commit is pushed without force. The push is the only step that anybody else can see, so an
//! interruption leaves the branch as it was or as it should be. As in an output folder, a manifest
//! on the branch says which files are ours, and no other is changed.

mod git;
mod url;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use itertools::Itertools;
use tempfile::TempDir;

use super::{BaseUrl, Site};
use crate::diagnostic::{Error, Refusal};
use crate::document::Document;
use crate::files::MANIFEST;
use crate::output::{self, Owner, disk, name};
use git::Git;

const CNAME: &str = "CNAME";

/// A remote's branch, as it was when it was fetched.
pub struct Branch<'a> {
    git: Git,
    remote: &'a str,
    name: &'a str,
    /// Its last commit, unless the remote lacks the branch.
    pub tip: Option<String>,
    /// The id of each file's contents.
    files: BTreeMap<String, String>,
    scratch: TempDir,
}

/// What a deployment changes, with the path and the new id of each file. One that goes has no id.
pub struct Changes(pub BTreeMap<String, Option<String>>);

impl<'a> Branch<'a> {
    pub fn fetch(project: &Path, remote: &'a str, name: &'a str) -> Result<Self, Refusal> {
        let scratch = tempfile::tempdir().map_err(disk::unwritable(&std::env::temp_dir()))?;
        let git = Git::open(project, scratch.path().join("index"))?;
        let mut branch = Self { git, remote, name, tip: None, files: BTreeMap::new(), scratch };
        branch.check_names()?;
        let (git, theirs) = (&branch.git, format!("refs/heads/{name}"));
        let listed = git.line(&["ls-remote", remote, &theirs])?;
        if listed.lines().any(|line| line.split('\t').nth(1) == Some(&theirs)) {
            let ours = format!("refs/remotes/{remote}/{name}");
            git.line(&["fetch", "--quiet", "--no-tags", remote, &format!("+{theirs}:{ours}")])?;
            let tip = git.line(&["rev-parse", "--verify", &ours])?;
            let entries = git.line(&["ls-tree", "-r", "-z", &tip])?;
            let file = |entry: &str| {
                let (about, path) = entry.split_once('\t')?;
                Some((path.into(), about.rsplit(' ').next()?.into()))
            };
            (branch.tip, branch.files) =
                (Some(tip), entries.split('\0').filter_map(file).collect());
        }
        Ok(branch)
    }

    fn check_names(&self) -> Result<(), Refusal> {
        let Self { git, remote, name, .. } = self;
        let remotes = git.line(&["remote"])?;
        if !remotes.lines().any(|known| known == *remote) {
            let refusal = Refusal::call(format!("the repository has no remote `{remote}`"));
            let refusal = refusal.hint(format!("add it with `git remote add {remote} URL`"));
            return Err(refusal.suggest(remote, remotes.lines()));
        }
        if git.line(&["check-ref-format", &format!("refs/heads/{name}")]).is_err() {
            return Err(Refusal::call(format!("`{name}` cannot be the name of a branch")));
        }
        let is_current = git.ask(&["branch", "--show-current"]).as_deref() == Some(name);
        let upstream = git.ask(&["rev-parse", "--abbrev-ref", "@{upstream}"]);
        if upstream.map_or(is_current, |upstream| upstream == format!("{remote}/{name}")) {
            let refusal = Refusal::call(format!("{remote}/{name} holds the project's sources"));
            return Err(refusal.hint("the site needs a branch of its own, such as gh-pages"));
        }
        Ok(())
    }

    fn read(&self, path: &str) -> Result<Option<Vec<u8>>, Refusal> {
        self.files.get(path).map(|id| self.git.run(&["cat-file", "blob", id], None)).transpose()
    }

    /// Where the branch will be served, going by a `CNAME` or else by the remote.
    pub fn base_url(&self, document: &Document) -> Result<Option<BaseUrl>, Error> {
        let cname = match document.assets.iter().any(|asset| asset == CNAME) {
            true => Some(document.asset(CNAME)?),
            false => self.read(CNAME)?,
        };
        let remote = || self.git.ask(&["config", "--get", &format!("remote.{}.url", self.remote)]);
        let named = cname.and_then(|bytes| url::of_cname(&String::from_utf8_lossy(&bytes)));
        Ok(named.or_else(|| url::of_remote(&remote()?)))
    }

    /// Renders the site, and compares it with the branch.
    pub fn changes(&self, site: &Site) -> Result<Changes, Error> {
        let folder = self.scratch.path().join("site");
        if let Some(bytes) = self.read(MANIFEST)? {
            let file = folder.join(MANIFEST);
            (fs::create_dir_all(file.parent().unwrap_or(&folder)))
                .and_then(|()| fs::write(&file, bytes))
                .map_err(disk::unwritable(&file))?;
        }
        let old = output::listed(&folder, Owner::Site)?;
        site.write(&folder)?;
        let new = self.store(&folder)?;
        let is_ours = |path: &str| old.contains(path) || [MANIFEST, ".nojekyll"].contains(&path);
        let folders: BTreeSet<&str> = new.keys().flat_map(|path| name::folders(path)).collect();
        let in_the_way = self.files.iter().filter(|(path, id)| {
            !is_ours(path)
                && (new
                    .get(*path)
                    .is_some_and(|new| new != *id && !self.is_same_cname(path, &folder))
                    || folders.contains(path.as_str())
                    || name::folders(path).any(|folder| new.contains_key(folder)))
        });
        self.refuse(in_the_way.map(|(path, _)| path.as_str()).collect())?;
        let gone =
            old.iter().filter(|path| self.files.contains_key(*path) && !new.contains_key(*path));
        let changed = new.iter().filter(|(path, id)| self.files.get(*path) != Some(id));
        let changed = changed.map(|(path, id)| (path.clone(), Some(id.clone())));
        Ok(Changes(gone.map(|path| (path.clone(), None)).chain(changed).collect()))
    }

    /// GitHub writes a `CNAME` itself, without a line end.
    fn is_same_cname(&self, path: &str, folder: &Path) -> bool {
        let both = || self.read(path).ok().flatten().zip(fs::read(folder.join(path)).ok());
        path == CNAME && both().is_some_and(|(old, new)| old.trim_ascii() == new.trim_ascii())
    }

    /// Puts the site's files among git's objects, as they are and whatever git ignores.
    fn store(&self, folder: &Path) -> Result<BTreeMap<String, String>, Refusal> {
        let paths = output::listed(folder, Owner::Site)?.into_iter().chain([MANIFEST.into()]);
        let paths: Vec<String> = paths.collect();
        let lines = paths.iter().map(|path| folder.join(path).display().to_string()).join("\n");
        let arguments = ["hash-object", "-w", "--no-filters", "--stdin-paths"];
        let ids = self.git.run(&arguments, Some(&lines))?;
        Ok(paths.into_iter().zip(String::from_utf8_lossy(&ids).lines().map(String::from)).collect())
    }

    fn refuse(&self, in_the_way: Vec<&str>) -> Result<(), Refusal> {
        let Self { remote, name, .. } = self;
        let files = match in_the_way[..] {
            [] => return Ok(()),
            [one] => one.into(),
            [first, ..] => format!("{first} and {} more", in_the_way.len() - 1),
        };
        let message = format!(
            "the site would replace {files} on {remote}/{name}, which walecki did not write"
        );
        Err(Refusal::call(message).hint(format!(
            "choose another --branch. To delete the old site, run `git push {remote} --delete {name}`"
        )))
    }

    pub fn push(&self, Changes(changes): &Changes) -> Result<(), Refusal> {
        let Self { git, remote, name, tip, files, .. } = self;
        git.line(&["read-tree", tip.as_deref().unwrap_or("--empty")])?;
        let entry = |(path, id): (&String, &Option<String>)| match id {
            Some(id) => format!("100644 {id}\t{path}\0"),
            None => format!("0 {}\t{path}\0", files[path]),
        };
        // A file may go to make room for a folder of its name.
        let entries = changes.iter().sorted_by_key(|(_, id)| id.is_some()).map(entry).join("");
        git.run(&["update-index", "-z", "--index-info"], Some(&entries))?;
        let tree = git.line(&["write-tree"])?;
        let source = git.ask(&["describe", "--always", "--exclude=*"]);
        let is_dirty = git.ask(&["--no-optional-locks", "status", "--porcelain"]).is_some();
        let message = match source {
            Some(id) if is_dirty => format!("Publish the site of {id}, with uncommitted changes"),
            Some(id) => format!("Publish the site of {id}"),
            None => "Publish the site".into(),
        };
        let mut arguments = vec!["commit-tree", &tree, "-m", &message];
        arguments.extend(tip.iter().flat_map(|tip| ["-p", tip]));
        let update = format!("{}:refs/heads/{name}", git.line(&arguments)?);
        let pushed = git.line(&["push", "--quiet", "--no-follow-tags", remote, &update]);
        pushed.map(drop).map_err(|refusal| {
            refusal.hint("nothing was published. If somebody has just pushed, deploy again")
        })
    }
}
