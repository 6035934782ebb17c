//! Square grids whose side `n` is a power of two, from the field of `n²` elements. Nothing is
//! searched for: the page *Larger square grids* proves that this works for every `n` from 8 on.
//!
//! The `n + 1` elements of the *circle* `z^(n+1) = 1` multiply `n/4` addition tables into the whole
//! design. Each table adds a Hamilton path of the subfield of order `n` to one of a complementary
//! subspace. Every coset of the circle gives one of those two a step, but for the circle itself,
//! whose pairs they share.

use itertools::Itertools;

use crate::algebra::Field;
use crate::topics::designs::paper::{PAPER, zigzag::zigzag};
use crate::topics::designs::{Answer, Design, Factor, Shape};

pub struct Binary {
    pub field: Field,
    n: u32,
    /// The rows' subspace and the columns', each as a hyperplane and its other coset. The same
    /// places in the two lists differ by the shared step, which is an edge only in the second half
    /// of the rows' lists and the first half of the columns'.
    pub halves: [[Vec<u32>; 2]; 2],
}

impl Binary {
    /// The side is a power of two, and at least 8.
    pub fn new(n: u32) -> Self {
        let field = Field::new(n * n).expect("it is a power of a prime");
        // Two inverse generators of the circle. The powers of their sum are a basis of the subfield.
        let (z, w) = (field.power(n - 1), field.power(n * (n - 1)));
        let powers = std::iter::successors(Some(1), |&power| Some(field.mul(power, z ^ w)));
        let basis = powers.take(n.ilog2() as usize).collect_vec();
        let (v, top) = (span(&basis[1..]), basis.len() - 1);
        let pi =
            span(&[&basis[..top], &basis.iter().map(|&b| field.mul(z, b)).collect_vec()].concat());
        let halves = |mut points: Vec<u32>, step: u32, turn: u32| {
            points.sort_by_cached_key(|&x| pi.contains(&field.mul(turn, x)));
            [points.clone(), points.iter().map(|x| x ^ step).collect()]
        };
        let across = v.iter().map(|&x| field.mul(z, x)).collect();
        let halves = [halves(v, 1, 1), halves(across, w, z)];
        Self { field, n, halves }
    }

    /// The rows and the columns of one of the `n/4` tables.
    pub fn table(&self, turn: u32) -> [Vec<u32>; 2] {
        let ([rows, columns], half) = (&self.halves, self.n / 2);
        let to_and_fro = (0..half).flat_map(|k| {
            [
                rows[0][((turn + half - k) % half) as usize],
                rows[1][((turn + k + 1) % half) as usize],
            ]
        });
        let round = |side: usize| zigzag(half, turn).map(move |at| columns[side][at as usize]);
        [to_and_fro.collect(), round(0).collect_vec().into_iter().rev().chain(round(1)).collect()]
    }

    pub fn design(&self) -> Design {
        let (field, n) = (&self.field, self.n);
        let shape = Shape::square(n as usize);
        let mut design = Design::new(&shape, shape.order());
        for (table, k) in (0..n / 4).map(|turn| self.table(turn)).cartesian_product(0..=n) {
            let z = field.power(k * (n - 1));
            let [rows, columns] =
                table.map(|path| path.iter().map(|&x| field.mul(z, x)).collect_vec());
            design.push_sums(&rows, &columns, |a, b| a ^ b);
        }
        design
    }
}

/// All sums of the vectors.
fn span(basis: &[u32]) -> Vec<u32> {
    basis.iter().fold(vec![0], |sums, vector| {
        sums.iter().copied().chain(sums.iter().map(|sum| sum ^ vector)).collect()
    })
}

pub fn credit() -> String {
    format!("Left open in the paper of {PAPER}, whose Theorem 4 is the side 4.")
}

pub fn grid(shape: &Shape, vertices: usize) -> Option<Answer> {
    let [Factor::Path(n @ 8..), Factor::Path(other)] = *shape.factors() else { return None };
    let applies = n == other && n.is_power_of_two() && vertices == n * n;
    let binary = applies.then(|| Binary::new(n as u32))?;
    let method = format!(
        "The vertices are the elements of $\\mathbb{{F}}_{{{vertices}}}$, modulo ${}$ and numbered \
         by their bits. There are {} base grids, each the addition table of a Hamilton path of the \
         subfield $\\mathbb{{F}}_{{{n}}}$ and one of a complementary subspace. Each is multiplied \
         by the {} roots of $z^{{{2}}} = 1$. The paths are zigzags.",
        binary.field.modulus_tex(),
        n / 4,
        n + 1
    );
    Some(Answer::built("binary field", binary.design()).method(method).credit(credit()))
}
