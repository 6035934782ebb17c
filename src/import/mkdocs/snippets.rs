//! PyMdown's snippets, which are includes.

use crate::markdown::scan::lines;
use crate::markdown::{Action, Directive, Edit, Expansion, Include, Part};

pub struct Snippets {
    /// Where they are looked for, from the root.
    pub folders: Vec<String>,
    /// Those that end every page.
    pub appended: Vec<String>,
    /// Whether a part of a file loses the indentation that its lines share.
    pub dedents: bool,
}

/// Ends the page with a request for each snippet that every page has.
pub fn append(page: &Expansion, rules: &Snippets) -> Vec<Edit> {
    let end = page.text().len();
    let is_other = |file: &&String| page.find(&snippet(file, rules), page.path) != page.path;
    let files = rules.appended.iter().filter(is_other);
    files.map(|file| (end..end, format!("\n\n--8<-- \"{file}\"\n"))).collect()
}

/// `--8<-- "FILE"`, or a file on each line between two lines `--8<--`.
pub fn directives(text: &str, start: usize, rules: &Snippets, found: &mut Vec<Directive>) {
    let mut all = lines(text, start);
    while let Some((at, line)) = all.next() {
        let (typed, end) = (line.trim_start(), at + line.len());
        let from = end - typed.len();
        let Some(rest) = after_scissors(typed.trim_start_matches(';')) else {
            // A page's own marks are for the pages that include a part of it.
            if ["8<-- [start:", "8<-- [end:"].iter().any(|mark| line.contains(mark)) {
                found.push((at..(end + 1).min(text.len()), Action::Text(String::new())));
            }
            continue;
        };
        let (files, end) = if let Some(escaped) = typed.strip_prefix(';') {
            found.push((from..end, Action::Text(escaped.into())));
            continue;
        } else if rest.starts_with(['"', '\'']) {
            (vec![rest.trim_matches(['"', '\''])], end)
        } else if rest.is_empty() {
            let mut files = Vec::new();
            let last = all.find(|(_, line)| {
                let is_last = after_scissors(line.trim()) == Some("");
                files.extend(Some(line.trim()).filter(|_| !is_last));
                is_last
            });
            let Some((at, line)) = last else { return };
            (files, at + line.len())
        } else if rest.starts_with('[') {
            (Vec::new(), end)
        } else {
            continue;
        };
        let files = files.into_iter().filter(|file| !file.is_empty() && !file.starts_with(';'));
        found.push((from..end, Action::Include(files.map(|file| snippet(file, rules)).collect())));
    }
}

fn after_scissors(line: &str) -> Option<&str> {
    let rest = line.strip_prefix('-')?.trim_start_matches('-').strip_prefix("8<-")?;
    Some(rest.trim_start_matches('-').trim())
}

/// `FILE`, `FILE:SECTION`, or `FILE:FIRST:LAST` with further ranges after commas.
fn snippet(typed: &str, rules: &Snippets) -> Include {
    let (file, part) = match typed.split_once(':').filter(|(_, part)| !part.starts_with("//")) {
        None => (typed, Part::Whole),
        Some((file, part)) => {
            // A number alone runs to the end of the file.
            let open =
                |range: &str| format!("{range}{}", if range.contains(':') { "" } else { ":" });
            let ranges: Vec<String> = part.split(',').map(open).collect();
            (file, Part::lines(&ranges.join(","), ':').unwrap_or(Part::Anchor(part.into())))
        }
    };
    let (folders, dedent) = (rules.folders.clone(), rules.dedents && part != Part::Whole);
    Include { file: file.into(), folders, part, dedent, ..Include::default() }
}
