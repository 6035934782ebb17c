//! Every comparison: `=`, `<`, `in`, `between`, `case`, `nullif` and the columns of a join.
//!
//! The values are brought to one type, and SQLite then compares them itself. So for any two columns,
//! each row is equal, unequal or missing.

use std::sync::Arc;

use itertools::Itertools;
use rusqlite::types::{Value, ValueRef};
use rustc_hash::FxHashSet;

use super::coercion::{has_clock, literal_sql};
use super::compiler::{Compiler, Fragment, Outcome};
use crate::data::number::{has_digit, is_blank};
use crate::data::table::{Kind, Notation, Origin, Type, Use, date, text_of};
use crate::data::text::quoted;
use crate::number::Number;

/// How a value is compared with another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Test {
    Equal,
    Unequal,
    /// `>=` or `<`. If the other is a day, its first instant is meant.
    From,
    /// `<=` or `>`. If the other is a day, all of it may be meant.
    Through,
}

impl Test {
    fn is_ordered(self) -> bool {
        matches!(self, Self::From | Self::Through)
    }

    fn reversed(self) -> Self {
        match self {
            Self::From => Self::Through,
            Self::Through => Self::From,
            other => other,
        }
    }
}

impl Compiler<'_, '_> {
    /// Prepares the first value to be compared with each of the others. The last test is repeated.
    pub fn compare(&mut self, values: &mut [Fragment], tests: &[Test]) -> Outcome {
        let test = |at: usize| tests[at.saturating_sub(1).min(tests.len() - 1)];
        let (target, is_ordered) = (self.common_type(values)?, tests[0].is_ordered());
        for (at, other) in values.iter().enumerate().skip(1) {
            self.check_pair(&values[0], other, test(at), &target)?;
            self.check_pair(other, &values[0], test(at).reversed(), &target)?;
        }
        let any = |has: fn(&Type) -> bool| values.iter().any(|value| has(&value.r#type));
        let (has_huge, is_approximate) =
            (any(|r#type| r#type.has_huge), any(|r#type| r#type.is_approximate));
        for (at, value) in values.iter_mut().enumerate() {
            match (value.r#type.kind, target.kind) {
                (Kind::Null, _) | (Kind::Text, Kind::Text) => {}
                (_, Kind::Text) => self.as_text(value)?,
                (Kind::Text, _) | (Kind::Number, Kind::Version) if value.literal.is_some() => {
                    let test = if at == 0 { test(1).reversed() } else { test(at) };
                    self.convert_literal(value, &target, test)?;
                }
                (Kind::Text | Kind::Unknown, _) => {
                    self.parse(value, &target, target.has_words && !is_ordered)?
                }
                (Kind::Date, _) if target.has_time => self.with_time(value)?,
                _ => {}
            }
            if is_ordered {
                self.without_words(value)?;
            }
            if has_huge {
                self.wrap(value, |_, call| {
                    Ok(exact_key(call.get_raw(0))
                        .map_or(Value::try_from(call.get_raw(0))?, Value::Text))
                })?;
            } else if is_approximate {
                self.denoise(value)?;
            }
        }
        Ok(())
    }

    /// The type of the first value that is not text, a column's before a literal's.
    fn common_type(&self, values: &[Fragment]) -> Outcome<Type> {
        let is_typed = |value: &&Fragment| {
            !matches!(value.r#type.kind, Kind::Null | Kind::Text | Kind::Unknown)
        };
        let typed = values
            .iter()
            .filter(is_typed)
            .sorted_by_key(|value| value.literal.is_some())
            .collect_vec();
        let Some((first, rest)) = typed.split_first() else {
            let is_unknown = values.iter().all(|value| value.r#type.kind != Kind::Text);
            return Ok(Type {
                has_words: is_unknown,
                ..if is_unknown { Kind::Number } else { Kind::Text }.into()
            });
        };
        for other in rest {
            self.check_units(&first.r#type, &other.r#type, &other.span)?;
            match (first.r#type.kind, other.r#type.kind) {
                (one, other) if one == other => {}
                (Kind::Number | Kind::Boolean, Kind::Number | Kind::Boolean) => {}
                (Kind::Version, Kind::Number) if other.literal.is_some() => {}
                (one, another) => {
                    let hint = match [one, another].contains(&Kind::Date) {
                        true => {
                            "write a date as '2024-01-31', or take its year with `strftime('%Y', …)`"
                        }
                        false => "give both columns one type in `types`",
                    };
                    return self.refuse(
                        &other.span,
                        format!("this is {}, and is compared with {}", another.noun(), one.noun()),
                        hint,
                    );
                }
            }
        }
        let is_text = |value: &Fragment| {
            value.r#type.kind == Kind::Text && value.literal.as_deref().is_none_or(has_clock)
        };
        let has_time = values.iter().any(|value| value.r#type.has_time || is_text(value));
        Ok(Type {
            has_time,
            has_words: typed.iter().any(|value| value.r#type.has_words),
            ..first.r#type.clone()
        })
    }

    fn convert_literal(&self, value: &mut Fragment, target: &Type, test: Test) -> Outcome {
        let text = value.literal.as_deref().unwrap_or_default();
        if let Some(read) = target.read(text) {
            (value.sql, value.r#type) = (literal_sql(&read), target.kind.into());
            return Ok(());
        }
        let error = |message: String| self.error(&value.span, message);
        let is_period = [4, 7].contains(&text.len())
            && crate::data::table::is_date(&(text.to_owned() + &"0000-01-01"[text.len()..]));
        match (target.kind, test) {
            (Kind::Date, _) if let Err(ambiguity) = date::read(text) => {
                Err(error(ambiguity.message).hint("write the date as 2024-01-31"))
            }
            // `2024` and `2024-03` sort before their days.
            (Kind::Date, Test::From) if is_period => Ok(()),
            (_, Test::Equal) if is_blank(text) => {
                Err(error(format!("'{text}' is read as a missing value"))
                    .hint("test for it with `is null`"))
            }
            (_, Test::Equal | Test::Unequal) if target.has_words => Ok(()),
            // A word that is no longer in the file equals nothing.
            (Kind::Number, Test::Equal) | (_, Test::Unequal) if !has_digit(text) => Ok(()),
            (Kind::Number, _) if let Some(unit) = &target.unit => {
                Err(error(format!("{} is not a number in `{unit}`", quoted(text))))
            }
            (kind, _) => Err(error(format!("{} is not {}", quoted(text), kind.noun()))),
        }
    }

    /// What the cells of `value` make of comparing it with `other`.
    fn check_pair(&self, value: &Fragment, other: &Fragment, test: Test, target: &Type) -> Outcome {
        let r#type = &value.r#type;
        if other.r#type.kind == Kind::Null || value.literal.is_some() {
            return Ok(());
        }
        if target.kind == Kind::Date {
            self.check_days(value, other, test)?;
        }
        let is_collated = r#type.is_collated || other.r#type.is_collated;
        match (r#type.kind, &other.literal) {
            (Kind::Number, Some(literal)) => {
                self.check_bare(value, literal, other).and_then(|()| r#type.check(Use::Rank))?
            }
            (Kind::Text, _) if is_collated || target.kind != Kind::Text => {}
            // `a.id < b.id` lists each pair once, in whichever order the names are.
            (_, None) if test.is_ordered() => r#type.check(Use::Sort)?,
            _ if test.is_ordered() => r#type.check(Use::Rank)?,
            (_, None) => r#type.check(Use::Group)?,
            _ => {}
        }
        if test.is_ordered() || is_collated || !(r#type.kind == Kind::Text || r#type.has_words) {
            return Ok(());
        }
        let is_declared = r#type.is_declared || other.r#type.is_declared;
        let Some(text) = other.literal.as_ref().filter(|_| other.r#type.kind == Kind::Text) else {
            let mut pairs = r#type
                .origins
                .iter()
                .cartesian_product(&other.r#type.origins)
                .filter(|_| !is_declared);
            return pairs.try_for_each(|(one, other)| check_spellings(one, other));
        };
        let is_present =
            r#type.origins.iter().any(|origin| origin.spellings_of(text).contains(&text.as_str()));
        for origin in &r#type.origins {
            if let Some(cell) =
                origin.spellings_of(text).find(|cell| cell != text && !(is_declared && is_present))
            {
                return Err(origin.misspelt(cell, text));
            } else if !is_present && let Some(near) = origin.nearest(text) {
                let hint =
                    format!("did you mean '{near}'? If not, add `collate binary` in a query");
                return self.refuse(
                    &other.span,
                    format!("no cell of `{}` is '{text}'", origin.name()),
                    hint,
                );
            }
        }
        Ok(())
    }

    /// Refuses a number with no unit where the cells leave it unclear which is meant.
    fn check_bare(&self, value: &Fragment, literal: &str, other: &Fragment) -> Outcome {
        let Some(number) = literal.parse::<f64>().ok().filter(|&number| number != 0.0) else {
            return Ok(());
        };
        let exceeds = |bound: f64| {
            let mut cells =
                value.r#type.origins.iter().flat_map(|origin| origin.column.cells.iter());
            cells.any(|cell| text_of(cell).parse().is_ok_and(|cell: f64| cell.abs() >= bound))
        };
        // `45%` is 0.45, so no cell comes near `50`, and `0.4%` is far below `0.5`.
        let is_out_of_range = || match number.abs() {
            size if size < 1.0 => !exceeds(size / 10.0) && exceeds(size / 100.0),
            size => size > 1.0 && !exceeds(size),
        };
        let example = match (value.r#type.notation, &value.r#type.unit) {
            (Notation::Percent, _) if is_out_of_range() => format!("'{literal}%'"),
            (Notation::Converted, Some(unit)) => format!("'{literal} {unit}'"),
            (Notation::ShortClock, None) => "'9:30'".into(),
            _ => return Ok(()),
        };
        let message =
            format!("`{literal}` has no unit, but the cells that it is compared with have");
        self.refuse(&other.span, message, format!("write it with its unit, as in {example}"))
    }

    /// A day stands for its first instant, so a range that ends with it would lose the rest of it.
    fn check_days(&self, moment: &Fragment, day: &Fragment, test: Test) -> Outcome {
        let literal = day
            .literal
            .as_ref()
            .filter(|text| !text.contains(':'))
            .and_then(|text| Type::from(Kind::Date).read(text));
        let is_day = literal.is_some() || (day.r#type.kind == Kind::Date && !day.r#type.has_time);
        if !moment.r#type.has_time || !is_day || test == Test::From {
            return Ok(());
        }
        let literal = literal.map(|day| text_of((&day).into()).into_owned());
        let cells = day.r#type.origins.iter().flat_map(|origin| origin.column.cells.texts().iter());
        let days: FxHashSet<&str> = cells.chain(literal.as_deref()).collect();
        let hint = "compare `date(…)` of it with the day, or give the day a time";
        if days.is_empty() || moment.r#type.origins.is_empty() {
            return self.refuse(
                &moment.span,
                "this may be on the day that it is compared with, but after its start",
                hint,
            );
        }
        moment.r#type.origins.iter().try_for_each(|origin| {
            let Some(text) = origin.within(&days) else { return Ok(()) };
            let error = self.error(
                &moment.span,
                format!("`{text}` is on the day that it is compared with, but after its start"),
            );
            Err(origin
                .span_of(text)
                .into_iter()
                .fold(error.hint(hint), |error, cell| error.related(cell, "in this cell")))
        })
    }
}

/// Refuses a label that one column spells otherwise than another.
pub fn check_spellings(one: &Origin, other: &Origin) -> Outcome {
    if Arc::ptr_eq(&one.column, &other.column)
        || [one, other].iter().any(|origin| origin.column.r#type.kind != Kind::Text)
    {
        return Ok(());
    }
    one.column.cells.texts().iter().try_for_each(|text| {
        match other.spellings_of(text).find(|spelling| *spelling != text) {
            Some(spelling) => Err(one.misspelt(text, spelling)),
            None => Ok(()),
        }
    })
}

/// A text that sorts as the number does, however many digits it has.
fn exact_key(value: ValueRef) -> Option<String> {
    let number = Number::read(&text_of(value)).filter(|_| !matches!(value, ValueRef::Text(_)))?;
    if number.is_zero() {
        return Some("1".into());
    }
    let digits = number.abs().rounded(number.last_place()?).to_string();
    let key = format!("{}{}", 500_000 + number.magnitude(), digits.trim_end_matches('0'));
    let complement =
        || key.bytes().map(|digit| char::from(b'9' - digit + b'0')).collect::<String>();
    Some(if number > 0.into() { format!("2{key}") } else { format!("0{}~", complement()) })
}
