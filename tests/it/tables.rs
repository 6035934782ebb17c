//! Tables fit for a paper, and picking their cells.

use std::fmt::Write;

use crate::harness::{Project, Run, assert_has};

const SCORES: &str = "set,method,mean,sd\n\
    digits,plain,61.5,2.1\ndigits,ours,64.25,11.8\n\
    faces,ours,-7,0.9\nfaces,plain,-7.0,1.2\n\
    words,ours,88.9,0.35\n";

fn show(csv: &str, keys: &str) -> Run {
    Project::new().with("content/data/t.csv", csv).run(&format!("show data.t {keys}"))
}

#[track_caller]
fn shown(csv: &str, keys: &str) -> String {
    show(csv, keys).exits(0).stdout
}

#[test]
fn a_pivot_moves_every_cell_and_keeps_it_claimable() {
    let csv = "set,plain,plain_sd,ours,ours_sd\ndigits,61.5,2.1,64.25,11.8\nfaces,-7.0,1.2,-7,0.9\nwords,,,88.9,0.35\n";
    assert_eq!(shown(SCORES, "pivot=method pm=sd --format csv"), csv);
    assert_eq!(shown(SCORES, "pivot=method pm=sd row=digits column=ours"), "64.25\n");
    assert_eq!(shown(SCORES, "pivot=method pm=sd row=digits column=ours_sd"), "11.8\n");
    assert_eq!(shown(SCORES, "pivot=method row=digits column=ours_sd"), "11.8\n");
    assert_eq!(shown(SCORES, "pivot=method columns=set,mean row=words column=ours"), "88.9\n");
    show(SCORES, "pivot=method pm=sd row=words column=plain").exits(1).says("missing");
}

#[test]
fn a_pivot_takes_as_many_keys_as_it_needs_and_never_merges_rows() {
    let seeds = "set,seed,method,v\na,1,x,10\na,1,y,20\na,2,x,30\na,2,y,40\n";
    assert_eq!(shown(seeds, "pivot=method --format csv"), "set,seed,x,y\na,1,10,20\na,2,30,40\n");
    assert_eq!(shown(seeds, "pivot=method row=a,2 column=x"), "30\n");
    show(seeds, "pivot=method row=a column=x").exits(1).says("as in `row=a,b`");
    show(seeds, "pivot=method columns=set,v")
        .exits(1)
        .says("t.csv:4:5: an earlier row has the same `set` and `method`");
    show("k,p,v\na,k,1\n", "pivot=p").exits(1).says("two columns named `k`");
    show("k,p\na,b\n", "pivot=p").exits(2).says("needs two more columns");
    show(SCORES, "pm=se").exits(2).says("no column for `pm=se`");
}

#[test]
fn the_best_is_found_exactly_within_its_measure() {
    let starred = |csv: &str, keys: &str| {
        let text = shown(csv, keys);
        text.split_whitespace().filter(|word| word.starts_with('*')).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(starred(SCORES, "pivot=method pm=sd best=max"), "*64.25 *-7.0 *-7 *88.9");
    assert_eq!(starred(SCORES, "pivot=method best=min"), "*61.5 *-7.0 *-7 *88.9");
    assert_eq!(
        starred("k,a,b\n1,9007199254740993,9007199254740992\n", "best=max"),
        "*9007199254740993"
    );
    assert_eq!(starred("k,mean,sd\na,3,1\nb,NA,\nc,2,5\n", "best=min"), "*2");
    let two = "k,p,time,size\na,x,1,40\na,y,2,30\n";
    assert_eq!(starred(two, "pivot=p best=min"), "*1 *30");
    show(two, "pivot=p --format tex").prints("\\multicolumn{2}{c}{p = y} \\\\\n\\cmidrule(lr){2-3}\\cmidrule(lr){4-5}\nk & time & size & time");
}

#[test]
fn counts_and_years_beside_decimals_are_not_restyled() {
    let csv = "model,year,won,share\nA,2019,1,0.915\nB,2021,0,0.934\n";
    show(csv, "digits=2 --format csv").prints("A,2019,1,0.92\n");
    show(csv, "as=percent --format csv").prints("A,2019,100%,91.5%\n");
    show("model,n\nA,1234\nB,1267\n", "digits=2 --format csv").prints("A,1234\n");
    show("model,n\nA,1234\nB,1267\n", "formats=n:2digits").prints("1200");
}

#[test]
fn html_and_latex_set_the_same_table() {
    let page = "![Scores.](show:data.t?pivot=method&pm=sd&best=max){#tbl-t}\n";
    let project = Project::page(page).with("content/data/t.csv", SCORES);
    assert_has(
        &project.built("index.html"),
        &[
            ">61.5 ± 2.1</td>",
            "<strong>64.25</strong> ± 11.8</td>",
            "data-value=\"-7\" data-pad=\"0\"><strong>−7</strong><span data-pad=\".00\"></span> ± 0.9</td>",
            "data-value=\"\">–</td>",
        ],
    );
    project.run("export --out out").exits(0);
    project.run("report --out report --format tex").exits(0);
    let bold = r"\textbf{88.9}";
    let row = format!(r"words & {{--}} & {bold}\phantom{{0}}\,$\pm$\,0.35 \\");
    for file in ["out/tbl-t.tex", "report/report.tex"] {
        assert_has(&project.read(file), &[&row, r"7}\phantom{.00}\,$\pm$\,0.9\phantom{0} \\"]);
    }
}

#[test]
fn digits_line_up_on_the_point_whatever_follows_it() {
    let tex = shown("k,v,w\na,100,5%\nb,1.25,12.5%\nc,NA,1e-05\n", "--format tex");
    assert_has(&tex, &["{lrr}", r"a & 100\phantom{.00} & ", "b & 1.25 & ", "c & NA & "]);
    assert_has(&tex, &[r"12.5\%\phantom{0${}\times{}$${}^{0-}$}", r"10^{-5}}\phantom{\%.}"]);
}

#[test]
fn a_key_is_found_as_written_or_else_by_its_meaning() {
    let csv = "k,v\n1.0,a\n1.00,b\n2,c\nErdős,d\n";
    for (row, value) in [("1.00", "b\n"), ("+2", "c\n"), ("2.0", "c\n"), ("Erdo\u{30b}s", "d\n")] {
        assert_eq!(shown(csv, &format!("row={row} column=v")), value);
    }
    show(csv, "row=1 column=v").exits(1).says("several rows");
    show("k,v\n007,a\n010,b\n", "row=7 column=v").exits(2).says("no row `7`");
}

#[test]
fn many_claims_on_a_long_table_are_each_judged() {
    let (mut csv, mut page) = ("k,v\n".to_owned(), String::new());
    for row in 0..3000 {
        let _ = writeln!(csv, "r{row},{}", row * 3);
        let _ = writeln!(
            page,
            "[{}](claim:data.t?row=r{row}&column=v)\n",
            row * 3 + usize::from(row == 2999)
        );
    }
    Project::page(&page)
        .with("content/data/t.csv", csv)
        .errors()
        .says("says 8998, but the value is 8997");
}
