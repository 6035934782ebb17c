//! How numbers are written: by default, in a format, and column by column.

use itertools::Itertools;

use crate::harness::{Project, assert_has};

/// The table in the terminal, with `|` between its cells.
#[track_caller]
fn table(csv: &str, keys: &str) -> Vec<String> {
    let run =
        Project::new().with("content/data/t.csv", csv).run(&format!("show data.t {keys}")).exits(0);
    let cells =
        |line: &str| line.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).join("|");
    run.stdout.lines().map(cells).collect()
}

#[test]
fn a_computed_decimal_is_short_for_readers_and_whole_for_programs() {
    let cell = "data.g?row=zarr&column=gib";
    let project = Project::page(&format!(
        "It takes [](show:{cell}) GiB.\n\n![Sizes.](show:data.g){{#tbl-g}}"
    ))
    .with("content/data/d.csv", "tool,size\nzarr,25504333657\nraw,25504333657000\nhalf,536870912\n")
    .with("content/data/g.sql", "select tool, size / pow(2, 30) as gib from d");
    assert_has(
        &project.built("index.html"),
        &[">23.75</a> GiB", ">23753<", ">0.5000<", "23.752761685289443"],
    );
    project.run("show data.g row=zarr column=gib").prints("23.752761685289443");
    project.run("export --out out").exits(0);
    assert_has(
        &project.read("out/values.tex"),
        &[&format!("{{{cell}}}{{23.75}}{{23.752761685289443}}")],
    );
    assert_has(&project.read("out/tbl-g.tex"), &["zarr & 23.75\\phantom"]);
    assert_has(&project.read("out/tbl-g.csv"), &["zarr,23.752761685289443"]);
}

#[test]
fn keys_counts_and_years_are_not_rounded() {
    let csv = "m,rate,year,n,acc\na,0.001,2024,12345,0.91234\na,0.01,2023,3,0.5\nb,0.001,2022,4,0.75\nb,0.01,2021,5,0.25\n";
    assert_eq!(table(csv, "places=1")[1], "a|0.001|2024|12345|0.9");
    assert_eq!(table(csv, "digits=2")[1], "a|0.001|2024|12345|0.91");
    assert_eq!(table("m,year,n\nx,2024,12345\n", "digits=2")[1], "x|2024|12345");
}

#[test]
fn a_column_has_one_style_and_no_false_zero() {
    let csv = "name,ratio,mean,sd\na,26,0.9999,0.000007434\nb,1.6e+02,0.92,0.03\n";
    assert_eq!(table(csv, "pm=sd places=2")[1..], ["a|26.00|1.00 ± <0.01", "b|160.00|0.92 ± 0.03"]);
    assert_eq!(table(csv, "columns=name,mean,sd pm=sd digits=3")[2], "b|0.920 ± 0.030");
    let csv = "test,p,change\na,0.0000312,0.0001\nb,0.0007,-0.5\nc,0.0412,1\n";
    assert_eq!(table(csv, "places=3")[1..3], ["a|< 0.001|0.000", "b|0.001|-0.500"]);
    assert_eq!(table(csv, "formats=p:p")[2..], ["b|< 0.001|-0.5", "c|0.041|1"]);
    assert_eq!(table(csv, "as=p --format csv")[1], "a,0.0000312,0.0001");
}

#[test]
fn each_column_has_its_own_format_and_heading() {
    let csv = "m,f1,share,size,rate_pct\na,0.9614,0.4567,1.26 GiB,4.56\nb,-0.05,1,300 MiB,50\n";
    let keys = "formats=f1:.000,share:0.0%,size:0.0,rate_pct:0.0% headings=m:Method,f1:$F_1$";
    assert_eq!(
        table(csv, keys),
        [
            "Method|$F_1$|share|size|rate_pct",
            "a|.961|45.7%|1.3 GiB|4.6%",
            "b|-.050|100.0%|300.0 MiB|50.0%"
        ]
    );
    assert_eq!(table("m,size,time_s\na,5,6\n", "units=size:B,time_s:s")[0], "m|size (B)|time_s");
    let project = Project::page(&format!(
        "![T.](show:data.t?{}){{#tbl-t}}",
        keys.replace('%', "%25").replace(' ', "&")
    ));
    let project = project.with("content/data/t.csv", csv);
    assert_has(&project.built("index.html"), &["<th>Method</th>", "<msub><mi>F</mi>", ">.961<"]);
    project.run("export --out out").exits(0);
    assert_has(&project.read("out/tbl-t.tex"), &["Method & $F_1$ & share"]);
    assert_has(&project.read("out/tbl-t.csv"), &["m,f1,share", "a,0.9614,"]);
    project.run("show data.t formats=f2:.000").exits(2).says("did you mean `f1`");
    project.run("show data.t formats=f1:%.3f").exits(2).says("such as 0.00");
}

#[test]
fn the_best_is_found_down_a_column_and_among_rivals_only() {
    let csv = "m,a,b\nx,5,1\ny,4,2\noracle,9,9\n";
    assert_eq!(
        table(csv, "best=max along=column except=oracle")[1..],
        ["x|*5|1", "y|4|*2", "oracle|9|9"]
    );
    assert_eq!(table(csv, "best=a:max,b:min")[1..], ["x|5|*1", "y|4|2", "oracle|*9|9"]);
    assert_eq!(
        table(csv, "best=max except=a order=ascending")[1..],
        ["y|4|2", "x|5|1", "oracle|9|*9"]
    );
    assert_eq!(
        table("m,a,a_stderr,b,b_stderr,n\nx,5,0.1,4,0.2,1\n", "best=min")[1],
        "x|5|0.1|*4|0.2|1"
    );
    assert_eq!(table("m,avg,n,sd\nx,5,100,0.1\n", "pm=sd")[1], "x|5 ± 0.1|100");
    assert_eq!(table("m,time,n,sd\nx,5,100,0.1\n", "pm=sd")[1], "x|5 ± 0.1|100");
}
