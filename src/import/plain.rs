//! A folder of Markdown with no settings, and the tools whose settings are not read.

use crate::diagnostic::{Code, Diagnostic};
use crate::files::{Files, address};
use crate::markdown::Tool;
use crate::project::Layout;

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

/// `docs/`, or else the project's own folder, if there is Markdown in it.
pub fn read(files: &Files) -> Option<Layout> {
    let is_page = |name: &String| address::page_stem(name).is_some() && !name.ends_with(".qmd");
    if !files.stems("docs", &["md", "markdown"]).is_empty() {
        let skipped = NOT_WRITTEN.into_iter().chain(["/_config.yml"]).map(String::from).collect();
        return Some(Layout { skipped, ..Layout::new(Tool::GitHub, "docs") });
    }
    files.names("").iter().any(is_page).then(|| {
        // The pages lie among a repository's other files, which are not for publishing.
        let ignored = files.read(".gitignore").unwrap_or_default();
        let skipped = NOT_WRITTEN.into_iter().chain(ignored.lines()).map(String::from).collect();
        Layout { skipped, resources: Some(vec!["/CNAME".into()]), ..Layout::new(Tool::GitHub, "") }
    })
}

/// A warning, if the project or its folder of pages is set up for a tool that we do not read.
pub fn other_tool(files: &Files, pages: &str) -> Option<Diagnostic> {
    // In content/ these names are the author's own files.
    let folders = ["", pages].into_iter().filter(|&folder| folder != "content/");
    let mut paths = folders
        .flat_map(|folder| OTHER_TOOLS.map(|(name, tool)| (format!("{folder}{name}"), tool)));
    let is_hugo = |text: String| text.lines().any(|line| line.starts_with("baseURL"));
    let (path, tool) = paths.find(|(path, _)| files.exists(path)).or_else(|| {
        let mut names = ["config.toml", "config.yaml"].into_iter();
        Some((names.find(|name| files.read(name).is_ok_and(is_hugo))?.into(), "Hugo"))
    })?;
    let message = format!("this is a {tool} project, and that layout is not read");
    let hint = "its settings, order and addresses are ignored, and its pages are taken as Markdown";
    Some(Diagnostic::in_file(Code::Unsupported, files.name(path), message).hint(hint).warning())
}
