//! The line that opens an admonition, a tab or another block of PyMdown.

use std::ops::Range;

use super::super::text::capitalised;
use crate::markdown::is_name_character;

/// The kinds of admonition that a colour is enough to tell apart.
const KINDS: &str = "admonition note abstract info tip success question warning failure danger \
    bug example quote attention caution error hint important details";

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Block,
    Tab,
    /// A tab that starts a set of its own, even after another.
    FirstTab,
}

pub struct Header {
    pub form: Form,
    /// Those of the `:::` block that stands for it.
    pub attributes: String,
    /// The title is these words, and then this part of the line.
    pub lead: String,
    pub title: Range<usize>,
    /// How many slashes close it. With none, it holds what is indented.
    pub slashes: usize,
}

impl Header {
    /// Reads `!!! note "Title"`, `???+ note`, `=== "Title"` or `/// note | Title`.
    pub fn parse(line: &str) -> Option<Self> {
        let line = line.trim_end();
        let mark = line.get(..3).filter(|mark| ["!!!", "???", "===", "///"].contains(mark))?;
        let rest = line.trim_start_matches(['!', '?', '=', '/', '+']);
        let (flags, from) = (&line[3..line.len() - rest.len()], line.len() - rest.len());
        let slashes = if mark == "///" { from } else { 0 };
        let (classes, title) = match rest.split_once(if slashes > 0 { '|' } else { '"' }) {
            None => (rest, None),
            Some((classes, title)) if slashes > 0 => {
                (classes, Some(line.len() - title.trim_start().len()..line.len()))
            }
            Some((classes, title)) => {
                let start = from + classes.len() + 1;
                (classes, Some(start..start + title.strip_suffix('"')?.len()))
            }
        };
        if !classes.split_whitespace().all(|class| class.chars().all(is_name_character)) {
            return None;
        }
        let kind = classes.split_whitespace().next().map(str::to_lowercase);
        let (is_open, end) = (flags.contains('+'), line.len()..line.len());
        let header =
            |form, attributes, lead, title| Self { form, attributes, lead, title, slashes };
        let attributes = match (mark, kind.as_deref(), title.clone()) {
            ("===", None, Some(title)) | ("///", Some("tab"), Some(title)) => {
                let form = if flags.contains('!') { Form::FirstTab } else { Form::Tab };
                let attributes = if is_open { ".tab .active" } else { ".tab" };
                return Some(header(form, attributes.into(), String::new(), title));
            }
            ("///", Some("caption" | "figure-caption" | "table-caption"), _) => {
                return Some(header(Form::Block, ".caption".into(), String::new(), end));
            }
            ("///", Some("html" | "define"), _) => {
                return Some(header(Form::Block, ".division".into(), String::new(), end));
            }
            ("???", None, Some(_)) => format!(".callout-note collapse={}", !is_open),
            ("???", Some(kind), _) | ("///", Some(kind @ "details"), _) => {
                format!(".callout-{kind} collapse={}", !is_open)
            }
            ("!!!" | "///", Some(kind), _) => format!(".callout-{kind}"),
            _ => return None,
        };
        let kind = kind.unwrap_or_default();
        Some(match title {
            None => header(Form::Block, attributes, capitalised(&kind), end),
            Some(title) if title.is_empty() => {
                header(Form::Block, attributes + " title=\"\"", String::new(), end)
            }
            // A project's own kind of block, such as `version-removed`, says what the title is.
            Some(title) if slashes > 0 && !KINDS.split(' ').any(|known| known == kind) => {
                let lead = capitalised(&kind.replace(['-', '_'], " ")) + ": ";
                header(Form::Block, attributes, lead, title)
            }
            Some(title) => header(Form::Block, attributes, String::new(), title),
        })
    }

    pub fn has_title(&self) -> bool {
        !(self.lead.is_empty() && self.title.is_empty())
    }

    /// Takes one of the lines of YAML that may follow a header with slashes.
    pub fn set_option(&mut self, line: &str) {
        let line = line.to_lowercase();
        match line.split_once(':').map(|(key, value)| (key, value.trim())) {
            Some(("open", "true")) => self.attributes = self.attributes.replace("=true", "=false"),
            Some(("select", "true")) => self.attributes += " .active",
            Some(("new", "true")) if self.form == Form::Tab => self.form = Form::FirstTab,
            Some(("type", kind)) if kind.chars().all(is_name_character) => {
                self.attributes += &format!(" .callout-{kind}")
            }
            _ => {}
        }
    }
}
