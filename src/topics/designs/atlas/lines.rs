//! `designs.lines`: the construction of an odd torus, laid open.

use std::sync::Arc;

use itertools::{Itertools, iproduct};

use crate::catalog::{Call, Entry, Fact, Finding, Parameter, Refusal, Table};
use crate::scene::{Dash, Group, Ink, Label, Path, Point, Scene, Style};
use crate::topics::designs::methods::cycles;
use crate::topics::designs::methods::odd::{self, Line, Plane, Vector};

const SIDES: &[&str] = &["3", "5", "7", "9", "11", "13", "15", "17", "19", "21"];

pub const ENTRY: Entry =
    Entry::new("designs.lines", "The lines that make a torus of odd side", lines)
        .taking(&[Parameter::choice("n", "an odd side", SIDES)], &["n=15"]);

fn lines(call: &Call) -> Result<Finding, Refusal> {
    let n = call.integer("n") as usize;
    let plane = Arc::new(Plane::new(n));
    let design =
        plane.design().ok_or_else(|| Refusal::input("a line did not split into cycles"))?;
    let verified = design.check()?;
    let mut table = Table::new(["pair", "line", "partner", "guests", "tori"]);
    let written = |point: Vector| {
        format!("({})", centred(&plane, point).iter().format(", ")).replace('-', "−")
    };
    for (number, [line, partner]) in (1_usize..).zip(&plane.partners) {
        table.row([
            number.into(),
            written(shortest(&plane, line.generators.iter().copied())).into(),
            written(shortest(&plane, partner.generators.iter().copied())).into(),
            line.guests
                .iter()
                .chain(&partner.guests)
                .map(|&guest| format!("±{}", written(guest)))
                .join(" ")
                .into(),
            (line.generators.len() + line.guests.len()).into(),
        ]);
    }
    let sum =
        |count: fn(&Line) -> usize| 2 * plane.partners.iter().flatten().map(count).sum::<usize>();
    let (count, tori) = (2 * plane.partners.len(), design.copies());
    let finding = Finding::new(
        format!(r"The lines of $\mathbb{{Z}}_{{{n}}}^2$"),
        Fact::computed(count),
    )
    .statement(format!(
        "The plane modulo {n} has {count} lines through the origin. Partners under $\\sigma(x, y) \
             = ({}y, x)$ give the {tori} tori of a design.",
        plane.c
    ))
    .method(
        "A line is named by its shortest generator. A guest is a difference of lower order, dealt \
             to the least loaded line through it. The design is built and checked.",
    )
    .credit(odd::credit())
    .fact("multiplier", "The multiplier $c$ in $\\sigma$", Fact::computed(plane.c))
    .fact(
        "generators",
        "Differences of full order",
        Fact::computed(sum(|line| line.generators.len())),
    )
    .fact("guests", "Differences of lower order", Fact::computed(sum(|line| line.guests.len())))
    .fact("points", "Points of the plane", Fact::computed(n * n))
    .fact("tori", "Tori", Fact::verified(&verified.copies))
    .table(table);
    let (one, all) = (Arc::clone(&plane), Arc::clone(&plane));
    let finding = finding.figure("steps", move || steps(&one)).figure("pairs", move || pairs(&all));
    let divisor = (3..n).find(|&d| n.is_multiple_of(d));
    Ok(match divisor.and_then(|d| Some((d, cycles::of_circulant(n, d)?))) {
        Some((d, both)) => finding.figure("split", move || split(n, d, &both)),
        None => finding,
    })
}

/// The coordinates nearest to 0.
fn centred(plane: &Plane, (x, y): Vector) -> [f64; 2] {
    [x, y].map(|c| ((c + plane.n / 2) % plane.n) as f64 - (plane.n / 2) as f64)
}

fn shortest(plane: &Plane, generators: impl Iterator<Item = Vector>) -> Vector {
    let both = generators.flat_map(|g| [g, plane.times(plane.n - 1, g)]);
    let size = |&g: &Vector| centred(plane, g).iter().map(|c| c * c).sum::<f64>() as usize;
    both.min_by_key(|g| (size(g), *g)).expect("a line has a generator")
}

/// The plane as a square with the origin in the middle.
struct Square<'a> {
    plane: &'a Plane,
    pitch: f64,
}

impl Square<'_> {
    fn side(&self) -> f64 {
        self.plane.n as f64 * self.pitch
    }

    fn at(&self, [x, y]: [f64; 2]) -> Point {
        Point::new(self.side() / 2.0 + x * self.pitch, self.side() / 2.0 - y * self.pitch)
    }

    fn place(&self, point: Vector) -> Point {
        self.at(centred(self.plane, point))
    }

    /// The multiples of `step` as a straight line that leaves by one side and returns by the other.
    fn thread(&self, step: Vector) -> Path {
        let (n, step) = (self.plane.n as f64, centred(self.plane, step));
        let exits = step
            .iter()
            .flat_map(|c| (0..c.abs() as usize).map(move |k| (k as f64 + 0.5) * n / c.abs()));
        let times = exits.chain([0.0, n]).sorted_by(f64::total_cmp).dedup();
        times.tuple_windows().fold(Path::new(), |path, (from, to): (f64, f64)| {
            let wrapped = |t: f64| step.map(|c| c * t - n * (c * (from + to) / 2.0 / n).round());
            path.through([self.at(wrapped(from)), self.at(wrapped(to))])
        })
    }

    /// A line and its partner. A generator is a disc, a guest a ring, and any other point a dot.
    fn partners(&self, scene: &mut Scene, lines: &[Line; 2]) {
        let plane = self.plane;
        for (series, line) in lines.iter().enumerate() {
            let listed = |points: &[Vector]| {
                points.iter().flat_map(|&p| [p, plane.times(plane.n - 1, p)]).collect_vec()
            };
            let (generators, guests) = (listed(&line.generators), listed(&line.guests));
            let (step, ink) = (shortest(plane, generators.iter().copied()), Ink::Series(series));
            let width = (self.pitch / 18.0).max(0.9);
            scene.path(self.thread(step), Style::stroke(ink, width).dash(Dash::series(series)));
            for point in (1..plane.n).map(|k| plane.times(k, step)) {
                let (radius, style) = match () {
                    () if generators.contains(&point) => (0.3, Style::fill(ink)),
                    () if guests.contains(&point) => {
                        (0.36, Style::fill(Ink::Paper).outline(ink, 2.0 * width))
                    }
                    () => (0.14, Style::fill(ink)),
                };
                scene.circle(self.place(point), radius * self.pitch, style);
            }
        }
        scene.circle(self.place((0, 0)), 0.22 * self.pitch, Style::fill(Ink::Text));
    }
}

fn steps(plane: &Plane) -> Scene {
    let (n, count) = (plane.n, plane.partners.len());
    let square = Square { plane, pitch: (420.0 / n as f64).min(48.0) };
    let description = format!(
        "The {n} by {n} plane with the origin in the middle. A line and its partner wrap round the \
         edges, and meet only at the origin."
    );
    let mut scene = Scene::new(square.side() + 4.0, square.side() + 4.0, description);
    scene.group(Group::at((2.0, 2.0)), |scene| {
        scene.rect((0.0, 0.0), square.side(), square.side(), Style::stroke(Ink::Faint, 1.0));
        for point in iproduct!(0..n, 0..n) {
            scene.circle(square.place(point), 1.6, Style::fill(Ink::Faint));
        }
        for (at, lines) in plane.partners.iter().enumerate() {
            scene.group(Group::default().during(at + 1..count), |scene| {
                let vectors =
                    lines.iter().flat_map(|line| line.generators.iter().chain(&line.guests));
                let corner = |p| square.place(p) - Point::new(0.42, 0.42) * square.pitch;
                let side = 0.84 * square.pitch;
                let used = vectors.flat_map(|&p| [p, plane.times(n - 1, p)]);
                scene.path(
                    used.fold(Path::new(), |path, p| path.rect(corner(p), side, side)),
                    Style::fill(Ink::Wash),
                );
            });
        }
        for (at, lines) in plane.partners.iter().enumerate() {
            scene.group(Group::default().during(at..at + 1), |scene| square.partners(scene, lines));
        }
    });
    let mut left = n * n - 1;
    let caption = |(at, [line, _]): (usize, &[Line; 2])| {
        let tori = line.generators.len() + line.guests.len();
        left -= 4 * tori;
        format!(
            "Pair {} of {count} takes {} differences and makes {tori} tori; {left} are left.",
            at + 1,
            4 * tori
        )
    };
    let captions = plane.partners.iter().enumerate().map(caption).collect();
    let slanting = |[line, _]: &[Line; 2]| !line.guests.is_empty() && line.generators[0].1 != 0;
    scene.steps(captions, plane.partners.iter().position(slanting).unwrap_or(0));
    scene
}

fn pairs(plane: &Plane) -> Scene {
    let square = Square { plane, pitch: 144.0 / plane.n as f64 };
    let (count, side) = (plane.partners.len(), square.side());
    let description =
        format!("The {count} pairs of partner lines, each on its own copy of the plane.");
    Scene::tiled(count, Point::new(side, side), description, |scene, at| {
        scene.rect((0.0, 0.0), side, side, Style::stroke(Ink::Faint, 1.0));
        square.partners(scene, &plane.partners[at]);
    })
}

/// The steps of 1 and of `d` round a circle, and the two Hamilton cycles that share them out.
fn split(n: usize, d: usize, both: &[Vec<usize>; 2]) -> Scene {
    const HALF: f64 = 100.0;
    let disc = if n <= 21 { 11.5 } else { 9.0 };
    let place =
        |at: usize| Point::new(HALF, HALF) + Point::polar(HALF - 12.0, at as f64 / n as f64);
    let ring = |cycle: &[usize]| Path::new().through(cycle.iter().copied().map(place)).close();
    let description = format!(
        "On {n} points round a circle, the steps of 1 make one cycle and the steps of {d} make {d}. \
         Beside them are two Hamilton cycles with the same edges."
    );
    Scene::tiled(3, Point::new(2.0 * HALF, 2.0 * HALF + 26.0), description, |scene, panel| {
        if let Some(series) = panel.checked_sub(1) {
            scene.path(ring(&both[series]), Style::stroke(Ink::Series(series), 2.2));
        } else {
            scene.path(ring(&(0..n).collect_vec()), Style::stroke(Ink::Series(0), 2.2));
            for start in 0..d {
                scene.path(
                    ring(&(start..n).step_by(d).collect_vec()),
                    Style::stroke(Ink::Series(1), 1.4),
                );
            }
        }
        for at in 0..n {
            scene.circle(place(at), disc, Style::fill(Ink::Paper).outline(Ink::Muted, 1.0));
            scene.label(place(at), Label::text(at).size(1.4 * disc));
        }
        let name = [format!("Steps of 1 and {d}"), "One cycle".into(), "The other".into()];
        scene.label((HALF, 2.0 * HALF + 14.0), Label::text(&name[panel]));
    })
}
