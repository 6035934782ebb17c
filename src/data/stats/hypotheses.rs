//! Tests of hypotheses, each as SciPy runs it by default. One that has too few values gives nothing.

use itertools::Itertools;

use super::summaries::{Moments, correlation};
use crate::data::numeric::Numeric;
use crate::number::distributions::{chi2_sf, norm_sf, t_sf};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Alternative {
    #[default]
    TwoSided,
    Less,
    Greater,
}

impl Alternative {
    /// From the chances of a statistic that is at most, and at least, the one found.
    fn p(self, less: f64, greater: f64) -> f64 {
        match self {
            Self::TwoSided => (2.0 * less.min(greater)).min(1.0),
            Self::Less => less,
            Self::Greater => greater,
        }
    }
}

pub struct TTest {
    pub t: f64,
    pub freedom: f64,
}

impl TTest {
    pub fn one_sample(sample: &Moments) -> Option<Self> {
        let error = sample.squared_error().filter(|&error| error > 0.0)?.sqrt();
        Some(Self { t: sample.mean()? / error, freedom: sample.count() - 1.0 })
    }

    pub fn welch([one, other]: &[Vec<Numeric>; 2]) -> Option<Self> {
        let [one, other] = [one, other].map(|sample| Moments::of(sample.iter().copied()));
        let (a, b) = (one.squared_error()?, other.squared_error()?);
        let (a_share, b_share) = (a / (a + b), b / (a + b));
        let freedom = 1.0
            / (a_share * a_share / (one.count() - 1.0) + b_share * b_share / (other.count() - 1.0));
        let t = (one.mean()? - other.mean()?) / (a + b).sqrt();
        (a + b > 0.0).then_some(Self { t, freedom })
    }

    pub fn p(&self, alternative: Alternative) -> f64 {
        alternative.p(t_sf(-self.t, self.freedom), t_sf(self.t, self.freedom))
    }
}

/// Ranks from 1, where ties share their mean, and the sum of t³ − t over the groups of t ties.
fn midranks(values: &[Numeric]) -> (Vec<f64>, f64) {
    let order = (0..values.len()).sorted_by(|&a, &b| values[a].compare(values[b])).collect_vec();
    let (mut ranks, mut ties, mut below) = (vec![0.0; values.len()], 0.0, 0.0);
    for group in order.chunk_by(|&a, &b| values[a].compare(values[b]).is_eq()) {
        let size = group.len() as f64;
        group.iter().for_each(|&at| ranks[at] = below + (size + 1.0) / 2.0);
        (ties, below) = (ties + size * size * size - size, below + size);
    }
    (ranks, ties)
}

pub fn spearman(x: &[Numeric], y: &[Numeric]) -> Option<f64> {
    let [x, y] =
        [x, y].map(|values| midranks(values).0.into_iter().map(Numeric::Real).collect_vec());
    correlation(&x, &y)
}

/// The chances of at most and at least `found`, from the number of ways to each value.
fn tails(ways: &[f64], found: usize) -> (f64, f64) {
    let all: f64 = ways.iter().sum();
    (ways[..=found].iter().sum::<f64>() / all, ways[found..].iter().sum::<f64>() / all)
}

pub struct MannWhitney {
    /// That of the first sample.
    pub u: f64,
    sizes: [usize; 2],
    ties: f64,
}

impl MannWhitney {
    pub fn new([one, other]: &[Vec<Numeric>; 2]) -> Option<Self> {
        let ((ranks, ties), size) = (midranks(&[&one[..], other].concat()), one.len());
        let u = ranks[..size].iter().sum::<f64>() - (size * (size + 1) / 2) as f64;
        (size > 0 && !other.is_empty()).then_some(Self { u, sizes: [size, other.len()], ties })
    }

    /// Exact if nothing ties and a sample has at most 8 values.
    pub fn p(&self, alternative: Alternative) -> f64 {
        let (small, large) = (self.sizes[0].min(self.sizes[1]), self.sizes[0].max(self.sizes[1]));
        if self.ties == 0.0 && small <= 8 {
            let (less, greater) = tails(&arrangements(small, large), self.u as usize);
            return alternative.p(less, greater);
        }
        let (product, n) = (small as f64 * large as f64, (small + large) as f64);
        let spread = (product / 12.0 * (n + 1.0 - self.ties / (n * (n - 1.0)))).max(0.0).sqrt();
        let tail = |distance: f64| norm_sf((distance - 0.5) / spread);
        alternative.p(tail(product / 2.0 - self.u), tail(self.u - product / 2.0))
    }
}

/// The number of ways to each U: the coefficients of a Gaussian binomial. They are symmetric, and
/// rounding spares the lower half.
fn arrangements(small: usize, large: usize) -> Vec<f64> {
    let most = small * large;
    let mut ways = vec![0.0; most / 2 + 1];
    ways[0] = 1.0;
    for part in 1..=small {
        (large + part..ways.len()).rev().for_each(|at| ways[at] -= ways[at - large - part]);
        (part..ways.len()).for_each(|at| ways[at] += ways[at - part]);
    }
    (0..=most).map(|u| ways[u.min(most - u)]).collect()
}

/// The signed-rank test. Zeros are left out before ranking.
pub struct Wilcoxon {
    ranks: Vec<f64>,
    positive: f64,
    ties: f64,
    zeros: usize,
}

impl Wilcoxon {
    pub fn new(differences: &[Numeric]) -> Option<Self> {
        let nonzero = differences
            .iter()
            .map(|difference| difference.float())
            .filter(|&float| float != 0.0)
            .collect_vec();
        let (ranks, ties) =
            midranks(&nonzero.iter().map(|float| Numeric::Real(float.abs())).collect_vec());
        let positive = ranks
            .iter()
            .zip(&nonzero)
            .filter(|(_, float)| **float > 0.0)
            .map(|(rank, _)| rank)
            .sum();
        (!nonzero.is_empty()).then_some(Self {
            ranks,
            positive,
            ties,
            zeros: differences.len() - nonzero.len(),
        })
    }

    /// The sum of the positive ranks, or for a two-sided test the lesser of the two sums.
    pub fn w(&self, alternative: Alternative) -> f64 {
        let negative = self.ranks.iter().sum::<f64>() - self.positive;
        if alternative == Alternative::TwoSided {
            self.positive.min(negative)
        } else {
            self.positive
        }
    }

    /// Exact for up to 50 differences, or for up to 13 if some tie or are zero.
    pub fn p(&self, alternative: Alternative) -> f64 {
        let (count, n) = (self.ranks.len(), self.ranks.len() as f64);
        if count + self.zeros > if self.ties == 0.0 && self.zeros == 0 { 50 } else { 13 } {
            let spread = ((n * (n + 1.0) * (2.0 * n + 1.0) - self.ties / 2.0) / 24.0).sqrt();
            let z = (self.positive - n * (n + 1.0) / 4.0) / spread;
            return alternative.p(norm_sf(-z), norm_sf(z));
        }
        // Twice a rank is whole.
        let mut ways = vec![0.0; count * (count + 1) + 1];
        ways[0] = 1.0;
        for step in self.ranks.iter().map(|rank| (2.0 * rank) as usize) {
            (step..ways.len()).rev().for_each(|at| ways[at] += ways[at - step]);
        }
        let (less, greater) = tails(&ways, (2.0 * self.positive) as usize);
        alternative.p(less, greater)
    }
}

/// Friedman's χ², corrected for ties, and its p-value. Treatments and blocks are given as codes.
pub fn friedman(
    x: &[Numeric],
    treatments: &[Numeric],
    blocks: &[Numeric],
) -> Result<Option<(f64, f64)>, &'static str> {
    let code = |codes: &[Numeric], row: usize| codes[row].float() as u64;
    let rows =
        (0..x.len()).sorted_by_key(|&row| (code(blocks, row), code(treatments, row))).collect_vec();
    let all = (0..x.len()).map(|row| code(treatments, row)).sorted().dedup().collect_vec();
    let (mut sums, mut ties, mut n) = (vec![0.0; all.len()], 0.0, 0.0);
    for block in rows.chunk_by(|&a, &b| code(blocks, a) == code(blocks, b)) {
        if !block.iter().map(|&row| code(treatments, row)).eq(all.iter().copied()) {
            return Err("Friedman's test needs exactly one value for each treatment in each block");
        }
        let (ranks, tied) = midranks(&block.iter().map(|&row| x[row]).collect_vec());
        sums.iter_mut().zip(ranks).for_each(|(sum, rank)| *sum += rank);
        (ties, n) = (ties + tied, n + 1.0);
    }
    let k = all.len() as f64;
    let squares: f64 = sums.iter().map(|sum| (sum - n * (k + 1.0) / 2.0).powi(2)).sum();
    let below = n * k * (k * k - 1.0) - ties;
    Ok((below > 0.0)
        .then(|| 12.0 * squares * (k - 1.0) / below)
        .map(|chi2| (chi2, chi2_sf(chi2, k - 1.0))))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn numbers(all: &[i64]) -> Vec<Numeric> {
        all.iter().copied().map(Numeric::Integer).collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn the_signed_rank_test_counts_every_choice_of_signs(all in prop::collection::vec(-4..5_i64, 1..8)) {
            let Some(test) = Wilcoxon::new(&numbers(&all)) else { return Ok(()) };
            let flipped = all.iter().map(|&value| [value, -value]).multi_cartesian_product();
            let extreme = flipped.filter(|signs| Wilcoxon::new(&numbers(signs)).unwrap().positive >= test.positive);
            prop_assert_eq!(test.p(Alternative::Greater), extreme.count() as f64 / f64::from(1 << all.len()));
        }

        #[test]
        fn the_rank_sum_test_counts_every_split(is_first in prop::collection::vec(any::<bool>(), 2..10)) {
            let test = |first: &[i64]| {
                let rest = (0..is_first.len() as i64).filter(|value| !first.contains(value)).collect_vec();
                MannWhitney::new(&[numbers(first), numbers(&rest)])
            };
            let first = is_first.iter().positions(|&is_first| is_first).map(|at| at as i64).collect_vec();
            let Some(found) = test(&first) else { return Ok(()) };
            let splits = (0..is_first.len() as i64).combinations(first.len()).collect_vec();
            let extreme = splits.iter().filter(|split| test(split).unwrap().u <= found.u).count();
            prop_assert_eq!(found.p(Alternative::Less), extreme as f64 / splits.len() as f64);
        }
    }
}
