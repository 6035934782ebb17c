//! `designs.orders`: the numbers of vertices on which one shape has a design.

use itertools::Itertools;
use rayon::prelude::*;

use crate::catalog::{Call, Cell, Entry, Fact, Finding, Parameter, Refusal, Table};
use crate::scene::Link;
use crate::topics::designs::methods::hunt::MOST_VERTICES;
use crate::topics::designs::{Outcome, SHAPE, Shape, Verdict, settle};

pub const ENTRY: Entry =
    Entry::new("designs.orders", "The numbers of vertices that suit a small grid", orders).taking(
        &[SHAPE, Parameter::integer("max", "the most vertices", 2, MOST_VERTICES as u64).or("50")],
        &["shape=P3xP3", "shape=P2xP3&max=30"],
    );

fn orders(call: &Call) -> Result<Finding, Refusal> {
    let (shape, most) = (Shape::asked(call), call.integer("max") as usize);
    let orders =
        (shape.order()..=most).filter(|&order| shape.copies(order).is_some()).collect_vec();
    let verdicts = orders.par_iter().map(|&order| settle(&shape, order));
    let verdicts: Vec<Verdict> = verdicts.collect::<Result<_, _>>()?;
    let mut table = Table::new(["vertices", "copies", "status", "method"]);
    for (&order, verdict) in orders.iter().zip(&verdicts) {
        let link = Link::to("designs.find").with("shape", &shape);
        let link = if order == shape.order() { link } else { link.with("vertices", order) };
        table.row([
            Cell::from(order).link(link),
            shape.copies(order).unwrap_or(0).into(),
            verdict.status().into(),
            verdict.account.name.into(),
        ]);
    }
    let list = |wanted: fn(&Outcome) -> bool| {
        let chosen = orders.iter().zip(&verdicts).filter(|(_, verdict)| wanted(&verdict.outcome));
        let listed = chosen.map(|(order, _)| order).join(", ");
        if listed.is_empty() { "none".into() } else { listed }
    };
    let exist = list(|outcome| matches!(outcome, Outcome::Exists(..)));
    let impossible = list(|outcome| matches!(outcome, Outcome::Impossible { .. }));
    let unknown = list(|outcome| matches!(outcome, Outcome::Unknown));
    let least = orders
        .iter()
        .zip(&verdicts)
        .find(|(_, verdict)| matches!(verdict.outcome, Outcome::Exists(..)));
    let least = least.map_or(Fact::computed("none"), |(&order, _)| Fact::computed(order));
    let tex = shape.tex();
    Ok(Finding::tabular(format!("The orders of ${tex}$ up to {most}"), table)
        .statement(format!("The numbers of vertices up to {most} on which ${tex}$ has a design: {exist}."))
        .method(format!(
            "A number that is not listed is too small, or its pairs are no multiple of the {} edges \
             of a copy. Each of the others goes through `designs.find`.",
            shape.edge_count()
        ))
        .fact("exist", "With a design", Fact::computed(exist))
        .fact("least", "The least of those", least)
        .fact("impossible", "Divisible, but with none", Fact::computed(impossible))
        .fact("unknown", "Unknown", Fact::computed(unknown)))
}
