//! Raw HTML: the addresses and ids in it, and its words.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use lol_html::html_content::TextType;
use lol_html::{HtmlRewriter, Settings, doc_comments, doc_text, element, text};

#[derive(Debug, Clone, Default)]
pub struct Raw {
    pub html: String,
    /// The values in `html` of attributes that hold an address, in order.
    pub links: Vec<Range<usize>>,
    /// Those of the `links` that are in a `srcset`, and so are other versions of a picture.
    pub alternatives: Vec<Range<usize>>,
    /// The values in `html` of attributes that name a place, in order.
    pub ids: Vec<Range<usize>>,
    /// What a reader sees of it.
    pub text: String,
    /// Each stretch of words in `html`, and whether it is code.
    pub words: Vec<(Range<usize>, bool)>,
    /// The part of `text` that is set as code.
    pub(super) code: String,
}

impl Raw {
    pub fn scan(html: String) -> Self {
        // The handler of an element sees each piece of text before that of the document does.
        let (raw, is_code) = (RefCell::new(Self::default()), Cell::new(false));
        let attributes = element!("*", |element| {
            let mut raw = raw.borrow_mut();
            for attribute in element.attributes() {
                let Some(value) = attribute.value_source_location().map(|at| at.bytes()) else {
                    continue;
                };
                match (element.tag_name().as_str(), attribute.name().as_str()) {
                    (_, "href" | "src" | "poster") | ("object", "data") => raw.links.push(value),
                    ("img" | "source", "srcset") => {
                        let addresses = candidates(&html, value);
                        raw.links.extend(addresses.clone());
                        raw.alternatives.extend(addresses);
                    }
                    (_, "id") => raw.ids.push(value),
                    ("a", "name") if !element.has_attribute("id") => raw.ids.push(value),
                    _ => {}
                }
            }
            Ok(())
        });
        let words = doc_text!(|chunk| {
            if chunk.text_type() == TextType::Data {
                let end = if chunk.last_in_text_node() { " " } else { "" };
                let mut raw = raw.borrow_mut();
                raw.text.extend([chunk.as_str(), end]);
                let words = (chunk.source_location().bytes(), is_code.take());
                raw.words.extend((!chunk.as_str().is_empty()).then_some(words));
            }
            Ok(())
        });
        let code = text!("pre, code", |chunk| {
            is_code.set(true);
            raw.borrow_mut().code += chunk.as_str();
            Ok(())
        });
        let settings = Settings::new()
            .append_element_content_handler(code)
            .append_element_content_handler(attributes)
            .append_document_content_handler(words);
        let mut scanner = HtmlRewriter::new(settings, |_: &[u8]| {});
        // The scanner gives up on markup that browsers read ambiguously; what it found so far stands.
        let _ = scanner.write(html.as_bytes()).and_then(|()| scanner.end());
        Self { html, ..raw.take() }
    }

    /// The same without its comments, which are the author's notes.
    pub fn without_comments(self) -> Self {
        if !self.html.contains("<!--") {
            return self;
        }
        let remove = doc_comments!(|comment| {
            comment.remove();
            Ok(())
        });
        let settings = lol_html::RewriteStrSettings::new().append_document_content_handler(remove);
        let settings = settings.with_strict(false);
        lol_html::rewrite_str(&self.html, settings).map_or(self, Self::scan)
    }

    /// Whether one of `links` is followed by a reader, and not loaded with the page.
    pub fn is_link(&self, link: &Range<usize>) -> bool {
        self.html[..link.start].trim_end_matches(['"', '\'', '=', ' ']).ends_with("href")
    }

    /// The address at one of `links`.
    pub fn address(&self, link: &Range<usize>) -> String {
        self.html[link.clone()].trim().replace("&amp;", "&")
    }
}

/// The addresses in a `srcset`. An address ends at a space, and the size after it at a comma.
fn candidates(html: &str, mut list: Range<usize>) -> Vec<Range<usize>> {
    let mut addresses = Vec::new();
    while let Some(gap) = html[list.clone()].find(|c: char| c != ',' && !c.is_whitespace()) {
        let (start, rest) = (list.start + gap, &html[list.start + gap..list.end]);
        let length =
            rest.split(char::is_whitespace).next().unwrap_or(rest).trim_end_matches(',').len();
        addresses.push(start..start + length);
        list.start = rest[length..].find(',').map_or(list.end, |comma| start + length + comma);
    }
    addresses
}
