//! `designs.bent`: the construction of a square grid of composite side, laid open.

mod figures;

use std::sync::Arc;

use itertools::Itertools;

use crate::catalog::{Call, Entry, Fact, Finding, Parameter, Refusal, Table};
use crate::topics::designs::methods::bent::{Square, credit};
use crate::topics::designs::{Shape, settle};

/// The sides whose figures can be read.
const SIDES: &[&str] = &["12", "15", "20", "24", "27", "28"];

pub const ENTRY: Entry =
    Entry::new("designs.bent", "The bent tables that make a grid of composite side", tables)
        .taking(&[Parameter::choice("n", "the side", SIDES)], &["n=15", "n=12"]);

fn tables(call: &Call) -> Result<Finding, Refusal> {
    let n = call.integer("n") as usize;
    let (shape, missing) = (Shape::square(n), || Refusal::input("no bent tables are stored"));
    let square = Square::of(&shape, n * n).ok_or_else(missing)?;
    let (recipe, plane) = (square.stored().ok_or_else(missing)?, &square.plane);
    let differences = recipe.test(plane).map_err(Refusal::input)?;
    let mut table = Table::new(["table", "rows", "columns", "shifts"]);
    for (number, bent) in (1_usize..).zip(&recipe.tables) {
        let [rows, columns, shifts] =
            bent.sets(plane).map(|set| set.iter().map(|&point| plane.vertex(point)).join(" "));
        table.row([number.into(), rows.into(), columns.into(), shifts.into()]);
    }
    let (count, steps) = (recipe.tables.len(), recipe.tables[0].steps(plane).len());
    let status = settle(&shape, n * n)?.status();
    let mut finding = Finding::new(format!("The bent tables of ${}$", shape.tex()), status)
        .statement(format!(
            "Each of these {count} tables gives {n} grids of a design: in row $i$ and column $j$ is \
             the sum of the $i$th of the rows, the $j$th of the columns, and one shift."
        ))
        .method(format!(
            "The number $x + {n}y$ is the point $(x, y)$ of $R^2$, where $R = {}$, numbered with its \
             first coordinate changing fastest. The design is built and checked.",
            plane.tex()
        ))
        .credit(credit())
        .fact("vertices", "Points of the plane", Fact::computed(n * n))
        .fact("tables", "Bent tables", Fact::computed(count))
        .fact("grids", "Grids from bent tables", Fact::computed(count * n))
        .fact("steps", "Steps of one table", Fact::computed(steps))
        .fact("differences", "Differences of order more than 2, up to sign", Fact::computed(differences))
        .fact("involutions", "Differences of order 2", Fact::computed(n * n - 1 - 2 * differences))
        .table(table);
    if let Some([dealt, _]) = recipe.steps.first() {
        finding = finding
            .fact("pairs", "Pairs of subgroups", Fact::computed(square.pairs.len()))
            .fact("dealt", "Steps dealt to a subgroup", Fact::computed(dealt.len()))
            .fact("grown", "Grids from subgroups", Fact::computed(square.pairs.len() * n / 4));
    }
    let is_small_and_even = plane.even_part() == 4;
    let both = Arc::new((square, recipe));
    let views = figures::VIEWS.iter().filter(|(name, _)| *name != "split" || is_small_and_even);
    Ok(views.fold(finding, |finding, &(name, draw)| {
        let both = Arc::clone(&both);
        finding.figure(name, move || draw(&both.0, &both.1))
    }))
}
