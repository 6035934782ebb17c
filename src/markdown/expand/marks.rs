//! The spellings within a line that stand for an element of HTML, a character or a footnote.

use std::ops::Range;

use itertools::Itertools;

use super::foreign::not_carried_out;
use super::pandoc::inline_notes;
use super::scan::{self, enclosed, lines};
use super::splice::Edit;
use super::{Expander, Spliced};
use crate::diagnostic::Code;
use crate::markdown::Tool;

/// The most bytes between two marks.
const LONGEST: usize = 4000;
const ICONS: [&str; 4] = ["material-", "fontawesome-", "octicons-", "simple-"];

/// Each mark with its element, and the extension of MkDocs that has it. Quarto has the last two.
const PAIRS: [(&str, &str, &str); 5] = [
    ("++", "kbd", "pymdownx.keys"),
    ("==", "mark", "pymdownx.mark"),
    ("^^", "ins", "pymdownx.caret"),
    ("^", "sup", "pymdownx.caret"),
    ("~", "sub", "pymdownx.tilde"),
];

impl Expander<'_> {
    pub(super) fn marks(&mut self, spliced: Spliced) -> Spliced {
        let (text, start, dialect) = (spliced.text(), self.page.start, self.dialect);
        let is_quarto = dialect.tool == Tool::Quarto;
        let pairs = PAIRS.iter().filter(|(mark, _, extension)| {
            (dialect.has(extension) || (is_quarto && mark.len() == 1))
                && text[start..].contains(mark)
        });
        let pairs = pairs.collect_vec();
        let has_addresses = (dialect.tool == Tool::GitHub || dialect.has("pymdownx.magiclink"))
            && addresses(text, start).next().is_some();
        let has_emoji = dialect.tool == Tool::GitHub || dialect.has("pymdownx.emoji");
        let has_emoji = has_emoji && names(text, start).next().is_some();
        let has_abbreviations = dialect.has_extra("abbr") && text[start..].contains("*[");
        if pairs.is_empty() && !has_emoji && !has_abbreviations && !has_addresses {
            return spliced;
        }
        let prose = scan::only_prose(text, start, dialect);
        let mut edits = Vec::new();
        for (mark, element, _) in pairs {
            for inside in paired(&prose, start, mark) {
                if *element == "kbd" {
                    let key = |key: &str| {
                        format!("<kbd>{}</kbd>", escaped(&capitalised(key.trim_matches('"'))))
                    };
                    let keys = text[inside.clone()].split('+').map(key).join("+");
                    edits.push((inside.start - 2..inside.end + 2, keys));
                } else {
                    edits.push((inside.start - mark.len()..inside.start, format!("<{element}>")));
                    edits.push((inside.end..inside.end + mark.len(), format!("</{element}>")));
                }
            }
        }
        for (range, name) in names(&prose, start).filter(|_| has_emoji) {
            let emoji = emojis::get_by_shortcode(name).map(|emoji| emoji.as_str());
            if emoji.is_none() {
                let refusal = not_carried_out(&format!("the icon `{name}`"));
                self.diagnostics
                    .push(refusal.at(Code::Unsupported, spliced.span(range.clone())).warning());
            }
            let sized = crate::markdown::Attributes::leading(&text[range.end..])
                .filter(|_| text[range.end..].starts_with('{'));
            let end = sized.map_or(range.end, |(_, rest)| text.len() - rest.len());
            let shown = match emoji {
                // GitHub makes a heading's id from the name.
                Some(emoji) if dialect.tool == Tool::GitHub && in_heading(text, range.start) => {
                    format!("[{emoji}]{{data-emoji={name}}}")
                }
                _ => emoji.unwrap_or("").into(),
            };
            edits.push((range.start..end, shown));
        }
        let bare = addresses(&prose, start).filter(|_| has_addresses);
        edits.extend(bare.map(|range| match &text[range.clone()] {
            host if host.starts_with("www.") => (range, format!("[{host}](<http://{host}>)")),
            address => (range, format!("<{address}>")),
        }));
        if has_abbreviations {
            abbreviations(text, &prose, start, &mut edits);
        }
        let has_notes = is_quarto && prose[start..].contains("^[");
        let spliced = spliced.edited(edits);
        if has_notes { inline_notes(spliced, start, dialect) } else { spliced }
    }
}

/// What lies between each two marks. A single mark holds no space, and a double one none at its ends.
fn paired(prose: &str, start: usize, mark: &str) -> Vec<Range<usize>> {
    let sign = char::from(mark.as_bytes()[0]);
    let is_mark =
        |at: usize| !prose[..at].ends_with(sign) && !prose[at + mark.len()..].starts_with(sign);
    let marks = prose[start..].match_indices(mark).map(|(at, _)| start + at);
    let mut found: Vec<Range<usize>> = Vec::new();
    for (open, close) in marks.filter(|&at| is_mark(at)).tuple_windows() {
        let inside = &prose[open + mark.len()..close];
        let fits = match mark.len() {
            1 => !inside.contains(char::is_whitespace) && !inside.starts_with('['),
            // Not as in `C++ or C++` or `a==b`.
            _ => inside.trim() == inside && !prose[..open].ends_with(char::is_alphanumeric),
        };
        let is_free = found.last().is_none_or(|last| last.end < open);
        if fits && is_free && inside.len() < LONGEST && !inside.contains('\0') {
            found.push(open + mark.len()..close);
        }
    }
    found
}

/// The web addresses that start a word. Punctuation at the end of one belongs to the sentence.
fn addresses(text: &str, start: usize) -> impl Iterator<Item = Range<usize>> {
    let starts =
        ["http", "www."].into_iter().flat_map(move |sign| text[start..].match_indices(sign));
    starts.filter_map(move |(at, _)| {
        let (before, rest) = text.split_at(start + at);
        let is_bare = !before.ends_with(|c: char| c.is_ascii_graphic() && c != '(')
            && !before.ends_with("](");
        let mut leads = ["https://", "http://", "www."].into_iter();
        let host = leads.find_map(|lead| rest.strip_prefix(lead)).filter(|_| is_bare)?;
        let ends = if rest.starts_with("www.") { "<>[]" } else { "<>" };
        let word =
            rest.split(|c: char| c.is_whitespace() || c.is_control() || ends.contains(c)).next()?;
        let mut word = word.trim_end_matches(|c| ".,:;!?\"'".contains(c));
        if !word.contains('(') {
            word = word.trim_end_matches(|c| ".)".contains(c));
        }
        host.starts_with(char::is_alphanumeric).then_some(before.len()..before.len() + word.len())
    })
}

fn in_heading(text: &str, at: usize) -> bool {
    let below =
        text[at..text.floor_char_boundary(at + LONGEST)].lines().nth(1).unwrap_or("").trim();
    let is_underlined = !below.is_empty() && below.trim_matches(['=', '-']).is_empty();
    is_underlined || scan::line_before(text, at).trim_start_matches([' ', '>']).starts_with('#')
}

/// Each `:name:` of an emoji or an icon.
fn names(text: &str, start: usize) -> impl Iterator<Item = (Range<usize>, &str)> {
    enclosed(text, start, [":", ":"]).filter(|(range, name)| {
        let is_word =
            name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_+-".contains(&byte));
        let is_icon = || ICONS.iter().any(|set| name.starts_with(set));
        let in_word = text[..range.start].ends_with(|c: char| c.is_alphanumeric());
        is_word && !in_word && (is_icon() || emojis::get_by_shortcode(name).is_some())
    })
}

pub fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn escaped(text: &str) -> String {
    let mut html = String::new();
    pulldown_cmark_escape::escape_html(&mut html, text).expect("a string takes any text");
    html
}

/// A line `*[HTML]: Its meaning` explains that word wherever it stands.
fn abbreviations(text: &str, prose: &str, start: usize, edits: &mut Vec<Edit>) {
    for (at, line) in lines(text, start).filter(|&(at, _)| prose[at..].starts_with("*[")) {
        let Some((word, meaning)) = line[2..].split_once("]:").filter(|(word, _)| !word.is_empty())
        else {
            continue;
        };
        edits.push((at..at + line.len(), String::new()));
        for (at, _) in prose.match_indices(word) {
            let end = at + word.len();
            let in_word = prose[..at].ends_with(char::is_alphanumeric)
                || prose[end..].starts_with(char::is_alphanumeric);
            let html =
                || format!("<abbr title=\"{}\">{}</abbr>", escaped(meaning.trim()), escaped(word));
            edits.extend((!in_word).then(|| (at..end, html())));
        }
    }
}
