//! Values, figures, images and tables, with their captions.

use std::borrow::Cow;

use pulldown_cmark::Alignment;

use super::table::Layout;
use super::{Writer, text};
use crate::catalog::{Heading, Padding, Value};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::document::{Body, Cell, Figure, Grid, Image, Node, Nodes, Table, Target};
use crate::document::{Medium, plain_text_for};
use crate::render::columns::Extents;
use crate::scene::{Look, Scene, Sheets};
use crate::tex;

/// TeX points to a pixel of an image.
const POINTS: f64 = 0.62;
/// The same for a unit of a scene. Its labels are then a little smaller than a caption.
const IN_A_SCENE: f64 = 0.54;
/// The width of the text, in points.
const LINE: f64 = 441.0;

/// A file that the LaTeX includes.
pub enum Attachment<'a> {
    Pdf(Cow<'a, Scene>),
    /// By its path from `content/`.
    Image(&'a str),
}

impl<'a> Writer<'a> {
    /// Thousands are separated by commas as in the prose, and a long number may break after one.
    pub fn value(&self, value: &Value) -> String {
        let grouped = value.grouped(",");
        text(&if value.exact().is_some() { grouped.replace('-', "−") } else { grouped })
    }

    pub(super) fn figure(&mut self, figure: &'a Figure, span: &Span) -> String {
        let name = figure.label.and(figure.id.as_deref());
        let floats = name.is_some() && !self.mode.inline && !self.mode.boxed;
        let pictures = match &figure.body {
            Body::Image(image) => vec![self.image(image, name, &figure.caption, span)],
            Body::Drawing(_, drawing) => {
                let is_held = self.mode.inline || self.mode.boxed;
                let sheets =
                    drawing.scene.sheets(if is_held { Sheets::One } else { Sheets::Pages });
                let names = [name].into_iter().chain(std::iter::repeat(None));
                names.zip(sheets).map(|(name, sheet)| self.scene(sheet, name, span)).collect()
            }
            Body::Grid(grid) => {
                return self.grid(grid).display(
                    &self.caption(figure),
                    floats,
                    1.0 - self.mode.taken,
                );
            }
            Body::Table(_, table, _) => {
                let layout = self.table(table);
                self.checked(span, layout.tabular());
                return layout.display(&self.caption(figure), floats, 1.0 - self.mode.taken);
            }
        };
        let again = figure
            .label
            .map(|label| format!("\\legend{{\\textbf{{{}}} Continued.}}\n", label.lead()));
        let captions =
            [self.caption(figure)].into_iter().chain(std::iter::repeat(again.unwrap_or_default()));
        pictures
            .iter()
            .zip(captions)
            .map(|(picture, caption)| self.placed(figure, picture, &caption))
            .collect()
    }

    fn placed(&self, figure: &Figure, picture: &str, caption: &str) -> String {
        match (self.mode.inline, &figure.id) {
            (true, _) => format!("\\parbox{{12em}}{{\\centering{picture}\\par{caption}}}"),
            (false, Some(_)) if !self.mode.boxed => {
                format!("\\begin{{figure}}\\centering\n{picture}\n\n{caption}\\end{{figure}}\n\n")
            }
            (false, _) => {
                format!("\\begin{{exhibit}}\n{picture}\n\n{caption}\\end{{exhibit}}\n\n")
            }
        }
    }

    fn caption(&mut self, figure: &'a Figure) -> String {
        let name = figure.label.map(|label| format!("\\textbf{{{}}} ", label.lead()));
        let source = figure.result().zip(figure.level()).map(|(result, level)| {
            let level = format!("\\level{{{level}}}");
            format!(" {}", self.linked("claim", &Target::Result(result.query.clone()), level))
        });
        let (name, source) = (name.unwrap_or_default(), source.unwrap_or_default());
        let (anchor, words) = (self.anchor(figure.id.as_deref()), self.inline(&figure.caption));
        format!("\\legend{{{anchor}{name}{words}{source}}}\n")
    }

    /// A PDF compiles at once. Where its fonts would lack a character, TeX draws the figure.
    fn scene(&mut self, scene: Cow<'a, Scene>, name: Option<&str>, span: &Span) -> String {
        let room = LINE * (1.0 - self.mode.taken) / IN_A_SCENE;
        let narrower = (room < scene.width).then(|| scene.at_width(room)).flatten();
        let scene = narrower.map_or(scene, Cow::Owned);
        let print = scene.print(Look::default());
        if print.check_fonts().is_err() {
            return self.checked(span, format!("\\fit{{\\hbox{{%\n{}}}}}", print.tikz()));
        }
        let width = scene.width * IN_A_SCENE;
        format!("\\graphic{{{width:.0}pt}}{{{}}}", self.attach(name, "pdf", Attachment::Pdf(scene)))
    }

    fn attach(
        &mut self,
        name: Option<&str>,
        extension: &str,
        attachment: Attachment<'a>,
    ) -> String {
        let is_plain = |name: &&str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        let stem =
            name.filter(is_plain).map_or_else(|| self.attachments.len().to_string(), String::from);
        let file = format!("figures/{stem}.{extension}");
        self.attachments.insert(file.clone(), attachment);
        file
    }

    /// `name` is the label of its figure.
    pub(super) fn image(
        &mut self,
        image: &'a Image,
        name: Option<&str>,
        alternative: &[Node],
        span: &Span,
    ) -> String {
        if image.source.is_for_dark() {
            return String::new();
        }
        let Some(file) = image.printable.as_ref().filter(|_| self.setting.is_some()) else {
            let message = "LaTeX cannot include this image, and shows its description";
            let error = Diagnostic::new(Code::Printing, span.clone(), message);
            self.warn(error.hint("put a PDF, PNG or JPEG of the same name beside it"));
            return self.checked(
                span,
                format!("{{[}}Image: {}{{]}}", text(&plain_text_for(Medium::Paper, alternative))),
            );
        };
        let width = image.width.as_deref().and_then(width).unwrap_or_default();
        self.picture(file, &width, name)
    }

    pub(super) fn picture(
        &mut self,
        (path, ending): &'a (String, &str),
        width: &str,
        name: Option<&str>,
    ) -> String {
        format!("\\graphic{{{width}}}{{{}}}", self.attach(name, ending, Attachment::Image(path)))
    }

    pub fn grid(&mut self, grid: &'a Grid) -> Layout {
        let mut cell = |cell: &'a Nodes| self.inline(cell);
        let rows = grid.rows.iter().map(|row| row.iter().map(&mut cell).collect());
        Layout {
            columns: grid.columns.to_vec(),
            groups: Vec::new(),
            has_best: false,
            rows: rows.collect(),
            extents: Extents::of_grid(grid),
        }
    }

    fn table(&self, table: &Table) -> Layout {
        let number = |value: &Value| match value.scientific() {
            Some(_) => value.to_latex(),
            None => self.value(value),
        };
        let slot = |row: &[Cell], heading: &Heading, padding: &Padding| {
            let (cell, deviation) = (&row[heading.column], Cell::deviation(row, heading));
            let formula = cell.formula.as_ref().map(|formula| &formula.tex);
            let latex =
                formula.map_or_else(|| number(&cell.value), |tex| format!("${}$", tex::math(tex)));
            let latex = match &cell.link {
                Some(query) => self.linked("claim", &Target::Result((**query).clone()), latex),
                None => latex,
            };
            padding.latex(&latex, &deviation.map(number).unwrap_or_default(), cell.is_best)
        };
        let (columns, paddings) =
            (|| table.columns.iter(), table.paddings(usize::MAX, |value| value.printed(",")));
        let header = columns().map(|column| column.to_latex(text)).collect();
        let rows = table.rows.iter().enumerate().map(|(index, row)| {
            columns()
                .zip(&paddings)
                .map(|(heading, paddings)| slot(row, heading, &paddings[index]))
                .collect()
        });
        Layout {
            columns: columns()
                .map(|column| if column.is_numeric { Alignment::Right } else { Alignment::Left })
                .collect(),
            groups: columns().map(|column| column.group.clone()).collect(),
            has_best: table.rows.iter().flatten().any(|cell| cell.is_best),
            rows: [header].into_iter().chain(rows).collect(),
            extents: Extents::of_table(table),
        }
    }
}

/// A CSS length as TeX's.
fn width(css: &str) -> Option<String> {
    let (number, unit) =
        css.split_at(css.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(css.len()));
    let number = number.parse::<f64>().ok()?;
    let (unit, most) = match unit {
        "%" | "vw" => return Some(format!("{:.3}\\linewidth", number.min(100.0) / 100.0)),
        "" | "px" => return Some(format!("{:.0}pt", (number * POINTS).min(1000.0))),
        "in" => (unit, 10.0),
        "em" | "ex" | "cm" | "mm" | "pc" | "pt" => (unit, 500.0),
        "rem" => ("em", 500.0),
        "ch" => ("ex", 500.0),
        _ => return None,
    };
    Some(format!("{}{unit}", number.min(most)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_width_in_css_is_one_in_tex() {
        let all =
            ["50%", "40vw", "5rem", "30ch", "2.5cm", "99in"].map(|css| super::width(css).unwrap());
        assert_eq!(all, ["0.500\\linewidth", "0.400\\linewidth", "5em", "30ex", "2.5cm", "10in"]);
    }
}
