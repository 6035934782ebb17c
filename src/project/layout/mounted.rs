//! Reads `[mounts]`. It comes before the other settings, as it says where files are.

use std::path::Path;

use crate::diagnostic::Diagnostic;
use crate::files::setting::{Setting, Value};
use crate::files::{Files, Mount, address, is_ignored};

const SPELLING: &str = "a mount is a line such as `manual = \"../docs\"` under [mounts]";

/// `files` knows the folder of pages, and no mount yet.
pub fn read(settings: &Setting, files: &Files) -> Result<Vec<Mount>, Diagnostic> {
    let Some(table) = settings.get("mounts") else { return Ok(Vec::new()) };
    if !matches!(table.value, Value::Table(_)) {
        return Err(table.error("`mounts` must be a table").hint(SPELLING));
    }
    let mut mounts = Vec::new();
    for (name, setting) in table.table("") {
        mounts.push(mount(name, setting, &mounts, files)?);
    }
    Ok(mounts)
}

fn mount(
    name: &str,
    setting: &Setting,
    earlier: &[Mount],
    files: &Files,
) -> Result<Mount, Diagnostic> {
    let wrong = |message: String, hint: &str| Err(setting.error(message).hint(hint));
    let name = name.trim_matches('/');
    if name.split('/').any(|part| matches!(part, "" | "." | "..") || is_ignored(part.as_ref())) {
        return wrong(format!("`{name}` cannot be a path in the site"), SPELLING);
    }
    let Some(typed) = setting.text("").filter(|typed| !Path::new(typed).has_root()) else {
        return wrong(format!("`{name}` must be a path from the folder of pages"), SPELLING);
    };
    let source = address::climb("", typed).trim_end_matches('/').to_owned();
    let (path, place) = (files.content(&source), files.content(name));
    if !files.is_folder(&path) && !files.is_file(&path) {
        let hint = "a path starts at the folder of pages; above the project, give --root";
        return wrong(format!("the project has no {}", address::climb("", &path)), hint);
    }
    if files.exists(&place) {
        return wrong(format!("{place} already exists at this mount's path"), "rename one of them");
    }
    let real = |source: &str| files.root().join(files.content(source)).canonicalize().ok();
    let shares_files =
        |other: &str| real(&source).zip(real(other)).is_some_and(|(a, b)| overlap(&a, &b));
    if shares_files("") {
        let hint = "mount a folder or file outside the folder of pages";
        return wrong(format!("{typed} contains the folder of pages, or is inside it"), hint);
    }
    let clashes =
        |other: &&Mount| shares_files(&other.source) || overlap(name.as_ref(), other.name.as_ref());
    if let Some(other) = earlier.iter().find(clashes) {
        let message = format!("the mounts `{name}` and `{}` overlap", other.name);
        return wrong(message, "give each its own files, and its own path in the site");
    }
    Ok(Mount { name: name.into(), source })
}

fn overlap(a: &Path, b: &Path) -> bool {
    a.starts_with(b) || b.starts_with(a)
}
