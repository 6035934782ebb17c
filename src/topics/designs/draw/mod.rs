//! Figures that suit any design. The larger the design, the fewer and the lighter they are.

mod blocks;
pub mod colouring;
mod layout;
mod pairs;
mod places;
pub mod squares;
pub mod trust;

use std::sync::Arc;

pub use blocks::{Naming, side_by_side};
pub use layout::Layout;
pub use pairs::superimposed;

use super::Design;
use super::verdict::View;
use crate::diagnostic::counted;
use crate::scene::{Group, Label, Point, Scene};

/// The most vertices for which every pair is drawn.
const MOST_FOR_PAIRS: usize = 25;
/// The number of colours that can be told apart.
const COLOURS: usize = 8;

/// The figures of a design, the most telling first. Those of pairs show a resolution day by day.
pub fn views(design: &Design) -> Vec<(&'static str, View)> {
    let days = (design.vertices() <= blocks::MOST_AT_ONCE).then(|| design.days()).flatten();
    let by_days = |draw: fn(&Design) -> Scene| -> View {
        let days = days.clone();
        Arc::new(move |design| draw(days.as_ref().unwrap_or(design)))
    };
    let mut views = Vec::from_iter(days.is_some().then(|| ("days", by_days(blocks::figure))));
    views.push(("blocks", Arc::new(blocks::figure)));
    if design.vertices() <= MOST_FOR_PAIRS && design.lambda() == 1 {
        views.push(("pairs", by_days(pairs::matrix)));
        if days.as_ref().unwrap_or(design).copies() <= COLOURS {
            views.push(("graph", by_days(whole)));
        }
    }
    views
}

/// The blocks on the host as it is usually drawn, or round a circle.
fn whole(design: &Design) -> Scene {
    let places = design.host().map(places::in_unit_circle);
    let place = |vertex: u32| match &places {
        Some(places) => places[vertex as usize],
        None => Point::polar(1.0, f64::from(vertex) / design.vertices() as f64),
    };
    superimposed(design, &place, &Label::text)
}

/// What one block is called.
fn noun(design: &Design) -> &'static str {
    if design.shape().part().is_some() { "Day" } else { "Copy" }
}

/// A caption for each of the first copies: which it is, and how many pairs have met by then. The
/// last says so if there are more.
pub fn captions(design: &Design, noun: &str, shown: usize) -> Vec<String> {
    let (copies, all) = (design.copies(), design.pairs());
    let mut met = rustc_hash::FxHashSet::default();
    let caption = |(at, block): (usize, &[u32])| {
        met.extend(design.pairs_in(block));
        let is_cut = at + 1 == shown && shown < copies;
        let rest = if is_cut { " The rest are in the downloads." } else { "" };
        format!("{noun} {} of {copies}: {} of the {all} pairs have met.{rest}", at + 1, met.len())
    };
    design.blocks().enumerate().take(shown).map(caption).collect()
}

/// A group that shows at one step only, and that the player swings into place about `centre` from
/// where it stood this many `turns` earlier.
pub fn swung(step: usize, centre: Point, turns: f64) -> Group {
    let turn = format!("{:.2} {:.2} {:.2}", 360.0 * turns, centre.x, centre.y);
    Group::default().during(step..step + 1).tag("turn", turn)
}

/// What a design is, for a text alternative.
pub fn in_words(design: &Design) -> String {
    let (copies, shape, often) =
        (design.copies(), design.shape(), design.kind().often(design.lambda()));
    let blocks = match shape.part() {
        Some(part) => format!("{} of groups in the shape {part}", counted(copies, "day")),
        None => format!("{copies} {} of {shape}", if copies == 1 { "copy" } else { "copies" }),
    };
    match design.host() {
        Some(host) => format!("{blocks} that use each edge of {host} {often}"),
        None => format!("{blocks} in which any two of {} vertices meet {often}", design.vertices()),
    }
}
