//! The results that Quarto keeps in `_freeze/`: a page's whole Markdown, as it was after its code ran.
//!
//! It is an error if the page has changed since. Each frozen line that the author typed is taken from
//! the page itself, so that an error in it points there.

use std::ops::Range;

use md5::{Digest, Md5};
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::stale;
use crate::diagnostic::{Code, Diagnostic, Refusal};
use crate::files::shell_word;
use crate::markdown::scan::lines;
use crate::markdown::{Expansion, Spliced, front, look_up, normal};

/// Two equal lines of at least this many bytes are matched, however far apart they are.
const DISTINCTIVE: usize = 30;

/// Pictures are kept beside the results, and Quarto copies them to where the text has them.
pub struct Pictures {
    typed: String,
    kept: String,
}

impl Pictures {
    pub fn moved(&self, text: &str) -> String {
        let Self { typed, kept } = self;
        let moved = |text: String, before: &&str| {
            text.replace(&format!("{before}{typed}"), &format!("{before}{kept}"))
        };
        ["](", "src=\""].iter().fold(text.into(), moved)
    }
}

/// Inserts the frozen results of the page's `code`. Returns false if there are none.
pub fn thaw(page: &mut Expansion, code: &[Range<usize>]) -> bool {
    let path = normal(page.path);
    let stem = path.rsplit_once('.').map_or(&*path, |(stem, _)| stem);
    let file = format!("_freeze/{stem}/execute-results/html.json");
    if !page.files.exists(&file) {
        return false;
    }
    let first = page.span(code[0].clone());
    let unsupported = |message: &str| Diagnostic::new(Code::Unsupported, first.clone(), message);
    let frozen = match read(page, &file) {
        Ok(frozen) => frozen,
        Err(refusal) => {
            page.report(refusal.at(Code::Unsupported, first));
            return true;
        }
    };
    if frozen.has_scripts {
        let hint = "an interactive table or plot will not show; save it as a picture";
        page.report(
            unsupported("the scripts that these frozen results need are not added")
                .hint(hint)
                .warning(),
        );
    }
    let name = stem.rsplit('/').next().unwrap_or(stem);
    let pictures = Pictures { typed: format!("{name}_files/"), kept: format!("/_freeze/{stem}/") };
    let (whole, has_includes) = align(&frozen.markdown, page, code, &pictures);
    let is_pinned = ["execute.freeze", "freeze"]
        .iter()
        .any(|key| look_up(page.metadata(), key) == Some(&Value::Bool(true)));
    let is_current = frozen.is_current && has_includes;
    if !is_current {
        let what = if frozen.is_current { "a file that this page includes" } else { "this page" };
        let message =
            format!("the results in _freeze/ are stale: {what} has changed since they were made");
        page.report(
            unsupported(&message).hint(format!("run `quarto render {}`", shell_word(&path))),
        );
    }
    // With `freeze: true`, a lenient build publishes the page as it was last rendered, as Quarto does.
    match is_current || is_pinned {
        true => page.replace(Some(whole)),
        false => page.step(|page| stale::edits(page, &pictures.moved(&frozen.markdown))),
    }
    true
}

struct Frozen {
    markdown: String,
    /// Whether its hash is the page's.
    is_current: bool,
    /// Whether Quarto would add anything to the page for it.
    has_scripts: bool,
}

fn read(page: &Expansion, file: &str) -> Result<Frozen, Refusal> {
    let json: Value = serde_json::from_str(&page.files.source(file)?.text).unwrap_or_default();
    let (hash, markdown) = (json["hash"].as_str().zip(json["result"]["markdown"].as_str()))
        .ok_or_else(|| Refusal::input(format!("{file} does not hold frozen results")))?;
    let has = |key: &&str| json["result"][key].as_object().is_some_and(|all| !all.is_empty());
    // Git may have changed the line ends since.
    let text = &page.files.source(page.path)?.text;
    let spellings =
        [page.files.stored(page.path)?, text.clone().into(), text.replace('\n', "\r\n").into()];
    let hex = |bytes: &Vec<u8>| {
        Md5::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect::<String>()
    };
    Ok(Frozen {
        markdown: markdown.replace("\r\n", "\n"),
        is_current: spellings.iter().any(|bytes| hex(bytes) == hash),
        has_scripts: ["includes", "preserve"].iter().any(has),
    })
}

/// The frozen page, and whether it has every line that the page includes, which the hash does not cover.
fn align(
    frozen: &str,
    page: &Expansion,
    code: &[Range<usize>],
    pictures: &Pictures,
) -> (Spliced, bool) {
    let (text, start) = (page.text(), page.start);
    let code_at = |at: usize, line: &str| {
        let next = code.get(code.partition_point(|code| code.end <= at));
        next.filter(|code| code.start <= at + line.len())
    };
    let in_cell =
        |at, line| code_at(at, line).is_some_and(|code| text[code.clone()].contains('\n'));
    let prose: Vec<(usize, &str)> = lines(text, start)
        .filter(|&(at, line)| !line.trim().is_empty() && !in_cell(at, line))
        .collect();
    let mut distinctive: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    for (index, (_, line)) in
        prose.iter().enumerate().filter(|(_, (_, line))| line.len() >= DISTINCTIVE)
    {
        distinctive.entry(line).or_default().push(index);
    }

    let mut out = page.spliced().emptied();
    out.copy(page.spliced(), 0..start);
    let (mut next, mut done) = (0, start);
    for (_, line) in lines(frozen, front::split(frozen, &mut Vec::new()).1) {
        let is_next = prose.get(next).is_some_and(|&(at, typed)| match code_at(at, typed) {
            None => typed == line,
            Some(code) => !line.is_empty() && line.starts_with(&typed[..code.start - at]),
        });
        let further = || distinctive.get(line)?.iter().copied().find(|&index| index > next);
        let typed = if is_next { Some(next) } else { further() }.map(|index| {
            next = index + 1;
            prose[index]
        });
        match typed {
            Some((at, typed)) => {
                done = at + typed.len();
                let same = typed.bytes().zip(line.bytes()).take_while(|(a, b)| a == b).count();
                let same = line.floor_char_boundary(same);
                out.copy(page.spliced(), at..at + same);
                out.insert_stored(&format!("{}\n", &line[same..]), page.span(at + same..done));
            }
            None => {
                let cell = code.get(code.partition_point(|code| code.end <= done));
                let line = pictures.moved(line);
                out.insert_stored(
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
    (out, !prose.iter().any(is_lost))
}
