//! A block of code, with what its fence says about it.

use std::ops::RangeInclusive;

use super::{Attributes, Dialect};

#[derive(Debug, Clone, Default)]
pub struct Code {
    /// It may be empty.
    pub language: String,
    /// The lines that are on show.
    pub text: String,
    /// The others, each with its place among all the lines.
    pub hidden: Vec<(usize, String)>,
    /// Usually the name of a file.
    pub title: Option<String>,
    /// If the lines are numbered, the first number.
    pub first: Option<usize>,
    /// The lines that stand out, counted from 1 among those on show.
    pub marked: Vec<RangeInclusive<usize>>,
    /// Whether it is the source of a diagram that the browser can draw.
    pub is_diagram: bool,
    /// Whether a numbered list follows it, to which marks in its comments may refer.
    pub has_notes: bool,
}

impl Code {
    pub(super) fn new(
        language: &str,
        attributes: &Attributes,
        text: String,
        dialect: &Dialect,
    ) -> Self {
        let get = |keys: &[&str]| keys.iter().find_map(|key| attributes.get(key));
        let is_numbered =
            attributes.has("numberLines") || get(&["code-line-numbers"]) == Some("true");
        let first =
            get(&["linenums", "startFrom"]).and_then(|n| n.split(' ').next()?.parse::<u32>().ok());
        let range = |typed: &str| {
            let (first, last) = typed.split_once('-').unwrap_or((typed, typed));
            Some(first.parse().ok()?..=last.parse().ok()?)
        };
        let language = if dialect.fence_flags.contains(&language) { "" } else { language };
        let prefix = get(&["hidelines"]).or(dialect.hidden_lines.get(language).map(String::as_str));
        let mut code = Self {
            language: language.into(),
            text,
            hidden: Vec::new(),
            is_diagram: language == "mermaid" && dialect.draws_diagrams,
            has_notes: false,
            title: get(&["title", "filename"])
                .or(get(&["file"]).filter(|_| !dialect.hides_file_names))
                .map(String::from),
            first: first.map(|first| first as usize).or(is_numbered.then_some(1)),
            marked: get(&["hl_lines"])
                .unwrap_or("")
                .split([' ', ','])
                .filter_map(range)
                .take(1000)
                .collect(),
        };
        if let Some(prefix) = prefix.filter(|prefix| !prefix.is_empty()) {
            code.hide(prefix);
        }
        code
    }

    /// As in rustdoc, `#` hides a line only before a space, and `##` stands for itself.
    fn hide(&mut self, prefix: &str) {
        let all = std::mem::take(&mut self.text);
        for (index, line) in all.split_inclusive('\n').enumerate() {
            let (indent, words) =
                line.split_at(line.len() - line.trim_start_matches([' ', '\t']).len());
            match (prefix, words.strip_prefix(prefix)) {
                ("#", Some(rest)) if rest.starts_with('#') => self.text.extend([indent, rest]),
                ("#", Some(rest)) if rest.starts_with([' ', '\n']) => self
                    .hidden
                    .push((index, format!("{indent}{}", rest.strip_prefix(' ').unwrap_or(rest)))),
                ("#", _) | (_, None) => self.text += line,
                (_, Some(rest)) => self.hidden.push((index, format!("{indent}{rest}"))),
            }
        }
    }

    /// Every line with its end, and whether it is on show.
    pub fn lines(&self) -> impl Iterator<Item = (&str, bool)> {
        let (mut shown, mut hidden) =
            (self.text.split_inclusive('\n'), self.hidden.iter().peekable());
        (0..).map_while(move |index| match hidden.next_if(|(at, _)| *at == index) {
            Some((_, line)) => Some((line.as_str(), false)),
            None => shown.next().map(|line| (line, true)),
        })
    }

    /// If a line ends in a comment that is only `(1)`, `(1)!` or `<1>`: its code, and that number.
    pub fn note<'a>(&self, line: &'a str) -> Option<(&'a str, &'a str)> {
        let line = Some(line.trim_end()).filter(|_| self.has_notes)?;
        let open =
            ["-->", "*/", "#}"].iter().find_map(|end| line.strip_suffix(end)).unwrap_or(line);
        let marked = open.trim_end().trim_end_matches('!').strip_suffix([')', '>'])?;
        let (before, number) = marked.rsplit_once(['(', '<'])?;
        let starts = ["<!--", "/*", "//", "{#", "--", "#", "%", ";"];
        let code = starts
            .iter()
            .find_map(|start| before.strip_suffix(' ')?.trim_end().strip_suffix(start))?;
        // A `;` that touches the code ends a statement.
        let is_comment = code.is_empty() || code.ends_with([' ', '\t']);
        (is_comment && number.parse::<u8>().is_ok()).then_some((code, number))
    }

    pub fn is_marked(&self, line: usize) -> bool {
        self.marked.iter().any(|lines| lines.contains(&line))
    }
}

/// The language and attributes after a fence: `rust,ignore`, `py title="a.py"` or `{#lst-a .sql}`.
pub fn info(typed: &str) -> (String, Attributes) {
    let typed = typed.trim();
    let (word, rest) = typed.split_at(typed.find([' ', '\t', ',', '{']).unwrap_or(typed.len()));
    let (word, rest) = if word.contains('=') { ("", typed) } else { (word, rest) };
    let mut attributes =
        Attributes::loose(rest.trim().trim_start_matches('{').trim_end_matches('}'));
    let language = match word.trim_start_matches('.') {
        "" if !attributes.classes.is_empty() && !attributes.classes[0].starts_with("content-") => {
            attributes.classes.remove(0)
        }
        word => word.into(),
    };
    (language, attributes)
}
