//! How many random scrambles it takes until every pair has been adjacent.
//!
//! The grid as first shown is not a scramble, but its pairs count as seen.

use itertools::Itertools;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::PAPER;
use crate::catalog::{Call, Entry, Fact, Finding, Parameter, Refusal, Sample, Table, Value};
use crate::scene::{Axis, Chart, Label, Mark, Scene};
use crate::search::random;
use crate::topics::designs::shape::pairs;
use crate::topics::designs::{SHAPE, Shape};

const MOST_CELLS: usize = 64;
/// Trials for each piece of the seeded job.
const BATCH: u64 = 1000;
/// The most cells that one experiment may expect to shuffle.
const MOST_WORK: f64 = 2e9;

const PARAMETERS: &[Parameter] = &[
    SHAPE.or("P4xP4"),
    Parameter::integer("trials", "how many times the experiment is run", 1000, 2_000_000)
        .or("100000"),
    Parameter::integer("seed", "fixes the random numbers", 0, u64::MAX).or("1"),
];

pub const ENTRY: Entry =
    Entry::new("designs.scrambling", "Random scrambles until every pair has met", scrambling)
        .taking(PARAMETERS, &["trials=2000", "shape=P3xP3&trials=2000"]);

/// How many trials ended after each number of scrambles.
fn experiment(shape: &Shape, trials: u64, seed: u64) -> Vec<u64> {
    let edges = shape.edges();
    let all: Vec<[usize; 2]> = (0..shape.order()).array_combinations().collect();
    let batch = |piece: u64| -> Vec<usize> {
        let mut random = random(seed, piece);
        let trial = |_| {
            let mut grid: Vec<u8> = (0..shape.order() as u8).collect();
            let mut seen = [[false; MOST_CELLS]; MOST_CELLS];
            // The pairs from the first that has not met yet.
            let (mut rest, mut scrambles) = (&all[..], 0);
            loop {
                for &(a, b) in &edges {
                    seen[usize::from(grid[a])][usize::from(grid[b])] = true;
                }
                match rest.iter().position(|&[a, b]| !(seen[a][b] | seen[b][a])) {
                    Some(unmet) => rest = &rest[unmet..],
                    None => return scrambles,
                }
                grid.shuffle(&mut random);
                scrambles += 1;
            }
        };
        (piece * BATCH..trials.min((piece + 1) * BATCH)).map(trial).collect()
    };
    let lengths: Vec<usize> =
        (0..trials.div_ceil(BATCH)).into_par_iter().flat_map_iter(batch).collect();
    let mut counts = vec![0; lengths.iter().max().map_or(0, |longest| longest + 1)];
    lengths.into_iter().for_each(|length| counts[length] += 1);
    counts
}

/// Exact chances about the pairs that the first grid leaves unseen.
struct Chances {
    unseen: f64,
    /// That one scramble misses a given pair.
    misses_one: f64,
    /// For two unseen pairs with a common vertex, and with none: how many there are, and the
    /// chance that one scramble misses both.
    misses_two: [(f64, f64); 2],
}

impl Chances {
    fn new(shape: &Shape) -> Self {
        let (v, edges) = (shape.order() as f64, shape.edge_count() as f64);
        let all = pairs(shape.order()) as f64;
        let two_of = |n: f64| n * (n - 1.0) / 2.0;
        let degrees = shape.degrees().into_iter().map(|degree| degree as f64);
        let touching = degrees.clone().map(two_of).sum::<f64>();
        let unseen_touching = degrees.map(|degree| two_of(v - 1.0 - degree)).sum::<f64>();
        let all_touching = v * two_of(v - 1.0);
        let (unseen, misses_one) = (all - edges, 1.0 - edges / all);
        let misses_both =
            |in_grid: f64, in_all: f64| 2.0 * misses_one - 1.0 + in_grid / in_all.max(1.0);
        let apart = misses_both(two_of(edges) - touching, two_of(all) - all_touching);
        let misses_two = [
            (unseen_touching, misses_both(touching, all_touching)),
            (two_of(unseen) - unseen_touching, apart),
        ];
        Self { unseen, misses_one, misses_two }
    }

    /// The expected number of unseen pairs, which bounds from above the chance that there is one.
    fn expected(&self, scrambles: usize) -> f64 {
        self.unseen * libm::pow(self.misses_one, scrambles as f64)
    }

    /// Bonferroni's bound from below on the same chance.
    fn at_least(&self, scrambles: usize) -> f64 {
        let both = |&(count, chance): &(f64, f64)| count * libm::pow(chance, scrambles as f64);
        self.expected(scrambles) - self.misses_two.iter().map(both).sum::<f64>()
    }

    /// A number of scrambles after which the chance of an unseen pair is at most `risk`.
    fn enough(&self, risk: f64) -> usize {
        (0..).find(|&scrambles| self.expected(scrambles) <= risk).expect("the chance tends to 0")
    }
}

/// A chance in words. "Nearly" is read generously, as within one part in twenty.
fn in_words(share: f64) -> &'static str {
    match share {
        ..0.05 => "nearly never",
        ..0.5 => "sometimes",
        ..0.95 => "usually",
        _ => "nearly always",
    }
}

fn scrambling(call: &Call) -> Result<Finding, Refusal> {
    let (shape, trials, seed) = (Shape::asked(call), call.integer("trials"), call.integer("seed"));
    if shape.order() > MOST_CELLS {
        return Err(Refusal::call(format!("the experiment is limited to {MOST_CELLS} cells")));
    }
    let (chances, n) = (Chances::new(&shape), trials as f64);
    if n * (shape.order() * chances.enough(0.5)) as f64 > MOST_WORK {
        return Err(Refusal::call(format!("{trials} trials of {shape} would take too long")));
    }
    let counts = experiment(&shape, trials, seed);
    let sampled = |value: Value, interval| Fact::sampled(value, Sample { trials, seed, interval });
    let average = |of: &dyn Fn(f64) -> f64| {
        (0..).zip(&counts).map(|(k, &count)| of(f64::from(k)) * count as f64).sum::<f64>() / n
    };
    let mean = average(&|k| k);
    let error = Sample::Z * (average(&|k| (k - mean) * (k - mean)) / (n - 1.0)).sqrt();
    let done_by = |scrambles: usize| counts[..=scrambles].iter().sum::<u64>();
    let ranked =
        |rank: f64| (0..counts.len() - 1).take_while(|&k| (done_by(k) as f64) < rank).count();
    let quantile = |share: f64| {
        let slack = Sample::Z * (n * share * (1.0 - share)).sqrt();
        let interval = (ranked(n * share - slack) as f64, ranked(n * share + slack) as f64);
        sampled(ranked(n * share).into(), interval)
    };
    let safe = chances.enough(0.01);
    let is_sharp = safe == 0 || chances.at_least(safe - 1) > 0.01;
    let nearly_sure = if is_sharp { Fact::computed(safe) } else { quantile(0.99) };

    let mut table = Table::new(["scrambles", "finished", "in-words", "pairs-left", "least-risk"]);
    for scrambles in 0..counts.len() {
        let finished = Sample::share(done_by(scrambles), trials, seed);
        let words =
            Fact { value: in_words(done_by(scrambles) as f64 / n).into(), ..finished.clone() };
        let left = Value::real(chances.expected(scrambles), 4);
        let risk = Value::real(chances.at_least(scrambles).max(0.0), 4);
        table.row([scrambles.into(), finished.into(), words.into(), left.into(), risk.into()]);
    }
    let title = format!("Scrambling ${}$: {trials} trials with seed {seed}", shape.tex());
    Ok(Finding::new(title, sampled(Value::real(mean, 1), (mean - error, mean + error)))
        .statement(format!(
            "On average it takes {mean:.1} random scrambles until every pair has been adjacent, \
             counting the pairs of the grid as first shown."
        ))
        .method(
            "Each trial shuffles uniformly until no pair is left. In the table, “nearly never” is \
             under 5% and “nearly always” is 95% or more. The chance that some pair is unseen \
             lies between two exact numbers: `least-risk`, from two terms of inclusion and \
             exclusion, and `pairs-left`, the expected number of unseen pairs. The number for 99% \
             is exact where these decide it.",
        )
        .credit(format!("The question is from the introduction of {PAPER}."))
        .fact("trials", "Trials", Fact::computed(counts.iter().sum::<u64>()))
        .fact("median", "Scrambles for an even chance", quantile(0.5))
        .fact("for-99-percent", "Scrambles for a chance of 99%", nearly_sure)
        .table(table)
        .figure("histogram", move || histogram(&counts, n, mean, safe)))
}

fn histogram(counts: &[u64], trials: f64, mean: f64, safe: usize) -> Scene {
    let bars =
        counts.iter().enumerate().take(safe + safe / 5 + 1).skip_while(|(_, count)| **count == 0);
    let description = format!(
        "A histogram of the scrambles needed, with mean {mean:.1} and a long tail to the right."
    );
    let x = Axis::linear(Label::text("scrambles until every pair has met"));
    Chart::new(Mark::Bar, description, x, Axis::linear(Label::text("% of trials")))
        .series(bars.map(|(k, &count)| (k as f64, 100.0 * count as f64 / trials)))
        .rule(mean, Label::text(format!("mean {mean:.1}")))
        .scene()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_exact_bounds_enclose_the_experiment() {
        let shape: Shape = "P3xP3".parse().unwrap();
        let (chances, counts) = (Chances::new(&shape), experiment(&shape, 20_000, 7));
        let unfinished = counts[11..].iter().sum::<u64>() as f64 / 20_000.0;
        let (low, high) = (chances.at_least(10), chances.expected(10));
        assert!(low - 0.01 < unfinished && unfinished < low + 0.03, "{low} {unfinished}");
        assert!(unfinished < high);
    }
}
