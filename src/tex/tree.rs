//! A formula as a tree of groups and environments. Its depth is bounded, so a pass may recurse.

use super::escape::{take_token, unbraced};
use super::tokens::{among, is_blank, tokens};

/// The deepest nesting of braces and environments.
pub const DEEPEST: usize = 100;

/// Commands whose argument is text.
const TEXTS: &str = r"\text \textrm \textbf \textit \texttt \textsf \textsl \textsc \textup \textmd \textnormal \emph \mbox \hbox \tag \intertext \shortintertext \label \ref \eqref";
/// Commands that make one argument together with their own, as in `\boxed\mathbf x`.
const FONTS: &str =
    r"\mathbf \mathbb \mathcal \mathrm \mathsf \mathit \mathtt \mathfrak \mathscr \boldsymbol \bm";

#[derive(Debug, Clone, PartialEq)]
pub enum Item<'a> {
    Token(&'a str),
    Group(Vec<Item<'a>>),
    Environment(&'a str, Vec<Item<'a>>),
    /// A command of text, with its star if it has one, and its argument as typed.
    Words(&'a str, &'a str),
}

pub fn parse(mut tex: &str) -> Result<Vec<Item<'_>>, String> {
    until(&mut tex, None, 0)
}

/// Reads up to `end`, which is `}` or the name of an environment.
fn until<'a>(tex: &mut &'a str, end: Option<&str>, depth: usize) -> Result<Vec<Item<'a>>, String> {
    if depth > DEEPEST {
        return Err(format!("it nests more than {DEEPEST} braces"));
    }
    let mut items = Vec::new();
    loop {
        let whole = *tex;
        let Some(token) = tokens(whole).next() else {
            return match end {
                None => Ok(items),
                Some("}") => Err("a `{` is never closed".into()),
                Some(name) => Err(format!("`\\begin{{{name}}}` has no `\\end{{{name}}}`")),
            };
        };
        *tex = &whole[token.len()..];
        items.push(match token {
            "{" => Item::Group(until(tex, Some("}"), depth + 1)?),
            "}" if end == Some("}") => return Ok(items),
            "}" => return Err("a `}` closes nothing".into()),
            r"\begin" => {
                let name = typed_argument(tex, token)?.trim();
                Item::Environment(name, until(tex, Some(name), depth + 1)?)
            }
            r"\end" => match typed_argument(tex, token)?.trim() {
                name if end == Some(name) => return Ok(items),
                name => return Err(format!("`\\end{{{name}}}` ends nothing that is open here")),
            },
            _ if token.len() > 3 && among(TEXTS, token) => {
                let command = &whole[..token.len() + usize::from(tex.starts_with('*'))];
                *tex = &whole[command.len()..];
                Item::Words(command, typed_argument(tex, token)?)
            }
            _ => Item::Token(token),
        });
    }
}

/// The next argument, untouched.
pub fn typed_argument<'a>(tex: &mut &'a str, command: &str) -> Result<&'a str, String> {
    *tex = tex.trim_start();
    match take_token(tex) {
        "" | "}" => Err(format!("`{command}` lacks an argument")),
        open if open.starts_with('{') && !open.ends_with('}') => {
            Err("a `{` is never closed".into())
        }
        group => Ok(unbraced(group)),
    }
}

/// Appends TeX so that no letter runs into a command before it, and no comment swallows what follows.
pub fn append(out: &mut String, tex: &str) {
    let stem = out.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    if stem.len() < out.len() && stem.ends_with('\\') && tex.starts_with(char::is_alphabetic) {
        out.push(' ');
    }
    *out += tex;
    if tex.starts_with('%') && !tex.contains('\n') {
        out.push('\n');
    }
}

/// The items as they were typed.
pub fn spelled(items: &[Item]) -> String {
    let mut out = String::new();
    for item in items {
        match item {
            Item::Token(token) => append(&mut out, token),
            Item::Group(inside) => out += &format!("{{{}}}", spelled(inside)),
            Item::Words(command, words) => out += &format!("{command}{{{words}}}"),
            Item::Environment(name, inside) => {
                out += &format!("\\begin{{{name}}}{}\\end{{{name}}}", spelled(inside))
            }
        }
    }
    out
}

/// The tokens outside text, at any depth. An environment counts as a line break.
pub fn commands<'a>(items: &[Item<'a>]) -> Vec<&'a str> {
    let of_item = |item: &Item<'a>| match item {
        Item::Token(token) => vec![*token],
        Item::Group(inside) => commands(inside),
        Item::Environment(_, inside) => [vec![r"\\"], commands(inside)].concat(),
        Item::Words(..) => Vec::new(),
    };
    items.iter().flat_map(of_item).collect()
}

/// The items without the blanks at their ends.
pub fn trimmed<'i, 'a>(mut items: &'i [Item<'a>]) -> &'i [Item<'a>] {
    while let [Item::Token(token), rest @ ..] = items
        && is_blank(token)
    {
        items = rest;
    }
    while let [rest @ .., Item::Token(token)] = items
        && is_blank(token)
    {
        items = rest;
    }
    items
}

/// The items that a pass has yet to read.
#[derive(Clone, Copy)]
pub struct Cursor<'i, 'a>(pub &'i [Item<'a>]);

impl<'i, 'a> Iterator for Cursor<'i, 'a> {
    type Item = &'i Item<'a>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.split_off_first()
    }
}

impl<'i, 'a> Cursor<'i, 'a> {
    pub fn skip_blanks(&mut self) {
        while matches!(self.0.first(), Some(Item::Token(token)) if is_blank(token)) {
            self.next();
        }
    }

    /// The next item that is not blank, if that is a token.
    pub fn peek(mut self) -> Option<&'a str> {
        self.skip_blanks();
        if let Item::Token(token) = self.next()? { Some(token) } else { None }
    }

    /// Takes `token` if it comes next.
    pub fn eat(&mut self, token: &str) -> bool {
        let is_next = self.peek() == Some(token);
        if is_next {
            self.skip_blanks();
            self.next();
        }
        is_next
    }

    /// Takes one item, or the inside of one group.
    pub fn argument(&mut self, command: &str) -> Result<&'i [Item<'a>], String> {
        self.skip_blanks();
        let all = self.0;
        match self.next().ok_or_else(|| format!("`{command}` lacks an argument"))? {
            Item::Group(inside) => return Ok(inside),
            Item::Token(font) if among(FONTS, font) => {
                self.skip_blanks();
                self.next();
            }
            _ => {}
        }
        Ok(&all[..all.len() - self.0.len()])
    }

    /// Takes an argument that is a name or a length.
    pub fn name(&mut self, command: &str) -> Result<String, String> {
        self.argument(command).map(|items| spelled(items).trim().into())
    }

    /// Takes a short `[…]` that comes next, if its text is of the kind expected.
    pub fn option(&mut self, is_option: impl Fn(&str) -> bool) -> Option<String> {
        let mut after = *self;
        after.eat("[").then_some(())?;
        let close = after.take(60).position(|item| *item == Item::Token("]"))?;
        let text = Some(spelled(&after.0[..close]).trim().to_owned()).filter(|t| is_option(t))?;
        self.0 = &after.0[close + 1..];
        Some(text)
    }
}

/// A length such as `-.5 ex`, as both TeX and CSS take it.
pub fn length(typed: &str) -> Option<String> {
    let unit = typed.trim_start_matches(|c: char| c.is_ascii_digit() || "+-., ".contains(c));
    let digits = typed[..typed.len() - unit.len()].replace(',', ".").replace(' ', "");
    let number: f32 =
        if digits.is_empty() && unit.starts_with('\\') { 1.0 } else { digits.parse().ok()? };
    let (scale, unit) = match unit.trim() {
        unit @ ("pt" | "mm" | "cm" | "in" | "em" | "ex" | "pc" | "px") => (1.0, unit),
        "bp" => (1.0, "pt"),
        "rem" => (1.0, "em"),
        "mu" => (1.0 / 18.0, "em"),
        r"\jot" | r"\smallskipamount" => (3.0, "pt"),
        r"\bigskipamount" | r"\baselineskip" => (12.0, "pt"),
        named if named.ends_with("skip") || named.ends_with("amount") => (6.0, "pt"),
        _ => return None,
    };
    Some(format!("{}{unit}", number * scale))
}
