//! Chooses the frames, so that the colours can be shared out with room to spare.
//!
//! Each bent path, and each subgroup of an even side, needs some of the colours that it has. It
//! makes one *bid* for them all, and a colour is shared in proportion to the bids for it. Bids are
//! tuned, as in Sinkhorn's scaling, until each bidder gets what it needs. The logarithms of the
//! colours' total bids, less each need times the logarithm of its bid, then add up to an *estimate*
//! of the logarithm of the number of ways to deal the colours. Frames are changed to raise it.

use itertools::{Itertools, iproduct};
use rand::RngExt;

use super::frame::{Frame, pick};
use super::inflate::Pair;
use super::plane::{Colour, NO_COLOUR, Plane};
use crate::search::Random;

/// The first and the least *reserve*: the bid of nobody, who gets what is left over. No other bid
/// exceeds 1. Frames change readily under a high reserve, but only a low one tells of a tight fit.
const RESERVES: [f64; 2] = [0.01, 2e-5];
/// A change that lowers the estimate by this much is accepted once in `e` times.
const WARMTH: f64 = 0.7;
/// How often all bids are tuned before a change is believed.
const SWEEPS: usize = 6;

#[derive(Clone)]
pub struct Bidder {
    pub colours: Vec<Colour>,
    pub need: usize,
    bid: f64,
}

impl Bidder {
    fn others(&self, totals: &[f64]) -> impl Iterator<Item = f64> {
        self.colours.iter().map(|&colour| totals[usize::from(colour)])
    }

    /// Moves the bid towards the need, given the others' totals: Newton's method on its logarithm.
    fn tune(&mut self, totals: &[f64]) {
        for _ in 0..8 {
            let before = self.bid;
            let shares = self.others(totals).map(|others| before / (before + others));
            let (got, slope) =
                shares.fold((0.0, 0.0), |(a, b), share| (a + share, b + share * (1.0 - share)));
            let step = ((self.need as f64 - got) / slope).clamp(-1.0, 1.0);
            self.bid = (before * (2.0 + step) / (2.0 - step)).min(1.0);
            if (self.bid - before).abs() < 0.1 * before {
                break;
            }
        }
    }

    fn cost(&self) -> f64 {
        self.need as f64 * libm::log(self.bid)
    }

    /// What it would add to the estimate, if the others kept their bids.
    fn worth(&self, totals: &[f64]) -> f64 {
        log_of_product(self.others(totals).map(|others| 1.0 + self.bid / others)) - self.cost()
    }
}

/// A frame, with a bidder for its rows and one for its columns.
#[derive(Clone)]
pub struct Stall {
    pub frame: Frame,
    pub bidders: [Bidder; 2],
}

#[derive(Clone)]
pub struct Market<'a> {
    plane: &'a Plane,
    pairs: &'a [Pair],
    /// A straight frame for each pair of subspaces, and then the bent ones.
    pub stalls: Vec<Stall>,
    reserve: f64,
    totals: Vec<f64>,
}

impl<'a> Market<'a> {
    pub fn new(plane: &'a Plane, pairs: &'a [Pair], random: &mut Random) -> Self {
        let totals = vec![RESERVES[0]; plane.differences.len()];
        let mut market = Self { plane, pairs, stalls: Vec::new(), reserve: RESERVES[0], totals };
        for at in 0..pairs.len() + plane.bent_tables() {
            market.stalls.push(market.stall(at, market.draw(at, random)));
            market.post(at, 1.0);
        }
        market
    }

    fn draw(&self, at: usize, random: &mut Random) -> Frame {
        match at < self.pairs.len() {
            true => Frame::straight(self.plane, random),
            false => Frame::bent(self.plane, random),
        }
    }

    fn stall(&self, at: usize, frame: Frame) -> Stall {
        Stall { bidders: [0, 1].map(|axis| self.bidder(at, &frame, axis)), frame }
    }

    fn bidder(&self, at: usize, frame: &Frame, axis: usize) -> Bidder {
        let plane = self.plane;
        let (colours, need) = match self.pairs.get(at) {
            None => (frame.colours(plane, axis), plane.side - 1),
            Some(pair) => {
                let subgroup = iproduct!(frame.points(plane, axis), pair[axis].points());
                let colours = subgroup.map(|(odd, &even)| plane.colour(plane.add(odd, even)));
                let colours = colours.filter(|&colour| colour != NO_COLOUR).sorted().dedup();
                (colours.collect(), (plane.side - plane.even_part()) / 4)
            }
        };
        let mut bidder = Bidder { colours, need, bid: 0.3 };
        bidder.tune(&self.totals);
        bidder
    }

    /// Adds a stall's bids to the totals, or with the sign -1 takes them out.
    fn post(&mut self, at: usize, sign: f64) {
        for Bidder { colours, bid, .. } in &self.stalls[at].bidders {
            colours.iter().for_each(|&colour| self.totals[usize::from(colour)] += sign * bid);
        }
    }

    /// Tunes every bid once, which lowers the estimate towards its true value, and returns it.
    fn settle(&mut self) -> f64 {
        for at in 0..self.stalls.len() {
            self.post(at, -1.0);
            self.stalls[at].bidders.iter_mut().for_each(|bidder| bidder.tune(&self.totals));
            self.post(at, 1.0);
        }
        let cost: f64 = self.stalls.iter().flat_map(|stall| &stall.bidders).map(Bidder::cost).sum();
        log_of_product(self.totals.iter().copied()) - cost
    }

    /// A frame for one place that looks good beside the others' bids: near its own, or a new one.
    fn propose(&self, at: usize, random: &mut Random) -> Stall {
        let is_new = random.random();
        let frame = if is_new { self.draw(at, random) } else { self.stalls[at].frame.clone() };
        let mut best = self.stall(at, frame);
        let worth = |stall: &Stall| stall.bidders.iter().map(|each| each.worth(&self.totals)).sum();
        let mut bar: f64 = worth(&best);
        for _ in 0..if best.frame.is_bent() { 1 << pick(9, random) } else { 1 } {
            let mut next = best.clone();
            let changed = next.frame.nudge(self.plane, random);
            for axis in (0..2).filter(|&axis| changed[axis]) {
                next.bidders[axis] = self.bidder(at, &next.frame, axis);
            }
            let value = worth(&next);
            if value > bar + tolerance(random) {
                (best, bar) = (next, value);
            }
        }
        best
    }

    /// Tries another frame in one place. It looks better than it is until the others have raised
    /// their bids, and so it must still look better after that.
    pub fn improve(&mut self, random: &mut Random) {
        let bar = self.settle() + tolerance(random);
        let (at, mut trial) = (pick(self.stalls.len(), random), self.clone());
        trial.post(at, -1.0);
        trial.stalls[at] = trial.propose(at, random);
        trial.post(at, 1.0);
        if (0..SWEEPS).all(|_| trial.settle() > bar) {
            *self = trial;
        }
    }

    pub fn lower_reserve(&mut self) {
        let lower = (0.4 * self.reserve).max(RESERVES[1]);
        self.totals.iter_mut().for_each(|total| *total -= self.reserve - lower);
        self.reserve = lower;
    }

    /// How many colours go to nobody.
    pub fn unsold(&self) -> f64 {
        self.totals.iter().map(|total| self.reserve / total).sum()
    }
}

/// A random loss that a change may make.
fn tolerance(random: &mut Random) -> f64 {
    WARMTH * libm::log(random.random())
}

/// The sum of the logarithms, with few calls of that slow function.
fn log_of_product(factors: impl Iterator<Item = f64>) -> f64 {
    let (mut sum, mut product) = (0.0, 1.0);
    for factor in factors {
        product *= factor;
        if !(1e-200..1e200).contains(&product) {
            (sum, product) = (sum + libm::log(product), 1.0);
        }
    }
    sum + libm::log(product)
}
