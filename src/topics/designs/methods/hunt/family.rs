//! The groups that a search tries, in named families.

use itertools::{Itertools, iproduct};
use num_integer::gcd;

use super::action::{Action, Part, permutation};
use super::extension::{extension, powers};
use super::layered;
use crate::algebra::{Field, prime_power};
use crate::topics::designs::Shape;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Cyclic,
    Rotational,
    Metacyclic,
    Field,
    Paley,
    Layered,
}

impl Family {
    pub fn actions(self, shape: &Shape, vertices: usize) -> Vec<Action> {
        let cyclic = |order: usize| free(vertices, order, 1, 1);
        match self {
            Self::Cyclic => divisors(vertices).filter_map(cyclic).collect(),
            Self::Rotational => divisors(vertices - 1).skip(1).filter_map(cyclic).collect(),
            Self::Metacyclic => {
                divisors(vertices).flat_map(|order| metacyclic(vertices, order)).collect()
            }
            Self::Field => affine(vertices),
            Self::Paley => paley(vertices),
            Self::Layered => layered::action(shape, vertices).into_iter().collect(),
        }
    }
}

fn divisors(number: usize) -> impl Iterator<Item = usize> + Clone {
    (1..=number).filter(move |&divisor| number.is_multiple_of(divisor))
}

fn free(vertices: usize, n: usize, s: usize, r: usize) -> Option<Action> {
    let (description, elements) = extension(vertices, n, s, r);
    Action::new(description, elements)
}

/// Those of this order that are not cyclic, with one multiplier from each cyclic group of them.
fn metacyclic(vertices: usize, order: usize) -> Vec<Action> {
    let of_size = |n: usize| {
        let s = order / n;
        (1..n)
            .filter(move |&r| powers(r, n).nth(s) == Some(1))
            .filter(move |&r| r > 1 || (n.is_multiple_of(s) && gcd(n, s) > 1))
            .unique_by(move |&r| powers(r, n).take(s).sorted().dedup().collect_vec())
            .filter_map(move |r| free(vertices, n, s, r))
    };
    divisors(order).flat_map(of_size).collect()
}

/// The maps `x ↦ ax + b` of a field, with `a` in a group of odd order. An even order would bring
/// in `x ↦ b - x`, which turns every pair round.
fn affine(vertices: usize) -> Vec<Action> {
    let Some(field) = Field::new(vertices as u32) else { return Vec::new() };
    let action = |order: usize| {
        let element = |(exponent, shift): (usize, usize)| {
            let factor = field.power((exponent * (vertices - 1) / order) as u32);
            permutation(vertices, |x| field.add(field.mul(factor, x as u32), shift as u32) as usize)
        };
        let multipliers =
            if order == 1 { String::new() } else { format!(" and {order} multipliers") };
        let description = format!("the translations of F{vertices}{multipliers}");
        Action::new(description, iproduct!(0..order, 0..vertices).map(element).collect())
    };
    let is_new = |order: usize| order > 1 || field.characteristic() < field.order();
    divisors(vertices - 1)
        .filter(|&order| order % 2 == 1 && is_new(order))
        .filter_map(action)
        .collect()
}

/// In the field of `p²` elements the differences that are not squares give half of the pairs, and
/// a non-square carries that half to the other. When `p ≡ 3 (mod 4)`, conjugation neither fixes nor
/// turns round any pair of the half, so it can be a block's reflection in its diagonal.
fn paley(vertices: usize) -> Vec<Action> {
    let Some((p, 2)) = prime_power(vertices as u32).filter(|(p, _)| p % 4 == 3) else {
        return Vec::new();
    };
    let field = Field::new(p * p).expect("the order is the square of a prime");
    let conjugate = |x: u32| field.log(x).map_or(0, |exponent| field.power(exponent * p));
    let along = |(axis, direction): (&str, u32)| {
        let element = |(reflect, times): (bool, u32)| {
            let start = |x: u32| if reflect { conjugate(x) } else { x };
            permutation(vertices, |x| {
                field.add(start(x as u32), field.mul(times, direction)) as usize
            })
        };
        let scaled = |factor: u32| permutation(vertices, |x| field.mul(factor, x as u32) as usize);
        Action::on_part(
            format!("conjugation and {p} {axis} translations, on each Paley graph of F{vertices}"),
            iproduct!([false, true], 0..p).map(element).collect(),
            Part { images: vec![scaled(1), scaled(field.power(1))], laid: Vec::new() },
            |a, b| field.log(field.sub(a as u32, b as u32)).is_some_and(|log| log % 2 == 1),
        )
    };
    [("imaginary", field.power(p.div_ceil(2))), ("real", 1)].into_iter().filter_map(along).collect()
}
