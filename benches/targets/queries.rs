//! Queries on one long file and on many logs, beside DuckDB and pandas, and how their cost grows.
//!
//! `PYTHON` names a Python that has both.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;

use rand::{RngExt, SeedableRng};

use crate::figures::{at_most, note};
use crate::measure::{Cost, by_turns, cost, median, walecki};

const RUNS: usize = 7;
const SQL: &str = "select method, avg(seconds) as mean, stddev(seconds) as sd from runs group by method order by method";
const PANDAS: &str = "import pandas
runs = pandas.read_csv('content/data/runs.csv')
print(runs.groupby('method').seconds.agg(['mean', 'std']).to_csv())";

const LOGS: &str = "[data.logs]\npath = 'models/{author}_seed={seed}/loss.csv'";
const FINAL: &str = "select author, tested, loss from logs
join (select author, seed, max(epoch) as epoch from logs group by author, seed) using (author, seed, epoch)";
const WELCH: &str =
    "select author, welch_t(loss, tested <> author) as t, welch_df(loss, tested <> author) as df,
welch_p(loss, tested <> author) as p from final group by author";
const AUTHORS: usize = 8;

pub fn run() {
    let python = std::env::var_os("PYTHON");
    if python.is_none() {
        println!("  NOT COMPARED: set PYTHON, as docs/performance.md describes");
    }
    let python = python.as_ref().map(Path::new);
    rows(python);
    logs(python);
    let [few, many] = [200, 2000].map(small_queries);
    at_most("queries-tenfold.cpu_s", (many.cpu, few.cpu), 12.0);
}

fn within(folder: &Path, mut command: Command) -> Command {
    command.current_dir(folder);
    command
}

fn script(python: &Path, text: &str) -> Command {
    let mut command = Command::new(python);
    command.args(["-c", text]);
    command
}

fn duckdb(python: &Path, files: &str, table: &str, sql: &str) -> Command {
    let query = format!("with {table} as (from '{files}') {sql}");
    script(
        python,
        &format!(
            "import duckdb\nfor row in duckdb.sql(\"{query}\").fetchall(): print(*row, sep=',')"
        ),
    )
}

fn numbers(mut command: Command) -> Vec<f64> {
    let text = String::from_utf8(command.output().unwrap().stdout).unwrap();
    text.split([',', '\n']).filter_map(|cell| cell.parse().ok()).collect()
}

fn put(project: &Path, path: &str, text: &str) {
    let path = project.join(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

fn rows(python: Option<&Path>) {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let ours = || within(folder, walecki("show data.summary --format csv"));
    let [tenth, whole] = [100_000, 1_000_000].map(|rows| {
        write_runs(folder, rows);
        median(RUNS, || cost(&mut ours()))
    });
    at_most("rows-tenfold.cpu_s", (whole.cpu, tenth.cpu), 12.0);
    at_most("rows-tenfold.mb", (whole.memory, tenth.memory), 12.0);

    let Some(python) = python else { return };
    let beside = |peer: &dyn Fn() -> Command| {
        let (mine, its) = (numbers(ours()), numbers(within(folder, peer())));
        let agree = |(mine, its): (&f64, &f64)| (mine / its - 1.0).abs() < 1e-9;
        assert!(
            mine.len() == 40 && its.len() == 40 && mine.iter().zip(&its).all(agree),
            "{mine:?} {its:?}"
        );
        by_turns(RUNS, || cost(&mut ours()), || cost(&mut within(folder, peer())))
    };
    let (mine, its) = beside(&|| duckdb(python, "content/data/runs.csv", "runs", SQL));
    at_most("rows-duckdb.cpu_s", (mine.cpu, its.cpu), 1.1);
    note("rows-duckdb.s", (mine.wall, its.wall));
    let (mine, its) = beside(&|| script(python, PANDAS));
    at_most("rows.cpu_s", (mine.cpu, its.cpu), 1.5);
    at_most("rows.mb", (mine.memory, its.memory), 1.0);
}

/// Eight columns: three of integers, three of decimals and two of text. There are 20 methods.
fn write_runs(project: &Path, rows: usize) {
    put(project, "content/data/summary.sql", SQL);
    let mut file = BufWriter::new(File::create(project.join("content/data/runs.csv")).unwrap());
    let mut random = rand_pcg::Pcg64::seed_from_u64(1);
    writeln!(file, "run,method,set,seed,size,seconds,accuracy,loss").unwrap();
    for run in 0..rows {
        let [method, set, seed, size] =
            [20, 8, 100, 100_000].map(|end| random.random_range(0..end));
        let [seconds, accuracy, loss] = [300.0, 1.0, 5.0].map(|end| random.random_range(0.0..end));
        writeln!(
            file,
            "{run},method{method},set{set},{seed},{size},{seconds:.3},{accuracy:.4},{loss:.6}"
        )
        .unwrap();
    }
    file.flush().unwrap();
}

/// Checks a page that claims each cell of a table of Welch's tests. DuckDB only groups the logs.
fn logs(python: Option<&Path>) {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let check = || cost(&mut within(folder, walecki("check")));
    let [tenth, whole] = [1, 10].map(|seeds| {
        write_logs(folder, seeds);
        median(RUNS, check)
    });
    at_most("files-tenfold.cpu_s", (whole.cpu, tenth.cpu), 12.0);

    let Some(python) = python else { return };
    let sql = "select trained, tested, avg(loss), stddev(loss) from logs group by all";
    let peer = || within(folder, duckdb(python, "models/*/loss.csv", "logs", sql));
    assert_eq!(numbers(peer()).len(), 2 * AUTHORS * AUTHORS);
    let (mine, its) = by_turns(RUNS, check, || cost(&mut peer()));
    at_most("logs.cpu_s", (mine.cpu, its.cpu), 3.0);
    at_most("logs.s", (mine.wall, its.wall), 3.0);
}

/// A log of 8,800 rows for each author and seed, with the losses as Python prints them.
fn write_logs(project: &Path, seeds: usize) {
    let mut random = rand_pcg::Pcg64::seed_from_u64(2);
    for (author, seed) in (0..AUTHORS).flat_map(|author| (0..seeds).map(move |seed| (author, seed)))
    {
        let mut log = String::from("seed,trained,epoch,tested,loss\n");
        for (epoch, tested) in
            (0..1100).flat_map(|epoch| (0..AUTHORS).map(move |tested| (epoch, tested)))
        {
            let loss = random.random_range(3.0..4.0) + f64::from(tested != author);
            log += &format!("{seed},author{author},{epoch},author{tested},{loss}\n");
        }
        put(project, &format!("models/author{author}_seed={seed}/loss.csv"), &log);
    }
    put(project, "content/site.toml", LOGS);
    put(project, "content/data/final.sql", FINAL);
    // One seed gives one value for an author's own text, which is too few for a test.
    put(
        project,
        "content/data/welch.sql",
        &WELCH.replace("<> author", if seeds > 1 { "<> author" } else { "< 'author4'" }),
    );
    let values = numbers(within(project, walecki("show data.welch --format csv")));
    assert_eq!(values.len(), 3 * AUTHORS);
    let claim = |(at, value): (usize, &f64)| {
        format!(
            "[{value:.3e}](claim:data.welch?row=author{}&column={})\n",
            at / 3,
            ["t", "df", "p"][at % 3]
        )
    };
    put(project, "content/index.md", &values.iter().enumerate().map(claim).collect::<String>());
}

/// Checks a page that claims the answers of so many queries, each on a file of its own.
fn small_queries(count: usize) -> Cost {
    let folder = tempfile::tempdir().unwrap();
    let mut page = String::new();
    for at in 0..count {
        put(folder.path(), &format!("content/data/t{at}.csv"), &format!("k,v\na,1\nb,{at}\n"));
        put(
            folder.path(),
            &format!("content/data/q{at}.sql"),
            &format!("select sum(v) from t{at}"),
        );
        page += &format!("[{}](claim:data.q{at})\n\n", at + 1);
    }
    put(folder.path(), "content/index.md", &page);
    median(3, || cost(&mut within(folder.path(), walecki("check"))))
}
