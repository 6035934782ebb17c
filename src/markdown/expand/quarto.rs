//! A Quarto page: its cells, its shortcodes, and then Pandoc's spellings.

use super::lists::{examples, lettered, unnumbered};
use super::marks::escaped;
use super::pandoc::{captions, hard_spaces, verses};
use super::scan::{self, enclosed};
use super::{Expander, Spliced, bars};
use crate::diagnostic::{Code, Refusal};
use crate::markdown::dialect::{look_up, words};

impl Expander<'_> {
    pub(super) fn quarto(&mut self, text: Spliced) -> Spliced {
        let text = self.cells(text);
        let text = self.later_settings(text);
        let text = self.shortcodes(self.with_abstract(text));
        let (start, dialect) = (self.page.start, self.dialect);
        [bars::escape, unnumbered, examples, lettered, verses, captions, hard_spaces]
            .iter()
            .fold(self.pandoc(text), |text, respell| respell(text, start, dialect))
    }

    /// Those that are not known are left for `foreign` to name.
    fn shortcodes(&mut self, spliced: Spliced) -> Spliced {
        let (text, start) = (spliced.text(), self.page.start);
        let mut edits = Vec::new();
        if text[start..].contains("shortcodes=") {
            let off = scan::fences(text, start).into_iter().filter(|fence| {
                crate::markdown::code::info(&fence.info).1.get("shortcodes") == Some("false")
            });
            edits.extend(off.map(|fence| (fence.range.clone(), text[fence.range].to_owned())));
        }
        let kept = edits.len();
        for (range, inside) in enclosed(text, start, ["{{<", ">}}"]) {
            if edits[..kept].iter().any(|(off, _)| off.contains(&range.start)) {
                continue;
            }
            if text[..range.start].ends_with('{') && text[range.end..].starts_with('}') {
                edits.push((range.start - 1..range.end + 1, text[range].into()));
                continue;
            }
            let inside = inside.trim();
            let (name, argument) = inside.split_once(' ').unwrap_or((inside, ""));
            let argument = argument.trim().trim_matches('"');
            let value = match name {
                "var" => look_up(&self.dialect.variables, argument),
                "meta" => look_up(self.page.front, argument)
                    .or_else(|| look_up(&self.dialect.settings, argument))
                    .or_else(|| look_up(self.dialect.settings.get("book")?.as_object()?, argument)),
                "pagebreak" => {
                    edits.push((range, String::new()));
                    continue;
                }
                "kbd" if !argument.contains('=') => {
                    edits.push((range, format!("<kbd>{}</kbd>", escaped(argument))));
                    continue;
                }
                _ => continue,
            };
            let value = value.and_then(words);
            if value.is_none() {
                let place = if name == "var" { "_variables.yml" } else { "the front matter" };
                let refusal =
                    Refusal::input(format!("`{argument}` has no text or number for a value"));
                let refusal = refusal.hint(format!("set it in {place}"));
                self.diagnostics.push(refusal.at(Code::Unsupported, spliced.span(range.clone())));
            }
            edits.push((range, value.unwrap_or_default()));
        }
        spliced.edited(edits)
    }
}
