//! Digits that only say which thing is meant: in an address, a date, a version, a name, or a pointer
//! such as `Step 2`. Where in doubt, digits state a number.

use super::numbers::Token;
use crate::number::{Numeral, words};

/// A number after one of these, in the singular or the plural, points to something.
const POINTERS: &str = "algorithm appendix case chapter ch column corollary definition edition eq equation \
    example exercise fig figure footnote issue item lemma line no p page part phase pp error proposition \
    question release remark rfc row rule sec section stage step table theorem thread version vertex vol volume";
/// After one of these such a word is a unit, as in `per step 3 ms`.
const DETERMINERS: &str = "a an each every one per that the this";
/// After one of these, `(2)` marks an item or an equation. After a noun it is a count.
const LINKS: &str = "and are as by from in into is of or see that then to using with";
/// A number after one of these is its version.
const PRODUCTS: &str = "android bazel clang cmake cuda debian gcc ios iso java linux llvm macos msvc node \
    python r rust studio ubuntu unicode windows xcode";
const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

impl<'a> Token<'a> {
    /// If it only names something, where the name ends.
    pub(super) fn naming(&self, is_heading: bool) -> Option<usize> {
        let through = |rest: &str| self.range.end + self.after.len() - rest.len();
        let is_edge = |c: char| c.is_whitespace() || "()<>“”\"".contains(c);
        let (head, tail) = (last(self.before, |c| !is_edge(c)), self.after.split(is_edge).next()?);
        let word = [head, self.own, tail].concat();
        let word = word.trim_end_matches(['.', ',', ';', ':', '!', '?']);
        let is_path =
            word.contains('/') && head.contains(char::is_alphabetic) && head.ends_with(['/', ':']);
        if is_path
            || is_address(word)
            || is_stamp(word.trim_start_matches(|c: char| !c.is_alphanumeric()))
        {
            return Some(through(&self.after[tail.len()..]));
        }
        let (suffix, rest) = words::first(self.after);
        let is_shape = suffix
            .strip_prefix('x')
            .is_some_and(|more| more.starts_with(|c: char| c.is_ascii_digit()))
            && self.own != "0";
        // `2-SAT` and `64-bit` say which kind is meant.
        let joined = words::first(self.after.strip_prefix('-').unwrap_or("")).0;
        let is_kind = joined.starts_with(char::is_uppercase)
            || (joined == "bit" && ["8", "16", "32", "64", "128"].contains(&self.own));
        let is_measure =
            suffix.strip_suffix(['2', '3']).is_some_and(|unit| among("m mm cm km ft in", unit));
        let is_decade = suffix == "s"
            && is_year(self.own)
            && among(
                "the early mid late and",
                &previous(self.before.trim_end_matches('-')).to_lowercase(),
            );
        let is_name = is_kind
            || is_decade
            || ["st", "nd", "rd", "th", "D"].contains(&suffix)
            || (suffix == "d" && ["1", "2", "3", "4"].contains(&self.own))
            || (suffix.contains(|c: char| c.is_ascii_digit()) && !is_shape && !is_measure);
        if is_name || self.is_date() || self.is_marker(is_heading) {
            return Some(through(rest));
        }
        self.after_pointer().map(through)
    }

    fn is_date(&self) -> bool {
        let is_month = |word: &str| {
            word.len() >= 3
                && MONTHS
                    .iter()
                    .any(|month| *month == word || month.get(..word.len().min(5)) == Some(word))
        };
        let is_day = |text: &str| matches!(text.parse(), Ok(1..=31u8));
        let earlier = previous(self.before);
        let day = last(self.before.trim_end_matches([' ', '\n', ',']), |c| c.is_alphanumeric());
        let after_day = is_day(day.trim_end_matches(char::is_alphabetic))
            && is_month(previous(
                self.before
                    .trim_end_matches([' ', '\n', ','])
                    .trim_end_matches(char::is_alphanumeric),
            ));
        let next = words::first(self.after.trim_start()).0;
        // `Smith (2005)` and `Smith et al. 2005` are citations.
        let author = previous(self.before.trim_end_matches(['(', ',', ' ']));
        let is_cited = author == "al"
            || (author.starts_with(char::is_uppercase) && self.after.starts_with([')', ';']));
        // `In May 25 patients` names no day.
        let follows_month =
            is_month(earlier) && !before_previous(self.before).eq_ignore_ascii_case("in");
        (is_day(self.own) && (follows_month || is_month(next)))
            || (is_year(self.own) && (is_month(earlier) || after_day || is_cited))
    }

    /// `(1)`, `[2]`, `#3`, `§4`, `Recall@5`, and `5.` or `5.1` at the start of a heading or a line.
    fn is_marker(&self, is_heading: bool) -> bool {
        let is_small = self.own.len() <= 2 && self.own.bytes().all(|byte| byte.is_ascii_digit());
        let inside = |open, close| {
            self.before.strip_suffix(open).filter(|_| is_small && self.after.starts_with(close))
        };
        let is_item = |before: &&str| {
            let word = last(before.trim_end(), char::is_alphabetic).to_lowercase();
            let starts_list = self.own == "1" && self.after.starts_with(") ");
            let is_call = before.ends_with(char::is_alphabetic);
            let is_alone = before.is_empty() && self.after == ")";
            !is_alone
                && (word.is_empty()
                    || is_call
                    || starts_list
                    || among(LINKS, &word)
                    || is_pointer(&word))
        };
        let is_bracketed = inside('(', ')').filter(is_item).or(inside('[', ']'));
        let opens = self.before.is_empty() || self.before.ends_with('\n');
        let is_section = is_heading
            && self.own.contains('.')
            && self.after.trim_start().starts_with(char::is_uppercase);
        is_bracketed.is_some_and(|before| {
            !before.trim_end().ends_with(|c: char| c.is_ascii_digit() || c == '%')
        }) || self.before.trim_end().ends_with(['#', '§', '©'])
            || self
                .before
                .strip_suffix('@')
                .is_some_and(|name| name.ends_with(char::is_alphanumeric))
            || (self.before.is_empty()
                && (is_section
                    || (is_small && [". ", ": "].iter().any(|end| self.after.starts_with(end)))))
            || (opens && is_small && self.after.starts_with(") "))
    }

    /// If it points to something, the text after it and after the rest of its list.
    fn after_pointer(&self) -> Option<&'a str> {
        let word = previous(self.before);
        let has_stop = self.before.trim_end().ends_with('.');
        let lower = word.to_lowercase();
        // Nobody numbers a hundred cases, but many count them.
        let is_pointer = is_pointer(&lower) && !(lower.starts_with("case") && self.own.len() > 2);
        // Only an abbreviation has a stop, and `no 5` points to nothing.
        let is_abbreviation =
            ["ch", "eq", "fig", "no", "p", "pp", "sec", "vol"].contains(&lower.as_str());
        let is_plain = self.own.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        let is_capital = word.starts_with(char::is_uppercase);
        let is_unit =
            !is_capital && among(DETERMINERS, &before_previous(self.before).to_lowercase());
        let is_correlation = word == "R" && self.own.starts_with(['0', '1', '.']);
        let is_product = is_capital && among(PRODUCTS, &lower) && !is_correlation;
        let points =
            is_plain && has_stop == is_abbreviation && ((is_pointer && !is_unit) || is_product);
        points.then(|| rest_of_list(self.after, is_product || word.ends_with('s')))
    }
}

/// The longest end of a text, up to a limit, whose characters all pass.
fn last(text: &str, passes: impl Fn(char) -> bool) -> &str {
    let near = &text[text.ceil_char_boundary(text.len().saturating_sub(200))..];
    &near[near.trim_end_matches(passes).len()..]
}

/// The word that ends a text, before any stop and space.
fn previous(text: &str) -> &str {
    last(text.trim_end().trim_end_matches('.'), char::is_alphabetic)
}

fn before_previous(text: &str) -> &str {
    previous(text.trim_end().trim_end_matches(char::is_alphabetic))
}

fn among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

fn is_pointer(word: &str) -> bool {
    among(POINTERS, word) || word.strip_suffix('s').is_some_and(|one| among(POINTERS, one))
}

fn is_year(text: &str) -> bool {
    text.len() == 4 && matches!(text.parse(), Ok(1500..2200u16))
}

fn is_address(word: &str) -> bool {
    let lower = word.to_lowercase();
    let ending = lower.rsplit_once('.').map_or("", |(_, ending)| ending);
    let is_file =
        (1..=4).contains(&ending.len()) && ending.bytes().all(|byte| byte.is_ascii_lowercase());
    let is_mail =
        lower.split_once('@').is_some_and(|(_, host)| host.starts_with(char::is_alphabetic));
    is_file || is_mail || ["://", "www.", "doi:", "arxiv:"].iter().any(|sign| lower.contains(sign))
}

/// `2025-01-15`, `15/1/2025`, `12:30` or `1.2.3`.
fn is_stamp(word: &str) -> bool {
    let lengths = |mark: char| -> Option<Vec<usize>> {
        let digits = |part: &str| part.bytes().take_while(u8::is_ascii_digit).count();
        // A time may follow a date, and a word a version.
        let mut inner = word.split(mark).rev().skip(1);
        inner.all(|part| digits(part) == part.len()).then_some(())?;
        word.split(mark).map(|part| Some(digits(part)).filter(|&length| length > 0)).collect()
    };
    let is_date = |mark| {
        matches!(lengths(mark).as_deref(), Some([4, 2] | [4, 1..=2, 1..=2] | [1..=2, 1..=2, 4]))
    };
    is_date('-')
        || (is_date('/') && word.matches('/').count() == 2)
        || matches!(lengths(':').as_deref(), Some([1..=2, 2] | [1..=2, 2, 2]))
        || (lengths('.').is_some_and(|parts| parts.len() > 2) && Numeral::read(word).is_none())
}

/// What follows `–5`, or in a list `, 3 and 4`.
fn rest_of_list(mut text: &str, is_list: bool) -> &str {
    let joints = ["–", "-", ".", ", and ", ", ", " and ", " or ", " to ", " - ", " – "];
    let joints = if is_list { &joints[..] } else { &joints[..3] };
    while let Some(rest) = joints
        .iter()
        .find_map(|joint| text.strip_prefix(joint)?.strip_prefix(|c: char| c.is_ascii_digit()))
    {
        text = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    }
    text
}
