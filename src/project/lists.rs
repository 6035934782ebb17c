//! Lists of pages: what `listing` in a page's front matter asks for, and which pages that gives.

use std::cmp::Ordering;

use jiff::civil::Date;
use serde_json::{Map, Value};

use super::{Page, date, line_of_setting, natural};
use crate::diagnostic::{Code, Diagnostic};
use crate::files::{Patterns, address};
use crate::markdown::front::{each, scalar};

type Front = Map<String, Value>;

pub struct PageList {
    /// The id of the block that it stands in. Without one, it ends the page.
    pub id: Option<String>,
    pub grouping: Option<Grouping>,
    patterns: Patterns,
    /// Each key, and whether it descends.
    order: Vec<(String, bool)>,
    /// A page must match one of these tables, if there are any, and none of those.
    include: Vec<Front>,
    exclude: Vec<Front>,
    limit: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Grouping {
    Year,
    Tag,
}

/// What a list knows of a page.
pub struct Listed<'a> {
    /// Its place in reading order.
    pub index: usize,
    pub path: &'a str,
    pub title: String,
    pub front: &'a Front,
}

impl PageList {
    /// The lists of the page at `path`, without any that `check` finds wrong.
    pub fn of(path: &str, front: &Front) -> Vec<Self> {
        each(front.get("listing")).iter().filter_map(|list| Self::read(path, list).ok()).collect()
    }

    pub(super) fn check(page: &Page) -> Option<Diagnostic> {
        let mut lists = each(page.extra.get("listing")).iter();
        let message = lists.find_map(|list| Self::read(&page.path, list).err())?;
        let error = Diagnostic::new(
            Code::InvalidSetting,
            line_of_setting(&page.source, "listing"),
            message,
        );
        Some(error.hint("write `listing = 'posts'`, or a table with `contents`, `tag`, `sort`, `group` or `limit`"))
    }

    fn read(path: &str, list: &Value) -> Result<Self, &'static str> {
        let contents = match list {
            Value::String(_) => Some(list),
            Value::Object(table) => table.get("contents"),
            _ => return Err("`listing` must be a folder or a table"),
        };
        let mut contents = texts(contents).ok_or("`contents` must be folders or patterns")?;
        if contents.iter().all(|pattern| pattern.starts_with('!')) {
            contents.insert(0, ".".into());
        }
        contents.sort_by_key(|pattern| pattern.starts_with('!'));
        let lines = contents.iter().flat_map(|pattern| lines(address::split(path).0, pattern));
        let key = |typed: String| {
            let (key, way) = typed.split_once(' ').unwrap_or((&typed, "asc"));
            ["asc", "desc"].contains(&way).then(|| (key.to_owned(), way == "desc"))
        };
        let order = texts(list.get("sort"))
            .and_then(|keys| keys.into_iter().map(key).collect::<Option<Vec<_>>>());
        let order = order.ok_or("`sort` must be a key, perhaps followed by `asc` or `desc`")?;
        let tables = |key| each(list.get(key)).iter().filter_map(Value::as_object).cloned();
        let tag = list.get("tag").map(|tag| Front::from_iter([("tags".into(), tag.clone())]));
        let limit = list.get("limit").map_or(Some(u64::MAX), Value::as_u64);
        Ok(Self {
            id: list["id"].as_str().map(String::from),
            grouping: match list.get("group").map(Value::as_str) {
                None => None,
                Some(Some("year")) => Some(Grouping::Year),
                Some(Some("tag")) => Some(Grouping::Tag),
                _ => return Err("`group` must be 'year' or 'tag'"),
            },
            patterns: Patterns::new(lines),
            order: if order.is_empty() { vec![("date".into(), true)] } else { order },
            include: tables("include").chain(tag).collect(),
            exclude: tables("exclude").collect(),
            limit: limit.ok_or("`limit` must be a whole number")?.try_into().unwrap_or(usize::MAX),
        })
    }

    pub fn patterns(&self) -> &Patterns {
        &self.patterns
    }

    /// Whether it has every page that its patterns match, so that those belong below its page.
    pub(super) fn is_whole_folder(&self) -> bool {
        self.include.is_empty()
            && self.exclude.is_empty()
            && self.limit == usize::MAX
            && self.grouping != Some(Grouping::Tag)
    }

    /// Chooses among the pages that its patterns match, and orders them. Ties keep their order.
    pub fn arrange(&self, pages: &mut Vec<Listed>) {
        pages.retain(|page| {
            (self.include.is_empty() || self.include.iter().any(|table| page.matches(table)))
                && !self.exclude.iter().any(|table| page.matches(table))
        });
        for (key, descends) in self.order.iter().rev() {
            let mut keyed: Vec<_> =
                pages.drain(..).map(|page| (page.sort_key(key), page)).collect();
            keyed.sort_by(|(a, _), (b, _)| match a.as_ref().zip(b.as_ref()) {
                Some((a, b)) if *descends => compare(b, a),
                Some((a, b)) => compare(a, b),
                None => a.is_none().cmp(&b.is_none()),
            });
            pages.extend(keyed.into_iter().map(|(_, page)| page));
        }
        pages.truncate(self.limit);
    }
}

type SortKey = (f64, (String, String));

fn compare(a: &SortKey, b: &SortKey) -> Ordering {
    a.0.total_cmp(&b.0).then_with(|| a.1.cmp(&b.1))
}

impl Listed<'_> {
    pub fn day(&self) -> Option<Date> {
        date::day(self.front)
    }

    /// Its `tags`, and its `categories`.
    pub fn tags(front: &Front) -> Vec<String> {
        ["tags", "categories"].iter().filter_map(|key| texts(front.get(*key))).flatten().collect()
    }

    fn values(&self, key: &str) -> Vec<String> {
        match key {
            "title" => vec![self.title.clone()],
            "path" => vec![self.path.into()],
            "filename" => vec![address::split(self.path).1.into()],
            "tags" | "categories" => Self::tags(self.front),
            _ => texts(self.front.get(key)).unwrap_or_default(),
        }
    }

    /// A value may be a pattern, such as `{bees,wax}` or `Week*`.
    fn matches(&self, table: &Front) -> bool {
        table.iter().all(|(key, wanted)| {
            let (values, wanted) = (self.values(key), texts(Some(wanted)).unwrap_or_default());
            wanted.iter().any(|wanted| match wanted.contains(['*', '{']) {
                true => values.iter().any(|value| Patterns::new([wanted]).cover(value, false)),
                false => values.contains(wanted),
            })
        })
    }

    fn sort_key(&self, key: &str) -> Option<SortKey> {
        let number = match key {
            "date" => Some(date::published(self.front)?.as_second() as f64),
            _ => self.front.get(key).and_then(Value::as_f64),
        };
        let words = || Some((0.0, natural(self.values(key).first()?)));
        number.map(|number| (number, Default::default())).or_else(words)
    }
}

/// The patterns for a folder, a file or a pattern that starts at `folder`. One without a `/` may
/// match at any depth.
fn lines(folder: &str, typed: &str) -> Vec<String> {
    let (sign, typed) = typed.strip_prefix('!').map_or(("", typed), |rest| ("!", rest));
    let depth = if typed.contains('*') && !typed.contains('/') { "**/" } else { "" };
    let folder = folder.replace('[', "\\[");
    let Some(path) = address::join(&folder, &format!("{depth}{typed}")) else { return Vec::new() };
    let inside = format!("/{path}/**").replace("//", "/");
    let itself = (!path.is_empty()).then(|| format!("/{path}"));
    itself.into_iter().chain([inside]).map(|line| format!("{sign}{line}")).collect()
}

fn texts(value: Option<&Value>) -> Option<Vec<String>> {
    each(value).iter().map(scalar).collect()
}
