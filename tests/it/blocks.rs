//! Callouts, tabs, attributes, figures of several parts, code, and what stays hidden.

use crate::harness::{Project, assert_has, assert_unique_ids};

const TABS: &str = "::: {.panel-tabset}\n## Shell\nFirst words.\n\n### Deeper\n\n## Python\nSecond words.\n:::\n\n";

fn reports(project: &Project) {
    project.run("report --out paper/report.html").exits(0);
    project.run("report --out paper/tex --format tex").exits(0);
}

#[test]
fn callouts_fold_and_have_githubs_spelling() {
    let page = "> [!WARNING]\n> Mind the *gap*.\n\n> [!TIP]- A *hint* for $n$\n> Count twice.\n\n> \\[!NOTE] Just a quotation\n\n\
        ::: {.callout-note collapse=\"false\"}\nOpen at first.\n:::\n\n::: {#tip-a .callout-tip}\nNumbered.\n:::\n\nSee @tip-a.";
    assert_has(
        &Project::page(page).built("index.html"),
        &[
            "<div class=\"block callout-warning\">\n<p><span class=\"head\"><b>Warning.</b></span> Mind the <em>gap</em>.",
            "<details class=\"block callout-tip\"><summary><b>A <em>hint</em> for <math",
            "<p>Count twice.</p>\n</details>",
            "<blockquote>\n<p>[!NOTE] Just",
            "<details class=\"block callout-note\" open><summary><b>Note</b>",
            "Tip\u{a0}1</a>",
        ],
    );
}

#[test]
fn tabs_need_no_script_and_a_report_has_them_all() {
    let folded = "::: {.callout-tip collapse=true}\nFolded words.\n:::\n\n[There](#python)";
    let project = Project::page(&format!("{TABS}{TABS}{folded}"));
    let html = project.built("index.html");
    assert_unique_ids(&html);
    assert_has(
        &html,
        &[
            "<details name=\"tabs:1\" open><summary>Shell</summary>",
            "Deeper</h3>\n</div></details>\n<details name=\"tabs:1\"><summary>Python</summary><div id=\"python\">",
            "<details name=\"tabs:2\" open>",
        ],
    );
    reports(&project);
    let files = project.tree("paper");
    for name in ["report.html", "tex/report.tex"] {
        let report = String::from_utf8_lossy(&files[name]);
        assert_has(&report, &["Python", "Second words.", "Folded words."]);
        assert!(!report.contains("<details"));
    }
}

#[test]
fn attributes_go_to_what_they_follow() {
    let page = "[Go](#here){.button--wide target=_blank href=x} [*small* caps]{#here .smallcaps} `f`{.name} \
        ![Dot](dot.png){.round width=20 style='float:left'}\n\nA lead.\n{: .lead }\n\n\
        Left: a[i]{n=1}, [b]\\{.c} and [\"q\"]{title=\"<&\"}.";
    assert_has(
        &Project::page(page).with("content/dot.png", "").built("index.html"),
        &[
            "<a class=\"button--wide\" target=\"_blank\" href=\"#here\">Go</a>",
            "<span class=\"smallcaps\" id=\"here\"><em>small</em> caps</span>",
            "<code class=\"name\">f</code>",
            "alt=\"Dot\" class=\"round\" style=\"width:20px;float:left\">",
            "<div class=\"lead\">\n<p>A lead.</p>",
            "a[i]{n=1}, [b]{.c} and <span title=\"&lt;&amp;\">“q”</span>",
        ],
    );
}

#[test]
fn a_block_may_be_a_figure_a_table_or_a_listing() {
    let page = "![First.](a.png){#fig-first}\n\n::: {#fig-pair layout-ncol=2}\n![Left.](a.png){#fig-left}\n\n\
        ![Right.](a.png){#fig-right}\n\nBoth of them.\n:::\n\n![Last.](a.png){#fig-last}\n\n\
        ::: {#tbl-one}\n| a |\n|---|\n| b |\n\nOne table.\n:::\n\n```{#lst-query .sql lst-cap=\"A query\"}\nselect 1\n```\n\n\
        @fig-pair; @fig-right; [-@fig-left]; @fig-last; @tbl-one; @lst-query.";
    let html =
        Project::page(page).with("content/a.png", "").built("index.html").replace('\u{a0}', " ");
    assert_has(
        &html,
        &[
            "--columns:2",
            "<b>(b)</b> Right.",
            "</div>\n<figcaption><b>Figure 2.</b> Both of them.",
            "<b>Table 1.</b> One table.",
            "<b>Listing 1.</b> A query",
            ">Figure 2 (b)</a>",
            ">2 (a)</a>",
            ">Figure 3</a>",
            ">Listing 1</a>",
        ],
    );
}

#[test]
fn code_has_titles_numbers_and_hidden_lines() {
    let page = "```rust,hidelines=#\n# use unseen;\n#[test]\n## kept\n```\n\n```rust\n# native\n```\n\n\
        ```toml title=\"<a>.toml\" linenums=\"7\" hl_lines=\"2\"\nkey = 'text'\nother = 1\n```";
    let project = Project::page(page);
    assert_has(
        &project.built("index.html"),
        &[
            "<span class=\"line aside\"><span class=\"h-keyword\">use</span> unseen;\n</span>#[",
            "# kept",
            "Show hidden lines",
            "# native",
            "<p class=\"file\">&lt;a&gt;.toml</p>",
            "<span class=\"line marked\" data-line=\"8\">",
            "<span class=\"h-string\">&#39;text&#39;</span>",
        ],
    );
    assert_has(&project.read("site/index.html"), &["theme/code.js"]);
    reports(&project);
    let mut others = project.tree("paper").into_iter().chain(project.tree("site"));
    assert_eq!(
        others.find(|(name, bytes)| name != "index.html"
            && String::from_utf8_lossy(bytes).contains("unseen")),
        None
    );
}

#[test]
fn hidden_content_is_in_no_output() {
    let page = "Shown [classified]{.content-hidden} [here]{.content-visible when-format=html}.\n\n\
        ::: {.content-hidden}\n## Classified\n\nThe answer[^a] $\\nosuch$ ![](classified.png)\n:::\n\n\
        ::: {.content-visible when-format=\"pdf\"}\nclassified\n:::\n\n::: {.content-hidden unless-format=html}\nKept.\n:::\n\n\
        ```{.python .content-hidden}\nclassified\n```\n\n## Answers {.content-hidden}\n\nclassified\n\n### More\n\nclassified\n\n## End\n\n[^a]: classified";
    let project = Project::page(page);
    assert_has(&project.built("index.html"), &["here</span>", "Kept.", "End</h2>"]);
    reports(&project);
    for (name, bytes) in project.tree("site").into_iter().chain(project.tree("paper")) {
        assert!(!String::from_utf8_lossy(&bytes).contains("lassified"), "{name}");
    }
}

#[test]
fn a_claim_is_judged_wherever_it_stands() {
    let wrong = "[786](claim:sudoku.cubes)";
    let page = format!(
        "::: {{.panel-tabset}}\n## {wrong}\n{wrong}\n:::\n\n> [!NOTE]- {wrong}\n> {wrong}\n\n\
        ::: {{#fig-a}}\n{wrong}\n\n{wrong}\n:::\n\n[{wrong}]{{.loud}} and [768](claim:sudoku.cubes){{.loud}}0"
    );
    Project::page(&page).errors().says("8 errors");
    for hidden in [".hidden", "style='display:none'"] {
        Project::page(&format!("[76[8]{{{hidden}}}](claim:sudoku.cubes)"))
            .errors()
            .says("not a number");
    }
}
