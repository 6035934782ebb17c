//! A finding, resolved for printing: its texts are nodes, and its links are queries.

mod cache;
mod linear;
mod table;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

pub use cache::{Cache, Outcome};
pub use linear::{linear_markdown, linear_text};
pub use table::{Cell, Table};

use super::{Content, Node, Nodes, Quote, Target, resolve};
use crate::catalog::{
    Catalog, Fact, Files, Finding, Format, Level, Query, Refusal, Request, Selection, Uses,
};
use crate::diagnostic::{Diagnostic, Offsets, Source, Span};
use crate::files::Input;
use crate::markdown;
use crate::number::Style;
use crate::scene::{Link, Scene};
use crate::tex::Typesetter;

/// What a page may say of any result that it names. It holds no value.
pub struct Summary {
    pub query: Query,
    pub title: Nodes,
    /// The results that it was worked out from.
    pub sources: Vec<Query>,
    pub inputs: Vec<Input>,
    pub level: Level,
    /// The weakest evidence in its table.
    pub table_level: Level,
}

pub struct Computed {
    pub summary: Arc<Summary>,
    pub finding: Finding,
    pub statement: Nodes,
    pub method: Nodes,
    pub credit: Nodes,
    /// The label of each of the finding's facts.
    pub labels: Vec<Arc<Nodes>>,
    pub table: Option<Arc<Table>>,
    pub drawings: Vec<Arc<Drawing>>,
    /// The formats other than pictures in which a site offers it.
    pub downloads: Vec<Format>,
}

impl std::ops::Deref for Computed {
    type Target = Summary;

    fn deref(&self) -> &Summary {
        &self.summary
    }
}

impl Summary {
    /// The weakest evidence in its figures, which may draw on the table as well as the value. One
    /// of a verified object draws what the checker saw, and not the table's own sums about it.
    pub fn drawing_level(&self) -> Level {
        match (self.level, self.table_level) {
            (Level::Verified, table) if table >= Level::Computed => Level::Verified,
            (main, table) => main.min(table),
        }
    }
}

/// One of a result's figures.
pub struct Drawing {
    pub name: &'static str,
    /// The one block of it that this is.
    pub block: Option<usize>,
    /// That of its numbers, if it is a chart.
    pub style: Style,
    pub scene: Arc<Scene>,
    /// The results that parts of it lead to.
    pub links: BTreeMap<Link, Query>,
    /// The formats in which a site offers it.
    pub formats: Vec<Format>,
    /// Its markup if it has no links, when that is the same on every page.
    pub markup: OnceLock<String>,
}

impl Computed {
    fn new(
        query: &Query,
        finding: Finding,
        catalog: &Catalog,
        files: &Files,
    ) -> Result<Self, Refusal> {
        let line = |text: &str| read(query, text, markdown::parse_line);
        let prose = |text: &str| {
            read(query, text, |text, tex, diagnostics| {
                markdown::parse(text, 0, &Default::default(), tex, diagnostics).nodes
            })
        };
        let offered =
            |format: &Format| !matches!(format, Format::Text | Format::Tex | Format::Tikz);
        let (pictures, downloads): (Vec<_>, Vec<_>) =
            finding.formats().into_iter().filter(offered).partition(|format| format.is_picture());
        let drawings = finding.figures.iter().map(|figure| {
            let scene = figure.scene().clone();
            let links = scene.links().into_iter();
            let links = links.map(|link| Ok((link.clone(), catalog.follow(link, files)?)));
            let (links, formats) = (links.collect::<Result<_, Refusal>>()?, pictures.clone());
            let (block, style, markup) = Default::default();
            Ok(Drawing { name: figure.name, block, style, scene, links, formats, markup }.into())
        });
        let table = finding
            .table
            .as_ref()
            .map(|table| Table::new(&table.for_reader(Style::default()), catalog, files));
        let cells = finding.table.iter().flat_map(|table| table.rows.iter().flatten());
        let summary = Summary {
            query: query.clone(),
            title: line(&finding.title)?,
            sources: finding.sources.clone(),
            inputs: files.inputs(),
            level: finding.level(),
            table_level: cells
                .map(|cell| cell.fact.evidence.level())
                .min()
                .unwrap_or(finding.level()),
        };
        Ok(Self {
            summary: summary.into(),
            statement: prose(&finding.statement)?,
            method: with_sources(prose(&finding.method)?, query, &finding.sources),
            credit: prose(&finding.credit)?,
            labels: finding
                .facts
                .iter()
                .map(|named| line(&named.label).map(Arc::new))
                .collect::<Result<_, _>>()?,
            table: table.transpose()?.map(Arc::new),
            drawings: drawings.collect::<Result<_, Refusal>>()?,
            downloads,
            finding,
        })
    }

    /// The same result with only the parts that are in use, and perhaps without its method.
    pub(super) fn restricted(
        &self,
        uses: &Uses,
        hides_method: bool,
        catalog: &Catalog,
        files: &Files,
    ) -> Self {
        let mut finding = self.finding.restricted(uses);
        if hides_method {
            finding.method = "The author has excluded its definition from this site.".into();
        }
        let own = Self::new(&self.query, finding, catalog, &files.without_log());
        Self { summary: self.summary.clone(), ..own.expect("its parts were resolved before") }
    }

    /// The results that its table and figures link to, and those that it was made from.
    pub fn links(&self) -> impl Iterator<Item = &Query> {
        let cells = self.table.iter().flat_map(|table| table.rows.iter().flatten());
        let drawn = self.drawings.iter().flat_map(|drawing| drawing.links.values());
        cells.filter_map(|cell| cell.link.as_deref()).chain(drawn).chain(&self.finding.sources)
    }

    /// The values that a claim, an erratum or an inserted value is about. `column=a,b` names two,
    /// unless that is one column's name; and so does `fact=a,b`.
    pub(super) fn quotes(&self, request: Request) -> Result<Vec<Quote>, Refusal> {
        let whole = self.quote(request.clone());
        let Selection { fact, column, .. } = &request.selection;
        let names = column.as_ref().or(fact.as_ref()).filter(|names| names.contains(','));
        let Some(names) = names.filter(|_| whole.is_err()) else { return Ok(vec![whole?]) };
        let one = |name: &str| {
            let mut own = request.clone();
            let key =
                if column.is_some() { &mut own.selection.column } else { &mut own.selection.fact };
            *key = Some(name.trim().into());
            self.quote(own)
        };
        names.split(',').map(one).collect()
    }

    fn quote(&self, request: Request) -> Result<Quote, Refusal> {
        let selection = &request.selection;
        let fact = self.finding.select(selection)?.ok_or_else(|| {
            Refusal::call(format!("{} is a table, not a single value", self.query.name)).hint(
                "pick a cell with `row=` and `column=`, or show the table with `![caption](show:…)`",
            )
        })?;
        let digits = fact.value.styled(selection.style).plain().into();
        let fact = Fact { value: fact.value.for_reader(selection.style), ..fact.clone() };
        let mut labels = self.finding.facts.iter().zip(&self.labels);
        let label = labels.find(|(named, _)| Some(&named.name) == selection.fact.as_ref());
        Ok(Quote { fact, digits, label: label.map(|(_, label)| label.clone()), request })
    }

    pub(super) fn drawing(&self, selection: &Selection) -> Result<Arc<Drawing>, Refusal> {
        let (figure, block) = (self.finding.select_figure(selection)?, selection.block);
        let (name, style, scene) = (figure.name, selection.style, figure.part(selection)?);
        let found = self.drawings.iter().find(|drawing| drawing.name == name);
        let whole = found.ok_or_else(|| Refusal::call("this result has no figure"))?;
        if Arc::ptr_eq(&scene, &whole.scene) {
            return Ok(whole.clone());
        }
        let (links, markup) = Default::default();
        let formats = if block.is_some() { Vec::new() } else { whole.formats.clone() };
        Ok(Drawing { name, block, style, scene, links, formats, markup }.into())
    }

    /// The table, with its numbers in the style that is asked for.
    pub(super) fn table_in(&self, selection: &Selection) -> Result<Arc<Table>, Refusal> {
        self.finding.select_table()?;
        let table = self.table.as_ref().expect("the finding has one");
        self.finding.select(selection)?;
        if selection.style == Default::default() {
            return Ok(table.clone());
        }
        Ok(table.with_values(&self.finding.select_table()?.for_reader(selection.style)).into())
    }
}

/// Ends the method with a link to each result that the finding was made from.
fn with_sources(method: Nodes, query: &Query, sources: &[Query]) -> Nodes {
    let span = Span::new(&Source::new(query.to_string(), String::new()).into(), 0..0);
    let node = |content| Node { content, span: span.clone() };
    let links = sources.iter().enumerate().flat_map(|(at, source)| {
        let (target, text) =
            (Target::Result(source.clone()), [node(Content::Code(source.to_string().into()))]);
        let link = super::Link { target, title: String::new(), text: text.into() };
        [
            node(Content::Text(if at == 0 { "Made from " } else { ", " }.into())),
            node(Content::Link(link.into())),
        ]
    });
    let sentence = links.chain([node(Content::Text(".".into()))]).collect();
    method
        .into_iter()
        .chain((!sources.is_empty()).then(|| node(Content::Paragraph(sentence))))
        .collect()
}

/// A result reads the same in every project, so it has no macros and cites from no file.
fn read(
    query: &Query,
    text: &str,
    parse: impl Fn(&str, &Typesetter, &mut Vec<Diagnostic<Offsets>>) -> Vec<markdown::Node>,
) -> Result<Nodes, Refusal> {
    let source = Arc::new(Source::new(query.to_string(), text.into()));
    let (mut unparsed, mut unresolved) = (Vec::new(), Vec::new());
    let syntax = parse(&source.text, Typesetter::plain(), &mut unparsed);
    let nodes = resolve::alone(&source, syntax, &mut unresolved);
    let message = unparsed.pop().map(|error| error.message);
    match message.or(unresolved.pop().map(|error| error.message)) {
        Some(message) => Err(in_text(&message)),
        None => Ok(nodes),
    }
}

fn in_text(message: &str) -> Refusal {
    Refusal::input(format!("in the text of this result: {message}"))
}
