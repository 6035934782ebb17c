//! How promising a partly filled plan is: an estimate of the number of ways to finish it.
//!
//! Were the free vertices dealt out at random, each open class would be covered some expected
//! number of times. The chance that each is covered exactly once grows with the product of those
//! numbers, so the beam favours states whose leftover vertices and leftover classes suit each
//! other. Two corrections count against a free vertex that few open classes reach, and against an
//! orbit of vertices that has taken too many cells of high or of low degree.

use super::action::Action;
use super::schedule::{EDGE, Turn};
use super::sets::{Classes, MOST_CLASSES, members};
use super::state::State;
use crate::search::local::MOST_VALUES;

/// What all the choices in one state have in common.
pub struct Outlook<'a> {
    action: &'a Action,
    turn: &'a Turn,
    state: &'a State,
    free: [u8; MOST_VALUES],
    count: usize,
    /// How often each class would be covered, were this turn's vertex still free.
    expected: [i32; MOST_CLASSES],
    /// The chance of each pair of free vertices to be an inner edge, in units of [`EDGE`].
    per_pair: i32,
    /// The chance of each free vertex to be the far end of one edge from a filled cell.
    per_vertex: i32,
    /// Each free vertex's share of the open classes; 1 on average.
    loads: [f32; MOST_VALUES],
    /// The product of the loads, one from each orbit.
    evenness: f64,
}

impl<'a> Outlook<'a> {
    pub fn new(action: &'a Action, turn: &'a Turn, state: &'a State, spans: bool) -> Self {
        let (mut free, count) = ([0; MOST_VALUES], state.free.count_ones() as usize);
        free.iter_mut().zip(members(state.free)).for_each(|(slot, vertex)| *slot = vertex as u8);
        let size = turn.orbits[turn.domain.trailing_zeros() as usize].count_ones() as i32;
        let left = (count as i32 - size).max(1);
        let per_pair = 2 * turn.inner * EDGE / (left * (left - size).max(1));
        let mut outlook = Self {
            action,
            turn,
            state,
            free,
            count,
            expected: turn.elsewhere,
            per_pair,
            per_vertex: EDGE / left,
            loads: [1.0; MOST_VALUES],
            evenness: 1.0,
        };
        outlook.expect();
        if spans && turn.inner > 0 {
            outlook.load();
        }
        outlook
    }

    /// The class of the pair from each filled cell on the frontier to each vertex.
    fn frontier(&self) -> impl Iterator<Item = &'a [u8; MOST_CLASSES]> + use<'a> {
        let (classes, chosen) = (&self.action.classes, &self.state.chosen);
        self.turn.frontier.iter().map(move |&when| &classes[usize::from(chosen[when])])
    }

    fn expect(&mut self) {
        let (mut rest, mut expected) = (self.state.free, self.expected);
        for (at, &vertex) in self.free[..self.count].iter().enumerate() {
            let (orbit, classes) = self.around(vertex.into());
            if rest & orbit != 0 {
                rest &= !orbit;
                let amount = self.per_pair * orbit.count_ones() as i32;
                if orbit.is_power_of_two() {
                    add(
                        &mut expected,
                        classes,
                        self.free[at + 1..self.count].iter().copied(),
                        amount,
                    );
                } else {
                    add(&mut expected, classes, members(rest).map(|other| other as u8), amount);
                }
            }
        }
        for classes in self.frontier() {
            add(&mut expected, classes, self.free[..self.count].iter().copied(), self.per_vertex);
        }
        self.expected = expected;
    }

    fn around(&self, vertex: usize) -> (u128, &'a [u8; MOST_CLASSES]) {
        (self.turn.orbits[vertex], &self.action.classes[vertex])
    }

    /// Each open class shares one unit among the pairs that could cover it.
    fn load(&mut self) {
        let mut shares = [0.0; MOST_CLASSES];
        (self.state.open & self.turn.reachable).iter().map(usize::from).for_each(|class| {
            shares[class] = 1.0 / self.expected[class].max(1) as f32;
        });
        let (free, mut leaders, mut total) = (&self.free[..self.count], 0, 0.0);
        let first_of_orbit =
            |&vertex: &usize| self.turn.orbits[vertex].trailing_zeros() == vertex as u32;
        let firsts = free.iter().map(|&vertex| usize::from(vertex)).filter(first_of_orbit);
        for vertex in firsts.clone() {
            let classes = &self.action.classes[vertex];
            let share = |other: u8| shares[usize::from(classes[usize::from(other)])];
            let inner: f32 = free.iter().map(|&other| share(other)).sum();
            let ends = self.turn.frontier.iter().map(|&when| self.state.chosen[when]);
            let mut outer = 0.0;
            for end in ends {
                let orbit = self.turn.orbits[usize::from(end)];
                let sum: f32 = members(orbit).map(|image| share(image as u8)).sum();
                outer += sum / orbit.count_ones() as f32;
            }
            let load = inner * self.per_pair as f32 + outer * self.per_vertex as f32 + 1e-4;
            (self.loads[vertex], leaders, total) = (load, leaders + 1, total + load);
        }
        for vertex in firsts {
            self.loads[vertex] *= leaders as f32 / total;
            self.evenness *= f64::from(self.loads[vertex]);
        }
    }

    /// The estimate after choosing `vertex`, on a rising scale; `None` if a class is out of reach.
    pub fn promise(&self, vertex: usize, open: Classes, strain: f64) -> Option<u32> {
        let (mut expected, (orbit, classes)) = (self.expected, self.around(vertex));
        let change = self.turn.onward * self.per_vertex - self.per_pair * orbit.count_ones() as i32;
        let images = || members(orbit).map(|image| image as u8);
        add(&mut expected, classes, self.free[..self.count].iter().copied(), change);
        add(&mut expected, classes, images(), -change);
        self.frontier().for_each(|classes| add(&mut expected, classes, images(), -self.per_vertex));
        let times = |class: u8| f64::from(expected[usize::from(class)]) / f64::from(EDGE);
        let product: f64 = (open & self.turn.reachable).iter().map(times).product();
        // Without this vertex the other loads are scaled afresh, which the exponential allows for.
        let load = f64::from(self.loads[orbit.trailing_zeros() as usize]);
        let evenness = self.evenness / load;
        let estimate = product * evenness * evenness * libm::exp(2.0 * (load - 1.0) - strain);
        (product > 0.0).then_some((estimate.to_bits() >> 32) as u32)
    }
}

fn add(
    expected: &mut [i32; MOST_CLASSES],
    classes: &[u8; MOST_CLASSES],
    vertices: impl Iterator<Item = u8>,
    amount: i32,
) {
    vertices.for_each(|vertex| {
        let sum = &mut expected[usize::from(classes[usize::from(vertex)])];
        *sum = sum.wrapping_add(amount);
    });
}
