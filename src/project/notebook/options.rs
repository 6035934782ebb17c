//! What a cell's directives, tags and metadata say about it.

use serde_json::{Map, Value};

use crate::markdown::{look_up, scan};

/// Each option, with the directives and tags that turn it off in nbdev, nbconvert and Jupyter Book.
const OFF: [(&str, &[&str]); 4] = [
    ("include", &["hide", "default_exp", "remove_cell", "hide_cell"]),
    ("echo", &["export", "exporti", "hide_input", "remove_input"]),
    ("output", &["hide_output", "remove_output", "remove_stdout"]),
    ("warning", &["remove_stderr"]),
];

pub struct Options<'a> {
    /// The lines `#| key: value` that open the cell.
    directives: Vec<(&'a str, &'a str)>,
    /// The length of those lines.
    pub length: usize,
    code: &'a str,
    cell: &'a Value,
    page: &'a Map<String, Value>,
}

/// The key and the value on a line such as `#| echo: false`.
pub fn directive(line: &str) -> Option<(&str, &str)> {
    let rest = ["#", "//", "--", "%%"].iter().find_map(|mark| line.strip_prefix(mark))?;
    let rest = rest.trim_start().strip_prefix('|')?.trim();
    let (key, value) = rest.split_once([':', ' ']).unwrap_or((rest, ""));
    Some((key, value.trim_start_matches([':', ' '])))
}

impl<'a> Options<'a> {
    pub fn new(code: &'a str, cell: &'a Value, page: &'a Map<String, Value>) -> Self {
        let head = code
            .split_inclusive('\n')
            .take_while(|line| line.trim().is_empty() || directive(line).is_some());
        // A directive further down is within a string, but one may follow a comment or a magic.
        let opening = code
            .lines()
            .take_while(|line| line.trim().is_empty() || line.starts_with(['#', '%', '/', '-']));
        let directives = opening.filter_map(directive).collect();
        Self { directives, code, length: head.map(str::len).sum(), cell: &cell["metadata"], page }
    }

    pub fn get(&self, key: &str) -> Option<&'a str> {
        let typed = self
            .directives
            .iter()
            .find(|directive| directive.0 == key)
            .map(|directive| directive.1);
        typed.map(|value| value.trim_matches(['"', '\''])).or(self.cell[key].as_str())
    }

    pub fn caption(&self) -> Option<String> {
        let stored = || self.cell["fig-cap"].as_str().or(self.cell["tbl-cap"].as_str());
        scan::cell_caption(self.code).or_else(|| stored().map(String::from))
    }

    /// Whether `include`, `echo`, `output` or `warning` is on. A value that is not plainly yes hides.
    pub fn is_on(&self, option: &str) -> bool {
        let tags = self.cell["tags"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let mut words = tags
            .chain(self.directives.iter().map(|directive| directive.0))
            .map(|word| word.replace('-', "_"));
        let off = OFF.iter().find(|entry| entry.0 == option).map_or(&[][..], |entry| entry.1);
        // Jupyter, its older versions and Colab each mark what is collapsed in their own way.
        let (cell, jupyter) = (self.cell, &self.cell["jupyter"]);
        let is_collapsed = match option {
            "echo" => {
                jupyter["source_hidden"] == true
                    || cell["hide_input"] == true
                    || cell["cellView"] == "form"
            }
            "output" => {
                jupyter["outputs_hidden"] == true
                    || cell["collapsed"] == true
                    || cell["hide_output"] == true
            }
            _ => false,
        };
        let key = match option {
            "include" => "remove_cell_tags",
            "echo" => "remove_input_tags",
            _ => "remove_all_outputs_tags",
        };
        let more = self.page.get("hiding_tags").and_then(|tags| tags[key].as_array());
        let is_hiding = |word: &str| {
            more.into_iter()
                .flatten()
                .filter_map(Value::as_str)
                .any(|tag| tag.replace('-', "_") == word)
        };
        if is_collapsed || words.any(|word| off.contains(&word.as_str()) || is_hiding(&word)) {
            return false;
        }
        let is_yes = |word: &str| {
            ["true", "fenced", "asis"]
                .contains(&word.split('#').next().unwrap_or(word).trim().to_lowercase().as_str())
        };
        let shared = || look_up(self.page, &format!("execute.{option}")).or(self.page.get(option));
        let stored = || self.cell.get(option).or_else(shared).filter(|value| !value.is_object());
        match self.get(option) {
            Some(word) => is_yes(word),
            None => {
                stored().is_none_or(|value| *value == true || value.as_str().is_some_and(is_yes))
            }
        }
    }
}
