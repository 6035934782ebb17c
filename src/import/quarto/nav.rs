//! The order of a Quarto project: a book's chapters, or a website's navigation bar and sidebars.

use itertools::Itertools;

use crate::files::setting::Setting;
use crate::files::{Patterns, address};
use crate::markdown::Raw;
use crate::project::contents::{Entry, Numbering, Subject};

pub fn book(settings: &Setting, book: &Setting) -> Vec<Entry> {
    let is_numbered = ["number-sections", "format.html.number-sections"]
        .iter()
        .all(|path| settings.flag(path) != Some(false));
    let numbering = |numbering| if is_numbered { numbering } else { Numbering::None };
    let mut entries = chapters(book.list("chapters"), numbering(Numbering::Digits));
    if let Some(appendices) = book.get("appendices") {
        let part = Entry::new(Subject::Part, "Appendices", &appendices.span);
        entries.push(part.over(chapters(appendices.list(""), numbering(Numbering::Letters))));
    }
    entries
}

fn chapters(items: &[Setting], numbering: Numbering) -> Vec<Entry> {
    let chapter = |item: &Setting| {
        let Some(part) = item.text("part") else {
            return link(item).map(|entry| match entry.subject {
                Subject::Page(_) => Entry { numbering, ..entry },
                _ => entry,
            });
        };
        let entry = match address::page_stem(part) {
            Some(_) => Entry::link("", part, "", &item.span),
            None => Entry { is_markdown: true, ..Entry::new(Subject::Part, part, &item.span) },
        };
        Some(entry.over(chapters(item.list("chapters"), numbering)))
    };
    items.iter().filter_map(chapter).collect()
}

/// The navigation bar, in which an entry that starts a sidebar stands for that sidebar, and then
/// the other sidebars.
pub fn website(site: &Setting) -> Option<Vec<Entry>> {
    let bar = ["navbar.left", "navbar.right"].into_iter().flat_map(|side| site.list(side));
    let mut entries = bar.flat_map(|item| section(std::slice::from_ref(item))).collect_vec();
    let sidebars = site.list("sidebar");
    for sidebar in sidebars {
        let contents = section(sidebar.list("contents"));
        let mut held = Vec::new();
        Entry::walk(&contents, &mut |entry| held.push(entry.subject.clone()));
        let opens = |entry: &Entry| {
            let Subject::Page(path) = &entry.subject else { return false };
            let holds = |subject: &Subject| match subject {
                Subject::Matching(glob) => Patterns::glob(glob).cover(path, false),
                _ => *subject == entry.subject,
            };
            entry.children.is_empty() && held.iter().any(holds)
        };
        let opener = entries.iter().position(opens);
        let title = sidebar.text("title").or(opener.map(|at| entries[at].title.as_str()));
        let contents = match title.filter(|title| sidebars.len() > 1 && !title.is_empty()) {
            Some(title) => vec![Entry::new(Subject::Part, title, &sidebar.span).over(contents)],
            None => contents,
        };
        entries.retain(|entry| !opens(entry));
        let at = opener.unwrap_or(entries.len());
        entries.splice(at..at, contents);
    }
    Some(entries).filter(|entries| !entries.is_empty())
}

fn section(items: &[Setting]) -> Vec<Entry> {
    let all = |item: &Setting, folder: &str| {
        let pattern = address::join("", &format!("{folder}/**")).unwrap_or_default();
        Entry::new(Subject::Matching(pattern), "", &item.span)
    };
    let entry = |item: &Setting| match (item.text(""), item.get("auto")) {
        (Some("auto"), _) => Some(all(item, "")),
        (Some(folder), _) if !folder.contains(['.', '*']) && !folder.starts_with("--") => {
            Some(all(item, folder))
        }
        (_, Some(auto)) => match auto.text("") {
            Some(glob) if glob.contains(['.', '*']) => link(auto),
            folder => Some(all(item, folder.unwrap_or_default())),
        },
        _ => Some(
            link(item)?.over([section(item.list("contents")), section(item.list("menu"))].concat()),
        ),
    };
    items.iter().filter_map(entry).collect()
}

/// An entry that is a path, a rule, or a table with a path and a text.
fn link(item: &Setting) -> Option<Entry> {
    let first = |keys: &[&str]| keys.iter().find_map(|key| item.text(key));
    let page = item.text("section").filter(|path| address::page_stem(path).is_some());
    let path = first(&["", "href", "file"]).or(page).unwrap_or_default();
    // A text may be a picture in HTML, which has no words.
    let has_words =
        |text: &&str| !text.contains('<') || !Raw::scan((*text).into()).text.trim().is_empty();
    let mut titles =
        ["text", "section", "aria-label", "icon"].iter().filter_map(|key| item.text(key));
    let title = titles.find(has_words).filter(|text| Some(*text) != page).unwrap_or_default();
    let title = &if title.contains("</") {
        Raw::scan(title.into()).text.trim().to_owned()
    } else {
        title.into()
    };
    if [path, title.as_str()].iter().any(|text| text.starts_with("---")) {
        return Some(Entry::new(Subject::Rule, "", &item.span));
    }
    let entry = Entry { is_markdown: true, ..Entry::link("", path, title, &item.span) };
    (!path.is_empty() || !title.is_empty()).then_some(entry)
}
