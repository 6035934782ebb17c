//! Which texts are numbers, and which numbers they are.

use std::borrow::Cow;

use crate::catalog::Value;
use crate::number::Number;

/// Reading an integer takes time quadratic in its length; anything longer is text.
const MOST_DIGITS: usize = 10_000;
const SPACES: [char; 5] = [' ', '\u{a0}', '\u{2009}', '\u{202f}', '\''];
const BLANKS: [&str; 10] = ["", "-", "–", "—", "?", "na", "n/a", "#n/a", "nan", "null"];

/// The decimal mark. The other mark may separate thousands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Mark {
    Point,
    Comma,
}

/// Whether a text stands for a missing value.
pub fn is_blank(text: &str) -> bool {
    text.len() <= 4 && BLANKS.iter().any(|blank| blank.eq_ignore_ascii_case(text))
}

/// Whether a text is a number with either mark.
pub fn is_number(text: &str) -> bool {
    plain(text, Mark::Point).or_else(|| plain(text, Mark::Comma)).is_some()
}

/// The number that a text is, with the digits typed, a decimal point and nothing between thousands.
#[inline]
pub fn plain(text: &str, mark: Mark) -> Option<Cow<'_, str>> {
    // Nearly every number is written so already.
    let digits = text.strip_prefix('-').unwrap_or(text).as_bytes();
    let whole = digits.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let simple = match &digits[whole..] {
        [] => text != "-0",
        [b'.', rest @ ..] if mark == Mark::Point => {
            !rest.is_empty() && rest.iter().all(u8::is_ascii_digit)
        }
        [first, ..] if whole == 0 && first.is_ascii_alphabetic() => return None,
        _ => false,
    };
    if simple && digits.len() < 100 && (whole == 1 || (whole > 1 && digits[0] != b'0')) {
        return Some(text.into());
    }
    normalize(text, mark).map(Cow::Owned)
}

fn normalize(text: &str, mark: Mark) -> Option<String> {
    let (decimal, thousands) = if mark == Mark::Point { ('.', ',') } else { (',', '.') };
    let (sign, text) = match text.strip_prefix(['-', '−']) {
        Some(rest) => ("-", rest),
        None => ("", text.strip_prefix('+').unwrap_or(text)),
    };
    let (text, percent) = text.strip_suffix('%').map_or((text, ""), |rest| (rest.trim_end(), "%"));
    let (text, exponent) = text.split_at(text.find(['e', 'E']).unwrap_or(text.len()));
    let (whole, fraction) = text.split_once(decimal).unwrap_or((text, ""));
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let groups = whole.split(|c| c == thousands || SPACES.contains(&c));
    let first = groups.clone().next().unwrap_or_default();
    let grouped = (1..=3).contains(&first.len()) && groups.clone().skip(1).all(|g| g.len() == 3);
    // A leading zero marks a code, such as a Sudoku or a telephone number.
    let code = whole.len() > 1 && whole.starts_with('0');
    if code || !(first == whole || grouped) || !groups.clone().chain([fraction]).all(is_digits) {
        return None;
    }
    let whole: String = groups.collect();
    if !(1..=MOST_DIGITS).contains(&(whole.len() + fraction.len())) {
        return None;
    }
    if [fraction, exponent, percent] == [""; 3] {
        let sign = if whole == "0" { "" } else { sign };
        // `1.` may number an item of a list.
        return (!text.ends_with(decimal)).then(|| format!("{sign}{whole}"));
    }
    let whole = if whole.is_empty() { "0" } else { &whole };
    let point = if fraction.is_empty() { "" } else { "." };
    let plain = format!("{sign}{whole}{point}{fraction}{exponent}");
    let number = plain.parse::<f64>().ok()?;
    let is_zero = || Number::read(&plain).is_some_and(|exact| exact.is_zero());
    (number.is_normal() || is_zero()).then(|| plain + percent)
}

/// The value of a [`plain`] number.
pub fn value(plain: &str) -> Value {
    let (digits, power) = plain.strip_suffix('%').map_or((plain, 0), |digits| (digits, -2));
    Value::typed(Number::read(digits).expect("the number is plain").shifted(power), plain)
}

/// A float of 16 digits or more gets a power of ten, so that it does not pass for an exact integer.
pub fn shortest(real: f64) -> String {
    if real == 0.0 || (1e-5..1e15).contains(&real.abs()) {
        real.to_string()
    } else {
        format!("{real:e}")
    }
}

pub fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}
