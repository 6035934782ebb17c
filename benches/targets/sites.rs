//! Large sites beside Hugo, and this repository's own site.
//!
//! The comparisons need `HUGO` and `PAGEFIND`, the programs.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::corpus::{self, Formulas, Markup};
use crate::figures::{at_most, note};
use crate::measure::{Cost, by_turns, cost, median, walecki};

pub fn ours() {
    let project = copy_of_ours();
    at_most("site.s", median(5, || build(project.path()).0).wall, 2.5);
    at_most("site.output_mb", build(project.path()).1, 30.0);
    let in_place = || cost(walecki("build").arg(project.path()));
    in_place();
    let (again, first) = by_turns(5, in_place, || build(project.path()).0);
    at_most("rebuild.s", again.wall, 1.5);
    note("rebuild.cpu_s", (again.cpu, first.cpu));

    let paper = scratch();
    copy(&project.path().join("content"), &paper.path().join("content"));
    for topic in ["atlas", "certificates", "data", "puzzles", "sudoku"] {
        fs::remove_dir_all(paper.path().join("content").join(topic)).unwrap();
    }
    for page in ["content/index.md", "content/designs/any-graph.md"] {
        fs::remove_file(paper.path().join(page)).unwrap();
    }
    fs::write(paper.path().join("content/site.toml"), "numbers = 'strict'").unwrap();
    for page in files(paper.path()).filter(|file| file.extension() == Some("md".as_ref())) {
        let text = fs::read_to_string(&page).unwrap();
        let text = text.replace("](any-graph.md", "](https://example.org/");
        fs::write(page, text.replace("](../atlas/", "](https://example.org/")).unwrap();
    }
    at_most("paper.s", median(5, || build(paper.path()).0).wall, 1.0);
}

/// This repository's site, with its claims fixed, as a run may just have made them false.
pub fn copy_of_ours() -> tempfile::TempDir {
    let (project, ours) = (scratch(), Path::new(env!("CARGO_MANIFEST_DIR")));
    for folder in ["content", "docs", "examples", "templates"] {
        copy(&ours.join(folder), &project.path().join(folder));
    }
    fs::copy(ours.join("README.md"), project.path().join("README.md")).unwrap();
    cost(walecki("check --fix").current_dir(project.path()));
    project
}

pub fn beside_hugo() {
    let Some(hugo) = env::var_os("HUGO") else { return println!("  not run: set HUGO") };
    let corpus = |pages, formulas| {
        let project = scratch();
        corpus::write(project.path(), pages, formulas);
        project
    };
    let run_hugo = |project: &Path, formulas, markup| {
        let work = scratch();
        corpus::write_hugo(work.path(), formulas, markup);
        let mut command = Command::new(&hugo);
        command.current_dir(work.path()).arg("-c").arg(project.join("content"));
        (cost(command.arg("--cacheDir").arg(work.path().join("cache"))), work)
    };
    let theirs = |project: &Path, formulas| run_hugo(project, formulas, Markup::Bare).0;
    let ours = |project: &Path, runs| median(runs, || build(project).0);
    let (small, large) = (corpus(1000, Formulas::None), corpus(10_000, Formulas::None));
    let (whole, peer) =
        by_turns(5, || build(large.path()).0, || theirs(large.path(), Formulas::None));
    at_most("pages.cpu_s", (whole.cpu, peer.cpu), 1.0 / 6.0);
    at_most("pages.mb", (whole.memory, peer.memory), 0.5);
    at_most("pages-tenfold.cpu_s", (whole.cpu, ours(small.path(), 9).cpu), 12.0);
    at_most("pages-tenfold.output_mb", (build(large.path()).1, build(small.path()).1), 12.0);
    let maths = corpus(1000, Formulas::Twenty);
    let peer = theirs(maths.path(), Formulas::Twenty);
    at_most("formulas.cpu_s", (ours(maths.path(), 5).cpu, peer.cpu), 0.01);

    let Some(pagefind) = env::var_os("PAGEFIND") else {
        return println!("  not run: set PAGEFIND");
    };
    let (built, work) = run_hugo(large.path(), Formulas::None, Markup::Whole);
    let indexed = cost(Command::new(pagefind).arg("--site").arg(work.path().join("public")));
    note("pagefind.cpu_s", (ours(large.path(), 3).cpu, built.cpu + indexed.cpu));
}

/// The CPU time of whole builds, strict and loose, of pages that report results. Every number is
/// read, and turns out to be given or to fall under a rule.
pub fn audit() {
    let project = scratch();
    fs::create_dir(project.path().join("content")).unwrap();
    for page in 0..2000 {
        let paragraph = |at: usize| {
            let n = 100 + (page * 37 + at * 11) % 900;
            format!(
                "As Table {at} shows, the second group finished in {n}.{at} ms on average, against 1,{n} ms for the \
                 control. Its error fell to {at}.{page}% when the two methods shared one cache, and it stayed there \
                 for the rest of the study, although the machines were busy with other work (p < 0.0{n}).\n\n"
            )
        };
        let body: String = (1..=12).map(paragraph).collect();
        let text = format!("# Results\n\n::: {{.given}}\n{body}:::\n");
        fs::write(project.path().join(format!("content/run-{page}.md")), text).unwrap();
    }
    let timed = |numbers: &str| {
        fs::write(project.path().join("content/site.toml"), format!("numbers = '{numbers}'"))
            .unwrap();
        build(project.path()).0
    };
    let (strict, loose) = by_turns(9, || timed("strict"), || timed("loose"));
    at_most("audit.cpu_s", (strict.cpu, loose.cpu), 1.15);
}

fn scratch() -> tempfile::TempDir {
    tempfile::Builder::new().prefix("walecki").tempdir().unwrap()
}

fn files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    walkdir::WalkDir::new(folder)
        .into_iter()
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.is_file())
}

fn copy(from: &Path, to: &Path) {
    for file in files(from) {
        let target = to.join(file.strip_prefix(from).unwrap());
        fs::create_dir_all(target.parent().unwrap()).unwrap();
        fs::write(target, fs::read(file).unwrap()).unwrap();
    }
}

/// The cost of a build into an empty folder, and the megabytes that it wrote.
fn build(project: &Path) -> (Cost, f64) {
    let out = scratch();
    let cost = cost(walecki("build").arg(project).arg("--out").arg(out.path()));
    (cost, files(out.path()).map(|file| file.metadata().unwrap().len() as f64 / 1e6).sum())
}
