//! The report as the files that pdfLaTeX compiles: `report.tex`, and its figures.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::Anchors;
use super::context::{Markup, Templated, context};
use crate::catalog::Value;
use crate::diagnostic::{Code, Diagnostic};
use crate::document::{Document, Node};
use crate::publish::Publication;
use crate::render::latex::{self, Attachment, Traced, Writer};
use crate::scene::Look;
use crate::tex;

pub const MAIN: &str = "report.tex";

pub struct Latex<'a> {
    pub traced: Traced,
    pub warnings: Vec<Diagnostic>,
    attachments: BTreeMap<String, Attachment<'a>>,
}

impl<'a> Latex<'a> {
    pub fn new(
        Publication { document, theme, .. }: &'a Publication,
        anchors: &'a Anchors,
    ) -> Result<Self, Diagnostic> {
        let mut markup = Printer { document, writer: Writer::new(Some(anchors)) };
        let context = context(document, anchors, &mut markup);
        let Writer { attachments, mut warnings, reported, tracer, .. } = markup.writer;
        let traced = tracer.finish(&theme.render(MAIN, &context)?);
        let foreign = tex::foreign(&traced.text).into_iter();
        let unreported = foreign.filter(|foreign| !reported.contains(foreign));
        warnings.extend(unreported.map(|character| elsewhere(document, character)));
        Ok(Self { traced, warnings, attachments })
    }

    pub fn addresses(&self) -> Vec<&str> {
        self.attachments.keys().map(String::as_str).chain([MAIN]).collect()
    }

    pub fn file(&self, document: &Document, address: &str) -> Result<Cow<'_, [u8]>, Diagnostic> {
        match self.attachments.get(address) {
            None => Ok(self.traced.text.as_bytes().into()),
            Some(Attachment::Image(path)) => document.asset(path).map(Cow::Owned),
            Some(Attachment::Pdf(scene)) => {
                let pdf = scene.print(Look::default()).pdf();
                pdf.map(Cow::Owned)
                    .map_err(|error| Diagnostic::in_file(Code::Printing, address, error))
            }
        }
    }
}

/// The warning for a character that is in no page's text.
fn elsewhere(document: &Document, character: char) -> Diagnostic {
    let message = tex::complaint(&character.to_string()).unwrap_or_default();
    let settings = ["site.toml", "references.bib"]
        .map(|name| document.files.source(&document.files.content(name)));
    let mut sources =
        settings.iter().flatten().chain(document.pages.iter().map(|page| &page.source));
    let located = sources.find_map(|source| {
        let start = source.text.find(character)?;
        Some(source.locate(Diagnostic::new(
            Code::Printing,
            start..start + character.len_utf8(),
            &message,
        )))
    });
    located.unwrap_or_else(|| Diagnostic::in_file(Code::Printing, MAIN, message)).warning()
}

struct Printer<'a> {
    document: &'a Document,
    writer: Writer<'a>,
}

impl<'a> Printer<'a> {
    fn on(&mut self, page: Option<usize>) -> &mut Writer<'a> {
        self.writer.page = page;
        &mut self.writer
    }
}

impl<'a> Markup<'a> for Printer<'a> {
    fn nodes(&mut self, page: Option<usize>, nodes: &'a [Node]) -> String {
        self.on(page).nodes(nodes).trim_end().into()
    }

    fn bare(&mut self, page: Option<usize>, nodes: &'a [Node]) -> String {
        self.on(page).bare(nodes)
    }

    fn value(&mut self, value: &Value) -> String {
        self.writer.value(value)
    }

    fn text(&self, text: &str) -> String {
        latex::text(text)
    }

    fn code(&self, text: &str) -> String {
        latex::code(text)
    }

    fn id(&self, id: &str) -> String {
        latex::label(id)
    }

    fn url(&self, url: &str) -> String {
        latex::url(url)
    }
}

impl<'a> Templated<'a> for Printer<'a> {
    fn heading(&mut self, page: usize, level: usize) -> String {
        let title = &self.document.pages[page].title;
        let number = self.document.outline.number(page);
        self.on(Some(page)).heading(level, number, title)
    }
}
