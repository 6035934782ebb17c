//! The reader: a number as people write it, with the precision at which they wrote it.

use super::{Number, words};

/// What may part groups of digits, besides a space.
const MARKS: [char; 4] = [',', '\'', '’', '_'];
const SUPERSCRIPTS: [(char, char); 12] = [
    ('0', '⁰'),
    ('1', '¹'),
    ('2', '²'),
    ('3', '³'),
    ('4', '⁴'),
    ('5', '⁵'),
    ('6', '⁶'),
    ('7', '⁷'),
    ('8', '⁸'),
    ('9', '⁹'),
    ('-', '⁻'),
    ('+', '⁺'),
];

/// `768`, `1,235,520`, `twenty-four`, `72.9%`, `1.2 million`, `6.67e21` or `6.67 × 10²¹`.
#[derive(Debug, Clone, PartialEq)]
pub struct Numeral {
    pub number: Number,
    /// The power of ten that its last digit stands for.
    pub place: i64,
    pub scale: Scale,
}

/// What multiplies the digits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    One,
    Percent,
    /// `e21` or `× 10²¹`
    Power(i64),
    /// `million`
    Word(i64),
}

impl Scale {
    pub fn power(self) -> i64 {
        match self {
            Self::One => 0,
            Self::Percent => -2,
            Self::Power(power) | Self::Word(power) => power,
        }
    }

    pub(super) fn is_large(self) -> bool {
        matches!(self, Self::Power(_) | Self::Word(_))
    }

    /// Reads the scale that starts a text, and gives the rest.
    pub fn leading(text: &str) -> Option<(Self, &str)> {
        if let Some((power, rest)) = text.strip_prefix(['e', 'E']).and_then(exponent) {
            return Some((Self::Power(power), rest));
        }
        let text = text.trim_start();
        if let Some(rest) = text.strip_prefix(['×', '·', '⋅', 'x', '*']) {
            let (power, rest) = raised(rest.trim_start().strip_prefix("10")?)?;
            return Some((Self::Power(power), rest));
        }
        let percent = ["%", "percent", "per cent"].iter().find_map(|sign| {
            let rest = text.strip_prefix(sign)?;
            (*sign == "%" || !rest.starts_with(char::is_alphabetic)).then_some(rest)
        });
        let (word, rest) = words::first(text);
        (percent.map(|rest| (Self::Percent, rest)))
            .or_else(|| Some((Self::Word(words::power(word)?), rest)))
    }
}

impl Numeral {
    /// Reads a text that is one numeral and nothing else.
    pub fn read(text: &str) -> Option<Self> {
        Self::leading(text.trim()).filter(|(_, rest)| rest.is_empty()).map(|(numeral, _)| numeral)
    }

    /// Reads the numeral that starts a text, and gives the rest.
    pub fn leading(text: &str) -> Option<(Self, &str)> {
        if let Some(rest) = text.strip_prefix(['-', '−', '–']) {
            let (numeral, rest) = Self::unsigned(rest)?;
            return Some((Self { number: -&numeral.number, ..numeral }, rest));
        }
        Self::unsigned(text.strip_prefix('+').unwrap_or(text))
    }

    fn unsigned(text: &str) -> Option<(Self, &str)> {
        let (bare, rest) = Self::digits(text).or_else(|| {
            let (number, place, rest) = words::read(text)?;
            let scale = if place == 0 { Scale::One } else { Scale::Word(place) };
            Some((Self { number: number.into(), place, scale }, rest))
        })?;
        Some(match Scale::leading(rest).filter(|_| bare.scale == Scale::One) {
            Some((scale, rest)) => (bare.scaled(scale), rest),
            None => (bare, rest),
        })
    }

    /// The same digits, followed by a scale.
    pub(super) fn scaled(&self, scale: Scale) -> Self {
        let power = scale.power();
        Self { number: self.number.shifted(power), place: self.place + power, scale }
    }

    /// Reads digits with their separators, and no sign or scale.
    pub fn digits(text: &str) -> Option<(Self, &str)> {
        let (joined, rest) = whole(text);
        let (fraction, after) = run(rest.strip_prefix('.').unwrap_or(""));
        let rest = if fraction.is_empty() { rest } else { after };
        let number = match joined {
            Some(joined) => Number::read(&[&joined, ".", fraction].concat())?,
            None => Number::read(&text[..text.len() - rest.len()])?,
        };
        Some((Self { number, place: -(fraction.len() as i64), scale: Scale::One }, rest))
    }
}

fn run(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// Takes the digits before the point, and returns them joined if they are in groups. Groups must be
/// regular, as `3,14159` is not 314159: threes, twos before a last three as in India, or spaced fives.
fn whole(text: &str) -> (Option<String>, &str) {
    let (first, after_first) = run(text);
    let is_mark = |mark: &char| mark.is_whitespace() || MARKS.contains(mark) || *mark == '.';
    let mark = after_first.chars().next().filter(is_mark);
    let Some(mark) = mark.filter(|_| !first.is_empty() && !first.starts_with('0')) else {
        return (None, after_first);
    };
    let (mut groups, mut rest) = (Vec::new(), after_first);
    let is_same = |c: char| c == mark || (c.is_whitespace() && mark.is_whitespace());
    while let Some((group, after)) = rest.strip_prefix(is_same).map(run)
        && !group.is_empty()
        // No regular group has one digit, so a long list is not read again for each item.
        && groups.last().is_none_or(|last: &&str| last.len() > 1)
    {
        groups.push(group);
        rest = after;
    }
    let are_all = |groups: &[&str], length| groups.iter().all(|group| group.len() == length);
    let is_regular = match &groups[..] {
        [] => false,
        [_] if mark == '.' => false,
        [middle @ .., last] if last.len() == 3 && first.len() <= 3 => {
            are_all(middle, 3) || (mark == ',' && first.len() <= 2 && are_all(middle, 2))
        }
        all => mark.is_whitespace() && all.len() > 1 && first.len() <= 5 && are_all(all, 5),
    };
    if is_regular { (Some(first.to_owned() + &groups.concat()), rest) } else { (None, after_first) }
}

/// A signed integer that may serve as a power of ten.
fn exponent(text: &str) -> Option<(i64, &str)> {
    let unsigned = text.strip_prefix(['-', '−', '+']).unwrap_or(text);
    let (digits, rest) = run(unsigned);
    let size = digits.parse::<i64>().ok().filter(|&size| size <= super::exact::MOST_DIGITS)?;
    Some((if text.starts_with(['-', '−']) { -size } else { size }, rest))
}

/// Reads `²¹`, `^21` or `^{21}`.
pub fn raised(text: &str) -> Option<(i64, &str)> {
    if let Some(rest) = text.strip_prefix("^{") {
        let (power, rest) = exponent(rest)?;
        return Some((power, rest.strip_prefix('}')?));
    }
    if let Some(rest) = text.strip_prefix('^') {
        return exponent(rest);
    }
    let rest = text.trim_start_matches(|c: char| !c.is_ascii() && lowered(c).is_some());
    let plain: String = text[..text.len() - rest.len()].chars().filter_map(lowered).collect();
    exponent(&plain).filter(|(_, more)| more.is_empty()).map(|(power, _)| (power, rest))
}

/// The digit or sign of which this is the superscript.
fn lowered(character: char) -> Option<char> {
    SUPERSCRIPTS.iter().find(|(_, high)| *high == character).map(|&(low, _)| low)
}

pub fn superscript(power: i64) -> String {
    let raise = |c: char| SUPERSCRIPTS.iter().find(|(low, _)| *low == c).map(|&(_, high)| high);
    power.to_string().chars().filter_map(raise).collect()
}
