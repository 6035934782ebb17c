//! A formula as one line of plain text that still means the same: `10²¹`, `K₈`, `(n − 1)/2`.
//!
//! It is made from the MathML, so it follows what was set and not what was typed. Digits that are
//! apart in the formula never run together.

use itertools::Itertools;
use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use super::{Formula, without_entities};

const RAISED: [&str; 2] = [
    "0123456789+−-=()abcdefghijklmnoprstuvwxyzT′*∗∘",
    "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀ′**°",
];
const LOWERED: [&str; 2] =
    ["0123456789+−-=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ"];
/// Each accent as it is set over something, and as it combines with a letter.
const ACCENTS: [&str; 2] = [
    "\u{332}¯‾_ˉ^ˆ~˜˙¨→",
    "\u{305}\u{305}\u{305}\u{305}\u{304}\u{302}\u{302}\u{303}\u{303}\u{307}\u{308}\u{20d7}",
];
/// The signs that have a space on each side, unless they stand before one thing.
const SPACED: &str = "=≠<>≤≥≈∼≡∈∉⊂⊆→↦⇒⇔⟹⟺+−±×⋅·÷□∪∩";

impl Formula {
    /// Its holes are left in it.
    pub fn linear(&self) -> String {
        // Each open element, with the text of each of its children so far.
        let mut open: Vec<(&str, Vec<String>)> = vec![("", Vec::new())];
        let mut spare = Vec::new();
        // The pieces are so short that a plain loop finds their ends sooner than a search would.
        for (tag, text) in self.mathml.split(['<']).filter_map(|piece| piece.split_once(['>'])) {
            if !tag.starts_with('/') {
                open.push((tag, spare.pop().unwrap_or_default()));
            }
            if (tag.starts_with('/') || tag.ends_with('/'))
                && let [.., (_, siblings), (tag, children)] = &mut open[..]
            {
                siblings.push(element(tag, children, siblings.last()));
                children.clear();
                spare.extend(open.pop().map(|(_, emptied)| emptied));
            }
            if let Some((_, children)) = open.last_mut().filter(|_| !text.is_empty()) {
                children.push(characters(text));
            }
        }
        tidy(&open[0].1.concat())
    }
}

/// Ordinary letters in place of those of a mathematical alphabet.
fn characters(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\u{2061}'..='\u{2064}' | '\u{fe00}'..='\u{fe0f}' => {}
            '\u{1d400}'..='\u{1d7ff}' | 'ℎ' | '\u{a0}' => {
                decompose_compatible(character, |part| plain.push(part))
            }
            _ => plain.push(character),
        }
    }
    match plain.contains('&') {
        true => without_entities(&plain),
        false => plain,
    }
}

fn element(tag: &str, children: &mut Vec<String>, before: Option<&String>) -> String {
    let raised = |text| script(text, RAISED, '^');
    let lowered = |text| script(text, LOWERED, '_');
    match (tag.split([' ', '/']).next().unwrap_or(tag), &children[..]) {
        ("mi" | "mo", [name]) if name.chars().filter(char::is_ascii_alphabetic).count() > 1 => {
            format!(" {name} ")
        }
        ("mo", [sign]) if ",;".contains(sign) && !tag.contains("rspace=\"0\"") => {
            format!("{sign} ")
        }
        ("mo", [sign]) if SPACED.contains(sign) => {
            let last = before.and_then(|before| before.trim_end().chars().last());
            let is_binary =
                last.is_some_and(|last| !SPACED.contains(last) && !"([{,;".contains(last));
            if is_binary || !"+−±".contains(sign) { format!(" {sign} ") } else { sign.clone() }
        }
        ("mover", [base, over]) if let Some(accent) = combining(over) => {
            tidy(base).chars().flat_map(|character| [character, accent]).collect()
        }
        ("mover" | "munder", [base, brace]) if "⏞⏟⎴⎵_\u{332}".contains(brace) => {
            base.clone()
        }
        ("msup" | "mover", [base, over]) => scripted(base, raised(over)),
        ("msub" | "munder", [base, under]) => scripted(base, lowered(under)),
        ("msubsup" | "munderover", [base, under, over]) => {
            scripted(base, lowered(under).trim_end().to_owned() + &raised(over))
        }
        ("mfrac", [top, bottom]) if tag.contains("linethickness=\"0") => {
            format!("{} choose {}", tidy(top), tidy(bottom))
        }
        ("mfrac", [top, bottom]) => format!(" {}/{} ", grouped(top), grouped(bottom)),
        ("msqrt", _) => format!("√{} ", grouped(&children.concat())),
        ("mroot", [base, index]) => format!(" {}√{} ", raised(index), grouped(base)),
        ("mphantom" | "mspace", _) => " ".into(),
        ("menclose", _) if tag.contains("strike") => {
            children.concat().chars().flat_map(|character| [character, '\u{336}']).collect()
        }
        ("mtr" | "mmultiscripts", _) => children.join(" "),
        ("mtable", _) => format!(" {} ", children.iter().map(|row| tidy(row)).join("; ")),
        (_, [_]) => children.swap_remove(0),
        _ => children.concat(),
    }
}

/// A name such as `log` keeps its space, after the script.
fn scripted(base: &str, script: String) -> String {
    let name = base.trim_end();
    let is_closed = name.ends_with([')', ']', '}', '|', '‖']) && !name.contains(['/', '√', '^']);
    let is_raised =
        |text: &str| text.chars().any(|letter| letter > '\u{7f}' && RAISED[1].contains(letter));
    let is_compound = name.trim_start().contains([' ', '/', '√', '^']);
    if !is_closed && (is_compound || (is_raised(name) && is_raised(&script))) {
        return format!("({}){script}", tidy(name));
    }
    format!("{name}{script}{}", &base[name.len()..])
}

fn script(text: &str, table: [&str; 2], sign: char) -> String {
    let small =
        text.chars().filter(|&character| character != ' ').map(|letter| swap(letter, table));
    small.collect::<Option<_>>().unwrap_or_else(|| format!("{sign}{} ", grouped(text)))
}

fn combining(accent: &str) -> Option<char> {
    let accent = accent.chars().exactly_one().ok()?;
    swap(accent, ACCENTS).or(is_combining_mark(accent).then_some(accent))
}

fn swap(character: char, [from, to]: [&str; 2]) -> Option<char> {
    to.chars().nth(from.chars().position(|letter| letter == character)?)
}

/// In brackets, unless it is one number or one symbol.
fn grouped(text: &str) -> String {
    let text = tidy(text);
    let is_number = text.chars().all(|character| character.is_ascii_digit());
    if is_number || text.chars().count() == 1 { text } else { format!("({text})") }
}

fn tidy(text: &str) -> String {
    let mut tidy = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        let clings = tidy.is_empty() || tidy.ends_with('(') || word.starts_with([')', ',']);
        tidy.extend([if clings { "" } else { " " }, word]);
    }
    tidy
}

#[cfg(test)]
mod tests {
    use crate::tex::Typesetter;

    #[test]
    fn a_formula_keeps_its_meaning_on_one_line() {
        for (tex, line) in [
            (r"6.67 \times 10^{21}", "6.67 × 10²¹"),
            (r"10^21", "10²1"),
            (r"{10^2}^3, {\frac12}^3, (1+2)^2", "(10²)³, (1/2)³, (1 + 2)²"),
            (r"1{,}235{,}520", "1,235,520"),
            (r"K_{16} \to K_q - K_q x", "K₁₆ → K_q − K_q x"),
            (r"2^{2^n} < 2^{1/2} 3", "2^(2ⁿ) < 2^(1/2) 3"),
            (r"2\frac{1}{2} = \frac{n-1}{2n}", "2 1/2 = (n − 1)/(2n)"),
            (r"\binom{16}{2}, \sqrt{2}3, -1", "(16 choose 2), √2 3, −1"),
            (r"O(n \log_2 n)", "O(n log₂ n)"),
            (r"0.\overline{14}", "0.1\u{305}4\u{305}"),
            (r"\sum_{i=1}^n \mathbf{x}_i'", "∑ᵢ₌₁ⁿxᵢ′"),
            (r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}", "(1 2; 3 4)"),
        ] {
            assert_eq!(Typesetter::plain().convert(tex, false).unwrap().linear(), line);
        }
    }
}
