//! The symmetries of a shape that a base block may share with the group. Any sample is sound.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;
use rand::seq::SliceRandom;

use super::action::{Permutation, after, order, permutation};
use crate::search::random;
use crate::topics::designs::shape::Matcher;
use crate::topics::designs::{Factor, Shape};

/// How many are drawn for a shape that is not a grid.
const DRAWS: usize = 120;

/// By their order.
pub type Automorphisms = HashMap<usize, Vec<Permutation>>;

pub fn of(shape: &Shape) -> Automorphisms {
    let all = if shape.is_grid() { of_grid(shape) } else { drawn(shape) };
    all.into_iter().into_group_map_by(|cells| order(cells))
}

/// Random automorphisms, with those of their powers that have each smaller order.
fn drawn(shape: &Shape) -> Vec<Permutation> {
    let (neighbours, cells) = (shape.neighbours(), shape.order());
    let matcher = Matcher::new(&neighbours, &neighbours);
    let (mut preference, mut random) = ((0..cells).collect_vec(), random(0, 0));
    let mut all = BTreeSet::from([permutation(cells, |cell| cell)]);
    for _ in 0..DRAWS {
        preference.shuffle(&mut random);
        let Some(images) = matcher.find(&[], &preference) else { continue };
        let element = permutation(cells, |cell| images[cell]);
        let period = order(&element);
        let orders = (2..=super::MOST_VERTICES).filter(|&smaller| period.is_multiple_of(smaller));
        all.extend(orders.map(|smaller| power(&element, period / smaller)));
    }
    all.into_iter().collect()
}

fn power(element: &[u8], exponent: usize) -> Permutation {
    match exponent {
        1 => element.into(),
        _ if exponent.is_multiple_of(2) => power(&after(element, element), exponent / 2),
        _ => after(element, &power(element, exponent - 1)),
    }
}

/// The turns and reflections of each factor, and for a square the exchange of rows and columns.
fn of_grid(shape: &Shape) -> Vec<Permutation> {
    let of_factor = |&factor: &Factor| {
        let n = factor.order();
        let turned = |turn| permutation(n, |at| (at + turn) % n);
        let turns = (0..if factor.is_cycle() { n } else { 1 }).map(turned);
        turns.flat_map(|turn| [turn.iter().copied().rev().collect(), turn]).collect_vec()
    };
    let combine = |each: Vec<Permutation>| {
        each.iter().fold(vec![0], |outer: Permutation, inner| {
            let n = inner.len();
            let image =
                |cell: usize| usize::from(outer[cell / n]) * n + usize::from(inner[cell % n]);
            permutation(outer.len() * n, image)
        })
    };
    let mut all =
        shape.factors().iter().map(of_factor).multi_cartesian_product().map(combine).collect_vec();
    if let [rows, columns] = *shape.factors()
        && rows == columns
    {
        let side = rows.order();
        let transpose = permutation(side * side, |cell| cell % side * side + cell / side);
        all.extend(all.iter().map(|cells| after(cells, &transpose)).collect_vec());
    }
    all
}
