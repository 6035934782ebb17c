//! What the templates are given. `docs/themes.md` describes each name, and they are public.

mod hosting;
mod lists;
mod navigation;
mod page;
mod result;
mod sidebar;

use std::collections::BTreeSet;
use std::sync::OnceLock;

use serde::Serialize;
use serde_json::json;
use tera::{Context, Value};

use super::{Addresses, BaseUrl, social};
use crate::catalog::{Format, Query};
use crate::document::{Document, Drawing, Role, Target, plain_text};
use crate::files::address;
use crate::publish::theme;
use crate::publish::words::Words;
use crate::render::html::{Setting, Writer};
pub use lists::listed;
pub use result::{ROWS, has_long_table};

/// The parts of the templates' context that many pages share. What is said of each page is made
/// when it is first wanted, as the preview shows few of them.
pub struct Views {
    pub addresses: Addresses,
    pub words: Words,
    pub base_url: Option<BaseUrl>,
    /// Whether the project has templates of its own, which may read any part of the context.
    is_themed: bool,
    site: Value,
    words_by_key: Value,
    /// A [`Link`] to each page.
    links: Vec<OnceLock<Value>>,
    uses: result::Uses,
    /// What the navigation shows of each item of the outline.
    items: Vec<OnceLock<navigation::Item>>,
}

#[derive(Serialize)]
struct Link {
    /// From the site's root, and ready for a URL.
    address: String,
    title: String,
    title_html: String,
    description: String,
    description_html: String,
}

/// A page of the site, from which every link is relative.
struct Here<'a> {
    document: &'a Document,
    addresses: &'a Addresses,
    address: &'a str,
    words: &'a Words,
    /// The path of the site on its host. Only the page for wrong addresses has it, as that page is
    /// shown at any depth.
    absolute: Option<&'a str>,
}

impl Setting for Here<'_> {
    fn input(&self, path: &str) -> Option<String> {
        self.href(&Target::File(result::published(self.document, path)?, String::new()))
    }

    fn word<'a>(&'a self, english: &'a str) -> &'a str {
        self.words.translate(english)
    }

    fn href(&self, target: &Target) -> Option<String> {
        let url = |to: &str| match self.absolute {
            Some(root) => format!("{root}{}", address::encoded(to)),
            None => address::relative(self.address, to),
        };
        Some(match target {
            Target::External(url) => url.clone(),
            Target::File(file, suffix) => url(file) + suffix,
            Target::Result(query) => url(&self.addresses.of_result(query)),
            Target::Quote(query, id) => {
                format!(
                    "{}#{}",
                    url(&self.addresses.of_result(query)),
                    address::encoded(id).replace("%3A", ":")
                )
            }
            Target::Download(query, view, format) => {
                url(&self.addresses.of_download(query, *view, *format))
            }
            Target::Page(page, None) => {
                self.document.config.url(url(&self.document.pages[*page].address))
            }
            Target::Page(page, Some(anchor)) => {
                let to = &self.document.pages[*page].address;
                format!(
                    "{}#{}",
                    if to == self.address {
                        String::new()
                    } else {
                        self.document.config.url(url(to))
                    },
                    address::encoded(anchor)
                )
            }
        })
    }
}

impl Views {
    pub fn new(
        document: &Document,
        addresses: Addresses,
        words: Words,
        base_url: Option<BaseUrl>,
        has_feed: bool,
        is_themed: bool,
    ) -> Self {
        let has_errata = document.claims().any(|(_, claim)| claim.role == Role::Erratum);
        let mut about = json!(document.config);
        about["base_url"] = json!(base_url.as_ref().map(|url| url.join("")));
        about["version"] = json!(env!("CARGO_PKG_VERSION"));
        about["results"] = json!(document.results.len());
        about["claims"] = json!(document.checked());
        about["has_errata"] = json!(has_errata);
        about["has_feed"] = json!(has_feed);
        about["home"] = json!(document.config.url(address::HOME.into()));
        let (options, frame) = (&document.config.options, &document.frame);
        about["repository"] = json!(options.repository);
        about["footer_html"] = json!(options.footer);
        let file = |url: &String| json!({ "address": url, "is_url": address::is_url(url) });
        about["logo"] = json!(frame.logo.as_ref().map(file));
        about["icon"] = json!(frame.icon.as_ref().map(file));
        about["css"] = frame.css.iter().map(file).collect();
        let script = |url: &String| {
            let is_module = address::split_suffix(url).0.ends_with(".mjs") || url.ends_with("+esm");
            json!({ "address": url, "is_url": address::is_url(url), "is_module": is_module })
        };
        about["scripts"] = frame.scripts.iter().map(script).collect();
        about["mermaid"] = frame.mermaid.iter().map(script).collect();
        Self {
            site: Value::from_serializable(&about),
            links: document.pages.iter().map(|_| OnceLock::new()).collect(),
            items: document.outline.items().iter().map(|_| OnceLock::new()).collect(),
            words_by_key: Value::from_serializable(&words.by_key),
            words,
            addresses,
            uses: result::Uses::of(document),
            base_url,
            is_themed,
        }
    }

    fn here<'a>(&'a self, document: &'a Document, address: &'a str) -> Here<'a> {
        let absolute =
            self.base_url.as_ref().filter(|_| address == address::NOT_FOUND).map(BaseUrl::path);
        Here { document, addresses: &self.addresses, address, words: &self.words, absolute }
    }

    /// What every template is given. `current` is the page that the navigation opens at, and
    /// `image` the address of a picture for social previews.
    fn context(
        &self,
        here: &Here,
        current: Option<usize>,
        scripts: &BTreeSet<&str>,
        image: Option<String>,
    ) -> Context {
        let mut context = Context::new();
        context.insert_value("site", self.site.clone());
        let root = here.absolute.map_or_else(|| address::root(here.address), String::from);
        context.insert("root", &root);
        context.insert_value("words", self.words_by_key.clone());
        context.insert("footer_html", &here.document.frame.footer.join(&root));
        context.insert("address", &address::encoded(here.address));
        let base_url = self.base_url.as_ref().filter(|_| here.absolute.is_none());
        let canonical = current.map_or(here.address, |page| &here.document.pages[page].address);
        context.insert("url", &base_url.map(|url| here.document.config.url(url.join(canonical))));
        context.insert(
            "image",
            &base_url.map(|url| url.join(image.as_deref().unwrap_or(social::CARD))),
        );
        context.insert("scripts", &theme::with_needs(scripts));
        context.insert(
            "has_player",
            &scripts.iter().any(|script| !["table", "code", "card", "diagrams"].contains(script)),
        );
        let (lines, html) = self.navigation(here.document, current, &root);
        context.insert_value("navigation", lines);
        context.insert_value("navigation_html", Value::safe_string(&html));
        context
    }

    fn link(&self, document: &Document, index: usize) -> Value {
        let make = || {
            let (page, here) = (&document.pages[index], self.here(document, address::HOME));
            let mut writer = Writer::new(&here);
            Value::from_serializable(&Link {
                address: document.config.url(address::encoded(&page.address)),
                title: page.plain_title(),
                title_html: unstyled(writer.bare_html(&page.title)),
                description: plain_text(&page.description),
                description_html: unstyled(writer.bare_html(&page.description)),
            })
        };
        self.links[index].get_or_init(make).clone()
    }

    fn links(&self, document: &Document, pages: impl IntoIterator<Item = usize>) -> Value {
        pages.into_iter().map(|page| self.link(document, page)).collect::<Vec<_>>().into()
    }

    pub fn not_found(&self, document: &Document) -> Context {
        self.context(&self.here(document, address::NOT_FOUND), None, &BTreeSet::new(), None)
    }
}

/// A title as other pages show it, on which its own styles and scripts must have no effect.
fn unstyled(html: String) -> String {
    let strip = lol_html::element!("*", |element| {
        if ["style", "script", "link"].contains(&element.tag_name().as_str()) {
            element.remove();
        } else if !element.namespace_uri().ends_with("MathML") {
            element.remove_attribute("style");
        }
        Ok(())
    });
    let settings = lol_html::RewriteStrSettings::new().append_element_content_handler(strip);
    let lower = html.to_ascii_lowercase();
    let is_styled = lower.contains("style") || lower.contains("<script");
    is_styled.then(|| lol_html::rewrite_str(&html, settings).ok()).flatten().unwrap_or(html)
}

/// The address of a figure as a picture for social previews.
fn preview(addresses: &Addresses, query: &Query, drawing: &Drawing) -> Option<String> {
    let has_png = drawing.formats.contains(&Format::Png);
    has_png.then(|| addresses.of_download(query, Some(drawing.name), Format::Png))
}
