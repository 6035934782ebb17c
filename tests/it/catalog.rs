//! `list` and `show`, whatever the topic.

use std::process::Stdio;

use rayon::prelude::*;

use crate::harness::{Project, show, walecki};

#[test]
fn every_listed_example_runs_and_gives_its_evidence() {
    let list = walecki("list").exits(0).stdout;
    for entry in list
        .split("\n\n")
        .filter(|entry| !entry.split_whitespace().next().unwrap().ends_with(".NAME"))
        .filter(|entry| !entry.starts_with("data path="))
    {
        assert!(entry.contains("$ walecki show"), "no example in {entry}");
    }
    let examples: Vec<&str> =
        list.lines().filter_map(|line| line.trim().strip_prefix("$ walecki ")).collect();
    examples.par_iter().for_each(|example| {
        let json: serde_json::Value =
            serde_json::from_str(&walecki(&format!("{example} --format json")).exits(0).stdout)
                .unwrap();
        assert!(json["evidence"].is_string() && json["method"].is_string(), "{example}");
        assert!(!json["value"].is_u64(), "{example}");
    });
}

#[test]
fn a_lone_value_is_bare_and_its_evidence_goes_to_standard_error() {
    let run = walecki("show designs.find shape=P4xP4").exits(0).says("verified");
    assert_eq!(run.stdout, "exists\n");
    assert_eq!(show("designs.find?shape=P4xP4&fact=copies"), "5");
}

#[test]
fn a_wrong_call_says_what_would_be_right() {
    walecki("show no.such").exits(2).says("there is no result named `no.such`");
    walecki("show latin.squares n=4 is=999").exits(2).says("would go unchecked");
    walecki("show designs.cover shape=P14xP14 effort=100").exits(2).says("limited to 30");
    walecki("show latin.squares n").exits(2).says("KEY=VALUE");
    walecki("show latin.squares n=99999999999999999999999").exits(2).says("a whole number from");
    walecki("show rubik.order --format graph6").exits(2).says("it has text, json");
    walecki("show rubik.order -o a.docx").exits(2).says("--format");
    walecki("show rubik.order -o missing/a.txt").exits(2).says("cannot write missing/a.txt");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let project = Project::new();
    let mut child = project
        .command("show designs.find shape=C25xC25 --format csv")
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
}
