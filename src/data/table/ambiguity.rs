//! What an undeclared column may mean in two ways. It is an error only where the two ways differ.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use super::amount::Notation;
use super::types::{Kind, Origin, Type};
use crate::data::text::quoted;
use crate::diagnostic::Refusal;

/// What is done with a column.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Use {
    /// Its values are told apart, as by `group by` or a join.
    Group,
    Sort,
    /// Its order picks or drops rows, as in `max` or `<`.
    Rank,
    Compute,
}

/// The texts of a column, by what [`fold`] makes of them.
pub type Labels = FxHashMap<String, Vec<usize>>;

impl Type {
    pub fn check(&self, purpose: Use) -> Result<(), Refusal> {
        let is_settled = self.is_declared || self.is_collated;
        let mut origins = self.origins.iter().filter(|_| !is_settled || purpose == Use::Compute);
        origins.try_for_each(|origin| origin.check(purpose))
    }
}

impl Origin {
    pub fn check(&self, purpose: Use) -> Result<(), Refusal> {
        let r#type = &self.column.r#type;
        let find = || match (r#type.kind, purpose) {
            (Kind::Number, Use::Compute) => self.short_clock(),
            _ if r#type.is_declared || purpose == Use::Compute => None,
            (Kind::Number, _) if r#type.notation == Notation::Bare => self.versions(purpose),
            (Kind::Text, Use::Rank) => self.spellings().or_else(|| self.amounts()),
            (Kind::Text, _) => self.spellings(),
            _ => None,
        };
        self.column.ambiguities[purpose as usize].get_or_init(find).clone().map_or(Ok(()), Err)
    }

    pub fn name(&self) -> &str {
        &self.frame.names[self.at]
    }

    fn advice(&self, key: &str, value: &str) -> Option<String> {
        Some(self.frame.files()?.options.column_advice(key, self.name(), value))
    }

    fn short_clock(&self) -> Option<Refusal> {
        let r#type = &self.column.r#type;
        (r#type.notation == Notation::ShortClock && r#type.unit.is_none()).then_some(())?;
        let row = (0..self.frame.rows).find(|&row| self.frame.text(row, self.at).contains(':'))?;
        let message = format!(
            "{} may be hours and minutes, or minutes and seconds",
            quoted(&self.frame.text(row, self.at))
        );
        let hint = format!(
            "give the unit of the last field, `min` or `s`: {}",
            self.advice("units", "s")?
        );
        Some(self.frame.error(row, self.at, message).hint(hint))
    }

    /// Decimals that may be versions or codes. A program writes `3.1` and `3.9`, or `3.10` and
    /// `3.90`, but never `3.10` beside `3.9`.
    fn versions(&self, purpose: Use) -> Option<Refusal> {
        let files = self.frame.files()?;
        let mut rows = FxHashMap::<(u32, u32), usize>::default();
        for (row, (text, _)) in
            files.texts(self.at).ok()?.enumerate().filter(|(_, (text, _))| text.contains('.'))
        {
            let (major, minor) = text.split_once('.')?;
            (minor.len() <= 3 && (minor == "0" || !minor.starts_with('0'))).then_some(())?;
            rows.entry((major.parse().ok()?, minor.parse().ok()?)).or_insert(row);
        }
        let words = ["version", "ver", "release", "python", "py"];
        let name = self.name().to_lowercase();
        let is_named = name.split(|c: char| !c.is_alphabetic()).any(|word| words.contains(&word));
        let are_small = rows.keys().all(|&(major, minor)| major > 0 && minor < 25);
        let rival = |&(major, minor): &(u32, u32)| {
            let has = |minor| rows.contains_key(&(major, minor));
            let is_round = minor > 0 && minor % 10 == 0;
            let is_likely = is_named
                || (is_round && (are_small || has(minor - 1) || (major > 0 && has(minor + 1))));
            let same = Some(minor / 10)
                .filter(|&short| is_round && has(short) && (is_likely || purpose == Use::Group));
            let greater =
                || (minor / 10 + 1..10).find(|&short| has(short) && is_likely && minor >= 10);
            let short = same.or_else(|| greater().filter(|_| purpose != Use::Group))?;
            Some((rows[&(major, minor)], format!("{major}.{short}"), same.is_some()))
        };
        let (row, other, is_same) = rows.keys().filter_map(rival).min()?;
        let text = quoted(files.text(row, self.at).0);
        let message = match is_same {
            true => format!("{text} and `{other}` are one number, but two versions or codes"),
            false => format!("{text} is less than `{other}` as a number, but greater as a version"),
        };
        let hint = format!(
            "say whether `{}` is a `version`, `text` or a `decimal`: {}",
            self.name(),
            self.advice("types", "version")?
        );
        Some(self.frame.error(row, self.at, message).hint(hint))
    }

    pub fn labels(&self) -> &Labels {
        self.column.labels.get_or_init(|| {
            let mut labels = Labels::default();
            for (code, text) in self.column.cells.texts().iter().enumerate() {
                labels.entry(fold(text)).or_default().push(code);
            }
            labels
        })
    }

    /// The texts of the column that differ from this one at most in their spelling.
    pub fn spellings_of(&self, text: &str) -> impl Iterator<Item = &str> {
        let codes = self.labels().get(&fold(text)).into_iter().flatten();
        codes.map(|&code| self.column.cells.texts().get(code))
    }

    fn spellings(&self) -> Option<Refusal> {
        let codes = self.labels().values().filter(|codes| codes.len() > 1).min()?;
        let [first, second] = [codes[0], codes[1]].map(|code| self.column.cells.texts().get(code));
        Some(self.misspelt(second, first))
    }

    /// Says that the cell `text` may be the same label as `other`.
    pub fn misspelt(&self, text: &str, other: &str) -> Refusal {
        let message = format!("{} seems to be {} in another spelling", quoted(text), quoted(other));
        let apart = self.advice("types", "text").unwrap_or("write `collate binary`".into());
        let hint = format!(
            "spell them alike, or write `{} collate nocase` in a query to ignore case; to tell them apart, {apart}",
            self.name()
        );
        self.error_at(text, message).hint(hint)
    }

    /// Texts that start with numbers in another order than their letters, as `$99` and `$100` do.
    fn amounts(&self) -> Option<Refusal> {
        let amount = |text: &str| {
            let text = text.trim_start_matches(|c: char| !c.is_alphanumeric() && !"-.".contains(c));
            let mut characters = text.char_indices();
            let end = characters
                .find(|&(at, c)| !(c.is_ascii_digit() || ".,".contains(c) || (at, c) == (0, '-')));
            text[..end.map_or(text.len(), |(at, _)| at)].replace(',', "").parse::<f64>().ok()
        };
        let texts = self.column.cells.texts().iter().filter_map(|text| Some((text, amount(text)?)));
        let mut pairs = texts.sorted_by_key(|&(text, _)| text).tuple_windows();
        let ((text, _), (other, _)) = pairs.find(|((_, first), (_, second))| first > second)?;
        let message = format!(
            "{} is text, and would be on the wrong side of {}",
            quoted(text),
            quoted(other)
        );
        let order = self.advice("types", "text").unwrap_or("write `collate binary`".into());
        let hint = format!(
            "make a number of it, as with `cast(replace(t, '$', '') as real)`; to sort by letters, {order}"
        );
        Some(self.error_at(text, message).hint(hint))
    }

    /// A text of the column that `text`, which it lacks, seems to misspell.
    pub fn nearest(&self, text: &str) -> Option<&str> {
        let digits = |text: &str| text.chars().filter(char::is_ascii_digit).collect::<String>();
        let farthest = [3, 9].iter().filter(|&&length| text.chars().count() > length).count();
        let near =
            self.column.cells.texts().iter().filter(|other| {
                other.len() < 200 && other.len().abs_diff(text.len()) <= 2 * farthest
            });
        let near = near
            .filter(|other| digits(other) == digits(text))
            .map(|other| (strsim::osa_distance(text, other), other));
        near.min().filter(|&(distance, _)| distance <= farthest).map(|(_, other)| other)
    }

    /// The first moment that is after the start of one of these days.
    pub fn within(&self, days: &FxHashSet<&str>) -> Option<&str> {
        self.column.cells.texts().iter().find(|text| {
            text.split_once(' ').is_some_and(|(day, time)| time != "00:00:00" && days.contains(day))
        })
    }
}

/// What two spellings of one label have in common: they differ in letter case, in a last full stop,
/// or in the width of their letters. A single letter may well be a symbol.
fn fold(text: &str) -> String {
    match text.strip_suffix('.').unwrap_or(text) {
        short if short.chars().nth(1).is_none() => text.into(),
        ascii if ascii.is_ascii() => ascii.to_ascii_lowercase(),
        other => other.nfkc().flat_map(char::to_lowercase).collect(),
    }
}
