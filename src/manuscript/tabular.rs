//! A `tabular` and its kin, as rows of cells.

use super::commands::{self, RULES};
use super::reader::BlockReader;
use super::siunitx;
use super::token::{Cursor, Token, spelled};
use crate::claims::{Block, Cell, Table};
use crate::diagnostic::Span;
use crate::tex::among;

/// The most columns that a table has, and that a cell spans.
const WIDEST: usize = 500;
/// The most rows of headers.
const MOST_HEADERS: usize = 4;

impl BlockReader<'_> {
    pub fn table(&mut self, mut body: Cursor, span: &Span) {
        let numeric = numeric_columns(body.argument(), 0);
        let mut rows = split(body);
        // A table of one column within a cell only breaks that cell's lines.
        if self.is_in_cell && rows.iter().all(|row| row.len() == 1) {
            return rows.iter().for_each(|row| self.aside_in_cell(row[0]));
        }
        let (around, was_in_cell) =
            (std::mem::take(&mut self.passage), std::mem::replace(&mut self.is_in_cell, true));
        let (mut table, mut ruled, mut is_repeated) = (Table::new(span.clone()), Vec::new(), false);
        for row in &mut rows {
            let mut first = Cursor(row[0]);
            let marks = leading_commands(&mut first);
            row[0] = first.0;
            // A long table repeats its headers for the later pages.
            is_repeated =
                (is_repeated || marks.contains(&"endfirsthead")) && !marks.contains(&"endhead");
            if marks.iter().any(|mark| among(RULES, mark)) && !is_repeated {
                ruled.push(table.rows.len());
            }
            let (mut cells, mut column) = (Vec::new(), 0);
            for tokens in row.iter() {
                self.passage.look.is_given = around.look.is_given;
                let cell = self.cell(tokens, column, numeric.get(column) == Some(&true));
                column += cell.columns;
                cells.push(cell);
            }
            let is_empty =
                |cell: &Cell| cell.passage.text.trim().is_empty() && cell.passage.claims.is_empty();
            if is_repeated || column > WIDEST {
                self.blocks.extend(cells.into_iter().map(|cell| Block::Passage(cell.passage)));
            } else if !cells.iter().all(is_empty) {
                table.rows.push(cells);
            }
        }
        (self.passage, self.is_in_cell) = (around, was_in_cell);
        let ends =
            ruled.iter().filter(|&&row| row > 0 && row <= MOST_HEADERS && row < table.rows.len());
        // Below a row whose cells span columns, the headers go on.
        let has_spans = |row: usize| table.rows[row - 1].iter().any(|cell| cell.columns > 1);
        let goes_on = |row: &&usize| {
            has_spans(**row) && ruled.contains(&(**row + 1)) && **row + 1 < table.rows.len()
        };
        table.headers =
            ends.clone().find(|row| !goes_on(row)).or(ends.clone().next()).map_or(1, |row| *row);
        self.blocks.push(Block::Table(table));
    }

    fn aside_in_cell(&mut self, tokens: &[Token]) {
        self.group(tokens);
        self.flush();
    }

    fn cell(&mut self, tokens: &[Token], column: usize, is_numeric: bool) -> Cell {
        let (mut cursor, mut columns) = (Cursor(tokens), 1);
        let count = |argument: &[Token]| spelled(argument).parse::<isize>().unwrap_or(1);
        let is_plain = !cursor.eat(r"\multicolumn");
        if !is_plain {
            columns = count(cursor.argument()).clamp(1, WIDEST as isize) as usize;
            cursor.argument();
        }
        let rows = cursor.0.iter().position(|token| token.text() == r"\multirow").map_or(1, |at| {
            let mut multirow = Cursor(&cursor.0[at + 1..]);
            multirow.option();
            count(multirow.argument())
        });
        cursor.skip_spaces();
        match is_plain && is_numeric && cursor.peek() != "{" {
            true => self.group(&siunitx::number(cursor.0, self.manuscript.ignores_commas)),
            false => self.group(cursor.0),
        }
        let span =
            cursor.0.first().zip(cursor.0.last()).map(|(first, last)| first.span.to(&last.span));
        Cell { passage: std::mem::take(&mut self.passage), span, column, columns, rows }
    }
}

/// The tokens of each cell of each row.
fn split<'a>(mut body: Cursor<'a>) -> Vec<Vec<&'a [Token]>> {
    let (mut rows, mut row, mut start) = (Vec::new(), Vec::new(), body.0);
    loop {
        let cell = &start[..start.len() - body.0.len()];
        match body.take().map(Token::text) {
            Some("{") => _ = body.until(|rest| rest[0].text() == "}"),
            Some(r"\begin") => {
                let name = spelled(body.argument());
                body.environment(&name);
            }
            Some("&") => {
                row.push(cell);
                start = body.0;
            }
            end @ (Some(r"\\" | r"\tabularnewline") | None) => {
                row.push(cell);
                rows.push(std::mem::take(&mut row));
                if end.is_none() {
                    return rows;
                }
                body.eat("*");
                // A row may open with a bracket, as an interval does.
                let mut ahead = body;
                if ahead.option().is_some_and(|option| {
                    option.last().is_some_and(|last| last.text().ends_with(char::is_alphabetic))
                }) {
                    body = ahead;
                }
                start = body.0;
            }
            Some(_) => {}
        }
    }
}

/// Takes the rules, colours and spaces that open a row, and gives their names.
fn leading_commands<'a>(cursor: &mut Cursor<'a>) -> Vec<&'a str> {
    let others = "cmidrule cline cdashline hdashline addlinespace rowcolor noalign par endfirsthead endhead endfoot endlastfoot";
    let mut names = Vec::new();
    loop {
        cursor.skip_spaces();
        let name = cursor.0.first().and_then(Token::command);
        let Some(name) = name.filter(|name| among(RULES, name) || among(others, name)) else {
            return names;
        };
        cursor.take();
        cursor.arguments(commands::hidden_arguments(name).unwrap_or(""));
        names.push(name);
    }
}

/// For each column, whether siunitx reads its cells as numbers.
fn numeric_columns(shape: &[Token], depth: usize) -> Vec<bool> {
    let (mut cursor, mut columns) = (Cursor(shape), Vec::new());
    while let Some(token) = cursor.take().filter(|_| columns.len() < WIDEST) {
        match token.text() {
            "*" if depth < 3 => {
                let count = spelled(cursor.argument()).parse().unwrap_or(1);
                columns.extend(
                    numeric_columns(cursor.argument(), depth + 1).repeat(usize::min(count, WIDEST)),
                );
            }
            "{" => _ = cursor.until(|rest| rest[0].text() == "}"),
            "[" => _ = cursor.until(|rest| rest[0].text() == "]"),
            kind if kind.starts_with(char::is_alphabetic) => columns.push(kind == "S"),
            _ => {}
        }
    }
    columns
}
