//! A finding, resolved for printing: its texts are nodes, and its links are queries.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::{Nodes, Quote, Table};
use crate::catalog::{Fact, Finding, Format, Level, Query, Refusal, Request, Selection};
use crate::files::Input;
use crate::number::Style;
use crate::scene::{Link, Scene};

pub type Outcome = Result<Arc<Computed>, Refusal>;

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
    /// The results that its table and figures link to, and those that it was made from.
    pub fn links(&self) -> impl Iterator<Item = &Query> {
        let cells = self.table.iter().flat_map(|table| table.rows.iter().flatten());
        let drawn = self.drawings.iter().flat_map(|drawing| drawing.links.values());
        cells.filter_map(|cell| cell.link.as_deref()).chain(drawn).chain(&self.finding.sources)
    }

    /// The values that a claim, an erratum or an inserted value is about.
    pub(in crate::document) fn quotes(&self, request: Request) -> Result<Vec<Quote>, Refusal> {
        let quote = |(request, fact): (Request, Fact)| {
            let selection = &request.selection;
            let digits = fact.value.styled(selection.style).plain().into();
            let fact = Fact { value: fact.value.for_reader(selection.style), ..fact };
            let mut labels = self.finding.facts.iter().zip(&self.labels);
            let label = labels.find(|(named, _)| Some(&named.name) == selection.fact.as_ref());
            Quote { fact, digits, label: label.map(|(_, label)| label.clone()), request }
        };
        Ok(self.finding.values(request)?.into_iter().map(quote).collect())
    }

    pub(in crate::document) fn drawing(
        &self,
        selection: &Selection,
    ) -> Result<Arc<Drawing>, Refusal> {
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
    pub(in crate::document) fn table_in(
        &self,
        selection: &Selection,
    ) -> Result<Arc<Table>, Refusal> {
        self.finding.select_table()?;
        let table = self.table.as_ref().expect("the finding has one");
        self.finding.select(selection)?;
        if selection.style == Default::default() {
            return Ok(table.clone());
        }
        Ok(table.with_values(&self.finding.select_table()?.for_reader(selection.style)).into())
    }
}
