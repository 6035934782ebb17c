use std::collections::BTreeSet;

use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use itertools::Itertools;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::clauses::Clauses;
use super::{Encoding, Formula, lrat};
use crate::check::{Graph, Kind, Rejection, Terms, design};

/// Every clause of two variables.
const SQUARE: &str = "p cnf 2 4\n1 2 0\n1 -2 0\n-1 2 0\n-1 -2 0\n";

fn check(cnf: &str, proof: &[u8]) -> Result<String, String> {
    let formula = Formula::of_dimacs("f", &mut cnf.as_bytes());
    let refuted = formula.and_then(|formula| formula.refute(&mut &*proof));
    refuted.map(|refuted| refuted.shows.summary().into()).map_err(|error| error.to_string())
}

#[test]
fn each_rule_accepts_what_follows() {
    for proof in [
        "5 1 0 1 2 0\n6 0 5 3 4 0\n",
        "\u{feff}c from a solver\r\n5 1 1 0 1 2 0\r\n5 d 1 2 77 0\r\n\r\n9 0 5 5 3 4 0",
        // The variable 3 is new, and is defined as 1 and 2. Clause 5 resolves to a tautology.
        "5 3 -1 -2 0 0\n6 -3 1 0 -5 0\n7 -3 2 0 0\n8 1 0 1 2 0\n9 0 8 3 4 0\n",
        // A RAT step with hints for each resolvent
        "5 1 0 -3 1 -4 2 0\n6 0 5 3 4 0\n",
        "a\x0a\x02\x00\x02\x04\x00d\x02\x04\x00a\x0c\x00\x0a\x06\x08\x00",
    ] {
        assert!(check(SQUARE, proof.as_bytes()).is_ok(), "{:?}", check(SQUARE, proof.as_bytes()));
    }
}

#[test]
fn a_rejection_names_the_first_step_that_fails() {
    for (proof, error) in [
        ("5 1 0 1 0", "line 1: step 1, which adds clause 5, fails: its hints end with no conflict"),
        ("5 1 0 1 2 0\n6 0 3 4 0", "line 2: step 2, which adds clause 6, fails: its hint 3 is not"),
        ("5 1 0 1 2 0\n5 d 3 0\n6 0 5 3 4 0", "its hint 3 is no clause, or was deleted"),
        ("5 1 0 5 0", "its hint 5 is no clause"),
        ("4 1 0 1 2 0", "its number is in use"),
        ("5 0 0", "no conflict"),
        ("5 1 0 -3 1 0", "it is not resolved with clause 4"),
        ("5 1 0 -3 1 -3 1 0", "it is not resolved with clause 4"),
        ("5 1 0 -3 1 -4 0", "its hints for clause 4 end with no conflict"),
        ("5 3 0 0\n6 -3 0 0", "step 2"),
        ("5 1 0 1 2 0\n", "the proof ends after 1 step, without the empty clause"),
        ("5 1 0 1 2 0\n6 0 5 3 4", "line 2: the file is cut short"),
        ("5 1 0 1 2x 0", "expected a whole number"),
        ("5 18446744073709551617 0 1 2 0", "at most 18 digits"),
        ("5 4294967297 0 1 2 0", "the limit is 20000000 variables"),
        ("a\x0a\x02\x00\x02\x04\x00z", "byte 7: expected `a` or `d`"),
        ("", "ends after 0 steps"),
    ] {
        let found = check(SQUARE, proof.as_bytes()).unwrap_err();
        assert!(found.contains(error), "{proof}: {found}");
    }
}

#[test]
fn a_stray_zero_or_a_wrong_header_is_not_an_empty_clause() {
    for (cnf, error) in [
        ("p cnf 1 1\n1 0\n0\n", "line 3: the header says 1 clause, but there are more"),
        ("p cnf 1 2\n1 0\n", "the header says 2 clauses, but there are 1"),
        ("p cnf 1 1\n1 0\n%\n0\n", "without the empty clause"),
        ("p cnf 1 1\n2 0\n", "the header says 1 variable, but here is the literal 2"),
        ("p cnf 1 1\n1", "cut short"),
        ("p wcnf 1 1\n1 1 0\n", "expected the header"),
        ("1 0\n", "expected the header"),
    ] {
        let found = check(cnf, b"").unwrap_err();
        assert!(found.contains(error), "{cnf}: {found}");
    }
}

/// Random steps are offered until many are accepted. None may make the clauses unsatisfiable.
#[test]
fn no_accepted_step_loses_every_solution() {
    const VARIABLES: i32 = 4;
    let is_satisfiable = |clauses: &Clauses| {
        let holds =
            |bits: i32, literal: i32| (bits >> (literal.abs() - 1) & 1 == 1) == (literal > 0);
        (0..1 << VARIABLES).any(|bits| {
            clauses.iter().all(|(_, all)| all.iter().any(|&literal| holds(bits, literal)))
        })
    };
    let literals = (-VARIABLES..=VARIABLES).filter(|&literal| literal != 0).collect_vec();
    let (random, mut with_partners) = (&mut Pcg64::seed_from_u64(1), 0);
    for _ in 0..300 {
        let clause = |random: &mut Pcg64, least: usize| {
            (0..random.random_range(least..=3))
                .map(|_| *literals.choose(random).unwrap())
                .collect_vec()
        };
        let mut clauses = Clauses::default();
        (0..6).for_each(|_| clauses.push(&clause(random, 2)).unwrap());
        if !is_satisfiable(&clauses) {
            continue;
        }
        for id in 100..400 {
            let ids = clauses.iter().map(|(id, _)| id).sorted().collect_vec();
            let hint =
                |random: &mut Pcg64| ids.choose(random).unwrap() * [1, -1].choose(random).unwrap();
            let hints = (0..random.random_range(0..5)).map(|_| hint(random)).collect_vec();
            let step = format!(
                "{id} {} 0 {} 0",
                clause(random, 0).iter().join(" "),
                hints.iter().join(" ")
            );
            if let Ok(_) | Err(Rejection::Unfinished(_)) =
                lrat::check(&mut clauses, &mut step.as_bytes())
            {
                assert!(is_satisfiable(&clauses), "{step}");
                with_partners += usize::from(hints.first().is_some_and(|&hint| hint < 0));
                if ids.len() > 8 {
                    clauses.remove(*ids.choose(random).unwrap());
                }
            }
        }
    }
    assert!(with_partners > 1000, "{with_partners}");
}

type Edges = BTreeSet<(usize, usize)>;

/// Whether the edges split into some of the copies, by trying every way.
fn splits(edges: &Edges, copies: &BTreeSet<Edges>) -> bool {
    let Some(first) = edges.first() else { return true };
    let mut fitting = copies.iter().filter(|copy| copy.contains(first) && copy.is_subset(edges));
    fitting.any(|copy| splits(&(edges - copy), copies))
}

/// The blocks that a solver finds for the formula, if it finds any.
fn solve(encoding: &Encoding) -> Option<Vec<Vec<i64>>> {
    let mut solver = BasicSolver::default();
    let variables = (0..encoding.variables()).map(|_| solver.new_var_default()).collect_vec();
    let literal = |number: i32| Lit::new(variables[number.unsigned_abs() as usize - 1], number > 0);
    encoding.clauses(&mut |clause| {
        solver.add_clause_reuse(&mut clause.iter().copied().map(literal).collect());
    });
    (solver.solve_limited(&[]) == lbool::TRUE).then(|| {
        let held = |copy, cell| {
            let holds =
                |&vertex: &usize| solver.value_lit(literal(encoding.holds(copy, cell, vertex)));
            (0..encoding.vertices).find(|vertex| holds(vertex) == lbool::TRUE).unwrap() as i64
        };
        let block = |copy| (0..encoding.shape.order()).map(|cell| held(copy, cell)).collect();
        (0..encoding.copies).map(block).collect()
    })
}

#[test]
fn the_encoding_agrees_with_brute_force() {
    let random = &mut Pcg64::seed_from_u64(2);
    let some_graph = |random: &mut Pcg64, order: usize, size: usize| {
        let mut pairs = (0..order as i64).array_combinations().collect_vec();
        pairs.shuffle(random);
        Graph::listed("shape", order, &pairs[..size]).unwrap()
    };
    // How often a design exists or not, in a complete graph or another host
    let mut seen = [[0; 2]; 2];
    for _ in 0..1500 {
        let vertices = random.random_range(3..=6);
        let (cells, all) = (random.random_range(2..=vertices), vertices * (vertices - 1) / 2);
        let size = random.random_range(1..=cells * (cells - 1) / 2);
        let pairs = if random.random() { all } else { size * random.random_range(1..=all / size) };
        if pairs % size != 0 || pairs / size > 5 {
            continue;
        }
        let (shape, host) = (some_graph(random, cells, size), some_graph(random, vertices, pairs));
        let copy = |block: Vec<usize>| {
            let ends = shape.edges().iter().map(|&(a, b)| (block[a], block[b]));
            ends.map(|(u, v)| (u.min(v), u.max(v))).collect()
        };
        let copies = (0..vertices).permutations(cells).map(copy).collect();
        let exists = splits(&host.edges().iter().copied().collect(), &copies);
        let encoding = Encoding::new(shape.clone(), vertices, Some(host.clone())).unwrap();
        let found = solve(&encoding);
        assert_eq!(found.is_some(), exists, "{encoding:?}");
        let (kind, host) = (Kind::Decomposition, Some(host));
        let terms = Terms { kind, shape, vertices, host, lambda: 1, classes: None };
        if let Some(blocks) = found {
            design(&terms, blocks.iter().map(Vec::as_slice)).unwrap();
        }
        seen[usize::from(pairs == all)][usize::from(exists)] += 1;
    }
    assert!(seen.as_flattened().iter().all(|&count| count >= 15), "{seen:?}");
}
