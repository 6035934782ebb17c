//! Why some text is not a puzzle.

use super::LONGEST_LINE;
use crate::diagnostic::counted;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum ParseError {
    #[error("no puzzle found: the input is empty, or holds only headings and comments")]
    NoPuzzle,
    #[error("found {}, but a puzzle has 81 and a row has 9", counted(*.0, "cell"))]
    Cells(usize),
    #[error("found {} from here to line {last}, but a grid has 9", counted(*rows, "row"))]
    Rows { rows: usize, last: usize },
    #[error(
        "cannot split the {rows} rows from line {first} to line {last} into grids of 9; an empty \
         line after each grid will show which is wrong"
    )]
    Run { rows: usize, first: usize, last: usize },
    #[error(
        "the rows from here to line {last} are broken up unevenly; within a grid, leave an empty \
         line after every row, every third row, or none"
    )]
    Gaps { last: usize },
    #[error("`{}` is neither a digit nor a blank", .0.escape_debug())]
    Unexpected(char),
    #[error("a blank is {} here, so {} cannot be one too", blank(*.0), blank(*.1))]
    MixedBlanks(char, char),
    #[error("a cell holds `{}`, but may hold only one digit", .0.escape_debug())]
    Crowded(String),
    #[error(
        "this is a grid of pencil marks (candidates); give the clues alone, with dots for blanks"
    )]
    PencilMarks,
    #[error("a spreadsheet has put {0} in place of the puzzle; keep puzzles in a column of text")]
    Spreadsheet(String),
    #[error("found a full grid, but the field before it, which should be its puzzle, is too short")]
    SolutionAlone,
    #[error("found several puzzles where there should be one")]
    Several,
    #[error("the line is longer than {LONGEST_LINE} bytes")]
    TooLong,
    #[error("the line holds a NUL byte; save the file as UTF-8 text, not as UTF-16")]
    NotText,
}

fn blank(symbol: char) -> String {
    match symbol {
        ' ' => "an empty field".into(),
        _ => format!("`{symbol}`"),
    }
}
