//! The comments that a site's hooks take for directives, such as `<!-- md:version 2 -->`. No hook is
//! run, so these stay visible as they are typed. Any other comment is the author's, and is dropped.

use crate::import::text::foreign::not_carried_out;
use crate::markdown::scan::{self, enclosed};
use crate::markdown::{Edit, Expansion, is_name_character, within};

/// Each `<!-- name:` that a hook's code looks for.
pub fn comment_starts(code: &str) -> impl Iterator<Item = String> {
    code.split("<!-- ").skip(1).filter_map(|rest| {
        let (name, after) = rest.split_once(':')?;
        // What follows is a pattern, and not some words that the hook itself writes.
        let is_sought = after.starts_with(['(', '\\', '[', '.']);
        (is_sought && name.chars().all(|c| c.is_ascii_alphanumeric()))
            .then(|| format!("<!-- {name}:"))
    })
}

pub fn show_as_typed(page: &Expansion, starts: &[String]) -> Vec<Edit> {
    let (text, mut edits) = (page.text(), Vec::new());
    for start in starts.iter().filter(|start| page.has(start)) {
        let fences: Vec<_> = page.fences().iter().map(|fence| fence.range.clone()).collect();
        for (range, inside) in enclosed(text, page.start, [start, "-->"]) {
            let before = scan::line_before(text, range.start);
            if within(&fences, range.start)
                || inside.contains('\n')
                || before.matches('`').count() % 2 == 1
            {
                continue;
            }
            page.report(
                not_carried_out(page, range.clone(), &format!("a hook's `{start}… -->`")).warning(),
            );
            let mut shown = format!("[{}]{{.as-typed}}", scan::literal(inside.trim()));
            // A heading that is nothing else would have no id, so it takes the directive's last word.
            let is_heading = before.trim().bytes().all(|byte| byte == b'#') && before.contains('#');
            let is_last =
                text[range.end..].lines().next().is_none_or(|rest| rest.trim().is_empty());
            let name =
                inside.split_whitespace().last().filter(|name| name.chars().all(is_name_character));
            if let Some(name) = name.filter(|_| is_heading && is_last) {
                shown = format!("{} {{#{name}}}", scan::literal(inside.trim()));
            }
            edits.push((range, shown));
        }
    }
    edits
}
