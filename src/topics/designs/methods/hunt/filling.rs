//! A plan as a tree for the beam: each level puts a vertex in one more cell. No state uses a class
//! twice, or a vertex twice in one block.

use std::hash::BuildHasher;

use itertools::Itertools;
use rand::Rng;
use rustc_hash::FxBuildHasher;

use super::balance::Balance;
use super::outlook::Outlook;
use super::plan::{MOST_CELLS, Plan};
use super::schedule::{self, Turn};
use super::sets::{Classes, members};
use super::state::State;
use crate::search::Random;
use crate::search::beam::Tree;
use crate::search::local::{MOST_VALUES, Values};
use crate::topics::designs::Shape;

pub struct Filling<'a> {
    plan: &'a Plan<'a>,
    turns: Vec<Turn>,
    /// For a shape that spans and has cells of unequal degree.
    balance: Option<Balance>,
    spans: bool,
    /// The first turns are taken at random, by hashing with `salt`, so that no two runs are alike.
    pub random_turns: usize,
    salt: u64,
}

impl<'a> Filling<'a> {
    pub fn new(plan: &'a Plan, shape: &Shape, random: &mut Random) -> Self {
        let degrees = shape.degrees();
        let turns = schedule::turns(plan, &degrees, random);
        let spans = shape.order() == plan.action.vertices();
        let balance = (spans && !degrees.iter().all_equal()).then(|| Balance::new(plan, &turns));
        let (salt, random_turns) = (random.next_u64(), 3 + random.next_u32() as usize % 4);
        Self { plan, turns, balance, spans, random_turns, salt }
    }

    /// The vertex of each leader, in the plan's order.
    pub fn values(&self, state: &State) -> Vec<u8> {
        let pairs = self.turns.iter().map(|turn| turn.leader).zip(state.chosen);
        pairs.sorted().map(|(_, vertex)| vertex).collect()
    }

    fn all_vertices(&self) -> Values {
        Values::MAX >> (MOST_VALUES - self.plan.action.vertices())
    }

    /// The classes left open if `vertex` is chosen, unless it would cover one that it may not.
    fn cover(&self, state: &State, depth: usize, vertex: usize) -> Option<Classes> {
        let (turn, classes) = (&self.turns[depth], &self.plan.action.classes[vertex]);
        let mut open = state.open;
        let fits = turn.edges.iter().all(|(when, motion)| {
            let other = if *when == depth { vertex } else { state.chosen[*when].into() };
            let class = classes[usize::from(motion[other])];
            turn.allowed.contains(class) && open.remove(class)
        });
        fits.then_some(open)
    }
}

impl Tree for Filling<'_> {
    type State = State;

    fn depth(&self) -> usize {
        self.turns.len()
    }

    fn root(&self) -> State {
        let action = self.plan.action;
        let open = (1..action.sizes.len()).map(|class| class as u8).collect();
        State { chosen: [0; MOST_CELLS], free: self.all_vertices(), open, alike: action.alike }
    }

    fn choices(&self, state: &State, depth: usize, mut offer: impl FnMut(u8, u32)) {
        let turn = &self.turns[depth];
        // Of the interchangeable vertices, the least stands for all.
        let spare = state.alike & state.alike.wrapping_sub(1);
        let (mut outlook, mut ledger) = (None, None);
        for vertex in members(state.free & turn.domain & !spare) {
            let Some(open) = self.cover(state, depth, vertex) else { continue };
            let strain = self.balance.as_ref().map_or(Some(0.0), |balance| {
                let ledger =
                    ledger.get_or_insert_with(|| balance.ledger(&self.turns, state, depth));
                balance.strain(ledger, turn, depth, vertex)
            });
            let Some(strain) = strain else { continue };
            let outlook = outlook
                .get_or_insert_with(|| Outlook::new(self.plan.action, turn, state, self.spans));
            let Some(promise) = outlook.promise(vertex, open, strain) else { continue };
            let lot = || FxBuildHasher.hash_one((self.salt, &state.chosen[..depth], vertex)) as u32;
            // Left to the estimate alone, a beam through many blocks fills with states that are alike.
            let blur = if self.plan.bases.len() > 2 { (lot() >> 12) * 3 / 2 } else { 0 };
            offer(vertex as u8, if depth < self.random_turns { lot() } else { promise + blur });
        }
    }

    fn child(&self, state: &State, depth: usize, choice: u8) -> State {
        let (turn, vertex) = (&self.turns[depth], usize::from(choice));
        let mut chosen = state.chosen;
        chosen[depth] = choice;
        State {
            chosen,
            free: if turn.ends_block {
                self.all_vertices()
            } else {
                state.free & !turn.orbits[vertex]
            },
            open: self.cover(state, depth, vertex).expect("the choice was offered"),
            alike: state.alike & !self.plan.action.orbits[vertex],
        }
    }
}
