//! `designs.survey`: the status of a few chosen shapes, however large, with no design kept.

use itertools::Itertools;

use crate::catalog::{Call, Cell, Entry, Fact, Finding, Parameter, Refusal, Table};
use crate::scene::Link;
use crate::topics::designs::shape::pairs;
use crate::topics::designs::{Shape, settle};

const MOST_SHAPES: usize = 20;
/// A larger design is not linked to, as a site would then have to hold its downloads.
const MOST_LINKED: usize = 256;

const SHAPES: Parameter = Parameter::text("shapes", "shapes separated by commas", |typed| {
    let shapes = read(typed)?;
    match shapes.len() {
        ..=MOST_SHAPES => Ok(shapes.iter().join(",")),
        _ => Err(format!("the limit is {MOST_SHAPES} shapes")),
    }
});

pub const ENTRY: Entry =
    Entry::new("designs.survey", "A table of the shapes that you list", survey)
        .taking(&[SHAPES], &["shapes=P8xP8,P16xP16,C3xC3xC3"]);

fn read(list: &str) -> Result<Vec<Shape>, String> {
    list.split(',').map(|shape| shape.parse().map_err(|error| format!("{error}"))).collect()
}

fn survey(call: &Call) -> Result<Finding, Refusal> {
    let shapes = read(call.text("shapes")).map_err(Refusal::call)?;
    let mut table = Table::new(["shape", "vertices", "pairs", "copies", "status", "method"]);
    for shape in &shapes {
        let (vertices, name) = (shape.order(), Cell::from(shape.to_string()).tex(shape.tex()));
        let verdict = settle(shape, vertices)?;
        table.row([
            if vertices <= MOST_LINKED {
                name.link(Link::to("designs.find").with("shape", shape))
            } else {
                name
            },
            vertices.into(),
            pairs(vertices).into(),
            shape.copies(vertices).map_or("".into(), Cell::from),
            verdict.status().into(),
            verdict.account.name.into(),
        ]);
    }
    let title =
        format!("Designs from ${}$ to ${}$", shapes[0].tex(), shapes[shapes.len() - 1].tex());
    Ok(Finding::tabular(title, table)
        .statement("Whether the complete graph on each shape's own vertices splits into copies of it.")
        .method("Each shape goes through `designs.find`, so each design is built and checked pair by pair.")
        .fact("shapes", "Shapes", Fact::computed(shapes.len())))
}
