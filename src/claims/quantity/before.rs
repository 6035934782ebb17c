//! What stands before a number: its currency, its sign and its comparator.

use super::{Bound, Quantity};
use crate::claims::Passage;
use crate::number::Relation::{self, Above, AtLeast, AtMost, Below};
use crate::number::evaluate;

const CURRENCIES: [char; 8] = ['$', '€', '£', '¥', '₹', '₩', '₽', '₺'];
/// After one of these or a space, a dash is a sign. After a word or a number it is a hyphen, a
/// range or a subtraction.
const OPENERS: &str = "([{=<>≤≥≈∼~,;:“‘\"'|×·±→∈—";
/// Comparators in words, and whether they can mean nothing else. The longer come first.
const PHRASES: [(&str, Relation, bool); 13] = [
    ("at least", AtLeast, true),
    ("at most", AtMost, true),
    ("more than", Above, true),
    ("greater than", Above, true),
    ("less than", Below, true),
    ("fewer than", Below, true),
    ("higher than", Above, false),
    ("lower than", Below, false),
    ("over", Above, false),
    ("above", Above, false),
    ("exceeding", Above, false),
    ("under", Below, false),
    ("below", Below, false),
];

const NEGATIONS: [&str; 9] =
    ["no", "not", "never", "none", "nobody", "nothing", "neither", "nor", "cannot"];
/// How far back a negation is looked for, in bytes.
const LONGEST_CLAUSE: usize = 120;

pub fn read(passage: &Passage, quantity: &mut Quantity, previous: Option<&Quantity>) {
    let floor = previous.map_or(0, |previous| previous.range.end);
    let has_sign = sign(passage, quantity, floor);
    quantity.label.start = quantity.range.start;
    if let Some(rest) = passage.text[floor..quantity.range.start].strip_suffix(CURRENCIES) {
        // `US$`
        let country = rest.bytes().rev().take(2).take_while(u8::is_ascii_uppercase).count();
        (quantity.range.start, quantity.is_amount) = (floor + rest.len() - country, true);
        if !has_sign {
            sign(passage, quantity, floor);
        }
    }
    let before = passage.text[floor..quantity.range.start].trim_end();
    let found =
        symbol(&passage.text[..floor + before.len()], floor, previous).or_else(|| phrase(before));
    if let Some((length, relation, is_certain)) = found {
        quantity.range.start = floor + before.len() - length;
        let is_claimed = passage.is_within_claim(quantity.range.start..quantity.digits.start + 1);
        let is_worded = passage.text[quantity.range.start..].starts_with(char::is_alphabetic);
        let is_strict = matches!(relation, Above | Below);
        let is_negated = is_worded
            && is_strict
            && !is_claimed
            && is_negated(&passage.text[..quantity.range.start]);
        quantity.bounds.push(match is_negated {
            true => Bound { relation: relation.negated(), is_certain: false },
            false => Bound { relation, is_certain: is_certain || is_claimed },
        });
    }
}

/// Whether the clause that ends a text has a negation, as in "no position needs more than nine".
fn is_negated(text: &str) -> bool {
    let near = &text[text.ceil_char_boundary(text.len().saturating_sub(LONGEST_CLAUSE))..];
    let clause =
        near.rsplit(['.', ',', ';', ':', '!', '?', '(']).next().unwrap_or_default().to_lowercase();
    clause
        .split_whitespace()
        .any(|word| NEGATIONS.contains(&word) || word.ends_with("n't") || word.ends_with("n’t"))
}

/// Takes the sign before a quantity into it, if there is one.
fn sign(passage: &Passage, quantity: &mut Quantity, floor: usize) -> bool {
    let text = &passage.text[..quantity.range.start];
    let Some(before) = text.strip_suffix(['-', '−', '–', '+']).filter(|rest| rest.len() >= floor)
    else {
        return false;
    };
    let opens = |c: char| c.is_whitespace() || OPENERS.contains(c) || CURRENCIES.contains(&c);
    let starts_claim = || {
        passage.claims_in(before.len()..text.len()).any(|claim| claim.range.start == before.len())
    };
    let is_sign = before.is_empty()
        || before.ends_with(opens)
        || (before.ends_with('/') && !before.ends_with("+/"))
        || (before.len() > floor && starts_claim());
    if is_sign {
        quantity.range.start = before.len();
        if !text.ends_with('+') {
            quantity.term = quantity.term.take().map(|term| term.negated());
        }
    }
    is_sign
}

/// The length and meaning of a sign such as `<` that ends a text. Between two numbers it compares
/// those, and says nothing of a value.
fn symbol(
    text: &str,
    floor: usize,
    previous: Option<&Quantity>,
) -> Option<(usize, Relation, bool)> {
    let (relation, rest) =
        Relation::ending(text).filter(|(relation, _)| !relation.is_equality())?;
    let is_arrow = text.ends_with("->") || text.ends_with("=>");
    let left = rest.trim_end();
    let side = left.rsplit(|c: char| c.is_whitespace() || "=<>≤≥;".contains(c)).next()?;
    let is_arithmetic = evaluate(side).is_some();
    let follows_number =
        previous.is_some_and(|last| last.range.end == left.len() && !last.is_in_word);
    let is_bound = !is_arrow && !is_arithmetic && !follows_number && rest.len() >= floor;
    is_bound.then_some((text.len() - rest.len(), relation, relation != Relation::Unequal))
}

fn phrase(text: &str) -> Option<(usize, Relation, bool)> {
    let last = text.as_bytes().last()?.to_ascii_lowercase();
    let mut candidates =
        PHRASES.iter().filter(|(phrase, ..)| phrase.as_bytes().last() == Some(&last));
    let (rest, relation, is_certain) = candidates.find_map(|&(phrase, relation, is_certain)| {
        Some((ends_with_word(text, phrase)?, relation, is_certain))
    })?;
    Some(match ends_with_word(rest, "no").or_else(|| ends_with_word(rest, "not")) {
        Some(rest) => (text.len() - rest.len(), relation.negated(), is_certain),
        None => (text.len() - rest.len(), relation, is_certain),
    })
}

/// The text before some words that end it, in any case and however the line is broken.
pub fn ends_with_word<'a>(text: &'a str, words: &str) -> Option<&'a str> {
    words.rsplit(' ').try_fold(text, |text, word| {
        let text = text.trim_end();
        let (rest, last) = text.split_at_checked(text.len().checked_sub(word.len())?)?;
        (last.eq_ignore_ascii_case(word) && !rest.ends_with(char::is_alphabetic)).then_some(rest)
    })
}
