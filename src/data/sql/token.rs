//! The words of a query, as SQLite divides them.

use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    /// A keyword or a bare name.
    Word,
    /// A name in double quotes, brackets or backticks.
    Name,
    Text,
    Number,
    Symbol,
}

#[derive(Debug, Clone)]
pub struct Token<'a> {
    pub class: Class,
    pub text: &'a str,
    pub span: Range<usize>,
}

impl Token<'_> {
    /// Whether this is that keyword or symbol.
    pub fn is(&self, word: &str) -> bool {
        matches!(self.class, Class::Word | Class::Symbol) && self.text.eq_ignore_ascii_case(word)
    }

    /// The name or the text, without its quotation marks.
    pub fn unquoted(&self) -> String {
        match (self.class, self.text.get(1..self.text.len() - 1)) {
            (Class::Name | Class::Text, Some(inner)) if self.text.starts_with('[') => inner.into(),
            (Class::Name | Class::Text, Some(inner)) => {
                inner.replace(&self.text[..1].repeat(2), &self.text[..1])
            }
            _ => self.text.into(),
        }
    }
}

/// All but spaces and comments. Any text can be divided; SQLite says whether it is SQL.
pub fn tokens(sql: &str) -> Vec<Token<'_>> {
    const LONG: [&str; 10] = ["->>", "->", "||", "<=", ">=", "<>", "!=", "==", "<<", ">>"];
    let in_word = |c: char| c.is_ascii_alphanumeric() || "_$".contains(c) || !c.is_ascii();
    let (mut tokens, mut at) = (Vec::new(), 0);
    while let Some(first) = sql[at..].chars().next() {
        let rest = &sql[at..];
        let through = |from: usize, end: &str| {
            rest[from..].find(end).map_or(rest.len(), |found| from + found + end.len())
        };
        let (class, length) = match first {
            _ if first.is_ascii_whitespace() => (None, 1),
            '-' if rest.starts_with("--") => (None, through(2, "\n")),
            '/' if rest.starts_with("/*") => (None, through(2, "*/")),
            '[' => (Some(Class::Name), through(1, "]")),
            '\'' | '"' | '`' => {
                let mut end = through(1, &rest[..1]);
                while rest[end..].starts_with(first) {
                    end = through(end + 1, &rest[..1]);
                }
                (Some(if first == '\'' { Class::Text } else { Class::Name }), end)
            }
            _ if rest
                .strip_prefix('.')
                .unwrap_or(rest)
                .starts_with(|c: char| c.is_ascii_digit()) =>
            {
                let signs_power = |at: usize| {
                    rest[..at].ends_with(['e', 'E']) && !rest[..at].contains(['x', 'X'])
                };
                let goes_on = |&(at, c): &(usize, char)| {
                    in_word(c) || c == '.' || ("+-".contains(c) && signs_power(at))
                };
                let end = rest.char_indices().find(|next| !goes_on(next));
                (Some(Class::Number), end.map_or(rest.len(), |(at, _)| at))
            }
            _ if in_word(first) => {
                (Some(Class::Word), rest.find(|c| !in_word(c)).unwrap_or(rest.len()))
            }
            _ => {
                let long = LONG.iter().find(|symbol| rest.starts_with(**symbol));
                (Some(Class::Symbol), long.map_or(1, |symbol| symbol.len()))
            }
        };
        tokens.extend(class.map(|class| Token {
            class,
            text: &rest[..length],
            span: at..at + length,
        }));
        at += length;
    }
    tokens
}

/// A name as SQL writes any name.
pub fn identifier(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

pub fn text_literal(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}
