//! No command destroys a source.

use crate::harness::Project;

const TABLE: &str = "k,v\na,2\n";

#[test]
fn an_output_file_never_replaces_a_source_or_another_kind_of_file() {
    let sources = [
        ("content/data/d.csv", TABLE, "show data.d columns=k"),
        ("content/data/e.csv", "k,v\nb,3\n", "show data.d"),
        ("content/index.md", "Text", "show data.d --format text"),
        ("guests.txt", "a\nb\nc\n", "show designs.find shape=C3 names=guests.txt"),
        ("raw.csv", "x,y\n1,2\n", "show data.d"),
        ("mine.csv", "k,v\nz,9\n", "show data.d"),
        ("same-rows.csv", "k,v\na,9\n", "show data.d"),
        ("short.txt", "Call Ann", "show sudoku.cubes"),
        ("version.tex", "1.2", "show sudoku.cubes"),
        ("mine.cnf", "p cnf 1 1\n1 0\n", "show designs.find shape=C3 vertices=3"),
        ("settings.json", "{\"format\": 1}", "search K3 --vertices 7"),
        ("notes.txt", "What I must\nnot forget\n", "show sudoku.cubes"),
        ("paper.tex", "\\documentclass{article}\n\\begin{document}\n", "show data.d"),
        ("paper.pdf", "%PDF-1.7\n%\n/Producer (pdfTeX)", "show data.d"),
        ("drawing.svg", "<svg xmlns='http://www.w3.org/2000/svg'/>", "show data.d"),
        ("runs.json", "[{\"a\": 1}]", "show data.d"),
        ("rows.json", "[{\"a\": 1}]", "search K3 --vertices 7"),
    ];
    let project =
        sources.iter().fold(Project::new(), |project, (path, text, _)| project.with(path, text));
    for (path, text, command) in sources {
        project.run(&format!("{command} -o {path}")).exits(2).says("is not replaced");
        assert_eq!(project.read(path), text);
    }
}

#[cfg(unix)]
#[test]
fn an_output_file_never_replaces_one_that_cannot_be_read() {
    use std::os::unix::fs::PermissionsExt;
    let project = Project::new().with("a.txt", "Mine");
    let set_mode =
        |mode| std::fs::set_permissions(project.path("a.txt"), PermissionsExt::from_mode(mode));
    set_mode(0o200).unwrap();
    // The superuser can still read it.
    let is_readable = std::fs::read(project.path("a.txt")).is_ok();
    let reason = if is_readable { "may be your own work" } else { "cannot be read" };
    project.run("show sudoku.cubes -o a.txt").exits(2).says(reason);
    set_mode(0o600).unwrap();
    assert_eq!(project.read("a.txt"), "Mine");
}

#[test]
fn an_output_file_replaces_an_earlier_one() {
    let project = Project::page("Text").with("content/data/d.csv", TABLE);
    for name in ["a.json", "a.tex", "a.tikz", "a.png", "a.pdf", "content/a.svg"] {
        let written = ["k,v\na,2\n", "k,v\na,3\n"].map(|table| {
            project.write("content/data/d.csv", table);
            project.run(&format!("show data.d -o {name}")).exits(0);
            std::fs::read(project.path(name)).unwrap()
        });
        assert_ne!(written[0], written[1], "{name}");
    }
    for vertices in [7, 9] {
        project.run(&format!("search K3 --vertices {vertices} -o found.json")).exits(0);
    }
}

#[test]
fn an_exported_file_that_was_edited_is_neither_replaced_nor_deleted() {
    let page = "![t](show:data.d){#tbl-a}";
    let project = Project::page(page).with("content/data/d.csv", TABLE);
    project.run("export --out out").exits(0);
    project.write("out/tbl-a.csv", TABLE.replace('\n', "\r\n"));
    project.write("out/tbl-a.tex", "mine");
    project.run("export --out out --format csv").exits(0);
    for page in [page, "No table"] {
        project.write("content/index.md", page);
        project.run("export --out out").exits(2).says("out/tbl-a.tex was edited");
        assert_eq!(project.read("out/tbl-a.tex"), "mine");
    }
    std::fs::remove_file(project.path("out/tbl-a.tex")).unwrap();
    project.run("export --out out").exits(0);
    assert!(!project.path("out/tbl-a.csv").exists());

    project.run("report --out tex --format tex").exits(0);
    project.write("tex/report.tex", "mine");
    project.run("report --out tex --format tex").exits(2).says("report.tex was edited");
}

#[test]
fn a_manifest_with_hashes_is_read() {
    let manifest = include_str!("../fixtures/manifests/export-2-hashes.json");
    let project = Project::page("Text").with("out/.walecki/manifest.json", manifest);
    project.write("out/tbl-a.csv", "k,v\na,3\n");
    project.run("export --out out").exits(2).says("was edited");
    project.write("out/tbl-a.csv", TABLE);
    project.run("export --out out").exits(0);
    assert!(!project.path("out/tbl-a.csv").exists());
}

#[test]
fn new_does_not_take_the_place_of_a_site() {
    for path in [
        "mkdocs.yml",
        "book.toml",
        "_quarto.yml",
        "docs/a.md",
        "content/a.md",
        "index.md",
        "hugo.toml",
    ] {
        let project = Project::new().with(path, "");
        project.run("new .").exits(2).says("already holds a site");
        assert_eq!(project.tree("").len(), 1);
    }
    Project::new().with("README.md", "").with("content/data/a.csv", "").run("new .").exits(0);
}

#[test]
fn a_report_makes_no_folder_with_the_name_of_a_file() {
    let project = Project::page("Text");
    project.run("report --out x.epub").exits(2).says("names a kind of file");
    assert!(!project.path("x.epub").exists());
    project.run("report --out v1.2").exits(0);
}
