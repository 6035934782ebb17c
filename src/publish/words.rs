//! The theme's words in the site's language. Each language is one file in `templates/languages/`,
//! and a project's own file goes over the built-in one word by word.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use crate::diagnostic::{Code, Diagnostic, Location, Source, did_you_mean};
use crate::files::setting::Setting;

pub const FOLDER: &str = "languages/";
/// The theme's scripts that show words, and so start with them, and the keys that they use.
const SCRIPTS: [(&str, &str); 2] = [
    (
        "theme/search.js",
        "search search_prompt searching found found_at_most found_nothing search_failed more close",
    ),
    ("theme/code.js", "copy copied copy_failed"),
];

pub struct Words {
    /// Plain text, by key.
    pub by_key: BTreeMap<String, String>,
    /// The key of each English word.
    keys: BTreeMap<String, String>,
}

impl Words {
    /// `files` has each file with its name in the theme, the built-in ones first.
    pub fn new(
        files: &[(String, Arc<Source>)],
        language: &str,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let language = language.replace('_', "-");
        let general = language.split('-').next().unwrap_or_default().to_lowercase();
        let named = |tag: &str| {
            let name = format!("{FOLDER}{tag}.toml");
            files.iter().filter(move |file| file.0.eq_ignore_ascii_case(&name)).map(|file| &file.1)
        };
        let (mut english, mut translated) = (named("en"), BTreeMap::new());
        let mut by_key =
            english.next().map(|file| read(file, None, diagnostics)).unwrap_or_default();
        let keys = by_key.iter().map(|(key, word)| (word.clone(), key.clone())).collect();
        let sources =
            named(&general).chain(named(&language)).unique_by(|file| &file.name).collect_vec();
        for source in &sources {
            translated.extend(read(source, Some(&by_key), diagnostics));
        }
        let missing = by_key.keys().filter(|key| !translated.contains_key(*key)).join(", ");
        let warning = match sources.last() {
            _ if missing.is_empty() => None,
            Some(last) => Some(Diagnostic::in_file(
                Code::InvalidTemplate,
                &last.name,
                format!("these keys are not translated, and stay in English: {missing}"),
            )),
            None => Some(Diagnostic::new(
                Code::InvalidSetting,
                Location::None,
                format!(
                    "the theme has no translation for `{language}`, so its text stays in English"
                ),
            )),
        };
        let hint = format!(
            "translate walecki's templates/{FOLDER}en.toml into templates/{FOLDER}{general}.toml"
        );
        diagnostics.extend(warning.map(|warning| warning.hint(hint).warning()));
        by_key.extend(translated);
        Self { by_key, keys }
    }

    pub fn translate<'a>(&'a self, english: &'a str) -> &'a str {
        self.keys.get(english).map_or(english, |key| &self.by_key[key])
    }

    /// The line that the file at this address starts with, if it is a script that shows words.
    pub fn for_script(&self, address: &str) -> Option<String> {
        let (_, keys) = SCRIPTS.iter().find(|(script, _)| *script == address)?;
        let words: serde_json::Value =
            keys.split(' ').map(|key| (key, self.by_key[key].as_str())).collect();
        Some(format!("\"use strict\"; document.currentScript.words = {words};\n"))
    }
}

fn read(
    source: &Arc<Source>,
    known: Option<&BTreeMap<String, String>>,
    diagnostics: &mut Vec<Diagnostic>,
) -> BTreeMap<String, String> {
    let Ok(file) = Setting::toml(source).map_err(|error| diagnostics.push(error)) else {
        return BTreeMap::new();
    };
    let word = |(key, setting): &(String, Setting)| {
        let near = known
            .filter(|known| !known.contains_key(key))
            .and_then(|known| did_you_mean(key, known.keys().map(String::as_str)));
        diagnostics.extend(near.map(|hint| {
            setting.error(format!("the theme has no key `{key}`")).hint(hint).warning()
        }));
        diagnostics.extend(
            setting.text("").is_none().then(|| setting.error(format!("`{key}` must be text"))),
        );
        Some((key.clone(), setting.text("")?.into()))
    };
    file.table("").iter().filter_map(word).collect()
}
