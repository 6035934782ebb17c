//! Figures of many blocks of one size, such as the copies in a design. A screen may step through
//! them, but paper gets them all, in rows that are dealt onto sheets.
//!
//! The sheets of a figure are equally wide, so they are scaled alike.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::{Group, Item, Point, Scene};

const GAP: f64 = 18.0;
/// The widest row on a screen, and on paper, where a row this wide has digits of six points.
const ON_SCREEN: f64 = 660.0;
const ON_PAPER: f64 = 1180.0;
/// A narrower row is not enlarged to fill the line of a page.
const LINE: f64 = 815.0;
/// The height of a sheet, as a share of its width. It leaves a page room for a caption.
const SHEET: f64 = 1.44;
/// The most that is printed whole, in square units: about twenty pages.
const MOST_AREA: f64 = 16e6;

type Draw = Arc<dyn Fn(&mut Scene, usize) + Send + Sync>;

#[derive(Clone)]
pub(super) struct Blocks {
    count: usize,
    size: Point,
    /// Of them all.
    description: String,
    source: Source,
}

#[derive(Clone)]
enum Source {
    /// They are the figure's own items, of which so many stand in a row.
    Tiles(usize),
    /// The figure shows one at a time.
    Steps(Draw),
    /// The figure is a sample, and stays one on paper.
    Sample(Draw),
}

impl std::fmt::Debug for Blocks {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} blocks", self.count)
    }
}

/// How the blocks of a figure are dealt onto sheets.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sheets {
    /// All on one, however tall.
    One,
    /// As many as a page holds.
    Pages,
    /// A row on each, for a document that breaks its pages between them.
    Rows,
}

/// The fewest columns in which `count` blocks need no more rows than in a line of `width`.
fn columns(count: usize, size: Point, width: f64) -> usize {
    count.div_ceil(count.div_ceil(((width / (size.x + GAP)) as usize).max(1)))
}

fn area(count: usize, size: Point) -> f64 {
    count as f64 * (size.x + GAP) * (size.y + GAP)
}

impl Scene {
    /// Panels of one size in centred rows. `draw` is given each panel's number, counting from 0.
    pub fn tiled(
        count: usize,
        size: Point,
        description: String,
        draw: impl Fn(&mut Self, usize),
    ) -> Self {
        Self::in_rows(0..count, columns(count, size, ON_SCREEN), size, description, draw)
    }

    /// The same, where each panel is a block.
    pub fn of_blocks(
        count: usize,
        size: Point,
        description: String,
        draw: impl Fn(&mut Self, usize),
    ) -> Self {
        let source = Source::Tiles(columns(count, size, ON_SCREEN));
        let blocks = Blocks { count, size, description: description.clone(), source };
        Self { blocks: Some(blocks.into()), ..Self::tiled(count, size, description, draw) }
    }

    /// Says that this figure shows only some of the blocks that `draw` draws. Paper gets them all
    /// in its place, unless it `is_sample` or they are too many.
    pub fn standing_for(
        self,
        (count, size): (usize, Point),
        description: String,
        is_sample: bool,
        draw: impl Fn(&mut Self, usize) + Send + Sync + 'static,
    ) -> Self {
        let source = match is_sample || area(count, size) > MOST_AREA {
            true => Source::Sample(Arc::new(draw)),
            false => Source::Steps(Arc::new(draw)),
        };
        Self { blocks: Some(Blocks { count, size, description, source }.into()), ..self }
    }

    /// Whether its blocks would fill more than about five pages.
    pub fn is_long(&self) -> bool {
        self.blocks.as_ref().is_some_and(|blocks| area(blocks.count, blocks.size) > MOST_AREA / 4.0)
    }

    pub fn block_count(&self) -> usize {
        self.blocks.as_ref().map_or(0, |blocks| blocks.count)
    }

    /// One block alone, counting from 1.
    pub fn block(&self, number: usize) -> Option<Self> {
        let blocks = self.blocks.as_ref().filter(|blocks| (1..=blocks.count).contains(&number))?;
        Some(self.part(blocks, number - 1..number, 1))
    }

    /// All that this figure stands for. There is at least one sheet.
    pub fn sheets(&self, sheets: Sheets) -> Vec<Cow<'_, Self>> {
        let whole = || vec![Cow::Borrowed(self)];
        let Some(blocks) = &self.blocks else { return whole() };
        let Blocks { count, size, .. } = **blocks;
        let across = match blocks.source {
            Source::Sample(_) => return whole(),
            Source::Tiles(_) if sheets == Sheets::One => return whole(),
            Source::Tiles(across) if self.height <= SHEET * LINE => across,
            // A few small blocks need not be smaller than on a screen.
            _ if count as f64 * size.x * size.y < LINE * LINE => columns(count, size, LINE),
            _ => columns(count, size, ON_PAPER),
        };
        let (rows, pitch) = (count.div_ceil(across), size + Point::new(GAP, GAP));
        let down = match sheets {
            Sheets::One => rows,
            Sheets::Pages => (SHEET * LINE.max(across as f64 * pitch.x) / pitch.y) as usize,
            Sheets::Rows => 1,
        };
        if down >= rows && matches!(blocks.source, Source::Tiles(width) if width == across) {
            return whole();
        }
        let each = across * down.max(1);
        let sheet = |first: usize| self.part(blocks, first..count.min(first + each), across);
        (0..count).step_by(each).map(sheet).map(Cow::Owned).collect()
    }

    fn part(&self, blocks: &Blocks, range: Range<usize>, across: usize) -> Self {
        let (first, last, all) = (range.start + 1, range.end, &blocks.description);
        let description = match range.len() {
            count if count == blocks.count => all.clone(),
            1 => format!("{all} This is number {first}."),
            _ => format!("{all} These are numbers {first} to {last}."),
        };
        Self::in_rows(range, across, blocks.size, description, |scene, at| match &blocks.source {
            Source::Steps(draw) | Source::Sample(draw) => draw(scene, at),
            Source::Tiles(_) => {
                let Item::Group(_, items) = &self.items[at] else { unreachable!("a tile is one") };
                scene.items.extend_from_slice(items);
            }
        })
    }

    fn in_rows(
        range: Range<usize>,
        across: usize,
        size: Point,
        description: String,
        draw: impl Fn(&mut Self, usize),
    ) -> Self {
        let (count, pitch) = (range.len(), size + Point::new(GAP, GAP));
        let rows = count.div_ceil(across);
        let mut scene = Self::new(across as f64 * pitch.x, rows as f64 * pitch.y, description);
        for (place, at) in range.enumerate() {
            let (row, column) = (place / across, place % across);
            let indent = ((row + 1) * across).saturating_sub(count) as f64 / 2.0;
            let corner = Point::new((column as f64 + indent) * pitch.x, row as f64 * pitch.y);
            scene.group(Group::at(corner + Point::new(GAP, GAP) * 0.5), |scene| draw(scene, at));
        }
        scene
    }
}
