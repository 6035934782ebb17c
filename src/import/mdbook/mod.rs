//! mdBook: `book.toml`, and `SUMMARY.md` in its `src`.

mod page;

use std::sync::Arc;

use itertools::Itertools;

use super::unsupported::{is_harmless, not_run};
use super::{formulas, text};
use crate::diagnostic::{Code, Diagnostic};
use crate::files::Patterns;
use crate::files::address::is_web;
use crate::files::setting::Setting;
use crate::files::{Files, address};
use crate::markdown::Anchors;
use crate::project::Conventions;
use crate::project::contents::{self, Entry, Numbering};
use crate::project::{Layout, Placed};
use page::MdBook;

/// The preprocessors whose work is done here too.
const PREPROCESSORS: [&str; 5] = ["links", "index", "katex", "alerts", "mermaid"];
/// Words after a fence with which rustdoc says how Rust is tested.
const TESTING: [&str; 5] = ["ignore", "no_run", "should_panic", "compile_fail", "noplayground"];

pub fn read(files: &Files, name: &str) -> Result<Layout, Diagnostic> {
    let settings = Setting::toml(&files.source(name)?)?;
    let chapters = settings.table("output.html.search.chapter").iter();
    let searched = chapters
        .filter_map(|(path, chapter)| Some((path.clone(), chapter.flag("enable")?)))
        .collect();
    let conventions = Conventions {
        index_names: &["index", "readme"],
        rewritten_links: true,
        ..Conventions::default()
    };
    let pages = settings.text("book.src").unwrap_or("src");
    let mut layout = Layout::new(pages, Arc::new(MdBook { searched }), conventions);
    layout.dialect = text::dialect(Anchors::GitHub);
    layout.dialect.fence_flags = &TESTING;
    layout.dialect.hidden_lines.insert("rust".into(), "#".into());
    let mut entries = contents::summary(&files.source(&format!("{}SUMMARY.md", layout.pages()))?);
    if settings.flag("output.html.no-section-label") == Some(true) {
        unnumber(&mut entries);
    }
    (layout.contents, layout.only_listed) = (Some(entries), true);
    if layout.pages().is_empty() {
        layout.resources = Some(Vec::new());
    }
    if let Some(built) =
        settings.text("build.build-dir").and_then(|folder| folder.strip_prefix(layout.pages()))
    {
        layout.skipped = Patterns::glob(built);
    }

    let text = |path| settings.text(path).unwrap_or_default().to_owned();
    let config = &mut layout.config;
    (config.title, config.description) = (text("book.title"), text("book.description"));
    config.language = text("book.language");
    config.author = settings.texts("book.authors").join(", ");
    config.macro_files.extend(settings.text("preprocessor.katex.macros").map(String::from));
    // A book is often one of several on its host, and links to the others' pages.
    config.options.allow_links.push("../".into());

    for (key, preprocessor) in settings.table("preprocessor") {
        // The command, not the key, says which program it is.
        let program = preprocessor.text("command").and_then(|command| command.split(' ').next());
        let name =
            program.map_or(&**key, |path| address::split(path).1.trim_start_matches("mdbook-"));
        layout.dialect.spaced_dollars |= name == "katex";
        if !PREPROCESSORS.contains(&name) {
            let what = format!("the preprocessor `{key}`");
            not_run(&mut layout, files, preprocessor, &what, !is_harmless(name));
        }
    }
    for (name, backend) in settings.table("output").iter().filter(|(name, _)| name != "html") {
        layout.warn(backend, format!("the backend `{name}` is not run"));
    }
    if let Some(html) = settings.get("output.html") {
        read_html(files, html, &mut layout);
    }
    read_theme(files, &settings, &mut layout);
    layout.dialect.plain_dollars = !has_formulas(files, &settings);
    Ok(layout)
}

fn has_formulas(files: &Files, settings: &Setting) -> bool {
    let named = ["preprocessor", "output.html.additional-js", "output.html.additional-css"];
    let mut scripts = settings.texts("output.html.additional-js");
    settings.flag("output.html.mathjax-support") == Some(true)
        || formulas::in_settings(settings, &named)
        || scripts.any(|path| formulas::in_script(files, path))
        || formulas::in_theme(files, settings.text("output.html.theme").unwrap_or("theme"))
}

fn read_html(files: &Files, html: &Setting, layout: &mut Layout) {
    let css = html.list("additional-css").iter().filter_map(Placed::of);
    layout.config.options.css = css.map(|path| layout.beside_settings(path)).collect();
    let url = |path| html.text(path).filter(|url| is_web(url));
    // There `{path}` starts at the book's folder.
    let path = format!("{}{{path}}", layout.pages());
    let options = &mut layout.config.options;
    options.edit = url("edit-url-template").map(|url| url.replace("{path}", &path));
    options.repository = url("git-repository-url").map(String::from);
    options.url = Placed::at(html, "site-url").filter(|url| is_web(&url.text));
    for (old, new) in html.table("redirect") {
        let Some(mut link) = Placed::of(new) else { continue };
        // The link starts at the old address.
        if !address::is_url(&link.text) && !link.text.starts_with('/') {
            link.text.insert_str(0, address::split(old.trim_start_matches('/')).0);
        }
        layout.config.options.redirects.push((old.clone(), link));
    }
    for script in html.list("additional-js").iter().filter_map(Placed::of) {
        // The theme starts Mermaid itself, and the build sets formulas.
        if script.text.ends_with("mermaid-init.js")
            || formulas::is_typesetter(files, &script.text, &script.text)
        {
            continue;
        }
        let path = script.text.clone();
        super::add_script(layout, files, layout.beside_settings(script), &path);
    }
    let dialect = &mut layout.dialect;
    dialect.straight_punctuation = html.flag("smart-punctuation") == Some(false);
    dialect.doubled_backslashes = html.flag("mathjax-support") == Some(true);
    for (language, prefix) in html.table("code.hidelines") {
        dialect
            .hidden_lines
            .extend(prefix.text("").map(|prefix| (language.clone(), prefix.into())));
    }
}

/// Of a theme, only the icon is taken.
fn read_theme(files: &Files, settings: &Setting, layout: &mut Layout) {
    let folder = settings.text("output.html.theme").unwrap_or("theme");
    let names = files.names(folder);
    let icon = ["favicon.svg", "favicon.png"]
        .into_iter()
        .find(|icon| names.iter().any(|name| name == icon));
    let icon =
        icon.map(|icon| Placed { text: format!("{folder}/{icon}"), span: settings.span.clone() });
    layout.config.options.icon = icon.map(|icon| layout.beside_settings(icon));
    for name in names.iter().filter(|name| name.ends_with(".hbs")) {
        let message = "mdBook's templates are not supported";
        let warning =
            Diagnostic::in_file(Code::Unsupported, files.name(format!("{folder}/{name}")), message);
        layout.diagnostics.push(
            warning
                .hint("to change the design, put Tera templates in templates/, beside walecki.toml")
                .warning(),
        );
    }
}

fn unnumber(entries: &mut [Entry]) {
    for entry in entries {
        entry.numbering = Numbering::None;
        unnumber(&mut entry.children);
    }
}
