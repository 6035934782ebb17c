//! Products of `d` cycles of one odd prime length `p`, from the field of `p^d` elements.

use itertools::Itertools;

use crate::algebra::Field;
use crate::topics::designs::paper::PAPER;
use crate::topics::designs::{Answer, Design, Factor, Shape};

/// Any `d` consecutive powers of a generator are a basis, so they are the steps of one torus.
pub fn torus(shape: &Shape, vertices: usize) -> Option<Answer> {
    let Ok(&Factor::Cycle(p)) = shape.factors().iter().all_equal_value() else { return None };
    let field = (vertices == shape.order()).then(|| Field::new(vertices as u32))??;
    let (p, d) = (p as u32, shape.factors().len() as u32);
    if field.characteristic() != p {
        return None;
    }
    let mut design = Design::new(shape, vertices);
    let multiples =
        |exponent: u32| (0..p).map(|c| field.mul(c, field.power(exponent))).collect_vec();
    for first in (0..field.order() / 2).step_by(d as usize) {
        let widen = |sums: Vec<u32>, exponent: u32| {
            let line = multiples(exponent);
            sums.iter().cartesian_product(line).map(|(&sum, step)| field.add(sum, step)).collect()
        };
        let outer = (first + 1..first + d).rev().fold(vec![0], widen);
        design.push_sums(&outer, &multiples(first), |a, b| field.add(a, b));
    }
    let method = format!(
        "The vertices are the elements of $\\mathbb{{F}}_{{{vertices}}}$, modulo ${}$ and numbered \
         by their digits in base {p}. The powers of $x$ are dealt out {d} at a time. Each hand is a \
         basis, and gives the steps along the {d} axes of one torus.",
        field.modulus_tex()
    );
    let credit = format!("The argument of Theorem 1 of {PAPER}, in {d} dimensions.");
    Some(Answer::built("field powers", design).method(method).credit(credit))
}
