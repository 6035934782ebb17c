//! An MkDocs page: what it inherits, its includes, its blocks, and then what lies within its lines.

use serde_json::{Map, Value, json};

use super::blog::Blog;
use super::snippets::{self, Snippets};
use super::{hooks, inline, jinja};
use crate::diagnostic::{Code, Diagnostic, Offsets};
use crate::files::setting::Setting;
use crate::files::{Files, Patterns, address};
use crate::import::blocks::{Rules, Structure};
use crate::import::text::{Marks, bars, foreign, html};
use crate::import::{formulas, is_draft, merge, object};
use crate::markdown::front::{self, Settings};
use crate::markdown::{self, Attributes, Conditions, Edit, Expansion, IncludeRules, scan};
use crate::project::{Importer, Page};

/// The id of the block in which the pages are listed by tag.
const TAG_INDEX: &str = "tag-index";

/// The settings that change how a page is read. An option is there if its plugin or extension is on.
#[derive(Default)]
pub struct MkDocs {
    /// The whole of mkdocs.yml, and its `extra`.
    pub settings: Map<String, Value>,
    pub variables: Map<String, Value>,
    /// The pages that are meant to be outside the navigation.
    pub unlisted: Patterns,
    pub marks: Marks,
    pub terms: usize,
    pub snippets: Option<Snippets>,
    /// The mode of CriticMarkup.
    pub critic: Option<String>,
    pub macros_folder: Option<String>,
    /// The name of the files that give a folder's pages their front matter.
    pub meta_file: Option<String>,
    pub tags_file: Option<String>,
    pub notebooks: Option<Map<String, Value>>,
    pub blogs: Vec<Blog>,
    /// How the comments start that its hooks would replace.
    pub hook_comments: Vec<String>,
}

impl Importer for MkDocs {
    fn front_matter<'a>(
        &self,
        text: &'a str,
        errors: &mut Vec<Diagnostic<Offsets>>,
    ) -> (Settings<'a>, usize) {
        Some(front::split(text, errors))
            .filter(|found| found.1 > 0)
            .unwrap_or_else(|| super::front::unfenced(text))
    }

    fn inherit(
        &self,
        path: &str,
        front: &Map<String, Value>,
        files: &Files,
        _: &mut Vec<Diagnostic>,
    ) -> Result<Conditions, Diagnostic> {
        let mut metadata = Map::new();
        if let Some(options) = self.notebooks.as_ref().filter(|_| address::is_notebook(path)) {
            let is_off = |key, off: bool| options.get(key) == Some(&off.into());
            metadata.insert(
                "echo".into(),
                (!is_off("show_input", false) && !is_off("no_input", true)).into(),
            );
            metadata.extend(
                options.get("remove_tag_config").map(|tags| ("hiding_tags".into(), tags.clone())),
            );
        }
        let folders = [""].into_iter().chain(path.match_indices('/').map(|(at, _)| &path[..=at]));
        let paths = self.meta_file.iter().flat_map(|name| {
            folders.clone().map(move |folder| files.content(&format!("{folder}{name}")))
        });
        for path in paths.filter(|path| files.is_file(path)) {
            merge(&mut metadata, &object(&Setting::yaml(&files.source(&path)?)?));
        }
        merge(&mut metadata, front);
        if metadata.get("password").is_some_and(|password| !password.is_null() && password != "") {
            let message =
                "this page has a `password`, and is left out because walecki cannot encrypt it";
            let name = files.name(files.content(path));
            return Err(Diagnostic::in_file(Code::Unsupported, name, message).warning());
        }
        Ok(Conditions { metadata, ..Conditions::default() })
    }

    fn expand(&self, page: &mut Expansion) {
        formulas::enable_for_scripts(page);
        page.step(|page| {
            self.snippets.as_ref().map_or(Vec::new(), |rules| snippets::append(page, rules))
        });
        let rules = IncludeRules {
            keeps_front_matter: true,
            drops_marks: true,
            open_anchors: true,
            ..IncludeRules::default()
        };
        page.include(rules, &|page, text, start| {
            let templates = |folder: &String| jinja::directives(self, folder, page, text, start);
            let mut found = self.macros_folder.as_ref().map_or(Vec::new(), templates);
            if let Some(rules) = self.snippets.as_ref().filter(|_| text.text().contains("-8<-")) {
                snippets::directives(text.text(), start, rules, &mut found);
            }
            found
        });
        page.step(|page| self.blocks(page));
        page.step(|page| {
            self.critic.as_ref().map_or(Vec::new(), |mode| inline::changes(page, mode))
        });
        page.step(|page| hooks::show_as_typed(page, &self.hook_comments));
        page.step(bars::escape);
        page.step(|page| html::open_up(page, false));
        page.step(inline::links);
        page.step(inline::bold);
        page.step(|page| foreign::show_as_typed(page, self.macros_folder.is_none()));
        inline::name_references(page);
        formulas::warn_if_unset(
            page,
            "for formulas, add `pymdownx.arithmatex` to `markdown_extensions`",
        );
        page.step(|page| self.marks.edits(page));
    }

    fn adopt(&self, page: &mut Page, metadata: &Map<String, Value>) {
        // The title in the front matter is for the navigation.
        let given = markdown::plain_text(&page.text.title);
        if page.title_id.is_none() && page.hoist(|level, _| level == 1) {
            page.short_title = Some(given).filter(|given| !given.is_empty());
        }
        page.draft |= is_draft(metadata);
        for key in ["date", "tags", "categories", "search", "slug"] {
            page.extra.extend(metadata.get(key).map(|value| (key.into(), value.clone())));
        }
        if self.unlisted.cover(&page.path, false) {
            page.extra.insert("unlisted".into(), true.into());
        }
        if page.anchors.contains(TAG_INDEX) || self.tags_file.as_ref() == Some(&page.path) {
            page.extra.insert(
                "listing".into(),
                json!({ "id": TAG_INDEX, "contents": "/", "group": "tag" }),
            );
        }
        self.blogs.iter().for_each(|blog| blog.adopt(page, metadata));
    }
}

impl MkDocs {
    fn blocks(&self, page: &Expansion) -> Vec<Edit> {
        let structure =
            Structure::of(page.text(), page.start, Rules { is_python: true, terms: self.terms });
        let (mut edits, mut has_index) = (structure.edits(), false);
        for (at, line) in structure.text_lines() {
            let whole = at..at + line.len();
            let is_index =
                ["<!-- material/tags -->", "[TAGS]"].contains(&line) && self.tags_file.is_some();
            if line.starts_with('#') {
                heading(at, line, &mut edits);
            } else if line == "[TOC]" {
                // Every page has its own list of headings.
                edits.push((whole, String::new()));
            } else if is_index && !std::mem::replace(&mut has_index, true) {
                edits.push((
                    whole,
                    format!("::: {{#{TAG_INDEX}}}\n{}:::", scan::margin(page.text(), at)),
                ));
            } else if line.strip_prefix("::: ").is_some_and(|name| !name.starts_with('{')) {
                let error =
                    foreign::unsupported(page, whole.clone(), "a reference of mkdocstrings");
                page.report(
                    error.hint(format!("write the documentation of `{}` in Markdown", &line[4..])),
                );
                edits.push((whole, scan::literal(line)));
            }
        }
        edits
    }
}

/// A heading needs no space after its marks, and its attributes may hold HTML.
fn heading(start: usize, words: &str, edits: &mut Vec<Edit>) {
    let marks = words.len() - words.trim_start_matches('#').len();
    if marks <= 6 && words[marks..].starts_with(|c: char| !c.is_whitespace()) {
        edits.push((start + marks..start + marks, " ".into()));
    }
    let mut braces = words.match_indices(" {").take(16);
    let found = braces.find_map(|(at, _)| Some((at, Attributes::parse(&words[at + 1..])?)));
    if let Some((at, attributes)) = found {
        let unsearched = attributes.is_unsearched().then(|| "data-search-exclude".into());
        let hiding = attributes
            .classes
            .iter()
            .filter(|class| *class == "content-hidden")
            .map(|class| format!(".{class}"));
        let id = attributes.id.iter().map(|id| format!("#{id}"));
        let kept: Vec<String> = id.chain(hiding).chain(unsearched).collect();
        let list = if kept.is_empty() { String::new() } else { format!(" {{{}}}", kept.join(" ")) };
        edits.push((start + at..start + words.len(), list));
    }
}
