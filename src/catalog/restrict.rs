//! A finding cut down to the parts that pages use.

use std::collections::BTreeSet;

use super::finding::NamedFact;
use super::{Fact, Finding, Level, Selection, Table, Value, literal};
use crate::number::Number;
use crate::scene::{Chart, Shown};

/// These facts count a table's rows and gaps, and tell nothing of any one cell.
const COUNTS: [&str; 2] = ["rows", "missing"];

/// What pages show, claim or draw of one result.
#[derive(Debug, Clone, Default)]
pub struct Uses {
    pub values: BTreeSet<Selection>,
    pub table: bool,
    /// By their names.
    pub figures: BTreeSet<&'static str>,
}

impl NamedFact {
    /// Whether it is a cell of a table that is withheld.
    pub fn is_cell(&self) -> bool {
        self.name.contains("column=")
    }

    /// What a query says to pick it.
    pub fn keys(&self) -> String {
        if self.is_cell() { self.name.clone() } else { format!("fact={}", self.name) }
    }
}

impl Finding {
    /// A new finding that is given only what `uses` names, so a part that is added to [`Finding`]
    /// stays private until it is copied here.
    pub(crate) fn restricted(&self, uses: &Uses) -> Self {
        let figures = self.figures.iter().filter(|figure| uses.figures.contains(figure.name));
        let drawn = || Some(drawn(figures.clone().next()?.scene().chart()?, self.level()));
        let is_used =
            |name: &String| uses.values.iter().any(|used| used.fact.as_ref() == Some(name));
        let facts =
            self.facts.iter().filter(|fact| is_used(&fact.name) || COUNTS.contains(&&*fact.name));
        let cells = uses.values.iter().filter(|_| !uses.table).filter_map(|used| self.cell(used));
        let finding = Self {
            statement: self.statement.clone(),
            method: self.method.clone(),
            credit: self.credit.clone(),
            main: self.main.clone().filter(|_| uses.values.iter().any(Selection::is_whole)),
            facts: cells.chain(facts.cloned()).collect(),
            table: if uses.table { self.table.clone() } else { drawn() },
            sources: self.sources.clone(),
            width: self.width,
            level_of_whole: Some(self.level()),
            ..Self::titled(self.title.clone())
        };
        figures.fold(finding, |finding, figure| {
            let scene = figure.scene().clone();
            finding.figure(figure.name, move || (*scene).clone())
        })
    }

    /// A cell under the words by which a page picks it. The other keys of its row stay private.
    fn cell(&self, selection: &Selection) -> Option<NamedFact> {
        let (column, fact) = (selection.column.as_ref()?, self.select(selection).ok()??.clone());
        let (name, label) = match &selection.row {
            Some(row) => {
                (format!("row={row}&column={column}"), format!("{column}, in the row {row}"))
            }
            None => (format!("column={column}"), column.clone()),
        };
        Some(NamedFact { name, label: literal(&label), fact })
    }
}

fn drawn(chart: &Chart, level: Level) -> Table {
    let (columns, rows) = chart.shown();
    let blank = Fact::derived("", level, "drawn in the chart".into());
    let cell = |shown| match shown {
        Shown::Name(name) => blank.with(name.into()),
        Shown::Number(digits) => match Number::read(&digits) {
            // Only a float has so many digits.
            Some(number) if digits.contains('.') && digits.len() > 14 => {
                blank.with(Value::typed(number, digits).computed())
            }
            Some(number) => blank.with(Value::typed(number, digits)),
            None => blank.with(digits.into()),
        },
        Shown::Missing => blank.clone().missing(),
    };
    let mut table = Table::new(columns);
    rows.into_iter().for_each(|row| table.row(row.into_iter().map(|shown| cell(shown).into())));
    table
}
