//! LaTeX as tokens that know where they were typed, and ways to take arguments from them.

use std::sync::Arc;

use crate::claims::Origin;
use crate::diagnostic::{Source, Span};
use crate::tex::tokens;

/// The text of a token that ends a paragraph.
pub const PAR: &str = r"\par";
/// Environments whose contents are not TeX, and whether they are printed.
const VERBATIM: [(&str, bool); 9] = [
    ("verbatim", true),
    ("verbatim*", true),
    ("Verbatim", true),
    ("lstlisting", true),
    ("minted", true),
    ("comment", false),
    ("filecontents", false),
    ("filecontents*", false),
    ("CCSXML", false),
];
/// The most tokens between the brackets of an option.
const LONGEST_OPTION: usize = 2000;

#[derive(Debug, Clone)]
pub struct Token {
    /// For a token that a macro made, where the macro is used.
    pub span: Span,
    /// Its text, unless that is the span's.
    made: Option<Arc<str>>,
    /// Whether it is code or an address, in which no character is special.
    pub is_verbatim: bool,
}

impl Token {
    pub fn made(text: &str, span: &Span) -> Self {
        Self { span: span.clone(), made: Some(text.into()), is_verbatim: false }
    }

    /// The same token, as made by something at `span`.
    pub fn at(&self, span: &Span) -> Self {
        let made = self.made.clone().or_else(|| Some(self.span.text().into()));
        Self { span: span.clone(), made, is_verbatim: self.is_verbatim }
    }

    /// Empty for a verbatim token, so that it is taken for no command or brace.
    pub fn text(&self) -> &str {
        if self.is_verbatim { "" } else { self.printed() }
    }

    pub fn printed(&self) -> &str {
        self.made.as_deref().unwrap_or(self.span.text())
    }

    pub fn command(&self) -> Option<&str> {
        self.text().strip_prefix('\\')
    }

    /// Whether it is a digit, a minus sign or a point.
    pub fn is_numeric(&self) -> bool {
        self.text().starts_with(|c: char| c.is_ascii_digit() || "-.".contains(c))
    }

    pub fn origin(&self) -> Origin {
        Origin::of(self.printed(), self.span.clone())
    }
}

/// The tokens of a file, without its comments. Any white space is one space, or a [`PAR`].
pub fn scan(source: &Arc<Source>) -> Vec<Token> {
    let (text, mut all, mut at) = (source.text.as_str(), Vec::<Token>::new(), 0);
    let token =
        |range, is_verbatim| Token { span: Span::new(source, range), made: None, is_verbatim };
    // After a comment or a command's name, TeX skips spaces.
    let (mut skips_space, mut line_ends) = (true, 0);
    while let Some(first) = tokens(&text[at..]).next() {
        let (start, rest) = (at, &text[at..]);
        if first.starts_with('%') {
            (at, skips_space, line_ends) = (at + first.len(), true, 1);
            continue;
        }
        if first.starts_with([' ', '\t', '\n']) {
            at = text.len() - rest.trim_start_matches([' ', '\t', '\n']).len();
            let is_par = line_ends + text[start..at].matches('\n').count() > 1;
            if is_par || !skips_space {
                all.push(Token::made(
                    if is_par { PAR } else { " " },
                    &Span::new(source, start..at),
                ));
            }
            continue;
        }
        let is_letter = |c: char| c.is_ascii_alphabetic() || c == '@';
        let name = rest
            .strip_prefix('\\')
            .map_or(0, |name| name.len() - name.trim_start_matches(is_letter).len());
        at += first.len().max(name + 1);
        (skips_space, line_ends) = (name > 0, 0);
        match verbatim(&text[start..at], &text[at..]) {
            Some((inside, end, is_printed)) => {
                all.extend(is_printed.then(|| token(at + inside.start..at + inside.end, true)));
                (at, skips_space) = (at + end, false);
            }
            None => all.push(token(start..at, false)),
        }
    }
    all
}

/// After a command that reads its argument as it is: that text, where it all ends, and whether it is printed.
fn verbatim(command: &str, rest: &str) -> Option<(std::ops::Range<usize>, usize, bool)> {
    if command == r"\begin" {
        let (name, is_printed) = VERBATIM.iter().find(|(name, _)| {
            rest.strip_prefix('{')
                .and_then(|rest| rest.strip_prefix(name))
                .is_some_and(|rest| rest.starts_with('}'))
        })?;
        let (start, close) = (name.len() + 2, format!("\\end{{{name}}}"));
        let end = rest.find(&close).unwrap_or(rest.len());
        return Some((start..end, rest.len().min(end + close.len()), *is_printed));
    }
    let line = [r"\verb", r"\lstinline", r"\url", r"\href", r"\path", r"\nolinkurl", r"\doi"]
        .contains(&command)
        .then(|| rest[..rest.floor_char_boundary(LONGEST_OPTION)].split('\n').next())??;
    let argument = match line.strip_prefix('[').filter(|_| command != r"\verb") {
        Some(options) => options.split_once(']')?.1,
        None => line.strip_prefix('*').unwrap_or(line),
    };
    let open = argument
        .chars()
        .next()
        .filter(|open| *open == '{' || command == r"\verb" || command == r"\lstinline")?;
    let start = line.len() - argument.len() + open.len_utf8();
    let close = if open == '{' { '}' } else { open };
    let end = start + line[start..].find(close)?;
    Some((start..end, end + close.len_utf8(), command != r"\href"))
}

pub fn spelled(tokens: &[Token]) -> String {
    tokens.iter().map(Token::printed).collect::<String>().trim().into()
}

/// The tokens that are yet to be read. Nothing here fails: what is never closed runs to the end.
#[derive(Clone, Copy)]
pub struct Cursor<'a>(pub &'a [Token]);

impl<'a> Cursor<'a> {
    pub fn peek(&self) -> &'a str {
        self.0.first().map_or("", Token::text)
    }

    pub fn take(&mut self) -> Option<&'a Token> {
        self.0.split_off_first()
    }

    /// The span of a command and of all that was taken since the cursor was at `before`.
    pub fn span_since(&self, command: &Token, before: &[Token]) -> Span {
        command.span.to(&before[..before.len() - self.0.len()].last().unwrap_or(command).span)
    }

    pub fn skip_spaces(&mut self) {
        while self.peek() == " " {
            self.take();
        }
    }

    /// Takes a token if it comes next, after any spaces.
    pub fn eat(&mut self, text: &str) -> bool {
        let mut ahead = *self;
        ahead.skip_spaces();
        let is_next = ahead.peek() == text && ahead.take().is_some();
        *self = if is_next { ahead } else { *self };
        is_next
    }

    /// Takes the tokens up to the first outside braces for which `is_end` holds, and that one.
    pub fn until(&mut self, is_end: impl Fn(&[Token]) -> bool) -> &'a [Token] {
        let mut depth = 0usize;
        let end = (0..self.0.len()).find(|&at| {
            let is_found = depth == 0 && is_end(&self.0[at..]);
            match self.0[at].text() {
                "{" => depth += 1,
                "}" => depth = depth.saturating_sub(1),
                _ => {}
            }
            is_found
        });
        let inside = self.0.split_off(..end.unwrap_or(self.0.len())).unwrap_or_default();
        self.take();
        inside
    }

    /// The inside of a group, or one token.
    pub fn argument(&mut self) -> &'a [Token] {
        self.skip_spaces();
        match self.peek() {
            "{" if self.take().is_some() => self.until(|rest| rest[0].text() == "}"),
            "}" | PAR => &[],
            _ => self.0.split_off(..self.0.len().min(1)).unwrap_or_default(),
        }
    }

    /// What stands between `open` and `close`, if `open` comes next and is closed.
    pub fn delimited(&mut self, open: &str, close: &str) -> Option<&'a [Token]> {
        let mut ahead = *self;
        ahead.eat(open).then_some(())?;
        let mut near = Cursor(&ahead.0[..ahead.0.len().min(LONGEST_OPTION)]);
        let inside = near.until(|rest| [close, PAR].contains(&rest[0].text()));
        (ahead.0.get(inside.len())?.text() == close)
            .then(|| self.0 = &ahead.0[inside.len() + 1..])?;
        Some(inside)
    }

    pub fn option(&mut self) -> Option<&'a [Token]> {
        self.delimited("[", "]")
    }

    /// Takes arguments: `s` is a star, `o` an option, `p` one in parentheses, and `m` must be there.
    pub fn arguments(&mut self, shape: &str) -> &'a [Token] {
        let before = self.0;
        for kind in shape.chars() {
            match kind {
                's' => _ = self.eat("*"),
                'o' => _ = self.option(),
                'p' => _ = self.delimited("(", ")"),
                _ => _ = self.argument(),
            }
        }
        &before[..before.len() - self.0.len()]
    }

    /// After `\begin{name}`, takes all up to its `\end`, and that.
    pub fn environment(&mut self, name: &str) -> &'a [Token] {
        let (all, mut depth) = (self.0, 0);
        while let Some(token) = self.take() {
            let length = all.len() - self.0.len() - 1;
            let is_named = |cursor: &Self| {
                spelled(Cursor(&cursor.0[..cursor.0.len().min(name.len() + 4)]).argument()) == name
            };
            match token.text() {
                r"\begin" if is_named(self) => depth += 1,
                r"\end" if is_named(self) && depth > 0 => depth -= 1,
                r"\end" if is_named(self) => {
                    self.argument();
                    return &all[..length];
                }
                _ => {}
            }
        }
        all
    }
}
