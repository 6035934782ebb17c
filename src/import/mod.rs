//! Projects that were written for other tools: mdBook, MkDocs, Quarto and a plain `docs/` folder.
//!
//! Each reader turns a tool's settings into a [`Layout`]. It changes no file, runs nothing, and
//! warns of each plugin or script that it leaves out.

mod formulas;
mod mdbook;
mod mkdocs;
mod plain;
mod quarto;

use crate::diagnostic::{Diagnostic, Error, Refusal};
use crate::files::Files;
use crate::files::setting::Setting;
use crate::markdown::Tool;
use crate::project::Layout;

type Read = fn(&Files, &str) -> Result<Layout, Diagnostic>;

/// Each tool's settings file, in the order in which they are looked for.
const READERS: [(&str, Read); 5] = [
    ("book.toml", mdbook::read),
    ("mkdocs.yml", mkdocs::read),
    ("mkdocs.yaml", mkdocs::read),
    ("_quarto.yml", quarto::read),
    ("_quarto.yaml", quarto::read),
];

/// The first layout that the project has.
pub fn layout(files: &Files) -> Result<Layout, Error> {
    let reader = || READERS.iter().find(|(name, _)| files.exists(name));
    let mut layout = if files.is_folder("content") {
        Layout::new(Tool::Native, "content")
    } else if let Some((name, read)) = reader() {
        read(files, name)?
    } else {
        plain::read(files).ok_or_else(|| no_pages(files))?
    };
    let pages = layout.pages();
    if !files.is_folder(pages) {
        let message = format!("there is no folder of pages {}", files.name(pages));
        let hint = "if it lies above the project's folder, give --root";
        return Err(Refusal::call(message).hint(hint).into());
    }
    if matches!(layout.dialect.tool, Tool::Native | Tool::GitHub) {
        layout.diagnostics.extend(plain::other_tool(files, layout.pages()));
    }
    layout.read_settings(files)?;
    Ok(layout)
}

/// A file by which a folder is some tool's site already, if there is one. A README alone is no site.
pub fn existing_site(files: &Files) -> Option<String> {
    let names = READERS.iter().map(|(name, _)| *name).chain(["walecki.toml", "index.md"]);
    let settings = names.filter(|name| files.exists(name)).map(String::from);
    let pages = ["content", "docs"].map(|folder| files.stems(folder, &["md", "markdown", "qmd"]));
    let other = || plain::other_tool(files, "").map(|_| "the settings of another tool".into());
    settings.chain(pages.into_iter().flatten().map(|(_, path)| path)).next().or_else(other)
}

fn no_pages(files: &Files) -> Refusal {
    let folder = files.root().display();
    let message = match plain::other_tool(files, "") {
        Some(warning) => format!("{folder} has no Markdown pages\n{warning}"),
        None => format!("{folder} has no folder named content, and no other pages"),
    };
    Refusal::call(message).hint(
        "pages go in content/, or where book.toml, mkdocs.yml or _quarto.yml says, or in docs/; \
         `walecki new DIR` starts a project",
    )
}

fn object(setting: &Setting) -> serde_json::Map<String, serde_json::Value> {
    setting.table("").iter().map(|(key, own)| (key.clone(), own.json())).collect()
}
