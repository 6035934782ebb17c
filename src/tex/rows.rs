//! The rows, cells and columns of an environment.

use super::tree::{Cursor, Item, length, trimmed};

/// The most columns that a specification may give.
const MOST: usize = 500;

#[derive(Default)]
pub struct Row<'i, 'a> {
    /// Each `\hline` or `\hdashline` above it.
    pub rules: Vec<&'a str>,
    /// Each `\intertext` above it.
    pub texts: Vec<&'a str>,
    /// Only a last row may have none.
    pub cells: Vec<&'i [Item<'a>]>,
    /// The length in the `\\[4pt]` that ends it.
    pub gap: Option<String>,
}

pub fn is_row_end(item: &Item) -> bool {
    matches!(item, Item::Token(r"\\" | r"\cr" | r"\newline"))
}

pub fn rows<'i, 'a>(items: &'i [Item<'a>]) -> Vec<Row<'i, 'a>> {
    let (mut rest, mut rows) = (Cursor(items), Vec::new());
    loop {
        let mut row = Row::default();
        loop {
            rest.skip_blanks();
            match rest.0.first() {
                Some(Item::Token(rule @ (r"\hline" | r"\hdashline"))) => row.rules.push(rule),
                Some(Item::Words(r"\intertext" | r"\shortintertext", text)) => row.texts.push(text),
                _ => break,
            }
            rest.next();
        }
        if rest.0.is_empty() {
            rows.extend(Some(row).filter(|row| row.rules.len() + row.texts.len() > 0));
            return rows;
        }
        let ends = |item: &Item| {
            is_row_end(item) || matches!(item, Item::Words(r"\intertext" | r"\shortintertext", _))
        };
        let (line, after) = rest.0.split_at(rest.0.iter().position(ends).unwrap_or(rest.0.len()));
        row.cells = line.split(|item| *item == Item::Token("&")).map(trimmed).collect();
        rest = Cursor(after);
        if after.first().is_some_and(is_row_end) {
            rest.next();
            if rest.0.first() == Some(&Item::Token("*")) {
                rest.next();
            }
            row.gap = rest.option(|text| length(text).is_some()).and_then(|text| length(&text));
        }
        rows.push(row);
    }
}

/// A cell's width in columns, its own column if it is a `\multicolumn`, and what it holds.
pub struct Cell<'i, 'a> {
    pub span: usize,
    pub column: Option<&'i [Item<'a>]>,
    pub inside: Vec<Item<'a>>,
}

pub fn cell<'i, 'a>(items: &'i [Item<'a>]) -> Result<Cell<'i, 'a>, String> {
    const COMMAND: &str = r"\multicolumn";
    let mut rest = Cursor(items);
    if !rest.eat(COMMAND) {
        return Ok(Cell { span: 1, column: None, inside: items.into() });
    }
    let (span, column) = (count(&rest.name(COMMAND)?)?.max(1), Some(rest.argument(COMMAND)?));
    Ok(Cell { span, column, inside: [rest.argument(COMMAND)?, rest.0].concat() })
}

/// How many columns the widest row has.
pub fn width(rows: &[Row]) -> Result<usize, String> {
    let row_width = |row: &Row| row.cells.iter().map(|items| Ok(cell(items)?.span)).sum();
    let widths: Result<Vec<usize>, String> = rows.iter().map(row_width).collect();
    count(&widths?.into_iter().max().unwrap_or(0).to_string())
}

fn count(typed: &str) -> Result<usize, String> {
    let count = typed.parse().ok().filter(|&count| count <= MOST);
    count.ok_or_else(|| format!("`{typed}` is not a number of columns up to {MOST}"))
}

/// A part of a specification such as `{|l|r@{.}l}`.
#[derive(Clone)]
pub enum Column<'i, 'a> {
    /// `l`, `c` or `r`
    Aligned(&'static str),
    /// `|`, or `:` for a dashed one
    Rule(&'a str),
    /// What `@{…}` puts in place of the space between two columns.
    Between(&'i [Item<'a>]),
}

pub fn columns<'i, 'a>(items: &'i [Item<'a>]) -> Result<Vec<Column<'i, 'a>>, String> {
    let (mut rest, mut all) = (Cursor(items), Vec::new());
    while let Some(token) = rest.peek() {
        rest.eat(token);
        match token {
            "l" => all.push(Column::Aligned("l")),
            "c" => all.push(Column::Aligned("c")),
            "r" => all.push(Column::Aligned("r")),
            "|" | ":" => all.push(Column::Rule(token)),
            "@" | "!" => all.push(Column::Between(rest.argument(token)?)),
            "p" | "m" | "b" => all.push(rest.argument(token).map(|_| Column::Aligned("l"))?),
            "*" => {
                let (times, repeated) =
                    (count(&rest.name(token)?)?, columns(rest.argument(token)?)?);
                count(&(all.len() + times * repeated.len()).to_string())?;
                (0..times).for_each(|_| all.extend(repeated.iter().cloned()));
            }
            _ => return Err(format!("`{token}` is not a kind of column")),
        }
    }
    rest.skip_blanks();
    if rest.0.is_empty() { Ok(all) } else { Err("a column is `l`, `c` or `r`".into()) }
}
