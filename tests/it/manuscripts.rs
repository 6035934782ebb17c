//! LaTeX papers and lone Markdown files under `check`, `--fix`, `audit` and `export`.

use crate::harness::{Project, assert_has};

const PREAMBLE: &str = "\\documentclass{article}\n\\newcommand\\claim[2]{#1}\n\\begin{document}\n";

/// `{V` starts the query of a column in the row `a`.
fn spelled(tex: &str) -> String {
    tex.replace("{V", "{data.d?row=a&column=")
}

fn paper(body: &str) -> Project {
    Project::new()
        .with("paper/main.tex", spelled(&format!("{PREAMBLE}{body}\n\\end{{document}}\n")))
        .with("data/d.csv", "k,n,p,share %,note\na,6251,0.0504,12.5,canary\n")
}

#[test]
fn a_false_claim_is_named_in_its_own_file_and_fixed_byte_for_byte() {
    let part = |n: &str, share: &str| {
        spelled(&format!(
            "\u{feff}% é\r\nWe saw \\claim{{{n}}}{{Vn}},\r\nor $\\claim{{{share}}}{{Vshare +25}}\\%$.\r\n"
        ))
    };
    let project = paper("\\input{parts/one}").with("paper/parts/one.tex", part("6{,}215", "11.0"));
    let run = project.run("check paper/main.tex").exits(1).says("2 errors");
    run.says("paper/parts/one.tex:2:8").says("the page says 6,215, but the value is 6251");
    project.run("check paper/main.tex --fix").exits(0).says("1 manuscript, 2 claims checked");
    assert_eq!(project.read("paper/parts/one.tex"), part("6{,}251", "12.5"));
}

#[test]
fn a_claim_is_judged_wherever_it_stands() {
    for body in [
        r"$p < \claim{0.05}{Vp}$",
        r"\begin{tikzpicture}\node {\claim{7}{Vn}};\end{tikzpicture}",
        r"\section{All \claim{7}{Vn}}",
        r"\newcommand\n{\claim{7}{Vn}}\footnote{\n}",
        r"\SI{\claim{6251}{Vn}}{\percent}\claim{1}{Vn}",
        r"\unknown{-\claim{6251}{Vn}}",
        r"\cite[\claim{7}{Vn}]{a}",
    ] {
        paper(body).run("check paper/main.tex").exits(1).says("false claim").says("main.tex:4:");
    }
}

#[test]
fn inputs_and_macros_that_cannot_end_are_clear_errors() {
    let check = |project: Project| project.run("check paper/main.tex").exits(1);
    check(paper(r"\input{gone}")).says("there is no file gone to input").says("main.tex:4:1");
    check(paper(r"\input{a}").with("paper/a.tex", r"\include{main}"))
        .says("paper/main.tex → paper/a.tex → paper/main.tex");
    check(paper("\\def\\a{x\\b}\\def\\b{\\a}\n\\a")).says(r"`\a` uses itself").says("main.tex:5:1");
    paper(r"\input{gone}").run("check paper/main.tex --lenient").exits(0);
    paper("").run("check data/d.csv").exits(2).says("neither LaTeX nor Markdown");
}

#[test]
fn a_manuscript_in_the_settings_is_strict_and_is_never_published() {
    let project = Project::page("Hello")
        .with("content/site.toml", "manuscripts = ['content/paper/main.tex']\nnumbers = 'strict'")
        .with("content/paper/main.tex", r"\input{secret} It took 999.9 hours.")
        .with("content/paper/secret.tex", r"\claim{3}{data?path=content/raw.csv&column=n}")
        .with("content/raw.csv", "n\n3\n");
    project.run("build").exits(1).says("nothing checks the number 999.9").says(r"\given{999.9}");
    project.write("content/paper/main.tex", r"\input{secret} It took \given{999.9} hours.");
    project.run("build").exits(0);
    let published = project.tree("site").into_keys().collect::<Vec<_>>().join(" ");
    assert!(!published.contains(".tex") && !published.contains("raw"), "{published}");
    project.write("content/index.md", "[Source](paper/secret.tex)");
    project.run("build").exits(1).says("a manuscript is never published");
}

#[test]
fn a_project_needs_no_page_and_exports_the_results_of_its_paper() {
    let project = paper(r"\input{results/values} \result{Vshare +25} of \result{values.n}")
        .with("walecki.toml", "manuscripts = ['paper/main.tex']")
        .with("values.toml", "n = { sql = 'select n from d' }")
        .with("README.md", "Not a site: [1](claim:values.n)");
    project.run("export --out paper/results").exits(0);
    assert_has(
        &project.read("paper/results/values.tex"),
        &["{data.d?row=a&column=share +25}{12.5}", "{values.n}{6251}"],
    );
    project.run("build").exits(0).says("no pages");
    assert!(!project.path("site").exists());
    project.run("export --out paper/results --check").exits(0);

    let exported = project.tree("paper/results");
    project.write("data/d.csv", "k,n,share %\na,6252,12.5\n");
    project.run("check").exits(1).says("values.tex prints 6251 here, but the value is 6252");
    project
        .run("export --out paper/results --check")
        .exits(1)
        .says("values.tex: this file is out of date");
    assert_eq!(project.tree("paper/results"), exported);
    project.run("export --out paper/results").exits(0);
    project.run("check").exits(0);
}

#[test]
fn an_exported_table_is_current_or_else_is_audited_as_the_authors() {
    let project = paper(r"\input{results/tbl-all}").with(
        "walecki.toml",
        "manuscripts = ['paper/main.tex']\n[tables.all]\nfrom = 'data.d'\ncolumns = 'k,n'",
    );
    project.run("export --out paper/results").exits(0);
    project.run("audit").exits(0);
    project.write("data/d.csv", "k,n\na,6252\n");
    for command in ["check", "check paper/main.tex"] {
        project.run(command).exits(1).says("paper/results/tbl-all.tex: this table is out of date");
    }
    project.run("export --out paper/results").exits(0);
    project.run("check").exits(0);
    let table = "paper/results/tbl-all.tex";
    project.write(table, project.read(table).replace("252", "999"));
    project.run("audit").exits(1).prints("6999");
}

#[test]
fn a_lone_markdown_file_is_checked_without_the_rest() {
    let readme = "[Guide](docs/gone.md): [6250](claim:data.d?row=a&column=n) rows, 40 columns.";
    let project = paper("").with("README.md", readme).with("docs/bad.md", "[1](claim:no.such)");
    project.run("check README.md").exits(1).says("README.md:1:24").says("1 error");
    project.run("check README.md --fix").exits(0);
    project.run("audit README.md").exits(1).prints("README.md:1:66: 40");

    let site = Project::page("[1](claim:no.such)").with("content/data/d.csv", "k,n\na,6250\n");
    site.with("README.md", readme).run("check README.md").exits(0).says("1 claim checked");
}

#[test]
fn the_audit_recomputes_what_needs_no_data_and_marks_the_text() {
    let project = paper(
        r"<b>a \claim{6251}{Vn} and \claim{1}{Vn} in \given{2005}; $t(31) = 2.1$, $p = .40$; 12 of 40 (30\%).
\begin{tabular}{lr} Site & n \\ \hline North & 12 \\ South & 30 \\ Total & 43 \end{tabular}",
    );
    let run = project.run("audit paper/main.tex").exits(1);
    run.prints("t = 2.1 gives p = 0.0440, not p = .40")
        .prints("main.tex:5:76: the rows add up to 42, not to 43");
    let html = project.run("audit paper/main.tex --format html").exits(1).stdout;
    assert_has(
        &html,
        &["&lt;b&gt;a <mark class=\"checked\"", ">2 checked<", ">3 false<", ">1 given<", "<th>"],
    );
    assert!(!html.contains("canary"));
}

#[test]
fn check_fails_on_a_contradiction_and_counts_what_it_leaves_unchecked() {
    for (file, percent) in [("a.tex", r"\%"), ("a.md", "%")] {
        let check = |share: u32| {
            let text = format!("It won 7 of 8 games ({share}{percent}).");
            Project::new().with(file, text).run(&format!("check {file}"))
        };
        check(78).exits(1).says("7 of 8 is 87.5%, not 78%");
        check(88).exits(0).says("0 claims checked, 2 numbers not checked");
    }
}
