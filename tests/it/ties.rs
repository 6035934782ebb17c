//! Typed tables: `claims.toml`, and `link`, which writes it.

use rand::{RngExt, SeedableRng};

use crate::harness::{Project, assert_has};

const TABLE: &str = r"\begin{table}\caption{Scores}\label{tab:scores}
\begin{tabular}{lrr}\toprule
\multirow{2}{*}{Method} & \multicolumn{1}{c}{Score} & \multirow{2}{*}{Time (ms)} \\ & Test & \\ \midrule
Greedy & $71.0 \pm 1.4$ & \textbf{1{,}500} \\
Beam$^\dagger$ & $\mathbf{81.5 \pm 2.1}$ & 4{,}250 \\
Oracle & 99.0 & 1 \\ \bottomrule
\end{tabular}\end{table}";

fn tied(table: &str) -> Project {
    Project::new()
        .with("paper/main.tex", table)
        .with("claims.toml", include_str!("../fixtures/claims-1.toml"))
        .with(
            "data/runs.csv",
            "method,test,time\ngreedy,0.70,1 s\ngreedy,0.72,2 s\nbeam,0.80,4 s\nbeam,0.83,4.5 s\n",
        )
}

#[test]
fn a_tie_follows_its_labels_through_moves_and_new_styles() {
    tied(TABLE).run("check").exits(0).says("4 claims checked");
    let mut lines: Vec<&str> = TABLE.lines().collect();
    lines.swap(3, 4);
    tied(&lines.join("\n").replace("Greedy", r"\emph{Greedy}~\cite{a}")).run("check").exits(0);

    let swapped =
        TABLE.replace("1{,}500", "X").replace("4{,}250", "1{,}500").replace('X', "4{,}250");
    let project = tied(&swapped);
    project
        .run("check")
        .exits(1)
        .says("main.tex:4:27")
        .says("main.tex:5:44")
        .says("Greedy is bold, but Beam has the smallest");
    project.run("check --fix").exits(0);
    assert_eq!(project.read("paper/main.tex"), TABLE);
}

#[test]
fn a_line_that_ties_nothing_is_an_error() {
    let check = |project: Project| project.run("check").exits(1);
    check(tied(&TABLE.replace("Greedy", "Gready")))
        .says("claims.toml:8:1")
        .says("did you mean `Gready | Score / Test`");
    check(tied(&TABLE.replace("tab:scores", "tab:score"))).says("there is no table `tab:scores`");
    check(tied(&TABLE.replace(r"\mathbf{81.5 \pm 2.1}", r"81.5 \pm 2.1")))
        .says("Beam has the largest number in `Score / Test`, but is not bold");
    for (right, wrong, message) in [
        ("format = 1", "format = 2", "has format 2"),
        ("Oracle", "Orakel", "no row or column `Orakel`"),
        ("along", "across", "`bold` rule is malformed"),
        ("method:beam&column=time", "method:bean&column=time", "bean"),
        ("main.tex", "old.tex", "there is no file paper/old.tex"),
    ] {
        let project = tied(TABLE).with("walecki.toml", "manuscripts = ['paper/main.tex']");
        project.write("claims.toml", project.read("claims.toml").replace(right, wrong));
        check(project).says(message);
    }
}

const METHODS: [(&str, &str); 5] = [
    ("Ridge", "ridge"),
    ("Rand. Forest", "random_forest"),
    ("Grad.-B", "gradient_boosting"),
    ("k-NN", "k-nn"),
    ("Net, deep", "net, deep"),
];
const SETS: [&str; 4] = ["Iris", "Wine", "Glass", "Yeast"];

/// Raw runs, and a typed table of their means in per cent.
fn experiment(seed: u64) -> (String, Vec<Vec<String>>) {
    let mut random = rand_pcg::Pcg64::seed_from_u64(seed);
    let (mut csv, mut rows) = ("model,set,seed,f1\n".to_owned(), Vec::new());
    for (label, name) in METHODS {
        let cells = SETS.map(|set| {
            let level = random.random_range(0.5..0.9);
            let runs = [0, 1, 2].map(|_| level + random.random_range(0.0..0.05));
            csv.extend(
                runs.iter()
                    .zip(1..)
                    .map(|(f1, seed)| format!("\"{name}\",{},{seed},{f1}\n", set.to_lowercase())),
            );
            format!("{:.1}", runs.iter().sum::<f64>() / 0.03)
        });
        rows.push([label.to_owned()].into_iter().chain(cells).collect());
    }
    (csv, rows)
}

fn latex(rows: &[Vec<String>]) -> String {
    let body: String = rows.iter().map(|row| row.join(" & ") + " \\\\\n").collect();
    format!(
        "\\begin{{tabular}}{{lrrrr}}\nModel & {} \\\\ \\hline\n{body}\\end{{tabular}}",
        SETS.join(" & ")
    )
}

#[test]
fn link_ties_group_means_and_names_the_cells_that_differ() {
    let (csv, mut rows) = experiment(1);
    let (right, first) = (latex(&rows), rows[0][1].clone());
    rows[0][1] = std::mem::replace(&mut rows[3][1], first);
    let project = Project::new()
        .with("p.tex", latex(&rows))
        .with("out/a & b.csv", &csv)
        .with("out/other.csv", experiment(2).0);
    let run = project.run("link p.tex").exits(1).prints("20 of 20 cells tied, 2 differ");
    run.prints("p.tex:3:9: `Ridge | Iris` differs").prints("p.tex:6:8: `k-NN | Iris` differs");
    assert!(!project.path("claims.toml").exists());

    let mine = "format = 1 # Mine\n\n[\"p.tex\".\"Model, Iris, Wine, Glass, Yeast\"]\n# By hand\n\
        \"Ridge | Wine\" = \"data?path=out/a %26 b.csv&where=set:wine,model:ridge&column=f1&stat=mean&as=percent\"\n";
    project.write("claims.toml", mine);
    project.run("link --write").exits(1).says("added 19 lines");
    let written = project.read("claims.toml");
    assert_has(&written, &["format = 1 # Mine\n", &mine[mine.find("# By hand").unwrap()..]]);
    assert!(written.lines().filter(|line| line.starts_with('"')).is_sorted());
    project.run("check --fix").exits(0);
    assert_eq!(project.read("p.tex"), right);
    project.run("link --write").exits(0);
    assert_eq!(project.read("claims.toml"), written);
}

#[test]
fn link_names_what_it_leaves_unchecked() {
    let (csv, mut rows) = experiment(1);
    rows[2][1..].fill("11.1".into());

    rows[0][1] = "33.3".into();
    let project = Project::new().with("p.tex", latex(&rows)).with("runs.csv", csv);
    let run = project.run("link p.tex").prints("still unchecked: row `Grad.-B`\n");
    let difference = run.stdout.lines().find(|line| line.contains("typed 33.3")).unwrap();
    assert!(difference.ends_with('%'), "{difference}");
}

#[test]
fn link_ties_nothing_to_another_run_or_to_one_of_two_copies() {
    let (csv, rows) = experiment(1);
    let project = Project::new().with("p.tex", latex(&rows));
    (2..12).for_each(|seed| project.write(&format!("run{seed}.csv"), experiment(seed).0));
    project.run("link p.tex --write").exits(0).prints("0 of 20 cells tied");
    project.write("a.csv", &csv);
    project.write("b.csv", &csv);
    project
        .run("link p.tex --write")
        .exits(0)
        .prints("0 of 20 cells tied")
        .prints("agrees equally with");
    assert!(!project.path("claims.toml").exists());
}

#[test]
fn two_swapped_columns_are_not_tied_to_each_others_data() {
    let (csv, mut rows) = experiment(1);
    rows.iter_mut().for_each(|row| row.swap(1, 2));
    let project = Project::new().with("p.tex", latex(&rows)).with("runs.csv", csv);
    project.run("link p.tex --write").prints("but its name says `iris`");
    assert!(
        !project
            .read("claims.toml")
            .lines()
            .any(|line| line.contains("| Iris") && line.contains("set:wine"))
    );
}

#[test]
fn a_page_s_table_is_tied_and_its_data_stays_private() {
    let page = "| Town | People | Town | People |\n|-|-|-|-|\n| Ayr | 46,260 | Oban | 8,140 |\n| Perth | 47,350 | Wick | 6,954 |\n| Elgin | 25,040 | Troon | 14,950 |\n\nAyr has 46,260.";
    let data = "town,people,mayor\nayr,46260,canary\nperth,47350,b\nelgin,25040,c\noban,8140,d\nwick,6954,e\ntroon,14950,f\n";
    let project = Project::page(page).with("content/towns.csv", data);
    project
        .run("link --write")
        .exits(0)
        .prints("6 of 6 cells tied")
        .prints("[46,260](claim:data?path=content/towns.csv&where=town:ayr&column=people)");
    project.run("audit").exits(1).prints("6 checked, 0 given, 1 unchecked");
    project.run("build").exits(0);
    assert!(
        project
            .tree("site")
            .values()
            .all(|bytes| !String::from_utf8_lossy(bytes).contains("canary"))
    );
    project.write("content/towns.csv", data.replace("6954", "6945"));
    project.run("build").exits(1).says("content/index.md:4:27");
}

#[test]
fn a_column_is_tied_to_one_place_in_nested_json_and_only_under_its_own_name() {
    let json = r#"{"seed": 1, "curve": {"f1": 0.7316}, "models": {
        "ridge": {"val": {"f1": 0.7041}, "test": {"f1": 0.7316}},
        "forest": {"val": {"f1": 0.8527}, "test": {"f1": 0.8193}},
        "boosting": {"val": {"f1": 0.9168}, "test": {"f1": 0.8874}}}}"#;
    let paper = |first: &str, second: &str| {
        format!(
            r"\begin{{tabular}}{{lrr}} & {first} & {second} \\ Model & F1 & F1 \\ \hline
            Ridge & .7041 & .7316 \\ Forest & .8527 & .8193 \\ Boosting & .9168 & .8874 \end{{tabular}}"
        )
    };
    let project = Project::new().with("r.json", json).with("p.tex", paper("Test", "Val"));
    project.run("link p.tex").prints("0 of 6 cells tied").prints("but its name says");
    project.write("p.tex", paper("Val", "Test"));
    project.run("link p.tex --write").exits(0).prints("6 of 6 cells tied");
    assert_has(&project.read("claims.toml"), &["key:models.ridge.test.f1&"]);
}
