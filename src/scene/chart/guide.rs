//! Choosing an axis's labels for the room that it has. No two of them touch.

use itertools::Itertools;

use super::scale::{Scale, Spacing, Tick};
use super::ticks;
use super::{LEAD, Names, SMALL, TEXT, text};
use crate::scene::Label;

/// The length to which a turned name is cut.
const LONGEST_TURNED: f64 = 130.0;
/// The share of a slanted name's length that it reaches down, and to the left.
const SLANT: f64 = std::f64::consts::FRAC_1_SQRT_2;

/// The labels along one axis.
#[derive(Debug, Default)]
pub struct Guide {
    pub ticks: Vec<Tick>,
    pub minor: Vec<f64>,
    /// Degrees clockwise by which the labels are turned.
    pub angle: f64,
    /// If only one name in so many is shown, and the others cannot be inferred.
    pub thinned: Option<usize>,
    /// Whether even two labels are too close, so that only one is left.
    pub is_crowded: bool,
}

impl Guide {
    /// Labels for a level scale: at the measured `positions` if these fit, or else round numbers.
    pub fn across(scale: &Scale, positions: &[f64]) -> Self {
        let fits = |ticks: &[Tick], gap: f64, least: f64| {
            // A second line, such as the year under a month, has only its like for neighbours.
            (0..2).all(|line| {
                let labels = ticks.iter().filter_map(|tick| {
                    Some((scale.place(tick.at), tick.lines.get(line)?.clone().size(TEXT).width()))
                });
                let apart = |((a, one), (b, other)): ((f64, f64), (f64, f64))| {
                    b - a >= ((one + other) / 2.0 + gap).max(least)
                };
                labels.tuple_windows().all(apart)
            })
        };
        let mut measured = ticks::at_positions(scale, positions).into_iter();
        if let Some(ticks) = measured.find(|ticks| fits(ticks, 9.0, 0.0)) {
            return Self::of(ticks, Vec::new());
        }
        let least = if scale.spacing == Spacing::Linear { 38.0_f64 } else { 30.0 };
        // A small panel has its ticks closer.
        let share = (scale.length() / 240.0).clamp(0.7, 1.0);
        let mut guide = Self::round(scale, |ticks| fits(ticks, 12.0 * share, least * share));
        guide.is_crowded = !fits(&guide.ticks, 2.0, 0.0);
        if guide.is_crowded && scale.spacing != Spacing::Time {
            guide.ticks.drain(..guide.ticks.len() - 1);
        }
        guide
    }

    /// Labels for an upright scale.
    pub fn down(scale: &Scale) -> Self {
        let least = if scale.spacing == Spacing::Log { 21.0 } else { 27.0_f64 };
        let least = least.max(scale.length() / 9.5);
        let places = |ticks: &[Tick]| ticks.iter().map(|tick| scale.place(tick.at)).collect_vec();
        Self::round(scale, |ticks| places(ticks).windows(2).all(|pair| pair[0] - pair[1] >= least))
    }

    fn round(scale: &Scale, fits: impl Fn(&[Tick]) -> bool) -> Self {
        let mut choices = ticks::choices(scale);
        // Long labels may fit only at the two ends. A date needs the ticks before it to be read.
        if scale.spacing != Spacing::Time {
            let ends = |ticks: &Vec<Tick>| vec![ticks[0].clone(), ticks[ticks.len() - 1].clone()];
            choices.extend(choices.iter().rev().map(ends).collect_vec());
        }
        let ticks = choices.into_iter().find_or_last(|ticks| fits(ticks));
        Self::of(ticks.unwrap_or_default(), ticks::minor(scale))
    }

    fn of(mut ticks: Vec<Tick>, minor: Vec<f64>) -> Self {
        for line in ticks.iter_mut().flat_map(|tick| &mut tick.lines) {
            line.size = TEXT;
        }
        Self { ticks, minor, ..Self::default() }
    }

    /// Every name, level and whole, if each fits a slot this wide.
    pub fn level(names: &Names, slot: f64) -> Option<Self> {
        let attempt = |(size, most): (f64, usize)| {
            let tick = |(at, name): (usize, &String)| {
                Some(Tick { at: at as f64, lines: text::wrapped(name, size, slot - 6.0, most)? })
            };
            names.texts.iter().enumerate().map(tick).collect::<Option<Vec<Tick>>>()
        };
        let ticks = [(TEXT, 2), (SMALL, 2)].into_iter().find_map(attempt)?;
        Some(Self { ticks, ..Self::default() })
    }

    /// Names along a level axis: level if they can be, and otherwise slanted or upright.
    pub fn names_across(names: &Names, slot: f64) -> Self {
        if let Some(guide) = Self::level(names, slot) {
            return guide;
        }
        let cut = |size| move |name: &str| text::squeezed(name, size, LONGEST_TURNED, 1);
        if names.ordered {
            let longest = names.texts.iter().max_by_key(|name| name.len());
            let width = longest.map_or(0.0, |name| text::widest(&cut(TEXT)(name)));
            return Self::every(names, (width + 12.0) / slot, cut(TEXT));
        }
        let angle = if slot * SLANT >= SMALL + 1.0 { -45.0 } else { -90.0 };
        Self { angle, ..Self::every(names, SMALL / slot, cut(SMALL)) }
    }

    /// Names down an upright axis, each in at most `most` lines, in slots this high.
    pub fn names_down(names: &Names, width: f64, most: usize, slot: f64) -> Self {
        let size = if slot >= LEAD { TEXT } else { SMALL };
        let least = if names.ordered && slot < SMALL { 2.0 * SMALL } else { SMALL };
        Self::every(names, least / slot, |name| text::squeezed(name, size, width, most))
    }

    /// One name in every `stride`, or in a rounder number.
    fn every(names: &Names, stride: f64, lines: impl Fn(&str) -> Vec<Label>) -> Self {
        let round = ticks::Step::at_least(stride.max(1.0)).times(1);
        let stride = if names.ordered { round } else { stride.ceil().max(1.0) } as usize;
        // Among years or sizes, the round ones are shown.
        let roundness = |at: &usize| {
            let digits = names.texts[*at].trim_end_matches('0');
            (names.texts[*at].len() - digits.len(), digits.ends_with('5'))
        };
        let starts = (0..stride.min(names.texts.len())).rev().filter(|_| names.ordered);
        let shown = names
            .texts
            .iter()
            .enumerate()
            .skip(starts.max_by_key(roundness).unwrap_or(0))
            .step_by(stride);
        let ticks = shown.map(|(at, name)| Tick { at: at as f64, lines: lines(name) }).collect();
        Self { ticks, thinned: (stride > 1 && !names.ordered).then_some(stride), ..Self::default() }
    }

    pub fn widest(&self) -> f64 {
        text::widest(self.ticks.iter().flat_map(|tick| &tick.lines))
    }

    /// The height of the tallest label, as it is turned.
    pub fn tallest(&self) -> f64 {
        match self.angle {
            0.0 => self.ticks.iter().map(|tick| text::height(&tick.lines)).fold(0.0, f64::max),
            -90.0 => self.widest() + 2.0,
            _ => (self.widest() + SMALL) * SLANT + 2.0,
        }
    }

    /// How far a label of a level axis reaches to the left and to the right of its tick.
    pub fn reach(&self, tick: &Tick) -> (f64, f64) {
        let width = text::widest(&tick.lines);
        match self.angle {
            0.0 => (width / 2.0, width / 2.0),
            -90.0 => (SMALL / 2.0, SMALL / 2.0),
            _ => ((width + SMALL / 2.0) * SLANT, SMALL / 2.0),
        }
    }
}
