//! The paper's designs, figures and experiment, and coverings.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::harness::{Project, Run, show, walecki};

fn blocks(query: &str) -> Vec<Vec<usize>> {
    let certificate: Value =
        serde_json::from_str(&show(&format!("{query} --format certificate"))).unwrap();
    serde_json::from_value(certificate["blocks"].clone()).unwrap()
}

#[test]
fn the_constructions_give_the_right_number_of_copies() {
    let paths_and_cycles = [("P2", 1), ("P8", 4), ("P100", 50), ("C3", 1), ("C9", 4), ("C101", 50)];
    let tori = [("C3xC3", 2), ("C13xC13", 42), ("C9xC9", 20), ("C25xC25", 156)];
    for (shape, copies) in paths_and_cycles.into_iter().chain(tori) {
        assert_eq!(show(&format!("designs.find shape={shape} fact=copies")), copies.to_string());
    }
}

#[test]
fn the_five_grids_are_the_papers_in_its_order() {
    const ZERO: usize = 15;
    const BITS: [usize; 16] = [1, 2, 4, 8, 3, 6, 12, 11, 5, 10, 7, 14, 15, 13, 9, 0];
    let exponents = [
        [8, 3, 14, 2, 7, 5, 10, 9, 4, 11, 12, 1, 13, ZERO, 0, 6],
        [11, 6, 2, 5, 10, 8, 13, 12, 7, 14, 0, 4, 1, ZERO, 3, 9],
        [14, 9, 5, 8, 13, 11, 1, 0, 10, 2, 3, 7, 4, ZERO, 6, 12],
        [2, 12, 8, 11, 1, 14, 4, 3, 13, 5, 6, 10, 7, ZERO, 9, 0],
        [5, 0, 11, 14, 4, 2, 7, 6, 1, 8, 9, 13, 10, ZERO, 12, 3],
    ];
    assert_eq!(blocks("designs.find shape=P4xP4"), exponents.map(|grid| grid.map(|at| BITS[at])));
    assert_eq!(show("designs.five-grids"), "5");
    assert_eq!(show("designs.five-grids fact=delta-between"), "rows");
    assert_eq!(show("designs.five-grids row=x^3 column=grids"), "1 and 2");
}

#[test]
fn an_impossible_design_comes_with_its_reason() {
    for (query, reason) in [
        ("C4xC4", "32 does not divide 120"),
        ("C3 vertices=6", "cannot add up to 5"),
        ("P4xP4 vertices=9", "needs 16 vertices"),
        ("P3xP3", "centres are never adjacent"),
    ] {
        walecki(&format!("show designs.find shape={query}"))
            .exits(0)
            .prints("impossible")
            .says(reason);
    }
    assert_eq!(show("designs.three-by-three fact=companions"), "105");
    assert_eq!(show("designs.three-by-three"), "0");
}

#[test]
fn a_shape_is_read_in_any_spelling() {
    for spelling in ["p4Xp4", "P4×P4", "P4□P4", "P04xP1xP4"] {
        assert_eq!(show(&format!("designs.find shape={spelling} fact=copies")), "5");
    }
}

#[test]
fn degenerate_and_huge_shapes_are_refused() {
    for (shape, cause) in [
        ("P1", "no edges"),
        ("P0xP4", "no edges"),
        ("C2", "at least 3"),
        ("4x4", "such as"),
        ("P4x", "such as"),
        ("é4", "such as"),
        ("C113xC113", "12500"),
        ("P99999999999999999999999", "12500"),
        ("P4294967296xP4294967296", "12500"),
        ("P2 vertices=12501", "12500"),
        ("P2 vertices=12500", "too large"),
    ] {
        walecki(&format!("show designs.find shape={shape}")).exits(2).says(cause);
    }
}

#[test]
fn each_piece_of_theorem_2_holds_two_tori() {
    assert_eq!(show("designs.kotzig-pieces p=3"), "2");
    assert_eq!(show("designs.kotzig-pieces p=5 fact=pieces"), "78");
}

#[test]
fn scrambling_matches_an_independent_experiment() {
    let found: Value = serde_json::from_str(&show("designs.scrambling --format json")).unwrap();
    let near = |value: &Value, to: f64, by: f64| (value.as_f64().unwrap() - to).abs() < by;
    assert!(near(&found["value"], 23.6, 0.1));
    assert!(near(&found["table"]["rows"][20][1], 0.32, 0.01));
    assert!(near(&found["table"]["rows"][30][1], 0.89, 0.01));
    // 96 × 0.8^41 is 1.02%, and the next term of inclusion and exclusion is under 0.01%.
    assert_eq!(found["facts"]["for-99-percent"]["value"], "42");
}

#[test]
fn scrambling_does_not_depend_on_the_number_of_threads() {
    let on = |threads| {
        let project = Project::new();
        let mut command = project.command("show designs.scrambling trials=5500 --format csv");
        Run::of(command.env("RAYON_NUM_THREADS", threads)).exits(0).stdout
    };
    assert_eq!(on("1"), on("3"));
}

#[test]
fn the_downloads_hold_the_blocks() {
    let find = |format| show(&format!("designs.find shape=P4 --format {format}"));
    assert_eq!(find("csv"), "block,seat1,seat2,seat3,seat4\n1,0,1,3,2\n2,1,2,0,3");
    assert_eq!(find("graph6"), "Cb\nC[");
    assert!(find("gap").contains("[1,2,4,3],\n    [2,3,1,4]"));
    assert!(show("designs.find shape=P64 --format graph6").starts_with("~?@?"));
}

#[test]
fn a_sites_figures_stay_light_however_large_the_design() {
    let shapes = ["P2", "C3", "C13", "P40", "C111", "P500", "C11xC11", "C25xC25", "C35xC35"];
    let page = shapes.map(|shape| format!("[](show:designs.find?shape={shape})")).join(" ");
    let project = Project::page(&page);
    project.run("build").exits(0);
    let files = project.tree("site/results/designs.find");
    for shape in shapes {
        let [svg, pdf] =
            ["svg", "pdf"].map(|ending| files[&format!("shape-{shape}.blocks.{ending}")].len());
        assert!(svg < 200_000 && pdf < 150_000, "{shape}: {svg} and {pdf} bytes");
    }
}

#[test]
fn coverings_reach_their_lower_bound() {
    let cases = [("P3xP3", 4), ("C4", 2), ("C30", 15), ("P3", 2), ("P31", 16), ("P4xP4", 5)];
    for (shape, fewest) in cases.into_iter().chain([("P5xP6", 9), ("P2xC3xP2", 3)]) {
        let run = walecki(&format!("show designs.cover shape={shape}")).exits(0);
        assert_eq!(
            run.says(&format!("lower bound is also {fewest}")).stdout,
            format!("{fewest}\n")
        );
    }
    walecki("show designs.cover shape=P20xP21").exits(2).says("limited to 200");
}

#[test]
fn a_covering_is_in_row_major_order_of_the_shape_as_asked() {
    let mut pairs = BTreeSet::new();
    for block in blocks("designs.cover shape=P5xP2") {
        let beside = (0..10).step_by(2).map(|cell| (cell, cell + 1));
        for (a, b) in beside.chain((0..8).map(|cell| (cell, cell + 2))) {
            pairs.insert(BTreeSet::from([block[a], block[b]]));
        }
    }
    assert_eq!(pairs.len(), 45);
}
