//! Which texts of a column are dates, and which dates they are.
//!
//! `01/02/2024` is in February or in January. One column has one order of day, month and year, which
//! is taken from the dates that allow only one. Where they do not settle it, the author is asked.

use jiff::SignedDuration;
use jiff::civil::{Date, DateTime, Time};

use crate::data::number::{has_digit, is_blank};
use crate::data::text::quoted;
use crate::diagnostic::{Code, Diagnostic, Position};

const MONTHS: &str =
    "january february march april may june july august september october november december";
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";

/// The order of the three numbers of a date.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Dmy,
    Mdy,
    Ymd,
}

/// What a text means in each [`Order`].
type Readings = [Option<DateTime>; 3];

/// Which of the texts given an error is about.
#[derive(Debug, Clone, Copy)]
pub struct Index(pub usize);

impl Position for Index {
    type At = Self;

    fn at(self) -> Self {
        self
    }
}

/// The date in each cell, in UTC if the cell has an offset, provided that most cells which are not
/// blank hold one. `order` is the author's word, if they gave it. An error has no hint if giving
/// the order would settle it.
pub fn column<'a>(
    texts: impl Iterator<Item = &'a str> + Clone,
    order: Option<Order>,
) -> Result<Option<Vec<Option<DateTime>>>, Diagnostic<Index>> {
    let (mut dates, mut others) = (0, 0);
    let half = texts.size_hint().1.unwrap_or(usize::MAX) / 2;
    // For each order, the first date that it does not fit.
    let mut misfits = [None; 3];
    for (row, text) in texts.clone().enumerate() {
        match readings(text) {
            [None, None, None] if others > half => return Ok(None),
            [None, None, None] => others += usize::from(!is_blank(text)),
            readings => {
                dates += 1;
                for (misfit, _) in misfits.iter_mut().zip(readings).filter(|(_, at)| at.is_none()) {
                    misfit.get_or_insert((row, text));
                }
            }
        }
    }
    if dates <= others {
        return Ok(None);
    }
    let allowed = (0..3).filter(|&at| order.is_none_or(|order| order as usize == at));
    let fitting: Vec<usize> = allowed.clone().filter(|&at| misfits[at].is_none()).collect();
    let Some(&chosen) = fitting.first() else {
        let (row, text) = allowed.filter_map(|at| misfits[at]).max().expect("no order fits");
        let others = if order.is_some() { "`dates=` says" } else { "the dates above it have" };
        let message = format!("{} has day and month in another order than {others}", quoted(text));
        return Err(Diagnostic::new(Code::InvalidData, Index(row), message)
            .hint("write the dates as 2024-01-31"));
    };
    let settle = |(row, text)| {
        let readings = readings(text);
        let mut all = fitting.iter().filter_map(|&at| readings[at]);
        let Some((one, other)) = all.next().and_then(|one| Some((one, all.find(|&at| at != one)?)))
        else {
            return Ok(readings[chosen]);
        };
        let [one, other] = [one, other].map(in_words);
        let message =
            format!("day and month are ambiguous: {} may be {one} or {other}", quoted(text));
        Err(Diagnostic::new(Code::InvalidData, Index(row), message))
    };
    texts.enumerate().map(settle).collect::<Result<_, _>>().map(Some)
}

/// The one date that a text is, in UTC.
pub fn read(text: &str) -> Result<Option<DateTime>, Diagnostic<Index>> {
    Ok(column(std::iter::once(text), None)?.and_then(|dates| dates[0]))
}

/// How far the clock in a text is ahead of UTC.
pub fn offset(text: &str) -> SignedDuration {
    let hour = |colon| text[..colon].trim_end_matches(|c: char| c.is_ascii_digit()).len();
    let time = text.find(':').and_then(|colon| time(&text[hour(colon)..]));
    time.map_or(SignedDuration::ZERO, |(_, offset)| offset)
}

/// Since the start of 1970.
pub fn seconds(moment: DateTime) -> f64 {
    moment.duration_since(jiff::civil::date(1970, 1, 1).into()).as_secs_f64()
}

/// Whether a text starts as a date of a typed column does.
pub fn is_date(text: &str) -> bool {
    let fits =
        |(byte, shape): (u8, u8)| if shape == b'0' { byte.is_ascii_digit() } else { byte == shape };
    text.len() >= 10 && text.bytes().zip(*b"0000-00-00").all(fits)
}

pub fn has_time(moment: DateTime) -> bool {
    moment.time() != Time::midnight()
}

/// A date as ISO 8601 and SQLite write it. Dates sort as text if all have a time, or none has.
pub fn standard(moment: DateTime, with_time: bool) -> String {
    match with_time {
        true => format!("{} {}", moment.date(), moment.time()),
        false => moment.date().to_string(),
    }
}

fn in_words(moment: DateTime) -> String {
    let month = MONTHS.split(' ').nth(moment.month() as usize - 1).expect("there are twelve");
    format!("{} {}{} {}", moment.day(), month[..1].to_uppercase(), &month[1..], moment.year())
}

fn readings(text: &str) -> Readings {
    let read = || {
        if !(6..=50).contains(&text.len()) || !has_digit(text) {
            return None;
        }
        let (day, since_midnight) = match text.find(':') {
            None => (text, SignedDuration::ZERO),
            Some(colon) => {
                let hour = text[..colon].trim_end_matches(|c: char| c.is_ascii_digit()).len();
                let day = text[..hour].trim_end_matches(['T', ' ', ',', '_']);
                (day.strip_suffix(" at").unwrap_or(day), time(&text[hour..])?.0)
            }
        };
        Some(days(day)?.map(|day| DateTime::from(day?).checked_add(since_midnight).ok()))
    };
    read().unwrap_or_default()
}

/// Reads `2024-01-31`, `31.01.2024`, `1/31/24`, `31-Jan-24` and `Wednesday, January 31st, 2024`.
fn days(text: &str) -> Option<[Option<Date>; 3]> {
    let (mut numbers, mut count, mut named) = ([""; 3], 0, None);
    let parts = text.split([' ', ',', '-', '/', '.', '年', '月', '日']);
    for part in parts.filter(|part| !part.is_empty()) {
        let (digits, word) = part.split_at(part.bytes().take_while(u8::is_ascii_digit).count());
        match (digits, word) {
            ("", "of") => {}
            ("", _) if count == 0 && position(WEEKDAYS, word).is_some() => {}
            ("", _) if named.is_none() => named = Some(position(MONTHS, word)? + 1),
            (_, "" | "st" | "nd" | "rd" | "th") if !digits.is_empty() && count < 3 => {
                numbers[count] = digits;
                count += 1;
            }
            _ => return None,
        }
    }
    let small = |digits: &str| digits.parse::<i8>().ok().filter(|_| digits.len() <= 2);
    let date = |year: &str, month: Option<i8>, day: &str| {
        let year = match (year.len(), year.parse::<i16>().ok()?) {
            (4, year @ 1000..) => year,
            // As POSIX has it.
            (2, year) => year + if year < 69 { 2000 } else { 1900 },
            _ => return None,
        };
        Date::new(year, month?, small(day)?).ok()
    };
    let [a, b, c] = numbers;
    let joined_by = |mark: char| text.matches(mark).count() == 2;
    // With a short year, `1.2.10` is more likely a version and `3-1-10` a score.
    let plausible = joined_by('/')
        || text.contains('年')
        || ((joined_by('-') || joined_by('.'))
            && (a.len() == 4 || c.len() == 4 || a.len() + b.len() == 4));
    match (named, count) {
        (Some(month), 2) if a.len() == 4 => Some([date(a, Some(month), b); 3]),
        (Some(month), 2) => Some([date(b, Some(month), a); 3]),
        (None, 3) if plausible && a.len() == 4 => Some([date(a, small(b), c); 3]),
        (None, 3) if plausible => {
            Some([date(c, small(b), a), date(c, small(a), b), date(a, small(b), c)])
        }
        _ => None,
    }
}

/// Which of the names `word` spells, in full or by three letters or more.
fn position(names: &str, word: &str) -> Option<i8> {
    if word.len() < 3 || !word.ends_with(|c: char| c.is_ascii_alphabetic()) {
        return None;
    }
    let starts = |name: &str| name.get(..word.len()).is_some_and(|s| s.eq_ignore_ascii_case(word));
    names.split(' ').position(starts).map(|at| at as i8)
}

/// Reads `9:30`, `9:30 PM` and `21:30:05.25+01:00`, as the time since midnight in UTC, and the offset.
fn time(text: &str) -> Option<(SignedDuration, SignedDuration)> {
    let end = text.find(|c: char| !c.is_ascii_digit() && !":.,".contains(c)).unwrap_or(text.len());
    let (clock, fraction) = text[..end].split_once(['.', ',']).unwrap_or((&text[..end], ""));
    let mut parts = clock.splitn(3, ':').map(|part| part.parse::<u8>().ok().map(i64::from));
    let (hour, minute, second) = (parts.next()??, parts.next()??, parts.next().unwrap_or(Some(0))?);
    let rest = text[end..].trim().to_ascii_uppercase();
    let (hour, zone) = match (rest.strip_prefix("AM"), rest.strip_prefix("PM")) {
        (Some(zone), _) if hour <= 12 => (hour % 12, zone),
        (_, Some(zone)) if hour <= 12 => (hour % 12 + 12, zone),
        _ => (hour, rest.as_str()),
    };
    let offset = match zone.trim().trim_start_matches("UTC").trim_start_matches("GMT") {
        "" | "Z" => 0,
        offset => {
            let digits = offset.strip_prefix(['+', '-'])?.replace(':', "");
            let number = i64::from(digits.parse::<u16>().ok()?);
            let minutes =
                if digits.len() <= 2 { number * 60 } else { number / 100 * 60 + number % 100 };
            if offset.starts_with('-') { -minutes } else { minutes }
        }
    };
    let nanoseconds = match fraction.len() {
        0 => 0,
        places @ ..=9 => fraction.parse::<i32>().ok()? * 10_i32.pow(9 - places as u32),
        _ => return None,
    };
    (hour < 24 && minute < 60 && second < 60 && offset.abs() < 24 * 60).then(|| {
        (
            SignedDuration::new((hour * 60 + minute - offset) * 60 + second, nanoseconds),
            SignedDuration::from_mins(offset),
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(texts: &[&str], order: Option<Order>) -> String {
        match column(texts.iter().copied(), order) {
            Ok(Some(dates)) => {
                let written = |date: Option<_>| date.map(|date| standard(date, has_time(date)));
                dates
                    .into_iter()
                    .map(written)
                    .map(Option::unwrap_or_default)
                    .collect::<Vec<_>>()
                    .join("|")
            }
            Ok(None) => "no dates".into(),
            Err(error) => format!("{}: {}", error.span.0, error.message),
        }
    }

    #[test]
    fn the_usual_spellings_give_one_date() {
        let spellings = "2024-01-31|2024/1/31|2024.01.31|31/01/2024|1/31/2024|31.01.2024|\
            31. 1. 2024|31-01-2024|1/31/24|31 Jan 2024|31-JAN-24|Jan. 31, 2024|2024-Jan-31|\
            Wednesday, January 31st, 2024|31st of January 2024|2024年1月31日|2024-01-31T00:00:00Z";
        for text in spellings.split('|') {
            assert_eq!(read(&[text], None), "2024-01-31", "{text}");
        }
        let spellings = "2024-01-31T21:30|1/31/2024 9:30 PM|2024-02-01T03:00:00+05:30|\
            Wed, 31 Jan 2024 16:30:00 -0500|31 January 2024 at 21:30 UTC";
        for text in spellings.split('|') {
            assert_eq!(read(&[text], None), "2024-01-31 21:30:00", "{text}");
        }
        assert_eq!(read(&["1/31/2024 12:00:01.25 am"], None), "2024-01-31 00:00:01.25");
    }

    #[test]
    fn other_texts_are_not_dates() {
        let texts = "1.2.10|3-1-10|20240131|2024-02-30|10:30:00|1 2 2024|May 2024|10.0.0.1|\
            2024-01-31 25:00|2024-01-31 10:00 EST|Mayo 5 2024|1/2/3|é:é1234";
        for text in texts.split('|') {
            assert_eq!(read(&[text], None), "no dates", "{text}");
        }
    }

    #[test]
    fn a_column_has_one_order() {
        assert_eq!(read(&["01/02/2024", "NA", "13/02/2024"], None), "2024-02-01||2024-02-13");
        assert_eq!(read(&["01/02/2024", "02/13/2024"], None), "2024-01-02|2024-02-13");
        assert_eq!(read(&["01/02/2024"], Some(Order::Mdy)), "2024-01-02");
        assert_eq!(
            read(&["01/01/2024", "01/02/2024"], None),
            "1: day and month are ambiguous: `01/02/2024` may be 1 February 2024 or 2 January 2024"
        );
        assert!(read(&["15/01/24"], None).ends_with("15 January 2024 or 24 January 2015"));
        assert!(read(&["13/02/2024", "02/13/2024"], None).starts_with("1: `02/13/2024` has day"));
        assert!(read(&["02/13/2024"], Some(Order::Dmy)).ends_with("than `dates=` says"));
    }

    #[test]
    fn seconds_count_from_1970() {
        assert_eq!(seconds(jiff::civil::datetime(2001, 9, 9, 1, 46, 40, 0)), 1e9);
    }
}
