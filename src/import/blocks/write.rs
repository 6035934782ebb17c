//! Gives each line the margin that CommonMark needs, and makes `:::` blocks of admonitions, tabs and
//! terms. Only margins are replaced, so every word keeps its true place.

use super::header::Form;
use super::{Kind, Line, Opening, Structure};
use crate::markdown::Edit;

struct Open<'a> {
    opening: &'a Opening,
    /// The length of the margin outside it.
    outside: usize,
}

#[derive(Default)]
struct Writer<'a> {
    open: Vec<Open<'a>>,
    /// What starts a line in all the containers that are open.
    margin: String,
    /// The fence that would close the block of code that is open.
    fence: Option<String>,
    /// Whether a tab has been closed, and its set not yet.
    in_set: bool,
    /// What is to stand before the words of the current line.
    out: String,
}

pub(super) fn write(Structure { lines, rules, end }: &Structure) -> Vec<Edit> {
    let (mut writer, mut edits) = (Writer::default(), Vec::new());
    for line in lines {
        let had_term = writer.has_term();
        writer.start(line);
        let (at, words) = (line.at, &line.words);
        if !(rules.is_python || had_term || writer.has_term()) {
            continue;
        }
        // The fences are written anew, as they may have to be longer.
        let (from, to) = match line.kind {
            Kind::Dropped | Kind::FenceEnd => (line.text.len(), line.text.len()),
            _ => (words.start, words.end),
        };
        if writer.out != line.text[..from] {
            edits.push((at..at + from, writer.out.clone()));
        }
        edits
            .extend((to < line.text.len()).then(|| (at + to..at + line.text.len(), String::new())));
    }
    writer.out.clear();
    if rules.is_python || writer.has_term() {
        writer.close(0, false);
    }
    if !writer.out.is_empty() {
        let is_ended = lines.last().is_some_and(|last| last.at + last.text.len() < *end);
        edits.push((*end..*end, format!("{}{}", if is_ended { "" } else { "\n" }, writer.out)));
    }
    edits
}

impl<'a> Writer<'a> {
    fn has_term(&self) -> bool {
        self.open.iter().any(|open| matches!(open.opening, Opening::Term))
    }

    fn start(&mut self, line: &'a Line) {
        self.out.clear();
        if line.kind == Kind::Lazy {
            self.out += &self.margin[..self.open[line.kept].outside];
            return;
        }
        let is_tab =
            matches!(line.opened.first(), Some(Opening::Block(header)) if header.form == Form::Tab);
        if line.kind != Kind::Blank || line.kept < self.open.len() {
            self.close(line.kept, is_tab || line.kind == Kind::Dropped);
        }
        if line.defines {
            self.blank_line();
        }
        let mut markers = self.margin.clone();
        line.opened.iter().for_each(|opening| self.open(opening, &mut markers));
        self.out += &markers;
        self.out.extend(std::iter::repeat_n(' ', line.indent));
        let words = &line.text[line.words.clone()];
        match (line.kind, line.opened.last()) {
            (_, Some(Opening::Term)) => self.out += "###### ",
            (_, Some(Opening::Block(header))) if header.has_title() => {
                self.out.extend(["###### ", &header.lead])
            }
            (Kind::Fence(needed), _) => {
                let (mark, info) = (&words[..1], words.trim_start_matches(&words[..1]));
                self.out += &mark.repeat(needed - (words.len() - info.len()));
                self.fence = Some(mark.repeat(needed));
            }
            (Kind::FenceEnd, _) => self.out.extend(self.fence.take()),
            _ => {}
        }
    }

    /// `markers` is what the next line that is written starts with.
    fn open(&mut self, opening: &'a Opening, markers: &mut String) {
        self.open.push(Open { opening, outside: self.margin.len() });
        let attributes = match opening {
            Opening::Quote => {
                *markers += "> ";
                return self.margin += "> ";
            }
            Opening::Item(marker, width) => {
                *markers += marker;
                return self.margin.extend(std::iter::repeat_n(' ', *width));
            }
            Opening::Block(header) => &header.attributes,
            Opening::Term => ".defined-term",
        };
        // A fence needs a line of its own, and an item with nothing on its line may not be one.
        if *markers != self.margin {
            self.out.extend([markers, "&#32;\n"]);
            markers.clone_from(&self.margin);
        } else {
            self.blank_line();
        }
        let is_tab = matches!(opening, Opening::Block(header) if header.form != Form::Block);
        if is_tab && !std::mem::take(&mut self.in_set) {
            self.line("::: {.panel-tabset}");
        }
        self.line(&format!("::: {{{attributes}}}"));
    }

    /// Closes all but the first `kept` containers. The set of the last tab may stay open.
    fn close(&mut self, kept: usize, keeps_set: bool) {
        if kept < self.open.len()
            && let Some(fence) = self.fence.take()
        {
            self.line(&fence);
        }
        loop {
            let is_last = self.open.len() <= kept;
            if !(is_last && keeps_set) && std::mem::take(&mut self.in_set) {
                self.end_block();
            }
            let Some(Open { opening, outside }) = self.open.pop_if(|_| !is_last) else { return };
            self.margin.truncate(outside);
            if matches!(opening, Opening::Block(_) | Opening::Term) {
                self.end_block();
                self.in_set =
                    matches!(opening, Opening::Block(header) if header.form != Form::Block);
            }
        }
    }

    /// Until it is masked, the fence is a paragraph, which not every block can interrupt.
    fn end_block(&mut self) {
        self.blank_line();
        self.line(":::");
        self.blank_line();
    }

    fn line(&mut self, words: &str) {
        self.out.extend([&self.margin, words, "\n"]);
    }

    fn blank_line(&mut self) {
        self.out.extend([self.margin.trim_end(), "\n"]);
    }
}
