//! `designs.cover`: few arrangements in which every pair is adjacent at least once.
//!
//! The count comes with a lower bound that is proved, so the two agree only when it is the fewest.

mod anneal;

use super::names::{NAMES, Names};
use super::paper::zigzag::{turns, zigzag};
use super::present::present;
use super::shape::pairs;
use super::{Design, Factor, Outcome, SHAPE, Shape, settle};
use crate::catalog::{Call, Entry, Fact, Finding, Parameter, Refusal};
use crate::search::random;
use anneal::{Search, Symmetry};

/// The most cells for which a covering is searched for.
const MOST_SEARCHED: usize = 200;
/// The most that the effort times the vertices may be, which is a few minutes of search.
const MOST_WORK: usize = 6000;
/// Steps for each unit of effort: for one number of free blocks, and for all symmetric tries.
const PLAIN_STEPS: usize = 1_500_000;
const SYMMETRIC_STEPS: usize = 8_000_000;
/// Any seed is sound. With this one, a class in five rows of six reaches its bound early.
const SEED: u64 = 11;

const EFFORT: Parameter =
    Parameter::integer("effort", "multiplies the length of the search", 1, 1000).or("1");

pub const ENTRY: Entry =
    Entry::new("designs.cover", "Few arrangements that make every pair adjacent", cover)
        .taking(&[SHAPE, NAMES, EFFORT], &["shape=P3xP3", "shape=C8"]);

/// A covering, and how it was found, in Markdown.
type Found = (Design, String);

fn cover(call: &Call) -> Result<Finding, Refusal> {
    let shape = Shape::asked(call);
    let (vertices, edges, name) = (shape.order(), shape.edge_count(), shape.markdown());
    let names = Names::asked(call, &shape, vertices)?;
    let verdict = settle(&shape, vertices)?;
    let mut bound = pairs(vertices).div_ceil(edges);
    let mut why = format!(
        "There are {} pairs and an arrangement holds {edges}, so at least {bound} are needed.",
        pairs(vertices)
    );
    let (mut credit, mut views) = (String::new(), Vec::new());
    let (design, method) = match verdict.outcome {
        Outcome::Exists(design, _) => {
            (credit, views) = (verdict.account.credit, verdict.account.views);
            (design, verdict.account.method)
        }
        outcome => {
            if let (Outcome::Impossible { reason, .. }, Some(_)) = (outcome, shape.copies(vertices))
            {
                why += &format!(" Exactly {bound} would repeat no pair, which cannot be. {reason}");
                bound += 1;
            }
            let effort = call.integer("effort") as usize;
            from_zigzags(&shape).map_or_else(|| searched(&shape, bound, effort), Ok)?
        }
    };
    let verified = design.check()?;
    let copies = design.copies();
    let standing = match copies == bound {
        true => format!("The lower bound is also {bound}, so that is the fewest possible."),
        false => {
            format!("The lower bound is {bound}, and a larger `effort` may come nearer to it.")
        }
    };
    let who = names.as_ref().map_or_else(|| format!("{vertices} vertices"), Names::in_title);
    let effort = match call.integer("effort") {
        1 => String::new(),
        effort => format!(", at effort {effort}"),
    };
    let title = format!("Covering {who} with {name}{effort}");
    let finding = Finding::new(title, Fact::verified(&verified.copies))
        .statement(format!("Arrangements that make every pair adjacent: {copies}. {standing}"))
        .method(format!("{method}\n\n{why}"))
        .credit(credit)
        .fact("lower-bound", "Lower bound", Fact::computed(bound))
        .fact("repeats", "Meetings that are not a pair's first", Fact::verified(&verified.repeats));
    match names {
        Some(names) => names.present(finding, design.starting_in_order()),
        None => Ok(present(finding, design, views)),
    }
}

/// An even round table or an odd bench, which Walecki's zigzags cover in the fewest rounds.
fn from_zigzags(shape: &Shape) -> Option<Found> {
    let points = shape.order() as u32;
    match shape.factors() {
        [Factor::Cycle(_)] => {
            let method = "Each of Walecki's zigzags for a bench is closed into a ring.";
            Some((turns(shape, points).covering(), method.into()))
        }
        [Factor::Path(_)] => {
            let mut design = Design::new(shape, shape.order()).covering();
            for turn in 0..points.div_ceil(2) {
                design.push(zigzag(points + 1, turn).filter(|&vertex| vertex < points));
            }
            let method = "Walecki's zigzags seat a bench with one more guest. That guest stays \
                          away, and the others close the gap.";
            Some((design, method.into()))
        }
        _ => None,
    }
}

/// Takes blocks away for as long as the search can repair the damage, then tries for fewer still
/// with blocks that a cyclic group permutes.
fn searched(asked: &Shape, bound: usize, effort: usize) -> Result<Found, Refusal> {
    let (shape, vertices) = (asked.sorted(), asked.order());
    if vertices > MOST_SEARCHED {
        return Err(Refusal::call(format!(
            "no construction covers {asked}, and the search is limited to {MOST_SEARCHED} vertices"
        )));
    }
    if effort * vertices > MOST_WORK {
        let most = MOST_WORK / vertices;
        return Err(Refusal::call(format!("the effort for {asked} is limited to {most}")));
    }
    let neighbours = shape.neighbours();
    let mut blocks = plain(&neighbours, bound, effort * PLAIN_STEPS);
    let mut method = "A seeded search exchanged two seats at a time.".to_string();
    let tries: Vec<(usize, usize, Symmetry)> = (bound..blocks.len())
        .filter_map(|copies| {
            let orders = (2..=copies).rev().filter(|&order| copies.is_multiple_of(order));
            let mut groups =
                orders.map(|order| (copies / order, order, Symmetry::new(vertices, order)));
            groups.find(|(bases, _, group)| group.orbit_count() <= bases * shape.edge_count())
        })
        .collect();
    for (piece, (bases, order, symmetry)) in (1..).zip(&tries) {
        let mut search = Search::new(&neighbours, symmetry, random(SEED, piece));
        (0..*bases).for_each(|_| search.grow());
        if let Some(fewer) = search.run(effort * SYMMETRIC_STEPS / tries.len()) {
            blocks = fewer;
            method += &format!(" It looked among coverings with a symmetry of order {order}.");
            break;
        }
    }
    let mut design = Design::new(&shape, vertices).covering();
    blocks.into_iter().for_each(|block| design.push(block));
    Ok((design.reshaped(asked).expect("a shape is isomorphic to its sorted form"), method))
}

fn plain(neighbours: &[Vec<usize>], bound: usize, steps: usize) -> Vec<Vec<u32>> {
    let trivial = Symmetry::new(neighbours.len(), 1);
    let mut search = Search::new(neighbours, &trivial, random(SEED, 0));
    (0..bound + bound / 3).for_each(|_| search.grow());
    let mut best = loop {
        match search.run(steps) {
            Some(blocks) => break blocks,
            None => search.grow(),
        }
    };
    while best.len() > bound {
        search.shrink();
        let Some(fewer) = search.run(steps) else { break };
        best = fewer;
    }
    best
}
