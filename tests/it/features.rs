//! Lists of pages, languages, scripts, diagrams, notebooks and annotations.

use serde_json::json;

use crate::harness::{assert_has, attributes, repository, tree};
use crate::hidden::project;

const POSTS: &str = "
== content/posts/old.md
+++
title = 'Old'
date = 2024-05-01
tags = ['wax', 'a<b']
+++
First words.
== content/posts/new.md
+++
title = 'New'
description = 'About honey.'
date = 2025-02-03
tags = ['honey', 'wax']
+++
== content/posts/draft.md
+++
draft = true
tags = ['wax']
+++";

/// The pages in the lists on the home page.
#[track_caller]
fn listed(listing: &str) -> (Vec<String>, String) {
    let html = project(&format!("{POSTS}\n== content/index.md\n+++\nlisting = {listing}\n+++"))
        .built("index.html");
    let lists = &html[html.find("<article").unwrap()..html.find("</article>").unwrap()];
    let posts = attributes(lists, "href")
        .into_iter()
        .filter_map(|href| href.strip_prefix("posts/")?.strip_suffix(".html"));
    (posts.filter(|name| *name != "index").map(String::from).collect(), html)
}

#[test]
fn a_page_lists_others_by_folder_date_or_tag() {
    let (pages, html) = listed("'posts'");
    assert_eq!(pages, ["new", "old"]);
    assert_has(&html, &["<time>2025-02-03</time>", "About honey.", "First words.", "a&lt;b"]);
    assert_eq!(listed("{ sort = 'title desc' }").0, ["old", "new"]);
    assert_eq!(listed("{ tag = 'honey' }").0, ["new"]);
    assert_eq!(listed("{ contents = ['posts', '!new.md', '!posts/new.md'] }").0, ["old"]);
    assert_eq!(listed("{ limit = 1 }").0, ["new"]);
    let (pages, html) = listed("{ group = 'tag' }");
    assert_eq!(pages, ["old", "new", "new", "old"]);
    assert_has(&html, &["<h2 id=\"tag:wax\">wax</h2>"]);
    project("\n== content/index.md\n+++\nlisting = { group = 'month' }\n+++")
        .run("check")
        .exits(1)
        .says("`group` must be");
}

#[test]
fn quarto_s_listings_and_material_s_blog_are_lists() {
    let quarto = project(
        "
== _quarto.yml
website: {navbar: {left: [about.qmd]}}
== index.qmd
---
listing: {id: news, contents: posts}
---
::: {#news}
:::

After.
== about.qmd
== lost.qmd
== meant.qmd
---
unlisted: true
---
== posts/a.qmd
# Swarm",
    );
    quarto.run("build").exits(0).says("lost.qmd: no link leads to this page [").says("1 warning");
    assert_has(
        &quarto.main("index.html"),
        &["<a href=\"posts/a.html\">Swarm</a></li>\n</ul>\n\n</div>\n<p>After."],
    );

    let material = project(
        "
== mkdocs.yml
nav: [blog/index.md, tags.md]
plugins: [blog, tags]
== docs/tags.md
<!-- material/tags -->
== docs/blog/index.md
# Blog
== docs/blog/posts/a.md
---
date: {created: 2024-01-31}
categories: [Big News]
---
# A first swarm!",
    );
    assert_has(&material.built("blog/index.html"), &["<a href=\"2024/01/31/a-first-swarm/\">"]);
    assert_has(&material.main("tags/index.html"), &["tag:big-news", "a-first-swarm"]);
    assert_has(&material.read("site/blog/category/big-news/index.html"), &["url=../../../blog/"]);
}

#[test]
fn every_language_has_every_word() {
    let keys = |bytes: &[u8]| {
        let table: toml::Table = str::from_utf8(bytes).unwrap().parse().unwrap();
        let holes = |word: &toml::Value| word.as_str().unwrap().matches('{').count();
        table.iter().map(|(key, word)| (key.clone(), holes(word))).collect::<Vec<_>>()
    };
    let files = tree(&repository("templates/languages"));
    assert_eq!(files.len(), 9);
    files
        .iter()
        .for_each(|(name, bytes)| assert_eq!(keys(bytes), keys(&files["en.toml"]), "{name}"));
}

#[test]
fn the_theme_speaks_the_site_s_language() {
    let pages = "\n== content/index.md\n::: {#thm-a}\nSo.\n:::\n\n@thm-a\n== content/b.md\n== content/site.toml\nlanguage = ";
    let chinese = project(&format!("{pages}'zh-CN'"));
    assert!(!chinese.run("build").exits(0).stderr.contains("warning"));
    assert_has(&chinese.main("index.html"), &["下一页", "<b>定理 1.</b>", "定理\u{a0}1</a>"]);
    assert_has(&chinese.read("site/theme/search.js"), &["\"search\":\"搜索\""]);

    let dutch = project(&format!("{pages}'nl'"));
    dutch.run("build").exits(0).says("no translation for `nl`");
    dutch.write(
        "templates/languages/nl.toml",
        "next = '<Verder>'\ntheorem = 'S&t'\nsearch = 'Zo\"ek'",
    );
    dutch.run("build").exits(0).says("nl.toml: these keys are not translated").says("previous");
    assert_has(&dutch.main("index.html"), &["&lt;Verder&gt;", "<b>S&amp;t 1.</b>"]);
    assert_has(&dutch.main("b.html"), &["Previous"]);
    assert_has(&dutch.read("site/theme/search.js"), &[r#""search":"Zo\"ek""#]);
}

#[test]
fn mermaid_is_loaded_only_where_there_is_a_diagram() {
    let project = project(
        "\n== content/index.md\n```mermaid\ngraph LR; a-->b\n```\n\n```mermaid\nc\n```\n== content/a/b.md\n== content/mermaid.min.js\n== content/app.mjs",
    );
    project
        .run("build")
        .exits(0)
        .says("shown as its source (2 times)")
        .says("`scripts = ")
        .says("1 warning");
    assert_has(
        &project.main("index.html"),
        &["<code class=\"language-mermaid\">graph LR; a--&gt;b"],
    );
    project.write("content/site.toml", "scripts = ['mermaid.min.js', 'app.mjs?v=2']");
    assert!(!project.run("build").exits(0).stderr.contains("warning"));
    assert_has(
        &project.read("site/index.html"),
        &["<pre class=\"mermaid\"", "src=\"mermaid.min.js\"", "theme/diagrams.js"],
    );
    let other = project.read("site/a/b.html");
    assert_has(&other, &["<script type=\"module\" src=\"../app.mjs?v=2\">"]);
    assert!(!other.contains("mermaid"));
    project.write("content/site.toml", "scripts = ['none.js']");
    project.run("check").exits(1).says("none.js");
}

#[test]
fn a_script_of_mkdocs_may_have_a_query() {
    let project = project(
        "\n== mkdocs.yml\nextra_javascript: ['app.js?v=2', 'gone.js']\n== docs/app.js\n== docs/index.md",
    );
    project.run("build").exits(0).says("there is no script gone.js").says("1 warning");
    assert_has(&project.read("site/index.html"), &["src=\"app.js?v=2\""]);
}

#[test]
fn code_shows_its_file_and_its_annotations() {
    let page = "\n== content/index.md\n```python file=jar.py\nfill(jar)  # (1)!\nf(x); (2)\n```\n\n1. Warm it.\n\n```c\nf(); // (1)\n```";
    let html = project(page).built("index.html");
    assert_has(
        &html,
        &["<p class=\"file\">jar.py</p>", "<span class=\"annotation\">1</span>\n", "// (1)"],
    );
    assert_eq!(html.matches("annotation").count(), 1);
}

#[test]
fn a_notebook_is_a_page_whose_claims_are_fixed_in_place() {
    const DOT: &str = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==";
    let notebook = json!({ "cells": [
        { "cell_type": "markdown", "source": ["# Cubes\n", "> \"Counted\" once"] },
        { "cell_type": "markdown", "source": ["\t\n", "A \"naïve\" [786](claim:sudoku.cubes), in @fig-a.\n", "![Dot](attachment:a.png)"], "attachments": { "a.png": { "image/png": DOT } } },
        { "cell_type": "code", "source": ["#| label: fig-a\n", "#| fig-cap: A dot.\n", "plot()"], "outputs": [
            { "output_type": "stream", "text": "\u{1b}[31m10%\r100%\u{1b}[0m\n```\n:::\n{{< include a >}}" },
            { "output_type": "display_data", "data": { "image/png": format!("{DOT}\n"), "text/plain": "<Figure>" } },
        ] },
    ] });
    let typed = serde_json::to_string_pretty(&notebook).unwrap().replace('ï', "\\u00ef");
    let project =
        project("\n== content/index.md\n[Notes](a.ipynb)").with("content/a.ipynb", &typed);
    project.run("check").exits(1).says("content/a.ipynb:");
    project.run("check --fix").exits(0);
    assert_eq!(project.read("content/a.ipynb"), typed.replace("[786]", "[768]"));
    let html = project.built("a.html");
    assert_has(
        &html,
        &[
            ">Cubes</h1>",
            "“Counted” once",
            "naïve",
            "language-python",
            ">100%\n```\n:::\n{{&lt; include a &gt;}}",
            "<b>Figure 1.</b> A dot.",
        ],
    );
    assert_eq!(html.matches(DOT).count(), 2);
    assert!(!project.path("site/a.ipynb").exists());
    project.run("report --format tex --out tex").exits(0);
    assert!(project.tree("tex/figures").values().any(|bytes| bytes.starts_with(b"\x89PNG")));
    project.write("content/a.ipynb", &typed[..200]);
    project.run("check").exits(1).says("this is not a notebook");
}
