//! Lists of attributes: Pandoc's `{#id .class key=value}`, which Python-Markdown may open with `{:`.

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Attributes {
    pub id: Option<String>,
    pub classes: Vec<String>,
    pub pairs: Vec<(String, String)>,
}

/// The keys that are passed on to HTML. None holds an address, which would go unchecked.
const OF_HTML: [&str; 12] = [
    "style", "title", "lang", "dir", "role", "target", "rel", "download", "loading", "align",
    "width", "height",
];
/// The longest list, in bytes.
const LONGEST: usize = 4000;

/// No name has a colon, so the generator's own ids, which all have one, cannot clash with them.
pub fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || "-_.".contains(character)
}

impl Attributes {
    /// Reads `{…}`, all of which must be attributes, so that the set `{1,2}` is left alone.
    pub fn parse(text: &str) -> Option<Self> {
        let inside = text.strip_prefix('{')?.strip_suffix('}')?;
        // Markdown may already have made dashes of hyphens, and the quotation marks curly.
        let inside = inside.strip_prefix(':').unwrap_or(inside).replace('–', "--");
        let mut rest = Some(inside.trim()).filter(|rest| !rest.is_empty())?;
        let mut attributes = Self::default();
        let name = |name: &str| {
            (!name.is_empty() && name.chars().all(is_name_character)).then(|| name.to_owned())
        };
        while !rest.is_empty() {
            let (word, value, after) = next(rest, char::is_whitespace)?;
            match (word.split_at_checked(1), value) {
                (_, Some(id)) if word == "id" && name(&id).is_some() => attributes.id = Some(id),
                (_, Some(classes)) if word == "class" => {
                    attributes.classes.extend(classes.split_whitespace().map(String::from))
                }
                (_, Some(value)) => attributes.pairs.push((name(word)?, value)),
                (Some(("#", id)), _) => attributes.id = Some(name(id)?),
                (Some((".", class)), _) => attributes.classes.push(name(class)?),
                (Some(("-", "")), _) => attributes.classes.push("unnumbered".into()),
                _ if word.starts_with("data-") || word == "download" => {
                    attributes.pairs.push((name(word)?, String::new()))
                }
                _ => return None,
            }
            rest = after.trim_start();
        }
        Some(attributes)
    }

    /// Reads what it can of the words after a fence, where any word that is not a pair is a class.
    pub fn loose(mut rest: &str) -> Self {
        let (mut attributes, is_gap) = (Self::default(), |c: char| c.is_whitespace() || c == ',');
        while let Some((word, value, after)) = next(rest.trim_start_matches(is_gap), is_gap) {
            match (word.strip_prefix('#'), value) {
                _ if word.is_empty() => break,
                (_, Some(value)) => attributes.pairs.push((word.into(), value)),
                (Some(id), _) => {
                    attributes.id = id.chars().all(is_name_character).then(|| id.into())
                }
                _ => attributes.classes.push(word.trim_start_matches('.').into()),
            }
            rest = after;
        }
        attributes
    }

    /// Splits attributes from the start of `text`.
    pub fn leading(text: &str) -> Option<(Self, &str)> {
        let text = Some(text.trim_start()).filter(|text| text.starts_with('{'))?;
        let mut ends = text[..text.floor_char_boundary(LONGEST)].match_indices('}').take(8);
        ends.find_map(|(end, _)| Some((Self::parse(&text[..=end])?, &text[end + 1..])))
    }

    /// Splits attributes from the end of `text`, if they are surely meant as such.
    pub fn trailing(text: &str) -> Option<(&str, Self)> {
        let (rest, attributes) = text.split_at(text.rfind('{')?);
        let attributes = Self::parse(attributes.trim_end()).filter(Self::is_meant)?;
        Some((rest.trim_end(), attributes))
    }

    /// Whether this is more than `{n=1}`, which may well be prose.
    pub fn is_meant(&self) -> bool {
        let is_option = |(key, _): &(String, String)| key.starts_with("tbl-");
        self.id.is_some()
            || !self.classes.is_empty()
            || self.of_html().next().is_some()
            || self.pairs.iter().any(is_option)
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.pairs.iter().find(|(known, _)| known == key).map(|(_, value)| value.as_str())
    }

    pub fn has(&self, class: &str) -> bool {
        self.classes.iter().any(|name| name == class)
    }

    /// Whether Material for MkDocs would leave this out of its search.
    pub fn is_unsearched(&self) -> bool {
        self.get("data-search-exclude").is_some()
    }

    pub fn of_html(&self) -> impl Iterator<Item = (&str, &str)> {
        let pairs = self.pairs.iter().map(|(key, value)| (key.as_str(), value.as_str()));
        pairs.filter(|(key, _)| {
            OF_HTML.contains(key) || key.starts_with("data-") || key.starts_with("aria-")
        })
    }
}

/// The first word, its value if it has one, and what follows. `None` if a quotation never ends.
fn next(text: &str, is_gap: impl Fn(char) -> bool) -> Option<(&str, Option<String>, &str)> {
    let (word, after) = text.split_at(text.find(&is_gap).unwrap_or(text.len()));
    let Some((key, value)) = word.split_once('=') else { return Some((word, None, after)) };
    let rest = &text[key.len() + 1..];
    let Some(marks) = [['"', '“', '”'], ['\'', '‘', '’']].into_iter().find(|m| rest.starts_with(m))
    else {
        return Some((key, Some(value.into()), after));
    };
    let quoted = rest.strip_prefix(marks)?;
    let (end, mark) = quoted.match_indices(marks).find(|&(at, _)| !quoted[..at].ends_with('\\'))?;
    let unescape =
        |value: String, mark: char| value.replace(&format!("\\{mark}"), &mark.to_string());
    Some((
        key,
        Some(marks.into_iter().fold(quoted[..end].into(), unescape)),
        &quoted[end + mark.len()..],
    ))
}
