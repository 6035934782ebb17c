//! Hamilton paths that together take every colour once, by Pósa's rotations.
//!
//! A rotation reverses one end of a path, and so trades one edge for another. Each colour is held
//! by at most one edge. An edge that holds none is *loose*, and there are as many loose edges as
//! *missing* colours. A move trades away a loose edge or brings in a missing colour, so their
//! number cannot grow, except by a rare kick.

use itertools::Itertools;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::frame::pick;
use super::plane::{Colour, NO_COLOUR};
use crate::search::Random;

/// One move in this many is a rotation at random, which frees a walk that is trapped.
const KICK: usize = 10_000;

pub enum Taker<'a> {
    /// A path through the numbers below `points`. The edge `ab` has the colour at `a * points + b`.
    Path { points: usize, colours: &'a [Colour] },
    /// Any `size` of these colours, of which there are at most 256.
    Hand { size: usize, colours: &'a [Colour] },
}

/// A taker, and the ends of an edge of its path in ascending order, or twice a place in its hand.
type Edge = (u16, u8, u8);

pub struct Rainbow<'a> {
    takers: &'a [Taker<'a>],
    /// Each path's points in order, and each hand's places in its list of colours.
    orders: Vec<Vec<u8>>,
    /// The takers that could have each colour.
    offers: Vec<Vec<u16>>,
    holders: Vec<Option<Edge>>,
    loose: Vec<Edge>,
    /// Every missing colour, and some that were missing once.
    wanted: Vec<Colour>,
}

impl<'a> Rainbow<'a> {
    /// A random start. The takers have as many edges and places as there are colours.
    pub fn new(takers: &'a [Taker<'a>], colours: usize, random: &mut Random) -> Self {
        let mut rainbow = Self {
            takers,
            orders: Vec::new(),
            offers: vec![Vec::new(); colours],
            holders: vec![None; colours],
            loose: Vec::new(),
            wanted: (0..colours as Colour).collect(),
        };
        for (at, taker) in (0..).zip(takers) {
            let (Taker::Path { colours, .. } | Taker::Hand { colours, .. }) = *taker;
            for &colour in colours.iter().filter(|&&colour| colour != NO_COLOUR) {
                let offers = &mut rainbow.offers[usize::from(colour)];
                offers.extend((offers.last() != Some(&at)).then_some(at));
            }
            let (order, edges) = match *taker {
                Taker::Path { points, .. } => {
                    let mut order = (0..points as u8).collect_vec();
                    order.shuffle(random);
                    let edges = order.iter().tuple_windows().map(|(&a, &b)| edge(at, a, b));
                    (order.clone(), edges.collect_vec())
                }
                Taker::Hand { size, .. } => {
                    (vec![0; size], (0..size as u8).map(|place| (at, place, place)).collect())
                }
            };
            rainbow.orders.push(order);
            edges.into_iter().for_each(|edge| rainbow.gain(edge));
        }
        rainbow
    }

    /// Makes at most so many moves, and tells how many colours are still missing.
    pub fn walk(&mut self, moves: u64, random: &mut Random) -> usize {
        for _ in 0..moves {
            match pick(KICK, random) {
                _ if self.loose.is_empty() => break,
                0 => self.kick(random),
                turn if turn % 4 == 0 => self.fetch(random),
                _ => self.shed(random),
            }
        }
        self.loose.len()
    }

    pub fn orders(self) -> Vec<Vec<u8>> {
        self.orders
    }

    fn colour(&self, (taker, a, b): Edge) -> usize {
        let (taker, a, b) = (usize::from(taker), usize::from(a), usize::from(b));
        usize::from(match self.takers[taker] {
            Taker::Path { points, colours } => colours[a * points + b],
            Taker::Hand { colours, .. } => colours[usize::from(self.orders[taker][a])],
        })
    }

    fn gain(&mut self, edge: Edge) {
        let colour = self.colour(edge);
        match self.holders.get_mut(colour) {
            Some(holder @ None) => *holder = Some(edge),
            _ => self.loose.push(edge),
        }
    }

    fn lose(&mut self, edge: Edge) {
        let colour = self.colour(edge);
        if self.holders.get(colour) == Some(&Some(edge)) {
            self.holders[colour] = None;
            self.wanted.push(colour as Colour);
        } else if let Some(at) = self.loose.iter().rposition(|&loose| loose == edge) {
            self.loose.swap_remove(at);
        }
    }

    /// Cuts a path after the place `cut`, and reverses its head or its tail.
    fn rotate(&mut self, taker: u16, cut: usize, head: bool) {
        let at_cut = |order: &[u8]| edge(taker, order[cut], order[cut + 1]);
        self.lose(at_cut(&self.orders[usize::from(taker)]));
        let order = &mut self.orders[usize::from(taker)];
        if head { &mut order[..=cut] } else { &mut order[cut + 1..] }.reverse();
        self.gain(at_cut(&self.orders[usize::from(taker)]));
    }

    fn exchange(&mut self, taker: u16, place: u8, choice: usize) {
        self.lose((taker, place, place));
        self.orders[usize::from(taker)][usize::from(place)] = choice as u8;
        self.gain((taker, place, place));
    }

    /// Trades away a loose edge, or the edge that holds its colour.
    fn shed(&mut self, random: &mut Random) {
        let (at, last) = (pick(self.loose.len(), random), self.loose.len() - 1);
        self.loose.swap(at, last);
        let colour = self.colour(self.loose[last]);
        match self.holders.get_mut(colour) {
            Some(holder @ None) => return *holder = self.loose.pop(),
            Some(Some(holder)) if pick(4, random) > 0 => {
                std::mem::swap(holder, &mut self.loose[last]);
            }
            _ => {}
        }
        let (taker, a, b) = self.loose[last];
        match self.takers[usize::from(taker)] {
            Taker::Path { .. } => {
                let cut = memchr::memchr2(a, b, &self.orders[usize::from(taker)]);
                self.rotate(taker, cut.expect("the edge is on its path"), random.random());
            }
            Taker::Hand { colours, .. } => self.exchange(taker, a, pick(colours.len(), random)),
        }
    }

    /// Brings in a missing colour, if an end of a path that could have it is on such an edge.
    fn fetch(&mut self, random: &mut Random) {
        let at = pick(self.wanted.len(), random);
        let colour = self.wanted[at];
        if self.holders[usize::from(colour)].is_some() {
            self.wanted.swap_remove(at);
            return;
        }
        let Some(&taker) = self.offers[usize::from(colour)].choose(random) else { return };
        let order = &self.orders[usize::from(taker)];
        match self.takers[usize::from(taker)] {
            Taker::Path { points, colours } => {
                let head: bool = random.random();
                let end = usize::from(order[if head { 0 } else { points - 1 }]);
                let row = &colours[end * points..][..points];
                if row.contains(&colour)
                    && let Some(place) = order.iter().position(|&to| row[usize::from(to)] == colour)
                {
                    self.rotate(taker, place - usize::from(head), head);
                }
            }
            Taker::Hand { size, colours } => {
                let choice = colours.iter().position(|&other| other == colour);
                self.exchange(taker, pick(size, random) as u8, choice.expect("it is on offer"));
            }
        }
    }

    fn kick(&mut self, random: &mut Random) {
        let taker = self.loose[pick(self.loose.len(), random)].0;
        if let Taker::Path { points, .. } = self.takers[usize::from(taker)] {
            self.rotate(taker, pick(points - 1, random), random.random());
        }
    }
}

fn edge(taker: u16, a: u8, b: u8) -> Edge {
    (taker, a.min(b), a.max(b))
}
