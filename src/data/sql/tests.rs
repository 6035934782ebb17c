//! Queries on one table, `t`, without a project round them.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Statement, compile};
use crate::catalog::Value;
use crate::data::table::tests::frame;
use crate::diagnostic::Refusal;

fn answer(csv: &str, keys: &str, sql: &str) -> Result<Vec<Vec<Option<Value>>>, Refusal> {
    let table = frame(csv, keys);
    let statement = Statement::of_file("q.sql", "q.sql".into(), sql);
    let answer = compile(&statement, &mut |_| Ok(table.clone()))?.run()?.frame;
    let row =
        |row| (0..answer.names.len()).map(|at| Ok(answer.values(at, &[row])?.remove(0))).collect();
    (0..answer.rows).map(row).collect()
}

/// Each case is a query, and its rows or the start of its error after a `!`.
#[track_caller]
fn check(csv: &str, keys: &str, cases: &[(&str, &str)]) {
    for &(sql, expected) in cases {
        let cell = |value: &Option<Value>| value.as_ref().map_or(String::new(), Value::to_string);
        match answer(csv, keys, sql) {
            Ok(rows) => assert_eq!(
                rows.iter().map(|row| row.iter().map(cell).join(",")).join("|"),
                expected,
                "{sql}"
            ),
            Err(error) => assert!(
                expected.strip_prefix('!').is_some_and(|part| error.to_string().contains(part)),
                "{sql}: {error}"
            ),
        }
    }
}

#[test]
fn values_of_two_types_are_compared_as_one() {
    let csv = "label,pred,ok,d,year\nTrue,1,yes,2024-01-05,2024\nFalse,0,no,2024-02-05,2024\nTrue,0,yes,2023-03-05,2022\n";
    check(
        csv,
        "",
        &[
            (
                "select sum(label = pred), sum(label <> pred), sum(ok = label), sum(ok = true), sum(ok = 'no') from t",
                "2,1,3,2,1",
            ),
            ("select count(*) from t where strftime('%Y', d) = year", "2"),
            ("select count(*) from t where strftime('%Y', d) not in (select year from t)", "1"),
            (
                "select count(*) from t where (strftime('%Y', d), label) in (select year, pred from t)",
                "2",
            ),
            ("select case strftime('%Y', d) when year then 'a' else 'b' end from t", "a|a|b"),
            (
                "select strftime('%Y', d) from t union select year from t order by 1",
                "2022|2023|2024",
            ),
            ("select ok || '!', label from t limit 1", "yes!,true"),
            (
                "select count(*) from t where d = year",
                "!this is a number, and is compared with a date",
            ),
            ("select count(*) from t where ok = 'ye'", "!`ye` is not true or false"),
            ("select d - 1 from t", "!julianday"),
            (
                "select 1 from t join (select strftime('%Y', d) as year from t) using (year)",
                "!which converts them",
            ),
        ],
    );
}

#[test]
fn versions_codes_and_spellings_are_declared_or_refused() {
    let csv = "py,g,v\n3.9,Control,1\n3.10,control,3\n3.11,treat,5\n";
    check(
        csv,
        "",
        &[
            ("select max(py) from t", "!types = { py = \"version\" }"),
            ("select py from t order by py", "!t.csv:3:1: `3.10` is less than `3.9`"),
            ("select g from t group by g", "!another spelling"),
            ("select count(distinct g) from t", "!another spelling"),
            ("select rank() over (partition by g order by v) from t", "!another spelling"),
            ("select g from t union select 'x'", "!another spelling"),
            ("select count(*) from t where g = 'tret'", "!did you mean 'treat'"),
            ("select sum(v), sum(g = 'treat'), sum(g = 'placebo') from t", "9,1,0"),
            ("select avg(v) from t group by g collate nocase order by g", "2|5"),
            ("select count(*) from (select g collate nocase as h from t) where h = 'CONTROL'", "2"),
        ],
    );
    check(
        csv,
        "types=py:version,g:text",
        &[
            (
                "select max(py), sum(py >= '3.10'), sum(py = 3.10), sum(py = 3.1), min('v' || py) from t",
                "3.11,2,1,0,v3.10",
            ),
            ("select py from t order by py desc", "3.11|3.10|3.9"),
            ("select count(distinct g) from t", "3"),
            ("select avg(py) from t", "!is a version, and not a number"),
        ],
    );
}

#[test]
fn units_pass_through_and_are_never_mixed() {
    let csv = "size,took,wait,share,lap\n1 KiB,9 ms,1,45%,9:05\n512 B,10 ms,2,60%,10:00\n";
    let sql = "select sum(size), max(took), median(wait), stddev(took) * 2, avg(wait + wait), count(wait), variance(wait) from t";
    let units = answer(csv, "units=wait:s", sql).unwrap().remove(0).into_iter().flatten();
    assert_eq!(
        units.map(|value| value.unit().map_or("-".into(), |unit| unit.to_string())).join(" "),
        "B ms s - s - -"
    );
    check(
        csv,
        "units=wait:s",
        &[
            (
                "select sum(size), max(took), max(lap), sum(took > 9), sum(wait > '1500 ms'), sum(lap < '9:30') from t",
                "1536,10 ms,10:00,1,1,1",
            ),
            ("select cast(replace(took, ' ms', '') as real) from t", "9|10"),
            ("select took + wait from t", "!mixes values in `ms` with values in `s`"),
            ("select size > 600 from t", "!as in '600 B'"),
            ("select share > 50 from t", "!as in '50%'"),
            ("select avg(lap) from t", "!may be hours and minutes"),
        ],
    );
    let may_be_fraction = |sql| {
        answer("k,v\na,4.5\nb,0.8\n", "", sql).unwrap()[0][0].as_ref().unwrap().may_be_fraction()
    };
    assert_eq!(
        [
            "select min(v) from t",
            "select avg(v > 1) from t",
            "select 100 * count(*) / 400 from t",
            "select count(*) / 400 from t"
        ]
        .map(may_be_fraction),
        [false, true, false, true]
    );
}

#[test]
fn dates_keep_the_day_that_was_typed() {
    let csv = "at,day,v\n2024-01-01T23:30-05:00,2024-01-01,10\n2024-01-02T09:00-05:00,2024-01-02,20\n2024-01-09T09:00Z,2024-01-08,60\n";
    check(
        csv,
        "",
        &[
            (
                "select date(at), strftime('%H', at), datetime(at) from t limit 1",
                "2024-01-01,23,2024-01-02 04:30:00",
            ),
            ("select date('2024-01-01T23:30-05:00')", "2024-01-01"),
            (
                "select avg(v) over (order by day range between 6 preceding and current row) from t",
                "10|15|40",
            ),
            (
                "select sum(v) over (w range 1 preceding) from t window w as (order by day)",
                "10|30|60",
            ),
            (
                "select sum(v) over (order by 'a' || v range 1 preceding) from t",
                "!measures a distance",
            ),
            ("select strftime('%b', day) from t", "!has no `%b`"),
            ("select date(1706659200000, 'unixepoch')", "!milliseconds"),
        ],
    );
}

#[test]
fn what_was_not_meant_is_refused_and_valid_sql_is_not() {
    check(
        "k,2024,v\na,1,2.7\nb,5,\nc,2,1\n",
        "",
        &[
            ("select count(v > 2) from t", "!filter (where v > 2)"),
            ("select sum(2024) from t", "!write \"2024\""),
            ("select cast(v as integer) from t", "!`2.7` is not an integer"),
            (
                "select 1 from t where 1 not in (select * from (select v from t))",
                "!has a missing value",
            ),
            ("select k from t where sum(v) > 1", "!an aggregate is not allowed in"),
            ("select sum(\"2024\"), count(1), log(2, 8), trunc(max(v)) from t", "8,3,3,2"),
            ("select k from t order by k limit 1 offset (select count(*) / 2 from t)", "b"),
            ("select a.* from t a join t b on a.k = b.k order by k desc limit 1", "c,2,1"),
            (
                "select k, count(a.v) from t a right join t b using (k) group by b.k order by 2, k",
                "b,0|a,1|c,1",
            ),
            (
                "select * from t full join (select 'z' as k) using (k) order by k desc limit 1",
                "z,,",
            ),
            ("select v + 1 from t union select 0 order by v + 1", "0|2|3.7|"),
            ("values (1, 'a'), (2, 'b')", "1,a|2,b"),
            ("select sum(value) from json_each('[1, 2]') where key > 0", "2"),
        ],
    );
}

#[test]
fn means_that_differ_in_the_last_bit_tie() {
    let csv = "k,v\na,0.9647619047619049\nb,0.9647619047619047\nc,0.5\n";
    let means = "(select k, avg(v) as m from t group by k)";
    check(
        csv,
        "",
        &[
            (
                &format!(
                    "select rank() over w, midrank() over w from {means} window w as (order by m desc)"
                ),
                "1,1.5|1,1.5|3,3",
            ),
            (&format!("select count(*) from {means} where m = (select max(m) from {means})"), "2"),
        ],
    );
}

#[test]
fn a_total_may_add_a_row_but_not_change_one() {
    check(
        "k,v\na,1\nb,2\nTotal,3\n",
        "",
        &[("select k, sum(v) from t group by k", "!seems to be a total")],
    );
    check(
        "run,phase,t\n1,parse,1\n1,solve,2\n1,total,3\n2,parse,3\n2,solve,4\n2,total,7\n",
        "",
        &[
            ("select phase, avg(t) from t group by phase", "parse,2|solve,3|total,5"),
            ("select run, sum(t) from t group by run", "!seems to be a total"),
            ("select phase, rank() over (order by t desc) from t", "!seems to be a total"),
        ],
    );
}

#[test]
fn a_running_deviation_takes_one_pass() {
    let csv = format!("n,v\n{}", (0..30_000).map(|n| format!("{n},{}\n", n % 2)).join(""));
    check(
        &csv,
        "",
        &[("select max(s) from (select variance(v) over (order by n) as s from t)", "0.5")],
    );
}

#[test]
fn a_test_refuses_what_it_cannot_take() {
    check(
        "x,arm,block\n1,1,a\n2,2,a\n4,1,b\n",
        "",
        &[
            ("select welch_t(x, arm) from t", "!the second argument is a condition"),
            ("select ttest_p(x, arm) from t", "!'less', 'greater' or 'two-sided'"),
            ("select friedman_p(x, arm, block) from t", "!exactly one value"),
            ("select ci_low(x, 95) from t", "!between 0 and 1"),
            (
                "select welch_p(x, arm = 1), wilcoxon_p(x, 'greater'), mannwhitney_u(x, arm = 1) from t",
                ",0.125,1",
            ),
        ],
    );
}

const COLUMNS: [&[&str]; 9] = [
    &["0", "1", "2024", "6670903752021072936960"],
    &["1.0", "0.5", "2024.0"],
    &["True", "no", "TRUE"],
    &["2024-01-01", "2 Jan 2024"],
    &["2024-01-01 00:00", "2024-01-03 10:00"],
    &["001", "2024"],
    &["1", "timeout", "0.5"],
    &["1 s", "500 ms"],
    &["1.2.0", "v1.10"],
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn equal_unequal_and_missing_share_out_the_rows(a in 0..9_usize, b in 0..9_usize, picks in prop::collection::vec((0..5_usize, 0..5_usize), 1..8)) {
        let cell = |column: usize, pick: usize| COLUMNS[column].get(pick).unwrap_or(&"");
        let csv = format!("k,a,b\n{}", picks.iter().map(|&(i, j)| format!("x,{},{}\n", cell(a, i), cell(b, j))).join(""));
        let count = |sql: &str| Some(answer(&csv, "rows=all", &format!("select count(*) from t {sql}")).ok()?[0][0].as_ref()?.number()? as usize);
        let equal = count("where a = b");
        prop_assert_eq!(equal.zip(count("where a <> b")).map(|(equal, unequal)| equal + unequal), equal.and(count("where a is not null and b is not null")));
        for same in ["where b = a", "where a in (b)", "where not a <> b", "where case a when b then 1 else 0 end", "join t u on t.a = u.b and t.rowid = u.rowid"] {
            prop_assert_eq!(count(same), equal, "{}", same);
        }
    }
}
