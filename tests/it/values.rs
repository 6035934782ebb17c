//! The single values that `content/values.toml` names.

use crate::harness::{Project, assert_has};

const VALUES: &str = r#"
runs   = { sql = "select count(*) from runs" }
strong = { sql = "select sum(accuracy > 0.9) / count(*) from runs", as = "percent", places = 0 }
cubes  = { query = "sudoku.cubes" }
best.b = { query = "data.runs?row=b&column=accuracy", places = 1 }

[twice]
title = "Twice the runs"
sql = '''
select 2 * value
from "values.runs"'''
"#;

fn project(values: &str) -> Project {
    Project::page("# Runs")
        .with("content/data/runs.csv", "method,accuracy\na,0.95\nb,0.82\nc,0.7\n")
        .with("content/values.toml", values)
}

#[test]
fn a_value_is_shown_listed_and_claimed() {
    let project = project(&format!("\u{feff}{}", VALUES.replace('\n', "\r\n")));
    for (name, value) in
        [("runs", "3"), ("strong", "33%"), ("cubes", "768"), ("best.b", "0.8"), ("twice", "6")]
    {
        assert_eq!(project.run(&format!("show values.{name}")).exits(0).stdout.trim(), value);
        project.run("list values").prints(&format!("values.{name}"));
    }
    project.run("show values.cubes").says("cross-checked");
    project.run("show values.strong places=2").prints("33.33%");
    project.run("show values.run").exits(2).says("did you mean `runs`?");
    project.write("content/index.md", "[33.3%](claim:values.strong) of [3](claim:values.runs)");
    project.run("export --out paper").exits(0);
    let exported = ["{values.strong}{33\\%}", "{values.twice}{6}{6}% reported"];
    assert_has(&project.read("paper/values.tex"), &exported);
    project.write("content/data/runs.csv", "method,accuracy\na,0.95\nb,0.92\nc,0.7\n");
    project.errors().says("false claim");
}

#[test]
fn a_mistake_is_named_even_if_no_page_uses_the_value() {
    for (values, message) in [
        (r#"n = { sql = "select 1", place = 2 }"#, "values.toml:1:25: there is no key `place`"),
        (r#"n = { SQL = "select 1" }"#, "did you mean `sql`?"),
        (r#"n = { sql = "select 1", as = "procent" }"#, "percent"),
        (r#"n = { sql = "select 1", query = "sudoku.cubes" }"#, "either `sql` or `query`"),
        (r#"n = "select 1""#, "values.toml:1:5: `n` needs `sql` or `query`"),
        ("n = { sql = “select 1” }", "use straight quotation marks"),
        (r#"n = { sql = "select "a" from runs" }"#, "between '''"),
        ("n = { sql = 'select 1' }\nn = { sql = 'select 2' }", "toml:2:1: `n` is given twice"),
        (r#"n = { sql = "select acuracy from runs" }"#, "toml:1:21: there is no column"),
        ("[n]\nsql = '''\nselect 1\n  from rums'''", "toml:4:8: content/data has no table `rums`"),
        (r#"n = { sql = "select * from runs" }"#, "gives 3 rows of 2 columns"),
        (r#"n = { sql = "select 1/0" }"#, "toml:1:14: this value is missing"),
        (r#"n = { query = "data.runs" }"#, "is a whole table"),
        (r#"n = { query = "sudoku.cube" }"#, "toml:1:16: there is no result"),
        (r#"n = { query = "values.n" }"#, "cycle: values.n → values.n"),
    ] {
        let (place, message) =
            message.split_once(": ").filter(|_| message.contains("toml:")).unwrap_or(("", message));
        project(values).errors().says(place).says(message);
    }
}
