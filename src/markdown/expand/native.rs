//! The spelling of an include that every page may use.

use super::directive::{Action, Directive, Include, Part};
use super::include::Includer;
use super::scan::{self, enclosed};
use crate::diagnostic::Refusal;
use crate::markdown::{Attributes, code};

impl Includer<'_> {
    /// `{{< include FILE >}}` on a line of its own, and a fence with `include=FILE`.
    pub(super) fn native(&self, text: &str, start: usize) -> Vec<Directive> {
        let mut found = Vec::new();
        if !text[start..].contains("include") {
            return found;
        }
        let mut prose = None;
        for (range, inside) in enclosed(text, start, ["{{<", ">}}"]) {
            let Some(rest) = inside.trim().strip_prefix("include ") else { continue };
            let is_alone = scan::margin(text, range.start).len()
                == scan::line_before(text, range.start).len()
                && text[range.end..].lines().next().is_none_or(|rest| rest.trim().is_empty());
            let mut is_code = || {
                let prose = prose
                    .get_or_insert_with(|| scan::without_code(text, start, &self.page.dialect));
                !self.rules.in_code && prose.as_bytes()[range.start] != b'{'
            };
            if is_alone && !is_code() {
                let rest = rest.trim();
                let quoted = rest.strip_prefix('"').and_then(|rest| rest.split_once('"'));
                let (file, options) = quoted.or(rest.split_once(' ')).unwrap_or((rest, ""));
                let options = match options.trim() {
                    "" => Some(Attributes::default()),
                    options => Attributes::parse(&format!("{{{options}}}")),
                };
                let is_known = |(key, _): &(String, String)| key == "lines" || key == "anchor";
                let options = options.filter(|options| options.pairs.iter().all(is_known));
                found.push((range, request(file, options.as_ref(), None)));
            }
        }
        if text[start..].contains("include=") || text[start..].contains("shortcodes=") {
            for fence in scan::fences(text, start) {
                let (_, options) = code::info(&fence.info);
                if options.get("shortcodes") == Some("false") && options.get("include").is_none() {
                    found.push((fence.range.clone(), Action::Keep));
                }
                // In a cell such as `{r include=FALSE}`, the key is knitr's.
                if let Some(file) =
                    options.get("include").filter(|_| fence.cell_language().is_none())
                {
                    found.push((fence.range, request(file, Some(&options), Some(fence.info))));
                }
            }
        }
        found
    }
}

fn request(file: &str, options: Option<&Attributes>, fence: Option<String>) -> Action {
    let part = options.and_then(|options| {
        let ends = ["start-line", "end-line"].map(|key| options.get(key));
        match (options.get("lines"), options.get("anchor").or(options.get("snippet")), ends) {
            (None, None, [None, None]) => Some(Part::Whole),
            (Some(lines), None, [None, None]) => Part::lines(lines, '-'),
            (None, Some(name), [None, None]) => Some(Part::Anchor(name.into())),
            (None, None, ends) => Part::lines(&ends.map(Option::unwrap_or_default).join("-"), '-'),
            _ => None,
        }
    });
    match part {
        Some(part) => {
            Action::Include(vec![Include { file: file.into(), part, fence, ..Include::default() }])
        }
        None => Action::Refuse(
            Refusal::input("invalid line range or anchor in this include")
                .hint("after the file, write `lines=3-10`, `anchor=NAME` or nothing"),
        ),
    }
}
