//! The tables that the settings declare, each as a `[data.NAME]`.

use std::collections::BTreeMap;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::options::{Options, at_span, normalized_path};
use crate::diagnostic::{Refusal, Span, did_you_mean};
use crate::files::Files;
use crate::files::setting::{Setting, Value};

const SETTINGS: [&str; 14] = [
    "path", "types", "units", "skip", "missing", "optional", "header", "decimal", "dates", "sheet",
    "rows", "at", "hidden", "blank",
];

pub type Declarations = BTreeMap<String, Options>;

/// Every `[data.NAME]`. An error in one stops all, as a misspelt name must not go unnoticed.
pub fn declarations(files: &Files) -> Result<Arc<Declarations>, Refusal> {
    files.memoized("declarations", |files| {
        // Settings that cannot be read must not pass for none, as a `skip` would then be lost.
        let parsed = files.settings().filter(|settings| !settings.span.source().text.is_empty());
        let mut paths = [files.content("site.toml"), "walecki.toml".into()].into_iter();
        let unread = parsed.is_none().then(|| paths.find(|path| files.is_file(path))).flatten();
        let unread = unread.map(|path| Setting::toml(&files.source(&path)?)).transpose()?;
        let Some(all) = parsed.or(unread.as_ref()).and_then(|settings| settings.get("data")) else {
            return Ok(Arc::default());
        };
        let declare = |(name, setting): &(String, Setting)| {
            let mut options = Options::named(files, Some(name), "");
            table(setting, "[data.NAME]")?
                .iter()
                .try_for_each(|(key, value)| options.declare(key, value))?;
            match (super::source::file_named(files, name), options.path.is_empty()) {
                (Ok(path), true) => options.path = path,
                (Ok(path), false) if path != options.path => {
                    let error = setting.error(format!("this and {path} are both `data.{name}`"));
                    return Err(Refusal::from(error.hint("rename one of them")));
                }
                (Err(error), true) => return Err(at_span(error, Some(&setting.span))),
                _ => {}
            }
            Ok((name.nfc().collect(), options))
        };
        table(all, "[data.NAME]")?
            .iter()
            .map(declare)
            .collect::<Result<Declarations, _>>()
            .map(Arc::new)
    })
}

pub fn table<'a>(setting: &'a Setting, example: &str) -> Result<&'a [(String, Setting)], Refusal> {
    match &setting.value {
        Value::Table(table) => Ok(table),
        _ => Err(setting.error(format!("this must be a table, as in `{example}`")).into()),
    }
}

/// The error for an unknown key in the settings. Its hint has the closest key, and all the others.
pub fn unknown_key(setting: &Setting, key: &str, known: &[&str]) -> Refusal {
    let nearest = did_you_mean(key, known.iter().copied()).map(|hint| hint + " The");
    let hint = format!("{} keys are {}", nearest.as_deref().unwrap_or("the"), known.join(", "));
    setting.error(format!("there is no key `{key}`")).hint(hint).into()
}

/// Where a setting's text is written. If it has escapes, this is the span of its key.
pub fn value_span(setting: &Setting, text: &str) -> Span {
    let source = setting.span.source();
    let onwards = Span::new(source, setting.span.range().end..source.text.len());
    onwards.find(text).unwrap_or(setting.span.clone())
}

impl Options {
    fn declare(&mut self, key: &str, setting: &Setting) -> Result<(), Refusal> {
        let text = |setting: &Setting| {
            let text = setting.text("").map(|text| text.nfc().collect::<String>());
            text.ok_or_else(|| Refusal::from(setting.error(format!("`{key}` takes text"))))
        };
        let texts = || setting.list("").iter().map(text).collect::<Result<Vec<_>, _>>();
        let outcome = match key {
            "path" => normalized_path(&text(setting)?).map_err(Refusal::call).map(|path| {
                (self.path, self.path_span) = (path, Some(setting.span.clone()));
            }),
            "types" | "units" => table(setting, &format!("{key} = {{ COLUMN = \"…\" }}"))?
                .iter()
                .try_for_each(|(column, value)| {
                    let column: String = column.nfc().collect();
                    self.column_spans.insert(column.clone(), value.span.clone());
                    self.set_column(key, &column, &text(value)?)
                        .map_err(|error| at_span(error, Some(&value.span)))
                }),
            "missing" => texts().map(|texts| self.missing = texts),
            "optional" => texts().map(|texts| self.optional = texts),
            "skip" => {
                text(setting).map(|sql| self.skip = Some((sql.clone(), value_span(setting, &sql))))
            }
            _ if SETTINGS.contains(&key) => self.set(key, &text(setting)?),
            _ => Err(unknown_key(setting, key, &SETTINGS)),
        };
        outcome.map_err(|error| at_span(error, Some(&setting.span)))
    }
}
