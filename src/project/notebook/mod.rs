//! A Jupyter notebook as the Markdown of a page, with its stored outputs. Nothing is run.
//!
//! Only cells and outputs that are on show reach the page. The notebook's metadata, the state of
//! its widgets and the other forms of each output never do.

mod options;
mod output;
mod source;

use std::sync::Arc;

use serde_json::{Map, Value};

use crate::diagnostic::{Code, Diagnostic, Source, Span};
use crate::markdown::{LabelKind, Spliced, is_name_character, scan};
use options::Options;

pub struct Notebook {
    file: Spliced,
    json: Value,
    /// The text of each cell.
    texts: Vec<Spliced>,
    /// The cell that gives the front matter, and the parts of it that are.
    head: Option<(usize, Head)>,
}

enum Head {
    /// The length of the YAML, with its fences.
    Yaml(usize),
    /// nbdev's: the length of a heading, after which come a description and settings.
    Listed(usize, String),
}

impl Notebook {
    pub fn read(source: &Arc<Source>) -> Result<Self, Diagnostic> {
        let wrong = |cause: String| {
            let message = format!("this is not a notebook: {cause}");
            Diagnostic::in_file(Code::InvalidMarkup, &source.name, message)
                .hint("open it in Jupyter, and save it again")
        };
        let json: Value =
            serde_json::from_str(&source.text).map_err(|error| wrong(error.to_string()))?;
        let file = Spliced::of(source);
        let texts = source::of_cells(&file);
        if json["cells"].as_array().is_none_or(|cells| cells.len() != texts.len()) {
            return Err(wrong("it has no list of cells".into()));
        }
        let mut notebook = Self { file, json, texts, head: None };
        let first = |kind: &str| notebook.cells().position(|(cell, _)| cell["cell_type"] == kind);
        let heads = |read: fn(&str) -> Option<Head>, at: Option<usize>| {
            Some((at?, read(notebook.texts[at?].text())?))
        };
        let (raw, markdown) = (first("raw"), first("markdown"));
        notebook.head =
            heads(yaml, raw).or_else(|| heads(yaml, markdown)).or_else(|| heads(listed, markdown));
        Ok(notebook)
    }

    fn cells(&self) -> impl Iterator<Item = (&Value, &Spliced)> {
        self.json["cells"].as_array().into_iter().flatten().zip(&self.texts)
    }

    pub fn front_matter(&self) -> Spliced {
        let mut out = self.file.emptied();
        match &self.head {
            Some((at, Head::Yaml(length))) => out.copy(&self.texts[*at], 0..*length),
            Some((at, Head::Listed(_, yaml))) => out.insert(yaml, self.texts[*at].span(0..1)),
            None => {}
        }
        out
    }

    /// `metadata` may turn options off for every cell.
    pub fn page(
        &self,
        head: &Spliced,
        metadata: &Map<String, Value>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Spliced {
        let mut out = head.clone();
        for (index, (cell, text)) in self.cells().enumerate() {
            let (span, typed) = (
                if text.text().is_empty() { self.file.span(0..1) } else { text.span(0..1) },
                text.text(),
            );
            let options = Options::new(typed, cell, metadata);
            let part = match self.head.as_ref().filter(|(at, _)| *at == index) {
                Some((_, Head::Yaml(length))) => *length..typed.len(),
                Some((_, Head::Listed(length, _))) => 0..*length,
                None => options.length..typed.len(),
            };
            // What turns code off for the whole page says nothing about prose.
            let tags = Map::from_iter(
                metadata.get("hiding_tags").map(|tags| ("hiding_tags".into(), tags.clone())),
            );
            let prose = Options::new(&typed[..options.length], cell, &tags);
            let format =
                cell["metadata"]["raw_mimetype"].as_str().or(cell["metadata"]["format"].as_str());
            out.insert("\n\n", span.clone());
            match (cell["cell_type"].as_str(), format) {
                (Some("code"), _) if options.is_on("include") => {
                    self.code(text, &options, &span, &mut out);
                    outputs(cell, &options, &span, &mut out, warnings);
                }
                (Some("markdown"), _)
                | (Some("raw"), None | Some("text/markdown" | "text/html"))
                    if prose.is_on("include") && prose.is_on("echo") =>
                {
                    let text = with_attachments(text, &cell["attachments"]);
                    out.copy(&text, part.start..text.text().len() - (typed.len() - part.end));
                }
                _ => {}
            }
        }
        out.insert("\n", self.file.span(0..0));
        out
    }

    fn code(&self, text: &Spliced, options: &Options, span: &Span, out: &mut Spliced) {
        let code = text.text();
        if !options.is_on("echo") || code[options.length..].trim().is_empty() {
            return;
        }
        let about = &self.json["metadata"];
        let language =
            about["kernelspec"]["language"].as_str().or(about["language_info"]["name"].as_str());
        let language =
            language.filter(|name| name.chars().all(is_name_character)).unwrap_or("python");
        let fold = options.get("code-fold").filter(|fold| ["true", "show"].contains(fold));
        let (fence, fold) = (
            scan::fence_for(code),
            fold.map_or(String::new(), |fold| format!(" code-fold={fold}")),
        );
        out.insert(
            &format!("{fence}{{.{} shortcodes=false{fold}}}\n", language.to_lowercase()),
            span.clone(),
        );
        let is_hidden =
            |line: &str| line.rsplit_once("#|").is_some_and(|(_, word)| word.trim() == "hide_line");
        for (at, line) in scan::lines(code, options.length).filter(|(_, line)| !is_hidden(line)) {
            out.copy(text, at..at + line.len());
            out.insert("\n", span.clone());
        }
        out.insert(&format!("{fence}\n"), span.clone());
    }
}

fn outputs(
    cell: &Value,
    options: &Options,
    span: &Span,
    out: &mut Spliced,
    warnings: &mut Vec<Diagnostic>,
) {
    let unsupported = |message| Diagnostic::new(Code::Unsupported, span.clone(), message).warning();
    if options.get("export").is_some() {
        warnings.push(unsupported("nbdev's documentation of exported code is not generated"));
    }
    let filtered: Vec<&str> =
        options.get("filter_stream").unwrap_or_default().split_whitespace().collect();
    let all = cell["outputs"].as_array().into_iter().flatten().filter(|_| options.is_on("output"));
    let mut shown = String::new();
    for output in all.filter(|output| output["name"] != "stderr" || options.is_on("warning")) {
        let Some(text) = output::markdown(output, options.get("output") == Some("asis")) else {
            warnings.push(
                unsupported(
                    "an output that needs a script, or is of an unknown kind, is not shown",
                )
                .hint("make the cell save a picture"),
            );
            continue;
        };
        let lines = text.lines().filter(|line| {
            output["output_type"] != "stream"
                || line.starts_with("```")
                || !filtered.iter().any(|word| line.contains(word))
        });
        let text = lines.collect::<Vec<_>>().join("\n");
        if !text.trim().is_empty() {
            shown += &format!("\n::: {{.cell-output}}\n{text}\n\n:::\n");
        }
    }
    let label = options
        .get("label")
        .filter(|label| LabelKind::of(label).is_some_and(LabelKind::has_caption));
    let caption = options.caption().unwrap_or_default();
    match label {
        _ if shown.is_empty() => {}
        Some(label) => {
            out.insert(&format!("\n::: {{#{label}}}\n{shown}\n{caption}\n\n:::\n"), span.clone())
        }
        None => out.insert(&format!("{shown}\n{caption}\n"), span.clone()),
    }
}

/// Puts in the pictures that were pasted into a cell.
fn with_attachments(text: &Spliced, attachments: &Value) -> Spliced {
    let mut edits = Vec::new();
    for (name, forms) in attachments.as_object().into_iter().flatten() {
        for spelling in
            [name.clone(), name.replace(' ', "%20")].map(|name| format!("attachment:{name}"))
        {
            let places =
                text.text().match_indices(&spelling).map(|(at, found)| at..at + found.len());
            edits.extend(places.filter_map(|place| Some((place, output::picture(forms)?))));
        }
    }
    text.edited(edits)
}

fn yaml(text: &str) -> Option<Head> {
    let length = crate::markdown::front::split(text, &mut Vec::new()).1;
    (length > 0).then_some(Head::Yaml(length))
}

/// A cell of `# Title`, and then `> Description` or lines such as `- order: 2`.
fn listed(text: &str) -> Option<Head> {
    let (heading, rest) = text.split_once('\n').filter(|_| text.starts_with("# "))?;
    let setting = |line: &str| match line.strip_prefix("> ") {
        Some(words) => {
            (!words.contains('[')).then(|| format!("description: {}\n", Value::from(words)))
        }
        None => {
            let (key, _) = line.strip_prefix("- ")?.split_once(": ")?;
            key.chars()
                .all(|c| c.is_ascii_lowercase() || "-_".contains(c))
                .then(|| format!("{}\n", &line[2..]))
        }
    };
    let lines = rest.lines().filter(|line| !line.trim().is_empty());
    let settings: String = lines.map(setting).collect::<Option<_>>()?;
    let is_head = !settings.is_empty()
        && rest.matches("\n> ").count() + usize::from(rest.starts_with("> ")) <= 1;
    is_head.then(|| Head::Listed(heading.len(), format!("---\n{settings}---\n")))
}
