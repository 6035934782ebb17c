//! siunitx's numbers and units, as they print.

use super::token::{Cursor, Token};

/// Takes the arguments of one of its commands, and gives what that prints.
pub fn expand(call: &Token, cursor: &mut Cursor, ignores_commas: bool) -> Option<Vec<Token>> {
    let (numbers, has_unit) = match call.command()? {
        "num" | "tablenum" | "numlist" | "ang" => (1, false),
        "SI" | "qty" | "SIlist" | "qtylist" => (1, true),
        "numrange" => (2, false),
        "SIrange" | "qtyrange" => (2, true),
        "si" | "unit" => (0, true),
        _ => return None,
    };
    let mut ahead = *cursor;
    ahead.option();
    let mut printed = Vec::new();
    // The physics package has a `\qty` too, which takes one argument in any brackets.
    for index in 0..numbers + usize::from(has_unit) {
        (ahead.peek() == "{").then_some(())?;
        let argument = ahead.argument();
        if index < numbers {
            printed.extend((index > 0).then(|| Token::made("–", &call.span)));
            printed.extend(number(argument, ignores_commas));
        } else {
            let group = |text| Token::made(text, &call.span);
            printed.extend([group(r"\text"), group("{"), group(" ")]);
            printed.extend(argument.iter().map(unit).chain([group("}")]));
        }
    }
    *cursor = ahead;
    Some(printed)
}

/// A number as `\num` and an `S` column read it, where a comma is a decimal mark.
pub fn number(typed: &[Token], ignores_commas: bool) -> Vec<Token> {
    let is_digit = |at: usize| {
        typed.get(at).is_some_and(|token| token.text().starts_with(|c: char| c.is_ascii_digit()))
    };
    let printed = typed.iter().enumerate().filter_map(|(at, token)| {
        let follows = |text: &str| at > 0 && typed[at - 1].text() == text;
        let is_inside = is_digit(at.wrapping_sub(1)) && is_digit(at + 1);
        Some(match token.text() {
            " " if is_inside => return None,
            "," if is_inside && !ignores_commas => Token::made(".", &token.span),
            ";" => Token::made(", ", &token.span),
            "+" if typed.get(at + 1).is_some_and(|next| next.text() == "-") => {
                Token::made("±", &token.span)
            }
            "-" if follows("+") => return None,
            _ => token.clone(),
        })
    });
    printed.collect()
}

/// `\giga\byte` is read as "gigabyte".
fn unit(token: &Token) -> Token {
    match token.command() {
        Some("per") => Token::made("/", &token.span),
        Some(name) if name.starts_with(char::is_alphabetic) => Token::made(name, &token.span),
        _ => token.clone(),
    }
}
