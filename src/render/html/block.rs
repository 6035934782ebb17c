//! Fenced blocks and spans: theorems, callouts, tabs, figures of several parts, and the author's own.
//!
//! Whatever folds is a `<details>`, so that it needs no script and a browser can search it. In a
//! report nothing folds.

use std::fmt::Write;

use itertools::Itertools;

use super::{Escaped, Writer, missing_unit, put};
use crate::document::{Attributes, Block, Content, Form, LabelKind, Medium, Node};
use crate::render::columns::side_by_side;

impl Writer<'_> {
    pub(super) fn block(&mut self, block: &Block) {
        let folds = self.setting.is_interactive();
        match block.form {
            Form::Figure => self.figure_of_parts(block),
            Form::Term => {
                self.wrap(
                    "<dl class=\"terms\"><dt>",
                    block.title.as_deref().unwrap_or_default(),
                    "</dt>",
                );
                self.wrap("<dd>", &block.body, "</dd></dl>\n");
            }
            Form::Tabs if folds => self.tabs(block),
            Form::Folded { is_open } if folds => {
                let head = Some(self.head(block, "")).filter(|head| !head.is_empty());
                let attributes = self.attributes("block", &block.attributes, &["title"]);
                put!(self, "<details{attributes}{}>", if is_open { " open" } else { "" });
                put!(
                    self,
                    "<summary>{}</summary>\n",
                    head.unwrap_or_else(|| format!("<b>{}</b>", self.word("Details")))
                );
                self.body(block, &block.body);
                self.out += "</details>\n";
            }
            _ => self.division(block),
        }
    }

    fn division(&mut self, block: &Block) {
        let head = self.head(block, ".");
        let class = match block.label {
            Some(label) if label.kind.is_statement() => "block statement",
            _ if block.form == Form::Tab => "block panel",
            _ if !head.is_empty() || block.form == Form::Callout => "block",
            _ => "",
        };
        put!(self, "<div{}>\n", self.attributes(class, &block.attributes, &["title"]));
        match &*block.body {
            body if head.is_empty() => self.body(block, body),
            [Node { content: Content::Paragraph(first), .. }, rest @ ..] if block.columns == 1 => {
                self.wrap(&format!("<p><span class=\"head\">{head}</span> "), first, "</p>\n");
                self.nodes(rest);
            }
            body => {
                put!(self, "<p class=\"head\">{head}</p>\n");
                self.body(block, body);
            }
        }
        self.out += "</div>\n";
    }

    /// The words that open a block, with `stop` after them.
    fn head(&mut self, block: &Block, stop: &str) -> String {
        let name = block
            .label
            .map(|label| self.name(label, " "))
            .or(block.name.map(|name| self.word(name)));
        match (name, block.title.as_ref().map(|title| self.html(title))) {
            (_, Some(title)) if title.is_empty() => title,
            (Some(name), Some(title))
                if !block.attributes.is_callout() || block.label.is_some() =>
            {
                format!("<b>{name}</b> ({title}){stop}")
            }
            (_, Some(name)) | (Some(name), None) => {
                let has_stop = name.ends_with(|c| ".?!:".contains(c) || c >= '\u{2e80}');
                format!("<b>{name}{}</b>", if has_stop { "" } else { stop })
            }
            (None, None) => String::new(),
        }
    }

    fn body(&mut self, block: &Block, body: &[Node]) {
        let is_screen = self.setting.is_interactive();
        match if is_screen { block.columns } else { side_by_side(block, 1.0) } {
            1 => self.nodes(body),
            columns => self.wrap(
                &format!("<div class=\"parts\" style=\"--columns:{columns}\">\n"),
                body,
                "</div>\n",
            ),
        }
    }

    fn figure_of_parts(&mut self, block: &Block) {
        let is_figure = block.attributes.kind() == Some(LabelKind::FIGURE);
        let class = if is_figure { "figure whole" } else { "table whole" };
        put!(self, "<figure{}>", self.attributes(class, &block.attributes, &["title"]));
        let caption = self.html(block.title.as_deref().unwrap_or_default());
        if is_figure {
            self.body(block, &block.body);
        }
        self.caption(block.label, &caption, "");
        if !is_figure {
            self.body(block, &block.body);
        }
        self.out += "</figure>\n";
    }

    /// Tabs are `<details>` with one name, of which a browser keeps one open.
    fn tabs(&mut self, set: &Block) {
        fn tab(node: &Node) -> Option<&Block> {
            let Content::Block(block) = &node.content else { return None };
            (block.form == Form::Tab && node.is_for(Medium::Screen)).then_some(block)
        }
        let first = set.body.iter().position(|node| tab(node).is_some()).unwrap_or(set.body.len());
        let active = set
            .body
            .iter()
            .position(|node| tab(node).is_some_and(|tab| tab.attributes.has("active")));
        self.nodes(&set.body[..first]);
        self.tab_sets += 1;
        let name = format!("tabs:{}", self.tab_sets);
        put!(self, "<div{}>\n", self.attributes("tabs", &set.attributes, &[]));
        for (index, node) in set.body.iter().enumerate().skip(first) {
            let Some(tab) = tab(node) else {
                self.node(node);
                continue;
            };
            let open = if index == active.unwrap_or(first) { " open" } else { "" };
            put!(self, "<details name=\"{name}\"{open}><summary>");
            self.nodes(tab.title.as_deref().unwrap_or_default());
            // A link to this id opens the tab.
            put!(self, "</summary><div{}>\n", self.id(tab.attributes.id.as_deref()));
            self.wrap("", &tab.body, "</div></details>\n");
        }
        self.out += "</div>\n";
    }

    /// A span round one link, image or piece of code gives it the attributes.
    pub(super) fn span(&mut self, attributes: &Attributes, inside: &[Node]) {
        let list = self.attributes("", attributes, &[]);
        match inside {
            [Node { content: Content::Code(code), .. }] => {
                put!(self, "<code{list}>{}</code>", Escaped(code))
            }
            [Node { content: Content::Link(_) | Content::Image(_), .. }] => {
                self.attached = list;
                self.nodes(inside);
            }
            _ => self.wrap(&format!("<span{list}>"), inside, "</span>"),
        }
    }

    /// Each with its leading space. `class` comes before the author's own.
    fn attributes(&self, class: &str, attributes: &Attributes, but: &[&str]) -> String {
        let classes = attributes.classes.iter().map(String::as_str);
        let classes = class.split_terminator(' ').chain(classes).join(" ");
        let sizes = ["width", "height"].into_iter().filter_map(|key| {
            let size = attributes.get(key)?;
            Some(format!("{key}:{size}{}", missing_unit(size)))
        });
        let style = sizes.chain(attributes.get("style").map(String::from)).join(";");
        let written = |(key, value): (&str, &str)| format!(" {key}=\"{}\"", Escaped(value));
        let values = [("class", &*classes), ("style", &*style)]
            .map(|pair| (!pair.1.is_empty()).then(|| written(pair)));
        let is_other = |(key, _): &(&str, &str)| {
            !["width", "height", "style"].contains(key) && !but.contains(key)
        };
        let [class, style] = values.map(Option::unwrap_or_default);
        let others = attributes.of_html().filter(is_other).map(written).join("");
        format!("{class}{}{style}{others}", self.id(attributes.id.as_deref()))
    }
}
