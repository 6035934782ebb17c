//! The many spellings that LaTeX, MathJax and KaTeX take, brought to one plain LaTeX from which both
//! the MathML and the report are made.
//!
//! In that form, text is escaped and holds no formula. No environment has numbers of its own, as
//! these would start again in every formula. A row that is numbered ends in `\tag*`, and stands
//! in an outermost `aligned` or `gathered`. What only the whole site can tell is a [`Hole`].

mod text;

use super::hole::Hole;
use super::rows::{self, Column, is_row_end};
use super::tokens::among;
use super::tree::{Cursor, Item, append, parse, trimmed};

/// What takes the place of each environment of lines, with or without its star.
const LINES: [(&str, &str); 2] = [
    ("align aligned alignat alignedat xalignat xxalignat flalign split eqnarray", "aligned"),
    ("gather gathered multline multlined lgathered", "gathered"),
];
/// The environments that only say that a formula is one.
const WHOLE: &str = "equation displaymath math subequations";

pub struct Normal {
    pub tex: String,
    pub holes: Vec<Hole>,
}

pub fn normal(tex: &str, display: bool) -> Result<Normal, String> {
    let (items, mut writer) = (parse(tex)?, Writer::default());
    let mut items = trimmed(&items);
    let mut is_one_row = false;
    while let [Item::Environment(name, inside)] = items
        && among(WHOLE, name.trim_end_matches('*'))
    {
        (items, is_one_row) = (trimmed(inside), true);
    }
    let tex = match items {
        _ if !display => writer.items(items)?,
        [Item::Environment(name, inside)]
            if lines(name).is_some()
                && !is_one_row
                && !name.starts_with("multline")
                && *name != "split" =>
        {
            writer.environment(name, inside, true)?
        }
        _ if items.iter().any(is_row_end) => writer.environment("gathered", items, true)?,
        _ => {
            writer.marks = Some(Marks::default());
            let body = writer.items(items)?;
            match writer.number()? {
                number if number.is_empty() => body,
                number => format!("\\begin{{gathered}}{}{number}\\end{{gathered}}", guarded(body)),
            }
        }
    };
    Ok(Normal { tex, holes: writer.holes })
}

fn lines(name: &str) -> Option<&'static str> {
    LINES
        .iter()
        .find(|(names, _)| among(names, name.trim_end_matches('*')))
        .map(|(_, normalized)| *normalized)
}

/// Keeps the start of a row from LaTeX, which looks ahead there for an option.
fn guarded(row: String) -> String {
    if row.starts_with(['[', '*']) { format!("{{}}{row}") } else { row }
}

/// The labels of a row, and its first tag.
#[derive(Default)]
struct Marks {
    labels: Vec<String>,
    /// The TeX of the tag, and whether it goes between parentheses.
    tag: Option<(String, bool)>,
}

#[derive(Default)]
struct Writer {
    holes: Vec<Hole>,
    /// Those of the row that is being written, if that can have a number.
    marks: Option<Marks>,
    /// How many environments are open whose rows cannot have numbers.
    inner: usize,
}

impl Writer {
    fn items(&mut self, items: &[Item]) -> Result<String, String> {
        let (mut rest, mut out) = (Cursor(items), String::new());
        while let Some(item) = rest.next() {
            match item {
                Item::Group(inside) if inside.iter().any(is_row_end) => {
                    out += &format!("{{{}}}", self.environment("gathered", inside, false)?)
                }
                Item::Group(inside) => out += &format!("{{{}}}", self.items(inside)?),
                Item::Environment(name, inside) => out += &self.environment(name, inside, false)?,
                Item::Words(command, typed) => out += &self.text_command(command, typed)?,
                Item::Token(r"\nonumber" | r"\notag" | r"\qedhere" | r"\relax") => {}
                Item::Token(
                    name @ (r"\matrix" | r"\pmatrix" | r"\cases" | r"\eqalign" | r"\displaylines"
                    | r"\array"),
                ) => {
                    let normalized = match *name {
                        r"\eqalign" => "aligned",
                        r"\displaylines" => "gathered",
                        r"\array" => "matrix",
                        _ => &name[1..],
                    };
                    out += &self.environment(normalized, rest.argument(name)?, false)?;
                }
                Item::Token(r"\kern" | r"\mkern" | r"\hskip" | r"\mskip")
                    if rest.peek().is_none() =>
                {
                    out += r"\hspace"
                }
                Item::Token(command @ r"\require") => _ = rest.argument(command)?,
                Item::Token(r"\bbox") => {
                    if rest.option(|_| true).is_some_and(|style| style.contains("border")) {
                        out += r"\boxed";
                    }
                }
                Item::Token(r"\substack") => {
                    let rows = rows::rows(rest.argument(r"\substack")?);
                    out += &format!(
                        "{{\\begin{{subarray}}{{c}}{}\\end{{subarray}}}}",
                        self.rows(&rows, "", false)?
                    );
                }
                Item::Token(command @ (r"\smash" | r"\cfrac" | r"\hspace")) => {
                    rest.eat("*");
                    rest.option(|text| among("t b c l r tb", text));
                    out += command;
                }
                Item::Token(token) if token.starts_with('\\') && token[1..].trim().is_empty() => {
                    out += r"\ "
                }
                _ if is_row_end(item) => {
                    rest.option(|text| super::tree::length(text).is_some());
                    out += r"\ ";
                }
                Item::Token(token) => append(&mut out, token),
            }
        }
        Ok(out)
    }

    fn environment(
        &mut self,
        typed: &str,
        inside: &[Item],
        outermost: bool,
    ) -> Result<String, String> {
        let (mut rest, bare) = (Cursor(inside), typed.trim_end_matches('*'));
        if among(WHOLE, bare) && !inside.iter().any(is_row_end) {
            return Ok(format!("{{{}}}", self.items(inside)?));
        }
        let mut name =
            lines(typed).unwrap_or(if among(WHOLE, bare) { "gathered" } else { bare }).to_owned();
        let placement = rest.option(|text| among("t b c l r", text));
        if bare.ends_with("at") {
            rest.argument(typed)?;
        }
        let has_columns = among("array darray subarray", bare);
        let columns = if has_columns { rows::columns(rest.argument(typed)?)? } else { Vec::new() };
        let rows = rows::rows(rest.0);
        let mut head = String::new();
        if has_columns {
            let given =
                columns.iter().filter(|column| matches!(column, Column::Aligned(_))).count();
            let more = "c".repeat(rows::width(&rows)?.saturating_sub(given));
            head = format!("{{{}{more}}}", self.columns(&columns)?);
        } else if let Some(side) = placement.filter(|_| typed.ends_with("matrix*")) {
            (name, head) = (typed.into(), format!("[{side}]"));
        }
        Ok(format!("\\begin{{{name}}}{head}{}\\end{{{name}}}", self.rows(&rows, bare, outermost)?))
    }

    fn columns(&mut self, columns: &[Column]) -> Result<String, String> {
        let spell = |column: &Column| match column {
            Column::Aligned(sign) | Column::Rule(sign) => Ok(sign.to_string()),
            Column::Between(items) => Ok(format!("@{{{}}}", self.items(items)?)),
        };
        columns.iter().map(spell).collect()
    }

    fn rows(&mut self, rows: &[rows::Row], name: &str, outermost: bool) -> Result<String, String> {
        let mut out = String::new();
        let inner = usize::from(!outermost && rows.len() > 1 && !among("split multline", name));
        self.inner += inner;
        for (index, row) in rows.iter().enumerate() {
            row.rules.iter().for_each(|rule| out += &format!("{rule} "));
            for text in &row.texts {
                out += &format!("\\intertext{{${}$}}", self.words("", text)?);
            }
            if outermost {
                self.marks = Some(Marks::default());
            }
            let mut cells = Vec::new();
            for items in &row.cells {
                let cell = rows::cell(items)?;
                let inside = self.items(&cell.inside)?;
                cells.push(match cell.column {
                    Some(column) => {
                        let column = self.columns(&rows::columns(column)?)?;
                        format!("\\multicolumn{{{}}}{{{column}}}{{{inside}}}", cell.span)
                    }
                    None => inside,
                });
            }
            if name == "eqnarray" && cells.len() > 2 {
                let right = cells.remove(2);
                append(&mut cells[1], &right);
            }
            out += &guarded(cells.join("&"));
            if outermost {
                out += &self.number()?;
            }
            if index + 1 < rows.len() {
                out += &row.gap.as_ref().map_or(r"\\".into(), |gap| format!("\\\\[{gap}]"));
            }
        }
        self.inner -= inner;
        Ok(out)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn spellings_are_brought_to_one() {
        for (typed, normal) in [
            (
                r"\begin{cases}1\\[4pt]0\\[0,1]\end{cases}",
                r"\begin{cases}1\\[4pt]0\\{}[0,1]\end{cases}",
            ),
            (r"\begin{alignat*}{2}a\cr b\\\end{alignat*}", r"\begin{aligned}a\\b\end{aligned}"),
            (
                r"\begin{array}[t]{*{2}{c|}}a&b&c\end{array}",
                r"\begin{array}{c|c|c}a&b&c\end{array}",
            ),
            (r"\begin{eqnarray}a&\le&b\end{eqnarray}", r"\begin{aligned}a&\le b\end{aligned}"),
            (r"v_\textnormal{a_b $x$}", r"v_{\text{a\_b }{x}}"),
            (r"\tag*{A} a\\b", r"\begin{gathered} a\tag*{$\text{A}$}\\b\end{gathered}"),
            (r"\pmatrix{1&0\cr0&1}", r"\begin{pmatrix}1&0\\0&1\end{pmatrix}"),
        ] {
            assert_eq!(super::normal(typed, true).unwrap().tex, normal);
        }
    }
}
