//! Fitting a table to the width of paper: by wrapping its cells, then by smaller type, and at last
//! by parting its columns among several tables that each repeat its keys.
//!
//! Widths are estimates, in digits of the table's type.

use crate::catalog::{Heading, Padding};
use crate::document::{Block, Body, Cell, Content, Grid, Nodes, Stretch, Table, stretches, walk};

/// A line may break anywhere in a word of more characters than this.
pub const LONG_WORD: usize = 20;
/// How many digits fill a line, in the usual type of a table and in the smallest.
pub const ROOM: [f64; 2] = [86.0, 102.0];
/// A table of at most this many lines fits on a page.
pub const FLOATING: f64 = 38.0;
/// The least share of a line in which a chart can be laid out.
const CHART: f64 = 0.3;
/// The space between two columns.
const GAP: f64 = 2.0;
/// A column is not wrapped narrower than this.
const NARROW: f64 = 12.0;

/// The room that a cell takes.
#[derive(Clone, Copy, Default)]
struct Extent {
    width: f64,
    /// Of its longest part that cannot be broken.
    least: f64,
}

impl Extent {
    fn words(self, words: &str) -> Self {
        let letters =
            |word: &str| word.chars().map(|c| if c.is_uppercase() { 1.5 } else { 1.0 }).sum();
        let longest = words.split(' ').map(letters).fold(0.0, f64::max);
        self.widened(letters(words), longest.min(LONG_WORD as f64 + 2.0))
    }

    fn formula(self, tex: &str) -> Self {
        self.widened(formula_width(tex), formula_width(tex).min(2.0 * NARROW))
    }

    fn widened(self, width: f64, unbroken: f64) -> Self {
        Self { width: self.width + width, least: self.least.max(unbroken) }
    }
}

/// A command is mostly an operator with space round it.
pub fn formula_width(tex: &str) -> f64 {
    let symbols = |part: &str| part.chars().filter(|c| !"{}^_ ".contains(*c)).count() as f64 * 1.2;
    let mut parts = tex.split('\\');
    let first = parts.next().map_or(0.0, symbols);
    first
        + parts.map(|part| 2.4 + symbols(part.trim_start_matches(char::is_alphabetic))).sum::<f64>()
}

/// The extents of a table's cells, in rows of equal length. The first row is the header.
pub struct Extents {
    rows: Vec<Vec<Extent>>,
    /// How many of the first columns say which row it is.
    keys: usize,
}

#[derive(Clone, Copy)]
pub struct Column {
    pub index: usize,
    /// Its width if no cell is wrapped.
    pub natural: f64,
    pub least: f64,
}

impl Extents {
    pub fn of_grid(grid: &Grid) -> Self {
        let extent = |cell: &Nodes| {
            stretches(cell).iter().fold(Extent::default(), |extent, stretch| match stretch {
                Stretch::Words(words) => extent.words(words),
                Stretch::Formula(tex) => extent.formula(tex),
            })
        };
        Self {
            rows: grid.rows.iter().map(|row| row.iter().map(extent).collect()).collect(),
            keys: 1,
        }
    }

    pub fn of_table(table: &Table) -> Self {
        let extent = |row: &[Cell], heading: &Heading, padding: &Padding| {
            let cell = &row[heading.column];
            if let Some(formula) = &cell.formula {
                return Extent::default().formula(&formula.tex);
            }
            // What follows a number cannot be broken from it.
            let deviation = Cell::deviation(row, heading)
                .map(|deviation| format!("\u{a0}±{}", deviation.printed(",")));
            let padding = [&padding.inner, &padding.outer].map(|text| text.replace(' ', ""));
            let after = deviation.unwrap_or_default() + &padding.concat();
            Extent::default().words(&(cell.value.printed(",") + &after))
        };
        let paddings = table.paddings(usize::MAX, |value| value.printed(","));
        let header =
            table.columns.iter().map(|heading| Extent::default().words(&heading.name)).collect();
        let rows = table.rows.iter().enumerate().map(|(index, row)| {
            let columns = table.columns.iter().zip(&paddings);
            columns.map(|(heading, paddings)| extent(row, heading, &paddings[index])).collect()
        });
        let keys = table.columns.iter().take_while(|heading| heading.is_key).count();
        Self { rows: [header].into_iter().chain(rows).collect(), keys: keys.max(1) }
    }

    /// The columns of each table that this one is split into, on lines of so many digits.
    pub fn parts(&self, room: f64) -> Vec<Vec<Column>> {
        let columns: Vec<_> = (0..self.rows[0].len()).map(|index| self.column(index)).collect();
        // Keys that would leave no room for anything else are not all repeated.
        let has_room = |&count: &usize| {
            count <= columns.len() && (count == 1 || least(&columns[..count]) < 0.7 * room)
        };
        let Some(count) = (1..=self.keys).rfind(has_room) else { return Vec::new() };
        let (keys, others) = columns.split_at(count);
        let mut parts = vec![keys.to_vec()];
        for &column in others {
            let part = parts.last_mut().expect("there is a part");
            if part.len() == keys.len() || least(part) + GAP + column.least <= room {
                part.push(column);
            } else {
                parts.push([keys, &[column]].concat());
            }
        }
        parts
    }

    /// The least share of a line on which it stands whole, in its usual type and on one page.
    fn share(&self) -> f64 {
        let columns = self.parts(f64::INFINITY).concat();
        let narrowest: Vec<_> = columns.iter().map(|column| column.least).collect();
        if self.lines(&columns, &narrowest) > FLOATING { 1.0 } else { least(&columns) / ROOM[0] }
    }

    fn column(&self, index: usize) -> Column {
        let widest = |rows: &[Vec<Extent>], width: fn(&Extent) -> f64| {
            rows.iter().map(|row| width(&row[index])).fold(1.0, f64::max)
        };
        let body = widest(&self.rows[1..], |extent| extent.width);
        let least = widest(&self.rows, |extent| extent.least).max(body.min(NARROW));
        Column { index, natural: widest(&self.rows, |extent| extent.width), least }
    }

    /// How many lines of text some columns have, if each is given a width.
    pub fn lines(&self, columns: &[Column], widths: &[f64]) -> f64 {
        let height = |row: &Vec<Extent>| {
            columns
                .iter()
                .zip(widths)
                .map(|(column, width)| (row[column.index].width / width).ceil())
                .fold(1.0, f64::max)
        };
        self.rows.iter().map(height).sum()
    }
}

/// The narrowest that these columns can be set.
pub fn least(columns: &[Column]) -> f64 {
    columns.iter().map(|column| column.least + GAP).sum::<f64>() - GAP
}

/// The width of each column on a line of so many digits. Those that are wrapped share what is spare.
pub fn widths(columns: &[Column], room: f64) -> Vec<f64> {
    let wanted: f64 = columns.iter().map(|column| column.natural - column.least).sum();
    let share = ((room - least(columns)) / wanted.max(1e-9)).clamp(0.0, 1.0);
    columns.iter().map(|column| column.least + (column.natural - column.least) * share).collect()
}

/// How many of a block's parts have room side by side on this share of a line.
pub fn side_by_side(block: &Block, share: f64) -> usize {
    let mut widest = 0.0_f64;
    walk(if block.columns > 1 { &block.body } else { &[] }, &mut |node| {
        widest = widest.max(match &node.content {
            Content::Grid(grid) => Extents::of_grid(grid).share(),
            Content::Figure(figure) => match &figure.body {
                Body::Grid(grid) => Extents::of_grid(grid).share(),
                Body::Table(_, table, _) => Extents::of_table(table).share(),
                Body::Drawing(_, drawing) if drawing.scene.chart().is_some() => CHART,
                Body::Drawing(..) | Body::Image(_) => 0.0,
            },
            _ => 0.0,
        });
    });
    ((0.97 * share / widest) as usize).clamp(1, block.columns)
}
