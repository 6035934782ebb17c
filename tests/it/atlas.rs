//! The constructions beyond the paper, the atlas, and `search`.

use std::collections::BTreeMap;
use std::io::Read;
use std::process::Stdio;

use itertools::Itertools;
use serde_json::Value;

use crate::harness::{Project, Run, assert_has, repository, show, tree, walecki};

/// A file that `search -o` may replace.
const EARLIER: &str =
    r#"{"format": 1, "kind": "decomposition", "shape": "P2", "vertices": 2, "blocks": [[0, 1]]}"#;

/// The rows of a table, by their first cells.
fn rows(query: &str) -> BTreeMap<String, Vec<String>> {
    let csv = show(&format!("{query} --format csv"));
    let cells = |line: &str| line.split(',').map(String::from).collect_vec();
    csv.lines().skip(1).map(cells).map(|row| (row[0].clone(), row)).collect()
}

#[test]
fn odd_tori_binary_grids_and_powers_are_built_and_checked() {
    let tori = [15, 21, 27, 33, 35, 39, 45, 63].map(|n| (format!("C{n}xC{n}"), (n * n - 1) / 4));
    let grids = [8, 16, 32, 64].map(|n| (format!("P{n}xP{n}"), n * (n + 1) / 4));
    let powers = [("C7xC7xC7", 57), ("C3xC3xC3xC3", 10), ("C5xC5xC5xC5", 78)];
    let all = tori.into_iter().chain(grids).chain(powers.map(|(shape, n)| (shape.into(), n)));
    let all = all.collect_vec();
    let table = rows(&format!("designs.survey shapes={}", all.iter().map(|one| &one.0).join(",")));
    for (shape, copies) in all {
        assert_eq!(table[&shape][3..5], [copies.to_string(), "exists".into()], "{shape}");
    }
    walecki("show designs.find shape=C15xC15").exits(0).says("verified");
}

#[test]
fn the_atlas_has_every_product_and_its_status() {
    assert_has(&show("designs.atlas max=9 --format csv"), &["shape,vertices,copies,status"]);
    let all = rows("designs.atlas");
    let candidates = rows("designs.atlas shapes=divisible");
    assert_eq!((all.len(), candidates.len()), (477, 43));
    assert_eq!(all["C4xC4"][3..5], ["impossible", "divisibility"]);
    let having = |status: &str| {
        candidates.values().filter(|row| row[3] == status).map(|row| &row[0][..]).collect_vec()
    };
    assert_eq!(having("impossible"), ["C5xP2", "P3xP3"]);
    assert_eq!(having("exists").len(), 41);
    assert_eq!(show("designs.atlas fact=paper"), "6");
}

#[test]
fn impossibility_comes_with_its_reason() {
    for (arguments, reason) in [
        ("shape=C4xC4", "does not divide"),
        ("shape=C4 vertices=8", "cannot add up to 7"),
        ("shape=C5xP2", "A checked proof"),
        ("shape=P2xP3 vertices=7", "exhaustive search"),
    ] {
        walecki(&format!("show designs.find {arguments}")).prints("impossible").says(reason);
    }
    assert_eq!(show("designs.find shape=C3xP2 vertices=10"), "exists");
    assert_eq!(show("designs.find shape=C3xC47"), "unknown");
}

#[test]
fn a_small_grid_has_designs_on_more_vertices() {
    assert_eq!(show("designs.orders shape=P3xP3 max=33 fact=exist"), "16, 25, 33");
    assert_eq!(show("designs.orders shape=C3 max=21 fact=exist"), "3, 7, 9, 13, 15, 19, 21");
}

#[test]
fn every_stored_certificate_is_used_and_names_its_command() {
    for (name, bytes) in tree(&repository("content/certificates")) {
        if !name.ends_with(".json") {
            continue;
        }
        let stored: Value = serde_json::from_slice(&bytes).unwrap();
        if stored["kind"] != "decomposition" {
            continue;
        }
        let (shape, vertices) = (stored["shape"].as_str().unwrap(), &stored["vertices"]);
        let found = show(&format!("designs.find shape={shape} vertices={vertices} --format json"));
        assert!(found.contains(stored["command"].as_str().unwrap()), "{name}");
    }
}

#[test]
fn the_recorded_command_finds_the_same_design_on_any_number_of_threads() {
    for name in ["C3xC7", "C9xP4", "P3xP3-on-16"] {
        let path = repository(&format!("content/certificates/{name}.json"));
        let stored: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
        let command = stored["command"].as_str().unwrap().trim_start_matches("walecki ");
        for threads in [1, 3] {
            let run = walecki(&format!("{command} --threads {threads}")).exits(0).says("verified");
            let found: Value = serde_json::from_str(&run.stdout).unwrap();
            assert_eq!(found["blocks"], stored["blocks"], "{command}");
        }
    }
}

#[test]
fn each_kind_of_group_and_engine_finds_a_design() {
    let project = Project::new();
    for (arguments, symmetry) in [
        ("P2xC8 --group cyclic", "orbits"),
        ("C3xC11 --group rotational", "a fixed point"),
        ("C8xP2 --group metacyclic", "Z"),
        ("C5xC5 --group field", "translations of F25"),
        ("C8xP2 --engine anneal", "base block"),
        ("C3 --vertices 13 --engine beam", "base block"),
    ] {
        project
            .run(&format!("search {arguments} -o found.json"))
            .exits(0)
            .prints("exists")
            .says(symmetry);
        project.run("verify found.json").exits(0);
        assert_has(&project.read("found.json"), &[&format!("walecki search {arguments} --seed 0")]);
    }
}

#[test]
fn a_spent_budget_is_unknown_and_touches_no_file() {
    let project = Project::new().with("kept.json", EARLIER);
    let run =
        project.run("search P7xP7 --budget 20_000 -o kept.json").exits(0).says("budget is spent");
    assert_eq!((&run.stdout[..], &project.read("kept.json")[..]), ("unknown\n", EARLIER));
    project
        .run("search P7xP7 --group layered")
        .exits(0)
        .prints("unknown")
        .says("no symmetry group of these kinds");
    project.run("search P3xP3 -o kept.json").exits(0).prints("impossible");
    assert_eq!(project.tree("").len(), 1);
}

#[cfg(unix)]
#[test]
fn an_interrupted_search_is_unknown_and_touches_no_file() {
    let project = Project::new().with("kept.json", EARLIER);
    let mut command =
        project.command("search P7xP7 --group cyclic --budget 1e14 --threads 1 -o kept.json");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut opening = [0; "searching".len()];
    child.stderr.as_mut().unwrap().read_exact(&mut opening).unwrap();
    Run::of(std::process::Command::new("sh").arg("-c").arg(format!("kill -INT {}", child.id())))
        .exits(0);
    let output = child.wait_with_output().unwrap();
    assert_has(&String::from_utf8_lossy(&output.stderr), &["interrupted"]);
    assert_eq!((&output.stdout[..], &project.read("kept.json")[..]), (&b"unknown\n"[..], EARLIER));
}

#[test]
fn a_wrong_search_is_refused_before_it_starts() {
    walecki("search P7xP7 -o missing/a.json").exits(2).says("its folder does not exist");
    walecki("search P7xP7 --budget 1.5").exits(2).says("whole number");
    walecki("search W3").exits(2).says("paths and cycles");
    walecki("search P19xP19").exits(2).says("at most 128 vertices");
    walecki("search C15xC15").exits(2).says("walecki show designs.find shape=C15xC15");
}

#[test]
fn each_square_of_a_map_leads_to_its_page() {
    let project = Project::page("![Map.](show:designs.atlas?max=16&view=cylinder)");
    let page = project.built("index.html");
    let links = crate::harness::attributes(&page, "href");
    let prism = links.iter().find(|link| link.contains("C8xP2")).unwrap();
    assert_has(
        &project.main(prism),
        &["walecki search C8xP2", ".cert.json", ".csv", ".g6", ".g\""],
    );
    assert!(links.iter().any(|link| link.contains("C3xP2")));
    assert!(project.main("results/all.html").contains("C3xP2"));
}

#[test]
fn a_search_completes_the_blocks_that_it_is_given() {
    let start = |blocks: &str| {
        format!(
            r#"{{"format":1,"kind":"decomposition","shape":"C3","vertices":7,"blocks":{blocks}}}"#
        )
    };
    let project = Project::new().with("start.json", start("[[0, 1, 2], [0, 3, 4]]"));
    let search = || project.run("search C3 --vertices 7 --start start.json");
    search()
        .exits(0)
        .says("verified")
        .prints("[0,1,2]")
        .prints("[0,3,4]")
        .prints("--start start.json");
    project.write("Jo's.json", start("[[0, 1, 2]]"));
    project.run("search C3 --vertices 7 --start Jo's.json").prints(r"--start 'Jo'\\''s.json'");
    project.run("search C3 --vertices 9 --start start.json").exits(1).says("on 9 vertices");
    project.write("start.json", start("[[0, 1, 2], [0, 1, 4]]"));
    search().exits(1).says("start.json: the pair {0, 1} is repeated");
    project.write("start.json", r#"{"format":4}"#);
    search().exits(2).says("format 4");
}
