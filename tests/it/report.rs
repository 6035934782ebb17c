//! The whole site as one document. `.ci/latex` compiles what these tests only read.

use itertools::Itertools;

use crate::harness::{Project, Run, assert_has, repository};

/// The report of the project of hard cases, which has no warning.
fn hard_cases(format: &str) -> String {
    let project = Project::new();
    let mut program = project.command(&format!("report --out out --format {format}"));
    let run = Run::of(program.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/paper")));
    assert_eq!(
        run.exits(0).stderr,
        format!("wrote out{}report.{format}\n", std::path::MAIN_SEPARATOR)
    );
    project.read(&format!("out/report.{format}"))
}

/// Each text that comes after `start`, up to `end`.
fn between<'a>(document: &'a str, start: &'a str, end: char) -> Vec<&'a str> {
    document.split(start).skip(1).map(|rest| rest.split(end).next().unwrap()).collect()
}

#[test]
fn in_html_no_id_occurs_twice_and_every_link_arrives() {
    let html = hard_cases("html");
    let ids = between(&html, " id=\"", '"');
    assert_eq!(ids.iter().duplicates().next(), None);
    assert_eq!(ids.iter().filter(|id| id.ends_with(":note:1")).count(), 2);
    assert_eq!(ids.iter().filter(|id| id.ends_with(":proof")).count(), 2);
    let links = between(&html, "href=\"#", '"');
    assert!(links.len() > 20);
    assert_eq!(links.iter().find(|link| !ids.contains(link)), None);
    assert_has(
        &html,
        &["Contents", "Theorem 1", "Figure 2", "References", "show latin.squares n=4"],
    );
}

#[test]
fn in_latex_no_label_occurs_twice_and_every_link_arrives() {
    let latex = hard_cases("tex");
    let body = latex.split_once("\\begin{document}").unwrap().1;
    let mut labels = between(body, "\\label{", '}');
    labels.extend(between(body, "\\work{", '}'));
    assert_eq!(labels.iter().duplicates().next(), None);
    assert_eq!(labels.iter().filter(|label| label.ends_with(":note:1")).count(), 2);
    let links = between(body, "\\goto{", '}');
    assert!(links.len() > 10);
    let is_lost = |link: &&&str| !labels.contains(link) && !link.starts_with("result:");
    assert_eq!(links.iter().find(is_lost), None);
}

#[test]
fn a_users_text_stays_text() {
    let (html, latex) = (hard_cases("html"), hard_cases("tex"));
    assert_has(
        &html,
        &[r"<title>Hard cases: &lt;b&gt;&amp;&quot; 50%_\<", "<td>&lt;b&gt;&amp;&quot;"],
    );
    let (tag, share) = (r"\textless{}b\textgreater{}\&\texttt{\char34}", r"50\%\_\textbackslash{}");
    assert_has(&latex, &[&format!("Hard cases: {tag} {share}"), &format!("\n{tag} & 1.25")]);
    assert_has(&latex, &[&format!("\n{share} & 12000"), r"{[}Erd\H{o}s{]}{*} & 4"]);
    assert!(latex.is_ascii());
}

#[test]
fn the_html_report_needs_no_other_file() {
    let project = Project::page("![A dot.](dot.png)\n\n![](show:designs.find?shape=P4xP4)")
        .with("content/dot.png", "dot");
    project.run("report --out deep/one.html").exits(0);
    let html = project.read("deep/one.html");
    assert_eq!(between(&html, " src=\"", '"'), ["data:image/png;base64,ZG90"]);
    let fonts = between(&html, "url(", ',');
    assert!(!fonts.is_empty() && fonts.iter().all(|url| url.starts_with("data:")), "{fonts:?}");
    let links = between(&html, "href=\"", '"');
    assert!(links.iter().all(|link| link.starts_with('#') || link.contains(':')), "{links:?}");
    assert!(!html.contains("<script"));
}

#[test]
fn what_latex_cannot_show_is_located_and_leaves_a_mark() {
    let page = "# Title\n\nA <big>key</big>.\n\nThe 数 of $\\R$ and\n$\\cancel{x}$.\n\n\
        ![A circle.](a.svg)\n\n![A twin.](b.svg)\n\n[Download](a.svg)\n\n\
        <a name=\"mark\"></a>\n\n<p align=center><img src=\"b.svg\"></p>\n";
    let files = ["a.svg", "b.svg", "b.pdf"].map(|name| format!("content/{name}"));
    let project = files.iter().fold(Project::page(page), |project, file| project.with(file, file));
    let run = project.run("report --out out --format tex").exits(0);
    assert_eq!(between(&run.stderr, "index.md:", '\n'), ["3:3", "5:5", "6:1", "8:1"]);
    let latex = project.read("out/report.tex");
    assert_has(
        &latex,
        &[
            "A key.",
            "[U+6570]",
            r"\mathbb{R}",
            "backslash cancel",
            "Image: A circle.",
            r"Download (\texttt{a.svg})",
        ],
    );
    assert_eq!(project.read("out/figures/0.pdf"), "content/b.pdf");
    assert_eq!(project.read("out/figures/1.pdf"), "content/b.pdf");
}

#[test]
fn a_report_replaces_only_a_report() {
    let project = Project::page("One.")
        .with("mine.html", "mine")
        .with("mine.pdf", "mine")
        .with("paper/thesis.tex", "mine");
    project.run("report --out mine.html").exits(2).says("walecki did not write it");
    project.run("report --out paper --format tex").exits(2).says("holds thesis.tex");
    project.run("report --out mine.pdf").exits(2).says("walecki did not write it");
    project.run("report --out report.pdf --format tex").exits(2).says("is a folder");
    project.run("report --out report --format pdf").exits(2).says("--out report.pdf");
    project.run("report --out content/report.html").exits(2);
    assert_eq!(project.read("mine.html"), "mine");
    project.run("report --out report.html").exits(0);
    project.write("content/index.md", "Two.");
    project.run("report --out report.html").exits(0);
    project.write("content/index.md", "[575](claim:latin.squares?n=4)");
    project.run("report --out report.html").exits(1).says("false claim");
    assert_has(&project.read("report.html"), &["<p>Two.</p>"]);
}

#[test]
fn a_directive_in_a_title_reaches_the_report_and_the_values() {
    let project = Project::page("# It is [575](erratum:latin.squares?n=4 \"A slip\") here");
    project.run("report --out report.html").exits(0);
    assert_has(&project.read("report.html"), &["A slip"]);
    project.run("export --out paper").exits(0);
    assert_has(&project.read("paper/values.tex"), &["{latin.squares?n=4}{576}"]);
}

#[test]
fn the_untouched_starter_gives_no_warning() {
    let project = Project::new();
    project.run("new notes").exits(0);
    for format in ["html", "tex"] {
        let run = project.run(&format!("report notes --out out --format {format}"));
        assert_eq!(run.exits(0).stderr, format!("wrote out/report.{format}\n"));
    }
}

#[test]
fn the_appendix_has_what_a_result_was_made_from() {
    let project = Project::new();
    let mut report = project.command("report --out report.html");
    Run::of(report.arg(repository("examples/paper"))).exits(0);
    assert_has(&project.read("report.html"), &["timings.csv was made", "measure.py"]);
}

#[test]
fn a_pdf_without_latexmk_says_what_to_install() {
    let project = Project::page("One.");
    let run = Run::of(project.command("report --out report.pdf").env("PATH", project.path("bin")));
    run.exits(2).says("needs latexmk").says("apt install latexmk");
}

/// `.ci/latex` does the same with the real latexmk.
#[cfg(unix)]
#[test]
fn a_pdf_is_made_elsewhere_and_the_complaints_of_tex_are_placed() {
    let project = Project::page("One, $x$.\n\nTwo, $y$ and $z$.").with(
        "bin/script",
        "#!/bin/sh\n[ -e report.tex ] || exit 0\necho \"$PWD $*\" >\"$HOME/call\"\n\
         line=$(grep -n '^Two' report.tex | cut -d: -f1)\n\
         printf \"$LOG\" $line >report.log\nhead -n 1 report.tex >report.pdf\nexit $STATUS\n",
    );
    let mut install = std::process::Command::new("install");
    Run::of(install.args(["script", "latexmk"]).current_dir(project.path("bin"))).exits(0);
    let run = |log: &str, status: &str| {
        let path = format!("{}:{}", project.path("bin").display(), std::env::var("PATH").unwrap());
        let mut command = project.command("report --out out/report.pdf");
        command.env("PATH", path).env("HOME", project.path(""));
        Run::of(command.env("LOG", log).env("STATUS", status))
    };
    let wide = r"Overfull \\hbox (72.27pt too wide) in paragraph at lines %s--999";
    run(wide, "0").exits(0).says("25 mm too wide").says("index.md:3:1");
    let (first, call) = (project.tree("out"), project.read("call"));
    assert_eq!(first.keys().collect_vec(), ["report.pdf"]);
    assert_has(&call, &[" -norc ", " -no-shell-escape "]);
    assert!(!std::path::Path::new(call.split(' ').next().unwrap()).exists());

    run(r"! Too odd.\nl.%s Two, \\(y\n", "12").exits(1).says("Too odd").says("index.md:3:6");
    run(r"! LaTeX Error: File `tikz.sty' not found.\n", "12").exits(2).says("texlive-pictures");
    run("", "12").exits(2).says("made no PDF");
    assert_eq!(project.tree("out"), first);
}

#[test]
fn a_page_can_keep_itself_and_those_below_it_out_of_the_report() {
    let project = Project::page("See [the manual](manual/a.md) and @thm-a.")
        .with("content/manual/index.md", "+++\nreport = false\n+++\nUnprinted")
        .with("content/manual/a.md", "::: {#thm-a}\nUnprinted [768](claim:sudoku.cubes)\n:::")
        .with("content/z.md", "Last words");
    for format in ["html", "tex"] {
        project.run(&format!("report --out out --format {format}")).exits(0);
        let report = project.read(&format!("out/report.{format}"));
        assert_has(&report, &["the manual", "Last words"]);
        assert!(["Unprinted", "sudoku.cubes", "thm-a"].iter().all(|word| !report.contains(word)));
    }
}

#[test]
fn a_marked_line_of_code_is_separated_from_its_command() {
    let project = Project::page("```text hl_lines=\"1\"\npour\n```");
    project.run("report --out out --format tex").exits(0);
    assert_has(&project.read("out/report.tex"), &[r"\codeline{\markedline{}pour}"]);
}
