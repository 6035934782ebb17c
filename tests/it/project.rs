//! A project's files: how they may be saved, ordered, themed and started.

use crate::harness::{Project, Run, assert_has, attributes, repository, tree, walecki};

#[test]
fn one_page_and_nothing_else_builds() {
    let project = Project::new().with("content/notes.md", "Hello");
    assert_has(&project.built("index.html"), &["notes.html"]);
    assert!(!project.path("site/results").exists());
    walecki("build").exits(2).says("no folder named content");
    Project::new().with("content/a.txt", "").errors().says("no pages");
}

#[test]
fn check_writes_nothing() {
    let project = Project::page("[2](claim:latin.squares?n=2)");
    project.run("check").exits(0).says("1 page, 1 result computed, 1 claim checked");
    assert!(!project.path("site").exists());
}

#[test]
fn a_byte_order_mark_and_windows_line_ends_change_nothing() {
    let files = [
        (
            "content/index.md",
            "+++\ntitle = 'T'\n+++\n::: {#thm-a}\n$$\n\\Z\n$$\n:::\n```\ncode\n```\n[@k]\n",
        ),
        ("content/site.toml", "[macros]\nZ = 'z'\n"),
        ("content/references.bib", "@book{k,\n title = {T},\n}\n"),
        ("templates/footer.html", "a\nb\n"),
    ];
    let (clean, windows) = (Project::new(), Project::new());
    for (path, text) in files {
        clean.write(path, text);
        windows.write(path, format!("\u{feff}{}", text.replace('\n', "\r\n")));
    }
    let [first, second] = [&clean, &windows].map(|project| {
        project.run("build").exits(0);
        project.read("site/index.html")
    });
    assert_eq!(first, second);
    Project::page("\u{feff}a\r\n\r\nb [c](d.md)").errors().says("index.md:3:3");
}

#[test]
fn a_file_that_is_not_utf8_is_named() {
    Project::page("[a](old.md#x)")
        .with("content/old.md", b"caf\xe9")
        .errors()
        .says("content/old.md: this file is not UTF-8")
        .says("1 error");
}

#[test]
fn pages_go_by_weight_and_then_by_name() {
    let project = Project::page("")
        .with("content/week-10.md", "")
        .with("content/week-2.md", "")
        .with("content/z/_index.md", "+++\nweight = 1\n+++")
        .with("content/y.md", "---\nweight: 2\n---")
        .with("content/.hidden.md", "")
        .with("content/y.md~", "");
    let html = project.built("index.html");
    assert_eq!(
        attributes(&html, "href")[..4],
        ["z/index.html", "y.html", "week-2.html", "week-10.html"]
    );
    assert!(!project.tree("site").keys().any(|name| name.contains("hidden") || name.contains('~')));
}

#[test]
fn navigation_does_not_grow_with_the_site() {
    let size = |pages: usize| {
        let project = Project::page("");
        (0..pages).for_each(|page| project.write(&format!("content/p{page:04}.md"), "Text"));
        project.run("build").exits(0);
        project.read("site/p0030.html").len()
    };
    assert_eq!(size(60), size(600));
}

#[test]
fn drafts_are_not_published_or_linked() {
    let project = Project::page("Home")
        .with("content/d.md", "+++\ndraft = true\n+++\nSecret $\\no$ [1](claim:no.such)");
    project.run("build").exits(0);
    assert!(project.tree("site").iter().all(
        |(name, bytes)| name != "d.html" && !String::from_utf8_lossy(bytes).contains("Secret")
    ));
    project.write("content/index.md", "[d](d.md)");
    project.errors().says("is a draft");
}

#[test]
fn the_theme_is_overridden_file_by_file() {
    let project = Project::page("+++\nmood = '<calm>'\n+++\nText {{ x }}")
        .with("content/a.md", "+++\ntemplate = 'slide.html'\n+++\nSlide")
        .with("content/site.toml", "[extra]\nroom = 7")
        .with("templates/footer.html", "Room {{ site.extra.room }} {{ page.extra.mood }}")
        .with("templates/slide.html", "<main>{{ content }}</main>")
        .with("templates/theme/colours.css", "mine");
    assert_has(&project.built("a.html"), &["<main><p>Slide</p>"]);
    assert_has(
        &project.read("site/index.html"),
        &["Room 7 &lt;calm&gt;", "Text {{ x }}", "masthead"],
    );
    assert_eq!(project.read("site/theme/colours.css"), "mine");

    let before = project.tree("site");
    project.write("templates/footer.html", "\n{{ nothing }}");
    project.run("build").exits(1).says("templates/footer.html:2:4");
    assert!(project.tree("site") == before);
    project.write("templates/footer.html", "{% if %}");
    project.errors().says("templates/footer.html:1");
}

#[cfg(unix)]
#[test]
fn symbolic_links_are_followed_only_inside_the_project() {
    let project = Project::new()
        .with("p/content/index.md", "[a](a.md)")
        .with("p/NOTES.md", "Linked")
        .with("outside/x.md", "Secret");
    let link = |target: &str, name: &str| {
        std::os::unix::fs::symlink(target, project.path(&format!("p/content/{name}"))).unwrap()
    };
    link("../NOTES.md", "a.md");
    link("nowhere", ".#lock.md");
    project.run("build p").exits(0);
    assert_has(&project.read("p/site/a.html"), &["Linked"]);
    link(".", "loop");
    link("nowhere", "dangling.md");
    link("../../outside", "out");
    (project.run("build p").exits(1))
        .says("p/content/loop: this symbolic link forms a loop")
        .says("p/content/dangling.md: this symbolic link is broken")
        .says("p/content/out: this symbolic link points outside the project");
}

#[test]
fn the_starter_builds_and_overwrites_nothing() {
    let project = Project::new();
    project.run("new notes").exits(0);
    project.run("build notes").exits(0).says("4 claims checked");
    assert_has(
        &project.read("notes/.github/workflows/pages.yml"),
        &["pages: write", "id-token: write", "deploy-pages", "include-hidden-files: true", "--rev"],
    );

    project.write("mine/content/index.md", "Mine");
    project.run("new mine").exits(2).says("already holds a site, with content/index.md");
    assert_eq!(project.tree("mine").len(), 1);
}

#[test]
fn shells_have_completions() {
    walecki("completions bash").exits(0).prints("--base-url");
}

/// A full `cargo test` builds the examples; a run of this test alone needs `cargo build --examples`.
#[test]
fn a_rust_program_adds_results_of_its_own() {
    let program = std::path::Path::new(env!("CARGO_BIN_EXE_walecki"))
        .with_file_name("examples")
        .join(format!("own_result{}", std::env::consts::EXE_SUFFIX));
    let project =
        Project::page("[42](claim:catalan.number?n=5) and [576](claim:latin.squares?n=4)");
    let build = || Run::of(std::process::Command::new(&program).arg("build").arg(project.path("")));
    build().exits(0);
    assert_has(&project.main("results/catalan.number/n-5.html"), &["cross-checked", "<table"]);
    project.write("content/index.md", "[43](claim:catalan.number?n=5)");
    build().exits(1).says("the value is 42");
}

#[test]
fn the_first_released_starter_builds_to_the_same_addresses() {
    let (fixture, project) = (repository("tests/fixtures/first-starter"), Project::new());
    tree(&fixture).iter().for_each(|(path, bytes)| project.write(path, bytes));
    project.run("build").exits(0).says("4 claims checked");
    let site = project.tree("site");
    let addresses = project.read("addresses.txt");
    assert_eq!(addresses.lines().find(|address| !site.contains_key(*address)), None);
}
