//! Nodes as the sections that search finds, each with the text that a reader sees of it.

use std::collections::BTreeSet;

use super::raw::{RawReader, is_hiding_style};
use crate::catalog::Value;
use crate::document::{Attributes, Block, Body, Cell, Content, Figure, Form, Grid, Label};
use crate::document::{Math, Medium, Node, Role, Table};
use crate::tex::hole;

/// Ends a paragraph, an item or a row.
const END_OF_LINE: char = '\t';
/// A longer section is cut, so that no hit costs much to show.
const LONGEST: usize = 4000;
const BETWEEN_CELLS: &str = " | ";

/// What follows a heading, or something with a number, such as a theorem or a figure.
#[derive(Default, Clone)]
pub struct Section {
    pub id: String,
    pub heading: String,
    pub text: String,
}

/// Reads one page. The first section is the one that has no heading.
#[derive(Default)]
pub struct TextReader {
    /// The section that is being read is in its place, but its text is apart.
    sections: Vec<Section>,
    current: usize,
    text: String,
    raw: RawReader,
    /// The places of the sections that are left out.
    unsearched: BTreeSet<usize>,
}

/// A title, a heading or a label, as text.
pub fn line(nodes: &[Node]) -> String {
    let mut reader = TextReader::default();
    reader.nodes(unsearched(nodes).unwrap_or(nodes));
    reader.text.trim().replace([END_OF_LINE, '\n'], " ")
}

/// The words of a heading, if it keeps its section out of the search.
fn unsearched(heading: &[Node]) -> Option<&[Node]> {
    match heading {
        [Node { content: Content::Span(span), .. }] if span.0.is_unsearched() => Some(&span.1),
        _ => None,
    }
}

impl TextReader {
    pub fn new() -> Self {
        let sections = vec![Section::default()];
        Self { sections, text: String::with_capacity(LONGEST), ..Self::default() }
    }

    pub fn finish(mut self) -> Vec<Section> {
        self.switch_to(0);
        let mut sections = Vec::with_capacity(self.sections.len());
        for (place, section) in self.sections.into_iter().enumerate() {
            match section.text.len() {
                _ if self.unsearched.contains(&place) => {
                    sections.extend((place == 0).then(Section::default))
                }
                ..=LONGEST => sections.push(section),
                _ => sections.extend(pieces(&section.text).map(|text| Section {
                    id: section.id.clone(),
                    heading: section.heading.clone(),
                    text: text.into(),
                })),
            }
        }
        sections
    }

    /// Starts a section, and gives the place of the one that it interrupts.
    pub fn open(&mut self, id: &str, heading: String) -> usize {
        self.sections.push(Section { id: id.into(), heading, text: String::new() });
        self.switch_to(self.sections.len() - 1)
    }

    /// Leaves out the section that is being read, if its heading asks for that.
    pub fn exclude_if_marked(&mut self, heading: &[Node]) {
        self.unsearched.extend(unsearched(heading).map(|_| self.current));
    }

    fn switch_to(&mut self, section: usize) -> usize {
        let (all, more) = (&mut self.sections[self.current].text, self.text.trim_ascii());
        all.extend((!all.is_empty() && !more.is_empty()).then_some(END_OF_LINE));
        *all += more;
        self.text.clear();
        std::mem::replace(&mut self.current, section)
    }

    pub fn words(&mut self, words: &str) {
        self.text += words;
    }

    pub fn end_line(&mut self) {
        if !self.text.ends_with(END_OF_LINE) {
            self.text.push(END_OF_LINE);
        }
    }

    pub fn lines(&mut self, nodes: &[Node]) {
        self.end_line();
        self.nodes(nodes);
        self.end_line();
    }

    pub fn value(&mut self, value: &Value) {
        self.text += &value.grouped(",");
    }

    fn nodes(&mut self, nodes: &[Node]) {
        nodes.iter().for_each(|node| self.node(node));
    }

    fn node(&mut self, node: &Node) {
        if self.raw.is_hiding() && node.is_block() && !matches!(node.content, Content::Html(_)) {
            self.raw.before("div");
        }
        match &node.content {
            _ if !node.is_for(Medium::Screen) => {}
            Content::Html(html) => self.raw.read(&html.raw.html, &mut self.text),
            // The tag that ends what is hidden may stand anywhere.
            _ if self.raw.is_hiding() => node.parts(|part| self.nodes(part)),
            Content::Text(words) | Content::Code(words) => self.text += words,
            Content::Math(math) => self.math(math),
            Content::Break | Content::Image(_) | Content::Strike(_) => self.text.push(' '),
            Content::Claim(claim) if claim.role == Role::Value => {
                self.value(&claim.quote().fact.value)
            }
            Content::Reference(reference) => match &reference.heading {
                Some(heading) => self.nodes(heading),
                None if reference.short => self.text += &reference.label.short(" "),
                None => self.text += &reference.label.name(" "),
            },
            Content::Heading(heading) => {
                self.open(&heading.id, line(&heading.text));
                self.exclude_if_marked(&heading.text);
            }
            Content::CodeBlock(code) => {
                for text in code.title.iter().chain([&code.text]) {
                    self.end_line();
                    self.text += text;
                }
                self.end_line();
            }
            Content::Grid(grid) => self.grid(grid),
            Content::Figure(figure) => self.figure(figure),
            Content::Span(span) if is_hidden(&span.0) => {}
            Content::Block(block) if is_hidden(&block.attributes) => {}
            Content::Block(block) => self.block(block),
            Content::Note(note) => {
                self.open(&format!("note:{}", note.0), format!("Note {}", note.0));
                self.nodes(&note.1);
            }
            Content::Works(works) => works.iter().for_each(|work| self.lines(&work.entry)),
            _ if node.is_block() => node.parts(|part| self.lines(part)),
            _ => node.parts(|part| self.nodes(part)),
        }
    }

    fn math(&mut self, Math { formula, fillings, label, .. }: &Math) {
        let fill = |at: usize| {
            let filling = fillings.get(at).map(|filling| std::slice::from_ref(&filling.node));
            format!(" {} ", line(filling.unwrap_or_default()))
        };
        let gap = if formula.display { " " } else { "" };
        let linear = formula.linear();
        let linear = if fillings.is_empty() { linear } else { hole::filled(&linear, fill) };
        self.text.extend([gap, &linear, gap]);
        self.text.extend(label.map(|label| format!("({}) ", label.number())));
    }

    /// What has a number is a section of its own, after which the one round it goes on.
    fn apart(&mut self, id: Option<&str>, heading: Option<String>, read: impl FnOnce(&mut Self)) {
        let outer = id.zip(heading).map(|(id, heading)| self.open(id, heading));
        if outer.is_some_and(|outer| self.unsearched.contains(&outer)) {
            self.unsearched.insert(self.current);
        }
        read(self);
        outer.map(|outer| self.switch_to(outer));
    }

    fn block(&mut self, block: &Block) {
        let (id, title) = (block.attributes.id.as_deref(), block.title.as_deref());
        let heading = match (block.label.map(name), title) {
            (Some(name), Some(title)) if block.form != Form::Figure => {
                Some(format!("{name} ({})", line(title)))
            }
            (name, _) => name,
        };
        let is_in_heading = heading.is_some() && block.form != Form::Figure;
        self.apart(id, heading, |reader| {
            match title {
                _ if is_in_heading => {}
                Some(title) => reader.lines(title),
                None => reader.text.extend([" ", block.name.unwrap_or_default()]),
            }
            reader.lines(&block.body);
        });
    }

    fn figure(&mut self, figure: &Figure) {
        self.apart(figure.id.as_deref(), figure.label.map(name), |reader| {
            reader.lines(&figure.caption);
            match &figure.body {
                Body::Grid(grid) => reader.grid(grid),
                Body::Table(_, table, _) => reader.table(table, usize::MAX),
                Body::Image(_) | Body::Drawing(..) => {}
            }
        });
    }

    fn grid(&mut self, grid: &Grid) {
        grid.rows.iter().for_each(|row| self.row(row, |reader, cell| reader.nodes(cell)));
    }

    /// The first `most` rows of a result's table.
    pub fn table(&mut self, table: &Table, most: usize) {
        self.row(&table.columns, |reader, heading| reader.words(&heading.name));
        for row in table.rows.iter().take(most) {
            self.row(&table.columns, |reader, heading| {
                match &row[heading.column] {
                    Cell { formula: Some(formula), .. } => reader.words(&formula.linear()),
                    cell => reader.value(&cell.value),
                }
                if let Some(deviation) = Cell::deviation(row, heading) {
                    reader.words(" ± ");
                    reader.value(deviation);
                }
            });
        }
    }

    fn row<T>(&mut self, cells: &[T], read: impl Fn(&mut Self, &T)) {
        for (at, cell) in cells.iter().enumerate() {
            match at {
                0 => self.end_line(),
                _ => self.text += BETWEEN_CELLS,
            }
            read(self, cell);
        }
        self.end_line();
    }
}

fn name(label: Label) -> String {
    label.name(" ")
}

fn is_hidden(attributes: &Attributes) -> bool {
    attributes.has("hidden")
        || attributes.is_unsearched()
        || attributes.get("style").is_some_and(is_hiding_style)
}

/// Cuts between lines, or failing that between words.
fn pieces(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let most = &text[..text.floor_char_boundary(LONGEST)];
        let late = |gap| most.rfind(gap).filter(|&at| at > LONGEST / 2 && most.len() < text.len());
        let (piece, rest) =
            text.split_at(late(END_OF_LINE).or_else(|| late(' ')).unwrap_or(most.len()));
        text = rest.trim_ascii_start();
        Some(piece).filter(|piece| !piece.is_empty())
    })
}
