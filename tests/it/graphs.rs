//! `designs.find` and `search` on shapes that are not grids, with hosts, λ and days.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde_json::Value;

use crate::harness::{Project, repository, show, walecki};

fn certificate(query: &str) -> Value {
    serde_json::from_str(&show(&format!("designs.find shape={query} --format certificate")))
        .unwrap()
}

#[test]
fn k10_is_not_three_petersen_graphs() {
    walecki("show designs.find shape=petersen").exits(0).prints("impossible").says("verified");
    walecki("search g6:IheA@GUAo").exits(0).prints("impossible");
}

#[test]
fn k4_is_found_on_13_16_and_25_vertices() {
    for vertices in [13, 16, 25] {
        let found = certificate(&format!("K4 vertices={vertices}"));
        let blocks: Vec<BTreeSet<usize>> = serde_json::from_value(found["blocks"].clone()).unwrap();
        let pairs =
            blocks.iter().flat_map(|block| block.iter().array_combinations::<2>()).collect_vec();
        assert!(found["format"] == 2 && pairs.iter().all_unique());
        assert_eq!(pairs.len(), vertices * (vertices - 1) / 2);
    }
}

#[test]
fn known_answers_are_found_with_their_reasons() {
    for (query, answer, reason) in [
        ("K4 vertices=9", "impossible", "cannot add up to 8"),
        ("K6 vertices=16", "impossible", "Fisher"),
        ("K3,3 vertices=10", "impossible", "exhaustive"),
        ("K2,4 vertices=16", "impossible", "2 does not divide 15"),
        ("K3 vertices=7 resolvable=yes", "impossible", "3 does not divide 7"),
        ("C3 vertices=6 lambda=2 resolvable=yes", "impossible", "exhaustive"),
        ("K2 host=petersen resolvable=yes", "impossible", "exhaustive"),
        ("C5 host=petersen", "impossible", "cannot add up to 3"),
        ("K5", "exists", "1 copy"),
        ("star5 vertices=10", "exists", "9 copies"),
        ("K5 vertices=25 resolvable=yes", "exists", "6 classes"),
        ("K2 vertices=200 resolvable=yes", "exists", "199 classes"),
        ("K3 vertices=6 lambda=2", "exists", "10 copies"),
        ("K3 vertices=7 lambda=3", "exists", "21 copies"),
        ("C4 host=K4,4", "exists", "every edge of K4,4"),
        ("C5 host=petersen lambda=2", "exists", "exactly twice"),
        ("K3xK3", "exists", "2 copies"),
        ("K12 vertices=133", "exists", "133 copies"),
        ("K13 vertices=157", "unknown", "cannot say"),
    ] {
        walecki(&format!("show designs.find shape={query}")).exits(0).prints(answer).says(reason);
    }
}

#[test]
fn format_1_is_written_whenever_it_is_enough() {
    for (query, format, shape) in [
        ("K3 vertices=7", 1, "C3"),
        ("Q3 vertices=16", 1, "P2xC4"),
        ("C5 host=K5", 1, "C5"),
        ("C5 lambda=2", 2, "C5"),
        ("C3 vertices=9 resolvable=yes", 2, "C3"),
    ] {
        let found = certificate(query);
        let factors = |name: &str| name.split('x').map(String::from).sorted().collect_vec();
        assert_eq!(found["format"], format, "{query}");
        assert_eq!(factors(found["shape"].as_str().unwrap()), factors(shape));
    }
}

#[test]
fn fifteen_names_walk_in_threes_for_seven_days() {
    let names = (1..=15).map(|number| format!("Zoë <{number}>")).collect_vec();
    let project = Project::new().with("class.txt", names.join("\n"));
    let find = "show designs.find shape=K3 vertices=15 resolvable=yes names=class.txt";
    let text =
        project.run(find).exits(0).says("each of their 7 classes").prints("Day 7 of 7").stdout;
    let days = text.split("Day ").skip(1).map(|day| {
        let rows = day.lines().skip(1).filter(|row| !row.is_empty());
        rows.map(|row| row.split('|').map(str::trim).collect_vec()).collect_vec()
    });
    let days = days.collect_vec();
    assert_eq!(days[0].concat(), names);
    assert!(days.iter().all(|day| day.len() == 5 && day.concat().iter().unique().count() == 15));
    let pairs = days.iter().flatten().flat_map(|row| row.iter().sorted().array_combinations::<2>());
    assert_eq!((days.len(), pairs.unique().count()), (7, 105));
    project.run(&format!("{find} --format svg")).prints("Day 7").prints("Zoë &lt;15&gt;");
    project.run(&format!("{find} --format csv")).prints("day,group1,group2,group3,group4,group5");

    project.write(
        "content/certificates/walks.json",
        project.run(&format!("{find} --format certificate")).stdout,
    );
    assert_eq!(project.run("show certificates.walks names=class.txt").exits(0).stdout, text);
}

/// The page *Beyond grids* says so, and names the girl who stays in her place.
#[test]
fn the_walks_on_the_site_come_from_turning_two_rings() {
    let names = std::fs::read(repository("content/designs/walkers.txt")).unwrap();
    let project = Project::new().with("a.txt", names);
    let find = "show designs.find shape=K3 vertices=15 resolvable=yes names=a.txt --format";
    project.run(&format!("{find} json")).prints("Z7 with 2 orbits and a fixed point; 1 base block");
    let text = project.run(&format!("{find} text")).stdout;
    let place = |day: &str| day.split(['|', '\n']).position(|name| name.trim() == "Karen");
    assert!(text.split("Day ").skip(1).map(place).all_equal_value().unwrap().is_some());
}

#[test]
fn a_shape_with_a_lone_vertex_is_covered() {
    assert_eq!(show("designs.cover shape=g6:Cw"), "3");
}

#[test]
fn a_search_writes_a_certificate_that_names_its_own_command() {
    for options in [
        "K4 --vertices 13",
        "K3 --vertices 15 --resolvable",
        "C4 --host K4,6",
        "K4 --vertices 7 --lambda 2",
    ] {
        let project = Project::new();
        project.run(&format!("search {options} -o a.json")).exits(0).prints("exists");
        project.run("verify a.json").exits(0);
        let found: Value = serde_json::from_str(&project.read("a.json")).unwrap();
        assert_eq!(found["command"], format!("walecki search {options} --seed 0"));
    }
}

#[test]
fn a_wrong_question_gets_its_cause() {
    for (query, cause) in [
        ("K1", "no edges"),
        ("K3,0", "at least 1 vertex"),
        ("K5000", "2000000 edges"),
        ("Q64", "12500 vertices"),
        ("g6:C", "not a whole graph6 string"),
        ("C4 host=K4,4 vertices=9", "the host has 8"),
        ("K2 vertices=9000 lambda=60000", "too large"),
    ] {
        walecki(&format!("show designs.find shape={query}")).exits(2).says(cause);
    }
}
