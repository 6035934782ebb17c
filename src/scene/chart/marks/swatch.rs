//! How each series is painted, so that it can be told from the others without colour.

use super::super::{Chart, Paint, legend};
use crate::scene::{Ink, Path, Point, Scene, Style};

/// From one line of a hatching to the next, along a side.
const HATCH: f64 = 5.5;

/// Rectangles, each given by two opposite corners. Series are dark, pale, hatched, middling and
/// hatched the other way, in turn. With `light`, a black line shows on all of them.
pub fn rectangles(scene: &mut Scene, paint: Paint, corners: &[(Point, Point)], light: bool) {
    let Paint { ink, pattern: series, .. } = paint;
    let shapes = outlines(corners);
    let solid = match series % 5 {
        0 => Some(if light { 0.62 } else { 1.0 }),
        3 => Some(if light { 0.42 } else { 0.55 }),
        _ => None,
    };
    let ground = if series % 5 == 1 { paint.tint() } else { Ink::Paper };
    if solid == Some(1.0) {
        return scene.path(shapes, Style::fill(ink));
    }
    scene.path(shapes.clone(), Style::fill(ground));
    match (solid, series % 5) {
        (Some(opacity), _) => scene.path(shapes.clone(), Style::fill(ink).opacity(opacity)),
        (None, 1) => {}
        (None, kind) => {
            let lines =
                corners.iter().fold(Path::new(), |path, &(a, b)| hatch(path, a, b, kind == 2));
            scene.path(lines, Style::stroke(ink, 0.7));
        }
    }
    scene.path(shapes, Style::stroke(ink, 0.9));
}

/// One path round all the rectangles that have these opposite corners.
pub fn outlines(corners: &[(Point, Point)]) -> Path {
    corners.iter().fold(Path::new(), |path, &(a, b)| path.rect(a, b.x - a.x, b.y - a.y))
}

fn hatch(path: Path, a: Point, b: Point, rising: bool) -> Path {
    let (left, top, width, height) =
        (a.x.min(b.x), a.y.min(b.y), (a.x - b.x).abs(), (a.y - b.y).abs());
    let count = if width.min(height) < 2.5 { 0 } else { ((width + height) / HATCH) as usize };
    (1..=count).fold(path, |path, line| {
        // The line is where the distances from two sides add up to this.
        let sum = line as f64 * HATCH;
        let end = |x: f64| Point::new(left + if rising { x } else { width - x }, top + sum - x);
        path.through([(sum - height).max(0.0), sum.min(width)].map(end))
    })
}

/// The key to series that are drawn as [`rectangles`].
pub fn key(scene: &mut Scene, chart: &Chart, indent: f64, light: bool) -> f64 {
    legend::draw(scene, chart, indent, 16.0, |scene, paint, at| {
        let corners = (at + Point::new(0.5, -5.0), at + Point::new(16.0, 5.0));
        rectangles(scene, paint, &[corners], light);
    })
}

/// Discs, squares, triangles or diamonds, about `radius` in size. Every second series is hollow.
pub fn markers(scene: &mut Scene, paint: Paint, points: &[Point], radius: f64, opacity: f64) {
    let Paint { ink, pattern: series, .. } = paint;
    let hollow = series % 2 == 1;
    let radius = if hollow { radius * 0.86 } else { radius };
    let (corners, size, turn) = match series % 5 {
        0 => (0, 1.0, 0.0),
        1 => (4, 1.27, 0.125),
        2 => (3, 1.42, 0.0),
        3 => (4, 1.36, 0.0),
        _ => (3, 1.42, 0.5),
    };
    if corners == 0 && !hollow {
        // The round cap of a line with no length is a disc, and takes a quarter of the bytes.
        let dot = |path: Path, &at: &Point| path.move_to(at).line_to(at + Point::new(0.01, 0.0));
        let style = Style::stroke(ink, 2.0 * radius).opacity(opacity);
        return scene.path(points.iter().fold(Path::new(), dot), style);
    }
    let shape = |path: Path, &centre: &Point| {
        let corner = |at| Point::polar(radius * size, turn + f64::from(at) / f64::from(corners));
        match corners {
            0 => path.arc(centre, radius, 0.0, 1.0).close(),
            _ => path.through((0..corners).map(|at| centre + corner(at))).close(),
        }
    };
    let style = match (hollow, opacity) {
        (false, _) => Style::fill(ink),
        (true, 1.0) => Style::fill(Ink::Paper).outline(ink, 1.2),
        (true, _) => Style::stroke(ink, 0.38 * radius),
    };
    scene.path(points.iter().fold(Path::new(), shape), style.opacity(opacity));
}
