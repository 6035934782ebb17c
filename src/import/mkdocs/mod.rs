//! MkDocs: `mkdocs.yml`, with Material's settings and the plugins for navigation and redirects.

mod nav;

use super::{formulas, object};
use crate::diagnostic::Diagnostic;
use crate::files::address::is_web;
use crate::files::setting::Setting;
use crate::files::{Files, address};
use crate::markdown::Tool;
use crate::project::{Layout, Placed};
use nav::Navigation;

/// The plugins whose work is done here too, or that change no page. The pages name each macro that
/// is not carried out.
const PLUGINS: [&str; 9] = [
    "search",
    "literate-nav",
    "section-index",
    "redirects",
    "exclude",
    "rss",
    "macros",
    "minify",
    "offline",
];
/// The same of Markdown's extensions, without the `pymdownx.` or `markdown.extensions.`
const EXTENSIONS: &str = "abbr admonition arithmatex attr_list betterem blocks caret codehilite \
    def_list details emoji extra fenced_code footnotes highlight inlinehilite keys magiclink mark md_in_html \
    meta nl2br sane_lists superfences tabbed tables tasklist tilde toc";
/// The themes that are known to set no formulas.
const THEMES: [&str; 3] = ["mkdocs", "readthedocs", "material"];
/// The most files that inherit from each other, or that hold the navigation of nested folders.
const DEEPEST: usize = 16;

pub fn read(files: &Files, name: &str) -> Result<Layout, Diagnostic> {
    let settings = inherited(files, name, 0)?;
    let mut layout = Layout::new(Tool::MkDocs, settings.text("docs_dir").unwrap_or("docs"));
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
    options.exclude.push("/templates/".into());
    for key in ["exclude_docs", "draft_docs"] {
        let lines = settings.list(key).iter().filter_map(|own| own.text("")).flat_map(str::lines);
        options.exclude.extend(lines.map(|line| line.split(" #").next().unwrap_or(line).into()));
    }

    read_plugins(&settings, &mut layout);
    read_extensions(files, &settings, &mut layout);
    read_theme(files, &settings, &mut layout);
    layout.contents = Some(Navigation::new(files, &settings, layout.pages()).read()?);
    layout.dialect.variables = settings.get("extra").map(object).unwrap_or_default();
    layout.dialect.plain_dollars = !has_formulas(files, &settings, &layout);
    layout.dialect.settings = object(&settings);
    Ok(layout)
}

fn inherited(files: &Files, path: &str, depth: usize) -> Result<Setting, Diagnostic> {
    let mut settings = Setting::yaml(&files.source(path)?)?;
    if let Some(base) = Placed::at(&settings, "INHERIT") {
        if depth == DEEPEST {
            return Err(base.error("these files inherit from each other in a circle"));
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

/// Plugins and extensions are a table, or a list of names and of tables with one key.
fn named<'a>(
    settings: &'a Setting,
    key: &str,
) -> impl Iterator<Item = (&'a str, &'a Setting)> + use<'a> {
    let all = settings.list(key).iter().flat_map(|item| {
        let keyed = item.table("").iter().map(|(name, own)| (name.as_str(), own));
        item.text("").map(|name| (name, item)).into_iter().chain(keyed)
    });
    let enabled = all.filter(|(_, own)| own.flag("enabled") != Some(false));
    enabled.map(|(name, own)| (name.trim_start_matches("material/"), own))
}

fn read_plugins(settings: &Setting, layout: &mut Layout) {
    for (name, plugin) in named(settings, "plugins") {
        layout.dialect.extensions.insert(name.into());
        let options = &mut layout.config.options;
        match name {
            "redirects" => {
                for (old, new) in plugin.table("redirect_maps") {
                    options.redirects.extend(Placed::of(new).map(|new| (old.clone(), new)));
                }
            }
            "exclude" => {
                // There `*` also matches `/`.
                for glob in plugin.list("glob").iter().filter_map(|glob| glob.text("")) {
                    options.exclude.extend([glob.into(), glob.replacen('*', "**/*", 1)]);
                }
                if let Some(regex) = plugin.get("regex") {
                    let error = regex.error("exclusions by regular expression are not read");
                    layout.diagnostics.push(error.hint("write them under `glob`").fatal());
                }
            }
            _ if PLUGINS.contains(&name) => {}
            _ => layout.lacks(plugin, format!("the plugin `{name}` is not run")),
        }
    }
    for hook in settings.list("hooks") {
        layout.lacks(hook, format!("the hook {} is not run", hook.text("").unwrap_or_default()));
    }
}

fn read_extensions(files: &Files, settings: &Setting, layout: &mut Layout) {
    layout.dialect.straight_punctuation = true;
    for (name, extension) in named(settings, "markdown_extensions") {
        let name = name.trim_start_matches("markdown.extensions.");
        let (short, dialect) = (
            name.trim_start_matches("pymdownx.").split('.').next().unwrap_or(name),
            &mut layout.dialect,
        );
        dialect.extensions.insert(name.into());
        match short {
            "smarty" => dialect.straight_punctuation = false,
            "arithmatex" => dialect.spaced_dollars = extension.flag("smart_dollar") == Some(false),
            "snippets" => read_snippets(files, extension, layout),
            _ if EXTENSIONS.split_whitespace().any(|known| known == short) => {}
            _ => layout.lacks(extension, format!("the extension `{name}` is not carried out")),
        }
    }
}

fn read_snippets(files: &Files, extension: &Setting, layout: &mut Layout) {
    let folders = extension.list("base_path").iter().filter_map(|own| own.text(""));
    let folders: Vec<_> = folders.map(|folder| address::climb("", &format!("{folder}/"))).collect();
    for snippet in extension.list("auto_append") {
        let name = snippet.text("").unwrap_or_default();
        let file = name.split(':').next().unwrap_or(name);
        let is_in = |folder: &str| files.is_file(&address::climb("", &format!("{folder}{file}")));
        if folders.iter().any(|folder| is_in(folder)) || (folders.is_empty() && is_in("")) {
            layout.dialect.appended_snippets.push(name.into());
        } else {
            layout.lacks(snippet, format!("the project has no {name} to append to the pages"));
        }
    }
    layout.dialect.snippet_folders = folders;
    layout.dialect.dedents_snippets = extension.flag("dedent_subsections") == Some(true);
}

/// The site's own scripts are already among the layout's files of macros.
fn has_formulas(files: &Files, settings: &Setting, layout: &Layout) -> bool {
    let named =
        ["markdown_extensions", "plugins", "hooks", "extra_javascript", "extra_css", "theme"];
    let theme = settings.text("theme").or(settings.text("theme.name"));
    theme.is_some_and(|theme| !THEMES.contains(&theme))
        || formulas::in_settings(settings, &named)
        || layout.config.macro_files.iter().any(|path| formulas::in_script(files, path))
        || settings.text("theme.custom_dir").is_some_and(|own| formulas::in_theme(files, own))
}

fn read_theme(files: &Files, settings: &Setting, layout: &mut Layout) {
    if let Some(folder) = Placed::at(settings, "theme.custom_dir") {
        let error = folder.error(format!("the templates in {} are not read", folder.text));
        layout.diagnostics.push(error.hint("ours go in templates/, beside walecki.toml").warning());
        let folder = layout.beside_settings(folder).text;
        layout.skipped.push(format!("/{folder}"));
        // The theme's own files are published beside the pages.
        let (pages, options) = (&layout.dialect.pages, &mut layout.config.options);
        for path in options.logo.iter_mut().chain(&mut options.icon).chain(&mut options.css) {
            let own = format!("{folder}/{}", path.text);
            if !files.exists(&format!("{pages}{}", path.text))
                && files.exists(&format!("{pages}{own}"))
            {
                path.text = own;
            }
        }
    }
    for script in settings.list("extra_javascript") {
        let name = script.text("").or(script.text("path")).unwrap_or_default();
        let path = Some(format!("{}{name}", layout.pages())).filter(|_| !address::is_url(name));
        let text = path.as_ref().and_then(|path| files.read(path).ok()).unwrap_or_default();
        layout.config.macro_files.extend(path);
        // Formulas are set by the build, which takes the macros from their settings.
        let is_for_formulas = text.contains("window.MathJax")
            || ["mathjax", "katex", "polyfill"].iter().any(|own| name.to_lowercase().contains(own));
        if !is_for_formulas {
            layout.lacks(script, format!("the script {name} is not added to the pages"));
        }
    }
}
