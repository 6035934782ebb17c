//! Reading JSON, and JSON Lines, as a table, with every number exactly as it is written.

use std::borrow::Cow;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::sheet::{Column, Line, Read, check_size, error};
use super::syntax::Node;
use crate::data::number::is_number;
use crate::data::text::quoted;
use crate::diagnostic::Diagnostic;

const SHAPES: &str =
    "write a list of rows, each an object or a list, or an object of columns or of values";

/// `at` is a JSON Pointer to the table, or to one value.
pub fn read(text: &str, at: Option<&str>) -> Read<Vec<Column>> {
    match Node::parse(text, 1)?.at(at.unwrap_or_default())? {
        value if value.is_scalar() && at.is_some() => from_rows([value].into_iter()),
        table => columns(table, at.unwrap_or_default()),
    }
}

/// A row on each line.
pub fn read_lines(text: &str) -> Read<Vec<Column>> {
    let rows = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let rows = rows.map(|(number, line)| Node::parse(line, number));
    rows.process_results(|rows| from_rows(rows)).flatten()
}

fn columns(node: Node, at: &str) -> Read<Vec<Column>> {
    if node.is_scalar() {
        return Err(error(node.line, "a single value is not a table").hint(SHAPES));
    }
    if node.is_list() {
        return from_rows(node.parts());
    }
    let members = node.members();
    check_keys(members.clone().map(|(key, _)| key))?;
    let member = |name: &str| members.clone().find(|(key, _)| key.text.trim_matches('"') == name);
    let only = |names: &[&str]| {
        members.clone().all(|(key, _)| names.contains(&key.text.trim_matches('"')))
    };
    let values = members.clone().map(|(_, value)| value);
    match (values.clone().exactly_one().ok(), member("data")) {
        (Some(rows), _) if holds_rows(rows) => return from_rows(rows.parts()),
        // What pandas writes with `orient="split"`, and with `orient="table"`.
        (_, Some((_, rows))) if holds_rows(rows) => match member("columns") {
            Some((_, names)) if only(&["columns", "index", "data"]) => {
                return from_lists(std::iter::once(names).chain(rows.parts()));
            }
            _ if only(&["schema", "data"]) => return from_rows(rows.parts()),
            _ => {}
        },
        _ => {}
    }
    // Benchmark tools write their list of results beside keys that describe the machine.
    let has_records =
        |list: Node| list.is_list() && list.parts().next().is_some_and(Node::is_object);
    match members.clone().filter(|(_, value)| has_records(*value)).collect_vec()[..] {
        [] => {}
        [(_, rows)] => return from_rows(rows.parts()),
        [(first, _), (second, _), ..] => {
            let [first, other] = [first.scalar()?, second.scalar()?];
            let message = format!("{} and {} are both tables", quoted(&first), quoted(&other));
            let step = first.replace('~', "~0").replace('/', "~1");
            return Err(
                error(second.line, message).hint(format!("choose one, as in `at={at}/{step}`"))
            );
        }
    }
    if values.clone().all(Node::is_list) {
        from_columns(members.map(|(name, list)| (name, list.parts())))
    } else if !values.clone().all(Node::is_object) {
        let [mut keys, mut values] = ["key", "value"].map(|name| Column::new(node.line, name));
        flatten(None, node, &mut |name, line, value| {
            keys.push(line, name);
            push(&mut values, value)
        })?;
        Ok(vec![keys, values])
    } else if is_indexed(node)? {
        from_columns(members.map(|(name, cells)| (name, cells.members().map(|(_, cell)| cell))))
    } else {
        let mut table = Records::default();
        for (key, row) in members {
            table.cell("key", key.line, key)?;
            table.row(row)?;
        }
        Ok(table.columns)
    }
}

fn holds_rows(node: Node) -> bool {
    node.is_list() && node.parts().all(|row| !row.is_scalar())
}

/// Whether these are columns as pandas writes them by default, `{"n":{"0":…,"2":…},…}`. Each has the
/// same index of whole numbers, with gaps and in any order once rows have been picked or sorted.
fn is_indexed(node: Node) -> Read<bool> {
    fn index(column: Node<'_>) -> impl Iterator<Item = Option<u64>> + Clone {
        column.members().map(|(key, _)| key.text.trim_matches('"').parse().ok())
    }
    let columns = node.members().map(|(_, column)| column);
    let Some(first) = columns.clone().next().filter(|first| first.parts().next().is_some()) else {
        return Ok(false);
    };
    let counts = |column| index(column).zip(0..).all(|(key, at)| key == Some(at));
    if columns.clone().all(counts) {
        return Ok(true);
    }
    let keys = index(first).flatten();
    if !columns.clone().all(|column| index(column).eq(keys.clone().map(Some))) {
        return Ok(false);
    }
    check_keys(first.members().map(|(key, _)| key))?;
    // Keyed rows may have numbers for names too, as in `{"sat": {"100": 0.5, "1000": 7}, …}`. Those
    // are alike, have no 0, and are sizes or years.
    let alike =
        columns.map(|column| column.members().any(|(_, cell)| cell.is_numeral())).all_equal();
    let named_by: [fn(u64) -> bool; 3] =
        [|key| key % 10 == 0, u64::is_power_of_two, |key| (1800..2200).contains(&key)];
    let are_names =
        keys.clone().max() > Some(2) && named_by.into_iter().any(|is| keys.clone().all(is));
    Ok(!(alike && are_names) || keys.clone().contains(&0))
}

fn from_rows<'a>(rows: impl Iterator<Item = Node<'a>>) -> Read<Vec<Column>> {
    let mut rows = rows.peekable();
    if rows.peek().is_some_and(|row| row.is_list()) {
        return from_lists(rows);
    }
    let mut table = Records::default();
    rows.try_for_each(|row| table.row(row))?;
    Ok(table.columns)
}

/// Columns that grow by a row of named values at a time. A name that a row lacks is an empty cell.
#[derive(Default)]
struct Records {
    columns: Vec<Column>,
    positions: FxHashMap<String, usize>,
    rows: usize,
    /// Where the next name probably is, as most rows have theirs in one order.
    expected: usize,
}

impl Records {
    fn row(&mut self, row: Node) -> Read<()> {
        flatten(None, row, &mut |name, line, value| self.cell(name, line, value))?;
        (self.rows, self.expected) = (self.rows + 1, 0);
        let lacking = self.columns.iter_mut().filter(|column| column.cells.len() < self.rows);
        lacking.for_each(|column| column.push(row.line, ""));
        check_size(row.line, self.rows, self.columns.len())
    }

    fn cell(&mut self, name: &str, line: usize, value: Node) -> Read<()> {
        let as_expected = self.columns.get(self.expected).is_some_and(|column| column.name == name);
        let known = as_expected.then_some(self.expected);
        let at = known.or_else(|| self.positions.get(name).copied()).unwrap_or(self.columns.len());
        if at == self.columns.len() {
            check_size(line, self.rows, at + 1)?;
            let mut column = Column::new(line, name);
            (0..self.rows).for_each(|row| {
                column.push(self.columns.first().map_or(line, |first| first.line(row)), "");
            });
            self.columns.push(column);
            self.positions.insert(name.into(), at);
        }
        if self.columns[at].cells.len() > self.rows {
            return Err(repeated(line, name));
        }
        self.expected = at + 1;
        push(&mut self.columns[at], value)
    }
}

type Visit<'v> = dyn FnMut(&str, usize, Node) -> Read<()> + 'v;

/// Visits each value with its name and that name's line. The keys of nested objects are joined by
/// full stops.
fn flatten(name: Option<(&str, usize)>, node: Node, visit: &mut Visit) -> Read<()> {
    if !node.is_object() {
        let (name, line) = name.unwrap_or(("value", node.line));
        return visit(name, line, node);
    }
    if name.is_some() {
        check_keys(node.members().map(|(key, _)| key))?;
    }
    node.members().try_for_each(|(key, value)| {
        let inner = key.scalar()?;
        let joined = name.map(|(outer, _)| format!("{outer}.{inner}"));
        flatten(Some((joined.as_deref().unwrap_or(&inner), key.line)), value, visit)
    })
}

fn push(column: &mut Column, value: Node) -> Read<()> {
    column.has_numerals |= value.is_numeral() && value.text.contains('.');
    column.push(value.line, &text(value)?);
    Ok(())
}

/// A list, such as a permutation, is one cell of text with all that it holds.
fn text(node: Node<'_>) -> Read<Cow<'_, str>> {
    if node.is_object() {
        let member =
            |(key, value): (Node, Node)| Ok(format!("{}: {}", key.scalar()?, text(value)?));
        node.members()
            .map(member)
            .process_results(|mut all| format!("{{{}}}", all.join(", ")).into())
    } else if node.is_list() {
        node.parts().map(text).process_results(|mut all| format!("[{}]", all.join(", ")).into())
    } else {
        node.scalar()
    }
}

/// The first list names the columns.
fn from_lists<'a>(rows: impl Iterator<Item = Node<'a>>) -> Read<Vec<Column>> {
    let mut columns = Vec::new();
    for (index, row) in rows.enumerate() {
        if !row.is_list() {
            return Err(error(row.line, "this row is not a list, as the first is"));
        }
        let (count, width) = (row.parts().count(), columns.len());
        check_size(row.line, index, count)?;
        if index == 0 {
            for name in row.parts() {
                columns.push(Column::new(name.line, &text(name)?));
            }
            if columns.iter().any(|column| is_number(&column.name)) {
                let message = "the first row should name the columns, but has a number";
                return Err(error(row.line, message));
            }
        } else if count == width {
            columns
                .iter_mut()
                .zip(row.parts())
                .try_for_each(|(column, cell)| push(column, cell))?;
        } else {
            let message = format!("the first row has {width} items, but this has {count}");
            return Err(error(row.line, message));
        }
    }
    Ok(columns)
}

fn from_columns<'a>(
    members: impl Iterator<Item = (Node<'a>, impl Iterator<Item = Node<'a>>)>,
) -> Read<Vec<Column>> {
    let mut columns: Vec<Column> = Vec::new();
    for (name, cells) in members {
        let mut column = Column::new(name.line, &name.scalar()?);
        for cell in cells {
            push(&mut column, cell)?;
            check_size(name.line, column.cells.len(), columns.len() + 1)?;
        }
        if let Some(first) = columns.first().filter(|first| first.cells.len() != column.cells.len())
        {
            let [(one, expected), (other, found)] =
                [first, &column].map(|column| (quoted(&column.name), column.cells.len()));
            let message = format!("{one} has {expected} values, but {other} has {found}");
            return Err(error(name.line, message));
        }
        columns.push(column);
    }
    Ok(columns)
}

fn check_keys<'a>(keys: impl Iterator<Item = Node<'a>>) -> Read<()> {
    match keys.duplicates_by(|key| key.scalar().ok()).next() {
        Some(key) => Err(repeated(key.line, &key.scalar()?)),
        None => Ok(()),
    }
}

fn repeated(line: usize, key: &str) -> Diagnostic<Line> {
    error(line, format!("the key {} is repeated", quoted(key)))
}
