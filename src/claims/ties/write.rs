//! Adds lines to `claims.toml` in their sorted places, and changes no line that it has.

use std::sync::Arc;

use itertools::Itertools;

use super::{FILE, FORMAT, Ties, normalize};
use crate::diagnostic::{Code, Diagnostic, Source, Span};

/// A new line.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tie {
    pub path: String,
    pub table: String,
    pub key: String,
    pub queries: Vec<String>,
}

/// The text of the file with these ties as well. A cell that has a line keeps it.
pub fn with_ties(old: Option<Arc<Source>>, new: &[Tie]) -> Result<String, Diagnostic> {
    let comment = "# The query of each cell of a typed table. `walecki check` compares them.";
    let source =
        old.unwrap_or_else(|| Source::new(FILE, format!("{comment}\nformat = {FORMAT}\n")).into());
    let (text, ties) = (&source.text, Ties::read(&source)?);
    let quoted = |text: &str| serde_json::Value::from(text).to_string();
    // The comments above a line stay with it.
    let above = |span: &Span| {
        let before = &text[..text[..span.range().start].rfind('\n').map_or(0, |end| end + 1)];
        let lines = before.split_inclusive('\n').rev();
        let comments = lines.take_while(|line| line.trim_start().starts_with('#'));
        before.len() - comments.map(str::len).sum::<usize>()
    };
    let mut sections = Vec::new();
    for (path, (_, tables)) in &ties.0 {
        sections.extend(tables.iter().map(|(name, table)| ((path, name), table)));
    }
    let line = |tie: &Tie| match tie.queries.iter().map(|query| quoted(query)).join(", ") {
        query if tie.queries.len() == 1 => format!("{} = {query}\n", quoted(&tie.key)),
        queries => format!("{} = [{queries}]\n", quoted(&tie.key)),
    };
    let mut insertions = Vec::new();
    for (name, lines) in &new.iter().sorted().chunk_by(|tie| (&tie.path, &tie.table)) {
        let Some((_, section)) = sections.iter().find(|(other, _)| *other == name) else {
            let body =
                format!("[{}.{}]\n{}", quoted(name.0), quoted(name.1), lines.map(line).join(""));
            insertions.push(match sections.iter().find(|(other, _)| *other > name) {
                Some((_, next)) => (above(&next.span), 1, body + "\n"),
                None => (text.len(), 1, format!("\n{body}")),
            });
            continue;
        };
        let spans = sections.iter().map(|(_, other)| &other.span);
        let later = spans.filter(|span| span.range().start > section.span.range().start);
        let end = text[..later.map(above).min().unwrap_or(text.len())].trim_end().len();
        for tie in lines.filter(|tie| !section.cells.contains_key(&normalize(&tie.key))) {
            let next = section.cells.iter().find(|(key, _)| **key > tie.key);
            insertions.push(next.map_or_else(
                || (end, 0, format!("\n{}", line(tie).trim_end())),
                |(_, (span, _))| (above(span), 0, line(tie)),
            ));
        }
    }
    let (mut written, mut done) = (String::new(), 0);
    for (at, _, more) in insertions.into_iter().sorted_by_key(|(at, rank, _)| (*at, *rank)) {
        written.extend([&text[done..at], &more]);
        done = at;
    }
    written += &text[done..];
    // In an inline table, or under dotted keys, a new line would not be where it was meant to be.
    let again = Ties::read(&Source::new(FILE, written.clone()).into()).unwrap_or_default();
    let find =
        |tie: &Tie| again.0.get(&tie.path)?.1.get(&tie.table)?.cells.get(&normalize(&tie.key));
    if new.iter().all(|tie| find(tie).is_some()) {
        return Ok(written);
    }
    let message = "cannot add lines to this file, because it uses inline tables or dotted keys";
    Err(Diagnostic::in_file(Code::InvalidTie, &source.name, message)
        .hint(r#"give each table its own section, such as `["paper/main.tex"."tab:results"]`"#))
}
