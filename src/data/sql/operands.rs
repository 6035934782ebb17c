//! The sides of a comparison, which may be rows or subqueries, and a subquery that stands for one value.

use itertools::Itertools;
use rusqlite::functions::{Aggregate, Context};
use rusqlite::types::{Value, ValueRef};

use super::comparison::Test;
use super::compiler::{Compiler, Fragment, Outcome};
use super::runtime::{CallSite, FLAGS};
use super::tree::{Expression, Form};
use crate::data::table::Kind;
use crate::diagnostic::Offsets;

/// One side of a comparison: a value, a row of values, or the columns of a subquery.
struct Operand {
    values: Vec<Fragment>,
    subquery: Option<String>,
    span: Offsets,
}

impl Operand {
    fn sql(&self) -> String {
        let values = self.values.iter().map(|value| &value.sql).join(", ");
        let names = (0..self.values.len()).map(|at| format!("cell_{at}")).join(", ");
        match &self.subquery {
            Some(sql) if values == names => format!("({sql})"),
            Some(sql) => {
                format!("(with its_rows({names}) as ({sql}) select {values} from its_rows)")
            }
            None if self.values.len() > 1 => format!("({values})"),
            None => values,
        }
    }
}

impl<'a> Compiler<'a, '_> {
    pub fn single_value(
        &mut self,
        whole @ Expression { span, .. }: &'a Expression,
    ) -> Outcome<Fragment> {
        match self.operand(whole)? {
            Operand { values, .. } if values.len() > 1 => {
                Err(self
                    .error(span, format!("expected one value here, but found {}", values.len())))
            }
            mut operand => {
                self.only_row(&mut operand)?;
                Ok(Fragment::new(operand.sql(), operand.values.remove(0).r#type, span))
            }
        }
    }

    fn operand(&mut self, whole: &'a Expression) -> Outcome<Operand> {
        let (span, bare) = (whole.span.clone(), whole.bare());
        match &bare.form {
            Form::Group => {
                Ok(Operand { values: self.expressions(&bare.parts)?, subquery: None, span })
            }
            Form::Query { select, .. } => {
                let (sql, fields) = self.select(select, None)?;
                let value = |(at, field)| {
                    Ok(Fragment::new(format!("cell_{at}"), self.type_of(field)?, &span))
                };
                Ok(Operand {
                    values: fields.iter().enumerate().map(value).collect::<Outcome<_>>()?,
                    subquery: Some(sql),
                    span,
                })
            }
            _ => Ok(Operand { values: vec![self.expression(whole)?], subquery: None, span }),
        }
    }

    /// SQLite would take the first of a subquery's several rows.
    fn only_row(&mut self, operand: &mut Operand) -> Outcome {
        for value in &mut operand.values {
            let (name, site) = self.site(&operand.span, &[]);
            let created = self.query.connection.create_aggregate_function(
                name.as_str(),
                1,
                FLAGS,
                OnlyRow(site),
            );
            created.map_err(|error| self.error(&operand.span, error))?;
            value.sql = format!("{name}({})", value.sql);
        }
        Ok(())
    }

    pub fn comparison(
        &mut self,
        operator: &str,
        whole: &'a Expression,
        tests: &[Test],
    ) -> Outcome<Fragment> {
        let mut operands =
            whole.parts.iter().map(|part| self.operand(part)).collect::<Outcome<Vec<_>>>()?;
        if !operands.iter().map(|operand| operand.values.len()).all_equal() {
            return Err(self.error(&whole.span, "the two sides have different numbers of values"));
        }
        for at in 0..operands[0].values.len() {
            let mut values =
                operands.iter().map(|operand| operand.values[at].clone()).collect_vec();
            self.compare(&mut values, tests)?;
            operands.iter_mut().zip(values).for_each(|(operand, value)| operand.values[at] = value);
        }
        for (operand, part) in operands.iter_mut().zip(&whole.parts) {
            match part.bare().form {
                Form::Query { scalar: true, .. } => self.only_row(operand)?,
                // With one missing value in the list, SQLite would find nothing to be outside it.
                Form::Query { .. } if operator == "not in" => {
                    operand.values.iter_mut().try_for_each(|value| {
                        self.wrap(value, |site, call| match call.get_raw(0) {
                            ValueRef::Null => Err(site.stop(
                                "this list has a missing value, so `not in` would never be true",
                                Some("leave that out with `where … is not null`"),
                            )),
                            _ => Ok(call.get_arg(0)),
                        })
                    })?
                }
                _ => {}
            }
        }
        let sql = self.spliced(
            &whole.span,
            operands.iter().map(|operand| (operand.span.clone(), operand.sql())),
        )?;
        Ok(Fragment::new(sql, Kind::Boolean, &whole.span))
    }
}

/// The value of a subquery that stands for one value.
struct OnlyRow(CallSite);

impl Aggregate<Option<Value>, Value> for OnlyRow {
    fn init(&self, _: &mut Context) -> rusqlite::Result<Option<Value>> {
        Ok(None)
    }

    fn step(&self, call: &mut Context, value: &mut Option<Value>) -> rusqlite::Result<()> {
        let (message, hint) = (
            "this subquery must give one value, but has several rows",
            "narrow it with `where`, or aggregate its rows",
        );
        value.replace(call.get(0)?).map_or(Ok(()), |_| Err(self.0.stop(message, Some(hint))))
    }

    fn finalize(&self, _: &mut Context, value: Option<Option<Value>>) -> rusqlite::Result<Value> {
        Ok(value.flatten().unwrap_or(Value::Null))
    }
}
