//! One drawing model and its exporters.
//!
//! A [`Scene`] is a list of shapes and labels in a box whose origin is the top left corner. One
//! unit is a CSS pixel at natural size: the column of a page is 640 wide, and a phone shows 330.
//! Colours are named by role ([`Ink`]), so a figure follows the page's theme and is black on white
//! when downloaded. Nothing here uses the platform's trigonometry or fonts, so the same scene gives
//! the same bytes everywhere.

mod blocks;
mod chart;
mod dots;
mod elements;
mod fonts;
mod frames;
mod geometry;
mod joining;
mod label;
mod outline;
mod palette;
mod path_data;
mod pdf;
mod png;
mod print;
mod shade;
mod style;
mod svg;
mod tikz;

use std::ops::Range;
use std::sync::Arc;

pub use blocks::Sheets;
pub use chart::{Axis, Chart, Datum, Ends, Mark, Names, Paint, Rule, Sample, Shown, Spacing};
use geometry::Segment;
pub use geometry::{Path, Point};
pub use label::{Anchor, Label};
pub use print::{Look, Print, Width};
use shade::Shade;
pub use style::{Dash, Ink, Style};

/// A drawing with its text alternative.
#[derive(Debug, Clone)]
pub struct Scene {
    pub width: f64,
    pub height: f64,
    /// What the figure shows, in plain text, for a reader who cannot see it.
    pub description: String,
    items: Vec<Item>,
    player: Option<Player>,
    /// The step that the still figure shows.
    poster: usize,
    /// A chart is drawn anew for a phone or a paper's column, and not only scaled.
    chart: Option<Arc<Chart>>,
    blocks: Option<Box<blocks::Blocks>>,
}

#[derive(Debug, Clone)]
enum Item {
    Path(Path, Style),
    Circle(Point, f64, Style),
    Label(Point, Label),
    Group(Group, Vec<Item>),
}

/// The script that animates a figure on a page, and the data that it is given.
#[derive(Debug, Clone)]
pub struct Player {
    /// The script's name in the theme, without `.js`.
    pub script: &'static str,
    pub data: serde_json::Value,
}

/// The result that a part of a figure, or a cell of a table, leads to.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link {
    pub name: &'static str,
    pub arguments: Vec<(&'static str, String)>,
}

impl Link {
    pub fn to(name: &'static str) -> Self {
        Self { name, arguments: Vec::new() }
    }

    pub fn with(mut self, key: &'static str, value: impl ToString) -> Self {
        self.arguments.push((key, value.to_string()));
        self
    }
}

/// What a set of items have in common.
#[derive(Debug, Clone, Default)]
pub struct Group {
    offset: Point,
    link: Option<(Link, String)>,
    steps: Option<Range<usize>>,
    tags: Vec<(&'static str, String)>,
}

impl Group {
    /// Moves the items by `offset`.
    pub fn at(offset: impl Into<Point>) -> Self {
        Self { offset: offset.into(), ..Self::default() }
    }

    /// Shows the items only during these steps. With an empty range, only a script shows them.
    pub fn during(self, steps: Range<usize>) -> Self {
        Self { steps: Some(steps), ..self }
    }

    /// On a page, makes the items a link, called `title`.
    pub fn link(self, link: Link, title: impl Into<String>) -> Self {
        Self { link: Some((link, title.into())), ..self }
    }

    /// On a page, adds the attribute `data-NAME` for a player to find.
    pub fn tag(mut self, name: &'static str, value: impl ToString) -> Self {
        self.tags.push((name, value.to_string()));
        self
    }

    fn is_shown_at(&self, step: usize) -> bool {
        self.steps.as_ref().is_none_or(|steps| steps.contains(&step))
    }
}

impl Scene {
    pub fn new(width: f64, height: f64, description: impl Into<String>) -> Self {
        let description = description.into();
        Self {
            width,
            height,
            description,
            items: Vec::new(),
            player: None,
            poster: 0,
            chart: None,
            blocks: None,
        }
    }

    pub fn chart(&self) -> Option<&Chart> {
        self.chart.as_deref()
    }

    /// A chart at another width.
    pub fn at_width(&self, width: f64) -> Option<Self> {
        self.chart().map(|chart| chart.draw(width))
    }

    pub fn path(&mut self, path: Path, style: Style) {
        self.items.push(Item::Path(path, style));
    }

    pub fn line(&mut self, from: impl Into<Point>, to: impl Into<Point>, style: Style) {
        self.path(Path::new().move_to(from).line_to(to), style);
    }

    pub fn rect(&mut self, corner: impl Into<Point>, width: f64, height: f64, style: Style) {
        self.path(Path::new().rect(corner, width, height), style);
    }

    pub fn circle(&mut self, centre: impl Into<Point>, radius: f64, style: Style) {
        self.items.push(Item::Circle(centre.into(), radius, style));
    }

    /// Sets a label so that `at` is level with the middle of its digits.
    pub fn label(&mut self, at: impl Into<Point>, label: Label) {
        self.items.push(Item::Label(at.into(), label));
    }

    /// Puts whatever `draw` adds into a group.
    pub fn group(&mut self, group: Group, draw: impl FnOnce(&mut Self)) {
        let first = self.items.len();
        draw(self);
        let items = self.items.split_off(first);
        self.items.push(Item::Group(group, items));
    }

    /// Lets a reader step through the figure, one plain-text caption to a step. Items say when
    /// they show with [`Group::during`]; the still figure is the step `poster`.
    pub fn steps(&mut self, captions: Vec<String>, poster: usize) {
        self.poster = poster;
        self.play("steps", serde_json::json!({ "captions": captions, "poster": poster }));
    }

    /// Hands the figure to one of the theme's scripts.
    pub fn play(&mut self, script: &'static str, data: serde_json::Value) {
        self.player = Some(Player { script, data });
    }

    pub fn player(&self) -> Option<&Player> {
        self.player.as_ref()
    }

    /// What parts of the figure link to.
    pub fn links(&self) -> Vec<&Link> {
        let mut links = Vec::new();
        let mut pending: Vec<&Item> = self.items.iter().collect();
        while let Some(item) = pending.pop() {
            if let Item::Group(group, items) = item {
                links.extend(group.link.as_ref().map(|(link, _)| link));
                pending.extend(items);
            }
        }
        links
    }
}
