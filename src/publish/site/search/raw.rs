//! The text that a reader sees of raw HTML. An element may open in one node and close in a later
//! one, and then hides the Markdown between them too.

use pulldown_cmark::{Event, Parser};

use crate::tex::among;

/// Elements whose contents are not on show.
const UNSEEN: &str = "script style template noscript textarea select svg";
/// Elements that hold nothing, and are never closed.
const VOID: &str = "img input br hr source embed link meta area col track wbr";
/// Elements that do not separate words.
const INLINE: &str =
    "a abbr b code del em font i ins kbd mark s samp small span strong sub tt u var wbr";

/// Elements whose end tags may be left out, each with those whose start then ends it.
const IMPLIED: [(&str, &str); 5] = [
    (
        "p",
        "p div ul ol dl li dt dd table tr td th pre blockquote section figure details hr h1 h2 h3 h4 h5 h6",
    ),
    ("li", "li"),
    ("dt dd", "dt dd"),
    ("td th", "td th tr"),
    ("tr", "tr"),
];

#[derive(Default)]
pub struct RawReader {
    /// The names of the hidden element that is open, and of those that are open in it.
    hidden: Vec<String>,
}

impl RawReader {
    pub fn is_hiding(&self) -> bool {
        !self.hidden.is_empty()
    }

    /// Closes what ends where an element of this name starts.
    pub fn before(&mut self, name: &str) {
        let ends = |open: &mut String| {
            IMPLIED.iter().any(|(names, enders)| among(names, open) && among(enders, name))
        };
        while self.hidden.pop_if(ends).is_some() {}
    }

    pub fn read(&mut self, mut html: &str, text: &mut String) {
        while !html.is_empty() {
            let is_code = self.hidden.last().is_some_and(|name| among("script style", name));
            let starts_tag = |&at: &usize| match html.as_bytes().get(at + 1) {
                Some(b'/') => true,
                next => !is_code && next.is_some_and(|&c| c.is_ascii_alphabetic() || c == b'!'),
            };
            let start = html.match_indices('<').map(|(at, _)| at).find(starts_tag);
            let (words, rest) = html.split_at(start.unwrap_or(html.len()));
            if !self.is_hiding() {
                push_decoded(words, text);
            }
            if rest.starts_with("<!--") {
                html = rest.split_once("-->").map_or("", |(_, after)| after);
                continue;
            }
            let (tag, after) = rest.split_at(tag_length(rest, is_code));
            self.tag(&tag.to_ascii_lowercase(), text);
            html = after;
        }
    }

    fn tag(&mut self, tag: &str, text: &mut String) {
        let (closes, is_empty) = (tag.starts_with("</"), tag.ends_with("/>"));
        let mut words = tag.trim_start_matches(['<', '/']).split(|c: char| !c.is_alphanumeric());
        let name = words.next().unwrap_or_default();
        if !closes {
            self.before(name);
        }
        let opens = !closes && !is_empty && !name.is_empty() && !among(VOID, name);
        match self.hidden.first() {
            Some(_) if closes => self.close(name),
            Some(_) => self.hidden.extend(opens.then(|| name.into())),
            None if opens && hides(name, tag) => self.hidden.push(name.into()),
            None if name == "sup" => text.extend((!closes).then_some('^')),
            None => text.extend((!name.is_empty() && !among(INLINE, name)).then_some(' ')),
        }
    }

    /// The end of a list or a table also ends its last item.
    fn close(&mut self, name: &str) {
        let is_implied = |open: &String| IMPLIED.iter().any(|(names, _)| among(names, open));
        match self.hidden.iter().rposition(|open| open == name) {
            Some(at) => self.hidden.truncate(at),
            None if !among(INLINE, name) && self.hidden.iter().all(is_implied) => {
                self.hidden.clear()
            }
            None => {}
        }
    }
}

fn hides(name: &str, tag: &str) -> bool {
    // Outside quotes and within them, by turns.
    let parts: Vec<&str> = tag.split(['"', '\'']).collect();
    let is_named = |text: &str| text.split([' ', '\n', '>', '=']).any(|word| word == "hidden");
    let by_attribute = |pair: &[&str]| {
        is_named(pair[0])
            || (pair[0].ends_with("class=") && pair.get(1).is_some_and(|all| is_named(all)))
    };
    let is_unsearched = parts.iter().step_by(2).any(|part| part.contains("data-search-exclude"));
    among(UNSEEN, name)
        || is_unsearched
        || is_hiding_style(tag)
        || parts.chunks(2).any(by_attribute)
}

pub fn is_hiding_style(style: &str) -> bool {
    let style = style.replace(' ', "");
    style.contains("display:none") || style.contains("visibility:hidden")
}

/// In a script, what looks like a tag has no attributes.
fn tag_length(html: &str, is_code: bool) -> usize {
    let (mut quote, mut last) = (None, ' ');
    for (at, character) in html.char_indices() {
        match (quote, character) {
            (None, '>') => return at + 1,
            (None, '<') if is_code && at > 0 => return at,
            (None, '"' | '\'') if last == '=' && !is_code => quote = Some(character),
            _ if quote == Some(character) => quote = None,
            _ => {}
        }
        last = character;
    }
    html.len()
}

/// Markdown's parser knows the names of HTML's entities.
fn push_decoded(html: &str, text: &mut String) {
    let mut parts = html.split('&');
    text.extend(parts.next());
    for part in parts {
        let name =
            part.find(|c: char| !c.is_ascii_alphanumeric() && c != '#').unwrap_or(part.len());
        let (entity, rest) = part.split_at(name + usize::from(part[name..].starts_with(';')));
        for event in Parser::new(&format!("&{entity}")) {
            if let Event::Text(decoded) = event {
                *text += &decoded;
            }
        }
        *text += rest;
    }
}
