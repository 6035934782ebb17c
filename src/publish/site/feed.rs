//! Which pages are in the Atom feed: those whose front matter has a `date`.

use jiff::Timestamp;
use serde_json::Value;

use crate::diagnostic::{Code, Diagnostic};
use crate::document::{Document, Page};
use crate::project::date::time;
use crate::project::line_of_setting;

pub const ADDRESS: &str = "feed.xml";
/// A reader's program fetches the feed often, so it holds only the newest pages.
const MOST: usize = 100;
/// The keys for the time of the last change: ours, which MkDocs puts under `date`, and Quarto's.
const UPDATED: [&str; 2] = ["updated", "date-modified"];

pub struct Dated {
    pub page: usize,
    pub published: Timestamp,
    pub updated: Timestamp,
}

/// The newest first. A date that cannot be read gives a warning.
pub fn dated(document: &Document, warnings: &mut Vec<Diagnostic>) -> Vec<Dated> {
    let mut dated = Vec::new();
    for (index, page) in document.pages.iter().enumerate() {
        let date = page.extra.get("date").filter(|_| document.outline.is_listed(index));
        // These words of Quarto's ask for the clock, which a build never reads.
        let is_clock =
            |date: &Value| ["today", "now", "last-modified"].iter().any(|word| date == word);
        let Some(date) = date.filter(|date| !date.is_null() && !is_clock(date)) else { continue };
        let Some(published) = time(date.get("created").unwrap_or(date)) else {
            warnings.push(unreadable(page));
            continue;
        };
        let updated = UPDATED.iter().find_map(|key| time(page.extra.get(*key).or(date.get(key))?));
        dated.push(Dated { page: index, published, updated: updated.unwrap_or(published) });
    }
    dated.sort_by_key(|entry| std::cmp::Reverse(entry.published));
    dated.truncate(MOST);
    dated
}

fn unreadable(page: &Page) -> Diagnostic {
    let message = "this date is invalid, so the page is left out of the feed";
    let error =
        Diagnostic::new(Code::InvalidSetting, line_of_setting(&page.source, "date"), message);
    error.hint("write it as 2026-03-01 or 2026-03-01T09:30:00+01:00").warning()
}
