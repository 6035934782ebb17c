//! Values and tables as LaTeX. Digits line up by phantoms, so no package is needed for it.

use itertools::Itertools;

use super::{Cell, Heading, Padding, Table, Value, spans};
use crate::number;
use crate::tex;

const THIN_SPACE: &str = "\u{2009}";
/// For the group round a table that has a best value. The usual bold of Computer Modern is wider
/// than its roman, and bold digits would leave their places.
pub const NARROW_BOLD: &str = "\\def\\bfseries{\\fontseries{b}\\selectfont}%\n";

impl Value {
    /// The value as part of a formula on a page.
    pub(crate) fn to_formula(&self) -> String {
        match self.scientific() {
            Some((digits, power)) => format!("{digits}\\times10^{{{power}}}"),
            None if self.exact().is_some() => {
                let text = self.grouped("{,}").replace('\u{a0}', "");
                let (digits, unit) = text.split_at(
                    text.find(|c: char| c.is_alphabetic() || c == ' ').unwrap_or(text.len()),
                );
                digits.replace('%', "\\%")
                    + &if unit.is_empty() { String::new() } else { tex::words_in_formula(unit) }
            }
            None => tex::words_in_formula(self.plain()),
        }
    }

    /// A number has thin spaces between its thousands, and serves in text and in a formula alike.
    pub(crate) fn to_latex(&self) -> String {
        match self.scientific() {
            Some((digits, power)) => format!("\\ensuremath{{{digits}\\times10^{{{power}}}}}"),
            None => tex::text(&self.printed(THIN_SPACE)),
        }
    }

    /// The characters that LaTeX sets.
    pub(crate) fn printed(&self, separator: &str) -> String {
        match self.scientific() {
            Some((digits, power)) => format!("{digits}×10{}", number::superscript(power)),
            None if self.exact().is_some() => self.grouped(separator).replace('-', "−"),
            None => self.grouped(separator),
        }
    }
}

impl Padding {
    /// A cell of a table, from the LaTeX of its value and of its deviation, which may be empty.
    pub(crate) fn latex(&self, value: &str, deviation: &str, is_best: bool) -> String {
        let value = match (is_best, value.contains("\\ensuremath")) {
            (false, _) => value.into(),
            (true, false) => format!("\\textbf{{{value}}}"),
            (true, true) => format!("\\textbf{{\\boldmath {value}}}"),
        };
        let [inner, outer] = [&self.inner, &self.outer].map(|text| phantom(text));
        match deviation {
            "" => value + &outer,
            _ => format!("{value}{inner}{PLUS_MINUS}{deviation}{outer}"),
        }
    }
}

/// Its spaces are kerns, as those of a formula would stretch in a wrapped column.
const PLUS_MINUS: &str = "\\,$\\pm$\\,";

fn phantom(text: &str) -> String {
    let (raised, level): (String, String) = text.chars().partition(|c| "⁰⁻".contains(*c));
    let character = |character: char| match character {
        ' ' => String::new(),
        '±' => PLUS_MINUS.into(),
        '×' => "${}\\times{}$".into(),
        other => tex::text(&other.to_string()),
    };
    let mut latex: String = level.chars().map(character).collect();
    if !raised.is_empty() {
        latex += &format!("${{}}^{{{}}}$", raised.replace('⁰', "0").replace('⁻', "-"));
    }
    if latex.is_empty() { latex } else { format!("\\phantom{{{latex}}}") }
}

/// The row of names over groups of columns, with a rule under each. Empty if there are no groups.
pub fn group_row<'a>(groups: impl Iterator<Item = &'a str> + Clone) -> String {
    let (mut names, mut rules, mut next) = (Vec::new(), String::new(), 1);
    for (count, name) in spans(groups) {
        names.push(format!("\\multicolumn{{{count}}}{{c}}{{{}}}", tex::text(name)));
        if !name.is_empty() {
            rules += &format!("\\cmidrule(lr){{{next}-{}}}", next + count - 1);
        }
        next += count;
    }
    if names.is_empty() { rules } else { format!("{} \\\\\n{rules}\n", names.join(" & ")) }
}

impl Cell {
    fn to_latex(&self) -> String {
        match &self.tex {
            Some(formula) => format!("${}$", tex::math(formula)),
            None => self.shown().to_latex(),
        }
    }
}

impl Table {
    /// A `tabular` with the rules of `booktabs`.
    pub(crate) fn to_latex(&self) -> String {
        let headings = self.headings();
        let alignment: String =
            headings.iter().map(|heading| if heading.is_numeric { 'r' } else { 'l' }).collect();
        let groups = group_row(headings.iter().map(|heading| heading.group.as_str()));
        let header = headings.iter().map(|heading| heading.to_latex(tex::text)).join(" & ");
        let columns = headings.iter().map(|heading| self.latex_column(heading)).collect_vec();
        let row = |row: usize| columns.iter().map(|cells| &cells[row]).join(" & ") + " \\\\\n";
        let rows: String = (0..self.rows.len()).map(row).collect();
        let (open, close) = match self.rows.iter().flatten().any(|cell| cell.is_best) {
            true => (format!("{{{NARROW_BOLD}"), "}"),
            false => (String::new(), ""),
        };
        format!(
            "% Needs \\usepackage{{booktabs,amsmath,amssymb}}.\n\
             {open}\\begin{{tabular}}{{{alignment}}}\n\\toprule\n{groups}{header} \\\\\n\\midrule\n\
             {rows}\\bottomrule\n\\end{{tabular}}{close}%\n"
        )
    }

    fn latex_column(&self, heading: &Heading) -> Vec<String> {
        let cells = self
            .rows
            .iter()
            .map(|row| (&row[heading.column], heading.deviation.map(|at| &row[at].fact.value)));
        let values = cells.clone().map(|(cell, deviation)| (&cell.fact.value, deviation));
        let paddings = heading.paddings(values, |value| value.printed(THIN_SPACE));
        let set = |((cell, deviation), padding): ((&Cell, Option<&Value>), Padding)| {
            padding.latex(
                &cell.to_latex(),
                &deviation.map(Value::to_latex).unwrap_or_default(),
                cell.is_best,
            )
        };
        cells.zip(paddings).map(set).collect()
    }
}
