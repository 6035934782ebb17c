//! A badge says only what ran: verified values come from a checker, and two methods stay apart.

use serde_json::{Value, json};

use crate::harness::{Project, repository, show, tree};

/// The source files that hold this text.
fn files_with(text: &str) -> Vec<String> {
    let has = |(_, bytes): &(String, Vec<u8>)| String::from_utf8_lossy(bytes).contains(text);
    tree(&repository("src")).into_iter().filter(has).map(|(path, _)| path).collect()
}

#[test]
fn no_topic_names_the_verified_level() {
    let files = files_with("Level::Verified");
    assert!(files.contains(&"catalog/verified.rs".into()));
    assert!(!files.iter().any(|path| path.starts_with("topics/")), "{files:?}");
}

#[test]
fn only_the_command_line_imports_clap() {
    let files = files_with("clap::");
    assert!(files.len() > 5 && files.iter().all(|path| path.starts_with("cli/")), "{files:?}");
}

#[test]
fn the_group_of_m13_does_not_use_the_moves_of_the_search() {
    let source = |name| std::fs::read_to_string(repository("src/topics/m13").join(name)).unwrap();
    let slides = source("slides.rs");
    assert!(slides.contains("pub fn puzzle") && !slides.contains("rules::"));
    assert!(!source("search.rs").contains("puzzle()"));
}

#[test]
fn what_the_checker_did_not_count_is_not_verified() {
    let facts = |query: &str| {
        let finding: Value =
            serde_json::from_str(&show(&format!("{query} --format json"))).unwrap();
        finding["facts"].clone()
    };
    let told = |fact: &Value| json!([fact["value"], fact["evidence"]]);
    let (scrambler, cover) = (facts("designs.scrambler"), facts("designs.cover shape=C4"));
    assert_eq!(told(&scrambler["planned"]), json!(["4", "computed"]));
    assert_eq!(told(&scrambler["pairs"]), json!(["120", "verified"]));
    assert_eq!(told(&cover["repeats"]), json!(["2", "verified"]));
    assert_eq!(told(&cover["lower-bound"]), json!(["2", "computed"]));
}

#[test]
fn a_covering_does_not_show_that_a_design_exists() {
    let covering = show("designs.cover shape=P3xP3 --format certificate");
    let project = Project::page("A design [exists](claim:certificates.P3xP3).")
        .with("content/certificates/P3xP3.json", covering);
    project.errors().says("false claim").says("covering");
    project.write(
        "content/index.md",
        "A [covering](claim:certificates.P3xP3) by [P3xP3](claim:certificates.P3xP3?fact=shape).",
    );
    project.run("check").exits(0);
}
