//! Where another tool reads the same text otherwise than CommonMark does.

use crate::dialects::{home, mdbook, mkdocs, quarto};
use crate::harness::{Project, assert_has, attributes};

#[test]
fn a_term_may_be_code_follow_a_fence_or_open_an_item() {
    let page = "# Tea\n\n`--hot`\n:   Boil.\n\n```text\nleaf\n: no\n```\nPot\n:   Clay.\n```text\nlid\n```\nCup\n:   China.\n\n\
        - Drinks\n  - Green\n    : Mild.\n  - Black\n\n1. Milk\n   : Cold.\n2. Sugar";
    for project in [mkdocs(page), mdbook(page), quarto(page)] {
        assert_has(
            &home(&project, ""),
            &[
                "<dt><code>--hot</code></dt><dd><p>Boil.</p>",
                ">leaf : no </code>",
                "<dt>Pot</dt><dd><p>Clay.</p> </dd>",
                "<dt>Cup</dt>",
                "<ul> <li><dl class=\"terms\"><dt>Green</dt><dd><p>Mild.</p> </dd></dl> </li> <li><p>Black",
                "<dt>Milk</dt><dd><p>Cold.</p> </dd></dl> </li> <li><p>Sugar",
            ],
        );
    }
    let shared = home(&mkdocs("`-h`\n`--hot`\n:   Boil."), "");
    assert_has(&shared, &["<dt><code>-h</code></dt>", "<dt><code>--hot</code></dt><dd><p>Boil."]);
}

#[test]
fn dollars_are_text_unless_the_site_may_set_formulas() {
    let page = "Run $HOME/bin:$PATH as $$.";
    let site =
        |settings: &str| mkdocs(page).with("mkdocs.yml", format!("site_name: Tea\n{settings}"));
    let book = |settings: &str| mdbook(page).with("book.toml", settings);
    for project in [site("theme: material"), book("[output.html]\nmathjax-support = false")] {
        assert_has(&home(&project, ""), &[page]);
        assert!(!project.run("check").stderr.contains("warning:"));
    }
    let loader = "load('https://example.org/MathJax.js')";
    for project in [
        site("markdown_extensions: [mdx_math]"),
        site("extra_javascript: ['https://example.org/katex.js']"),
        site("extra_javascript: [a.js]").with("docs/a.js", loader),
        site("theme: {name: material, custom_dir: look}").with("look/partials/a.html", loader),
        site("theme: unheard-of"),
        site("").with("docs/index.md", format!("<script>{loader}</script>\n\n{page}")),
        book("[preprocessor.sums]\ncommand = 'mdbook-katex'"),
        book("[output.html]\nadditional-js = ['a.js']").with("a.js", loader),
        book("").with("theme/head.hbs", loader),
    ] {
        assert_has(&home(&project, "--lenient"), &["<math"]);
    }
    let unset = book("").with("src/index.md", "Tea\n\nOf $x^2$ cups.");
    unset.run("check").exits(0).says("formulas are not enabled").says("index.md:3:4");
}

#[test]
fn snippets_are_appended_and_dedented() {
    let settings = "site_name: Tea\nmarkdown_extensions:\n- abbr\n- pymdownx.snippets:\n    base_path: parts\n    \
        dedent_subsections: true\n    auto_append: [links.md, words.md, gone.md]";
    let project =
        mkdocs("A POT from the [shop].\n\n```text\n--8<-- \"pot.txt:pour\"\n```\n\n-----")
            .with("mkdocs.yml", settings)
            .with("parts/links.md", "[shop]: https://example.org/")
            .with("parts/words.md", "\n*[POT]: Place of tea")
            .with(
                "parts/pot.txt",
                "warm\n# --8<-- [start:pour]\n    tilt\n\n      wait\n# --8<-- [end:pour]",
            );
    project.run("build").exits(0).says("no gone.md to append").says("1 warning");
    assert_has(
        &project.main("index.html"),
        &["title=\"Place of tea\">POT", "href=\"https://example.org/\"", ">tilt\n\n  wait\n"],
    );
}

#[test]
fn mkdocs_takes_settings_without_a_fence() {
    let project = mkdocs("Title: Green\n    tea\nAuthors: A\n\nSteep: briefly.")
        .with("docs/plan.md", "Draft: True\n\nSecret");
    let html = home(&project, "");
    assert_has(&html, &[">Green tea</h1>", "<p>Steep: briefly.</p>"]);
    assert!(!html.contains("Authors") && !project.path("site/plan").exists(), "{html}");
    assert_has(&home(&mdbook("Title: Green"), ""), &["<p>Title: Green</p>"]);
}

#[test]
fn a_bar_in_code_stays_in_its_cell() {
    let page = "| `a|b` | c |\n|---|---|\n| ``int | `None` `` | `d` |\n\n`e|f`\n\n```text\n| `g|h` |\n|---|\n```";
    for project in [mkdocs(page), quarto(page)] {
        assert_has(
            &home(&project, ""),
            &[
                "<th><code>a|b</code>",
                "<code>int | `None` </code></td><td><code>d",
                ">e|f<",
                "`g|h`",
            ],
        );
    }
}

#[test]
fn mkdocs_has_its_links_and_anchors() {
    let page = "[](){#top} [a](my pot.md) [b](my pot.md#lid \"The lid\") [c](#top) `[d](my pot.md)` [e](#one) [f](#two)\n\n\
        * One\n{ #one }\n\nAnd\n\n* Two\n  {: #two }\n    * Within\n* Three";
    let html = home(&mkdocs(page).with("docs/my pot.md", "# Pot\n\n## Lid"), "");
    assert_eq!(attributes(&html, "href")[..3], ["my%20pot/", "my%20pot/#lid", "#top"]);
    assert_has(&html, &["<span id=\"top\"></span>", "title=\"The lid\"", "<code>[d](my pot.md)"]);
    assert!(!html.contains('{'), "{html}");
}

#[test]
fn material_leaves_parts_out_of_the_search() {
    let page = "# Tea { data-search-exclude }\n\nSecret\n\n## Secret { #a data-search-exclude }\n\nSecret\n\n## Pots\n\nClay.\n\n\
        Secret\n{ data-search-exclude }\n\n<div data-search-exclude>Secret</div>\n\nChina.";
    let project = mkdocs(page);
    assert_eq!(home(&project, "").matches("Secret").count(), 5);
    let index = project.read("site/theme/search-index/t0.js");
    assert_has(&index, &["Pots", "Clay.", "China."]);
    assert!(!index.contains("Secret"), "{index}");
    let indexed = project.tree("site/theme/search-index").into_values().flatten().collect();
    assert_has(&String::from_utf8(indexed).unwrap(), &["Tea"]);
}

#[test]
fn quarto_has_abstracts_and_descriptions_of_figures() {
    let page = "---\ntitle: Tea\nabstract: |\n  On *cups*.\n\n  There are [768](claim:sudoku.cubes).\nnocite: '@*'\n---\n\
        ![A cup.](cup.png){fig-alt=\"White china\"}\n\n![A mug.](cup.png){#fig-mug fig-alt=\"Brown clay\"}";
    let project = quarto(page).with("cup.png", "");
    let html = home(&project, "");
    assert_has(&html, &["<b>Abstract.</b></span> On <em>cups</em>.", "<figcaption>A cup."]);
    assert_eq!(attributes(&html, "alt"), ["White china", "Brown clay"]);
    project.run("check").says("`nocite` is not supported").says("index.qmd:7:1");
    project.write("index.qmd", page.replace("768", "786"));
    project.errors().says("false claim").says("index.qmd:6:13");
}

#[test]
fn quarto_has_pandocs_lists_spaces_and_later_settings() {
    let page = "Dr.\\ Oolong, `a\\ b`, c\\\\ d.\n\n---\nauthor: Unseen\n---\n\n(@) Warm.\n(@pour) Pour.\n\nAfter (@pour):\n\n(@) Drink.\n\n\
        Then\n\n#. Rinse.\n\n    #. Twice.\n#. Dry.\n\n---\n\n```text\n\n---\nkept: yes\n---\n\n#. kept\n```";
    let project = quarto(page);
    project
        .run("build --out site")
        .exits(0)
        .says("only from the front matter at the top")
        .says("1 warning");
    assert_has(&project.main("index.html"), &["Dr.\u{a0}Oolong, <code>a\\ b</code>, c\\ d."]);
    let html = home(&project, "");
    assert_has(
        &html,
        &[
            "<li>Warm.</li> <li>Pour.</li> </ol> <p>After (2):</p> <ol start=\"3\"> <li>Drink.",
            "<li>Twice.</li> </ol> </li> <li><p>Dry.",
            "<hr>",
            "kept: yes --- #. kept",
        ],
    );
    assert!(!html.contains("Unseen"), "{html}");
}

#[test]
fn github_names_an_emoji_in_an_id_and_links_a_bare_host() {
    let page = "# Tea\n\n## :tea: Steep\n\n## 🍵 Pour\n\nAt www.example.org/a_b. [www.example.com](#tea-steep) <a href=\"#-pour\">www.example.net</a>";
    let html = home(&Project::new().with("docs/index.md", page), "");
    assert_has(&html, &["id=\"tea-steep\"", ">www.example.org/a_b</a>."]);
    assert_eq!(attributes(&html, "href"), ["http://www.example.org/a_b", "#tea-steep", "#-pour"]);
}
