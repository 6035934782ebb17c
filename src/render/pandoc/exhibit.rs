//! Figures and images, with their captions.

use serde_json::{Value as Json, json};

use super::block::styled;
use super::{Writer, node, text};
use crate::diagnostic::Span;
use crate::document::{Body, Figure, Image, Label, Medium, Node, Target, plain_text_for};
use crate::render::data_url;
use crate::scene::{Look, Scene, Sheets};

/// Points to a unit of a scene. Its labels are then a little smaller than the text.
const IN_A_SCENE: f64 = 0.65;
/// The most room for a picture on a page, in points.
const ROOM: [f64; 2] = [432.0, 560.0];
const KINDS: [&str; 4] = ["image/png", "image/jpeg", "image/gif", "image/svg+xml"];

fn picture(name: &str, bytes: &[u8], description: &str, width: Option<&str>) -> Json {
    let (url, width) = (data_url(name, bytes), width.map(|width| ["width", width]));
    node("Image", json!([["", [], width.as_slice()], [text(description)], [url, ""]]))
}

impl<'a> Writer<'a> {
    pub(super) fn figure(&mut self, figure: &'a Figure, span: &Span) -> Vec<Json> {
        let caption = self.caption(figure.id.as_deref(), figure.label, &figure.caption);
        match &figure.body {
            Body::Grid(grid) => self.grid(grid, caption),
            Body::Table(_, table, _) => self.table(table, caption),
            Body::Image(_) | Body::Drawing(..) => {
                let pictures = self.pictures(figure, span).into_iter();
                let pictures = pictures.flat_map(|picture| styled("Captioned Figure", picture));
                pictures.chain(styled("Image Caption", caption)).collect()
            }
        }
    }

    pub(super) fn caption(
        &mut self,
        id: Option<&str>,
        label: Option<Label>,
        words: &'a [Node],
    ) -> Vec<Json> {
        let lead = label.map(|label| vec![node("Strong", json!([text(&label.lead())])), text(" ")]);
        [self.anchor(id), lead.unwrap_or_default(), self.inlines(words)].concat()
    }

    /// One for each page that the figure takes.
    pub(super) fn pictures(&mut self, figure: &'a Figure, span: &Span) -> Vec<Vec<Json>> {
        match &figure.body {
            Body::Image(image) => vec![self.image(image, &figure.caption, span)],
            Body::Drawing(_, drawing) => {
                let sheets = drawing.scene.sheets(Sheets::Pages);
                sheets.iter().map(|sheet| vec![self.scene(sheet, span)]).collect()
            }
            Body::Grid(_) | Body::Table(..) => Vec::new(),
        }
    }

    /// A PNG, which every program that opens the file can show. Where our fonts lack a character,
    /// an SVG leaves it to Word's.
    fn scene(&mut self, scene: &Scene, span: &Span) -> Json {
        let zoom = IN_A_SCENE.min(ROOM[0] / scene.width).min(ROOM[1] / scene.height);
        let (print, width) = (scene.print(Look::default()), format!("{:.0}pt", scene.width * zoom));
        match print.png() {
            Ok(png) => picture("figure.png", &png, &scene.description, Some(&width)),
            Err(reason) => {
                let message = format!("this figure is an SVG, because {reason}");
                self.warn(span, &message, "it needs Word 2016 or later");
                picture("figure.svg", print.svg().as_bytes(), &scene.description, Some(&width))
            }
        }
    }

    pub(super) fn image(
        &mut self,
        image: &'a Image,
        alternative: &[Node],
        span: &Span,
    ) -> Vec<Json> {
        if image.source.is_for_dark() {
            return Vec::new();
        }
        let words =
            image.description.clone().unwrap_or_else(|| plain_text_for(Medium::Paper, alternative));
        let source = if let Target::File(path, _) = &image.source { Some(path) } else { None };
        let mut paths = image.printable.iter().map(|(path, _)| path).chain(source);
        let found = paths.find_map(|path| self.file(path, &words, image.width.as_deref()));
        let shown = found.unwrap_or_else(|| {
            let message = "Word cannot include this image, and shows its description";
            self.warn(span, message, "put a PNG or JPEG of the same name beside it");
            text(&format!("[Image: {words}]"))
        });
        [self.anchor(image.id.as_deref()), vec![shown]].concat()
    }

    /// A picture of the project's, if it is of a kind that Word shows.
    pub(super) fn file(&self, path: &str, description: &str, width: Option<&str>) -> Option<Json> {
        mime_guess::from_path(path).first_raw().filter(|kind| KINDS.contains(kind))?;
        Some(picture(path, &self.document.asset(path).ok()?, description, width))
    }
}
