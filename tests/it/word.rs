//! The report in Word. A stand-in for pandoc keeps what it is given; `.ci/word` runs the real one.

use crate::harness::{Project, Run, assert_has};

#[test]
fn without_pandoc_it_says_what_to_install() {
    let project = Project::page("One.");
    let run = Run::of(project.command("report --out report.docx").env("PATH", project.path("bin")));
    run.exits(2).says("needs pandoc").says("apt install pandoc");
}

#[cfg(unix)]
#[test]
fn pandoc_is_given_a_tree_that_needs_no_file_and_an_edited_document_is_kept() {
    let page = "# Title\n\nSee @tbl-t,[^a] and $\\cancel{x}$.[ Click.]{.screen-only}\n\n![Light.](a.png#only-light) ![Dark.](a.png#only-dark)\n\n\
                ![Far.](https://example.org/a.png)\n\n![Best.](show:data.t?best=max){#tbl-t}\n\n[^a]: A *note*.\n";
    let project = Project::page(page)
        .with("content/a.png", "png")
        .with("content/data/t.csv", "k,v\n**a**,1\nb,2\n")
        .with(
            "bin/script",
            "#!/bin/sh\n[ $1 = --from=html ] && echo '{\"pandoc-api-version\":[1,23]}' && exit\n\
         cat >\"$HOME/tree\"\necho '[WARNING] Odd.' >&2\nprintf 'PK\\0\\0'\n",
        );
    Run::of(
        std::process::Command::new("install")
            .args(["script", "pandoc"])
            .current_dir(project.path("bin")),
    )
    .exits(0);
    let run = || {
        let path = format!("{}:{}", project.path("bin").display(), std::env::var("PATH").unwrap());
        Run::of(
            project
                .command("report --out report.docx")
                .env("PATH", path)
                .env("HOME", project.path("")),
        )
    };
    run().exits(0).says("Odd.").says("Word cannot include this image").says("index.md:7:1");
    let tree = project.read("tree");
    assert_has(
        &tree,
        &[
            "[1,23]",
            "\"Note\"",
            "\"InlineMath\"",
            "\"Table\"",
            "[\"#tbl-t\",\"\"]",
            "\"**a**\"",
            "base64,cG5n",
        ],
    );
    assert!(
        !tree.contains("Dark") && !tree.contains("Click") && !tree.contains("example.org"),
        "{tree}"
    );
    run().exits(0);
    project.write("report.docx", "saved from Word");
    run().exits(2).says("walecki did not write it");
}
