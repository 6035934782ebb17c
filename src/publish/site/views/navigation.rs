//! The lines of the navigation. What does not change from page to page is made once.

use std::sync::OnceLock;

use tera::Value;
use tera::value::Key;

use super::sidebar::{Markup, State, Words};
use super::{Link, Views};
use crate::document::{Document, plain_text};
use crate::files::address;
use crate::project::{Line, Role};
use crate::render::html::{Escaped, Writer};

pub struct Item {
    link: Value,
    kind: Value,
    number: Value,
    url: Value,
    /// Its line as most pages show it, and the line for a gap that leads to it.
    usual: [OnceLock<(State, Value, Markup)>; 2],
}

impl Views {
    fn item(&self, document: &Document, at: usize) -> &Item {
        self.items[at].get_or_init(|| self.new_item(document, at))
    }

    /// An item that is no page leads to the first one below it.
    fn new_item(&self, document: &Document, at: usize) -> Item {
        let (outline, here) = (&document.outline, &self.here(document, address::HOME));
        let item = &outline.items()[at];
        let page = outline.first_page(at).unwrap_or(outline.home());
        let address = match &item.role {
            Role::File(path) => address::encoded(path),
            _ => document.config.url(address::encoded(&document.pages[page].address)),
        };
        let anchor = Some(&item.anchor).filter(|anchor| !anchor.is_empty());
        let address = anchor
            .map_or(address.clone(), |anchor| format!("{address}#{}", address::encoded(anchor)));
        let link = document.item_titles[at].as_ref().map_or_else(
            || self.link(document, page),
            |title| {
                Value::from_serializable(&Link {
                    address,
                    title: plain_text(title).trim().into(),
                    title_html: Writer::new(here).bare_html(title),
                    description: String::new(),
                    description_html: String::new(),
                })
            },
        );
        let (kind, url) = match &item.role {
            Role::Page(_) => ("page", ""),
            Role::Url(url) => ("url", url.as_str()),
            Role::File(_) => ("url", ""),
            Role::Heading => ("heading", ""),
            Role::Part => ("part", ""),
            Role::Rule => ("rule", ""),
        };
        Item {
            link,
            kind: kind.into(),
            number: item.number.as_str().into(),
            url: url.into(),
            usual: Default::default(),
        }
    }

    /// The lines, and their HTML for a page from which `root` leads to the site's root.
    pub(super) fn navigation(
        &self,
        document: &Document,
        current: Option<usize>,
        root: &str,
    ) -> (Value, String) {
        let (root, mut html) = (Escaped(root).to_string(), String::with_capacity(1 << 12));
        let outline = &document.outline;
        let lines = outline.navigation(current.unwrap_or(outline.home()));
        let mut open: Vec<usize> = Vec::new();
        let view = |(at, line): (usize, &Line)| {
            let next = lines.get(at + 1).map_or(0, |next| next.depth);
            open.extend(line.folds.then_some(line.depth));
            let ends = open.drain(open.partition_point(|&depth| depth < next)..).count();
            let item = &outline.items()[line.item];
            let is_current =
                !line.gap && current.is_some() && item.page() == current && item.anchor.is_empty();
            // A heading whose lines are left out must lead to them.
            let leads = next <= line.depth && outline.first_page(line.item).is_some();
            let state = State { line: *line, is_current, leads, ends };
            let item = self.item(document, line.item);
            let usual = &item.usual[usize::from(line.gap)];
            let usual =
                (!is_current).then(|| usual.get_or_init(|| item.in_state(state, self.is_themed)));
            let (_, value, markup) = match usual.filter(|usual| usual.0 == state) {
                Some(usual) => usual,
                None => &item.in_state(state, self.is_themed),
            };
            markup.write(&root, &mut html);
            value.clone()
        };
        (lines.iter().enumerate().map(view).collect::<Vec<_>>().into(), html)
    }

    /// The lines above a page.
    pub(super) fn trail(&self, document: &Document, page: usize) -> Value {
        let items = document.outline.trail(page).into_iter().map(|at| self.item(document, at));
        items.map(|item| item.line(false, [])).collect::<Vec<_>>().into()
    }
}

impl Item {
    /// The built-in templates only count the lines, so their fields are made only if `is_themed`.
    fn in_state(
        &self,
        state @ State { line, is_current, leads, ends }: State,
        is_themed: bool,
    ) -> (State, Value, Markup) {
        let fields = || {
            [
                ("depth", line.depth.into()),
                ("gap", line.gap.into()),
                ("current", is_current.into()),
                ("leads", leads.into()),
                ("folds", line.folds.into()),
                ("folded", line.is_folded.into()),
                ("ends", (0..ends).map(Value::from).collect::<Vec<_>>().into()),
            ]
        };
        let value = if is_themed { self.line(line.gap, fields()) } else { true.into() };
        let [kind, number, url] =
            [&self.kind, &self.number, &self.url].map(|text| text.as_str().unwrap_or_default());
        let (kind, url) = if line.gap { ("page", "") } else { (kind, url) };
        let [address, title, title_html] = ["address", "title", "title_html"]
            .map(|key| self.link.get_from_path(key).and_then(Value::as_str).unwrap_or_default());
        let markup = Markup::new(&Words { kind, number, url, address, title, title_html }, state);
        (state, value, markup)
    }

    fn line<const N: usize>(&self, is_gap: bool, more: [(&'static str, Value); N]) -> Value {
        let Self { link, kind, number, url, .. } = self;
        let (kind, url) =
            if is_gap { ("page".into(), "".into()) } else { (kind.clone(), url.clone()) };
        let common =
            [("page", link.clone()), ("kind", kind), ("number", number.clone()), ("url", url)];
        let fields = common.into_iter().chain(more).map(|(key, value)| (Key::Str(key), value));
        tera::Map::from_iter(fields).into()
    }
}
