//! A scene on paper: its size, resolution and palette, which every file format shares.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::str::FromStr;

use itertools::Itertools;

use super::style::Palette;
use super::{Dash, Item, Point, Scene, fonts};

/// PostScript points to a unit at natural size, as for a CSS pixel.
const NATURAL: f64 = 0.75;
/// The same for an elastic figure of a given width. Its labels then are a little under 9 points.
const IN_A_PAPER: f64 = 0.6;
/// The widths in units at which such a figure is drawn. Past them it is scaled.
const ELASTIC: RangeInclusive<f64> = 300.0..=900.0;

/// What a paper asks of a figure.
#[derive(Debug, Clone, Copy, Default)]
pub struct Look {
    /// A chart is laid out for this width. Any other figure is scaled to it, labels and all.
    pub width: Option<Width>,
    /// Pixels to an inch, for PNG.
    pub dpi: Option<u32>,
    pub grey: bool,
}

/// A length in PostScript points.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Width(f64);

impl FromStr for Width {
    type Err = &'static str;

    /// The units are TeX's, so what `\the\columnwidth` prints fits the column exactly.
    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        const UNITS: [(&str, f64); 5] =
            [("mm", 25.4), ("cm", 2.54), ("in", 1.0), ("pt", 72.27), ("bp", 72.0)];
        let typed = typed.trim().to_ascii_lowercase();
        let inches = UNITS.iter().find_map(|(unit, to_an_inch)| {
            Some(typed.strip_suffix(unit)?.trim().parse::<f64>().ok()? / to_an_inch)
        });
        let inches = inches.ok_or("give a number and a unit, such as 85mm or 240pt")?;
        match (10.0..=2000.0).contains(&(inches * 25.4).round()) {
            true => Ok(Self(inches * 72.0)),
            false => Err("a figure is from 10mm to 2000mm wide"),
        }
    }
}

/// Why a figure has no file of some format.
#[derive(Debug, thiserror::Error)]
pub enum Unprintable {
    #[error("the built-in fonts have no `{0}` (U+{code:04X}), so only svg can show this figure", code = u32::from(*.0))]
    Character(char),
    #[error("the picture would be {0} by {1} pixels, and the limit is 100 million in all")]
    Pixels(u32, u32),
}

/// The still figure, ready to be written.
pub struct Print<'a> {
    pub(super) scene: Cow<'a, Scene>,
    pub(super) look: Look,
    /// PostScript points to a unit.
    pub(super) scale: f64,
    pub(super) palette: Palette,
}

impl Scene {
    pub fn print(&self, look: Look) -> Print<'_> {
        let units = |Width(points)| (points / IN_A_PAPER).clamp(*ELASTIC.start(), *ELASTIC.end());
        let redrawn = look.width.and_then(|width| self.at_width(units(width)));
        let scene = redrawn.map_or(Cow::Borrowed(self), Cow::Owned);
        let items = scene.still();
        let mut lines = items.iter().filter_map(|(_, item)| match item {
            Item::Path(_, style) => Some((style.line_series()?, style.dash)),
            _ => None,
        });
        let palette = match look.grey {
            false => Palette::Colour,
            // A chart tells its series apart itself.
            true if self.chart.is_some() || lines.clone().all_equal() => Palette::Grey,
            true if lines.all(|(_, dash)| dash == Dash::Solid) => Palette::DashedGrey,
            true => Palette::Grey,
        };
        let scale = look.width.map_or(NATURAL, |Width(points)| points / scene.width);
        Print { scene, look, scale, palette }
    }

    /// Every shape and label in the order of painting, with the offset of its groups.
    pub(super) fn still(&self) -> Vec<(Point, &Item)> {
        let mut items = Vec::new();
        self.flatten(&self.items, Point::default(), &mut items);
        items
    }

    fn flatten<'a>(&self, items: &'a [Item], offset: Point, flat: &mut Vec<(Point, &'a Item)>) {
        for item in items {
            match item {
                Item::Group(group, _) if !group.is_shown_at(self.poster) => {}
                Item::Group(group, items) => self.flatten(items, offset + group.offset, flat),
                Item::Path(path, _) if path.segments.is_empty() => {}
                // A target for a finger. PDF would paint it black.
                Item::Path(_, style) | Item::Circle(.., style)
                    if style.fill.is_none() && style.stroke.is_none() => {}
                _ => flat.push((offset, item)),
            }
        }
    }
}

impl Print<'_> {
    /// Refuses a label that the embedded fonts would leave a gap in.
    pub fn check_fonts(&self) -> Result<(), Unprintable> {
        let missing = self.scene.still().into_iter().find_map(|(_, item)| match item {
            Item::Label(_, label) => fonts::first_missing(&label.plain()),
            _ => None,
        });
        missing.map_or(Ok(()), |character| Err(Unprintable::Character(character)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::{Ink, Style};

    #[test]
    fn an_unpainted_shape_is_not_printed() {
        let mut scene = Scene::new(9.0, 9.0, "");
        scene.circle((4.0, 4.0), 4.0, Style::default());
        scene.circle((4.0, 4.0), 3.0, Style::fill(Ink::Wash));
        assert_eq!(scene.still().len(), 1);
    }
}
