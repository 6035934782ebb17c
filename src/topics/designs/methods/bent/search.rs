//! Finds a recipe, by turns choosing better frames and trying to put their paths in order.
//!
//! It runs on one thread and charges its steps beforehand, so a seed fixes the outcome.

use itertools::{Itertools, iproduct};

use super::inflate::Pair;
use super::market::{Market, Stall};
use super::plane::{Colour, Plane};
use super::rainbow::{Rainbow, Taker};
use super::recipe::{BentTable, Recipe};
use crate::search::{Random, random};

/// The rounds after which the frames are given up for new ones.
const ROUNDS: usize = 10;
/// In one round, the changes tried for each frame, and the rotations for each vertex.
const CHANGES: usize = 50;
const ROTATIONS: usize = 300;
/// Paths are not ordered while more colours than this go unsold.
const MOST_UNSOLD: f64 = 30.0;

/// `afford` is told the steps of each round and the fewest differences that were missed so far.
/// The search ends without a recipe when it says no.
pub fn recipe(
    plane: &Plane,
    pairs: &[Pair],
    seed: u64,
    mut afford: impl FnMut(u64, Option<usize>) -> bool,
) -> Option<Recipe> {
    let (random, mut fewest) = (&mut random(seed, 0), None);
    loop {
        let mut market = Market::new(plane, pairs, random);
        let changes = CHANGES * market.stalls.len();
        let rotations = ROTATIONS * plane.side * plane.side;
        for _ in 0..ROUNDS {
            afford((changes * plane.differences.len() + rotations) as u64, fewest).then_some(())?;
            market.lower_reserve();
            (0..changes).for_each(|_| market.improve(random));
            let missed = match market.unsold() {
                ..=MOST_UNSOLD => match order(plane, &market.stalls, rotations, seed, random) {
                    Ok(recipe) if recipe.grids(plane, pairs).is_some() => return Some(recipe),
                    Ok(_) => continue,
                    Err(missed) => missed,
                },
                unsold => unsold as usize,
            };
            fewest = fewest.into_iter().chain([missed]).min();
        }
    }
}

/// Orders the bent paths and deals steps to the subgroups, or tells how many colours were missed.
fn order(
    plane: &Plane,
    stalls: &[Stall],
    rotations: usize,
    seed: u64,
    random: &mut Random,
) -> Result<Recipe, usize> {
    let sides = iproduct!(stalls, 0..2).collect_vec();
    let palette = |&(stall, axis): &(&Stall, usize)| -> Vec<Colour> {
        let points = stall.frame.points(plane, axis);
        let edges = iproduct!(&points, &points).map(|(&a, &b)| plane.colour(plane.sub(a, b)));
        if stall.frame.is_bent() { edges.collect() } else { stall.bidders[axis].colours.clone() }
    };
    let palettes = sides.iter().map(palette).collect_vec();
    let takers =
        sides.iter().zip(&palettes).map(|(&(stall, axis), colours)| match stall.frame.is_bent() {
            true => Taker::Path { points: plane.side, colours },
            false => Taker::Hand { size: stall.bidders[axis].need, colours },
        });
    let takers = takers.collect_vec();
    let mut rainbow = Rainbow::new(&takers, plane.differences.len(), random);
    if let missed @ 1.. = rainbow.walk(rotations as u64, random) {
        return Err(missed);
    }
    let mut recipe = Recipe { side: plane.side, seed, tables: Vec::new(), steps: Vec::new() };
    for (Stall { frame, bidders }, orders) in stalls.iter().zip(rainbow.orders().chunks(2)) {
        let [rows, columns] = [0, 1].map(|axis| {
            let steps =
                bidders[axis].colours.iter().map(|&colour| plane.differences[usize::from(colour)]);
            let listed = if frame.is_bent() { frame.points(plane, axis) } else { steps.collect() };
            orders[axis].iter().map(|&at| plane.vertex(listed[usize::from(at)])).collect()
        });
        if frame.is_bent() {
            let basis = frame.basis().map(|both| both.map(|point| plane.vertex(point))).collect();
            recipe.tables.push(BentTable { basis, rows, columns });
        } else {
            recipe.steps.push([rows, columns]);
        }
    }
    Ok(recipe)
}
