//! The values of one column, as SQLite is given them.

use std::cmp::Ordering;

use rusqlite::types::ValueRef;
use rustc_hash::FxHashMap;

use crate::data::numeric::{Numeric, POWERS};
use crate::data::text::Texts;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Tag {
    Missing,
    Integer,
    Real,
    Text,
    /// The digits of an integer past 2⁶³, which SQLite holds as a blob and so leaves alone.
    Digits,
}

/// Nine bytes for each, and each different text once.
#[derive(Default)]
pub struct Cells {
    tags: Vec<Tag>,
    /// The number itself, or which of the texts.
    bits: Vec<u64>,
    texts: Texts,
    known: FxHashMap<Box<str>, u64>,
}

impl Cells {
    pub fn with_capacity(rows: usize) -> Self {
        Self { tags: Vec::with_capacity(rows), bits: Vec::with_capacity(rows), ..Self::default() }
    }

    #[inline]
    pub fn push(&mut self, value: ValueRef) {
        let mut intern = |bytes| {
            let text = String::from_utf8_lossy(bytes);
            self.known.get(&*text).copied().unwrap_or_else(|| {
                let index = self.texts.len() as u64;
                self.texts.push(&text);
                self.known.insert(text.into(), index);
                index
            })
        };
        let (tag, bits) = match value {
            ValueRef::Null => (Tag::Missing, 0),
            ValueRef::Integer(integer) => (Tag::Integer, integer as u64),
            ValueRef::Real(real) => (Tag::Real, (real + 0.0).to_bits()),
            ValueRef::Text(text) => (Tag::Text, intern(text)),
            ValueRef::Blob(digits) => (Tag::Digits, intern(digits)),
        };
        self.tags.push(tag);
        self.bits.push(bits);
    }

    /// Frees what only adding needs.
    pub fn finish(self) -> Self {
        Self { known: FxHashMap::default(), ..self }
    }

    /// The values at these positions.
    pub fn gather(self, positions: &[u32]) -> Self {
        let tags = positions.iter().map(|&at| self.tags[at as usize]).collect();
        let bits = positions.iter().map(|&at| self.bits[at as usize]).collect();
        Self { tags, bits, ..self.finish() }
    }

    /// Each different text.
    pub fn texts(&self) -> &Texts {
        &self.texts
    }

    /// The first row that holds a text.
    pub fn find(&self, text: &str) -> Option<usize> {
        let code = self.texts.iter().position(|other| other == text)? as u64;
        let is_text = |row: usize| matches!(self.tags[row], Tag::Text | Tag::Digits);
        (0..self.len()).find(|&row| self.bits[row] == code && is_text(row))
    }

    /// Whether some number lies beyond −1 or 1.
    pub fn has_large(&self) -> bool {
        self.iter().any(|value| match value {
            ValueRef::Integer(integer) => integer.unsigned_abs() > 1,
            ValueRef::Real(real) => real.abs() > 1.0,
            other => matches!(other, ValueRef::Blob(_)),
        })
    }

    pub fn has(&self, tag: Tag) -> bool {
        self.tags.contains(&tag)
    }

    #[inline]
    pub fn get(&self, row: usize) -> ValueRef<'_> {
        let bits = self.bits[row];
        match self.tags[row] {
            Tag::Missing => ValueRef::Null,
            Tag::Integer => ValueRef::Integer(bits as i64),
            Tag::Real => ValueRef::Real(f64::from_bits(bits)),
            Tag::Text => ValueRef::Text(self.texts.get(bits as usize).as_bytes()),
            Tag::Digits => ValueRef::Blob(self.texts.get(bits as usize).as_bytes()),
        }
    }

    pub fn len(&self) -> usize {
        self.tags.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = ValueRef<'_>> + Clone {
        (0..self.len()).map(|row| self.get(row))
    }

    pub fn missing(&self) -> usize {
        self.tags.iter().filter(|&&tag| tag == Tag::Missing).count()
    }

    pub fn text_bytes(&self) -> usize {
        self.texts.joined().len()
    }

    /// What equal values of this column have in common.
    #[inline]
    fn key(&self, row: usize) -> (Tag, u64) {
        match (self.tags[row], f64::from_bits(self.bits[row])) {
            (Tag::Real, real) if real as i64 as f64 == real && real.abs() < 9e18 => {
                (Tag::Integer, real as i64 as u64)
            }
            (tag, _) => (tag, self.bits[row]),
        }
    }

    /// The rows in the order of their values. Those with one value stay in the order given.
    pub fn sorted(&self, rows: &[u32]) -> Vec<u32> {
        // Only the different values are compared, and most columns that are grouped have few.
        let (mut classes, mut firsts) = (FxHashMap::default(), Vec::new());
        let class = |row: usize| {
            let key = self.key(row);
            *classes.entry(key).or_insert_with(|| {
                firsts.push(row);
                firsts.len() as u32 - 1
            })
        };
        let class_of: Vec<u32> = (0..self.len()).map(class).collect();
        let mut next = vec![0; firsts.len()];
        rows.iter().for_each(|&row| next[class_of[row as usize] as usize] += 1);
        let mut order: Vec<usize> = (0..firsts.len()).collect();
        order.sort_by(|&a, &b| compare(self.get(firsts[a]), self.get(firsts[b])));
        order
            .into_iter()
            .fold(0, |start, class| start + std::mem::replace(&mut next[class], start));
        let mut sorted = vec![0; rows.len()];
        for &row in rows {
            let place = &mut next[class_of[row as usize] as usize];
            sorted[*place] = row;
            *place += 1;
        }
        sorted
    }
}

/// The order in which SQLite sorts.
pub fn compare(a: ValueRef, b: ValueRef) -> Ordering {
    let parts = |value| match value {
        ValueRef::Null => (0, Numeric::Integer(0), &[][..]),
        ValueRef::Integer(integer) => (1, Numeric::Integer(integer), &[][..]),
        ValueRef::Real(real) => (1, Numeric::Real(real), &[][..]),
        ValueRef::Text(text) => (2, Numeric::Integer(0), text),
        ValueRef::Blob(digits) => (3, Numeric::Integer(0), digits),
    };
    let (a, b) = (parts(a), parts(b));
    a.0.cmp(&b.0).then_with(|| a.1.compare(b.1)).then_with(|| a.2.cmp(b.2))
}

/// The value of a number that is written as programs write most: up to 15 digits, and a point.
#[inline]
pub fn short_number(text: &str) -> Option<ValueRef<'static>> {
    let digits = text.strip_prefix('-').unwrap_or(text).as_bytes();
    if digits.len() > 15 || matches!(digits, [] | [b'0', b'0'..=b'9', ..] | [b'.', ..] | [.., b'.'])
    {
        return None;
    }
    let (mut units, mut places) = (0_i64, None);
    for (at, &byte) in digits.iter().enumerate() {
        match byte {
            b'0'..=b'9' => units = units * 10 + i64::from(byte - b'0'),
            b'.' if places.is_none() => places = Some(digits.len() - 1 - at),
            _ => return None,
        }
    }
    let units = if digits.len() < text.len() { -units } else { units };
    Some(
        places.map_or(ValueRef::Integer(units), |places| {
            ValueRef::Real(units as f64 / POWERS[places])
        }),
    )
}

/// The value of a [plain](crate::data::number::plain) number.
#[inline]
pub fn number(plain: &str) -> ValueRef<'_> {
    // Past 2⁵³, a float would lose the last digits of `9007199254740993.0`.
    let long = plain.len() > 16;
    let whole =
        plain.split_once('.').filter(|(_, zeros)| long && zeros.bytes().all(|byte| byte == b'0'));
    let whole = whole.map_or(plain, |(whole, _)| whole);
    if whole.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-') {
        return whole.parse().map_or(ValueRef::Blob(whole.as_bytes()), ValueRef::Integer);
    }
    ValueRef::Real(match plain.strip_suffix('%') {
        None => plain.parse().expect("the number is plain"),
        Some(_) => crate::data::number::value(plain).number().expect("the number is plain"),
    })
}
