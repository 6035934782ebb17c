//! How a table is read: what its `[data.NAME]` in the settings declares, and what a query's keys add.

use std::collections::BTreeMap;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::number::Mark;
use super::read::Place;
use super::table::date::Order;
use crate::catalog::{Call, Files, Parameter};
use crate::diagnostic::{Code, Location, Refusal, Span, did_you_mean};
use crate::number::Unit;

const fn text(key: &'static str, help: &'static str) -> Parameter {
    Parameter::text(key, help, |text| Ok(text.nfc().collect())).optional()
}

const KEEP_OR_SKIP: &[&str] = &["keep", "skip"];

/// The order of the keys is part of each result's address: a new one goes last.
pub const KEYS: &[Parameter] = &[
    Parameter::choice("decimal", "point or comma, if the file is ambiguous", &["point", "comma"])
        .optional(),
    Parameter::integer("header", "the line that names the columns", 1, 1000).optional(),
    Parameter::choice("dates", "dmy, mdy or ymd, if that is ambiguous", &["dmy", "mdy", "ymd"])
        .optional(),
    text("sheet", "a workbook's sheet, if not the first"),
    Parameter::choice("rows", "all, if a row that looks like a total or units is data", &["all"])
        .optional(),
    text("at", "a JSON Pointer to the table or the value, such as /results"),
    text("types", "the types of columns, such as python:version,commit:text"),
    text("units", "the units of columns, such as size:B,time:s"),
    Parameter::choice("hidden", "keep or skip, for a sheet's hidden cells", KEEP_OR_SKIP)
        .optional(),
    Parameter::choice("blank", "keep or skip, for a lone column's gaps", KEEP_OR_SKIP).optional(),
];
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Declared {
    Integer,
    Decimal,
    Boolean,
    Date,
    Duration,
    Version,
    Text,
}

const TYPES: [(&str, Declared); 7] = [
    ("integer", Declared::Integer),
    ("decimal", Declared::Decimal),
    ("boolean", Declared::Boolean),
    ("date", Declared::Date),
    ("duration", Declared::Duration),
    ("version", Declared::Version),
    ("text", Declared::Text),
];

impl Declared {
    pub fn name(self) -> &'static str {
        TYPES[self as usize].0
    }

    pub fn is_numeric(self) -> bool {
        matches!(self, Self::Integer | Self::Decimal | Self::Duration)
    }
}

#[derive(Clone, Default)]
pub struct Options {
    /// The `NAME` of `data.NAME`, if it has one.
    pub name: Option<String>,
    /// A file or a pattern, from the root.
    pub path: String,
    pub place: Place,
    pub decimal: Option<Mark>,
    pub dates: Option<Order>,
    /// Whether no row is a summary row, whatever it looks like.
    pub all_rows: bool,
    types: BTreeMap<String, Declared>,
    pub units: BTreeMap<String, Unit>,
    /// Texts that mean a missing value, besides the usual ones.
    pub missing: Vec<String>,
    /// The columns that some files of a pattern may lack.
    pub optional: Vec<String>,
    /// An SQL condition for the rows that are not data, and where it is written.
    pub skip: Option<(String, Span)>,
    /// Where the settings name the path, and each column.
    pub path_span: Option<Span>,
    pub column_spans: BTreeMap<String, Span>,
    /// The settings file, for hints.
    pub settings: String,
}

/// Places an error in the settings, unless it has a place already.
pub fn at_span(error: Refusal, span: Option<&Span>) -> Refusal {
    match (&error.location, span) {
        (Location::None, Some(span)) => Refusal {
            location: Location::Span(span.clone()),
            code: Some(Code::InvalidSetting),
            wrong_call: false,
            ..error
        },
        _ => error,
    }
}

/// A path relative to the root, with forward slashes.
pub fn normalized_path(path: &str) -> Result<String, String> {
    let parts = path.split(['/', '\\']).filter(|part| !["", "."].contains(part));
    match parts.clone().next() {
        Some(first) if !path.starts_with(['/', '\\']) && !first.ends_with(':') => {
            Ok({ parts }.join("/"))
        }
        _ => Err("a path must be relative to the project's folder, as in results/run.csv".into()),
    }
}

impl Options {
    pub fn named(files: &Files, name: Option<&str>, path: &str) -> Self {
        let written = files.settings().map(|settings| settings.span.source());
        let has_content = || files.content("") == "content/" && files.is_folder("content");
        let usual = || if has_content() { "content/site.toml" } else { "walecki.toml" }.into();
        let settings = written
            .filter(|source| !source.text.is_empty())
            .map_or_else(usual, |source| source.name.clone());
        let (name, path) = (name.map(|name| name.nfc().collect()), path.into());
        Self { name, path, settings, ..Self::default() }
    }

    pub(super) fn set_column(
        &mut self,
        key: &str,
        column: &str,
        value: &str,
    ) -> Result<(), Refusal> {
        if key == "units" {
            self.units.insert(column.into(), Unit::named(value));
            return Ok(());
        }
        let Some(&(_, declared)) = TYPES.iter().find(|(name, _)| *name == value) else {
            let hint = format!("the types are {}", TYPES.map(|(name, _)| name).join(", "));
            return Err(Refusal::call(format!("there is no type `{value}`")).hint(hint));
        };
        self.types.insert(column.into(), declared);
        Ok(())
    }

    pub(super) fn set(&mut self, key: &str, value: &str) -> Result<(), Refusal> {
        match (key, value) {
            ("decimal", "point") => self.decimal = Some(Mark::Point),
            ("decimal", "comma") => self.decimal = Some(Mark::Comma),
            ("dates", "dmy") => self.dates = Some(Order::Dmy),
            ("dates", "mdy") => self.dates = Some(Order::Mdy),
            ("dates", "ymd") => self.dates = Some(Order::Ymd),
            ("rows", "all") => self.all_rows = true,
            ("hidden", "keep" | "skip") => self.place.keeps_hidden = Some(value == "keep"),
            ("blank", "keep" | "skip") => self.place.keeps_blank = Some(value == "keep"),
            ("header", _) if let Ok(line @ 1..=1000) = value.parse() => {
                self.place.header = Some(line)
            }
            ("sheet", _) => self.place.sheet = Some(value.into()),
            ("at", _) if value.starts_with('/') => self.place.at = Some(value.into()),
            ("types" | "units", _) if value.split(',').all(|pair| pair.contains(':')) => {
                let mut pairs = value.split(',').filter_map(|pair| pair.rsplit_once(':'));
                pairs.try_for_each(|(column, value)| {
                    self.set_column(key, column.trim(), value.trim())
                })?;
            }
            _ => {
                let help =
                    KEYS.iter().find(|known| known.name == key).map_or("", |known| known.help);
                return Err(Refusal::call(format!("`{key}` cannot be `{value}`"))
                    .hint(format!("expected {help}")));
            }
        }
        Ok(())
    }

    /// The same, with what the keys of a call say.
    pub fn with_keys(mut self, call: &Call) -> Result<Self, Refusal> {
        let mut given = KEYS.iter().filter(|key| call.has(key.name));
        given.try_for_each(|key| self.set(key.name, call.text(key.name))).map(|()| self)
    }

    /// The first key that is given and that only a file can take.
    pub fn file_key(&self) -> Option<&'static str> {
        let Place { header, sheet, at, keeps_hidden, keeps_blank } = &self.place;
        let given = [
            ("decimal", self.decimal.is_some()),
            ("header", header.is_some()),
            ("dates", self.dates.is_some()),
            ("sheet", sheet.is_some()),
            ("rows", self.all_rows),
            ("at", at.is_some()),
            ("hidden", keeps_hidden.is_some()),
            ("blank", keeps_blank.is_some()),
            ("types", !self.types.is_empty()),
            ("missing", !self.missing.is_empty()),
            ("skip", self.skip.is_some()),
        ];
        given.into_iter().find(|(_, is_given)| *is_given).map(|(key, _)| key)
    }

    /// A cache key for this way of reading. A declaration is known by its name.
    pub fn identity(&self) -> String {
        let Self { name, path, place, decimal, dates, all_rows, types, units, .. } = self;
        format!("{:?}", (name, path, place, decimal, dates, all_rows, types, units))
    }

    pub fn type_of(&self, column: &str) -> Option<Declared> {
        self.types.get(column).copied()
    }

    pub fn unit_of(&self, column: &str) -> Option<Unit> {
        self.units.get(column).cloned()
    }

    #[inline]
    pub fn is_missing(&self, text: &str) -> bool {
        self.missing.iter().any(|missing| missing == text)
    }

    /// Refuses to declare a column that the table lacks.
    pub fn check_columns(&self, names: &[String]) -> Result<(), Refusal> {
        let Some(column) =
            self.types.keys().chain(self.units.keys()).find(|column| !names.contains(column))
        else {
            return Ok(());
        };
        let error =
            Refusal::unknown(&self.path, "column", column, names.iter().map(String::as_str));
        let lower = names.iter().find(|name| name.to_lowercase() == column.to_lowercase());
        let hint =
            lower.and_then(|name| did_you_mean(name, [name.as_str()])).or(error.hint.clone());
        Err(at_span(Refusal { hint, ..error }, self.column_spans.get(column)))
    }

    /// The lines to paste into the settings. `value` is TOML.
    pub fn advice(&self, key: &str, value: &str) -> String {
        let table = match &self.name {
            Some(name) => format!("[data.{}]", toml_key(name)),
            None => format!("[data.NAME]\npath = {}", toml_text(&self.path)),
        };
        format!("add to {}:\n{table}\n{key} = {value}", self.settings)
    }

    pub fn column_advice(&self, key: &str, column: &str, value: &str) -> String {
        self.advice(key, &format!("{{ {} = {} }}", toml_key(column), toml_text(value)))
    }

    /// Asks for one of the values of a key.
    pub fn choice(&self, key: &str, values: &[&str]) -> String {
        let (keys, first) =
            (values.iter().map(|value| format!("`{key}={value}`")).join(" or "), values[0]);
        let table = self.name.as_ref().unwrap_or(&self.path);
        format!(
            "choose with {keys}; in a query, write `from \"{table}?{key}={first}\"`; or {}",
            self.advice(key, &toml_text(first))
        )
    }
}

pub fn unit_conflict(name: &str, declared: &Unit, found: &Unit) -> String {
    format!("`{name}` is declared in `{declared}`, but this gives it in `{found}`")
}

pub fn toml_text(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn toml_key(key: &str) -> String {
    let is_bare = !key.is_empty()
        && key.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    if is_bare { key.into() } else { toml_text(key) }
}
