//! Front matter: TOML between `+++` lines, or YAML between `---` lines, at the very top.
//! Between `<!--+++` and `+++-->` it is a comment to GitHub, which would otherwise show it.

use std::ops::Range;

use serde_json::{Map, Value};

use crate::diagnostic::{Code, Diagnostic, Offsets};

/// The settings of a page or a site, whichever language they were written in.
#[derive(Default)]
pub struct Settings<'a> {
    pub values: Map<String, Value>,
    text: &'a str,
    offset: usize,
}

/// The front matter, and the offset at which the page proper starts.
pub fn split<'a>(
    text: &'a str,
    diagnostics: &mut Vec<Diagnostic<Offsets>>,
) -> (Settings<'a>, usize) {
    let top = text.len() - text.trim_start_matches('\n').len();
    let mut lines = text[top..].split_inclusive('\n');
    let first = lines.next().unwrap_or("");
    let fence = first.trim_end();
    // Before a blank line `---` is a horizontal rule, and after one too unless a setting follows.
    let next = &text[top + first.len()..];
    let is_setting = next.trim_start_matches(|c: char| c.is_ascii_lowercase()).starts_with(": ");
    let is_yaml = fence == "---" && !next.starts_with('\n') && (top == 0 || is_setting);
    let fence = match fence {
        "<!--+++" => "+++-->",
        _ if fence == "+++" || is_yaml => fence,
        _ => return (Settings::default(), 0),
    };
    let start = top + first.len();
    let mut end = start;
    for line in lines {
        if line.trim_end() == fence || (is_yaml && line.trim_end() == "...") {
            let read = if is_yaml { Settings::yaml } else { Settings::toml };
            return (read(&text[start..end], start, diagnostics), end + line.len());
        }
        end += line.len();
    }
    diagnostics.push(
        Diagnostic::new(Code::InvalidSetting, top..top + 3, "the front matter is never closed")
            .hint(format!("end it with a line `{fence}`")),
    );
    (Settings::default(), start)
}

impl<'a> Settings<'a> {
    /// Settings that were read in some other way from the `text` that opens a file.
    pub fn new(values: Map<String, Value>, text: &'a str) -> Self {
        Self { values, text, offset: 0 }
    }

    /// Reads TOML that stands at `offset` in its file.
    fn toml(text: &'a str, offset: usize, diagnostics: &mut Vec<Diagnostic<Offsets>>) -> Self {
        let table = text.parse::<toml::Table>().unwrap_or_else(|error| {
            let span = error.span().map_or(offset..offset, |at| offset + at.start..offset + at.end);
            let message = format!("bad TOML: {}", error.message());
            let hint = "a setting is `key = 'text'`; single quotes keep backslashes as they are";
            diagnostics.push(Diagnostic::new(Code::InvalidSetting, span, message).hint(hint));
            toml::Table::new()
        });
        Self {
            values: table.into_iter().map(|(key, value)| (key, from_toml(value))).collect(),
            text,
            offset,
        }
    }

    fn yaml(text: &'a str, offset: usize, diagnostics: &mut Vec<Diagnostic<Offsets>>) -> Self {
        let parsed = serde_saphyr::from_str::<Option<Map<String, Value>>>(text);
        let values = parsed.unwrap_or_else(|error| {
            let above = error.location().map_or(0, |at| (at.line() as usize).saturating_sub(1));
            let start: usize = text.split_inclusive('\n').take(above).map(str::len).sum();
            let span = offset + start..offset + text.len();
            let message = format!("bad YAML: {}", error.without_snippet());
            let hint = "a setting is `key: 'text'`; quote text that has a colon or a backslash";
            diagnostics.push(Diagnostic::new(Code::InvalidSetting, span, message).hint(hint));
            None
        });
        Self { values: values.unwrap_or_default(), text, offset }
    }

    /// The line that sets `key`.
    pub fn span(&self, key: &str) -> Range<usize> {
        let mut start = self.offset;
        for line in self.text.split_inclusive('\n') {
            if line
                .split(['=', ':'])
                .next()
                .is_some_and(|name| name.trim().trim_matches(['"', '\'', '[', ']']) == key)
            {
                return start..start + line.trim_end().len();
            }
            start += line.len();
        }
        self.offset..self.offset
    }

    /// From the line that sets `key` to the end of the settings.
    pub fn onwards(&self, key: &str) -> Range<usize> {
        self.span(key).start..self.offset + self.text.len()
    }

    /// Takes a setting that `read` understands, and reports any other as not being `expected`.
    pub fn take<T>(
        &mut self,
        key: &str,
        expected: &str,
        read: impl FnOnce(&Value) -> Option<T>,
        diagnostics: &mut Vec<Diagnostic<Offsets>>,
    ) -> Option<T> {
        let value = self.values.shift_remove(key).filter(|value| !value.is_null())?;
        read(&value).or_else(|| {
            diagnostics.push(Diagnostic::new(
                Code::InvalidSetting,
                self.span(key),
                format!("`{key}` must be {expected}"),
            ));
            None
        })
    }

    /// Takes a setting that is text. A number counts, as in `title: 2048`.
    pub fn take_text(
        &mut self,
        key: &str,
        diagnostics: &mut Vec<Diagnostic<Offsets>>,
    ) -> Option<String> {
        let read = |value: &Value| {
            value.as_str().map(String::from).or_else(|| Some(value.as_number()?.to_string()))
        };
        let text = self.take(key, "text", read, diagnostics)?;
        let span = self.span(key);
        let line = &self.text[span.start - self.offset..span.end - self.offset];
        diagnostics.extend(control_character(key, line, &text).map(|error| error.at(span)));
        Some(text)
    }
}

/// Between double quotes, `\times` is a tab followed by `imes`, and `\nu` starts a new line.
pub fn control_character(key: &str, line: &str, text: &str) -> Option<Diagnostic<Offsets>> {
    let is_lost = |c: char| c.is_control() && (c != '\n' || line.contains(r"\n"));
    text.contains(is_lost).then(|| {
        let cause = "a backslash between double quotes is an escape";
        let message = format!("`{key}` holds a control character, because {cause}");
        Diagnostic::new(Code::InvalidSetting, 0..line.len(), message).hint("use single quotes")
    })
}

/// The items of a list. Any other value is a list of one.
pub fn each(value: Option<&Value>) -> &[Value] {
    match value {
        None | Some(Value::Null) => &[],
        Some(Value::Array(items)) => items,
        Some(one) => std::slice::from_ref(one),
    }
}

/// The text of a string, a number or a boolean.
pub fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

fn from_toml(value: toml::Value) -> Value {
    match value {
        toml::Value::Datetime(date) => date.to_string().into(),
        toml::Value::Array(items) => items.into_iter().map(from_toml).collect(),
        toml::Value::Table(table) => {
            table.into_iter().map(|(key, value)| (key, from_toml(value))).collect()
        }
        other => serde_json::to_value(other).unwrap_or_default(),
    }
}
