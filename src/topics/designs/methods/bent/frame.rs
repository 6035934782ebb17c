//! A bent table before its rows and columns are put in order: three sets, any two of which add up
//! to the plane.
//!
//! A *bend* is a map of `R` to itself in which each coordinate of the value depends only on later
//! coordinates of the argument. For bends `h` and `g`, and in any basis, the rows are the points
//! `(x, h(x))`, the columns are `(g(y), y)`, and the shifts are `(z, z)`. Every change keeps this form.

use itertools::{Itertools, iproduct};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::plane::{Colour, NO_COLOUR, Plane, Point};
use crate::search::Random;

#[derive(Clone)]
struct Coordinate {
    prime: usize,
    /// A point of that order on each of the two axes.
    basis: [Point; 2],
}

#[derive(Clone)]
pub struct Frame {
    coordinates: Vec<Coordinate>,
    /// The values of `h` and `g`, with the coordinates as digits, the first changing fastest.
    /// A straight frame has none: its rows and columns are the axes.
    bends: Option<[Vec<u8>; 2]>,
}

/// A number less than `bound`, the same on every platform.
pub fn pick(bound: usize, random: &mut Random) -> usize {
    random.random_range(0..bound as u32) as usize
}

impl Frame {
    /// Two random axes of the plane's subgroup of odd order.
    pub fn straight(plane: &Plane, random: &mut Random) -> Self {
        let mut frame = Self::turned(plane, random);
        frame.coordinates.retain(|coordinate| coordinate.prime > 2);
        frame
    }

    /// A random basis and random bends, with the coordinates in a random order.
    pub fn bent(plane: &Plane, random: &mut Random) -> Self {
        let mut frame = Self::turned(plane, random);
        frame.coordinates.shuffle(random);
        if frame.is_ruled() {
            let diagonal = random.random();
            frame = Self::upright(plane);
            frame.coordinates.reverse();
            for Coordinate { basis, .. } in frame.coordinates.iter_mut().filter(|_| diagonal) {
                *basis = [plane.add(basis[0], basis[1]), plane.sub(basis[0], basis[1])];
            }
        }
        frame.bends = Some([(); 2].map(|()| vec![0; plane.side]));
        for (axis, (unit, prime)) in iproduct!(0..2, frame.bent_digits()) {
            for block in 0..plane.side / (unit * prime) {
                frame.redraw(axis, (unit, prime), block, random);
            }
        }
        frame
    }

    /// Whether each set is three long parallel lines. A path then needs nearly all its colours, and
    /// two paths that agree modulo 3 have colours in common unless their lines are parallel. Random
    /// changes do not align them, so such a frame keeps to the axes or to the diagonals.
    fn is_ruled(&self) -> bool {
        matches!(self.coordinates[..], [Coordinate { prime: 7.., .. }, Coordinate { prime: 3, .. }])
    }

    fn upright(plane: &Plane) -> Self {
        let coordinates = plane.primes.iter().scan(1, |unit, &prime| {
            let one = std::mem::replace(unit, *unit * prime) as u8;
            Some(Coordinate { prime, basis: [[one, 0], [0, one]] })
        });
        Self { coordinates: coordinates.collect(), bends: None }
    }

    fn turned(plane: &Plane, random: &mut Random) -> Self {
        let mut frame = Self::upright(plane);
        (0..16 * plane.primes.len()).for_each(|_| frame.shear(plane, random));
        frame
    }

    pub fn is_bent(&self) -> bool {
        self.bends.is_some()
    }

    /// The place value and the base of each digit but the last, which has nothing to depend on.
    fn bent_digits(&self) -> Vec<(usize, usize)> {
        let primes = self.coordinates.iter().dropping_back(1).map(|coordinate| coordinate.prime);
        primes
            .scan(1, |unit, prime| Some((std::mem::replace(unit, *unit * prime), prime)))
            .collect()
    }

    /// Draws one digit of a bend anew, on one block of arguments that agree in all later digits.
    fn redraw(&mut self, axis: usize, digit: (usize, usize), block: usize, random: &mut Random) {
        let (Some(bends), (unit, prime)) = (&mut self.bends, digit) else { return };
        let new = pick(prime, random);
        for value in &mut bends[axis][block * unit * prime..][..unit * prime] {
            let old = usize::from(*value) / unit % prime;
            *value = (usize::from(*value) + new * unit - old * unit) as u8;
        }
    }

    /// Adds a multiple of one point of the basis to another of the same order.
    fn shear(&mut self, plane: &Plane, random: &mut Random) {
        let (at, axis) = (pick(self.coordinates.len(), random), pick(2, random));
        let prime = self.coordinates[at].prime;
        let peers =
            iproduct!(self.coordinates.iter().positions(|other| other.prime == prime), 0..2);
        let peers = peers.filter(|&peer| peer != (at, axis)).collect_vec();
        let (other, its_axis) = *peers.choose(random).expect("the other axis has one");
        let added = self.coordinates[other].basis[its_axis];
        let point = &mut self.coordinates[at].basis[axis];
        (0..=pick(prime - 1, random)).for_each(|_| *point = plane.add(*point, added));
    }

    /// Makes one small random change, and tells which of the two sets it may have altered.
    pub fn nudge(&mut self, plane: &Plane, random: &mut Random) -> [bool; 2] {
        if !self.is_bent() || !self.is_ruled() && pick(3, random) == 0 {
            self.shear(plane, random);
            return [true; 2];
        }
        let (unit, prime) = *self.bent_digits().choose(random).expect("the side is composite");
        let (axis, block) = (pick(2, random), pick(plane.side / (unit * prime), random));
        self.redraw(axis, (unit, prime), block, random);
        [axis == 0, axis == 1]
    }

    /// The rows (0) or the columns (1), in the order of their arguments.
    pub fn points(&self, plane: &Plane, axis: usize) -> Vec<Point> {
        let span = |axis: usize| plane.span(self.coordinates.iter().map(|each| each.basis[axis]));
        let Some(bends) = &self.bends else { return span(axis) };
        let across = span(1 - axis);
        let bend = |(point, &value): (Point, &u8)| plane.add(point, across[usize::from(value)]);
        span(axis).into_iter().zip(&bends[axis]).map(bend).collect()
    }

    /// The colours that a bent path could take, each once.
    pub fn colours(&self, plane: &Plane, axis: usize) -> Vec<Colour> {
        // No bend depends on the first coordinate, so the points come in cosets of its subgroup.
        let Coordinate { prime, basis } = self.coordinates[0];
        let subgroup = plane.span([basis[axis]]);
        let leaders = self.points(plane, axis).into_iter().step_by(prime).collect_vec();
        let (mut seen, mut colours) = (vec![false; plane.differences.len()], Vec::new());
        let mut is_new = |difference: Point| {
            let colour = plane.colour(difference);
            let is_new =
                colour != NO_COLOUR && !std::mem::replace(&mut seen[usize::from(colour)], true);
            colours.extend(is_new.then_some(colour));
            is_new
        };
        for (at, &one) in leaders.iter().enumerate() {
            for gap in leaders[..=at].iter().map(|&other| plane.sub(one, other)) {
                if is_new(gap) || plane.colour(gap) == NO_COLOUR {
                    subgroup[1..].iter().for_each(|&point| _ = is_new(plane.add(gap, point)));
                }
            }
        }
        colours
    }

    /// For each coordinate, its point on each of the two axes.
    pub fn basis(&self) -> impl Iterator<Item = [Point; 2]> {
        self.coordinates.iter().map(|coordinate| coordinate.basis)
    }
}
