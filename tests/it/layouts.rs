//! Projects that were written for other tools, built where they stand.

use crate::harness::{Project, assert_has, attributes};
use crate::navigation::{reading_order, sidebar};

const HEADINGS: &str =
    "## Café, 2.5 - 3 kg\n\n## 1. Sow `x_1`\n\n## Again\n\n## Again\n\n## Cost $\\log n$\n";

fn anchors(project: &Project, address: &str) -> Vec<String> {
    let html = project.main(address);
    html.split("<h2").skip(1).map(|heading| attributes(heading, "id")[0].into()).collect()
}

fn mdbook() -> Project {
    let settings = "[book]\ntitle = 'Bees'\nauthors = ['A', 'B']\nsrc = './text/'
[preprocessor.plantuml]
[output.html]
additional-css = ['look/wax.css']
edit-url-template = 'https://example.org/edit/{path}'
[output.html.redirect]
'/hive/frames.html' = '../honey.html'";
    Project::new()
        .with("book.toml", settings)
        .with("look/wax.css", "")
        .with("text/SUMMARY.md", "# Summary\n\n[Start](./start.md)\n\n- [Honey](honey.md)\n- [The hive](hive/README.md)\n")
        .with("text/start.md", "# Welcome\n\n[Hive](hive/index.md) [Std](../std/vec.html#len)\n")
        .with("text/honey.md", HEADINGS)
        .with("text/hive/README.md", "<!-- A note. -->\n\n# Hives\n")
        .with("text/unlisted.md", "# Secret\n")
}

fn mkdocs() -> Project {
    let settings = "INHERIT: base.yml
site_name: !ENV [NAME, 'Bees']
site_url: !ENV URL
repo_url: https://github.com/a/b
exclude_docs: |
  notes/  # not yet
markdown_extensions:
  - pymdownx.emoji:
      emoji_index: !!python/name:material.extensions.emoji.twemoji
plugins:
  - search
  - social
  - social: { enabled: !ENV [CARDS, false] }
  - redirects:
      redirect_maps: { old.md: hive/frames.md }
nav:
  - Honey: honey.md
  - The *hive*:
      - hive/frames.md
      - Shop: https://example.org/
  - index.md
";
    Project::new()
        .with("mkdocs.yml", settings)
        .with(
            "base.yml",
            "docs_dir: text\nsite_name: Other\nextra_javascript: [https://example.org/katex.js]\n",
        )
        .with("text/index.md", "# Welcome\n")
        .with("text/honey.md", HEADINGS)
        .with(
            "text/hive/frames.md",
            "---\ntitle: Frames\n---\n# All about frames\n\n<a href=\"../../honey/\">Honey</a>\n",
        )
        .with("text/left-out.md", "Text.\n")
        .with("text/notes/a.md", "")
}

fn quarto() -> Project {
    let settings = "project:\n  type: book
book:
  title: Bees
  chapters:
    - index.qmd
    - part: Produce
      chapters: [honey.qmd, wax.md]
  appendices: [tools.qmd]
filters: [count.lua]";
    Project::new()
        .with("_quarto.yml", settings)
        .with("count.lua", "function Str(word) count = count + 1 end")
        .with("index.qmd", "![](img/bee.png)\n\n# Preface {.unnumbered}\n\n[Wax](wax.md)\n")
        .with("honey.qmd", format!("# Honey\n\n{HEADINGS}"))
        .with("wax.md", "---\ntitle: Wax\naliases: [candles.html]\n---\n")
        .with("tools.qmd", "# Tools\n")
        .with("scratch.qmd", "")
        .with("img/bee.png", "")
        .with("survey.csv", "name\nprivate\n")
}

fn plain() -> Project {
    Project::new()
        .with("README.md", "# Not a page\n")
        .with("templates/mail.html", "{% load static %}")
        .with("docs/README.md", "# Bees\n")
        .with("docs/honey.md", HEADINGS)
}

#[test]
fn an_mdbook_keeps_its_order_addresses_and_anchors() {
    let project = mdbook();
    project
        .run("build")
        .exits(0)
        .says("the preprocessor `plantuml` is not run")
        .says("book.toml:5:");
    assert_eq!(
        reading_order(&project, "start.html"),
        ["start.html", "honey.html", "hive/index.html"]
    );
    assert_eq!(project.main("index.html"), project.main("start.html"));
    assert_eq!(sidebar(&project, "honey.html"), ["Start", "1 Honey", "2 The hive"]);
    assert_eq!(
        anchors(&project, "honey.html"),
        ["café-25---3-kg", "1-sow-x_1", "again", "again-1", "cost-log-n"]
    );
    assert_has(
        &project.read("site/start.html"),
        &["\"../std/vec.html#len\"", "edit/text/start.md", "look/wax.css", "A, B"],
    );
    assert_has(&project.read("site/hive/index.html"), &["<title>Hives · Bees"]);
    assert_has(&project.read("site/hive/frames.html"), &["url=../honey.html"]);
    assert!(!project.path("site/unlisted.html").exists());
    project.write("text/honey.md", "[a](unlisted.md) [b](../gone.md)");
    project.errors().says("unlisted.md is not in the contents").says("2 errors");
}

#[test]
fn an_mkdocs_site_keeps_its_order_addresses_and_anchors() {
    let project = mkdocs();
    project
        .run("build")
        .exits(0)
        .says("the plugin `social` is not run")
        .says("mkdocs.yml:12:5")
        .says("no link leads to this page")
        .says("2 warnings;");
    assert_eq!(reading_order(&project, "honey/"), ["honey/", "hive/frames/", ""]);
    assert_eq!(
        sidebar(&project, "index.html"),
        ["Honey", "The *hive*", "Frames", "Shop", "Welcome"]
    );
    assert_eq!(
        anchors(&project, "honey/index.html"),
        ["cafe-25-3-kg", "1-sow-x_1", "again", "again_1", "cost-log-n"]
    );
    let frames = project.read("site/hive/frames/index.html");
    assert_has(
        &frames,
        &["<title>All about frames · Bees", "github.com/a/b/edit/master/docs/hive/frames.md"],
    );
    assert_has(&project.main("left-out/index.html"), &["Left out</h1>"]);
    assert_has(&project.read("site/old/index.html"), &["url=../hive/frames/"]);
    assert!(!project.path("site/notes").exists());
}

#[test]
fn mkdocs_without_a_nav_goes_by_files_or_by_a_literate_list() {
    let project = Project::new().with("mkdocs.yml", "site_name: Bees\nuse_directory_urls: false");
    for page in ["index", "z", "a", "b_side/y", "b_side/x"] {
        project.write(&format!("docs/{page}.md"), "");
    }
    project.run("build").exits(0);
    assert_eq!(sidebar(&project, "a.html"), ["Bees", "A", "Z", "B side", "X", "Y"]);

    project
        .write("mkdocs.yml", "site_name: Bees\nuse_directory_urls: false\nplugins: [literate-nav]");
    project.write("docs/SUMMARY.md", "* [Last](z.md)\n* More\n    * [Side](b_side/)\n* *.md\n");
    project.write("docs/b_side/SUMMARY.md", "- [Why](y.md)\n- [Ex](x.md)\n");
    project.run("build").exits(0);
    assert_eq!(sidebar(&project, "a.html")[..6], ["Last", "More", "Side", "Why", "Ex", "Bees"]);
}

#[test]
fn a_quarto_book_keeps_its_order_addresses_and_anchors() {
    let project = quarto();
    project.run("build").exits(0).says("is not run").says("_quarto.yml:10:");
    assert_eq!(
        sidebar(&project, "index.html"),
        ["Preface", "Produce", "1 Honey", "2 Wax", "Appendices", "A Tools"]
    );
    assert_eq!(
        anchors(&project, "honey.html"),
        ["café-2.5---3-kg", "sow-x_1", "again", "again-1", "cost-log-n"]
    );
    // The pages lie beside their output and beside files that are not for publishing.
    project.run("build").exits(0);
    let mut files: Vec<String> = project.tree("site").into_keys().collect();
    files.retain(|file| !file.starts_with(['.']) && !file.starts_with("theme/"));
    assert_eq!(
        files,
        ["candles.html", "honey.html", "img/bee.png", "index.html", "tools.html", "wax.html"]
    );
    project.run("build --out .").exits(2).says("contains");
}

#[test]
fn a_quarto_website_joins_its_bar_and_its_sidebar() {
    let settings = "project:\n  type: website\n  render: ['*.qmd', '!old/']
website:
  navbar:
    left: [index.qmd, { text: Guide, href: guide/b.qmd }, about.qmd, { text: CV, href: cv.pdf }]
  sidebar:
    contents:
      - section: Guide
        contents: guide/*.qmd";
    let project =
        Project::new().with("_quarto.yml", settings).with("guide/b.qmd", "---\norder: 1\n---\n");
    for page in [
        "index.qmd",
        "about.qmd",
        "guide/a.qmd",
        "guide/_part.qmd",
        "old/x.qmd",
        "notes.md",
        "cv.pdf",
    ] {
        project.write(page, "");
    }
    project.run("build").exits(0).says("4 pages");
    assert_has(&project.read("site/guide/a.html"), &["href=\"../cv.pdf\">CV"]);
    assert!(project.path("site/cv.pdf").exists());
    assert_eq!(
        reading_order(&project, "index.html"),
        ["index.html", "guide/b.html", "guide/a.html", "about.html"]
    );
}

#[test]
fn a_quarto_blog_lists_its_posts_and_holds_back_its_drafts() {
    let project = Project::new()
        .with("_quarto.yml", "website:\n  navbar:\n    left: [{ href: /, text: Posts }]")
        .with("index.qmd", "---\nlisting: { contents: posts }\n---\n")
        .with("posts/a.qmd", "---\ndate: 2026-01-01\n---\n")
        .with("posts/b/index.qmd", "---\ndate: 2026-02-01\n---\n")
        .with("posts/next/_metadata.yml", "draft: true")
        .with("posts/next/c.qmd", "");
    assert_eq!(
        attributes(&project.built("index.html"), "href")[..2],
        ["posts/b/index.html", "posts/a.html"]
    );
    assert!(!project.path("site/posts/next").exists());
}

#[test]
fn a_plain_folder_is_read_as_github_shows_it() {
    let project = plain().with("docs/README.md", "[a](/docs/honey.md#again) [b](/README.md)");
    project.run("build").exits(0).says("2 pages");
    assert_eq!(anchors(&project, "honey.html")[0], "café-25---3-kg");
    assert_has(&project.main("index.html"), &["\"honey.html#again\"", "\"_root/README.md\""]);
    project.write("docs/README.md", "[c](../templates)");
    project.errors().says("templates is a folder without a page");

    let project = Project::new()
        .with("README.md", "# Bees\n\n[Terms](LICENSE)\n")
        .with("index.md", "# Start\n")
        .with("LICENSE", "")
        .with("key.pem", "")
        .with(".gitignore", "build/\n")
        .with("build/copy.md", "")
        .with("node_modules/a/README.md", "");
    project.run("build").exits(0).says("2 pages");
    let published =
        ["README.html", "LICENSE", "key.pem"].map(|path| project.path("site").join(path).exists());
    assert_eq!(published, [true, true, false]);
}

#[test]
fn a_moved_site_can_claim_and_every_command_works_on_it() {
    for (project, pages, page) in [
        (mdbook(), "text/", "honey.md"),
        (mkdocs(), "text/", "honey.md"),
        (quarto(), "", "honey.qmd"),
        (plain(), "docs/", "honey.md"),
    ] {
        let text = "[12](claim:data.jars?row=june&column=n) of [30](claim:values.all), in 47 days.\n\n![Jars](show:data.jars){#tbl-jars}\n";
        let _ = std::fs::remove_dir_all(project.path("templates"));
        project.write(&format!("{pages}{page}"), text);
        project.write(&format!("{pages}data/jars.csv"), "month,n\njune,12\njuly,18\n");
        project.write(&format!("{pages}values.toml"), "all = { sql = 'select sum(n) from jars' }");
        project.write("walecki.toml", "title = 'Ours'");
        project.run("check").exits(0).says("2 claims checked");
        project.run("audit").exits(1).prints(&format!("{pages}{page}:1:71: 47"));
        project.run("show values.all").exits(0).prints("30");
        project.run("export --out out --format csv").exits(0);
        assert_has(&project.read("out/tbl-jars.csv"), &["july,18"]);
        project.run("report --out report.html").exits(0);
        assert_has(&project.read("report.html"), &["<h1>Ours</h1>"]);
        project.write(&format!("{pages}certificates/bad.json"), "{}");
        project.run("check --lenient").exits(1).says("bad.json");
    }
}

#[test]
fn other_tools_are_named_as_not_read() {
    for (settings, page, tool) in [
        ("hugo.toml", "content/a.md", "Hugo"),
        ("_config.yml", "a.md", "Jekyll"),
        ("docs/myst.yml", "docs/a.md", "MyST"),
    ] {
        let project =
            Project::new().with(settings, "").with(page, "").with("walecki.toml", "exclude = []");
        project.run("check").exits(0).says(&format!("{tool}'s settings are not supported"));
    }
    Project::new().with("conf.py", "").run("check").exits(2).says("projects are not supported");
}

#[test]
fn settings_that_cannot_be_used_are_refused_at_their_line() {
    let doubling = (1..30).map(|at| format!("a{at}: &a{at} [*a{0}, *a{0}]\n", at - 1));
    let growing = format!("a0: &a0 x\n{}", doubling.collect::<String>());
    for (name, text, message) in [
        ("mkdocs.yml", "site_name: A\nnav: [a.md\n", "bad YAML"),
        ("mkdocs.yml", "INHERIT: mkdocs.yml", "forms a cycle"),
        ("mkdocs.yml", &growing, "too large"),
        ("book.toml", "[book\n", "book.toml:1:"),
        ("book.toml", "", "SUMMARY.md"),
    ] {
        Project::new()
            .with(name, text)
            .with("docs/a.md", "")
            .run("check --lenient")
            .exits(1)
            .says(message);
    }
    Project::new().with("mkdocs.yml", "docs_dir: ..").run("check").exits(2).says("pass --root");
}
