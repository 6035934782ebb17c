//! Ticks on a time axis. A label has the unit that changes, and under it the larger units wherever
//! these change, so that every tick can be read as a whole date.

use jiff::civil::{DateTime, date};
use jiff::{SignedDuration, Span};

use super::scale::{DAY, Scale, Tick};
use crate::scene::Label;

const EPOCH: DateTime = date(1970, 1, 1).at(0, 0, 0, 0);
const MOST_TICKS: f64 = 24.0;

#[derive(Debug, Clone, Copy)]
enum Every {
    Seconds(i64),
    /// Counted from the first of each month.
    Days(i8),
    Months(i8),
    Years(i16),
}

pub fn choices(scale: &Scale) -> Vec<Vec<Tick>> {
    let minutes = [1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720].map(|minutes| minutes * 60);
    let clock = [1, 2, 5, 10, 15, 30].into_iter().chain(minutes).filter(|_| !scale.whole);
    let steps = (clock.map(Every::Seconds))
        .chain([1, 2, 4, 7, 14].map(Every::Days))
        .chain([1, 2, 3, 4, 6].map(Every::Months))
        .chain([1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000].map(Every::Years));
    let few = steps.filter(|every| (scale.high - scale.low) / every.seconds() <= MOST_TICKS);
    few.take(7).map(|every| every.ticks(scale)).collect()
}

/// A date, with its time unless that is midnight.
pub fn written(seconds: f64) -> String {
    let time = EPOCH.saturating_add(SignedDuration::from_secs_f64(seconds));
    if seconds % DAY == 0.0 { time.date().to_string() } else { time.to_string().replace('T', " ") }
}

impl Every {
    /// The usual length of a step.
    fn seconds(self) -> f64 {
        match self {
            Self::Seconds(count) => count as f64,
            Self::Days(count) => f64::from(count) * DAY,
            Self::Months(count) => f64::from(count) * 30.0 * DAY,
            Self::Years(count) => f64::from(count) * 365.0 * DAY,
        }
    }

    /// How a tick is written, and how what it belongs to is.
    fn formats(self) -> (&'static str, &'static str) {
        match self {
            Self::Seconds(..60) => ("%H:%M:%S", "%-d %b %Y"),
            Self::Seconds(_) => ("%H:%M", "%-d %b %Y"),
            Self::Days(_) => ("%-d %b", "%Y"),
            Self::Months(_) => ("%b", "%Y"),
            Self::Years(_) => ("%Y", ""),
        }
    }

    fn is_tick(self, time: DateTime) -> bool {
        match self {
            Self::Seconds(_) => true,
            // A tick just before the month's end would crowd the next month's first.
            Self::Days(count) => {
                (time.day() - 1) % count == 0 && time.days_in_month() - time.day() >= count / 2
            }
            Self::Months(count) => (time.month() - 1) % count == 0,
            Self::Years(count) => time.year() % count == 0,
        }
    }

    fn ticks(self, scale: &Scale) -> Vec<Tick> {
        let at = |seconds: f64| EPOCH.saturating_add(SignedDuration::from_secs(seconds as i64));
        let day = at(scale.low.floor()).start_of_day();
        let (first, stride) = match self {
            Self::Seconds(count) => {
                (at((scale.low / count as f64).floor() * count as f64), Span::new().seconds(count))
            }
            Self::Days(_) => (day, Span::new().days(1)),
            Self::Months(_) => (day.first_of_month(), Span::new().months(1)),
            Self::Years(_) => (day.first_of_year(), Span::new().years(1)),
        };
        let times =
            first.series(stride).map(|time| (time.duration_since(EPOCH).as_secs() as f64, time));
        let times = times.take_while(|&(seconds, _)| seconds <= scale.high);
        let ((format, larger), mut before) = (self.formats(), String::new());
        let tick = |(at, time): (f64, DateTime)| {
            let mut lines = vec![Label::text(time.strftime(format))];
            let context = time.strftime(larger).to_string();
            if context != before {
                lines.push(Label::text(&context));
                before = context;
            }
            Tick { at, lines }
        };
        times
            .filter(|&(seconds, time)| seconds >= scale.low && self.is_tick(time))
            .map(tick)
            .collect()
    }
}
