//! A heading's id, as each tool makes it, so that links into a moved site still arrive.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::{Kind, Node, Tag, close_of, plain_text};

#[derive(Debug, Clone, Default)]
pub enum Anchors {
    /// GitHub's, from the words that a reader sees.
    #[default]
    Native,
    /// GitHub's, from the words that are typed.
    GitHub,
    Pandoc,
    Python(PythonAnchors),
}

/// The settings of a function of Python-Markdown or PyMdown that makes ids.
#[derive(Debug, Clone)]
pub struct PythonAnchors {
    pub separator: String,
    pub keeps_unicode: bool,
    pub keeps_case: bool,
    /// Whether a run of spaces gives one separator, and not one for each.
    pub joins_gaps: bool,
}

impl Anchors {
    /// Only Python's may be empty.
    pub(super) fn slug(&self, heading: &[Node]) -> String {
        let slug = match self {
            Self::Native => github(&plain_text(heading)),
            Self::GitHub => github(&typed(heading)),
            Self::Pandoc => pandoc(&typed(heading)),
            Self::Python(python) => return python.slug(&typed(heading)),
        };
        if slug.is_empty() { "section".into() } else { slug }
    }

    /// The id for a slug that is taken.
    pub(super) fn repeated(&self, slug: &str, count: usize) -> String {
        let numbered = slug
            .rsplit_once('_')
            .and_then(|(stem, number)| Some((stem, number.parse::<u32>().ok()?)));
        match (self, numbered) {
            (Self::Python(_), Some((stem, number))) => {
                format!("{stem}_{}", number as usize + count)
            }
            (Self::Python(_), None) => format!("{slug}_{count}"),
            _ => format!("{slug}-{count}"),
        }
    }
}

impl PythonAnchors {
    pub fn slug(&self, words: &str) -> String {
        let separator = self.separator.as_str();
        let words: String = match self.keeps_unicode {
            true => words.trim().nfc().filter(|&c| is_kept(c)).collect(),
            false => words.nfkd().filter(|&c| c.is_ascii() && is_kept(c)).collect(),
        };
        let words = if self.keeps_case { words } else { words.to_lowercase() };
        if !self.joins_gaps {
            return words.replace(char::is_whitespace, separator);
        }
        let runs = words.trim().chars().chunk_by(|&c| c.is_whitespace() || separator.contains(c));
        runs.into_iter()
            .map(|(is_gap, run)| if is_gap { separator.into() } else { run.collect::<String>() })
            .collect()
    }
}

/// The words that another tool sees, which does not set formulas or emoji, or read an image's text.
pub(super) fn typed(heading: &[Node]) -> String {
    let (mut words, mut at) = (String::new(), 0);
    while let Some(node) = heading.get(at) {
        match &node.kind {
            Kind::Formula(math) => words += &math.formula.tex,
            Kind::Open(Tag::Span(span)) if let Some(name) = span.get("data-emoji") => {
                words += name;
                at = close_of(heading, at);
            }
            Kind::Open(Tag::Span(span)) if span.has("as-typed") => at = close_of(heading, at),
            Kind::Open(Tag::Image(_)) => at = close_of(heading, at),
            _ => words += &plain_text(&heading[at..=at]),
        }
        at += 1;
    }
    words
}

fn is_kept(c: char) -> bool {
    c.is_alphanumeric() || c.is_whitespace() || c == '-' || c == '_'
}

/// Ours too, so that a link which works in a repository works on the site.
fn github(words: &str) -> String {
    let kept = words.trim().nfc().filter(|&c| is_kept(c)).flat_map(char::to_lowercase);
    kept.map(|c| if c.is_whitespace() { '-' } else { c }).collect()
}

fn pandoc(words: &str) -> String {
    let kept: String = words.nfc().filter(|&c| is_kept(c) || c == '.').collect();
    let slug = kept.to_lowercase().split_whitespace().join("-");
    slug.trim_start_matches(|c: char| !c.is_alphabetic()).into()
}
