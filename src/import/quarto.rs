//! Quarto: a book or a website, from `_quarto.yml`.

use itertools::Itertools;

use super::object;
use crate::diagnostic::Diagnostic;
use crate::files::address::is_web;
use crate::files::setting::Setting;
use crate::files::{Files, Patterns, address};
use crate::markdown::Tool;
use crate::project::contents::{Entry, Numbering, Subject};
use crate::project::{Layout, Placed};

/// What Quarto does not render unless it is told to.
const SKIPPED: [&str; 7] =
    ["_*", "README.md", "README.qmd", "node_modules/", "/renv/", "/venv/", "*_files/"];

/// Settings that change what is published, and what is said of each.
const LACKING: [(&str, &str); 11] = [
    ("project.pre-render", "this script is not run"),
    ("project.post-render", "this script is not run"),
    ("filters", "this filter is not run"),
    ("format.html.filters", "this filter is not run"),
    ("format.html.include-after-body", "this is not added to the pages"),
    ("profile", "profiles are not read"),
    ("website.comments", "comments are not added to the pages"),
    ("book.comments", "comments are not added to the pages"),
    ("book.cover-image", "the cover is not shown; put the image on the first page"),
    ("book.abstract", "the abstract is not shown; put it in the first page's front matter"),
    ("nocite", "`nocite` is not read, so only the works that are cited are listed"),
];

pub fn read(files: &Files, name: &str) -> Result<Layout, Diagnostic> {
    let mut settings = Setting::yaml(&files.source(name)?)?;
    for other in settings.list("metadata-files").iter().filter_map(Placed::of).collect_vec() {
        settings.inherit(Setting::yaml(&files.source(&other.text)?)?);
    }
    let mut layout = Layout::new(Tool::Quarto, "");
    let is_book =
        settings.get("book").is_some() && settings.text("project.type") != Some("website");
    if let Some(kind) = settings.get("project.type")
        && !matches!(kind.text(""), Some("book" | "website" | "default"))
    {
        layout.lacks(
            kind,
            format!(
                "this type is not known, so it is read as a {}",
                if is_book { "book" } else { "website" }
            ),
        );
    }
    let site = settings.get(if is_book { "book" } else { "website" }).unwrap_or(&settings);
    read_site(&settings, site, &mut layout);
    if is_book {
        (layout.contents, layout.only_listed) = (Some(book(&settings, site)), true);
    } else {
        layout.contents = website(site);
    }

    let texts = |path| settings.list(path).iter().filter_map(|own| own.text(""));
    let from_top =
        |glob: &str| format!("/{}", glob.trim_start_matches("./").trim_start_matches('/'));
    let resources = texts("project.resources").chain(texts("resources")).map(|glob| {
        glob.strip_prefix('!').map_or(glob.into(), |glob| format!("!{}", from_top(glob)))
    });
    let for_hosts = ["/CNAME", "/robots.txt", "/_redirects"].map(String::from);
    layout.resources = Some(resources.chain(for_hosts).collect());
    // A list of what to render, turned round into a list of what to skip.
    let (unwanted, wanted): (Vec<_>, Vec<_>) =
        texts("project.render").partition(|glob| glob.starts_with('!'));
    if !wanted.is_empty() && !is_book {
        layout.skipped.extend(["*.qmd", "*.md"].map(String::from));
        for glob in wanted {
            let glob = if glob.starts_with('*') { glob.into() } else { from_top(glob) };
            let folder = glob.trim_end_matches('/');
            layout.skipped.extend([format!("!{glob}"), format!("!{folder}/**")]);
        }
    }
    layout.skipped.extend(SKIPPED.map(String::from));
    layout.skipped.extend(texts("project.output-dir").filter(|own| *own != ".").map(from_top));
    layout.skipped.extend(unwanted.iter().map(|glob| from_top(&glob[1..])));
    layout
        .config
        .options
        .exclude
        .extend(site.list("drafts").iter().filter_map(|own| Some(from_top(own.text("")?))));

    for (path, message) in LACKING {
        settings.list(path).iter().for_each(|setting| layout.lacks(setting, message));
    }
    if files.exists("_variables.yml") {
        layout.dialect.variables = object(&Setting::yaml(&files.source("_variables.yml")?)?);
    }
    layout.dialect.settings = object(&settings);
    Ok(layout)
}

fn read_site(settings: &Setting, site: &Setting, layout: &mut Layout) {
    let text = |path| site.text(path).or(settings.text(path)).unwrap_or_default().to_owned();
    let config = &mut layout.config;
    (config.title, config.language) = (text("title"), text("lang"));
    config.description = site.text("subtitle").map_or(text("description"), String::from);
    let authors =
        [site, settings].map(|own| own.list("author")).into_iter().find(|own| !own.is_empty());
    config.author = authors
        .unwrap_or_default()
        .iter()
        .filter_map(|own| own.text("").or(own.text("name")))
        .join(", ");
    let for_html = |key: &str| {
        [key.into(), format!("format.html.{key}")]
            .map(|path: String| settings.list(&path))
            .into_iter()
            .flatten()
    };
    let paths =
        |key| for_html(key).filter_map(|own| own.text("").or(own.text("file"))).map(String::from);
    config.macro_files = paths("include-in-header").chain(paths("include-before-body")).collect();
    config.bibliographies = paths("bibliography").collect();
    config.csl = paths("csl").next_back();

    let options = &mut config.options;
    options.url = Placed::at(site, "site-url").filter(|url| is_web(&url.text));
    options.logo = Placed::at(site, "sidebar.logo").or_else(|| Placed::at(site, "navbar.logo"));
    options.icon = Placed::at(site, "favicon");
    options.css = for_html("css").filter_map(Placed::of).collect();
    options.repository = site.text("repo-url").filter(|url| is_web(url)).map(String::from);
    if site.list("repo-actions").iter().any(|action| action.text("") == Some("edit")) {
        let branch = site.text("repo-branch").unwrap_or("main");
        let folder = site
            .text("repo-subdir")
            .map_or(String::new(), |own| format!("{}/", own.trim_matches('/')));
        options.edit = (options.repository.as_ref())
            .map(|url| format!("{}/edit/{branch}/{folder}{{path}}", url.trim_end_matches('/')));
    }
    let parts =
        ["", ".left", ".center", ".right"].map(|part| site.text(&format!("page-footer{part}")));
    let mut footer = String::new();
    pulldown_cmark::html::push_html(
        &mut footer,
        pulldown_cmark::Parser::new(&parts.iter().flatten().join("\n\n")),
    );
    options.footer = Some(footer).filter(|footer| !footer.is_empty());
}

fn book(settings: &Setting, book: &Setting) -> Vec<Entry> {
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
fn website(site: &Setting) -> Option<Vec<Entry>> {
    let bar = ["navbar.left", "navbar.right"].into_iter().flat_map(|side| site.list(side));
    let mut entries = bar.flat_map(|item| section(std::slice::from_ref(item))).collect_vec();
    let sidebars = site.list("sidebar");
    for sidebar in sidebars {
        let own = section(sidebar.list("contents"));
        let mut held = Vec::new();
        Entry::walk(&own, &mut |entry| held.push(entry.subject.clone()));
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
        let own = match title.filter(|title| sidebars.len() > 1 && !title.is_empty()) {
            Some(title) => vec![Entry::new(Subject::Part, title, &sidebar.span).over(own)],
            None => own,
        };
        entries.retain(|entry| !opens(entry));
        let at = opener.unwrap_or(entries.len());
        entries.splice(at..at, own);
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
    let page = item.text("section").filter(|own| address::page_stem(own).is_some());
    let path = first(&["", "href", "file"]).or(page).unwrap_or_default();
    let title = first(&["text", "section", "aria-label", "icon"])
        .filter(|own| Some(*own) != page)
        .unwrap_or_default();
    if [path, title].iter().any(|own| own.starts_with("---")) {
        return Some(Entry::new(Subject::Rule, "", &item.span));
    }
    let entry = Entry { is_markdown: true, ..Entry::link("", path, title, &item.span) };
    (!path.is_empty() || !title.is_empty()).then_some(entry)
}
