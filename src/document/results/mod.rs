//! Computes the results that pages name, and resolves their texts and links.

mod cache;
mod linear;

use std::sync::Arc;

pub use cache::Cache;
pub use linear::{linear_markdown, linear_text};

use super::resolve;
use super::tree::{Cell, Computed, Content, Drawing, Node, Nodes, Summary, Table, Target};
use crate::catalog::{self, Catalog, Files, Finding, Format, Query, Refusal, Uses};
use crate::diagnostic::{Diagnostic, Offsets, Source, Span};
use crate::markdown;
use crate::number::Style;
use crate::tex::Typesetter;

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
        let shown = finding
            .table
            .as_ref()
            .map(|all| table(&all.for_reader(Style::default()), catalog, files));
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
            table: shown.transpose()?.map(Arc::new),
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
        let restricted = Self::new(&self.query, finding, catalog, &files.without_log());
        Self {
            summary: self.summary.clone(),
            ..restricted.expect("its parts were resolved before")
        }
    }
}

fn table(table: &catalog::Table, catalog: &Catalog, files: &Files) -> Result<Table, Refusal> {
    let cell = |cell: &catalog::Cell| {
        let formula = cell.tex.as_ref().map(|tex| Typesetter::plain().convert(tex, false));
        let formula = formula.transpose().map_err(|error| in_text(&error.message))?;
        let link = cell.link.as_ref().map(|link| catalog.follow(link, files)).transpose()?;
        Ok(Cell {
            value: cell.shown().into_owned(),
            formula: formula.map(Box::new),
            link: link.map(Box::new),
            is_best: cell.is_best,
            is_missing: cell.fact.is_missing(),
        })
    };
    let rows = table.rows.iter().map(|row| row.iter().map(cell).collect());
    Ok(Table { columns: table.headings(), rows: rows.collect::<Result<_, Refusal>>()? })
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
