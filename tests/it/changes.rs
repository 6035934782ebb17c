//! `diff`

use std::process::Command;

use crate::harness::{Project, Run, assert_has};

const RUNS: &str = "method,score,patient\nalpha,0.91,x\nbeta,0.87,x\ngamma,0.84,x\n";

fn git(project: &Project, arguments: &str) -> String {
    let mut command = Command::new("git");
    command.current_dir(project.path("")).args([
        "-c",
        "user.name=A",
        "-c",
        "user.email=a@example.org",
    ]);
    Run::of(command.args(arguments.split(' '))).exits(0).stdout
}

fn committed() -> Project {
    let page = "[0.91](claim:data.runs?row=alpha&column=score)\n\n\
        ![B](show:data.runs?view=bar&y=score){#fig-b}\n\n![T](show:data.runs?columns=method,score&best=max){#tbl-t}";
    let ties = "format = 1\n['p.tex'.'Method, Score']\nbold = { best = 'max' }\n\
        'A | Score' = 'data.runs?row=alpha&column=score'\n'B | Score' = 'data.runs?row=beta&column=score'";
    let project = Project::page(page)
        .with("content/data/runs.csv", RUNS)
        .with(
            "p.tex",
            r"\begin{tabular}{lr} Method & Score \\ A & \bf .91 \\ B & .87 \end{tabular}",
        )
        .with("claims.toml", ties);
    ["init -q", "add .", "commit -qm one"].iter().for_each(|step| drop(git(&project, step)));
    project
}

#[test]
fn diff_lists_what_changed_while_claims_are_false_and_touches_nothing() {
    let project = committed();
    project.run("diff").exits(0).prints("No value, table or figure has changed.");
    project.write("content/data/runs.csv", RUNS.replace("0.91,x", "0.79,canary"));
    let before = project.tree("");
    let text = project.run("diff").exits(0).stdout;
    assert_has(
        &text,
        &[
            "Method, Score: A | Score  (used at content/index.md:1, p.tex:1)",
            "0.91 → 0.79",
            "fig-b  (used at content/index.md:3)\n  alpha: score: 0.91 (rank 1 of 3) → 0.79 (rank 3 of 3)",
            "best in score: alpha → beta",
            "best in Score: A → B",
        ],
    );
    let markdown = project.run("diff --format markdown").exits(0).stdout;
    assert_has(&markdown, &["| `Method, Score: A \\| Score` |", "| `0.91` | `0.79` |"]);
    let html = project.run("diff --format html").exits(0).stdout;
    assert_eq!(html.matches("<img").count(), 2);
    assert!([text, markdown, html].iter().all(|report| !report.contains("canary")));
    assert_eq!(project.tree(""), before);
}

#[test]
fn what_a_revision_lacks_is_said_plainly() {
    let project = committed()
        .with("content/data/new.csv", "n\n3\n")
        .with("content/new.md", "[3](claim:data.new?column=n)");
    project
        .run("diff HEAD")
        .exits(0)
        .prints("Not in HEAD  (used at content/new.md:1)")
        .prints("no table `new`");
    project.run("diff v9").exits(2).says("git knows no revision `v9`");
    project.write("content/new.md", "[3](claim:data.gone?column=n)");
    project.run("diff").exits(1).says("content/new.md:1:1");
}
