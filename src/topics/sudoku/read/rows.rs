//! Joins rows into grids.
//!
//! Rows are held until it is clear where their grids begin and end, so that a row too many or too
//! few is reported, and does not shift the grids that follow. A *paragraph* is a run of rows with
//! no gap. It holds whole grids, or one band of a grid, or one row of a double-spaced grid.

use std::collections::VecDeque;
use std::mem;

use super::line::Line;
use super::{ParseError, Record, cells};
use crate::topics::sudoku::Grid;

/// When so many rows are held, they are read as they stand. It is a whole number of grids.
const MOST_HELD: usize = 9 * 2000;

/// A paragraph of this many rows is meant as a whole grid.
const NEARLY_A_GRID: usize = 7;

struct Row {
    line: usize,
    symbols: Result<[char; 9], ParseError>,
}

#[derive(Default)]
pub struct Rows {
    /// The paragraph that is being read.
    open: Vec<Row>,
    /// Rows of nine equal strokes, such as `---|---|---`, which belong among the open rows if that
    /// stroke turns out to be the grid's blank.
    strokes: Vec<Row>,
    /// The short paragraphs before the open one.
    short: Vec<Vec<Row>>,
    /// How many rows the short paragraphs hold.
    held: usize,
    after_rule: bool,
}

impl Rows {
    pub fn take(&mut self, line: usize, content: Line, records: &mut VecDeque<Record>) {
        let after_rule = mem::replace(&mut self.after_rule, content == Line::Rule);
        match content {
            Line::Row(Ok(symbols)) if "-_*–".contains(symbols[0]) && symbols == [symbols[0]; 9] =>
            {
                self.strokes.push(Row { line, symbols: Ok(symbols) });
            }
            Line::Row(symbols) => self.open.push(Row { line, symbols }),
            Line::Scrap(error) if !self.open.len().is_multiple_of(9) => {
                self.open.push(Row { line, symbols: Err(error) });
            }
            Line::Scrap(error) => self.whole(Record { line, puzzle: Err(error) }, records),
            Line::Puzzle(puzzle) => self.whole(Record { line, puzzle }, records),
            // One frame ends and the next begins.
            Line::Rule if after_rule && self.open.len() >= NEARLY_A_GRID => self.gap(records),
            Line::Rule => {}
            Line::Gap => self.gap(records),
        }
        if self.held + self.open.len() + self.strokes.len() >= MOST_HELD {
            self.close(records);
        }
    }

    /// Reads the rows that are held if they make whole grids, as somebody may be waiting.
    pub fn pause(&mut self, records: &mut VecDeque<Record>) {
        let open = self.open.len() + self.strokes.iter().filter(|row| self.is_blank(row)).count();
        if open > 0 && (open.is_multiple_of(9) || (self.held + open).is_multiple_of(9))
            || self.held > 0 && open == 0 && self.held.is_multiple_of(9)
        {
            self.close(records);
        }
    }

    /// Reads every row that is held.
    pub fn close(&mut self, records: &mut VecDeque<Record>) {
        self.gap(records);
        self.read_short(records);
    }

    fn whole(&mut self, record: Record, records: &mut VecDeque<Record>) {
        if self.held + self.open.len() + self.strokes.len() > 0 {
            self.close(records);
        }
        records.push_back(record);
    }

    fn gap(&mut self, records: &mut VecDeque<Record>) {
        let mut paragraph = mem::take(&mut self.strokes);
        paragraph.retain(|row| self.is_blank(row));
        paragraph.append(&mut self.open);
        paragraph.sort_by_key(|row| row.line);
        if paragraph.len() >= NEARLY_A_GRID {
            self.read_short(records);
            read_paragraph(&paragraph, records);
        } else if !paragraph.is_empty() {
            self.held += paragraph.len();
            self.short.push(paragraph);
        }
    }

    /// Whether a row of strokes is made of the symbol that the rows about it use for a blank.
    fn is_blank(&self, strokes: &Row) -> bool {
        let near = self.open.iter().take(9).chain(self.short.iter().flatten().rev().take(8));
        let mut symbols = near.flat_map(|row| row.symbols.iter().flatten());
        symbols.any(|&symbol| strokes.symbols == Ok([symbol; 9]))
    }

    fn read_short(&mut self, records: &mut VecDeque<Record>) {
        let (paragraphs, rows) = (mem::take(&mut self.short), mem::take(&mut self.held));
        let per_grid = if rows < 2 * paragraphs.len() { 9 } else { 3 };
        if paragraphs.iter().flatten().all(|row| row.symbols.is_err()) && !rows.is_multiple_of(9) {
            records.extend(paragraphs.iter().flatten().filter_map(Row::error));
        } else if paragraphs.len().is_multiple_of(per_grid) {
            for parts in paragraphs.chunks(per_grid) {
                let even = parts.iter().all(|part| part.len() * per_grid == 9);
                read_block(&parts.iter().flatten().collect::<Vec<_>>(), even, records);
            }
        } else {
            read_block(&paragraphs.iter().flatten().collect::<Vec<_>>(), false, records);
        }
    }
}

impl Row {
    fn error(&self) -> Option<Record> {
        let error = self.symbols.as_ref().err()?;
        Some(Record { line: self.line, puzzle: Err(error.clone()) })
    }
}

/// Reads a paragraph of whole grids. Broken lines before or after them are not counted as rows.
fn read_paragraph(rows: &[Row], records: &mut VecDeque<Record>) {
    let spare = rows.len() % 9;
    let broken = |rows: &[Row]| rows.iter().all(|row| row.symbols.is_err());
    let before = (0..=spare)
        .find(|&before| broken(&rows[..before]) && broken(&rows[rows.len() - (spare - before)..]));
    let Some(before) = before else {
        return read_block(&rows.iter().collect::<Vec<_>>(), false, records);
    };
    let (grids, after) = rows[before..].as_chunks::<9>();
    records.extend(rows[..before].iter().filter_map(Row::error));
    for grid in grids {
        read_block(&grid.each_ref(), true, records);
    }
    records.extend(after.iter().filter_map(Row::error));
}

/// Reads nine `evenly` spaced rows as a grid. Any others give an error for each grid that they seem
/// to hold, so that later answers keep their places.
fn read_block(block: &[&Row], evenly: bool, records: &mut VecDeque<Record>) {
    let (rows, first, last) = (block.len(), block[0].line, block[block.len() - 1].line);
    let grids = (rows + 4) / 9;
    if grids > 1 {
        let failed = |row: &&Row| Record {
            line: row.line,
            puzzle: Err(ParseError::Run { rows, first, last }),
        };
        return records.extend(block.iter().step_by(9).take(grids).map(failed));
    }
    records.push_back(block.iter().find_map(|row| row.error()).unwrap_or_else(|| {
        let symbols: Vec<char> =
            block.iter().flat_map(|row| row.symbols.iter().flatten()).copied().collect();
        let (line, puzzle) = match symbols[..].try_into().map(cells::digits) {
            Err(_) => (first, Err(ParseError::Rows { rows, last })),
            Ok(_) if !evenly => (first, Err(ParseError::Gaps { last })),
            Ok(Ok(digits)) => (first, Ok(Grid(digits))),
            Ok(Err((cell, error))) => (block[cell / 9].line, Err(error)),
        };
        Record { line, puzzle }
    }));
}
