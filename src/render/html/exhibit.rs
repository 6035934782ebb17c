//! Values, and whatever is set apart with a caption.

use std::fmt::Write;

use super::{Escaped, Writer, put};
use crate::catalog::{Format, Level, Query, Value};
use crate::document::{Body, Drawing, Figure, Label, Target};

impl Writer<'_> {
    pub fn value_html(&mut self, value: &Value) -> String {
        self.capture(|writer| writer.value(value))
    }

    /// A long number may break after any of its commas.
    pub(super) fn value(&mut self, value: &Value) {
        let text = value.grouped(",");
        match value.exact() {
            Some(_) if text.len() > 15 => {
                self.out += &Escaped(&text).to_string().replace(',', ",<wbr>")
            }
            _ => self.text(&text),
        }
    }

    pub(super) fn figure(&mut self, figure: &Figure) {
        let (id, caption) = (figure.id.as_deref(), self.html(&figure.caption));
        match &figure.body {
            Body::Image(image) => {
                put!(self, "<figure class=\"figure\"{}>", self.id(id));
                self.image(image, &figure.caption, None);
                let sources = image
                    .record
                    .as_ref()
                    .map(|record| self.sources(&record.query, Some(record.level), None, &[]));
                self.caption(figure.label, &caption, &sources.unwrap_or_default());
            }
            Body::Grid(grid) => {
                put!(self, "<figure class=\"table\"{}>", self.id(id));
                self.caption(figure.label, &caption, "");
                self.grid(grid);
            }
            Body::Table(result, table, _) => {
                put!(self, "<figure class=\"table\"{}>", self.id(id));
                let sources = self.sources(&result.query, figure.level(), None, &[Format::Csv]);
                self.caption(figure.label, &caption, &sources);
                match self.setting.is_interactive() {
                    true => self.table(table),
                    false => self.table_in_parts(table),
                }
            }
            Body::Drawing(result, drawing) => {
                self.drawing(drawing, id);
                let sources = self.sources(
                    &result.query,
                    figure.level(),
                    Some(drawing.name),
                    &drawing.formats,
                );
                self.caption(figure.label, &caption, &sources);
            }
        }
        self.out += "</figure>\n";
    }

    /// A figure on the page of its own result, with its text alternative for a caption.
    pub fn drawing_html(&mut self, query: &Query, drawing: &Drawing) -> String {
        self.capture(|writer| {
            writer.drawing(drawing, None);
            let sources = writer.sources(query, None, Some(drawing.name), &drawing.formats);
            writer.caption(None, &Escaped(&drawing.scene.description).to_string(), &sources);
            writer.out += "</figure>\n";
        })
    }

    /// Opens a figure, and draws it.
    fn drawing(&mut self, Drawing { scene, links, markup, .. }: &Drawing, id: Option<&str>) {
        if !self.setting.is_interactive() && scene.block_count() > 0 {
            return self.in_rows(scene, id);
        }
        let player = scene.player().filter(|_| self.setting.is_interactive());
        let script =
            player.map_or(String::new(), |player| format!(" data-player=\"{}\"", player.script));
        put!(self, "<figure class=\"figure\"{}{script}><div class=\"stage\">", self.id(id));
        let draw = || {
            scene
                .to_inline_svg(&|link| self.setting.href(&Target::Result(links.get(link)?.clone())))
        };
        let markup = if links.is_empty() { markup.get_or_init(draw) } else { &draw() };
        self.out.extend([markup, "</div>"]);
        if let Some(player) = player {
            self.scripts.insert(player.script);
            put!(
                self,
                "<script type=\"application/json\">{}</script>",
                player.data.to_string().replace('<', "\\u003c")
            );
        }
    }

    pub(super) fn caption(&mut self, label: Option<Label>, caption: &str, sources: &str) {
        let lead =
            |label: Label| label.part.map_or_else(|| self.name(label, " ") + ".", |_| label.lead());
        let name = label.map_or(String::new(), |label| format!("<b>{}</b> ", lead(label)));
        put!(self, "<figcaption>{name}{caption}{sources}</figcaption>");
    }

    /// Links to the result's page, under the name of its evidence, and to its downloads.
    fn sources(
        &mut self,
        query: &Query,
        level: Option<Level>,
        view: Option<&'static str>,
        formats: &[Format],
    ) -> String {
        self.capture(|writer| {
            writer.out += " <span class=\"sources\">";
            if let Some(level) = level {
                let (page, title) = (Target::Result(query.clone()), "How this was computed");
                writer.anchor(&page, "level", title, |writer| put!(writer, "{level}"));
            }
            for &format in formats.iter().filter(|_| writer.setting.is_interactive()) {
                writer.out += " ";
                let file = Target::Download(query.clone(), view, format);
                writer.anchor(&file, "", "", |writer| writer.text(&format.name().to_uppercase()));
            }
            writer.out += "</span>";
        })
    }
}
