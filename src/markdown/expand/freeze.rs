//! The results that Quarto keeps in `_freeze/`: a page's whole Markdown, as it was after its code ran.
//!
//! They are used only while their hash is that of the page. Each frozen line that the author typed is
//! taken from the page itself, so that an error in it points there.

use std::ops::Range;

use md5::{Digest, Md5};
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::include::normal;
use super::scan::lines;
use super::{Expander, Spliced};
use crate::diagnostic::{Code, Refusal};
use crate::markdown::front;

/// A line of this many bytes is taken to be the same line, however far on it is found.
const TELLING: usize = 30;

impl Expander<'_> {
    /// The page with the results of its `code`. There are none to have if this is `None`, and those
    /// that there are have been refused if it is `Some(None)`.
    pub(super) fn thaw(
        &mut self,
        page: &Spliced,
        code: &[Range<usize>],
    ) -> Option<Option<Spliced>> {
        let path = normal(self.page.path);
        let within = path.strip_prefix(&self.dialect.folder).unwrap_or(&path);
        let stem = within.rsplit_once('.').map_or(within, |(stem, _)| stem);
        let file = format!("{}_freeze/{stem}/execute-results/html.json", self.dialect.folder);
        if !self.files.exists(&file) {
            return None;
        }
        let thawed = self.frozen(&file).and_then(|(frozen, has_scripts)| {
            if has_scripts {
                let refusal =
                    Refusal::input("the scripts that these frozen results need are not added");
                let refusal = refusal
                    .hint("an interactive table or plot will not show; save it as a picture");
                self.diagnostics
                    .push(refusal.at(Code::Unsupported, page.span(code[0].clone())).warning());
            }
            // Pictures are kept beside the results, and Quarto copies them to where the text has them.
            let name = stem.rsplit('/').next().unwrap_or(stem);
            let pictures = (format!("{name}_files/"), format!("/_freeze/{stem}/"));
            self.align(&frozen, page, code, &pictures)
                .ok_or_else(|| stale(&file, "a file that this page includes"))
        });
        let first = page.span(code[0].clone());
        Some(
            thawed
                .map_err(|refusal| self.diagnostics.push(refusal.at(Code::Unsupported, first)))
                .ok(),
        )
    }

    /// The Markdown, and whether Quarto would add anything to the page for it.
    fn frozen(&self, file: &str) -> Result<(String, bool), Refusal> {
        let json: Value = serde_json::from_str(&self.files.source(file)?.text).unwrap_or_default();
        let (hash, markdown) = (json["hash"].as_str().zip(json["result"]["markdown"].as_str()))
            .ok_or_else(|| Refusal::input(format!("{file} does not hold frozen results")))?;
        let has = |key: &&str| json["result"][key].as_object().is_some_and(|all| !all.is_empty());
        // Git may have changed the line ends since.
        let text = &self.page.source.text;
        let spellings = [
            self.files.stored(self.page.path)?,
            text.clone().into(),
            text.replace('\n', "\r\n").into(),
        ];
        let hex = |bytes: &Vec<u8>| {
            Md5::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect::<String>()
        };
        match spellings.iter().any(|bytes| hex(bytes) == hash) {
            true => Ok((markdown.replace("\r\n", "\n"), ["includes", "preserve"].iter().any(has))),
            false => Err(stale(file, "this page")),
        }
    }

    /// `None` if a line that the page includes is missing, since the hash does not cover those.
    fn align(
        &self,
        frozen: &str,
        page: &Spliced,
        code: &[Range<usize>],
        (typed, kept): &(String, String),
    ) -> Option<Spliced> {
        let (text, start) = (page.text(), self.page.start);
        let code_at = |at: usize, line: &str| {
            let next = code.get(code.partition_point(|code| code.end <= at));
            next.filter(|code| code.start <= at + line.len())
        };
        let in_cell =
            |at, line| code_at(at, line).is_some_and(|code| text[code.clone()].contains('\n'));
        let prose: Vec<(usize, &str)> = lines(text, start)
            .filter(|&(at, line)| !line.trim().is_empty() && !in_cell(at, line))
            .collect();
        let mut telling: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
        for (index, (_, line)) in
            prose.iter().enumerate().filter(|(_, (_, line))| line.len() >= TELLING)
        {
            telling.entry(line).or_default().push(index);
        }

        let mut out = page.emptied();
        out.copy(page, 0..start);
        let (mut next, mut done) = (0, start);
        for (_, line) in lines(frozen, front::split(frozen, &mut Vec::new()).1) {
            let is_next = prose.get(next).is_some_and(|&(at, own)| match code_at(at, own) {
                None => own == line,
                Some(code) => !line.is_empty() && line.starts_with(&own[..code.start - at]),
            });
            let further = || telling.get(line)?.iter().copied().find(|&index| index > next);
            let own = if is_next { Some(next) } else { further() }.map(|index| {
                next = index + 1;
                prose[index]
            });
            match own {
                Some((at, own)) => {
                    done = at + own.len();
                    let same = own.bytes().zip(line.bytes()).take_while(|(a, b)| a == b).count();
                    let same = line.floor_char_boundary(same);
                    out.copy(page, at..at + same);
                    out.insert(&format!("{}\n", &line[same..]), page.span(at + same..done));
                }
                None => {
                    let cell = code.get(code.partition_point(|code| code.end <= done));
                    let line = ["](", "src=\""].iter().fold(line.to_owned(), |line, before| {
                        line.replace(&format!("{before}{typed}"), &format!("{before}{kept}"))
                    });
                    out.insert(
                        &format!("{line}\n"),
                        page.span(cell.cloned().unwrap_or(done..done)),
                    );
                }
            }
        }
        let whole = page.span(0..0);
        let present: rustc_hash::FxHashSet<&str> = frozen.lines().map(str::trim).collect();
        let is_lost = |&(at, line): &(usize, &str)| {
            let is_included = whole.through(&page.span(at..at + 1)).is_none();
            is_included && code_at(at, line).is_none() && !present.contains(line.trim())
        };
        (!prose.iter().any(is_lost)).then_some(out)
    }
}

fn stale(file: &str, what: &str) -> Refusal {
    Refusal::input(format!(
        "the results in {file} are stale: {what} has changed since they were made"
    ))
    .hint("render the page again with Quarto")
}
