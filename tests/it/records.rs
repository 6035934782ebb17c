//! `record`, `rerun` and `walecki.lock`.
#![cfg(unix)]

use std::fs;

use crate::harness::{Project, Run, assert_has, attributes, repository, tree};

const STATS: &str = "content/data/stats.csv";

/// A project whose lock has format 1, and whose hashes are those of `sha256sum`.
fn recorded() -> Project {
    let files = tree(&repository("tests/fixtures/lock-1"));
    files.into_iter().fold(Project::new(), |project, (path, bytes)| project.with(&path, bytes))
}

fn record(project: &Project, flags: &str, script: &str) -> Run {
    Run::of(project.command(&format!("record {flags} -- sh -c")).arg(script))
}

#[test]
fn a_lock_of_format_1_is_read_and_written_again_unchanged() {
    let project = recorded();
    let lock = project.read("walecki.lock");
    assert_eq!(project.run("check").exits(0).stderr.lines().count(), 1);
    project.run("rerun").exits(0).says("1 record, 0 run again");
    fs::remove_file(project.path("walecki.lock")).unwrap();
    let mut command = project.command(
        "record --in ../raw/ --in ./join.sh --out ../content/data/stats.csv -- sh join.sh",
    );
    Run::of(command.current_dir(project.path("analysis"))).exits(0);
    assert_eq!(project.read("walecki.lock"), lock);
}

#[test]
fn a_fresh_output_is_recorded_and_so_is_a_query_of_it() {
    let project = recorded()
        .with("content/data/sum.sql", "select sum(v) from stats")
        .with("content/data/typed.csv", "w\n1\n")
        .with("content/data/both.sql", "select sum(v + w) from stats, typed");
    project.run("show data.sum").exits(0).prints("3").says("recorded: ");
    project.run("show data.both").exits(0).says("reported: ");
    project.write("content/index.md", "[3](claim:data.sum)");
    let mut page = project.built("index.html");
    let mut folder = String::new();
    for expected in ["select", "stats.csv", "cd analysis &amp;&amp; sh join.sh"] {
        let links = attributes(&page, "href").into_iter();
        let link = links
            .filter(|link| link.contains("data") && link.contains(".html"))
            .min_by_key(|link| !link.contains("records"));
        let address = format!("{folder}{}", link.unwrap().split('#').next().unwrap());
        folder = address[..=address.rfind('/').unwrap()].into();
        page = project.main(&address);
        let text: String = page
            .split('<')
            .map(|part| part.split_once('>').map_or("", |halves| halves.1))
            .collect();
        assert_has(&text, &[expected, "recorded"]);
    }
    project.run(&format!("record --forget {STATS}")).exits(0);
    project.run("show data.sum").exits(0).says("reported: ");
}

#[test]
fn any_change_but_of_line_ends_stops_the_build_until_it_is_run_again() {
    for (path, contents, message) in [
        ("raw/monday.txt", Some("a,5\n"), "raw/monday.txt: this file has changed"),
        ("raw/later.txt", Some("c,3\n"), "raw/later.txt: this file has been added"),
        ("raw/monday.txt", None, "raw/monday.txt: this file has been removed"),
        (STATS, Some("k,v\na,9\nb,2\n"), "stats.csv: this file has been edited"),
        (STATS, None, "stats.csv: this file has been removed"),
    ] {
        let project = recorded();
        match contents {
            Some(contents) => project.write(path, contents),
            None => fs::remove_file(project.path(path)).unwrap(),
        }
        project.errors().says(message).says("`walecki rerun`");
        assert_eq!(project.run("show data.stats").stdout, "");
        project.run("show sudoku.cubes").exits(0);
        project.run("rerun --dry-run").exits(1).says("$ cd analysis && sh join.sh");
        project.errors();
        project.run("rerun").exits(0).says("1 run again");
        project.run("check").exits(0);
    }
    let long = "row\n".repeat(40_000);
    let project = recorded().with("long.txt", &long).with("bytes", "\0\n");
    record(&project, "--in long.txt --in bytes --out copy", "cp long.txt copy").exits(0);
    project.write("long.txt", long.replace('\n', "\r\n"));
    project.write(STATS, project.read(STATS).replace('\n', "\r"));
    project.write("raw/.DS_Store", "");
    project.run("check").exits(0);
    project.write("bytes", "\0\r\n");
    project.errors().says("bytes: this file has changed");
}

#[test]
fn an_input_that_cannot_be_compared_gives_a_warning() {
    let project = recorded();
    fs::remove_dir_all(project.path("raw")).unwrap();
    project.write("analysis/join.sh", "version https://git-lfs.github.com/spec/v1\n");
    project
        .run("check")
        .exits(0)
        .says("warning: raw: this is absent")
        .says("join.sh: this is absent");
    project.write(STATS, "k,v\nb,2\n");
    project.run("rerun").exits(2).says("it is absent");

    let (project, outside) = (recorded(), Project::new().with("big", "1"));
    let big = outside.path("big").display().to_string();
    record(&project, &format!("--in {big} --out small"), "echo 1 > small").exits(0);
    outside.write("big", "2");
    project.run("check").exits(0).says("lies outside the project");
    project.run("rerun --dry-run").exits(1).says("big has changed");
}

#[test]
fn a_value_is_recorded_only_if_all_that_it_rests_on_was_compared() {
    let card = |project: &Project| {
        project.write("content/index.md", "[](show:data.stats?fact=rows)");
        project.built("index.html")
    };
    assert_has(&card(&recorded()), &["title=\"recorded: "]);
    let project = recorded();
    fs::remove_dir_all(project.path("raw")).unwrap();
    assert_has(&card(&project), &["title=\"reported: ", "raw is absent, and was not compared"]);

    let (project, outside) = (recorded(), Project::new().with("big", "1"));
    let flags = format!("--in {} --out {STATS}", outside.path("big").display());
    record(&project, &flags, &format!("printf 'k\\na\\n' > {STATS}")).exits(0);
    assert_has(&card(&project), &["title=\"reported: ", "but …/big lies outside the project"]);

    let project = recorded();
    let lock = project.read("walecki.lock");
    let lines =
        lock.split_inclusive('\n').filter(|line| !line.starts_with("in.\"analysis/join.sh"));
    project.write("walecki.lock", lines.collect::<String>());
    assert_has(&card(&project), &["title=\"reported: ", "join.sh is not a recorded input"]);
    project.run("rerun").exits(0).says("1 run again");
    assert_eq!(project.read("walecki.lock"), lock);
}

#[test]
fn a_file_that_the_command_names_is_an_input() {
    let project =
        Project::page("Text").with("a.sh", "cat $1 > out").with("raw", "1").with("log", "");
    record(&project, "--out out", "sh a.sh raw 2> log").exits(0).says("a.sh is an input too");
    project.write("log", "other");
    project.run("check").exits(0);
    for path in ["a.sh", "raw"] {
        project.write(path, project.read(path) + " ");
        project.errors().says(&format!("{path}: this file has changed"));
    }
}

#[test]
fn the_lock_tells_that_a_chain_is_stale_though_its_middle_is_absent() {
    let project = Project::page("Text").with("a", "1");
    record(&project, "--in a --out middle", "cp a middle").exits(0);
    record(&project, "--in middle --out c", "cp middle c").exits(0);
    project.write("a", "2");
    record(&project, "--in a --out middle", "cp a middle").exits(0);
    fs::remove_file(project.path("middle")).unwrap();
    project.errors().says("middle: this file has been made again").says("invalidates c");
    project.run("rerun").exits(0);
    assert_eq!(project.read("c"), "2");
}

#[test]
fn a_run_that_goes_wrong_records_nothing() {
    let project = recorded().with("old", "by hand");
    let lock = project.read("walecki.lock");
    for (flags, script, message) in [
        ("--out a", "echo 1 > a; exit 3", "the command failed"),
        ("--out a", "echo 1 > a; kill -TERM $$", "the command failed"),
        ("--out a", "echo 1 > a; kill -TERM $PPID", ""),
        ("--out b", "true", "did not write b"),
        ("--out old", "true", "did not write old"),
        ("--in old --out a", "echo 2 | tee a old", "the input old changed"),
        ("--in none --out a", "echo 1 > a", "none cannot be read"),
        ("--in old --out old", "echo 1 > old", "both an input and an output"),
        ("--in . --out a", "echo 1 > a", "changes with every record"),
        ("--in content/data --out raw/a", "echo 1 > raw/a", "in a circle"),
    ] {
        assert_ne!(record(&project, flags, script).says(message).status, Some(0), "{script}");
        assert_eq!(project.read("walecki.lock"), lock);
    }
    project.run("record --out a -- no-such-program").exits(2).says("cannot run");
}

#[test]
fn an_old_file_neither_joins_a_record_nor_hides_one() {
    let project = Project::new().with("raw/a.csv", "v\n1\n").with("raw/b.csv", "v\n2\n");
    record(&project, "--in raw --out made", "mkdir -p made; cp raw/* made").exits(0);
    fs::remove_file(project.path("raw/b.csv")).unwrap();
    project.run("rerun").exits(1).says("did not write made/b.csv");
    fs::remove_file(project.path("made/b.csv")).unwrap();
    project.run("rerun").exits(0);

    project.write("content/data/t.csv", "v\n5\n");
    let log = "content/data/t.jsonl";
    record(&project, &format!("--in raw --out {log}"), &format!("echo '[9]' > {log}")).exits(0);
    project.run("show data.t").exits(1).says("t.csv hides content/data/t.jsonl");
}

#[test]
fn a_chain_goes_stale_from_its_root_and_is_run_in_order() {
    let project = Project::page("[2](claim:data.a?column=n)").with("z", "p\nq\n");
    record(&project, "--in z --out m", "sort -u z > m").exits(0);
    let count = "mkdir -p content/data; (echo n; wc -l < m) > content/data/a.csv";
    record(&project, "--in m --out content/data/a.csv", count).exits(0);
    project.write("z", "q\np\n");
    project.errors().says("z: this file has changed").says("invalidates m, content/data/a.csv");
    project.run("show data.a").exits(1).says("z: this file has changed");
    project.run("rerun --dry-run").exits(1).says("2 stale");
    project.run("rerun").exits(0).says("1 run again");
    project.write("z", "p\nq\nr\n");
    project.run("rerun").exits(0).says("2 run again");
    project.errors().says("false claim");

    project.write("content/index.md", "[3](claim:data.a?column=n)");
    fs::remove_file(project.path("m")).unwrap();
    project.run("check").exits(0).says("warning: m: this is absent");
    project.write("content/data/a.csv", "n\n4\n");
    project.run("rerun").exits(0).says("$ sh -c 'sort -u z > m'");
    project.run("check").exits(0);
}

#[test]
fn a_recorded_picture_leads_to_its_command() {
    let page = "See @fig-plot.\n\n![A plot.](plots/a.svg){#fig-plot}\n";
    let project = Project::page(page).with("a.svg", "<svg xmlns='http://www.w3.org/2000/svg'/>");
    let copy = "mkdir content/plots; cp a.svg content/plots # <b>";
    record(&project, "--in a.svg --out content/plots", copy).exits(0);
    let page = project.built("index.html");
    assert_has(&page, &["Figure 1.", ">recorded</a>"]);
    let link = attributes(&page, "href").into_iter().find(|link| link.contains("records"));
    assert_has(&project.main(link.unwrap()), &["cp a.svg content/plots # &lt;b&gt;"]);
    project.run("export --out paper").exits(0);
    assert!(project.path("paper/fig-plot.svg").exists());
}

#[test]
fn a_mistake_in_the_lock_is_named() {
    for (right, wrong, message) in [
        ("format = 1", "format = 2", "walecki.lock:2:10: this lock has format 2"),
        ("format = 1", "", "needs the line `format = 1`"),
        ("command", "comand", "did you mean `command`?"),
        ("[\"sh\", \"join.sh\"]", "\"sh join.sh\"", "5:11: a command is a list"),
        ("[[record]]", "[record]", "starts with `[[record]]`"),
        ("[[record]]", "[[records]]", "did you mean `record`?"),
        ("csv\" = \"", "csv\" = \"0", "10:32: this is not a SHA-256"),
        ("out.", "in.", "has no `out`"),
        ("folder", "<<<<<<< HEAD\nfolder", "this is a merge conflict marker"),
    ] {
        let project = recorded();
        let lock = project.read("walecki.lock").replace(right, wrong);
        project.write("walecki.lock", &lock);
        project.errors().says(message.rsplit(": ").next().unwrap());
        record(&project, "--out a", "echo 1 > a").exits(1).says(message);
        assert!(project.read("walecki.lock") == lock && !project.path("a").exists());
    }
}
