//! Numbers the distinct [`words`] of many texts. This is the inner loop of a large build.

use rustc_hash::FxHashMap;

use super::words::words;

/// Its number, and the hash that its lexicon was told to give it.
pub type Word = (u32, u32);

/// A word's bytes, and then zeros.
type Short = [u8; 16];

pub struct Lexicon {
    hash: fn(&str) -> u32,
    short: FxHashMap<Short, Word>,
    long: FxHashMap<String, Word>,
    /// The words of each run between spaces that is not [`plain`], so that it is taken apart once.
    runs: FxHashMap<Box<str>, Box<[Word]>>,
}

impl Lexicon {
    pub fn new(hash: fn(&str) -> u32) -> Self {
        Self { hash, short: Default::default(), long: Default::default(), runs: Default::default() }
    }

    /// The words are numbered from 0 up to this.
    pub fn len(&self) -> usize {
        self.short.len() + self.long.len()
    }

    /// Each word with its number, in no order.
    pub fn words(&self) -> impl Iterator<Item = (&str, u32)> {
        let short = self.short.iter().map(|(key, word)| (spelled(key), word.0));
        short.chain(self.long.iter().map(|(text, word)| (text.as_str(), word.0)))
    }

    /// Replaces `out` with the words of a text.
    pub fn read(&mut self, text: &str, out: &mut Vec<Word>) {
        out.clear();
        let (bytes, mut at) = (text.as_bytes(), 0);
        while let Some(first) = bytes.get(at) {
            at += match plain(&bytes[at..]) {
                Some((length, key)) => {
                    out.push(
                        self.short.get(&key).copied().unwrap_or_else(|| self.word(spelled(&key))),
                    );
                    length + 1
                }
                None if first.is_ascii() && !first.is_ascii_alphanumeric() => 1,
                None => {
                    let length = bytes[at..].iter().take_while(|&&byte| byte > b' ').count();
                    self.read_run(&text[at..at + length], out);
                    length
                }
            };
        }
    }

    fn read_run(&mut self, run: &str, out: &mut Vec<Word>) {
        // Numbers and formulas seldom come again.
        if run.chars().any(char::is_numeric) {
            return words(run, |word| out.push(self.word(word)));
        }
        if let Some(known) = self.runs.get(run) {
            return out.extend(known);
        }
        let start = out.len();
        words(run, |word| out.push(self.word(word)));
        self.runs.insert(run.into(), out[start..].into());
    }

    pub fn word(&mut self, text: &str) -> Word {
        let (new, mut key) = ((self.len() as u32, (self.hash)(text)), Short::default());
        match key.get_mut(..text.len()) {
            Some(head) => {
                head.copy_from_slice(text.as_bytes());
                *self.short.entry(key).or_insert(new)
            }
            None => *self.long.entry(text.into()).or_insert(new),
        }
    }
}

fn spelled(key: &Short) -> &str {
    let zeros = u128::from_le_bytes(*key).leading_zeros() as usize / 8;
    str::from_utf8(&key[..key.len() - zeros]).expect("it was made from a text")
}

/// The length and the key of the word with which a text starts, if that is a few ASCII letters to
/// which no rule applies. Sixteen bytes are tested at once, as a branch for each would cost more
/// than all the rest.
fn plain(bytes: &[u8]) -> Option<(usize, Short)> {
    const ONES: u128 = u128::MAX / 255;
    let padded = || std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0));
    let head: Short = bytes.first_chunk().copied().unwrap_or_else(padded);
    let typed = u128::from_le_bytes(head);
    let lower = (typed | (ONES * 0x20)) & (ONES * 0x7f);
    // The top bit of each byte says whether it is at least `least`.
    let reaches = |least: u8| lower + ONES * u128::from(0x80 - least);
    let others = (typed | !reaches(b'a') | reaches(b'z' + 1)) & (ONES * 0x80);
    let length = others.trailing_zeros() as usize / 8;
    let goes_on = matches!(head.get(length)?, b'0'..=b'9' | b'_' | b'{' | b'\'' | 0x80..);
    let key = lower & !(u128::MAX << (8 * length));
    (length > 0 && !goes_on && key != u128::from(b'x')).then(|| (length, key.to_le_bytes()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn the_quick_way_finds_the_same_words(
            text in "([a-zA-Z]{1,18}|[xX]|[0-9]{1,3}|[ \t,_{}.'s@`\\[\u{7f}²é’\u{a0}\u{202f}数\u{301}]){0,12}",
        ) {
            let (mut lexicon, mut read, mut expected) = (Lexicon::new(|_| 0), Vec::new(), Vec::new());
            lexicon.read(&text, &mut read);
            words(&text, |word| expected.push(word.to_owned()));
            let all: FxHashMap<u32, &str> = lexicon.words().map(|(word, at)| (at, word)).collect();
            prop_assert_eq!(read.iter().map(|word| all[&word.0]).collect::<Vec<_>>(), expected);
        }
    }
}
