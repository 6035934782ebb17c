//! A Quarto page: its includes, its cells, its shortcodes, and then Pandoc's spellings.

use serde_json::{Map, Value};

use super::settings::no_profile;
use super::{cells, inherit, lists, metadata, pandoc, shortcodes};
use crate::diagnostic::{Code, Diagnostic, Location};
use crate::files::{Files, address};
use crate::import::is_draft;
use crate::import::text::{self, Marks, bars, foreign, html};
use crate::markdown::front::each;
use crate::markdown::{Conditions, Expansion, IncludeRules, Kind, Node};
use crate::project::{Importer, Page, Placed, line_of_setting};

/// The unsupported front matter that changes what is published, each with its warning.
const UNSUPPORTED: [(&str, &str); 3] = [
    ("nocite", "`nocite` is not supported, so only cited works are listed"),
    ("bibliography", "only the bibliography in _quarto.yml is read"),
    ("about", "the templates of about pages are not supported"),
];

#[derive(Default)]
pub struct Quarto {
    /// What every page inherits.
    pub inherited: Conditions,
    /// Those of `_variables.yml`.
    pub variables: Map<String, Value>,
    /// Whether nbdev prepares the notebooks for Quarto, and so names their pages.
    pub is_nbdev: bool,
    /// Whether no profile is active, and the author has not said that none is meant.
    pub needs_profile: bool,
}

impl Importer for Quarto {
    fn inherit(
        &self,
        path: &str,
        front: &Map<String, Value>,
        files: &Files,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Conditions, Diagnostic> {
        inherit::of_page(self.inherited.clone(), path, front, files, warnings)
    }

    fn expand(&self, page: &mut Expansion) {
        let rules = IncludeRules {
            in_code: true,
            from_page: true,
            keeps_front_matter: true,
            ..IncludeRules::default()
        };
        page.include(rules, &|_, _, _| Vec::new());
        metadata::read_later_blocks(page);
        self.require_profile(page);
        cells::expand(page);
        page.step(metadata::remove_later_blocks);
        page.replace(metadata::with_abstract(page));
        page.step(|page| shortcodes::edits(page, &self.variables));
        lists::unnumbered(page);
        for step in [pandoc::tables, bars::escape, lists::examples, lists::lettered, pandoc::verses]
        {
            page.step(step);
        }
        page.replace(pandoc::captions(page));
        page.step(pandoc::hard_spaces);
        page.step(|page| html::open_up(page, true));
        page.step(text::definitions);
        page.step(|page| foreign::show_as_typed(page, true));
        page.step(|page| {
            Marks { pairs: vec![("^", "sup"), ("~", "sub")], ..Marks::default() }.edits(page)
        });
        page.replace(pandoc::inline_notes(page));
    }

    fn adopt(&self, page: &mut Page, metadata: &Map<String, Value>) {
        text::take_title(page);
        for (key, message) in UNSUPPORTED.iter().filter(|(key, _)| page.extra.contains_key(*key)) {
            let warning =
                Diagnostic::new(Code::Unsupported, line_of_setting(&page.source, key), *message);
            page.diagnostics.push(warning.warning());
        }
        page.draft |= is_draft(metadata);
        for key in ["search", "categories"] {
            page.extra.extend(metadata.get(key).map(|value| (key.into(), value.clone())));
        }
        page.weight = page.extra.get("order").and_then(Value::as_f64);
        let folder = address::split(&page.path).0;
        let by_nbdev =
            (self.is_nbdev && address::is_notebook(&page.path)).then(|| nbdev_name(&page.address));
        let name = page.extra.get("output-file").and_then(Value::as_str).or(by_nbdev.as_deref());
        if let Some(name) =
            name.filter(|name| !name.contains(['/', '\\']) && !name.starts_with('.'))
        {
            page.address = format!("{folder}{}.html", name.trim_end_matches(".html"));
        }
        let new = Placed {
            text: address::encoded(&page.path),
            span: line_of_setting(&page.source, "aliases"),
        };
        let old =
            |old: &str| if old.starts_with('/') { old.into() } else { format!("{folder}{old}") };
        page.aliases = each(page.extra.get("aliases"))
            .iter()
            .filter_map(|alias| Some((old(alias.as_str()?), new.clone())))
            .collect();
        if let Some(subtitle) = page.extra.get("subtitle").and_then(Value::as_str)
            && page.text.description.is_empty()
        {
            page.text.description = vec![Node { kind: Kind::Text(subtitle.into()), span: 0..0 }];
        }
        // Only the first heading can be a chapter's.
        let first = page.source.text.lines().find(|line| line.starts_with("# "));
        let attributes =
            first.filter(|_| page.title_id.is_some()).and_then(|line| line.rsplit_once('{'));
        let mut attributes = attributes.unwrap_or_default().1.split([' ', '}']);
        page.unnumbered = attributes.any(|word| ["-", ".unnumbered"].contains(&word))
            || page.extra.get("number-sections") == Some(&Value::Bool(false));
        adopt_listings(page);
    }
}

impl Quarto {
    /// The site may be published with `--profile`, which would hide a block that is otherwise shown.
    fn require_profile(&self, page: &Expansion) {
        if !self.needs_profile || !page.has("-profile") {
            return;
        }
        let hides = |line: &str| {
            (line.contains("content-hidden") && line.contains("when-profile"))
                || (line.contains("content-visible") && line.contains("unless-profile"))
        };
        if let Some((at, line)) = page.lines().find(|&(at, line)| hides(line) && !page.is_code(at))
        {
            page.report(no_profile(Location::Span(page.span(at..at + line.len()))));
        }
    }
}

/// `04a_Export.html` is `export.html`.
fn nbdev_name(address: &str) -> String {
    let name = address::split(address).1.to_lowercase();
    let is_order = |order: &str| {
        order.starts_with(|c: char| c.is_ascii_digit())
            && order.chars().all(|c| c.is_ascii_alphanumeric())
    };
    name.split_once('_')
        .filter(|(order, _)| is_order(order))
        .map_or(name.clone(), |(_, rest)| rest.into())
}

/// Converts Quarto's listings to ours, which have other defaults and list only pages.
fn adopt_listings(page: &mut Page) {
    let mut has_other_items = false;
    let ours = |listing: &Value| {
        let mut table = listing.as_object().cloned().unwrap_or_default();
        let is_pages = |item: &&Value| item.as_str().is_some_and(|path| !path.ends_with("ml"));
        let (pages, others): (Vec<_>, Vec<_>) =
            each(table.get("contents")).iter().partition(is_pages);
        has_other_items |= !others.is_empty();
        if pages.is_empty() && !others.is_empty() {
            return None;
        }
        table.insert("contents".into(), pages.into_iter().cloned().collect());
        if table.get("sort").is_none_or(Value::is_boolean) {
            table.insert("sort".into(), ["order", "date desc", "title"].as_slice().into());
        }
        table.extend(table.get("max-items").map(|limit| ("limit".into(), limit.clone())));
        Some(Value::Object(table))
    };
    let Some(listings) = page.extra.get("listing").filter(|listing| **listing != false) else {
        return;
    };
    let has_feed = each(Some(listings))
        .iter()
        .any(|listing| listing.get("feed").is_some_and(|feed| *feed != false));
    page.feed = has_feed.then(|| format!("{}.xml", page.address.trim_end_matches(".html")));
    let listings = each(Some(listings)).iter().filter_map(ours).collect();
    page.extra.insert("listing".into(), listings);
    if has_other_items {
        let message = "the items of a listing that are not pages are not shown";
        page.diagnostics.push(
            Diagnostic::new(Code::Unsupported, line_of_setting(&page.source, "listing"), message)
                .warning(),
        );
    }
}
