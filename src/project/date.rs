//! The dates in a page's front matter.

use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::tz::Offset;
use serde_json::{Map, Value};

/// A page's `date`, which MkDocs may keep under `created`.
fn typed(front: &Map<String, Value>) -> Option<&Value> {
    front.get("date").map(|date| date.get("created").unwrap_or(date))
}

pub fn published(front: &Map<String, Value>) -> Option<Timestamp> {
    time(typed(front)?)
}

/// The day of its date, in the time zone in which it is typed.
pub fn day(front: &Map<String, Value>) -> Option<Date> {
    let text = typed(front)?.as_str()?.trim();
    text.get(..10).and_then(|day| day.parse().ok()).or_else(|| written(text))
}

/// A time without an offset is in UTC, so that every machine reads it alike.
pub fn time(value: &Value) -> Option<Timestamp> {
    let text = value.as_str()?.trim();
    let local = || text.parse::<DateTime>().ok().or_else(|| written(text).map(DateTime::from));
    text.parse().ok().or_else(|| Offset::UTC.to_timestamp(local()?).ok())
}

fn written(text: &str) -> Option<Date> {
    ["%B %d, %Y", "%d %B %Y"].iter().find_map(|form| Date::strptime(form, text).ok())
}
