//! Every square torus of odd side `n`, from the lines of the plane `Z_n²`.
//!
//! A *line* is a cyclic subgroup of order `n`. The map `σ(x, y) = (cy, x)` pairs off the lines so
//! that two partners span the plane. Hamilton cycles `a` and `b` of two partners then give the torus
//! with `a_i + b_j` in cell `(i, j)`, and every difference is dealt to the cycles of just one line.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, iproduct};
use num_integer::gcd;

use super::cycles;
use crate::algebra::prime_power;
use crate::topics::designs::paper::PAPER;
use crate::topics::designs::{Answer, Design, Factor, Shape};

pub type Vector = (usize, usize);

pub struct Plane {
    pub n: usize,
    /// A square modulo no prime factor of `n`.
    pub c: usize,
    pub partners: Vec<[Line; 2]>,
}

pub struct Line {
    /// Its generators, one from each pair `±g`.
    pub generators: Vec<Vector>,
    /// The differences of lower order that it is dealt, one from each pair `±d`. They are no more
    /// than the generators.
    pub guests: Vec<Vector>,
}

impl Plane {
    pub fn new(n: usize) -> Self {
        let is_prime = |p: usize| prime_power(p as u32) == Some((p as u32, 1));
        let primes = (3..=n).filter(|&p| n.is_multiple_of(p) && is_prime(p)).collect_vec();
        let no_square = |c: &usize| primes.iter().all(|p| (0..*p).all(|x| x * x % p != c % p));
        let c = (1..n).find(no_square).expect("the Chinese remainder theorem gives one");
        let mut plane = Self { n, c, partners: Vec::new() };
        let mut seen = BTreeSet::new();
        let vectors = iproduct!(0..n, 0..n).skip(1).map(|(y, x)| (x, y));
        for vector in vectors.sorted_by_key(|&vector| Reverse(plane.order(vector))).collect_vec() {
            if seen.contains(&vector) {
                continue;
            }
            let order = plane.order(vector);
            let units = (1..=order / 2).filter(|&unit| gcd(unit, order) == 1);
            let generators = units.map(|unit| plane.times(unit, vector)).collect_vec();
            let both = generators.iter().flat_map(|&g| [g, plane.partner(g)]);
            seen.extend(both.flat_map(|g| [g, plane.times(n - 1, g)]));
            if order == n {
                let turned = generators.iter().map(|&g| plane.partner(g)).collect();
                let line = |generators| Line { generators, guests: Vec::new() };
                plane.partners.push([generators, turned].map(line));
            } else {
                generators.into_iter().for_each(|guest| plane.lodge(guest));
            }
        }
        plane
    }

    /// Deals `d` and `σ(d)` to the partners through them that have the fewest guests so far.
    fn lodge(&mut self, d: Vector) {
        let (at, side) = iproduct!(0..self.partners.len(), 0..2)
            .filter(|&(at, side)| {
                let (x, y) = self.partners[at][side].generators[0];
                x * d.1 % self.n == y * d.0 % self.n
            })
            .min_by_key(|&(at, side)| self.partners[at][side].guests.len())
            .expect("every vector lies on a line");
        let turned = self.partner(d);
        self.partners[at][side].guests.push(d);
        self.partners[at][1 - side].guests.push(turned);
    }

    pub fn order(&self, (x, y): Vector) -> usize {
        self.n / gcd(self.n, gcd(x, y))
    }

    pub fn times(&self, k: usize, (x, y): Vector) -> Vector {
        (k * x % self.n, k * y % self.n)
    }

    /// The map σ.
    pub fn partner(&self, (x, y): Vector) -> Vector {
        (self.c * y % self.n, x)
    }

    /// The Hamilton cycles of one side of every pair; `None` if a line is overfull or does not split.
    fn cycles(&self, side: usize) -> Option<Vec<Vec<Vector>>> {
        let (mut splits, mut all) = (BTreeMap::new(), Vec::new());
        for Line { generators, guests } in self.partners.iter().map(|both| &both[side]) {
            let (hosts, lone) = generators.split_at_checked(guests.len())?;
            all.extend(lone.iter().map(|&g| (0..self.n).map(|k| self.times(k, g)).collect()));
            for (&g, &d) in hosts.iter().zip(guests) {
                let step = (0..self.n).find(|&k| self.times(k, g) == d)?;
                let split =
                    splits.entry(step).or_insert_with(|| cycles::of_circulant(self.n, step));
                let on_line =
                    |cycle: &Vec<usize>| cycle.iter().map(|&k| self.times(k, g)).collect();
                all.extend(split.as_ref()?.iter().map(on_line));
            }
        }
        Some(all)
    }

    /// The point `(x, y)` is the vertex `x + ny`.
    pub fn design(&self) -> Option<Design> {
        let shape = Shape::new([Factor::Cycle(self.n); 2]).ok()?;
        let (mut design, n) = (Design::new(&shape, shape.order()), self.n as u32);
        // The coordinates lie in the two halves of a word, so that a sum needs no division.
        let packed = |(x, y): Vector| (y << 16 | x) as u32;
        let wrap = |sum: u32| sum.min(sum.wrapping_sub(n));
        for (across, down) in self.cycles(0)?.into_iter().zip(self.cycles(1)?) {
            let rows = down.into_iter().map(packed).collect_vec();
            let columns = across.into_iter().map(packed).collect_vec();
            design.push_sums(&rows, &columns, |a, b| {
                wrap((a + b) & 0xffff) + n * wrap((a + b) >> 16)
            });
        }
        Some(design)
    }
}

pub fn credit() -> String {
    format!(
        "Sides other than a prime or its square are left open in the paper of {PAPER}. The \
         splitting of a circulant of degree 4 is a theorem of Bermond, Favaron and Mahéo (1989)."
    )
}

pub fn torus(shape: &Shape, vertices: usize) -> Option<Answer> {
    let [Factor::Cycle(n), Factor::Cycle(other)] = *shape.factors() else { return None };
    let plane = (n == other && n % 2 == 1 && vertices == n * n).then(|| Plane::new(n))?;
    let method = format!(
        "The vertex $x + {n}y$ is the point $(x, y)$ of $\\mathbb{{Z}}_{{{n}}}^2$. The map \
         $\\sigma(x, y) = ({}y, x)$ pairs off the {} lines through the origin. Each difference is \
         dealt to one line, whose differences are then split into Hamilton cycles. Cycles $a$ and \
         $b$ of two partners give the torus with $a_i + b_j$ in row $i$ and column $j$.",
        plane.c,
        2 * plane.partners.len()
    );
    Some(Answer::built("lines of a plane", plane.design()?).method(method).credit(credit()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::MOST_VERTICES;

    #[test]
    fn every_side_within_the_limit_gets_its_cycles() {
        for n in (3..=MOST_VERTICES.isqrt()).step_by(2) {
            let plane = Plane::new(n);
            let counts = [0, 1].map(|side| plane.cycles(side).map(|all| all.len()));
            assert_eq!(counts, [Some((n * n - 1) / 4); 2], "{n}");
            let lines = plane.partners.iter().flatten();
            let dealt = lines.flat_map(|line| line.generators.iter().chain(&line.guests));
            assert!(dealt.flat_map(|&d| [d, plane.times(n - 1, d)]).all_unique(), "{n}");
        }
    }
}
