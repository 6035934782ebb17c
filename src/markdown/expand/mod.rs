//! A page's text before it is parsed. `include` puts in other files, and `import` may then rewrite
//! another tool's spellings. The result is native Markdown, each byte of which still knows where
//! it was typed. A page that needs none of this is not copied.
//!
//! A step looks at the page through views that tell code from prose, and gives edits. Each view is
//! made once, and again only after an edit.

mod comments;
mod directive;
mod include;
mod native;
mod part;
pub mod scan;
mod splice;

use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::sync::Arc;

use serde_json::{Map, Value};

pub use directive::{Action, Directive, Include, Part};
pub use include::{IncludeRules, normal};
pub use splice::{Edit, Spliced};

use super::{Attributes, Dialect};
use crate::diagnostic::{Code, Diagnostic, Refusal, Source, Span};
use scan::Fence;

/// The files that a page may draw on.
pub trait Sources {
    fn source(&self, path: &str) -> Result<Arc<Source>, Refusal>;
    /// As it is stored, with its own line ends.
    fn stored(&self, path: &str) -> Result<Vec<u8>, Refusal>;
    fn exists(&self, path: &str) -> bool;
    /// The path of something in the folder of pages.
    fn among_pages(&self, path: &str) -> String;
}

pub struct Expansion<'a> {
    /// The page's, as [`Sources`] takes it.
    pub path: &'a str,
    /// Where its front matter ends. Nothing before that is changed.
    pub start: usize,
    /// Its conditions hold the page's front matter.
    pub dialect: Dialect,
    pub files: &'a dyn Sources,
    spliced: Spliced,
    views: Views,
    diagnostics: RefCell<Vec<Diagnostic>>,
}

#[derive(Default)]
struct Views {
    fences: OnceCell<Vec<Fence>>,
    without_code: OnceCell<String>,
    prose: OnceCell<String>,
}

impl<'a> Expansion<'a> {
    pub fn new(
        spliced: Spliced,
        path: &'a str,
        start: usize,
        dialect: Dialect,
        files: &'a dyn Sources,
    ) -> Self {
        let (views, diagnostics) = Default::default();
        Self { path, start, dialect, files, spliced, views, diagnostics }
    }

    pub fn finish(mut self) -> (Spliced, Dialect, Vec<Diagnostic>) {
        self.step(literal_values);
        (self.spliced, self.dialect, self.diagnostics.into_inner())
    }

    pub fn spliced(&self) -> &Spliced {
        &self.spliced
    }

    pub fn text(&self) -> &str {
        self.spliced.text()
    }

    pub fn metadata(&self) -> &Map<String, Value> {
        &self.dialect.conditions.metadata
    }

    /// Whether this stands anywhere after the front matter. It is far quicker than any view.
    pub fn has(&self, sign: &str) -> bool {
        memchr::memmem::find(&self.text().as_bytes()[self.start..], sign.as_bytes()).is_some()
    }

    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        scan::lines(self.text(), self.start)
    }

    pub fn fences(&self) -> &[Fence] {
        self.views.fences.get_or_init(|| scan::fences(self.text(), self.start))
    }

    /// The text with its formulas, code, comments and scripts blanked. No byte moves.
    pub fn without_code(&self) -> &str {
        let make = || scan::without_code(self.text(), self.start, &self.dialect);
        self.views.without_code.get_or_init(make)
    }

    pub fn is_code(&self, at: usize) -> bool {
        self.without_code().as_bytes()[at] != self.text().as_bytes()[at]
    }

    /// The text with all blanked but its words and line ends. A NUL stands where a block ends.
    pub fn prose(&self) -> &str {
        self.views.prose.get_or_init(|| scan::only_prose(self.text(), self.start, &self.dialect))
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        self.spliced.span(range)
    }

    /// An error for syntax that walecki does not support.
    pub fn unsupported(&self, range: Range<usize>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Code::Unsupported, self.span(range), message)
    }

    pub fn report(&self, diagnostic: Diagnostic) {
        self.diagnostics.borrow_mut().push(diagnostic);
    }

    pub fn step(&mut self, step: impl FnOnce(&Self) -> Vec<Edit>) {
        let edits = step(self);
        self.replace((!edits.is_empty()).then(|| self.spliced.edited(edits)));
    }

    /// For a step that moves text. With `None`, nothing changes.
    pub fn replace(&mut self, text: Option<Spliced>) {
        if let Some(text) = text {
            (self.spliced, self.views) = (text, Views::default());
        }
    }
}

/// The attributes of an image or a link reach us as Markdown's text, so it must find no markup in
/// their quoted values.
fn literal_values(page: &Expansion) -> Vec<Edit> {
    let (text, mut edits) = (page.text(), Vec::new());
    for at in memchr::memmem::find_iter(&text.as_bytes()[page.start..], "){") {
        let from = page.start + at + 1;
        let Some((_, rest)) = Attributes::leading(&text[from..]) else { continue };
        let list = &text[from..text.len() - rest.len()];
        let Some(first) = list.find(['"', '\'']) else { continue };
        let marks = list.match_indices(['`', '$', '*', '_', '~', '<', '[', '\\']);
        let marks = marks.filter(|&(at, _)| at > first && !page.is_code(from));
        edits.extend(marks.map(|(at, mark)| (from + at..from + at + 1, scan::literal(mark))));
    }
    edits
}
