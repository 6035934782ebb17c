//! Lists of pages: those that a page asks for, and the index of the whole site.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use itertools::Itertools;
use serde_json::json;
use tera::Context;

use super::{Here, Views, unstyled};
use crate::document::{Content, Document, Medium, Node, Page, Target, plain_text};
use crate::files::address;
use crate::project::{Grouping, Listed, PageList, natural};
use crate::render::html::{Escaped, Setting, Writer};

/// The longest first paragraph, in bytes, that stands in for a description.
const LONGEST: usize = 500;
/// The index of a larger site has no headings.
const MOST_WITH_HEADINGS: usize = 500;

fn is_unlisted(document: &Document, page: usize) -> bool {
    !document.outline.is_listed(page)
        || (!document.outline.has(page)
            && document.pages[page].extra.get("search") == Some(&false.into()))
}

/// The pages in a list that stands on the page `owner`.
pub fn listed<'a>(document: &'a Document, owner: usize, list: &PageList) -> Vec<Listed<'a>> {
    let is_wanted = |(index, page): &(usize, &std::sync::Arc<Page>)| {
        *index != owner
            && document.outline.is_listed(*index)
            && address::page_stem(&page.path).is_some()
            && list.patterns().cover(&page.path, false)
    };
    let pages = document.pages.iter().enumerate().filter(is_wanted);
    let mut pages = pages
        .map(|(index, page)| Listed {
            index,
            path: &page.path,
            title: page.plain_title(),
            front: &page.extra,
        })
        .collect();
    list.arrange(&mut pages);
    pages
}

/// Puts a page's lists into its HTML, and gives the pages in them.
pub(super) fn add(here: &Here, owner: usize, content: &mut String) -> BTreeSet<usize> {
    let (page, mut shown) = (&here.document.pages[owner], BTreeSet::new());
    for list in PageList::of(&page.path, &page.extra) {
        let pages = listed(here.document, owner, &list);
        let mut html = String::new();
        for (name, pages) in groups(&pages, list.grouping) {
            let kind = if list.grouping == Some(Grouping::Tag) { "tag" } else { "year" };
            if !name.is_empty() {
                let id = name.to_lowercase().replace(char::is_whitespace, "-");
                let _ =
                    writeln!(html, "<h2 id=\"{kind}:{}\">{}</h2>", Escaped(&id), Escaped(&name));
            }
            let items = pages.iter().map(|page| item(here, page)).join("");
            let _ = writeln!(html, "<ul class=\"children\">\n{items}</ul>");
            shown.extend(pages.iter().map(|page| page.index));
        }
        let block = list.id.and_then(|id| content.find(&format!(" id=\"{}\"", Escaped(&id))));
        let inside = block.and_then(|at| Some(at + content[at..].find('>')? + 1));
        content.insert_str(inside.unwrap_or(content.len()), &html);
    }
    shown
}

/// Each group has its name, which may be empty.
fn groups<'a>(
    pages: &'a [Listed<'a>],
    grouping: Option<Grouping>,
) -> Vec<(String, Vec<&'a Listed<'a>>)> {
    let mut groups: BTreeMap<_, (String, Vec<_>)> = BTreeMap::new();
    for page in pages {
        let (rank, names) = match (grouping, page.day()) {
            (Some(Grouping::Tag), _) => (0, Listed::tags(page.front)),
            (Some(Grouping::Year), Some(day)) => (-day.year(), vec![day.year().to_string()]),
            _ => (i16::MIN, vec![String::new()]),
        };
        for name in names.into_iter().unique_by(|name| name.to_lowercase()) {
            groups
                .entry((rank, natural(&name.to_lowercase())))
                .or_insert((name, Vec::new()))
                .1
                .push(page);
        }
    }
    groups.into_values().collect()
}

fn item(here: &Here, listed: &Listed) -> String {
    let (page, mut writer) = (&here.document.pages[listed.index], Writer::new(here));
    let href = here.href(&Target::Page(listed.index, None)).unwrap_or_default();
    let mut html = format!(
        "<li><a href=\"{}\">{}</a>",
        Escaped(&href),
        unstyled(writer.bare_html(&page.title))
    );
    let day = listed.day().map(|day| format!("<time>{day}</time>"));
    let tags = Listed::tags(listed.front).into_iter().map(|tag| Escaped(&tag).to_string());
    let about = day.into_iter().chain(tags).join(" · ");
    let summary = Some(&page.description[..])
        .filter(|text| !text.is_empty())
        .or_else(|| first_paragraph(page));
    html.extend((!about.is_empty()).then(|| format!(" <small class=\"dateline\">{about}</small>")));
    html.extend(summary.map(|text| format!(" <span>{}</span>", unstyled(writer.bare_html(text)))));
    html + "</li>\n"
}

/// The first paragraph, if that is short and has no picture or footnote.
fn first_paragraph(page: &Page) -> Option<&[Node]> {
    let is_words = |node: &Node| {
        !matches!(node.content, Content::Image(_) | Content::Html(_) | Content::NoteMark(_))
    };
    let first = page.body.iter().find_map(|node| match &node.content {
        Content::Paragraph(text) => Some(&text[..]),
        _ => None,
    });
    first.filter(|text| text.iter().all(is_words) && plain_text(text).len() <= LONGEST)
}

impl Views {
    pub fn index(&self, document: &Document, at: &str) -> Context {
        let here = self.here(document, at);
        let mut writer = Writer::new(&here);
        let has_headings = document.pages.len() <= MOST_WITH_HEADINGS;
        let entry = |index: usize| {
            let page = &document.pages[index];
            let mut heading = |node: &Node| match &node.content {
                Content::Heading(heading) if heading.level == 2 => Some(
                    json!({ "anchor": address::encoded(&heading.id), "title": plain_text(&heading.text) }),
                ),
                _ => None,
            };
            let headings = if has_headings {
                page.gather_for(Medium::Screen, &mut heading)
            } else {
                Vec::new()
            };
            json!({
                "address": document.config.url(address::encoded(&page.address)),
                "title_html": unstyled(writer.bare_html(&page.title)),
                "depth": document.outline.ancestors(index).len().saturating_sub(1),
                "headings": headings,
            })
        };
        let is_hidden =
            |page: usize| document.pages[page].extra.get("unlisted") == Some(&true.into());
        let pages = (0..document.pages.len())
            .filter(|&page| !is_unlisted(document, page) && !is_hidden(page));
        // A project's own frame may use what a page is given, so it gets the home page's.
        let mut context = self.page(document, document.outline.home(), at);
        context.extend(self.context(&here, None, &BTreeSet::new(), None));
        context.insert("pages", &pages.map(entry).collect_vec());
        context
    }
}
