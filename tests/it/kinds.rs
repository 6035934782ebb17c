//! Certificates of every kind and format: the fixtures open, and each error has its counterexample.

use std::process::Command;

use serde_json::{Value, json};

use crate::harness::{Project, Run, assert_has, repository, tree};

/// Each fixture, with its value, one of its facts, and a cell of its table.
const FIXTURES: [(&str, &str, &str, &str); 9] = [
    ("1-decomposition", "exists", "copies 5", "row=1 column=vertices 5 8 9 4 / 11"),
    ("1-covering", "covering", "repeats 12", "row=4 column=block 4"),
    ("2-resolution", "exists", "classes 7", "row=2 column=group3 2 9 12"),
    (
        "2-listed",
        "exists",
        "shape a graph of 4 vertices and 4 edges",
        "row=2 column=vertices 1 2 4 8",
    ),
    ("2-host", "exists", "host K4,4", "row=1 column=vertices 0 4 1 5"),
    ("2-lambda", "exists", "lambda 2", "row=1 column=vertices 0 3 5 6"),
    ("2-packing", "packing", "leave 3", "row=4 column=vertices 2 4 5"),
    ("2-latin", "latin", "squares 3", "row=2 column=c1 1 2 3"),
    ("2-colouring", "colouring", "colours 3", "row=2 column=vertices 4 7 8"),
];

fn text(name: &str) -> String {
    std::fs::read_to_string(repository(&format!("tests/fixtures/certificates/{name}.json")))
        .unwrap()
}

/// A fixture with another value at a JSON pointer, or under a new key.
fn changed(name: &str, at: &str, value: Value) -> String {
    let mut certificate: Value = serde_json::from_str(&text(name)).unwrap();
    match certificate.pointer_mut(at) {
        Some(old) => *old = value,
        None => certificate[&at[1..]] = value,
    }
    certificate.to_string()
}

fn verify(certificate: &str) -> Run {
    Project::new().with("a.json", certificate).run("verify a.json")
}

#[test]
fn every_fixture_opens_with_its_value_facts_table_and_figure() {
    assert_eq!(tree(&repository("tests/fixtures/certificates")).len(), FIXTURES.len());
    for (name, value, fact, cell) in FIXTURES {
        let project = Project::new().with("content/certificates/a.json", text(name));
        let show =
            |arguments: &str| project.run(&format!("show certificates.a {arguments}")).exits(0);
        assert_eq!(show("").says("verified").stdout.trim(), value);
        let (fact, is) = fact.split_once(' ').unwrap();
        assert_eq!(show(&format!("fact={fact}")).says("verified").stdout.trim(), is);
        let cell: Vec<&str> = cell.splitn(3, ' ').collect();
        show(&cell[..2].join(" ")).prints(cell[2]);
        show("--format svg").prints("<path");
        let again = show("--format certificate").stdout;
        assert!(again.contains(&format!("\"format\": {}", &name[..1])), "{again}");
        assert_eq!(verify(&again).exits(0).stdout, verify(&text(name)).stdout);
    }
}

/// False certificates, each with what its rejection must say.
fn false_ones() -> Vec<(String, &'static str)> {
    let square = json!([
        [0, 1, 2, 3, 4],
        [1, 2, 3, 4, 0],
        [2, 3, 4, 0, 1],
        [3, 4, 0, 1, 2],
        [4, 0, 1, 2, 3]
    ]);
    let cases = [
        (
            "2-resolution",
            "/classes/0/0",
            json!(1),
            "class 1 has the vertex 3 twice: in its entries 1 and",
        ),
        (
            "2-resolution",
            "/classes/1/0",
            json!(0),
            "the entry 0 is in class 1, and again in class 2",
        ),
        ("2-resolution", "/classes/0", json!([0]), "class 1 lacks the vertex 3"),
        ("2-resolution", "/classes/6/4", json!(35), "class 7 has the entry 35, but"),
        ("2-resolution", "/classes/6/4", json!(-1), "class 7 has the entry -1, but"),
        (
            "2-resolution",
            "/classes",
            json!([]),
            "no class has the entry 0, which stands for block 1",
        ),
        (
            "2-resolution",
            "/blocks/0/2",
            json!(3),
            "{0, 3} is repeated: it is adjacent in blocks 1 and 2",
        ),
        ("2-resolution", "/format", json!(1), "the shape `K3` needs"),
        ("2-listed", "/shape/edges/3", json!([2, 2]), "the edge [2, 2], which is a loop"),
        (
            "2-listed",
            "/shape/edges/3",
            json!([1, 0]),
            "the edge [1, 0], which it has listed already",
        ),
        ("2-listed", "/shape/edges/3", json!([2, 4]), "the edge [2, 4], but its 4 vertices"),
        ("2-listed", "/shape/edges/3", json!([2, 3, 1]), "the two ends of an edge"),
        ("2-listed", "/shape/edges/3", json!([1, 3]), "is repeated"),
        ("2-listed", "/shape/edges", json!([]), "`edges` is empty"),
        (
            "2-listed",
            "/shape",
            json!({"vertices": 2, "edges": [[0, 1]], "directed": true}),
            "`directed`",
        ),
        ("2-listed", "/shape", json!("g6:C{x"), "does not end with its last pair"),
        ("2-listed", "/format", json!(1), "a shape that lists its edges needs"),
        (
            "2-host",
            "/blocks/0",
            json!([0, 1, 4, 5]),
            "{0, 1} is adjacent in block 1, but is no edge",
        ),
        ("2-host", "/host", json!("K4,5"), "{0, 8} is missing"),
        ("2-host", "/vertices", json!(9), "`vertices` is 9, but the host has 8"),
        ("2-host", "/host", Value::Null, "needs the key `vertices`"),
        ("2-lambda", "/lambda", json!(1), "is repeated"),
        (
            "2-lambda",
            "/lambda",
            json!(3),
            "{0, 1} is adjacent in 2 of the blocks, and `lambda` is 3",
        ),
        ("2-lambda", "/lambda", json!(0), "`lambda` is at least 1"),
        ("2-lambda", "/lambda", json!(2.5), "line 1"),
        (
            "2-lambda",
            "/blocks/6",
            json!([0, 3, 5, 6]),
            "{0, 3} is adjacent more than 2 times: first in block 1",
        ),
        (
            "2-packing",
            "/blocks/3",
            json!([2, 3, 5]),
            "{3, 5} is repeated: it is adjacent in blocks 3 and 4",
        ),
        ("2-packing", "/kind", json!("decomposition"), "{0, 5} is missing"),
        ("2-packing", "/kind", json!("covering"), "3 missing in all"),
        ("2-packing", "/kind", json!("Packing"), "the kind `Packing` is not one of"),
        ("2-packing", "/blocks", json!([]), "`blocks` is empty"),
        ("2-packing", "/colours", json!([0]), "`colours` has no meaning"),
        (
            "2-latin",
            "/squares/2",
            square,
            "squares 1 and 3 are not orthogonal: they have the symbols 1 and 1 both at r1c2 and at r2c1",
        ),
        (
            "2-latin",
            "/squares/1/0/0",
            json!(1),
            "square 2 is not Latin: it has the symbol 1 at r1c1 and at r1c2",
        ),
        ("2-latin", "/squares/0/1", json!([0, 1, 2, 3, 4]), "the symbol 0 at r1c1 and at r2c1"),
        ("2-latin", "/squares/0/0/0", json!(5), "the symbol 5 at r1c1, outside the range 0 to 4"),
        ("2-latin", "/squares/0/4", json!([4]), "row 5 of square 1 has 1 cells"),
        ("2-latin", "/squares/1", json!([[0]]), "square 2 has 1 rows, but the first has 5"),
        ("2-latin", "/squares", json!([[]]), "`squares` is empty"),
        ("2-latin", "/lambda", json!(2), "`lambda` has no meaning"),
        ("2-latin", "/format", json!(1), "the kind `latin` needs"),
        ("2-colouring", "/colours/9", json!(2), "the edge {7, 9} has the colour 2 at both ends"),
        ("2-colouring", "/colours/9", json!(-1), "the vertex 9 has the colour -1"),
        ("2-colouring", "/host", json!("K3,3"), "`colours` has 10 entries, but the host has 6"),
        ("2-colouring", "/colours", Value::Null, "needs the key `colours`"),
    ];
    let mut all =
        Vec::from(cases.map(|(name, at, value, cause)| (changed(name, at, value), cause)));
    all.push((text("2-lambda").replacen('{', r#"{"lambda": 3,"#, 1), "duplicate field `lambda`"));
    all.push((text("2-latin")[..150].into(), "EOF"));
    all
}

#[test]
fn a_rejection_gives_its_counterexample() {
    for (certificate, cause) in false_ones() {
        assert_eq!(verify(&certificate).exits(1).says(cause).stdout, "");
    }
}

#[test]
fn what_is_huge_or_newer_is_refused_and_not_called_false() {
    let many = vec![[[0]]; 40_000];
    for (name, at, value, limit) in [
        ("2-host", "/format", json!(4), "format 4, and this program reads formats 1 to 3"),
        ("2-host", "/host", json!("K9000"), "2000000 edges"),
        ("2-host", "/host", json!("Q99"), "12500 vertices"),
        ("2-host", "/shape", json!("g6:~~??????"), "12500 vertices"),
        ("2-listed", "/shape/vertices", json!(1_u64 << 40), "12500 vertices"),
        ("2-lambda", "/lambda", json!(1_u64 << 40), "65535"),
        ("2-latin", "/squares", json!(many), "pairs of squares"),
    ] {
        verify(&changed(name, at, value)).exits(2).says(limit);
    }
}

#[test]
fn counts_are_exact_for_every_width_of_lambda() {
    for lambda in [1, 2, 3, 4, 15, 16, 255, 256] {
        let run = |kind: &str, times: usize| {
            let blocks = [vec![[0, 1]; times], vec![[1, 2]; lambda], vec![[0, 2]; lambda]].concat();
            let certificate = json!({"format": 2, "kind": kind, "shape": "K2", "vertices": 3,
                                     "lambda": lambda, "blocks": blocks});
            verify(&certificate.to_string()).status
        };
        let over = 2 * lambda + 2;
        assert_eq!(
            [lambda - 1, lambda, over].map(|times| run("decomposition", times)),
            [1, 0, 1].map(Some)
        );
        assert_eq!([run("covering", over), run("packing", lambda - 1)], [Some(0); 2]);
    }
}

#[test]
fn days_that_are_not_checked_are_said_to_be_so() {
    let unchecked = changed("1-decomposition", "/classes", json!([[0, 0]]));
    let run = verify(&unchecked).exits(0).says("\"classes\" is not checked; only `\"format\": 2`");
    assert!(!run.stdout.contains("classes"));
    verify(&changed("2-host", "/lamda", json!(5))).exits(0).says("did you mean `lambda`");
    let project = Project::page("It has [five](claim:certificates.a?fact=classes) days.");
    project.with("content/certificates/a.json", unchecked).errors().says("no fact `classes`");
}

#[test]
fn only_a_decomposition_shows_that_a_design_exists() {
    for (name, value, ..) in FIXTURES {
        let project = Project::page("It [exists](claim:certificates.a).")
            .with("content/certificates/a.json", text(name));
        project.run("check").exits(i32::from(value != "exists"));
    }
}

#[test]
fn what_was_checked_stands_beside_the_claim_whatever_the_file_is_called() {
    let project = Project::page("A design of the small grid [exists](claim:certificates.P3xP3).")
        .with("content/certificates/P3xP3.json", text("2-lambda"));
    let beside = "(2-fold decomposition of K7 by 7 copies of K4)";
    assert_has(&project.built("index.html"), &[&format!("{beside}</small>.")]);
    project.run("report --format tex --out paper").exits(0);
    let has_it = |bytes: &Vec<u8>| String::from_utf8_lossy(bytes).contains(beside);
    assert!(project.tree("paper").values().any(has_it));
}

#[test]
#[ignore = "needs python3"]
fn the_script_agrees_with_the_checker() {
    let true_ones = FIXTURES.map(|(name, ..)| (text(name), 0));
    for (certificate, status) in
        false_ones().into_iter().map(|(text, _)| (text, 1)).chain(true_ones)
    {
        let project = Project::new().with("a.json", &certificate);
        let mut python = Command::new("python3");
        let run = Run::of(
            python.arg(repository("content/designs/recheck.py")).arg(project.path("a.json")),
        );
        assert!(
            run.status == Some(status) && !run.stderr.contains("Traceback"),
            "{certificate}\n{run:?}"
        );
    }
}
