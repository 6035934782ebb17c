//! The report as one HTML file, which holds its styles, fonts and images.

use std::cell::RefCell;

use super::anchors::{Anchors, listed};
use super::context::{Markup, Templated, context};
use crate::catalog::Value;
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::document::{Content, Document, Medium, Node, Target};
use crate::files::address;
use crate::publish::words::Words;
use crate::publish::{Publication, Theme};
use crate::render::data_url;
use crate::render::html::{Escaped, Setting, Writer};
use crate::render::latex::Setting as _;

const STYLES: [&str; 5] = ["colours", "text", "exhibits", "blocks", "report"];
/// Ends every report, and so tells one from a file of the user's.
pub const MARK: &str = "<!-- Written by `walecki report`, which may overwrite this file. -->\n";

pub fn text(
    Publication { document, theme, .. }: &Publication,
    anchors: &Anchors,
) -> Result<String, Error> {
    let words = theme.words(&document.config.language, &mut Vec::new());
    let mut markup = Html { document, anchors, words: &words, diagnostics: RefCell::default() };
    let mut context = context(document, anchors, &mut markup);
    context.insert("words", &words.by_key);
    context.insert("style", &style(theme));
    let html = theme.render("report.html", &context)?;
    Error::unless_empty(markup.diagnostics.take())?;
    Ok(html + MARK)
}

/// Warns of images on other servers, and of raw links to files that the report does not hold.
pub fn warnings(document: &Document, anchors: &Anchors) -> Vec<Diagnostic> {
    let warnings = |node: &Node| {
        let is_raw = matches!(node.content, Content::Html(_));
        let message = |(target, is_link): (&Target, bool)| match target {
            Target::External(url) if !is_link && !url.starts_with("data:") => {
                Some(format!("the report does not hold {url}, and will fetch it when it is read"))
            }
            Target::File(file, _) if is_link && is_raw && anchors.find(target).is_none() => {
                Some(format!("the report does not hold {file}, so this link is broken there"))
            }
            _ => None,
        };
        let warning =
            |message| Diagnostic::new(Code::Printing, node.span.clone(), message).warning();
        node.targets().into_iter().filter_map(message).map(warning).collect::<Vec<_>>()
    };
    listed(document)
        .flat_map(|page| document.pages[page].gather_for(Medium::Paper, warnings))
        .collect()
}

/// The theme's style sheets, with the files that they name put in.
fn style(theme: &Theme) -> String {
    let files = &theme.files;
    let sheets = STYLES.map(|name| theme.sheet_with_whole_fonts(name));
    files.iter().fold(sheets.concat(), |style, (address, bytes)| {
        match format!("url(\"{}\")", &address["theme/".len()..]) {
            url if style.contains(&url) => {
                style.replace(&url, &format!("url({})", data_url(address, bytes)))
            }
            _ => style,
        }
    })
}

struct Html<'a> {
    document: &'a Document,
    anchors: &'a Anchors<'a>,
    words: &'a Words,
    /// The images that could not be read.
    diagnostics: RefCell<Vec<Diagnostic>>,
}

/// One page's part of the report.
struct Part<'a> {
    html: &'a Html<'a>,
    page: Option<usize>,
}

impl Setting for Part<'_> {
    fn word<'a>(&'a self, english: &'a str) -> &'a str {
        self.html.words.translate(english)
    }

    fn href(&self, target: &Target) -> Option<String> {
        match target {
            Target::External(url) => Some(url.clone()),
            _ => Some(format!(
                "#{}",
                address::encoded(&self.html.anchors.find(target)?).replace("%3A", ":")
            )),
        }
    }

    fn id(&self, id: &str) -> String {
        self.page.map_or(id.into(), |page| self.html.anchors.on_page(page, id))
    }

    fn src(&self, target: &Target) -> Option<String> {
        let Target::File(file, rest) = target else { return self.href(target) };
        // The theme tells a picture for the dark by its fragment.
        let fragment = rest.find('#').map_or("", |at| &rest[at..]);
        let bytes = self.html.document.asset(file);
        bytes
            .map(|bytes| data_url(file, &bytes) + fragment)
            .map_err(|error| self.html.diagnostics.borrow_mut().push(error))
            .ok()
    }

    fn depth(&self) -> u8 {
        self.page.map_or(2, |page| self.html.document.outline.level(page).min(3) as u8 + 1)
    }

    fn is_interactive(&self) -> bool {
        false
    }
}

impl Html<'_> {
    fn with_writer(
        &self,
        page: Option<usize>,
        write: impl FnOnce(&mut Writer) -> String,
    ) -> String {
        write(&mut Writer::new(&Part { html: self, page }))
    }
}

impl<'a> Markup<'a> for Html<'a> {
    fn nodes(&mut self, page: Option<usize>, nodes: &[Node]) -> String {
        self.with_writer(page, |writer| writer.html(nodes))
    }

    fn bare(&mut self, page: Option<usize>, nodes: &[Node]) -> String {
        self.with_writer(page, |writer| writer.bare_html(nodes))
    }

    fn value(&mut self, value: &Value) -> String {
        self.with_writer(None, |writer| writer.value_html(value))
    }

    fn text(&self, text: &str) -> String {
        Escaped(text).to_string()
    }

    fn code(&self, text: &str) -> String {
        self.text(text)
    }

    fn id(&self, id: &str) -> String {
        self.text(id)
    }

    fn url(&self, url: &str) -> String {
        self.text(url)
    }
}

impl<'a> Templated<'a> for Html<'a> {
    fn heading(&mut self, page: usize, level: usize) -> String {
        let (level, title) =
            ((level + 2).min(5), self.nodes(Some(page), &self.document.pages[page].title));
        let number = match self.document.outline.number(page) {
            "" => String::new(),
            number => format!("<span class=\"number\">{number}</span> "),
        };
        format!("<h{level} class=\"title\">{number}{title}</h{level}>")
    }
}
