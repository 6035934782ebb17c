//! MkDocs: `mkdocs.yml`, with Material's settings and the plugins for navigation and redirects.

mod blog;
mod extensions;
mod front;
mod hooks;
mod inline;
mod jinja;
mod nav;
mod page;
mod plugins;
mod snippets;

use std::sync::Arc;

use super::unsupported::may_hide;
use super::{add_script, formulas, object, text};
use crate::diagnostic::{Diagnostic, Location};
use crate::files::Patterns;
use crate::files::address::is_web;
use crate::files::setting::Setting;
use crate::files::{Files, address};
use crate::markdown::Anchors;
use crate::project::Conventions;
use crate::project::{Layout, Placed};
use nav::Navigation;
use page::MkDocs;
use plugins::named;

/// The themes that are known to set no formulas.
const THEMES: [&str; 3] = ["mkdocs", "readthedocs", "material"];
/// The most files that inherit from each other, or that hold the navigation of nested folders.
const DEEPEST: usize = 16;

pub fn read(files: &Files, name: &str) -> Result<Layout, Diagnostic> {
    let settings = inherited(files, name, 0)?;
    let conventions = Conventions {
        index_names: &["index", "readme"],
        index_hides: true,
        spells_out_names: true,
        ..Conventions::default()
    };
    let mut layout = Layout::new(
        settings.text("docs_dir").unwrap_or("docs"),
        Arc::new(MkDocs::default()),
        conventions,
    );
    layout.dialect = text::dialect(Anchors::GitHub);
    layout.dialect.item_attributes = true;
    layout.dialect.note_anchors = Some("fn:");
    let text = |path| settings.text(path).unwrap_or_default().to_owned();
    let config = &mut layout.config;
    (config.title, config.description) = (text("site_name"), text("site_description"));
    config.author = text("site_author");
    config.language = settings.text("theme.language").map_or(text("theme.locale"), String::from);
    config.language = config.language.replace('_', "-");

    let options = &mut config.options;
    options.url = Placed::at(&settings, "site_url");
    options.folder_addresses = settings.flag("use_directory_urls").unwrap_or(true);
    options.logo = Placed::at(&settings, "theme.logo");
    options.icon = Placed::at(&settings, "theme.favicon");
    options.css = settings.list("extra_css").iter().filter_map(Placed::of).collect();
    options.repository = settings.text("repo_url").filter(|url| is_web(url)).map(String::from);
    options.edit = edit(&settings).filter(|url| is_web(url));
    options.footer = settings.text("copyright").map(String::from);

    let mut pages = MkDocs {
        variables: settings.get("extra").map(object).unwrap_or_default(),
        settings: object(&settings),
        unlisted: Patterns::new(lines(&settings, "not_in_nav")),
        ..MkDocs::default()
    };
    read_exclusions(files, &settings, &mut layout);
    plugins::read(files, &settings, &mut layout, &mut pages);
    extensions::read(files, &settings, &mut layout, &mut pages);
    read_theme(files, &settings, &mut layout);
    layout.contents = Some(Navigation::new(files, &settings, layout.pages()).read()?);
    layout.dialect.plain_dollars = !has_formulas(files, &settings, &layout);
    layout.importer = Arc::new(pages);
    Ok(layout)
}

/// A pattern may end in a comment. That is not cut from an exception, which would then apply.
fn lines<'a>(settings: &'a Setting, key: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let lines = settings.texts(key).flat_map(str::lines);
    lines.map(|line| line.split(" #").next().filter(|_| !line.starts_with('!')).unwrap_or(line))
}

/// The two lists are matched apart, so an exception in one undoes nothing in the other.
fn read_exclusions(files: &Files, settings: &Setting, layout: &mut Layout) {
    layout
        .exclude(Patterns::new(["/templates/"].into_iter().chain(lines(settings, "exclude_docs"))));
    layout.exclude(Patterns::new(lines(settings, "draft_docs")));
    for key in ["exclude_docs", "draft_docs"] {
        if let Some(setting) = settings.get(key).filter(|setting| is_from_environment(setting)) {
            let message =
                format!("`{key}` is set by an environment variable, which walecki does not read");
            layout.diagnostics.push(may_hide(files, Location::Span(setting.span.clone()), message));
        }
    }
}

fn is_from_environment(setting: &Setting) -> bool {
    let after_key = &setting.span.source().text[setting.span.range().end..];
    after_key.trim_start_matches([':', ' ', '\n']).starts_with("!ENV")
}

fn inherited(files: &Files, path: &str, depth: usize) -> Result<Setting, Diagnostic> {
    let mut settings = Setting::yaml(&files.source(path)?)?;
    if let Some(base) = Placed::at(&settings, "INHERIT") {
        if depth == DEEPEST {
            return Err(base.error("`INHERIT` forms a cycle"));
        }
        let path = format!("{}{}", address::split(path).0, base.text);
        settings.inherit(inherited(files, &path, depth + 1)?);
    }
    Ok(settings)
}

fn edit(settings: &Setting) -> Option<String> {
    let repository = settings.text("repo_url").unwrap_or_default().trim_end_matches('/');
    let usual = [
        ("github.com", "edit/master"),
        ("gitlab.com", "edit/master"),
        ("bitbucket.org", "src/default"),
    ];
    let usual = usual.iter().find(|(host, _)| repository.contains(host));
    let template = match (settings.text("edit_uri_template"), settings.get("edit_uri")) {
        (Some(template), _) => template.replace("{path!q}", "{path}"),
        (None, Some(uri)) => format!("{}/{{path}}", Placed::of(uri)?.text.trim_end_matches('/')),
        (None, None) => format!("{}/docs/{{path}}", usual?.1),
    };
    Some(match template.chars().next() {
        _ if is_web(&template) => template,
        Some('?' | '#') => format!("{repository}{template}"),
        Some('/') => repository.split('/').take(3).collect::<Vec<_>>().join("/") + &template,
        _ => format!("{repository}/{template}"),
    })
}

/// The site's own scripts are already among the layout's files of macros.
fn has_formulas(files: &Files, settings: &Setting, layout: &Layout) -> bool {
    let named =
        ["markdown_extensions", "plugins", "hooks", "extra_javascript", "extra_css", "theme"];
    let theme = settings.text("theme").or(settings.text("theme.name"));
    theme.is_some_and(|theme| !THEMES.contains(&theme))
        || formulas::in_settings(settings, &named)
        || layout.config.macro_files.iter().any(|path| formulas::in_script(files, path))
        || settings.text("theme.custom_dir").is_some_and(|folder| formulas::in_theme(files, folder))
}

fn read_theme(files: &Files, settings: &Setting, layout: &mut Layout) {
    if let Some(folder) = Placed::at(settings, "theme.custom_dir") {
        let error = folder.error(format!("the templates in {} are not supported", folder.text));
        layout.diagnostics.push(
            error
                .hint("to change the design, put Tera templates in templates/, beside walecki.toml")
                .warning(),
        );
        let folder = layout.beside_settings(folder).text;
        layout.skipped.add(Patterns::glob(&folder));
        // The theme's own files are published beside the pages.
        let (pages, options) = (layout.pages().to_owned(), &mut layout.config.options);
        for path in options.logo.iter_mut().chain(&mut options.icon).chain(&mut options.css) {
            let in_theme = format!("{folder}/{}", path.text);
            if !files.exists(&format!("{pages}{}", path.text))
                && files.exists(&format!("{pages}{in_theme}"))
            {
                path.text = in_theme;
            }
        }
    }
    for script in settings.list("extra_javascript") {
        let Some(script) = Placed::of(script).or_else(|| Placed::at(script, "path")) else {
            continue;
        };
        let path = format!("{}{}", layout.pages(), address::split_suffix(&script.text).0);
        // Formulas are set by the build, which takes the macros from their settings.
        if !address::is_url(&script.text) && files.is_file(&path) {
            layout.config.macro_files.push(path.clone());
        }
        if !formulas::is_typesetter(files, &script.text, &path) {
            add_script(layout, files, script, &path);
        }
    }
}
