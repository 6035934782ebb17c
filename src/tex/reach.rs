//! How far a switch or a bracket reaches in a formula.

use super::escape::symbol;
use super::tokens::among;
use super::tree::{Cursor, Item, commands};

/// Whether a token is one sign of the height of a letter.
pub fn is_symbol(token: &str) -> bool {
    match token.strip_prefix('\\') {
        Some(name) => symbol(name).is_some() && !among("sum prod int", name),
        None => !token.trim().is_empty() && !among("_ ^", token),
    }
}

/// Takes the rest of a `\left( … \right)` that holds nothing tall. Chromium would give such brackets
/// the width of the largest.
pub fn low_fence<'i, 'a>(rest: &mut Cursor<'i, 'a>) -> Option<(&'a str, &'i [Item<'a>], &'a str)> {
    let is_low = |token: &&str| {
        is_symbol(token)
            || token.trim().is_empty()
            || among(r"_ \, \mathbb \mathbf \mathcal \mathrm \mathsf \boldsymbol", token)
    };
    let mut after = *rest;
    let open = after.peek().filter(|open| among(r"( [ \{ \langle <", open))?;
    after.eat(open);
    let end =
        after.0.iter().position(|item| !commands(std::slice::from_ref(item)).iter().all(is_low))?;
    let inside;
    (inside, after.0) = after.0.split_at(end);
    let close = after
        .eat(r"\right")
        .then(|| after.peek())?
        .filter(|close| among(r") ] \} \rangle >", close))?;
    after.eat(close);
    *rest = after;
    Some((
        if open == "<" { r"\langle" } else { open },
        inside,
        if close == ">" { r"\rangle" } else { close },
    ))
}

/// Takes what a switch such as `\color` holds for: the rest of its group, or of its `\left`.
pub fn scope<'i, 'a>(rest: &mut Cursor<'i, 'a>) -> &'i [Item<'a>] {
    let mut open = 0;
    let ends = |item: &Item| {
        let Item::Token(token) = item else { return false };
        open += i32::from(*token == r"\left") - i32::from(*token == r"\right");
        open < 0 || (open == 0 && among(r"\middle \over \atop \choose", token))
    };
    let taken;
    (taken, rest.0) = rest.0.split_at(rest.0.iter().position(ends).unwrap_or(rest.0.len()));
    taken
}
