//! Numbers in English words.

const UNITS: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 8] =
    ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
/// The words for the powers of a thousand, from the first.
const THOUSANDS: [&str; 7] =
    ["thousand", "million", "billion", "trillion", "quadrillion", "quintillion", "sextillion"];

/// The word at the start of a text, and the rest.
pub fn first(text: &str) -> (&str, &str) {
    let ascii = text.bytes().take_while(u8::is_ascii_alphanumeric).count();
    let rest = text[ascii..].trim_start_matches(char::is_alphanumeric);
    text.split_at(text.len() - rest.len())
}

fn position(list: &[&str], word: &str) -> Option<u128> {
    list.iter().position(|known| known.eq_ignore_ascii_case(word)).map(|at| at as u128)
}

/// The power of ten that a word such as `million` stands for.
pub(super) fn power(word: &str) -> Option<i64> {
    position(&THOUSANDS, word).map(|at| 3 * (at as i64 + 1))
}

/// The words for the numbers below twenty, and for the tens.
pub fn smallest() -> impl Iterator<Item = &'static str> {
    UNITS.into_iter().chain(TENS)
}

/// Whether a number in words may start with this word.
pub fn may_start(word: &str) -> bool {
    word.eq_ignore_ascii_case("a")
        || (word.len() > 2 && position(&UNITS, word).or_else(|| position(&TENS, word)).is_some())
}

/// A number up to a hundred, in words.
pub fn spell(number: usize) -> Option<String> {
    Some(match (number / 10, number % 10) {
        (0 | 1, _) => UNITS[number].into(),
        (10, 0) => "one hundred".into(),
        (tens, 0) => (*TENS.get(tens - 2)?).into(),
        (tens, unit) => format!("{}-{}", TENS.get(tens - 2)?, UNITS[unit]),
    })
}

/// Reads the words that start a text. Gives their number, the power of ten of a last word such as
/// `million` or else 0, and the rest of the text.
pub fn read(text: &str) -> Option<(u128, i64, &str)> {
    let (mut total, mut ceiling, mut found, mut rest) = (0, i64::MAX, None, text);
    while let Some((group, after)) = below_thousand(rest) {
        let (word, beyond) = joined(after).map_or(("", after), first);
        match power(word) {
            Some(power) if power < ceiling => {
                total += group * 10u128.pow(power as u32);
                (ceiling, found) = (power, Some((total, power, beyond)));
                let Some(next) = continued(beyond) else { break };
                rest = next;
            }
            Some(_) => break,
            None if is_article(rest, group) => break,
            None => return Some((total + group, 0, after)),
        }
    }
    found
}

/// `a` counts only in `a hundred` and `a million`.
fn is_article(text: &str, group: u128) -> bool {
    group == 1 && first(text).0.eq_ignore_ascii_case("a")
}

fn below_thousand(text: &str) -> Option<(u128, &str)> {
    let (word, after) = first(text);
    let (count, after) =
        if word.eq_ignore_ascii_case("a") { (1, after) } else { below_hundred(text)? };
    match joined(after).map(first) {
        Some((word, after)) if word.eq_ignore_ascii_case("hundred") => {
            let more = continued(after).and_then(below_hundred);
            Some(more.map_or((100 * count, after), |(more, after)| (100 * count + more, after)))
        }
        _ => Some((count, after)),
    }
}

fn below_hundred(text: &str) -> Option<(u128, &str)> {
    let (word, after) = first(text);
    let Some(tens) = position(&TENS, word).map(|at| 20 + 10 * at) else {
        return Some((position(&UNITS, word)?, after));
    };
    let unit = |(word, after)| Some((tens + 1 + position(&UNITS[1..10], word)?, after));
    joined(after).map(first).and_then(unit).or(Some((tens, after)))
}

/// The text after the space or hyphen that joins two words.
fn joined(text: &str) -> Option<&str> {
    text.strip_prefix(|c: char| c == '-' || c.is_whitespace())
}

/// The same, where `and` may stand between the words.
fn continued(text: &str) -> Option<&str> {
    let rest = text.strip_prefix(char::is_whitespace)?;
    Some(rest.strip_prefix("and").and_then(|rest| rest.strip_prefix([' ', '\n'])).unwrap_or(rest))
}

#[cfg(test)]
mod tests {
    #[test]
    fn words_are_read_as_far_as_they_make_one_number() {
        for (text, read) in [
            ("Twenty-four cubes", Some((24, 0, " cubes"))),
            ("a hundred and twenty", Some((120, 0, ""))),
            ("two hundred thousand years", Some((200_000, 3, " years"))),
            ("a million and a half", Some((1_000_000, 6, " and a half"))),
            ("one thousand and one", Some((1001, 0, ""))),
            ("five six", Some((5, 0, " six"))),
            ("a cube", None),
            ("tenth", None),
        ] {
            assert_eq!(super::read(text), read, "{text}");
        }
    }
}
