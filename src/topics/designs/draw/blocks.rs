//! The blocks of a design: all at once, one at a time, or if they are huge, a corner of the first.

use super::{Layout, captions, in_words, noun};
use crate::scene::{Dash, Group, Ink, Label, Point, Scene, Style};
use crate::topics::designs::{Design, Factor, Shape};

/// How a vertex is written.
pub type Naming<'a> = &'a dyn Fn(u32) -> Label;

/// The most labels in a still figure, and in all the steps of a playable one.
pub const MOST_AT_ONCE: usize = 160;
const MOST_IN_STEPS: usize = 20_000;
/// The most labels in a block that is drawn whole.
const MOST_IN_ONE: usize = 1024;
/// The most edges of a shape that is drawn with straight lines.
const MOST_EDGES: usize = 150;
const WIDEST: f64 = 660.0;
const HEADING: f64 = 30.0;

pub fn figure(design: &Design) -> Scene {
    let cells = design.shape().order();
    let fits = |layout: &Layout| layout.width <= WIDEST && layout.height <= 1.5 * WIDEST;
    let is_grid = design.shape().is_grid();
    let is_legible =
        is_grid || design.shape().edge_count() <= MOST_EDGES || design.shape().part().is_some();
    // The smallest of the other shapes take so little room that more of them fit.
    let at_once = if is_grid || cells > 4 { MOST_AT_ONCE } else { 200 };
    let layout =
        (cells <= MOST_AT_ONCE && is_legible).then(|| Layout::new(design.shape())).filter(fits);
    let Some(layout) = layout else {
        if cells > MOST_IN_ONE || !is_legible {
            return if is_grid { corner(design) } else { listing(design) };
        }
        let layout = Layout::strips(design.shape());
        let shown = if is_grid { one_at_a_time(design, &layout) } else { listing(design) };
        return with_blocks(shown, design, layout, true);
    };
    if cells * design.copies() <= at_once && 2.0 * layout.width < WIDEST {
        side_by_side(design, &layout, &Label::text)
    } else {
        with_blocks(one_at_a_time(design, &layout), design, layout, false)
    }
}

pub fn side_by_side(design: &Design, layout: &Layout, naming: Naming) -> Scene {
    let draw = |scene: &mut Scene, at| block(scene, design, layout, naming, at);
    Scene::of_blocks(design.copies(), size(layout), format!("{}.", in_words(design)), draw)
}

fn size(layout: &Layout) -> Point {
    Point::new(layout.width, layout.height + HEADING)
}

/// One block under its name, counting from 0.
fn block(scene: &mut Scene, design: &Design, layout: &Layout, naming: Naming, at: usize) {
    let heading = Label::text(format!("{} {}", noun(design), at + 1)).ink(Ink::Series(at)).bold();
    scene.label((layout.width / 2.0, 14.0), heading.size(17.0));
    let vertices = design.blocks().nth(at).expect("the block is one of the design's");
    scene.group(Group::at((0.0, HEADING)), |scene| {
        layout.frame(scene, at);
        layout.fill(scene, vertices.iter().map(|&vertex| naming(vertex)));
    });
}

/// Lets any block be drawn in place of a figure that does not show them all.
fn with_blocks(scene: Scene, design: &Design, layout: Layout, is_sample: bool) -> Scene {
    let (all, description) = ((design.copies(), size(&layout)), format!("{}.", in_words(design)));
    let design = design.clone();
    scene.standing_for(all, description, is_sample, move |scene, at| {
        block(scene, &design, &layout, &Label::text, at)
    })
}

fn one_at_a_time(design: &Design, layout: &Layout) -> Scene {
    let shown = design.copies().min(MOST_IN_STEPS / design.shape().order());
    let note = layout.note();
    let width = layout.width.max(280.0) + 8.0;
    let height = HEADING + layout.height + if note.is_some() { 32.0 } else { 4.0 };
    let mut scene = Scene::new(width, height, format!("One of {}.", in_words(design)));
    let body = || Group::at(((width - layout.width) / 2.0, HEADING));
    scene.group(body(), |scene| layout.frame(scene, 0));
    for (at, block) in design.blocks().enumerate().take(shown) {
        scene.group(body().during(at..at + 1), |scene| {
            let heading =
                Label::text(format!("{} {} of {}", noun(design), at + 1, design.copies()));
            scene.label((layout.width / 2.0, 16.0 - HEADING), heading.size(17.0).bold());
            layout.fill(scene, block.iter().map(Label::text));
        });
    }
    if let Some(note) = note {
        scene.label((width / 2.0, height - 14.0), Label::text(note).ink(Ink::Muted));
    }
    scene.steps(captions(design, noun(design), shown), 0);
    scene
}

/// The first rows and columns of the first block, with edges that trail off.
fn corner(design: &Design) -> Scene {
    const SHOWN: usize = 6;
    const PITCH: Point = Point::new(68.0, 46.0);
    let (rows, columns) = design.shape().rows_and_columns();
    let (down, across) = (rows.min(SHOWN), columns.min(SHOWN));
    let part = Shape::new([Factor::Path(down), Factor::Path(across)]).expect("a shape has an edge");
    let layout = Layout::grid(&part, PITCH);
    let description = format!("A corner of the first of {}.", in_words(design));
    let mut scene = Scene::new(SHOWN as f64 * PITCH.x + 30.0, layout.height + 64.0, description);
    let heading = Label::text(format!("A corner of copy 1 of {}", design.copies()));
    scene.label((scene.width / 2.0, 16.0), heading.size(17.0).bold());
    let block = design.blocks().next().expect("a design has a block");
    scene.group(Group::at(((scene.width - 24.0 - layout.width) / 2.0, HEADING + 4.0)), |scene| {
        let edge = Style::stroke(Ink::Series(0), 2.2);
        scene.path(layout.outline(), edge);
        for (cell, &place) in layout.places.iter().enumerate() {
            let (row, column) = (cell / across, cell % across);
            let onward = [
                (column + 1 == across && across < columns, Point::new(52.0, 0.0)),
                (row + 1 == down && down < rows, Point::new(0.0, 40.0)),
            ];
            for (_, step) in onward.into_iter().filter(|&(goes_on, _)| goes_on) {
                scene.line(place, place + step, edge.dash(Dash::Dotted));
            }
            scene.rect(place - Point::new(25.0, 14.0), 50.0, 28.0, Style::fill(Ink::Tint(0)));
            scene.label(place, Label::text(block[row * columns + column]));
        }
    });
    scene
}

/// The first vertices of the first blocks, for a shape whose edges are too many to draw.
fn listing(design: &Design) -> Scene {
    const SHOWN: usize = 7;
    const PITCH: Point = Point::new(56.0, 36.0);
    let rows = design.copies().min(SHOWN);
    let description = format!("The first vertices of the first of {}.", in_words(design));
    let mut scene = Scene::new(10.0 * PITCH.x, (rows + 1) as f64 * PITCH.y, description);
    let at = |column: f64, row: usize| Point::new(column * PITCH.x, (row as f64 + 0.5) * PITCH.y);
    for (row, block) in design.blocks().take(rows).enumerate() {
        let heading = Label::text(format!("{} {}", noun(design), row + 1));
        scene.label(at(0.9, row), heading.ink(Ink::Series(row)).bold());
        for (column, vertex) in block.iter().take(SHOWN).enumerate() {
            let place = at(2.4 + column as f64, row);
            scene.rect(place - Point::new(26.0, 14.0), 52.0, 28.0, Style::fill(Ink::Tint(row)));
            scene.label(place, Label::text(vertex));
        }
        scene.label(at(2.3 + SHOWN as f64, row), Label::text("…"));
    }
    let note = format!("{} in all, each of {} vertices", design.copies(), design.shape().order());
    scene.label(at(5.0, rows), Label::text(note).ink(Ink::Muted));
    scene
}
