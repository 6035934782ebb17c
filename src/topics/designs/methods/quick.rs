//! The last resort: a search so short that a build can afford it.

use super::hunt::{Engine, Family, Hunt, MOST_VERTICES};
use crate::topics::designs::{Answer, Shape};

const BUDGET: u64 = 1_000_000;

pub fn search(shape: &Shape, vertices: usize) -> Option<Answer> {
    if vertices > MOST_VERTICES {
        return None;
    }
    let families = vec![Family::Cyclic, Family::Rotational, Family::Field];
    let engine = Engine::suiting(shape, vertices);
    let hunt = Hunt {
        shape: shape.clone(),
        vertices,
        seed: 0,
        budget: BUDGET,
        families,
        engine,
        start: Vec::new(),
    };
    let (design, symmetry) = hunt.run(|_| (), || true).found?;
    let method = format!("A short seeded search finds it, with this symmetry: {symmetry}.");
    Some(Answer::built("short search", design).method(method))
}

/// What was tried on a case that no method settles, in Markdown.
pub fn tried(shape: &Shape, vertices: usize) -> String {
    let search = match vertices {
        ..=MOST_VERTICES => format!(
            "A search of at most {BUDGET} steps finds nothing. `walecki search {shape} --vertices \
             {vertices}` looks for longer."
        ),
        _ => format!("No search is made on more than {MOST_VERTICES} vertices."),
    };
    format!("No construction applies, and no certificate is stored. {search}")
}
