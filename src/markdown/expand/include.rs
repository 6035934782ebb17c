//! Includes: a file, some of its lines, or the part between two anchors.
//!
//! Each dialect finds its own directives, and this carries them out. Whatever stops an include is a
//! error at the line that asked for it.

use super::directive::{Action, Directive, Include, LARGEST, Part};
use super::{Expansion, Spliced, scan};
use crate::diagnostic::{Code, Diagnostic, Refusal};

const DEEPEST: usize = 32;
/// Includes of empty files add no bytes, and could otherwise multiply without end.
const MOST: usize = 10_000;

/// How another tool's includes differ from ours.
#[derive(Default, Clone, Copy)]
pub struct IncludeRules {
    /// Whether `{{< include >}}` works in code too.
    pub in_code: bool,
    /// Whether every path starts at the page, whichever file it is typed in.
    pub from_page: bool,
    /// Whether an included page keeps its front matter.
    pub keeps_front_matter: bool,
    /// Whether the lines that mark anchors go from a whole file too.
    pub drops_marks: bool,
    /// Whether an anchor that never ends runs to the end of its file.
    pub open_anchors: bool,
}

/// Finds a tool's own directives in a text, from an offset on.
type Find<'a> = &'a dyn Fn(&Expansion, &Spliced, usize) -> Vec<Directive>;

pub(super) struct Includer<'a> {
    pub page: &'a Expansion<'a>,
    pub rules: IncludeRules,
    find: Find<'a>,
    /// The includes that are being carried out, one within another.
    open: Vec<(String, Part)>,
    /// How many there have been.
    includes: usize,
}

impl Expansion<'_> {
    /// Carries out our own includes, and the directives that `find` gives.
    pub fn include(&mut self, rules: IncludeRules, find: Find) {
        let open = vec![(self.path.into(), Part::Whole)];
        let mut includer = Includer { page: self, rules, find, open, includes: 0 };
        let text = includer.include(&self.spliced, self.start, self.path);
        self.replace(text);
        self.step(super::comments::close);
    }

    /// The path of the file that an include in `asker` names.
    pub fn find(&self, include: &Include, asker: &str) -> String {
        let beside = &asker[..asker.rfind('/').map_or(0, |at| at + 1)];
        let within = |folder: &str| normal(&format!("{folder}/{}", include.file));
        match &include.folders[..] {
            [] if include.file.starts_with('/') => within(&self.files.among_pages("")),
            [] => within(beside),
            folders => {
                let mut paths = folders.iter().map(|folder| within(folder));
                paths.find(|path| self.files.exists(path)).unwrap_or_else(|| within(&folders[0]))
            }
        }
    }
}

impl Includer<'_> {
    /// Carries out the includes of `text`, which is the file at `path`, if it has any.
    fn include(&mut self, text: &Spliced, start: usize, path: &str) -> Option<Spliced> {
        let mut directives = (self.find)(self.page, text, start);
        directives.extend(self.native(text.text(), start));
        if directives.is_empty() {
            return None;
        }
        directives.sort_by_key(|(range, _)| range.start);
        let (mut out, mut done) = (text.emptied(), 0);
        for (range, action) in directives {
            if range.start < done {
                continue;
            }
            out.copy(text, done..range.start);
            done = range.end;
            let (margin, span) = (scan::margin(text.text(), range.start), text.span(range.clone()));
            let includes = match action {
                Action::Include(includes) => includes,
                Action::Text(words) => {
                    out.insert(&words, span);
                    continue;
                }
                Action::Keep => {
                    out.copy(text, range);
                    continue;
                }
                Action::Refuse(refusal) => {
                    self.page.report(refusal.at(Code::InvalidInclude, span));
                    continue;
                }
            };
            for (index, include) in includes.iter().enumerate() {
                let part = match self.part(include, path) {
                    Ok(part) => part,
                    Err(refusal) => {
                        if let Some(refusal) = refusal {
                            self.page.report(refusal.at(Code::InvalidInclude, span.clone()));
                        }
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
                    self.page.report(
                        Diagnostic::new(Code::InvalidInclude, span.clone(), message)
                            .hint("split the page"),
                    );
                    self.includes = MOST + 1;
                    let whole = std::mem::replace(&mut out, text.emptied());
                    out.copy(&whole, 0..before);
                }
            }
        }
        out.copy(text, done..text.text().len());
        Some(out)
    }

    /// What one include stands for. Once a limit is passed and reported, nothing more is read.
    fn part(&mut self, include: &Include, asker: &str) -> Result<Spliced, Option<Refusal>> {
        self.includes += 1;
        if self.includes > MOST {
            let refusal = Refusal::input(format!("this page has more than {MOST} includes"));
            return Err((self.includes == MOST + 1).then_some(refusal));
        }
        let path = self.page.find(include, asker);
        let key = (path.clone(), include.part.clone());
        if include.fence.is_none() && (self.open.contains(&key) || self.open.len() > DEEPEST) {
            let circle = self.open.iter().map(|(path, _)| path.as_str()).chain([path.as_str()]);
            let message = match self.open.contains(&key) {
                true => format!("{path} would include itself"),
                false => format!("includes are nested more than {DEEPEST} deep"),
            };
            let hint =
                format!("the chain of includes is {}", circle.collect::<Vec<_>>().join(" → "));
            return Err(Some(Refusal::input(message).hint(hint)));
        }
        if include.file.contains("://") {
            let refusal = Refusal::input("a URL cannot be included");
            return Err(Some(refusal.hint("save the file in the project")));
        }
        let whole = Spliced::of(&self.page.files.source(&path).map_err(Some)?);
        let part = self.select(&whole, include, &path).map_err(Some)?;
        if include.fence.is_some() {
            return Ok(part);
        }
        let asker = if self.rules.from_page { asker } else { &path };
        self.open.push(key);
        let part = self.include(&part, 0, asker).unwrap_or(part);
        self.open.pop();
        Ok(part)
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
