//! Queries in `.sql` files, and the wrong numbers that SQLite would give for them.

use crate::harness::{Project, Run};

const RUNS: &str = "method,seed,accuracy,solved,day\n\
    a,1,0.80,true,15/01/2024\na,2,0.90,false,16/01/2024\nb,1,0.1,TRUE,1/2/2024\n\
    b,2,0.2,true,3/2/2024\nb,3,NA,false,4/2/2024\n";

fn project(data: &str) -> Project {
    Project::new().with("content/data/runs.csv", data)
}

fn ask(data: &str, sql: &str) -> Run {
    project(data).with("content/data/q.sql", sql).run("show data.q --format csv")
}

/// The rows of the answer, separated by `|`.
#[track_caller]
fn rows(data: &str, sql: &str) -> String {
    ask(data, sql).exits(0).stdout.lines().skip(1).collect::<Vec<_>>().join("|")
}

/// An ellipsis in the message stands for any text.
#[track_caller]
fn refused(data: &str, sql: &str, message: &str) {
    let run = ask(data, sql);
    let says = message.split(" … ").all(|part| run.stderr.contains(part));
    assert!(run.status != Some(0) && says, "{sql}\n{run:?}");
}

#[test]
fn a_query_is_a_result() {
    let sql = "-- by method\nSELECT Method, avg(ACCURACY) as mean, count(*) n\r\nfrom Runs group by 1 order by mean;\n";
    let project = project(RUNS).with("content/data/q.sql", sql);
    project.run("show data.q --format csv").prints("method,mean,n\nb,0.15,3\na,0.85,2\n");
    project.run("show data.q row=a column=Mean as=percent").prints("85%").says("reported: ");
    project.run("show data.q fact=missing").prints("1\n");
    project.run("show data.q --format json").prints("has 1 missing value").prints("```sql");
    project.run("list data").prints("data.q");
    project.write("content/data/one.sql", "select min(seed) as low, max(seed) as high from runs");
    assert_eq!(project.run("show data.one column=high").stdout, "3\n");
    project.write("content/data/one.sql", "select count(*) from runs");
    assert_eq!(project.run("show data.one").stdout, "5\n");
    project
        .write("content/index.md", "[five](claim:data.one), [0.8](claim:data.q?row=b&column=mean)");
    assert_eq!(project.errors().stderr.matches("false claim").count(), 1);
}

#[test]
fn arithmetic_is_that_of_paper() {
    let sql = "select 1/2, 6/3, 7/2*2, 2*7/2, 1-2-3, -2*-3, 5.5 % 2, 0.1+0.2, 0.4-0.3 > 0.1, 1/3, \
        round(2.675, 2), round(1250, -2), 'a/b' /* 1/2 */, 9007199254740993/1, pow(2, 62), 1.1*1.1";
    let right = "0.5,2,7,7,-4,6,1.5,0.3,0,0.3333333333333333,2.68,1300,a/b,9007199254740993,\
        4611686018427387904,1.21";
    assert_eq!(rows(RUNS, sql), right);
    assert_eq!(rows(RUNS, "select sum(accuracy > 0.5) / count(*) from runs"), "0.4");
    assert_eq!(rows(RUNS, "select seed / 2 from runs group by seed / 2"), "0.5|1|1.5");
}

#[test]
fn no_spelling_of_a_ranking_or_a_sum_escapes_the_checks() {
    let (text, clean) = ("k,t\na,1\nb,timeout\nc,30\n", "k,t\na,1\nb,2\nc,30\n");
    let both = |items| {
        format!(
            "select {items} from runs union all select {items} from runs order by t desc limit 1"
        )
    };
    refused(text, "select * from runs order by 2 desc limit 1", "`timeout` is not a number");
    refused(text, &both("*"), "`timeout` is not a number");
    refused(text, &both("k, t"), "`timeout` is not a number");
    assert_eq!(rows(clean, &both("k, t")), "c,30");
    refused(clean, "select (select sum(runs.t)) as m, k from runs", "the outer query");
}

#[test]
fn text_is_never_a_number() {
    let data = "k,v\na,1\nb,n.a.\nc,3\n";
    for sql in [
        "select avg(v) from runs",
        "select v + 1 from runs",
        "select -v from runs",
        "select max(v) from runs",
        "select count(*) from runs where v > 2",
        "select count(*) from runs where v not between 0 and 2",
        "select count(*) from runs where v",
        "select cast(v as real) from runs",
        "select round(v) from runs",
        "select k from runs order by v desc limit 1",
        "select k, v as w from runs order by w desc limit 1",
        "select rank() over (order by v) from runs",
        "with t as (select v as w from runs) select stddev(w) from t",
    ] {
        refused(data, sql, "`n.a.` is not a number … content/data/runs.csv:3:3: in this cell");
    }
    assert_eq!(rows(data, "select avg(v) from runs where v <> 'n.a.'"), "2");
    assert_eq!(rows(data, "select avg(nullif(v, 'n.a.')), count(v) from runs"), "2,3");
    assert_eq!(rows(data, "select v from runs order by v"), "1|3|n.a.");

    assert_eq!(rows("t\n2nd\n1st\nlast\n", "select min(t), max(t) from runs"), "1st,last");
    refused(data, "select cast('2024-01-15' as date)", "there is no type `date`");
    refused(data, "select printf('%d', v) from runs", "places=");
}

#[test]
fn text_is_not_sorted_against_the_numbers_in_it() {
    let (max, sorted) = ("select max(t) from runs", "select t from runs order by t");
    for column in ["$99|$100", "007|9|10", "7B|13B|base", "350M|1B", "2 kg|500 g", "5-9|10-14"] {
        let data = format!("t\n{}\n", column.replace('|', "\n"));
        refused(&data, max, "would sort before");
        refused(&data, sorted, "would sort before");
        rows(&data, "select t from runs order by t collate binary");
        Project::new()
            .with("content/data/t.csv", data.replace('\n', ",1\n").replacen(",1", ",v", 1))
            .run("show data.t x=t --format svg")
            .exits(0);
    }
    assert_eq!(rows("t\n2A\n1B\n1A\n", sorted), "1A|1B|2A");
    let steps = "t,v\nstep9,1\nstep10,2\n";
    refused(steps, max, "`step10` is text, and would sort before `step9`");
    refused(steps, "select v from runs order by t desc limit 1", "would sort before");
    assert_eq!(rows(steps, sorted), "step10|step9");
    assert_eq!(rows(steps, "select t from runs order by v desc, t limit 1"), "step10");
    assert_eq!(rows(steps, "select count(*) from runs a join runs b on a.t < b.t"), "1");
}

#[test]
fn a_number_is_itself_however_it_is_quoted() {
    let sql = "select sum(seed = '1'), sum(seed in ('1', '2')), sum(strftime('%Y', day) = 2024), \
        sum(solved), sum(solved = 'true'), sum(solved is true), \
        sum(case solved when true then 1 else 0 end) from runs";
    assert_eq!(rows(RUNS, sql), "2,4,5,3,3,3,3");
    assert_eq!(rows(RUNS, "select count(*) from runs where not solved"), "2");
    let sql = "select sum(seed is '2'), sum(seed is not '2'), sum(accuracy is distinct from '0.8'), \
        sum(accuracy is not accuracy), sum(accuracy is not null) from runs";
    assert_eq!(rows(RUNS, sql), "2,3,4,0,4");
    assert_eq!(rows(RUNS, "select distinct solved from runs order by runs.solved"), "false|true");
    refused(RUNS, "select count(*) from runs where accuracy <> null", "`is not null`");
    for sat in ["sat.", "ｓａｔ"] {
        refused(&format!("k\n{sat}\n"), "select k in ('sat') from runs", "another spelling");
    }
    let spellings = "k,v\nsat,1\nSat,2\n";
    refused(
        spellings,
        "select sum(v) from runs where k = 'sat'",
        "another spelling … content/data/runs.csv:3",
    );
    assert_eq!(rows(spellings, "select sum(v) from runs where k = 'sat' collate nocase"), "3");
    refused(RUNS, "select count(*) from runs where accuracy = 'NA'", "`is null`");
    let codes = "code,n\n007,7\n010,10\n";
    assert_eq!(rows(codes, "select count(*) from runs a join runs b on a.code = b.n"), "2");
}

#[test]
fn a_mistake_is_placed() {
    for (sql, message) in [
        ("select\n  \"acuracy\" from runs", "q.sql:2:3: there is no column `acuracy`"),
        ("select \"acuracy\" from runs", "did you mean `accuracy`?"),
        ("select 1 from runs where method = \"zz\"", "single quotes"),
        ("select 'é', r.sed from runs r", "q.sql:1:13: there is no column `r.sed`"),
        ("select 1\nfrom runz", "q.sql:2:6: content/data has no table `runz`"),
        ("select 1 from m13.depths", "\"m13.depths\""),
        ("select stdev(seed) from runs", "did you mean `stddev`?"),
        ("select seed,\nfrom runs", "q.sql:2:1: syntax error: `from`"),
        ("select (1", "q.sql:1:10: incomplete"),
        ("select 1,\n  ln(seed - 1) from runs", "q.sql:2:3: a logarithm needs a number above 0"),
        ("select seed, seed from runs", "two columns are named `seed`"),
        ("select\u{a0}seed\u{a0}+\u{a0}sed from runs", "q.sql:1:15: there is no column `sed`"),
        ("select 1 -- \0\nwhere 0", "q.sql:1:13: SQLite would stop reading"),
        ("-- nothing", "there is no query"),
    ] {
        refused(RUNS, sql, message);
    }
    assert_eq!(rows("Épaisseur,k\n2,a\n", "select épaisseur from runs"), "2");
}

#[test]
fn no_value_comes_from_any_one_row() {
    for sql in [
        "select method, seed, avg(accuracy) from runs group by method",
        "select seed, max(accuracy) from runs",
        "select * from runs group by method",
        "select method, avg(seed) as seed from runs group by method having seed > 1",
        "select method from runs group by method order by seed",
        "select distinct method from runs order by seed limit 1",
        "select seed + 1 from runs group by seed / 2",
        "select avg(x) from (select seed as x from runs group by method)",
        "select (select count(*) from runs b where b.seed = a.seed) from runs a group by method",
        "select method, sum(seed) over () from runs group by method",
    ] {
        refused(RUNS, sql, "`seed` is neither grouped nor aggregated");
    }
    refused(RUNS, "select (select seed from runs)", "q.sql:1:8: this subquery must give one value");
    for (sql, right) in [
        ("select upper(r.method) m, count(*) from runs r group by m order by m desc", "B,3|A,2"),
        ("select method, count(*) n from runs group by runs.method having n > 2", "b,3"),
        ("select count(*) / sum(count(*)) over () from runs group by method", "0.4|0.6"),
        ("select (select max(b.seed) + a.seed from runs b) from runs a where method = 'a'", "4|5"),
        ("select seed from runs order by accuracy limit 1", "1"),
        (
            "select sum(seed) over w from runs window w as (order by day rows 1 preceding)",
            "1|3|3|3|5",
        ),
        ("select count(*) from runs a join runs b using (method, seed)", "5"),
        ("select count(b.seed) from runs a left join runs b on b.seed = a.seed + 2", "2"),
    ] {
        assert_eq!(rows(RUNS, sql), right, "{sql}");
    }
}

#[test]
fn a_missing_value_cannot_be_claimed_or_inserted() {
    for sql in ["select 1/0", "select sum(seed) from runs where 0", "select stddev(1)"] {
        let project = project(RUNS).with("content/data/q.sql", sql);
        for page in ["[](show:data.q)", "[0](claim:data.q)", "[none](claim:data.q&is=)"] {
            project.write("content/index.md", page);
            project.errors().says("this value is missing");
        }
    }
    let project = project(RUNS).with("content/data/q.sql", "select day, accuracy from runs");
    project.run("show data.q --format csv").exits(0).prints("2024-02-04,\n");
    project.run("show data.q row=2024-02-04 column=accuracy").exits(1).says("missing");
    let words = "penalty,region,v\nnone,NA,1\nl2,EU,2\nNA,,3\n";
    assert_eq!(rows(words, "select count(penalty), count(region) from runs"), "2,2");
}

#[test]
fn a_large_integer_is_exact_or_refused() {
    let data = "k,n\na,6670903752021072936960\nb,9223372036854775807\nc,9007199254740993.0\n";
    let all = "6670903752021072936960|9223372036854775807|9007199254740993.0";
    assert_eq!(rows(data, "select n from runs"), all);
    assert_eq!(rows(data, "select k from runs where n > 6670903752021072936959"), "a");
    assert_eq!(
        rows(data, "select n + 0, 18446744073709551617 from runs where k = 'c'"),
        "9007199254740993,18446744073709551617"
    );
    refused(
        data,
        "select n + 1 from runs",
        "past 2⁶³, and would be rounded … content/data/runs.csv:2",
    );
    for sql in ["n + 1", "n * n", "-n - 2", "sum(n)", "n << 1", "cast(1e19 as integer)"] {
        refused(data, &format!("select {sql} from runs where k <> 'a'"), "past 2⁶³");
    }
    refused(data, "select 1e308 * 10", "too large");
}

#[test]
fn what_is_only_selected_stays_as_typed() {
    let data = "k,share,t,zip\na,45%,1.50,10115\nb,7.5%,2,20095\n";
    assert_eq!(
        rows(data, "select * from (select share, t, zip from runs limit 1)"),
        "45%,1.50,10115"
    );
    assert_eq!(rows(data, "select sum(share) from runs"), "0.525");
}

#[test]
fn a_condition_that_would_not_mean_what_it_says_is_an_error() {
    let data =
        "v,w,at,rate\n1,1,2024-01-30 09:00,45%\n2,,2024-01-31 10:00,55%\n3,2,2024-02-01 00:00,0\n";
    let count = |condition: &str| format!("select count(*) from runs where {condition}");
    for (condition, message) in [
        ("1 < v < 3", "cannot be chained"),
        ("v > 1 & w > 1", "cannot be chained"),
        ("v = 1 or 2", "where a condition is expected"),
        ("v not in (1, null)", "`null` is never true"),
        ("v not in (select w from runs)", "this list has a missing value"),
        ("at between '2024-01-01' and '2024-01-31'", "after its start … content/data/runs.csv:3"),
        ("at = '2024-01-31'", "after its start"),
        ("'2024-01-31' >= at", "after its start"),
    ] {
        refused(data, &count(condition), message);
    }
    for (condition, answer) in [
        ("(v > 1) = (w > 1)", "2"),
        ("v not in (select w from runs where w is not null)", "1"),
        ("at >= '2024-01-31' and at < '2024-02-01'", "1"),
        ("date(at) <= '2024-01-31'", "2"),
        ("rate > '50%'", "1"),
    ] {
        assert_eq!(rows(data, &count(condition)), answer, "{condition}");
    }
    refused(data, "select v % 2 as v, count(*) from runs group by v", "both a column and an alias");
    refused("k,v\na,45%\nb,55\n", "select avg(v) from runs", "runs.csv:3:3: `55` has no `%`");
}

#[test]
fn totals_and_units_are_not_data() {
    let total = "k,v\na,1\nb,2\nTotal,3\n";
    for (data, message) in [
        (total, "runs.csv:4:1: the row `Total` seems to be a total"),
        ("k,v\na,1\nb,2\n,3\n", "runs.csv:4:1: this row seems to be a total"),
        ("k,v\na,1\nb,2\nMean:,1.5\nSD,0.7\n", "seems to be a total"),
        ("k,v,w\na,1,5\nb,2,6\nc,4,1\nZusammen,7,12\n", "runs.csv:5:1: the row `Zusammen`"),
        ("k,v\na,1\nb,2\nTotal,3\nSource: ours,\n", "runs.csv:4:1: the row `Total`"),
        ("k,v\na,1\nb,2\nAll sites,3\n", "runs.csv:4:1: the row `All sites`"),
        ("k,v\na,1\nb,3\nMean,2\nMax,3\n", "runs.csv:4:1: the row `Mean`"),
        ("k,v\nTotal,7\na,1\nb,6\n", "runs.csv:2:1: the row `Total`"),
        ("k,v\na,1\nb,2\nSubtotal,3\nc,1\nd,1\n", "runs.csv:4:1: the row `Subtotal`"),
        (
            "y,k,v\n1,f,.2\n1,m,.4\n1,All,.31\n2,f,.5\n2,m,.3\n2,All,.4\n",
            "runs.csv:4:3: the row `All`",
        ),
        (
            "k,v\nAll ages,.3\nold,.2\nyoung,.4\nAll ages,.4\nold,.5\nyoung,.3\n",
            "runs.csv:2:1: the row `All ages`",
        ),
        (
            "k,v\nf,.2\nm,.4\noverall,.3\nf,.5\nm,.3\noverall,.4\n",
            "runs.csv:4:1: the row `overall`",
        ),
        ("k,v\n,ms\na,1\nb,2\n", "runs.csv:2:2: the row `ms` seems to be a row of units"),
        (
            "k,v\nname,[kg/m³]\na,1\nb,2\n",
            "runs.csv:2:1: the row `name` seems to be a row of units",
        ),
    ] {
        for sql in ["sum(v) from runs", "count(*) from runs", "k from runs order by v desc limit 3"]
        {
            refused(data, &format!("select {sql}"), message);
        }
    }
    refused("k,v\n,-\na,1\nb,2\n", "select count(*) from runs", "seems to be a row of units");
    assert_eq!(rows(total, "select sum(v) from runs where k not like 'tot%'"), "3");
    assert_eq!(rows(total, "select v from runs where k = 'Total'"), "3");
    assert_eq!(rows(total, "select sum(v) from \"runs?rows=all\""), "6");
    assert_eq!(rows("k,v\na,1\nb,2\nc,3\n", "select sum(v) from runs"), "6");
    let ablation = "k,v\ntext,61\nsmall,64\nall,70\ntext,51\nsmall,55\nall,58\n";
    assert_eq!(rows(ablation, "select count(*) from runs"), "6");
    assert_eq!(rows("k,a,b\nw,1,0\nx,0,1\ny,1,1\nz,2,2\n", "select sum(a) from runs"), "4");
    assert_eq!(rows("k,v\ntotal,1\nx,2\ntotal,4\nx,1\nmax,1\n", "select sum(v) from runs"), "9");
    assert_eq!(rows("k,v\nmean,1\nmax,2\nmean,4\n", "select sum(v) from runs"), "7");
    let project =
        project(total).with("content/data/sorted.sql", "select * from runs order by v desc");
    project.run("show data.sorted").exits(0).prints("Total");
    project.write("content/data/q.sql", "select sum(v) from sorted");
    project.run("show data.q").exits(1).says("the row `Total` seems to be a total");
}

#[test]
fn a_query_only_reads_and_always_gives_the_same() {
    for (sql, message) in [
        ("select random()", "a different result at every build"),
        ("select date()", "a different result at every build"),
        ("select current_timestamp", "a different result at every build"),
        ("select date('n' || 'ow')", "the clock or the time zone"),
        ("select datetime(day, 'localtime') from runs", "the clock or the time zone"),
        ("select sqlite_version()", "cannot call"),
        ("select load_extension('x')", "cannot call"),
        ("select * from pragma_database_list", "has no table"),
        ("attach 'other.db' as other", "`attach` is not allowed"),
        ("delete from runs", "`delete` is not allowed"),
        ("with t as (select 1) delete from runs", "only reads"),
        ("select 1; select 2", "q.sql:1:11: a second statement"),
        (
            "with recursive t(s) as (select 'x' union all select s || s from t) select 1 from t",
            "too big",
        ),
        (&format!("select {}1{}", "(".repeat(2000), ")".repeat(2000)), "q.sql:1:"),
        (&format!("select 1{}", "+1".repeat(20_000)), "too large"),
    ] {
        refused(RUNS, sql, message);
    }
}

#[test]
fn a_query_has_a_budget() {
    let count = |end| {
        format!(
            "with recursive t(n) as (select 1 union all select n + 1 from t {end}) select count(*) from t"
        )
    };
    assert_eq!(rows(RUNS, &count("where n < 1000")), "1000");
    refused(RUNS, &count(""), "takes more than 50000000 steps");
}

#[test]
fn dates_are_compared_as_dates() {
    let sql = "select min(day), julianday(max(day)) - julianday(min(day)), sum(day >= '2024-02'), \
        sum(day < '16 Jan 2024'), sum(day = '2024-02-03T00:00') from runs";
    assert_eq!(rows(RUNS, sql), "2024-01-15,20,3,1,1");
    refused(RUNS, "select count(*) from runs where day > '01/02/2024'", "are ambiguous");
    refused(RUNS, "select date(method) from runs", "`a` is not a date … content/data/runs.csv:2");
    assert_eq!(
        rows(RUNS, "select date(min(day), 'start of month', '-1 days') from runs"),
        "2023-12-31"
    );
    refused(RUNS, "select date(day, '+1 mnth') from runs", "is not a date modifier");
    refused(RUNS, "select date(45306)", "not a date");
    let ambiguous = "day,v\n01/02/2024,1\n03/04/2024,2\n";
    assert_eq!(rows(ambiguous, "select sum(v) from runs"), "3");
    refused(ambiguous, "select max(day) from runs", "runs.csv:2:1: day and month are ambiguous");
    refused(ambiguous, "select max(day) from runs", "from \"runs?dates=dmy\"");
    assert_eq!(rows(ambiguous, "select max(day) from \"runs?dates=mdy\""), "2024-03-04");
    refused("k;v\na;1,234\n", "select v from runs", "from \"runs?decimal=point\"");
}

#[test]
fn the_statistics_are_those_of_a_textbook() {
    let data = "x,y\n2,1\n4,2\n4,2\n4,NA\n5,2.5\n5,2.5\n7,3.5\n9,4.5\n";
    let sql = "select stddev_pop(x), variance(x) * 7, median(x), quantile(x, 0.5), \
        quantile_cont(x, 0.75), corr(x, y), sqrt(16), log10(1000), ln(exp(2)) from runs";
    assert_eq!(rows(data, sql), "2,32,4.5,4,5.5,1,4,3,2");
    assert_eq!(rows("x\n2\n8\n", "select geomean(x) from runs"), "4");
    assert_eq!(rows("x\n0.1\n0.2\n0.3\n", "select stddev(x), sum(x) from runs"), "0.1,0.6");
    refused(data, "select quantile(x, 50) from runs", "from 0 to 1");
}

#[test]
fn queries_read_queries_and_results_but_not_in_a_cycle() {
    let project = project(RUNS)
        .with("content/data/2025/best.sql", "select * from runs where accuracy > 0.5")
        .with("content/data/q.sql", "select accuracy from \"2025/best\" where seed = 1")
        .with("content/data/cubes.sql", "select value / 3 from \"values.cubes\"")
        .with("content/data/mixed.sql", "select * from cubes, q")
        .with("content/values.toml", "cubes.query = 'sudoku.cubes'")
        .with("content/data/depth.sql", "select positions from \"m13.depths\" where rowid = 10")
        .with("content/data/broken.csv", "a,b\n1\n");
    project.run("show data.q").exits(0).prints("0.80\n").says("from content/data/2025/best.sql");
    project.run("show data.cubes").exits(0).prints("256\n").says("cross-checked: ");
    project.run("show data.depth").exits(0).prints("8\n");
    project.run("show data.mixed").exits(0).says("reported");
    project.write("content/data/2025/best.sql", "select * from mixed");
    project
        .run("show data.q")
        .exits(1)
        .says("cycle: data.q → data.2025/best → data.mixed → data.q");
    project
        .write("content/index.md", "[](show:data.q) [](show:data.mixed) [](show:data.2025/best)");
    project.errors().says("cycle");
    project.write("content/data/runs.sql", "select 1");
    project.run("show data.runs").exits(1).says("are both `data.runs`");
}

#[test]
fn a_file_too_large_to_show_can_be_queried_and_joined() {
    let data: String = (0..200_000).map(|n| format!("{n},{},0.25\n", n % 3)).collect();
    let sql = "select a.k, sum(b.v) from runs a join runs b on b.n = a.n + 1 group by a.k";
    assert_eq!(rows(&format!("n,k,v\n{data}"), sql), "0,16666.75|1,16666.5|2,16666.5");
}
