//! Bringing values to one type. A text is converted to the type of what it meets, and never the reverse.

use itertools::Itertools;
use rusqlite::types::{Value, ValueRef};
use rustc_hash::FxHashMap;

use super::compiler::{Compiler, Fragment, Outcome};
use super::token::text_literal;
use crate::data::numeric::{Numeric, without_noise};
use crate::data::table::{Kind, Notation, Origin, Type, Use, date, is_date, text_of, version};
use crate::data::text::quoted;
use crate::diagnostic::Offsets;
use crate::number::{Dimension, Unit};

pub fn literal_sql(value: &Value) -> String {
    match value {
        Value::Null => "null".into(),
        Value::Integer(integer) => format!("({integer})"),
        Value::Real(real) => format!("({real:e})"),
        Value::Text(text) => text_literal(text),
        Value::Blob(digits) => {
            format!("x'{}'", digits.iter().map(|byte| format!("{byte:02x}")).join(""))
        }
    }
}

impl Compiler<'_, '_> {
    /// Converts a text to the `target`, while the query runs. One that spells no such value stays a
    /// word if `keeps_words`, and is otherwise an error.
    pub fn parse(&mut self, value: &mut Fragment, target: &Type, keeps_words: bool) -> Outcome {
        let expected = Type { origins: Vec::new(), ..target.clone() };
        let r#type = Type {
            has_words: keeps_words,
            has_huge: false,
            origins: value.r#type.origins.clone(),
            ..expected.clone()
        };
        self.wrap(value, move |site, call| {
            let ValueRef::Text(_) = call.get_raw(0) else {
                return Ok(Value::try_from(call.get_raw(0))?);
            };
            let text = text_of(call.get_raw(0));
            // Where a number must stand, `007` is 7 and `true` is 1.
            let loosely = || match Numeric::read(&text)
                .filter(|_| expected.kind == Kind::Number && !keeps_words)?
            {
                Numeric::Integer(integer) => Some(Value::Integer(integer)),
                Numeric::Real(real) => Some(Value::Real(real)),
            };
            match expected.read(&text).or_else(loosely) {
                Some(value) => Ok(value),
                None if keeps_words => Ok(Value::Text(text.into())),
                None => Err(site.reject_word(call.get_raw(0), expected.kind.noun())),
            }
        })?;
        value.r#type = r#type;
        Ok(())
    }

    /// Makes a word among numbers or dates an error.
    pub fn without_words(&mut self, value: &mut Fragment) -> Outcome {
        let kind = value.r#type.kind;
        if !std::mem::take(&mut value.r#type.has_words) {
            return Ok(());
        }
        self.wrap(value, move |site, call| match call.get_raw(0) {
            word @ ValueRef::Text(_) if kind != Kind::Date || !is_date(&text_of(word)) => {
                Err(site.reject_word(word, kind.noun()))
            }
            _ => Ok(call.get_arg(0)),
        })
    }

    /// Writes a date with its time, so that it compares with others that have one.
    pub fn with_time(&mut self, value: &mut Fragment) -> Outcome {
        if value.r#type.kind != Kind::Date || std::mem::replace(&mut value.r#type.has_time, true) {
            return Ok(());
        }
        self.wrap(value, |_, call| match call.get_raw(0) {
            ValueRef::Text(day) if day.len() == 10 && is_date(&text_of(call.get_raw(0))) => {
                Ok(Value::Text(format!("{} 00:00:00", String::from_utf8_lossy(day))))
            }
            other => Ok(Value::try_from(other)?),
        })
    }

    pub fn denoise(&mut self, value: &mut Fragment) -> Outcome {
        self.wrap(value, |_, call| match call.get_raw(0) {
            ValueRef::Real(real) => Ok(Value::Real(without_noise(real))),
            other => Ok(Value::try_from(other)?),
        })
    }

    /// Gives a value back the text that it was typed as, if SQLite holds it as something else.
    pub fn as_text(&mut self, value: &mut Fragment) -> Outcome {
        let Type { kind, notation, ref origins, .. } = value.r#type;
        if matches!(kind, Kind::Text | Kind::Null) {
            return Ok(());
        } else if kind == Kind::Number {
            value.r#type.check(Use::Sort)?;
        }
        let is_spelt =
            matches!(kind, Kind::Boolean | Kind::Version) || notation > Notation::Percent;
        let typed = origins.iter().filter(|_| is_spelt).flat_map(Origin::typed_texts).collect_vec();
        let typed: FxHashMap<_, _> = typed.into_iter().rev().collect();
        self.wrap(value, move |_, call| {
            let text = (call.get_raw(0) != ValueRef::Null).then(|| text_of(call.get_raw(0)));
            Ok(text.map(|text| match typed.get(&*text) {
                Some(typed) if ["true", "false"].contains(&&*typed.to_lowercase()) => {
                    typed.to_lowercase()
                }
                Some(typed) => typed.clone(),
                None if kind == Kind::Version => version::of_key(&text),
                None => text.into(),
            }))
        })?;
        (value.r#type, value.literal) =
            (Type { is_collated: value.r#type.is_collated, ..Kind::Text.into() }, None);
        Ok(())
    }

    /// Refuses what no function of numbers could take. Those functions read a text themselves.
    pub fn expect_number(&self, value: &Fragment) -> Outcome {
        let hint = match value.r#type.kind {
            Kind::Date => "count days with `julianday(…)`",
            Kind::Version => "versions can be compared and sorted",
            Kind::Text
                if value.literal.as_deref().is_some_and(|text| Numeric::read(text).is_none()) =>
            {
                "a column's name goes in double quotes"
            }
            _ => return value.r#type.check(Use::Compute),
        };
        let message = format!(
            "{} is {}, and not a number",
            quoted(self.text(&value.span)),
            value.r#type.kind.noun()
        );
        self.refuse(&value.span, message, hint)
    }

    /// Refuses to mix two units of one dimension, such as `ms` and `s`.
    pub fn check_units(&self, one: &Type, other: &Type, span: &Offsets) -> Outcome {
        match (&one.unit, &other.unit) {
            (Some(one), Some(other))
                if one != other
                    && one.dimension == other.dimension
                    && one.dimension != Dimension::Other =>
            {
                let factor = one.convert(&1.into(), other).map_or(1.0, |factor| factor.to_f64());
                let hint = format!("multiply the one in `{one}` by {factor}");
                self.refuse(
                    span,
                    format!("this mixes values in `{one}` with values in `{other}`"),
                    hint,
                )
            }
            _ => Ok(()),
        }
    }

    /// The type of what may be any one of the values, as for `CASE`, `coalesce` or `UNION`.
    pub fn merge(&mut self, values: &mut [Fragment]) -> Outcome<Type> {
        let kinds = values
            .iter()
            .map(|value| value.r#type.kind)
            .filter(|&kind| kind != Kind::Null)
            .unique()
            .collect_vec();
        let is_among = |allowed: &[Kind]| kinds.iter().all(|kind| allowed.contains(kind));
        let reads_as = |kind: Kind| {
            let mut others =
                values.iter().filter(|value| ![kind, Kind::Null].contains(&value.r#type.kind));
            kinds.contains(&kind)
                && others.all(|value| {
                    value.literal.as_ref().is_some_and(|text| Type::from(kind).read(text).is_some())
                })
        };
        let kind = match kinds[..] {
            [] => Kind::Null,
            [kind] => kind,
            _ if reads_as(Kind::Version) => Kind::Version,
            _ if reads_as(Kind::Boolean) && !kinds.contains(&Kind::Number) => Kind::Boolean,
            _ if kinds.contains(&Kind::Number)
                && is_among(&[Kind::Number, Kind::Boolean, Kind::Text]) =>
            {
                Kind::Number
            }
            _ if is_among(&[Kind::Date, Kind::Text]) => Kind::Date,
            _ if kinds.iter().any(|kind| matches!(kind, Kind::Number | Kind::Unknown))
                && !kinds.contains(&Kind::Version) =>
            {
                Kind::Unknown
            }
            _ => Kind::Text,
        };
        let has_time = values
            .iter()
            .any(|value| value.r#type.has_time || value.literal.as_deref().is_some_and(has_clock));
        let target = Type { has_time, ..kind.into() };
        for value in values.iter_mut() {
            match (value.r#type.kind, kind, value.literal.as_ref().map(|text| target.read(text))) {
                (Kind::Date, Kind::Date, _) if has_time => self.with_time(value)?,
                (from, into, _) if from == into || from == Kind::Null || into == Kind::Unknown => {}
                (_, Kind::Text, _) => self.as_text(value)?,
                // A label such as '50%' or '1.10' stays as it is.
                (_, _, Some(Some(read)))
                    if kind != Kind::Number
                        || Some(&*text_of((&read).into())) == value.literal.as_deref() =>
                {
                    (value.sql, value.r#type) = (literal_sql(&read), target.clone());
                }
                (_, _, Some(_)) => value.r#type.has_words = true,
                (Kind::Text, ..) => self.parse(value, &target, true)?,
                _ => value.r#type.origins.clear(),
            }
        }
        let given = values
            .iter()
            .filter(|value| value.literal.is_none() && value.r#type.kind != Kind::Null)
            .map(|value| &value.r#type);
        let with_units = given
            .clone()
            .filter(|r#type| r#type.unit.is_some())
            .unique_by(|r#type| r#type.unit.as_ref().map(Unit::to_string));
        with_units
            .array_combinations()
            .try_for_each(|[one, other]| self.check_units(one, other, &values[0].span))?;
        let shared = given
            .clone()
            .map(|r#type| (r#type.unit.clone(), r#type.notation))
            .all_equal_value()
            .ok();
        let unit = given.clone().map(|r#type| r#type.unit.clone()).all_equal_value().ok().flatten();
        let any = |test: fn(&Type) -> bool| values.iter().any(|value| test(&value.r#type));
        let origins =
            given.clone().filter(|_| shared.is_some()).flat_map(|r#type| r#type.origins.clone());
        Ok(Type {
            kind,
            unit,
            notation: shared.as_ref().map_or(Notation::Bare, |(_, notation)| *notation),
            has_words: any(|r#type| r#type.has_words),
            has_huge: any(|r#type| r#type.has_huge),
            has_time,
            has_offsets: any(|r#type| r#type.has_offsets),
            is_large: any(|r#type| r#type.is_large || r#type.unit == Some(Unit::percent())),
            is_lone: any(|r#type| r#type.is_lone),
            is_hundredfold: any(|r#type| r#type.is_hundredfold),
            is_approximate: any(|r#type| r#type.is_approximate),
            is_declared: any(|r#type| r#type.is_declared),
            is_collated: any(|r#type| r#type.is_collated),
            origins: origins.unique_by(|origin| std::sync::Arc::as_ptr(&origin.column)).collect(),
        })
    }
}

/// Whether a text is a date with a time of day.
pub fn has_clock(text: &str) -> bool {
    matches!(date::read(text), Ok(Some(moment)) if date::has_time(moment))
}
