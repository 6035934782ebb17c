//! Projects that were written for other tools: mdBook, MkDocs, Quarto and a plain `docs/` folder.
//!
//! Each submodule turns a tool's settings into a [`Layout`], whose importer converts that tool's
//! syntax to ours. No other module knows which tool it was. Importing changes no file, runs nothing,
//! and reports what is unsupported. If it is unclear whether the tool would hide something, that
//! is hidden, or the build fails.

mod blocks;
mod formulas;
mod mdbook;
mod mkdocs;
mod paper;
mod plain;
mod quarto;
mod text;
mod unsupported;

use serde_json::{Map, Value};

pub use paper::of_files;

use crate::diagnostic::{Diagnostic, Error, Refusal};
use crate::files::setting::Setting;
use crate::files::{Files, address};
use crate::project::{Extent, Layout, Placed};

type Read = fn(&Files, &str) -> Result<Layout, Diagnostic>;

/// Each tool's settings file, in the order in which they are looked for.
const READERS: [(&str, Read); 5] = [
    ("book.toml", mdbook::read),
    ("mkdocs.yml", mkdocs::read),
    ("mkdocs.yaml", mkdocs::read),
    ("_quarto.yml", quarto::read),
    ("_quarto.yaml", quarto::read),
];

const OUR_SETTINGS: [&str; 2] = ["content/site.toml", "walecki.toml"];

pub fn layout(files: &Files) -> Result<Layout, Error> {
    let mut layout = if paper::is_paper(files) { paper::pageless() } else { choose(files)? };
    let pages = layout.pages();
    if !files.is_folder(pages) {
        let message = format!("there is no folder of pages {}", files.name(pages));
        let hint = "if it is above the project's folder, pass --root";
        return Err(Refusal::call(message).hint(hint).into());
    }
    layout.read_settings(files)?;
    Ok(layout)
}

/// A file that shows that the folder already holds a site. A README alone does not.
pub fn existing_site(files: &Files) -> Option<String> {
    let names = READERS.iter().map(|(name, _)| *name).chain(["walecki.toml", "index.md"]);
    let settings = names.filter(|name| files.exists(name)).map(String::from);
    let pages = ["content", "docs"].map(|folder| files.stems(folder, &["md", "markdown", "qmd"]));
    let other = || plain::other_tool(files, "").map(|(path, _)| path);
    settings.chain(pages.into_iter().flatten().map(|(_, path)| path)).next().or_else(other)
}

/// Another tool's settings may exclude pages, so they are never silently ignored.
fn choose(files: &Files) -> Result<Layout, Error> {
    let has_content = files.is_folder("content");
    let mut readers = READERS.iter().filter(|(name, _)| files.exists(name));
    if let Some(chosen) = our_setting(files, "layout") {
        return match (chosen.text(""), readers.find(|(name, _)| chosen.text("") == Some(name))) {
            (_, Some((name, read))) => Ok(read(files, name)?),
            (Some("content"), _) => Ok(plain::native(files)),
            _ => Err(chosen.error("`layout` must be \"content\", or a settings file that the project has, such as \"mkdocs.yml\"").into()),
        };
    }
    let mut others = readers.map(|(name, read)| (name, read(files, name))).peekable();
    let Some(&(name, _)) = others.peek() else {
        if has_content {
            return Ok(plain::native(files));
        }
        let layout = plain::read(files).ok_or_else(|| no_pages(files))?;
        return enclosing_project(files).map_or(Ok(layout), |refusal| Err(refusal.into()));
    };
    for (_, other) in others {
        // Settings that cannot be read may name content/ too.
        let other = other?;
        if !has_content || other.pages().starts_with("content/") {
            return Ok(other);
        }
    }
    if files.is_file("content/site.toml") {
        return Ok(plain::native(files));
    }
    let message = format!(
        "the project has both content/ and {name}, so it is not clear which pages to publish"
    );
    let hint = format!(
        "to follow {name}, put `layout = \"{name}\"` in walecki.toml. To publish all of content/, add content/site.toml, which may be empty"
    );
    Err(Refusal::call(message).hint(hint).into())
}

/// An error if a folder with no settings holds the pages of a project above it, as `docs/` does.
/// Building it alone would ignore what that project excludes.
fn enclosing_project(files: &Files) -> Option<Refusal> {
    let root = files.root().canonicalize().ok().filter(|_| !files.exists("walecki.toml"))?;
    let (folder, name) = root.ancestors().skip(1).find_map(|folder| {
        let above = Files::open(folder, None).ok()?;
        let names = READERS.iter().map(|(name, _)| *name).chain(OUR_SETTINGS);
        let name = names.map(String::from).find(|name| above.is_file(name));
        let name = name.or_else(|| Some(plain::other_tool(&above, "")?.0))?;
        let holds_root = |layout: Layout| {
            let sources = layout.files(&above).page_sources().collect::<Vec<_>>();
            let mut real = sources.iter().filter_map(|path| folder.join(path).canonicalize().ok());
            layout.extent == Extent::Site && real.any(|pages| root.starts_with(pages))
        };
        // A tool's settings that cannot be read may name this folder too.
        let is_tool = READERS.iter().any(|(known, _)| *known == name);
        layout(&above).map_or(is_tool, holds_root).then_some((folder, name))
    })?;
    let message = format!(
        "this folder may hold pages of the project in {}, whose {name} may keep some of them private",
        folder.display()
    );
    Some(Refusal::call(message).hint(
        "run walecki in that folder. To publish this one by itself, add a walecki.toml here, which may be empty",
    ))
}

/// Errors in our settings are reported later, when they are read in full.
fn our_setting(files: &Files, key: &str) -> Option<Setting> {
    let path = OUR_SETTINGS.into_iter().find(|path| files.is_file(path))?;
    Setting::toml(&files.source(path).ok()?).ok()?.get(key).cloned()
}

/// A script that the project lacks is usually one that its own build would have fetched.
fn add_script(layout: &mut Layout, files: &Files, script: Placed, path: &str) {
    let read = || files.read(address::split_suffix(path).0);
    let message = match (!address::is_url(&script.text)).then(read) {
        Some(Err(_)) => format!("there is no script {}", script.text),
        Some(Ok(code)) if code.contains("document$.") => {
            format!("the script {} needs Material's theme, and is not added", script.text)
        }
        _ => return layout.config.options.scripts.push(script),
    };
    layout.diagnostics.push(script.error(message).warning());
}

fn no_pages(files: &Files) -> Refusal {
    let folder = files.root().display();
    let message = match plain::other_tool(files, "") {
        Some((_, tool)) => {
            format!("{folder} has no Markdown pages; {tool} projects are not supported")
        }
        None => format!("{folder} has no folder named content, and no other pages"),
    };
    let paper = files.names("").into_iter().find(|name| crate::manuscript::is_latex(name));
    Refusal::call(message).hint(match paper {
        Some(paper) => format!("to work on a paper, name it, as in `walecki check {paper}`"),
        None => "pages go in content/, or where book.toml, mkdocs.yml or _quarto.yml says, or in \
            docs/; `walecki new DIR` starts a project"
            .into(),
    })
}

fn object(setting: &Setting) -> Map<String, Value> {
    setting.table("").iter().map(|(key, value)| (key.clone(), value.json())).collect()
}

/// Merges one page's or folder's metadata into another's. Tables merge, and lists are joined.
fn merge(base: &mut Map<String, Value>, over: &Map<String, Value>) {
    for (key, value) in over {
        match (base.get_mut(key), value) {
            (Some(Value::Object(base)), Value::Object(over)) => merge(base, over),
            (Some(Value::Array(base)), Value::Array(over)) => {
                let new: Vec<_> =
                    over.iter().filter(|item| !base.contains(item)).cloned().collect();
                base.extend(new)
            }
            _ => drop(base.insert(key.clone(), value.clone())),
        }
    }
}

/// Whether inherited metadata makes a draft. Whatever is not plainly `false` does.
fn is_draft(metadata: &Map<String, Value>) -> bool {
    metadata.get("draft").is_some_and(|draft| !draft.is_null() && *draft != false)
}
