//! Macros in formulas, expanded as TeX would. The converter's own expansion mixes up the arguments
//! of nested macros, so it is given none.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::tokens::{among, is_blank, is_word, tokens};

/// The most tokens that the macros of one formula may produce.
const MOST_TOKENS: usize = 100_000;

/// Commands that take one argument, and those that take two. A macro may be one without braces.
const UNARY: &str = "^ _ \\bar \\check \\ddot \\dot \\hat \\tilde \\vec \\widehat \\widetilde \\overline \
    \\underline \\sqrt \\boldsymbol \\mathbb \\mathbf \\mathcal \\mathfrak \\mathrm \\pmod \
    \\mathsf \\mathit \\mathtt \\mathscr \\bm \\boxed \\text";
const BINARY: &str = "\\frac \\dfrac \\tfrac \\binom \\dbinom \\tbinom \\overset \\underset";

/// Definitions by name, without the backslash. `#1` to `#9` stand for arguments.
#[derive(Debug, Clone, Default)]
pub struct Macros(BTreeMap<String, Macro>);

#[derive(Debug, Clone)]
pub(super) struct Macro {
    pub body: String,
    pub arguments: usize,
    /// The first argument, if that may be left out.
    pub default: Option<String>,
    /// Whether a `*` or a size such as `[\big]` may follow the name, to no effect.
    pub starred: bool,
    /// Whether the body is a command of TeX's own, even if a macro has since taken its name.
    pub is_final: bool,
}

impl Macro {
    pub fn new(body: String) -> Self {
        Self::taking(0, body)
    }

    /// It takes more arguments if its body has more.
    pub fn taking(arguments: usize, body: String) -> Self {
        let arguments = tokens(&body).filter_map(parameter).fold(arguments.min(9), usize::max);
        Self { body, arguments, default: None, starred: false, is_final: false }
    }

    fn take_arguments<'a>(&'a self, pending: &mut Vec<&'a str>) -> Option<Vec<Vec<&'a str>>> {
        pending.pop_if(|next| self.starred && *next == "*");
        if self.starred && matches!(pending[..], [.., "]", size, "["] if size.starts_with('\\')) {
            pending.truncate(pending.len() - 3);
        }
        let first = match &self.default {
            Some(_) if pending.last() == Some(&"[") => {
                let close = pending.iter().rposition(|token| *token == "]")?;
                Some(pending.drain(close..).skip(1).rev().skip(1).collect())
            }
            default => default.as_ref().map(|default| tokens(default).collect()),
        };
        let others = (usize::from(first.is_some())..self.arguments).map(|_| argument(pending));
        first.map(Some).into_iter().chain(others).collect()
    }
}

impl<Name: Into<String>, Tex: Into<String>> FromIterator<(Name, Tex)> for Macros {
    fn from_iter<I: IntoIterator<Item = (Name, Tex)>>(definitions: I) -> Self {
        Self(
            definitions
                .into_iter()
                .map(|(name, tex)| (name.into(), Macro::new(tex.into())))
                .collect(),
        )
    }
}

impl Macros {
    /// Whether some definition has this command.
    pub fn mention(&self, command: &str) -> bool {
        self.0.values().any(|definition| definition.body.contains(command))
    }

    pub(super) fn get(&self, name: &str) -> Option<&Macro> {
        self.0.get(name)
    }

    pub(super) fn insert(&mut self, name: &str, definition: Macro) {
        self.0.insert(name.into(), definition);
    }

    /// Adds these, in place of any with their names.
    pub fn extend(&mut self, others: Self) {
        self.0.extend(others.0);
    }

    /// The formula with no macro left in it, or the reason why there is no such formula.
    pub fn expand<'a>(&self, tex: &'a str) -> Result<Cow<'a, str>, String> {
        let definition = |token: &str| self.0.get(token.strip_prefix('\\')?);
        if tokens(tex).all(|token| definition(token).is_none()) {
            return Ok(tex.into());
        }
        let (mut pending, mut done, mut made): (Vec<&str>, _, _) =
            (tokens(tex).collect(), Vec::new(), 0);
        pending.reverse();
        while let Some(token) = pending.pop() {
            let Some(found @ Macro { body, .. }) = definition(token) else {
                done.push(token);
                continue;
            };
            if found.is_final {
                done.extend(tokens(body));
                continue;
            }
            let arguments = found.take_arguments(&mut pending);
            let arguments = arguments.ok_or_else(|| format!("`{token}` lacks an argument"))?;
            let mut replacement = Vec::new();
            for part in tokens(body) {
                match parameter(part) {
                    Some(number) => replacement.extend(&arguments[number - 1]),
                    None => replacement.push(part),
                }
            }
            made += replacement.len() + 1;
            if made > MOST_TOKENS {
                return Err(format!("`{token}` uses itself, or grows past {MOST_TOKENS} symbols"));
            }
            // One command may take its own arguments from what follows.
            if replacement.len() != 1 && wants_argument(&done) {
                replacement = [&["{"], &replacement[..], &["}"]].concat();
            }
            pending.extend(replacement.into_iter().rev());
        }
        Ok(spelled(&done).into())
    }
}

fn parameter(token: &str) -> Option<usize> {
    token.strip_prefix('#')?.parse().ok()
}

/// Takes one token or the inside of one group from a stack.
pub(super) fn argument<'a>(pending: &mut Vec<&'a str>) -> Option<Vec<&'a str>> {
    let first = std::iter::from_fn(|| pending.pop()).find(|token| !is_blank(token))?;
    let (mut inside, mut depth) = (Vec::new(), 1);
    match first {
        "}" => return None,
        "{" => {}
        _ => return Some(vec![first]),
    }
    loop {
        let token = pending.pop()?;
        depth = depth + usize::from(token == "{") - usize::from(token == "}");
        if depth == 0 {
            return Some(inside);
        }
        inside.push(token);
    }
}

/// Whether the next token would be a whole argument of an earlier command.
fn wants_argument(done: &[&str]) -> bool {
    let mut earlier = done.iter().rev().filter(|token| !is_blank(token));
    let Some(&last) = earlier.next() else { return false };
    let mut depth = usize::from(last == "}");
    while depth > 0
        && let Some(&token) = earlier.next()
    {
        depth = depth + usize::from(token == "}") - usize::from(token == "{");
    }
    among(UNARY, last)
        || among(BINARY, last)
        || (last != "{" && earlier.next().is_some_and(|token| among(BINARY, token)))
}

/// The tokens as text, in which no letter runs into the command before it.
fn spelled(tokens: &[&str]) -> String {
    let (mut tex, mut after_word) = (String::new(), false);
    for token in tokens {
        if after_word && token.starts_with(char::is_alphabetic) {
            tex.push(' ');
        }
        tex += token;
        after_word = is_word(token);
    }
    tex
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expand(tex: &str) -> Result<String, String> {
        let definitions = [
            ("pair", "(#1,#2)"),
            ("twice", "#1#1"),
            ("sum", "x+y"),
            ("abs", r"\lvert#1\rvert"),
            ("size", r"\abs{\sum}"),
            ("loop", r"a\loop"),
        ];
        Macros::from_iter(definitions).expand(tex).map(String::from)
    }

    #[test]
    fn macros_nest_in_arguments_and_in_definitions() {
        for (tex, expanded) in [
            (r"\twice{\twice{x}y}", "xxyxxy"),
            (r"\pair{\pair a b}{\pair{c} {d}}", "((a,b),(c,d))"),
            (r"\size z", r"\lvert x+y\rvert z"),
            (r"\abs{\}} \sums \\sum", r"\lvert\}\rvert \sums\\sum"),
            ("\\sum % \\loop\n1", "x+y% \\loop\n1"),
        ] {
            assert_eq!(expand(tex).unwrap(), expanded);
        }
    }

    #[test]
    fn a_macro_is_one_whole_argument() {
        assert_eq!(expand(r"a^\sum \hat\sum").unwrap(), r"a^{x+y}\hat{x+y}");
        assert_eq!(expand(r"\frac\sum\sum\sum").unwrap(), r"\frac{x+y}{x+y}x+y");
        assert_eq!(expand(r"\frac{\sum}1").unwrap(), r"\frac{x+y}1");
    }

    #[test]
    fn endless_macros_and_missing_arguments_are_refused() {
        assert!(expand(r"\loop").unwrap_err().contains("uses itself"));
        let doubled = format!("{}x{}", r"\twice{".repeat(40), "}".repeat(40));
        assert!(expand(&doubled).unwrap_err().contains("grows past"));
        for short in [r"\pair a", r"{\twice}", r"\twice{x"] {
            assert!(expand(short).unwrap_err().contains("lacks an argument"));
        }
    }
}
