//! A choice of base blocks whose images are as many as the design needs: as a problem for the
//! annealer, and then as a design.
//!
//! A plan is made only if its edges can be matched one to one with classes that they could cover.
//! That rules out most hopeless symmetries before any time is spent on them.

use std::collections::BTreeSet;
use std::fmt;
use std::hash::Hash;

use itertools::Itertools;
use rand::seq::IndexedRandom;

use super::action::{Action, after, inverse, order};
use super::base::{Base, Link};
use super::sets::Classes;
use crate::search::Random;
use crate::search::local::{Claim, MOST_VALUES, Problem, Row, Variable};
use crate::topics::designs::Shape;

/// The most cells that a search fills.
pub const MOST_CELLS: usize = 160;

/// How often a base block may fail to fit before the plan is given up.
const PATIENCE: usize = 30;

pub struct Plan<'a> {
    pub action: &'a Action,
    pub bases: Vec<&'a Base>,
    /// For each class, the classes to which its link can move, with others making way in turn.
    exchanges: Vec<Classes>,
    /// The link that the matching gives to each class.
    owners: Vec<Option<&'a Link>>,
}

impl<'a> Plan<'a> {
    /// Draws base blocks until they have `copies` images, those with many images mostly first.
    pub fn draw(
        action: &'a Action,
        kinds: &'a [Base],
        copies: usize,
        random: &mut Random,
    ) -> Option<Self> {
        let by_images = kinds.iter().into_group_map_by(|base| base.images);
        let counts = by_images.keys().copied().sorted().collect_vec();
        let (mut bases, mut wanted, mut failures) = (Vec::new(), copies, 0);
        let mut owners = vec![None; action.sizes.len()];
        while wanted > 0 && failures < PATIENCE {
            let fitting = counts.iter().filter(|&&images| images <= wanted);
            let tickets = fitting.flat_map(|images| vec![images; *images]).collect_vec();
            let base = *by_images[tickets.choose(random)?].choose(random)?;
            let mut extended = owners.clone();
            let unvisited = || vec![true; action.sizes.len()];
            if base.links.iter().all(|link| augment(link, &mut extended, &mut unvisited())) {
                (owners, wanted) = (extended, wanted - base.images);
                bases.push(base);
            } else {
                failures += 1;
            }
        }
        bases.sort_by_key(|base| std::cmp::Reverse(base.images));
        let plan =
            (wanted == 0).then(|| Self { action, bases, exchanges: exchanges(&owners), owners });
        plan.filter(|plan| plan.cells() <= MOST_CELLS)
    }

    /// Whether each vertex that the group fixes can get its degree. It has the same cell in all the
    /// images of a base block, or else is in none of them.
    pub fn suits_fixed_points(&self, shape: &Shape) -> bool {
        let (action, degrees) = (self.action, shape.degrees());
        let absent = (shape.order() < action.vertices()).then_some(0);
        let suits = |vertex: usize| {
            let add = |sums: BTreeSet<usize>, base: &&Base| {
                let cells = base.leaders.iter().filter(|(_, domain)| domain >> vertex & 1 == 1);
                let each = cells.map(|&(cell, _)| degrees[cell] * base.images).chain(absent);
                each.unique().flat_map(|ends| sums.iter().map(move |sum| sum + ends)).collect()
            };
            let degree = action.classes[vertex].iter().filter(|&&class| class > 0).count();
            self.bases.iter().fold(BTreeSet::from([0]), add).contains(&degree)
        };
        action.orbits.iter().positions(|orbit| orbit.count_ones() == 1).all(suits)
    }

    /// The classes that a link covers in some matching.
    pub fn classes(&self, link: &Link) -> Classes {
        let is_own = |owner: &Option<&Link>| owner.is_some_and(|owner| std::ptr::eq(owner, link));
        let owner = self.owners.iter().position(is_own).expect("every link is matched") as u8;
        link.classes
            .iter()
            .filter(|&class| self.exchanges[usize::from(class)].contains(owner))
            .collect()
    }

    /// The number of cells that the search must fill.
    pub fn cells(&self) -> usize {
        self.bases.iter().map(|base| base.leaders.len()).sum()
    }

    /// What tells plans apart: for each base block, how its symmetries move the cells, and the
    /// classes within its reach.
    pub fn outline(&self) -> impl Eq + Hash + Clone + use<> {
        let of_base = |base: &&Base| {
            let moves = base.stabiliser.iter().map(|motion| {
                let fixed = (0..).zip(&motion.cells).filter(|(cell, image)| cell == *image).count();
                (order(&motion.cells), fixed)
            });
            let reach: usize = base.links.iter().map(|link| link.classes.iter().count()).sum();
            (moves.sorted().collect_vec(), base.links.len(), reach)
        };
        self.bases.iter().map(of_base).sorted().collect_vec()
    }

    /// A variable for each leader. The items are the classes, and each block's orbits of vertices.
    pub fn problem(&self) -> Problem {
        let action = self.action;
        let room = action.sizes.iter().map(|&size| i16::from(size > 0)).collect();
        let table = |entry: &dyn Fn(usize) -> usize| -> Row {
            std::array::from_fn(|at| if at < action.vertices() { entry(at) as u16 } else { 0 })
        };
        let rows = action.classes.iter().map(|row| table(&|at| row[at].into())).collect();
        let mut problem = Problem { rows, room, variables: Vec::new() };
        for base in &self.bases {
            let (first, items) = (problem.variables.len(), problem.room.len());
            let mut alone = |other: usize, row: Row| {
                let known = problem.rows.iter().position(|known| *known == row);
                let at = known.unwrap_or(problem.rows.len());
                problem.rows.extend(known.is_none().then_some(row));
                Claim { other, rows: [at as u16; MOST_VALUES] }
            };
            let orbit = |at: usize| base.orbit(at).trailing_zeros() as usize;
            let orbits = (0..action.vertices()).map(orbit).unique().collect_vec();
            let places = table(&|at| items + orbits.partition_point(|&least| least < orbit(at)));
            problem.room.resize(items + orbits.len(), 1);
            for (at, &(_, domain)) in (first..).zip(&base.leaders) {
                problem.variables.push(Variable { domain, claims: vec![alone(at, places)] });
            }
            for link in &base.links {
                let (from, to) = (first + link.from, first + link.to);
                let motion = &base.stabiliser[link.motion].vertices;
                let image = |at: usize| usize::from(motion[at]);
                if from == to {
                    let row = table(&|at| action.classes[at][image(at)].into());
                    problem.variables[from].claims.push(alone(from, row));
                } else {
                    let sources = inverse(motion);
                    problem.variables[from].claims.push(Claim { other: to, rows: table(&image) });
                    let rows = table(&|at| sources[at].into());
                    problem.variables[to].claims.push(Claim { other: from, rows });
                }
            }
        }
        problem
    }

    /// Every image of the base blocks whose leaders hold these vertices.
    pub fn develop(&self, values: &[u8]) -> Vec<Vec<u8>> {
        let (mut values, mut blocks) = (values.iter(), Vec::new());
        for base in &self.bases {
            let mut block = vec![0; base.stabiliser[0].cells.len()];
            for (&(cell, _), &vertex) in base.leaders.iter().zip(&mut values) {
                for motion in &base.stabiliser {
                    block[usize::from(motion.cells[cell])] = motion.vertices[usize::from(vertex)];
                }
            }
            let mut used = BTreeSet::new();
            for element in &self.action.elements {
                if !used.contains(element) {
                    used.extend(
                        base.stabiliser.iter().map(|symmetry| after(element, &symmetry.vertices)),
                    );
                    blocks.push(after(element, &block));
                }
            }
        }
        let part = &self.action.part;
        let copy = |image: &'a Vec<u8>| blocks.iter().map(|block| after(image, block));
        part.images.iter().flat_map(copy).chain(part.laid.iter().cloned()).collect()
    }
}

/// The group and the base blocks, in plain words.
impl fmt::Display for Plan<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let alike = self.bases.iter().map(|base| base.stabiliser.len()).dedup_with_count();
        let words = |(count, symmetries): (usize, usize)| {
            let blocks = if count == 1 { "base block" } else { "base blocks" };
            match symmetries {
                1 => format!("{count} {blocks}"),
                _ => format!("{count} {blocks} fixed by a subgroup of order {symmetries}"),
            }
        };
        write!(f, "{}; {}", self.action.description, alike.map(words).format(" and "))
    }
}

/// Kuhn's search for an augmenting path: finds `link` a class, moving other links if need be.
fn augment<'a>(link: &'a Link, owners: &mut [Option<&'a Link>], unvisited: &mut [bool]) -> bool {
    let classes = || link.classes.iter().map(usize::from);
    let free = classes().find(|&class| owners[class].is_none());
    let found = free.or_else(|| {
        classes().find(|&class| {
            std::mem::take(&mut unvisited[class])
                && owners[class].is_some_and(|owner| augment(owner, owners, unvisited))
        })
    });
    found.inspect(|&class| owners[class] = Some(link)).is_some()
}

/// Warshall's closure of "the link that owns this class could take that one".
fn exchanges(owners: &[Option<&Link>]) -> Vec<Classes> {
    let direct = |owner: &Option<&Link>| owner.map(|link| link.classes).unwrap_or_default();
    let mut reach = owners.iter().map(direct).collect_vec();
    for via in 0..reach.len() {
        let onward = reach[via];
        reach.iter_mut().filter(|from| from.contains(via as u8)).for_each(|from| *from |= onward);
    }
    reach
}
