//! Splitting a circulant of degree 4 into Hamilton cycles, by exchanging colours round squares.
//!
//! Each colour is always a union of cycles through all the vertices. An exchange keeps that, and
//! may join two of a colour's cycles into one.

/// Each vertex's two neighbours in a union of cycles.
#[derive(Clone)]
struct Cycles(Vec<[usize; 2]>);

impl Cycles {
    fn stepping(n: usize, step: usize) -> Self {
        Self((0..n).map(|x| [(x + step) % n, (x + n - step) % n]).collect())
    }

    /// The cycle through `start` that comes back by way of `last`.
    fn walk(&self, start: usize, last: usize) -> impl Iterator<Item = usize> {
        let advance = move |&(before, at): &(usize, usize)| {
            let next = self.0[at][usize::from(self.0[at][0] == before)];
            (next != start).then_some((at, next))
        };
        std::iter::successors(Some((last, start)), advance).map(|(_, at)| at)
    }

    fn count(&self) -> usize {
        let (mut seen, mut count) = (vec![false; self.0.len()], 0);
        while let Some(start) = seen.iter().position(|&seen| !seen) {
            self.walk(start, self.0[start][1]).for_each(|at| seen[at] = true);
            count += 1;
        }
        count
    }

    /// The same with the edges `ab` and `cd` traded for `ad` and `bc`, if it has them.
    fn switched(&self, [a, b, c, d]: [usize; 4]) -> Option<Self> {
        let mut switched = self.clone();
        for (at, old, new) in [(a, b, d), (b, a, c), (c, d, b), (d, c, a)] {
            *switched.0[at].iter_mut().find(|next| **next == old)? = new;
        }
        Some(switched)
    }
}

/// Both colours after an exchange round the square `abcd`, if they alternate on it.
fn exchange([one, other]: [&Cycles; 2], [a, b, c, d]: [usize; 4]) -> Option<[Cycles; 2]> {
    Some([one.switched([a, b, c, d])?, other.switched([a, d, c, b])?])
}

/// Two Hamilton cycles of `Z_n` that together have every step `±1` and `±d` once, and each have
/// steps of both kinds. It needs `n` odd and `1 < d < n - 1`. Bermond, Favaron and Mahéo proved
/// that such a graph always splits.
///
/// The steps of 1 are one cycle, and the steps of `d` may be several. An exchange round a square
/// `x, x + 1, x + 1 + d, x + d` can join two of those, and leave the first whole.
pub fn of_circulant(n: usize, d: usize) -> Option<[Vec<usize>; 2]> {
    let pieces = |both: &[Cycles; 2]| both.each_ref().map(Cycles::count);
    let join = |both: &[Cycles; 2]| {
        let wanted = [1, (pieces(both)[1] - 1).max(1)];
        let square = |x: usize| [x, x + 1, x + 1 + d, x + d].map(|corner| corner % n);
        (0..n)
            .filter_map(|x| exchange(both.each_ref(), square(x)))
            .find(|after| pieces(after) == wanted)
    };
    let first = join(&[Cycles::stepping(n, 1), Cycles::stepping(n, d)]);
    let done = std::iter::successors(first, join).find(|both| pieces(both) == [1, 1])?;
    Some(done.map(|cycle| cycle.walk(0, cycle.0[0][1]).collect()))
}
