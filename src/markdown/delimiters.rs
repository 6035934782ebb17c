//! The formulas that start with a backslash: `\(…\)`, `\[…\]`, a bare environment, and a bare
//! definition. Markdown writes a plain bracket the same way, so what is between the two decides.

use super::Dialect;
use crate::tex;

/// The environments that are a formula without any dollar sign.
const ENVIRONMENTS: &str = "equation align alignat flalign gather multline eqnarray displaymath aligned \
    gathered split array cases matrix pmatrix bmatrix vmatrix Bmatrix Vmatrix";

/// The length of the formula with which `rest` starts. It is in one `block`, unless it is displayed.
pub fn length(before: &str, rest: &str, block: usize, dialect: &Dialect) -> Option<usize> {
    let starts_line =
        before.bytes().rev().take_while(|&byte| byte != b'\n').all(|byte| b" \t>".contains(&byte));
    let is_certain = dialect.certain_formulas;
    let closed = |text: &str, open: &str, close: &str| {
        let inside = text.strip_prefix(open)?;
        // Another opening ends the search, which keeps it short.
        let end = [open, close].map(|sign| sign.as_bytes()[sign.len() - 1] as char);
        let is_sign = |&(at, _): &(usize, &str)| {
            let backslashes = at - inside[..at].trim_end_matches('\\').len();
            if open.len() == 2 { backslashes % 2 == 1 } else { backslashes == 2 }
        };
        let (at, sign) = inside.match_indices(end).find(is_sign)?;
        close.ends_with(sign).then_some(open.len() + at + 1)
    };
    let in_block = &rest[..block.min(rest.len())];
    if dialect.doubled_backslashes && rest.starts_with(r"\\") {
        return closed(in_block, r"\\(", r"\\)").or_else(|| closed(rest, r"\\[", r"\\]"));
    }
    if let Some(end) = closed(in_block, r"\(", r"\)") {
        let inside = rest[2..end - 2].trim();
        let is_year = inside.len() == 4 && inside.parse::<u16>().is_ok();
        return (is_certain
            || has_signs(inside)
            || !(has_word(inside) || is_year || inside.is_empty()))
        .then_some(end);
    }
    if let Some(end) = closed(if starts_line { rest } else { in_block }, r"\[", r"\]") {
        let inside = &rest[2..end - 2];
        let stands_alone = starts_line && rest[end..].split('\n').next()?.trim().is_empty();
        let is_formula = looks_like_tex(inside)
            || (stands_alone && (is_certain || has_signs(inside) || inside.starts_with('\n')));
        // The bracket may be the first of a list such as `\[1\]`, whose own end was not escaped.
        return (is_formula && (end <= block || !inside.starts_with(char::is_alphanumeric)))
            .then_some(end);
    }
    environment(rest).or_else(|| starts_line.then(|| tex::definition_length(rest))?)
}

/// Whether a formula surely starts here.
pub fn must_close(rest: &str) -> bool {
    environment_name(rest).is_some()
        || (tex::starts_definition(rest) && tex::definition_length(rest).is_none())
}

fn environment_name(rest: &str) -> Option<&str> {
    let name = rest[..rest.floor_char_boundary(30)].strip_prefix(r"\begin{")?.split_once('}')?.0;
    ENVIRONMENTS.split_whitespace().any(|known| known == name.trim_end_matches('*')).then_some(name)
}

fn has_signs(text: &str) -> bool {
    looks_like_tex(text)
        || text.contains(['=', '+', '<', '>', '^', '{'])
        || text.replace(r"\_", "").contains('_')
}

/// Whether three letters stand together, as more than the name of a function.
fn has_word(text: &str) -> bool {
    let letters = |word: &str| word.chars().filter(|c| c.is_alphabetic()).count();
    text.split_inclusive(|c: char| !c.is_alphabetic())
        .any(|word| letters(word) > 2 && !word.ends_with('('))
}

fn environment(rest: &str) -> Option<usize> {
    let name = environment_name(rest)?;
    let (braced, mut depth) = (format!("{{{name}}}"), 0);
    let closes = |&(at, _): &(usize, &str)| {
        depth +=
            i32::from(rest[..at].ends_with(r"\begin")) - i32::from(rest[..at].ends_with(r"\end"));
        depth == 0
    };
    rest.match_indices(&braced).find(closes).map(|(at, _)| at + braced.len())
}

/// Of a formula as it was found: how long its delimiters are, and whether it is displayed.
pub fn delimiter(formula: &str) -> (usize, bool) {
    let known = [
        ("$$", true),
        ("$`", false),
        ("$", false),
        (r"\(", false),
        (r"\[", true),
        (r"\\(", false),
        (r"\\[", true),
    ];
    let matches = |(open, _): &(&str, bool)| {
        formula.starts_with(open)
            && (*open != "$`" || (formula.len() > 3 && formula.ends_with("`$")))
    };
    known.into_iter().find(matches).map_or((0, true), |(open, display)| (open.len(), display))
}

pub fn looks_like_tex(text: &str) -> bool {
    text.as_bytes().windows(2).any(|pair| match pair {
        [b'\\', next] => next.is_ascii_alphabetic(),
        [before, b'^'] => before.is_ascii_alphanumeric() || b")}".contains(before),
        _ => pair == b"_{",
    })
}
