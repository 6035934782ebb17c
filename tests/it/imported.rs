//! Pages of other tools keep all their content, and what we lack stays visible and is named once.

use crate::harness::{assert_has, attributes};
use crate::hidden::project;

const MKDOCS: &str = "
== mkdocs.yml
markdown_extensions: [def_list, pymdownx.emoji, pymdownx.arithmatex]
== docs/index.md
";
const QUARTO: &str = "\n== _quarto.yml\n== index.qmd\n";

/// The page, and what the build said.
#[track_caller]
fn built(layout: &str, page: &str) -> (String, String) {
    let project = project(&format!("{layout}{page}"));
    let said = project.run("build --lenient").exits(0).stderr;
    (project.main("index.html"), said)
}

#[test]
fn a_block_keeps_its_place_in_whatever_holds_it() {
    let (html, _) = built(
        MKDOCS,
        "-   :material-bee: __Queens__\n\n    Read this.\n\nHive\n\n:   !!! note\n\n        Keep it dry.",
    );
    assert_has(
        &html,
        &["<p>Read this.</p>\n</li>", ":material-bee:", "Keep it dry.</p>\n</div>\n</dd>"],
    );
    assert!(!html.contains("<pre"), "{html}");
    let (html, _) = built(
        MKDOCS,
        "``` title=\"Tabs\"\n=== \"One\"\n\n    ``` c\n    int a;\n    ```\n\n=== \"Two\"\n```\n\nThis is **prose**.",
    );
    assert_has(&html, &["    ```\n\n=== &quot;Two&quot;\n</code>", "<strong>prose</strong>"]);
}

#[test]
fn ids_kinds_and_stars_are_kept() {
    let (html, said) = built(
        MKDOCS,
        "## Spring { id=\"1.2.0\" }\n\n[See](#1.2.0)[^n] [it](#fn:n)\n\n[^n]: A note.\n\n$a \\approx*b$\n\n/// version-removed | v2\nWax.\n///",
    );
    assert_has(&html, &["<h2 id=\"1.2.0\">Spring</h2>", "<mo>≈</mo>", "Version removed: v2"]);
    assert!(!said.contains("warning"), "{said}");
}

#[test]
fn an_anchor_that_never_ends_runs_to_the_end_as_in_mdbook() {
    let layout = "\n== book.toml\n== src/SUMMARY.md\n- [A](a.md)\n== src/x.txt\nbefore\n// ANCHOR: x\nhoney\n== src/a.md\n";
    let (html, said) =
        built(layout, "```\n{{#include x.txt:x}}\n```\n\n```rust,editable\nfn f() {}\n```");
    assert_has(&html, &["<code>honey\n</code>"]);
    assert_has(&said, &["an editable example", "1 warning"]);
}

#[test]
fn what_we_lack_stays_visible_and_is_named_once() {
    let (html, said) = built(
        QUARTO,
        "Between 5{{< pct >}} and\n7{{< pct >}}.\n== b.qmd\n\n9{{< pct >}}\n\n[Home](index.qmd)",
    );
    assert_eq!(html.matches("{{&lt; pct &gt;}}").count(), 2, "{html}");
    assert_has(
        &said,
        &["the shortcode `pct` is not supported (3 times)", "also at index.qmd:1,2", "1 warning"],
    );
    let (html, said) = built(
        MKDOCS,
        "{* src/app.py hl[2] *}\n\n{!src/app.py!}\n\nCall [`run`][bees.run] or [`Hive`][], not a[i][j].",
    );
    assert_has(&html, &["{* src/app.py hl[2] *}", "{!src/app.py!}", "][bees.run]"]);
    assert_has(
        &said,
        &["`{* … *}`", "`{! … !}`", "a link to documented code is not supported (2 times)"],
    );
}

#[test]
fn a_comment_is_shown_only_if_a_hook_would_replace_it() {
    let layout = "\n== mkdocs.yml\nhooks: [h.py]\n== h.py\nre.sub(r'<!-- md:(\\w+)(.*?) -->', f, text)\n== docs/index.md\n";
    let (html, said) = built(
        layout,
        "## <!-- md:setting a.b -->\n\n<!-- md:version 2 -->\n<!-- todo: private -->",
    );
    assert_has(&html, &["<h2 id=\"a.b\">setting a.b</h2>", ">version 2<"]);
    assert!(!html.contains("private"), "{html}");
    assert_has(&said, &["`<!-- md:… -->` is not supported (2 times)"]);
}

#[test]
fn nbdev_s_pages_and_a_listing_s_feed_keep_their_addresses() {
    let project = project(
        r##"
== _quarto.yml
website: {site-url: 'https://example.org/', navbar: {right: [index.xml]}}
== nbdev.yml
== index.qmd
---
listing: {feed: true}
---
[Export](export.ipynb)

```{mermaid}
%%| label: fig-a
%%| fig-cap: |
%%|   Two
%%|   lines.
graph LR
```
== 04a_Export.ipynb
{"cells": [{"cell_type": "markdown", "source": "# Export\n- date: 2024-01-02"}]}"##,
    );
    assert_has(&project.built("index.html"), &["href=\"export.html\"", "Two lines."]);
    assert_has(&project.read("site/index.xml"), &["https://example.org/export.html"]);
}

#[test]
fn frozen_results_are_read_as_quarto_reads_them() {
    let frozen = "\n== _freeze/index/execute-results/html.json\n{\"hash\": \"0\", \"result\": {\"markdown\": \"We filled 31 jars {{< fa star >}}\"}}";
    let (html, said) = built(
        &format!("{frozen}{QUARTO}"),
        "---\nexecute: {freeze: true}\n---\nWe filled `r n` jars, edited.",
    );
    assert_has(&html, &["We filled 31 jars", "fa star"]);
    assert_has(&said, &["are stale", "the shortcode `fa`"]);
    let edited = format!("{frozen}{QUARTO}---\nfreeze: true\n---\nWe sold `r n` jars.");
    project(&edited).run("build").exits(1).says("quarto render index.qmd");
}

#[test]
fn an_image_s_description_may_hold_any_text() {
    let page = "![](p.svg){#fig-a fig-alt=\"A \\\"quoted\\\" word\"}\n\n![](p.svg){#fig-b fig-alt=\"Set `a_b` to *x*\"}\n\n![Cap.](p.svg){#fig-c fig-alt='The ratio $A/B$.'}\n== p.svg";
    let (html, _) = built(QUARTO, page);
    assert_eq!(
        attributes(&html, "alt"),
        ["A “quoted” word", "Set `a_b` to *x*", "The ratio $A/B$."]
    );
}

#[test]
fn markup_in_a_footer_or_a_navigation_bar_is_not_printed() {
    let project = project(
        r#"
== _quarto.yml
website:
  navbar:
    right: [{text: '<svg viewBox="0 0 8 8"></svg>', href: 'https://example.org/', aria-label: Code}]
  page-footer:
    left: 'By [![](/logo.svg){fig-alt="Us" width=40px}](https://example.org)'
== logo.svg
== a/index.qmd
Text."#,
    );
    project.run("build").exits(0);
    assert_has(
        &project.read("site/a/index.html"),
        &[">Code</a>", "<img src=\"../logo.svg\" alt=\"Us\" width=\"40\">"],
    );
    assert!(project.path("site/logo.svg").exists());
}

#[test]
fn a_book_numbers_by_chapter_and_labels_equations_in_blocks() {
    let project = project(
        "
== _quarto.yml
book: {chapters: [index.qmd, a.qmd, b.qmd], appendices: [c.qmd]}
== index.qmd
# Preface {.unnumbered}

@eq-a, @thm-b, @eq-c.

$$u = w \\quad \\text{using } @eq-a$$
== a.qmd
# A

::: {#eq-a}
$$a=b$$
:::
== b.qmd
# B

::: {#thm-b}
So.
:::
== c.qmd
# C

$$c$$ {#eq-c}",
    );
    let html = project.built("index.html").replace('\u{a0}', " ");
    assert_has(&html, &["Theorem 2.1", "Equation A.1"]);
    assert_eq!(html.matches("Equation 1.1").count(), 2, "{html}");
    project.run("report --format tex --out tex").exits(0);
    assert_has(&project.read("tex/report.tex"), &["\\def\\thetheorem{2.1}", "\\tag{A.1}"]);
}

#[test]
fn bibtex_is_read_as_bibtex_reads_it() {
    let works = "\n== content/index.md\n@a and @b.\n== content/references.bib\n";
    let good = project(&format!(
        "{works}@book{{a, author = {{Ann Roe AND Bob Doe}}, title = {{T}}, year = 2004}}\n@book{{b, author = {{Garc\\'\\i a, Luz}}, title = {{U}}, year = 2001}}"
    ));
    assert_has(&good.built("index.html"), &["Roe and Doe", "García"]);
    project(&format!("{works}@book{{\n  title = {{T}},\n}}"))
        .run("check")
        .exits(1)
        .says("this entry has no key");
}
