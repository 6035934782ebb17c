//! All that is known about TeX: how to read it, how to set it as MathML, and how to write it.

mod colour;
mod converter;
mod definitions;
mod directive;
mod escape;
pub mod hole;
mod lacking;
mod layout;
mod linear;
mod lower;
pub mod macros;
mod mathml;
mod normal;
mod patches;
mod reach;
mod reading;
mod rows;
mod tables;
mod tokens;
mod tree;
pub mod words;

pub use definitions::{definition_length, starts_definition};
pub use directive::Template;
pub use escape::{
    bookmark, complaint, foreign, math, symbol, symbol_name, take_token, text, unbraced,
    words_in_formula,
};
pub use lacking::{for_latex, for_pandoc, lines_for_latex, unknown_to_latex};
pub use mathml::{Formula, Typesetter, with_deep_stack, without_entities};
pub use reading::{MARKS, OPAQUE, reading, surprise, symbols};
pub use tokens::{among, tokens};
