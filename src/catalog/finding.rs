//! What a computation gives: values with their evidence, a table, figures and downloads.

use std::sync::{Arc, OnceLock};

use super::{Fact, Format, Level, Query, Refusal, Selection, Table};
use crate::number::Style;
use crate::scene::{Scene, Width};

type Lazy<T> = Box<dyn Fn() -> T + Send + Sync>;

/// The outcome of one computation. Its texts are Markdown, with formulas between dollar signs.
pub struct Finding {
    pub(crate) title: String,
    pub(crate) statement: String,
    pub(crate) method: String,
    pub(crate) credit: String,
    /// `None` when the finding is its table.
    pub(crate) main: Option<Fact>,
    pub(crate) facts: Vec<NamedFact>,
    pub(crate) table: Option<Table>,
    /// The results that it was worked out from.
    pub(crate) sources: Vec<Query>,
    pub(crate) figures: Vec<Figure>,
    /// Why there is no figure, where one might be expected.
    pub(crate) no_figure: Option<Refusal>,
    /// That at which its figure is exported, unless the command gives another.
    pub(crate) width: Option<Width>,
    /// If parts of it are withheld, the level that it has with them.
    pub(super) level_of_whole: Option<Level>,
    /// The columns of the table that cannot be read, each with the reason. The others can be claimed.
    pub(super) unreadable: Vec<(String, Refusal)>,
    pub(super) pages: Option<Lazy<Vec<Scene>>>,
    pub(super) downloads: Vec<(Format, Lazy<Vec<u8>>)>,
    pub(super) on_request: Vec<(Format, Lazy<Result<String, Refusal>>)>,
}

#[derive(Clone)]
pub(crate) struct NamedFact {
    pub name: String,
    pub label: String,
    pub fact: Fact,
}

/// A figure that is drawn when it is first wanted.
pub struct Figure {
    pub name: &'static str,
    draw: Lazy<Scene>,
    scene: OnceLock<Arc<Scene>>,
}

impl Figure {
    pub fn scene(&self) -> &Arc<Scene> {
        self.scene.get_or_init(|| (self.draw)().into())
    }

    /// The whole figure, with a chart's numbers in the selection's style, or else one block of it.
    pub fn part(&self, selection: &Selection) -> Result<Arc<Scene>, Refusal> {
        if let Some(chart) = self.scene().chart().filter(|_| selection.style != Style::default()) {
            return Ok(chart.clone().styled(selection.style).scene().into());
        }
        let Some(number) = selection.block else { return Ok(self.scene().clone()) };
        self.scene().block(number).map(Arc::new).ok_or_else(|| {
            Refusal::call(match self.scene().block_count() {
                0 => format!("the figure `{}` has no blocks that can be drawn alone", self.name),
                count => format!("there is no block {number}: they run from 1 to {count}"),
            })
        })
    }
}

impl Finding {
    /// A finding whose value is `fact`. The title is a few words that say what the value is.
    pub fn new(title: impl Into<String>, fact: Fact) -> Self {
        Self { main: Some(fact), ..Self::titled(title.into()) }
    }

    /// A finding that is a table, with no single value.
    pub fn tabular(title: impl Into<String>, table: Table) -> Self {
        Self::titled(title.into()).table(table)
    }

    pub(super) fn titled(title: String) -> Self {
        Self {
            title,
            statement: String::new(),
            method: String::new(),
            credit: String::new(),
            main: None,
            facts: Vec::new(),
            table: None,
            sources: Vec::new(),
            figures: Vec::new(),
            no_figure: None,
            width: None,
            level_of_whole: None,
            unreadable: Vec::new(),
            pages: None,
            downloads: Vec::new(),
            on_request: Vec::new(),
        }
    }

    /// Says in a sentence or two what was found.
    pub fn statement(self, statement: impl Into<String>) -> Self {
        Self { statement: statement.into(), ..self }
    }

    /// Says how it was found.
    pub fn method(self, method: impl Into<String>) -> Self {
        Self { method: method.into(), ..self }
    }

    /// Says who found it first.
    pub fn credit(self, credit: impl Into<String>) -> Self {
        Self { credit: credit.into(), ..self }
    }

    /// Adds a value that `fact=NAME` selects. The label says what it is.
    pub fn fact(mut self, name: impl Into<String>, label: impl Into<String>, fact: Fact) -> Self {
        self.facts.push(NamedFact { name: name.into(), label: label.into(), fact });
        self
    }

    /// Adds the table.
    pub fn table(self, table: Table) -> Self {
        Self { table: Some(table), ..self }
    }

    /// Names a result that it was worked out from, which its page links to.
    pub(crate) fn source(mut self, query: Query) -> Self {
        self.sources.push(query);
        self
    }

    /// Adds a figure that `view=NAME` selects. The first is the default. `draw` must not use the
    /// thread pool, as it may be waited for from within it.
    pub(crate) fn figure(
        mut self,
        name: &'static str,
        draw: impl Fn() -> Scene + Send + Sync + 'static,
    ) -> Self {
        self.figures.push(Figure { name, draw: Box::new(draw), scene: OnceLock::new() });
        self
    }

    /// Says why there is no figure, to whoever asks for one.
    pub(crate) fn without_figure(self, reason: Refusal) -> Self {
        Self { no_figure: Some(reason), ..self }
    }

    pub(crate) fn unreadable(self, unreadable: Vec<(String, Refusal)>) -> Self {
        Self { unreadable, ..self }
    }

    /// Gives the PDF file these pages in place of the first figure. `view=` still picks a figure.
    pub(crate) fn pages(self, draw: impl Fn() -> Vec<Scene> + Send + Sync + 'static) -> Self {
        Self { pages: Some(Box::new(draw)), ..self }
    }

    /// Adds a format, or replaces what the finding would otherwise give in it.
    pub(crate) fn download<T: Into<Vec<u8>>>(
        mut self,
        format: Format,
        write: impl Fn() -> T + Send + Sync + 'static,
    ) -> Self {
        self.downloads.push((format, Box::new(move || write().into())));
        self
    }

    /// Adds a format that `show` writes when asked, but that a site does not offer.
    pub(crate) fn on_request(
        mut self,
        format: Format,
        write: impl Fn() -> Result<String, Refusal> + Send + Sync + 'static,
    ) -> Self {
        self.on_request.push((format, Box::new(write)));
        self
    }

    /// The same with only the figure that is selected.
    pub(crate) fn into_figure(
        self,
        selection: &Selection,
        width: Option<Width>,
    ) -> Result<Self, Refusal> {
        let figure = self.select_figure(selection)?;
        let (name, scene) = (figure.name, figure.part(selection)?);
        let finding = Self { figures: Vec::new(), pages: None, width, ..self };
        Ok(finding.figure(name, move || (*scene).clone()))
    }

    /// The same with no figure, and with a style for its table.
    pub(crate) fn into_table(mut self, style: Style) -> Result<Self, Refusal> {
        self.select_table()?;
        self.table.iter_mut().for_each(|table| table.style = style);
        Ok(Self { figures: Vec::new(), no_figure: None, pages: None, ..self })
    }

    /// The level of the main value, or of a table's weakest cell.
    pub(crate) fn level(&self) -> Level {
        let cells = self.table.iter().flat_map(|table| table.rows.iter().flatten());
        let weakest = || cells.map(|cell| cell.fact.evidence.level()).min();
        let main = || self.main.as_ref().map(|fact| fact.evidence.level());
        self.level_of_whole.or_else(main).or_else(weakest).unwrap_or(Level::Reported)
    }

    /// Whether it was cut down to the parts that pages use.
    pub(crate) fn is_restricted(&self) -> bool {
        self.level_of_whole.is_some()
    }

    /// The one value that is selected, or `None` for a whole table.
    pub(crate) fn select(&self, selection: &Selection) -> Result<Option<&Fact>, Refusal> {
        if selection.block.is_some() {
            return Err(Refusal::call("`block=` picks a part of a figure, and no value or table")
                .hint("ask for the figure, or for svg, png, pdf or tikz"));
        }
        if selection.view.is_some() {
            self.select_figure(selection)?;
        }
        self.pick(selection)?.map(Fact::present).transpose()
    }

    fn pick(&self, selection: &Selection) -> Result<Option<&Fact>, Refusal> {
        match (&selection.fact, &selection.row, &selection.column) {
            (None, None, None) => Ok(self.main.as_ref()),
            (Some(name), None, None) => match self.facts.iter().find(|named| named.name == *name) {
                Some(named) => Ok(Some(&named.fact)),
                None => {
                    let names = self.facts.iter().map(|named| named.name.as_str());
                    Err(Refusal::unknown("this result", "fact", name, names))
                }
            },
            (None, Some(row), Some(column)) => {
                Ok(Some(&self.table_for(Some(column))?.cell(row, column)?.fact))
            }
            (None, None, Some(column))
                if self.table.as_ref().is_some_and(|table| table.rows.len() < 2) =>
            {
                Ok(Some(&self.table_for(Some(column))?.lone_cell(column)?.fact))
            }
            (None, ..) => Err(Refusal::call("a cell is picked by both `row=` and `column=`")
                .hint("in your own data, `where=` can keep one row, and `stat=` reduces several")),
            _ => Err(Refusal::call("`fact=` cannot be combined with `row=` or `column=`")),
        }
    }

    pub(crate) fn select_table(&self) -> Result<&Table, Refusal> {
        self.table_for(None)
    }

    /// The table, if this column of it can be read, or else if all can.
    fn table_for(&self, column: Option<&str>) -> Result<&Table, Refusal> {
        let is_needed =
            |name: &str| column.is_none_or(|column| column.to_lowercase() == name.to_lowercase());
        if let Some((_, reason)) = self.unreadable.iter().find(|(name, _)| is_needed(name)) {
            return Err(reason.clone());
        }
        self.table.as_ref().ok_or_else(|| Refusal::call("this result has no table"))
    }

    pub(crate) fn select_figure(&self, selection: &Selection) -> Result<&Figure, Refusal> {
        let view = selection.view.as_deref();
        let names = self.figures.iter().map(|figure| figure.name);
        let mut named = self.figures.iter().filter(|one| view.is_none_or(|view| one.name == view));
        let has_blocks = |one: &&Figure| selection.block.is_none() || one.scene().block_count() > 0;
        let found = named.clone().find(has_blocks).or(named.next());
        found.ok_or_else(|| match (&self.no_figure, view) {
            (Some(reason), _) => reason.clone(),
            (None, Some(view)) => Refusal::unknown("this result", "view", view, names),
            (None, None) => Refusal::call("this result has no figure"),
        })
    }
}

/// Markdown that shows exactly `text`, for putting a user's words into a finding's texts.
pub fn literal(text: &str) -> String {
    let mut markdown = String::new();
    for (at, character) in text.char_indices() {
        let within_word = text[..at].ends_with(char::is_alphanumeric)
            && text[at + character.len_utf8()..].starts_with(char::is_alphanumeric);
        match character {
            // With a backslash, this would look like LaTeX's way to start a formula.
            '(' => markdown.push_str("&#40;"),
            '/' | '.' | '-' | '_' if within_word => markdown.push(character),
            _ if character.is_ascii_punctuation() => markdown.extend(['\\', character]),
            _ => markdown.push(if character.is_control() { ' ' } else { character }),
        }
    }
    markdown
}
