//! Compiling an expression: its literals, operators, `CASE` and `CAST`.

use std::sync::atomic::Ordering::Relaxed;

use rusqlite::types::Value;

use super::coercion::literal_sql;
use super::comparison::Test;
use super::compiler::{Compiler, Fragment, Outcome};
use super::tree::{Expression, Form};
use crate::data::numeric::Numeric;
use crate::data::table::{Kind, Notation, Type};
use crate::diagnostic::Offsets;

const ARITHMETIC: [&str; 9] = ["+", "-", "*", "/", "%", "&", "|", "<<", ">>"];

impl<'a> Compiler<'a, '_> {
    pub fn expression(&mut self, whole: &'a Expression) -> Outcome<Fragment> {
        // Inside what the rows are grouped by, any column has one value.
        let Some(depth) = self.grouped_by(whole) else { return self.form(whole) };
        let keys = self.scopes[depth].keys.take();
        let typed = self.form(whole);
        self.scopes[depth].keys = keys;
        typed
    }

    pub fn expressions(&mut self, all: &'a [Expression]) -> Outcome<Vec<Fragment>> {
        all.iter().map(|expression| self.expression(expression)).collect()
    }

    /// The expression with its `parts` compiled, and nothing else changed.
    pub fn joined(
        &self,
        whole: &Expression,
        parts: &[Fragment],
        r#type: impl Into<Type>,
    ) -> Outcome<Fragment> {
        let sql = self.spliced(&whole.span, parts.iter().map(Fragment::splice))?;
        Ok(Fragment::new(sql, r#type, &whole.span))
    }

    fn form(
        &mut self,
        whole @ Expression { span, parts, .. }: &'a Expression,
    ) -> Outcome<Fragment> {
        let literal = |text: &str, kind: Kind| Fragment {
            literal: Some(text.into()),
            ..Fragment::new(self.text(span).into(), kind, span)
        };
        match &whole.form {
            Form::Null => Ok(Fragment::new("null".into(), Kind::Null, span)),
            Form::Boolean(truth) => Ok(Fragment {
                sql: format!("({})", u8::from(*truth)),
                ..literal(&truth.to_string(), Kind::Boolean)
            }),
            Form::Text(text) => Ok(literal(text, Kind::Text)),
            Form::Number(digits) => {
                let (digits, mut typed) = (digits.replace('_', ""), literal(digits, Kind::Number));
                if digits.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit())
                    && digits.parse::<i64>().is_err()
                {
                    (typed.sql, typed.r#type.has_huge) =
                        (literal_sql(&Value::Blob(digits.into())), true);
                } else if digits.parse().is_ok_and(f64::is_infinite) {
                    return Err(self.error(span, "this number is too large for a float"));
                }
                Ok(typed)
            }
            Form::Column { table, name } => Ok(self.column(table.as_deref(), name, span)?.0),
            Form::Call { name, .. } => self.call(name, whole),
            Form::Operator(operator) => self.operator(operator, whole),
            Form::Collate(name) => {
                let value = self.expression(&parts[0])?;
                if !["binary", "nocase", "rtrim"].contains(&name.as_str()) {
                    return self.refuse(
                        span,
                        format!("there is no collation `{name}`"),
                        "write `nocase` or `binary`",
                    );
                }
                let r#type = Type { is_collated: true, ..value.r#type.clone() };
                Ok(Fragment {
                    literal: value.literal.clone(),
                    ..self.joined(whole, &[value], r#type)?
                })
            }
            Form::Cast(name) => self.cast(name, whole),
            Form::Case { compares } => self.case(whole, *compares),
            Form::When => self.condition(&parts[0]),
            Form::Sorted { .. } => self.sorted(whole, false),
            Form::Window { .. } => self.window(whole),
            Form::Group if parts.len() == 1 => {
                let inner = self.expression(&parts[0])?;
                Ok(Fragment { sql: format!("({})", inner.sql), span: span.clone(), ..inner })
            }
            Form::Group | Form::Query { .. } => self.single_value(whole),
        }
    }

    /// Any text would count as false.
    pub fn condition(&mut self, condition: &'a Expression) -> Outcome<Fragment> {
        self.check_constant(condition, false)?;
        let mut value = self.expression(condition)?;
        if matches!(value.r#type.kind, Kind::Text | Kind::Unknown) && value.literal.is_none() {
            self.parse(&mut value, &Kind::Boolean.into(), false)?;
        }
        self.expect_number(&value)?;
        self.without_words(&mut value).map(|()| value)
    }

    fn operator(
        &mut self,
        operator: &str,
        whole @ Expression { span, parts, .. }: &'a Expression,
    ) -> Outcome<Fragment> {
        self.lint(operator, whole)?;
        let is_null = |part: &Expression| matches!(part.bare().form, Form::Null);
        let tests: &[Test] = match operator {
            "is" | "is not" | "is distinct from" | "is not distinct from"
                if parts.iter().any(is_null) =>
            {
                &[]
            }
            "is" | "is not" if let Form::Boolean(_) = parts[1].form => {
                let value = self.condition(&parts[0])?;
                return self.joined(whole, &[value], Kind::Boolean);
            }
            "=" | "==" | "in" | "is" | "is not distinct from" => &[Test::Equal],
            "<>" | "!=" | "not in" | "is not" | "is distinct from" => &[Test::Unequal],
            "<" | ">=" => &[Test::From],
            ">" | "<=" => &[Test::Through],
            "between" | "not between" => &[Test::From, Test::Through],
            _ => &[],
        };
        if !tests.is_empty() {
            return self.comparison(operator, whole, tests);
        }
        let mut values = match (operator, &parts[0].form) {
            ("and" | "or" | "not", _) => {
                parts.iter().map(|part| self.condition(part)).collect::<Outcome<_>>()?
            }
            ("exists", Form::Query { select, .. }) => vec![Fragment::new(
                format!("({})", self.select(select, None)?.0),
                Kind::Null,
                &parts[0].span,
            )],
            _ => self.expressions(parts)?,
        };
        match operator.trim_start_matches("not ") {
            "like" | "glob" | "||" => {
                values.iter_mut().try_for_each(|value| self.as_text(value))?
            }
            "-" | "+" | "~" if values.len() == 1 => {
                // In two's complement, `~x` is `-1 - x`.
                let r#type = values[0].r#type.clone();
                let r#type = Type { origins: Vec::new(), kind: Kind::Number, ..r#type };
                let left =
                    Fragment::new(if operator == "~" { "-1" } else { "0" }.into(), r#type, span);
                let operator = if operator == "+" { "+" } else { "-" };
                return self.arithmetic(operator, &left, &values[0], span);
            }
            _ if let Some(operator) = ARITHMETIC.iter().find(|known| **known == operator) => {
                return self.arithmetic(operator, &values[0], &values[1], span);
            }
            _ => {}
        }
        let kind = match operator {
            "||" | "->" => Kind::Text,
            "->>" => Kind::Unknown,
            _ => Kind::Boolean,
        };
        let is_collated = kind == Kind::Text && values.iter().any(|value| value.r#type.is_collated);
        self.joined(whole, &values, Type { is_collated, ..kind.into() })
    }

    /// Refuses a condition that is written as in mathematics or in pandas, and means something else in SQL.
    fn lint(&self, operator: &str, whole: &Expression) -> Outcome {
        let is_comparison =
            |operator: &str| ["<", "<=", ">", ">=", "=", "==", "<>", "!="].contains(&operator);
        let has = |test: &dyn Fn(&Form) -> bool| whole.parts.iter().any(|part| test(&part.form));
        let is_value = |form: &Form| matches!(form, Form::Number(_) | Form::Text(_));
        let (message, hint) = match operator {
            "=" | "==" | "<>" | "!=" | "in" | "not in"
                if has(&|form| matches!(form, Form::Null)) =>
            {
                ("a comparison with `null` is never true", "write `is null` or `is not null`")
            }
            _ if is_comparison(operator)
                && has(&|form| matches!(form, Form::Operator(inner) if is_comparison(inner))) =>
            {
                (
                    "comparisons cannot be chained",
                    "join whole comparisons with `and` or `or`, as in `2 < v and v < 4`",
                )
            }
            "and" | "or" if has(&is_value) && has(&|form| !is_value(form)) => (
                "this has a value where a condition is expected",
                "repeat the comparison, or write `v in (1, 2)`",
            ),
            _ => return Ok(()),
        };
        self.refuse(&whole.span, message, hint)
    }

    /// A sum or a difference of two values in one unit has that unit.
    fn arithmetic(
        &mut self,
        operator: &'static str,
        a: &Fragment,
        b: &Fragment,
        span: &Offsets,
    ) -> Outcome<Fragment> {
        self.expect_number(a).and_then(|()| self.expect_number(b))?;
        if operator != "*" {
            self.check_units(&a.r#type, &b.r#type, span)?;
        }
        let sql = self.apply(span, &[a, b], move |site, call| {
            let Some((a, b)) = site.number(call.get_raw(0))?.zip(site.number(call.get_raw(1))?)
            else {
                return Ok(None);
            };
            let outcome = site.outcome(a.apply(operator, b))?;
            if outcome.is_none() {
                site.runtime.divisions_by_zero.fetch_add(1, Relaxed);
            }
            Ok(outcome)
        })?;
        let is_hundred = |value: &Fragment| {
            value.literal.as_ref().is_some_and(|digits| digits.parse() == Ok(100.0))
        };
        let is_hundredfold = match operator {
            "*" => {
                [a, b].into_iter().any(|factor| is_hundred(factor) || factor.r#type.is_hundredfold)
            }
            "/" => a.r#type.is_hundredfold && !is_hundred(b) && !b.r#type.is_hundredfold,
            _ => a.r#type.is_hundredfold || b.r#type.is_hundredfold,
        };
        let (a, b) = (&a.r#type, &b.r#type);
        let is_linear = matches!(operator, "+" | "-") && a.unit == b.unit;
        let r#type = Type {
            unit: a.unit.clone().filter(|_| is_linear),
            notation: if is_linear { a.notation.max(b.notation) } else { Notation::Bare },
            is_large: is_linear && a.is_large && b.is_large,
            is_hundredfold,
            is_approximate: a.is_approximate || b.is_approximate,
            ..Kind::Number.into()
        };
        Ok(Fragment::new(sql, r#type, span))
    }

    fn case(&mut self, whole: &'a Expression, compares: bool) -> Outcome<Fragment> {
        let (mut tested, mut results) = (Vec::new(), Vec::new());
        for (at, part) in whole.parts.iter().enumerate() {
            match &part.form {
                _ if compares && at == 0 => tested.push(self.expression(part)?),
                Form::When if compares && matches!(part.parts[0].form, Form::Null) => {
                    return self.refuse(
                        &part.span,
                        "a comparison with `null` is never true",
                        "write `case when … is null`",
                    );
                }
                Form::When if compares => tested.push(self.expression(&part.parts[0])?),
                Form::When => tested.push(self.condition(&part.parts[0])?),
                _ => results.push(self.expression(part)?),
            }
        }
        if compares {
            self.compare(&mut tested, &[Test::Equal])?;
        }
        let r#type = self.merge(&mut results)?;
        self.joined(whole, &[tested, results].concat(), r#type)
    }

    fn cast(&mut self, name: &str, whole: &'a Expression) -> Outcome<Fragment> {
        let mut value = Fragment {
            span: whole.span.clone(),
            literal: None,
            ..self.expression(&whole.parts[0])?
        };
        let is_whole = match name {
            "text" | "varchar" => {
                return self
                    .as_text(&mut value)
                    .map(|()| Fragment { sql: format!("({})", value.sql), ..value });
            }
            "integer" | "int" | "bigint" => true,
            "real" | "double" | "float" | "numeric" => false,
            _ => {
                let hint = "cast to `integer`, `real` or `text`; `date(…)` gives a date";
                return self.refuse(&whole.span, format!("there is no type `{name}`"), hint);
            }
        };
        self.expect_number(&value)?;
        self.wrap(&mut value, move |site, call| match site.number(call.get_raw(0))? {
            Some(Numeric::Real(real)) if is_whole && real.fract() != 0.0 => Err(site.reject(
                call.get_raw(0),
                "is not an integer, and `cast` would truncate it",
                Some("use `round`, `floor`, `ceil` or `trunc`"),
            )),
            Some(Numeric::Real(real)) if is_whole => {
                site.outcome(Numeric::integer(Some(real as i128)))
            }
            number => Ok(number),
        })?;
        Ok(Fragment { r#type: value.r#type.measure(), ..value })
    }
}
