//! References to labels, citations and footnotes.

use std::fmt::Write;
use std::sync::Arc;

use super::{Escaped, Writer, put};
use crate::document::{Citation, Filling, Math, Node, Reference, Work};
use crate::tex::hole;

impl Writer<'_> {
    pub(super) fn reference(&mut self, reference: &Reference) {
        self.anchor(&reference.target, "reference", "", |writer| match &reference.heading {
            Some(heading) => writer.wrap("“", heading, "”"),
            None if reference.short => put!(writer, "{}", reference.label.short("\u{a0}")),
            None => writer.out += &writer.name(reference.label, "\u{a0}"),
        });
    }

    pub(super) fn citation(&mut self, Citation { work, text }: &Citation) {
        match self.bare {
            true => self.nodes(text),
            false => {
                put!(self, "<a class=\"citation\" href=\"#{}\">", Escaped(&work.id()));
                self.bare(|writer| writer.nodes(text));
                self.out += "</a>";
            }
        }
    }

    /// A report has one list, at its end.
    pub(super) fn works(&mut self, works: &[Arc<Work>]) {
        if !self.setting.is_interactive() {
            return;
        }
        self.out += "<div class=\"references\"><ul>\n";
        for work in works {
            put!(self, "<li id=\"{}\">", Escaped(&work.id()));
            self.nodes(&work.entry);
            if let Some(url) = &work.url {
                put!(self, " <a href=\"{0}\">{0}</a>", Escaped(url));
            }
            self.out += "</li>\n";
        }
        self.out += "</ul></div>\n";
    }

    /// A formula's MathML, with the numbers of its lines and its references.
    pub(super) fn mathml(&mut self, Math { formula, fillings, .. }: &Math) {
        if fillings.is_empty() {
            return self.out += &formula.mathml;
        }
        let filled = hole::filled(&formula.mathml, |index| {
            let Some(Filling { id, node }) = fillings.get(index) else { return String::new() };
            format!(
                "<span{}>{}</span>",
                self.id(id.as_deref()),
                self.html(std::slice::from_ref(node))
            )
        });
        self.out += &filled;
    }

    pub(super) fn note_mark(&mut self, number: &str) {
        if !self.bare {
            let id = self.marked_notes.insert(number.into()).then(|| format!("mark:{number}"));
            let note = self.setting.id(&format!("note:{number}"));
            put!(
                self,
                "<sup class=\"mark\"{}><a href=\"#{}\" role=\"doc-noteref\">{number}</a></sup>",
                self.id(id.as_deref()),
                Escaped(&note)
            );
        }
    }

    pub(super) fn note(&mut self, number: &str, inside: &[Node]) {
        let mark = self.setting.id(&format!("mark:{number}"));
        put!(self, "<div class=\"footnote\"{}>", self.id(Some(&format!("note:{number}"))));
        put!(
            self,
            "<a href=\"#{}\" aria-label=\"Back to mark {number}\">{number}</a>",
            Escaped(&mark)
        );
        self.wrap("<div>", inside, "</div></div>\n");
    }
}
