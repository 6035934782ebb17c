//! Refutations: CaDiCaL's proofs are accepted, damaged ones are not, and the stored ones are used.

use std::fs;
use std::process::Command;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::harness::{Project, Run, assert_has, repository, show, tree, walecki};

const STORED: [(&str, usize); 3] = [("P3xP3", 9), ("C5xP2", 10), ("petersen", 10)];

fn fixture(name: &str) -> Vec<u8> {
    fs::read(repository(&format!("tests/fixtures/refutations/{name}"))).unwrap()
}

fn text(name: &str) -> String {
    String::from_utf8(fixture(name)).unwrap()
}

fn stored(shape: &str) -> Vec<u8> {
    fs::read(repository(&format!("content/certificates/no-{shape}.lrat"))).unwrap()
}

/// A project with `content/certificates/a.json`, about a formula.
fn of_formula(cnf: impl AsRef<[u8]>, proof: impl AsRef<[u8]>) -> Project {
    Project::page("It is [unsatisfiable](claim:certificates.a).")
        .with("content/certificates/a.json", fixture("3-cnf.json"))
        .with("content/certificates/pigeons.cnf", cnf)
        .with("content/certificates/text.lrat", proof)
}

/// The same, about a design.
fn of_design(mut keys: Value, proof: impl AsRef<[u8]>) -> Project {
    for (key, value) in
        [("format", json!(3)), ("kind", json!("refutation")), ("proof", json!("a.lrat"))]
    {
        keys.as_object_mut().unwrap().entry(key).or_insert(value);
    }
    Project::page("It is [impossible](claim:certificates.a).")
        .with("content/certificates/a.json", keys.to_string())
        .with("content/certificates/a.lrat", proof)
}

fn verify(project: &Project) -> Run {
    project.run("verify content/certificates/a.json")
}

/// Damaged copies of CaDiCaL's proof and formula, each with a part of its error.
fn damaged() -> Vec<(Project, String)> {
    let (cnf, proof) = (text("pigeons.cnf"), text("text.lrat"));
    let lines =
        proof.lines().map(|line| line.split(' ').map(String::from).collect_vec()).collect_vec();
    let mut cases = Vec::new();
    let additions = lines.iter().enumerate().filter(|(_, words)| words[1] != "d");
    for (step, (at, words)) in (1..).zip(additions).step_by(17) {
        let first_hint = 1 + words.iter().position(|word| word == "0").unwrap();
        let (mut negated, mut hintless) = (lines.clone(), lines.clone());
        negated[at][1] = (-words[1].parse::<i32>().unwrap()).to_string();
        hintless[at].remove(first_hint);
        for changed in [negated, hintless].into_iter().filter(|changed| *changed != lines) {
            let changed = changed.iter().map(|words| words.join(" ")).join("\n");
            let error = format!("line {}: step {step}, which adds clause {}", at + 1, words[0]);
            cases.push((of_formula(&cnf, changed), error));
        }
    }
    for whole in [proof.clone().into_bytes(), fixture("binary.lrat")] {
        for length in [0, 3, whole.len() / 2, whole.len() - 2] {
            cases.push((of_formula(&cnf, &whole[..length]), "text.lrat".into()));
        }
        // The first pigeon may go to a hole that is not in use, so the formula is satisfiable.
        let roomy = cnf.replace("p cnf 30", "p cnf 31").replace("1 2 3 4 5 0", "1 2 3 4 5 31 0");
        cases.push((of_formula(roomy, whole), "fails".into()));
    }
    // The first has a design. The second has none, but its formula is numbered differently.
    for shape in ["C3xP2", "P2xC5"] {
        let keys = json!({"shape": shape, "vertices": 10});
        cases.push((of_design(keys, stored("C5xP2")), "fails".into()));
    }
    cases
}

#[test]
fn a_solvers_proof_is_verified_as_text_and_as_binary() {
    let windows = format!("\u{feff}{}", text("text.lrat").replace('\n', "\r\n"));
    for proof in [fixture("text.lrat"), fixture("binary.lrat"), windows.into()] {
        let run = verify(&of_formula(fixture("pigeons.cnf"), proof)).exits(0);
        assert_eq!(
            run.prints("the formula pigeons.cnf (30 variables, 81 clauses) is unsat").stderr,
            ""
        );
    }
}

#[test]
fn a_damaged_proof_is_rejected_at_its_first_bad_step() {
    for (project, error) in damaged() {
        assert_eq!(verify(&project).exits(1).says(&error).stdout, "");
    }
}

#[test]
fn a_refutation_is_a_result_that_every_build_checks() {
    let project = of_formula(fixture("pigeons.cnf"), fixture("binary.lrat"));
    assert_has(&project.built("index.html"), &["(refutation of pigeons.cnf)"]);
    let page = project.main("results/certificates.a.html");
    assert_has(&page, &["What that formula means is not checked", "pigeons.cnf", "text.lrat"]);
    project.run("show certificates.a fact=clauses").exits(0).prints("81").says("verified");
    project.write("content/index.md", "Nothing names it.");
    project.write("content/certificates/text.lrat", "");
    project.run("check").exits(1).says("without the empty clause");

    let design = of_design(json!({"shape": "P3xP3", "vertices": 9}), stored("P3xP3"));
    assert_has(&design.built("index.html"), &["(no decomposition of K9 by copies of P3xP3)"]);
}

#[test]
fn a_page_cannot_name_a_proof_outside_its_project() {
    let outside = Project::new().with("a.lrat", stored("P3xP3"));
    let keys = json!({"shape": "P3xP3", "vertices": 9, "proof": outside.path("a.lrat")});
    let project = of_design(keys, "");
    verify(&project).exits(0);
    project.run("check").exits(1).says("outside the project");
}

#[test]
fn a_wrong_certificate_says_what_it_needs() {
    for (keys, status, error) in [
        (json!({"format": 2, "shape": "P3xP3", "vertices": 9}), 1, "needs `\"format\": 3`"),
        (json!({"format": 1, "shape": "P3xP3", "vertices": 9}), 1, "needs `\"format\": 3`"),
        (json!({"shape": "P3xP3", "vertices": 9, "lambda": 2}), 1, "`lambda` has no meaning"),
        (json!({"shape": "P3xP3", "vertices": 9, "cnf": "a.cnf"}), 1, "either `shape` or `cnf`"),
        (json!({}), 1, "either `shape` or `cnf`"),
        (json!({"shape": "P3xP3"}), 1, "needs the key `vertices`"),
        (json!({"shape": "P3xP3", "vertices": 9, "proof": null}), 1, "needs the key `proof`"),
        (json!({"shape": "P3xP3", "vertices": 10}), 1, "12 does not divide 45"),
        (json!({"shape": "P3xP3", "vertices": 49}), 2, "the limit is 40 vertices"),
        (json!({"shape": "P2", "vertices": 30}), 2, "the limit is 100 copies"),
        (json!({"cnf": "absent.cnf"}), 2, "absent.cnf"),
    ] {
        verify(&of_design(keys, stored("P3xP3"))).exits(status).says(error);
    }
    verify(&of_formula(fixture("pigeons.cnf"), "-1 -6 0\nd 1 2 0\n0\n")).exits(1).says("--lrat");
    walecki("verify a.lrat").exits(2).says(r#""kind": "refutation""#);
}

#[test]
#[cfg(unix)]
fn a_proof_past_the_limit_is_refused_unread() {
    let project = of_formula(fixture("pigeons.cnf"), fixture("text.lrat"));
    // The file is sparse, and takes no room.
    let file = fs::File::options().write(true).open(project.path("content/certificates/text.lrat"));
    file.unwrap().set_len((8 << 30) + 1).unwrap();
    verify(&project).exits(2).says("larger than");
}

#[test]
fn earlier_kinds_open_in_format_3_and_its_keys_stay_free_in_format_2() {
    let colouring = |format: u8, key: &str| {
        let mut keys =
            json!({"format": format, "kind": "colouring", "host": "K2", "colours": [0, 1]});
        keys[key] = json!("by hand");
        Project::new().with("a.json", keys.to_string()).run("verify a.json")
    };
    colouring(3, "note").exits(0);
    colouring(2, "proof").exits(0).says("\"proof\" is not checked");
    colouring(3, "proof").exits(1).says("no meaning");
}

#[test]
fn the_stored_proofs_are_small_and_make_their_verdicts_verified() {
    let files = tree(&repository("content/certificates"));
    let proofs = files.iter().filter(|(name, _)| name.ends_with(".lrat"));
    assert!(proofs.map(|(_, bytes)| bytes.len()).sum::<usize>() <= 2_000_000);
    for shape in ["P3xP3", "C5xP2", "P2xC5", "K2xC5", "petersen", "g6:IheA@GUAo", "g6:I?LRCecq?"] {
        let run = walecki(&format!("show designs.find shape={shape}")).exits(0);
        run.prints("impossible").says("verified: there is no decomposition");
    }
    walecki("show designs.find shape=K3,3 vertices=10").prints("impossible").says("computed");
    // The proof is for another numbering, so it would not fit this formula.
    walecki("show designs.find shape=P2xC5 --format lrat").exits(2);
}

#[test]
fn a_sites_downloads_check_each_other() {
    let claim = |(shape, _)| format!("[impossible](claim:designs.find?shape={shape})\n\n");
    let project =
        Project::page(&(STORED.map(claim).concat() + "[exists](claim:designs.find?shape=C9)"));
    project.run("build").exits(0);
    for (shape, vertices) in STORED {
        let stem = format!("site/results/designs.find/shape-{shape}");
        let shown = format!("no decomposition of K{vertices} by copies of {shape}");
        project.run(&format!("verify {stem}.cert.json")).exits(0).prints(&shown);
        let files =
            ["cnf", "lrat"].map(|ending| fs::read(project.path(&format!("{stem}.{ending}"))));
        let [cnf, proof] = files.map(Result::unwrap);
        verify(&of_formula(cnf, proof)).exits(0);
    }
    assert!(!project.path("site/results/designs.find/shape-C9.cnf").exists());
    assert_has(&show("designs.find shape=C9 --format dimacs"), &["p cnf 468 "]);
    walecki("show designs.find shape=K3 vertices=6 lambda=2 --format dimacs")
        .exits(2)
        .says("lambda");
}

fn recheck(project: &Project) -> Run {
    let mut python = Command::new("python3");
    python.arg(repository("content/designs/recheck.py"));
    Run::of(python.arg(project.path("content/certificates/a.json")))
}

#[test]
#[ignore = "needs python3"]
fn the_script_agrees_on_refutations() {
    for proof in ["text.lrat", "binary.lrat"] {
        recheck(&of_formula(fixture("pigeons.cnf"), fixture(proof))).exits(0);
    }
    for (project, _) in damaged() {
        recheck(&project).exits(1).says("rejected");
    }
}

#[test]
#[ignore = "needs cadical and python3"]
fn fresh_proofs_from_cadical_are_verified() {
    let solve = |project: &Project, options: &str, cnf: &str, proof: &str| {
        let mut cadical = Command::new("cadical");
        cadical.current_dir(project.path("content/certificates")).args(options.split(' '));
        Run::of(cadical.args([cnf, proof]))
    };
    for (keys, query, status) in [
        (json!({"shape": "P2xP3", "vertices": 7}), "shape=P2xP3 vertices=7", 20),
        (json!({"shape": "K4", "host": "K2,2,2,2"}), "shape=K4 host=K2,2,2,2", 20),
        (json!({"shape": "K3", "host": "K6"}), "shape=K3 host=K6", 20),
        (json!({"shape": "K3", "vertices": 7}), "shape=K3 vertices=7", 10),
    ] {
        let project = of_design(keys, "");
        project.run(&format!("show designs.find {query} -o content/certificates/a.cnf")).exits(0);
        for options in ["--lrat", "--lrat --no-binary"] {
            solve(&project, options, "a.cnf", "a.lrat").exits(status);
            verify(&project).exits(i32::from(status == 10));
            recheck(&project).exits(i32::from(status == 10));
        }
    }
    // With these options the solver adds variables, by RAT steps.
    let holes = |pigeon: i32| (1..=7).map(move |hole| 7 * pigeon + hole);
    let apart = |[a, b]: [i32; 2]| holes(a).zip(holes(b)).map(|(x, y)| format!("-{x} -{y} 0\n"));
    let placed = (0..8).map(|pigeon| format!("{} 0\n", holes(pigeon).join(" ")));
    let cnf = placed.chain((0..8).array_combinations().flat_map(apart)).join("");
    let project = of_formula(format!("p cnf 56 204\n{cnf}"), "");
    let options = "--lrat --no-binary --factor --factordelay=0 --factorthresh=0 --inprobeint=1";
    solve(&project, options, "pigeons.cnf", "text.lrat").exits(20);
    let is_rat = |line: &str| line.split_once(" 0 ").is_some_and(|(_, hints)| hints.contains('-'));
    assert!(project.read("content/certificates/text.lrat").lines().any(is_rat));
    verify(&project).exits(0);
    recheck(&project).exits(0);
}
