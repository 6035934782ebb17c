//! `designs.atlas`: the status of every product of two paths or cycles, up to a number of vertices.

use std::sync::Arc;

use itertools::{Itertools, iproduct};
use rayon::prelude::*;

use super::map::{self, Case, Mark, Surface};
use crate::catalog::{Call, Cell, Entry, Fact, Finding, Parameter, Refusal, Table};
use crate::topics::designs::methods::hunt::MOST_VERTICES;
use crate::topics::designs::{Outcome, Shape, settle};

pub const ENTRY: Entry =
    Entry::new("designs.atlas", "Which grids, cylinders and tori have designs", atlas).taking(
        &[
            Parameter::integer("max", "the most vertices", 4, MOST_VERTICES as u64).or("100"),
            Parameter::choice(
                "shapes",
                "all, or those whose edges divide the pairs",
                &["all", "divisible"],
            )
            .or("all"),
        ],
        &["max=100", "max=50&shapes=divisible"],
    );

impl Case {
    fn new(surface: Surface, shape: Shape) -> Result<Self, Refusal> {
        let verdict = settle(&shape, shape.order())?;
        let mark = match (&verdict.outcome, verdict.account.in_paper) {
            _ if shape.copies(shape.order()).is_none() => Mark::Indivisible,
            (Outcome::Exists(..), true) => Mark::InPaper,
            (Outcome::Exists(..), false) => Mark::Beyond,
            (Outcome::Impossible { .. }, in_paper) => Mark::Impossible { in_paper },
            (Outcome::Unknown, _) => Mark::Unknown,
        };
        Ok(Self { surface, shape, mark, status: verdict.status(), method: verdict.account.name })
    }
}

fn cases(most: usize) -> Result<Vec<Case>, Refusal> {
    let sides = iproduct!(2..=most / 2, 2..=most / 2).filter(|(m, n)| m * n <= most);
    let shapes = iproduct!(sides, Surface::ALL)
        .sorted_by_key(|((m, n), _)| m * n)
        .filter_map(|((m, n), surface)| Some((surface, surface.shape(m, n)?)));
    shapes.collect_vec().into_par_iter().map(|(surface, shape)| Case::new(surface, shape)).collect()
}

fn table<'a>(cases: impl Iterator<Item = &'a Case>) -> Table {
    let mut table = Table::new(["shape", "vertices", "copies", "status", "method", "family"]);
    for case in cases {
        let (shape, vertices) = (&case.shape, case.shape.order());
        table.row([
            Cell::from(shape.to_string()).tex(shape.tex()).link(case.link()),
            vertices.into(),
            shape.copies(vertices).map_or("".into(), Cell::from),
            case.status.clone().into(),
            case.method.into(),
            case.surface.name().into(),
        ]);
    }
    table
}

fn atlas(call: &Call) -> Result<Finding, Refusal> {
    let (most, all) = (call.integer("max") as usize, call.text("shapes") == "all");
    let cases = Arc::new(cases(most)?);
    let count = |marks: &[Mark]| cases.iter().filter(|case| marks.contains(&case.mark)).count();
    let [by_paper, by_us] = [true, false].map(|in_paper| Mark::Impossible { in_paper });
    let (exist, impossible) = (count(&[Mark::InPaper, Mark::Beyond]), count(&[by_paper, by_us]));
    let (paper, unknown) = (count(&[Mark::InPaper, by_paper]), count(&[Mark::Unknown]));
    let (settled, divisible) = (exist + impossible, exist + impossible + unknown);
    let open = cases.iter().filter(|case| case.mark == Mark::Unknown).map(|case| &case.shape);
    let open = if unknown == 0 { "none".into() } else { open.format(", ").to_string() };
    let listed = cases.iter().filter(|case| all || case.mark != Mark::Indivisible);
    let title = match all {
        true => format!("The atlas up to {most} vertices"),
        false => format!("The candidates up to {most} vertices"),
    };
    let finding = Finding::tabular(title, table(listed))
        .statement(format!(
            "Of the {} products of two paths or cycles on at most {most} vertices, {divisible} pass \
             the test of divisibility. Among those, {exist} have a design, {impossible} have none, \
             and {unknown} are unknown to this program.",
            cases.len()
        ))
        .method(
            "Each shape goes through `designs.find`, so each design is built or read from its \
             certificate, and then checked pair by pair.",
        )
        .fact("shapes", "Shapes", Fact::computed(cases.len()))
        .fact("divisible", "Shapes whose edges divide the pairs", Fact::computed(divisible))
        .fact("settled", "Of those, settled", Fact::computed(settled))
        .fact("exist", "With a design", Fact::computed(exist))
        .fact("impossible", "With none", Fact::computed(impossible))
        .fact("unknown", "Unknown", Fact::computed(unknown))
        .fact("paper", "Settled by the paper's theorems", Fact::computed(paper))
        .fact("beyond", "Settled here, and not in the paper", Fact::computed(settled - paper))
        .fact("open", "The unknown shapes", Fact::computed(open))
        .fact("limit", "The most vertices of a search", Fact::computed(MOST_VERTICES));
    let finding = Surface::ALL.iter().fold(finding, |finding, &surface| {
        let passes = |case: &&Case| case.surface == surface && case.mark != Mark::Indivisible;
        let label = format!("Shapes that pass the test, of the family *{}*", surface.name());
        finding.fact(surface.name(), label, Fact::computed(cases.iter().filter(passes).count()))
    });
    let draw = |finding: Finding, &surface: &Surface| {
        let cases = Arc::clone(&cases);
        finding.figure(surface.name(), move || map::figure(surface, &cases))
    };
    let drawn =
        Surface::ALL.iter().filter(|&&surface| cases.iter().any(|case| case.surface == surface));
    Ok(drawn.filter(|_| all).fold(finding, draw))
}
