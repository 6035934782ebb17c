//! How well a typed label names a value of the data: "Grad.-B" may be `gradient_boosting`, and "10%" `0.1`.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::tex;

/// From here on, a label is taken to name a value even if their numbers disagree.
pub const STRONG: f64 = 0.8;
/// From here on, it most likely names the value.
pub const FAIR: f64 = 0.64;
/// Below this it names nothing.
pub const WEAK: f64 = 0.4;

#[derive(Debug, Clone, PartialEq)]
pub enum Word {
    Letters(String),
    /// As it is typed, and with any `%` or `k` applied.
    Number(f64, f64),
}

/// The words of a label, in lower case and without accents. A Greek letter is its name.
pub fn words(label: &str) -> Vec<Word> {
    let mut plain = String::new();
    let characters: Vec<char> = label.nfkd().filter(|c| !is_combining_mark(*c)).collect();
    for (at, &c) in characters.iter().enumerate() {
        let is_digit = |at: usize| characters.get(at).is_some_and(char::is_ascii_digit);
        match Some(c).filter(|c| c.is_alphabetic() && !c.is_ascii()).and_then(tex::symbol_name) {
            Some(name) => plain += &format!(" {} ", name.trim_start_matches("var").to_lowercase()),
            None if c == ','
                && is_digit(at.wrapping_sub(1))
                && (1..=3).all(|step| is_digit(at + step))
                && !is_digit(at + 4) => {}
            None if "'’".contains(c) => {}
            None => {
                // `CompressionRatio` is two words.
                plain.extend(
                    (c.is_uppercase() && at > 0 && characters[at - 1].is_lowercase())
                        .then_some(' '),
                );
                plain.extend(c.to_lowercase());
            }
        }
    }
    let (mut rest, mut all) = (plain.as_str(), Vec::new());
    while let Some(start) = rest.find(|c: char| c.is_alphabetic() || c.is_ascii_digit()) {
        let has_point = rest[..start].ends_with('.') && (start > 1 || all.is_empty());
        rest = &rest[start..];
        if rest.starts_with(char::is_alphabetic) {
            let word;
            (word, rest) =
                rest.split_at(rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len()));
            all.push(Word::Letters(word.into()));
            continue;
        }
        let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        let whole = digits(rest);
        let length = rest[whole..]
            .strip_prefix('.')
            .map(digits)
            .filter(|&more| more > 0 && !has_point)
            .map_or(whole, |more| whole + 1 + more);
        let typed = format!("{}{}", if has_point { "." } else { "" }, &rest[..length]);
        rest = &rest[length..];
        let is_short = |scale: char| {
            rest.strip_prefix(scale).is_some_and(|after| !after.starts_with(char::is_alphabetic))
        };
        let power = [('%', -2), ('k', 3), ('m', 6)]
            .into_iter()
            .find(|(scale, _)| is_short(*scale))
            .map_or(0, |(_, power)| power);
        let [typed, scaled] =
            [0, power].map(|power| format!("{typed}e{power}").parse().unwrap_or(f64::NAN));
        all.push(Word::Number(typed, scaled));
    }
    all
}

impl Word {
    /// From 0 to 1. A word may be cut short, or have letters left out.
    fn likeness(&self, other: &Self) -> f64 {
        match (self, other) {
            (Self::Number(a, b), Self::Number(c, d)) => f64::from(a == c || b == d),
            (Self::Letters(a), Self::Letters(b)) if a.as_bytes()[0] == b.as_bytes()[0] => {
                let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
                let mut letters = long.chars();
                match short.len() {
                    _ if a == b => 1.0,
                    _ if short.chars().next() != long.chars().next() => 0.0,
                    3.. if long.starts_with(short) => 0.85,
                    _ if long.starts_with(short) => 0.5,
                    2.. if short.chars().all(|c| letters.any(|other| other == c)) => 0.5,
                    _ => 0.0,
                }
            }
            _ => 0.0,
        }
    }
}

/// From 0 to 1: how much of the value the label names, and for a third how little else it says.
pub fn likeness(label: &[Word], value: &[Word]) -> f64 {
    let is_number = |word: &&Word| matches!(word, Word::Number(..));
    // Nearly every pair has nothing in common.
    if !label.iter().any(|word| value.iter().any(|other| word.likeness(other) > 0.0)) {
        return 0.0;
    }
    let best = |word: &Word, others: &[Word]| {
        others.iter().map(|other| word.likeness(other)).fold(0.0, f64::max)
    };
    let share = |words: &[Word], others: &[Word]| {
        words.iter().map(|word| best(word, others)).sum::<f64>() / words.len().max(1) as f64
    };
    // `k = 5` is not `k = 15`.
    let lacks_number = |words: &[Word], others: &[Word]| {
        words.iter().filter(is_number).any(|word| best(word, others) == 0.0)
    };
    if lacks_number(label, value) && lacks_number(value, label) {
        return 0.0;
    }
    (2.0 * share(value, label) + share(label, value)) / 3.0
}

/// The likeness of the best of some labels, or of all of them together.
pub fn best_likeness(labels: &[Vec<Word>], value: &[Word]) -> f64 {
    let best = labels.iter().map(|label| likeness(label, value)).fold(0.0, f64::max);
    if labels.len() > 1 && best > 0.0 { best.max(likeness(&labels.concat(), value)) } else { best }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_is_most_like_the_value_that_it_names() {
        for (label, named, other) in [
            ("Grad.-B", "gradient_boosting", "gradient_descent"),
            ("R.F.", "Random Forest", "Ridge"),
            ("λ = 0.5", "lambda=.50", "lambda=0.05"),
            ("Fixed k=5", "fixed_k5", "Fixed k=15"),
            ("Mardi, Vol. I", "mardi vol i", "mardi vol ii"),
            ("10%", "0.1", "0.01"),
            ("Café", "cafe", "cafeteria"),
        ] {
            let [named, other] = [named, other].map(|value| likeness(&words(label), &words(value)));
            assert!(named >= WEAK && named > other, "{label}: {named} and {other}");
        }
    }
}
