//! A static site and report generator whose pages cannot publish a wrong number.
//!
//! The `walecki` program is [`run`] with no further entries. A program of your own can pass
//! [`Entry`] values, and its pages can then name them like any built-in result.

mod algebra;
mod bibliography;
mod catalog;
mod check;
mod claims;
mod cli;
mod data;
mod diagnostic;
mod document;
mod files;
mod import;
mod link;
mod manuscript;
mod markdown;
mod number;
mod output;
mod project;
mod publish;
mod records;
mod render;
mod scene;
mod search;
mod tex;
mod topics;

pub use catalog::{Call, Cell, Entry, Fact, Finding, Parameter, Refusal, Table, Value, literal};
pub use cli::run;
