//! What Pandoc's metadata does to the text of a page.

use serde_json::Value;

use super::scan::{self, lines};
use super::{Expander, Spliced};
use crate::diagnostic::{Code, Diagnostic};
use crate::markdown::front;

impl Expander<'_> {
    /// The abstract opens the page. Each line that is typed as it reads keeps its true place.
    pub(super) fn with_abstract(&self, spliced: Spliced) -> Spliced {
        let setting = |key| self.page.front.get(key).and_then(Value::as_str);
        let Some(words) = setting("abstract").filter(|words| !words.trim().is_empty()) else {
            return spliced;
        };
        let (page, start) = (Spliced::of(self.page.source), self.page.start);
        let key = front::split(page.text(), &mut Vec::new()).0.span("abstract");
        let (mut out, mut done, span) = (spliced.emptied(), key.start, page.span(key));
        let title = setting("abstract-title").unwrap_or("Abstract");
        out.copy(&spliced, 0..start);
        out.insert(&format!("\n::: {{.callout-abstract}}\n###### {title}\n"), span.clone());
        for line in words.lines() {
            match page.text()[done..start].find(line) {
                Some(at) => {
                    out.copy(&page, done + at..done + at + line.len());
                    done += at + line.len();
                }
                None => out.insert(line, span.clone()),
            }
            out.insert("\n", span.clone());
        }
        out.insert("\n:::\n\n", span);
        out.copy(&spliced, start..spliced.text().len());
        out
    }

    /// A block of YAML may follow any blank line. It is no part of the text.
    pub(super) fn later_settings(&mut self, spliced: Spliced) -> Spliced {
        let (text, start) = (spliced.text(), self.page.start);
        let (mut edits, mut prose, mut done) = (Vec::new(), None, start);
        for (at, line) in lines(text, start) {
            let follows_blank = at == start || text[..at].ends_with("\n\n");
            if at < done || line.trim_end() != "---" || !follows_blank {
                continue;
            }
            let (settings, length) = front::split(&text[at..], &mut Vec::new());
            let read = || scan::without_code(text, start, self.dialect);
            if !settings.values.is_empty() && prose.get_or_insert_with(read).as_bytes()[at] == b'-'
            {
                done = at + length;
                edits.push((at..done, String::new()));
                let message = "only the settings at the top of a page are read";
                let error = Diagnostic::new(
                    Code::InvalidSetting,
                    spliced.span(at..at + line.len()),
                    message,
                );
                self.diagnostics.push(error.hint("move these there").warning());
            }
        }
        spliced.edited(edits)
    }
}
