//! A group of permutations of the vertices, and its orbits on pairs.
//!
//! Blocks that a group permutes cover every pair once exactly when their base blocks cover every
//! *class*, an orbit of pairs, once.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use super::sets::MOST_CLASSES;
use crate::diagnostic::counted;
use crate::search::local::Values;
use crate::topics::designs::Shape;

/// The image of each point. There are no more points than [`Values`] has bits.
pub type Permutation = Vec<u8>;

pub fn permutation(points: usize, image: impl Fn(usize) -> usize) -> Permutation {
    (0..points).map(|point| image(point) as u8).collect()
}

/// First `inner`, then `outer`.
pub fn after(outer: &[u8], inner: &[u8]) -> Permutation {
    inner.iter().map(|&point| outer[usize::from(point)]).collect()
}

pub fn inverse(element: &[u8]) -> Permutation {
    (0..element.len() as u8).sorted_by_key(|&point| element[usize::from(point)]).collect()
}

/// The least power that is the identity.
pub fn order(element: &[u8]) -> usize {
    let cycle = |start: u8| {
        let next = |&point: &u8| Some(element[usize::from(point)]).filter(|&next| next != start);
        std::iter::successors(Some(start), next).count()
    };
    element.iter().copied().map(cycle).fold(1, num_integer::lcm)
}

/// A group as a list, with the identity first.
pub struct Action {
    /// The group and how it acts, in plain words.
    pub description: String,
    pub elements: Vec<Permutation>,
    pub part: Part,
    /// The class of each pair. Class 0 holds the loops and the pairs outside the part. Any byte
    /// indexes a row, which spares the inner loops their bounds checks.
    pub classes: Vec<[u8; MOST_CLASSES]>,
    /// The number of pairs in each class; 0 for class 0.
    pub sizes: Vec<usize>,
    /// The orbit of each vertex.
    pub orbits: Vec<Values>,
    /// The vertices whose orbits can be turned and exchanged without changing the problem.
    pub alike: Values,
}

/// How the pairs that are searched make up the complete graph.
pub struct Part {
    /// Permutations that carry them onto each isomorphic part.
    pub images: Vec<Permutation>,
    /// Blocks laid down beforehand, which cover all other pairs.
    pub laid: Vec<Vec<u8>>,
}

impl Action {
    /// A group that acts on the whole complete graph; `None` if it has too many classes.
    pub fn new(description: String, elements: Vec<Permutation>) -> Option<Self> {
        let part = Part { images: vec![elements[0].clone()], laid: Vec::new() };
        let action = Self::on_part(description, elements, part, |_, _| true)?;
        let is_free = |orbit: &&Values| orbit.count_ones() as usize == action.elements.len();
        let alike = action.orbits.iter().filter(is_free).fold(0, |all, orbit| all | orbit);
        Some(Self { alike, ..action })
    }

    /// A group that preserves the graph `joined`, the only one that is searched.
    pub fn on_part(
        description: String,
        elements: Vec<Permutation>,
        part: Part,
        joined: impl Fn(usize, usize) -> bool,
    ) -> Option<Self> {
        let vertices = elements[0].len();
        let (mut classes, mut sizes) = (vec![[0; MOST_CLASSES]; vertices], vec![0]);
        for [a, b] in (0..vertices).array_combinations() {
            if classes[a][b] == 0 && joined(a, b) {
                let (class, mut size) = (u8::try_from(sizes.len()).ok()?, 0);
                for element in &elements {
                    let (a, b) = (usize::from(element[a]), usize::from(element[b]));
                    size += usize::from(classes[a][b] == 0);
                    (classes[a][b], classes[b][a]) = (class, class);
                }
                sizes.push(size);
            }
        }
        let orbit = |at: usize| elements.iter().fold(0, |orbit, element| orbit | 1 << element[at]);
        let orbits = (0..vertices).map(orbit).collect();
        Some(Self { description, elements, part, classes, sizes, orbits, alike: 0 })
    }

    /// A group on the pairs that some blocks leave; `None` unless it preserves those.
    pub fn beside(
        group: &str,
        elements: Vec<Permutation>,
        laid: Vec<Vec<u8>>,
        shape: &Shape,
    ) -> Option<Self> {
        let pair = |points: &[u8], (a, b): (usize, usize)| {
            (usize::from(points[a].min(points[b])), usize::from(points[a].max(points[b])))
        };
        let edges = shape.edges();
        let covered: BTreeSet<(usize, usize)> =
            iproduct!(&laid, &edges).map(|(block, &edge)| pair(block, edge)).collect();
        let mut images = iproduct!(&elements, &covered).map(|(element, &two)| pair(element, two));
        if !images.all(|image| covered.contains(&image)) {
            return None;
        }
        let description =
            format!("{group}, beside {} laid down first", counted(laid.len(), "block"));
        let part = Part { images: vec![elements[0].clone()], laid };
        Self::on_part(description, elements, part, |a, b| !covered.contains(&(a, b)))
    }

    pub fn vertices(&self) -> usize {
        self.classes.len()
    }

    /// The number of pairs that are searched.
    pub fn pairs(&self) -> usize {
        self.sizes.iter().sum()
    }
}
