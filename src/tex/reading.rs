//! What a reader sees of a formula, on one line, in the notation that `number` reads.
//!
//! TeX's own rules decide: `10^21` is `10^{2}1`, a `%` hides the rest of its line, and bare braces
//! group nothing. A command that is no symbol is [`OPAQUE`].

use std::borrow::Cow;
use std::ops::Range;

use super::escape;
use super::macros::argument;
use super::tokens::{among, tokens};
use super::tree::DEEPEST;
use crate::number::REPEATING;

/// Stands for something that can be seen, and is no digit, sign or space.
pub const OPAQUE: char = '\u{fffc}';
/// Round a claim in a formula. They come through a reading unchanged.
pub const MARKS: [char; 2] = ['\u{e000}', '\u{e001}'];

/// What each command is read as. A `;` separates one statement from the next.
const SYMBOLS: [(&str, &str); 15] = [
    (r"\times", "×"),
    (r"\cdot \ast", "·"),
    (r"\div", "÷"),
    (r"\pm", "±"),
    (r"\le \leq \leqslant", "≤"),
    (r"\ge \geq \geqslant", "≥"),
    (r"\lt \ll", "<"),
    (r"\gt \gg", ">"),
    (r"\ne \neq", "≠"),
    (r"\approx \simeq", "≈"),
    (r"\sim", "∼"),
    (r"\, \thinspace", "\u{2009}"),
    (r"\; \:", " "),
    (r"\quad \qquad \implies \iff \Rightarrow \Leftrightarrow", ";"),
    (
        r"\! \left \right \big \Big \bigg \Bigg \bigl \bigr \Bigl \Bigr \displaystyle \textstyle \rm",
        "",
    ),
];
/// Commands that change only the look of their argument.
const FONTS: &str = r"\mathbf \mathrm \mathit \mathsf \mathtt \boldsymbol \bm \boxed \underline \operatorname \mathord";
const BOLD: &str = r"\mathbf \boldsymbol \bm \textbf";
const TEXTS: &str = r"\text \textrm \textbf \textit \textnormal \mbox";
/// Environments in which a statement may run on from one cell or line to the next.
const LINES: [&str; 2] = ["aligned", "gathered"];

/// A piece of what the reader sees.
pub struct Symbol<'a> {
    pub text: Cow<'a, str>,
    /// The bytes of TeX that made it.
    pub source: Range<usize>,
    /// Whether it is set as text, and so is no variable.
    pub is_upright: bool,
    pub is_bold: bool,
}

pub fn reading(tex: &str) -> String {
    symbols(tex).into_iter().map(|symbol| symbol.text).collect()
}

pub fn symbols(tex: &str) -> Vec<Symbol<'_>> {
    Formula { tex }.line(tokens(tex).collect(), 0)
}

/// A hint, if a formula's number is not set as it looks.
pub fn surprise(tex: &str) -> Option<String> {
    if tokens(tex).any(|token| token.starts_with('%')) {
        return Some(r"in a formula `%` starts a comment; write `\%`".into());
    }
    tex.split('^').skip(1).find_map(|rest| {
        let after = rest.trim_start_matches('-').trim_start_matches(|c: char| c.is_ascii_digit());
        let power = &rest[..rest.len() - after.len()];
        (power.len() > 1).then(|| format!("only one character is raised; write `^{{{power}}}`"))
    })
}

struct Formula<'a> {
    tex: &'a str,
}

impl<'a> Formula<'a> {
    fn symbol(&self, text: impl Into<Cow<'a, str>>, token: &str) -> Symbol<'a> {
        let start = token.as_ptr().addr() - self.tex.as_ptr().addr();
        Symbol {
            text: text.into(),
            source: start..start + token.len(),
            is_upright: false,
            is_bold: false,
        }
    }

    /// Two parts with signs round and between them. A fraction's part is braced unless it is digits.
    fn stacked(&self, token: &'a str, parts: [Vec<Symbol<'a>>; 2]) -> Vec<Symbol<'a>> {
        let is_fraction = !token.contains("binom") && token != r"\choose";
        let [top, bottom] = parts.map(|part| {
            let is_digits = part
                .iter()
                .all(|one| one.text.chars().all(|c| c.is_ascii_digit() || MARKS.contains(&c)));
            if is_fraction && !is_digits { self.enclosed("{", part, token) } else { part }
        });
        let bar = self.symbol(if is_fraction { "/" } else { " choose " }, token);
        self.enclosed("{", top.into_iter().chain([bar]).chain(bottom).collect(), token)
    }

    fn enclosed(
        &self,
        open: impl Into<Cow<'a, str>>,
        mut inside: Vec<Symbol<'a>>,
        token: &str,
    ) -> Vec<Symbol<'a>> {
        inside.insert(0, self.symbol(open, token));
        inside.push(self.symbol("}", token));
        inside
    }

    fn line(&self, mut pending: Vec<&'a str>, depth: usize) -> Vec<Symbol<'a>> {
        if depth > DEEPEST {
            return pending
                .first()
                .map(|token| self.symbol(OPAQUE.to_string(), token))
                .into_iter()
                .collect();
        }
        pending.reverse();
        let (mut out, mut bold_from) = (Vec::<Symbol>::new(), usize::MAX);
        let next = |pending: &mut Vec<&'a str>| {
            argument(pending).map(|inside| self.line(inside, depth + 1)).unwrap_or_default()
        };
        while let Some(&token) = pending.last() {
            if token == "{" {
                out.extend(next(&mut pending));
                continue;
            }
            pending.pop();
            let last = out.last().map_or("", |last| &last.text);
            let text: Cow<str> = match token {
                _ if token.starts_with(|c: char| c.is_ascii_alphanumeric()) => token.into(),
                "^" | "_" | r"\overline" | r"\bar" => {
                    let sign = if token.len() == 1 { token.into() } else { REPEATING.to_string() };
                    out.extend(self.enclosed(sign + "{", next(&mut pending), token));
                    continue;
                }
                r"\frac" | r"\dfrac" | r"\tfrac" | r"\binom" | r"\dbinom" | r"\tbinom" => {
                    out.extend(self.stacked(token, [next(&mut pending), next(&mut pending)]));
                    continue;
                }
                r"\over" | r"\choose" => {
                    pending.reverse();
                    return self.stacked(token, [out, self.line(pending, depth + 1)]);
                }
                r"\tag" | r"\intertext" => {
                    pending.pop_if(|star| *star == "*");
                    next(&mut pending);
                    if token == r"\tag" { "" } else { ";" }.into()
                }
                r"\bf" | r"\boldmath" => {
                    bold_from = bold_from.min(out.len());
                    continue;
                }
                r"\begin" | r"\end" => {
                    let name: String = next(&mut pending).into_iter().map(|one| one.text).collect();
                    if LINES.contains(&name.as_str()) {
                        ";".into()
                    } else {
                        OPAQUE.to_string().into()
                    }
                }
                // A colour may hide a digit, and its name is not to be seen.
                r"\color" | r"\textcolor" => {
                    skip_option(&mut pending);
                    argument(&mut pending).map(|_| OPAQUE).into_iter().collect::<String>().into()
                }
                _ if token.len() > 2 && (among(FONTS, token) || among(TEXTS, token)) => {
                    let is_text = among(TEXTS, token);
                    let inside = match is_text {
                        true => argument(&mut pending)
                            .into_iter()
                            .flatten()
                            .map(|one| self.symbol(in_text(one), one))
                            .collect(),
                        false => next(&mut pending),
                    };
                    out.extend(inside.into_iter().map(|one| Symbol {
                        is_upright: one.is_upright || is_text || token == r"\mathrm",
                        is_bold: one.is_bold || among(BOLD, token),
                        ..one
                    }));
                    continue;
                }
                // Unless it separates thousands, a comma is set with a space after it.
                "," if !starts_group(&pending) => ", ".into(),
                _ if token.starts_with('%') => continue,
                // TeX drops a space, but one between digits shows that two numbers were meant.
                _ if token.trim().is_empty() => {
                    let is_digit = |text: &str| text.ends_with(|c: char| c.is_ascii_digit());
                    if is_digit(last) && pending.last().is_some_and(|next| is_digit(next)) {
                        " "
                    } else {
                        ""
                    }
                    .into()
                }
                // A statement runs on into a cell or line that starts with a sign, or after one that ends so.
                "&" | r"\\" => {
                    if token != "&" {
                        skip_option(&mut pending);
                    }
                    let is_sign = |c: char| "=≤≥<>≠≈+−×·".contains(c);
                    let mut later = pending
                        .iter()
                        .rev()
                        .take(50)
                        .filter(|token| !among(r"& \\", token) && !token.trim().is_empty());
                    let runs_on = last.ends_with(is_sign)
                        || later.next().is_some_and(|next| symbol(next).starts_with(is_sign));
                    if runs_on { "" } else { ";" }.into()
                }
                _ => symbol(token),
            };
            out.extend((!text.is_empty()).then(|| self.symbol(text, token)));
        }
        out.iter_mut().skip(bold_from).for_each(|symbol| symbol.is_bold = true);
        out
    }
}

fn skip_option(pending: &mut Vec<&str>) {
    if pending.last() == Some(&"[") {
        pending.truncate(pending.iter().rposition(|token| *token == "]").unwrap_or(0));
    }
}

fn symbol(token: &str) -> Cow<'_, str> {
    let Some(name) = token.strip_prefix('\\') else {
        return match token {
            "-" => "−",
            "~" => " ",
            _ => token,
        }
        .into();
    };
    match SYMBOLS.iter().find(|(commands, _)| among(commands, token)) {
        Some((_, read)) => (*read).into(),
        None if [" ", "%", "$"].contains(&name) => name.into(),
        None => escape::symbol(name).unwrap_or(OPAQUE).to_string().into(),
    }
}

fn in_text(token: &str) -> Cow<'_, str> {
    match token {
        "{" | "}" => "".into(),
        "-" => token.into(),
        _ => symbol(token),
    }
}

/// Whether the next tokens are three digits, or none are left, as in `{,}`.
fn starts_group(pending: &[&str]) -> bool {
    let seen =
        pending.iter().rev().filter(|token| !among("{ }", token) && !token.starts_with(MARKS));
    pending.is_empty()
        || seen.take(3).filter(|token| token.starts_with(|c: char| c.is_ascii_digit())).count() == 3
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_formula_is_read_as_it_is_set() {
        for (tex, read) in [
            (r"6.67 \times 10^21", "6.67×10^{2}1"),
            ("73% of all", "73"),
            (r"1{,}235\,520 \text{ or so}", "1,235\u{2009}520 or so"),
            (r"{1+2} \cdot \frac{n}2 - {5 \choose 2}", "1+2·{{n}/2}−{5 choose 2}"),
            (r"\mathbf{7}\phantom{6}8, (1,2)", "7\u{fffc}68, (1, 2)"),
            (r"\begin{aligned} 1 &= 2 \\ &\le 3 \\ 4 &= 5 \end{aligned}", ";1=2≤3;4=5;"),
            (r"1 &= 2 \tag*{$\text{(7)}$}\\[4pt] &= 3", "1=2=3"),
        ] {
            assert_eq!(super::reading(tex), read);
        }
    }
}
