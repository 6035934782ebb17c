//! A table in LaTeX, laid out so that all of it is on the page.

use itertools::Itertools;
use pulldown_cmark::Alignment;

use crate::catalog::{NARROW_BOLD, group_row};
use crate::render::columns::{Column, Extents, FLOATING, ROOM, least, widths};

/// A table of at most this many lines is kept on one page, even if it may not float.
const SHORT: f64 = 22.0;

/// Rows of equal length, of which the first is the header.
pub struct Layout {
    pub(super) columns: Vec<Alignment>,
    /// The name over each column that it shares with its neighbours, if any has one.
    pub(super) groups: Vec<String>,
    /// Whether some value is marked as the best.
    pub(super) has_best: bool,
    pub(super) rows: Vec<Vec<String>>,
    pub(super) extents: Extents,
}

impl Layout {
    /// The table at its natural width, for a document that is not ours.
    pub fn tabular(&self) -> String {
        let all = (0..self.columns.len()).collect_vec();
        let alignment = all.iter().map(|&index| self.alignment(index).0).join("");
        let (header, body) = self.lines(&all);
        format!(
            "\\begin{{tabular}}{{{alignment}}}\n{header}{body}\\bottomrule\n\\end{{tabular}}%\n"
        )
    }

    /// The table on this share of a line.
    pub(super) fn display(&self, caption: &str, may_float: bool, share: f64) -> String {
        let room = ROOM.map(|room| room * share);
        let parts = self.extents.parts(room[1]);
        if parts.is_empty() {
            return caption.into();
        }
        let captions = [caption].into_iter().chain(std::iter::repeat(""));
        parts
            .iter()
            .zip(captions)
            .map(|(part, caption)| self.part(part, caption, may_float && parts.len() == 1, room))
            .collect()
    }

    fn part(&self, columns: &[Column], caption: &str, floats: bool, room: [f64; 2]) -> String {
        let is_beside = room[0] < ROOM[0];
        let (size, room) =
            if least(columns) <= room[0] { ("small", room[0]) } else { ("scriptsize", room[1]) };
        let widths = widths(columns, room);
        let specification =
            columns.iter().zip(&widths).map(|(column, width)| match self.alignment(column.index) {
                (letter, _) if *width >= column.natural - 0.01 => letter.to_string(),
                (_, ragged) => {
                    format!(">{{\\{ragged}\\arraybackslash}}p{{{:.3}\\linewidth}}", width / room)
                }
            });
        let specification = format!("@{{}}{}@{{}}", specification.format(""));
        let (header, body) = self.lines(&columns.iter().map(|column| column.index).collect_vec());
        let bold = if self.has_best { NARROW_BOLD } else { "" };
        if is_beside
            || self.extents.lines(columns, &widths) <= if floats { FLOATING } else { SHORT }
        {
            let (name, start) =
                if floats { ("table", "[!htbp]\\centering") } else { ("exhibit", "") };
            format!(
                "\\begin{{{name}}}{start}\n{caption}{bold}\\{size}\\fit{{\\hbox{{\\begin{{tabular}}{{{specification}}}\n\
                 {header}{body}\\bottomrule\n\\end{{tabular}}}}}}\n\\end{{{name}}}\n\n"
            )
        } else {
            format!(
                "\\begin{{longexhibit}}\n{caption}{bold}\\{size}\\begin{{longtable}}{{{specification}}}\n\
                 {header}\\endhead\n\\bottomrule\n\\endfoot\n{body}\\end{{longtable}}\n\\end{{longexhibit}}\n\n"
            )
        }
    }

    fn alignment(&self, index: usize) -> (char, &'static str) {
        match self.columns[index] {
            Alignment::Right => ('r', "raggedleft"),
            Alignment::Center => ('c', "centering"),
            Alignment::Left | Alignment::None => ('l', "raggedright"),
        }
    }

    /// The header between its rules, and the other rows.
    fn lines(&self, columns: &[usize]) -> (String, String) {
        let line =
            |row: &Vec<String>| columns.iter().map(|&index| &row[index]).join(" & ") + " \\\\\n";
        let groups =
            group_row(columns.iter().filter_map(|&index| Some(self.groups.get(index)?.as_str())));
        (
            format!("\\toprule\n{groups}{}\\midrule\n", line(&self.rows[0])),
            self.rows[1..].iter().map(line).collect(),
        )
    }
}
