//! A LaTeX manuscript as the passages and tables that its reader sees. TeX is never run.
//!
//! 1. `token` scans each file, and `expand` follows `\input` and expands the author's simple `macros`.
//! 2. The queries of its claims are then known, and the caller computes their [`Values`].
//! 3. `reader`, `formula`, `tabular` and `drawing` make the blocks, in which each character knows its source.

mod commands;
mod conditional;
mod drawing;
mod expand;
mod formula;
mod macros;
mod reader;
mod siunitx;
mod tabular;
#[cfg(test)]
mod tests;
mod token;

use crate::catalog::Value;
use crate::claims::{Block, Rule, Values};
use crate::diagnostic::Diagnostic;
use crate::files::Files;
use crate::number::{Numeral, Style};
use expand::{Expanded, Unexpanded};
use reader::BlockReader;
use token::{Cursor, Token};

pub struct Manuscript(Expanded);

/// A `\claim` or a `\result`.
pub struct Directive {
    /// As a page would spell it.
    pub query: String,
    /// Whether `values.tex` must define it.
    pub is_result: bool,
}

pub fn is_latex(path: &str) -> bool {
    path.rsplit_once('.')
        .is_some_and(|(_, ending)| ["tex", "ltx"].contains(&ending.to_lowercase().as_str()))
}

impl Manuscript {
    /// Fails if the files cannot be read to their end.
    pub fn load(files: &Files, path: &str) -> Result<Self, Diagnostic> {
        expand::expand(files, path).map(Self)
    }

    /// The paths of its files.
    pub fn paths(&self) -> &[String] {
        &self.0.paths
    }

    /// The paths of the exported tables and figures that it inputs.
    pub fn exported_paths(&self) -> &[String] {
        &self.0.exported_paths
    }

    pub fn directives(&self) -> Vec<Directive> {
        let directive = |(token, rest): (&Token, &[Token])| {
            let (mut cursor, is_claim) = (Cursor(rest), token.text() == r"\claim");
            (is_claim || [r"\result", r"\resultdigits"].contains(&token.text())).then_some(())?;
            if is_claim {
                cursor.argument();
            }
            Some(Directive { query: query(cursor.argument()), is_result: !is_claim })
        };
        let all = self.0.unexpanded.iter().map(|body| &body.tokens).chain([&self.0.tokens]);
        let all =
            all.flat_map(|tokens| (0..tokens.len()).filter_map(|at| tokens[at..].split_first()));
        all.filter_map(directive).collect()
    }

    /// Its text in reading order. Whatever is wrong in it is added to `diagnostics`.
    pub fn blocks(&self, values: &Values, diagnostics: &mut Vec<Diagnostic>) -> Vec<Block> {
        let tokens = &self.0.tokens;
        let (passage, blocks, is_in_cell, labels, depth) = Default::default();
        diagnostics.extend_from_slice(&self.0.diagnostics);
        let manuscript = &self.0;
        let mut reader = BlockReader {
            values,
            manuscript,
            passage,
            blocks,
            diagnostics,
            is_in_cell,
            labels,
            depth,
        };
        let body = expand::body(tokens).unwrap_or(tokens);
        let start = (body.as_ptr().addr() - tokens.as_ptr().addr()) / size_of::<Token>();
        reader.preamble(&tokens[..start]);
        reader.group(body);
        reader.flush();
        for Unexpanded { tokens, is_program } in &self.0.unexpanded {
            if tokens.iter().any(|token| token.text().starts_with(char::is_numeric)) {
                reader.skipped_aside(tokens, is_program.then_some(Rule::Code));
            }
        }
        reader.blocks
    }
}

/// A query as a page would spell it. In LaTeX nothing is percent-encoded, and a character that TeX
/// would not read as itself is `+` and its code, as in `values.tex`, or has a backslash.
fn query(tokens: &[Token]) -> String {
    let unescaped = tokens.iter().map(|token| {
        token
            .command()
            .filter(|name| ["%", "#", "&", "_"].contains(name))
            .unwrap_or(token.printed())
    });
    let mut query = unescaped.collect::<String>().trim().replace('%', "%25");
    for special in "%#\\{}^".bytes() {
        query = query.replace(&format!("+{special:02X}"), &format!("%{special:02X}"));
    }
    query
}

/// Whether what `values.tex` prints for a number is still true of it.
fn is_current(exported: &str, value: &Value) -> bool {
    let places = |numeral: &Numeral| u32::try_from(numeral.scale.power() - numeral.place).ok();
    let is_true = |(numeral, exact): (Numeral, _)| {
        numeral.is_true_of(exact, Style { places: places(&numeral), ..Style::default() })
    };
    exported == value.plain() || Numeral::read(exported).zip(value.exact()).is_none_or(is_true)
}
