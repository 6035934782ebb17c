//! Whether anything in another tool's site may set formulas. In doubt it does, so none is lost.

use crate::files::Files;
use crate::files::setting::Setting;
use crate::markdown::names_typesetter;

/// How many levels of a theme's folders are looked through.
const DEEPEST: usize = 4;

/// Whether one of these settings names an extension, a plugin or a file for formulas.
pub fn in_settings(settings: &Setting, paths: &[&str]) -> bool {
    paths.iter().filter_map(|path| settings.get(path)).any(|setting| {
        let text = setting.json().to_string().to_ascii_lowercase();
        names_typesetter(&text)
            || ["math", "arithmatex", "latex", "typst"].iter().any(|word| text.contains(word))
    })
}

pub fn in_script(files: &Files, path: &str) -> bool {
    files.read(path).is_ok_and(|text| names_typesetter(&text))
}

pub fn in_theme(files: &Files, folder: &str) -> bool {
    in_folder(files, folder.trim_end_matches('/'), DEEPEST)
}

fn in_folder(files: &Files, folder: &str, levels: usize) -> bool {
    files.names(folder).iter().any(|name| {
        let path = format!("{folder}/{name}");
        match [".html", ".hbs", ".js"].iter().any(|end| name.ends_with(end)) {
            true => in_script(files, &path),
            false => levels > 1 && files.is_folder(&path) && in_folder(files, &path, levels - 1),
        }
    })
}
