//! What the parser does differently for pages that were written for another tool. Each field is
//! one ability, and all are off in a native page.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::{Anchors, Attributes, PythonAnchors};

#[derive(Debug, Clone, Default)]
pub struct Dialect {
    /// Whether quotation marks and dashes stay as they are typed.
    pub straight_punctuation: bool,
    /// Whether every line end in a paragraph is a break.
    pub hard_breaks: bool,
    pub anchors: Anchors,
    /// How a tab gets an id, if it does, and whether that starts with the id of the heading above.
    pub tab_anchors: Option<(PythonAnchors, bool)>,
    /// What stands before a footnote's name in an id that the footnote also gets.
    pub note_anchors: Option<&'static str>,
    pub conditions: Conditions,
    /// Whether the project gives Mermaid, so that a fence of that language is drawn.
    pub draws_diagrams: bool,

    /// Whether any two dollar signs make a formula, even with spaces inside them.
    pub spaced_dollars: bool,
    /// Whether no dollar sign makes a formula, as nothing in the site would set one.
    pub plain_dollars: bool,
    /// Whether a pair of delimiters is a formula, even round what looks like a price or a word.
    pub certain_formulas: bool,
    /// Whether `\\(…\\)` and `\\[…\\]` are formulas.
    pub doubled_backslashes: bool,
    /// Whether formulas are set between the tags of a block of HTML.
    pub formulas_in_html: bool,

    /// Whether raw HTML may repeat an id, as the output of other programs does.
    pub repeated_html_ids: bool,
    /// Whether a heading's attributes may hold words that mean nothing to us.
    pub loose_attributes: bool,
    /// Whether a heading's attributes may be pairs alone, such as `{background=red}`.
    pub bare_pairs: bool,
    /// Whether a cell, or an item with a list in it, may end in attributes.
    pub item_attributes: bool,
    /// Whether an image that is alone in its paragraph is a figure, which `fig-alt` describes.
    pub implicit_figures: bool,
    /// Whether any word before a label in brackets names its kind, as in `[Chapter @sec-a]`.
    pub any_prefix: bool,

    /// Whether `` `#!py x` `` is code that names its language.
    pub named_inline_code: bool,
    /// Whether `file=` after a fence is for some other program, and not a name to show.
    pub hides_file_names: bool,
    /// The words after a fence that look like a language, but are none.
    pub fence_flags: &'static [&'static str],
    /// For each language, what starts a hidden line of code.
    pub hidden_lines: BTreeMap<String, String>,
}

/// What `content-hidden` and `content-visible` are judged against.
#[derive(Debug, Clone)]
pub struct Conditions {
    /// Every name of the page's format.
    pub formats: Vec<String>,
    pub profiles: Vec<String>,
    pub metadata: Map<String, Value>,
    /// The classes that always hide.
    pub hidden_classes: Vec<String>,
}

impl Default for Conditions {
    fn default() -> Self {
        let (profiles, metadata, hidden_classes) = Default::default();
        Self { formats: vec!["html".into(), "html:js".into()], profiles, metadata, hidden_classes }
    }
}

impl Conditions {
    /// Whether the attributes keep something out of every output.
    pub fn hide(&self, attributes: &Attributes) -> bool {
        (attributes.has("content-hidden") && self.hold(attributes))
            || (attributes.has("content-visible") && !self.hold(attributes))
            || self.hidden_classes.iter().any(|class| attributes.has(class))
    }

    /// Every key must hold. One that is given twice asks for either value.
    fn hold(&self, attributes: &Attributes) -> bool {
        let is_so = |subject: &str, value: &String| match subject {
            "format" => self.formats.contains(value),
            "profile" => self.profiles.contains(value),
            _ => look_up(&self.metadata, value) == Some(&Value::Bool(true)),
        };
        attributes.pairs.iter().all(|(key, _)| match key.split_once('-') {
            Some((when @ ("when" | "unless"), subject @ ("format" | "profile" | "meta"))) => {
                let mut values = attributes.pairs.iter().filter(|pair| pair.0 == *key);
                values.any(|(_, value)| is_so(subject, value)) == (when == "when")
            }
            _ => true,
        })
    }
}

/// The value at a path such as `book.title`.
pub fn look_up<'a>(settings: &'a Map<String, Value>, path: &str) -> Option<&'a Value> {
    let mut keys = path.split('.');
    let step = |value: &'a Value, key: &str| {
        value.get(key).or_else(|| value.get(key.parse::<usize>().ok()?.checked_sub(1)?))
    };
    let first = settings.get(keys.next()?)?;
    keys.try_fold(first, step)
}
