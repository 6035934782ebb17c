//! The figures of a design of composite side. Those of one table use that table's own coordinates,
//! in which its sets are dashes and a diagonal.

use itertools::{Itertools, iproduct};

use crate::scene::{Anchor, Group, Ink, Label, Path, Point, Scene, Style};
use crate::topics::designs::methods::bent::Square;
use crate::topics::designs::methods::bent::plane::{self, Plane, ZERO};
use crate::topics::designs::methods::bent::recipe::{BentTable, Recipe};

type View = fn(&Square, &Recipe) -> Scene;

pub const VIEWS: [(&str, View); 4] =
    [("table", table), ("sweep", sweep), ("differences", differences), ("split", split)];

/// The side of the plane as it is drawn, and the room below it for a legend.
const SIDE: f64 = 390.0;
const LEGEND: f64 = 34.0;

/// The plane as a board, with the origin at the bottom left.
struct Board<'a> {
    plane: &'a Plane,
    /// The corner of each vertex's square.
    corners: Vec<Point>,
    pitch: f64,
    /// The order of the first coordinate. Blocks of this side are ruled off.
    dash: usize,
}

impl<'a> Board<'a> {
    fn new(plane: &'a Plane, table: &BentTable) -> Self {
        let axis = |axis: usize| plane.span(table.basis.iter().map(|both| plane.point(both[axis])));
        let (n, pitch) = (plane.side, SIDE / plane.side as f64);
        let mut corners = vec![Point::new(0.0, 0.0); n * n];
        for ((x, &across), (y, &up)) in
            iproduct!(axis(0).iter().enumerate(), axis(1).iter().enumerate())
        {
            let corner = Point::new(x as f64, (n - 1 - y) as f64) * pitch;
            corners[plane.vertex(plane.add(across, up))] = corner + Point::new(2.0, 2.0);
        }
        Self { plane, corners, pitch, dash: plane.span([plane.point(table.basis[0][0])]).len() }
    }

    fn scene(&self, description: String, draw: impl FnOnce(&mut Scene)) -> Scene {
        let mut scene = Scene::new(SIDE + 4.0, SIDE + 4.0 + LEGEND, description);
        draw(&mut scene);
        let rule = |path: Path, k: usize| {
            let at = 2.0 + k as f64 * self.pitch;
            let ends = |flip: fn(f64, f64) -> Point| [flip(at, 2.0), flip(at, SIDE + 2.0)];
            path.through(ends(Point::new)).through(ends(|a, b| Point::new(b, a)))
        };
        for (every, ink) in [(1, Ink::Faint), (self.dash, Ink::Muted)] {
            let rules = (0..=self.plane.side).step_by(every).fold(Path::new(), rule);
            scene.path(rules, Style::stroke(ink, if every == 1 { 0.6 } else { 1.1 }));
        }
        scene
    }

    fn middle(&self, point: plane::Point) -> Point {
        self.corners[self.plane.vertex(point)] + Point::new(0.5, 0.5) * self.pitch
    }

    fn fill(&self, scene: &mut Scene, points: impl IntoIterator<Item = plane::Point>, ink: Ink) {
        let corners = points.into_iter().map(|point| self.corners[self.plane.vertex(point)]);
        let squares = corners.fold(Path::new(), |path, at| path.rect(at, self.pitch, self.pitch));
        scene.path(squares, Style::fill(ink));
    }

    fn write(&self, scene: &mut Scene, point: plane::Point, label: Label) {
        scene.label(self.middle(point), label.size(0.56 * self.pitch));
    }
}

/// The table with the shortest dashes, whose bends show best.
fn shown<'a>(plane: &'a Plane, recipe: &'a Recipe) -> (Board<'a>, [Vec<plane::Point>; 3]) {
    let boards = recipe.tables.iter().map(|table| (Board::new(plane, table), table.sets(plane)));
    boards.min_by_key(|(board, _)| board.dash).expect("there is a table")
}

fn legend(scene: &mut Scene, entries: &[(Ink, &str)]) {
    for (at, (ink, name)) in entries.iter().enumerate() {
        let left = 8.0 + SIDE * at as f64 / entries.len() as f64;
        scene.rect((left, SIDE + 16.0), 14.0, 14.0, Style::fill(*ink).outline(Ink::Muted, 0.6));
        scene
            .label((left + 20.0, SIDE + 23.0), Label::mixed(name).size(16.0).anchor(Anchor::Start));
    }
}

fn table(Square { plane, .. }: &Square, recipe: &Recipe) -> Scene {
    let (board, [rows, columns, shifts]) = shown(plane, recipe);
    let description = "The plane as a board. The rows are level dashes near the bottom, the columns are \
                       upright dashes near the left side, and the shifts are the diagonal.";
    board.scene(description.into(), |scene| {
        board.fill(scene, shifts, Ink::Faint);
        for (series, path) in [&rows, &columns].into_iter().enumerate() {
            board.fill(scene, path.iter().copied(), Ink::Tint(series));
        }
        // The two paths always have one point in common, which is drawn half and half.
        for &point in rows.iter().filter(|point| columns.contains(point)) {
            let (middle, half) = (board.middle(point), board.pitch / 2.0);
            let corners =
                [(-half, half), (half, half), (half, -half)].map(|to| middle + Point::from(to));
            scene.path(Path::new().through(corners).close(), Style::fill(Ink::Tint(0)));
        }
        for (series, (path, other)) in
            [(&rows, &columns), (&columns, &rows)].into_iter().enumerate()
        {
            for (number, &point) in (1..).zip(path) {
                if other.contains(&point) {
                    let aside =
                        Point::new(0.23, 0.23) * (board.pitch * (1.0 - 2.0 * series as f64));
                    scene.label(
                        board.middle(point) + aside,
                        Label::text(number).size(0.42 * board.pitch),
                    );
                } else {
                    board.write(scene, point, Label::text(number));
                }
            }
        }
        let entries =
            [(Ink::Tint(0), "Rows $A$"), (Ink::Tint(1), "Columns $B$"), (Ink::Faint, "Shifts $C$")];
        legend(scene, &entries);
    })
}

/// One row of each shifted grid in turn: the points from which the step to the next row is taken.
fn sweep(Square { plane, .. }: &Square, recipe: &Recipe) -> Scene {
    let (board, [rows, columns, shifts]) = shown(plane, recipe);
    let n = plane.side;
    let description = format!(
        "The first row of each of {n} grids is a set of upright dashes. From grid to grid the dashes \
         move along the diagonal, and together they cover the board once."
    );
    let mut scene = board.scene(description, |scene| {
        for (at, &shift) in shifts.iter().enumerate() {
            let row = columns.iter().map(|&column| plane.add(plane.add(rows[0], column), shift));
            scene.group(Group::default().during(at + 1..n), |scene| {
                board.fill(scene, row.clone(), Ink::Tint(5))
            });
            scene.group(Group::default().during(at..at + 1), |scene| {
                board.fill(scene, row.clone(), Ink::Tint(1))
            });
            scene.group(Group::default().during(at..n), |scene| {
                row.clone().for_each(|point| board.write(scene, point, Label::text(at + 1)));
            });
        }
        let entries =
            [(Ink::Tint(1), "This grid’s first row"), (Ink::Tint(5), "The earlier grids’")];
        legend(scene, &entries);
    });
    let caption = |done: usize| {
        format!(
            "Grid {done} of {n}: the step has been taken from {} of the {} points.",
            done * n,
            n * n
        )
    };
    scene.steps((1..=n).map(caption).collect(), board.dash + 1);
    scene
}

/// Each difference and its negative, marked with the table that has it as a step.
fn differences(Square { plane, .. }: &Square, recipe: &Recipe) -> Scene {
    let (board, _) = shown(plane, recipe);
    let description =
        "The plane as a board, each point marked with the bent table that has it as a step.";
    board.scene(description.into(), |scene| {
        let signed = |steps: Vec<plane::Point>| {
            steps.into_iter().flat_map(|step| [step, plane.sub(ZERO, step)]).collect_vec()
        };
        for (at, table) in recipe.tables.iter().enumerate() {
            let steps = signed(table.steps(plane));
            board.fill(scene, steps.iter().copied(), Ink::Tint(at));
            steps.into_iter().for_each(|step| board.write(scene, step, Label::text(at + 1)));
        }
        for step in
            signed(recipe.steps.iter().flatten().flat_map(|steps| plane.points(steps)).collect())
        {
            scene.circle(board.middle(step), 0.16 * board.pitch, Style::fill(Ink::Text));
        }
        let words = match recipe.steps.is_empty() {
            true => "A number is a table. The blank square is 0.",
            false => "A number is a table, and a dot a subgroup.",
        };
        scene.label((SIDE / 2.0 + 2.0, SIDE + 23.0), Label::text(words).size(16.0));
    })
}

/// A grown subgroup round a circle, layer by layer, and the Hamilton paths into which it splits.
fn split(Square { plane, pairs }: &Square, recipe: &Recipe) -> Scene {
    const HALF: f64 = 92.0;
    let (subspace, steps) = (&pairs[0][0], plane.points(&recipe.steps[0][0]));
    let paths = subspace.split(plane, &steps).expect("the design was built");
    let (n, members) = (plane.side, subspace.points());
    let layers = plane.span(steps.iter().map(|&step| plane.add(step, step)));
    let points =
        iproduct!(&layers, members).map(|(&layer, &point)| plane.add(layer, point)).collect_vec();
    let place = |point: &plane::Point| {
        let at = points.iter().position(|other| other == point).expect("it is in the subgroup");
        // A gap is left after each layer.
        let turns = (at + at / members.len()) as f64 / (n + layers.len()) as f64;
        Point::new(HALF, HALF) + Point::polar(HALF - 8.0, turns - 1.5 / (n + layers.len()) as f64)
    };
    let description = format!(
        "A graph on {n} points round a circle: {} short paths, and the edges of {} steps between them. \
         Beside it are {} Hamilton paths with the same edges.",
        layers.len(),
        steps.len(),
        paths.len()
    );
    Scene::tiled(
        1 + paths.len(),
        Point::new(2.0 * HALF, 2.0 * HALF + 26.0),
        description,
        |scene, panel| {
            let drawn = panel.checked_sub(1).map_or(&paths[..], |at| &paths[at..=at]);
            for (a, b) in drawn.iter().flat_map(|path| path.iter().tuple_windows()) {
                let style = match members.contains(&plane.sub(*a, *b)) {
                    true => Style::stroke(Ink::Series(1), 4.0),
                    false => Style::stroke(Ink::Series(0), 1.4),
                };
                scene.line(place(a), place(b), style);
            }
            for point in &points {
                scene.circle(place(point), 4.5, Style::fill(Ink::Paper).outline(Ink::Text, 1.2));
            }
            let name = if panel == 0 { "The graph".into() } else { format!("Path {panel}") };
            scene.label((HALF, 2.0 * HALF + 14.0), Label::text(name));
        },
    )
}
