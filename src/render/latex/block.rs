//! Fenced blocks, spans, raw HTML and code. On paper nothing folds, and tabs follow one another.

use itertools::Itertools;

use super::{Mode, Writer, code, text};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::document::{self, Attributes, Block, Form, Html, LabelKind, Node};
use crate::render::columns;

/// The elements of HTML, and the classes of a span, that LaTeX has a command for.
#[rustfmt::skip]
const STYLES: [(&str, &str); 15] = [
    ("sup", "textsuperscript"), ("sub", "textsubscript"), ("kbd", "texttt"), ("code", "texttt"), ("b", "textbf"),
    ("strong", "textbf"), ("i", "emph"), ("em", "emph"), ("mark", "emph"), ("ins", "emph"), ("u", "emph"),
    ("underline", "emph"), ("smallcaps", "textsc"), ("abbr", "mbox"), ("small", "textnormal"),
];

impl<'a> Writer<'a> {
    pub(super) fn block(&mut self, block: &'a Block) -> String {
        let title = block.title.as_ref().map(|title| self.inline(title));
        let (id, body) = (block.attributes.id.as_deref(), self.body(block));
        let body = body.trim_end();
        if block.form == Form::Figure {
            let name = block.label.map(|label| format!("\\textbf{{{}}} ", label.lead()));
            let caption = format!(
                "\\legend{{{}{}{}}}",
                self.anchor(id),
                name.unwrap_or_default(),
                title.unwrap_or_default()
            );
            return match block.attributes.kind() {
                Some(LabelKind::FIGURE) => {
                    format!("\\begin{{exhibit}}\n{body}\n\n{caption}\\end{{exhibit}}\n\n")
                }
                _ => format!("\\medskip{caption}\n{body}\n\n"),
            };
        }
        if let Some(label) = block.label.filter(|label| LabelKind::BLOCKS.contains(&label.kind)) {
            let (name, before) = (label.kind.name.to_lowercase(), label.count - 1);
            let title = title.map_or(String::new(), |title| format!("[{{{title}}}]"));
            let start = format!("\\setcounter{{{name}}}{{{before}}}\n\\begin{{{name}}}{title}");
            let whole = format!("{start}{}\n{body}\n\\end{{{name}}}", self.label(id));
            let names =
                ["the", "theH"].map(|start| format!("\\def\\{start}{name}{{{}}}", label.number()));
            return match label.chapter {
                Some(_) => format!("{{{}\n{whole}}}\n\n", names.concat()),
                None => whole + "\n\n",
            };
        }
        let (anchor, name) = (
            self.anchor(id),
            block.name.filter(|_| title.is_none() || !block.attributes.is_callout()),
        );
        let head = match (block.label, name, title) {
            (Some(label), _, Some(title)) => format!("{} ({title})", label.name(" ")),
            (Some(label), ..) => label.name(" "),
            (_, None, None) => return format!("{anchor}{body}\n\n"),
            (_, Some(name @ "Proof"), Some(title)) => format!("{name} ({title})"),
            (_, name, title) => title.or(name.map(String::from)).unwrap_or_default(),
        };
        let environment = match block.form {
            Form::Tab | Form::Term => "entry",
            _ if name == Some("Proof") => "proof",
            _ => "aside",
        };
        format!("\\begin{{{environment}}}[{{{head}}}]{anchor}\n{body}\n\\end{{{environment}}}\n\n")
    }

    fn body(&mut self, block: &'a Block) -> String {
        let mode = Mode {
            boxed: self.mode.boxed || block.form == Form::Figure || block.columns > 1,
            ..self.mode
        };
        let columns = columns::side_by_side(block, 1.0 - mode.taken);
        if columns == 1 {
            return self.within(mode, &block.body);
        }
        let share = 0.97 / columns as f64;
        let mode = Mode { taken: 1.0 - (1.0 - mode.taken) * share, ..mode };
        let mut row = |row: &'a [Node]| {
            let part = |node| {
                let part = self.within(mode, std::slice::from_ref(node));
                format!("\\begin{{column}}{{{share:.3}}}\n{}\n\\end{{column}}", part.trim_end())
            };
            format!("\\noindent{}\\par\\medskip\n", row.iter().map(part).join("\\hfill"))
        };
        block.body.chunks(columns).map(&mut row).collect()
    }

    pub(super) fn span(&mut self, attributes: &Attributes, inside: &'a [Node]) -> String {
        let (anchor, words) = (self.anchor(attributes.id.as_deref()), self.nodes(inside));
        match STYLES.iter().find(|(class, _)| attributes.has(class)) {
            Some((_, command)) => format!("{anchor}\\{command}{{{words}}}"),
            None => anchor + &words,
        }
    }

    /// If `nodes` start with an element such as `<sup>`, that as LaTeX, and how many nodes it is.
    pub(super) fn element(&mut self, nodes: &'a [Node]) -> Option<(String, usize)> {
        let (name, inside) = crate::render::element(nodes, &STYLES.map(|style| style.0))?;
        Some((format!("\\{}{{{}}}", STYLES[name].1, self.nodes(inside)), inside.len() + 2))
    }

    /// Its pictures, and then its words.
    pub(super) fn raw(&mut self, Html { raw, pictures, .. }: &'a Html, span: &Span) -> String {
        let (html, words) = (raw.html.trim(), raw.text.split_whitespace().map(text).join(" "));
        if ["<br>", "<br/>", "<br />"].contains(&html) {
            return "\\leavevmode\\newline ".into();
        }
        let shown = pictures.iter().flatten().filter(|_| self.setting.is_some()).collect_vec();
        let is_mark = html.starts_with("</") || html.starts_with("<!--") || !raw.ids.is_empty();
        let is_plain =
            if pictures.is_empty() { is_mark && html.matches('<').count() == 1 } else { true };
        if !(is_plain && words.is_empty() && shown.len() == pictures.len()) {
            let kept = if shown.is_empty() { "words" } else { "words and pictures" };
            let message = format!("LaTeX cannot show raw HTML, and has only its {kept}");
            self.warn(
                Diagnostic::new(Code::Printing, span.clone(), message).hint("write it in Markdown"),
            );
        }
        let end = if raw.html.ends_with('\n') { "\n\n" } else { "" };
        let anchors = raw.ids.iter().map(|id| self.anchor(Some(&raw.html[id.clone()]))).join("");
        let shown = shown.into_iter().map(|file| self.picture(file, "", None) + end).join("");
        self.checked(span, anchors + &shown + &words + end)
    }

    pub(super) fn listing(&mut self, listing: &document::Code, span: &Span) -> String {
        let line = |(index, line): (usize, &str)| {
            let number = listing.first.map(|first| format!("\\linenumber{{{}}}", first + index));
            let mark = if listing.is_marked(index + 1) { "\\markedline{}" } else { "" };
            format!(
                "\\codeline{{{mark}{}{}}}\n",
                number.unwrap_or_default(),
                code(line).replace(' ', "\\ ")
            )
        };
        let title = listing.title.as_ref().map(|title| format!("\\codetitle{{{}}}\n", code(title)));
        let (title, lines) =
            (title.unwrap_or_default(), listing.text.lines().enumerate().map(line).join(""));
        self.checked(span, format!("\\begin{{code}}\n{title}{lines}\\end{{code}}\n\n"))
    }
}
