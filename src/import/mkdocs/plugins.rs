//! MkDocs's plugins. None is run, but the work of some is done here too.

use super::blog::Blog;
use super::page::MkDocs;
use super::{hooks, is_from_environment};
use crate::files::setting::Setting;
use crate::files::{Files, Patterns};
use crate::import::{may_hide, not_run};
use crate::project::{Layout, Placed};

/// The plugins whose work is done elsewhere, or that change no page.
const KNOWN: [&str; 6] = ["search", "section-index", "rss", "minify", "offline", "group"];
/// The plugins that leave something out. The environment may turn them on.
const HIDING: [&str; 4] = ["exclude", "meta", "blog", "group"];

/// Plugins and extensions are a table, or a list of names and of tables with one key.
pub fn named<'a>(settings: &'a Setting, key: &str) -> Vec<(&'a str, &'a Setting)> {
    let mut all = Vec::new();
    for item in settings.list(key) {
        let keyed = item.table("").iter().map(|(name, own)| (name.as_str(), own));
        for (name, own) in item.text("").map(|name| (name, item)).into_iter().chain(keyed) {
            let name = name.trim_start_matches("material/");
            let may_be_on = own.get("enabled").is_some_and(is_from_environment)
                && (HIDING.contains(&name) || crate::import::is_hiding(name));
            if own.flag("enabled") != Some(false) || may_be_on {
                all.push((name, own));
                all.extend(if name == "group" { named(own, key) } else { Vec::new() });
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
                    layout
                        .config
                        .options
                        .redirects
                        .extend(Placed::of(new).map(|new| (old.clone(), new)));
                }
            }
            "exclude" => {
                let globs = plugin.list("glob").iter().filter_map(|glob| glob.text(""));
                let lines: Vec<String> = globs.flat_map(at_any_depth).collect();
                layout.exclude(Patterns::new(lines.iter().map(String::as_str)));
                if let Some(regex) = plugin.get("regex") {
                    may_hide(
                        layout,
                        files,
                        regex,
                        "exclusions by regular expression are not read".into(),
                    );
                }
            }
            "meta" => {
                let name = text("meta_file", ".meta.yml");
                layout.exclude(Patterns::new([name.as_str()]));
                pages.meta_file = Some(name);
            }
            "blog" => {
                let blog = Blog::new(plugin);
                layout.exclude(Patterns::glob(&blog.authors_file));
                pages.blogs.push(blog);
            }
            "tags" => pages.tags_file = Some(text("tags_file", "")),
            "macros" => pages.macros_folder = Some(text("include_dir", layout.pages())),
            "literate-nav" => layout.conventions.folder_links = true,
            "mkdocs-jupyter" => {
                layout.conventions.endings = &["ipynb"];
                let ignored = plugin.list("ignore").iter().filter_map(|glob| glob.text(""));
                layout.skipped.add(Patterns::new(ignored));
                pages.notebooks = Some(crate::import::object(plugin));
            }
            _ if KNOWN.contains(&name) => {}
            _ => not_run(layout, files, plugin, "plugin", name),
        }
    }
    for hook in settings.list("hooks") {
        let code = hook.text("").and_then(|path| files.read(path).ok()).unwrap_or_default();
        pages.hook_comments.extend(hooks::comment_starts(&code));
        layout.lacks(hook, format!("the hook {} is not run", hook.text("").unwrap_or_default()));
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
