//! Degrees as accounts to be settled. Every vertex ends with the same degree, so where the shape
//! has a rim of lower degree, each orbit of vertices must get its exact share of the rim.

use itertools::Itertools;

use super::plan::Plan;
use super::schedule::Turn;
use super::sets::members;
use super::state::State;

/// The cells that an orbit of vertices has still to fill, and the sum of their degrees.
#[derive(Clone, Copy, Default)]
pub struct Account {
    cells: i32,
    degrees: i32,
}

pub struct Balance {
    orbit_of: Vec<usize>,
    opening: Vec<Account>,
    /// The degrees of the cells that come after each turn.
    ahead: Vec<Degrees>,
}

struct Degrees {
    least: i32,
    most: i32,
    mean: f64,
    variance: f64,
}

impl Balance {
    pub fn new(plan: &Plan, turns: &[Turn]) -> Self {
        let action = plan.action;
        let orbits = action.orbits.iter().unique().collect_vec();
        let number = |orbit| orbits.iter().position(|&known| known == orbit).unwrap_or(0);
        let copies: usize = plan.bases.iter().map(|base| base.images).sum();
        let opening = orbits.iter().map(|&&orbit| {
            let ends =
                |vertex: usize| action.classes[vertex].iter().filter(|&&class| class > 0).count();
            let degrees = members(orbit).map(ends).sum::<usize>() as i32;
            Account { cells: copies as i32 * orbit.count_ones() as i32, degrees }
        });
        let ahead = |turns: &[Turn]| {
            let sum = |term: &dyn Fn(f64, f64) -> f64| -> f64 {
                turns.iter().map(|turn| term(turn.weight.into(), turn.degree.into())).sum()
            };
            let cells = sum(&|weight, _| weight).max(1.0);
            let mean = sum(&|weight, degree| weight * degree) / cells;
            let variance =
                sum(&|weight, degree| weight * weight * (degree - mean) * (degree - mean));
            let (least, most) =
                turns.iter().map(|turn| turn.degree).minmax().into_option().unwrap_or_default();
            Degrees { least, most, mean, variance: (variance / cells).max(1e-3) }
        };
        Self {
            orbit_of: action.orbits.iter().map(number).collect(),
            opening: opening.collect(),
            ahead: (1..=turns.len()).map(|next| ahead(&turns[next..])).collect(),
        }
    }

    /// Each orbit's account before the turn `depth`.
    pub fn ledger(&self, turns: &[Turn], state: &State, depth: usize) -> Vec<Account> {
        let mut ledger = self.opening.clone();
        for (turn, &vertex) in turns[..depth].iter().zip(&state.chosen) {
            ledger[self.orbit_of[usize::from(vertex)]].pay(turn);
        }
        ledger
    }

    /// Minus the logarithm of the chance that the accounts will close; `None` if they cannot.
    pub fn strain(
        &self,
        ledger: &[Account],
        turn: &Turn,
        depth: usize,
        vertex: usize,
    ) -> Option<f64> {
        let (ahead, mut squares) = (&self.ahead[depth], 0.0);
        for (orbit, mut account) in ledger.iter().copied().enumerate() {
            if orbit == self.orbit_of[vertex] {
                account.pay(turn);
            }
            let Account { cells, degrees } = account;
            if !(ahead.least * cells..=ahead.most * cells).contains(&degrees) {
                return None;
            }
            let excess = f64::from(degrees) - ahead.mean * f64::from(cells);
            squares += excess * excess / f64::from(cells.max(1));
        }
        Some(squares / (2.0 * ahead.variance))
    }
}

impl Account {
    fn pay(&mut self, turn: &Turn) {
        self.cells -= turn.weight;
        self.degrees -= turn.weight * turn.degree;
    }
}
