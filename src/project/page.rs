//! One page as it was parsed: its settings, and its texts as syntax.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use serde_json::{Map, Value};

use super::Placed;
use crate::diagnostic::{Diagnostic, Source, Span};
use crate::files::{Log, address};
use crate::markdown::{self, Kind, Node, Spliced, Tag, front};

/// A field that the rest of the project depends on must be in `navigation_metadata`: see `reread`.
pub struct Page {
    pub source: Arc<Source>,
    /// The text that was parsed, in which the ranges of its nodes lie.
    pub(super) spliced: Spliced,
    /// From the folder of pages. For the page of a folder that has none of its own, the folder, with its `/`.
    pub path: String,
    pub address: String,
    pub text: Text,
    /// The id of the heading that gave the title, if one did.
    pub title_id: Option<String>,
    /// Every id that a link may point to.
    pub anchors: BTreeSet<String>,
    /// Those of them that only look like labels.
    pub false_labels: BTreeSet<String>,
    /// A title for the navigation.
    pub short_title: Option<String>,
    /// Whether it gets no number among numbered chapters.
    pub unnumbered: bool,
    /// Its old addresses, each with a link to it.
    pub aliases: Vec<(String, Placed)>,
    /// An address at which another tool gives it a feed. The site's feed is published there too.
    pub feed: Option<String>,
    pub weight: Option<f64>,
    pub draft: bool,
    /// Whether its front matter is wrong in a way that may hide `draft = true`.
    pub may_be_draft: bool,
    pub template: Option<String>,
    /// The numbers that are premises here.
    pub given: Vec<String>,
    /// The rest of the front matter, for the author's own templates.
    pub extra: Map<String, Value>,
    /// Those that were found in reading it.
    pub diagnostics: Vec<Diagnostic>,
    /// What was read for it: its own file, and any that it includes.
    pub log: Log,
}

#[derive(Clone, Default)]
pub struct Text {
    pub title: Vec<Node>,
    pub description: Vec<Node>,
    /// Without the heading that gave the title.
    pub body: Vec<Node>,
}

impl Text {
    pub fn parts(&self) -> [&[Node]; 3] {
        [&self.title, &self.description, &self.body]
    }
}

impl Page {
    /// A page with nothing on it yet.
    pub fn blank(path: &str, address: String) -> Self {
        let source = Source::new(path, String::new()).into();
        Self {
            spliced: Spliced::of(&source),
            source,
            path: path.into(),
            address,
            text: Text::default(),
            title_id: None,
            anchors: BTreeSet::new(),
            false_labels: BTreeSet::new(),
            short_title: None,
            unnumbered: false,
            aliases: Vec::new(),
            feed: None,
            weight: None,
            draft: false,
            may_be_draft: false,
            template: None,
            given: Vec::new(),
            extra: Map::new(),
            diagnostics: Vec::new(),
            log: Log::default(),
        }
    }

    /// Gives a page that has no title the one that the contents have for it, or else the name of its
    /// file or folder, which for the home page is `home`.
    pub fn ensure_title(&mut self, listed: Option<&[Node]>, home: &str, spells_out: bool) {
        if !self.text.title.is_empty() {
            return;
        }
        if let Some(listed) = listed {
            let words = markdown::plain_text(listed);
            if !self.hoist(|_, heading| heading.trim().eq_ignore_ascii_case(words.trim())) {
                self.text.title = listed.to_vec();
            }
            return;
        }
        let file = self.address.trim_end_matches(".html");
        let stem = self.folder_described().map_or(file, |folder| folder.trim_end_matches('/'));
        let name = match address::split(stem).1 {
            "" => home.into(),
            name if spells_out => address::as_title(name),
            name => name.into(),
        };
        self.text.title = vec![Node { kind: Kind::Text(name.into()), span: 0..0 }];
    }

    /// If this is a folder's page, the folder.
    pub fn folder_described(&self) -> Option<&str> {
        let (folder, name) = address::split(&self.address);
        (name == address::HOME).then_some(folder)
    }

    /// Whether the generator made this page, for a folder that has none.
    pub fn is_generated(&self) -> bool {
        address::page_stem(&self.path).is_none()
    }

    /// The place of one of its nodes.
    pub fn span(&self, range: Range<usize>) -> Span {
        self.spliced.span(range)
    }

    /// Takes the texts, and leaves what other pages may ask about.
    pub fn take_text(&mut self) -> Text {
        std::mem::take(&mut self.text)
    }

    /// Makes the first heading the title, if it is in no block and `fits` its level and words.
    pub fn hoist(&mut self, fits: impl Fn(u8, &str) -> bool) -> bool {
        let (body, mut at) = (&mut self.text.body, 0);
        while let Some(node) = body.get(at) {
            let close =
                if matches!(node.kind, Kind::Open(_)) { markdown::close_of(body, at) } else { at };
            if let Kind::Open(Tag::Heading(level, id)) = &node.kind {
                if !fits(*level, &markdown::plain_text(&body[at + 1..close])) {
                    break;
                }
                self.title_id = Some(id.to_string());
                self.text.title = body[at + 1..close].to_vec();
                body.drain(at..=close);
                return true;
            }
            at = close + 1;
        }
        false
    }
}

/// The line of a page's front matter that sets `key`.
pub fn line_of_setting(page: &Arc<Source>, key: &str) -> Span {
    Span::new(page, front::split(&page.text, &mut Vec::new()).0.span(key))
}
