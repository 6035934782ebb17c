//! Normalizes Pandoc's syntax to CommonMark, and reports its unsupported tables.

use itertools::Itertools;

use crate::markdown::scan::lines;
use crate::markdown::{Edit, Expansion, Spliced};

/// Commands of LaTeX that stand on a line of their own, and do nothing to a web page.
const FOR_PRINT: [&str; 8] = [
    r"\newpage",
    r"\pagebreak",
    r"\clearpage",
    r"\noindent",
    r"\bigskip",
    r"\medskip",
    r"\smallskip",
    r"\vfill",
];

/// Drops the commands for print, and shows Pandoc's own tables as code.
pub fn tables(page: &Expansion) -> Vec<Edit> {
    let (text, start) = (page.text(), page.start);
    let is_grid_rule = |line: &str| {
        line.len() > 4 && line.starts_with('+') && line.bytes().all(|byte| b"+-=:".contains(&byte))
    };
    let is_simple_rule = |line: &str| {
        line.starts_with("---") && line.contains("- ") && line.bytes().all(|b| b"- ".contains(&b))
    };
    let is_due =
        |line: &str| FOR_PRINT.contains(&line) || is_grid_rule(line) || is_simple_rule(line);
    if !lines(text, start).any(|(_, line)| is_due(line.trim())) {
        return Vec::new();
    }
    let prose = page.without_code();
    let (mut edits, mut all) = (Vec::new(), lines(prose, start).peekable());
    while let Some((at, line)) = all.next() {
        let mut end = at + line.len();
        if FOR_PRINT.contains(&line.trim()) {
            edits.push((at..end, String::new()));
        } else if is_due(line.trim()) {
            // With no row under it, a line of dashes is a rule across the page.
            let has_row = all.peek().is_some_and(|(_, next)| !next.trim().is_empty());
            if !(is_grid_rule(line.trim()) || (line.contains("-- ") && has_row)) {
                continue;
            }
            let error =
                page.unsupported(at..end, "Pandoc's grid and simple tables are not supported");
            page.report(
                error.hint(
                    "write it with a `|` between cells, and a line `|---|` under the first row",
                ),
            );
            // As code, its columns at least stay in line.
            while let Some((at, line)) = all.next_if(|(_, line)| !line.trim().is_empty()) {
                end = at + line.len();
            }
            let first = text[..at].rfind("\n\n").map_or(start, |blank| blank + 2).max(start);
            edits.extend([(first..first, "~~~~\n".into()), (end..end, "\n~~~~".into())]);
        }
    }
    edits
}

/// A backslash before a space keeps the line from breaking there.
pub fn hard_spaces(page: &Expansion) -> Vec<Edit> {
    let prose = if page.has("\\ ") { page.prose() } else { "" };
    prose.match_indices("\\ ").map(|(at, _)| (at..at + 2, "&nbsp;".into())).collect()
}

/// In a paragraph whose every line starts with its only `|`, the lines and their indents are kept.
pub fn verses(page: &Expansion) -> Vec<Edit> {
    let start = page.start;
    let breaks = |text: &str| {
        let mut found = Vec::new();
        for (_, paragraph) in &lines(text, start).chunk_by(|(_, line)| line.trim().is_empty()) {
            let paragraph = paragraph.collect_vec();
            if paragraph.iter().all(|(_, line)| line.starts_with("| ") && !line[1..].contains('|'))
            {
                for (at, line) in paragraph {
                    let indent = line[2..].len() - line[2..].trim_start_matches(' ').len();
                    let end = at + line.len();
                    found.extend([
                        (at..at + 2 + indent, "\u{a0}".repeat(indent)),
                        (end..end, "  ".into()),
                    ]);
                }
            }
        }
        found
    };
    if !page.text().contains("\n| ") || breaks(page.text()).is_empty() {
        return Vec::new();
    }
    breaks(page.without_code())
}

/// Pandoc's `^[A note.]` becomes a mark, and its text moves to the end of the page.
pub fn inline_notes(page: &Expansion) -> Option<Spliced> {
    let (spliced, prose) = page.has("^[").then(|| (page.spliced(), page.prose()))?;
    let (mut out, mut notes, mut done) = (spliced.emptied(), spliced.emptied(), 0);
    for (at, _) in prose.match_indices("^[") {
        let mut depth = 0;
        let length = prose[at + 1..].bytes().take_while(|&byte| byte != 0).position(|byte| {
            depth += i32::from(byte == b'[') - i32::from(byte == b']');
            depth == 0
        });
        let Some(end) = length.map(|length| at + 1 + length).filter(|_| at >= done) else {
            continue;
        };
        let span = spliced.span(at..end + 1);
        out.copy(spliced, done..at);
        out.insert(&format!("[^inline.{at}]"), span.clone());
        notes.insert(&format!("\n\n[^inline.{at}]: "), span);
        notes.copy(spliced, at + 2..end);
        done = end + 1;
    }
    out.copy(spliced, done..spliced.text().len());
    out.copy(&notes, 0..notes.text().len());
    Some(out)
}

/// A caption may stand above its table, or right under it. It is put below, after a blank line.
pub fn captions(page: &Expansion) -> Option<Spliced> {
    let (spliced, start) = (page.spliced(), page.start);
    let is_caption = |line: &str| line.starts_with(": ") || line.starts_with("Table: ");
    if !lines(spliced.text(), start).any(|(_, line)| is_caption(line)) {
        return None;
    }
    let prose = page.without_code();
    let all = lines(prose, start).collect_vec();
    let is_row = |index: usize| all.get(index).is_some_and(|(_, line)| line.starts_with('|'));
    let is_blank = |index: usize| all.get(index).is_none_or(|(_, line)| line.trim().is_empty());
    let (mut out, mut done) = (spliced.emptied(), 0);
    for (index, &(at, line)) in all.iter().enumerate().filter(|(_, (_, line))| is_caption(line)) {
        let (caption, above) = (at..at + line.len(), index.wrapping_sub(1));
        let span = spliced.span(caption.clone());
        if is_row(above) {
            out.copy(spliced, std::mem::replace(&mut done, at)..at);
            out.insert("\n", span);
        } else if is_blank(above)
            && !is_row(index.wrapping_sub(2))
            && is_blank(index + 1)
            && is_row(index + 2)
        {
            let (last, row) =
                all[(index + 2..).take_while(|&row| is_row(row)).last().unwrap_or(index)];
            out.copy(spliced, done..at);
            done = last + row.len();
            out.copy(spliced, caption.end..done);
            out.insert("\n\n", span);
            out.copy(spliced, caption);
        }
    }
    out.copy(spliced, done..spliced.text().len());
    Some(out)
}
