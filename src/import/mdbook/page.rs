//! An mdBook page. Its directives work in code as well as in prose.

use serde_json::{Map, Value};

use crate::diagnostic::Refusal;
use crate::import::formulas;
use crate::import::text::{self, foreign};
use crate::markdown::scan::enclosed;
use crate::markdown::{Action, Directive, Expansion, Include, IncludeRules, Part};
use crate::project::{Importer, Page};

pub struct MdBook {
    /// Chapters and folders, each with whether it is searched.
    pub searched: Vec<(String, bool)>,
}

impl Importer for MdBook {
    fn expand(&self, page: &mut Expansion) {
        formulas::enable_for_scripts(page);
        let rules = IncludeRules {
            keeps_front_matter: true,
            open_anchors: true,
            ..IncludeRules::default()
        };
        page.include(rules, &|_, text, start| directives(text.text(), start));
        page.step(text::definitions);
        page.step(|page| foreign::show_as_typed(page, true));
        formulas::warn_if_unset(page, "for formulas, add `[preprocessor.katex]` to book.toml");
        for fence in if page.has("editable") { page.fences() } else { &[] } {
            if fence.info.split([' ', ',']).any(|word| word == "editable") {
                let message = "an editable example is shown as plain code, and cannot be run";
                page.report(page.unsupported(fence.opening(page.text()), message).warning());
            }
        }
    }

    fn adopt(&self, page: &mut Page, _: &Map<String, Value>) {
        text::take_title(page);
        let above = self
            .searched
            .iter()
            .filter(|(path, _)| std::path::Path::new(&page.path).starts_with(path));
        if let Some((_, false)) = above.max_by_key(|(path, _)| path.len()) {
            page.extra.insert("search".into(), false.into());
        }
    }
}

fn directives(text: &str, start: usize) -> Vec<Directive> {
    let directive = |(range, inside): (std::ops::Range<usize>, &str)| {
        let (name, rest) = inside.trim().strip_prefix('#')?.split_once(char::is_whitespace)?;
        if text[start..range.start].ends_with('\\') {
            return Some((range.start - 1..range.end, Action::Text(text[range].into())));
        }
        let mut words = rest.split_whitespace();
        let target = words.next()?;
        let action = match name {
            "include" => include(target, None, None),
            "rustdoc_include" => include(target, Some("# "), None),
            "playground" | "playpen" => include(target, None, Some("rust".into())),
            // It sets only the name of the browser's tab.
            "title" => Action::Text(String::new()),
            _ => return None,
        };
        Some((range, action))
    };
    enclosed(text, start, ["{{", "}}"]).filter_map(directive).collect()
}

/// `FILE`, `FILE:ANCHOR`, `FILE:LINE` or `FILE:FIRST:LAST`.
fn include(target: &str, hiding: Option<&'static str>, fence: Option<String>) -> Action {
    let (file, part) = match target.split_once(':').filter(|(_, part)| !part.starts_with("//")) {
        None => (target, Some(Part::Whole)),
        Some((file, part)) if part.contains(':') => (file, Part::lines(part, ':')),
        Some((file, part)) => (file, Part::lines(part, ':').or(Some(Part::Anchor(part.into())))),
    };
    match part {
        Some(part) => {
            let include = Include { file: file.into(), part, hiding, fence, ..Include::default() };
            Action::Include(vec![include])
        }
        None => Action::Refuse(
            Refusal::input("invalid line range or anchor in this include")
                .hint("write `FILE:FIRST:LAST`, `FILE:LINE` or `FILE:ANCHOR`"),
        ),
    }
}
