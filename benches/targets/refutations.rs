//! `verify` on a proof, beside the time that CaDiCaL took to find it. Needs `cadical` on the path.

use std::fs;
use std::process::Command;

use itertools::Itertools;

use crate::figures::{at_most, note};
use crate::measure::{by_turns, cost, cost_ending_in, walecki};

/// CaDiCaL's exit status for an unsatisfiable formula.
const UNSATISFIABLE: i32 = 20;

/// There is a pigeon more than holes, and no two share one.
fn pigeons(holes: usize) -> String {
    let row = |pigeon: usize| (1..=holes).map(move |hole| holes * pigeon + hole);
    let apart = |[a, b]: [usize; 2]| row(a).zip(row(b)).map(|(x, y)| format!("-{x} -{y} 0\n"));
    let placed = (0..=holes).map(|pigeon| format!("{} 0\n", row(pigeon).join(" ")));
    let clauses = placed.chain((0..=holes).array_combinations().flat_map(apart)).collect_vec();
    format!("p cnf {} {}\n{}", holes * (holes + 1), clauses.len(), clauses.concat())
}

pub fn run() {
    if Command::new("cadical").arg("--version").output().is_err() {
        return println!("  NOT MEASURED: put cadical on the path");
    }
    let folder = tempfile::tempdir().unwrap();
    let prism = walecki("show designs.find shape=C5xP2 --format dimacs").output().unwrap().stdout;
    for (name, keys, formula) in [
        ("prism", r#""shape": "C5xP2", "vertices": 10"#, prism),
        ("pigeons", r#""cnf": "a.cnf""#, pigeons(9).into()),
    ] {
        let certificate =
            format!(r#"{{"format": 3, "kind": "refutation", "proof": "a.lrat", {keys}}}"#);
        fs::write(folder.path().join("a.json"), certificate).unwrap();
        fs::write(folder.path().join("a.cnf"), formula).unwrap();
        for (form, option) in [("binary", "--binary"), ("text", "--no-binary")] {
            let solve = || {
                let mut cadical = Command::new("cadical");
                cadical.current_dir(&folder).args(["--lrat", option, "a.cnf", "a.lrat"]);
                cost_ending_in(UNSATISFIABLE, &mut cadical)
            };
            let (ours, theirs) =
                by_turns(3, || cost(walecki("verify a.json").current_dir(&folder)), solve);
            at_most(&format!("{name}-{form}.cpu_s"), (ours.cpu, theirs.cpu), 1.0);
            let size = fs::metadata(folder.path().join("a.lrat")).unwrap().len();
            note(&format!("{name}-{form}.mb"), (ours.memory, size as f64 / 1e6));
        }
    }
}
