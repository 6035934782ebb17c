//! Tables: those that are typed, and those of results.

use std::borrow::Cow;

use std::fmt::Write;

use itertools::Itertools;
use pulldown_cmark::Alignment;
use serde_json::json;

use super::{Escaped, Writer, put};
use crate::catalog::{Heading, LONG_NUMBER, Padding, Value, spans};
use crate::document::{Cell, Grid, Table, Target};

const END: &str = "</tbody></table></div>\n";

impl Writer<'_> {
    fn open_table(&mut self, attribute: &str) {
        put!(self, "<div class=\"scroll\" tabindex=\"0\"><table{attribute}><thead>");
    }

    pub(super) fn grid(&mut self, grid: &Grid) {
        match self.setting.is_interactive() {
            true => self.grid_columns(grid, 0..grid.columns.len()),
            false => self.grid_in_parts(grid),
        }
    }

    pub(super) fn grid_columns(
        &mut self,
        grid: &Grid,
        columns: impl Iterator<Item = usize> + Clone,
    ) {
        self.open_table("");
        for (index, row) in grid.rows.iter().enumerate() {
            self.out += "<tr>";
            for (cell, alignment) in columns.clone().map(|at| (&row[at], grid.columns[at])) {
                let class = match alignment {
                    Alignment::Right => " class=\"right\"",
                    Alignment::Center => " class=\"centre\"",
                    _ => "",
                };
                let name = if index == 0 && !cell.is_empty() { "th" } else { "td" };
                put!(self, "<{name}{class}>");
                self.nodes(cell);
                put!(self, "</{name}>");
            }
            self.out += if index == 0 { "</tr></thead><tbody>\n" } else { "</tr>\n" };
        }
        self.out += END;
    }

    /// The first `most` rows of a result's table. If there are more, `script` is the URL of their
    /// [`rows_script`](Self::rows_script).
    pub fn table_html(&mut self, table: &Table, most: usize, script: &str) -> String {
        let (total, script) = (table.rows.len(), Escaped(script));
        let rest =
            (total > most).then(|| format!(" data-total=\"{total}\" data-rows=\"{script}\""));
        self.capture(|writer| writer.first_rows(table, most, &rest.unwrap_or_default()))
    }

    /// Every row of a table, for the theme's `rows.js`. It is a script and not JSON, because a page
    /// that is opened from a disk can fetch nothing.
    pub fn rows_script(&mut self, table: &Table) -> String {
        let mut script = String::from("Rows.loaded = [\n");
        for row in &table.rows {
            let cell = |heading: &Heading| {
                let (cell, deviation) = (&row[heading.column], Cell::deviation(row, heading));
                let html = self.capture(|writer| writer.content(cell, deviation, ""));
                match sorting_value(cell) {
                    value if value == html => json!(value),
                    value => json!([value, html]),
                }
            };
            let _ = writeln!(script, "{},", json!(table.columns.iter().map(cell).collect_vec()));
        }
        script + "];\n"
    }

    pub(super) fn table(&mut self, table: &Table) {
        self.first_rows(table, usize::MAX, "");
    }

    fn first_rows(&mut self, table: &Table, most: usize, attributes: &str) {
        let class = |heading: &Heading| if heading.is_numeric { " class=\"right\"" } else { "" };
        self.scripts.insert("table");
        self.open_table(&format!(" data-sortable{attributes}"));
        let groups = spans(table.columns.iter().map(|heading| heading.group.as_str()));
        for (index, &(count, name)) in groups.iter().enumerate() {
            self.out += if index == 0 { "<tr class=\"groups\">" } else { "" };
            match name {
                "" => put!(self, "<td colspan=\"{count}\"></td>"),
                _ => put!(self, "<th colspan=\"{count}\">{}</th>", Escaped(name)),
            }
            self.out += if index + 1 == groups.len() { "</tr>" } else { "" };
        }
        self.out += "<tr>";
        for heading in &table.columns {
            let name = heading
                .pieces(|words| Escaped(words).to_string(), |formula| formula.mathml.clone())
                .concat();
            put!(self, "<th{}>{name}</th>", class(heading));
        }
        self.out += "</tr></thead><tbody>\n";
        let paddings = table.paddings(most, written);
        for (index, row) in table.rows.iter().take(most).enumerate() {
            self.out += "<tr>";
            for (heading, paddings) in table.columns.iter().zip(&paddings) {
                let (cell, deviation) = (&row[heading.column], Cell::deviation(row, heading));
                let Padding { inner, outer } = &paddings[index];
                put!(self, "<td{}", class(heading));
                if deviation.is_some() || !shows_its_value(cell, heading) {
                    put!(self, " data-value=\"{}\"", Escaped(&sorting_value(cell)));
                }
                if !outer.is_empty() {
                    put!(self, " data-pad=\"{}\"", Escaped(outer));
                }
                self.out += ">";
                self.content(cell, deviation, inner);
                self.out += "</td>";
            }
            self.out += "</tr>\n";
        }
        self.out += END;
    }

    /// Padding is an attribute that the theme makes room for, so that it is never copied, found or
    /// read aloud.
    fn content(&mut self, cell: &Cell, deviation: Option<&Value>, padding: &str) {
        self.out += if cell.is_best { "<strong>" } else { "" };
        self.cell(cell);
        self.out += if cell.is_best { "</strong>" } else { "" };
        if let Some(deviation) = deviation {
            if !padding.is_empty() {
                put!(self, "<span data-pad=\"{}\"></span>", Escaped(padding));
            }
            self.out += " ± ";
            self.cell_value(deviation);
        }
    }

    fn cell(&mut self, cell: &Cell) {
        let content = |writer: &mut Self| match &cell.formula {
            Some(formula) => writer.out += &formula.mathml,
            None => writer.cell_value(&cell.value),
        };
        match &cell.link {
            Some(query) => {
                // A formula alone gives a link no name that every screen reader can say.
                let title = if cell.formula.is_some() { cell.value.plain() } else { "" };
                self.anchor(&Target::Result((**query).clone()), "", title, content)
            }
            None => content(self),
        }
    }

    /// In a table, only a number too long for any column may break.
    fn cell_value(&mut self, value: &Value) {
        let text = written(value);
        if value.exact().is_none() || text.len() < LONG_NUMBER {
            return self.text(&text);
        }
        self.out += "<span class=\"long\">";
        self.value(value);
        self.out += "</span>";
    }
}

fn sorting_value(cell: &Cell) -> Cow<'_, str> {
    match cell.value.typed_amount() {
        _ if cell.is_missing => "".into(),
        Some(amount) => amount.to_f64().to_string().into(),
        None => cell.value.plain().into(),
    }
}

/// Whether a script can read the value from the cell's text. In a column of numbers it drops commas.
fn shows_its_value(cell: &Cell, heading: &Heading) -> bool {
    let text = written(&cell.value);
    let read = if heading.is_numeric { text.replace(',', "") } else { text };
    cell.formula.is_none() && read == sorting_value(cell)
}

/// A negative number has a true minus sign, as it has in LaTeX.
fn written(value: &Value) -> String {
    let text = value.grouped(",");
    match text.strip_prefix('-').filter(|_| value.exact().is_some()) {
        Some(digits) => format!("−{digits}"),
        None => text,
    }
}
