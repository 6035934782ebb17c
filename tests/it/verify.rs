//! `verify` and `certificates.*`: true certificates pass, and damaged ones are rejected.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

use crate::harness::{Project, Run, show};

fn bench() -> Value {
    json!({"format": 1, "kind": "decomposition", "shape": "P4", "vertices": 4,
           "blocks": [[0, 1, 3, 2], [1, 2, 0, 3]]})
}

fn with(key: &str, value: Value) -> Value {
    let mut certificate = bench();
    certificate[key] = value;
    certificate
}

fn verify(certificate: impl ToString) -> Run {
    Project::new().with("a.json", certificate.to_string()).run("verify a.json")
}

#[test]
fn a_true_certificate_is_verified() {
    verify(bench()).exits(0).prints("a.json: verified: in 2 copies of P4");
    verify(with("found by", json!({"seed": 3}))).exits(0);
    verify(with("shape", json!("p1 × p4"))).exits(0);
    verify(format!("\u{feff}{:#}", bench()).replace('\n', "\r\n")).exits(0);
}

#[test]
fn a_rejection_gives_the_counterexample() {
    for (blocks, cause) in [
        (
            json!([[0, 1, 3, 2], [2, 0, 1, 3]]),
            "{0, 1} is repeated: it is adjacent in blocks 1 and 2",
        ),
        (json!([[0, 1, 3, 2]]), "{0, 2} is missing"),
        (json!([]), "6 missing in all"),
        (json!([[0, 1, 3, 2], [1, 2, 0, 1]]), "block 2 has the vertex 1 twice"),
        (json!([[0, 1, 3, 2], [1, 2, 0, 4]]), "block 2 has the vertex 4, outside the range 0 to 3"),
        (json!([[0, 1, 3, -2]]), "vertex -2, outside"),
        (json!([[0, 1, 3, 2], [1, 2, 0, (1_u64 << 32) + 3]]), "vertex 4294967299, outside"),
        (json!([[0, 1, 3, 2], [1, 2, 0]]), "block 2 has 3 vertices, but the shape P4 has 4"),
        (json!([[0, 1, 3, 2.5]]), "line 1"),
    ] {
        assert_eq!(verify(with("blocks", blocks)).exits(1).says(cause).stdout, "");
    }
}

#[test]
fn a_wrong_heading_is_rejected() {
    for (key, value, cause) in [
        ("shape", json!("C4"), "is repeated"),
        ("shape", json!("P2xP2"), "is repeated"),
        ("shape", json!("P3"), "the shape P3 has 3"),
        ("shape", json!("K4"), "the shape `K4` needs `\"format\": 2`"),
        ("shape", json!("W4"), "`W4` is not a shape"),
        ("shape", json!("C2xC2"), "at least 3"),
        ("shape", json!("P1"), "no edges"),
        ("vertices", json!(5), "{0, 4} is missing"),
        ("vertices", json!(0), "more than the design's 0"),
        ("kind", json!("packing"), "`packing`"),
    ] {
        verify(with(key, value)).exits(1).says(cause);
    }
    verify("").exits(1).says("not a certificate");
    verify(json!({"format": 1})).exits(1).says("missing field `kind`");
    verify(bench().to_string().replacen('{', r#"{"blocks":[],"#, 1)).exits(1).says("duplicate");
}

#[test]
fn what_is_beyond_the_program_is_refused_and_not_called_false() {
    verify(json!({"format": 4, "blocks": "elsewhere"})).exits(2).says("format 4");
    verify(with("vertices", json!(4_000_000_000_u64))).exits(2).says("12500");
    verify(with("shape", json!("C99999999999999999999xC9"))).exits(2).says("12500");
}

#[test]
fn a_covering_may_repeat_a_pair_but_not_miss_one() {
    let mut rings = with("kind", json!("covering"));
    rings["shape"] = json!("C4");
    verify(&rings).exits(0).prints("at least once");
    rings["blocks"][1] = json!([1, 3, 2, 0]);
    verify(&rings).exits(1).says("{0, 3} is missing");
}

#[test]
fn every_file_is_checked_and_the_worst_decides() {
    let project = Project::new().with("good.json", bench().to_string()).with("bad.json", "{");
    project.run("verify bad.json good.json").exits(1).says("bad.json").prints("good.json");
    project.run("verify absent.json bad.json").exits(2).says("absent.json").says("bad.json");
}

#[test]
fn a_projects_certificate_is_a_result() {
    let project = Project::new()
        .with("content/certificates/mine.json", bench().to_string())
        .with("content/certificates/wrong.json", with("vertices", json!(5)).to_string());
    project.run("show certificates.mine fact=copies").exits(0).prints("2").says("verified");
    project.run("show certificates.mine --format svg").exits(0).prints("Copy 2");
    project.run("show certificates.wrong").exits(1).says("wrong.json: the pair {0, 4} is missing");
}

static VALID: LazyLock<[Value; 5]> = LazyLock::new(|| {
    ["P8", "C9", "P4xP4", "C5xC5", "C9xC9"].map(|shape| {
        let text = show(&format!("designs.find shape={shape} --format certificate"));
        verify(&text).exits(0);
        serde_json::from_str(&text).unwrap()
    })
});

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, failure_persistence: None, ..Default::default() })]

    /// No exchange of two cells is a symmetry of these shapes, so each kind of damage is fatal.
    #[test]
    fn any_damage_is_rejected(which: Index, block: Index, cell: Index, other: Index, damage in 0..6) {
        let mut certificate = which.get(&*VALID).clone();
        let vertices = certificate["vertices"].clone();
        let blocks = certificate["blocks"].as_array_mut().unwrap();
        let at = block.index(blocks.len());
        let cells = blocks[at].as_array_mut().unwrap();
        let a = cell.index(cells.len());
        let b = (a + 1 + other.index(cells.len() - 1)) % cells.len();
        let cause = match damage {
            0 => { cells.swap(a, b); "is repeated" }
            1 => { cells[a] = cells[b].clone(); "twice" }
            2 => { cells[a] = vertices; "outside the range" }
            3 => { cells.remove(a); "but the shape" }
            4 => { blocks.remove(at); "is missing" }
            _ => { blocks.push(blocks[at].clone()); "is repeated" }
        };
        verify(certificate).exits(1).says(cause);
    }
}
