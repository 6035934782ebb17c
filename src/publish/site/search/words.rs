//! What a word is. `theme/search/words.js` finds the same words in a query, by the same rules.
//!
//! No word holds white space, so a text may be cut there first.

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

/// What a character is to a word. Characters of two kinds are never in one word.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Letter,
    /// `10²¹` is two words, as `10^21` is.
    Raised,
    /// Chinese and Japanese have no spaces, so each character is a word.
    Alone,
    Gap,
}

/// Gives `take` the words of a text, without case or accents.
pub fn words(text: &str, mut take: impl FnMut(&str)) {
    let (mut word, mut last) = (String::new(), (' ', Kind::Gap));
    for (at, character) in text.char_indices().chain([(text.len(), ' ')]) {
        let rest = &text[at..];
        let kind = match character {
            // 4x4 is 4×4.
            'x' | 'X' if last.0.is_ascii_digit() => Kind::Gap,
            // 1,235,520 is 1235520, and K_8 and K_{16} are K₈ and K₁₆.
            ',' | '\u{a0}' | '\u{2009}' | '\u{202f}'
                if last.0.is_ascii_digit() && digits(&rest[character.len_utf8()..]) == 3 =>
            {
                continue;
            }
            // Rubik's is Rubiks.
            '\'' | '’'
                if last.0.is_ascii_alphabetic()
                    && last.1 == Kind::Letter
                    && is_lone_s(&rest[character.len_utf8()..]) =>
            {
                continue;
            }
            '_' | '{' if last.1 == Kind::Letter && is_subscript(&text[..at], rest) => continue,
            '²' | '³' | '¹' | '⁰'..='ⁱ' | '⁴'..='⁹' | 'ⁿ' | 'ʰ'..='ʸ' | 'ˡ'..='ˣ' => {
                Kind::Raised
            }
            'ᴬ'..='ᵡ' | 'ᶛ'..='ᶿ' => Kind::Raised,
            'ぁ'..='ゖ' | 'ァ'..='ヺ' | 'ｦ'..='ｯ' | 'ｱ'..='ﾝ' | '㐀'..='䶿' | '一'..='鿿' => {
                Kind::Alone
            }
            _ if character.is_alphanumeric() || is_combining_mark(character) => Kind::Letter,
            _ => Kind::Gap,
        };
        if kind != last.1 || kind == Kind::Alone {
            // Alone, it is most likely typed for ×.
            if !word.is_empty() && word != "x" {
                take(&word);
            }
            word.clear();
        }
        if kind != Kind::Gap {
            push_folded(character, &mut word);
        }
        last = (character, kind);
    }
}

/// Gives `take` the end of each word from a capital within it, so that `Builder` finds `UrlBuilder`
/// and `URLBuilder`.
pub fn tails(text: &str, mut take: impl FnMut(&str)) {
    const LONGEST: usize = 64;
    let bytes = text.as_bytes();
    for at in (1..bytes.len()).filter(|&at| bytes[at].is_ascii_uppercase()) {
        let starts_word = || {
            bytes.get(at + 1..at + 3).is_some_and(|next| next.iter().all(u8::is_ascii_lowercase))
        };
        if bytes[at - 1].is_ascii_lowercase()
            || (bytes[at - 1].is_ascii_uppercase() && starts_word())
        {
            let (rest, mut is_first) = (&text[at..text.floor_char_boundary(at + LONGEST)], true);
            words(rest.split([' ', '.', '(']).next().unwrap_or(rest), |word| {
                if std::mem::take(&mut is_first) {
                    take(word);
                }
            });
        }
    }
}

fn is_lone_s(text: &str) -> bool {
    text.strip_prefix('s').is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
}

fn digits(text: &str) -> usize {
    text.bytes().take(4).take_while(u8::is_ascii_digit).count()
}

/// Whether `rest` starts within the `_` or `_{` before a digit.
fn is_subscript(before: &str, rest: &str) -> bool {
    let rest = if before.ends_with('_') { Some(rest) } else { rest.strip_prefix('_') };
    rest.is_some_and(|rest| digits(rest.strip_prefix('{').unwrap_or(rest)) > 0)
}

fn push_folded(character: char, word: &mut String) {
    if character.is_ascii() {
        return word.push(character.to_ascii_lowercase());
    }
    decompose_compatible(character, |part| {
        let letters = part
            .to_lowercase()
            .filter(|&letter| letter.is_alphanumeric() && !is_combining_mark(letter));
        word.extend(letters.map(|letter| if letter == 'ς' { 'σ' } else { letter }));
    });
}

#[cfg(test)]
mod tests {
    #[test]
    fn spellings_of_one_thing_give_the_same_words() {
        for (texts, words) in [
            (&["max_iterations", "Max-Iterations()"][..], "max iterations"),
            (&["K_8 K_{16}", "K₈, k16"], "k8 k16"),
            (&["6.67×10²¹", "6.67 x 10^21"], "6 67 10 21"),
            (&["C9xC9", "C₉ □ C₉"], "c9 c9"),
            (&["1,235,520 (1,2)", "1235520 1 2"], "1235520 1 2"),
            (&["Erdős ΟΔΟΣ", "Erdo\u{30b}s οδός"], "erdos οδοσ"),
            (&["Rubik's l'été", "Rubiks l’ete", "Rubik’s L ÉTÉ"], "rubiks l ete"),
            (&["5\u{202f}472\u{a0}730", "5,472,730"], "5472730"),
            (&["ｶﾞｲﾄﾞ", "ガイド"], "カ イ ト"),
            (&["数独x2"], "数 独 x2"),
        ] {
            for text in texts {
                let mut found = Vec::new();
                super::words(text, |word| found.push(word.to_owned()));
                assert_eq!(found.join(" "), words);
            }
        }
    }
}
