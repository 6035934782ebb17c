//! Tables. One that is too wide for the page is split, as in the other reports.

use itertools::Itertools;
use pulldown_cmark::Alignment;
use serde_json::{Value as Json, json};

use super::{Writer, attributes, formula, node, text};
use crate::catalog::{Heading, Value, spans};
use crate::document::{Cell, Grid, Table};
use crate::render::columns::{self, Extents};
use crate::tex;

/// How many digits surely fill a line in Word's usual type, or in a wider one that stands in for it.
const ROOM: f64 = 60.0;

/// A short paragraph. Word leaves no space after a table, and joins two that have nothing between them.
const SPACE: &str =
    r#"<w:p><w:pPr><w:spacing w:after="0" w:line="160" w:lineRule="exact"/></w:pPr></w:p>"#;

pub fn value(value: &Value) -> Json {
    text(&value.printed(","))
}

fn cell(words: &[Json], span: usize, alignment: &str) -> Json {
    json!([attributes("", None), { "t": alignment }, 1, span, [node("Plain", words.into())]])
}

impl<'a> Writer<'a> {
    pub(super) fn grid(&mut self, grid: &'a Grid, caption: Vec<Json>) -> Vec<Json> {
        let rows = grid.rows.iter().map(|row| row.iter().map(|cell| self.inlines(cell)).collect());
        parts(&Extents::of_grid(grid), &rows.collect_vec(), &grid.columns, &[], caption)
    }

    pub(super) fn table(&mut self, table: &Table, caption: Vec<Json>) -> Vec<Json> {
        let name = |heading: &Heading| {
            heading.pieces(text, |math| formula(&tex::for_pandoc(&math.tex), false))
        };
        let slot = |row: &[Cell], heading: &Heading| {
            let cell = &row[heading.column];
            let shown =
                cell.formula.as_ref().map(|math| formula(&tex::for_pandoc(&math.tex), false));
            let shown = shown.unwrap_or_else(|| value(&cell.value));
            let shown = if cell.is_best { node("Strong", json!([shown])) } else { shown };
            let deviation = Cell::deviation(row, heading)
                .map(|deviation| [text("\u{a0}±\u{a0}"), value(deviation)]);
            [shown].into_iter().chain(deviation.into_iter().flatten()).collect_vec()
        };
        let columns = table.columns.iter();
        let rows = table
            .rows
            .iter()
            .map(|row| columns.clone().map(|heading| slot(row, heading)).collect());
        let rows = [columns.clone().map(name).collect()].into_iter().chain(rows).collect_vec();
        let alignment =
            |heading: &Heading| if heading.is_numeric { Alignment::Right } else { Alignment::Left };
        let groups = columns.clone().map(|heading| heading.group.as_str()).collect_vec();
        parts(
            &Extents::of_table(table),
            &rows,
            &columns.map(alignment).collect_vec(),
            &groups,
            caption,
        )
    }
}

/// The first of the `rows` is the header. `groups` has the name over each column, or is empty.
fn parts(
    extents: &Extents,
    rows: &[Vec<Vec<Json>>],
    alignments: &[Alignment],
    groups: &[&str],
    mut caption: Vec<Json>,
) -> Vec<Json> {
    let none = attributes("", None);
    let mut blocks = Vec::new();
    for part in extents.parts(ROOM) {
        let specification = part.iter().zip(columns::widths(&part, ROOM)).map(|(column, width)| {
            let alignment = match alignments[column.index] {
                Alignment::Right => "AlignRight",
                Alignment::Center => "AlignCenter",
                Alignment::Left | Alignment::None => "AlignLeft",
            };
            json!([{ "t": alignment }, node("ColWidth", ((width + 2.0) / (ROOM + 2.0)).into())])
        });
        let row = |row: &Vec<Vec<Json>>| {
            json!([
                none,
                part.iter().map(|column| cell(&row[column.index], 1, "AlignDefault")).collect_vec()
            ])
        };
        let over = spans(part.iter().filter_map(|column| groups.get(column.index).copied()));
        let over = over
            .iter()
            .map(|&(count, name)| cell(&[text(name)], count, "AlignCenter"))
            .collect_vec();
        let head =
            (!over.is_empty()).then(|| json!([none, over])).into_iter().chain([row(&rows[0])]);
        let (head, body) = (head.collect_vec(), rows[1..].iter().map(row).collect_vec());
        let words =
            if blocks.is_empty() { std::mem::take(&mut caption) } else { vec![text("Continued.")] };
        blocks.extend(super::block::styled("Table Caption", words));
        let content = json!([
            none,
            [null, []],
            specification.collect_vec(),
            [none, head],
            [[none, 0, [], body]],
            [none, []]
        ]);
        blocks.extend([node("Table", content), node("RawBlock", json!(["openxml", SPACE]))]);
    }
    blocks
}
