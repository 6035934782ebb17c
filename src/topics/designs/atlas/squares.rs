//! `designs.squares`: every side of a square grid that passes the test of divisibility.

use itertools::Itertools;
use rayon::prelude::*;

use crate::algebra::prime_power;
use crate::catalog::{Call, Cell, Entry, Fact, Finding, Parameter, Refusal, Table};
use crate::check::MOST_VERTICES;
use crate::scene::Link;
use crate::topics::designs::methods::bent::{self, Square};
use crate::topics::designs::{Outcome, Shape, settle};

const MOST_SIDE: usize = MOST_VERTICES.isqrt();
/// A larger design is not linked to, as a site would then have to hold its downloads.
const MOST_LINKED: usize = 16;

const EXPAND: Parameter = Parameter::integer(
    "expand",
    "the greatest side whose bent tables are expanded and checked pair by pair",
    0,
    MOST_SIDE as u64,
);

pub const ENTRY: Entry = Entry::new("designs.squares", "Which square grids have designs", squares)
    .taking(&[EXPAND.or("40")], &["expand=40"]);

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Checked,
    Stored,
    Impossible,
    Unknown,
}

struct Side {
    n: usize,
    status: Status,
    fact: Fact,
    method: &'static str,
    /// The number of bent tables, where they are the method.
    tables: Option<usize>,
}

impl Side {
    fn new(n: usize, expand: usize) -> Result<Self, Refusal> {
        let shape = Shape::square(n);
        let bent = Square::of(&shape, n * n);
        let tables = bent.as_ref().map(Square::tables);
        if let Some(test) = bent.filter(|_| n > expand).and_then(|bent| bent.test_stored()) {
            test.map_err(|cause| Refusal::input(format!("the {shape} design is wrong: {cause}")))?;
            let fact = Fact::computed("stored").undecided();
            return Ok(Self { n, status: Status::Stored, fact, method: bent::NAME, tables });
        }
        let verdict = settle(&shape, n * n)?;
        let status = match verdict.outcome {
            Outcome::Exists(..) => Status::Checked,
            Outcome::Impossible { .. } => Status::Impossible,
            Outcome::Unknown => Status::Unknown,
        };
        Ok(Self { n, status, fact: verdict.status(), method: verdict.account.name, tables })
    }

    fn is_prime(&self) -> bool {
        prime_power(self.n as u32).is_some_and(|(_, exponent)| exponent == 1)
    }

    fn has_design(&self) -> bool {
        matches!(self.status, Status::Checked | Status::Stored)
    }
}

fn squares(call: &Call) -> Result<Finding, Refusal> {
    let expand = call.integer("expand") as usize;
    let copies = |n: usize| Shape::square(n).copies(n * n);
    let sides = (2..=MOST_SIDE).filter(|&n| copies(n).is_some()).collect_vec();
    let sides: Vec<Side> =
        sides.into_par_iter().map(|n| Side::new(n, expand)).collect::<Result<_, _>>()?;
    let mut table = Table::new(["side", "copies", "status", "method", "tables"]);
    for side in &sides {
        let (n, link) = (side.n, Link::to("designs.find").with("shape", Shape::square(side.n)));
        table.row([
            if n <= MOST_LINKED && side.status != Status::Unknown {
                Cell::from(n).link(link)
            } else {
                n.into()
            },
            copies(n).map_or("".into(), Cell::from),
            side.fact.clone().into(),
            side.method.into(),
            side.tables.map_or("".into(), Cell::from),
        ]);
    }
    let those = |wanted: fn(&Side) -> bool| sides.iter().filter(move |side| wanted(side));
    let count = |wanted| Fact::computed(those(wanted).count());
    let open = those(|side| side.status == Status::Unknown).map(|side| side.n).collect_vec();
    let finding = Finding::tabular(format!("Square grids up to side {MOST_SIDE}"), table)
        .statement(format!(
            r"Whether $K_{{n^2}}$ splits into copies of $P_n \square P_n$, for every side up to {MOST_SIDE} that passes the test of divisibility."
        ))
        .method(format!(
            "The status *exists* says that the design was built and checked pair by pair. The status \
             *stored* says less: the design was not expanded. Its bent tables were shown to add up to \
             the plane, and each difference of order more than 2 to be a step just once. That implies \
             a design for an odd side; an even side also needs its subgroups split into paths. With \
             `expand={MOST_SIDE}` every design is built and checked."
        ))
        .fact("limit", "The greatest side that the checker takes", Fact::computed(MOST_SIDE))
        .fact("sides", "Sides that pass the test", Fact::computed(sides.len()))
        .fact("composite", "Of those, composite", count(|side| !side.is_prime()))
        .fact("found", "Composite, with a design", count(|side| !side.is_prime() && side.has_design()))
        .fact("bent", "With bent tables", count(|side| side.method == bent::NAME))
        .fact("checked", "Designs checked pair by pair", count(|side| side.status == Status::Checked))
        .fact("stored", "Designs that were not expanded", count(|side| side.status == Status::Stored))
        .fact("unknown", "Unknown", Fact::computed(open.len()))
        .fact("open", "The unknown sides", Fact::computed(open.iter().join(", ")));
    Ok(match open.first() {
        Some(&least) => finding.fact("least", "The least unknown side", Fact::computed(least)),
        None => finding,
    })
}
