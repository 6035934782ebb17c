//! What a claim's card says, and a page's count of its numbers.

use serde_json::Value;

use crate::harness::{Project, assert_has, show, walecki};

fn cards(html: &str) -> Vec<Value> {
    let read = |rest: &str| {
        let json = rest.split('\'').next().unwrap().replace("&#39;", "'").replace("&lt;", "<");
        serde_json::from_str(&json.replace("&gt;", ">").replace("&amp;", "&")).unwrap()
    };
    html.split(" data-card='").skip(1).map(read).collect()
}

#[test]
fn a_card_has_every_digit_that_was_judged() {
    let project = Project::page(
        "[](show:data.runs?row=a&column=mean&places=1), \
         [5432 ± 0.1](claim:data.runs?row=a&column=mean,sd), \
         [](show:data.runs?row=a&column=sd&as=percent&places=0), \
         [7](claim:data.runs?row=it's%3Cb%3E&column=mean)",
    )
    .with("content/data/runs.csv", "name,mean,sd\na,5432.16,0.1251\nit's<b>,7,1\n");
    let cards = cards(&project.built("index.html"));
    let said = |card: usize, value: usize, key: &str| cards[card]["values"][value][key].as_str();
    assert_eq!([said(0, 0, "exact"), said(0, 0, "rounded")], [Some("5432.16"), Some("5432.2")]);
    assert_eq!([said(1, 0, "exact"), said(1, 1, "exact")], [Some("5432.16"), Some("0.1251")]);
    assert_eq!([said(2, 0, "exact"), said(2, 0, "rounded")], [Some("12.51%"), Some("13%")]);
    assert_eq!(
        [said(3, 0, "label"), said(3, 0, "rounded")],
        [Some("mean, in the row it's<b>"), None]
    );
    let command = said(0, 0, "command").unwrap().strip_prefix("walecki ").unwrap();
    assert_eq!(project.run(command).exits(0).stdout, "5432.2\n");
}

#[test]
fn the_card_of_an_erratum_or_a_formula_has_the_value_and_a_report_has_none() {
    let project = Project::page(
        r#"[786](erratum:latin.squares?n=3 "Table 2"), $n = \result{latin.squares?n=4}$"#,
    );
    let cards = cards(&project.built("index.html"));
    assert_eq!(cards[0]["erratum"], "Table 2");
    assert_eq!(cards[0]["values"][0]["exact"], show("latin.squares n=3"));
    assert_eq!(cards[1]["values"][0]["exact"], "576");
    assert!(!project.read("site/index.html").contains("player.js"));
    project.run("report --out book").exits(0);
    assert!(!project.read("book/report.html").contains("data-card"));
}

#[test]
fn a_card_names_what_its_value_was_computed_from() {
    let project = Project::page("[7](claim:values.first)")
        .with("content/values.toml", "first = { query = 'data.runs?row=a&column=v' }")
        .with("content/data/runs.csv", "name,v\na,7\nb,8\n");
    let card = &cards(&project.built("index.html"))[0];
    assert_eq!(card["sources"][0][0], "data.runs");
    assert_eq!(card["values"][0]["detail"], "read from content/data/runs.csv");
    assert_eq!(card["files"][0][0], "content/values.toml");
}

#[test]
fn a_page_that_asks_counts_its_numbers() {
    let text = "[12](claim:latin.squares?n=3), [2005]{.given}, 31 and $2 + 2 = 4$.";
    let project = Project::page(text)
        .with("content/site.toml", "tally = true")
        .with("content/quiet.md", format!("+++\ntally = false\n+++\n{text}"));
    assert_has(&project.built("index.html"), &["2 checked by the build, 1 given", "1 not checked"]);
    assert!(!project.main("quiet.html").contains("checked by"));

    project
        .write("content/index.md", r"[5](claim:no.such), $\claim{6}{no.such}$, [](show:no.such)");
    project.run("build --lenient").exits(0);
    assert_has(&project.main("index.html"), &["0 checked by the build", "2 not checked"]);
}

#[test]
fn a_card_links_the_files_that_its_command_needs_if_they_are_published() {
    let page = "[2](claim:data.open?fact=rows) and [2](claim:data.closed?fact=rows)";
    let project = Project::page(page)
        .with("content/site.toml", "publish = ['data/open.csv']")
        .with("content/data/open.csv", "n\n1\n2\n")
        .with("content/data/closed.csv", "n\n1\n2\n");
    let cards = cards(&project.built("index.html"));
    assert_eq!(cards[0]["files"][0], serde_json::json!(["content/data/open.csv", "data/open.csv"]));
    assert!(!cards[1]["files"].to_string().contains("closed"), "{}", cards[1]);
}

#[test]
fn an_erratum_leads_to_its_own_value_and_every_result_is_listed() {
    let project = Project::page(
        "[4](erratum:designs.find?shape=C9&fact=cells)\n\n\
         ![Two.](show:designs.survey?shapes=C5,P4){#tbl-two}",
    );
    let errata = project.built("results/errata.html");
    assert_has(&errata, &["href=\"designs.find/shape-C9.html#fact:cells\""]);
    assert_has(&project.main("results/designs.find/shape-C9.html"), &["id=\"fact:cells\""]);
    assert_has(&project.main("results/all.html"), &["shape-C5.html", "shape-P4.html"]);
}

#[test]
fn the_terminal_gets_formulas_as_plain_text() {
    for (arguments, status) in [("", 0), ("--format lrat", 2)] {
        let run = walecki(&format!("show designs.find shape=C5xC5 {arguments}")).exits(status);
        let said = run.says("split into 6 copies of C").stderr;
        assert!(said.contains("K₂₅") && !said.contains(['$', '\\', '{']), "{said}");
    }
}
