//! Data where it lies: paths, patterns, declarations, `where=` and `stat=`.

use crate::harness::{Project, repository, tree};

const LOGS: &str = "[data.logs]\npath = 'logs/{method}_seed={seed}/*.csv'\n";

fn logs(settings: &str) -> Project {
    Project::page("# Logs")
        .with("content/site.toml", format!("{LOGS}{settings}"))
        .with("logs/ours_seed=1/loss.csv", "seed,epoch,loss\n1,1,0.5\n1,2,0.3\n")
        .with("logs/ours_seed=2/loss.csv", "loss,epoch,seed\n0.6,1,2\n0.4,2,2\n")
        .with("logs/hushed_seed=1/loss.csv", "seed,epoch,loss\n1,1,0.98765\n1,2,0.8\n")
}

#[track_caller]
fn value(project: &Project, query: &str) -> String {
    project.run(&format!("show {query}")).exits(0).stdout.trim().into()
}

#[test]
fn a_pattern_is_one_table_and_sees_a_new_file() {
    let project = logs("");
    let mean = "data.logs?where=method:ours,epoch:2&column=loss&stat=mean";
    project.write(
        "content/index.md",
        format!("[0.35 ± 0.07](claim:{mean},sd) in [6](claim:data.logs?stat=count) rows"),
    );
    project.run("check").exits(0);
    project
        .write("content/data/q.sql", "select count(distinct m) from \"logs/{m}_seed=*/loss.csv\"");
    assert_eq!(value(&project, "data.q"), "2");
    project.write("logs/ours_seed=3/loss.csv", "seed,epoch,loss\n3,2,0.2\n");
    assert_eq!(value(&project, mean), "0.3");
    assert_eq!(value(&project, "data?path=**/loss.csv&stat=count"), "7");
    project.errors().says("false claim");
    project.run("list data").prints("data.logs");
}

#[test]
fn a_site_has_neither_the_paths_of_a_pattern_nor_cells_that_it_does_not_show() {
    let project = logs("").with("content/index.md", "[0.35](claim:data.logs?where=method:ours,epoch:2&column=loss&stat=mean), [0.3](claim:data.logs?where=seed:1,epoch:2,method:ours&column=loss), [6](claim:data.logs?fact=rows)");
    project.run("build").exits(0);
    let site = tree(&project.path("site"));
    let has = |text: &str| site.values().any(|bytes| String::from_utf8_lossy(bytes).contains(text));
    assert!(has("logs/{method}_seed={seed}/*.csv") && !has("hushed") && !has("0.98765"));
}

#[test]
fn an_odd_file_is_named_when_its_column_is_used() {
    let project = logs("").with("logs/odd_seed=1/loss.csv", "seed,epoch,los\n1,1,0.1\n");
    assert_eq!(value(&project, "data.logs column=epoch stat=max"), "2");
    project
        .run("show data.logs column=loss stat=mean")
        .exits(1)
        .says("logs/odd_seed=1/loss.csv:1:1: this file has no column `loss`, which 3 of the 4");
    project
        .run("show data.logs column=los stat=mean")
        .exits(1)
        .says("odd_seed=1/loss.csv:1:1: this file has a column `los`");
    project.write("content/site.toml", format!("{LOGS}optional = ['loss']"));
    assert_eq!(value(&project, "data.logs column=loss stat=count"), "6");
    project.write("logs/odd_seed=1/loss.csv", "seed,epoch,loss\n7,1,0.1\n");
    project
        .run("show data.logs where=seed:1")
        .exits(1)
        .says("loss.csv:2:1: the column `seed` has `7`, but `{seed}` in the path is `1`");
}

#[test]
fn a_mistake_in_a_declaration_is_placed_in_the_settings() {
    for (settings, message) in [
        ("type = { seed = 'text' }", "site.toml:3:1: there is no key `type`"),
        ("types = { seed = 'txt' }", "site.toml:3:11: there is no type `txt`"),
        (
            "units = { los = 's' }",
            "site.toml:3:11: logs/{method}_seed={seed}/*.csv has no column `los`",
        ),
        ("skip = 'epoc = 1'", "site.toml:3:9: there is no column `epoc`"),
        ("skip = epoch", "site.toml:3:8: bad TOML"),
        ("dates = 'dym'", "site.toml:3:1: `dates` cannot be `dym`"),
        ("[data.log]\nskip = 'epoch = 1'", "site.toml:3:7: content/data has no table `log`"),
    ] {
        logs(settings).run("show data.logs").exits(1).says(message);
    }
    let project = logs("").with("content/site.toml", "[data.logs]\npath = 'runs/*.csv'");
    project.run("show data.logs").exits(1).says("site.toml:2:1: no file matches `runs/*.csv`");
}

#[test]
fn a_page_reads_nothing_outside_its_project() {
    let project = Project::new().with("outside.csv", "k,v\na,1\n");
    for (path, message) in [
        ("../outside.csv", "outside the project"),
        ("../*.csv", "no file matches"),
        ("/outside.csv", "relative to the project's folder"),
    ] {
        project.write("inner/content/index.md", format!("[](show:data?path={path}&column=v)"));
        project.run("check inner").exits(1).says(message);
    }
}

#[test]
fn declared_rows_and_texts_are_not_data() {
    let project = Project::page("# Sales")
        .with("content/data/sales.csv", "region,sold\n,kg\nEast,1\nEast,***\nEast Total,1\nWest,4\nGrand Total,5\n")
        .with("content/site.toml", "[data.sales]\nskip = \"region like '%Total' or region is null\"\nmissing = ['***']\nunits = { sold = 'kg' }");
    for name in ["data.sales", "data path=./content/data/sales.csv"] {
        project
            .run(&format!("show {name} column=sold stat=sum,count --format csv"))
            .prints("sum,count\n5,2\n");
        assert_eq!(value(&project, &format!("{name} column=sold stat=sum")), "5");
    }
    project.run("show data.sales list=columns --format csv").prints("sold,integer,kg,1,");
}

#[test]
fn where_keeps_rows_by_the_type_of_their_column() {
    let project = Project::new().with(
        "content/data/t.csv",
        "tool,n,ok,size\nzarr,1000000,yes,5\n\"a,b: c\",10,no,7\nzarr,10,,9\n",
    );
    for (condition, size) in [
        ("tool:zarr,n:1e6", "5"),
        ("ok:false", "7"),
        ("ok:", "9"),
        ("n:10,n:20,tool:zarr", "9"),
        ("tool:a,b:%20c", "7"),
    ] {
        assert_eq!(value(&project, &format!("data.t?where={condition}&column=size")), size);
    }
    assert_eq!(value(&project, "data.t where=tool:other stat=count"), "0");
    project.run("show data.t where=tool:zar column=size stat=count").exits(0).prints("0");
    project.run("show data.t where=tool:zarrr stat=count").exits(1).says("did you mean 'zarr'");
    project.run("show data.t where=n:11").exits(1).says("no row of content/data/t.csv has `n:11`");
    project.run("show data.t where=tool:zarr,m:1").says("has no column `m`");
    project.run("show data.t where=tool:zarr column=size").exits(2).says("`stat=` reduces several");
}

#[test]
fn a_claim_has_the_unit_of_its_column() {
    let project = Project::new()
        .with(
            "content/data/t.csv",
            "k,size,stored,rate,error_pct\na,25504333657,512 MiB,0.8,0.8\nb,1,1.5 GiB,4.5,0.2\n",
        )
        .with("content/data/least.sql", "select min(rate) from t")
        .with("content/site.toml", "[data.t]\nunits = { size = 'B' }");
    let claims = |texts: [&str; 4]| {
        let queries = [
            "t?where=k:a&column=size",
            "t?column=stored&stat=sum",
            "least",
            "t?row=a&column=error_pct",
        ];
        let claim = |(text, query): (&str, &str)| {
            format!("[{}\n\n", text.replace('|', &format!("](claim:data.{query})")))
        };
        project.write(
            "content/index.md",
            texts.into_iter().zip(queries).map(claim).collect::<String>(),
        );
        project.run("check").stderr.matches("[false-claim]").count()
    };
    assert_eq!(claims(["23.75| GiB", "2| GiB", "0.8|%", "0.8|%"]), 0);
    assert_eq!(claims(["23.75| GB", "2.00| GB", "80|%", "80|%"]), 4);
}

#[test]
fn an_unclear_column_stops_only_what_uses_it() {
    let project = Project::new().with("content/data/t.csv", "k,v,w\na,\"1,234\",2\n");
    assert_eq!(value(&project, "data.t row=a column=w"), "2");
    project.run("show data.t columns=k,w").exits(0);
    project.run("show data.t row=a column=v").exits(1).says("[data.t]\ndecimal = \"point\"");
    project.write(
        "content/index.md",
        "![T](show:data.t){#tbl-t}\n\n[1234](claim:data.t?row=a&column=v)",
    );
    assert_eq!(project.errors().stderr.matches("may mean 1234 or 1.234").count(), 1);
}

#[test]
fn a_chart_draws_versions_and_units_as_what_they_are() {
    let project = Project::new().with("content/data/t.csv", "py,took\n3.9,900 ms\n3.10,1.5 s\n");
    project
        .run("show data.t view=scatter --format svg")
        .exits(1)
        .says("types = { py = \"version\" }");
    project
        .run("show data.t types=py:version --format svg")
        .exits(0)
        .prints("Bar chart of took (s) by py")
        .prints("3.10");
}

#[test]
fn a_size_keeps_its_unit_in_json_and_sorts_by_its_bytes() {
    let project = Project::page("![T](show:data.t){#tbl-t}")
        .with("content/data/t.csv", "k,size\na,1.5 KiB\nb,900 B\n");
    project.run("show data.t --format json").prints("[\"a\",\"1.5 KiB\"]");
    project.run("build").exits(0);
    assert!(project.read("site/index.html").contains("data-value=\"1536\""));
}

#[test]
fn a_table_may_be_left_with_no_rows_from_a_file() {
    let project = logs("skip = \"method = 'hushed'\"")
        .with("content/data/none.sql", "select * from logs where epoch > 9")
        .with("content/data/q.sql", "select count(*) from none");
    assert_eq!([value(&project, "data.logs stat=count"), value(&project, "data.q")], ["4", "0"]);
}

#[test]
fn a_file_that_holds_no_data_yet_is_refused() {
    let project = Project::new().with(
        "content/data/t.csv",
        "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12\n",
    );
    project.run("show data.t fact=rows").exits(1).says("git lfs pull");
    project.write(
        "content/data/zeros.xlsx",
        std::fs::read(repository("tests/fixtures/data/zeros.xlsx")).unwrap(),
    );
    project
        .run("show data.zeros")
        .exits(1)
        .says("zeros.xlsx:2:1: the formula in column 3 has no stored value");
}

#[test]
fn a_mount_under_data_is_read() {
    let project = Project::page("[2](claim:data.lab/runs?column=v&stat=sum)")
        .with("results/runs.csv", "k,v\na,2\n")
        .with("content/site.toml", "[mounts]\n'data/lab' = '../results'");
    project.run("check").exits(0);
}

#[test]
fn a_record_is_stale_when_another_file_matches_its_pattern() {
    let project = logs("")
        .with("content/index.md", "[](show:data.n?column=n)")
        .with("count.sh", "(echo n; ls logs | wc -l) > content/data/n.csv")
        .with("content/data/n.csv", "");
    project
        .run("record --in logs/*_seed=1/loss.csv --out content/data/n.csv -- sh count.sh")
        .exits(0);
    project.write("logs/ours_seed=2/loss.csv", "unmatched");
    project.run("show data.n column=n").exits(0).says("recorded");
    project.write("logs/new_seed=1/loss.csv", "epoch\n1\n");
    project.errors().says("logs/new_seed=1/loss.csv: this file has been added");
}

#[test]
fn a_total_with_no_name_is_found_in_a_long_file() {
    let rows: String = (0..12_000).map(|at| format!("town {at},3,2\n")).collect();
    let world = "World,36000,24000\n";
    for body in [format!("{world}{rows}"), format!("{rows}{world}")] {
        let project =
            Project::page("Text").with("content/data/d.csv", format!("place,a,b\n{body}"));
        project.run("show data.d column=a stat=sum").says("seems to be a total of others");
    }
}
