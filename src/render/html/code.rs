//! Blocks of code: their titles, numbers, hidden lines and annotations.

use std::fmt::Write;

use super::highlight::Highlighter;
use super::{Escaped, Writer, put};
use crate::document::Code;

impl Writer<'_> {
    pub(super) fn code(&mut self, code: &Code) {
        let is_interactive = self.setting.is_interactive();
        if code.is_diagram && is_interactive {
            self.scripts.insert("diagrams");
            return put!(
                self,
                "<pre class=\"mermaid\" tabindex=\"0\">{}</pre>\n",
                Escaped(&code.text)
            );
        }
        self.scripts.extend(is_interactive.then_some("code"));
        let reveals = is_interactive && !code.hidden.is_empty();
        let is_framed = reveals || code.title.is_some();
        if is_framed {
            self.out += "<div class=\"listing\">";
        }
        if let Some(title) = &code.title {
            put!(self, "<p class=\"file\">{}</p>", Escaped(title));
        }
        self.out += "<pre tabindex=\"0\"><code";
        if !code.language.is_empty() {
            put!(self, " class=\"language-{}\"", Escaped(&code.language));
        }
        self.out.push('>');
        let (mut highlighter, mut count) = (Highlighter::new(code), 0);
        for (line, is_shown) in code.lines() {
            count += usize::from(is_shown);
            let (start, is_marked) = (self.out.len(), code.is_marked(count));
            let is_plain = is_shown && !is_marked && code.first.is_none();
            match code.first {
                _ if is_plain => {}
                _ if !is_shown => self.out += "<span class=\"line aside\">",
                first => {
                    put!(self, "<span class=\"line{}\"", if is_marked { " marked" } else { "" });
                    first.inspect(|first| put!(self, " data-line=\"{}\"", first + count - 1));
                    self.out.push('>');
                }
            }
            match code.note(line) {
                Some((words, number)) => {
                    highlighter.line(&format!("{words}\n"), &mut self.out);
                    let end = self.out.rfind('\n').unwrap_or(self.out.len());
                    self.out
                        .insert_str(end, &format!("<span class=\"annotation\">{number}</span>"));
                }
                None => highlighter.line(line, &mut self.out),
            }
            self.out += if is_plain { "" } else { "</span>" };
            // The lines after it are coloured as if it were there.
            if !is_shown && !reveals {
                self.out.truncate(start);
            }
        }
        self.out += "</code></pre>\n";
        if reveals {
            let words = self.word("Show hidden lines");
            put!(self, "<label class=\"reveal\"><input type=\"checkbox\"> {words}</label>");
        }
        if is_framed {
            self.out += "</div>\n";
        }
    }
}
