//! The route from a question to a checked refutation, and which parts of it must be trusted.

use crate::catalog::Fact;
use crate::check::Established;
use crate::check::refutation::Refuted;
use crate::scene::{Anchor, Dash, Ink, Label, Path, Point, Scene, Style};

const WIDTH: f64 = 400.0;
/// A box's size, and the distance from its top to the next one's.
const BOX: Point = Point::new(300.0, 54.0);
const PITCH: f64 = 108.0;
const LEFT: f64 = 62.0;

/// A program that leads from one box to the next.
struct Arrow {
    program: &'static str,
    is_trusted: bool,
}

/// `design` is the number of copies and of vertices, if the formula encodes a design.
pub fn figure(refuted: &Refuted, design: Option<(usize, usize)>) -> Scene {
    let value = |established: &Established| Fact::verified(established).value;
    let count = |established: &Established, noun: &str| {
        let number = value(established).grouped(",");
        format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
    };
    let sizes = [count(&refuted.variables, "variable"), count(&refuted.clauses, "clause")];
    let question = design.map(|(copies, vertices)| {
        ("Question", format!("Do {copies} copies split the edges on {vertices} vertices?"))
    });
    let answer = ("Answer", value(&refuted.shows).to_string());
    let rest = [("Formula", sizes.join(", ")), ("Proof", count(&refuted.steps, "step")), answer];
    let boxes: Vec<_> = question.into_iter().chain(rest).collect();
    let arrows = [("encoder", true), ("SAT solver", false), ("checker", true)];
    let arrows = arrows.map(|(program, is_trusted)| Arrow { program, is_trusted });
    let arrows = &arrows[arrows.len() + 1 - boxes.len()..];

    let start = if design.is_some() { "A trusted encoder writes the formula. " } else { "" };
    let description = format!(
        "{start}A SAT solver, which need not be trusted, writes a proof. A trusted checker reads \
         the formula and the proof, and gives the answer."
    );
    let top = |row: usize| 4.0 + row as f64 * PITCH;
    let mut scene = Scene::new(WIDTH, top(boxes.len() - 1) + BOX.y + 4.0, description);
    let middle = LEFT + BOX.x / 2.0;
    for (row, (name, detail)) in boxes.iter().enumerate() {
        let fill = if row + 1 == boxes.len() { Ink::Tint(2) } else { Ink::Wash };
        scene.rect((LEFT, top(row)), BOX.x, BOX.y, Style::fill(fill).outline(Ink::Faint, 1.0));
        scene.label((middle, top(row) + 16.0), Label::text(name).size(17.0).bold());
        scene.label((middle, top(row) + 38.0), Label::text(detail).size(16.0).fit(BOX.x - 12.0));
    }
    for (row, arrow) in arrows.iter().enumerate() {
        let (from, to) = (top(row) + BOX.y + 3.0, top(row + 1) - 3.0);
        let ink = draw_arrow(&mut scene, &[(middle, from), (middle, to)], arrow.is_trusted);
        let label = |text: &str, anchor| Label::text(text).size(16.0).ink(ink).anchor(anchor);
        let trust = if arrow.is_trusted { "must be trusted" } else { "need not be trusted" };
        scene.label((middle - 12.0, (from + to) / 2.0), label(arrow.program, Anchor::End).bold());
        scene.label((middle + 12.0, (from + to) / 2.0), label(trust, Anchor::Start));
    }
    // The checker takes the formula itself, and not the solver's word for it.
    let [formula, answer] = [3, 1].map(|from_end| top(boxes.len() - from_end) + BOX.y / 2.0);
    let (edge, outside) = (LEFT - 3.0, LEFT - 30.0);
    let bypass = [(edge, formula), (outside, formula), (outside, answer), (edge, answer)];
    let ink = draw_arrow(&mut scene, &bypass, true);
    let note = Label::text("the checker reads it too").size(16.0).ink(ink).turned(-90.0);
    scene.label((outside - 14.0, (formula + answer) / 2.0), note);
    scene
}

/// An arrow through the points, solid if it is trusted. Gives its ink.
fn draw_arrow(scene: &mut Scene, points: &[(f64, f64)], is_trusted: bool) -> Ink {
    let points: Vec<Point> = points.iter().map(|&point| point.into()).collect();
    let ink = if is_trusted { Ink::Series(0) } else { Ink::Muted };
    let line = Style::stroke(ink, 2.2);
    let shaft = Path::new().through(points.iter().copied());
    scene.path(shaft, if is_trusted { line } else { line.dash(Dash::Dotted) });
    if let [.., from, tip] = points[..] {
        scene.path(Path::new().arrowhead(from, tip, 10.0), Style::fill(ink));
    }
    ink
}
