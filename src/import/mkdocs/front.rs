//! Front matter without fences, which MkDocs takes from any lines `Key: value` at the very top.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::markdown::front::Settings;

/// MultiMarkdown's settings, in which an indented line goes on with the one above it.
pub fn unfenced(text: &str) -> (Settings<'_>, usize) {
    let is_key = |key: &str| {
        !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
    };
    let (mut texts, mut key, mut end) = (BTreeMap::<String, Vec<&str>>::new(), None, 0);
    for line in text.split_inclusive('\n').take_while(|line| !line.trim().is_empty()) {
        let words = match line.trim_start().split_once(':') {
            _ if line.starts_with("    ") || line.starts_with('\t') => line,
            Some((name, words)) if is_key(name) => {
                key = Some(name.to_lowercase());
                words
            }
            _ => break,
        };
        let Some(key) = key.clone() else { break };
        texts.entry(key).or_default().push(words.trim());
        end += line.len();
    }
    let value = |(key, lines): (String, Vec<&str>)| {
        let words = lines.join(" ");
        let is_typed = ["draft", "weight"].contains(&key.as_str());
        let typed = is_typed.then(|| words.to_lowercase().parse().ok()).flatten();
        (key, typed.unwrap_or(Value::String(words)))
    };
    (Settings::new(texts.into_iter().map(value).collect(), &text[..end]), end)
}
