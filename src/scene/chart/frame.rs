//! All of a panel but its marks: the rectangle in which they lie, and its axes.
//!
//! The rectangle takes the room that the labels leave, so that no label leaves the chart.

use super::domain::Domain;
use super::guide::Guide;
use super::scale::Scale;
use super::{LEAD, Rule, text};
use crate::scene::{Anchor, Dash, Ink, Path, Point, Scene, Style};

const TICK: f64 = 4.0;
/// From an axis to its labels.
const GAP: f64 = TICK + 3.0;
/// Names down the side may fill this height, which at a column's width is nearly a page.
pub const TALLEST: f64 = 900.0;
/// The height into which more names than that are pressed.
const PRESSED: f64 = 340.0;

/// The rectangle in which the marks lie, and its scales.
pub struct Frame {
    /// The scale of the data's positions, and that of their values.
    pub x: Scale,
    pub y: Scale,
    /// Whether positions run down the side, and values along the bottom.
    pub flipped: bool,
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
    side: Guide,
    foot: Guide,
    /// The height of the labels under it.
    depth: f64,
}

/// The two domains as they lie on the page.
pub struct Plan {
    pub foot: Domain,
    pub side: Domain,
    pub flipped: bool,
    /// Whether each axis has labels. A panel may rely on its neighbour's.
    pub has_side: bool,
    pub has_foot: bool,
    /// That of an upright axis of numbers.
    pub height: f64,
    /// The most width for names down the side.
    pub name_room: f64,
    /// What the marks need to the right of the frame.
    pub overhang: f64,
}

/// A scale with `room` kept free below the least value and above the greatest.
fn widened(scale: Scale, room: (f64, f64)) -> Scale {
    let share = |room: f64| (room / scale.length()).min(0.35);
    scale.padded(share(room.0), share(room.1))
}

impl Plan {
    /// The upright scale from `top` down, and its labels.
    pub fn fit_side(&self, top: f64, room: (f64, f64)) -> (Scale, Guide) {
        let Some(names) = &self.side.names else {
            let down = widened(self.side.scale.along(top + self.height, top), room);
            let down = down.reaching(Guide::down(&down).ticks.iter().map(|tick| tick.at));
            return (down, Guide::down(&down));
        };
        let (count, least) = (names.texts.len() as f64, self.side.thickness.max(LEAD + 2.0));
        let (slot, most) = match least * count {
            height if height > TALLEST => (self.side.slot_within(TALLEST, PRESSED), 1),
            _ => (least, ((TALLEST / count - 5.0) / LEAD).clamp(1.0, 3.0) as usize),
        };
        let side = Guide::names_down(names, self.name_room, most, slot);
        let slot = if most > 1 { slot.max(side.tallest() + 5.0) } else { slot };
        (self.side.scale.along(top, top + slot * count), side)
    }

    /// The width that the labels down its side take.
    pub fn gutter(&self, side: &Guide) -> f64 {
        if self.has_side { side.widest() + GAP } else { 0.0 }
    }
}

impl Frame {
    /// The frame between two `sides`, or less where its labels would pass the `bounds`.
    pub fn fit(plan: &Plan, top: f64, sides: [f64; 2], bounds: [f64; 2], room: (f64, f64)) -> Self {
        let (down, side) = plan.fit_side(top, room);
        let (bottom, flipped) = (top + down.length(), plan.flipped);
        let (mut left, mut right) = (sides[0], sides[1] - plan.overhang);

        // The outer labels may overhang, and drawing the ends in for them may change the labels.
        loop {
            let room = if flipped { room } else { (0.0, 0.0) };
            let across = widened(plan.foot.scale.along(left, right), room);
            let foot = match &plan.foot.names {
                None => Guide::across(&across, &plan.foot.positions),
                Some(names) => Guide::names_across(names, across.unit()),
            };
            let (mut before, mut after) = (0.0_f64, 0.0_f64);
            for tick in &foot.ticks {
                let (at, (back, on)) = (across.place(tick.at), foot.reach(tick));
                before = before.max(bounds[0] - (at - back));
                after = after.max(at + on - bounds[1]);
            }
            let least = 0.25 * (bounds[1] - bounds[0]);
            if before.max(after) < 1.0 || right - left - before - after < least {
                let (x, y) = if flipped { (down, across) } else { (across, down) };
                let depth = GAP + if plan.has_foot { foot.tallest() } else { 0.0 };
                return Self { x, y, flipped, left, right, top, bottom, side, foot, depth };
            }
            (left, right) = (left + before, right - after);
        }
    }

    /// Where its lower labels end.
    pub fn lowest(&self) -> f64 {
        self.bottom + self.depth
    }

    pub fn is_crowded(&self) -> bool {
        self.foot.is_crowded
    }

    /// If only one name in so many is shown.
    pub fn thinned(&self) -> Option<usize> {
        self.foot.thinned.max(self.side.thinned)
    }

    /// The point at these places along the scales `x` and `y`.
    pub fn point(&self, along_x: f64, along_y: f64) -> Point {
        if self.flipped { Point::new(along_y, along_x) } else { Point::new(along_x, along_y) }
    }

    /// The scales along the bottom and down the side.
    fn scales(&self) -> (&Scale, &Scale) {
        if self.flipped { (&self.y, &self.x) } else { (&self.x, &self.y) }
    }

    /// Faint lines at the ticks of the values, and a darker one where they change sign.
    pub fn draw_grid(&self, scene: &mut Scene, plan: &Plan) {
        let (guide, values, ends) = match self.flipped {
            true => (&self.foot, &plan.foot, [self.top, self.bottom]),
            false => (&self.side, &plan.side, [self.left, self.right]),
        };
        let line = |path: Path, at| path.through(ends.map(|end| self.point(end, self.y.place(at))));
        if values.names.is_none() {
            let rules = guide.ticks.iter().map(|tick| tick.at).fold(Path::new(), line);
            scene.path(rules, Style::stroke(Ink::Faint, 0.5));
            if values.signed && self.y.high >= 0.0 && self.y.holds(0.0) {
                scene.path(line(Path::new(), 0.0), Style::stroke(Ink::Muted, 0.8));
            }
        }
    }

    pub fn draw_axes(&self, scene: &mut Scene, plan: &Plan) {
        let (&Self { left, right, top, bottom, .. }, (across, down)) = (self, self.scales());
        let mut lines =
            Path::new().through([(left, top), (left, bottom), (right, bottom)].map(Point::from));
        if plan.foot.names.is_some() && plan.side.names.is_some() {
            lines = lines.line_to((right, top)).close();
        }
        let marked = |guide: &Guide| {
            let major = guide.ticks.iter().map(|tick| (tick.at, TICK));
            major.chain(guide.minor.iter().map(|&at| (at, TICK / 2.0))).collect::<Vec<_>>()
        };
        for (at, length) in marked(&self.side) {
            lines = lines.move_to((left, down.place(at))).line_to((left - length, down.place(at)));
        }
        for (at, length) in marked(&self.foot) {
            let x = across.place(at);
            lines = lines.move_to((x, bottom)).line_to((x, bottom + length));
        }
        scene.path(lines, Style::stroke(Ink::Text, 0.8));

        for tick in self.side.ticks.iter().filter(|_| plan.has_side) {
            let middle = Point::new(left - GAP, down.place(tick.at));
            text::set(scene, middle, &tick.lines, |line| line.anchor(Anchor::End));
        }
        for tick in self.foot.ticks.iter().filter(|_| plan.has_foot) {
            let (x, angle) = (across.place(tick.at), self.foot.angle);
            let middle = |drop: f64| Point::new(x, bottom + GAP + drop);
            match angle {
                0.0 => {
                    text::set(scene, middle(text::height(&tick.lines) / 2.0), &tick.lines, |line| {
                        line
                    })
                }
                _ => text::set(scene, middle(2.0), &tick.lines, |line| {
                    line.anchor(Anchor::End).turned(angle)
                }),
            }
        }
    }

    pub fn draw_rule(&self, scene: &mut Scene, (rule, dash): (&Rule, Dash)) {
        let scale = if rule.is_on_x { &self.x } else { &self.y };
        let at = scale.place(rule.at);
        let ends = match rule.is_on_x == self.flipped {
            true => [(self.left, at), (self.right, at)],
            false => [(at, self.top - 4.0), (at, self.bottom)],
        };
        if scale.holds(rule.at) {
            scene.line(ends[0], ends[1], Style::stroke(Ink::Text, 0.9).dash(dash));
        }
    }
}

/// What a frame asks of the marks that lie in it.
pub trait Marks {
    /// What the axis of positions holds, and what that of values does.
    fn domains(&self) -> (Domain, Domain);

    /// Whether the marks lie on their side, given the positions and the width that these would have.
    fn flips(&self, _: &Domain, _: f64) -> bool {
        false
    }

    /// The room that labels need to the right of the frame, in a chart of this width.
    fn overhang(&self, _: f64) -> f64 {
        0.0
    }

    /// The room that labels need below the least value and above the greatest.
    fn room(&self, _: &Frame) -> (f64, f64) {
        (0.0, 0.0)
    }

    /// Draws the key at the top, from `indent` if there is room, and returns its height.
    fn legend(&self, scene: &mut Scene, indent: f64) -> f64;

    fn draw(&self, scene: &mut Scene, frame: &Frame);
}
