//! The puzzle that a result is about: typed into the query, or read from a file.

use super::{Grid, Reader, grid_argument};
use crate::catalog::{Call, Parameter, Refusal, literal};

pub const PUZZLE: Parameter =
    Parameter::text("puzzle", "81 cells, row by row, with dots for blanks", grid_argument)
        .optional();
pub const FILE: Parameter = Parameter::file("file", "a file that holds the puzzle").optional();
pub const NUMBER: Parameter =
    Parameter::integer("number", "which of the file's puzzles", 1, u32::MAX as u64).optional();

/// What a title calls the puzzle, in Markdown, and the puzzle. The entry has all three parameters.
pub fn puzzle(call: &Call) -> Result<(String, Grid), Refusal> {
    match (call.has("puzzle"), call.has("file")) {
        (true, false) if call.has("number") => {
            Err(Refusal::call("`number=` picks from a file, and there is no `file=`"))
        }
        (true, false) => typed(call.text("puzzle")),
        (false, true) => filed(call),
        _ => Err(Refusal::call("give either `puzzle=` or `file=`")
            .hint("`puzzle=` takes its 81 cells, and `file=` a file that holds them")),
    }
}

fn typed(text: &str) -> Result<(String, Grid), Refusal> {
    let puzzle: Grid = text.parse().map_err(Refusal::call)?;
    Ok((format!("the {}-clue puzzle `{}…`", puzzle.clues().count(), &text[..18]), puzzle))
}

fn filed(call: &Call) -> Result<(String, Grid), Refusal> {
    let (path, text) = (call.text("file"), call.file("file")?);
    let number = call.has("number").then(|| call.integer("number") as usize);
    let mut records = Reader::new(text.as_bytes());
    let Some(record) = records.nth(number.unwrap_or(1) - 1) else {
        let which = number.map_or(String::new(), |number| format!(" number {number}"));
        return Err(Refusal::input(format!("{path} has no puzzle{which}")));
    };
    let record = record.map_err(|error| Refusal::call(format!("cannot read {path}: {error}")))?;
    let puzzle = record
        .puzzle
        .map_err(|error| Refusal::input(format!("{path}:{}: {error}", record.line)))?;
    let file = literal(path.rsplit('/').next().unwrap_or(path));
    match number {
        Some(number) => Ok((format!("puzzle {number} of {file}"), puzzle)),
        None if records.next().is_none() => Ok((format!("the puzzle in {file}"), puzzle)),
        None => Err(Refusal::call(format!("{path} goes on after its first puzzle"))
            .hint("pick one with `number=`")),
    }
}
