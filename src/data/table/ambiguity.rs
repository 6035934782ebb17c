//! Undeclared columns that can be read in two ways. Using one is an error only if the readings differ.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use super::amount::Notation;
use super::numbers::{SHORT_CLOCK, short_clock_hint};
use super::types::{Kind, Origin, Type};
use crate::data::number::{Mark, has_digit, plain};
use crate::data::text::quoted;
use crate::diagnostic::Refusal;

/// What is done with a column.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Use {
    /// Its values are tested for equality, as by `group by` or a join.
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
            (Kind::Number, _) if r#type.notation == Notation::Bare && r#type.unit.is_none() => {
                self.versions(purpose)
            }
            (Kind::Text, Use::Group) => self.spellings(),
            (Kind::Text, _) => self.spellings().or_else(|| self.numbers_in_text(purpose)),
            _ => None,
        };
        self.column.ambiguities[purpose as usize].get_or_init(find).clone().map_or(Ok(()), Err)
    }

    pub fn name(&self) -> &str {
        &self.frame.names[self.at]
    }

    /// How to say that its texts are to be compared exactly, character by character.
    fn text_advice(&self) -> String {
        self.advice("types", "text").unwrap_or("write `collate binary`".into())
    }

    fn advice(&self, key: &str, value: &str) -> Option<String> {
        Some(self.frame.files()?.options.column_advice(key, self.name(), value))
    }

    fn short_clock(&self) -> Option<Refusal> {
        let r#type = &self.column.r#type;
        (r#type.notation == Notation::ShortClock && r#type.unit.is_none()).then_some(())?;
        let row = (0..self.frame.rows).find(|&row| self.frame.text(row, self.at).contains(':'))?;
        let message = format!("{} {SHORT_CLOCK}", quoted(&self.frame.text(row, self.at)));
        let hint = short_clock_hint(&self.advice("units", "s")?);
        Some(self.frame.error(row, self.at, message).hint(hint))
    }

    /// Decimals that may be versions or codes. Every cell must fit that reading, and the header, a
    /// trailing zero (`3.10` beside `3.9`) or small minor numbers throughout must suggest it.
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
                || are_small
                || (is_round && (has(minor - 1) || (major > 0 && has(minor + 1))));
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
            true => format!(
                "{text} and `{other}` are equal as numbers, but differ as versions or codes"
            ),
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
        let message = format!("{} may be another spelling of {}", quoted(text), quoted(other));

        let hint = format!(
            "use one spelling, or write `{} collate nocase` in a query to ignore case; to tell them apart, {}",
            self.name(),
            self.text_advice()
        );
        self.error_at(text, message).hint(hint)
    }

    /// Texts whose numbers are in another order than their characters, as in `$99` and `$100`.
    /// Names such as `step9` and `step10` count only where the order picks rows.
    fn numbers_in_text(&self, purpose: Use) -> Option<Refusal> {
        let all = self.column.cells.texts();
        let texts = all
            .iter()
            .filter_map(NumberedText::read)
            .sorted_by_key(|one| (one.name, one.text))
            .collect_vec();
        let is_amount = |one: &&NumberedText| one.name.is_empty() && !one.is_code();
        if purpose == Use::Sort && texts.iter().filter(is_amount).count() * 2 <= all.len() {
            return None;
        }
        let (first, second) = texts.chunk_by(|a, b| a.name == b.name).find_map(|alike| {
            // `350M` and `1B` differ in their scale, but `1A` and `1B` do not.
            let has_scales = alike.iter().map(|one| one.scale().1).all_equal();
            let value =
                |one: &NumberedText| one.number * if has_scales { one.scale().0 } else { 1.0 };
            alike.iter().tuple_windows().find(|(first, second)| value(first) > value(second))
        })?;
        let message = format!(
            "{} is text, and would sort before {}",
            quoted(first.text),
            quoted(second.text)
        );
        let hint = format!(
            "sort by a number, such as `cast(replace(t, '$', '') as real)`; to sort character by character, {}",
            self.text_advice()
        );
        Some(self.error_at(first.text, message).hint(hint))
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

/// A text split at its first number.
struct NumberedText<'a> {
    text: &'a str,
    /// What comes before the number, unless that is only a sign or a currency symbol.
    name: &'a str,
    number: f64,
    suffix: &'a str,
}

impl<'a> NumberedText<'a> {
    fn read(text: &'a str) -> Option<Self> {
        let (prefix, rest) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
        let suffix = rest.trim_start_matches(|c: char| c.is_ascii_digit() || ".,".contains(c));
        let digits = &rest[..rest.len() - suffix.len()];
        let normalized = plain(digits, Mark::Point).or_else(|| plain(digits, Mark::Comma));
        let number: f64 = normalized.as_deref().unwrap_or(digits).parse().ok()?;
        let name = if prefix.contains(char::is_alphabetic) { prefix } else { "" };
        let sign = if name.is_empty() && prefix.contains(['-', '−']) { -1.0 } else { 1.0 };
        Some(Self { text, name, number: sign * number, suffix: suffix.trim_start() })
    }

    /// Whether digits follow letters, as in the hash `9f3c2e1`.
    fn is_code(&self) -> bool {
        self.suffix
            .trim_start_matches(|c: char| !c.is_alphabetic())
            .split(' ')
            .next()
            .is_some_and(has_digit)
    }

    /// The factor of the suffix's first letter, as in `7B` or `2 kg`, and the rest of the suffix.
    fn scale(&self) -> (f64, &str) {
        let scales = [("kK", 1e3), ("M", 1e6), ("BG", 1e9), ("T", 1e12)];
        let scale = |(letters, factor): (&str, f64)| {
            Some((factor, self.suffix.strip_prefix(|c| letters.contains(c))?))
        };
        scales.into_iter().find_map(scale).unwrap_or((1.0, self.suffix))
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
