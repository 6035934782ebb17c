//! The cells on a line, and what they mean.
//!
//! A dot or a zero is always a blank. Any other symbol is a blank only in a puzzle that has no
//! second kind, so that a typo is never taken for one.

use super::ParseError;

/// Stands for an empty field, between two commas or the like.
const EMPTY: char = ' ';

const OTHER_BLANKS: [char; 11] = [EMPTY, '-', '_', '*', 'x', 'X', '?', '·', '•', '□', '–'];

/// Whether a character only parts cells or boxes.
pub fn is_separator(character: char) -> bool {
    character.is_whitespace()
        || "|,;:/&+!\"'`[](){}“”‘’¦".contains(character)
        || ('─'..='╿').contains(&character)
}

/// One symbol for each cell on the line, strays included.
pub fn symbols(text: &str) -> Result<Vec<char>, ParseError> {
    // The LaTeX package `sudoku` ends each row with a full stop.
    let stopped =
        text.trim().strip_suffix('.').filter(|row| row.starts_with('|') && row.ends_with('|'));
    let text = stopped.unwrap_or(text);
    let Some(fields) = fields(text) else {
        // A grid that was joined into one line still has the rules between its bands.
        let is_rule = |word: &str| word.len() > 9 && is_drawn(word) && word.contains("---");
        let words = text.split_whitespace().filter(|word| !is_rule(word) || is_dash_row(word));
        return Ok(words.flat_map(str::chars).filter(|&symbol| !is_separator(symbol)).collect());
    };
    let symbol = |field: &str| match field.chars().collect::<Vec<_>>()[..] {
        [] => Ok(EMPTY),
        [symbol] => Ok(symbol),
        _ => Err(ParseError::Crowded(field.into())),
    };
    fields.into_iter().map(symbol).collect()
}

/// Whether text is made of nothing but the strokes of a frame.
pub fn is_drawn(text: &str) -> bool {
    let strokes = text.matches(|symbol| "-=~#*_–—".contains(symbol)).count();
    let dots = text.matches('.').count();
    !text.contains(char::is_alphanumeric) && strokes > dots
}

/// Whether a word like `---|---|---` could be a row of blanks as well as a rule.
fn is_dash_row(word: &str) -> bool {
    word.matches('-').count() == 9 && !word.contains('+')
}

/// The fields of a line that gives each cell one, and may leave a blank's field empty.
fn fields(text: &str) -> Option<Vec<&str>> {
    ['&', ',', ';', '\t', '|'].into_iter().find_map(|delimiter| {
        let framed = text.trim().strip_prefix('|').filter(|_| delimiter == '|');
        let inner = framed.and_then(|rest| rest.strip_suffix('|'));
        let fields: Vec<&str> = inner
            .unwrap_or(text)
            .split(delimiter)
            .map(|field| field.trim_matches(is_separator))
            .collect();
        let filled = fields.iter().filter(|field| !field.is_empty()).count();
        let whole = |count| count == 9 || count == 81;
        // Empty fields beside nine or 81 full ones are only spacing.
        let padded = whole(filled) && !whole(fields.len());
        let narrow = fields.iter().filter(|field| field.chars().count() <= 1).count();
        (narrow >= 8 && !padded).then_some(fields)
    })
}

/// The digits that the symbols of one puzzle stand for, or the error and the place of its symbol.
pub fn digits(symbols: &[char; 81]) -> Result<[u8; 81], (usize, ParseError)> {
    let kind = |symbol: char| if symbol == '0' { '.' } else { symbol };
    let is_blank = |symbol: &char| kind(*symbol) == '.' || OTHER_BLANKS.contains(symbol);
    let frequency =
        |blank: &char| symbols.iter().filter(|&&other| kind(other) == kind(*blank)).count();
    let usual = symbols.iter().copied().filter(is_blank).max_by_key(frequency).unwrap_or('.');
    let mut digits = [0; 81];
    for (cell, &symbol) in symbols.iter().enumerate() {
        match symbol {
            '1'..='9' => digits[cell] = symbol as u8 - b'0',
            _ if kind(symbol) == kind(usual) => {}
            _ if is_blank(&symbol) => return Err((cell, ParseError::MixedBlanks(usual, symbol))),
            _ => return Err((cell, ParseError::Unexpected(symbol))),
        }
    }
    Ok(digits)
}

/// The error of symbols that are too many or too few.
pub fn miscount(symbols: &[char]) -> ParseError {
    let known = |symbol: &char| matches!(symbol, '0'..='9' | '.') || OTHER_BLANKS.contains(symbol);
    symbols
        .iter()
        .find(|symbol| !known(symbol))
        .map_or(ParseError::Cells(symbols.len()), |&symbol| ParseError::Unexpected(symbol))
}
