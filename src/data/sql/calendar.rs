//! The arguments of SQLite's functions of dates, which could read the clock or the time zone, and
//! which give `NULL` for whatever they do not understand.

use rusqlite::types::{Value, ValueRef};
use rustc_hash::FxHashMap;

use super::compiler::{Compiler, Fragment, Outcome};
use crate::data::numeric::Numeric;
use crate::data::table::{Kind, Notation, Origin, Type, date, text_of};
use crate::diagnostic::Offsets;

pub const OF_DATES: &str = "date time datetime julianday unixepoch strftime timediff";
const CHANGES: &str = "depends on the clock or the time zone";
/// What may follow a `%` in `strftime`.
const FIELDS: &str = "deFfGgHIjJklmMpPRsSTUuVwWY%";

impl Compiler<'_, '_> {
    pub fn calendar(
        &mut self,
        name: &str,
        values: &mut [Fragment],
        span: &Offsets,
    ) -> Outcome<Type> {
        let (format, values) = values.split_at_mut(usize::from(name == "strftime"));
        if values.is_empty() {
            return Err(
                self.error(span, format!("`{name}` would give a different result at every build"))
            );
        }
        let (moments, modifiers) =
            values.split_at_mut(if name == "timediff" { values.len() } else { 1 });
        let has_field = |field: &str| {
            format
                .iter()
                .any(|format| format.literal.as_ref().is_some_and(|text| text.contains(field)))
        };
        // A day or an hour is the one that was typed. An instant is the same everywhere.
        let is_local =
            matches!(name, "date" | "time" | "strftime") && !has_field("%s") && !has_field("%J");
        let epoch = modifiers
            .first()
            .and_then(|modifier| modifier.literal.as_deref())
            .map(str::to_lowercase);
        for moment in moments {
            self.moment(moment, is_local, epoch.as_deref())?;
        }
        for format in format {
            self.wrap(format, |site, call| {
                let text = text_of(call.get_raw(0)).replace("%%", "");
                match text.split('%').skip(1).find(|rest| !rest.starts_with(|c| FIELDS.contains(c))) {
                    None => Ok(call.get_arg(0)),
                    Some(rest) => Err(site.stop(
                        format!("`strftime` has no `%{}`", rest.chars().take(1).collect::<String>()),
                        Some("it has %Y, %m, %d, %H, %M, %S, %j for the day of the year, %u for the weekday and %V for the week"),
                    )),
                }
            })?;
        }
        for modifier in modifiers {
            self.wrap(modifier, |site, call| match text_of(call.get_raw(0)).to_lowercase() {
                typed if typed == "localtime" || typed == "utc" => {
                    Err(site.stop(format!("'{typed}' {CHANGES}"), None))
                }
                typed if is_modifier(&typed) || call.get_raw(0) == ValueRef::Null => {
                    Ok(call.get_arg(0))
                }
                typed => Err(site.stop(
                    format!("'{typed}' is not a date modifier"),
                    Some("use one such as '+3 days', 'start of month' or 'unixepoch'"),
                )),
            })?;
        }
        Ok(match name {
            "date" | "datetime" => Type { has_time: name == "datetime", ..Kind::Date.into() },
            "julianday" | "unixepoch" => Kind::Number.into(),
            _ => Kind::Text.into(),
        })
    }

    /// `epoch` is the modifier that follows.
    fn moment(&mut self, value: &mut Fragment, is_local: bool, epoch: Option<&str>) -> Outcome {
        let r#type = &value.r#type;
        if r#type.kind == Kind::Date && r#type.has_offsets && is_local {
            return self.local(value);
        } else if r#type.kind == Kind::Date {
            return self.without_words(value);
        } else if r#type.kind != Kind::Unknown
            && (r#type.kind != Kind::Number || r#type.notation > Notation::Suffixed)
        {
            self.as_text(value)?;
        }
        // Without a modifier, a number is a Julian day, and 45306 is in 4589 BC.
        let (range, hint) = match epoch {
            Some("unixepoch" | "auto") => {
                (-6.2e10..2.5e11, "if it counts milliseconds, divide it by 1000")
            }
            _ => (
                1_721_425.0..5_373_484.0,
                "seconds since 1970 need 'unixepoch'; save a spreadsheet's dates as 2024-01-31",
            ),
        };
        self.wrap(value, move |site, call| {
            let (value, text) = (call.get_raw(0), text_of(call.get_raw(0)));
            let read = |text: &str| {
                date::read(text)
                    .map_err(|error| site.stop(error.message, Some("write the date as 2024-01-31")))
            };
            let shift = if is_local { date::offset(&text) } else { jiff::SignedDuration::ZERO };
            match value {
                ValueRef::Null => Ok(Value::Null),
                ValueRef::Text(_) if let Some(moment) = read(&text)? => {
                    Ok(Value::Text(moment.saturating_add(shift).to_string()))
                }
                ValueRef::Text(_) if let Some(moment) = read(&format!("2000-01-01 {text}"))? => {
                    Ok(Value::Text(moment.saturating_add(shift).to_string()))
                }
                ValueRef::Text(_)
                    if ["now", "subsec", "subsecond"].contains(&&*text.to_lowercase()) =>
                {
                    Err(site.stop(format!("'{text}' {CHANGES}"), Some("write the date itself")))
                }
                ValueRef::Text(_) => Err(site.reject_word(value, "a date")),
                _ if text.parse().is_ok_and(|number: f64| range.contains(&number)) => {
                    Ok(Value::try_from(value)?)
                }
                _ => Err(site.stop(format!("the number {text} is not a date"), Some(hint))),
            }
        })
    }

    /// Turns a moment in UTC back into the one that its cell shows.
    fn local(&mut self, value: &mut Fragment) -> Outcome {
        let mut locals = FxHashMap::<String, Option<String>>::default();
        for (utc, typed) in value.r#type.origins.iter().flat_map(Origin::typed_texts) {
            let local = date::read(&typed)
                .ok()
                .flatten()
                .map(|moment| moment.saturating_add(date::offset(&typed)).to_string());
            let known = locals.entry(utc).or_insert(local.clone());
            known.take_if(|known| Some(&*known) != local.as_ref());
        }
        self.without_words(value)?;
        self.wrap(value, move |site, call| match locals.get(&*text_of(call.get_raw(0))) {
            Some(None) => Err(site.reject(
                call.get_raw(0),
                "in UTC is typed with two offsets, so its local time is unclear",
                Some("for UTC, wrap the column in `datetime(…)`"),
            )),
            Some(Some(local)) => Ok(Value::Text(local.clone())),
            None => Ok(Value::try_from(call.get_raw(0))?),
        })
    }
}

fn is_modifier(text: &str) -> bool {
    let is_unit = |word: &str| {
        ["second", "minute", "hour", "day", "month", "year"].contains(&word.trim_end_matches('s'))
    };
    match text.split(' ').collect::<Vec<_>>()[..] {
        ["unixepoch" | "julianday" | "auto" | "subsec" | "subsecond" | "ceiling" | "floor"] => true,
        ["start", "of", "day" | "month" | "year"] => true,
        ["weekday", day] => matches!(day.parse(), Ok(0..7)),
        [count, unit] if is_unit(unit) => Numeric::read(count).is_some(),
        // A shift such as '+01:30'.
        _ => text.contains(':') && !text.contains(char::is_alphabetic),
    }
}
