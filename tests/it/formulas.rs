//! TeX as MathJax and KaTeX take it: where a formula is found, what it may hold, macros and labels.

use crate::harness::{Project, assert_has, assert_unique_ids, attributes, repository};

fn html(markdown: &str) -> String {
    Project::page(markdown).built("index.html")
}

#[test]
fn formulas_are_found_in_every_spelling() {
    let inline = [r"\(x\)", r"\( f(a) \)", "$/$", "$`a*b*c`$"];
    let displayed = [
        r"\[ \frac n 2 \]",
        "\\[\na\n+ b \\\\[2pt] c\n\\]",
        "\\begin{gather}\na \\\\\n\n- b\n\\end{gather}",
        "> \\begin{align*}\n> a &= b\n> \\end{align*}",
        "```math\nx_1 * y_1\n```",
    ];
    let text =
        [r"\[1\]", r"\(see above\)", r"\(2019\)", r"\[key=value\] here", r"C:\\(x)", r"`\(x\)`"];
    let html = html(&[&inline[..], &displayed, &text].concat().join("\n\n"));
    assert_eq!(html.matches("<math>").count(), inline.len());
    assert_eq!(html.matches("<math display").count(), displayed.len());
    assert_has(&html, &["[1]", "(see above)", "(2019)", "[key=value] here", r"C:\(x)"]);
    assert!(!html.contains("&gt;") && !html.contains("<li>"));
}

#[test]
fn a_layout_brings_its_tools_dollars_and_macros() {
    let book = Project::new()
        .with(
            "book.toml",
            "[preprocessor.katex]\nmacros = 'macros.txt'\n[output.html]\nmathjax-support = true",
        )
        .with("macros.txt", r"\F:{\mathbb{F}_{#1}}")
        .with("src/SUMMARY.md", "[Home](index.md)")
        .with("src/index.md", "$ \\F p $ and \\\\( a\\_1 \\\\)\n\n<div title=\"$y$\">$x^2$</div>");
    assert_has(
        &book.built("index.html"),
        &["<msub><mi>𝔽</mi>", "<msub><mi>a</mi>", "\"$y$\"><math><msup>"],
    );
}

#[test]
fn macros_hold_from_their_definition_to_the_end_of_the_page() {
    let page = r"$\n$

$$\renewcommand{\n}{2} \DeclareMathOperator{\rank}{rank}$$

\newcommand{\cubes}[1][768]{\claim{#1}{sudoku.cubes}}

$\n \rank$ and $\cubes + \n$";
    let project = Project::page(page)
        .with("content/other.md", r"$\n$")
        .with("content/macros.tex", "% Numbers\n\\def\\n{1}")
        .with("content/site.toml", "macro_files = 'macros.tex'");
    let html = project.built("index.html");
    assert_eq!(html.matches("<math").count(), 3);
    assert_has(&html, &["<math><mn>1</mn></math>", ">rank</mo>", "768</mn><mo>+</mo><mn>2"]);
    assert_has(&project.main("other.html"), &["<mn>1</mn>"]);
    project.write("content/index.md", page.to_owned() + r" $\cubes[786]$");
    project.errors().says("false claim");
    project.write("content/macros.tex", "\n\\newcommand{x}{y}");
    project.errors().says("macros.tex:2:1");
}

#[test]
fn labels_number_lines_and_references_lead_to_them() {
    let page = r"$$ a $$ {#eq-a}

\begin{align} b &= 1 \label{sum} \\ c &= \text{by @eq-a} \\ d &= 3 \tag{A} \label{eq-d} \end{align}

$$ e \overset{\eqref{sum}}{=} f $$ {#eq-e}

See \eqref{sum}, \ref{eq-e} and @eq-d.";
    let project =
        Project::page(page).with("content/other.md", r"$$ g \label{sum} $$ $\eqref{sum}$");
    let html = project.built("index.html");
    assert_unique_ids(&html);
    assert_eq!(attributes(&html, "href")[..5], ["#eq-a", "#sum", "#sum", "#eq-e", "#eq-d"]);
    assert_has(
        &html,
        &[
            "(<span id=\"sum\">2</span>)",
            "Equation\u{a0}1</a>",
            ">2</a>)",
            ">3</a>",
            "Equation\u{a0}A",
        ],
    );
    assert_has(
        &project.main("other.html"),
        &["href=\"#sum%3A1\" class=\"reference\">4<", "id=\"sum:1\""],
    );
    project.run("report --out report --format tex").exits(0);
    assert_has(
        &project.read("report/report.tex"),
        &[r"\label{sum}", r"\begin{align*}b&= 1 \tag*{$\text{(2)}$}", r"\goto{sum}{2}"],
    );
    project.write("content/third.md", r"See \eqref{sum}.");
    project.run("check").exits(1).says("third.md:1").says("this reference is ambiguous");
    for (wrong, message) in [
        (r"$\eqref{none}$", "no page has the label `none`"),
        (r"$x \label{a}$", "only a displayed formula"),
        (r"$$x \label{a}$$ $$y \label{a}$$", "already has `a`"),
    ] {
        Project::page(wrong).errors().says(message);
    }
}

/// `.ci/latex` compiles the report of the same page.
#[test]
fn what_mathjax_takes_is_set() {
    let page = std::fs::read(repository("tests/fixtures/paper/content/notes/formulas.md")).unwrap();
    let html = Project::new().with("content/index.md", page).built("index.html");
    assert_has(
        &html,
        &[
            "<msub><mi>v</mi><mtext>old</mtext>",
            "<mtext>a_b</mtext>",
            "<mtext>#\u{a0}x\u{a0}&lt;b&gt;\u{a0}50%</mtext>",
            "border-top:0.25em double",
            "color:#9999FF",
            "<mtext>A</mtext>",
            "<munder>",
            "class=\"intertext\"",
            "columnspan=\"2\"",
            "calc(0.5ex + 4pt)",
        ],
    );
    assert!(!html.contains(['\\', '\u{e003}']), "{html}");
}

#[test]
fn what_cannot_be_set_is_refused_by_name() {
    let deep = format!("{}x{}", r"\text{$".repeat(200), "$}".repeat(200));
    for (tex, message) in [
        (r"\color{nocolour} x", "`nocolour` is not a colour"),
        (r"\begin{tikzcd} a \end{tikzcd}", "no environment `tikzcd`"),
        (r"\begin{array}{*{400}{*{400}{c}}} a \end{array}", "columns up to 500"),
        (r"\begin{aligned} a \end{gathered}", "ends nothing"),
        (r"\text{\mystery}", r"`\mystery`"),
        (r"\def\a{\a\a}\a", "uses itself"),
        (&deep, "more than 100"),
    ] {
        Project::page(&format!("$${tex}$$")).errors().says(message);
    }
}

#[test]
fn every_spelling_has_the_same_limit_and_must_be_closed() {
    let long = "x+".repeat(20_000);
    for page in [format!("```math\n{long}\n```"), format!(r"\({long}\)")] {
        Project::page(&page).errors().says("longer than 20000 bytes");
    }
    Project::page(&"\\def\\a{\n\n".repeat(5000)).errors().says("never closed").says("1 error");
}
