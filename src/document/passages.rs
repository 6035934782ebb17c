//! A page's tree as the passages that a reader sees, whatever markup they are made of.

use super::{Body, Claim, Content, Grid, Html, Image, Math, Medium, Node, Role, Target, walk};
use crate::claims::{self, Block, Cell, Look, Origin, Passage, Rule, Table};
use crate::diagnostic::Span;
use crate::tex::{MARKS, OPAQUE};

/// The class of a span or block whose numbers are premises or quotations.
const GIVEN: &str = "given";
/// Elements of raw HTML whose text is not prose.
const VERBATIM: [&str; 5] = ["code", "kbd", "samp", "tt", "var"];
/// What smart punctuation makes of what is typed.
const PUNCTUATION: [(char, &str); 7] =
    [('—', "---"), ('–', "--"), ('…', "..."), ('‘', "'"), ('’', "'"), ('“', "\""), ('”', "\"")];

pub struct PassageWriter<'v> {
    passage: Passage,
    visit: &'v mut dyn FnMut(&mut Block),
    /// With none, the words for both media are given, held apart.
    medium: Option<Medium>,
    /// Whether blocks of code and the titles of links are wanted too.
    pub is_exhaustive: bool,
    /// Whether anything so far was for one medium alone.
    pub media_differ: bool,
    is_in_claim: bool,
    /// How many of the [`VERBATIM`] elements are open.
    verbatim: usize,
}

impl<'v> PassageWriter<'v> {
    pub fn new(medium: Option<Medium>, visit: &'v mut dyn FnMut(&mut Block)) -> Self {
        let (passage, is_exhaustive, media_differ, is_in_claim, verbatim) = Default::default();
        Self { passage, visit, medium, is_exhaustive, media_differ, is_in_claim, verbatim }
    }

    /// Gives the visitor each block of a title or a body.
    pub fn write(&mut self, nodes: &[Node], is_heading: bool) {
        self.passage.is_heading = is_heading;
        self.nodes(nodes);
        self.flush();
    }

    fn flush(&mut self) {
        if !self.passage.text.is_empty() || !self.passage.claims.is_empty() {
            let mut block = Block::Passage(std::mem::take(&mut self.passage));
            (self.visit)(&mut block);
            if let Block::Passage(passage) = block {
                self.passage = passage;
            }
        }
        self.passage.clear();
        self.verbatim = 0;
    }

    /// Writes a passage of its own in the middle of another.
    fn aside(&mut self, write: impl FnOnce(&mut Self)) {
        let around = std::mem::take(&mut self.passage);
        self.passage.look = around.look;
        write(self);
        self.flush();
        self.passage = around;
    }

    fn nodes(&mut self, nodes: &[Node]) {
        for node in nodes {
            let Some(only) = node.medium() else {
                self.node(node);
                continue;
            };
            self.media_differ = true;
            let gap = self.medium.is_none().then_some(OPAQUE);
            if self.medium.is_none_or(|medium| medium == only) {
                self.passage.text.extend(gap);
                self.node(node);
                self.passage.text.extend(gap);
            }
        }
    }

    fn node(&mut self, node: &Node) {
        let (outer, span) = (self.passage.look, &node.span);
        let look = &mut self.passage.look;
        look.is_given |= node.classes().iter().any(|class| class == GIVEN);
        look.is_bold |= matches!(node.content, Content::Strong(_));
        if self.verbatim > 0 || matches!(node.content, Content::Code(_) | Content::CodeBlock(_)) {
            look.rule = Some(Rule::Code);
        }
        match &node.content {
            Content::Text(text) | Content::Code(text) => self.text(text, span),
            Content::CodeBlock(block) => {
                self.flush();
                if self.is_exhaustive {
                    let fence =
                        span.text().find('\n').filter(|_| span.text().starts_with(['`', '~']));
                    self.text(
                        &block.text,
                        &span.part(fence.map_or(0, |end| end + 1)..span.text().len()),
                    );
                    self.flush();
                }
            }
            Content::Break => self.passage.text.push('\n'),
            Content::Math(math) => self.math(math, span),
            Content::Html(html) => self.html(html, span),
            Content::Claim(claim) => self.claim(claim),
            Content::Link(link) => {
                self.nodes(&link.text);
                self.tooltip(&link.title, span);
            }
            Content::Image(image) => {
                self.passage.text.push(OPAQUE);
                self.image(image, span);
            }
            Content::Strike(inside) => {
                self.passage.text.push(OPAQUE);
                self.nodes(inside);
                self.passage.text.push(OPAQUE);
            }
            // A class or a style might hide a digit of a claim, as a tag might.
            Content::Span(styled)
                if self.is_in_claim
                    && (styled.0.classes != [GIVEN] || !styled.0.pairs.is_empty()) =>
            {
                self.passage.text.push(OPAQUE);
                self.nodes(&styled.1);
            }
            Content::Brackets(inside) if inside.iter().any(is_generated) => self.nodes(inside),
            // The other brackets hold a claim that has an error of its own.
            Content::Brackets(_) | Content::Task(_) | Content::NoteMark(_) => {
                self.passage.text.push(OPAQUE)
            }
            _ if is_generated(node) => self.passage.text.push(OPAQUE),
            Content::List(list) => {
                self.flush();
                list.items.iter().for_each(|item| self.item(item));
            }
            Content::Grid(grid) => self.table(grid, None, span),
            Content::Figure(figure) if let Body::Grid(grid) = &figure.body => {
                self.flush();
                self.write(&figure.caption, false);
                self.table(grid, figure.id.clone(), span);
            }
            content if node.is_block() => {
                self.flush();
                node.parts(|part| self.write(part, matches!(content, Content::Heading(_))));
                if let Content::Figure(figure) = content
                    && let Body::Image(image) = &figure.body
                {
                    self.image(image, span);
                }
            }
            _ => node.parts(|part| self.nodes(part)),
        }
        self.passage.look = outer;
    }

    /// Follows a text through its source, which differs by escapes, entities, smart punctuation
    /// and the indentation of its lines.
    fn text(&mut self, mut text: &str, span: &Span) {
        let (source, mut at) = (span.text(), 0);
        // A title that was taken from a file's name has no place in the file.
        if source.is_empty() || source == text {
            return if source.is_empty() {
                self.passage.text += text
            } else {
                self.passage.push(text, Origin::Exact(span.clone()))
            };
        }
        // A caption's span starts at its `:`.
        if let Some((mark, _)) = source.split_once(": ").filter(|(mark, _)| {
            ["", "Table"].contains(mark) && !text.starts_with(&source[..mark.len() + 1])
        }) {
            at = mark.len() + 2;
        }
        while let Some(next) = text.chars().next() {
            let rest = &source[at..];
            let entity = rest
                .strip_prefix('&')
                .and_then(|name| name.bytes().take(32).position(|byte| byte == b';'));
            let entity =
                entity.map(|length| &rest[..length + 2]).filter(|entity| !text.starts_with(entity));
            let smart =
                PUNCTUATION.iter().find(|(made, typed)| *made == next && rest.starts_with(typed));
            let same = rest
                .char_indices()
                .zip(text.chars())
                .take_while(|((at, a), b)| a == b && (*a != '&' || *at == 0));
            let (seen, typed) = match (entity.or(smart.map(|(_, typed)| *typed)), same.last()) {
                (Some(typed), _) => (next.len_utf8(), typed.len()),
                (None, Some(((start, last), _))) => {
                    (start + last.len_utf8(), start + last.len_utf8())
                }
                (None, None) if rest.starts_with([' ', '\t', '\n', '>', '\\', '`']) => (0, 1),
                (None, None) => {
                    return self.passage.push(text, Origin::Spelled(span.part(at..source.len())));
                }
            };
            self.passage.push(&text[..seen], Origin::of(&text[..seen], span.part(at..at + typed)));
            (text, at) = (&text[seen..], at + typed);
        }
    }

    fn table(&mut self, grid: &Grid, label: Option<String>, span: &Span) {
        self.flush();
        let mut table = Table { label, ..Table::new(span.clone()) };
        for row in &grid.rows {
            let cells = row.iter().enumerate().map(|(column, nodes)| {
                self.nodes(nodes);
                let (look, passage) = (self.passage.look, std::mem::take(&mut self.passage));
                (self.passage.look, self.verbatim) = (look, 0);
                let span =
                    nodes.first().zip(nodes.last()).map(|(first, last)| first.span.to(&last.span));
                Cell { passage, span, column, columns: 1, rows: 1 }
            });
            table.rows.push(cells.collect());
        }
        (self.visit)(&mut Block::Table(table));
    }

    fn image(&mut self, image: &Image, span: &Span) {
        self.aside(|this| this.nodes(&image.alternative));
        if let Some(description) = &image.description {
            self.aside(|this| this.attribute(description, span));
        }
        self.tooltip(&image.title, span);
    }

    fn tooltip(&mut self, title: &str, span: &Span) {
        if !title.is_empty() {
            self.aside(|this| {
                this.passage.look.rule = Some(Rule::Title);
                this.attribute(title, span);
            });
        }
    }

    fn attribute(&mut self, value: &str, span: &Span) {
        self.passage
            .push(value, span.find(value).map_or(Origin::Spelled(span.clone()), Origin::Exact));
    }

    /// A link to another host that opens an item is the title of a work, in a list of such links.
    fn item(&mut self, item: &[Node]) {
        let is_external = |node: &Node| matches!(&node.content, Content::Link(link) if matches!(link.target, Target::External(_)));
        let (title, rest) = item.split_at(item.first().is_some_and(is_external).into());
        let outer = self.passage.look;
        self.passage.look = Look { rule: Some(Rule::Title), ..outer };
        self.nodes(title);
        self.passage.look = outer;
        self.nodes(rest);
        self.flush();
    }

    fn claim(&mut self, claim: &Claim) {
        let (start, outer) =
            (self.passage.text.len(), std::mem::replace(&mut self.is_in_claim, true));
        match claim.role {
            Role::Value => self.passage.text += &claim.quote().fact.value.grouped(","),
            _ => self.nodes(&claim.text),
        }
        self.is_in_claim = outer;
        self.passage.push_claim(start, checked(claim));
    }

    fn math(&mut self, math: &Math, span: &Span) {
        let gap = if math.formula.display { "\n" } else { "" };
        let tex = math.marked.as_ref().unwrap_or(&math.formula.tex);
        // The TeX between the claims, and that of each claim, by turns.
        let (mut parts, mut rest) = (Vec::new(), span.clone());
        for (index, part) in tex.split(MARKS).enumerate() {
            let claim = math.claims.get(index / 2);
            let (typed, place) = match claim.filter(|_| index % 2 == 1) {
                Some(claim) => (part, claim.text_span.as_ref()),
                None => (
                    part.trim_start_matches([')', '}']).trim_end_matches(['{', '(']).trim(),
                    Some(&rest),
                ),
            };
            let is_inserted =
                index % 2 == 1 && claim.is_some_and(|claim| claim.role == Role::Value);
            let found = place.and_then(|place| place.find(typed));
            let origin =
                (!is_inserted).then(|| found.map_or(Origin::Spelled(span.clone()), Origin::Exact));
            let start = |text: &str| text.as_ptr().addr() - tex.as_ptr().addr();
            parts.push((start(part), start(typed), origin));
            if let Some(claim) = claim
                .filter(|claim| index % 2 == 1 && span.contains(&claim.span) && claim.span != *span)
            {
                rest = span.part(claim.span.range().end - span.range().start..span.text().len());
            }
        }
        self.passage.text += gap;
        self.passage.push_formula(tex, span, math.claims.iter().map(checked).collect(), |range| {
            let (_, start, origin) =
                &parts[parts.partition_point(|(start, ..)| *start <= range.start) - 1];
            let within = range.start.saturating_sub(*start)..range.end.saturating_sub(*start);
            Some((origin.as_ref()?.part(within), false))
        });
        self.passage.text += gap;
    }

    /// A tag takes no room. Within a claim it might hide a digit, and so is something to be seen.
    fn html(&mut self, Html { raw, .. }: &Html, span: &Span) {
        let tag =
            raw.html.trim_start_matches(['<', '/']).split(|c: char| !c.is_alphanumeric()).next();
        let (tag, closes) = (tag.unwrap_or("").to_ascii_lowercase(), raw.html.starts_with("</"));
        match tag.as_str() {
            _ if !raw.text.trim().is_empty() => {
                let (outer, origin) =
                    (self.passage.look, Origin::of(&raw.html, span.part(0..raw.html.len())));
                for (range, is_code) in &raw.words {
                    self.passage.text.push('\n');
                    self.passage.look.rule = is_code.then_some(Rule::Code).or(outer.rule);
                    let words = &raw.html[range.clone()];
                    self.passage.push(words, Origin::of(words, origin.part(range.clone())));
                }
            }
            "sup" | "sub" if closes => self.passage.text.push('}'),
            "sup" => self.passage.text += "^{",
            "sub" => self.passage.text += "_{",
            "br" | "img" => self.passage.text.push(OPAQUE),
            tag if VERBATIM.contains(&tag) => {
                self.verbatim =
                    (self.verbatim + usize::from(!closes)).saturating_sub(closes.into());
            }
            _ => self.passage.text.extend(self.is_in_claim.then_some(OPAQUE)),
        }
    }
}

/// Whether its numerals are ours and not the author's.
fn is_generated(node: &Node) -> bool {
    matches!(node.content, Content::Reference(_) | Content::Citation(_))
}

fn checked(claim: &Claim) -> claims::Claim {
    let values = claim.quotes.iter().map(|quote| (quote.request.clone(), quote.fact.clone()));
    let mut checked =
        claims::Claim::new(claim.role, values.collect(), &claim.typed, claim.span.clone());
    walk(&claim.text, &mut |node| {
        if let Content::Math(math) = &node.content {
            checked.formulas.push(math.formula.tex.clone());
        }
    });
    checked
}
