//! Colours by role, and how a shape is filled and stroked.

use super::Shade;

/// A colour. The series are told apart with any common kind of colour blindness.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ink {
    /// Body text.
    Text,
    /// Secondary text, still legible.
    Muted,
    /// Rules and grid lines.
    Faint,
    /// A background just off the paper's.
    Wash,
    Paper,
    /// Blue, vermilion, green, purple, amber, sky, wine, olive; then round again.
    Series(usize),
    /// The pale background that goes with a series. [`Ink::Text`] is legible on it.
    Tint(usize),
    /// A colour that the author chose, as `0xRRGGBB`, and its pale background.
    Custom(u32),
    CustomTint(u32),
    /// The colour of a number in a heat map, and that of text on it.
    Shade(Shade),
    Over(Shade),
}

const SERIES: [u32; 8] =
    [0x0f62a6, 0xc8500a, 0x00845f, 0x9a4fa8, 0xb58500, 0x3d9bd1, 0x882255, 0x6b7520];
const TINTS: [u32; 8] =
    [0xc9dff2, 0xf9d6bd, 0xbfe6d6, 0xe6d0ec, 0xf6e6ac, 0xdcf0fa, 0xf0c9d9, 0xe0e4bc];

/// Each series is dark enough for text, or to carry white text, and far from its neighbours.
const GREY_SERIES: [u32; 8] = [0x20, 0x88, 0x52, 0x70, 0x3a, 0x94, 0x08, 0x62];
/// Each tint is dark enough to show on white paper.
const GREY_TINTS: [u32; 8] = [0xc0, 0xe0, 0xa4, 0xd2, 0xb2, 0xda, 0xaa, 0xc8];

/// How inks are printed on white paper.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Palette {
    Colour,
    Grey,
    /// Grey, for a figure whose lines differ in colour alone: each series is given its dash.
    DashedGrey,
}

impl Palette {
    pub fn rgb(self, ink: Ink) -> u32 {
        match (ink, self) {
            (Ink::Text, _) => 0x000000,
            (Ink::Muted, _) => 0x5c5c5c,
            (Ink::Faint, _) => 0xc4c4c4,
            (Ink::Wash, _) => 0xf0f0f0,
            (Ink::Paper, _) => 0xffffff,
            (Ink::Shade(shade), _) => shade.rgb(self != Self::Colour),
            (Ink::Over(shade), _) => shade.text_rgb(self != Self::Colour),
            (Ink::Custom(colour), Self::Colour) => colour,
            (Ink::Custom(colour), _) => {
                let [_, red, green, blue] = colour.to_be_bytes().map(u32::from);
                ((30 * red + 59 * green + 11 * blue) / 100).min(0x94) * 0x010101
            }
            (Ink::CustomTint(colour), _) => {
                let pale = self.rgb(Ink::Custom(colour)).to_be_bytes().map(|part| 0xbf + part / 4);
                u32::from_be_bytes(pale) & 0xffffff
            }
            (Ink::Series(n), Self::Colour) => SERIES[n % SERIES.len()],
            (Ink::Tint(n), Self::Colour) => TINTS[n % TINTS.len()],
            (Ink::Series(n), _) => GREY_SERIES[n % SERIES.len()] * 0x010101,
            (Ink::Tint(n), _) => GREY_TINTS[n % TINTS.len()] * 0x010101,
        }
    }

    pub fn channels(self, ink: Ink) -> [u8; 3] {
        let [_, channels @ ..] = self.rgb(ink).to_be_bytes();
        channels
    }

    /// The lengths on and off of a style's stroke; none if it is solid.
    pub fn dashes(self, style: &Style) -> Vec<f64> {
        let dash = match style.line_series() {
            Some(n) if self == Self::DashedGrey => Dash::series(n),
            _ => style.dash,
        };
        style.stroke.map(|(_, width)| dash.pattern(width)).unwrap_or_default()
    }
}

impl Ink {
    /// The colours of series, round and round, but for those that are close to any of the `taken`.
    pub fn series_unlike(taken: Vec<Self>) -> impl Iterator<Item = Self> {
        let channels = |ink| Palette::Colour.channels(ink);
        let distance = move |a, b| {
            channels(a)
                .into_iter()
                .zip(channels(b))
                .map(|(a, b)| u32::from(a.abs_diff(b)))
                .sum::<u32>()
        };
        let is_free = move |&n: &usize| {
            n >= SERIES.len() || taken.iter().all(|&ink| distance(ink, Self::Series(n)) > 90)
        };
        (0..).filter(is_free).map(Self::Series)
    }

    /// The name by which a style sheet recolours it.
    pub(super) fn name(self) -> String {
        match self {
            Self::Text => "text".into(),
            Self::Muted => "muted".into(),
            Self::Faint => "faint".into(),
            Self::Wash => "wash".into(),
            Self::Paper => "paper".into(),
            Self::Series(n) => format!("s{}", n % SERIES.len()),
            Self::Tint(n) => format!("t{}", n % TINTS.len()),
            Self::Custom(colour) => format!("custom-{colour:06x}"),
            Self::CustomTint(colour) => format!("pale-{colour:06x}"),
            Self::Shade(shade) => shade.name(),
            Self::Over(shade) => format!("over-{}", shade.name()),
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Dash {
    #[default]
    Solid,
    Dashed,
    Dotted,
    Chain,
    Long,
}

impl Dash {
    /// The pattern that tells series `n` from its neighbours without colour.
    pub fn series(n: usize) -> Self {
        [Self::Solid, Self::Dashed, Self::Dotted, Self::Chain, Self::Long][n % 5]
    }

    /// Lengths on and off for a line of this width, whose caps are round.
    fn pattern(self, width: f64) -> Vec<f64> {
        let pattern: &[f64] = match self {
            Self::Solid => &[],
            Self::Dashed => &[2.5, 2.5],
            Self::Dotted => &[0.1, 2.0],
            Self::Chain => &[4.0, 2.2, 0.1, 2.2],
            Self::Long => &[7.0, 2.5],
        };
        pattern.iter().map(|length| length * width.max(1.2)).collect()
    }
}

/// Lines have round caps and joins.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Style {
    pub(super) fill: Option<Ink>,
    pub(super) stroke: Option<(Ink, f64)>,
    pub(super) dash: Dash,
    /// `None` if nothing shows through.
    pub(super) opacity: Option<f64>,
}

impl Style {
    pub fn fill(ink: Ink) -> Self {
        Self { fill: Some(ink), ..Self::default() }
    }

    pub fn stroke(ink: Ink, width: f64) -> Self {
        Self::default().outline(ink, width)
    }

    pub fn outline(self, ink: Ink, width: f64) -> Self {
        Self { stroke: Some((ink, width)), ..self }
    }

    pub fn dash(self, dash: Dash) -> Self {
        Self { dash, ..self }
    }

    pub fn opacity(self, opacity: f64) -> Self {
        Self { opacity: (opacity < 1.0).then_some(opacity), ..self }
    }

    /// The series of a line that is no filled shape's outline.
    pub(super) fn line_series(&self) -> Option<usize> {
        match (self.fill, self.stroke) {
            (None, Some((Ink::Series(n), _))) => Some(n),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grey_tint_shows_on_paper_and_beside_the_next() {
        let level = |n| Palette::Grey.channels(Ink::Tint(n))[0];
        for n in 0..7 {
            assert!(level(n) <= 0xe0 && level(n).abs_diff(level(n + 1)) >= 0x18, "tint {n}");
        }
    }
}
