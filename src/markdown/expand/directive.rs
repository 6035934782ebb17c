//! What a dialect's directive asks for, in terms that all dialects share.

use std::ops::Range;

use crate::diagnostic::Refusal;

/// The most bytes that a page may grow to, which is as many as one may be typed with.
pub const LARGEST: usize = 16 << 20;

/// A directive's place, and what is to stand there.
pub type Directive = (Range<usize>, Action);

pub enum Action {
    Include(Vec<Include>),
    Text(String),
    /// Leaves it as it is, with whatever directives it holds.
    Keep,
    Refuse(Refusal),
}

#[derive(Clone, Default, PartialEq)]
pub struct Include {
    /// As it is typed.
    pub file: String,
    /// Where it is looked for. With none, that is beside the file that asks.
    pub folders: Vec<String>,
    pub part: Part,
    /// The other lines are kept too, behind this prefix.
    pub hiding: Option<&'static str>,
    /// The lines lose the indentation that they share.
    pub dedent: bool,
    /// The text is code, in a fence with this after it, and holds no directives.
    pub fence: Option<String>,
}

#[derive(Clone, Default, PartialEq)]
pub enum Part {
    #[default]
    Whole,
    /// Each first and last line, from 1, or from the end if negative.
    Lines(Vec<(i64, i64)>),
    Anchor(String),
}

impl Part {
    /// Reads `3`, or `3-10` with either end left out, or several of these between commas.
    pub fn lines(typed: &str, dash: char) -> Option<Self> {
        let number = |text: &str, absent| match text.trim() {
            "" => Some(absent),
            text => text.parse().ok(),
        };
        let range = |text: &str| {
            let (first, last) = text.split_once(dash).unwrap_or((text, text));
            number(first, 1).zip(number(last, -1))
        };
        typed.split(',').map(range).collect::<Option<_>>().map(Self::Lines)
    }
}
