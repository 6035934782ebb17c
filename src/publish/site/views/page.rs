//! The context of an author's page.

use serde::Serialize;
use tera::{Context, Value};

use super::{Addresses, Views, lists, preview};
use crate::claims::Audit;
use crate::document::{Body, Content, Document, Medium, Node, Page, plain_text};
use crate::files::address;
use crate::project::{Listed, date};
use crate::render::html::Writer;

#[derive(Serialize)]
struct PageView<'a> {
    title: String,
    title_html: String,
    title_id: Option<&'a str>,
    description: String,
    description_html: String,
    headings: Vec<Heading>,
    references: Vec<Reference<'a>>,
    is_home: bool,
    number: &'a str,
    edit_url: Option<String>,
    draft: bool,
    date: Option<String>,
    tags: Vec<String>,
    tally: Option<Tally>,
    extra: &'a serde_json::Map<String, serde_json::Value>,
}

/// The page's numbers, as `walecki audit` counts them.
#[derive(Serialize)]
struct Tally {
    checked: usize,
    given: usize,
    unchecked: usize,
}

#[derive(Serialize)]
struct Heading {
    level: u8,
    anchor: String,
    title_html: String,
}

#[derive(Serialize)]
struct Reference<'a> {
    id: String,
    entry_html: String,
    url: Option<&'a str>,
}

impl Views {
    /// A page is shown `at` its own address, and a book's first also at the root.
    pub fn page(&self, document: &Document, index: usize, at: &str) -> Context {
        let page = &document.pages[index];
        let here = self.here(document, at);
        let mut writer = Writer::new(&here);
        let view = PageView {
            title: page.plain_title(),
            title_html: writer.html(&page.title),
            title_id: page.title_id.as_deref(),
            description: plain_text(&page.description),
            description_html: writer.html(&page.description),
            headings: headings(page, &mut writer),
            references: (page.works_below().iter())
                .map(|work| Reference {
                    id: work.id(),
                    entry_html: writer.html(&work.entry),
                    url: work.url.as_deref(),
                })
                .collect(),
            is_home: index == document.outline.home(),
            number: document.outline.number(index),
            edit_url: (document.config.options.edit.as_ref())
                .filter(|_| address::page_stem(&page.path).is_some())
                .map(|url| {
                    let mounted = document.files.mounted(&page.path);
                    url.replace("{path}", &address::encoded(mounted.as_ref().unwrap_or(&page.path)))
                }),
            draft: page.draft,
            date: date::day(&page.extra).map(|day| day.to_string()),
            tags: Listed::tags(&page.extra),
            tally: tally(document, page),
            extra: &page.extra,
        };
        let mut content = writer.html(&page.body);
        let listed = lists::add(&here, index, &mut content);

        let mut context =
            self.context(&here, Some(index), &writer.scripts, first_figure(&self.addresses, page));
        context.insert("page", &view);
        context.insert_value("content", Value::safe_string(&content));
        context.insert_value("ancestors", self.links(document, document.outline.ancestors(index)));
        let outline = &document.outline;
        context.insert_value("trail", self.trail(document, index));
        context.insert_value(
            "children",
            self.links(document, outline.children(index).filter(|page| !listed.contains(page))),
        );
        let link = |other: Option<usize>| other.map(|other| self.link(document, other)).into();
        context.insert_value("previous", link(outline.previous(index)));
        context.insert_value("next", link(outline.next(index)));
        context
    }
}

/// Only for a page that asks, as the count costs a sixth of a build.
fn tally(document: &Document, page: &Page) -> Option<Tally> {
    let asked = page.extra.get("tally").and_then(serde_json::Value::as_bool);
    asked.unwrap_or(document.config.has_tally).then(|| {
        let Audit { checked, given, findings, .. } =
            page.audit(&document.config.given, Some(Medium::Screen), false);
        Tally { checked, given, unchecked: findings.len() + page.unjudged }
    })
}

fn headings(page: &Page, writer: &mut Writer) -> Vec<Heading> {
    page.gather_for(Medium::Screen, |node| match &node.content {
        Content::Heading(heading) if heading.level <= 3 => Some(Heading {
            level: heading.level,
            anchor: address::encoded(&heading.id),
            title_html: writer.bare_html(&heading.text),
        }),
        _ => None,
    })
}

/// The address of the PNG of the first figure on the page.
fn first_figure(addresses: &Addresses, page: &Page) -> Option<String> {
    let picture = |node: &Node| {
        let Content::Figure(figure) = &node.content else { return None };
        let Body::Drawing(result, drawing) = &figure.body else { return None };
        preview(addresses, &result.query, drawing)
    };
    page.gather_for(Medium::Screen, picture).into_iter().next()
}
