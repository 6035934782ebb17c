//! The order in which the beam fills a plan's cells, and what is left to do after each.

use itertools::Itertools;
use rand::seq::SliceRandom;

use super::action::{Permutation, inverse};
use super::base::Base;
use super::plan::Plan;
use super::sets::{Classes, MOST_CLASSES};
use crate::search::Random;
use crate::search::local::Values;

/// One edge, in the whole numbers that count expected edges.
pub const EDGE: i32 = 1 << 18;

/// The filling of one leader.
pub struct Turn {
    /// The leader's number in the plan.
    pub leader: usize,
    pub domain: Values,
    /// The orbit of each vertex under the block's stabiliser.
    pub orbits: Vec<Values>,
    pub ends_block: bool,
    pub degree: i32,
    /// How many cells of the whole design it fills.
    pub weight: i32,
    /// The edges that it completes: the turn of the other end, and the motion of that end.
    pub edges: Vec<(usize, Permutation)>,
    /// The classes that those edges may cover.
    pub allowed: Classes,
    /// For each edge from an earlier cell to a later one, the turn of the earlier.
    pub frontier: Vec<usize>,
    /// The number of edges from this cell to later ones.
    pub onward: i32,
    /// The number of edges between later cells of this block.
    pub inner: i32,
    /// The classes that the frontier, onward and inner edges may cover.
    pub reachable: Classes,
    /// How often all other unfinished edges can be expected to cover each class.
    pub elsewhere: [i32; MOST_CLASSES],
}

pub fn turns(plan: &Plan, degrees: &[usize], random: &mut Random) -> Vec<Turn> {
    let spread = |expected: &mut [i32], classes: Classes| {
        let share = EDGE / classes.iter().count() as i32;
        classes.iter().for_each(|class| expected[usize::from(class)] += share);
    };
    let mut turns = Vec::new();
    for (at, base) in plan.bases.iter().enumerate() {
        let (first, order) = (turns.len(), order(base, random));
        let when = (0..order.len()).sorted_by_key(|&turn| order[turn]).collect_vec();
        let classes = base.links.iter().map(|link| plan.classes(link)).collect_vec();
        let mut later = [0; MOST_CLASSES];
        for link in plan.bases[at + 1..].iter().flat_map(|base| &base.links) {
            spread(&mut later, plan.classes(link));
        }
        let orbits = (0..plan.action.vertices()).map(|vertex| base.orbit(vertex)).collect_vec();
        for (now, &leader) in order.iter().enumerate() {
            let (cell, domain) = base.leaders[leader];
            let size = orbits[domain.trailing_zeros() as usize].count_ones() as usize;
            let mut turn = Turn {
                leader: first + leader,
                domain,
                orbits: orbits.clone(),
                ends_block: now + 1 == order.len(),
                degree: degrees[cell] as i32,
                weight: (size * base.images) as i32,
                edges: Vec::new(),
                allowed: Classes::default(),
                frontier: Vec::new(),
                onward: 0,
                inner: 0,
                reachable: Classes::default(),
                elsewhere: later,
            };
            for (link, &classes) in base.links.iter().zip(&classes) {
                let (from, to) = (when[link.from], when[link.to]);
                let (early, late) = (from.min(to), from.max(to));
                if late == now {
                    let motion = &base.stabiliser[link.motion].vertices;
                    let motion = if from == now { motion.clone() } else { inverse(motion) };
                    turn.edges.push((first + early, motion));
                    turn.allowed |= classes;
                } else if late > now && early == late {
                    spread(&mut turn.elsewhere, classes);
                } else if late > now {
                    turn.reachable |= classes;
                    turn.frontier.extend((early < now).then_some(first + early));
                    turn.onward += i32::from(early == now);
                    turn.inner += i32::from(early > now);
                }
            }
            turns.push(turn);
        }
    }
    turns
}

/// An order of the leaders in which the last cells, which are the hard ones, touch few edges. It
/// is grown backwards from each leader in turn. A cell with only one vertex to hold comes first.
fn order(base: &Base, random: &mut Random) -> Vec<usize> {
    let count = base.leaders.len();
    let mut neighbours = vec![Vec::new(); count];
    for link in base.links.iter().filter(|link| link.from != link.to) {
        neighbours[link.from].push(link.to);
        neighbours[link.to].push(link.from);
    }
    let is_pinned = |leader: usize| base.leaders[leader].1.count_ones() == 1;
    let mut grow = |last: usize| {
        let mut rest = (0..count).collect_vec();
        rest.shuffle(random);
        let mut untouched = neighbours.iter().map(Vec::len).collect_vec();
        let (mut met, mut order, mut edges, mut cost) = (vec![None; count], Vec::new(), 0, 0);
        met[last] = Some(0);
        let rank = |leader: usize, met: &[Option<usize>], untouched: &[usize]| {
            (is_pinned(leader), met[leader].is_none(), untouched[leader], met[leader])
        };
        while let Some(at) = rest.iter().position_min_by_key(|&next| rank(next, &met, &untouched)) {
            let leader = rest.swap_remove(at);
            order.push(leader);
            edges += untouched[leader];
            cost += if order.len() <= count / 2 { edges } else { 0 };
            for &neighbour in &neighbours[leader] {
                untouched[neighbour] -= 1;
                met[neighbour].get_or_insert(order.len());
            }
        }
        (cost, order)
    };
    let best = (0..2 * count).map(|start| grow(start % count)).min_by_key(|&(cost, _)| cost);
    best.into_iter().flat_map(|(_, order)| order).rev().collect()
}
