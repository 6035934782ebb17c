//! What a project asks of the tool that its pages were written for. `import` has the answers.

use serde_json::{Map, Value};

use crate::diagnostic::{Diagnostic, Offsets};
use crate::files::Files;
use crate::markdown::front::{self, Settings};
use crate::markdown::{Conditions, Expansion};
use crate::project::Page;

/// The steps by which a page becomes a native one, in order.
pub trait Importer: Send + Sync {
    /// The front matter, and the offset at which it ends.
    fn front_matter<'a>(
        &self,
        text: &'a str,
        errors: &mut Vec<Diagnostic<Offsets>>,
    ) -> (Settings<'a>, usize) {
        front::split(text, errors)
    }

    /// The front matter with all that the page at `path` inherits. An error holds the page back,
    /// since what could not be read may hide it.
    fn inherit(
        &self,
        _path: &str,
        front: &Map<String, Value>,
        _files: &Files,
        _warnings: &mut Vec<Diagnostic>,
    ) -> Result<Conditions, Diagnostic> {
        Ok(Conditions { metadata: front.clone(), ..Conditions::default() })
    }

    /// Carries out the includes, and rewrites the tool's spellings as ours.
    fn expand(&self, page: &mut Expansion);

    /// Gives the parsed page the title, address and navigation metadata that its tool would.
    fn adopt(&self, _page: &mut Page, _metadata: &Map<String, Value>) {}
}

/// How a tool names its pages and reads links to them.
#[derive(Clone, Copy, Default)]
pub struct Conventions {
    /// Whether the project was written for walecki.
    pub is_native: bool,
    /// The names, in lower case and the best first, of a file that is its folder's page.
    pub index_names: &'static [&'static str],
    /// The endings of pages, besides those of Markdown.
    pub endings: &'static [&'static str],
    /// Whether a page that would take the address of an `index.md` is left out.
    pub index_hides: bool,
    /// Whether a page without a title is called `First steps`, and not `first-steps`.
    pub spells_out_names: bool,
    /// Whether a link that starts with `/` may start at the top of the repository.
    pub repository_links: bool,
    /// Whether a link to `a.md` may mean `a.html`, though there is no such source.
    pub rewritten_links: bool,
    /// Whether a link to a folder leads to its first page.
    pub folder_links: bool,
    /// Whether figures are numbered within each chapter, as `Figure 10.2`.
    pub numbers_by_chapter: bool,
}
