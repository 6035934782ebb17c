//! Figures of reasoning: one deduction, a whole solution to step through, and a graph.

use itertools::Itertools;

use super::deduction::{Deduction, Pattern, Placing};
use super::graph::{Kind, Link};
use super::marks::{Candidate, Digits, Marks};
use super::reasoning::Reasoning;
use super::sheet::{Sheet, Sign};
use super::table::Grade;
use super::{layout, nonlocal};
use crate::scene::{Group, Ink, Scene};
use crate::topics::sudoku::{Grid, Unit};

/// The cells that an argument is about.
const FOCUS: Ink = Ink::Tint(4);

/// The position before a step, with the deduction drawn on it.
pub fn step(reasoning: &Reasoning, at: usize) -> Scene {
    let (marks, deduction) = (reasoning.position(at), &reasoning.steps[at].deduction);
    let (mut scene, sheet) = Sheet::begin(format!("A Sudoku with its candidates. {deduction}"));
    argument(&mut scene, sheet, deduction, &marks);
    sheet.position(&mut scene, &reasoning.puzzle, &marks);
    scene
}

/// A frame for each step and one for the end. Each digit and each candidate is drawn once, and
/// shown for as long as it lasts.
pub fn steps(reasoning: &Reasoning) -> Scene {
    let outcome = reasoning.outcome();
    let description = format!("The Sudoku {}, deduction by deduction. {outcome}", reasoning.puzzle);
    let (mut scene, sheet) = Sheet::begin(description);
    let last = reasoning.steps.len();
    let positions = (0..=last).map(|steps| reasoning.position(steps)).collect_vec();
    for (frame, step) in reasoning.steps.iter().enumerate() {
        scene.group(Group::default().during(frame..frame + 1), |scene| {
            argument(scene, sheet, &step.deduction, &positions[frame]);
        });
    }
    sheet.board.puzzle(&mut scene, &reasoning.puzzle.0, &[]);
    sheet.pencil(&mut scene, reasoning.end.candidates());
    for (frame, step) in reasoning.steps.iter().enumerate() {
        let lost = |gone: &Candidate| !positions[frame + 1].digits(gone.cell).contains(gone.digit);
        scene.group(Group::default().during(0..frame + 1), |scene| {
            sheet.pencil(scene, positions[frame].candidates().filter(lost));
        });
        if let Deduction::Place(Candidate { cell, digit }, _) = step.deduction {
            scene.group(Group::default().during(frame + 1..last + 1), |scene| {
                sheet.board.filled(scene, cell, digit as u8);
            });
        }
    }
    let captions = reasoning.steps.iter().map(|step| step.caption()).chain([outcome]);
    let worth_a_look = |&at: &usize| reasoning.steps[at].rule.grade > Grade::Singles;
    scene.steps(captions.collect(), reasoning.hardest().filter(worth_a_look).unwrap_or(0));
    scene
}

/// A graph on the grid, with one of its cycles in bold unless `cycle` is empty.
pub fn graph(
    puzzle: &Grid,
    marks: &Marks,
    kind: Kind,
    edges: &[[Candidate; 2]],
    cycle: &[Link],
) -> Scene {
    let description =
        format!("A Sudoku with its candidates, and the {} edges of its {kind} graph.", edges.len());
    let (mut scene, sheet) = Sheet::begin(description);
    sheet.board.tint(&mut scene, edges.iter().flatten().map(|end| end.cell).unique(), Ink::Wash);
    sheet.board.tint(&mut scene, cycle.iter().map(|link| link.forced.cell), FOCUS);
    let bold = cycle_edges(cycle);
    let faint = |&[a, b]: &[Candidate; 2]| !bold.contains(&[a, b]) && !bold.contains(&[b, a]);
    sheet.edges(&mut scene, kind, &edges.iter().copied().filter(faint).collect_vec());
    if !cycle.is_empty() {
        fillings(&mut scene, sheet, cycle, &nonlocal::removed_by(cycle, marks));
    }
    sheet.position(&mut scene, puzzle, marks);
    scene
}

fn argument(scene: &mut Scene, sheet: Sheet, deduction: &Deduction, marks: &Marks) {
    match deduction {
        Deduction::Place(candidate, placing) => {
            if let Placing::OnlyPlace(unit) = placing {
                sheet.board.tint(scene, unit.cells(), Ink::Wash);
            }
            sheet.board.tint(scene, [candidate.cell], FOCUS);
            match deduction.chains() {
                [] => sheet.sign(scene, Sign::True, [*candidate]),
                chains => denial(scene, sheet, chains),
            }
        }
        Deduction::Remove(removed, pattern) => removal(scene, sheet, pattern, removed, marks),
    }
}

fn removal(
    scene: &mut Scene,
    sheet: Sheet,
    pattern: &Pattern,
    removed: &[Candidate],
    marks: &Marks,
) {
    let cells_of = layout::cells_of;
    let (units, cells, digits): (Vec<Unit>, _, _) = match *pattern {
        Pattern::Cycle(ref cycle) => {
            sheet.board.tint(scene, cycle.iter().map(|link| link.forced.cell).unique(), FOCUS);
            return fillings(scene, sheet, cycle, removed);
        }
        Pattern::Aligned { digit, within, along } => {
            (vec![within, along], cells_of(within) & cells_of(along), Digits::only(digit))
        }
        Pattern::Triad { segment, digits } => (segment.units.into(), segment.cells, digits),
        Pattern::Hidden { unit, digits, cells } | Pattern::Naked { unit, digits, cells } => {
            (vec![unit], cells, digits)
        }
        Pattern::Fish { digit, ref lines, .. } => {
            (lines.clone(), layout::cells_of_all(lines), Digits::only(digit))
        }
    };
    sheet.board.tint(scene, layout::cells_of_all(&units).iter(), Ink::Wash);
    sheet.board.tint(scene, marks.among(cells, digits).map(|mark| mark.cell).dedup(), FOCUS);
    sheet.sign(scene, Sign::True, marks.among(cells, digits));
    sheet.sign(scene, Sign::Removed, removed.iter().copied());
    sheet.key(scene, &[(Sign::True, "the pattern"), (Sign::Removed, "ruled out")]);
}

/// The chains that follow from denying a candidate.
fn denial(scene: &mut Scene, sheet: Sheet, chains: &[Vec<Link>]) {
    if chains.len() > 1 {
        let ends = chains.iter().filter_map(|chain| Some(chain.last()?.forced.cell));
        sheet.board.tint(scene, ends, Ink::Tint(1));
    }
    for chain in chains {
        let kind = chain[0].kind();
        let first = (kind == Kind::Bilocation).then_some([chain[0].denied, chain[0].forced]);
        let rest = chain.windows(2).map(|pair| pair[1].edge(pair[0]));
        sheet.arrows(scene, kind, &first.into_iter().chain(rest).collect_vec());
    }
    // A repetitive cycle ends by contradicting its start, and the start is drawn on top.
    for link in chains.iter().flatten().rev() {
        sheet.sign(scene, Sign::True, [link.forced]);
        sheet.sign(scene, Sign::False, [link.denied]);
    }
    sheet.key(scene, &[(Sign::False, "would be false"), (Sign::True, "would be true")]);
}

/// The two ways to fill a nonrepetitive cycle.
fn fillings(scene: &mut Scene, sheet: Sheet, cycle: &[Link], removed: &[Candidate]) {
    sheet.arrows(scene, cycle[0].kind(), &cycle_edges(cycle));
    sheet.sign(scene, Sign::True, cycle.iter().map(|link| link.forced));
    sheet.sign(scene, Sign::False, cycle.iter().map(|link| link.denied));
    sheet.sign(scene, Sign::Removed, removed.iter().copied());
    let signs = [
        (Sign::True, "either all these"),
        (Sign::False, "or all these"),
        (Sign::Removed, "ruled out both ways"),
    ];
    sheet.key(scene, &signs[..if removed.is_empty() { 2 } else { 3 }]);
}

fn cycle_edges(cycle: &[Link]) -> Vec<[Candidate; 2]> {
    cycle.iter().circular_tuple_windows().map(|(before, link)| link.edge(*before)).collect()
}
