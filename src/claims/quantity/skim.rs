//! Skips words that can be no part of a number. Most are so, and to look at each one would
//! be most of the audit's work.

use std::sync::LazyLock;

use crate::number::words;

/// Three letters, or gaps in their place, are a number below this.
const OPENINGS: usize = 1 << 15;
/// Stands for a digit, or a byte of a character beyond ASCII.
const OTHER: u8 = 31;

/// Each byte as its place in the alphabet, [`OTHER`], or 0 for a gap.
static PLACES: LazyLock<[u8; 256]> = LazyLock::new(|| {
    std::array::from_fn(|byte| match byte as u8 {
        letter if letter.is_ascii_alphabetic() => letter & 31,
        b'0'..=b'9' | 0x80.. => OTHER,
        _ => 0,
    })
});

/// Whether a number in words may open with three letters. The last entry is for anything else.
static OPENS: LazyLock<Vec<bool>> = LazyLock::new(|| {
    let mut opens = vec![false; OPENINGS + 1];
    let after_a = ('a'..='z').map(|letter| format!("a {letter}"));
    for word in words::smallest().map(String::from).chain(after_a) {
        let places = word.bytes().take(3).map(|byte| usize::from(PLACES[usize::from(byte)]));
        opens[places.fold(0, |key, place| key << 5 | place)] = true;
    }
    opens
});

/// How much of a text, up to a space, has no number. It must not start within a word.
pub fn skim(text: &[u8]) -> usize {
    let (places, opens, mut last_four) = (&*PLACES, &OPENS[..=OPENINGS], 0);
    let stop = text.iter().position(|&byte| {
        let place = places[usize::from(byte)];
        last_four = (last_four << 5 | usize::from(place)) % (OPENINGS << 5);
        (place == OTHER) | opens[last_four.min(OPENINGS)]
    });
    // An opening may hold a space itself, as `a hundred` does.
    let before = |stop: usize| memchr::memrchr(b' ', &text[..stop.saturating_sub(2)]);
    stop.map_or(text.len(), |stop| before(stop).unwrap_or(0))
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_stops_before_the_word_that_may_be_a_number() {
        for (text, rest) in [
            ("plain words, and often", ""),
            ("we saw (Eleven)", " (Eleven)"),
            ("just a hundred", " a hundred"),
            ("the SHA-256 sum", " SHA-256 sum"),
            ("sixty", "sixty"),
        ] {
            assert_eq!(&text[super::skim(text.as_bytes())..], rest);
        }
    }
}
