//! One cyclic group extended by another, as permutations.

use itertools::{Itertools, iproduct};

use super::action::{Permutation, permutation};

pub fn powers(base: usize, modulus: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(1 % modulus), move |power| Some(power * base % modulus))
}

/// `Z_n` extended by `Z_s`, whose generator multiplies by `r`. It acts on copies of itself, and
/// fixes any vertex that is left over.
pub fn extension(vertices: usize, n: usize, s: usize, r: usize) -> (String, Vec<Permutation>) {
    let (order, multipliers) = (n * s, powers(r, n).take(s).collect_vec());
    let (orbits, moved) = (vertices / order, vertices / order * order);
    let element = |(j, i): (usize, usize)| {
        permutation(vertices, |at| match (at / order, at / n % s, at % n) {
            _ if at >= moved => at,
            (orbit, y, x) => orbit * order + (j + y) % s * n + (i + multipliers[j] * x) % n,
        })
    };
    let group = match (s, r) {
        (1, _) => format!("Z{n}"),
        (_, 1) => format!("Z{n} × Z{s}"),
        _ => format!("Z{n} ⋊ Z{s} (multiplier {r})"),
    };
    let orbits = if orbits == 1 { "one orbit".into() } else { format!("{orbits} orbits") };
    let fixed = if moved < vertices { " and a fixed point" } else { "" };
    (format!("{group} with {orbits}{fixed}"), iproduct!(0..s, 0..n).map(element).collect())
}
