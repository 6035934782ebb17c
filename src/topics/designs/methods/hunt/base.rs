//! Kinds of base block. A block may have a symmetry of its own: a subgroup that moves its vertices
//! as automorphisms of the shape move its cells. Then one cell of each orbit decides the rest, and
//! the block has fewer images.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::action::{Action, Permutation, after, order};
use super::automorphisms::Automorphisms;
use super::sets::{Classes, members};
use crate::search::Random;
use crate::search::local::Values;
use crate::topics::designs::Shape;

/// How many pairs of generators are drawn in looking for kinds.
const DRAWS: usize = 600;

/// A permutation of the vertices, and the automorphism of the shape that goes with it.
#[derive(Clone)]
pub struct Motion {
    pub vertices: Permutation,
    pub cells: Permutation,
}

pub struct Base {
    /// The block's own symmetries, with the identity first.
    pub stabiliser: Vec<Motion>,
    /// The number of its images under the group.
    pub images: usize,
    /// The first cell of each orbit, and the vertices that it may hold.
    pub leaders: Vec<(usize, Values)>,
    /// One edge from each orbit.
    pub links: Vec<Link>,
}

/// An edge from the leader `from` to the image of the leader `to` under a motion.
pub struct Link {
    pub from: usize,
    pub to: usize,
    pub motion: usize,
    /// The classes that it could cover.
    pub classes: Classes,
}

/// A sample of the kinds of base block with at most `copies` images.
pub fn kinds(
    action: &Action,
    shape: &Shape,
    by_order: &Automorphisms,
    copies: usize,
    random: &mut Random,
) -> Vec<Base> {
    let movers: Vec<(&Permutation, &Vec<Permutation>)> = (action.elements.iter())
        .filter_map(|element| Some((element, by_order.get(&order(element))?)))
        .collect();
    // Rare orders, such as that of a lone involution, are drawn as often as common ones.
    let movers = movers.into_iter().into_group_map_by(|(element, _)| order(element));
    let movers: Vec<_> = movers.into_iter().sorted().map(|(_, alike)| alike).collect();
    let motion = |random: &mut Random| {
        let &(vertices, matches) = movers.choose(random)?.choose(random)?;
        Some(Motion { vertices: vertices.clone(), cells: matches.choose(random)?.clone() })
    };
    let mut subgroups = BTreeSet::new();
    for _ in 0..DRAWS {
        let generators = (0..random.random_range(1..=2)).filter_map(|_| motion(random));
        subgroups.extend(generate(&generators.collect_vec()));
    }
    let motions = |subgroup: BTreeMap<_, _>| {
        subgroup.into_iter().map(|(vertices, cells)| Motion { vertices, cells }).collect_vec()
    };
    (subgroups.into_iter().map(motions))
        .filter(|stabiliser| action.elements.len() <= copies * stabiliser.len())
        .filter_map(|stabiliser| Base::new(action, shape, stabiliser))
        .collect()
}

/// The subgroup, unless the generators pair one permutation of the vertices with two of the cells.
fn generate(generators: &[Motion]) -> Option<BTreeMap<Permutation, Permutation>> {
    let (mut subgroup, mut pending) = (BTreeMap::new(), generators.to_vec());
    while let Some(Motion { vertices, cells }) = pending.pop() {
        match subgroup.get(&vertices) {
            Some(known) if *known != cells => return None,
            Some(_) => {}
            None => {
                pending.extend(generators.iter().map(|generator| Motion {
                    vertices: after(&generator.vertices, &vertices),
                    cells: after(&generator.cells, &cells),
                }));
                subgroup.insert(vertices, cells);
            }
        }
    }
    Some(subgroup)
}

impl Base {
    /// `None` if no block can have this stabiliser.
    fn new(action: &Action, shape: &Shape, stabiliser: Vec<Motion>) -> Option<Self> {
        let fixing = |point: usize, side: fn(&Motion) -> &Permutation| {
            stabiliser
                .iter()
                .positions(|motion| usize::from(side(motion)[point]) == point)
                .collect()
        };
        let of_cells: Vec<Vec<usize>> =
            (0..shape.order()).map(|cell| fixing(cell, |motion| &motion.cells)).collect();
        let of_vertices: Vec<Vec<usize>> =
            (0..action.vertices()).map(|at| fixing(at, |motion| &motion.vertices)).collect();
        // A cell and its vertex are fixed by the same motions.
        let domain = |cell: usize| -> Values {
            of_vertices.iter().positions(|fixers| *fixers == of_cells[cell]).map(|at| 1 << at).sum()
        };
        let mut places = vec![None; shape.order()];
        let mut leaders = Vec::new();
        for cell in 0..shape.order() {
            if places[cell].is_none() {
                let rivals = of_cells.iter().filter(|&fixers| *fixers == of_cells[cell]).count();
                if (domain(cell).count_ones() as usize) < rivals {
                    return None;
                }
                for (at, motion) in stabiliser.iter().enumerate() {
                    places[usize::from(motion.cells[cell])].get_or_insert((leaders.len(), at));
                }
                leaders.push((cell, domain(cell)));
            }
        }
        let images = action.elements.len() / stabiliser.len();
        let mut base = Self { stabiliser, images, leaders, links: Vec::new() };
        let (neighbours, mut seen) = (shape.neighbours(), BTreeSet::new());
        for (from, &(cell, _)) in base.leaders.iter().enumerate() {
            for &neighbour in &neighbours[cell] {
                let before = seen.len();
                seen.extend(base.stabiliser.iter().map(|motion| {
                    let (a, b) = (motion.cells[cell], motion.cells[neighbour]);
                    (a.min(b), a.max(b))
                }));
                if seen.len() > before {
                    let (to, motion) = places[neighbour]?;
                    let mut link = Link { from, to, motion, classes: Classes::default() };
                    link.classes = base.reach(action, &link, (seen.len() - before) * images);
                    base.links.push(link);
                }
            }
        }
        base.links.iter().all(|link| link.classes.iter().next().is_some()).then_some(base)
    }

    /// The classes of `size` pairs on which a link can lie.
    fn reach(&self, action: &Action, link: &Link, size: usize) -> Classes {
        let domain = |leader: usize| members(self.leaders[leader].1);
        let image = &self.stabiliser[link.motion].vertices;
        let mut reached = vec![false; action.sizes.len()];
        for a in domain(link.from) {
            let mut mark = |b: usize| {
                reached[usize::from(action.classes[a][usize::from(image[b])])] = true;
            };
            if link.from == link.to {
                mark(a);
            } else {
                let orbit = self.orbit(a);
                domain(link.to).filter(|b| orbit >> b & 1 == 0).for_each(mark);
            }
        }
        let fits = |&class: &usize| reached[class] && action.sizes[class] == size;
        (0..reached.len()).filter(fits).map(|class| class as u8).collect()
    }

    /// The images of a vertex under the stabiliser.
    pub fn orbit(&self, vertex: usize) -> Values {
        self.stabiliser.iter().fold(0, |orbit, motion| orbit | 1 << motion.vertices[vertex])
    }
}
