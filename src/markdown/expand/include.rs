//! Includes: a file, some of its lines, or the part between two anchors.
//!
//! Each dialect finds its own directives, and this carries them out. Whatever stops an include is a
//! error at the line that asked for it.

use super::directive::{Action, Include, LARGEST};
use super::{Expander, Spliced, mdbook, mkdocs, scan};
use crate::diagnostic::{Code, Diagnostic, Refusal};
use crate::markdown::Tool;

const DEEPEST: usize = 32;
/// Includes of empty files add no bytes, and could otherwise multiply without end.
const MOST: usize = 10_000;

impl Expander<'_> {
    /// Carries out the includes of `text`, which is the file at `path`.
    pub(super) fn include(&mut self, text: Spliced, start: usize, path: &str) -> Spliced {
        let mut directives = match self.dialect.tool {
            Tool::MdBook => mdbook::directives(text.text(), start),
            Tool::MkDocs => mkdocs::directives(text.text(), start, self),
            _ => Vec::new(),
        };
        directives.extend(self.native(text.text(), start));
        if directives.is_empty() {
            return text;
        }
        directives.sort_by_key(|(range, _)| range.start);
        let (mut out, mut done) = (text.emptied(), 0);
        for (range, action) in directives {
            if range.start < done {
                continue;
            }
            out.copy(&text, done..range.start);
            done = range.end;
            let (margin, span) = (scan::margin(text.text(), range.start), text.span(range));
            let includes = match action {
                Action::Include(includes) => includes,
                Action::Text(words) => {
                    out.insert(&words, span);
                    continue;
                }
                Action::Refuse(refusal) => {
                    self.diagnostics.push(refusal.at(Code::InvalidInclude, span));
                    continue;
                }
            };
            for (index, include) in includes.iter().enumerate() {
                let part = match self.part(include, path) {
                    Ok(part) => part,
                    Err(refusal) => {
                        self.diagnostics.extend(
                            refusal.map(|refusal| refusal.at(Code::InvalidInclude, span.clone())),
                        );
                        continue;
                    }
                };
                let fence = include.fence.as_ref().map(|_| scan::fence_for(part.text()));
                let before = out.text().len();
                out.insert(&format!("\n{margin}").repeat(index.min(1)), span.clone());
                if let Some((fence, info)) = fence.as_ref().zip(include.fence.as_ref()) {
                    out.insert(&format!("{fence}{info}\n{margin}"), span.clone());
                }
                let mut from = 0;
                let breaks = part.text().trim_end_matches('\n').match_indices('\n');
                for (end, _) in breaks.filter(|_| !margin.is_empty()) {
                    out.copy(&part, std::mem::replace(&mut from, end + 1)..end + 1);
                    out.insert(&margin, span.clone());
                    if out.text().len() > LARGEST {
                        break;
                    }
                }
                out.copy(&part, from..part.text().trim_end_matches('\n').len());
                fence.inspect(|fence| out.insert(&format!("\n{margin}{fence}"), span.clone()));
                if out.text().len() + text.text().len() - done > LARGEST {
                    let message = format!("this makes the page larger than {} MiB", LARGEST >> 20);
                    self.diagnostics.push(
                        Diagnostic::new(Code::InvalidInclude, span.clone(), message)
                            .hint("split the page"),
                    );
                    self.includes = MOST + 1;
                    let whole = std::mem::replace(&mut out, text.emptied());
                    out.copy(&whole, 0..before);
                }
            }
        }
        out.copy(&text, done..text.text().len());
        out
    }

    /// What one include stands for. Once a limit is passed and reported, nothing more is read.
    fn part(&mut self, include: &Include, asker: &str) -> Result<Spliced, Option<Refusal>> {
        self.includes += 1;
        if self.includes > MOST {
            let refusal = Refusal::input(format!("this page has more than {MOST} includes"));
            return Err((self.includes == MOST + 1).then_some(refusal));
        }
        let path = self.find(include, asker);
        let key = (path.clone(), include.part.clone());
        if include.fence.is_none() && (self.open.contains(&key) || self.open.len() > DEEPEST) {
            let circle = self.open.iter().map(|(path, _)| path.as_str()).chain([path.as_str()]);
            let message = match self.open.contains(&key) {
                true => format!("{path} would include itself"),
                false => format!("includes are nested more than {DEEPEST} deep"),
            };
            let hint = format!("the includes run {}", circle.collect::<Vec<_>>().join(" → "));
            return Err(Some(Refusal::input(message).hint(hint)));
        }
        if include.file.contains("://") {
            let refusal = Refusal::input("a build fetches nothing, so this is not included");
            return Err(Some(refusal.hint("save the file in the project")));
        }
        let whole = Spliced::of(&self.files.source(&path).map_err(Some)?);
        let part = self.select(&whole, include, &path).map_err(Some)?;
        if include.fence.is_some() {
            return Ok(part);
        }
        // Quarto starts every path at the page, whichever file it is typed in.
        let asker = if self.dialect.tool == Tool::Quarto { asker } else { &path };
        self.open.push(key);
        let part = self.include(part, 0, asker);
        self.open.pop();
        Ok(part)
    }

    pub(super) fn find(&self, include: &Include, asker: &str) -> String {
        let beside = &asker[..asker.rfind('/').map_or(0, |at| at + 1)];
        let within = |folder: &str| normal(&format!("{folder}/{}", include.file));
        match &include.folders[..] {
            [] if include.file.starts_with('/') => within(&self.dialect.pages),
            [] => within(beside),
            folders => {
                let mut paths = folders.iter().map(|folder| within(folder));
                paths.find(|path| self.files.exists(path)).unwrap_or_else(|| within(&folders[0]))
            }
        }
    }
}

/// The path without `.`, and with `..` only at its start.
pub fn normal(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split('/').filter(|part| !part.is_empty() && *part != ".") {
        match parts.last() {
            Some(&last) if part == ".." && last != ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
