//! A `.bib` file as BibTeX reads it: entries in braces or parentheses, with anything between them.
//! Nothing is looked up here, so an entry that nobody cites can be wrong only in its syntax.

use std::ops::Range;

use crate::diagnostic::{Code, Diagnostic, Offsets};

/// The deepest nesting of braces in a field.
const DEEPEST: usize = 100;

/// A piece of a value. Pieces are joined with `#`.
pub enum Part {
    Text(Range<usize>),
    /// The name of a `@string`.
    Name(Range<usize>),
}

pub struct Field {
    /// In lower case.
    pub name: String,
    pub parts: Vec<Part>,
    pub span: Range<usize>,
}

pub struct Entry {
    /// In lower case.
    pub kind: String,
    pub key: Range<usize>,
    pub fields: Vec<Field>,
    pub span: Range<usize>,
}

#[derive(Default)]
pub struct File {
    pub entries: Vec<Entry>,
    pub strings: Vec<Field>,
    pub preambles: Vec<Field>,
}

/// BibTeX counts every brace, even after a backslash, and biber does not. A file for either is read.
pub fn read(text: &str) -> Result<File, Diagnostic<Offsets>> {
    let read = |escapes| Scanner { text, at: 0, escapes }.file();
    read(false).or_else(|_| read(true))
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    escapes: bool,
}

impl Scanner<'_> {
    fn file(&mut self) -> Result<File, Diagnostic<Offsets>> {
        let mut file = File::default();
        loop {
            self.skip_blanks();
            self.take_while(|c| !"@%".contains(c));
            let start = self.at;
            if start == self.text.len() {
                return Ok(file);
            }
            if !self.eat('@') {
                continue;
            }
            let kind = self.text[self.name()].to_lowercase();
            let close = if self.eat('{') {
                '}'
            } else if self.eat('(') {
                ')'
            } else {
                continue;
            };
            match kind.as_str() {
                "comment" => _ = self.delimited(close)?,
                "string" => file.strings.extend(self.fields(close)?),
                "preamble" => {
                    file.preambles.push(self.value(kind)?);
                    self.expect(close)?;
                }
                _ => {
                    self.skip_blanks();
                    let key = self.take_while(|c| c != ',' && c != close && !c.is_whitespace());
                    if self.text[key.clone()].contains('=')
                        || self.text[self.at..].trim_start().starts_with('=')
                    {
                        let error = self.wrong(key.start, "this entry has no key");
                        return Err(error.hint("put a key and a comma before its first field, as in `@article{roe2004,`"));
                    }
                    let fields = self.more(close)?.then(|| self.fields(close)).transpose()?;
                    file.entries.push(Entry {
                        kind,
                        key,
                        fields: fields.unwrap_or_default(),
                        span: start..self.at,
                    });
                }
            }
        }
    }

    fn fields(&mut self, close: char) -> Result<Vec<Field>, Diagnostic<Offsets>> {
        let mut fields = Vec::new();
        while !self.eat(close) {
            let name = self.text[self.name()].to_lowercase();
            self.expect('=')?;
            fields.push(self.value(name)?);
            if !self.more(close)? {
                break;
            }
        }
        Ok(fields)
    }

    /// Takes a comma, or else the end of the entry.
    fn more(&mut self, close: char) -> Result<bool, Diagnostic<Offsets>> {
        if self.eat(close) { Ok(false) } else { self.expect(',').map(|()| true) }
    }

    fn value(&mut self, name: String) -> Result<Field, Diagnostic<Offsets>> {
        self.skip_blanks();
        let (start, mut parts) = (self.at, Vec::new());
        loop {
            parts.push(if self.eat('{') {
                Part::Text(self.delimited('}')?)
            } else if self.eat('"') {
                Part::Text(self.delimited('"')?)
            } else {
                match self.name() {
                    none if none.is_empty() => {
                        return Err(self.wrong(self.at, "a value is missing"));
                    }
                    number if self.text.as_bytes()[number.start].is_ascii_digit() => {
                        Part::Text(number)
                    }
                    name => Part::Name(name),
                }
            });
            let span = start..self.at;
            if !self.eat('#') {
                return Ok(Field { name, parts, span });
            }
        }
    }

    /// Takes text up to a `close` that is outside all braces.
    fn delimited(&mut self, close: char) -> Result<Range<usize>, Diagnostic<Offsets>> {
        let (start, mut depth, mut escaped) = (self.at, 0, false);
        for (offset, character) in self.text[start..].char_indices() {
            match character {
                _ if escaped && (self.escapes || character == '"') => {}
                _ if character == close && depth == 0 => {
                    self.at = start + offset + 1;
                    return Ok(start..start + offset);
                }
                '{' if depth == DEEPEST => {
                    return Err(
                        self.wrong(start - 1, &format!("this nests more than {DEEPEST} braces"))
                    );
                }
                '{' => depth += 1,
                '}' if depth == 0 => break,
                '}' => depth -= 1,
                _ => {}
            }
            escaped = !escaped && character == '\\';
        }
        Err(self.wrong(start - 1, "this is never closed"))
    }

    fn name(&mut self) -> Range<usize> {
        self.skip_blanks();
        self.take_while(|c| !c.is_whitespace() && !"\"#%'(),={}@".contains(c))
    }

    fn take_while(&mut self, is_part: impl Fn(char) -> bool) -> Range<usize> {
        let start = self.at;
        self.at = self.text.len() - self.text[start..].trim_start_matches(is_part).len();
        start..self.at
    }

    fn skip_blanks(&mut self) {
        self.take_while(char::is_whitespace);
        while self.text[self.at..].starts_with('%') {
            self.take_while(|c| c != '\n');
            self.take_while(char::is_whitespace);
        }
    }

    fn eat(&mut self, sign: char) -> bool {
        self.skip_blanks();
        let is_next = self.text[self.at..].starts_with(sign);
        self.at += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, sign: char) -> Result<(), Diagnostic<Offsets>> {
        if self.eat(sign) {
            Ok(())
        } else {
            Err(self.wrong(self.at, &format!("expected `{sign}`")))
        }
    }

    fn wrong(&self, at: usize, cause: &str) -> Diagnostic<Offsets> {
        Diagnostic::new(Code::InvalidBibliography, at..at + 1, format!("bad BibTeX: {cause}"))
            .hint("an entry is `@article{key, author = {…}, title = {…}, year = {…}}`")
    }
}
