//! The spellings of mdBook, MkDocs and Quarto, each in its own layout, and those that are only named.

use md5::{Digest, Md5};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::harness::{Project, assert_has};

const EXTENSIONS: &str = "site_name: Tea\nextra:\n  release: {name: Oolong}\nplugins: [macros]\nmarkdown_extensions: [admonition, \
    attr_list, def_list, abbr, md_in_html, pymdownx.details, pymdownx.tabbed, pymdownx.snippets, pymdownx.mark, pymdownx.caret, \
    pymdownx.tilde, pymdownx.keys, pymdownx.emoji, pymdownx.arithmatex]\n";

pub fn mdbook(page: &str) -> Project {
    let project = Project::new()
        .with("book.toml", "[book]\ntitle = 'Tea'\n[output.html.code.hidelines]\npython = '~'\n");
    project.with("src/SUMMARY.md", "- [Tea](index.md)").with("src/index.md", page)
}

pub fn mkdocs(page: &str) -> Project {
    Project::new().with("mkdocs.yml", EXTENSIONS).with("docs/index.md", page)
}

pub fn quarto(page: &str) -> Project {
    Project::new().with("_quarto.yml", "project:\n  type: website\n").with("index.qmd", page)
}

/// The home page, with each run of white space as one space.
#[track_caller]
pub fn home(project: &Project, flags: &str) -> String {
    project.run(&format!("build --out site {flags}")).exits(0);
    project.main("index.html").split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn mdbook_includes_and_hides_lines() {
    let page = "{{#title Unseen}}\n# Tea\n\n{{ #include ../pot.txt:2 }} and \\{{#include shown}}\n\n```text\n{{#include ../pot.txt::2}}\n```\n\n\
        ```rust,ignore\n{{#rustdoc_include ../pot.txt:pour}}\n```\n\n```python\n~boil\nsteep\n```\n\nLeaf\n: A part of a bush.";
    let project =
        mdbook(page).with("pot.txt", "warm\nfill\n// ANCHOR: pour\npour\n// ANCHOR_END: pour\n");
    assert_has(
        &home(&project, ""),
        &[
            "<p>fill and {{#include shown}}</p>",
            ">warm fill </code>",
            "<span class=\"line aside\">fill </span>pour </code>",
            "<span class=\"line aside\">boil </span>steep",
            "<dt>Leaf</dt><dd><p>A part of a bush.</p>",
        ],
    );
    project.write("src/index.md", "# Tea\n\n{{#quiz answers.toml}}\n\n```mermaid\na --> b\n```");
    project
        .errors()
        .says("the directive `quiz`")
        .says("index.md:3:1")
        .says("`mermaid`")
        .says("index.md:5:1");
}

#[test]
fn mkdocs_has_its_indented_blocks() {
    let page = "# Tea\n##Water { #hot data-toc-label='<b>Hot</b>' }\n!!! danger\n\tScalds.\n\n\t???+ tip \"Use a *cosy*\"\n\t    Wool.\nOutside.\n\n\
        1. Choose.\n\n    === \"Green\"\n        ```text\n        !!! cool\n          first\n        ```\n\n    ===+ \"Black\"\n        Boil.\n\n2. Wait.\n\n\
        !!! note \"\"\n    Untitled.\n\n/// tab | One\nFirst.\n///\n\n/// tab | Two\n    select: true\nSecond.\n///\n\n\
        Leaf\n:   A part of\n    a bush.\n\n    Dried, $x$.\n\nText.\n\n    !!! note\n        Code.";
    assert_has(
        &home(&mkdocs(page), ""),
        &[
            "<h2 id=\"hot\">Water</h2>",
            "<b>Danger.</b></span> Scalds.</p> <details class=\"block callout-tip\" open><summary><b>Use a <em>cosy</em></b>",
            "<p>Wool.</p> </details> </div> <p>Outside.</p>",
            "<details name=\"tabs:1\"><summary>Green</summary>",
            ">!!! cool first </code>",
            "<details name=\"tabs:1\" open><summary>Black</summary><div> <p>Boil.</p> </div></details> </div> </li> <li><p>Wait.",
            "<div class=\"block callout-note\"> <p>Untitled.",
            "<details name=\"tabs:2\" open><summary>Two</summary><div> <p>Second.</p> </div></details> </div> <dl",
            "<dd><p>A part of a bush.</p> <p>Dried, <span",
            "<code>!!! note Code.",
        ],
    );
    mkdocs(
        "!!! note \"[786](claim:sudoku.cubes)\"\n\n    Term\n    :   So [786](claim:sudoku.cubes).",
    )
    .errors()
    .says("index.md:1:11")
    .says("index.md:4:12");
}

#[test]
fn mkdocs_has_its_marks_and_its_html() {
    let page = "# Tea\n\n==Hot== H~2~O, 2^10^, ^^new^^, ++ctrl+c++ :tea: in a POT, but not C++ or C++, a==b==c, $a^2+b^2$, `x^y^` or \\^z^.\n\n\
        *[POT]: Place of \"tea\"\n\n<div markdown>\n*Read.*\n</div>\n\n<div>\n*Raw.*\n\n    <p>Deep.</p>\n</div>\n*After.*";
    assert_has(
        &home(&mkdocs(page), ""),
        &[
            "<mark>Hot</mark> H<sub>2</sub>O, 2<sup>10</sup>, <ins>new</ins>, <kbd>Ctrl</kbd>+<kbd>C</kbd> 🍵",
            "<abbr title=\"Place of &quot;tea&quot;\">POT</abbr>, but not C++ or C++, a==b==c,",
            "<code>x^y^</code> or ^z^.</p> <div markdown> <p><em>Read.</em></p>",
            "*Raw.* <p>Deep.</p> </div> <p><em>After.</em>",
        ],
    );
}

#[test]
fn html_and_emphasis_end_where_python_markdown_ends_them() {
    let page = "# Tea\n\n**Note:**hot, $x$**-fold**.\n\n!!! note\n    <figure>\n    <figcaption>_Of $y$_</figcaption></figure>\n\n\
        <form>\n<textarea>\n*one*\n\n*two*</textarea>\n</form>";
    assert_has(
        &home(&mkdocs(page), ""),
        &[
            "<strong>Note:</strong>hot",
            "<strong>-fold</strong>",
            "<em>Of <math><mi>y</mi>",
            "<textarea> *one* *two*</textarea>",
        ],
    );
}

#[test]
fn a_plain_folder_has_githubs_emoji_and_bare_addresses() {
    let page = "# Tea\n\n:tea: at 10:30:00 (https://example.org/a_b). [https://example.org/c](https://example.org/d) `https://example.org/e`";
    let html = home(&Project::new().with("docs/index.md", page), "");
    assert_has(&html, &["🍵 at 10:30:00", "a_b</a>).", ">https://example.org/c</a>"]);
    assert_eq!(
        crate::harness::attributes(&html, "href"),
        ["https://example.org/a_b", "https://example.org/d"]
    );
}

#[test]
fn mkdocs_has_snippets_and_the_macros_that_need_no_program() {
    let page = "# {{ release.name }} {# unseen #}\n\n!!! note\n    --8<-- \"pot.txt:2\"\n\n--8<--\npot.txt:pour\n;skipped.txt\npot.txt:1:1\n--8<--\n\n\
        ```\n;--8<-- \"shown\"\nint a[][] = {{1, 2}};\n```\n\n{% include 'part.txt' %} {% raw %}{{ kept }}{% endraw %}";
    let project = mkdocs(page)
        .with("pot.txt", "warm\nfill\n# --8<-- [start:pour]\npour\n# --8<-- [end:pour]\n")
        .with("docs/part.txt", "Of {{ config.site_name }}.");
    assert_has(
        &home(&project, ""),
        &[
            ">Oolong</h1>",
            "</span> fill pour</p> </div> <p>pour warm</p>",
            "--8&lt;-- &quot;shown&quot; int a[][] = {{1, 2}};",
            "Of Tea. {{ kept }}",
        ],
    );
    project.write(
        "docs/index.md",
        "# Tea\n{% if staff %}\nSecret\n{% endif %}\n{{ price() }}\n\n::: tea.pot\n    options: {}",
    );
    project
        .errors()
        .says("tag `if`")
        .says("index.md:2:1")
        .says("`price()`")
        .says("`tea.pot`")
        .says("3 errors");
    assert!(!home(&project, "--lenient").contains("Secret"));
}

#[test]
fn quarto_has_shortcodes_conditions_and_pandocs_spellings() {
    let page = "---\ntitle: Tea\nstrong: true\n---\n{{< meta title >}} at {{< var heat.green >}}, {{{< var shown >}}}.{{< pagebreak >}}\n\n\
        ```text\n{{< include _parts/pot.txt >}}\n```\n\n[Strong.]{.content-visible when-meta=strong} [Secret]{.content-hidden when-meta=strong}\n\n\
        ::: {.hidden}\nSecret\n:::\n\n\\newpage\n\nH~2~O^[Or *rain*.] `<b>bold</b>`{=html}`Secret`{=latex}\n\n```{=latex}\nSecret\n```\n\n\
        ![A cup.](cup.png)\n\n| a |\n|---|\n| b |\n\n: Cups {#tbl-cups}\n\n<div>\n*Read.*\n</div>\n\n```{{r}}\nshown\n```\n\n\
        a. Warm.\nb. Pour.\n\n| Steam\n| rises\n\n![](cup.png){fig-alt=\"A saucer\"}";
    let project = (quarto(page).with("_variables.yml", "heat: {green: 80}").with("cup.png", ""))
        .with("_parts/pot.txt", "warm");
    let html = home(&project, "");
    assert_has(
        &html,
        &[
            "<p>Tea at 80, {{&lt; var shown &gt;}}.</p>",
            ">warm </code>",
            "Strong.</span>",
            "H<sub>2</sub>O<sup class=\"mark\"",
            "<p>Or <em>rain</em>.</p>",
            "<b>bold</b>",
            "<figcaption>A cup.</figcaption>",
            "<b>Table 1.</b> Cups",
            "<em>Read.</em>",
            "a. Warm.<br> b. Pour.",
            "<p>Steam<br> rises</p>",
            "<p><img src=\"cup.png\" alt=\"A saucer\">",
        ],
    );
    assert!(!html.contains("Secret") && !html.contains("newpage"), "{html}");
    project.write("index.qmd", "Tea\n\n--- --- ---\n\nCups");
    project.run("check").exits(0);
    project.write("index.qmd", "Tea Cups\n--- ----\nred one");
    project.errors().says("grid and simple tables");
    project.write("index.qmd", "{{< var none >}}\n\n{{< env HOME >}}\n\n+---+\n| a |\n+---+");
    project
        .errors()
        .says("`none` is not set")
        .says("shortcode `env`")
        .says("grid and simple tables")
        .says("3 errors");
}

#[test]
fn what_quarto_would_hide_stays_hidden_however_it_is_typed() {
    let page = "# Tea {lang=en number=1}\n\n[see @tbl-a, Secret]{.content-hidden}\n\n<div class=\"content-hidden\">\n<div>Secret</div>\n\nSecret\n</div>\n\n\
        ::: {.content-hidden stray}\nSecret\n:::\n\n```{r setup, include=FALSE}\nSecret\n```\n\n```{r}\n#| echo: False # not shown\nSecret\n```\n\n\
        : Above {#tbl-a}\n\n| a |\n|---|\n| b |\n\nBetween.\n\n| c |\n|---|\n| d |\n: Below {#tbl-b}";
    let project = quarto(page);
    project.errors().says("(2 times)").says("2 errors");
    let html = home(&project, "--lenient");
    assert_has(&html, &[">Tea</h1>", "<b>Table 1.</b> Above", "<b>Table 2.</b> Below"]);
    assert!(!html.contains("Secret"), "{html}");
}

#[test]
fn a_cell_is_never_run() {
    let page = "# Tea\n\n```{python}\n#| echo: false\nopen('ran', 'w')\n```\n\n```{r eval=FALSE}\n#| label: one\nshown\n```\n\nIt is `r 1 + 1`.";
    let project = quarto(page);
    project.errors().says("index.qmd:3:1").says("index.qmd:13:7").says("2 errors");
    let html = home(&project, "--lenient");
    assert!(html.contains(">shown </code>") && !html.contains("ran&"), "{html}");
    assert!(!project.path("ran").exists());
}

#[test]
fn frozen_results_are_used_until_they_are_stale() {
    let page = "# Tea\n\n```{r}\nplot(cups)\n```\n\nIt is `r 1 + 1`.\n\n{{< include _more.qmd >}}\n\nOf [768](claim:sudoku.cubes).\n";
    let freeze = |project: &Project, page: &str| {
        let markdown = page
            .replace(
                "```{r}\nplot(cups)\n```",
                "::: {.cell}\n![Cups.](index_files/figure-html/a.png){#fig-a}\n:::",
            )
            .replace("`r 1 + 1`", "two")
            .replace("{{< include _more.qmd >}}", "More.");
        let hash: String = Md5::digest(page).iter().map(|byte| format!("{byte:02x}")).collect();
        let json = serde_json::json!({"hash": hash, "result": {"markdown": markdown}});
        project.write("_freeze/index/execute-results/html.json", json.to_string());
        project.write("index.qmd", page.replace('\n', "\r\n"));
    };
    let project =
        quarto("").with("_more.qmd", "More.").with("_freeze/index/figure-html/a.png", "plot");
    freeze(&project, page);
    let html = home(&project, "");
    assert_has(&html, &["<b>Figure 1.</b> Cups.", "It is two.", "More."]);
    assert_eq!(
        project.read(&format!("site/{}", crate::harness::attributes(&html, "src")[0])),
        "plot"
    );

    freeze(&project, &page.replace("768", "786"));
    project.errors().says("false claim").says("index.qmd:11:4");
    project.write("index.qmd", page);
    project.errors().says("stale: this page has changed").says("index.qmd:3:1").says("1 error");
    assert!(!home(&project, "--lenient").contains("two"));
    freeze(&project, page);
    project.write("_more.qmd", "Less.");
    project.errors().says("stale: a file that this page includes");
}

#[test]
fn other_tools_directives_are_named() {
    let page = "# Tea\n\n{{< youtube abc >}}\n\n{% comment %}\nSecret\n{% endcomment %}\n\nSee {ref}`pots` at {{ site.url }}.\n\n\
        ```{note}\nHot.\n```\n\n!!! note\n\n{:toc}\n\nNot `{{< code >}}`, \\{% this %} or $a^{{b}}$.";
    let project = Project::new().with("docs/index.md", page);
    let mut run = project.errors();
    for place in ["3:1", "5:1", "9:5", "9:20", "11:1", "15:1", "17:1"] {
        run = run.says(&format!("index.md:{place}"));
    }
    run.says("7 errors");
    let html = home(&project, "--lenient");
    assert!(!html.contains("Secret") && html.contains("{{&lt; youtube abc &gt;}}"), "{html}");

    // A native page may mean them as text.
    let native = Project::page(page);
    native.run("check").exits(0).says("warning: the shortcode `youtube`");
    assert_has(&native.built("index.html"), &["youtube"]);
}

#[test]
fn a_dialects_spellings_leave_a_native_page_alone() {
    let page = "x^2^ ==a== :tea: {{ x }}\n\nLeaf\n: text\n\n![Cup](cup.png)\n\n```text\n{{#include a}}\n--8<-- \"a\"\n```\n\n```{r}\nshown\n```";
    let project = Project::page(page).with("content/cup.png", "");
    assert!(!project.run("check").exits(0).stderr.contains("warning"));
    assert_has(
        &home(&project, ""),
        &[
            "x^2^ ==a== :tea: {{ x }}",
            "Leaf : text",
            "<p><img",
            "{{#include a}} --8&lt;--",
            "shown",
        ],
    );
}

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "\n", "\n", "\n\n", " ", "    ", "\t", "é", "x", "𝔽", "\"", "'", "\\", "$", "`", "```", "```{r}", "~~~", "#", "## ", "> ", "- ", "1. ", "a. ", ": ",
    ":::", "::: {#fig-a}", "::: {.panel-tabset}", "::: {.content-hidden}", "{.content-hidden}", "[", "]", "]{.a}", "{", "}", "{: .a}", "{=html}", "![a](b)",
    "[!NOTE]", "[^n]", "[^n]: ", "!!! note", "??? ", "=== \"a\"", "/// tab | a", "///", "--8<--", "--8<-- \"p.txt\"", "{{#include p.txt}}",
    "{{< include p.txt >}}", "include=p.txt", "{{<", ">}}", "{{", "}}", "{% raw %}", "{% endraw %}", "{% if %}", "{#", "#}", "`r ", "^", "^[", "~", "==", "++",
    ":tea:", "*[x]: y", "*", "<div markdown>", "<div>", "</div>", "<pre>", "<!--", "-->", "<", "|", "| a |\n|-|\n", "+---+", "--- ---", "<div class=content-hidden>", "| ", "**", "http://a", "<textarea>", "&amp;", "--",
    "(@a) ", "@a", "#. ", "](a b.c)", "](){#a}", "www.a", "\n---\na: b\n---\n", "A: ", "\n: ", "{ data-search-exclude }",
];

#[test]
fn no_text_in_any_dialect_stops_the_program() {
    let (mut runner, texts) =
        (TestRunner::deterministic(), prop::collection::vec(prop::sample::select(PIECES), 0..30));
    let pages = std::env::var("PAGES").map_or(300, |pages| pages.parse().unwrap());
    for (project, folder) in [
        (mdbook(""), "src/"),
        (mkdocs(""), "docs/"),
        (quarto(""), ""),
        (Project::page(""), "content/"),
    ] {
        let mut summary = String::new();
        for page in 0..pages {
            project.write(
                &format!("{folder}{page}.md"),
                texts.new_tree(&mut runner).unwrap().current().concat(),
            );
            summary += &format!("- [A page]({page}.md)\n");
        }
        project.write("src/SUMMARY.md", summary);
        ["p.txt", &format!("{folder}p.txt")]
            .iter()
            .for_each(|path| project.write(path, "é\n\n```\n:::"));
        let run = project.run("check --lenient");
        assert_eq!(
            run.status,
            Some(0),
            "{folder}: {:?}",
            run.stderr.split_once("panicked").map(|(_, rest)| rest)
        );
    }
}
