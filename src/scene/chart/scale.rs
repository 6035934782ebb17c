//! From numbers to places along an axis. A scale's ends enclose every value that it was made for.

use itertools::Itertools;

use crate::scene::Label;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    Linear,
    Log,
    /// Seconds since 1970, labelled by the calendar.
    Time,
}

pub const DAY: f64 = 86_400.0;
/// Numbers that are closer than this share of their size are lost in a float's rounding.
const RESOLUTION: f64 = 1e-13;

#[derive(Debug, Clone, Copy)]
pub struct Scale {
    pub spacing: Spacing,
    /// The ends. On a logarithmic scale they are exponents of ten.
    pub low: f64,
    pub high: f64,
    /// Whether every value is a whole number, or in time a whole day. Ticks then are too.
    pub whole: bool,
    /// Whether each end is a limit that the author set, beyond which values may lie.
    pub fixed: [bool; 2],
    /// The places of the two ends.
    from: f64,
    to: f64,
}

impl Scale {
    /// The least scale that holds the values, or one around them if they are all alike.
    pub fn over(spacing: Spacing, values: impl Iterator<Item = f64> + Clone) -> Self {
        let unit = if spacing == Spacing::Time { DAY } else { 1.0 };
        let whole = values.clone().all(|value| (value / unit).fract() == 0.0);
        let (low, high) = values.minmax().into_option().unwrap_or((1.0, 1.0));
        let (low, high) = (spacing.straight(low), spacing.straight(high));
        let size = low.abs().max(high.abs());
        let (below, above) = match spacing {
            Spacing::Log if high - low < 1e-9 => (0.5, 0.5),
            Spacing::Time if high - low < 2.0 => {
                if whole {
                    (DAY, DAY)
                } else {
                    (2.0, 2.0)
                }
            }
            _ if high - low > size * RESOLUTION => (0.0, 0.0),
            _ if size == 0.0 => (0.0, 1.0),
            _ if whole && size < 1e6 => (1.0, 1.0),
            _ => (size * 0.1, size * 0.1),
        };
        let (low, high) = (low - below, high + above);
        Self { spacing, low, high, whole, fixed: [false; 2], from: 0.0, to: 1.0 }
    }

    /// The scale for bars: from zero, or from a power of ten that leaves the least bar some height.
    pub fn grounded(spacing: Spacing, values: impl Iterator<Item = f64> + Clone) -> Self {
        let ground = match spacing {
            Spacing::Log => {
                let least = values.clone().reduce(f64::min).unwrap_or(1.0);
                let decade = libm::exp10(libm::log10(least).floor());
                if least >= 1.5 * decade { decade } else { decade / 2.0 }
            }
            _ => 0.0,
        };
        Self::over(spacing, values.chain([ground]))
    }

    /// A slot for each of the positions 0, 1, 2, ….
    pub fn slots(count: usize) -> Self {
        let high = count.max(1) as f64 - 0.5;
        let (spacing, fixed) = (Spacing::Linear, [false; 2]);
        Self { spacing, low: -0.5, high, whole: true, fixed, from: 0.0, to: 1.0 }
    }

    /// Widens the scale until these shares of its length are empty, below and above.
    pub fn padded(self, below: f64, above: f64) -> Self {
        let [below, above] =
            [(below, 0), (above, 1)].map(|(share, end)| if self.fixed[end] { 0.0 } else { share });
        let span = (self.high - self.low) / (1.0 - below - above);
        Self { low: self.low - below * span, high: self.high + above * span, ..self }
    }

    /// The scale with its ends at these limits.
    pub fn limited(self, limits: [Option<f64>; 2]) -> Self {
        let [low, high] = limits.map(|limit| limit.map(|end| self.spacing.straight(end)));
        let span = self.high - self.low;
        let (low, high) = match (low, high) {
            (Some(low), None) if low >= self.high => (low, low + span),
            (None, Some(high)) if high <= self.low => (high - span, high),
            _ => (low.unwrap_or(self.low), high.unwrap_or(self.high)),
        };
        Self { low, high, fixed: limits.map(|limit| limit.is_some()), ..self }
    }

    /// Widens a linear scale to the tick after the last of these, if that is only just beyond it.
    pub fn reaching(self, ticks: impl DoubleEndedIterator<Item = f64>) -> Self {
        let next = ticks.rev().next_tuple().map(|(last, before)| last + 1.001 * (last - before));
        let is_near = |next: &f64| next - self.high <= 0.06 * (self.high - self.low);
        let next =
            next.filter(|next| self.spacing == Spacing::Linear && !self.fixed[1] && is_near(next));
        Self { high: next.unwrap_or(self.high).max(self.high), ..self }
    }

    pub fn along(self, from: f64, to: f64) -> Self {
        Self { from, to, ..self }
    }

    /// Where a value lies. What the scale cannot hold lies at its nearer end.
    pub fn place(&self, value: f64) -> f64 {
        match self.holds(value) {
            true => self.unbounded(value),
            false if self.spacing.straight(value) > self.high => self.to,
            false => self.from,
        }
    }

    /// Where a value would lie if the scale ran on past its limits.
    pub fn unbounded(&self, value: f64) -> f64 {
        let share = (self.spacing.straight(value) - self.low) / (self.high - self.low);
        self.from + share.clamp(-1e9, 1e9) * (self.to - self.from)
    }

    pub fn holds(&self, value: f64) -> bool {
        let straight = self.spacing.straight(value);
        (self.spacing != Spacing::Log || value > 0.0)
            && !(self.fixed[0] && straight < self.low)
            && !(self.fixed[1] && straight > self.high)
    }

    /// The distance between two values that differ by 1, on a linear scale.
    pub fn unit(&self) -> f64 {
        self.length() / (self.high - self.low)
    }

    /// The place halfway between the ends.
    pub fn middle(&self) -> f64 {
        (self.from + self.to) / 2.0
    }

    pub fn length(&self) -> f64 {
        (self.to - self.from).abs()
    }
}

impl Spacing {
    /// The value on a scale where equal steps are equally long.
    pub(super) fn straight(self, value: f64) -> f64 {
        if self == Self::Log { libm::log10(value) } else { value }
    }
}

/// A labelled place on a scale.
#[derive(Debug, Clone)]
pub struct Tick {
    pub at: f64,
    pub lines: Vec<Label>,
}
