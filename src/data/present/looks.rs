//! How a name looks in every figure: its colour and its label, as `[series]` in the settings says.

use std::sync::Arc;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::catalog::{Files, Refusal};
use crate::data::declarations::{table, unknown_key};
use crate::files::setting::Setting;
use crate::scene::{Dash, Ink, Paint};

const KEYS: [&str; 3] = ["colour", "dash", "label"];
const COLOURS: [&str; 8] =
    ["blue", "vermilion", "green", "purple", "amber", "sky", "wine", "olive"];
const DASHES: [&str; 5] = ["solid", "dashed", "dotted", "chain", "long"];

struct Look {
    name: String,
    paint: Paint,
    label: Option<String>,
}

#[derive(Default)]
pub struct Looks(Vec<Look>);

impl Looks {
    pub fn read(files: &Files) -> Result<Arc<Self>, Refusal> {
        files.memoized("series", |files| {
            let Some(all) = files.settings().and_then(|settings| settings.get("series")) else {
                return Ok(Arc::default());
            };
            let declared = table(all, "[series]")?
                .iter()
                .sorted_by_key(|(_, setting)| setting.span.range().start);
            let (mut looks, mut has_colour) = (Vec::new(), Vec::new());
            for (place, (name, setting)) in declared.enumerate() {
                let mut look =
                    Look { name: name.nfc().collect(), paint: Paint::nth(place), label: None };
                let keys = table(setting, "NAME = { colour = \"#0072b2\" }")?;
                keys.iter().try_for_each(|(key, value)| look.set(key, value))?;
                has_colour.push(setting.get("colour").or(setting.get("color")).is_some());
                looks.push(look);
            }
            let chosen = looks
                .iter()
                .zip(&has_colour)
                .filter(|(_, has)| **has)
                .map(|(look, _)| look.paint.ink);
            let mut spare = Ink::series_unlike(chosen.collect());
            for (look, _) in looks.iter_mut().zip(has_colour).filter(|(_, has)| !has) {
                look.paint.ink = spare.next().expect("the colours go round");
            }
            Ok(Self(looks).into())
        })
    }

    fn find(&self, name: &str) -> Option<&Look> {
        self.0.iter().find(|look| look.name == name)
    }

    pub fn knows(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    pub fn label<'a>(&'a self, name: &'a str) -> &'a str {
        self.find(name).and_then(|look| look.label.as_deref()).unwrap_or(name)
    }

    /// Of the series in one chart. Those that are not declared take what the others leave.
    pub fn paints(&self, names: &[String]) -> Vec<Paint> {
        let known = names.iter().map(|name| Some(self.find(name)?.paint)).collect_vec();
        let mut inks = Ink::series_unlike(known.iter().flatten().map(|paint| paint.ink).collect());
        let mut patterns =
            (0..).filter(|&at| known.iter().flatten().all(|paint| paint.pattern != at));
        let mut spare = || Some(Paint { ink: inks.next()?, ..Paint::nth(patterns.next()?) });
        known.iter().filter_map(|paint| paint.or_else(&mut spare)).collect()
    }
}

impl Look {
    fn set(&mut self, key: &str, setting: &Setting) -> Result<(), Refusal> {
        let text = setting.text("").ok_or_else(|| setting.error(format!("`{key}` takes text")))?;
        let wrong = |hint: String| {
            Refusal::from(setting.error(format!("`{key}` cannot be `{text}`")).hint(hint))
        };
        match key {
            "colour" | "color" => {
                let hint = format!(
                    "write it as #0072b2, or name one of {}, grey, black",
                    COLOURS.join(", ")
                );
                self.paint.ink = ink(&text.to_lowercase()).ok_or_else(|| wrong(hint))?;
            }
            "dash" => {
                let found = DASHES.iter().position(|name| *name == text);
                self.paint.dash = Some(Dash::series(
                    found.ok_or_else(|| wrong(format!("the dashes are {}", DASHES.join(", "))))?,
                ));
            }
            "label" => self.label = Some(text.nfc().collect()),
            _ => return Err(unknown_key(setting, key, &KEYS)),
        }
        Ok(())
    }
}

fn ink(text: &str) -> Option<Ink> {
    match text
        .strip_prefix('#')
        .filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
    {
        Some(digits) if digits.len() == 6 => u32::from_str_radix(digits, 16).ok().map(Ink::Custom),
        Some(digits) if digits.len() == 3 => {
            ink(&format!("#{}", digits.chars().interleave(digits.chars()).format("")))
        }
        _ if text == "black" => Some(Ink::Text),
        _ if text == "grey" || text == "gray" => Some(Ink::Custom(0x808080)),
        _ => COLOURS.iter().position(|name| *name == text).map(Ink::Series),
    }
}
