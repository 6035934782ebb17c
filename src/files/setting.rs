//! A settings file in TOML or YAML as one kind of tree, in which every value knows its line.
//!
//! Nothing in a file is evaluated. `!ENV [NAME, default]` is its default, since a build must not
//! depend on the environment, and any other tag is a name that the value does not change.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_saphyr::granit_parser::{Event, Parser, ScalarStyle, Tag};
use toml::de::{DeTable, DeValue};

use crate::diagnostic::{Code, Diagnostic, Source, Span};

/// The most values that a YAML file may grow to through its aliases, and the deepest nesting.
const MOST: usize = 500_000;
const DEEPEST: usize = 64;

#[derive(Debug, Clone)]
pub struct Setting {
    /// Of its key, if it has one.
    pub span: Span,
    pub value: Value,
}

#[derive(Debug, Clone)]
pub enum Value {
    None,
    Flag(bool),
    /// In YAML, a number too.
    Text(String),
    /// As it was typed, and its value.
    Number(String, serde_json::Value),
    List(Vec<Setting>),
    Table(Vec<(String, Setting)>),
}

impl Setting {
    /// The settings of a file that sets nothing.
    pub fn empty(name: &str) -> Self {
        let span = Span::new(&Source::new(name, String::new()).into(), 0..0);
        Self { span, value: Value::None }
    }

    pub fn toml(source: &Arc<Source>) -> Result<Self, Diagnostic> {
        let table = DeTable::parse(&source.text).map_err(|error| {
            let message = format!("bad TOML: {}", error.message());
            let span = error.span().unwrap_or(0..0);
            source
                .locate(Diagnostic::new(Code::InvalidSetting, span, message))
                .hint("a setting is `key = 'text'`; single quotes keep backslashes as they are")
        })?;
        Ok(from_toml(source, 0..0, &DeValue::Table(table.into_inner())))
    }

    pub fn yaml(source: &Arc<Source>) -> Result<Self, Diagnostic> {
        let mut reader = Yaml { source, anchors: BTreeMap::new(), size: 0 };
        let mut events = Vec::new();
        for event in Parser::new_from_str(&source.text) {
            let (event, span) = event.map_err(|error| {
                let at = error.marker().byte_offset().unwrap_or(0);
                let message = format!("bad YAML: {}", error.info());
                source.locate(Diagnostic::new(Code::InvalidSetting, at..at, message))
            })?;
            if event.is_node()
                || matches!(event, Event::SequenceEnd { .. } | Event::MappingEnd { .. })
            {
                events.push((event, span.byte_range().unwrap_or(0..0)));
            }
        }
        let top = reader.node(&mut events.into_iter(), 0)?;
        Ok(top.unwrap_or_else(|| Self::empty(&source.name)))
    }

    /// The setting at a path of keys such as `output.html`. The empty path is this one.
    pub fn get(&self, path: &str) -> Option<&Self> {
        path.split('.').filter(|key| !key.is_empty()).try_fold(self, |setting, key| {
            let Value::Table(table) = &setting.value else { return None };
            table.iter().find(|(name, _)| name == key).map(|(_, setting)| setting)
        })
    }

    pub fn text(&self, path: &str) -> Option<&str> {
        match &self.get(path)?.value {
            Value::Text(text) | Value::Number(text, _) => Some(text),
            _ => None,
        }
    }

    pub fn flag(&self, path: &str) -> Option<bool> {
        match self.get(path)?.value {
            Value::Flag(flag) => Some(flag),
            _ => None,
        }
    }

    /// The items of a list. Any other value is a list of one.
    pub fn list(&self, path: &str) -> &[Self] {
        match self.get(path) {
            None | Some(Self { value: Value::None, .. }) => &[],
            Some(Self { value: Value::List(items), .. }) => items,
            Some(other) => std::slice::from_ref(other),
        }
    }

    /// The items of a list that are text.
    pub fn texts<'a>(&'a self, path: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        self.list(path).iter().filter_map(|item| item.text(""))
    }

    pub fn table(&self, path: &str) -> &[(String, Self)] {
        match self.get(path) {
            Some(Self { value: Value::Table(table), .. }) => table,
            _ => &[],
        }
    }

    /// Takes from `base` whatever this does not set, table by table.
    pub fn inherit(&mut self, base: Self) {
        match (&mut self.value, base.value) {
            (Value::Table(table), Value::Table(base)) => {
                for (key, setting) in base {
                    match table.iter_mut().find(|(name, _)| *name == key) {
                        Some((_, value)) => value.inherit(setting),
                        None => table.push((key, setting)),
                    }
                }
            }
            (value @ Value::None, base) => *value = base,
            _ => {}
        }
    }

    pub fn json(&self) -> serde_json::Value {
        match &self.value {
            Value::None => serde_json::Value::Null,
            Value::Flag(flag) => (*flag).into(),
            Value::Text(text) => text.as_str().into(),
            Value::Number(_, number) => number.clone(),
            Value::List(items) => items.iter().map(Self::json).collect(),
            Value::Table(table) => table.iter().map(|(key, value)| (key, value.json())).collect(),
        }
    }

    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Code::InvalidSetting, self.span.clone(), message)
    }
}

fn from_toml(source: &Arc<Source>, span: std::ops::Range<usize>, value: &DeValue) -> Setting {
    let value = match value {
        DeValue::String(text) => Value::Text(text.to_string()),
        DeValue::Boolean(flag) => Value::Flag(*flag),
        DeValue::Integer(number) => {
            let value = i64::from_str_radix(number.as_str(), number.radix()).ok();
            Value::Number(number.to_string(), value.into())
        }
        DeValue::Float(number) => {
            Value::Number(number.to_string(), number.as_str().parse::<f64>().ok().into())
        }
        DeValue::Datetime(date) => Value::Text(date.to_string()),
        DeValue::Array(items) => Value::List(
            items.iter().map(|item| from_toml(source, item.span(), item.get_ref())).collect(),
        ),
        DeValue::Table(table) => Value::Table(
            (table.iter())
                .map(|(key, value)| {
                    (key.get_ref().to_string(), from_toml(source, key.span(), value.get_ref()))
                })
                .collect(),
        ),
    };
    Setting { span: Span::new(source, span), value }
}

type Events<'a> = std::vec::IntoIter<(Event<'a>, std::ops::Range<usize>)>;

struct Yaml<'a> {
    source: &'a Arc<Source>,
    /// Each anchored value, with its size.
    anchors: BTreeMap<usize, (Value, usize)>,
    size: usize,
}

impl Yaml<'_> {
    /// The next value, or `None` at the end of a list or table.
    fn node(&mut self, events: &mut Events, depth: usize) -> Result<Option<Setting>, Diagnostic> {
        let Some((event, range)) = events.next() else { return Ok(None) };
        let (span, before) = (Span::new(self.source, range), self.size);
        let alias = event.alias_id().and_then(|id| self.anchors.get(&id));
        self.size += alias.map_or(1, |(_, size)| *size);
        if self.size > MOST || depth > DEEPEST {
            let message = "these settings are too large or too deep";
            return Err(Diagnostic::new(Code::InvalidSetting, span, message));
        }
        let mut value = match &event {
            Event::Alias { .. } => alias.map_or(Value::None, |(value, _)| value.clone()),
            Event::Scalar { value, style, .. } => scalar(value, *style),
            Event::SequenceStart { .. } => {
                let items = std::iter::from_fn(|| self.node(events, depth + 1).transpose());
                Value::List(items.collect::<Result<_, _>>()?)
            }
            Event::MappingStart { .. } => self.table(events, depth + 1, &span)?,
            _ => return Ok(None),
        };
        if let Some(tag) = event.tag() {
            value = tagged(tag, value);
        }
        if let Some(id) = event.anchor_id() {
            self.anchors.insert(id, (value.clone(), self.size - before));
        }
        Ok(Some(Setting { span, value }))
    }

    fn table(
        &mut self,
        events: &mut Events,
        depth: usize,
        span: &Span,
    ) -> Result<Value, Diagnostic> {
        let (mut entries, mut merged) = (Vec::new(), Vec::new());
        while let Some(key) = self.node(events, depth)? {
            let Some(setting) = self.node(events, depth)? else { break };
            match key.text("").unwrap_or(key.span.text()) {
                "<<" => merged.extend_from_slice(setting.list("")),
                name => entries.push((name.into(), Setting { span: key.span.clone(), ..setting })),
            }
        }
        let mut table = Setting { span: span.clone(), value: Value::Table(entries) };
        merged.into_iter().for_each(|base| table.inherit(base));
        Ok(table.value)
    }
}

fn scalar(text: &str, style: ScalarStyle) -> Value {
    match (style, text) {
        (ScalarStyle::Plain { .. }, "" | "~" | "null" | "Null") => Value::None,
        (ScalarStyle::Plain { .. }, "true" | "True" | "TRUE" | "yes") => Value::Flag(true),
        (ScalarStyle::Plain { .. }, "false" | "False" | "FALSE" | "no") => Value::Flag(false),
        _ => Value::Text(text.into()),
    }
}

fn tagged(tag: &Tag, value: Value) -> Value {
    match (tag.suffix(), value) {
        ("ENV", Value::List(mut names)) if names.len() > 1 => names.remove(names.len() - 1).value,
        ("ENV", _) => Value::None,
        (name, Value::None) if name.starts_with("python/") => Value::Text(name.into()),
        (_, value) => value,
    }
}
