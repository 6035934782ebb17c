//! Includes: what they put in, where their errors are, and what stops them.

use crate::harness::{Project, assert_has};

const PROGRAM: &str = "use std::io;\n// ANCHOR: main\nfn main() {\n    // ANCHOR: inner\n    greet();\n    // ANCHOR_END: inner\n}\n// ANCHOR_END: main\nconst TICKS: &str = \"```\";\n";

#[test]
fn a_file_is_included_whole_by_lines_or_by_anchor() {
    let page = "{{< include ../parts/intro.md >}}\n\n- Item\n\n  {{< include ../parts/list.md lines=2-3 >}}\n\n\
        ```{.text include=../main.rs anchor=main}\n```\n\n```text include=../main.rs lines=\"1,9-\"\n```\n\n\
        ```\n{{< include ../parts/intro.md >}}\n```\n";
    let project = Project::page(page)
        .with("parts/intro.md", "\u{feff}---\r\ntitle: Unseen\r\n---\r\n## Opening\r\n\r\n{{< include deeper/last.md >}}\r\n")
        .with("parts/deeper/last.md", "There are [768](claim:sudoku.cubes).")
        .with("parts/list.md", "no\n- one\n- two\nno")
        .with("main.rs", PROGRAM);
    let html = project.built("index.html");
    assert_has(
        &html,
        &[
            "<h2 id=\"opening\">",
            ">768</a>",
            "<ul>\n<li>one</li>\n<li>two</li>\n</ul>\n</li>",
            ">fn main() {\n    greet();\n}\n</code>",
            ">use std::io;\nconst TICKS: &amp;str = &quot;```&quot;;\n</code>",
            "<code>{{&lt; include ../parts/intro.md &gt;}}\n</code>",
        ],
    );
    assert!(!html.contains("Unseen"));
}

#[test]
fn an_error_in_included_text_names_its_own_file_and_is_fixed_there() {
    let project = Project::page("One\n\n> {{< include ../part.md anchor=a >}}\n\n[gone](gone.md)")
        .with("part.md", "Unused 77\n<!-- ANCHOR: a -->\nOf 55,\nthere are [786](claim:sudoku.cubes).\n<!-- ANCHOR_END: a-->\n");
    project.errors().says("part.md:4:11").says("content/index.md:5:1");
    project.write("content/index.md", "> {{< include ../part.md anchor=a >}}");
    project.run("check --fix").exits(0);
    assert_has(&project.read("part.md"), &["there are [768](claim:"]);
    let audit = project.run("audit").exits(1).prints("part.md:3:4");
    assert!(!audit.stdout.contains("77"));
}

#[test]
fn whatever_stops_an_include_is_an_error_at_the_line_that_asked() {
    let asks = [
        "missing.md",
        "main.rs anchor=mian",
        "main.rs lines=40-50",
        "main.rs line=3",
        "../../outside.md",
        "https://example.org/a.md",
        "../a.md",
        "open.txt anchor=a",
    ];
    let outer = Project::new().with("outside.md", "Secret");
    let page: String = asks.iter().map(|ask| format!("{{{{< include {ask} >}}}}\n\n")).collect();
    let project = (outer.with("in/content/index.md", page).with("in/content/main.rs", PROGRAM))
        .with("in/content/open.txt", "ANCHOR: a\n")
        .with("in/a.md", "{{< include b.md >}}")
        .with("in/b.md", "Text\n\n{{< include ./a.md >}}");
    let mut run = project.run("check in").exits(1);
    for line in [1, 3, 5, 7, 9, 11, 15] {
        run = run.says(&format!("in/content/index.md:{line}:1"));
    }
    run.says("did you mean `main`?")
        .says("has 9 lines")
        .says("outside the project")
        .says("never ends")
        .says("a.md would include itself")
        .says("in/b.md:3:1")
        .says("8 errors");
}

#[test]
fn includes_that_multiply_are_refused() {
    for (leaf, refusal) in [
        ("word ".repeat(200_000), "larger than 16 MiB"),
        (String::new(), "more than 10000 includes"),
    ] {
        let project = Project::page("{{< include ../0.md >}}").with("9.md", leaf);
        for level in 0..9 {
            project.write(
                &format!("{level}.md"),
                format!("{{{{< include {}.md >}}}}\n", level + 1).repeat(20),
            );
        }
        project.errors().says(refusal).says("1 error");
    }
}
