//! Inline syntax for HTML elements, emoji, bare URLs and abbreviations.

use std::ops::Range;

use itertools::Itertools;

use super::{capitalised, foreign, key};
use crate::markdown::scan::{self, enclosed, lines};
use crate::markdown::{Attributes, Edit, Expansion};

/// The most bytes between two marks.
const LONGEST: usize = 4000;
const ICONS: [&str; 4] = ["material-", "fontawesome-", "octicons-", "simple-"];
/// The icons that are signs of ordinary text, by their names without the set or the size.
#[rustfmt::skip]
const SIGNS: [(&str, &str); 9] = [
    ("arrow-right", "→"), ("arrow-left", "←"), ("arrow-up", "↑"), ("arrow-down", "↓"),
    ("check", "✓"), ("check-bold", "✓"), ("close", "✗"), ("x", "✗"), ("xmark", "✗"),
];

/// Which of these a tool supports.
#[derive(Default)]
pub struct Marks {
    /// Each mark, such as `==`, with its element.
    pub pairs: Vec<(&'static str, &'static str)>,
    pub addresses: bool,
    pub emoji: bool,
    /// Whether an emoji's name goes into the id of its heading.
    pub emoji_anchors: bool,
    pub abbreviations: bool,
}

impl Marks {
    pub fn edits(&self, page: &Expansion) -> Vec<Edit> {
        let (text, start, mut edits) = (page.text(), page.start, Vec::new());
        for &(mark, element) in self.pairs.iter().filter(|(mark, _)| page.has(mark)) {
            for inside in paired(page.prose(), start, mark) {
                if element == "kbd" {
                    let keys = text[inside.clone()]
                        .split('+')
                        .map(|name| key(&capitalised(name.trim_matches('"'))))
                        .join("+");
                    edits.push((inside.start - 2..inside.end + 2, keys));
                } else {
                    edits.push((inside.start - mark.len()..inside.start, format!("<{element}>")));
                    edits.push((inside.end..inside.end + mark.len(), format!("</{element}>")));
                }
            }
        }
        if self.emoji && names(text, start).next().is_some() {
            edits.extend(
                names(page.prose(), start).map(|(range, name)| self.emoji(page, range, name)),
            );
        }
        if self.addresses && addresses(text, start).next().is_some() {
            edits.extend(addresses(page.prose(), start).map(|range| match &text[range.clone()] {
                host if host.starts_with("www.") => (range, format!("[{host}](<http://{host}>)")),
                address => (range, format!("<{address}>")),
            }));
        }
        if self.abbreviations && page.has("*[") {
            abbreviations(text, page.prose(), start, &mut edits);
        }
        edits
    }

    fn emoji(&self, page: &Expansion, range: Range<usize>, name: &str) -> Edit {
        let text = page.text();
        let sized =
            Attributes::leading(&text[range.end..]).filter(|_| text[range.end..].starts_with('{'));
        let end = sized.map_or(range.end, |(_, rest)| text.len() - rest.len());
        let bare = name.split_once('-').map_or(name, |(_, bare)| bare).trim_start_matches("solid-");
        let sign = SIGNS
            .iter()
            .find(|sign| sign.0 == bare.trim_end_matches("-16").trim_end_matches("-24"));
        let shown = match (emojis::get_by_shortcode(name), sign) {
            (Some(emoji), _) if self.emoji_anchors && in_heading(text, range.start) => {
                format!("[{emoji}]{{data-emoji={name}}}")
            }
            (Some(emoji), _) => emoji.to_string(),
            (_, Some((_, sign))) => (*sign).into(),
            _ => {
                let warning = page.unsupported(range.clone(), "Material's icons are not drawn");
                page.report(warning.hint("use an emoji or a picture").warning());
                foreign::as_typed(page, range.clone())
            }
        };
        (range.start..end, shown)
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

fn escaped(text: &str) -> String {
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
