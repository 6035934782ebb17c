//! The rules under which the audit skips a number. A number that may be a result is never skipped,
//! nor is one with a unit, a scale, a currency or a comparator.

use crate::claims::quantity::{Joint, Quantity};
use crate::number::{Numeral, words};
use crate::tex::among;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    Code,
    Address,
    Name,
    Ordinal,
    Date,
    Version,
    Pointer,
    Marker,
    Title,
    SmallWord,
    Formula,
    Drawing,
    Query,
}

impl Rule {
    /// As `audit --all` and the manual have it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Code => "code",
            Self::Address => "address",
            Self::Name => "name",
            Self::Ordinal => "ordinal",
            Self::Date => "date",
            Self::Version => "version",
            Self::Pointer => "pointer",
            Self::Marker => "marker",
            Self::Title => "title",
            Self::SmallWord => "small-word",
            Self::Formula => "formula",
            Self::Drawing => "drawing",
            Self::Query => "query",
        }
    }
}

/// Smaller numbers in words are part of the language.
const FIRST_WORD: i64 = 11;
/// The most bytes of a word that are read on each side of its number.
const LONGEST_WORD: usize = 200;
/// A number after one of these points to a part of a text.
const PARTS: &str = "appendix chapter column corollary definition equation figure lemma line page row section step \
    table theorem ch. eq. eqs. fig. figs. no. p. pp. sec. vol. \
    alg. app. chap. cor. def. lem. prop. sect. tab. thm.";
/// After these it does so only if the word has a capital.
const CAPITALISED_PARTS: &str = "algorithm assumption example exercise experiment issue lecture listing \
    part phase problem proposition question remark rfc rule stage study volume";
/// A number after one of these is a version.
const PRODUCTS: &str = "Android Bazel Clang CMake CUDA Debian GCC iOS ISO Java Linux LLVM macOS MSVC \
    Python Rust Ubuntu Unicode Windows Xcode Version version Release";
const ADDRESS_MARKS: [&str; 6] = ["://", "www.", "doi:", "DOI:", "arXiv:", "arxiv:"];
const MONTHS: &str = "January February March April May June July August September October November December \
    Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec";

/// A quantity of prose, with the text round it.
pub struct InProse<'a> {
    pub text: &'a str,
    pub all: &'a [Quantity],
    pub index: usize,
    pub is_heading: bool,
}

impl<'a> InProse<'a> {
    fn quantity(&self) -> &'a Quantity {
        &self.all[self.index]
    }

    fn before(&self) -> &'a str {
        &self.text[..self.quantity().label.start]
    }

    fn digits(&self) -> &'a str {
        &self.text[self.quantity().digits.clone()]
    }

    fn after(&self) -> &'a str {
        &self.text[self.quantity().digits.end..]
    }

    fn next(&self) -> Option<&'a Quantity> {
        self.all.get(self.index + 1)
    }

    /// Its rule, and the byte up to which that also covers the numerals that follow.
    pub fn rule(&self) -> Option<(Rule, usize)> {
        let (quantity, end) = (self.quantity(), self.quantity().digits.end);
        if self.digits().starts_with(char::is_alphabetic) {
            return Some((self.in_words()?, end));
        }
        let is_edge = |c: char| {
            c.is_whitespace()
                || matches!(c, '(' | ')' | '<' | '>' | '“' | '”' | '"' | '、' | '。' | '，')
        };
        let head = last(self.before(), |c| !is_edge(c));
        let tail =
            self.after()[..self.after().floor_char_boundary(LONGEST_WORD)].split(is_edge).next()?;
        let word = self.text[quantity.label.start - head.len()..end + tail.len()]
            .trim_end_matches(['.', ',', ';', ':', '!', '?']);
        let whole = |rule| Some((rule, end + tail.len()));
        let has_more = word.len() > quantity.label.len();
        if has_more && ADDRESS_MARKS.iter().any(|mark| word.contains(mark)) {
            return whole(Rule::Address);
        } else if quantity.is_percent() {
            return None;
        } else if has_more && is_file_or_mail(word) {
            return whole(Rule::Address);
        } else if let Some(rule) = date_or_version(
            word.trim_start_matches(|c: char| !c.is_alphanumeric()),
            &self.after()[tail.len()..],
        ) {
            return whole(rule);
        } else if self.is_name() {
            return Some((Rule::Name, end + name_length(self.after())));
        } else if self.is_date() {
            return Some((Rule::Date, end));
        } else if quantity.is_measure()
            || self.next().is_some_and(|next| next.joint == Some(Joint::PlusMinus))
        {
            return None;
        }
        let rule = match words::first(self.after()).0 {
            "st" | "nd" | "rd" | "th" => Rule::Ordinal,
            _ if is_version(self.text, quantity) => {
                return Some((Rule::Version, self.end_of_list(true)));
            }
            _ if self.is_marker() => Rule::Marker,
            _ => return Some((Rule::Pointer, self.pointer()?)),
        };
        Some((rule, end))
    }

    fn in_words(&self) -> Option<Rule> {
        let quantity = self.quantity();
        let joined = words::first(self.after().strip_prefix('-').unwrap_or("")).0;
        let is_share = |quantity: &Quantity| quantity.joint == Some(Joint::Of);
        let is_first_of_share = self.next().is_some_and(is_share) && quantity.integer() > Some(1);
        match quantity.integer()? {
            20.. if ["first", "second", "third"].contains(&joined) || joined.ends_with("th") => {
                Some(Rule::Ordinal)
            }
            _ if quantity.is_percent() || is_first_of_share => None,
            small => (small < FIRST_WORD).then_some(Rule::SmallWord),
        }
    }

    /// `M13`, `SHA-256`, `C++17`, `0x1F`, `3D`, `2-SAT`, `64-bit`, `Recall@5`
    fn is_name(&self) -> bool {
        let (before, digits, suffix) = (self.before(), self.digits(), words::first(self.after()).0);
        let stem = before.strip_suffix(['-', '@']).map(|rest| last(rest, char::is_alphanumeric));
        let is_acronym = |stem: &str| {
            let has_capital = stem.chars().skip(1).any(char::is_uppercase)
                || (stem.len() == 1 && stem != stem.to_lowercase());
            stem.starts_with(char::is_alphabetic) && (has_capital || before.ends_with('@'))
        };
        let joined = words::first(self.after().strip_prefix('-').unwrap_or("")).0;
        let is_shape = digits != "0"
            && suffix.strip_prefix('x').is_some_and(|rest| rest.starts_with(char::is_numeric));
        let is_area = ["m2", "m3"].iter().any(|unit| suffix.ends_with(unit));
        let is_scaled = self.quantity().label.end > self.quantity().digits.end;
        self.quantity().is_in_word
            || stem.is_some_and(is_acronym)
            || before.ends_with("C++")
            || suffix == "D"
            || (suffix.is_ascii()
                && suffix.contains(char::is_numeric)
                && !is_shape
                && !is_area
                && !is_scaled)
            || (joined.len() > 1
                && joined.chars().all(char::is_uppercase)
                && self.quantity().unit.is_none())
            || (joined == "bit" && ["8", "16", "32", "64", "128"].contains(&digits))
    }

    /// `26 July 2005`, `July 26, 2005`, `the 1990s`, and the year of `Roe et al. (2004)`
    fn is_date(&self) -> bool {
        let (before, after) = (self.before(), self.after());
        let follows_month =
            || among(MONTHS, previous_word(before.trim_end().trim_end_matches('.')));
        let is_plain = self.digits().bytes().all(|byte| byte.is_ascii_digit());
        match self.quantity().integer().filter(|_| is_plain) {
            Some(1..=31) => {
                // In `In May 25 patients died`, it is no day.
                let ends = after.is_empty() || after.starts_with([',', '.', ';', ')']);
                among(MONTHS, words::first(after.trim_start()).0) || (ends && follows_month())
            }
            Some(1500..2200) => {
                let day =
                    before.trim_end().trim_end_matches(',').trim_end_matches(char::is_alphanumeric);
                let follows_day = before.trim_end().ends_with(',')
                    && among(MONTHS, previous_word(day.trim_end().trim_end_matches('.')));
                let is_decade = words::first(after).0 == "s"
                    && among("the early mid late", previous_word(before.trim_end_matches('-')));
                let is_cited =
                    before.trim_end_matches(['(', ',', ' ', '\n', '\u{a0}']).ends_with(" al.");
                follows_month() || follows_day || is_decade || is_cited
            }
            _ => false,
        }
    }

    /// `#3`, `§4`, `[2]`, a heading's `5.1`, and `(2)` where it opens a line or is one of a series.
    fn is_marker(&self) -> bool {
        let (before, after) = (self.before(), self.after());
        let small = self.quantity().integer().filter(|number| (0..100).contains(number));
        let opens =
            |before: &str| before.trim_end_matches(' ').is_empty() || before.ends_with('\n');
        let is_item = |quantity: &Quantity| self.text[quantity.digits.end..].starts_with(") ");
        let is_series = |number: i64| {
            let near =
                &self.all[self.index.saturating_sub(30)..self.all.len().min(self.index + 30)];
            let has =
                |number| near.iter().any(|other| is_item(other) && other.integer() == Some(number));
            number < 10 && (1..=number.max(2)).all(has)
        };
        let is_section =
            self.digits().contains('.') && after.trim_start().starts_with(char::is_uppercase);
        before.trim_end().ends_with(['#', '§', '©'])
            || (self.is_heading
                && before.is_empty()
                && (is_section || (small.is_some() && after.starts_with(['.', ':']))))
            || small.is_some_and(|number| {
                let is_cited = before
                    .strip_suffix('[')
                    .is_some_and(|rest| !rest.trim_end().ends_with(char::is_numeric));
                (is_cited && after.starts_with(']'))
                    || (before.ends_with("O(") && after.starts_with(')'))
                    || (is_item(self.quantity())
                        && (opens(before.trim_end_matches('(')) || is_series(number)))
            })
    }

    /// Where a pointer such as `Table 2`, `equation (4)` or `steps 3 and 4` ends.
    fn pointer(&self) -> Option<usize> {
        let before = self.before().trim_end();
        let word = last(before.strip_suffix('(').map_or(before, str::trim_end), |c| {
            c.is_alphabetic() || c == '.'
        });
        let lower = word.to_lowercase();
        let is_part =
            |name: &str| among(PARTS, name) || (word != lower && among(CAPITALISED_PARTS, name));
        let is_plain = self.digits().bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
            && !self.digits().starts_with("0.");
        let is_plural = lower.strip_suffix('s').is_some_and(is_part);
        let end = self.end_of_list(is_plural || lower == "pp." || lower.ends_with("s."));
        // `pages 40 users saw` has a plural and no list.
        (is_plain && (is_part(&lower) || (is_plural && end > self.quantity().digits.end)))
            .then_some(end)
    }

    /// Where `3–5` ends, or in a list `3, 4 and 5`.
    fn end_of_list(&self, is_list: bool) -> usize {
        let goes_on = |next: &&Quantity| {
            !next.is_measure()
                && (next.joint == Some(Joint::Range)
                    || (is_list && next.joint == Some(Joint::List)))
        };
        let rest = self.all[self.index + 1..].iter().take_while(goes_on);
        rest.last().unwrap_or(self.quantity()).digits.end
    }
}

/// `Rust 1.95`, `version 2`
pub fn is_version(text: &str, quantity: &Quantity) -> bool {
    !quantity.is_measure() && among(PRODUCTS, previous_word(&text[..quantity.range.start]))
}

/// The longest end of a text, up to a limit, whose characters all pass.
fn last(text: &str, passes: impl Fn(char) -> bool) -> &str {
    let near = &text[text.ceil_char_boundary(text.len().saturating_sub(LONGEST_WORD))..];
    &near[near.trim_end_matches(passes).len()..]
}

fn previous_word(text: &str) -> &str {
    last(text.trim_end(), char::is_alphabetic)
}

/// How much of a text goes on with a name, as the `_64` of `x86_64` and the `.3` of `v1.2.3` do.
fn name_length(text: &str) -> usize {
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
        match rest.strip_prefix(['.', '-']) {
            Some(more) if more.starts_with(|c: char| c.is_ascii_digit()) => rest = more,
            _ => return text.len() - rest.len(),
        }
    }
}

fn is_file_or_mail(word: &str) -> bool {
    let ending = word.rsplit_once('.').map_or("", |(_, ending)| ending);
    ((2..=4).contains(&ending.len()) && ending.bytes().all(|byte| byte.is_ascii_lowercase()))
        || word.split_once('@').is_some_and(|(_, host)| host.starts_with(char::is_alphabetic))
}

/// `2025-01-15`, `15/1/2025`, `12:30 UTC` or `1.2.3`. A bare `1:25` may be a ratio.
fn date_or_version(word: &str, after: &str) -> Option<Rule> {
    // Most numbers have a point or a comma at most.
    if !word.contains(':') && word.bytes().filter(|byte| b"-/.".contains(byte)).count() < 2 {
        return None;
    }
    let lengths = |mark: char| -> Option<Vec<usize>> {
        let digits = |part: &str| part.bytes().take_while(u8::is_ascii_digit).count();
        // A time may follow a date, and a word a version.
        word.split(mark).rev().skip(1).all(|part| digits(part) == part.len()).then_some(())?;
        word.split(mark).map(|part| Some(digits(part)).filter(|&length| length > 0)).collect()
    };
    let is_date =
        |mark| matches!(lengths(mark).as_deref(), Some([4, 1..=2, 1..=2] | [1..=2, 1..=2, 4]));
    let zone = words::first(after.trim_start()).0;
    let is_time =
        || among("am pm AM PM UTC GMT", zone) && lengths(':').is_some_and(|parts| parts.len() > 1);
    if is_date('-') || is_date('/') || is_time() {
        return Some(Rule::Date);
    }
    (lengths('.').is_some_and(|parts| parts.len() > 2) && Numeral::read(word).is_none())
        .then_some(Rule::Version)
}
