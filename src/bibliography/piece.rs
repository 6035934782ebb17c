//! A piece of a citation or of a reference, in its font.

use crate::files::address::is_web;
use crate::tex::words::Font;
use crate::tex::{self, Formula, Typesetter};

#[derive(Debug, Clone)]
pub enum Piece {
    Text(String),
    Formula(Formula),
    Code(String),
    Emphasis(Box<Piece>),
    Strong(Box<Piece>),
    Link(String, Box<Piece>),
}

impl Piece {
    pub(super) fn styled(text: String, font: &Font) -> Self {
        let script =
            font.script.map(|sign| format!("{{}}{sign}{{{}}}", tex::words_in_formula(&text)));
        let mut piece = match script.and_then(|tex| Typesetter::plain().convert(&tex, false).ok()) {
            Some(formula) => Self::Formula(formula),
            None if font.family == Some(r"\texttt") => Self::Code(text),
            None => Self::Text(text),
        };
        if font.bold {
            piece = Self::Strong(piece.into());
        }
        if font.italic {
            piece = Self::Emphasis(piece.into());
        }
        match font.link.as_ref().filter(|url| is_web(url)) {
            Some(url) => Self::Link(url.clone(), piece.into()),
            None => piece,
        }
    }
}
