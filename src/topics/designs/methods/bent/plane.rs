//! The group `G = R × R` whose elements are the vertices, where `R` is the product of the groups
//! `Z_p` for the prime factors `p` of the side, with repeats.
//!
//! An element of `R` is numbered by its coordinates, the smallest prime's changing fastest. The
//! point `(x, y)` is the vertex `x + ny`.

use itertools::{Itertools, iproduct};

pub type Point = [u8; 2];

pub const ZERO: Point = [0, 0];

/// The number of a difference up to sign.
pub type Colour = u16;

/// Stands for 0 and for the differences of order 2, which no bent path may take as a step.
pub const NO_COLOUR: Colour = Colour::MAX;

pub struct Plane {
    pub side: usize,
    /// The side's prime factors, ascending.
    pub primes: Vec<usize>,
    /// One difference of each colour.
    pub differences: Vec<Point>,
    sums: Vec<u8>,
    negatives: Vec<u8>,
    colours: Vec<Colour>,
}

impl Plane {
    /// The side is less than 256.
    pub fn new(side: usize) -> Self {
        let (mut primes, mut rest) = (Vec::new(), side);
        while let Some(prime) = (2..=rest).find(|&factor| rest.is_multiple_of(factor)) {
            primes.push(prime);
            rest /= prime;
        }
        let sum = |(x, y): (usize, usize)| {
            let digit = |(sum, unit): (usize, usize), &prime: &usize| {
                (sum + (x / unit + y / unit) % prime * unit, unit * prime)
            };
            primes.iter().fold((0, 1), digit).0 as u8
        };
        let sums = iproduct!(0..side, 0..side).map(sum).collect_vec();
        let negatives =
            sums.iter().positions(|&sum| sum == 0).map(|at| (at % side) as u8).collect();
        let colours = vec![NO_COLOUR; side * side];
        let mut plane = Self { side, primes, differences: Vec::new(), sums, negatives, colours };
        for vertex in 0..side * side {
            let opposite = plane.vertex(plane.sub(ZERO, plane.point(vertex)));
            if vertex < opposite {
                let colour = plane.differences.len() as Colour;
                [plane.colours[vertex], plane.colours[opposite]] = [colour; 2];
                plane.differences.push(plane.point(vertex));
            }
        }
        plane
    }

    /// The group `R` in TeX.
    pub fn tex(&self) -> String {
        let factor = |(count, prime)| match count {
            1 => format!(r"\mathbb{{Z}}_{{{prime}}}"),
            _ => format!(r"\mathbb{{Z}}_{{{prime}}}^{{{count}}}"),
        };
        self.primes.iter().dedup_with_count().map(factor).join(r" \times ")
    }

    /// The greatest power of two that divides the side.
    pub fn even_part(&self) -> usize {
        1 << self.side.trailing_zeros()
    }

    /// How many bent tables a design has: `(n + 1)/4` for an odd side, and else `(n - q)/4`.
    pub fn bent_tables(&self) -> usize {
        (self.side + 2 - self.even_part()) / 4
    }

    pub fn vertex(&self, [x, y]: Point) -> usize {
        usize::from(x) + self.side * usize::from(y)
    }

    pub fn point(&self, vertex: usize) -> Point {
        [(vertex % self.side) as u8, (vertex / self.side) as u8]
    }

    pub fn points(&self, vertices: &[usize]) -> Vec<Point> {
        vertices.iter().map(|&vertex| self.point(vertex)).collect()
    }

    pub fn add(&self, a: Point, b: Point) -> Point {
        let sum = |x: u8, y: u8| self.sums[self.vertex([x, y])];
        [sum(a[0], b[0]), sum(a[1], b[1])]
    }

    pub fn sub(&self, a: Point, b: Point) -> Point {
        self.add(a, b.map(|x| self.negatives[usize::from(x)]))
    }

    pub fn colour(&self, difference: Point) -> Colour {
        self.colours[self.vertex(difference)]
    }

    /// The subgroup that the points generate, from 0 on. For independent points, a place in the
    /// list has the coefficients as its digits, the first point's changing fastest.
    pub fn span(&self, generators: impl IntoIterator<Item = Point>) -> Vec<Point> {
        let mut group = vec![ZERO];
        for generator in generators {
            let (size, mut multiple) = (group.len(), generator);
            while !group[..size].contains(&multiple) {
                group.extend_from_within(..size);
                let coset = group.len() - size;
                group[coset..].iter_mut().for_each(|point| *point = self.add(*point, multiple));
                multiple = self.add(multiple, generator);
            }
        }
        group
    }
}
