//! What one line is, judged by itself.
//!
//! A line is passed over only if it is a comment, a frame or prose. Anything else is a puzzle, a
//! row or an error.

use unicode_normalization::UnicodeNormalization;

use super::cells::{self, is_separator};
use super::{LONGEST_LINE, ParseError};
use crate::topics::sudoku::Grid;

#[derive(Debug, PartialEq)]
pub enum Line {
    /// A whole puzzle, or an attempt at one.
    Puzzle(Result<Grid, ParseError>),
    /// One row of a grid, or an attempt at one.
    Row(Result<[char; 9], ParseError>),
    /// A few cells: a broken row within a grid, and a broken puzzle anywhere else.
    Scrap(ParseError),
    /// Part of a grid's frame.
    Rule,
    /// An empty line, a comment or a heading.
    Gap,
}

/// A field with this many cells is meant as a puzzle, and not as a name, a date or a rating.
const LONG_FIELD: usize = 30;

/// What a spreadsheet leaves in place of a value, which would otherwise pass for a comment.
const SPREADSHEET_ERRORS: [&str; 6] = ["#N/A", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#DIV/0!"];

impl Line {
    pub fn read(bytes: &[u8]) -> Self {
        if let Some(grid) = plain(bytes) {
            return Self::Puzzle(Ok(grid));
        }
        if bytes.len() > LONGEST_LINE {
            return Self::Puzzle(Err(ParseError::TooLong));
        }
        if bytes.contains(&0) {
            return Self::Puzzle(Err(ParseError::NotText));
        }
        let text = String::from_utf8_lossy(bytes);
        if text.is_ascii() {
            return Self::of_text(&text);
        }
        // This undoes a word processor's ellipses, fixed spaces and wide digits.
        let visible = |&character: &char| !matches!(character, '\u{feff}' | '\u{200b}');
        Self::of_text(&text.nfkc().filter(visible).collect::<String>())
    }

    fn of_text(text: &str) -> Self {
        if let Some(error) = SPREADSHEET_ERRORS.iter().find(|error| text.starts_with(**error)) {
            return Self::Scrap(ParseError::Spreadsheet((*error).into()));
        }
        let text = without_comment(text);
        // A program names its grid: `board = [[7, 0, …`.
        let text = text.split_once("= [[").map_or(text, |(_, rows)| rows);
        let start = text.trim_start();
        if start.is_empty() && text.matches('\t').count() != 8 {
            return Self::Gap;
        }
        if start.trim_end() == "\\hline" {
            return Self::Rule;
        }
        if let Some(puzzle) = among_fields(text) {
            return Self::Puzzle(puzzle);
        }
        if is_pencil_marks(text) {
            return Self::Row(Err(ParseError::PencilMarks));
        }
        let symbols = cells::symbols(text);
        if is_prose(text, symbols.as_deref().unwrap_or_default()) {
            return Self::Gap;
        }
        let drawn = cells::is_drawn(text);
        let symbols = match symbols {
            Ok(symbols) => symbols,
            Err(_) if drawn => return Self::Rule,
            Err(error) if text.split(is_separator).count() < 81 => return Self::Row(Err(error)),
            Err(error) => return Self::Puzzle(Err(error)),
        };
        match <[char; 9]>::try_from(&symbols[..]) {
            Ok(row) if !(drawn && text.contains(['=', '~'])) => Self::Row(Ok(row)),
            _ if drawn || symbols.iter().all(|symbol| symbol.is_control()) => Self::Rule,
            _ => match symbols.len() {
                ..5 => Self::Scrap(cells::miscount(&symbols)),
                5..14 => Self::Row(Err(cells::miscount(&symbols))),
                _ => Self::Puzzle(grid(&symbols)),
            },
        }
    }
}

/// The text before any comment, or before the `\\` that ends a row of a LaTeX table.
fn without_comment(text: &str) -> &str {
    let text = text.split_once("\\\\").map_or(text, |(row, _)| row);
    let opens_comment = |&(at, mark): &(usize, &str)| {
        let (before, rest) = text.split_at(at);
        let apart = before.chars().next_back().is_none_or(char::is_whitespace);
        // A mark that stands in the place of the first of 81 cells, or of a row's last, is a typo.
        let field = rest.split(ends_field).next().unwrap_or(rest);
        let typo =
            (field.len() == 81 && field.contains(is_cell)) || (at > 0 && rest.trim_end() == mark);
        (mark != "/" || rest.starts_with("//"))
            && ((apart && !typo) || plain(before.as_bytes()).is_some())
    };
    text.match_indices(['#', '%', '/'])
        .find(opens_comment)
        .map_or(text, |(at, _)| text[..at].trim_end())
}

fn ends_field(character: char) -> bool {
    character.is_whitespace() || ",;:=".contains(character)
}

/// The commonest line by far: 81 digits and dots. It is read without a branch.
fn plain(bytes: &[u8]) -> Option<Grid> {
    let bytes: &[u8; 81] = bytes.try_into().ok()?;
    let (mut grid, mut valid) = (Grid::EMPTY, true);
    for (digit, &byte) in grid.0.iter_mut().zip(bytes) {
        valid &= byte.is_ascii_digit() | (byte == b'.');
        *digit = byte.saturating_sub(b'0');
    }
    valid.then_some(grid)
}

fn grid(symbols: &[char]) -> Result<Grid, ParseError> {
    let symbols = symbols.try_into().map_err(|_| cells::miscount(symbols))?;
    cells::digits(symbols).map(Grid).map_err(|(_, error)| error)
}

fn is_cell(character: char) -> bool {
    character.is_ascii_digit() || character == '.'
}

/// The puzzle on a line that has it in one piece, perhaps among a name, a rating and its solution.
fn among_fields(text: &str) -> Option<Result<Grid, ParseError>> {
    // A bar parts fields unless it parts the rows or boxes of the puzzle itself.
    let barred = text.split('|').any(|part| part.split_whitespace().any(|word| word.len() >= 72));
    let parts = |symbol: char| ends_field(symbol) || (barred && symbol == '|');
    let fields = text.split(parts).map(|field| field.trim_matches(is_separator));
    let (mut found, mut before): (Option<Grid>, _) = (None, None);
    for field in fields {
        let puzzle = match long_field(field) {
            Some(Ok(puzzle)) => puzzle,
            Some(Err(error)) if found.is_none() => return Some(Err(error)),
            _ => {
                before = Some(field).filter(|field| !field.is_empty() || text.starts_with(','));
                continue;
            }
        };
        let extends =
            |full: &Grid, part: &Grid| part.clues().all(|(cell, clue)| full[cell] == clue);
        let full = !puzzle.0.contains(&0);
        let cut_short = |field: &str| !(1..13).contains(&field.len()) && field.chars().all(is_cell);
        match found {
            None if full && before.is_some_and(cut_short) => {
                return Some(Err(ParseError::SolutionAlone));
            }
            None => found = Some(puzzle),
            Some(first) if extends(&first, &puzzle) => found = Some(puzzle),
            Some(first) if extends(&puzzle, &first) || (full && first.0.contains(&0)) => {}
            Some(_) => return Some(Err(ParseError::Several)),
        }
    }
    found.map(Ok)
}

/// What a field holds, if it is meant as a whole puzzle.
fn long_field(field: &str) -> Option<Result<Grid, ParseError>> {
    if let Some(grid) = plain(field.as_bytes()) {
        return Some(Ok(grid));
    }
    if let Some((mantissa, exponent)) = field.split_once("E+").or(field.split_once("e+"))
        && mantissa.chars().all(is_cell)
        && exponent.parse().is_ok_and(|exponent: usize| (LONG_FIELD..81).contains(&exponent))
    {
        return Some(Err(ParseError::Spreadsheet(field.into())));
    }
    if field.len() < LONG_FIELD || cells::is_drawn(field) {
        return None;
    }
    let symbols: Vec<char> = field.chars().filter(|&symbol| !is_separator(symbol)).collect();
    let letters = symbols.iter().filter(|&&symbol| is_letter(symbol)).count();
    let meant = symbols.len() == 81 || (symbols.len() >= LONG_FIELD && letters * 8 < symbols.len());
    meant.then(|| grid(&symbols))
}

/// A letter that cannot be a blank.
fn is_letter(character: char) -> bool {
    character.is_alphabetic() && !character.eq_ignore_ascii_case(&'x')
}

/// Whether a line is nine lists of digits, each in increasing order, and not all of one digit.
fn is_pencil_marks(text: &str) -> bool {
    let lists: Vec<&str> = text.split(is_separator).filter(|list| !list.is_empty()).collect();
    let increasing = |list: &&str| {
        list.bytes().all(|byte| matches!(byte, b'1'..=b'9'))
            && list.bytes().is_sorted_by(|a, b| a < b)
    };
    lists.len() == 9 && lists.iter().all(increasing) && lists.iter().any(|list| list.len() > 1)
}

/// Whether a line has words, and nothing that could be a row of cells.
fn is_prose(text: &str, symbols: &[char]) -> bool {
    let letters = text.chars().filter(|&character| is_letter(character)).count();
    if letters < 2 || (symbols.len() == 9 && letters < 4) {
        return false;
    }
    // A whole puzzle after a title, whatever its blanks, is not to be passed over.
    let clues = symbols.iter().filter(|symbol| matches!(symbol, '1'..='9')).count();
    if clues >= 9 && symbols.len().saturating_sub(letters) >= 72 {
        return false;
    }
    let is_date = |word: &str| word.split('.').map(str::len).eq([2, 2, 4]);
    let words = text.split_whitespace().filter(|word| !is_date(word.trim_matches(is_separator)));
    let mut stretch = 0;
    words.flat_map(str::chars).filter(|symbol| !"|,;".contains(*symbol)).all(|symbol| {
        stretch = if is_cell(symbol) { stretch + 1 } else { 0 };
        stretch < 9
    })
}
