//! The contexts of the files that programs read: the sitemap, the feed and redirects.

use serde_json::json;
use tera::Context;

use super::Views;
use crate::document::{Content, Document, Page, plain_text};
use crate::files::address;
use crate::publish::site::feed::Dated;

impl Views {
    fn url(&self, document: &Document, address: &str) -> Option<String> {
        Some(document.config.url(self.base_url.as_ref()?.join(address)))
    }

    pub fn sitemap<'a>(
        &self,
        document: &Document,
        addresses: impl Iterator<Item = &'a String>,
    ) -> Context {
        let mut context = Context::new();
        context
            .insert("urls", &addresses.filter_map(|at| self.url(document, at)).collect::<Vec<_>>());
        context
    }

    pub fn feed(&self, document: &Document, dated: &[Dated]) -> Context {
        let entry = |dated: &Dated| {
            let page = &document.pages[dated.page];
            json!({
                "url": self.url(document, &page.address),
                "title": in_xml(&page.plain_title()),
                "summary": in_xml(&summary(page)),
                "published": dated.published.to_string(),
                "updated": dated.updated.to_string(),
            })
        };
        let mut context = Context::new();
        context.insert_value("site", self.site.clone());
        context.insert(
            "updated",
            &dated.iter().map(|entry| entry.updated).max().map(|at| at.to_string()),
        );
        context.insert("entries", &dated.iter().map(entry).collect::<Vec<_>>());
        context
    }

    pub fn redirect(&self, document: &Document, old: &str) -> Context {
        let new = &document.redirects[old];
        let is_ours = !address::is_url(new) && !new.starts_with('/');
        let from = |root: String| if is_ours { root + new } else { new.clone() };
        let to = from(address::root(old));
        let mut context = Context::new();
        context.insert_value("site", self.site.clone());
        context.insert("url", &self.base_url.as_ref().map_or(to.clone(), |url| from(url.join(""))));
        context.insert("to", &to);
        context.insert_value("words", self.words_by_key.clone());
        context
    }
}

/// The description, or else the first paragraph.
fn summary(page: &Page) -> String {
    let paragraphs = page.body.iter().filter_map(|node| match &node.content {
        Content::Paragraph(text) => Some(&text[..]),
        _ => None,
    });
    let mut texts = [&page.description[..]].into_iter().chain(paragraphs).map(plain_text);
    texts.find(|text| !text.trim().is_empty()).unwrap_or_default()
}

/// On one line, and without the control characters that XML forbids.
fn in_xml(text: &str) -> String {
    let words = text.split(|c: char| c.is_control() || c == ' ').filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}
