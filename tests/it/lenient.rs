//! What must stay out of a site, and what a lenient build lets through.

use crate::harness::{Project, assert_has};

#[test]
fn a_draft_folder_is_held_back_whole() {
    let project = Project::page("")
        .with("content/next/_index.md", "+++\ndraft = true\n+++\n")
        .with("content/next/deep/plan.md", "")
        .with("content/next/map.png", "")
        .with("content/next-year.md", "");
    project.built("next-year.html");
    assert!(!project.path("site/next").exists());
    project.write("content/index.md", "[Plan](next/deep/plan.md) ![Map](next/map.png)");
    project.errors().says("plan.md is a draft").says("map.png is a draft");
}

#[test]
fn a_lenient_build_stops_only_for_what_is_false() {
    let project = Project::page("[a](gone.md) [b](rain.md#gone) $\\nosuch$ [6](claim:no.such)\n")
        .with("content/rain.md", "---\ntemplate: gone.html\n---\n")
        .with("content/secret.md", "---\ndraft: true\ntitle: a: b\n---\n");
    project.errors().says("6 errors");
    let run = project.run("build --lenient").exits(0).says("6 warnings");
    assert_eq!(run.stderr.lines().filter(|line| line.starts_with("warning:")).count(), 6);
    assert_has(&project.main("index.html"), &["href=\"rain.html\""]);
    assert!(!project.main("index.html").contains("class=\"claim\""));
    assert!(!project.path("site/secret.html").exists());

    project.write("content/rain.md", "[15](claim:latin.squares?n=3)");
    project.run("build --lenient").exits(1).says("error: false claim").says("1 error");
    let certificate =
        project.run("show designs.find shape=P4xP4 --format certificate").exits(0).stdout;
    project.write("content/certificates/five.json", certificate.replacen("15", "14", 1));
    for page in ["", "[exists](claim:certificates.five)"] {
        project.write("content/rain.md", page);
        project.run("build --lenient").exits(1).says("five.json");
    }
}
