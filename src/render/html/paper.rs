//! What a report does so that nothing is lost from a page that cannot scroll. It runs no script.

use std::fmt::Write;

use itertools::Itertools;

use super::{Escaped, Writer, put};
use crate::document::{Grid, Math, Table};
use crate::render::columns::{self, Column, Extents, LONG_WORD, ROOM};
use crate::scene::{Scene, Sheets};

/// A formula of fewer digits' width than these surely fits: on a line of its own, and within one.
const SHORT_DISPLAY: f64 = 30.0;
const SHORT_INLINE: f64 = 100.0;

impl Writer<'_> {
    /// Opens a figure, and draws all its blocks in rows, between which a page may end.
    pub(super) fn in_rows(&mut self, scene: &Scene, id: Option<&str>) {
        put!(self, "<figure class=\"figure rows\"{}>", self.id(id));
        for row in scene.sheets(Sheets::Rows) {
            put!(self, "<div class=\"stage\">{}</div>", row.to_inline_svg(&|_| None));
        }
    }

    pub(super) fn grid_in_parts(&mut self, grid: &Grid) {
        self.in_parts(&Extents::of_grid(grid), |writer, columns| {
            writer.grid_columns(grid, columns.iter().map(|column| column.index))
        });
    }

    pub(super) fn table_in_parts(&mut self, table: &Table) {
        let mut part = table.clone();
        self.in_parts(&Extents::of_table(table), |writer, columns| {
            part.columns =
                columns.iter().map(|column| table.columns[column.index].clone()).collect();
            writer.table(&part);
        });
    }

    fn in_parts(&mut self, extents: &Extents, mut write: impl FnMut(&mut Self, &[Column])) {
        let outer = std::mem::replace(&mut self.breaks_words, true);
        for part in extents.parts(ROOM[1]) {
            let size = (ROOM[0] / columns::least(&part)).min(1.0);
            put!(self, "<div class=\"columns-of\" style=\"--size:{size:.2}\">");
            write(self, &part);
            self.out += "</div>\n";
        }
        self.breaks_words = outer;
    }

    /// Text in which a word that is too long for a column may break.
    pub(super) fn breakable(&mut self, text: &str) {
        for word in text.split_inclusive([' ', '\n']) {
            let letters = word.chars().collect_vec();
            let size = if letters.len() > LONG_WORD + 1 { 4 } else { letters.len() };
            let pieces = letters.chunks(size).map(String::from_iter);
            put!(self, "{}", pieces.map(|piece| Escaped(&piece).to_string()).format("<wbr>"));
        }
    }

    /// A formula that shrinks to the line if it must. The theme learns its natural width from an
    /// unseen copy. In a table's cell there is no line to measure it against.
    pub(super) fn fitted(&mut self, math: &Math) {
        let short = if math.formula.display { SHORT_DISPLAY } else { SHORT_INLINE };
        let is_free = self.setting.is_interactive() || self.breaks_words;
        if is_free || columns::formula_width(&math.formula.tex) < short {
            return self.mathml(math);
        }
        self.out += "<span class=\"fit\"><span><span aria-hidden=\"true\">";
        self.bare(|writer| writer.mathml(math));
        self.out += "</span><span><span>";
        self.mathml(math);
        self.out += "</span></span></span></span>";
    }
}
