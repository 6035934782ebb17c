//! A page's metadata, as Quarto puts it together: the project's, each folder's `_metadata.yml` from
//! the top down, the page's own, and that of its `metadata-files`.

use itertools::Itertools;
use serde_json::{Map, Value};

use super::settings::{extension, with_included};
use crate::diagnostic::{Code, Diagnostic, Location};
use crate::files::setting::Setting;
use crate::files::{Files, address};
use crate::import::unsupported::may_hide;
use crate::import::{merge, object};
use crate::markdown::front::each;
use crate::markdown::{Conditions, is_name_character};

/// How a Lua filter removes what it is given.
const REMOVALS: [&str; 8] = [
    "return{}",
    "content={}",
    "pandoc.Null",
    "returnpandoc.List()",
    "returnpandoc.Blocks({})",
    "returnpandoc.Blocks{}",
    "blocks:remove(",
    "content:remove(",
];

/// `all` starts as the project's.
pub fn of_page(
    mut all: Conditions,
    path: &str,
    front: &Map<String, Value>,
    files: &Files,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Conditions, Diagnostic> {
    let mut add_file = |values, folder: &str, file: &str| {
        warnings.extend(add(&mut all, values, folder, files, Location::File(files.name(file))))
    };
    let page_folder = address::split(path).0;
    let folders = path
        .match_indices('/')
        .map(|(at, _)| &path[..=at])
        .chain(page_folder.is_empty().then_some(""));
    for folder in folders {
        let names =
            ["_metadata.yml", "_metadata.yaml"].map(|name| (name, format!("{folder}{name}")));
        if let Some((name, file)) = names.iter().find(|(_, file)| files.is_file(file)) {
            add_file(object(&with_included(files, folder, name)?), folder, file);
        }
    }
    add_file(front.clone(), page_folder, path);
    let named = ["metadata-file", "metadata-files"].iter().flat_map(|key| each(front.get(*key)));
    for file in named
        .filter_map(Value::as_str)
        .map(|name| address::climb(page_folder, name))
        .filter(|file| files.exists(file))
    {
        add_file(object(&Setting::yaml(&files.source(&file)?)?), page_folder, &file);
    }
    all.hidden_classes.push("hidden".into());
    // A speaker's notes are not for the audience.
    all.hidden_classes.extend(
        all.formats
            .iter()
            .any(|format| ["revealjs", "beamer", "pptx"].contains(&format.as_str()))
            .then(|| "notes".into()),
    );
    Ok(all)
}

/// Merges the metadata of a file in `folder` into `all`. Returns a diagnostic at `location` for each filter.
pub fn add(
    all: &mut Conditions,
    mut values: Map<String, Value>,
    folder: &str,
    files: &Files,
    location: Location,
) -> Vec<Diagnostic> {
    let formats = match values.get("format") {
        Some(Value::Object(table)) => table.keys().map(String::as_str).collect(),
        other => each(other).iter().filter_map(Value::as_str).collect_vec(),
    };
    // An extension's format is named after the one that it builds on, as `acm-pdf` is.
    let base = |name: &str| {
        name.split('+')
            .next()
            .and_then(|format| format.rsplit('-').next())
            .unwrap_or(name)
            .to_owned()
    };
    if let Some(&name) = formats.iter().find(|name| base(name) == "html").or(formats.first()) {
        let also: &[&str] = match base(name).as_str() {
            "html" | "html4" | "html5" | "revealjs" | "dashboard" => &["html", "html:js"],
            "pdf" | "latex" | "beamer" => &["pdf", "latex"],
            "gfm" | "commonmark" | "md" => &["markdown"],
            _ => &[],
        };
        all.formats = also.iter().map(|format| (*format).into()).chain([base(name)]).collect();
        let options = values["format"][name].as_object().cloned().unwrap_or_default();
        merge(&mut values, &options);
    }
    let filters = each(values.get("filters"))
        .iter()
        .filter_map(|filter| filter.as_str().or(filter["path"].as_str()));
    let filters = filters.filter(|name| !["quarto", "citeproc"].contains(name));
    let check = |name: &str| {
        let message = format!("the filter {name} is not run");
        let Some(classes) = removed_classes(files, folder, name) else {
            return may_hide(files, location.clone(), message + ", and it may hide text");
        };
        let message = match classes.iter().map(|class| format!("`{class}`")).join(", ") {
            list if list.is_empty() => message,
            list => format!(
                "{message}. It may remove blocks of the class {list}, so those are left out"
            ),
        };
        all.hidden_classes.extend(classes);
        Diagnostic::new(Code::Unsupported, location.clone(), message).warning()
    };
    let diagnostics = filters.map(check).collect();
    merge(&mut all.metadata, &values);
    diagnostics
}

/// The classes of the blocks that a Lua filter may remove. `None` if the filter cannot be read, or
/// removes something without testing for a class.
fn removed_classes(files: &Files, folder: &str, name: &str) -> Option<Vec<String>> {
    let paths = match extension(files, name) {
        Some(folder) => files.stems(&folder, &["lua"]).into_iter().map(|(_, path)| path).collect(),
        None => vec![address::climb(folder, name)],
    };
    paths.first().filter(|path| path.ends_with(".lua"))?;
    let mut classes = Vec::new();
    for path in paths {
        let code = files.read(&path).ok()?;
        let packed: String = code.split_whitespace().collect();
        if REMOVALS.iter().any(|sign| packed.contains(sign)) {
            let tests = code.lines().filter_map(|line| Some(line.split_once("classes")?.1));
            let tests = tests
                .filter(|rest| ["includes", "find", "=="].iter().any(|sign| rest.contains(sign)));
            let quoted = tests.flat_map(|rest| rest.split(['"', '\'']).skip(1).step_by(2));
            let mut tested = quoted.filter(|class| class.chars().all(is_name_character)).peekable();
            tested.peek()?;
            classes.extend(tested.map(String::from));
        }
    }
    Some(classes.into_iter().unique().collect())
}
