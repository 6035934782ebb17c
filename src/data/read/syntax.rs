//! The values of a JSON text, each as it is written and with its line.
//!
//! `serde_json` checks the syntax and decodes strings. Its own values would round a large integer,
//! keep only the last of a repeated key and forget the lines. No tree is built: a value is a slice
//! of the text, which is split when it is asked for its parts.

use std::borrow::Cow;

use super::line_ends;
use super::sheet::{Read, error};
use crate::data::text::{normalize, quoted};

const DEEPEST: usize = 32;

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub line: usize,
    pub text: &'a str,
}

impl<'a> Node<'a> {
    /// The one value in `text`, which starts on `line`.
    pub fn parse(text: &'a str, line: usize) -> Read<Self> {
        let check = |text: &str| serde_json::from_str::<serde::de::IgnoredAny>(text);
        if let Err(cause) = check(text).or_else(|_| check(&without_python_floats(text))) {
            // The library appends the position, which belongs in the span.
            let position = format!(" at line {} column {}", cause.line(), cause.column());
            let message = format!("this is not JSON: {cause}").replace(&position, "");
            let has_more = line == 1 && text.lines().next().is_some_and(|top| check(top).is_ok());
            let hint = "a file with a value on each line must be named NAME.jsonl";
            return Err(error(line + cause.line().max(1) - 1, message)
                .maybe_hint(has_more.then(|| hint.into())));
        }
        let value = text.trim_start();
        let line = line + line_ends(&text[..text.len() - value.len()]);
        match extent(value) {
            (_, depth) if depth > DEEPEST => {
                Err(error(line, format!("values are nested more than {DEEPEST} deep")))
            }
            (length, _) => Ok(Self { line, text: &value[..length] }),
        }
    }

    /// The value that a JSON Pointer such as `/results/0/times` names.
    pub fn at(self, pointer: &str) -> Read<Self> {
        pointer.split('/').skip(1).try_fold(self, |node, step| {
            let step = step.replace("~1", "/").replace("~0", "~");
            let members = node.members().filter(|_| node.is_object());
            let keyed = members.filter_map(|(key, value)| Some((key.scalar().ok()?, value)));
            let mut found = keyed.clone().filter(|(key, _)| *key == step).map(|(_, value)| value);
            let item = step.parse().ok().filter(|_| node.is_list());
            match (item.and_then(|index| node.parts().nth(index)).or(found.next()), found.next()) {
                (Some(value), None) => Ok(value),
                (_, Some(again)) => {
                    Err(error(again.line, format!("the key {} is repeated", quoted(&step))))
                }
                _ => {
                    let keys = keyed.take(12).map(|(key, _)| quoted(&key)).collect::<Vec<_>>();
                    let hint = match node.is_object() {
                        true => format!("the keys here are {}", keys.join(", ")),
                        false => format!("this has {} items, counted from 0", node.parts().count()),
                    };
                    let message = format!("`at={pointer}` finds no {} here", quoted(&step));
                    Err(error(node.line, message).hint(hint))
                }
            }
        })
    }

    pub fn is_list(self) -> bool {
        self.text.starts_with('[')
    }

    pub fn is_object(self) -> bool {
        self.text.starts_with('{')
    }

    pub fn is_scalar(self) -> bool {
        !self.is_list() && !self.is_object()
    }

    pub fn is_numeral(self) -> bool {
        self.text.starts_with(|c: char| c == '-' || c.is_ascii_digit())
    }

    /// The items of a list, or the keys and values of an object in turn.
    pub fn parts(self) -> impl Iterator<Item = Self> + Clone {
        let mut rest = if self.is_scalar() { "" } else { &self.text[1..self.text.len() - 1] };
        let (mut line, mut last) = (self.line, "");
        std::iter::from_fn(move || {
            let gap = rest.bytes().position(|byte| byte > b' ' && byte != b',' && byte != b':')?;
            line += rest[..gap].bytes().filter(|&byte| byte == b'\n').count();
            line += if last.starts_with(['[', '{']) { line_ends(last) } else { 0 };
            (last, rest) = rest[gap..].split_at(extent(&rest[gap..]).0);
            Some(Self { line, text: last })
        })
    }

    /// The keys and values of an object.
    pub fn members(self) -> impl Iterator<Item = (Self, Self)> + Clone {
        let mut parts = self.parts();
        std::iter::from_fn(move || parts.next().zip(parts.next()))
    }

    /// The text of a scalar. `null` has none.
    pub fn scalar(self) -> Read<Cow<'a, str>> {
        match self.text.strip_prefix('"') {
            None => Ok(if self.text == "null" { "" } else { self.text }.into()),
            Some(rest) if !rest.contains('\\') => Ok(normalize(&rest[..rest.len() - 1])),
            Some(_) => match serde_json::from_str::<String>(self.text) {
                Ok(text) => Ok(normalize(&text).into_owned().into()),
                Err(_) => Err(error(self.line, "a string is not valid Unicode")),
            },
        }
    }
}

/// Python writes `NaN` and `Infinity`, which JSON lacks. A list in their place lets the rest be
/// checked. Inside a string the change does no harm, as this text is only checked.
fn without_python_floats(text: &str) -> String {
    text.replace("NaN", "[0]").replace("-Infinity", "[0      ]").replace("Infinity", "[0     ]")
}

/// The length of the value with which sound JSON starts, and how deep it nests.
fn extent(text: &str) -> (usize, usize) {
    let bytes = text.as_bytes();
    if !matches!(bytes[0], b'"' | b'[' | b'{') {
        let is_end = |&byte: &u8| byte <= b' ' || matches!(byte, b',' | b']' | b'}');
        return (bytes.iter().position(is_end).unwrap_or(bytes.len()), 0);
    }
    let (mut at, mut depth, mut deepest) = (0, 0, 0);
    loop {
        match bytes[at] {
            b'"' => {
                at += 1;
                while bytes[at] != b'"' {
                    at += if bytes[at] == b'\\' { 2 } else { 1 };
                }
            }
            b'[' | b'{' => (depth, deepest) = (depth + 1, deepest.max(depth + 1)),
            b']' | b'}' => depth -= 1,
            _ => {}
        }
        at += 1;
        if depth == 0 {
            return (at, deepest);
        }
    }
}
