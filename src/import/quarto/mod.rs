//! Quarto: a book or a website, from `_quarto.yml`.

mod cells;
mod freeze;
mod inherit;
mod lists;
mod metadata;
mod nav;
mod page;
mod pandoc;
mod rendered;
mod settings;
mod shortcodes;
mod stale;

use std::sync::Arc;

use itertools::Itertools;

use super::unsupported::not_run;
use super::{object, our_setting, text};
use crate::diagnostic::{Diagnostic, Location};
use crate::files::Files;
use crate::files::address::is_web;
use crate::files::setting::Setting;
use crate::markdown::{Anchors, Attributes, Dialect, scan};
use crate::project::{Conventions, Layout, Placed};
use page::Quarto;

/// The unsupported settings that change what is published, each with its warning.
const UNSUPPORTED: [(&str, &str); 6] = [
    ("format.html.include-after-body", "`include-after-body` is not supported"),
    ("website.comments", "comments are not added to the pages"),
    ("book.comments", "comments are not added to the pages"),
    ("book.cover-image", "the cover is not shown; put the image on the first page"),
    ("book.abstract", "the abstract is not shown; put it in the first page's front matter"),
    ("nocite", "`nocite` is not supported, so only cited works are listed"),
];

pub fn read(files: &Files, name: &str) -> Result<Layout, Diagnostic> {
    let (settings, profiles) = settings::read(files, name)?;
    let needs_profile = profiles.is_empty() && our_setting(files, "exclude").is_none();
    let is_profile =
        |name: &String| needs_profile && name.starts_with("_quarto-") && name.ends_with("ml");
    let inactive = files.names("").into_iter().find(is_profile);
    let mut diagnostics =
        Vec::from_iter(inactive.map(|name| settings::no_profile(Location::File(files.name(name)))));
    let is_book =
        settings.get("book").is_some() && settings.text("project.type") != Some("website");
    let is_nbdev = files.is_file("nbdev.yml");
    let mut pages = Quarto { is_nbdev, needs_profile, ..Quarto::default() };
    pages.inherited.profiles = profiles;
    let filters = Location::Span(settings.get("filters").unwrap_or(&settings).span.clone());
    diagnostics.extend(inherit::add(&mut pages.inherited, object(&settings), "", files, filters));
    if files.exists("_variables.yml") {
        pages.variables = object(&Setting::yaml(&files.source("_variables.yml")?)?);
    }
    let conventions = Conventions {
        index_names: &["index"],
        endings: &["qmd", "ipynb"],
        rewritten_links: is_nbdev,
        numbers_by_chapter: is_book && settings.flag("crossref.chapters") != Some(false),
        ..Conventions::default()
    };
    let mut layout = Layout::new("", Arc::new(pages), conventions);
    layout.diagnostics = diagnostics;
    layout.dialect = Dialect {
        bare_pairs: true,
        implicit_figures: true,
        any_prefix: true,
        ..text::dialect(Anchors::Pandoc)
    };
    if let Some(kind) = settings.get("project.type")
        && !matches!(kind.text(""), Some("book" | "website" | "default"))
    {
        let taken = if is_book { "book" } else { "website" };
        layout.warn(kind, format!("unknown project type; it is built as a {taken}"));
    }
    let site = settings.get(if is_book { "book" } else { "website" }).unwrap_or(&settings);
    read_site(&settings, site, &mut layout);
    if is_book {
        (layout.contents, layout.only_listed) = (Some(nav::book(&settings, site)), true);
    } else {
        layout.contents = nav::website(site);
    }
    rendered::read(&settings, site, &mut layout);
    for script in
        ["project.pre-render", "project.post-render"].iter().flat_map(|key| settings.list(key))
    {
        not_run(&mut layout, files, script, "this script", true);
    }
    for (path, message) in UNSUPPORTED {
        settings.list(path).iter().for_each(|setting| layout.warn(setting, message));
    }
    Ok(layout)
}

fn read_site(settings: &Setting, site: &Setting, layout: &mut Layout) {
    let text = |path| site.text(path).or(settings.text(path)).unwrap_or_default().to_owned();
    let config = &mut layout.config;
    (config.title, config.language) = (text("title"), text("lang"));
    config.description = site.text("subtitle").map_or(text("description"), String::from);
    let authors = [site, settings]
        .map(|source| source.list("author"))
        .into_iter()
        .find(|source| !source.is_empty());
    config.author = authors
        .unwrap_or_default()
        .iter()
        .filter_map(|author| author.text("").or(author.text("name")))
        .join(", ");
    let for_html = |key: &str| {
        [key.into(), format!("format.html.{key}")]
            .map(|path: String| settings.list(&path))
            .into_iter()
            .flatten()
    };
    let paths = |key| {
        for_html(key).filter_map(|item| item.text("").or(item.text("file"))).map(String::from)
    };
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
            .map_or(String::new(), |path| format!("{}/", path.trim_matches('/')));
        options.edit = (options.repository.as_ref())
            .map(|url| format!("{}/edit/{branch}/{folder}{{path}}", url.trim_end_matches('/')));
    }
    let parts =
        ["", ".left", ".center", ".right"].map(|part| site.text(&format!("page-footer{part}")));
    options.footer =
        Some(footer(&parts.iter().flatten().join("\n\n"))).filter(|html| !html.is_empty());
}

/// Markdown as HTML. An image takes its description and size from the attributes after it.
fn footer(markdown: &str) -> String {
    let (mut text, mut rest) = (String::new(), markdown);
    while let Some((before, _)) = rest.split_once("){") {
        let (typed, after) = rest.split_at(before.len() + 1);
        let Some((attributes, after)) = Attributes::leading(after) else { break };
        let image = before
            .rsplit_once("![")
            .and_then(|(before, image)| Some((before, image.split_once("](")?)));
        match image.filter(|(_, (_, source))| !source.contains("](")) {
            Some((before, (words, source))) => {
                let words = scan::literal(attributes.get("fig-alt").unwrap_or(words));
                let sizes =
                    ["width", "height"].iter().filter_map(|key| Some((key, attributes.get(key)?)));
                let sizes = sizes
                    .map(|(key, size)| {
                        format!(" {key}=\"{}\"", scan::literal(size.trim_end_matches("px")))
                    })
                    .join("");
                text += &format!(
                    "{before}<img src=\"{}\" alt=\"{words}\"{sizes}>",
                    source.replace('"', "%22")
                );
            }
            None => text += typed,
        }
        rest = after;
    }
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, pulldown_cmark::Parser::new(&(text + rest)));
    html
}
