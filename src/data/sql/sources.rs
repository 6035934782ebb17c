//! What follows `FROM`: the tables of a query, and the columns that they make visible.

use std::sync::Arc;

use itertools::Itertools;

use super::comparison::Test;
use super::compiler::{Compiler, Fragment, Outcome, Splices};
use super::scan::{Scanned, column_names};
use super::scope::{Content, Field, Visible};
use super::token::identifier;
use super::tree::{Source, same_name};
use crate::data::table::{Kind, SummaryRow};
use crate::diagnostic::{Location, Offsets, Refusal};

impl<'a> Compiler<'a, '_> {
    /// Adds a source to the innermost scope.
    pub fn source(&mut self, source: &'a Source, splices: &mut Splices) -> Outcome {
        let Source { span, table, .. } = source;
        let common = self.commons.iter().rfind(|(name, _)| same_name(name, table)).cloned();
        let (sql, fields, hidden) = match (&source.select, common) {
            (Some(select), _) => {
                // A subquery here sees the queries outside, but not its neighbours.
                let scope = self.scopes.pop().expect("a query is in hand");
                let (sql, fields) = self.select(select, None)?;
                self.scopes.push(scope);
                (format!("({sql})"), fields, None)
            }
            (None, Some((name, fields))) => (identifier(&name), fields, None),
            _ if table.eq_ignore_ascii_case("json_each") => {
                let arguments =
                    source.arguments.iter().map(|argument| Ok(self.expression(argument)?.splice()));
                let arguments = arguments.collect::<Outcome<Splices>>()?;
                let names = ["key", "value", "type", "atom", "id", "parent", "fullkey", "path"];
                (
                    self.spliced(span, arguments)?,
                    names.map(|name| Field::of(name, Kind::Unknown)).into(),
                    None,
                )
            }
            _ if !source.arguments.is_empty() => {
                let hint = "name a file in quotes, as in `from \"results/run.csv\"`";
                return self.refuse(span, format!("there is no table `{table}`"), hint);
            }
            _ => {
                let at = self.table(table, span)?;
                let field = |(column, name): (usize, &String)| Field {
                    name: name.clone(),
                    content: Content::Stored(at, column),
                };
                let fields = self.query.tables[at].columns.iter().enumerate().map(field).collect();
                (
                    format!("table_{at}"),
                    fields,
                    Some(["rowid", "oid", "_rowid_"].map(|name| Field::of(name, Kind::Number))),
                )
            }
        };
        let first = self.scope().columns.len();
        let unnamed =
            if table.is_empty() { format!("subquery {}", span.start) } else { table.clone() };
        let name = source.alias.clone().unwrap_or(unnamed);
        let alias =
            source.alias.as_ref().map_or(format!(" as {}", identifier(&name)), |_| String::new());
        splices.push((span.clone(), sql + &alias));
        let all = fields
            .into_iter()
            .map(|field| (field, false))
            .chain(hidden.into_iter().flatten().map(|field| (field, true)));
        self.scope().columns.extend(all.zip(first..).map(|((field, is_hidden), identity)| {
            Visible {
                source: name.clone(),
                field,
                identity,
                is_bare: true,
                is_qualified: true,
                is_hidden,
            }
        }));
        self.join(source, first)
    }

    /// Loads a table, unless the query has named it before, and gives its position.
    fn table(&mut self, name: &str, span: &Offsets) -> Outcome<usize> {
        if let Some(at) = self.query.tables.iter().position(|table| table.name == name) {
            return Ok(at);
        }
        // An error inside that table has a place of its own.
        let frame = (self.load)(name).map_err(|error| match error.location {
            Location::None if error.wrong_call => {
                Refusal { hint: error.hint, ..self.error(span, error.message) }
            }
            _ => error,
        })?;
        let is_named = |summary: &&SummaryRow| {
            !summary.label.is_empty() && self.quoted.contains(&summary.label)
        };
        let summary_rows = frame
            .summary_rows()
            .iter()
            .filter(|row| !is_named(row))
            .map(|summary| summary.row)
            .collect();
        let (columns, runtime) = (column_names(&frame), self.query.runtime.clone());
        let table = Arc::new(Scanned { name: name.into(), frame, columns, summary_rows, runtime });
        let at = self.query.tables.len();
        table
            .register(&self.query.connection, &format!("table_{at}"))
            .map_err(|error| self.error(span, error))?;
        self.query.tables.push(table);
        Ok(at)
    }

    /// Checks the columns that `USING` or `NATURAL` compares, and makes one of each pair. Those of
    /// the source start at `first`.
    fn join(&mut self, Source { join, span, .. }: &Source, first: usize) -> Outcome {
        let find = |columns: &[Visible], name: &str| {
            columns.iter().position(|column| {
                column.is_bare && !column.is_hidden && same_name(&column.field.name, name)
            })
        };
        let (before, added) = self.scope().columns.split_at(first);
        let shared = added.iter().filter(|column| {
            join.is_natural && !column.is_hidden && find(before, &column.field.name).is_some()
        });
        let names = shared
            .map(|column| (column.field.name.clone(), span.clone()))
            .chain(join.using.clone())
            .collect_vec();
        for (name, span) in &names {
            let (before, added) = self.scope().columns.split_at(first);
            let Some((left, right)) =
                find(before, name).zip(find(added, name).map(|at| first + at))
            else {
                return Err(self.error(
                    span,
                    format!("there is no column `{name}` on both sides of this join"),
                ));
            };
            let mut pair = Vec::new();
            for at in [left, right] {
                let field = self.scope().columns[at].field.clone();
                pair.push(Fragment::new(String::new(), self.type_of(&field)?, span));
            }
            let kinds = [pair[0].r#type.kind.noun(), pair[1].r#type.kind.noun()];
            self.compare(&mut pair, &[Test::Equal])?;
            if pair.iter().any(|side| !side.sql.is_empty()) {
                let message = match kinds {
                    [one, other] if one != other => {
                        format!("`{name}` is {one} on the left, and is matched with {other}")
                    }
                    _ => format!("`{name}` has a different format on each side"),
                };
                return self.refuse(
                    span,
                    message,
                    format!("join with `on a.{name} = b.{name}`, which converts them"),
                );
            }
            let merged = self.merge(&mut pair)?;
            let columns = &mut self.scope().columns;
            columns[right].is_bare = false;
            match join.keeps {
                (false, false) => columns[right].identity = columns[left].identity,
                (true, false) => {}
                (keeps_left, true) => {
                    // The bare name keeps its place in `*`, but is no longer the left column.
                    let alone = Visible { is_bare: false, ..columns[left].clone() };
                    let identity = if keeps_left { columns.len() } else { columns[right].identity };
                    let field = Field {
                        name: alone.field.name.clone(),
                        content: Content::Computed(merged),
                    };
                    columns[left] =
                        Visible { field, identity, is_qualified: false, ..columns[left].clone() };
                    columns.push(alone);
                }
            }
        }
        Ok(())
    }
}
