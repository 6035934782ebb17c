//! Compiling a `SELECT`: its items, its groups, and the parts that `UNION` and its like join.

use itertools::Itertools;

use super::calls::is_aggregate;
use super::compiler::{Compiler, Fragment, Outcome, Splices};
use super::scope::{Content, Field, Key, KeyTerm, Scope, Visible};
use super::token::identifier;
use super::tree::{Common, Core, Expression, Form, Item, Select, same_name};
use crate::data::table::Use;
use crate::diagnostic::Offsets;

/// A column of a core's answer.
pub struct Output<'a> {
    pub field: Field,
    pub sql: String,
    pub span: Offsets,
    /// Its expression, or else the identity of the column that a `*` gives.
    pub term: KeyTerm<'a>,
    has_alias: bool,
}

impl<'a> Compiler<'a, '_> {
    /// Gives the SQL and the columns. If `WITH` names it, later parts may read the first.
    pub fn select(
        &mut self,
        select: &'a Select,
        common: Option<&Common>,
    ) -> Outcome<(String, Vec<Field>)> {
        let (known, mut splices) = (self.commons.len(), Splices::new());
        for common in &select.with {
            let (sql, fields) = self.select(&common.select, Some(common))?;
            splices.push((common.select.span.clone(), sql));
            self.commons.push((common.name.clone(), fields));
        }
        self.query.has_limit |= !select.limit.is_empty();
        let mut rows = Vec::new();
        for core in &select.cores {
            self.scopes.push(Scope { windows: &core.windows, ..Scope::default() });
            rows.extend(self.core(core, &mut splices)?);
            if select.cores.len() == 1 && core.rows.is_empty() {
                self.order(select, &rows[0], &mut splices)?;
            }
            self.scopes.pop();
            if let Some(common) =
                common.filter(|_| std::ptr::eq(core, &select.cores[0]) && select.cores.len() > 1)
            {
                let fields = self
                    .renamed(rows[0].iter().map(|output| output.field.clone()).collect(), common)?;
                self.commons.push((common.name.clone(), fields));
            }
        }
        let fields = self.stack(select, &mut rows)?;
        if select.cores.len() > 1 {
            self.order_compound(select, &rows, &fields, &mut splices)?;
        }
        for output in
            rows.iter().flatten().filter(|output| matches!(output.term, KeyTerm::Computed(_)))
        {
            let alias = if output.has_alias {
                String::new()
            } else {
                format!(" as {}", identifier(&output.field.name))
            };
            splices.push((output.span.clone(), output.sql.clone() + &alias));
        }
        self.scopes.push(Scope::default());
        for limit in &select.limit {
            // Half of five rows is two, as in SQLite.
            let count = self.expression(limit)?;
            splices.push((
                limit.span.clone(),
                self.call_scalar("floor", vec![count], &limit.span)?.sql,
            ));
        }
        self.scopes.pop();
        self.commons.truncate(known);
        let fields = match common {
            Some(common) => self.renamed(fields, common)?,
            None => fields,
        };
        Ok((self.spliced(&select.span, splices)?, fields))
    }

    fn renamed(&self, mut fields: Vec<Field>, common: &Common) -> Outcome<Vec<Field>> {
        if !common.columns.is_empty() && common.columns.len() != fields.len() {
            let message = format!(
                "`{}` names {} columns, but has {}",
                common.name,
                common.columns.len(),
                fields.len()
            );
            return Err(self.error(&common.select.span, message));
        }
        fields.iter_mut().zip(&common.columns).for_each(|(field, name)| field.name = name.clone());
        Ok(fields)
    }

    /// Brings the columns that stand one above another to one type.
    fn stack(&mut self, select: &Select, rows: &mut [Vec<Output>]) -> Outcome<Vec<Field>> {
        let width = rows[0].len();
        if let Some(row) = rows.iter().find(|row| row.len() != width) {
            return Err(self.error(
                &row[0].span,
                format!("this has {} columns, but the first part has {width}", row.len()),
            ));
        }
        if let [row] = rows {
            return Ok(row.iter().map(|output| output.field.clone()).collect());
        }
        let are_compared = select.cores[1..].iter().any(|core| !core.is_appended);
        let mut fields = Vec::new();
        for at in 0..width {
            let mut cells =
                rows.iter().map(|row| self.typed_output(&row[at])).collect::<Outcome<Vec<_>>>()?;
            let r#type = self.merge(&mut cells)?;
            if are_compared {
                self.check_groups(&r#type)?;
            }
            for (output, cell) in rows.iter_mut().map(|row| &mut row[at]).zip(cells) {
                if cell.sql != output.sql && matches!(output.term, KeyTerm::Column(_)) {
                    let message = format!(
                        "`{}` has another type here than in the other parts",
                        output.field.name
                    );
                    return self.refuse(&output.span, message, "list the columns in place of `*`");
                }
                output.sql = cell.sql;
            }
            fields.push(Field {
                name: rows[0][at].field.name.clone(),
                content: Content::Computed(r#type),
            });
        }
        Ok(fields)
    }

    pub fn typed_output(&mut self, output: &Output) -> Outcome<Fragment> {
        let literal = match output.term {
            KeyTerm::Computed(Expression {
                form: Form::Text(text) | Form::Number(text), ..
            }) => Some(text.clone()),
            _ => None,
        };
        Ok(Fragment {
            literal,
            ..Fragment::new(output.sql.clone(), self.type_of(&output.field)?, &output.span)
        })
    }

    /// Gives one row of outputs, or one for each row of `VALUES`.
    fn core(&mut self, core: &'a Core, splices: &mut Splices) -> Outcome<Vec<Vec<Output<'a>>>> {
        if !core.rows.is_empty() {
            let mut row = |row: &'a Vec<Expression>| {
                let cell = |(value, at)| self.output(value, Some(&format!("column{at}")));
                row.iter().zip(1..).map(cell).collect::<Outcome<Vec<_>>>()
            };
            return core.rows.iter().map(&mut row).collect();
        }
        self.scope().of_rows = Some("`from`");
        core.sources.iter().try_for_each(|source| self.source(source, splices))?;
        self.scope().of_rows = None;

        let values = core
            .items
            .iter()
            .filter_map(|item| if let Item::One { value, .. } = item { Some(value) } else { None });
        let mut later =
            values.chain(&core.having).chain(core.windows.iter().map(|(_, window)| window));
        if !core.group.is_empty() || later.any(|value| value.has(&is_aggregate)) {
            let keys =
                core.group.iter().map(|term| self.group_key(core, term)).collect::<Outcome<_>>()?;
            (self.scope().keys, self.query.has_groups) = (Some(keys), true);
        }
        let (mut outputs, mut aliases) = (Vec::new(), Vec::new());
        for item in &core.items {
            match item {
                Item::All { table, span } => outputs.extend(self.star(table.as_deref(), span)?),
                Item::One { value, alias } => {
                    let output = self.output(value, alias.as_deref())?;
                    if let Some(alias) = alias {
                        aliases.push((
                            alias.clone(),
                            self.typed_output(&output)?,
                            value.has(&is_aggregate),
                        ));
                    }
                    outputs.push(output);
                }
            }
        }
        self.scope().aliases = aliases;
        for expression in core.having.iter().chain(core.windows.iter().map(|(_, window)| window)) {
            let is_window = matches!(expression.form, Form::Window { .. });
            splices.push(
                if is_window { self.window(expression)? } else { self.condition(expression)? }
                    .splice(),
            );
        }

        let keys = self.scope().keys.take();
        self.scope().of_rows = Some("`where`, `on` or `group by`");
        for condition in &core.conditions {
            splices.push(self.condition(condition)?.splice());
        }
        for term in &core.group {
            let mut key = match term.ordinal() {
                Some(number) => self.typed_output(&outputs[number - 1])?,
                None => self.expression(term).inspect(|key| splices.push(key.splice()))?,
            };
            key.r#type.is_collated |= term.is_collated();
            self.check_groups(&key.r#type)?;
        }
        (self.scope().keys, self.scope().of_rows) = (keys, None);
        if core.is_distinct {
            for output in &outputs {
                let r#type = self.type_of(&output.field)?;
                self.check_groups(&r#type)?;
            }
            // `DISTINCT` groups by the items, and could then sort by any one row of each group.
            let key = |output: &Output<'a>| match output.term {
                KeyTerm::Computed(value) => self.key(value),
                term => Key { term, is_collated: false },
            };
            let keys = outputs.iter().map(key).collect();
            self.scope().keys = Some(keys);
        }
        Ok(vec![outputs])
    }

    fn output(&mut self, value: &'a Expression, alias: Option<&str>) -> Outcome<Output<'a>> {
        self.check_constant(value, false)?;
        let typed = self.expression(value)?;
        let name = match (alias, &value.term().form) {
            (Some(alias), _) => alias.into(),
            (None, Form::Column { table, name }) => {
                self.column(table.as_deref(), name, &value.span)?.1.name
            }
            _ => self.text(&value.span).into(),
        };
        let field = Field { name, content: Content::Computed(typed.r#type) };
        Ok(Output {
            field,
            sql: typed.sql,
            span: value.span.clone(),
            term: KeyTerm::Computed(value),
            has_alias: alias.is_some(),
        })
    }

    fn starred(&self, table: Option<&str>) -> impl Iterator<Item = &Visible> {
        let columns = self.scopes.last().into_iter().flat_map(|scope| &scope.columns);
        columns.filter(move |column| {
            !column.is_hidden
                && table.map_or(column.is_bare, |table| {
                    column.is_qualified && same_name(table, &column.source)
                })
        })
    }

    fn star(&self, table: Option<&str>, span: &Offsets) -> Outcome<Vec<Output<'a>>> {
        let output = |column: &Visible| {
            self.check_grouped(self.scopes.len() - 1, column, span)?;
            let prefix =
                if column.is_qualified { identifier(&column.source) + "." } else { String::new() };
            let (sql, term) =
                (prefix + &identifier(&column.field.name), KeyTerm::Column(column.identity));
            Ok(Output {
                field: column.field.clone(),
                sql,
                span: span.clone(),
                term,
                has_alias: true,
            })
        };
        match self.starred(table).map(output).collect::<Outcome<Vec<_>>>()? {
            outputs if outputs.is_empty() => {
                Err(self.error(span, format!("there is no table for `{}`", self.text(span))))
            }
            outputs => Ok(outputs),
        }
    }

    /// A term of `GROUP BY` may name an item by its number, or by an alias that is no column's name.
    fn group_key(&self, core: &'a Core, term: &'a Expression) -> Outcome<Key<'a>> {
        let mut items = core.items.iter().flat_map(|item| match item {
            Item::One { value, alias } => vec![(self.key(value), alias.as_deref(), Some(value))],
            Item::All { table, .. } => (self.starred(table.as_deref()))
                .map(|column| {
                    (Key { term: KeyTerm::Column(column.identity), is_collated: false }, None, None)
                })
                .collect_vec(),
        });
        let item = match (term.ordinal(), &term.term().form) {
            (Some(number), _) => {
                let item = number.checked_sub(1).and_then(|at| items.nth(at));
                Some(item.ok_or_else(|| {
                    self.error(&term.span, format!("the query selects no column number {number}"))
                })?)
            }
            (_, Form::Column { table: None, name }) => {
                items.find(|(_, alias, _)| alias.is_some_and(|alias| same_name(alias, name)))
            }
            _ => None,
        };
        match item {
            Some((key, ..)) if self.resolve(term.term()).is_none() => {
                Ok(Key { is_collated: key.is_collated || term.is_collated(), ..key })
            }
            Some((.., Some(value))) if !self.same(value.term(), term.term()) => {
                let message = "this is both a column and an alias, and would group by the column";
                self.refuse(&term.span, message, "choose another alias")
            }
            _ => Ok(self.key(term)),
        }
    }

    /// Refuses to tell apart values of which it is unclear whether they are the same.
    pub fn check_groups(&self, r#type: &crate::data::table::Type) -> Outcome {
        r#type.check(Use::Group)?;
        let mut pairs = r#type.origins.iter().array_combinations();
        let is_settled = r#type.is_declared || r#type.is_collated;
        pairs.try_for_each(|[one, other]| {
            if is_settled { Ok(()) } else { super::comparison::check_spellings(one, other) }
        })
    }
}
