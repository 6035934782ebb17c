//! Claims, inserted values, errata, and the pages that they lead to.

use crate::harness::{Project, assert_has};

#[test]
fn a_true_claim_links_to_its_result() {
    let project = Project::new().with(
        "content/a/b.md",
        "[161,280](claim:latin.squares?n=5), [](show:latin.squares?n=05), [Twelve](claim:latin.squares?n=3), \
         [$2$](claim:latin.squares?n=2), [none at all](claim:designs.find?shape=p3×p3&is=impossible).",
    );
    let html = project.built("a/b.html");
    assert_eq!(
        html.matches("href=\"../results/latin.squares/n-5.html\" class=\"claim\"").count(),
        2
    );
    assert_eq!(html.matches(">161,280</a>").count(), 2);
    assert_has(
        &project.main("results/latin.squares/n-5.html"),
        &["161,280", "walecki show latin.squares n=5", "a/b.html", "Method", "How to cite"],
    );
    assert_has(&project.main("results/all.html"), &["designs.find/shape-P3xP3.html", "impossible"]);
}

#[test]
fn a_false_claim_names_its_place_and_the_value() {
    Project::page("Intro\n\nThere are [577](claim:latin.squares?n=4) squares.")
        .errors()
        .says("content/index.md:3:11")
        .says("the page says 577, but the value is 576")
        .says("There are [577]")
        .says("walecki show latin.squares n=4");
    Project::page("[One exists](claim:designs.find?shape=P3xP3&is=exists)")
        .errors()
        .says("the value is impossible");
    Project::page("[many](claim:latin.squares?n=4)").errors().says("not a number");
}

#[test]
fn an_erratum_must_be_wrong() {
    let project = Project::page("[four](erratum:designs.kotzig-pieces?p=3 \"The <paper>\")");
    assert_has(&project.built("results/errata.html"), &["The &lt;paper&gt;", ">four<", ">2</a>"]);
    Project::page("[two](erratum:designs.kotzig-pieces?p=3)").errors().says("not an erratum");
    Project::page("[lots](erratum:designs.kotzig-pieces?p=3)").errors().says("not a number");
}

#[test]
fn figures_and_tables_are_numbered_and_downloadable() {
    let project = Project::page(
        "A ![Two *paths*.](show:designs.find?shape=P4){#fig-p} B\n\n![Rows.](show:designs.find?shape=P4){#tbl-p}\n\n@fig-p",
    );
    let html = project.built("index.html");
    assert_has(
        &html,
        &[
            "<p>A </p>\n<figure",
            "<svg",
            "aria-label=",
            "<b>Figure 1.</b> Two <em>paths</em>.",
            "<b>Table 1.</b> Rows.",
            "<table",
        ],
    );
    let files = project.tree("site/results/designs.find");
    for (ending, start) in
        [(".svg", &b"<svg"[..]), (".png", b"\x89PNG"), (".pdf", b"%PDF"), (".cert.json", b"{")]
    {
        assert!(
            files.iter().any(|(name, bytes)| name.ends_with(ending) && bytes.starts_with(start)),
            "{ending}"
        );
    }
    project.run("verify site/results/designs.find/shape-P4.cert.json").exits(0);
}

#[test]
fn no_directive_goes_unchecked() {
    let cases = [
        ("[576](clam:latin.squares?n=4)", "did you mean `claim`"),
        ("[576](Claim:latin.squares?n=4)", "did you mean `claim`"),
        ("[576](claim://latin.squares?n=4)", "no result named"),
        ("[768](sudoku.cubes)", "write `claim:sudoku.cubes`"),
        ("[576](claim:latin.square?n=4)", "did you mean `latin.squares`"),
        ("[576](claim:latin.squares?m=4)", "no parameter `m`"),
        ("[576](claim:latin.squares)", "needs the parameter `n`"),
        ("[576](claim:latin.squares?n=4&n=5)", "given twice"),
        ("[576](claim:latin.squares?n=4&fact=nope)", "no fact `nope`"),
        ("[576] (claim:latin.squares?n=4)", "left it as plain text"),
        ("[576](claim:latin.squares?n = 4)", "left it as plain text"),
        ("[576](claim: latin.squares?n=4)", "left it as plain text"),
        ("576](claim:latin.squares?n=4)", "left it as plain text"),
        ("[576](claim:latin.squares?n=4", "left it as plain text"),
        ("<div>\n[576](claim:latin.squares?n=4)\n</div>", "does not look inside"),
        ("<div>\n[576](claim:latin.squares?n=4) <code>x</code>\n</div>", "does not look inside"),
        ("[5<sup>76</sup>](claim:latin.squares?n=4)", "the page says 5^{76}"),
        ("<a href=\"claim:latin.squares?n=4\">576</a>", "not checked inside HTML"),
        ("[576](show:latin.squares?n=4)", "would drop this text"),
        ("[](claim:latin.squares?n=4)", "no text to check"),
        ("[](show:latin.squares?n=4&is=1)", "`is=` is not checked"),
        ("![576](claim:latin.squares?n=4)", "an image cannot"),
        ("[577][n]\n\n[n]: claim:latin.squares?n=4", "false claim"),
        ("# [577](claim:latin.squares?n=4) squares", "false claim"),
        ("a[^n]\n\n[^n]: [577](claim:latin.squares?n=4)", "false claim"),
        ("![[577](claim:latin.squares?n=4)](show:designs.find?shape=P4)", "false claim"),
        ("[](show:m13.depths)", "is a table"),
        ("![x](show:m13.positions?view=none){#fig-x}", "no view `none`"),
    ];
    let project = Project::new();
    for (number, (markdown, _)) in cases.iter().enumerate() {
        project.write(&format!("content/{number}.md"), markdown);
    }
    let report = project.errors().stderr;
    for (number, (markdown, message)) in cases.iter().enumerate() {
        let is_on_page = |error: &&str| error.contains(&format!("content/{number}.md:"));
        assert!(
            report.split("\n\n").filter(is_on_page).any(|error| error.contains(message)),
            "{markdown}\n{report}"
        );
    }
}

#[test]
fn a_changed_data_file_fails_a_stale_sentence() {
    let project = Project::page("[9.4](claim:data.runs?row=big%20run&column=time)")
        .with("content/data/runs.csv", "name,time\nbig run,9.44\n<b>,1\n")
        .with("content/site.toml", "publish = [\"data/\"]");
    assert_has(&project.built("results/data.runs.html"), &["reported", "&lt;b&gt;"]);
    project.write("content/data/runs.csv", "name,time\nbig run,9.46\n");
    project.errors().says("the value is 9.46");
}

#[test]
fn every_certificate_is_checked_whether_named_or_not() {
    let blocks = |last| {
        format!(
            r#"{{"format": 1, "kind": "decomposition", "shape": "P4", "vertices": 4, "blocks": [[0, 1, 3, 2], {last}]}}"#
        )
    };
    let project =
        Project::page("Text").with("content/certificates/mine.json", blocks("[1, 2, 0, 3]"));
    project.run("check").exits(0);
    project.write("content/certificates/mine.json", blocks("[0, 1, 2, 3]"));
    project.errors().says("mine.json");
}

#[test]
fn a_linked_result_is_used_only_where_the_link_is_shown() {
    let query = "designs.orders?shape=C3&max=9";
    let project = Project::page(&format!("![Orders.](show:{query}){{#tbl-a}}"))
        .with("content/other.md", format!("[](show:{query}&row=7&column=copies)"));
    let page = project.built("results/designs.find/shape-C3.html");
    let users = page.split("Where it is used").nth(1).unwrap();
    assert!(users.contains("index.html") && !users.contains("other.html"), "{users}");
}

#[test]
fn many_broken_anchors_are_refused_with_a_hint_each() {
    let line = |n| format!("## Part {n}\n\n[a](#part-{n}x)\n\n");
    let page: String = (0..3000).map(line).collect();
    Project::page(&page).errors().says("did you mean `part-500`").says("2000 more are not shown");
}

#[test]
fn a_page_reads_only_files_inside_its_project() {
    let project = Project::new()
        .with("secret.txt", "a\nb\nc\n")
        .with("p/content/index.md", "[](show:designs.find?shape=C3&names=../../secret.txt)");
    project.run("check p").exits(1).says("outside the project");
}
