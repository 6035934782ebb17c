//! Links, addresses, and publishing under a sub-path.

use crate::harness::{Project, assert_has, attributes};

#[test]
fn links_are_checked_and_made_relative() {
    let project = Project::page("Home")
        .with("content/k9.csv", "1")
        .with("content/a/README.md", "## The part")
        .with("content/a/pic one.png", "")
        .with("content/b/c.md", "[1](/k9.csv) [2](../a/README.md#the-part) [3](../a/) [4](/) [5](#here) [6](https://example.org/?a&b) \
            <a href='../a/README.md'>7</a> ![8](<../a/pic one.png>) <img alt src=\"/a/pic%20one.png\"> <i id=here></i>");
    let html = project.built("b/c.html");
    let html = &html[html.find("<article").unwrap()..html.find("</article").unwrap()];
    assert_eq!(
        attributes(html, "href"),
        [
            "../k9.csv",
            "../a/index.html#the-part",
            "../a/index.html",
            "../index.html",
            "#here",
            "https://example.org/?a&amp;b"
        ]
    );
    assert_eq!(attributes(html, "src"), ["../a/pic%20one.png"; 2]);
    assert_has(html, &["href='../a/index.html'"]);
    assert_eq!(project.read("site/k9.csv"), "1");
}

#[test]
fn every_error_is_reported_in_one_run_and_the_last_good_site_stays() {
    let project = Project::page("Good");
    project.run("build").exits(0);
    let before = project.tree("site");
    project.write("content/index.md", "[a](no.md)\n![b](no.png)\n[c](#no)\n@fig-no\n[@nobody]\n$\\no$\n[1](claim:no.such)\n[d](a b.md)\n[e](../up.md)");
    project.write("content/other.md", "\n<img src=\"gone.png\">");
    let run = (1..=9).fold(project.run("build").exits(1), |run, line| {
        run.says(&format!("content/index.md:{line}:"))
    });
    run.says("content/other.md:2:11").says("10 errors");
    assert!(project.tree("site") == before);
}

#[test]
fn names_are_published_unchanged_and_found_in_any_spelling() {
    let project = Project::page("[1](C3□C3.md) [2](C3×C3.md) [3](Erdős.md) [4](Erd%C5%91s.md) [5](café.md) [6](_notes/a%23b.md)")
        .with("content/C3□C3.md", "square")
        .with("content/C3×C3.md", "times")
        .with("content/Erdős.md", "")
        .with("content/cafe\u{301}.md", "")
        .with("content/_notes/a#b.md", "");
    let html = project.built("index.html");
    let expected = [
        "C3%E2%96%A1C3.html",
        "C3%C3%97C3.html",
        "Erd%C5%91s.html",
        "Erd%C5%91s.html",
        "cafe%CC%81.html",
        "_notes/a%23b.html",
    ];
    assert_eq!(attributes(&html, "href")[..6], expected);
    assert_has(&project.main("C3□C3.html"), &["square"]);
    assert_has(&project.main("C3×C3.html"), &["times"]);
    assert!(
        project.path("site/_notes/a#b.html").exists() && project.path("site/.nojekyll").exists()
    );
}

#[test]
fn no_page_is_lost_to_another_at_its_address() {
    Project::page("A")
        .with("content/README.md", "B")
        .errors()
        .says("content/README.md")
        .says("content/index.md");
    Project::page("A")
        .with("content/a.md", "")
        .with("content/a.html", "")
        .errors()
        .says("content/a.md")
        .says("content/a.html");
    let claiming = || Project::page("[2](claim:latin.squares?n=2)");
    claiming()
        .with("content/results/all.md", "")
        .errors()
        .says("content/results/all.md")
        .says("the generator uses");
    claiming()
        .with("content/results", "")
        .with("content/site.toml", "publish = ['*']")
        .errors()
        .says("name of a folder");
    let project =
        claiming().with("content/results/index.md", "Mine").with("content/results.md", "Also mine");
    assert_has(&project.built("results/index.html"), &["Mine"]);
}

#[test]
fn a_base_url_adds_what_a_host_needs() {
    let project = Project::page("[a](a/b.md)")
        .with("content/a/b.md", "![x](show:designs.find?shape=P4)")
        .with("content/site.toml", "title = '数学'");
    project.run("build --base-url https://user.github.io/repo").exits(0);
    let page = project.read("site/a/b.html");
    assert_has(
        &page,
        &[
            "rel=\"canonical\" href=\"https://user.github.io/repo/a/b.html\"",
            "content=\"https://user.github.io/repo/results/designs.find/shape-P4.",
        ],
    );
    assert_has(
        &project.read("site/sitemap.xml"),
        &["<loc>https://user.github.io/repo/a/b.html</loc>"],
    );
    assert!(project.path("site/theme/card.png").exists());

    project.write("content/404.md", "Lost? [Go on](a/b.md).");
    for _ in ["the theme's page", "the author's"] {
        let missing = project.read("site/404.html");
        assert!(
            attributes(&missing, "href")
                .iter()
                .all(|href| href.starts_with("/repo/") || href.starts_with('#')),
            "{missing}"
        );
        project.run("build --base-url https://user.github.io/repo/").exits(0);
    }
    assert_has(&project.main("404.html"), &["Lost?"]);
    project.run("build --base-url /repo/").exits(2).says("expected a URL");
}
