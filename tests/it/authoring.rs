//! The authoring language: formulas, blocks, references, citations, footnotes and front matter.

use crate::harness::{Project, assert_has, assert_unique_ids, attributes};

fn html(markdown: &str) -> String {
    Project::page(markdown).built("index.html")
}

#[test]
fn markdown_touches_nothing_inside_a_formula() {
    let formulas = [
        r"$\bar{u}_{1} + \bar{v}_{2}$",
        r"$$\{p\} * \{q\} * \begin{pmatrix}1\\2\end{pmatrix}$$",
        "$$\na\n+ b\n=\n\n    c\n$$",
        "> $$a\n> + b$$",
        "- $$a\n  - b$$",
        "$a<b>c$",
        "$[a](b)$",
        r"$x \text{ if $x$ is odd}$",
        "| a | b |\n|---|---|\n| $|G|$ | 2 |",
        "[$K_8$](https://example.org/$a$)",
    ];
    for formula in formulas {
        let html = html(formula).replace("/$a$", "");
        assert_eq!(html.matches("<math").count(), 1, "{html}");
        assert!(
            !html.contains(['$', '\\', '\u{1}'])
                && !html.contains("<em>")
                && !html.contains("<h1 id"),
            "{html}"
        );
    }
    assert_has(&html(formulas[8]), &["<td>2</td>"]);
    assert!(!html(formulas[3]).contains("&gt;"));
}

#[test]
fn money_is_text() {
    for text in [
        "Pay $5 or $6.",
        "From $5-$6.",
        "Set $HOME_DIR and $PATH.",
        "Cost ($) and price ($)",
        "5 $ or 6 $",
    ] {
        assert_has(&html(text), &[text]);
    }
    assert_has(&html(r"Pay \$x^2\$, or $6. $y$"), &["Pay $x^2$, or $6. <math>"]);
}

#[test]
fn tex_never_reaches_the_page_as_typed() {
    Project::page("One\nand $M_{13} $ here")
        .errors()
        .says("a space just inside")
        .says("index.md:2:5")
        .says("`$M_{13}$`");
    Project::page("$ x$").errors().says("a space just inside");
    Project::page(r"Take $\alpha + 1 here.").errors().says("is unmatched");
    Project::page(r"Take x^2$ here.").errors().says("is unmatched");
    Project::page("$$ x").errors().says("not closed");
    Project::page(r"Take \(x^2).").errors().says("write `$x^2$`");
    Project::page("a\n\n$$\n1 +\n\\nope{1}\n$$").errors().says(r"\nope").says("index.md:5:1");
}

#[test]
fn formulas_are_fixed_for_browsers() {
    let html = html(
        r"$G \square G'$ $\boxed{1}$ $$\begin{align}a&=b\end{align}$$ $\sum_{\substack{a\\b}}$",
    );
    assert_has(&html, &["◻</mo>", "class=\"prime\"", "border:0.05em solid"]);
    assert!(!html.contains("(1)"), "{html}");
}

#[test]
fn macros_come_from_the_settings() {
    let project = Project::page(r"$\Z$ and $\abs{x}$")
        .with("content/site.toml", "[macros]\nZ = '\\mathbb{Z}'\n'\\abs' = '\\lvert #1 \\rvert'");
    assert_has(&project.built("index.html"), &["ℤ", "|</mo><mi>x</mi>"]);
    project.write("content/site.toml", "titel = 'x'\n[macros]\nZ = \"\\times\"\nabs = '\\nope'");
    project
        .errors()
        .says("did you mean `title`")
        .says("site.toml:3:1")
        .says("single quotes")
        .says("bad macro `abs`");
    project.write("content/site.toml", "[macros]\nZ = '\\abs{\\abs z}'\nabs = '(#1)'");
    assert_has(&project.built("index.html").replace(" stretchy=\"false\"", ""), &["(</mo><mi>z"]);
    project.write("content/site.toml", "[macros]\nZ = '\\abs z'\nabs = '#1\\Z'");
    project.errors().says("site.toml:2:1").says("uses itself");
}

#[test]
fn code_is_shown_as_typed() {
    let typed = "[1](claim:no.such) {{ x }} @fig-x $a_1$ [^n]";
    let html = html(&format!(
        "`{typed}`\n\n```\n{typed}\n::: x\n```\n\n    {typed}\n\n```rust\nfn f() {{}}\n```"
    ));
    assert_eq!(html.matches(typed).count(), 3);
    assert_has(&html, &["::: x", "h-storage"]);
}

#[test]
fn blocks_are_numbered_and_referred_to_across_pages() {
    let project = Project::page("See @thm-b, [@lem-a], [-@thm-a], @Eq-a, @tbl-a and @sec-part.")
        .with("content/a.md", "::: {#thm-a}\n## Small $x$\nTrue.\n:::\n::: {.proof}\n::: {#lem-a}\nInner.\n:::\nDone.\n:::\n$$x$$ {#eq-a}")
        .with("content/b.md", "## A part {#sec-part}\n\n::: {#thm-b}\n- one\n:::\n\n| a |\n|---|\n| 1 |\n\n: Ones {#tbl-a}");
    let index = project.built("index.html");
    assert_has(
        &index,
        &[
            "href=\"b.html#thm-b\" class=\"reference\">Theorem\u{a0}2",
            "Lemma\u{a0}1",
            ">1</a>",
            "Equation\u{a0}1",
            "Table\u{a0}1",
            "“A part”",
        ],
    );
    assert_has(
        &project.main("a.html"),
        &["<b>Theorem 1</b> (Small <math>", "<b>Proof.</b>", "<span class=\"number\">(1)"],
    );
    assert_has(&project.main("b.html"), &["<b>Table 1.</b> Ones"]);
}

#[test]
fn broken_blocks_and_labels_are_errors() {
    Project::page("::: {.proof}\ntext").errors().says("never closed");
    Project::page("text\n\n:::").errors().says("closes no block").says("index.md:3:1");
    Project::page("::: {#thm x}\n:::").errors().says("invalid block attributes");
    Project::page("$$x$$ {#fig-x}").errors().says("cannot label a formula");
    Project::page("Text {#fig-x}").errors().says("attached to nothing");
    Project::page("::: {#thm-a}\n:::\n@thn-a").errors().says("did you mean `thm-a`");
    Project::page("::: {#thm-a}\n:::")
        .with("content/b.md", "::: {#thm-a}\n:::")
        .errors()
        .says("already used in content/index.md");
    Project::page("| a |\n|---|\n| 1 | lost |").errors().says("more cells");
}

#[test]
fn footnotes_are_numbered_by_their_marks() {
    let html = html("[^b]: Bee[^c].\n\nOne[^a] two[^b] again[^a].\n\n[^a]: Ay.\n\n[^c]: Sea.");
    assert_eq!(
        attributes(&html, "id")[1..],
        ["mark:1", "mark:2", "note:1", "note:2", "mark:3", "note:3"]
    );
    Project::page("Text[^n].").errors().says("no footnote `n`");
    Project::page("Text.\n\n[^n]: Lost.").errors().says("nothing refers");
}

#[test]
fn ids_are_distinct_from_each_other_and_from_the_theme() {
    let figure = "![](show:designs.find?shape=P4)";
    let project = Project::page(&format!(
        "## Proof\n## Proof\n## Last {{#proof}}\n## Search\n## Set {{1,2}}\n\n{figure}\n\n{figure}"
    ));
    let html = project.built("index.html");
    assert_eq!(attributes(&html, "id")[1..], ["proof-1", "proof-2", "proof", "search", "set-12"]);
    assert_has(&html, &["Set {1,2}"]);
    assert_unique_ids(&project.read("site/index.html"));
}

#[test]
fn front_matter_is_toml_or_yaml_and_only_at_the_top() {
    assert_has(&html("+++\ntitle = 'A $4 \\times 4$ grid'\n+++\nText"), &["<h1>A <math>"]);
    assert_has(&html("---\ntitle: 1. Start\ndate: 2020-01-01\n---\nText"), &["<h1>1. Start</h1>"]);
    assert_has(
        &html("# From *here*\n\nA\n\n---\nkept: yes\n---\nB"),
        &["<h1 id=\"from-here\">From <em>here</em></h1>", "kept: yes"],
    );
    Project::page("+++\ntitle = \"$4 \\times 4$\"\n+++")
        .errors()
        .says("single quotes")
        .says("index.md:2:1");
    Project::page("+++\ndarft = true\nweight = 'a'\n+++")
        .errors()
        .says("did you mean `draft`")
        .says("must be a number");
    Project::page("+++\ntitle = 'x'\n").errors().says("never closed");
    Project::page("---\na: 1\ntitle: a: b\n---").errors().says("bad YAML").says("index.md:3");
    Project::page("+++\ndescription = '[1](https://example.org)'\n+++")
        .errors()
        .says("cannot contain a link");
}

#[test]
fn a_title_stays_text() {
    let project = Project::page("[a](a.md)")
        .with("content/a.md", "+++\ntitle = '<b>&\" =1+1 50%_\\'\n+++\nText");
    project.run("build --base-url https://example.org/").exits(0);
    for file in ["site/a.html", "site/index.html"] {
        let html = project.read(file);
        assert!(
            html.contains("&lt;b&gt;&amp;")
                && html.contains("=1+1 50%_\\")
                && !html.contains("<b>"),
            "{html}"
        );
    }
}

#[test]
fn limits_are_refused_without_overflowing_the_stack() {
    Project::page(&format!("{} x", ">".repeat(100_000))).errors().says("nested more than 100");
    Project::page(&"::: a\n".repeat(50_000)).errors().says("nested more than 100");
    Project::page(&format!("${}x{}$", "{".repeat(5000), "}".repeat(5000)))
        .errors()
        .says("nests more than 100");
    Project::page(&format!("$${}$$", "x+".repeat(50_000))).errors().says("longer than 20000 bytes");
    Project::page(&format!("${}x$", "x+".repeat(20_000))).errors().says("longer than 20000 bytes");
    let title = format!("{}x{}", r"\emph{".repeat(20_000), "}".repeat(20_000));
    let works = format!("@book{{a, title = {{{title}}}}}");
    Project::page("Text")
        .with("content/references.bib", works)
        .errors()
        .says("more than 100 braces");
    Project::page(&"x".repeat(17 << 20)).errors().says("larger than 16 MiB");
    Project::page(&format!("${} x$", r"\sqrt".repeat(3900))).run("check").exits(0);
    Project::page(&"[a](b) ".repeat(5000)).errors().says("4000 more are not");
}

#[test]
fn ordinary_words_are_not_taken_for_formulas_labels_or_directives() {
    let page =
        "# Talk by @alice\n\n## SEC filings\n\n[@k]\n\n<pre><code>[1](claim:a.b)</code></pre>";
    let project = Project::page(page)
        .with("content/other.md", "## SEC filings")
        .with("content/references.bib", "@book{k, title = {Arithmetic in GF(2^m)}}");
    assert_has(&project.built("index.html"), &["GF(2^m)"]);
    assert_has(&project.read("site/index.html"), &["<title>Talk by @alice<"]);
}

#[test]
fn everyday_latex_is_set_and_latex_outside_a_formula_is_an_error() {
    let formulas = [
        r"\begin{cases} 1 \\[4pt] 0 \end{cases} \tag{$*$}",
        r"\begin{multline*} a \\ b \qedhere \end{multline*}",
        r"\begin{eqnarray} a &=& b \nonumber \end{eqnarray}",
        r"\varprojlim_n \mathop{\rm Hom}\nolimits_R \textup{a} \textcolor{red}{x} \dotsm \pod{2}",
    ];
    let page = formulas.map(|formula| format!("$${formula}$$\n\n")).concat();
    let html = Project::page(&page).built("index.html");
    assert!(html.contains("∗") && !html.contains("<mn>4"), "{html}");
    for (markdown, message) in [
        (r"By $\eqref{e}$.", "no page has the label"),
        ("\\begin{align}\na &= b\n", "never closed"),
        ("\\begin{itemize}\n\\end{itemize}", "outside a formula"),
        (r"See \cite{k}.", "[@key]"),
        ("<details>\n<summary>Hint $x^2$</summary>\n</details>", "formula in it"),
        ("::: {#prop-c}\nX\n:::\n\nSee @prop-c.", "`prp-`"),
        ("See @knuth1984.", "no work with the key"),
        ("![P](a.pdf)", "cannot show this kind of image"),
        ("[exists](erratum:designs.find?shape=P11xP11)", "only `unknown`"),
    ] {
        let project = Project::page(markdown).with("content/a.pdf", "");
        project.with("content/references.bib", "@book{a, title = {T}}").errors().says(message);
    }
    Project::page(r"Type `\emph{x}` or \\emph{x}, and ask @alice.").run("check").exits(0);
}

#[test]
fn a_draft_stays_one_after_a_blank_first_line() {
    let project =
        Project::page("## Two {-}").with("content/a.md", "\n---\ndraft: true\n---\nSecret");
    assert!(!project.built("index.html").contains("{-}"));
    assert!(!project.path("site/a.html").exists());
}
