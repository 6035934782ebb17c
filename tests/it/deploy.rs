//! `deploy`, against a bare repository on disk that stands in for GitHub.

use std::process::Command;

use crate::harness::{Project, Run, assert_has};

/// A folder with the project `notes`, and its remote `remote.git`.
struct Repository(Project);

impl Repository {
    fn new() -> Self {
        let folder = Project::new()
            .with("notes/content/index.md", "[768](claim:sudoku.cubes), and [more](old.md).");
        let repository = Self(
            folder
                .with("notes/content/old.md", "Old.\r\n")
                .with("notes/.gitignore", "*.html\nsite/"),
        );
        let remote = repository.0.path("remote.git").display().to_string().replace('\\', "/");
        let settings =
            "[user]\nname = Test\nemail = test@example.org\n[init]\ndefaultBranch = main";
        repository.0.write(
            "gitconfig",
            format!("{settings}\n[url \"{remote}\"]\ninsteadOf = git@github.com:Ann/notes.git"),
        );
        for words in [
            "init -q --bare ../remote.git",
            "init -q",
            "remote add origin git@github.com:Ann/notes.git",
            "add .",
            "commit -qm Start",
        ] {
            repository.git(words);
        }
        repository
    }

    fn run(&self, mut command: Command) -> Run {
        command.current_dir(self.0.path("notes")).env("GIT_CONFIG_NOSYSTEM", "1");
        Run::of(command.env("GIT_CONFIG_GLOBAL", self.0.path("gitconfig")))
    }

    #[track_caller]
    fn git(&self, words: &str) -> String {
        let mut command = Command::new("git");
        command.args(words.split(' '));
        self.run(command).exits(0).stdout
    }

    fn remote(&self, words: &str) -> String {
        self.git(&format!("--git-dir ../remote.git {words}"))
    }

    fn deploy(&self, flags: &str) -> Run {
        self.run(self.0.command(&format!("deploy {flags}")))
    }

    /// Somebody else commits a file to the branch.
    fn push_file(&self, name: &str, text: &str) {
        if !self.0.path("other").exists() {
            self.git("clone -q --branch gh-pages ../remote.git ../other");
        }
        self.git("-C ../other pull -q");
        self.0.write(&format!("other/{name}"), text);
        for words in ["add .", "commit -qm Theirs", "push -q"] {
            self.git(&format!("-C ../other {words}"));
        }
    }

    #[cfg(unix)]
    fn hook(&self, path: &str, script: &str) {
        use std::os::unix::fs::PermissionsExt;
        self.0.write(path, format!("#!/bin/sh\n{script}\n"));
        std::fs::set_permissions(self.0.path(path), std::fs::Permissions::from_mode(0o755))
            .unwrap();
    }
}

#[test]
fn a_site_is_pushed_and_updated_and_other_files_stay() {
    let repository = Repository::new();
    repository.0.write("notes/staged.txt", "x");
    repository.git("add staged.txt");
    let state = || {
        (repository.git("status --porcelain --ignored"), repository.git("show-ref --heads --head"))
    };
    let before = state();
    repository.deploy("--dry-run").exits(0).prints("write  old.html");
    assert_eq!(repository.remote("branch"), "");
    repository.deploy("").exits(0).says("https://ann.github.io/notes/").says("Settings › Pages");
    assert_eq!(state(), before);
    assert_has(&repository.remote("log --format=%s gh-pages"), &["with uncommitted changes"]);
    assert_has(
        &repository.remote("show gh-pages:sitemap.xml"),
        &["https://ann.github.io/notes/old.html"],
    );
    repository.deploy("").exits(0).says("origin/gh-pages is up to date");

    repository.push_file("CNAME", "bees.example.org");
    repository.0.write("notes/content/index.md", "New.");
    std::fs::remove_file(repository.0.path("notes/content/old.md")).unwrap();
    repository.deploy("").exits(0).says("https://bees.example.org/");
    let files = repository.remote("ls-tree --name-only gh-pages");
    assert!(
        files.contains("CNAME") && files.contains(".nojekyll") && !files.contains("old.html"),
        "{files}"
    );
    assert_eq!(repository.remote("rev-list --count gh-pages"), "3\n");

    repository.push_file("theirs.html", "Theirs.");
    repository.0.write("notes/content/theirs.md", "Ours.");
    repository.deploy("").exits(2).says("would replace theirs.html");
    assert_eq!(repository.remote("show gh-pages:theirs.html"), "Theirs.");
}

#[test]
fn nothing_is_pushed_for_a_false_claim_or_to_the_wrong_place() {
    let repository = Repository::new();
    repository.deploy("--remote orign").exits(2).says("did you mean `origin`");
    repository.deploy("--branch main").exits(2).says("holds the project's sources");
    repository.deploy("--branch a:b").exits(2).says("cannot be the name of a branch");
    repository.0.write("notes/content/index.md", "[786](claim:sudoku.cubes)");
    repository.deploy("--lenient").exits(1).says("false claim");
    assert_eq!(repository.remote("branch"), "");
}

#[cfg(unix)]
#[test]
fn a_push_that_is_refused_overtaken_or_interrupted_changes_nothing() {
    let repository = Repository::new();
    repository.deploy("").exits(0);
    repository.push_file("a.txt", "A");
    let tip = repository.remote("rev-parse gh-pages");
    repository.0.write("notes/content/old.md", "Changed.");

    repository.hook("remote.git/hooks/pre-receive", "echo 'closed today'; exit 1");
    repository.deploy("").exits(2).says("closed today").says("nothing was published");
    std::fs::remove_file(repository.0.path("remote.git/hooks/pre-receive")).unwrap();
    // The hook's parent is the push, and that one's parent is the program under test.
    repository.hook("notes/.git/hooks/pre-push", "kill -9 $(ps -o ppid= -p $PPID) $PPID");
    assert_eq!(repository.deploy("").status, None);
    assert_eq!(repository.remote("rev-parse gh-pages"), tip);

    repository.hook(
        "notes/.git/hooks/pre-push",
        "unset GIT_DIR; cd ../other; git commit -qm Race --allow-empty; git push -q",
    );
    repository.deploy("").exits(2).says("deploy again");
    assert_eq!(repository.remote("log -1 --format=%s gh-pages"), "Race\n");
    std::fs::remove_file(repository.0.path("notes/.git/hooks/pre-push")).unwrap();
    repository.deploy("").exits(0);
    assert_has(&repository.remote("show gh-pages:old.html"), &["Changed."]);
    assert_eq!(repository.remote("log -1 --format=%s gh-pages~"), "Race\n");
}

#[test]
fn the_workflow_alone_is_written_and_pinned_to_this_revision() {
    let project = Project::new().with("mkdocs.yml", "");
    project.run("new --workflow").exits(0).says("GitHub Actions");
    assert_eq!(project.tree("").len(), 2);
    let version = project.run("--version").stdout;
    let pin = version
        .split(['(', ')'])
        .nth(1)
        .map_or("${{ vars.WALECKI_REV }}".into(), |revision| format!("\"{revision}\""));
    assert_has(&project.read(".github/workflows/pages.yml"), &[&format!("WALECKI_REV: {pin}\n")]);
    project.run("new --workflow").exits(2).says("exists already");
}
