//! MkDocs's hooks. None is run, but its code tells whether it can hide anything, and which comments
//! it replaces, such as `<!-- md:version 2 -->`. Those stay visible, and other comments are dropped.

use crate::import::text::foreign::unsupported;
use crate::markdown::scan::{self, enclosed};
use crate::markdown::{Edit, Expansion, is_name_character, within};

/// Whether a handler of this event has nothing to do with which pages and text are published.
pub fn is_harmless(event: &str) -> bool {
    ["on_startup", "on_shutdown", "on_serve", "on_env", "on_build_error"].contains(&event)
}

/// Whether a Python module may hide a page or some text. It may, unless it handles only harmless
/// events, or edits the Markdown only in ways that keep it.
pub fn can_hide(code: &str) -> bool {
    let lines = code.lines().filter(|line| !line.trim_start().starts_with('#'));
    let mut names = lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
    ["import *", ".remove(", ".inclusion", "unlink(", "rmtree("]
        .iter()
        .any(|sign| code.contains(sign))
        || names.any(|name| match name {
            "on_page_markdown" => !keeps_markdown(code),
            _ => name.starts_with("on_") && !is_harmless(name),
        })
}

/// Whether `on_page_markdown` only adds to the text, replaces fixed strings, or expands comments.
fn keeps_markdown(code: &str) -> bool {
    let Some((_, function)) = code.split_once("def on_page_markdown(") else { return false };
    let text = function.trim_start().split([',', ':', ')']).next().unwrap_or_default().trim();
    // `rest` is the code from the start of a new value for the text.
    let keeps = |rest: &str| {
        let value = rest.lines().next().unwrap_or_default().trim();
        let pattern = rest
            .trim_start()
            .strip_prefix("re.sub(")
            .and_then(|call| call.trim_start().trim_start_matches('r').split(['"', '\'']).nth(1));
        ["", "None", text].contains(&value)
            || value.starts_with(&format!("{text} + "))
            || value.ends_with(&format!(" + {text}"))
            || (value.starts_with(&format!("{text}.replace("))
                && value.matches(").").count() == value.matches(").replace(").count())
            || pattern.is_some_and(|pattern| {
                pattern.starts_with("<!--") && pattern.find("-->") == Some(pattern.len() - 3)
            })
    };
    let body = scan::lines(function, 0).skip(1).filter(|(_, line)| !line.trim().is_empty());
    let body = body.take_while(|(_, line)| line.starts_with([' ', '\t', ')', '#']));
    // The indentation of the inner function that is being skipped.
    let mut inner = None;
    let mut lines = function.lines().next().map(|first| (0, first)).into_iter().chain(body);
    lines.all(|(at, line)| {
        inner = inner.filter(|&indent| scan::indent(line) > indent);
        inner = inner.or(line.trim_start().starts_with("def ").then(|| scan::indent(line)));
        let starts = ["return".into(), format!("{text} ="), format!("{text}=")];
        let mut values =
            starts.iter().filter_map(|start| Some(at + line.find(start)? + start.len()));
        inner.is_some()
            || line.trim_start().starts_with('#')
            || values.all(|value| keeps(&function[value..]))
    })
}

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
                unsupported(page, range.clone(), &format!("a hook's `{start}… -->`")).warning(),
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

#[cfg(test)]
mod tests {
    use super::can_hide;

    #[test]
    fn a_hook_can_hide_unless_its_code_shows_otherwise() {
        let edit = |body| format!("def on_page_markdown(md, page, **_):\n    {body}\n");
        for code in [
            "def on_files(files, config):\n    return Files([])".into(),
            "def on_env(env, config, files):\n    files.remove(files[0])".into(),
            "from private import on_page_markdown".into(),
            "def on_page_markdown(md, **_): return ''".into(),
            edit("if page.meta.get('private'):\n        return 'Not yet.'"),
            edit("md = md.split('## Answers')[0]\n    return md"),
            edit("return re.sub(r'<!-- private -->.*<!-- end -->', '', md)"),
            edit("return md.replace('a', 'b').split('Answers')[0]"),
        ] {
            assert!(can_hide(&code), "{code}");
        }
        for code in [
            "def on_env(env, **_):\n    return env".into(),
            edit("if page.is_homepage:\n        return\n    return md.replace('<!-- a -->', a)"),
            edit(
                "def f(m):\n        return m[1]\n    return re.sub(\n  r'<!-- md:(.*?) -->', f, md)",
            ),
            edit("return banner + md\n\ndef other():\n    return 1"),
        ] {
            assert!(!can_hide(&code), "{code}");
        }
    }
}
