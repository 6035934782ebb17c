//! Puzzles from text, in the layouts that people use, in constant memory.
//!
//! This file cuts a stream into lines, `line` says what each line is, and `rows` joins rows into
//! grids. Text that might be a puzzle but cannot be read in just one way is a [`ParseError`]: it takes
//! the puzzle's place, and reading goes on.

mod cells;
mod error;
mod line;
mod rows;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::io::{self, Read};
use std::str::FromStr;

use super::Grid;
pub use error::ParseError;
use line::Line;
use rows::Rows;

/// The most bytes that a line may have.
const LONGEST_LINE: usize = 10_000;

/// More than a pipe holds, so that a read which fills it has not caught up with the writer.
const BUFFER: usize = 1 << 17;

/// A puzzle and the line on which it starts, or an error and its line.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Record {
    pub line: usize,
    pub puzzle: Result<Grid, ParseError>,
}

/// The puzzles of a stream, in order. A stream without any gives [`ParseError::NoPuzzle`].
pub struct Reader<R> {
    /// `None` once the stream has ended or failed.
    source: Option<R>,
    buffer: Vec<u8>,
    parser: Parser,
    any: bool,
}

impl<R: Read> Reader<R> {
    pub fn new(source: R) -> Self {
        Self {
            source: Some(source),
            buffer: vec![0; BUFFER],
            parser: Parser::default(),
            any: false,
        }
    }

    /// The next records, at most `most` of them, and none only at the end. It waits for the
    /// stream only if it has none to give.
    pub fn batch(&mut self, most: usize) -> io::Result<Vec<Record>> {
        while self.parser.records.is_empty()
            && let Some(mut source) = self.source.take()
        {
            match source.read(&mut self.buffer) {
                Ok(0) => {
                    self.parser.finish(self.any);
                    break;
                }
                Ok(length) => self.parser.feed(&self.buffer[..length], length < BUFFER),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
            self.source = Some(source);
        }
        self.any = true;
        let records = &mut self.parser.records;
        Ok(records.drain(..most.min(records.len())).collect())
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        self.batch(1).map(|mut records| records.pop()).transpose()
    }
}

#[derive(Default)]
struct Parser {
    /// The start of a line whose end has not come yet, cut off just past the longest allowed.
    partial: Vec<u8>,
    /// Whether the last byte was a carriage return, which a line feed may follow.
    after_return: bool,
    lines: usize,
    rows: Rows,
    records: VecDeque<Record>,
}

impl Parser {
    /// Takes the next bytes. `caught_up` says that more may be long in coming.
    fn feed(&mut self, mut bytes: &[u8], caught_up: bool) {
        while let Some(end) = memchr::memchr2(b'\n', b'\r', bytes) {
            if !self.partial.is_empty() {
                self.keep(&bytes[..end]);
                self.end_partial();
            } else if !(self.after_return && bytes[0] == b'\n') {
                self.take(Line::read(&bytes[..end]));
            }
            self.after_return = bytes[end] == b'\r';
            bytes = &bytes[end + 1..];
        }
        self.keep(bytes);
        if caught_up && self.partial.is_empty() {
            self.rows.pause(&mut self.records);
        }
    }

    /// Ends the text. `any` says whether records have been given out already.
    fn finish(&mut self, any: bool) {
        self.end_partial();
        self.rows.close(&mut self.records);
        if !any && self.records.is_empty() {
            self.records.push_back(Record { line: 1, puzzle: Err(ParseError::NoPuzzle) });
        }
    }

    fn keep(&mut self, bytes: &[u8]) {
        let room = LONGEST_LINE + 1 - self.partial.len();
        self.partial.extend(&bytes[..bytes.len().min(room)]);
    }

    fn end_partial(&mut self) {
        self.take(Line::read(&self.partial));
        self.partial.clear();
    }

    fn take(&mut self, line: Line) {
        self.lines += 1;
        self.rows.take(self.lines, line, &mut self.records);
    }
}

/// Reads text that holds just one puzzle.
impl FromStr for Grid {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut parser = Parser::default();
        parser.feed(text.as_bytes(), false);
        parser.finish(false);
        let puzzles = parser.records.into_iter().map(|record| record.puzzle);
        match puzzles.collect::<Result<Vec<Self>, ParseError>>()?[..] {
            [puzzle] => Ok(puzzle),
            _ => Err(ParseError::Several),
        }
    }
}

/// Reads the argument of a `Parameter::text`. Its standard spelling always parses as a [`Grid`].
pub fn grid_argument(typed: &str) -> Result<String, String> {
    typed.parse::<Grid>().map(|grid| grid.to_string()).map_err(|error| error.to_string())
}
