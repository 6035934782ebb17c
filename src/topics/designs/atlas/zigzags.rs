//! `designs.binary`: the construction of a square grid whose side is a power of two, laid open.

use itertools::{Itertools, iproduct};

use crate::catalog::{Call, Entry, Fact, Finding, Parameter, Refusal, Table};
use crate::scene::{Group, Ink, Label, Path, Point, Scene, Style};
use crate::topics::designs::methods::binary::{self, Binary};
use crate::topics::designs::{Shape, settle};

pub const ENTRY: Entry =
    Entry::new("designs.binary", "The paths that make a grid of side 8, 16 or 32", paths)
        .taking(&[Parameter::choice("n", "the side", &["8", "16", "32"])], &["n=16"]);

fn paths(call: &Call) -> Result<Finding, Refusal> {
    let n = call.integer("n") as u32;
    let (binary, shape) = (Binary::new(n), Shape::square(n as usize));
    let mut table = Table::new(["table", "rows", "columns"]);
    for turn in 0..n / 4 {
        let [rows, columns] = binary.table(turn).map(|path| path.iter().join(" "));
        table.row([(turn as usize + 1).into(), rows.into(), columns.into()]);
    }
    let status = settle(&shape, shape.order())?.status();
    Ok(Finding::new(format!("The paths of ${}$", shape.tex()), status)
        .statement(format!(
            r"These addition tables in $\mathbb{{F}}_{{{}}}$, times the roots of $z^{{{}}} = 1$, are a design.",
            n * n,
            n + 1
        ))
        .method(format!(
            "Elements are taken modulo ${}$, and numbered by their bits. The design is built and checked.",
            binary.field.modulus_tex()
        ))
        .credit(binary::credit())
        .fact("tables", "Addition tables", Fact::computed(n as usize / 4))
        .fact("circle", "Points of the circle", Fact::computed(n as usize + 1))
        .table(table)
        .figure("zigzags", move || figure(&binary, n)))
}

/// The rows' graph as two lines of points, and below it the columns' as two circles.
fn figure(binary: &Binary, n: u32) -> Scene {
    const WIDTH: f64 = 420.0;
    let (half, count) = (n as usize / 2, n as usize / 4);
    let place = |axis: usize, coset: usize, at: usize| {
        let share = at as f64 / half as f64;
        match axis {
            // The second line runs backwards, so that a path's edges hardly cross.
            0 => {
                let along = [at, half - 1 - at][coset] as f64 / (half - 1) as f64;
                Point::new(70.0 + (WIDTH - 90.0) * along, 44.0 + 96.0 * coset as f64)
            }
            // The second circle is the first one's mirror image, and the joined points face each other.
            _ => {
                let turns = share + 0.5 / half as f64;
                let spoke = Point::polar(76.0, if coset == 0 { turns } else { -turns });
                Point::new(95.0 + 230.0 * coset as f64, 290.0) + spoke
            }
        }
    };
    let description = format!(
        "Above, a complete bipartite graph less {count} edges. Below, two complete graphs joined by \
         {count} edges. A zigzag is a Hamilton path of each, and its {count} turns take every edge."
    );
    let mut scene = Scene::new(WIDTH, 404.0, description);
    for (turn, axis) in iproduct!(0..count, 0..2) {
        let spot = |x: &u32| {
            let at = binary.halves[axis].iter().flatten().position(|other| other == x);
            at.map(|at| place(axis, at / half, at % half))
        };
        let path = Path::new().through(binary.table(turn as u32)[axis].iter().filter_map(spot));
        let (old, new) = (Style::stroke(Ink::Faint, 1.2), Style::stroke(Ink::Series(axis), 2.4));
        scene
            .group(Group::default().during(turn + 1..count), |scene| scene.path(path.clone(), old));
        scene.group(Group::default().during(turn..turn + 1), |scene| scene.path(path, new));
    }
    for (axis, coset, at) in iproduct!(0..2, 0..2, 0..half) {
        let fill = if at < count { Ink::Tint(axis) } else { Ink::Paper };
        scene.circle(place(axis, coset, at), 10.0, Style::fill(fill).outline(Ink::Muted, 1.0));
        scene.label(place(axis, coset, at), Label::text(at).size(13.0));
    }
    let names = [
        ("V", (26.0, 44.0)),
        ("V + 1", (26.0, 140.0)),
        ("zV", (95.0, 392.0)),
        ("zV + w", (325.0, 392.0)),
    ];
    for (name, at) in names {
        scene.label(at, Label::math(name).size(17.0));
    }
    for (axis, (name, y)) in [("Rows", 14.0), ("Columns", 190.0)].into_iter().enumerate() {
        scene.label((WIDTH / 2.0, y), Label::text(name).size(17.0).bold().ink(Ink::Series(axis)));
    }
    let edges = |paths: usize| paths * (n as usize - 1);
    let caption = |done| {
        format!(
            "Table {done} of {count}: {} of the {} edges of each graph are used.",
            edges(done),
            edges(count)
        )
    };
    scene.steps((1..=count).map(caption).collect(), count - 1);
    scene
}
