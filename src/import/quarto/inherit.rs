//! A page's metadata, as Quarto puts it together: the project's, each folder's `_metadata.yml` from
//! the top down, the page's own, and that of its `metadata-files`.

use itertools::Itertools;
use serde_json::{Map, Value};

use super::settings::{extension, with_included};
use crate::diagnostic::{Code, Diagnostic, Location};
use crate::files::setting::Setting;
use crate::files::{Files, address};
use crate::import::{merge, object};
use crate::markdown::Conditions;

/// How a Lua filter removes what it is given.
const REMOVALS: [&str; 5] = [
    "return{}",
    "pandoc.Null",
    "returnpandoc.List()",
    "returnpandoc.Blocks({})",
    "returnpandoc.Blocks{}",
];

pub fn lacking(place: Location, message: String) -> Diagnostic {
    Diagnostic::new(Code::Unsupported, place, message).warning()
}

/// `all` starts as the project's.
pub fn of_page(
    mut all: Conditions,
    path: &str,
    front: &Map<String, Value>,
    files: &Files,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Conditions, Diagnostic> {
    let mut add_file = |values, folder: &str, file: &str| {
        add(&mut all, values, folder, files, &mut |_, message| {
            warnings.push(lacking(Location::File(files.name(file)), message))
        })
    };
    let own = address::split(path).0;
    let folders =
        path.match_indices('/').map(|(at, _)| &path[..=at]).chain(own.is_empty().then_some(""));
    for folder in folders {
        let names =
            ["_metadata.yml", "_metadata.yaml"].map(|name| (name, format!("{folder}{name}")));
        if let Some((name, file)) = names.iter().find(|(_, file)| files.is_file(file)) {
            add_file(object(&with_included(files, folder, name)?), folder, file);
        }
    }
    add_file(front.clone(), own, path);
    let named = ["metadata-file", "metadata-files"].iter().flat_map(|key| each(front.get(*key)));
    for file in named
        .filter_map(Value::as_str)
        .map(|name| address::climb(own, name))
        .filter(|file| files.exists(file))
    {
        add_file(object(&Setting::yaml(&files.source(&file)?)?), own, &file);
    }
    all.hidden_classes.push("hidden".into());
    // A speaker's notes are not for the audience.
    all.hidden_classes.extend(
        all.formats
            .iter()
            .any(|own| ["revealjs", "beamer", "pptx"].contains(&own.as_str()))
            .then(|| "notes".into()),
    );
    Ok(all)
}

/// Lays the metadata of a file in `folder` over what is known. `warn` takes a key and a message.
pub fn add(
    all: &mut Conditions,
    mut values: Map<String, Value>,
    folder: &str,
    files: &Files,
    warn: &mut dyn FnMut(&str, String),
) {
    let formats = match values.get("format") {
        Some(Value::Object(table)) => table.keys().map(String::as_str).collect(),
        other => each(other).iter().filter_map(Value::as_str).collect_vec(),
    };
    // An extension's format is named after the one that it builds on, as `acm-pdf` is.
    let base = |name: &str| {
        name.split('+').next().and_then(|own| own.rsplit('-').next()).unwrap_or(name).to_owned()
    };
    if let Some(&name) = formats.iter().find(|name| base(name) == "html").or(formats.first()) {
        let also: &[&str] = match base(name).as_str() {
            "html" | "html4" | "html5" | "revealjs" | "dashboard" => &["html", "html:js"],
            "pdf" | "latex" | "beamer" => &["pdf", "latex"],
            "gfm" | "commonmark" | "md" => &["markdown"],
            _ => &[],
        };
        all.formats = also.iter().map(|own| (*own).into()).chain([base(name)]).collect();
        let options = values["format"][name].as_object().cloned().unwrap_or_default();
        merge(&mut values, &options);
    }
    let filters =
        each(values.get("filters")).iter().filter_map(|own| own.as_str().or(own["path"].as_str()));
    for name in filters.filter(|name| !["quarto", "citeproc"].contains(name)) {
        let classes = removed_classes(files, folder, name);
        warn(
            "filters",
            match classes.iter().map(|class| format!("`{class}`")).join(", ") {
                list if list.is_empty() => format!("this filter is not run: {name}"),
                list => format!(
                    "this filter is not run: {name}. It may remove blocks of the class {list}, so those are left out"
                ),
            },
        );
        all.hidden_classes.extend(classes);
    }
    merge(&mut all.metadata, &values);
}

/// The classes that a Lua filter looks for, if it removes anything.
fn removed_classes(files: &Files, folder: &str, name: &str) -> Vec<String> {
    let paths = match extension(files, name) {
        Some(folder) => files.stems(&folder, &["lua"]).into_iter().map(|(_, path)| path).collect(),
        None => vec![address::climb(folder, name)],
    };
    let removes = |text: &String| {
        let packed: String = text.split_whitespace().collect();
        REMOVALS.iter().any(|sign| packed.contains(sign))
    };
    let texts = paths.iter().filter_map(|path| files.read(path).ok()).filter(removes).collect_vec();
    let tests = texts
        .iter()
        .flat_map(|text| text.lines())
        .filter_map(|line| Some(line.split_once("classes")?.1));
    let tests =
        tests.filter(|rest| ["includes", "find", "=="].iter().any(|sign| rest.contains(sign)));
    let quoted = tests.flat_map(|rest| rest.split(['"', '\'']).skip(1).step_by(2));
    quoted
        .filter(|class| class.chars().all(crate::markdown::is_name_character))
        .map(String::from)
        .unique()
        .collect()
}

/// The items of a list. Any other value is a list of one.
pub fn each(value: Option<&Value>) -> &[Value] {
    match value {
        Some(Value::Array(items)) => items,
        other => other.map_or(&[], std::slice::from_ref),
    }
}
