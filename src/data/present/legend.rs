//! What tells a chart's series apart: a colour for each name, and perhaps a dash for a second one.

use itertools::Itertools;

use super::column::{Column, Groups};
use super::order;
use super::roles::Roles;
use crate::catalog::Refusal;
use crate::scene::{Chart, Dash, Label, Names, Paint, Sample};

const MOST_DASHES: usize = 5;

/// Names that divide the data: the columns of values, or the groups of a column's rows.
#[derive(Default, Clone)]
pub struct Factor {
    /// As the data has them, and as a legend does.
    pub names: Vec<String>,
    pub labels: Vec<String>,
    /// The column, if the names say nothing without it.
    pub title: Option<String>,
}

impl Factor {
    pub fn of(roles: &Roles, column: Column, groups: &Groups) -> Self {
        let labelled = roles.labelled(groups);
        let title = labelled.is_terse().then(|| roles.looks.label(column.name()).into());
        Self { names: groups.names.clone(), labels: labelled.names, title }
    }

    /// Labels that need no title.
    pub fn in_full(&self) -> Vec<String> {
        let full = |label: &String| {
            self.title.as_ref().map_or(label.clone(), |title| format!("{title} = {label}"))
        };
        self.labels.iter().map(full).collect()
    }

    pub fn len(&self) -> usize {
        self.names.len().max(1)
    }

    /// Each name of this with each of the other.
    pub fn crossed(self, other: Self) -> Self {
        match (self.names.is_empty(), other.names.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => {
                let both = |a: Vec<String>, b: Vec<String>| {
                    a.iter().cartesian_product(&b).map(|(a, b)| format!("{a}, {b}")).collect()
                };
                let labels = both(self.in_full(), other.in_full());
                Self { names: both(self.names, other.names), labels, title: None }
            }
        }
    }
}

/// There is a series for each colour and each dash, in that order.
#[derive(Default)]
pub struct Legend {
    pub colours: Factor,
    pub dashes: Factor,
    /// Whether each colour has a dash of its own.
    pub is_dashed: bool,
    /// Whether the colours are the names along the axis, and so need no key.
    pub is_on_axis: bool,
}

impl Legend {
    pub fn len(&self) -> usize {
        self.colours.len() * self.dashes.len()
    }

    pub fn apply(self, roles: &Roles, chart: Chart) -> Result<Chart, Refusal> {
        let Self { colours, dashes, is_dashed, is_on_axis } = self;
        if dashes.len() > MOST_DASHES {
            return Err(roles.refusal(format!(
                "a chart has at most {MOST_DASHES} dashes, and this would have {}",
                dashes.len()
            )));
        }
        let chosen = order::listed(roles.call, "highlight", &colours.names)?;
        let paints = roles.looks.paints(&colours.names).into_iter().zip(&colours.names).enumerate();
        let paints = paints.map(|(at, (mut paint, name))| {
            paint.dash = paint.dash.or(is_dashed.then(|| Dash::series(at)));
            if is_on_axis {
                paint = match roles.looks.knows(name) {
                    true => Paint { pattern: 0, ..paint },
                    false if chosen.is_empty() => Paint::nth(0).highlighted(false),
                    false => Paint::nth(0),
                };
            }
            if chosen.is_empty() { paint } else { paint.highlighted(chosen.contains(name)) }
        });
        let mut paints = paints.collect_vec();
        let title = Label::text(colours.title.clone().unwrap_or_default());
        if dashes.names.is_empty() {
            let names = Names::new(colours.labels.iter().filter(|_| !is_on_axis), false);
            return Ok(chart.legend(title, names).painted(paints, None));
        }

        let solid = |paint: Paint| Sample::Series(Paint { dash: Some(Dash::Solid), ..paint });
        let key = colours.labels.iter().cloned().zip(paints.iter().copied().map(solid));
        let key = key
            .chain(dashes.in_full().into_iter().zip((0..).map(|at| Sample::Line(Dash::series(at)))))
            .collect();
        paints.resize(colours.len(), Paint::nth(0));
        let each = |(paint, at)| Paint { dash: Some(Dash::series(at)), ..paint };
        let paints = paints.into_iter().cartesian_product(0..dashes.len()).map(each).collect();
        Ok(chart
            .legend(title, Names::new(colours.crossed(dashes).labels, false))
            .painted(paints, Some(key)))
    }
}
