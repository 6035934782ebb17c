//! The fields of an entry that are no prose: addresses and dates.

use hayagriva::types::Date;

use super::entry::EntryConverter;
use crate::files::address::is_web;
use crate::tex::words;

impl EntryConverter<'_> {
    /// A field that is no TeX.
    pub(super) fn verbatim(&self, name: &str) -> Option<String> {
        let typed = self.bibliography.value(*self.fields.get(name)?).ok()?;
        Some(words::address(typed.trim().trim_start_matches(r"\url")))
            .filter(|text| !text.is_empty())
    }

    pub(super) fn arxiv(&self) -> Option<String> {
        let archive = self.verbatim("archiveprefix").or(self.verbatim("eprinttype"));
        let is_arxiv = archive.is_none_or(|archive| archive.eq_ignore_ascii_case("arxiv"));
        self.verbatim("eprint").filter(|number| is_arxiv && !number.contains("://"))
    }

    pub(super) fn address(&self) -> Option<String> {
        let resolved = |doi: String| {
            format!("https://doi.org/{}", doi.replace('#', "%23").replace('?', "%3F"))
        };
        let doi = self.verbatim("doi").map(|doi| if is_web(&doi) { doi } else { resolved(doi) });
        doi.or_else(|| self.verbatim("url").filter(|url| is_web(url)))
            .or_else(|| Some(format!("https://arxiv.org/abs/{}", self.arxiv()?)))
    }

    /// The date, or the words that stand in place of a year.
    pub(super) fn date(&mut self) -> (Option<Date>, Option<String>) {
        let year =
            self.runs("year").map(|runs| words::plain(&runs)).filter(|year| !year.is_empty());
        let Some(typed) = year.or_else(|| self.verbatim("date")) else { return (None, None) };
        let mut numbers = typed.split(|c: char| !c.is_ascii_digit());
        let Some(year) = numbers.next().and_then(|year| year.parse().ok()) else {
            return (None, Some(typed));
        };
        let mut next = |most: u8| {
            numbers.next()?.parse::<u8>().ok().filter(|n| (1..=most).contains(n)).map(|n| n - 1)
        };
        let (date_month, day) = (next(12), next(31));
        let month = date_month.or_else(|| month(&self.verbatim("month")?));
        (Some(Date { month, day: date_month.and(day), ..Date::from_year(year) }), None)
    }
}

/// A month from 0, by its number or by at least three letters of its name.
pub fn month(typed: &str) -> Option<u8> {
    let names =
        "january february march april may june july august september october november december";
    let typed = typed.trim_end_matches('.').to_lowercase();
    let is_meant = |(name, number): &(&str, u8)| {
        (typed.len() > 2 && name.starts_with(&typed)) || typed.parse() == Ok(number + 1)
    };
    names.split(' ').zip(0..).find(is_meant).map(|(_, number)| number)
}
