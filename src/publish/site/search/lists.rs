//! For each word, the list of the sections in which it stands.
//!
//! Each use of a word is a section's number with a *mark*. In running text the mark is a small hash
//! of the next word, by which a browser guesses where a phrase is before it has any text. Other
//! marks say that the word is in a title or a heading, and how many words that has.
//!
//! A list is written as the gap to each section, and then the mark as one digit. A word so common that its list
//! would fill a file is written as sets of sections instead: four under the word itself, and one
//! under `word mark` for each hash, so that a query fetches only the one that it needs.

use std::cmp::Ordering;
use std::hint::select_unpredictable;

use itertools::Either;
use rayon::prelude::*;

use super::entries::Entry;
use super::lexicon::{Lexicon, Word};
use super::words::tails;

/// The marks below this are hashes. `theme/search/lists.js` has the same constants.
const LAST_WORD: u32 = 6 * SHORT_HASHES;
/// A digit has room for only so many. That will do for a word that a section has once or twice.
const SHORT_HASHES: u32 = 74;
/// The word is in the title of the section's page, though not in the section.
const ABOVE: u32 = LAST_WORD + 1;
/// These two are for names of one word, and are followed by those for longer names.
const HEADING: u32 = ABOVE + 1;
const TITLE: u32 = HEADING + LONG_NAME;
const LONG_NAME: u32 = 7;
const MARK_BITS: u32 = 9;
pub const MOST_SECTIONS: usize = 1 << (32 - MARK_BITS);

/// The digits are the characters from `#` to `~`, without the backslash.
const DIGITS: u32 = 91;
/// A number ends with one of the first so many digits, and any digits before that are the others.
const LAST_DIGITS: u32 = 64;

/// A word is common if it is used more often than this, and is this share of all uses.
const COMMON: (usize, usize) = (8000, 500);

/// Each key with its value as JSON, in the order in which JavaScript compares the keys.
pub fn lists(entries: &[Entry]) -> Vec<(String, Vec<u8>)> {
    let share = entries.len().div_ceil(rayon::current_num_threads()).max(1);
    let count =
        |entries: &[Entry]| entries.iter().map(|entry| entry.sections.len() as u32).sum::<u32>();
    let gather = |(at, chunk)| Uses::of(chunk, count(&entries[..at * share]));
    let shares: Vec<Uses> = entries.par_chunks(share).enumerate().map(gather).collect();

    let mut parts = Vec::with_capacity(shares.iter().map(|share| share.lists.len()).sum());
    parts.extend(shares.iter().flat_map(Uses::parts));
    let total: usize = parts.iter().map(|part| part.uses.len()).sum();
    // The sort is stable, so a word's parts stay in the order of their pages.
    parts.par_sort_by(|a, b| {
        a.head.cmp(&b.head).then_with(|| match a.word == b.word {
            true => Ordering::Equal,
            false => a.word.encode_utf16().cmp(b.word.encode_utf16()),
        })
    });
    let by_word = parts.par_chunk_by(|a, b| a.head == b.head && a.word == b.word);
    let written = by_word.flat_map_iter(|parts| {
        let (word, count) = (parts[0].word, parts.iter().map(|part| part.uses.len()).sum());
        let uses = parts.iter().flat_map(|part| part.uses);
        let uses = uses.map(|packed| (packed >> MARK_BITS, packed & ((1 << MARK_BITS) - 1)));
        match count > COMMON.0.max(total / COMMON.1) {
            true => Either::Left(sets(word, uses).into_iter()),
            false => Either::Right(std::iter::once((word.into(), list(uses, count)))),
        }
    });
    written.collect()
}

/// The uses of words in some consecutive pages.
struct Uses {
    lexicon: Lexicon,
    /// By a word's number.
    lists: Vec<Vec<u32>>,
}

/// Those of one word.
struct Part<'a> {
    /// Its first eight units of UTF-16, which decide most comparisons.
    head: u128,
    word: &'a str,
    uses: &'a [u32],
}

impl Uses {
    fn of(entries: &[Entry], mut section: u32) -> Self {
        let mut uses = Self { lexicon: Lexicon::new(hash), lists: Vec::new() };
        let (mut title, mut words) = (Vec::new(), Vec::new());
        for entry in entries {
            uses.read(&entry.title, &mut title);
            uses.add_name(&title, section, TITLE);
            for (at, part) in entry.sections.iter().enumerate() {
                if at > 0 {
                    title.iter().for_each(|&(word, _)| uses.add(word, section, ABOVE));
                }
                uses.read(&part.heading, &mut words);
                uses.add_name(&words, section, HEADING);
                uses.read(&part.text, &mut words);
                uses.add_text(&words, section);
                let title = if at == 0 { &*entry.title } else { "" };
                [title, &part.heading, &part.text]
                    .iter()
                    .for_each(|text| uses.add_tails(text, section));
                section += 1;
            }
        }
        uses
    }

    fn add(&mut self, word: u32, section: u32, mark: u32) {
        self.lists[word as usize].push(section << MARK_BITS | mark);
    }

    fn add_text(&mut self, words: &[Word], section: u32) {
        words.windows(2).for_each(|pair| self.add(pair[0].0, section, pair[1].1));
        words.last().inspect(|(word, _)| self.add(*word, section, LAST_WORD));
    }

    fn add_tails(&mut self, text: &str, section: u32) {
        tails(text, |tail| {
            let (word, _) = self.lexicon.word(tail);
            self.lists.resize_with(self.lexicon.len(), Vec::new);
            self.add(word, section, LAST_WORD);
        });
    }

    fn add_name(&mut self, words: &[Word], section: u32, kind: u32) {
        let mark = kind + words.len().min(LONG_NAME as usize) as u32 - 1;
        words.iter().for_each(|&(word, _)| self.add(word, section, mark));
        self.add_text(words, section);
    }

    fn read(&mut self, text: &str, words: &mut Vec<Word>) {
        self.lexicon.read(text, words);
        self.lists.resize_with(self.lexicon.len(), Vec::new);
    }

    fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        self.lexicon.words().map(|(word, number)| {
            let units = word.encode_utf16().chain([0; 8]).take(8);
            let head = units.fold(0, |head, unit| head << 16 | u128::from(unit));
            Part { head, word, uses: &self.lists[number as usize] }
        })
    }
}

/// Of the first three letters, so that a word need not be typed to its end.
fn hash(word: &str) -> u32 {
    let mixed = word.chars().take(3).fold(0, |hash, letter| (hash * 257 + letter as u32) % 65_521);
    mixed % LAST_WORD
}

fn list(uses: impl Iterator<Item = (u32, u32)>, count: usize) -> Vec<u8> {
    let (mut text, mut last) = (Vec::with_capacity(3 * count + 8), 0);
    text.push(b'"');
    uses.for_each(|(section, mark)| {
        push_number(section - std::mem::replace(&mut last, section), &mut text);
        text.push(digit(match mark {
            ..LAST_WORD => mark % SHORT_HASHES,
            _ => mark - LAST_WORD + SHORT_HASHES,
        }));
    });
    text.push(b'"');
    text
}

fn sets(word: &str, uses: impl Iterator<Item = (u32, u32)>) -> Vec<(String, Vec<u8>)> {
    // The sections that have the word at all take the place of those that it ends.
    let mut sets = vec![Vec::new(); TITLE as usize + 1];
    uses.for_each(|(section, mark)| {
        let kind = if mark >= TITLE { TITLE } else { mark.min(HEADING) };
        let mut add = |mark: u32| {
            let set = &mut sets[mark as usize];
            set.extend((set.last() != Some(&section)).then_some(section));
        };
        add(kind);
        add(kind.max(LAST_WORD));
    });
    let basic = [LAST_WORD, ABOVE, HEADING, TITLE].map(|mark| set(&sets[mark as usize]));
    let mut keyed = vec![(word.to_owned(), [b"[", &basic.join(&b',')[..], b"]"].concat())];
    let used =
        sets[..LAST_WORD as usize].iter().enumerate().filter(|(_, sections)| !sections.is_empty());
    keyed.extend(used.map(|(mark, sections)| (format!("{word} {mark:03}"), set(sections))));
    keyed
}

/// The gaps between the sections or, if that is shorter, a space and then six bits to a digit.
fn set(sections: &[u32]) -> Vec<u8> {
    let digits = sections.last().map_or(0, |&last| last as usize / 6 + 1);
    let mut text = Vec::with_capacity(2 * digits.min(sections.len()) + 8);
    text.push(b'"');
    if digits < sections.len() {
        let mut bits = vec![0; digits];
        sections.iter().for_each(|section| bits[*section as usize / 6] |= 1 << (section % 6));
        text.extend([b' '].into_iter().chain(bits.into_iter().map(digit)));
    } else {
        let mut last = 0;
        for &section in sections {
            push_number(section - std::mem::replace(&mut last, section), &mut text);
        }
    }
    text.push(b'"');
    text
}

/// Writes the lowest digits first.
fn push_number(mut number: u32, text: &mut Vec<u8>) {
    const OTHERS: u32 = DIGITS - LAST_DIGITS;
    while number >= LAST_DIGITS * (OTHERS + 1) {
        number -= LAST_DIGITS;
        text.push(digit(LAST_DIGITS + number % OTHERS));
        number /= OTHERS;
    }
    // Whether one digit is left or two cannot be foreseen, so both are written without a branch.
    let (is_one, more) = (number < LAST_DIGITS, number.saturating_sub(LAST_DIGITS));
    let first = select_unpredictable(is_one, number, LAST_DIGITS + more % OTHERS);
    text.extend([digit(first), digit(more / OTHERS)]);
    text.truncate(text.len() - usize::from(is_one));
}

fn digit(value: u32) -> u8 {
    let code = value + u32::from(b'#');
    (code + u32::from(code >= u32::from(b'\\'))) as u8
}
