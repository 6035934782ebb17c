//! Reads the numbers of a DIMACS or LRAT file from a stream, one byte ahead.

use std::io::{BufReader, Bytes, Read};

use crate::check::Rejection;

const BYTE_ORDER_MARK: [u8; 3] = [0xef, 0xbb, 0xbf];

pub struct Scanner<'a> {
    bytes: Bytes<BufReader<&'a mut dyn Read>>,
    /// The next byte, or `None` at the end.
    next: Option<u8>,
    /// The line of the next byte, and its offset.
    line: u64,
    offset: u64,
    pub is_binary: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(file: &'a mut dyn Read) -> Result<Self, Rejection> {
        let mut bytes = BufReader::with_capacity(1 << 16, file).bytes();
        let next = bytes.next().transpose()?;
        let mut scanner = Self { bytes, next, line: 1, offset: 0, is_binary: false };
        for byte in BYTE_ORDER_MARK {
            scanner.eat(byte)?;
        }
        Ok(scanner)
    }

    pub fn peek(&self) -> Option<u8> {
        self.next
    }

    #[inline]
    fn advance(&mut self) -> Result<(), Rejection> {
        self.offset += 1;
        self.line += u64::from(self.next == Some(b'\n'));
        self.next = self.bytes.next().transpose()?;
        Ok(())
    }

    /// Takes the next byte if it is this one.
    #[inline]
    pub fn eat(&mut self, byte: u8) -> Result<bool, Rejection> {
        let is_next = self.next == Some(byte);
        if is_next { self.advance().map(|()| true) } else { Ok(false) }
    }

    /// Skips white space and comments, which run from `c` to the end of the line.
    #[inline]
    pub fn skip_blanks(&mut self) -> Result<(), Rejection> {
        let mut in_comment = false;
        while let Some(byte) = self.next.filter(|_| !self.is_binary) {
            in_comment = byte == b'c' || (in_comment && byte != b'\n');
            if !in_comment && !byte.is_ascii_whitespace() {
                break;
            }
            self.advance()?;
        }
        Ok(())
    }

    /// The next number of a list, or `None` for the 0 that ends the list.
    #[inline]
    pub fn item(&mut self) -> Result<Option<i64>, Rejection> {
        self.number().map(|number| (number != 0).then_some(number))
    }

    /// A number of less than 64 bits, so that it can be negated.
    #[inline]
    pub fn number(&mut self) -> Result<i64, Rejection> {
        if self.is_binary { self.binary() } else { self.decimal() }
    }

    fn decimal(&mut self) -> Result<i64, Rejection> {
        self.skip_blanks()?;
        let sign = if self.eat(b'-')? { -1 } else { 1 };
        let (mut size, mut digits) = (0, 0);
        while let Some(digit @ b'0'..=b'9') = self.next {
            if digits == 18 {
                return Err(self.expected("a number of at most 18 digits"));
            }
            (size, digits) = (10 * size + i64::from(digit - b'0'), digits + 1);
            self.advance()?;
        }
        let has_ended = self.next.is_none_or(|byte| byte.is_ascii_whitespace());
        if digits > 0 && has_ended { Ok(sign * size) } else { Err(self.expected("a whole number")) }
    }

    /// Seven bits to a byte, the lowest first. The lowest bit of all is the sign.
    fn binary(&mut self) -> Result<i64, Rejection> {
        let mut code = 0;
        for shift in (0..63).step_by(7) {
            let Some(byte) = self.next else { break };
            self.advance()?;
            code |= i64::from(byte & 127) << shift;
            if byte < 128 {
                return Ok(if code & 1 == 1 { -(code >> 1) } else { code >> 1 });
            }
        }
        Err(self.expected("a number of at most 63 bits"))
    }

    /// The line, or in a binary file the offset, of the next byte.
    pub fn position(&self) -> Position {
        if self.is_binary { Position::Byte(self.offset) } else { Position::Line(self.line) }
    }

    /// The file's own bytes are not repeated, as a certificate may name any file.
    #[cold]
    pub fn expected(&self, what: &str) -> Rejection {
        self.error(match self.next {
            Some(_) => format!("expected {what}"),
            None => "the file is cut short".into(),
        })
    }

    pub fn error(&self, cause: String) -> Rejection {
        Rejection::Malformed { at: self.position().to_string(), cause }
    }
}

#[derive(Clone, Copy)]
pub enum Position {
    Line(u64),
    Byte(u64),
}

impl std::fmt::Display for Position {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Line(line) => write!(f, "line {line}"),
            Self::Byte(offset) => write!(f, "byte {offset}"),
        }
    }
}
