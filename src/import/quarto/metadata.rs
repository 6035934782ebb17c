//! What Pandoc's metadata does to the text of a page.

use std::ops::Range;

use serde_json::{Map, Value};

use crate::import::{is_draft, merge};
use crate::markdown::{Edit, Expansion, Spliced, front};

/// The abstract opens the page. Each line that is typed as it reads keeps its true place.
pub fn with_abstract(page: &Expansion) -> Option<Spliced> {
    let (spliced, text, start) = (page.spliced(), page.text(), page.start);
    page.metadata().get("abstract")?;
    let settings = front::split(text, &mut Vec::new()).0;
    let setting = |key| settings.values.get(key).and_then(Value::as_str);
    let words = setting("abstract").filter(|words| !words.trim().is_empty())?;
    let key = settings.span("abstract");
    let (mut out, mut done, span) = (spliced.emptied(), key.start, page.span(key));
    let title = setting("abstract-title").unwrap_or("Abstract");
    out.copy(spliced, 0..start);
    out.insert(&format!("\n::: {{.callout-abstract}}\n###### {title}\n"), span.clone());
    for line in words.lines() {
        match text[done..start].find(line) {
            Some(at) => {
                out.copy(spliced, done + at..done + at + line.len());
                done += at + line.len();
            }
            None => out.insert(line, span.clone()),
        }
        out.insert("\n", span.clone());
    }
    out.insert("\n:::\n\n", span);
    out.copy(spliced, start..text.len());
    Some(out)
}

/// A block of YAML may follow any blank line, or open an included file. It is no part of the text.
fn later_blocks(page: &Expansion) -> Vec<(Range<usize>, Map<String, Value>)> {
    let (text, mut found, mut done) = (page.text(), Vec::new(), page.start);
    for (at, _) in page.lines().filter(|(_, line)| line.trim_end() == "---") {
        let may_open =
            at == done || text[..at].ends_with("\n\n") || page.span(at..at + 1).range().start == 0;
        if at >= done && may_open {
            let (settings, length) = front::split(&text[at..], &mut Vec::new());
            if !settings.values.is_empty() && !page.is_code(at) {
                done = at + length;
                found.push((at..done, settings.values));
            }
        }
    }
    found
}

/// Such a block may hide the page, its code or its conditional blocks.
pub fn read_later_blocks(page: &mut Expansion) {
    for (range, values) in later_blocks(page) {
        let fence = range.start..range.start + 3;
        if page.span(fence.clone()).range().start > 0 {
            let message = "a title, date or address is read only from the front matter at the top of the page";
            page.report(
                page.unsupported(fence, message).hint("move these settings there").warning(),
            );
        }
        let metadata = &mut page.dialect.conditions.metadata;
        let was_draft = is_draft(metadata);
        merge(metadata, &values);
        metadata.extend(was_draft.then(|| ("draft".into(), true.into())));
    }
}

pub fn remove_later_blocks(page: &Expansion) -> Vec<Edit> {
    later_blocks(page).into_iter().map(|(range, _)| (range, String::new())).collect()
}
