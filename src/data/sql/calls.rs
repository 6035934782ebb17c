//! The functions that a query may call. Each gives the same value on every machine and every day.

use itertools::Itertools;
use rusqlite::types::{Value, ValueRef};
use sha2::{Digest, Sha256};

use super::aggregates::{self, AGGREGATES};
use super::calendar::OF_DATES;
use super::comparison::Test;
use super::compiler::{Compiler, Fragment, Outcome};
use super::scalars::SCALARS;
use super::tree::{Expression, Form};
use crate::data::table::{Kind, Type, Use};
use crate::diagnostic::{Offsets, Refusal, did_you_mean};
use crate::tex::among;

/// SQLite's own that read texts, by what they give.
const OF_TEXTS: [(&str, Kind); 4] = [
    (
        "lower upper trim ltrim rtrim replace substr substring concat concat_ws group_concat string_agg",
        Kind::Text,
    ),
    ("length instr unicode json_array_length", Kind::Number),
    ("like glob", Kind::Boolean),
    ("json_extract", Kind::Unknown),
];
const RANKS: &str = "row_number rank dense_rank percent_rank cume_dist ntile";
const OTHERS: &str = "count min max coalesce ifnull nullif iif if typeof char midrank lag lead first_value last_value nth_value";

/// Whether this makes one value of a group of rows.
pub fn is_aggregate(expression: &Expression) -> bool {
    let Form::Call { name, arguments, .. } = &expression.form else { return false };
    let is_windowed =
        expression.parts.last().is_some_and(|last| matches!(last.form, Form::Window { .. }));
    !is_windowed
        && match name.as_str() {
            "count" | "group_concat" | "string_agg" => true,
            "min" | "max" => *arguments == 1,
            _ => aggregates::find(name).is_some(),
        }
}

impl<'a> Compiler<'a, '_> {
    pub fn call(&mut self, name: &str, whole: &'a Expression) -> Outcome<Fragment> {
        if !is_aggregate(whole) {
            return self.function(name, whole);
        }
        if let Some(clause) = self.scope().of_rows {
            return Err(self.misplaced_aggregate(&whole.span, clause));
        }
        // SQLite would move it to the outer query, and so make one group of all its rows.
        let reads = |inner: bool| {
            whole.has(&|part| {
                self.resolve(part).map(|(depth, _)| depth + 1 == self.scopes.len()) == Some(inner)
            })
        };
        if reads(false) && !reads(true) {
            let hint = "give the subquery a `from` of its own, and aggregate its columns";
            return self.refuse(
                &whole.span,
                "this aggregates only columns of the outer query",
                hint,
            );
        }
        let keys = self.scope().keys.take();
        self.scope().of_rows = Some("another aggregate");
        let typed = self.function(name, whole);
        (self.scope().keys, self.scope().of_rows) = (keys, None);
        typed
    }

    fn function(
        &mut self,
        name: &str,
        whole @ Expression { span, .. }: &'a Expression,
    ) -> Outcome<Fragment> {
        let Form::Call { arguments: count, is_distinct, .. } = whole.form else {
            unreachable!("this is a call")
        };
        let (given, rest) = whole.parts.split_at(count);
        let is_condition =
            |at: usize| matches!(name, "iif" | "if") && at.is_multiple_of(2) && at + 1 < count;
        let argument = |(at, part)| {
            if is_condition(at) { self.condition(part) } else { self.expression(part) }
        };
        let mut values = given.iter().enumerate().map(argument).collect::<Outcome<Vec<_>>>()?;
        let clauses = self.expressions(rest)?;
        if is_aggregate(whole) && name != "count" && count > 0 {
            self.check_constant(&given[0], true)?;
        }
        if is_distinct {
            values.iter().try_for_each(|value| self.check_groups(&value.r#type))?;
        }
        let r#type = match (name, &mut values[..]) {
            _ if let Some(aggregate) = aggregates::find(name) => {
                return self.call_aggregate(aggregate, whole, values, &clauses);
            }
            _ if SCALARS.iter().any(|scalar| scalar.0 == name) && rest.is_empty() => {
                return self.call_scalar(name, values, span);
            }
            (_, [_, ..]) if among(OF_DATES, name) => self.calendar(name, &mut values, span)?,
            _ if let Some((_, kind)) = OF_TEXTS.iter().find(|(names, _)| among(names, name)) => {
                let texts = if name.starts_with("substr") { 1 } else { count };
                values.iter_mut().take(texts).try_for_each(|value| self.as_text(value))?;
                (*kind).into()
            }
            _ if among(RANKS, name) => Kind::Number.into(),
            ("typeof" | "char", _) => Kind::Text.into(),
            ("count", values) => self.count(given, values, is_distinct)?,
            ("midrank", []) => return self.midrank(whole, &clauses),
            ("min" | "max", values @ [_, ..]) => {
                let r#type = self.merge(values)?;
                for value in values {
                    value.r#type.kind = r#type.kind;
                    self.orderable(value, Use::Rank)?;
                }
                Type { has_words: false, has_huge: false, ..r#type }
            }
            ("coalesce" | "ifnull", values) => self.merge(values)?,
            ("nullif", [value, other]) => {
                let mut pair = [value.clone(), other.clone()];
                self.compare(&mut pair, &[Test::Unequal])?;
                let sql = format!(
                    "(case when ({}) = ({}) then null else {} end)",
                    pair[0].sql, pair[1].sql, value.sql
                );
                return Ok(Fragment::new(sql, value.r#type.clone(), span));
            }
            (
                "iif" | "if" | "lag" | "lead" | "first_value" | "last_value" | "nth_value",
                [_, ..],
            ) => {
                let is_result =
                    |&at: &usize| if name.starts_with('i') { !is_condition(at) } else { at != 1 };
                let mut results =
                    (0..count).filter(is_result).map(|at| values[at].clone()).collect_vec();
                let r#type = self.merge(&mut results)?;
                (0..count)
                    .filter(is_result)
                    .zip(results)
                    .for_each(|(at, result)| values[at] = result);
                r#type
            }
            _ => return Err(self.unknown_function(name, span)),
        };
        self.joined(whole, &[values, clauses].concat(), r#type)
    }

    fn count(
        &mut self,
        given: &[Expression],
        values: &mut [Fragment],
        is_distinct: bool,
    ) -> Outcome<Type> {
        if let [value] = values {
            if value.r#type.kind == Kind::Boolean
                && matches!(given[0].bare().form, Form::Operator(_))
                && !is_distinct
            {
                let hint = format!("write `count(*) filter (where {})`", self.text(&value.span));
                return self.refuse(
                    &value.span,
                    "`count` would count the rows where this is false, too",
                    hint,
                );
            }
            self.check_constant(&given[0], false)?;
            // SQLite would give each long text a page of memory.
            if is_distinct && value.r#type.kind == Kind::Text && !value.r#type.is_collated {
                self.wrap(value, |_, call| match call.get_raw(0) {
                    ValueRef::Text(text) if text.len() > 100 => {
                        Ok(Value::Blob(Sha256::digest(text).to_vec()))
                    }
                    short => Ok(Value::try_from(short)?),
                })?;
            }
        }
        Ok(Kind::Number.into())
    }

    /// The mean of the first and the last rank among ties. With no frame, `count` gives the last.
    fn midrank(&self, whole: &'a Expression, clauses: &[Fragment]) -> Outcome<Fragment> {
        let is_unframed =
            |window: &&Expression| matches!(window.form, Form::Window { frame: None, .. });
        match (&whole.parts[..], clauses) {
            ([window], [Fragment { sql, .. }])
                if self.window_chain(window).iter().all(is_unframed) =>
            {
                Ok(Fragment::new(
                    format!("((rank() over {sql} + count(*) over {sql}) / 2.0)"),
                    Kind::Number,
                    &whole.span,
                ))
            }
            _ => self.refuse(
                &whole.span,
                "`midrank` needs a window without a frame",
                "write `midrank() over (order by …)`",
            ),
        }
    }

    pub fn wrong_count(&self, name: &str, span: &Offsets) -> Refusal {
        self.error(span, format!("wrong number of arguments to `{name}`"))
    }

    fn unknown_function(&self, name: &str, span: &Offsets) -> Refusal {
        let lists = [RANKS, OTHERS, OF_DATES].into_iter().chain(OF_TEXTS.map(|(names, _)| names));
        let ours = SCALARS
            .iter()
            .map(|scalar| scalar.0)
            .chain(AGGREGATES.iter().map(|aggregate| aggregate.name));
        let names = ours.chain(lists.flat_map(str::split_whitespace));
        match name {
            _ if among(OF_DATES, name)
                || name.starts_with("random")
                || name.starts_with("current_") =>
            {
                self.error(span, format!("`{name}` would give a different result at every build"))
            }
            _ if names.clone().contains(&name) => self.wrong_count(name, span),
            "printf" | "format" => self
                .error(
                    span,
                    format!("`{name}` would turn a number into text, and a missing value into 0"),
                )
                .hint("format a value with `places=`, and join texts with `||`"),
            _ => Refusal {
                hint: did_you_mean(name, names),
                ..self.error(span, format!("a query cannot call `{name}`"))
            },
        }
    }
}
