//! What a reader sees of a formula, on one line, in the notation that `number` reads.
//!
//! TeX's own rules decide: `10^21` is `10^{2}1`, a `%` hides the rest of its line, and bare braces
//! group nothing. Whatever is not known to be arithmetic is [`OPAQUE`].

use super::macros::{argument, tokens};
use super::tree::among;
use crate::number::REPEATING;

/// Stands for something that can be seen, and is no digit, sign or space.
pub const OPAQUE: char = '\u{fffc}';
/// Round a claim in a formula. They come through a reading unchanged.
pub const MARKS: [char; 2] = ['\u{e000}', '\u{e001}'];

/// What each command is read as. A `;` parts one statement from the next.
const SYMBOLS: [(&str, &str); 16] = [
    (r"\times", "×"),
    (r"\cdot \ast", "·"),
    (r"\div", "÷"),
    ("-", "−"),
    (r"\pm", "±"),
    (r"\%", "%"),
    (r"\le \leq \leqslant", "≤"),
    (r"\ge \geq \geqslant", "≥"),
    (r"\lt", "<"),
    (r"\gt", ">"),
    (r"\ne \neq", "≠"),
    (r"\approx \simeq", "≈"),
    (r"\sim", "∼"),
    (r"\, \; \: ~ \thinspace", " "),
    (r"\quad \qquad \implies \iff \Rightarrow \Leftrightarrow \\ &", ";"),
    (
        r"\! \left \right \big \Big \bigg \Bigg \bigl \bigr \Bigl \Bigr \displaystyle \textstyle \bf \rm",
        "",
    ),
];
/// Commands that change only the look of their argument.
const FONTS: &str = r"\mathbf \mathrm \mathit \mathsf \mathtt \boldsymbol \bm \boxed \underline";
const TEXTS: &str = r"\text \textrm \textbf \textit \textnormal \mbox";
/// Environments in which a statement may run on from one cell or line to the next.
const LINES: [&str; 2] = ["aligned", "gathered"];

/// The formula must have been set without error, which bounds its nesting.
pub fn reading(tex: &str) -> String {
    line(tokens(tex).collect())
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

fn line(mut pending: Vec<&str>) -> String {
    pending.reverse();
    let mut out = String::new();
    let next = |pending: &mut Vec<&str>| argument(pending).map(line).unwrap_or_default();
    while let Some(&token) = pending.last() {
        if token == "{" {
            let Some(group) = argument(&mut pending) else { break };
            out += &line(group);
            continue;
        }
        pending.pop();
        let read = match token {
            "^" | "_" => format!("{token}{{{}}}", next(&mut pending)),
            r"\frac" | r"\dfrac" | r"\tfrac" => fraction(next(&mut pending), next(&mut pending)),
            r"\binom" | r"\dbinom" | r"\tbinom" => binomial(next(&mut pending), next(&mut pending)),
            r"\over" | r"\choose" => {
                pending.reverse();
                return if token == r"\over" { fraction } else { binomial }(out, line(pending));
            }
            r"\tag" | r"\intertext" => {
                pending.pop_if(|star| *star == "*");
                next(&mut pending);
                if token == r"\tag" { "" } else { ";" }.into()
            }
            r"\\" => {
                skip_option(&mut pending);
                symbol(token)
            }
            r"\overline" | r"\bar" => format!("{REPEATING}{{{}}}", next(&mut pending)),
            r"\begin" | r"\end" if LINES.contains(&next(&mut pending).as_str()) => ";".into(),
            // A colour may hide a digit, and its name is not to be seen.
            r"\color" | r"\textcolor" => {
                skip_option(&mut pending);
                argument(&mut pending).map(|_| OPAQUE).into_iter().collect()
            }
            _ if among(FONTS, token) => next(&mut pending),
            _ if among(TEXTS, token) => {
                argument(&mut pending).into_iter().flatten().map(in_text).collect()
            }
            // Unless it parts thousands, a comma is set with a space after it.
            "," if !starts_group(&pending) => ", ".into(),
            _ if token.starts_with('%') => String::new(),
            // TeX drops a space, but one between digits shows that two numbers were meant.
            _ if token.trim().is_empty() => {
                let is_digit = |text: &str| text.ends_with(|c: char| c.is_ascii_digit());
                let is_kept = is_digit(&out) && pending.last().is_some_and(|next| is_digit(next));
                if is_kept { " " } else { "" }.into()
            }
            _ => symbol(token),
        };
        // A statement runs on into a cell or line that starts with a sign, or after one that ends so.
        let is_sign = |c: char| "=≤≥<>≠≈+−×·".contains(c);
        let is_gap = matches!(token, "&" | r"\\");
        let runs_on = || {
            let mut later = pending
                .iter()
                .rev()
                .filter(|token| !among(r"& \\", token) && !token.trim().is_empty());
            out.ends_with(is_sign)
                || later.next().is_some_and(|next| symbol(next).starts_with(is_sign))
        };
        if !(is_gap && runs_on()) {
            out += &read;
        }
    }
    out
}

fn skip_option(pending: &mut Vec<&str>) {
    if pending.last() == Some(&"[") {
        pending.truncate(pending.iter().rposition(|token| *token == "]").unwrap_or(0));
    }
}

fn symbol(token: &str) -> String {
    match SYMBOLS.iter().find(|(commands, _)| among(commands, token)) {
        Some((_, read)) => (*read).into(),
        None if token == r"\ " => " ".into(),
        None if token.starts_with('\\') => OPAQUE.into(),
        None => token.into(),
    }
}

fn in_text(token: &str) -> String {
    match token {
        "{" | "}" => String::new(),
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

fn fraction(top: String, bottom: String) -> String {
    let part = |part: String| {
        if part.chars().all(|c| c.is_ascii_digit()) { part } else { format!("{{{part}}}") }
    };
    format!("{{{}/{}}}", part(top), part(bottom))
}

fn binomial(top: String, bottom: String) -> String {
    format!("{{{top} choose {bottom}}}")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_formula_is_read_as_it_is_set() {
        for (tex, read) in [
            (r"6.67 \times 10^21", "6.67×10^{2}1"),
            ("73% of all", "73"),
            (r"1{,}235\,520 \text{ or so}", "1,235 520 or so"),
            (r"{1+2} \cdot \frac{n}2 - {5 \choose 2}", "1+2·{{n}/2}−{5 choose 2}"),
            (r"\mathbf{7}\phantom{6}8, (1,2)", "7\u{fffc}68, (1, 2)"),
            (r"\begin{aligned} 1 &= 2 \\ &\le 3 \\ 4 &= 5 \end{aligned}", ";1=2≤3;4=5;"),
            (r"1 &= 2 \tag*{$\text{(7)}$}\\[4pt] &= 3", "1=2=3"),
        ] {
            assert_eq!(super::reading(tex), read);
        }
    }
}
