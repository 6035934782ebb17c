//! Where the cells of a shape go, and how its edges are drawn.
//!
//! The last two factors are rows and columns, and any others make layers. An edge that wraps round
//! is a stub at each end. A long shape is bent into rings, one inside the other, or if those
//! would not fit it is cut into strips. A shape that is not a grid has straight edges only.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use super::places;
use crate::scene::{Ink, Label, Path, Point, Scene, Style};
use crate::topics::designs::{Factor, Shape};

/// The most cells that are drawn in a straight line.
const LONGEST_LINE: usize = 12;
/// The most cells across a strip, unless the shape's shorter side has more.
const LONGEST_STRIP: usize = 16;
const WIDEST: f64 = 640.0;

pub struct Layout {
    pub width: f64,
    pub height: f64,
    /// The centre of each cell.
    pub places: Vec<Point>,
    /// The radius of a vertex.
    radius: f64,
    /// How far a wrapping edge sticks out, as a share of the distance between cells.
    stub: f64,
    rows: usize,
    columns: usize,
    rings: Option<Rings>,
    /// For a shape in several strips, the step to the next row and the step to the next column.
    strips: Option<[Point; 2]>,
    is_straight: bool,
    /// Whether each row is a group that all meet, which is drawn as a band and not as edges.
    has_groups: bool,
    edges: Vec<(usize, usize)>,
}

struct Rings {
    /// Whether a ring is a row of the shape, or a column.
    are_rows: bool,
}

impl Layout {
    /// The layout for small numbers as labels.
    pub fn new(shape: &Shape) -> Self {
        let (rows, columns) = shape.rows_and_columns();
        match *shape.factors() {
            [Factor::Cycle(_)] => Self::rings(shape),
            [_] | [_, _] if rows.max(columns) > LONGEST_LINE => Self::rings(shape),
            _ => Self::grid(shape, Point::new(40.0, 40.0)),
        }
    }

    /// Rows and columns, with `pitch` between the centres of cells.
    pub fn grid(shape: &Shape, pitch: Point) -> Self {
        if !shape.is_grid() {
            return Self::straight(shape, pitch);
        }
        let (rows, columns) = shape.rows_and_columns();
        let wraps = shape.factors().iter().rev().take(2).any(|factor| factor.is_cycle());
        let stub = if wraps { 0.64 } else { 0.5 };
        let extent = |cells: usize, pitch: f64| (cells as f64 - 1.0 + 2.0 * stub) * pitch;
        let layer = Point::new(extent(columns, pitch.x), extent(rows, pitch.y));
        let layers = shape.order() / (rows * columns);
        let gap = Point::new(16.0, 16.0);
        let next_factor = shape.factors().iter().rev().nth(2).map_or(1, |factor| factor.order());
        let across = ((WIDEST / (layer.x + gap.x)) as usize).clamp(1, next_factor);
        let place = |cell: usize| {
            let (at, row, column) = (cell / columns / rows, cell / columns % rows, cell % columns);
            Point::new(
                (at % across) as f64 * (layer.x + gap.x) + (column as f64 + stub) * pitch.x,
                (at / across) as f64 * (layer.y + gap.y) + (row as f64 + stub) * pitch.y,
            )
        };
        Self {
            width: across as f64 * (layer.x + gap.x) - gap.x,
            height: layers.div_ceil(across) as f64 * (layer.y + gap.y) - gap.y,
            places: (0..shape.order()).map(place).collect(),
            radius: 0.36 * pitch.y,
            stub: stub - 0.04,
            rows,
            columns,
            rings: None,
            strips: None,
            is_straight: false,
            has_groups: false,
            edges: shape.edges(),
        }
    }

    /// Rows and columns for a shape of any length. One that is too long for a page runs from left to
    /// right in strips, like the lines of a text.
    pub fn strips(shape: &Shape) -> Self {
        const PITCH: f64 = 40.0;
        const GAP: f64 = 28.0;
        let mut layout = Self::grid(shape, Point::new(PITCH, PITCH));
        let (rows, columns) = shape.rows_and_columns();
        let (length, depth) = (rows.max(columns), rows.min(columns));
        let count = length.div_ceil(LONGEST_STRIP.max(depth));
        if count == 1 || !shape.is_grid() || layout.has_layers() {
            return layout;
        }
        let (across, margin) = (length.div_ceil(count), 0.64 * PITCH);
        let extent = |cells: usize| (cells - 1) as f64 * PITCH + 2.0 * margin;
        for (cell, place) in layout.places.iter_mut().enumerate() {
            let (row, column) = (cell / columns, cell % columns);
            let (along, down) = if columns >= rows { (column, row) } else { (row, column) };
            let top = (along / across) as f64 * (extent(depth) + GAP);
            let within = Point::new((along % across) as f64, down as f64) * PITCH;
            *place = within + Point::new(margin, top + margin);
        }
        let (right, down) = (Point::new(PITCH, 0.0), Point::new(0.0, PITCH));
        Self {
            width: extent(across),
            height: length.div_ceil(across) as f64 * (extent(depth) + GAP) - GAP,
            stub: 0.6,
            strips: Some(if columns >= rows { [down, right] } else { [right, down] }),
            ..layout
        }
    }

    /// Every edge as one line, with at least `pitch` across or down between any two cells.
    pub fn straight(shape: &Shape, pitch: Point) -> Self {
        let places = places::spaced(shape);
        let scaled = |at: Point| Point::new((at.x + 0.5) * pitch.x, (at.y + 0.5) * pitch.y);
        let size = scaled(places::extent(&places)) + pitch * 0.5;
        Self {
            width: size.x,
            height: size.y,
            places: places.into_iter().map(scaled).collect(),
            radius: (0.36 * pitch.y).min(14.4),
            stub: 0.0,
            rows: 1,
            columns: shape.order(),
            rings: None,
            strips: None,
            is_straight: true,
            has_groups: shape.part().is_some_and(Shape::is_complete),
            edges: shape.edges(),
        }
    }

    fn rings(shape: &Shape) -> Self {
        const BETWEEN: f64 = 36.0;
        let (rows, columns) = shape.rows_and_columns();
        let (are_rows, length) = (columns >= rows, rows.max(columns));
        let pitch = if shape.order() <= 70 { 42.0 } else { 33.0 };
        let inner = (length as f64 * pitch / TAU).max(36.0);
        let outer = inner + (rows.min(columns) - 1) as f64 * BETWEEN;
        let half = outer + 24.0;
        let place = |cell: usize| {
            let (row, column) = (cell / columns, cell % columns);
            let (ring, along) = if are_rows { (row, column) } else { (column, row) };
            Point::new(half, half)
                + Point::polar(outer - ring as f64 * BETWEEN, along as f64 / length as f64)
        };
        Self {
            width: 2.0 * half,
            height: 2.0 * half,
            places: (0..shape.order()).map(place).collect(),
            radius: 12.5,
            stub: 0.62,
            rows,
            columns,
            rings: Some(Rings { are_rows }),
            strips: None,
            is_straight: false,
            has_groups: false,
            edges: shape.edges(),
        }
    }

    /// What a reader must be told to follow the edges, if anything.
    pub fn note(&self) -> Option<&'static str> {
        let in_strips = self.strips.map(|_| "Each strip continues in the next.");
        in_strips.or(self.has_layers().then_some("Edges between layers are not drawn."))
    }

    pub fn has_layers(&self) -> bool {
        self.rows * self.columns < self.places.len()
    }

    /// An edge as straight lines: none between layers, and a stub from each cell if it wraps round.
    pub fn segments(&self, a: usize, b: usize) -> Vec<(Point, Point)> {
        let apart = a.abs_diff(b);
        let steps = if apart < self.columns { apart } else { apart / self.columns };
        if let Some(directions) = self.strips {
            // The edge leaves the earlier cell, or if it wraps round, the later.
            let (from, to) = if (a < b) == (steps == 1) { (a, b) } else { (b, a) };
            let (from, to) = (self.places[from], self.places[to]);
            let step = directions[usize::from(apart < self.columns)];
            return match (from + step - to).length() < 1.0 {
                true => vec![(from, to)],
                false => vec![(from, from + step * self.stub), (to, to - step * self.stub)],
            };
        }
        let stub = |from: Point, other| (from, from.towards(other, -self.stub / steps as f64));
        let (a, b) = (self.places[a], self.places[b]);
        match steps {
            _ if self.is_straight => vec![(a, b)],
            _ if apart >= self.rows * self.columns => Vec::new(),
            1 => vec![(a, b)],
            _ => vec![stub(a, b), stub(b, a)],
        }
    }

    /// Adds the edge between two adjacent cells, unless they lie in different layers.
    pub fn join(&self, path: Path, a: usize, b: usize) -> Path {
        let (a, b) = (a.min(b), a.max(b));
        if self.ring_of(a, b).is_some() {
            let along = |cell| {
                if a / self.columns == b / self.columns {
                    cell % self.columns
                } else {
                    cell / self.columns
                }
            };
            let start = if along(a) + 1 == along(b) { along(a) } else { along(b) } as f64;
            return self.arc(path, a, start, start + 1.0);
        }
        self.segments(a, b).into_iter().fold(path, |path, (from, to)| path.through([from, to]))
    }

    /// The row or column that is bent into a ring, if an edge runs along one.
    fn ring_of(&self, a: usize, b: usize) -> Option<usize> {
        let are_rows = self.rings.as_ref()?.are_rows;
        let ring = |cell| if are_rows { cell / self.columns } else { cell % self.columns };
        (ring(a) == ring(b)).then(|| ring(a))
    }

    /// Adds a part of the ring through a cell, between two places that are counted in cells.
    fn arc(&self, path: Path, cell: usize, from: f64, to: f64) -> Path {
        let (centre, turn) =
            (Point::new(self.width, self.height) * 0.5, self.rows.max(self.columns) as f64);
        path.arc(centre, (self.places[cell] - centre).length(), from / turn, to / turn)
    }

    /// All the edges.
    pub fn outline(&self) -> Path {
        let (mut path, mut rings) = (Path::new(), BTreeMap::new());
        for &(a, b) in &self.edges {
            match self.ring_of(a, b) {
                Some(ring) => rings.entry(ring).or_insert((a, 0.0)).1 += 1.0,
                None => path = self.join(path, a, b),
            }
        }
        // The edges of a ring are one arc, which starts at the top.
        let arc = |path, (cell, edges)| self.arc(path, cell, 0.0, edges);
        rings.into_values().fold(path.joined(), arc)
    }

    /// Draws the edges and empty vertices in the colour of one series.
    pub fn frame(&self, scene: &mut Scene, series: usize) {
        let edges = match self.has_groups {
            true => Style::stroke(Ink::Tint(series), 2.0 * self.radius),
            false => Style::stroke(Ink::Series(series), 2.2),
        };
        scene.path(self.outline(), edges);
        for &place in &self.places {
            scene.circle(place, self.radius, Style::fill(Ink::Tint(series)));
        }
    }

    /// Draws grey edges, and each vertex in the colour of its own series.
    pub fn paint(&self, scene: &mut Scene, series: impl IntoIterator<Item = usize>) {
        scene.path(self.outline(), Style::stroke(Ink::Muted, 1.6));
        for (&place, series) in self.places.iter().zip(series) {
            let style = Style::fill(Ink::Tint(series)).outline(Ink::Series(series), 2.2);
            scene.circle(place, self.radius, style);
        }
    }

    /// Writes a label in each cell.
    pub fn fill(&self, scene: &mut Scene, labels: impl IntoIterator<Item = Label>) {
        for (&place, label) in self.places.iter().zip(labels) {
            scene.label(place, label.size(1.15 * self.radius).fit(1.75 * self.radius));
        }
    }
}
