//! The few paths and choices from which a design of composite side is expanded. Points are written
//! as the numbers of their vertices.

use itertools::{Itertools, iproduct};
use serde::{Deserialize, Serialize};

use super::inflate::Pair;
use super::plane::{NO_COLOUR, Plane, Point};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    pub side: usize,
    /// The seed with which `search` finds it.
    pub seed: u64,
    pub tables: Vec<BentTable>,
    /// For an even side, the steps that are dealt to the two subgroups of each pair.
    pub steps: Vec<[Vec<usize>; 2]>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct BentTable {
    /// For each coordinate of the bends, its point on each axis. Their sums generate the shifts.
    pub basis: Vec<[usize; 2]>,
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
}

impl BentTable {
    /// The rows, the columns and the shifts.
    pub fn sets(&self, plane: &Plane) -> [Vec<Point>; 3] {
        let diagonal = self.basis.iter().map(|&[a, b]| plane.add(plane.point(a), plane.point(b)));
        [plane.points(&self.rows), plane.points(&self.columns), plane.span(diagonal)]
    }

    pub fn steps(&self, plane: &Plane) -> Vec<Point> {
        let steps = [&self.rows, &self.columns].into_iter().flat_map(|path| path.windows(2));
        steps.map(|ends| plane.sub(plane.point(ends[1]), plane.point(ends[0]))).collect()
    }
}

impl Recipe {
    /// The rows and the columns of every grid, which is their addition table. `None` if a subgroup
    /// does not split into paths.
    pub fn grids(&self, plane: &Plane, pairs: &[Pair]) -> Option<Vec<[Vec<Point>; 2]>> {
        let mut grids = Vec::new();
        for [rows, columns, shifts] in self.tables.iter().map(|table| table.sets(plane)) {
            let moved = |shift| rows.iter().map(|&row| plane.add(row, shift)).collect();
            grids.extend(shifts.into_iter().map(|shift| [moved(shift), columns.clone()]));
        }
        for (pair, steps) in pairs.iter().zip(&self.steps) {
            let split = |axis: usize| pair[axis].split(plane, &plane.points(&steps[axis]));
            grids.extend(split(0)?.into_iter().zip(split(1)?).map(<[_; 2]>::from));
        }
        Some(grids)
    }

    /// Tests the conditions of the construction, in about `n³` operations where checking every pair
    /// takes `n⁴`: any two sets of a bent table add up to the plane, and each difference of order
    /// more than 2 is a step just once. Tells how many such differences there are, up to sign.
    pub fn test(&self, plane: &Plane) -> Result<usize, String> {
        for (number, table) in (1..).zip(&self.tables) {
            let [rows, columns, shifts] = table.sets(plane);
            for (one, other) in [(&rows, &columns), (&rows, &shifts), (&columns, &shifts)] {
                let sums = iproduct!(one, other).map(|(&a, &b)| plane.vertex(plane.add(a, b)));
                if !is_each_once(sums, plane.side * plane.side) {
                    return Err(format!("two sets of table {number} do not add up to the plane"));
                }
            }
        }
        let dealt = self.steps.iter().flatten().flat_map(|steps| plane.points(steps));
        let steps = self.tables.iter().flat_map(|table| table.steps(plane)).chain(dealt);
        let colours = steps.map(|step| plane.colour(step)).collect_vec();
        let is_dealt = !colours.contains(&NO_COLOUR)
            && is_each_once(colours.iter().map(|&colour| colour.into()), plane.differences.len());
        is_dealt.then_some(colours.len()).ok_or("a difference is not a step just once".into())
    }
}

/// Whether the numbers, which are less than `bound`, are all such numbers, each once.
fn is_each_once(mut numbers: impl Iterator<Item = usize>, bound: usize) -> bool {
    let mut seen = vec![false; bound];
    numbers.all(|number| !std::mem::replace(&mut seen[number], true)) && !seen.contains(&false)
}
