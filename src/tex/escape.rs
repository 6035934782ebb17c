//! Text as LaTeX that shows exactly that text, under pdfLaTeX and in any font encoding.
//!
//! The output is ASCII, but for the characters that LaTeX cannot take: [`foreign`] finds those.

use std::fmt::Write;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::tables::{ACCENTS, LETTERS, SYMBOLS};

/// LaTeX for text mode.
pub fn text(text: &str) -> String {
    let mut latex = String::with_capacity(text.len());
    for character in text.nfc() {
        match character {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => latex.extend(['\\', character]),
            // After `\\` or `\item` these would start an option.
            '[' | ']' | '*' => latex.extend(['{', character, '}']),
            // Doubled, these would join into a dash or a quotation mark.
            '-' | ',' | '\'' if latex.ends_with(character) => latex.extend(['{', '}', character]),
            _ if character.is_control() => latex.push(' '),
            _ => match spelling(character) {
                Some(spelling) => latex += &spelling,
                None if character.is_ascii() => latex.push(character),
                None => latex += &placeholder(character),
            },
        }
    }
    latex
}

/// A formula in TeX's notation, with commands in place of the characters beyond ASCII.
pub fn math(formula: &str) -> String {
    // A comment is the author's note. Its sign stays, as it also removes the end of its line.
    let comment =
        super::tokens(formula).find(|token| token.starts_with('%') && token.trim() != "%");
    if let Some(comment) = comment {
        let at = comment.as_ptr().addr() - formula.as_ptr().addr();
        return math(&formula[..=at]) + &math(&formula[at + comment.trim_end().len()..]);
    }
    let mut latex = String::with_capacity(formula.len());
    for character in formula.nfc() {
        let _ = match symbol_name(character) {
            _ if character.is_ascii() || super::hole::index(character).is_some() => {
                write!(latex, "{character}")
            }
            // `\ensuremath` also serves inside `\text`.
            Some(name) => write!(latex, "\\ensuremath{{\\{name}}}"),
            None => write!(latex, "\\mbox{{{}}}", text(&character.to_string())),
        };
    }
    // Between two operands the square is the Cartesian product, and is spaced as one.
    let mut parts = latex.split("\\square");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |latex, rest| match rest.starts_with(char::is_alphabetic) {
        true => latex + "\\square" + rest,
        false if latex.ends_with(['^', '_']) => latex + "{\\square}" + rest,
        false => latex + "\\mathbin{\\square}" + rest,
    })
}

/// Text inside a formula that is yet to be set, as MathML or by LaTeX.
pub fn words_in_formula(words: &str) -> String {
    let spell = |character: char| match character {
        '#' | '%' | '&' | '_' | '{' | '}' | '$' => format!("\\{character}"),
        '\\' => r"}\backslash\text{".into(),
        '^' => r"}\hat{}\text{".into(),
        '~' => r"}{\sim}\text{".into(),
        _ => character.into(),
    };
    format!("\\text{{{}}}", words.chars().map(spell).join(""))
}

/// The characters of some output that LaTeX cannot take, each once.
pub fn foreign(latex: &str) -> Vec<char> {
    latex.chars().filter(|character| !character.is_ascii()).unique().collect()
}

/// The warning for some output, if it has characters that LaTeX cannot take.
pub fn complaint(latex: &str) -> Option<String> {
    let foreign = foreign(latex);
    let (all, first) = (String::from_iter(&foreign), u32::from(*foreign.first()?));
    Some(format!("pdfLaTeX cannot set `{all}`, and prints a code such as [U+{first:04X}] instead"))
}

/// A title for a PDF's bookmarks, where most commands are not allowed: without accents or symbols.
pub fn bookmark(title: &str) -> String {
    let plain = title.replace(['×', '□'], "x").replace('’', "'").replace(['–', '—', '−'], "-");
    text(&plain.nfkd().filter(|c| c.is_ascii() && !"\"`".contains(*c)).collect::<String>())
}

/// Takes a command, a group in braces, or one character.
pub fn take_token<'a>(tex: &mut &'a str) -> &'a str {
    let (mut depth, mut escaped) = (0, false);
    let length = match tex.as_bytes() {
        [b'\\', rest @ ..] => {
            1 + rest.iter().take_while(|b| b.is_ascii_alphabetic()).count().max(1)
        }
        bytes @ [b'{', ..] => {
            let closes = |byte: &u8| {
                if !escaped {
                    depth += i32::from(*byte == b'{') - i32::from(*byte == b'}');
                }
                escaped = !escaped && *byte == b'\\';
                depth == 0
            };
            bytes.iter().position(closes).map_or(bytes.len(), |at| at + 1)
        }
        _ => 1,
    };
    let token;
    (token, *tex) = tex.split_at(tex.ceil_char_boundary(length));
    token
}

/// A token without the braces round it.
pub fn unbraced(token: &str) -> &str {
    token.strip_prefix('{').map_or(token, |inner| inner.strip_suffix('}').unwrap_or(inner))
}

/// The character that a math command such as `alpha` stands for.
pub fn symbol(name: &str) -> Option<char> {
    SYMBOLS.iter().find(|(known, _)| *known == name).map(|&(_, symbol)| symbol)
}

pub fn symbol_name(character: char) -> Option<&'static str> {
    SYMBOLS.iter().find(|(_, known)| *known == character).map(|&(name, _)| name)
}

fn spelling(character: char) -> Option<String> {
    if character.is_ascii_alphanumeric() || character == ' ' {
        return None;
    }
    if let Some((_, letter)) = LETTERS.iter().find(|(known, _)| *known == character) {
        return Some((*letter).into());
    }
    if let Some(name) = symbol_name(character) {
        return Some(format!("\\ensuremath{{\\{name}}}"));
    }
    let script = |mark: char| {
        let plain = text(&character.to_string().nfkd().collect::<String>());
        format!("\\ensuremath{{{{}}{mark}{{{plain}}}}}")
    };
    match character {
        '²' | '³' | '¹' | '⁰' | 'ⁱ' | '⁴'..='ⁿ' => Some(script('^')),
        '₀'..='₎' | 'ₙ' => Some(script('_')),
        _ => accented(character),
    }
}

fn accented(character: char) -> Option<String> {
    let mut parts = character.nfd();
    let base = parts.next().filter(char::is_ascii_alphabetic)?;
    parts.try_fold(base.to_string(), |inner, mark| {
        let (_, accent) = ACCENTS.iter().find(|(known, _)| *known == mark)?;
        Some(format!("{accent}{{{inner}}}"))
    })
}

/// A document that can set the character says so by defining `\waleckiunicode`.
fn placeholder(character: char) -> String {
    let code = u32::from(character);
    format!("{{\\ifdefined\\waleckiunicode{{{character}}}\\else[U+{code:04X}]\\fi}}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        assert_eq!(text(r"50%_\ {a} --"), r"50\%\_\textbackslash{} \{a\} -{}-");
        assert_eq!(text("Erdo\u{30b}s, Łuczak"), r"Erd\H{o}s, \L{}uczak");
        assert_eq!(text("K₈ ≤ x²"), r"K\ensuremath{{}_{8}} \ensuremath{\le} x\ensuremath{{}^{2}}");
    }

    #[test]
    fn only_what_latex_cannot_take_is_left_beyond_ascii() {
        assert_eq!(foreign(&text("naïve — “数独” × 数")), ['数', '独']);
        assert_eq!(foreign(&math(r"α \text{é} ☃")), ['☃']);
    }
}
