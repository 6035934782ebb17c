//! The output folder never costs a user's file.

use std::collections::BTreeMap;
use std::fs;
use std::process::Stdio;

use crate::harness::{Project, Run, repository};

fn many_pages(text: &str) -> Project {
    let project = Project::page("Home");
    (0..300).for_each(|page| project.write(&format!("content/s{}/p{page}.md", page / 50), text));
    project
}

#[test]
fn a_folder_that_was_never_built_into_is_refused() {
    let project = Project::page("Text").with("work/thesis.tex", "mine");
    project.run("build --out work").exits(2).says("thesis.tex");
    assert_eq!(project.tree("work").len(), 1);
    project.run("build --out work/thesis.tex").exits(2);
    assert_eq!(project.read("work/thesis.tex"), "mine");
}

#[test]
fn the_output_may_not_overlap_the_input() {
    let project = Project::page("Text");
    for out in ["content/out", "content", ".", "..", "new/../content/x", "templates/x"] {
        project.run(&format!("build --out {out}")).exits(2).says("the output folder");
    }
    assert_eq!(project.tree("").len(), 1);
}

#[test]
fn only_stale_files_of_our_own_are_deleted() {
    let project = Project::page("Text")
        .with("content/site.toml", "publish = ['*']")
        .with("content/a/old.md", "")
        .with("site/.git/HEAD", "ref")
        .with("site/CNAME", "example.org")
        .with("site/.nojekyll", "");
    project.run("build").exits(0);
    project.write("site/mine.txt", "mine");
    fs::remove_dir_all(project.path("content/a")).unwrap();
    project.write("content/a", "now a file");
    project.run("build").exits(0);
    assert_eq!(project.read("site/a"), "now a file");
    assert_eq!(
        ["site/.git/HEAD", "site/CNAME", "site/mine.txt"].map(|file| project.read(file)),
        ["ref", "example.org", "mine"]
    );

    project.write("content/mine.txt", "other");
    project.run("build").exits(2).says("mine.txt is in the way");
    assert_eq!(project.read("site/mine.txt"), "mine");
}

#[test]
fn a_newer_or_broken_manifest_is_refused() {
    let project = Project::page("Text").with("site/old.html", "").with("thesis.tex", "mine");
    let build = |manifest: &str| {
        project.write("site/.walecki/manifest.json", manifest);
        project.run("build")
    };
    build(r#"{"format": 3, "files": ["old.html"]}"#).exits(2).says("format 3 is newer");
    build(r#"{"format": 1, "files": ["../thesis.tex"]}"#).exits(2).says("not inside");
    build("{").exits(2).says("manifest.json");
    assert!(project.path("site/old.html").exists() && project.path("thesis.tex").exists());
    build(r#"{"format": 1, "files": ["old.html"]}"#).exits(0);
    assert!(!project.path("site/old.html").exists());
}

#[cfg(unix)]
#[test]
fn a_link_in_the_output_is_not_written_through() {
    let project = Project::page("Text").with("content/a/b.md", "").with("elsewhere/b.html", "mine");
    project.run("build").exits(0);
    fs::remove_dir_all(project.path("site/a")).unwrap();
    std::os::unix::fs::symlink("../elsewhere", project.path("site/a")).unwrap();
    project.run("build").exits(2).says("in the way");
    assert_eq!(project.read("elsewhere/b.html"), "mine");
}

#[test]
fn an_unchanged_file_is_not_rewritten() {
    let project = Project::page("Text").with("content/a.md", "One");
    let modified = || project.path("site/index.html").metadata().unwrap().modified().unwrap();
    project.run("build").exits(0);
    let before = modified();
    project.write("content/a.md", "Two");
    project.run("build").exits(0);
    assert_eq!(modified(), before);
}

#[test]
fn a_picture_is_reused_only_while_it_is_that_of_its_scene() {
    let project = Project::page("![Runs.](show:data.runs){#fig-runs}");
    let build = |rows: &str, out: &str| {
        project.write("content/data/runs.csv", format!("step,loss\n{rows}"));
        project.run(&format!("build --out {out}")).exits(0);
        project.tree(out).into_iter().find(|(name, _)| name.ends_with(".png")).unwrap()
    };
    let (name, first) = build("1,5\n2,3", "site");
    assert_eq!(build("1,5\n2,3", "site").1, first);
    let second = build("1,5\n2,8", "site").1;
    assert!(second != first && second == build("1,5\n2,8", "fresh").1);

    let path = project.path("site").join(name);
    resvg::tiny_skia::Pixmap::load_png(&path).unwrap();
    let mut edited = second.clone();
    edited[second.len() / 2] ^= 1;
    let stamp = &second[second.len() - 56..];
    for wrong in [edited, second[..40].to_vec(), [&first[..first.len() - 56], stamp].concat()] {
        fs::write(&path, wrong).unwrap();
        assert_eq!(build("1,5\n2,8", "site").1, second);
    }
}

#[test]
fn a_killed_build_is_finished_by_the_next() {
    let project = many_pages("Text");
    project.run("build --out whole").exits(0);
    // Each of these appears at a later step of writing.
    for (number, sign) in [".walecki/lock", ".walecki/staging/0/40", ".walecki/manifest.json", "s2"]
        .iter()
        .enumerate()
    {
        let out = format!("out{number}");
        project.write(&format!("{out}/CNAME"), "mine");
        let mut build =
            project.command(&format!("build --out {out}")).stderr(Stdio::null()).spawn().unwrap();
        while !project.path(&format!("{out}/{sign}")).exists()
            && build.try_wait().unwrap().is_none()
        {
            std::thread::yield_now();
        }
        build.kill().unwrap();
        build.wait().unwrap();
        project.run(&format!("build --out {out}")).exits(0);
        let mut files = project.tree(&out);
        assert_eq!(files.remove("CNAME").unwrap(), b"mine");
        assert!(files == project.tree("whole"));
    }
}

#[test]
fn two_builds_at_once_leave_one_whole_site() {
    let projects = [many_pages("One"), many_pages("Two").with("content/extra.md", "")];
    let out = projects[0].path("shared");
    let builds = projects.each_ref().map(|project| {
        project.command("build --out").arg(&out).stderr(Stdio::null()).spawn().unwrap()
    });
    for mut build in builds {
        assert!(build.wait().unwrap().success());
    }
    assert!(projects.iter().any(|project| project.run("build").status == Some(0)
        && project.tree("site") == projects[0].tree("shared")));
}

/// A limit on the size of files makes a write fail as a full disk does.
#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_last_good_site() {
    let project = Project::page("Old");
    project.run("build").exits(0);
    let before = project.tree("site");
    project.write("content/index.md", "New");
    project.write("content/large.png", vec![1; 1 << 20]);
    let mut limited = std::process::Command::new("sh");
    limited.current_dir(project.path("")).args([
        "-c",
        "trap '' XFSZ; ulimit -f 100; exec \"$0\" build",
        env!("CARGO_BIN_EXE_walecki"),
    ]);
    Run::of(&mut limited).exits(2).says("cannot write");
    assert!(project.tree("site") == before);
    assert!(project.built("index.html").contains("New"));
}

const COMMANDS: [(&str, &str); 4] = [
    ("site", "build --out out"),
    ("html-report", "report --out out"),
    ("latex-report", "report --out out --format tex"),
    ("export", "export --out out"),
];

#[test]
fn commands_that_share_a_folder_delete_only_their_own_files() {
    let project = Project::page("![A dot.](dot.png){#fig-dot}").with("content/dot.png", "dot");
    let mut before = BTreeMap::new();
    for (_, command) in COMMANDS.iter().chain(&COMMANDS) {
        project.run(command).exits(0);
        let mut after = project.tree("out");
        after.remove(".walecki/manifest.json");
        assert!(before.iter().all(|(file, bytes)| after.get(file) == Some(bytes)), "{command}");
        before = after;
    }
    project.write("content/index.md", "No figure");
    project.run("export --out out").exits(0);
    assert!(!project.path("out/fig-dot.png").exists() && project.path("out/dot.png").exists());
    project.write("content/report.md", "");
    project.run("build --out out").exits(2).says("`walecki report` wrote it");
}

#[test]
fn a_manifest_of_format_1_belongs_to_the_command_that_wrote_it() {
    for (writer, _) in COMMANDS {
        let fixture = repository(&format!("tests/fixtures/manifests/{writer}-1.json"));
        let manifest: serde_json::Value =
            serde_json::from_slice(&fs::read(&fixture).unwrap()).unwrap();
        let files = manifest["files"].as_array().unwrap().iter();
        let files: Vec<String> =
            files.map(|file| format!("out/{}", file.as_str().unwrap())).collect();
        for (owner, command) in COMMANDS {
            let project = Project::page("Text")
                .with("out/.walecki/manifest.json", fs::read(&fixture).unwrap());
            files.iter().for_each(|file| project.write(file, "old"));
            project.run(command).exits(0);
            let is_kept =
                |file: &String| fs::read(project.path(file)).is_ok_and(|bytes| bytes == b"old");
            assert!(
                files.iter().all(|file| is_kept(file) == (owner != writer)),
                "{command} after {writer}"
            );
        }
    }
}

#[test]
fn a_name_that_no_disk_takes_is_an_error_and_the_last_site_stays() {
    let project = Project::page("[768](claim:sudoku.cubes)");
    project.run("build").exits(0);
    let before = project.tree("site");
    project.write("content/index.md", "Text");
    project.write(&format!("content/{}.md", "a".repeat(252)), "");
    project.errors().says("a name of 257 bytes");
    project.run("build").exits(1);
    assert!(project.tree("site") == before);

    let figure = format!("![A dot.](dot.png){{#fig-{}}}", "a".repeat(300));
    let project = Project::page(&figure).with("content/dot.png", "dot");
    project.run("export --out out").exits(1).says("disks take at most 255");
}

/// Two hard links are one file under two names, as on a disk that ignores case.
#[test]
fn a_file_renamed_in_case_alone_is_kept() {
    let project = Project::page("Text").with("content/Dot.png", "dot");
    project.run("build").exits(0);
    let _ = fs::hard_link(project.path("site/Dot.png"), project.path("site/dot.png"));
    fs::rename(project.path("content/Dot.png"), project.path("content/dot.png")).unwrap();
    project.write("content/dot.png", "new");
    project.run("build").exits(0);
    assert_eq!(project.read("site/dot.png"), "new");
    assert!(!project.tree("site").contains_key("Dot.png"));
    assert!(project.read("site/.walecki/manifest.json").contains("dot.png"));
}

#[cfg(target_os = "linux")]
#[test]
fn addresses_that_differ_only_in_case_are_warned_of_or_told_apart() {
    let project = Project::page("Text").with("content/A.md", "").with("content/a.md", "");
    for command in ["build", "check"] {
        project
            .run(command)
            .exits(0)
            .says("warning: content/a.md: a.html and A.html differ only in case");
    }
    let show = |column| format!("![](show:data.d?columns={column})\n\n");
    let project = Project::page(&["T", "t", "U"].map(show).concat())
        .with("content/data/d.csv", "k,T,t,U\na,1,2,3\n");
    assert!(!project.run("build").exits(0).stderr.contains("warning"));
    let pages = project.tree("site/results/data.d");
    let pages: Vec<_> = pages.keys().filter(|name| name.ends_with(".html")).collect();
    assert!(pages[0].starts_with("columns-T-"), "{pages:?}");
    assert_eq!(pages[1..], ["columns-U.html", "columns-t.html"]);
    assert!(project.main("index.html").contains(pages[0]));
}

#[test]
fn a_name_that_windows_does_not_allow_is_an_error_there_and_a_warning_elsewhere() {
    let unfit = ["aux.html", "a/COM1/b.html", "a:b.html", "a./b.html", "a|b.html"];
    let lines = unfit.into_iter().chain(["auxiliary.html", "com10.html", "data.nul.html"]);
    let lines: String = lines.map(|old| format!("'{old}' = 'index.md'\n")).collect();
    let project = Project::page("Text").with("content/site.toml", format!("[redirects]\n{lines}"));
    let run = project.run("build").exits(i32::from(cfg!(windows)));
    assert_eq!(run.stderr.matches("which Windows does not allow").count(), unfit.len(), "{run:?}");
}

/// On Windows this needs the manifest's `/` and the disk's `\` to be compared in one spelling.
#[test]
fn folders_of_our_own_give_way_to_a_file() {
    let project = Project::page("Text")
        .with("content/a/b/c/d.txt", "")
        .with("content/site.toml", "publish = ['*']");
    project.run("build").exits(0);
    assert!(project.read("site/.walecki/manifest.json").contains("\"a/b/c/d.txt\""));
    fs::remove_dir_all(project.path("content/a/b")).unwrap();
    project.write("content/a/b", "now a file");
    project.run("build").exits(0);
    assert_eq!(project.read("site/a/b"), "now a file");
}

#[cfg(unix)]
#[test]
fn a_link_from_the_input_to_the_output_is_an_error() {
    for (target, out) in [("../site", "site"), ("../site/theme", "site"), ("../www", "www/notes")] {
        let project = Project::page("Text");
        let build = format!("build --out {out}");
        project.run(&build).exits(0);
        std::os::unix::fs::symlink(target, project.path("content/old")).unwrap();
        project.run(&build).exits(1).says("content/old: this symbolic link leads to the output");
        if out == "site" {
            project.errors().says("leads to the output");
        }
    }
}
