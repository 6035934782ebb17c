//! What stands after a number: its scale, its unit, and a comparator such as "or more".

use super::{Bound, Quantity};
use crate::claims::Passage;
use crate::number::{Dimension, Relation, Scale, Unit, words};

/// Short scale words that touch their digits, with their powers of ten. Without a currency, `B`
/// is bytes and `m` metres.
const SHORT_SCALES: [(&str, i64); 5] = [("k", 3), ("K", 3), ("M", 6), ("mn", 6), ("bn", 9)];
const MONEY_SCALES: [(&str, i64); 4] = [("m", 6), ("B", 9), ("T", 12), ("tn", 12)];
const POINTS: [&str; 4] = ["percentage points", "percentage point", "pp", "p.p."];
/// These show that a number measures something, and do not change it.
const MARKERS: [&str; 6] = ["×", "x", "times", "fold", "°", "^{∘}"];
const PHRASES: [(&str, Relation); 3] =
    [("or more", Relation::AtLeast), ("or less", Relation::AtMost), ("or fewer", Relation::AtMost)];

pub fn read(passage: &Passage, quantity: &mut Quantity) {
    let text = passage.text.as_str();
    let offset = |rest: &str| text.len() - rest.len();
    let is_variable = |rest: &str| {
        rest.starts_with(char::is_alphabetic)
            && passage.look_at(offset(rest)).is_some_and(|look| look.is_math)
    };
    // What follows `(1.2 ± 0.3)` belongs to the numbers inside.
    let mut rest = &text[quantity.digits.end..];
    let is_enclosed = quantity.joint.is_some() && rest.starts_with([')', ']']);
    rest = &rest[is_enclosed.into()..];
    let mut end = quantity.digits.end;

    // A claim in an exponent is about that alone.
    let has_claim = |from: &str, to: &str| {
        let digit = from[..from.len() - to.len()].find(char::is_numeric);
        digit.is_some_and(|at| {
            passage
                .claims_in(offset(from) + at..offset(to))
                .any(|claim| claim.range.start >= offset(from) + at)
        })
    };
    let scale = Scale::leading(without_hyphen(rest)).filter(|(_, after)| !has_claim(rest, after));
    if let Some((scale, after)) = scale {
        match scale {
            Scale::Percent => quantity.unit = Some(Unit::percent()),
            _ => quantity.scale = scale,
        }
        (rest, end) = (after, offset(after));
        quantity.label.end = if is_enclosed { quantity.label.end } else { end };
    } else if let Some((power, after)) =
        short_scale(rest, quantity.is_amount).filter(|_| !is_variable(rest))
    {
        (quantity.scale, rest, end) = (Scale::Word(power), after, offset(after));
    }

    let next = without_hyphen(rest).trim_start();
    if let Some(after) = MARKERS.iter().find_map(|marker| starts_with_word(next, marker)) {
        // In `4 × 4` it is a product.
        if !after.trim_start().starts_with(char::is_numeric) && !is_variable(next) {
            (quantity.is_amount, end) = (true, offset(after));
        }
    } else if let Some((unit, after)) = unit(next).filter(|_| quantity.unit.is_none()) {
        let is_letter = next.len() - after.len() == 1 && next.len() == rest.len();
        if !(is_letter && is_variable(next)) {
            (quantity.unit, end) = (Some(unit), offset(after));
        }
    }
    quantity.range.end = end;
    bound(passage, quantity);
}

fn without_hyphen(text: &str) -> &str {
    text.strip_prefix('-').filter(|rest| rest.starts_with(char::is_alphabetic)).unwrap_or(text)
}

fn starts_with_word<'a>(text: &'a str, words: &str) -> Option<&'a str> {
    (text.as_bytes().first() == words.as_bytes().first()).then_some(())?;
    let rest =
        words.split(' ').try_fold(text, |text, word| text.trim_start().strip_prefix(word))?;
    let runs_on = words.ends_with(char::is_alphabetic) && rest.starts_with(char::is_alphabetic);
    (!runs_on).then_some(rest)
}

fn short_scale(text: &str, is_money: bool) -> Option<(i64, &str)> {
    let (word, rest) = words::first(text.trim_start());
    let is_spaced = text.starts_with(char::is_whitespace);
    let mut scales = SHORT_SCALES.iter().chain(MONEY_SCALES.iter().filter(|_| is_money));
    match scales.find(|(known, _)| *known == word) {
        Some(&(_, power)) if !is_spaced || is_money || word.len() > 1 => Some((power, rest)),
        _ => (word == "hundred").then_some((2, rest)),
    }
}

fn unit(text: &str) -> Option<(Unit, &str)> {
    let points = POINTS.iter().find_map(|points| starts_with_word(text, points));
    if let Some(rest) = points.or_else(|| text.strip_prefix('%')) {
        return Some((Unit::percent(), rest));
    }
    let (word, rest) = words::first(text);
    let is_measure = |unit: &Unit| matches!(unit.dimension, Dimension::Size | Dimension::Time);
    Some((Unit::read(word).filter(is_measure)?, rest))
}

/// `100 or more`, `100+`, and the `0.01 <` of `0.01 < p`.
fn bound(passage: &Passage, quantity: &mut Quantity) {
    let (before, rest) =
        (&passage.text[..quantity.range.start], &passage.text[quantity.range.end..]);
    let plus = rest.strip_prefix('+').filter(|after| {
        after.chars().next().is_none_or(|c| c.is_whitespace() || ".,;)".contains(c))
            && !after.trim_start().starts_with(char::is_numeric)
            && passage.formula_at(quantity.range.end).is_none()
    });
    let next = rest.trim_start();
    let phrase = PHRASES
        .iter()
        .find_map(|&(words, relation)| Some((starts_with_word(next, words)?, relation)));
    if let Some((after, relation)) = phrase.or(plus.map(|after| (after, Relation::AtLeast))) {
        quantity.range.end = passage.text.len() - after.len();
        let is_certain = passage.is_within_claim(quantity.digits.end - 1..quantity.range.end);
        quantity.bounds.push(Bound { relation, is_certain });
    } else if let Some((relation, after)) = Relation::starting(next)
        && !relation.is_equality()
        && after.trim_start().starts_with(char::is_alphabetic)
        && quantity.bounds.is_empty()
        && !quantity.is_in_word
        && Relation::ending(before.trim_end()).is_none()
    {
        let is_certain = relation != Relation::Unequal;
        quantity.bounds.push(Bound { relation: relation.reversed(), is_certain });
    }
}
