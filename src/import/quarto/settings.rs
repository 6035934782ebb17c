//! A project's settings, put together from all the files that Quarto reads.
//!
//! From the weakest on, these are: the extension that gives the project's type, `_quarto.yml`, its
//! `metadata-files`, the active profiles with the first one last, and `_quarto.yml.local`. Tables
//! merge and lists are joined, so a draft that any of them names is a draft.

use crate::diagnostic::{Code, Diagnostic, Location};
use crate::files::Files;
use crate::files::setting::{Setting, Value};

/// The settings, and the active profiles.
pub fn read(files: &Files, name: &str) -> Result<(Setting, Vec<String>), Diagnostic> {
    let mut settings = with_included(files, "", name)?;
    let folder = settings.text("project.type").and_then(|kind| extension(files, kind));
    if let Some(folder) = folder
        && let Some(base) = first(files, &[format!("{folder}/_extension.yml")])?
        && let Some(base) = base.get("contributes.project")
    {
        let overrides = std::mem::replace(&mut settings, base.clone());
        merge(&mut settings, overrides);
    }
    let local = first(files, &["_quarto.yml.local".into(), "_quarto.yaml.local".into()])?;
    let profiles = profiles(files, &settings, local.as_ref());
    for profile in profiles.iter().rev() {
        let overrides =
            first(files, &["yml", "yaml"].map(|ending| format!("_quarto-{profile}.{ending}")))?;
        overrides.into_iter().for_each(|overrides| merge(&mut settings, overrides));
    }
    local.into_iter().for_each(|local| merge(&mut settings, local));
    Ok((settings, profiles))
}

pub fn no_profile(location: Location) -> Diagnostic {
    let message = "no Quarto profile is active, so what a profile hides would be published";
    let hint = "set `profile: {default: NAME}` in _quarto.yml, or QUARTO_PROFILE. To publish without a profile, write `exclude = []` in walecki.toml";
    Diagnostic::new(Code::Unsupported, location, message).hint(hint).fatal()
}

/// The settings in the first of these files that the project has.
fn first(files: &Files, paths: &[String]) -> Result<Option<Setting>, Diagnostic> {
    paths
        .iter()
        .find(|path| files.is_file(path))
        .map(|path| with_included(files, "", path))
        .transpose()
}

/// The settings of the file `name` in `folder`, with those of the files that it names.
pub fn with_included(files: &Files, folder: &str, name: &str) -> Result<Setting, Diagnostic> {
    let read = |name: &str| Setting::yaml(&files.source(&format!("{folder}{name}"))?);
    let mut settings = read(name)?;
    let named = ["metadata-file", "metadata-files"].into_iter().flat_map(|key| settings.texts(key));
    let named: Vec<String> = named.map(String::from).collect();
    for name in named.iter().filter(|name| files.exists(&format!("{folder}{name}"))) {
        merge(&mut settings, read(name)?);
    }
    Ok(settings)
}

/// The folder of an extension, which may lie in that of its owner.
pub fn extension(files: &Files, name: &str) -> Option<String> {
    let owners = [".".to_owned()].into_iter().chain(files.names("_extensions"));
    owners.map(|owner| format!("_extensions/{owner}/{name}")).find(|folder| files.is_folder(folder))
}

/// The active profiles, from the environment, the files that stand in for it, or the settings.
fn profiles(files: &Files, settings: &Setting, local: Option<&Setting>) -> Vec<String> {
    let in_file = |name| {
        let text = files.is_file(name).then(|| files.read(name).ok())??;
        let typed = text.lines().rev().find_map(|line| {
            line.trim().trim_start_matches("export ").strip_prefix("QUARTO_PROFILE")
        })?;
        Some(typed.trim_matches([' ', '=', '"', '\'']).to_owned())
    };
    let names = |setting: &Setting, path| setting.texts(path).map(String::from).collect::<Vec<_>>();
    let defaults = local
        .into_iter()
        .chain([settings])
        .map(|source| names(source, "profile.default").join(","));
    let in_files = ["_environment.local", "_environment"].into_iter().filter_map(in_file);
    let mut choices = std::env::var("QUARTO_PROFILE").into_iter().chain(in_files).chain(defaults);
    let typed = choices.find(|choice| !choice.is_empty()).unwrap_or_default();
    let mut active: Vec<String> =
        typed.split([',', ' ']).filter(|name| !name.is_empty()).map(String::from).collect();
    let groups = settings.list("profile.group");
    let groups = match groups.iter().all(|group| group.text("").is_some()) {
        true => vec![names(settings, "profile.group")],
        false => groups.iter().map(|group| names(group, "")).collect(),
    };
    for group in groups {
        if !group.iter().any(|name| active.contains(name)) {
            active.extend(group.into_iter().next());
        }
    }
    active
}

fn merge(base: &mut Setting, over: Setting) {
    match (&mut base.value, &over.value) {
        (_, Value::None) => {}
        (Value::Table(table), Value::Table(entries)) => {
            for (key, setting) in entries.iter().cloned() {
                match table.iter_mut().find(|(known, _)| *known == key) {
                    Some((_, old)) if key == "contents" && old.text("").is_some() => *old = setting,
                    // One path is a list of one, so that it is not lost.
                    Some((_, old)) if ["drafts", "render"].contains(&key.as_str()) => {
                        join(old, &setting)
                    }
                    Some((_, old)) => merge(old, setting),
                    None => table.push((key, setting)),
                }
            }
        }
        (Value::List(_), _) | (_, Value::List(_)) => join(base, &over),
        _ => *base = over,
    }
}

fn join(base: &mut Setting, over: &Setting) {
    let mut items = base.list("").to_vec();
    let known: Vec<_> = items.iter().map(Setting::json).collect();
    items.extend(over.list("").iter().filter(|item| !known.contains(&item.json())).cloned());
    base.value = Value::List(items);
}
