//! Square grids of composite side: the stored recipes, their table, and their search.

use itertools::Itertools;
use serde_json::Value;

use crate::harness::{Project, repository, show, tree, walecki};

/// A file that `search -o` may replace.
const EARLIER: &str =
    r#"{"format": 1, "kind": "decomposition", "shape": "P2", "vertices": 2, "blocks": [[0, 1]]}"#;

fn stored(side: usize) -> Value {
    let path = repository(&format!("content/atlas/bent/P{side}xP{side}.json"));
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

#[test]
fn every_composite_side_has_a_design_and_only_the_expanded_ones_are_verified() {
    let csv = show("designs.squares expand=63 --format csv");
    let rows = csv.lines().skip(1).map(|line| line.split(',').collect_vec()).collect_vec();
    let sides = (3..=111).filter(|n| [0, 3].contains(&(n % 4)));
    for (n, row) in sides.zip_eq(&rows) {
        let status = match n {
            3 => "impossible",
            8.. if (2..n).all(|factor| n % factor != 0) => "unknown",
            65.. => "stored",
            _ => "exists",
        };
        assert_eq!(row[..3], [n.to_string(), (n * (n + 1) / 4).to_string(), status.into()]);
    }
    let bent = rows.iter().filter(|row| row[3] == "bent tables").count();
    assert_eq!((bent, tree(&repository("content/atlas/bent")).len()), (35, 35));
    walecki("show designs.find shape=P12xP12 fact=copies").prints("39").says("verified");
}

#[test]
fn the_recorded_seed_finds_the_stored_recipe() {
    for side in [12, 15, 24, 27, 39] {
        let recipe = stored(side);
        let command = format!("search P{side}xP{side} --seed {}", recipe["seed"]);
        let run = walecki(&command).exits(0).says("verified");
        let found: Value = serde_json::from_str(&run.stdout).unwrap();
        assert_eq!(found["recipe"], recipe, "{command}");
        assert_eq!(found["command"], format!("walecki {command}"));
    }
}

#[test]
fn another_seed_finds_another_design_and_a_small_budget_none() {
    let project = Project::new().with("kept.json", EARLIER);
    project.run("search P24xP24 --seed 7 -o found.json").exits(0).prints("exists");
    project.run("verify found.json").exits(0);
    let found: Value = serde_json::from_str(&project.read("found.json")).unwrap();
    assert_ne!(found["recipe"]["tables"], stored(24)["tables"]);
    let run = project.run("search P12xP12 --budget 1e5 -o kept.json").exits(0).says("short by");
    assert_eq!((&run.stdout[..], &project.read("kept.json")[..]), ("unknown\n", EARLIER));
    project.run("search P12xP12 --group cyclic").exits(2).says("at most 128 vertices");
    project.run("search P12xP12 --vertices 145").exits(0).prints("impossible");
    project.run("search P21xP21").exits(0).prints("impossible");
}
