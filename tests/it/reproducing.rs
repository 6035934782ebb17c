//! What a result's page gives a reader who wants to repeat it.

use crate::harness::{Project, assert_has, attributes};

const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

#[test]
fn a_command_works_with_just_the_files_that_its_page_links_to() {
    let project = Project::page("[](show:data.total) [](show:sudoku.explain?file=p.txt)")
        .with("content/data/runs.csv", "run,time\na,1\nb,2\n")
        .with("content/data/total.sql", "select sum(time) as total from runs")
        .with("content/site.toml", "publish = ['data/', 'p.txt']")
        .with("content/p.txt", PUZZLE);
    project.run("build").exits(0);
    let site = project.tree("site");
    let is_page = |address: &&String| address.ends_with(".html") && address.contains("results/");
    let pages = site.keys().filter(is_page).map(|address| project.read(&format!("site/{address}")));
    let mut repeated = 0;
    for page in pages.filter(|page| page.contains("Reproduce it")) {
        let between = |start: &str, end: &str| {
            let rest = &page[page.find("Reproduce it").unwrap()..];
            rest.split_once(start).unwrap().1.split_once(end).unwrap().0
        };
        let reader = Project::new();
        for link in attributes(between("class=\"inputs\"", "</ul>"), "href") {
            let address = link.trim_start_matches("../");
            reader.write(&format!("content/{address}"), &site[address]);
        }
        let command = between("<code>walecki ", "</code>");
        assert_eq!(reader.run(command).exits(0).stdout, project.run(command).stdout);
        assert_has(&page, &["evidence.html#install"]);
        repeated += 1;
    }
    assert_eq!(repeated, 3);
    assert_has(&project.read("site/results/evidence.html"), &["id=\"install\"", "cargo install"]);
}

#[test]
fn an_excluded_file_is_named_but_not_published() {
    let project = Project::page("[](show:data.pay?fact=rows)")
        .with("content/data/pay.csv", "who,pay\na,1\n")
        .with("content/site.toml", "exclude = ['pay.csv']");
    let page = project.built("results/data.pay.html");
    assert_has(
        &page,
        &["<li><code>content/data/pay.csv</code>, which is not a download of this site"],
    );
    assert!(!project.path("site/data/pay.csv").exists());
}
