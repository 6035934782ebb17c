//! The grids of an even side `n = qm` that are not bent: they come from the design of side `q`, the
//! greatest power of two in `n`, and take the differences of order 2.
//!
//! That design is addition tables on `q + 1` pairs of subspaces. Each subspace grows to a subgroup
//! of order `n`, which keeps its edges in all `m` layers and is dealt `(n - q)/4` further steps.
//! That makes just the edges of `n/4` Hamilton paths.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};

use super::plane::{Colour, NO_COLOUR, Plane, Point};
use super::rainbow::{Rainbow, Taker};
use crate::search::random;

/// The moves allowed for each edge of a graph that is split: far more than it ever needs.
const PATIENCE: u64 = 10_000;

/// The paths that the design of side `q` has on one subspace.
#[derive(Default)]
pub struct Subspace(Vec<Vec<Point>>);

/// The rows' subspace and the columns'.
pub type Pair = [Subspace; 2];

/// Sorts grids by their subspaces. Each is an addition table of subspaces, under exclusive or.
pub fn pairs<'a>(q: usize, grids: impl Iterator<Item = &'a [u32]>) -> Vec<Pair> {
    let mut pairs: BTreeMap<Vec<Point>, Pair> = BTreeMap::new();
    for grid in grids {
        let zero = grid.iter().position(|&cell| cell == 0).expect("a grid has every vertex");
        let point = |cell: usize| [grid[cell] % q as u32, grid[cell] / q as u32].map(|x| x as u8);
        let rows = (0..q).map(|row| point(row * q + zero % q)).collect_vec();
        let columns = (0..q).map(|column| point(zero - zero % q + column)).collect();
        let pair = pairs.entry(rows.iter().copied().sorted().collect()).or_default();
        pair[0].0.push(rows);
        pair[1].0.push(columns);
    }
    pairs.into_values().collect()
}

impl Subspace {
    pub fn points(&self) -> &[Point] {
        &self.0[0]
    }

    /// Hamilton paths that share out the edges of the grown subgroup. `None` if the steps generate
    /// no subgroup of order `n`, or if no such paths turn up.
    pub fn split(&self, plane: &Plane, steps: &[Point]) -> Option<Vec<Vec<Point>>> {
        let (n, points) = (plane.side, plane.span(self.points().iter().chain(steps).copied()));
        let q = self.points().len();
        let layers = plane.span(steps.iter().map(|&step| plane.add(step, step)));
        if points.len() != n || steps.len() != (n - q) / 4 {
            return None;
        }
        let along = self.0.iter().flat_map(|path| path.iter().tuple_windows());
        let along =
            iproduct!(along, layers).map(|((&a, &b), at)| [a, b].map(|end| plane.add(end, at)));
        let dealt = iproduct!(&points, steps).map(|(&a, &step)| [a, plane.add(a, step)]);
        let mut places = vec![0; n * n];
        points.iter().enumerate().for_each(|(at, &point)| places[plane.vertex(point)] = at);
        // Each edge has a colour of its own, so paths that take every colour take every edge.
        let (mut colours, edges) = (vec![NO_COLOUR; n * n], n / 4 * (n - 1));
        for (colour, ends) in (0 as Colour..).zip(along.chain(dealt)) {
            let [a, b] = ends.map(|end| places[plane.vertex(end)]);
            [colours[a * n + b], colours[b * n + a]] = [colour; 2];
        }
        let takers = (0..n / 4).map(|_| Taker::Path { points: n, colours: &colours }).collect_vec();
        let random = &mut random(0, 0);
        let mut rainbow = Rainbow::new(&takers, edges, random);
        let path = |order: Vec<u8>| order.iter().map(|&at| points[usize::from(at)]).collect();
        let is_split = rainbow.walk(PATIENCE * edges as u64, random) == 0;
        is_split.then(|| rainbow.orders().into_iter().map(path).collect())
    }
}
