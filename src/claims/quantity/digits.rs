//! Finds the digits, number words or arithmetic of each quantity.

use std::iter::Peekable;
use std::ops::Range;
use std::vec::IntoIter;

use super::Quantity;
use super::skim::skim;
use crate::claims::{Claim, Passage};
use crate::number::{Number, Numeral, Relation, Scale, Term, evaluate, raised, words};

/// The most bytes of digits that spaces may group.
const LONGEST_SPACED: usize = 400;

pub struct Scanner<'a> {
    passage: &'a Passage,
    /// The arithmetic that claims have for their text.
    expressions: Peekable<IntoIter<(Range<usize>, Number)>>,
}

impl<'a> Scanner<'a> {
    pub fn new(passage: &'a Passage) -> Self {
        let expressions = passage.claims.iter().flat_map(|claim| expressions(passage, claim));
        Self { passage, expressions: expressions.collect::<Vec<_>>().into_iter().peekable() }
    }

    /// The first quantity from a byte on, as yet without what stands beside it.
    pub fn next(&mut self, from: usize) -> Option<Quantity> {
        let (text, mut at) = (self.passage.text.as_str(), from);
        loop {
            at += if text[at..].starts_with(' ') { skim(&text.as_bytes()[at..]) } else { 0 };
            while let Some((range, number)) = self.expressions.next_if(|(next, _)| next.start <= at)
            {
                // Digits that touch the arithmetic from outside were read as a number.
                if range.start >= from {
                    return Some(quantity(text, range, Some(Term::Exact(number))));
                }
            }
            let character = text[at..].chars().next()?;
            if character.is_ascii_digit() {
                return Some(self.numeral(from, at));
            } else if is_foreign_digit(character) {
                let end = text.len() - text[at..].trim_start_matches(is_foreign_digit).len();
                return Some(quantity(text, at..end, None));
            } else if character.is_ascii_alphabetic() {
                let length = text[at..].bytes().take_while(u8::is_ascii_alphabetic).count();
                if let Some(found) = self.in_words(at..at + length) {
                    return Some(found);
                }
                at += length;
            } else {
                at += character.len_utf8();
            }
        }
    }

    fn in_words(&self, word: Range<usize>) -> Option<Quantity> {
        let text = &self.passage.text;
        if !words::may_start(&text[word.clone()]) || text[..word.start].ends_with(is_letter) {
            return None;
        }
        let (number, power, rest) = words::read(&text[word.start..])?;
        let mut end = text.len() - rest.len();
        if power > 0 {
            // The last word is read as the scale.
            end = text[..end]
                .trim_end_matches(char::is_alphabetic)
                .trim_end_matches(|c: char| !c.is_alphabetic())
                .len();
        }
        let number = Number::from(number / 10u128.pow(power as u32));
        let numeral = Numeral { number, place: 0, scale: Scale::One };
        Some(quantity(text, word.start..end, Some(Term::Numeral(numeral))))
    }

    fn numeral(&self, from: usize, at: usize) -> Quantity {
        let (passage, text) = (self.passage, self.passage.text.as_str());
        let is_point = |before: &&str| {
            !before.ends_with(|c: char| is_letter(c) || c.is_numeric() || ".)%".contains(c))
                || passage.is_within_claim(before.len()..at + 1)
        };
        let start = text[..at].strip_suffix('.').filter(is_point).map_or(at, str::len).max(from);
        let Some((numeral, rest)) = Numeral::digits(&text[start..self.limit(start)]) else {
            let length = text[at..].bytes().take_while(u8::is_ascii_digit).count();
            return quantity(text, at..at + length, None);
        };
        let end = rest.as_ptr().addr() - text.as_ptr().addr();
        let is_unclaimed = |range: Range<usize>| passage.claims_in(range).next().is_none();
        let after = raised(&text[end..]).map(|(_, rest)| rest).or_else(|| {
            let below = text[end..].strip_prefix('/').filter(|_| numeral.place == 0)?;
            let (_, rest) = Numeral::digits(below).filter(|(below, _)| below.place == 0)?;
            is_unclaimed(start..text.len() - rest.len()).then_some(rest)
        });
        // In a formula a number may be the base of a power, and only a power of ten is one number.
        let is_one_number = |last: &usize| match passage.formula_at(start) {
            Some(_) => numeral.number == 10.into() && is_unclaimed(start..*last),
            None => passage.claims_in(end..*last).all(|claim| claim.range.start < end),
        };
        match after.map(|after| text.len() - after.len()).filter(is_one_number) {
            Some(last) => {
                quantity(text, start..last, evaluate(&text[start..last]).map(Term::Exact))
            }
            None => quantity(text, start..end, Some(Term::Numeral(numeral))),
        }
    }

    /// How far the digits from `start` may reach. An ordinary space groups them within a claim, and
    /// where what follows it can hardly be a number of its own: `1 000`, `1 235 520`.
    fn limit(&self, start: usize) -> usize {
        let text = self.passage.text.as_str();
        let is_part = |c: char| {
            matches!(
                c,
                '0'..='9' | '.' | ',' | '\'' | '’' | '_' | '\u{a0}' | '\u{2009}' | '\u{202f}'
            )
        };
        let word = text.len() - text[start..].trim_start_matches(is_part).len();
        let claim = self.passage.claims_in(start..word).next();
        if let Some(claim) = claim.filter(|claim| claim.range.end > word) {
            return claim.range.end;
        }
        let Some(rest) = text[word..]
            .strip_prefix([' ', '\n'])
            .filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
        else {
            return word;
        };
        let is_group = |group: &&str| group.bytes().take_while(u8::is_ascii_digit).count() == 3;
        let (mut end, mut count, mut has_zero) = (word, 0, false);
        for group in
            rest[..rest.floor_char_boundary(LONGEST_SPACED)].split([' ', '\n']).take_while(is_group)
        {
            if claim.is_some() && self.passage.claims_in(end + 1..end + 4).next().is_some() {
                break;
            }
            (end, count) = (end + 1 + group.len(), count + 1);
            has_zero |= count == 1 && group.starts_with('0');
            if group.len() > 3 {
                break;
            }
        }
        if has_zero || count > 1 { end } else { word }
    }
}

fn quantity(text: &str, digits: Range<usize>, term: Option<Term>) -> Quantity {
    let before = &text[..digits.start];
    let is_times = before.strip_suffix('x').is_some_and(|rest| rest.ends_with(char::is_numeric));
    let is_in_word = (before.ends_with(|c| is_letter(c) || c == '_') && !is_times)
        || before.ends_with("^{")
        || before.ends_with("_{");
    Quantity {
        range: digits.clone(),
        label: digits.clone(),
        digits,
        term,
        scale: Scale::One,
        unit: None,
        shares_scale: false,
        bounds: Vec::new(),
        joint: None,
        is_amount: false,
        is_in_word,
    }
}

/// The sides of a claim's text that are arithmetic, such as `2⁸ · 3`, with their values.
fn expressions(passage: &Passage, claim: &Claim) -> Vec<(Range<usize>, Number)> {
    let sides = Relation::split(&passage.text[claim.range.clone()]);
    let evaluated =
        sides.into_iter().filter(|_| claim.values.len() == 1).filter_map(|(_, side)| {
            // Words may stand round it, as in `at least 2⁸ cubes`.
            let is_word = |word: &&str| word.len() > 1 && word.chars().all(char::is_alphabetic);
            let mut side = side;
            while let Some((_, rest)) = side.split_once(' ').filter(|(word, _)| is_word(word)) {
                side = rest;
            }
            let numeral = Numeral::leading(side.trim_start_matches('('));
            let is_plain = numeral
                .is_some_and(|(_, rest)| !rest.contains(|c: char| c.is_numeric() || c == '!'));
            let shorter =
                side.rsplit_once(' ').filter(|(_, word)| is_word(word)).map(|(rest, _)| rest);
            let tries = [Some(side), shorter, side.strip_suffix(['×', 'x'])].into_iter().flatten();
            let mut tries = tries.filter(|_| !is_plain);
            tries.find_map(|side| {
                let start = side.as_ptr().addr() - passage.text.as_ptr().addr();
                Some((start..start + side.len(), evaluate(side)?))
            })
        });
    evaluated.collect()
}

/// A letter of a script that puts spaces round its numbers. Thai, Japanese, Chinese and Korean do not.
fn is_letter(character: char) -> bool {
    character.is_alphabetic()
        && !matches!(character, 'ก'..='๎' | 'ぁ'..='ヿ' | '㐀'..='鿿' | '가'..='힣')
}

/// Arabic, Persian, Devanagari, Bengali, Thai, full-width or mathematical, or a fraction such as `½`.
fn is_foreign_digit(character: char) -> bool {
    matches!(character, '٠'..='٩' | '۰'..='۹' | '०'..='९' | '০'..='৯' | '๐'..='๙' | '０'..='９' | '𝟎'..='𝟿' | '¼'..='¾' | '⅐'..='⅞')
}
