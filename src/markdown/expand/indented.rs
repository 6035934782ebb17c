//! The blocks of Python-Markdown and PyMdown, respelled as `:::` blocks.
//!
//! An admonition or a tab holds whatever is indented four columns further than its first line. Its
//! lines lose those columns, and its title becomes a heading, so that both keep their true places.

use super::foreign::not_carried_out;
use super::header::{Form, Header, header};
use super::scan::{self, lines};
use super::splice::Edit;
use super::{Expander, Spliced};
use crate::diagnostic::Code;
use crate::markdown::Attributes;

const STEP: usize = 4;

struct Open {
    form: Form,
    /// The column of its first line, as typed and as respelled.
    typed: usize,
    margin: usize,
    in_list: bool,
}

#[derive(Default)]
struct Respeller {
    edits: Vec<Edit>,
    open: Vec<Open>,
    /// The fence of the code that the line is in, and how many more columns its lines lose.
    fence: Option<(String, usize)>,
    in_list: bool,
    after_blank: bool,
    /// Whether an indented line would be an option of a `///` block.
    takes_options: bool,
    /// The `///` blocks that are open, and the margin of a tab that has just been closed.
    slashed: Vec<Option<Form>>,
    closed_tab: Option<usize>,
}

impl Expander<'_> {
    pub(super) fn indented(&mut self, text: Spliced) -> Spliced {
        let mut respeller = Respeller { after_blank: true, ..Respeller::default() };
        let mut all = lines(text.text(), self.page.start).peekable();
        while let Some((at, line)) = all.next() {
            let Some(what) = respeller.line(at, line) else { continue };
            let mut end = at + line.len();
            let start = end - line.trim_start().len();
            self.diagnostics
                .push(not_carried_out(&what).at(Code::Unsupported, text.span(start..end)));
            while let Some((at, options)) = all.next_if(|(_, next)| column(next) > column(line)) {
                end = at + options.len();
            }
            respeller.edits.push((start..end, String::new()));
        }
        drop(all);
        let end = text.text().len();
        respeller.close(end, 0, false);
        respeller.end_tabs(end);
        text.edited(respeller.edits)
    }
}

impl Respeller {
    /// Respells a line, or names the directive on it that is not carried out.
    fn line(&mut self, at: usize, line: &str) -> Option<String> {
        let (typed, words) = (column(line), line.trim_start_matches([' ', '\t']));
        if let Some((fence, more)) = &self.fence {
            let is_last =
                words.starts_with(fence) && words.trim_end().trim_matches(['`', '~']).is_empty();
            self.outdent(at, line, STEP * self.open.len() + more);
            self.fence.take_if(|_| is_last);
            return None;
        }
        self.takes_options &= typed >= STEP * (self.open.len() + 1) && words.contains(':');
        if self.takes_options {
            self.option(words);
            self.edits.push((at..at + line.len(), String::new()));
            return None;
        }
        if words.trim().is_empty() {
            self.after_blank = true;
            return None;
        }
        let header = header(words);
        let joins = self.close(at, typed, words.starts_with("=== ") || words.starts_with("===+"));
        let (start, margin) = (at + line.len() - words.len(), typed - STEP * self.open.len());
        let pad = " ".repeat(margin);
        let is_tab = words.trim_start_matches('/').starts_with(" tab ");
        let joins = joins || (is_tab && self.closed_tab.take().is_some());
        self.end_tabs(at);
        let after_blank = std::mem::take(&mut self.after_blank);
        let depth = margin.saturating_sub(self.open.last().map_or(0, |open| open.margin));
        self.in_list = is_item(words) || (self.in_list && (depth > 0 || !after_blank));
        let is_code = depth >= STEP && !self.in_list;

        let fence = fence(words);
        // SuperFences takes a fence at any depth, where CommonMark would see indented code.
        let more = if is_code && fence.is_some() { depth } else { 0 };
        self.outdent(at, line, STEP * self.open.len() + more);
        self.fence = fence.map(|fence| (fence.into(), more));
        if is_code || self.fence.is_some() {
            return None;
        }
        let words = words.trim_end();
        let end = start + words.len();
        if let Some(Header { form, attributes, title, name }) = header {
            let set = match form == Form::Tab && !joins {
                true => format!("::: {{.panel-tabset}}\n{pad}"),
                false => String::new(),
            };
            let opening = format!("\n{pad}{set}::: {{{attributes}}}\n{pad}");
            match title {
                Some(title) if title.is_empty() => {
                    self.edits.push((start..end, opening.replace("}\n", " title=\"\"}\n")))
                }
                Some(title) => self.edits.extend([
                    (start..start + title.start, opening + "###### "),
                    (start + title.end..end, String::new()),
                ]),
                None => self.edits.push((start..end, format!("{opening}###### {name}"))),
            }
            match words.starts_with('/') {
                true => {
                    self.slashed.push(Some(form));
                    self.takes_options = true;
                }
                false => {
                    let in_list = std::mem::take(&mut self.in_list);
                    self.open.push(Open { form, typed, margin, in_list })
                }
            }
            self.after_blank = true;
        } else if words.len() >= 3 && words.bytes().all(|byte| byte == b'/') {
            let form = self.slashed.pop().flatten();
            self.closed_tab = (form == Some(Form::Tab)).then_some(margin);
            self.edits.push((start..end, form.map_or(String::new(), |_| format!("\n{pad}:::"))));
        } else if let Some(name) = words.strip_prefix("///") {
            let name = name.trim_start_matches('/').split('|').next()?.trim();
            self.slashed.push(None);
            return Some(format!("the block `{name}`"));
        } else if let Some(name) = words.strip_prefix("::: ").filter(|name| !name.starts_with('{'))
        {
            return Some(format!("the reference to `{name}` of mkdocstrings"));
        } else if words == "[TOC]" {
            // Every page has its own list of headings.
            self.edits.push((start..end, String::new()));
        } else if words.starts_with('#') {
            self.heading(start, words, depth);
        }
        None
    }

    /// Closes what a line at `column` is outside of. Says whether it continues a set of tabs.
    fn close(&mut self, at: usize, column: usize, is_tab: bool) -> bool {
        let mut joins = false;
        while let Some(open) = self.open.pop_if(|open| column < open.typed + STEP) {
            joins = is_tab && open.form == Form::Tab && column >= open.typed;
            let fences = if open.form == Form::Tab && !joins { 2 } else { 1 };
            let fence = format!("\n\n{}:::\n", " ".repeat(open.margin));
            self.edits.push((at..at, fence.repeat(fences)));
            (self.in_list, self.after_blank) = (open.in_list, true);
        }
        joins
    }

    /// Changes the fence that was last written.
    fn option(&mut self, line: &str) {
        let line = line.to_lowercase();
        let (old, new) = match line.split_once(':').map(|(key, value)| (key, value.trim())) {
            Some(("open", "true")) => ("collapse=true", "collapse=false"),
            Some(("select", "true")) => ("{.tab", "{.tab .active"),
            _ => return,
        };
        if let Some((_, fence)) = self.edits.iter_mut().rfind(|(_, text)| text.contains("::: {")) {
            *fence = fence.replace(old, new);
        }
    }

    /// Ends a set of `///` tabs.
    fn end_tabs(&mut self, at: usize) {
        let fence = |margin| (at..at, format!("\n{}:::\n", " ".repeat(margin)));
        self.edits.extend(self.closed_tab.take().map(fence));
    }

    fn outdent(&mut self, at: usize, line: &str, columns: usize) {
        let indent = scan::indent(line);
        let length =
            (0..indent).find(|&length| column(&line[..length]) >= columns).unwrap_or(indent);
        if length > 0 {
            let left = column(&line[..length]).saturating_sub(columns);
            self.edits.push((at..at + length, " ".repeat(left)));
        }
    }

    /// A heading needs no space after its marks, and its attributes may hold HTML.
    fn heading(&mut self, start: usize, words: &str, depth: usize) {
        let marks = words.len() - words.trim_start_matches('#').len();
        if depth == 0 && marks <= 6 && words[marks..].starts_with(|c: char| !c.is_whitespace()) {
            self.edits.push((start + marks..start + marks, " ".into()));
        }
        let mut braces = words.match_indices(" {").take(16);
        let found = braces.find_map(|(at, _)| Some((at, Attributes::parse(&words[at + 1..])?)));
        if let Some((at, attributes)) = found {
            let unsearched = attributes.is_unsearched().then(|| "data-search-exclude".into());
            let kept: Vec<_> =
                attributes.id.map(|id| format!("#{id}")).into_iter().chain(unsearched).collect();
            let list =
                if kept.is_empty() { String::new() } else { format!(" {{{}}}", kept.join(" ")) };
            self.edits.push((start + at..start + words.len(), list));
        }
    }
}

/// The backticks or tildes with which a line opens a block of code.
fn fence(line: &str) -> Option<&str> {
    let line = if is_item(line) { line.split_once(' ')?.1.trim_start() } else { line };
    let mark = line.chars().next().filter(|mark| "`~".contains(*mark))?;
    let info = line.trim_start_matches(mark);
    Some(&line[..line.len() - info.len()]).filter(|fence| fence.len() >= 3 && !info.contains('`'))
}

/// Whether a line opens an item, a definition or a footnote, all of which hold indented blocks.
fn is_item(line: &str) -> bool {
    let mark = line.split([' ', '\t']).next().unwrap_or("");
    let is_number = mark.len() > 1 && mark.trim_start_matches(|c: char| c.is_ascii_digit()) == ".";
    is_number
        || ["-", "*", "+", ":"].contains(&mark)
        || (mark.starts_with("[^") && mark.ends_with("]:"))
}

/// The width of a line's indentation.
fn column(line: &str) -> usize {
    let indent = line.bytes().take_while(|byte| b" \t".contains(byte));
    indent.fold(
        0,
        |column, byte| if byte == b'\t' { column / STEP * STEP + STEP } else { column + 1 },
    )
}
