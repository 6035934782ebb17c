//! Evidence is earned: each level has one constructor, which demands what that level means.

use std::fmt;

use super::{Refusal, Value};

/// From the weakest to the strongest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Reported,
    Recorded,
    Cited,
    Sampled,
    Computed,
    CrossChecked,
    Verified,
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Reported => "reported",
            Self::Recorded => "recorded",
            Self::Cited => "cited",
            Self::Sampled => "sampled",
            Self::Computed => "computed",
            Self::CrossChecked => "cross-checked",
            Self::Verified => "verified",
        })
    }
}

/// Why a value should be believed.
#[derive(Debug, Clone, PartialEq)]
pub struct Evidence {
    level: Level,
    detail: String,
    interval: Option<(f64, f64)>,
    /// Whether the value leaves the question open, as `unknown` does.
    pub(crate) undecided: bool,
    /// What the value is about, where a page must say so beside each claim of it.
    pub(crate) subject: Option<String>,
    /// Whether there is no value at all, as for a query's `NULL`.
    missing: bool,
}

impl Evidence {
    pub fn level(&self) -> Level {
        self.level
    }

    /// What ran, or who says so, in plain text without a full stop.
    pub fn detail(&self) -> &str {
        &self.detail
    }

    /// The range within which a sampled value lies.
    pub fn interval(&self) -> Option<(f64, f64)> {
        self.interval
    }
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.level, self.detail)
    }
}

/// The size of a seeded experiment, and a 95% confidence interval for one of its values.
#[derive(Debug, Clone, Copy)]
pub struct Sample {
    pub trials: u64,
    pub seed: u64,
    pub interval: (f64, f64),
}

impl Sample {
    /// The normal quantile that leaves 2.5% in each tail.
    pub const Z: f64 = 1.959_964;

    /// The share of trials that were hits, with Wilson's interval, printed as a percentage.
    pub fn share(hits: u64, trials: u64, seed: u64) -> Fact {
        let (n, z2) = (trials as f64, Self::Z * Self::Z);
        let share = hits as f64 / n;
        let centre = (share + z2 / (2.0 * n)) / (1.0 + z2 / n);
        let radius =
            Self::Z * (share * (1.0 - share) / n + z2 / (4.0 * n * n)).sqrt() / (1.0 + z2 / n);
        let interval = ((centre - radius).max(0.0), (centre + radius).min(1.0));
        Fact::sampled(Value::percent(share, 1), Self { trials, seed, interval })
    }
}

/// A value with its evidence.
#[derive(Debug, Clone, PartialEq)]
pub struct Fact {
    pub(crate) value: Value,
    pub(crate) evidence: Evidence,
}

impl Fact {
    pub(super) fn new(value: impl Into<Value>, level: Level, detail: String) -> Self {
        Self {
            value: value.into(),
            evidence: Evidence {
                level,
                detail,
                interval: None,
                undecided: false,
                subject: None,
                missing: false,
            },
        }
    }

    /// The value on which two methods agree, each given with its name. They must share no logic.
    ///
    /// # Errors
    /// If they disagree.
    pub fn cross_checked(
        first: (&str, impl Into<Value>),
        second: (&str, impl Into<Value>),
    ) -> Result<Self, Refusal> {
        let ((one, value), (other, again)) =
            ((first.0, first.1.into()), (second.0, second.1.into()));
        if value != again {
            return Err(Refusal::input(format!("{one} gives {value}, but {other} gives {again}")));
        }
        Ok(Self::new(value, Level::CrossChecked, format!("{one} and {other} agree")))
    }

    /// The outcome of one exact computation.
    pub fn computed(value: impl Into<Value>) -> Self {
        let value = value.into();
        let is_exact = value.exact().is_none() || value.is_count();
        let detail = if is_exact { "one exact computation" } else { "one computation, rounded" };
        Self::new(value, Level::Computed, detail.into())
    }

    /// An estimate from a seeded experiment.
    pub(crate) fn sampled(value: impl Into<Value>, sample: Sample) -> Self {
        let value = value.into();
        let Sample { trials, seed, interval: (low, high) } = sample;
        let end = |end: f64| match value.to_string() {
            text if text.ends_with('%') => format!("{:.2}%", end * 100.0),
            _ if low.fract() == 0.0 && high.fract() == 0.0 => end.to_string(),
            _ => format!("{end:.2}"),
        };
        let trials = Value::from(trials).grouped(",");
        let detail =
            format!("{trials} trials with seed {seed}; 95% interval {} to {}", end(low), end(high));
        let mut fact = Self::new(value, Level::Sampled, detail);
        fact.evidence.interval = Some((low, high));
        fact
    }

    /// Marks a value such as `unknown` or `at least 100`, which shows no other to be wrong.
    pub(crate) fn undecided(mut self) -> Self {
        self.evidence.undecided = true;
        self
    }

    /// Marks a value that is absent. A table shows a gap, and nothing may claim or insert it.
    pub(crate) fn missing(mut self) -> Self {
        self.evidence.missing = true;
        self
    }

    pub(crate) fn is_missing(&self) -> bool {
        self.evidence.missing
    }

    /// The fact, unless it is [missing](Self::missing).
    pub(crate) fn present(&self) -> Result<&Self, Refusal> {
        if !self.evidence.missing {
            return Ok(self);
        }
        Err(Refusal::input("this value is missing (NULL)").hint(
            "a query gives NULL for an empty cell, for a division by zero, and for the sum or \
             mean of no rows",
        ))
    }

    /// Another value with the same evidence. A checker's badge stays only with its own value, in
    /// whatever style.
    pub(crate) fn with(&self, value: Value) -> Self {
        let is_same = || {
            value == self.value
                || value.exact().is_some_and(|_| value.exact() == self.value.exact())
        };
        if self.evidence.level == Level::Verified && !is_same() {
            return Self::computed(value);
        }
        Self { value, evidence: self.evidence.clone() }
    }

    /// A value that a query works out from others, the `weakest` of which have that level.
    pub(crate) fn derived(value: impl Into<Value>, weakest: Level, detail: String) -> Self {
        // Only what a checker itself established is verified.
        let level = if weakest == Level::Verified { Level::Computed } else { weakest };
        Self::new(value, level, detail)
    }

    /// A value from the literature that is not computed again.
    pub fn cited(value: impl Into<Value>, source: &str) -> Self {
        Self::new(value, Level::Cited, source.into())
    }

    /// A value from a file whose record is fresh.
    pub(crate) fn recorded(value: impl Into<Value>, file: &str, command: &str) -> Self {
        Self::new(value, Level::Recorded, format!("read from {file}, which `{command}` made"))
    }

    /// A value from a recorded file, where something that it was made from could not be compared.
    pub(crate) fn unconfirmed(
        value: impl Into<Value>,
        file: &str,
        command: &str,
        why: &str,
    ) -> Self {
        let detail =
            format!("read from {file}; `{command}` made it, but {why}, and was not compared");
        Self::new(value, Level::Reported, detail)
    }

    /// A value from the author's data file.
    pub(crate) fn reported(value: impl Into<Value>, file: &str) -> Self {
        Self::new(value, Level::Reported, format!("read from {file}"))
    }
}
