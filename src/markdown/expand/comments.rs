//! A comment that opens within a block of HTML and runs past a blank line. Markdown would end the
//! block there, and take the rest of the comment for text to publish.

use pulldown_cmark::{Event, Parser, Tag};

use super::{Edit, Expansion};
use crate::markdown::mask::OPTIONS;

/// Empties each such comment.
pub fn close(page: &Expansion) -> Vec<Edit> {
    let (all, start) = (page.text(), page.start);
    let has_gap = |(at, _): (usize, &str)| {
        let inside = all[at..].split("-->").next().unwrap_or_default();
        inside.lines().any(|line| line.trim().is_empty())
    };
    if !all.match_indices("<!--").any(has_gap) {
        return Vec::new();
    }
    let mut edits = Vec::new();
    for (event, block) in Parser::new_ext(&all[start..], OPTIONS).into_offset_iter() {
        let html = &all[start + block.start..start + block.end];
        if matches!(event, Event::Start(Tag::HtmlBlock))
            && let Some(open) = html.rfind("<!--").filter(|&at| !html[at..].contains("-->"))
            && let open = start + block.start + open
            && let Some(length) = all[open..].find("-->")
        {
            edits.push((open..open + length + "-->".len(), "<!---->".into()));
        }
    }
    edits
}
