//! The extensions of Python-Markdown and PyMdown that a site turns on.

use super::page::MkDocs;
use super::plugins::named;
use super::snippets::Snippets;
use crate::files::setting::Setting;
use crate::files::{Files, address};
use crate::markdown::{Anchors, PythonAnchors};
use crate::project::Layout;

/// The extensions whose syntax is supported even if they are not enabled.
const ALWAYS: &str = "admonition attr_list betterem blocks codehilite details fenced_code footnotes \
    highlight md_in_html meta sane_lists superfences tables tasklist";
/// The most terms that share a definition.
const MOST_TERMS: usize = 16;

pub fn read(files: &Files, settings: &Setting, layout: &mut Layout, pages: &mut MkDocs) {
    layout.dialect.straight_punctuation = true;
    layout.dialect.anchors = Anchors::Python(anchors(&Setting::empty("")));
    for (name, extension) in named(settings, "markdown_extensions") {
        let name = name.trim_start_matches("markdown.extensions.");
        let (dialect, marks) = (&mut layout.dialect, &mut pages.marks);
        match name.trim_start_matches("pymdownx.").split('.').next().unwrap_or(name) {
            "toc" => dialect.anchors = Anchors::Python(anchors(extension)),
            "tabbed" => {
                let combines = extension.flag("combine_header_slug") == Some(true);
                dialect.tab_anchors =
                    extension.get("slugify").map(|_| (anchors(extension), combines));
            }
            "smarty" => dialect.straight_punctuation = false,
            "nl2br" => dialect.hard_breaks = true,
            "inlinehilite" => dialect.named_inline_code = true,
            "arithmatex" => {
                dialect.certain_formulas = true;
                dialect.spaced_dollars = extension.flag("smart_dollar") == Some(false);
            }
            "extra" => (pages.terms, marks.abbreviations) = (MOST_TERMS, true),
            "def_list" => pages.terms = MOST_TERMS,
            "abbr" => marks.abbreviations = true,
            "keys" => marks.pairs.push(("++", "kbd")),
            "mark" => marks.pairs.push(("==", "mark")),
            "caret" => marks.pairs.extend([("^^", "ins"), ("^", "sup")]),
            "tilde" => marks.pairs.push(("~", "sub")),
            "emoji" => marks.emoji = true,
            "magiclink" => marks.addresses = true,
            "critic" => pages.critic = Some(extension.text("mode").unwrap_or("view").into()),
            "snippets" => pages.snippets = Some(snippets(files, extension, layout)),
            short if ALWAYS.split_whitespace().any(|known| known == short) => {}
            _ => layout.warn(extension, format!("the extension `{name}` is not supported")),
        }
    }
}

/// `slugify` may name Python-Markdown's function for Unicode, or call that of PyMdown.
fn anchors(extension: &Setting) -> PythonAnchors {
    let name = extension.text("slugify").unwrap_or_default();
    let is_pymdown = !extension.table("slugify").is_empty() || name.contains("pymdownx");
    let case = extension.text("slugify.kwds.case");
    PythonAnchors {
        separator: extension.text("separator").unwrap_or("-").into(),
        keeps_unicode: is_pymdown || name.contains("unicode"),
        keeps_case: is_pymdown && case.map_or(!name.ends_with("uslugify"), |case| case == "none"),
        joins_gaps: !is_pymdown,
    }
}

fn snippets(files: &Files, extension: &Setting, layout: &mut Layout) -> Snippets {
    let folders = extension.texts("base_path");
    let mut folders: Vec<_> =
        folders.map(|folder| address::climb("", &format!("{folder}/"))).collect();
    folders.extend(folders.is_empty().then(String::new));
    let mut appended = Vec::new();
    for snippet in extension.list("auto_append") {
        let name = snippet.text("").unwrap_or_default();
        let file = name.split(':').next().unwrap_or(name);
        match folders
            .iter()
            .any(|folder| files.is_file(&address::climb("", &format!("{folder}{file}"))))
        {
            true => appended.push(name.into()),
            false => {
                layout.warn(snippet, format!("the project has no {name} to append to the pages"))
            }
        }
    }
    Snippets { folders, appended, dedents: extension.flag("dedent_subsections") == Some(true) }
}
