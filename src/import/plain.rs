//! Our own layout, a folder of Markdown with no settings, and the tools whose settings are not read.

use std::sync::Arc;

use serde_json::{Map, Value};

use super::text::{self, Marks, foreign};
use super::unsupported::may_hide;
use crate::diagnostic::{Code, Diagnostic, Location};
use crate::files::{Files, Patterns, address};
use crate::markdown::{Anchors, Expansion, IncludeRules};
use crate::project::{Conventions, Importer, Layout, Page};

/// What a repository holds that is other people's, or that a build made.
const NOT_WRITTEN: [&str; 6] =
    ["node_modules/", "/target/", "/vendor/", "/venv/", "/_site/", "/_build/"];

/// A file that only this tool's projects have.
const OTHER_TOOLS: [(&str, &str); 11] = [
    ("hugo.toml", "Hugo"),
    ("hugo.yaml", "Hugo"),
    ("hugo.json", "Hugo"),
    ("config/_default", "Hugo"),
    ("archetypes", "Hugo"),
    ("myst.yml", "MyST"),
    ("_toc.yml", "MyST"),
    ("conf.py", "Sphinx or MyST"),
    ("source/conf.py", "Sphinx or MyST"),
    ("_config.yml", "Jekyll"),
    ("_config.yaml", "Jekyll"),
];

struct Native;

impl Importer for Native {
    fn expand(&self, page: &mut Expansion) {
        page.include(IncludeRules::default(), &|_, _, _| Vec::new());
        foreign::warn(page);
    }
}

struct GitHub;

impl Importer for GitHub {
    fn expand(&self, page: &mut Expansion) {
        page.include(IncludeRules::default(), &|_, _, _| Vec::new());
        page.step(|page| foreign::show_as_typed(page, true));
        page.step(|page| {
            Marks { addresses: true, emoji: true, emoji_anchors: true, ..Marks::default() }
                .edits(page)
        });
    }

    fn adopt(&self, page: &mut Page, _: &Map<String, Value>) {
        text::take_title(page);
    }
}

pub fn native(files: &Files) -> Layout {
    let conventions = Conventions {
        is_native: true,
        index_names: &["index", "_index", "readme"],
        endings: &["ipynb"],
        ..Conventions::default()
    };
    let mut layout = Layout::new("content", Arc::new(Native), conventions);
    layout.diagnostics.extend(report_other_tool(files, layout.pages()));
    layout
}

/// Markdown as GitHub shows it.
pub fn github(pages: &str) -> Layout {
    let conventions = Conventions {
        index_names: &["index", "readme"],
        endings: &["ipynb"],
        repository_links: true,
        ..Conventions::default()
    };
    let mut layout = Layout::new(pages, Arc::new(GitHub), conventions);
    layout.dialect = text::dialect(Anchors::GitHub);
    layout.dialect.straight_punctuation = true;
    layout
}

/// `docs/`, or else the project's own folder, if there is Markdown in it.
pub fn read(files: &Files) -> Option<Layout> {
    let has_docs = !files.stems("docs", &["md", "markdown", "ipynb"]).is_empty();
    let mut layout = github(if has_docs { "docs" } else { "" });
    layout.skipped = Patterns::new(NOT_WRITTEN.into_iter().chain(["/_config.yml"]));
    if !has_docs {
        // A repository's notebooks are its authors' work in progress, with whatever they printed.
        layout.conventions.endings = &[];
        files.names("").iter().find(|name| layout.is_page(name))?;
        // The pages lie among a repository's other files, which are not for publishing.
        layout.skipped.add(Patterns::new(files.read(".gitignore").unwrap_or_default().lines()));
        layout.resources = Some(vec!["/CNAME".into()]);
    }
    layout.diagnostics.extend(report_other_tool(files, layout.pages()));
    Some(layout)
}

/// The settings file and the name of an unsupported tool that the project or its pages are set up for.
pub fn other_tool(files: &Files, pages: &str) -> Option<(String, &'static str)> {
    // In content/ these names are the author's own files.
    let folders = ["", pages].into_iter().filter(|&folder| folder != "content/");
    let mut paths = folders
        .flat_map(|folder| OTHER_TOOLS.map(|(name, tool)| (format!("{folder}{name}"), tool)));
    let is_hugo = |text: String| text.lines().any(|line| line.starts_with("baseURL"));
    paths.find(|(path, _)| files.exists(path)).or_else(|| {
        let mut names = ["config.toml", "config.yaml"].into_iter();
        Some((names.find(|name| files.read(name).is_ok_and(is_hugo))?.into(), "Hugo"))
    })
}

fn report_other_tool(files: &Files, pages: &str) -> Option<Diagnostic> {
    let (path, tool) = other_tool(files, pages)?;
    // Jekyll hides names that start with `_`, and what these settings say.
    let jekyll_hides = || {
        let settings = files.read(&path).unwrap_or_default();
        let is_hidden = |path: &String| {
            address::page_stem(path).is_some() && (path.starts_with('_') || path.contains("/_"))
        };
        ["exclude", "defaults"].iter().any(|key| settings.contains(key))
            || files.below(pages).iter().any(is_hidden)
    };
    let location = Location::File(files.name(&path));
    let message =
        format!("{tool}'s settings are not supported, so its pages are read as plain Markdown");
    // With content/site.toml, the author has chosen a native site.
    Some(match (tool != "Jekyll" || jekyll_hides()) && !files.is_file("content/site.toml") {
        true => may_hide(files, location, message + ", even those that it hides"),
        false => Diagnostic::new(Code::Unsupported, location, message).warning(),
    })
}
