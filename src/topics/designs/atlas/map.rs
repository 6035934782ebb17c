//! A family of shapes as a map, with a square for each pair of sides.

use itertools::Itertools;
use serde_json::json;

use crate::catalog::Fact;
use crate::scene::{Anchor, Group, Ink, Label, Link, Path, Point, Scene, Style};
use crate::topics::designs::{Factor, Shape};

const LEFT: f64 = 58.0;
const TOP: f64 = 52.0;
/// The room for the squares, and the most that one takes.
const WIDTH: f64 = 590.0;
const PITCH: f64 = 26.0;
/// A phone shows a map at about half its size.
const TYPE: f64 = 19.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Surface {
    Plane,
    Cylinder,
    Torus,
}

impl Surface {
    pub const ALL: [Self; 3] = [Self::Plane, Self::Cylinder, Self::Torus];

    pub fn name(self) -> &'static str {
        ["plane", "cylinder", "torus"][self as usize]
    }

    /// The shape with these sides, unless it is no shape or is listed with them exchanged.
    pub fn shape(self, m: usize, n: usize) -> Option<Shape> {
        let factors = match self {
            Self::Plane if m <= n => [Factor::Path(m), Factor::Path(n)],
            Self::Cylinder => [Factor::Cycle(m), Factor::Path(n)],
            Self::Torus if m <= n => [Factor::Cycle(m), Factor::Cycle(n)],
            _ => return None,
        };
        Shape::new(factors).ok()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    InPaper,
    Beyond,
    Impossible { in_paper: bool },
    Unknown,
    Indivisible,
}

impl Mark {
    const KEY: [Self; 5] = [
        Self::InPaper,
        Self::Beyond,
        Self::Impossible { in_paper: false },
        Self::Unknown,
        Self::Indivisible,
    ];

    fn words(self) -> &'static str {
        match self {
            Self::InPaper => "exists, by the paper",
            Self::Beyond => "exists, shown here",
            Self::Impossible { .. } => "impossible",
            Self::Unknown => "unknown",
            Self::Indivisible => "fails divisibility",
        }
    }

    /// Each mark has a form of its own, for a reader who cannot tell the colours apart.
    fn draw(self, scene: &mut Scene, corner: Point, side: f64) {
        let at = |x: f64, y: f64| corner + Point::new(x, y) * side;
        let ink = match self {
            Self::InPaper => Ink::Series(0),
            Self::Beyond => Ink::Series(2),
            Self::Impossible { .. } => Ink::Series(1),
            Self::Unknown => Ink::Tint(4),
            Self::Indivisible => Ink::Wash,
        };
        scene.rect(corner, side, side, Style::fill(ink));
        match self {
            Self::InPaper => scene.circle(at(0.5, 0.5), 0.2 * side, Style::fill(Ink::Paper)),
            Self::Impossible { .. } => {
                let cross = Path::new().through([at(0.28, 0.28), at(0.72, 0.72)]);
                let cross = cross.through([at(0.28, 0.72), at(0.72, 0.28)]);
                scene.path(cross, Style::stroke(Ink::Paper, side / 8.0));
            }
            Self::Unknown => scene.label(at(0.5, 0.5), Label::text("?").size(side).bold()),
            Self::Beyond | Self::Indivisible => {}
        }
    }
}

/// The longer of the two ranges of sides runs across.
pub fn figure(surface: Surface, all: &[Case]) -> Scene {
    let cases = all.iter().filter(|case| case.surface == surface).collect_vec();
    let flipped = surface == Surface::Cylinder;
    let sides = |case: &Case| {
        let (m, n) = case.shape.rows_and_columns();
        if flipped { (m, n) } else { (n, m) }
    };
    let range = |side: fn((usize, usize)) -> usize| {
        let (least, most) =
            cases.iter().map(|case| side(sides(case))).minmax().into_option().unwrap_or_default();
        least..most + 1
    };
    let (across, down) = (range(|sides| sides.0), range(|sides| sides.1));
    let pitch = (WIDTH / across.len() as f64).min(PITCH);
    let corner = |(x, y): (usize, usize)| {
        Point::new(LEFT + (x - across.start) as f64 * pitch, TOP + (y - down.start) as f64 * pitch)
    };
    let marks = Mark::KEY
        .into_iter()
        .filter(|key| cases.iter().any(|case| case.mark.words() == key.words()));
    let marks = marks.collect_vec();
    let listed = |key: &Mark| {
        let shapes = cases.iter().filter(|case| case.mark.words() == key.words());
        match key {
            Mark::Indivisible => "every other shape fails divisibility".into(),
            _ => format!("{}: {}", shapes.map(|case| &case.shape).format(", "), key.words()),
        }
    };
    let description = format!(
        "A map of the {} shapes. {}.",
        surface.name(),
        marks.iter().map(listed).format("; ")
    );
    let height =
        TOP + (down.len() as f64 * pitch).max(24.0 * marks.len() as f64 + 3.0 * pitch) + 8.0;
    let mut scene = Scene::new(LEFT + WIDTH + 8.0, height, description);

    let letters =
        cases[0].shape.factors().iter().map(|factor| if factor.is_cycle() { 'C' } else { 'P' });
    let names =
        letters.zip(['m', 'n']).map(|(letter, side)| format!("{letter}_{side}")).collect_vec();
    let (top, left) = if flipped { (&names[0], &names[1]) } else { (&names[1], &names[0]) };
    scene
        .label((LEFT + across.len() as f64 * pitch / 2.0, 13.0), Label::math(top).size(TYPE + 2.0));
    scene.label((16.0, TOP + down.len() as f64 * pitch / 2.0), Label::math(left).size(TYPE + 2.0));
    let tick = |side: usize| Label::text(side).size(TYPE).ink(Ink::Muted);
    let is_marked = |side: &usize| pitch > 23.0 || side.is_multiple_of(5) || *side == 2;
    for x in across.clone().filter(is_marked) {
        scene.label(corner((x, down.start)) + Point::new(pitch / 2.0 - 1.0, -12.0), tick(x));
    }
    for y in down.clone().filter(is_marked) {
        let label = tick(y).anchor(Anchor::End);
        scene.label(corner((across.start, y)) + Point::new(-5.0, pitch / 2.0 - 1.0), label);
    }
    for case in &cases {
        let title = format!("{}: {}", case.shape, case.mark.words());
        scene.group(Group::default().link(case.link(), title), |scene| {
            case.mark.draw(scene, corner(sides(case)), pitch - 1.5);
        });
    }
    for (above, mark) in marks.iter().rev().enumerate() {
        let place = Point::new(LEFT + WIDTH - 190.0, height - 26.0 - 24.0 * above as f64);
        mark.draw(&mut scene, place, 16.0);
        scene.label(
            place + Point::new(24.0, 8.0),
            Label::text(mark.words()).size(TYPE).anchor(Anchor::Start),
        );
    }
    scene.play("shape-box", json!({}));
    scene
}

/// A shape, and what is known of it.
pub struct Case {
    pub surface: Surface,
    pub shape: Shape,
    pub mark: Mark,
    pub status: Fact,
    pub method: &'static str,
}

impl Case {
    /// The result that has the design, or the reason why there is none.
    pub fn link(&self) -> Link {
        Link::to("designs.find").with("shape", &self.shape)
    }
}
