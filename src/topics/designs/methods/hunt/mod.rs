//! The search for a design: choose a group and base blocks, and fill the base blocks' cells.
//!
//! Plans compete in a tournament. Each round gives every survivor the same effort, and the next
//! gives twice as much to those that came nearest. Every attempt has its own random stream and
//! its steps are charged beforehand, so the outcome is the same on any number of threads.

mod action;
mod automorphisms;
mod balance;
mod base;
mod extension;
mod family;
mod filling;
mod layered;
mod outlook;
mod plan;
mod schedule;
mod sets;
mod state;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use itertools::Itertools;
use rayon::prelude::*;

use crate::search::local::{self, MOST_VALUES};
use crate::search::{Random, beam, random};
use crate::topics::designs::{Design, Shape};
use action::Action;
use base::Base;
pub use family::Family;
use filling::Filling;
use plan::Plan;

/// The most vertices of a design that is searched for.
pub const MOST_VERTICES: usize = MOST_VALUES;

/// The steps for each cell in each round of a tournament. The last bounds a beam's memory.
const EFFORTS: [u64; 12] =
    [128, 256, 512, 1024, 2048, 4096, 8192, 16_384, 32_768, 65_536, 131_072, 262_144];
/// From this effort on, a plan that falls twice as short as the best is dropped.
const TRIAL: u64 = 2048;
/// How many plans are drawn for each group, and how many different ones are kept.
const DRAWS: usize = 40;
const KEPT: usize = 5;
/// A round with fewer plans than this tries them more than once.
const FEWEST_ATTEMPTS: usize = 8;
/// An annealer's step is this many times cheaper than a beam's.
const CHEAPER: u64 = 4;

/// How the cells of the base blocks are filled.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Engine {
    Beam,
    Anneal,
}

impl Engine {
    /// The beam is far better when every block holds every vertex, and annealing when it does not.
    pub fn suiting(shape: &Shape, vertices: usize) -> Self {
        if shape.order() == vertices { Self::Beam } else { Self::Anneal }
    }
}

pub struct Hunt {
    pub shape: Shape,
    /// At most [`MOST_VERTICES`], and such that the shape's edges divide the pairs.
    pub vertices: usize,
    pub seed: u64,
    pub budget: u64,
    pub families: Vec<Family>,
    pub engine: Engine,
    /// Blocks that the design must have. They share no pair, and do not yet cover all.
    pub start: Vec<Vec<u8>>,
}

/// How far a hunt has come.
#[derive(Default)]
pub struct Report {
    pub plans: usize,
    pub steps: u64,
    /// How many pairs of a cell and a vertex were weighed.
    pub proposals: u64,
    /// The best plan of the last round, and its unfilled cells or its clashes.
    pub nearest: Option<(String, usize)>,
    /// A design that is not yet checked, and its plan.
    pub found: Option<(Design, String)>,
}

struct Attempt {
    values: Option<Vec<u8>>,
    short_by: usize,
    proposals: u64,
}

impl Hunt {
    /// Calls `watch` after each round, and ends early unless `go_on`.
    pub fn run(&self, watch: impl Fn(&Report), go_on: impl Fn() -> bool + Sync) -> Report {
        let actions =
            self.families.iter().flat_map(|family| family.actions(&self.shape, self.vertices));
        let actions = actions
            .filter_map(|action| self.beside_start(action))
            .filter(|action| action.pairs() % self.shape.edge_count() == 0)
            .collect_vec();
        let copies = |action: &Action| action.pairs() / self.shape.edge_count();
        let (mut report, automorphisms) = (Report::default(), automorphisms::of(&self.shape));
        for tournament in 0.. {
            let stream = |stage: usize, at: usize| {
                random(self.seed, tournament << 40 | (stage as u64) << 32 | at as u64)
            };
            let kinds = actions.par_iter().enumerate().map(|(at, action)| {
                base::kinds(action, &self.shape, &automorphisms, copies(action), &mut stream(0, at))
            });
            let kinds: Vec<Vec<Base>> = kinds.collect();
            let plans = actions.par_iter().zip(&kinds).enumerate().flat_map_iter(
                |(at, (action, kinds))| {
                    let mut random = stream(1, at);
                    let drawn = (0..DRAWS)
                        .filter_map(|_| Plan::draw(action, kinds, copies(action), &mut random));
                    drawn
                        .unique_by(Plan::outline)
                        .filter(|plan| plan.suits_fixed_points(&self.shape))
                        .sorted_by_key(Plan::cells)
                        .take(KEPT)
                        .collect_vec()
                },
            );
            let mut plans: Vec<Plan> = plans.collect();
            report.plans = report.plans.max(plans.len());
            for (round, effort) in EFFORTS.into_iter().enumerate() {
                plans = self.round(plans, effort, &mut report, |at| stream(2 + round, at), &go_on);
                if plans.is_empty() {
                    return report;
                }
                watch(&report);
            }
        }
        report
    }

    fn beside_start(&self, action: Action) -> Option<Action> {
        if self.start.is_empty() {
            return Some(action);
        }
        let is_whole = action.part.laid.is_empty() && action.part.images.len() == 1;
        let Action { description, elements, .. } = is_whole.then_some(action)?;
        Action::beside(&description, elements, self.start.clone(), &self.shape)
    }

    /// The plans that go on to the next round: none, if the hunt is over.
    fn round<'a>(
        &self,
        plans: Vec<Plan<'a>>,
        effort: u64,
        report: &mut Report,
        stream: impl Fn(usize) -> Random + Sync,
        go_on: &(impl Fn() -> bool + Sync),
    ) -> Vec<Plan<'a>> {
        let wanted = FEWEST_ATTEMPTS.next_multiple_of(plans.len().max(1));
        let afford = |plan: &&Plan| {
            let steps = report.steps + effort * plan.cells() as u64;
            (steps <= self.budget).then(|| report.steps = steps).is_some()
        };
        let entrants = plans.iter().cycle().take(wanted).take_while(afford).collect_vec();
        let winner = AtomicUsize::new(usize::MAX);
        let attempts = entrants.par_iter().with_max_len(1).enumerate().map(|(at, plan)| {
            let go_on = || at < winner.load(Relaxed) && go_on();
            let attempt = self.attempt(plan, effort, &mut stream(at), go_on);
            attempt.values.iter().for_each(|_| _ = winner.fetch_min(at, Relaxed));
            attempt
        });
        let attempts: Vec<Attempt> = attempts.collect();
        if !go_on() {
            return Vec::new();
        }
        // Attempts after the winner were cut short at no fixed point, and so are not counted.
        let finished = attempts.iter().take(winner.into_inner().saturating_add(1));
        report.proposals += finished.map(|attempt| attempt.proposals).sum::<u64>();
        let solved = entrants
            .iter()
            .zip(&attempts)
            .find_map(|(plan, attempt)| Some((plan, attempt.values.as_ref()?)));
        if let Some((plan, values)) = solved {
            let mut design = Design::new(&self.shape, self.vertices);
            plan.develop(values)
                .into_iter()
                .for_each(|block| design.push(block.into_iter().map(u32::from)));
            report.found = Some((design, plan.to_string()));
            return Vec::new();
        }
        let best = entrants
            .iter()
            .zip(&attempts)
            .min_by_key(|(plan, attempt)| (attempt.short_by, plan.cells()));
        report.nearest = best
            .map(|(plan, attempt)| (plan.to_string(), attempt.short_by))
            .or(report.nearest.take());
        if entrants.len() < wanted {
            return Vec::new();
        }
        let count = plans.len();
        let shortfall = |at: usize| {
            attempts[at..].iter().step_by(count).map(|each| each.short_by).sum::<usize>()
        };
        let least = (0..count).map(shortfall).min().unwrap_or(0);
        let keeps_up = |(at, _): &(usize, Plan)| effort < TRIAL || shortfall(*at) <= 2 * least;
        let ranked = (plans.into_iter().enumerate().filter(keeps_up))
            .sorted_by_key(|(at, plan)| (shortfall(*at), plan.cells()));
        ranked.take((count * 2).div_ceil(3).max(2)).map(|(_, plan)| plan).collect()
    }

    fn attempt(
        &self,
        plan: &Plan,
        effort: u64,
        random: &mut Random,
        go_on: impl Fn() -> bool,
    ) -> Attempt {
        let cells = plan.cells();
        match self.engine {
            Engine::Beam => {
                let filling = Filling::new(plan, &self.shape, random);
                // The later cells are the hard ones, and get the larger share.
                let share = |depth: usize| match depth <= filling.random_turns {
                    true => 1,
                    false => 3 * effort as usize * depth * depth / (cells * cells),
                };
                let outcome = beam::search(&filling, share, go_on);
                let values = outcome.solution.map(|state| filling.values(&state));
                Attempt { values, short_by: outcome.short_by, proposals: outcome.steps }
            }
            Engine::Anneal => {
                let steps = CHEAPER * effort * cells as u64;
                let coldness = rand::RngExt::random_range(random, 50..300);
                let outcome = local::anneal(&plan.problem(), steps, coldness, random, go_on);
                Attempt {
                    values: outcome.values,
                    short_by: outcome.fewest_clashes,
                    proposals: outcome.proposals,
                }
            }
        }
    }
}
