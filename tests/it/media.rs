//! Words for the screen or for paper alone.

use crate::harness::{Project, assert_has};

#[test]
fn each_medium_has_its_own_words_and_not_the_others() {
    let page = "# Title[ glass]{.screen-only}[ pulp]{.paper-only} {#top}\n\n\
        Both. [Glass.]{.screen-only} [Pulp.]{.paper-only} See [one](#lit) and [two](#inked).\n\n\
        ::: {.screen-only}\n## Glass {#lit}\n\n[576](claim:latin.squares?n=4)\n:::\n\n\
        ::: {.paper-only}\n## Pulp {#inked}\n\n[12](claim:latin.squares?n=3)\n:::\n\n\
        ```{.sh .paper-only}\npulp\n```\n\n![A [glass]{.screen-only} dot.](dot.png){#fig-dot}";
    let project = Project::page(page).with("content/dot.png", "dot");
    let site = project.built("index.html");
    assert_has(&site, &["Both.", "Glass.", "Glass</h2>", "576", "<span id=\"inked\"></span>"]);
    for (name, bytes) in project.tree("site") {
        let is_ours = name.starts_with("theme/fonts/");
        assert!(
            is_ours || !String::from_utf8_lossy(&bytes).to_lowercase().contains("pulp"),
            "{name}"
        );
    }
    project.run("report --out out").exits(0);
    project.run("report --out out --format tex").exits(0);
    for report in [project.read("out/report.html"), project.read("out/report.tex")] {
        let body = report.split_once("Both.").unwrap().1;
        assert_has(body, &["Pulp.", "pulp", "latin.squares n=3", "page:0:lit"]);
        assert!(!report.to_lowercase().contains(" glass") && !body.contains("576"), "{body}");
    }
}

#[test]
fn claims_are_judged_as_each_medium_shows_them() {
    for class in ["screen-only", "paper-only"] {
        for page in [
            "[[786](claim:sudoku.cubes)]{.CLASS}",
            "[786](claim:sudoku.cubes) [words]{.CLASS}",
            "[768](claim:sudoku.cubes)[0]{.CLASS}",
            "[768](claim:sudoku.cubes)[ or ]{.CLASS}0",
            "[768](claim:sudoku.cubes) [million]{.CLASS}",
        ] {
            Project::page(&page.replace("CLASS", class))
                .errors()
                .says("false claim")
                .says("1 error");
        }
    }
    Project::page("[76[8]{.paper-only}](claim:sudoku.cubes)").errors();
}

#[test]
fn the_audit_meets_each_number_once() {
    let page = "In 17 ways, [23]{.screen-only}[29]{.paper-only} of them.";
    let run = Project::page(page).run("audit").exits(1).prints("1:14").prints("1:32");
    assert_has(&(run.stdout + &run.stderr), &["3 unchecked"]);
}

#[test]
fn what_is_numbered_or_keeps_no_class_cannot_be_for_one_medium() {
    let page = "::: {.paper-only}\n$$ x $$ {#eq-x}\n\n[Never.]{.screen-only}\n:::\n\n[A[^a]]{.screen-only}\n\n\
        ## Head {.screen-only}\n\n![](show:sudoku.cubes){.paper-only}\n\n[^a]: Note.";
    let run = Project::page(page).errors().says("5 errors");
    run.says("a numbered item").says("would never be shown").says("only to spans and blocks");
}
