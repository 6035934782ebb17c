//! Figures and tables that the settings name, and the looks of series.

use itertools::Itertools;

use crate::harness::{Project, assert_has};

const RUNS: &str = "set,method,seed,f1,who\nA,ours,1,0.9,ann\nA,ours,2,0.8,bob\nA,base,1,0.5,cy\nA,base,2,0.7,di\n\
                    B,base,1,0.6,ed\nB,base,2,0.7,flo\nB,ours,1,0.3,gus\nB,ours,2,0.4,hal\n";
const FIGURE: &str =
    "[figures.f1]\nfrom = 'runs.csv'\nx = 'set'\ny = 'f1'\nby = 'method'\nstat = ['mean', 'sd']\n";

fn project(settings: &str) -> Project {
    Project::page("Nothing.").with("runs.csv", RUNS).with("content/site.toml", settings)
}

#[test]
fn they_are_exported_though_no_page_shows_them_and_a_site_has_none_of_their_data() {
    let table = "[tables.f1]\nsql = 'select \"set\", method, f1 from \"data?path=runs.csv\"'\ny = 'f1'\nby = 'method'\npivot = 'set'\n\
                 stat = ['mean', 'sd']\npm = 'sd'\nbest = 'max'\nalong = 'column'\nas = '.00'\nheadings = { method = 'Method' }\n";
    let project = project(&format!("{FIGURE}width = '72bp'\n{table}"));
    project.run("export --out out --format svg,tex").exits(0);
    let names = project.tree("out").into_keys().filter(|name| !name.starts_with('.')).collect_vec();
    assert_eq!(names, ["fig-f1.svg", "tbl-f1.tex", "values.tex"]);
    assert_has(&project.read("out/fig-f1.svg"), &["width=\"25.4mm\"", "f1, mean ± sd", ">0.85<"]);
    assert_has(
        &project.read("out/tbl-f1.tex"),
        &["Method & A & B", "ours & \\textbf{.85}\\,$\\pm$\\,.07 & .35", "\\textbf{.65}"],
    );
    project.built("index.html");
    assert!(!project.tree("site").keys().any(|name| name.contains("f1") || name.contains("runs")));

    project.write(
        "content/index.md",
        "![F.](show:figures.f1){#fig-f1}\n\nOurs has [0.85](claim:tables.f1?row=ours&column=A).",
    );
    assert_has(&project.built("index.html"), &["<svg", "Figure 1"]);
    project.run("export --out out").exits(0);
    project.write("content/index.md", "![Another.](show:designs.find?shape=C5){#fig-f1}");
    project.run("export --out out").exits(1).says("would both be exported as fig-f1");
}

#[test]
fn a_wrong_key_or_value_is_reported_at_its_line() {
    let error = |settings: &str| project(settings).run("check").exits(1);
    error(&format!("{FIGURE}facets = 'set'"))
        .says("site.toml:7:1")
        .says("did you mean `facet`")
        .says("xlim, ylim");
    error(&format!("{FIGURE}ends = 'name'")).says("site.toml:7:1").says("names, values, both");
    error(&format!("{FIGURE}width = 85")).says("site.toml:7:1").says("such as 85mm");
    error(&format!("{FIGURE}highlight = 'our'")).says("did you mean `ours`");
    error("[figures.a]\nx = 'set'").says("either `from` or `sql`");
    error("[figures.'../a']\nfrom = 'runs.csv'").says("only letters");
    error("[figures.a]\nfrom = 'figures.a'").says("in a cycle");
    error("[tables.a]\nsql = 'select nope from \"data?path=runs.csv\"'").says("site.toml:2:");
    error(&format!("{FIGURE}[series]\nours = {{ colour = 'teal' }}"))
        .says("site.toml:8:")
        .says("#0072b2");
}

#[test]
fn a_series_keeps_its_colour_and_label_wherever_it_comes() {
    let project =
        project(&format!("{FIGURE}[series]\nours = {{ colour = '#1060a0', label = 'Our <way>' }}"));
    let svg = |keys: &str| {
        project
            .run(&format!("show data path=runs.csv y=f1 stat=mean {keys} --format svg"))
            .exits(0)
            .stdout
    };
    for keys in ["x=set by=method where=set:A", "x=set by=method where=set:B", "x=method view=dot"]
    {
        let svg = svg(keys);
        assert_has(&svg, &["#1060a0", "Our &lt;way&gt;"]);
        assert!(!svg.contains("#0f62a6"), "the other series has no blue: {keys}");
    }
}
