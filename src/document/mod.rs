//! A project, resolved and judged: the one thing from which every output is printed.
//!
//! 1. `labels` numbers what has a label, through the whole site.
//! 2. `results` computes each result that a page names, once.
//! 3. `resolve` turns each page's syntax into the [`tree`], whose nodes hold what they mean.
//! 4. `check` gives each page's `passages`, which are what a reader sees, to the judge and the audit.
//! 5. `disclosure` decides which files are published, and how much of each result.
//!
//! `resolution` runs these steps, for all pages or for those that an edit reaches.

mod check;
mod disclosure;
mod labels;
mod offers;
mod paper;
mod passages;
mod resolution;
mod resolve;
mod results;
mod text;
mod tree;
mod walk;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Map, Value};

use crate::catalog::{Catalog, Query, Refusal};
pub use crate::claims::Role;
use crate::diagnostic::{Diagnostic, Source};
use crate::files::Files;
pub use crate::markdown::{Attributes, Code, LabelKind, Medium};
use crate::project::{Config, Extent, Frame, Outline, Privacy, Project};
pub use check::offered;
pub use paper::{Papers, Text};
pub use resolution::Resolution;
pub use results::{Cache, linear_markdown, linear_text};
pub use text::{Stretch, plain_text, plain_text_for, stretches};
pub use tree::{
    Block, Body, Cell, Chapter, Citation, Claim, Computed, Content, Drawing, Figure, Filling, Form,
    Grid, Heading, Html, Image, Label, Link, List, Math, Node, Nodes, Quote, Reference, Summary,
    Table, Target, Work,
};
pub use walk::walk;

pub struct Document {
    /// For the files that are published as they are.
    pub files: Files,
    pub config: Config,
    /// In reading order.
    pub pages: Vec<Arc<Page>>,
    pub outline: Arc<Outline>,
    /// For each item of the outline, its title if that is not its page's.
    pub item_titles: Vec<Option<Nodes>>,
    /// The addresses of the other files that are published as they are, in order.
    pub assets: Vec<String>,
    pub privacy: Privacy,
    pub extent: Extent,
    pub papers: Arc<Papers>,
    pub frame: Frame,
    /// Each old address, with a URL that may start at the site's root.
    pub redirects: BTreeMap<String, String>,
    /// The results that pages name, and those that these link to, each as far as it is published.
    pub results: BTreeMap<Query, Arc<Computed>>,
    /// Those that the author has named for a paper, as in `values.toml`, whether or not a page uses them.
    pub declared: Vec<Arc<Computed>>,
    /// The pages that name each result.
    pub users: BTreeMap<Query, BTreeSet<usize>>,
}

pub struct Page {
    pub source: Arc<Source>,
    /// From the folder of pages. For the page of a folder that has none of its own, the folder, with its `/`.
    pub path: String,
    pub address: String,
    pub title: Nodes,
    /// The id of the heading that gave the title, if one did.
    pub title_id: Option<String>,
    pub description: Nodes,
    pub body: Nodes,
    /// On the home page, the lines that stand on every page. It answers for their numbers.
    pub site_lines: Vec<Nodes>,
    /// The labels that are given here.
    pub labels: BTreeSet<String>,
    /// The works that it cites, in the order of a list of references.
    pub works: Vec<Arc<Work>>,
    /// How many claims stand as bare text, as they were wrong and the build is lenient.
    pub unjudged: usize,
    /// The addresses of the files that it links to or shows.
    pub files: Vec<String>,
    /// The records of the pictures that it shows as figures.
    records: Vec<Query>,
    /// The results that it names, whole, for hints to the author. No printer may see them.
    whole_results: Vec<Arc<Computed>>,
    /// Its path in `claims.toml`, and the ties.
    ties: (String, Arc<Papers>),
    pub draft: bool,
    pub template: Option<String>,
    /// The numbers that are premises here.
    pub given: Vec<String>,
    /// The rest of the front matter, for the author's own templates.
    pub extra: Map<String, Value>,
}

impl Document {
    /// Whatever is wrong is added to `diagnostics`, and stands in the document as its bare text.
    pub fn resolve(
        project: Project,
        catalog: &Catalog,
        cache: &mut Cache,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        Resolution::new(project, catalog, cache).document(catalog, diagnostics)
    }

    /// The claims, errata and inserted values of every page, each with its page.
    pub fn claims(&self) -> impl Iterator<Item = (usize, &Claim)> {
        let pages: BTreeSet<usize> = self.users.values().flatten().copied().collect();
        pages
            .into_iter()
            .flat_map(|page| self.pages[page].claims().into_iter().map(move |claim| (page, claim)))
    }

    /// How many claims and errata were checked.
    pub fn checked(&self) -> usize {
        self.claims().filter(|(_, claim)| claim.role != Role::Value).count() + self.papers.claims()
    }

    /// The contents of one of the `assets`, or of a picture that is held in a URL.
    pub fn asset(&self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        match path.strip_prefix("data:").and_then(|url| url.split_once(";base64,")) {
            Some((_, encoded)) => STANDARD.decode(encoded).map_err(|cause| {
                Refusal::input(format!("a picture that is embedded in a page is damaged: {cause}"))
                    .into()
            }),
            None => self.files.bytes(&self.files.source_of(path)),
        }
    }
}

impl Page {
    /// Its title, description and body, and any lines of the site's.
    pub fn texts(&self) -> impl Iterator<Item = &[Node]> {
        let parts = [&self.title, &self.description, &self.body];
        parts.into_iter().chain(&self.site_lines).map(|nodes| &**nodes)
    }

    /// Whatever `pick` makes of each of its nodes, in reading order.
    pub fn gather<'a, I: IntoIterator>(
        &'a self,
        mut pick: impl FnMut(&'a Node) -> I,
    ) -> Vec<I::Item> {
        let mut found = Vec::new();
        self.texts().for_each(|text| walk(text, &mut |node| found.extend(pick(node))));
        found
    }

    pub fn claims(&self) -> Vec<&Claim> {
        self.gather(Node::claims)
    }

    /// The works that are listed below it, which is none if it says where they go.
    pub fn works_below(&self) -> &[Arc<Work>] {
        let list = |node: &Node| matches!(node.content, Content::Works(_)).then_some(());
        if self.works.is_empty() || self.gather(list).is_empty() { &self.works } else { &[] }
    }

    pub fn plain_title(&self) -> String {
        plain_text(&self.title).trim().into()
    }

    fn linked_files(&self) -> Vec<String> {
        self.gather(|node| {
            node.targets().into_iter().filter_map(|(target, _)| match target {
                Target::File(file, _) => Some(file.clone()),
                _ => None,
            })
        })
    }

    /// Whether it leads to one of these files.
    pub fn links_to(&self, files: &[&str]) -> bool {
        self.files.iter().any(|file| files.contains(&file.as_str()))
    }
}
