//! MkDocs's plugins. None is run, but the work of some is done here too.

use super::blog::Blog;
use super::page::MkDocs;
use super::{hooks, is_from_environment};
use crate::files::setting::Setting;
use crate::files::{Files, Patterns};
use crate::import::unsupported::{is_harmless, not_run};
use crate::project::{Layout, Placed};

/// The plugins that walecki replaces elsewhere, or that change no page.
const KNOWN: [&str; 6] = ["search", "section-index", "rss", "minify", "offline", "group"];

/// Plugins and extensions are a table, or a list of names and of tables with one key.
pub fn named<'a>(settings: &'a Setting, key: &str) -> Vec<(&'a str, &'a Setting)> {
    let mut all = Vec::new();
    for item in settings.list(key) {
        let keyed = item.table("").iter().map(|(name, options)| (name.as_str(), options));
        for (name, options) in item.text("").map(|name| (name, item)).into_iter().chain(keyed) {
            let name = name.trim_start_matches("material/");
            // `!ENV` may turn a plugin on, which matters if it hides something.
            let may_be_on =
                options.get("enabled").is_some_and(is_from_environment) && !is_harmless(name);
            if options.flag("enabled") != Some(false) || may_be_on {
                all.push((name, options));
                all.extend(if name == "group" { named(options, key) } else { Vec::new() });
            }
        }
    }
    all
}

pub fn read(files: &Files, settings: &Setting, layout: &mut Layout, pages: &mut MkDocs) {
    for (name, plugin) in named(settings, "plugins") {
        let text = |key, usual: &str| plugin.text(key).unwrap_or(usual).to_owned();
        match name {
            "redirects" => {
                for (old, new) in plugin.table("redirect_maps") {
                    let redirects = &mut layout.config.options.redirects;
                    redirects.extend(Placed::of(new).map(|new| (old.clone(), new)));
                }
            }
            "exclude" => {
                layout.exclude(Patterns::new(plugin.texts("glob").flat_map(at_any_depth)));
                if let Some(regex) = plugin.get("regex") {
                    not_run(layout, files, regex, "this regular expression", true);
                }
            }
            "meta" => {
                let name = text("meta_file", ".meta.yml");
                layout.exclude(Patterns::new([&name]));
                pages.meta_file = Some(name);
            }
            "blog" => {
                let blog = Blog::new(plugin);
                layout.exclude(Patterns::glob(&blog.authors_file));
                pages.blogs.push(blog);
            }
            "tags" => pages.tags_file = Some(text("tags_file", "")),
            "macros" => {
                pages.macros_folder = Some(text("include_dir", layout.pages()));
                let module = text("module_name", "main");
                for path in [format!("{module}.py"), format!("{module}/__init__.py")] {
                    if files.read(&path).is_ok_and(|code| hooks::can_hide(&code)) {
                        not_run(layout, files, plugin, &format!("the module {path}"), true);
                    }
                }
            }
            "mkdocs-simple-hooks" => {
                let can_hide =
                    plugin.table("hooks").iter().any(|(event, _)| !hooks::is_harmless(event));
                not_run(layout, files, plugin, &format!("the plugin `{name}`"), can_hide);
            }
            "literate-nav" => layout.conventions.folder_links = true,
            "mkdocs-jupyter" => {
                layout.conventions.endings = &["ipynb"];
                layout.skipped.add(Patterns::new(plugin.texts("ignore")));
                pages.notebooks = Some(crate::import::object(plugin));
            }
            _ if KNOWN.contains(&name) => {}
            _ => {
                not_run(layout, files, plugin, &format!("the plugin `{name}`"), !is_harmless(name))
            }
        }
    }
    for hook in settings.list("hooks") {
        let path = hook.text("").unwrap_or_default();
        let code = files.read(path).ok();
        pages.hook_comments.extend(code.iter().flat_map(|code| hooks::comment_starts(code)));
        let can_hide = code.is_none_or(|code| hooks::can_hide(&code));
        not_run(layout, files, hook, &format!("the hook {path}"), can_hide);
    }
}

/// To Python's `fnmatch`, `*` also matches `/`. These patterns match the same paths.
fn at_any_depth(glob: &str) -> Vec<String> {
    let mut parts = glob.split('*');
    let first = vec![parts.next().unwrap_or_default().to_owned()];
    parts.fold(first, |starts, part| {
        let stars = if starts.len() < 256 { &["*", "*/**/*"][..] } else { &["*"] };
        let longer = |start: &String| {
            stars
                .iter()
                .map(|star| format!("{}{star}{part}", start.trim_end_matches('*')))
                .collect::<Vec<_>>()
        };
        starts.iter().flat_map(longer).collect()
    })
}
