//! What is done to a page's text before it is parsed. The result is native Markdown, each byte of
//! which still knows where it was typed.
//!
//! 1. `include` puts in other files, and `jinja` what MkDocs's macros would. `comments` closes long ones.
//! 2. `indented`, `quarto` and `terms` respell other tools' blocks, `bars` and `links` their tables and
//!    links, and `html` opens HTML to Markdown.
//! 3. `foreign` names every directive that is left, and `dollars` TeX that will not be set.
//! 4. `marks` respells what lies within a line.
//!
//! A page that has none of these is not copied.

mod bars;
mod cells;
mod comments;
mod directive;
mod dollars;
mod foreign;
mod freeze;
mod header;
mod html;
mod include;
mod indented;
mod jinja;
mod links;
mod lists;
mod marks;
mod mdbook;
mod metadata;
mod mkdocs;
mod native;
mod pandoc;
mod part;
mod quarto;
mod scan;
mod splice;
mod terms;

use std::sync::Arc;

use serde_json::{Map, Value};

pub use splice::Spliced;

use super::{Dialect, Tool};
use crate::diagnostic::{Diagnostic, Refusal, Source};
use directive::Part;

/// The files that a page may draw on.
pub trait Sources {
    fn source(&self, path: &str) -> Result<Arc<Source>, Refusal>;
    /// As it is stored, with its own line ends.
    fn stored(&self, path: &str) -> Result<Vec<u8>, Refusal>;
    fn exists(&self, path: &str) -> bool;
}

/// A page that is still to be parsed.
pub struct Unread<'a> {
    pub source: &'a Arc<Source>,
    /// As [`Sources`] takes it.
    pub path: &'a str,
    /// Its front matter, and the offset at which that ends. Nothing before it is changed.
    pub front: &'a Map<String, Value>,
    pub start: usize,
}

struct Expander<'a> {
    page: &'a Unread<'a>,
    dialect: &'a Dialect,
    files: &'a dyn Sources,
    diagnostics: &'a mut Vec<Diagnostic>,
    /// The includes that are being carried out, one within another.
    open: Vec<(String, Part)>,
    /// How many there have been.
    includes: usize,
}

pub fn expand(
    page: &Unread,
    dialect: &Dialect,
    files: &dyn Sources,
    diagnostics: &mut Vec<Diagnostic>,
) -> Spliced {
    let (start, open) = (page.start, vec![(page.path.into(), Part::Whole)]);
    let mut expander = Expander { page, dialect, files, diagnostics, open, includes: 0 };
    let text = expander.with_appended(Spliced::of(page.source));
    let text = comments::close(expander.include(text, start, page.path), start);
    let text = match dialect.tool {
        Tool::MkDocs => {
            let steps = [bars::escape, html::open_up, links::respell, mkdocs::bold];
            steps.iter().fold(expander.indented(text), |text, step| step(text, start, dialect))
        }
        Tool::Quarto => html::open_up(expander.quarto(text), start, dialect),
        Tool::Native | Tool::GitHub | Tool::MdBook => text,
    };
    let text = expander.name_foreign(terms::respell(text, start, dialect));
    expander.name_unset_formula(&text);
    expander.marks(text)
}
