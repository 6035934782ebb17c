//! A complete and valid grid, 4×4 or 9×9, and the parameter that names one.

use std::fmt;

use itertools::Itertools;

use crate::algebra::set::Cells;
use crate::catalog::{Call, Refusal};
use crate::topics::sudoku::grid::{are_peers, cell_name};
use crate::topics::sudoku::grid_argument;

/// The digits of a grid, row by row and counted from 1.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Filled(pub Vec<u8>);

/// Why a grid is not complete and valid.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
enum GridError {
    #[error("{0} is blank, and this result is about complete grids")]
    Blank(String),
    #[error("the digit {digit} stands at both {first} and {second}")]
    Clash { digit: u8, first: String, second: String },
}

impl Filled {
    /// The grid given for a parameter that is read by [`argument`].
    pub fn given(call: &Call, parameter: &str) -> Result<Self, Refusal> {
        let digit = |mark: char| mark.to_digit(10).unwrap_or(0) as u8;
        let grid = Self(call.text(parameter).chars().map(digit).collect());
        let Some(error) = grid.error() else { return Ok(grid) };
        let refusal = Refusal::input(format!("in `{parameter}`, {error}"));
        Err(match error {
            GridError::Blank(_) if grid.side() == 9 => {
                refusal.hint("`walecki sudoku solve` fills it in")
            }
            _ => refusal,
        })
    }

    pub fn side(&self) -> usize {
        self.0.len().isqrt()
    }

    /// The cells that hold a digit.
    pub fn pattern(&self, digit: u8) -> Cells {
        self.0.iter().positions(|&found| found == digit).collect()
    }

    /// Enough of the grid to tell it from others in a title.
    pub fn short(&self) -> String {
        match self.to_string() {
            text if self.side() == 9 => format!("{}…{}", &text[..9], &text[72..]),
            text => text,
        }
    }

    fn error(&self) -> Option<GridError> {
        let (side, digits) = (self.side(), &self.0);
        let name = |cell: usize| cell_name(cell / side * 9 + cell % side);
        if let Some(blank) = digits.iter().position(|&digit| digit == 0) {
            return Some(GridError::Blank(name(blank)));
        }
        let clash = |&[a, b]: &[usize; 2]| digits[a] == digits[b] && are_peers(side, a, b);
        let [a, b] = (0..digits.len()).array_combinations().find(clash)?;
        Some(GridError::Clash { digit: digits[a], first: name(a), second: name(b) })
    }
}

impl fmt::Display for Filled {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|digit| digit.fmt(f))
    }
}

/// Reads a 4×4 grid, or a 9×9 grid in any layout that the solver reads.
pub fn argument(typed: &str) -> Result<String, String> {
    let is_rule = |mark: char| mark.is_whitespace() || ",/|+-".contains(mark);
    let cells = typed.replace(is_rule, "");
    match cells.chars().find(|mark| !matches!(mark, '.' | '0'..='4')) {
        _ if cells.chars().count() != 16 => grid_argument(typed),
        Some(mark) => Err(format!("a grid of 16 cells has the digits 1 to 4, not `{mark}`")),
        None => Ok(cells.replace('0', ".")),
    }
}
