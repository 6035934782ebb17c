//! Nothing private is published. A canary is a word or number that no page asks for, and that must
//! be in no byte and no name of any output.

use std::collections::BTreeMap;
use std::fs;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::harness::{Project, Run, assert_has};

const STAFF: &str = "name,email,salary\nAnn,ann@example.org,51000\nBob,bob@example.org,63000\n";
const KEY: &str = "-----BEGIN OPENSSH PRIVATE KEY-----\n";

/// A layout: its settings files, its folder of pages, and the ending of a page.
type Layout = (&'static [(&'static str, &'static str)], &'static str, &'static str);

const LAYOUTS: [Layout; 6] = [
    (&[], "content/", "md"),
    (&[("book.toml", "[book]\n"), ("src/SUMMARY.md", "- [Home](index.md)\n")], "src/", "md"),
    (&[("mkdocs.yml", "site_name: Site\n")], "docs/", "md"),
    (&[("_quarto.yml", "project:\n  type: website\n")], "", "qmd"),
    (&[], "docs/", "md"),
    (&[], "", "md"),
];

struct Canaries {
    random: Pcg64,
    /// Each, with where it was put.
    all: BTreeMap<String, &'static str>,
}

impl Canaries {
    fn word(&mut self, place: &'static str) -> String {
        let letters: String = (0..9).map(|_| self.random.random_range('a'..='z')).collect();
        self.all.insert(format!("zq{letters}"), place);
        format!("zq{letters}")
    }

    fn number(&mut self, place: &'static str) -> String {
        let number = self.random.random_range(100_000_000..999_999_999_u32).to_string();
        self.all.insert(number.clone(), place);
        number
    }

    /// `team`, `age` and `year` are what pages ask for, and so are no canaries.
    fn table(&mut self) -> String {
        let mut csv = format!("id,team,age,year,pay,{}\n", self.word("a column's name"));
        for row in 0..self.random.random_range(12..30) {
            let id = if row == 0 { "first".into() } else { self.word("a key") };
            let (pay, note) = (self.number("a number"), self.word("a cell"));
            csv += &format!("{id},t{},{},{},{pay},{note}\n", row % 3, 20 + row, 2000 + row);
        }
        csv
    }
}

const USES: [&str; 18] = [
    "[](show:data.staff?fact=rows)",
    "[20](claim:data.staff?row=first&column=age)",
    "[](show:data.mean)",
    "[](show:data.inner?row=first&column=year)",
    "[](show:values.oldest)",
    "[](show:values.picked)",
    "![Ages.](show:data.staff?columns=team,age){#tbl-ages}",
    "![Teams.](show:data.teams){#tbl-teams}",
    "![Pay.](show:data.staff?view=histogram&x=pay){#fig-pay}",
    "![Ages.](show:data.staff?view=box&x=team&y=age){#fig-boxes}",
    "![Ages.](show:data.staff?view=line&x=year&y=age){#fig-line}",
    "![Ages.](show:data.inner?view=scatter&x=year&y=age&by=team){#fig-dots}",
    "![Ages.](show:data.staff?x=year&y=age&facet=team&rule=values.oldest){#fig-panels}",
    "![Ages.](show:data.staff?view=dot&by=team&y=age&stat=mean,sd){#fig-means}",
    "[](show:data.staff?where=team:t1&column=pay&stat=mean)",
    "[](show:data?path=visits/%7Bwho%7D.csv&column=age&stat=max)",
    "[](show:data.made?fact=rows)",
    "[](show:designs.find?shape=C5&names=data/guests.txt&fact=copies)",
];

fn seeded(seed: u64, (settings, pages, ending): Layout) -> (Project, Canaries) {
    let mut canaries = Canaries { random: Pcg64::seed_from_u64(seed), all: BTreeMap::new() };
    let (project, c) = (Project::new(), &mut canaries);
    settings.iter().for_each(|(path, text)| project.write(path, text));
    let write = |path: &str, text: String| project.write(&format!("{pages}{path}"), text);
    write("data/staff.csv", c.table());
    write(&format!("data/{}.csv", c.word("an unused table's name")), c.table());
    write(&format!("data/{}.md", c.word("a note's name")), c.word("a note under data/"));
    for extension in ["csv", "CSV.gz", "json", "xlsx", "sqlite", "db-wal", "RData", "parquet"] {
        write(&format!("raw/{}.{extension}", c.word("a data file's name")), c.table());
    }
    for _ in 0..2 {
        let table = format!("age,pay\n30,{}\n", c.number("a number in one of many files"));
        project.write(&format!("visits/{}.csv", c.word("a name in a path")), table);
    }
    write("data/guests.txt", (0..5).map(|_| c.word("a guest") + "\n").collect());
    write("data/inner.sql", format!("-- {}\nselect * from staff", c.word("a comment in SQL")));
    write("data/mean.sql", "select avg(pay) from inner_rows".into());
    write("data/inner_rows.sql", "select * from staff".into());
    write("data/teams.sql", "select team, count(*) as n from staff group by team".into());
    write("data/unused.sql", format!("select '{}'", c.word("an unused query")));
    let values = "oldest = { sql = 'select max(age) from staff' }\n\
        picked = { query = 'data.staff?row=first&column=year' }\n";
    let unused = c.word("an unused value's title");
    write(
        "values.toml",
        format!("{values}unused = {{ sql = 'select count(*) from staff', title = '{unused}' }}"),
    );
    for name in
        ["#.env", "#.bak", "~$#.xlsx", "#.csv.orig", "#.log", "#/a.txt", ".#", "secrets.toml"]
    {
        write(
            &name.replace('#', &format!("skip{}", c.word("a file's name"))),
            c.word("a held file"),
        );
    }
    write(&format!("skip{}.{ending}", c.word("an ignored page's name")), c.word("an ignored page"));
    project.write(".gitignore", format!("*.log\nskip*/\nskip*.{ending}\n"));
    write(&c.word("a key's name"), format!("{KEY}{}", c.word("a key file")));
    let picture = format!("{}.svg", c.word("a draft's picture"));
    write(&picture, format!("<svg>{}</svg>", c.word("a draft's picture")));
    let draft = format!("---\ndraft: true\n---\n![{}]({picture})", c.word("a draft"));
    write(&format!("draft.{ending}"), draft + " [](show:data.staff?row=first&column=pay)");

    if cfg!(unix) {
        project.write(&format!("raw/{}.txt", c.word("a recorded input's name")), "1");
        let out = format!("{pages}data/made.csv");
        project.write("raw/.table", c.table());
        let outside = format!("/{}/cache", c.word("an absolute path"));
        let command = format!("env PASSWORD={} sh -c", c.word("a password"));
        let mut record = project.command(&format!("record --in raw --out {out} -- {command}"));
        let script = format!("TOKEN='{}' cp raw/.table {out}; : {outside}", c.word("a token"));
        Run::of(record.arg(script)).exits(0);
    } else {
        write("data/made.csv", c.table());
    }

    let [one, two, three] =
        ["a comment", "a comment in a line", "a comment in HTML"].map(|place| c.word(place));
    let mut page = format!(
        "# Home\n\n<!-- {one} -->\n\nText<!-- {two} -->.\n\n<div><!--\n\n{three}\n\n--></div>\n\n"
    );
    if settings.is_empty() {
        page += &format!("$$\nx % {}\n$$\n\n", c.word("a comment in TeX"));
    }
    if pages == "content/" {
        let sql = format!("select * from staff -- {}", c.word("a comment in a figure's SQL"));
        let figure = format!("sql = '{sql}'\nx = 'year'\ny = 'age'");
        write(&format!("survey/{}.csv", c.word("a declared table's name")), c.table());
        let figure = format!("{figure}\nwidth = '85mm'");
        write(
            "site.toml",
            format!(
                "data.unread.path = 'content/survey/*.csv'\n[figures.shown]\n{figure}\n[figures.exported]\n{figure}"
            ),
        );
        page += "![Named.](show:figures.shown)\n\n";
    }
    let asks = "[rows](data/staff.csv) [](show:data.staff?row=first&column=pay)";
    page += &format!("::: {{.content-hidden}}\n{} {asks}\n:::\n\n", c.word("a hidden block"));
    page +=
        &format!("<!-- {asks} <a href='data/staff.csv'></a> -->\n\n[unused]: data/staff.csv\n\n");
    let count = if seed < LAYOUTS.len() as u64 { USES.len() } else { c.random.random_range(1..5) };
    page.extend(USES.sample(&mut c.random, count).map(|line| format!("{line}\n\n")));
    write(&format!("index.{ending}"), page);
    (project, canaries)
}

#[test]
fn no_command_writes_a_canary_in_any_layout() {
    for seed in 0..LAYOUTS.len() + 3 {
        let (project, canaries) = seeded(seed as u64, LAYOUTS[seed % LAYOUTS.len()]);
        let out = Project::new();
        for (command, name) in [
            ("build --base-url https://example.org/", "site"),
            ("report", "report.html"),
            ("report --format tex", "tex"),
            ("export --format svg,tikz,csv,tex", "export"),
        ] {
            Run::of(project.command(&format!("{command} --out")).arg(out.path(name))).exits(0);
        }
        for (name, bytes) in out.tree("") {
            let text = format!("{name} {}", String::from_utf8_lossy(&bytes)).replace(',', "");
            let text = if name.contains("theme/fonts") { &name } else { &text };
            for (canary, place) in &canaries.all {
                assert!(!text.contains(canary), "seed {seed}: {place} is in {name}");
            }
        }
    }
}

/// The test above could not fail if nothing ever came out.
#[test]
fn publish_lets_the_same_canaries_out() {
    let (project, canaries) = seeded(0, LAYOUTS[0]);
    let settings = project.read("content/site.toml");
    project.write("content/site.toml", format!("publish = ['data/']\n{settings}"));
    project.run("build").exits(0);
    let (page, plan) =
        (project.read("site/results/data.inner.html"), project.tree("site/results/designs.find"));
    let is_out = |place: &str, text: &str| {
        canaries.all.iter().any(|(canary, at)| *at == place && text.contains(canary))
    };
    assert!(["a key", "a cell", "a column's name"].iter().all(|place| is_out(place, &page)));
    assert!(plan.values().any(|bytes| is_out("a guest", &String::from_utf8_lossy(bytes))));
}

fn staff(page: &str) -> Project {
    Project::page(page)
        .with("content/data/staff.csv", STAFF)
        .with("content/data/mean.sql", "select avg(salary) from staff")
}

fn holds(project: &Project, text: &str) -> bool {
    project.tree("site").values().any(|bytes| String::from_utf8_lossy(bytes).contains(text))
}

#[test]
fn a_private_result_keeps_its_sql_its_inputs_and_the_cells_in_use() {
    let project = staff("[57,000](claim:data.mean), [](show:data.staff?row=Ann&column=salary)");
    project.run("build").exits(0).says("2 files held back");
    let hash = Run::of(
        std::process::Command::new("sha256sum").arg(project.path("content/data/staff.csv")),
    );
    let page = project.main("results/data.mean.html");
    assert_has(&page, &["salary", "57000", "2 rows", "content/data/staff.csv", &hash.stdout[..16]]);
    assert_has(&project.main("results/data.staff.html"), &["salary, in the row Ann", "51000"]);
    assert!(!holds(&project, "Bob") && !holds(&project, "example.org"));
}

#[test]
fn a_chart_gives_only_what_it_draws() {
    for (keys, csv) in [
        ("view=histogram&x=salary", "from,to,count\n50000,55000,1\n55000,60000,0\n60000,65000,1\n"),
        ("view=bar", "name,salary\nAnn,51000\nBob,63000\n"),
        ("view=box&y=salary", "\nsalary,51000,54000,57000,60000,63000\n"),
    ] {
        let project = staff(&format!("![Pay.](show:data.staff?{keys})"));
        project.run("build").exits(0);
        let files = project.tree("site/results");
        let (_, table) = files.iter().find(|(name, _)| name.ends_with(".csv")).unwrap();
        assert_has(&String::from_utf8_lossy(table), &[csv]);
        assert!(!holds(&project, "example.org"));
    }
}

#[test]
fn a_link_or_publish_lets_data_out_and_exclude_wins() {
    let claim = "[57,000](claim:data.mean)";
    for (page, settings, is_out) in [
        ("[rows](data/staff.csv)", "", true),
        ("", "publish = ['staff.csv']", true),
        ("", "publish = ['*.sql']", false),
        ("", "publish = ['data/']\nexclude = ['staff.csv']", false),
    ] {
        let project = staff(&format!("{claim} {page}")).with("content/site.toml", settings);
        assert_eq!(project.built("results/data.staff.html").contains("Bob"), is_out, "{settings}");
        assert_eq!(holds(&project, "example.org"), is_out);
    }
    for (pattern, has_sql) in [("data/", true), ("mean.sql", false)] {
        let project = staff(claim).with("content/site.toml", format!("exclude = ['{pattern}']"));
        project.run("build").exits(0);
        assert_eq!(holds(&project, "avg"), has_sql, "{pattern}");
    }
}

#[test]
fn a_rebuild_removes_what_was_published_before() {
    let project =
        staff("[57,000](claim:data.mean)").with("content/site.toml", "publish = ['data/']");
    project.run("build").exits(0);
    assert!(holds(&project, "Bob"));
    fs::remove_file(project.path("content/site.toml")).unwrap();
    project.run("build").exits(0);
    assert!(!holds(&project, "Bob") && !project.path("site/data").exists());
}

#[test]
fn a_file_that_is_held_back_is_published_once_it_is_named() {
    let project = Project::page("[a](a.bak) [b](notes/b.md) ![c](c.png)")
        .with(".gitignore", "notes/\n*.woff2\n*.svg\n")
        .with("content/site.toml", "logo = 'logo.svg'\n[redirects]\n'old.html' = 'data/e.csv'")
        .with("content/draft.md", "+++\ndraft = true\n+++\n![c](c.png) ![d](<d d.png>)")
        .with("content/notes/b.md", "[on](c.md)")
        .with("content/style.css", "a { src: url(font.woff2) }");
    let named = ["a.bak", "c.png", "font.woff2", "logo.svg", "data/e.csv"];
    for name in named.iter().chain(&["d d.png", "notes/c.md", "notes/d.md", "other.svg"]) {
        project.write(&format!("content/{name}"), "x");
    }
    let run = project.run("build --list").exits(0).says("4 files held back");
    let held: Vec<_> =
        run.stdout.lines().filter_map(|line| line.strip_prefix("held back: content/")).collect();
    let expected = [
        "d d.png (only drafts name it)",
        "draft.md (a draft)",
        "notes/d.md (git ignores it)",
        "other.svg (git ignores it)",
    ];
    assert_eq!(held, expected);
    let site = project.tree("site");
    assert!(named.iter().chain(&["notes/c.html"]).all(|name| site.contains_key(*name)));
    assert!(site.keys().all(|name| name.starts_with(".walecki") || run.stdout.contains(&format!("{name} <- "))));
}

#[test]
fn a_page_under_data_is_published_only_if_it_is_named() {
    let project = Project::new()
        .with("mkdocs.yml", "nav: [index.md, data/listed.md]")
        .with("docs/index.md", "[Codebook](data/linked.md)")
        .with("docs/data/listed.md", "")
        .with("docs/data/linked.md", "")
        .with("docs/data/notes.md", "[786](claim:sudoku.cubes)")
        .with("docs/manifest.json", "{}")
        .with("walecki.toml", "");
    project.run("build").exits(0).says("this page is not published").says("data/notes.md");
    let exists = |path| project.path(&format!("site/{path}")).exists();
    let paths = ["data/listed", "data/linked", "manifest.json", "data/notes"];
    assert_eq!(paths.map(exists), [true, true, true, false]);
    project.run("check docs/data/notes.md").exits(1).says("false claim");
}

#[test]
fn a_link_to_a_key_is_an_error_unless_publish_names_it() {
    let project = Project::page("[key](keys/deploy) [certificate](keys/a.pem)")
        .with("content/keys/deploy", KEY)
        .with("content/keys/a.pem", "-----BEGIN CERTIFICATE-----\n")
        .with("content/site.toml", "publish = ['keys/']");
    project.run("check").exits(1).says("keys/deploy is a private key");
    project.run("build --lenient").exits(0);
    assert!(!holds(&project, "PRIVATE KEY") && project.path("site/keys/a.pem").exists());
    project.write("content/site.toml", "publish = ['keys/deploy']");
    project.run("build").exits(0);
    assert!(holds(&project, "PRIVATE KEY"));
}

#[test]
fn the_patterns_of_a_repository_count_unless_it_ignores_the_project() {
    let project = Project::new()
        .with(".git/info/exclude", "*.svg\n")
        .with(".gitignore", "*.png\n")
        .with("p/content/index.md", "Text")
        .with("p/content/.gitignore", "!kept.png\n");
    ["a.png", "kept.png", "a.svg"]
        .iter()
        .for_each(|name| project.write(&format!("p/content/{name}"), ""));
    let published = || {
        project.run("build p").exits(0);
        ["a.png", "kept.png", "a.svg"].map(|name| project.path(&format!("p/site/{name}")).exists())
    };
    assert_eq!(published(), [false, true, false]);
    project.write(".gitignore", "*\n");
    assert_eq!(published(), [true; 3]);
}

#[test]
fn only_what_a_browser_shows_is_published_without_a_link() {
    let private = ["people.txt", "people.dat", "raw.tar.gz", "fit.Rhistory", "fit.py", "notes"];
    let public = ["photo.JPG", "cv.pdf", "app.js", "robots.txt", "CNAME", "linked.zip"];
    let project = Project::page("[Code](linked.zip)");
    private.iter().chain(&public).for_each(|name| project.write(&format!("content/{name}"), "x"));
    project.run("build").exits(0).says("6 files held back");
    let site = project.tree("site");
    assert!(public.iter().all(|name| site.contains_key(*name)));
    assert!(!private.iter().any(|name| site.contains_key(*name)));
}
