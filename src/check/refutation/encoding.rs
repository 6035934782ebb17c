//! A formula that is satisfiable exactly if a host splits into copies of a shape.
//!
//! A refutation of a design is only as good as this file. What must hold is that every decomposition,
//! suitably numbered, satisfies every clause. `docs/refutations.md` gives the numbering, and
//! `recheck.py` has a second implementation.

use std::collections::BTreeSet;
use std::fmt::{self, Write};

use itertools::{Itertools, iproduct};

use crate::check::{Graph, Kind, Rejection, Terms};

const MOST_VERTICES: usize = 40;
const MOST_COPIES: usize = 100;

#[derive(Debug, Clone)]
pub struct Encoding {
    pub shape: Graph,
    pub vertices: usize,
    /// `None` for the complete graph.
    pub host: Option<Graph>,
    pub copies: usize,
}

impl Encoding {
    pub fn new(shape: Graph, vertices: usize, host: Option<Graph>) -> Result<Self, Rejection> {
        let terms =
            Terms { kind: Kind::Decomposition, shape, vertices, host, lambda: 1, classes: None };
        terms.are_sound()?;
        let (pairs, edges) = (terms.pairs(), terms.shape.edges().len());
        if !pairs.is_multiple_of(edges) {
            return Err(Rejection::Indivisible { edges, pairs });
        } else if vertices > MOST_VERTICES {
            return Err(Rejection::RefutationTooLarge(MOST_VERTICES, "vertices"));
        } else if pairs / edges > MOST_COPIES {
            return Err(Rejection::RefutationTooLarge(MOST_COPIES, "copies"));
        }
        let host = terms.host.filter(|_| pairs < vertices * (vertices - 1) / 2);
        Ok(Self { shape: terms.shape, vertices, host, copies: pairs / edges })
    }

    pub fn variables(&self) -> usize {
        let (cells, vertices) = (self.shape.order(), self.vertices);
        self.copies * (cells * vertices + vertices * (vertices - 1) / 2)
    }

    /// The variable that says: this cell of this copy holds this vertex.
    pub fn holds(&self, copy: usize, cell: usize, vertex: usize) -> i32 {
        (1 + (copy * self.shape.order() + cell) * self.vertices + vertex) as i32
    }

    /// The variable that says: the vertices `u` and `v` are adjacent in this copy.
    pub fn joins(&self, copy: usize, u: usize, v: usize) -> i32 {
        let (low, high) = (u.min(v), u.max(v));
        self.holds(self.copies, 0, 0) + ((high * (high - 1) / 2 + low) * self.copies + copy) as i32
    }

    /// Gives each clause to `add`, in order.
    pub(super) fn clauses(&self, add: &mut dyn FnMut(&[i32])) {
        let (copies, cells, vertices) = (0..self.copies, 0..self.shape.order(), 0..self.vertices);
        let pairs = vertices.clone().array_combinations().map(|[u, v]| (u, v)).collect_vec();
        let shape = BTreeSet::from_iter(self.shape.edges());
        let host = BTreeSet::from_iter(self.host.as_ref().map_or(&*pairs, Graph::edges));

        // 1. A cell holds exactly one vertex.
        for (copy, cell) in iproduct!(copies.clone(), cells.clone()) {
            one_of(vertices.clone().map(|vertex| self.holds(copy, cell, vertex)), true, add);
        }
        // 2. A vertex is in at most one cell of a copy, and in exactly one if the shape spans.
        for (copy, vertex) in iproduct!(copies.clone(), vertices.clone()) {
            one_of(
                cells.clone().map(|cell| self.holds(copy, cell, vertex)),
                cells == vertices,
                add,
            );
        }
        // 3. An edge of the host is in exactly one copy, and any other pair is in none.
        for pair @ &(u, v) in &pairs {
            let joined = copies.clone().map(|copy| self.joins(copy, u, v));
            match host.contains(pair) {
                true => one_of(joined, true, add),
                false => joined.for_each(|variable| add(&[-variable])),
            }
        }
        // 4. If a cell holds u, then u is joined to v exactly if a neighbouring cell holds v.
        for (copy, cell) in iproduct!(copies.clone(), cells.clone()) {
            let is_near = |&other: &usize| shape.contains(&(cell.min(other), cell.max(other)));
            let near = cells.clone().filter(is_near).collect_vec();
            for (u, v) in iproduct!(vertices.clone(), vertices.clone()).filter(|(u, v)| u != v) {
                let (here, joined) = (self.holds(copy, cell, u), self.joins(copy, u, v));
                let beside = near.iter().map(|&other| self.holds(copy, other, v));
                add(&[-here, -joined].into_iter().chain(beside).collect_vec());
                for &other in near.iter().filter(|&&other| other > cell) {
                    add(&[-here, -self.holds(copy, other, v), joined]);
                }
            }
        }
        // 5. The vertices of a complete graph can be renamed so that copy 0 reads 0, 1, 2, ….
        let is_fixed = self.host.is_none();
        cells.filter(|_| is_fixed).for_each(|cell| add(&[self.holds(0, cell, cell)]));
        // 6. The other copies can be reordered so that the first has the least edge that is left.
        if let Some(&&(u, v)) = host.iter().find(|&&edge| !(is_fixed && shape.contains(edge))) {
            add(&[self.joins(usize::from(is_fixed), u, v)]);
        }
    }

    /// The formula as a DIMACS file.
    pub fn dimacs(&self) -> String {
        let (mut body, mut count) = (String::new(), 0);
        self.clauses(&mut |literals| {
            count += 1;
            _ = writeln!(body, "{} 0", literals.iter().format(" "));
        });
        let variables = self.variables();
        format!("c Satisfiable exactly if there is a {self}\np cnf {variables} {count}\n{body}")
    }
}

/// At most one of the variables is true, and if `required`, exactly one.
fn one_of(variables: impl Iterator<Item = i32>, required: bool, add: &mut dyn FnMut(&[i32])) {
    let variables = variables.collect_vec();
    if required {
        add(&variables);
    }
    variables.iter().array_combinations().for_each(|[a, b]| add(&[-a, -b]));
}

/// `decomposition of K10 by copies of petersen`
impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let host = self.host.as_ref().map_or(format!("K{}", self.vertices), Graph::to_string);
        // A name may have line breaks round its factors, and a DIMACS comment is one line.
        let words = format!("decomposition of {host} by copies of {}", self.shape);
        write!(f, "{}", words.split_whitespace().format(" "))
    }
}
