//! `walecki search` for a square grid of composite side, which has a search of its own.

use super::{Arguments, progress_bar};
use crate::cli::Failure;
use crate::cli::output::{deliver, note};
use crate::topics::designs::Problem;
use crate::topics::designs::methods::bent::Square;

/// The square that is asked for, unless an option asks for the search by groups.
pub fn asked(arguments: &Arguments, problem: &Problem) -> Option<Square> {
    let Arguments { shape, group, engine, start, .. } = arguments;
    let is_plain = problem.is_simple() && !problem.resolvable;
    Square::of(shape, problem.vertices)
        .filter(|_| is_plain && group.is_empty() && engine.is_none() && start.is_none())
}

pub fn run(
    arguments: &Arguments,
    problem: &Problem,
    square: &Square,
    go_on: impl Fn() -> bool,
) -> Result<(), Failure> {
    let Arguments { shape, seed, budget, .. } = arguments;
    note(format_args!("searching for {shape} by bent tables with seed {seed}"));
    let bar = progress_bar(*budget);
    let (mut spent, mut nearest) = (0, "it was too small for one attempt".to_string());
    let found = square.search(*seed, |steps, fewest| {
        if let Some(fewest) = fewest {
            nearest = format!("short by {fewest}");
            bar.set_message(nearest.clone());
        }
        bar.set_position(spent);
        spent += steps;
        spent <= *budget && go_on()
    });
    bar.finish_and_clear();
    let Some((design, recipe)) = found else {
        note(if go_on() {
            format!("the budget is spent; {nearest}")
        } else {
            "interrupted".into()
        });
        return deliver(b"unknown\n", None);
    };
    let symmetry = format!("the shifts of {} bent tables", square.tables());
    note(format_args!("found with {symmetry}"));
    arguments.write(problem, design, &symmetry, Some(recipe))
}
