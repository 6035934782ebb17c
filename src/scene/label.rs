//! Text in a figure: plain words, and the part of TeX that labels need.

use super::fonts::{self, Font, Shaped};
use super::{Ink, Point};
use crate::tex::{self, take_token, unbraced};

/// One line of text.
#[derive(Debug, Clone)]
pub struct Label {
    pub(super) pieces: Vec<Piece>,
    pub(super) size: f64,
    pub(super) ink: Ink,
    pub(super) anchor: Anchor,
    pub(super) bold: bool,
    /// Degrees clockwise.
    pub(super) angle: f64,
}

#[derive(Debug, Clone)]
pub(super) enum Piece {
    Text(String),
    Math(String),
}

/// The part of a label that lies at its point.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// Characters in one font, on one baseline.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Run {
    pub text: String,
    pub italic: bool,
    /// Ems above the baseline; not zero in a superscript or subscript.
    pub rise: f64,
}

/// The size of a superscript or subscript, in ems.
pub(super) const SCRIPT: f64 = 0.72;

impl Label {
    /// Text exactly as given, which makes it the form for anything that a user typed.
    pub fn text(text: impl ToString) -> Self {
        Self::of(vec![Piece::Text(text.to_string().replace(char::is_control, " "))])
    }

    /// A formula of letters, digits, operators, `^`, `_`, `\text{…}`, and commands for symbols.
    pub fn math(tex: impl Into<String>) -> Self {
        Self::of(vec![Piece::Math(tex.into())])
    }

    /// Text with formulas between dollar signs.
    pub fn mixed(text: &str) -> Self {
        let piece = |(at, part): (usize, &str)| match at % 2 {
            0 => Piece::Text(part.into()),
            _ => Piece::Math(part.into()),
        };
        Self::of(text.split('$').enumerate().map(piece).collect())
    }

    /// An author's title, where dollar signs may enclose a formula as they do in Markdown. Says
    /// what is wrong with a formula that a label cannot set, so that none reaches TeX unchecked.
    pub fn authored(text: &str) -> Result<Self, String> {
        let parts: Vec<&str> = text.split('$').collect();
        let mut formulas = parts.iter().skip(1).step_by(2);
        let is_price = |formula: &&str| formula.is_empty() || formula.trim() != *formula;
        if parts.len().is_multiple_of(2) || formulas.clone().any(is_price) || parts.len() == 1 {
            return Ok(Self::text(text));
        }
        formulas.try_for_each(|formula| check_math(formula, false))?;
        Ok(Self::mixed(&text.replace(char::is_control, " ")))
    }

    fn of(pieces: Vec<Piece>) -> Self {
        Self { pieces, size: 16.0, ink: Ink::Text, anchor: Anchor::Middle, bold: false, angle: 0.0 }
    }

    /// The same label with more text at its end.
    pub(super) fn then(self, text: &str) -> Self {
        self.followed_by(Self::text(text))
    }

    pub(super) fn followed_by(mut self, other: Self) -> Self {
        for piece in other.pieces {
            match (self.pieces.last_mut(), piece) {
                (Some(Piece::Text(text)), Piece::Text(more)) => *text += &more,
                (_, piece) => self.pieces.push(piece),
            }
        }
        self
    }

    pub fn has_formula(&self) -> bool {
        self.pieces.iter().any(|piece| matches!(piece, Piece::Math(_)))
    }

    pub fn size(self, size: f64) -> Self {
        Self { size, ..self }
    }

    pub fn ink(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }

    pub fn anchor(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    pub fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    /// Turns the label about its point, in degrees clockwise.
    pub fn turned(self, angle: f64) -> Self {
        Self { angle, ..self }
    }

    /// Shrinks the label, if need be, to this width.
    pub fn fit(self, width: f64) -> Self {
        let size = self.size * (width / self.width()).min(1.0);
        self.size(size)
    }

    pub fn width(&self) -> f64 {
        self.shaped().map(|(rise, shaped)| shaped.width() * self.size_of(rise)).sum()
    }

    /// How far the baseline lies below the label's point.
    pub(super) fn drop(&self) -> f64 {
        0.31 * self.size
    }

    /// The glyphs, each stretch with its size and the start of its baseline, as seen from the
    /// label's point before the label is turned.
    pub(super) fn typeset(&self) -> Vec<(Point, f64, Shaped)> {
        let mut width = 0.0;
        let mut stretches = Vec::new();
        for (rise, shaped) in self.shaped() {
            let (start, size) =
                (Point::new(width, self.drop() - rise * self.size), self.size_of(rise));
            width += shaped.width() * size;
            stretches.push((start, size, shaped));
        }
        for (start, ..) in &mut stretches {
            start.x -= match self.anchor {
                Anchor::Start => 0.0,
                Anchor::Middle => width / 2.0,
                Anchor::End => width,
            };
        }
        stretches
    }

    /// The glyphs, each stretch with its rise.
    fn shaped(&self) -> impl Iterator<Item = (f64, Shaped)> {
        self.runs().into_iter().flat_map(|run| {
            let font = match (run.italic, self.bold) {
                (true, _) => Font::Italic,
                (false, true) => Font::Semibold,
                (false, false) => Font::Regular,
            };
            fonts::shape(&run.text, font).into_iter().map(move |shaped| (run.rise, shaped))
        })
    }

    fn size_of(&self, rise: f64) -> f64 {
        if rise == 0.0 { self.size } else { self.size * SCRIPT }
    }

    /// The characters that are drawn.
    pub(super) fn plain(&self) -> String {
        self.runs().into_iter().map(|run| run.text).collect()
    }

    pub(super) fn runs(&self) -> Vec<Run> {
        let mut runs = Vec::new();
        for piece in &self.pieces {
            match piece {
                Piece::Text(text) => push(&mut runs, text, false, 0.0),
                Piece::Math(tex) => set_math(tex, 0.0, &mut runs),
            }
        }
        runs
    }
}

fn check_math(mut tex: &str, in_script: bool) -> Result<(), String> {
    let mut scripts = String::new();
    while !tex.is_empty() {
        let token = take_token(&mut tex);
        let mut argument = || match take_token(&mut tex) {
            group if group.starts_with('{') => group[1..].strip_suffix('}'),
            "" | " " => None,
            single => Some(single),
        };
        let is_sound = match token {
            " " => continue,
            "^" | "_" if !in_script && !scripts.contains(token) => {
                scripts += token;
                let script = argument().ok_or(format!("a formula's `{token}` lacks its script"))?;
                check_math(script, true)?;
                continue;
            }
            "\\text" | "\\mathrm" => argument().is_some_and(|words| {
                words.chars().all(|c| c.is_ascii_alphanumeric() || " .,-/()".contains(c))
            }),
            "\\," | "\\%" => true,
            _ => match token.strip_prefix('\\') {
                Some(name) => tex::symbol(name).is_some(),
                None => !token.contains(|c: char| "{}^_#%&~'\"`".contains(c) || c.is_control()),
            },
        };
        if !is_sound {
            return Err(format!("a formula in a figure cannot have `{token}` here"));
        }
        scripts.clear();
    }
    Ok(())
}

fn set_math(mut tex: &str, rise: f64, runs: &mut Vec<Run>) {
    let mut after_operand = false;
    while !tex.is_empty() {
        let character = match take_token(&mut tex) {
            " " => continue,
            script @ ("^" | "_") => {
                let shift = if script == "^" { 0.38 } else { -0.18 };
                set_math(unbraced(take_token(&mut tex)), rise + shift, runs);
                continue;
            }
            "\\text" | "\\mathrm" => {
                push(runs, unbraced(take_token(&mut tex)), false, rise);
                after_operand = true;
                continue;
            }
            group if group.starts_with('{') => {
                set_math(unbraced(group), rise, runs);
                continue;
            }
            "-" => '−',
            "'" => '′',
            "\\," => '\u{2009}',
            "\\mathbb" => symbol(&format!("mathbb{{{}}}", unbraced(take_token(&mut tex)))),
            token => match token.strip_prefix('\\') {
                Some(name) if name.starts_with(char::is_alphabetic) => symbol(name),
                escaped => escaped.unwrap_or(token).chars().next().unwrap_or('\\'),
            },
        };
        let operator = "+−×□·±=<>≤≥≠→↦≡≈∈∪∩⊕∘".contains(character);
        let space = if operator && after_operand && rise == 0.0 { "\u{2009}" } else { "" };
        let italic = character.is_ascii_alphabetic() || ('α'..='ϵ').contains(&character);
        push(runs, &format!("{space}{character}{space}"), italic, rise);
        after_operand = !operator && !"(,".contains(character);
    }
}

fn symbol(name: &str) -> char {
    tex::symbol(name).unwrap_or_else(|| panic!("a label uses \\{name}, which `tex::SYMBOLS` lacks"))
}

fn push(runs: &mut Vec<Run>, text: &str, italic: bool, rise: f64) {
    match runs.last_mut() {
        Some(run) if run.italic == italic && run.rise == rise => run.text.push_str(text),
        _ if text.is_empty() => {}
        _ => runs.push(Run { text: text.into(), italic, rise }),
    }
}
