//! `examples/paper`, in which every number comes from the raw rows.

use crate::harness::{Project, repository, tree};

const RAW: &str = "content/data/timings.csv";

#[test]
fn a_changed_row_stops_the_build_at_its_sentences_and_fix_mends_them() {
    let files = tree(&repository("examples/paper"));
    let project =
        files.into_iter().fold(Project::new(), |project, (path, bytes)| project.with(&path, bytes));
    project.run("audit").exits(0).prints(" 0 given, 0 unchecked");
    project.run("show values.speedup").exits(0).says("recorded: ");
    let (page, raw) = (project.read("content/index.md"), project.read(RAW));

    let row = raw.lines().find(|line| line.starts_with("search,1,dlx,")).unwrap();
    project.write(RAW, raw.replace(row, &format!("{},1.9", row.rsplit_once(',').unwrap().0)));
    let stopped = project.run("build").exits(1).says("timings.csv: this file has been edited");
    let stopped = stopped
        .says("content/index.md:1:")
        .says("row=search,dlx")
        .says("paper.tex:6:")
        .says("paper.tex:37:");
    assert!(!stopped.stderr.contains("show data.growth row=sat") && !project.path("site").exists());

    project.run("check --fix").exits(1);
    let fixed = project.read("content/index.md");
    let words = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "");
    assert!(fixed != page && words(&fixed) == words(&page));
    let left = project.errors().says("has been edited").says("19 of 20 is 95.0%");
    assert!(!left.stderr.contains("false claim"));
    project.write("paper.tex", project.read("paper.tex").replace("(100", "(95"));
    project.run(&format!("record --forget {RAW}")).exits(0);
    project.run("build").exits(0);
}
