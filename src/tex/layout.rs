//! Environments as MathML tables.

use super::lower::Lowering;
use super::rows::{self, Column, Row};
use super::tokens::among;
use super::tree::{Cursor, Item};

/// The environments that stand between delimiters, with those.
#[rustfmt::skip]
const FENCES: [(&str, &str, &str); 7] = [
    ("pmatrix psmallmatrix", "(", ")"), ("bmatrix bsmallmatrix", "[", "]"), ("Bmatrix", r"\{", r"\}"),
    ("vmatrix vsmallmatrix", "|", "|"), ("Vmatrix", r"\|", r"\|"), ("cases dcases", r"\{", "."),
    ("rcases drcases", ".", r"\}"),
];
const BARE: &str = "aligned gathered array darray subarray matrix smallmatrix";

/// How the cells of one column look.
#[derive(Clone, Default)]
struct Look<'i, 'a> {
    style: String,
    before: &'i [Item<'a>],
    after: &'i [Item<'a>],
}

fn aligned(side: &str) -> String {
    match side {
        "l" => "text-align:left;justify-items:start;".into(),
        "r" => "text-align:right;justify-items:end;".into(),
        _ => String::new(),
    }
}

/// The style of one or more rules, given as `|`, `:`, `\hline` or `\hdashline`.
fn border(side: &str, rules: &[&str]) -> String {
    match rules {
        [] => String::new(),
        [":" | r"\hdashline"] => format!("border-{side}:0.05em dashed;"),
        [_] => format!("border-{side}:0.05em solid;"),
        _ => format!("border-{side}:0.25em double;"),
    }
}

fn looks<'i, 'a>(columns: &[Column<'i, 'a>]) -> Vec<Look<'i, 'a>> {
    let mut gaps = columns.split(|column| matches!(column, Column::Aligned(_)));
    let mut gap = || {
        let (mut rules, mut between) = (Vec::new(), None);
        for column in gaps.next().unwrap_or_default() {
            match column {
                Column::Rule(rule) => rules.push(*rule),
                Column::Between(items) => between = Some(*items),
                Column::Aligned(_) => {}
            }
        }
        (rules, between)
    };
    let (mut looks, (rules, mut before)) = (Vec::new(), gap());
    for column in columns {
        let Column::Aligned(side) = column else { continue };
        let (right, after) = gap();
        let mut look = Look { style: aligned(side) + &border("right", &right), ..Look::default() };
        if looks.is_empty() {
            look.style += &border("left", &rules);
            look.before = before.unwrap_or_default();
        }
        look.style.extend(
            before.map(|_| "padding-left:0;").into_iter().chain(after.map(|_| "padding-right:0;")),
        );
        (look.after, before) = (after.unwrap_or_default(), after);
        looks.push(look);
    }
    looks
}

/// The look of a column that no specification gives.
fn usual(name: &str, side: &str, index: usize) -> String {
    match name {
        "aligned" if index % 2 == 1 => aligned("l") + "padding-left:0;",
        "aligned" => {
            aligned("r") + "padding-right:0;" + if index > 0 { "padding-left:1.5em;" } else { "" }
        }
        _ if name.ends_with("cases") => {
            aligned("l") + if index > 0 { "padding-left:0.6em;" } else { "" }
        }
        _ => aligned(side),
    }
}

/// A row's last cell without its tag, and the tag.
fn untagged<'i, 'a>(cell: &'i [Item<'a>]) -> (&'i [Item<'a>], Option<&'a str>) {
    match cell {
        [rest @ .., Item::Words(r"\tag*", tag)] => (rest, Some(tag)),
        _ => (cell, None),
    }
}

fn tag<'a>(row: &Row<'_, 'a>) -> Option<&'a str> {
    untagged(row.cells.last()?).1
}

/// Whether these rows take the whole width of the page, for tags or text at its margins.
pub fn is_wide(rows: &[Row]) -> bool {
    rows.iter().any(|row| tag(row).is_some() || !row.texts.is_empty())
}

impl Lowering {
    pub(super) fn table(&mut self, typed: &str, inside: &[Item]) -> Result<String, String> {
        let (name, mut rest) = (typed.trim_end_matches('*'), Cursor(inside));
        let fences = FENCES.iter().find(|(names, ..)| among(names, name));
        if fences.is_none() && !among(BARE, name) {
            return Err(format!("there is no environment `{typed}`"));
        }
        let side = rest.option(|_| name != typed).unwrap_or_default();
        let has_columns = name.ends_with("array");
        let mut columns =
            if has_columns { looks(&rows::columns(rest.argument(name)?)?) } else { Vec::new() };
        let rows = rows::rows(rest.0);
        let width = rows::width(&rows)?;
        if name == "gathered" && width > 1 {
            return Err(
                "`&` can stand only in an environment with columns, such as `aligned`".into()
            );
        }
        let more = (columns.len()..width)
            .map(|index| Look { style: usual(name, &side, index), ..Look::default() });
        columns.extend(more);
        columns.truncate(width);

        let display = name.starts_with('d') || among("aligned gathered", name);
        let outer = std::mem::replace(&mut self.display, display);
        let body = self.rows(name, &rows, &columns);
        self.display = outer;
        let class = match is_wide(&rows) {
            true => " class=\"wide\"",
            false if is_small(name) => " class=\"small\"",
            false => "",
        };
        let open =
            self.piece(format!("<mtable{class} displaystyle=\"{display}\" scriptlevel=\"0\">"));
        let table = format!("{{{open}{}{}}}", body?, self.piece("</mtable>"));
        Ok(fences.map_or(table.clone(), |(_, left, right)| {
            format!("{{\\left{left}{table}\\right{right}}}")
        }))
    }

    fn rows(&mut self, name: &str, rows: &[Row], columns: &[Look]) -> Result<String, String> {
        let (mut out, wide) = (String::new(), is_wide(rows));
        for (index, row) in rows.iter().enumerate() {
            for text in &row.texts {
                out += &self.piece(format!(
                    "<mtr><mtd class=\"intertext\" columnspan=\"{}\">",
                    columns.len() + 2
                ));
                out += &(self.words("", text)? + &self.piece("</mtd></mtr>"));
            }
            if row.cells.is_empty() {
                continue;
            }
            let closing = rows.get(index + 1).filter(|next| next.cells.is_empty());
            let mut style = border("top", &row.rules)
                + &border("bottom", closing.map_or(&[], |next| &next.rules));
            style.extend(row.gap.iter().map(|gap| format!("padding-bottom:calc(0.5ex + {gap});")));
            out += &self.piece(if wide { "<mtr><mtd class=\"margin\"></mtd>" } else { "<mtr>" });
            // A short row is filled up, so that rules run on and tags stand in one column.
            let fills = wide || !style.is_empty() || name.ends_with("array");
            let mut cells = row.cells.iter().map(|cell| untagged(cell).0);
            let mut at = 0;
            while at < columns.len()
                && let Some(items) = cells.next().or(fills.then_some(&[]))
            {
                let cell = rows::cell(items)?;
                let declared = cell
                    .column
                    .map(rows::columns)
                    .transpose()?
                    .and_then(|declared| looks(&declared).pop());
                let look = declared.as_ref().unwrap_or(&columns[at]);
                let span = if cell.span > 1 {
                    format!(" columnspan=\"{}\"", cell.span)
                } else {
                    String::new()
                };
                let style = format!(" style=\"{}{style}\"", look.style).replace(" style=\"\"", "");
                let inside = self.items(&[look.before, &cell.inside, look.after].concat())?;
                // Where two cells of `aligned` meet, a sign is spaced as if its other side were there.
                let is_sign = |item: Option<&Item>| matches!(item, Some(Item::Token(token)) if !token.starts_with(char::is_alphanumeric));
                let inside = match name {
                    "aligned" if at % 2 == 1 && is_sign(items.first()) => format!("{{}}{inside}"),
                    "aligned" if at % 2 == 0 && is_sign(items.last()) => format!("{inside}{{}}"),
                    _ if is_small(name) => format!("\\scriptstyle {inside}"),
                    _ => inside,
                };
                out += &format!(
                    "{}{{{inside}}}{}",
                    self.piece(format!("<mtd{span}{style}>")),
                    self.piece("</mtd>")
                );
                at += cell.span;
            }
            if wide {
                out += &self.piece("<mtd class=\"margin\">");
                out += &(self.words("", tag(row).unwrap_or(""))? + &self.piece("</mtd>"));
            }
            out += &self.piece("</mtr>");
        }
        Ok(out)
    }
}

fn is_small(name: &str) -> bool {
    name == "subarray" || name.contains("small")
}
