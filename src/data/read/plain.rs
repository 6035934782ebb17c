//! The rows of a long CSV file as programs write it: ASCII, nothing quoted, no line left blank.
//!
//! Only the end of each field is noted, so no cell is copied. Any other file, and any file with an
//! error, goes through the general reader.

use std::ops::Range;

use super::sheet::{Column, MOST_CELLS};

pub struct Plain {
    pub separator: u8,
    width: usize,
    /// The byte before the first field, and then the byte after each field, row by row.
    ends: Vec<u32>,
}

impl Plain {
    /// The rows that start at the byte `body`, if they are plain.
    pub fn scan(text: &str, body: usize, separator: u8, header: &[Column]) -> Option<Self> {
        let bytes = text.trim_end_matches('\n').as_bytes();
        let (rest, width) = (bytes.get(body..)?, header.len());
        let rows = memchr::memchr_iter(b'\n', rest).count() + 1;
        if rows * width > MOST_CELLS || !rest.is_ascii() || memchr::memchr(b'"', rest).is_some() {
            return None;
        }
        let mut ends = Vec::with_capacity(rows * width + 1);
        ends.push(body as u32 - 1);
        let (blocks, tail) = rest.as_chunks::<64>();
        let mut last = [0; 64];
        last[..tail.len()].copy_from_slice(tail);
        for (block, start) in blocks.iter().chain([&last]).zip((body as u32..).step_by(64)) {
            let mut found = positions(block, separator);
            if ends.len() > rows * width {
                return None;
            }
            ends.extend((0..found.count_ones()).map(|_| {
                let at = start + found.trailing_zeros();
                found &= found - 1;
                at
            }));
        }
        ends.push(bytes.len() as u32);
        let plain = Self { separator, width, ends };
        let is_row = |row: usize| {
            let cells = || (0..width).map(|at| plain.get(text, row, at));
            bytes[plain.ends[row * width] as usize] == b'\n'
                && !cells().all(str::is_empty)
                && !cells().zip(header).all(|(cell, column)| cell == column.name)
        };
        (plain.ends.len() == rows * width + 1 && (0..rows).all(is_row)).then_some(plain)
    }

    pub fn rows(&self) -> usize {
        self.ends.len() / self.width
    }

    #[inline]
    pub fn range(&self, row: usize, column: usize) -> Range<usize> {
        let at = row * self.width + column;
        self.ends[at] as usize + 1..self.ends[at + 1] as usize
    }

    #[inline]
    pub fn get<'a>(&self, text: &'a str, row: usize, column: usize) -> &'a str {
        let cell = &text[self.range(row, column)];
        match cell.as_bytes() {
            [..=b' ', ..] | [.., ..=b' '] => cell.trim(),
            _ => cell,
        }
    }
}

/// A bit for each separator or line end.
#[inline]
fn positions(block: &[u8; 64], separator: u8) -> u64 {
    let flags = block.map(|byte| u8::from((byte == separator) | (byte == b'\n')));
    // The product gathers the lowest bit of each of eight bytes in its top byte.
    let gather =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks::<8>().0.iter().rev().fold(0, |bits, eight| bits << 8 | gather(eight))
}
