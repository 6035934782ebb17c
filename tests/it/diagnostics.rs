//! Errors for programs, and errors that several pages run into.

use serde_json::{Value, json};

use crate::harness::Project;

#[test]
fn json_has_a_line_for_each_error_warning_and_refusal() {
    let project = Project::page("é [577](claim:latin.squares?n=4)\n\n[a](gone.md)");
    let lines = |arguments: &str, status| {
        let run = project.run(&format!("{arguments} --message-format json")).exits(status);
        run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<Value>>()
    };
    let places = lines("check --lenient", 1)
        .into_iter()
        .map(|one| json!([one["severity"], one["code"], one["file"], one["line"], one["column"]]));
    assert_eq!(
        places.collect::<Vec<_>>(),
        [
            json!(["error", "false-claim", "content/index.md", 1, 3]),
            json!(["warning", "broken-link", "content/index.md", 3, 1])
        ]
    );
    let refusal = &lines("show latin.square", 2)[0];
    assert_eq!((&refusal["code"], &refusal["file"]), (&json!("usage"), &Value::Null));
    assert_eq!(refusal["hint"], "did you mean `latin.squares`?");
}

#[test]
fn an_annotation_stays_on_one_line_whatever_the_page_says() {
    let project = Project::new().with(
        "content/a,b.md",
        "[5%\n::stop-commands::x](claim:latin.squares?n=4&is=%0A::error::9)",
    );
    let run = project.run("check --message-format github").exits(1);
    assert!(run.stdout.starts_with("::error file=content/a%2Cb.md,line=1,col=1,title="), "{run:?}");
    assert_eq!(run.stdout.lines().count(), 1);
}

#[test]
fn an_error_in_a_query_is_reported_once_in_its_file() {
    let project = Project::page("[1](claim:data.q) and [](show:data.q)")
        .with("content/other.md", "[](show:data.q)")
        .with("content/data/d.csv", "k,v\na,1\n")
        .with("content/data/q.sql", "select\n  sum(w) from d");
    let run = project.run("check").exits(1).says("content/data/q.sql:2:7").says("1 error");
    assert_eq!(run.stderr.matches("no column").count(), 1);
}
