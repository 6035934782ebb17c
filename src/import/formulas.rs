//! Whether anything in another tool's site may typeset formulas. If that is unclear, assume it does.

use crate::files::Files;
use crate::files::setting::Setting;
use crate::markdown::{Expansion, looks_like_tex, scan};

/// How many levels of a theme's folders are looked through.
const DEEPEST: usize = 4;

/// Whether one of these settings names an extension, a plugin or a file for formulas.
pub fn in_settings(settings: &Setting, paths: &[&str]) -> bool {
    paths.iter().filter_map(|path| settings.get(path)).any(|setting| {
        let text = setting.json().to_string().to_ascii_lowercase();
        names_typesetter(&text)
            || ["math", "arithmatex", "latex", "typst"].iter().any(|word| text.contains(word))
    })
}

pub fn in_script(files: &Files, path: &str) -> bool {
    files.read(path).is_ok_and(|text| names_typesetter(&text))
}

pub fn in_theme(files: &Files, folder: &str) -> bool {
    in_folder(files, folder.trim_end_matches('/'), DEEPEST)
}

fn in_folder(files: &Files, folder: &str, levels: usize) -> bool {
    files.names(folder).iter().any(|name| {
        let path = format!("{folder}/{name}");
        match [".html", ".hbs", ".js"].iter().any(|end| name.ends_with(end)) {
            true => in_script(files, &path),
            false => levels > 1 && files.is_folder(&path) && in_folder(files, &path, levels - 1),
        }
    })
}

/// Whether a script or a template names a program that sets formulas in the browser.
fn names_typesetter(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    ["mathjax", "katex", "temml"].iter().any(|name| text.contains(name))
}

/// Turns on formulas between dollar signs, if the page has its own script for them.
pub fn enable_for_scripts(page: &mut Expansion) {
    let scripts = page.text().split("<script").skip(1).filter_map(|rest| rest.split("</").next());
    if page.dialect.plain_dollars && { scripts }.any(names_typesetter) {
        page.dialect.plain_dollars = false;
    }
}

/// Warns of a page's first TeX that stays text, since a script that we cannot see may have set it.
pub fn warn_if_unset(page: &Expansion, hint: &str) {
    if !page.dialect.plain_dollars || !page.has("$") {
        return;
    }
    let is_tex = |tex: &str| tex.starts_with('$') && looks_like_tex(tex);
    let mut formulas = scan::formulas(page.text(), page.start).into_iter();
    if let Some(range) = formulas.find(|range| is_tex(&page.text()[range.clone()])) {
        let message = "formulas are not enabled for this site, so dollar signs are shown as text";
        page.report(page.unsupported(range, message).hint(hint).warning());
    }
}

/// Whether a script is there only for formulas, which the build sets itself.
pub fn is_typesetter(files: &Files, name: &str, path: &str) -> bool {
    let text =
        if name.contains("//") { String::new() } else { files.read(path).unwrap_or_default() };
    names_typesetter(name)
        || name.contains("polyfill")
        || ["window.MathJax", "MathJax.Hub", "renderMathInElement"]
            .iter()
            .any(|call| text.contains(call))
}
