//! What a name means at its place in a query, and whether grouping leaves it one value there.

use itertools::Itertools;

use super::compiler::{Compiler, Fragment, Outcome};
use super::token::identifier;
use super::tree::{Expression, Form, same_name};
use crate::data::table::{Kind, Type};
use crate::diagnostic::{Offsets, Refusal, did_you_mean};

/// A column of a table, or of a subquery's answer.
#[derive(Clone)]
pub struct Field {
    pub name: String,
    pub content: Content,
}

#[derive(Clone)]
pub enum Content {
    /// By table and position. It is typed only if it is used.
    Stored(usize, usize),
    Computed(Type),
}

/// A field of one of a query's sources.
#[derive(Clone)]
pub struct Visible {
    pub source: String,
    pub field: Field,
    /// Two columns that a join makes equal have one identity.
    pub identity: usize,
    /// Whether its bare name and `*` mean it, and whether `source.name` and `source.*` do.
    pub is_bare: bool,
    pub is_qualified: bool,
    /// Whether no `*` gives it, as for `rowid`.
    pub is_hidden: bool,
}

#[derive(Default)]
pub struct Scope<'a> {
    pub columns: Vec<Visible>,
    /// The items that have an alias, once they are compiled, and whether each aggregates.
    pub aliases: Vec<(String, Fragment, bool)>,
    /// What the rows are grouped by, while the expression in hand speaks of whole groups.
    pub keys: Option<Vec<Key<'a>>>,
    pub windows: &'a [(String, Expression)],
    /// The clause in hand, if no aggregate may stand in it.
    pub of_rows: Option<&'static str>,
}

#[derive(Clone, Copy)]
pub struct Key<'a> {
    pub term: KeyTerm<'a>,
    pub is_collated: bool,
}

#[derive(Clone, Copy)]
pub enum KeyTerm<'a> {
    Column(usize),
    Computed(&'a Expression),
}

impl<'a> Compiler<'a, '_> {
    pub fn scope(&mut self) -> &mut Scope<'a> {
        self.scopes.last_mut().expect("a query is in hand")
    }

    pub fn type_of(&mut self, field: &Field) -> Outcome<Type> {
        match field.content {
            Content::Computed(ref r#type) => Ok(r#type.clone()),
            Content::Stored(table, column) => {
                self.query.read.insert((table, column));
                self.query.tables[table].frame.type_of(column)
            }
        }
    }

    /// The columns that a name could mean in one scope.
    fn candidates(&self, depth: usize, table: Option<&str>, name: &str) -> Vec<&Visible> {
        let is_meant = |column: &&Visible| {
            same_name(&column.field.name, name)
                && table.map_or(column.is_bare, |table| {
                    column.is_qualified && same_name(table, &column.source)
                })
        };
        let (hidden, shown): (Vec<_>, Vec<_>) =
            self.scopes[depth].columns.iter().filter(is_meant).partition(|column| column.is_hidden);
        if shown.is_empty() { hidden } else { shown }
    }

    /// The depth of a column's scope, and its identity there. An alias has none.
    pub fn resolve(&self, column: &Expression) -> Option<(usize, usize)> {
        let Form::Column { table, name } = &column.form else { return None };
        for depth in (0..self.scopes.len()).rev() {
            if let Some(found) = self.candidates(depth, table.as_deref(), name).first() {
                return Some((depth, found.identity));
            } else if table.is_none()
                && self.scopes[depth].aliases.iter().any(|(alias, ..)| same_name(alias, name))
            {
                return None;
            }
        }
        None
    }

    pub fn column(
        &mut self,
        table: Option<&str>,
        name: &str,
        span: &Offsets,
    ) -> Outcome<(Fragment, Field)> {
        let (sql, field, is_collated) = self.column_untyped(table, name, span)?;
        let mut r#type = self.type_of(&field)?;
        r#type.is_collated |= is_collated;
        Ok((Fragment::new(sql, r#type, span), field))
    }

    fn column_untyped(
        &self,
        table: Option<&str>,
        name: &str,
        span: &Offsets,
    ) -> Outcome<(String, Field, bool)> {
        for (depth, scope) in self.scopes.iter().enumerate().rev() {
            let alias =
                scope.aliases.iter().find(|(alias, ..)| table.is_none() && same_name(alias, name));
            match (&self.candidates(depth, table, name)[..], alias) {
                ([column], _) => {
                    let prefix = table.map_or(String::new(), |_| identifier(&column.source) + ".");
                    let is_collated = self.check_grouped(depth, column, span)?;
                    return Ok((
                        prefix + &identifier(&column.field.name),
                        column.field.clone(),
                        is_collated,
                    ));
                }
                ([first, second, ..], _) => {
                    let hint =
                        format!("write `{0}.{name}` or `{1}.{name}`", first.source, second.source);
                    return self.refuse(span, format!("ambiguous column name `{name}`"), hint);
                }
                ([], Some((_, _, true))) if let Some(clause) = scope.of_rows => {
                    return Err(self.misplaced_aggregate(span, clause));
                }
                ([], Some((alias, item, _))) => {
                    let field = Field {
                        name: alias.clone(),
                        content: Content::Computed(item.r#type.clone()),
                    };
                    return Ok((identifier(alias), field, false));
                }
                ([], None) => {}
            }
        }
        Err(self.unknown_column(table, name, span))
    }

    pub fn misplaced_aggregate(&self, span: &Offsets, clause: &str) -> Refusal {
        self.error(span, format!("an aggregate is not allowed in {clause}"))
            .hint("use `having`, or a subquery")
    }

    fn unknown_column(&self, table: Option<&str>, name: &str, span: &Offsets) -> Refusal {
        let scopes = self.scopes.iter().rev();
        let columns =
            scopes.clone().flat_map(|scope| &scope.columns).filter(|column| !column.is_hidden);
        let columns = columns.map(|column| column.field.name.as_str()).unique().collect_vec();
        let aliases = scopes.flat_map(|scope| &scope.aliases).map(|(alias, ..)| alias.as_str());
        let lower = columns.iter().copied().chain(aliases).map(str::to_lowercase).collect_vec();
        let typed = name.to_lowercase();
        let listed = || {
            let more = if columns.len() > 12 { ", …" } else { "" };
            let quotes = if self.text(span).starts_with('"') && !self.query.statement.is_generated()
            {
                "; a text goes in single quotes"
            } else {
                ""
            };
            format!("the columns are {}{more}{quotes}", columns.iter().take(12).join(", "))
        };
        let hint =
            did_you_mean(&typed, lower.iter().map(String::as_str).filter(|other| *other != typed));
        let message = format!("there is no column `{}`", table.into_iter().chain([name]).join("."));
        Refusal {
            hint: hint.or_else(|| (!columns.is_empty()).then(listed)),
            ..self.error(span, message)
        }
    }

    /// Refuses a column that would come from any one row of a group. Says whether it is grouped
    /// under a collation.
    pub fn check_grouped(&self, depth: usize, column: &Visible, span: &Offsets) -> Outcome<bool> {
        let Some(keys) = &self.scopes[depth].keys else { return Ok(false) };
        let key = keys.iter().find(
            |key| matches!(key.term, KeyTerm::Column(identity) if identity == column.identity),
        );
        key.map(|key| key.is_collated).ok_or_else(|| {
            let name = &column.field.name;
            self.error(span, format!("`{name}` is neither grouped nor aggregated, and would come from any one row")).hint(
                "add it to `group by`, or aggregate it; for the row that has the most of something, use `order by … desc limit 1`",
            )
        })
    }

    pub fn key(&self, term: &'a Expression) -> Key<'a> {
        let column = self.resolve(term.term()).filter(|(depth, _)| depth + 1 == self.scopes.len());
        let key = column
            .map_or(KeyTerm::Computed(term.term()), |(_, identity)| KeyTerm::Column(identity));
        Key { term: key, is_collated: term.is_collated() }
    }

    /// The depth of the scope whose rows are grouped by this very expression.
    pub fn grouped_by(&self, expression: &Expression) -> Option<usize> {
        let is_it =
            |key: &Key| matches!(key.term, KeyTerm::Computed(term) if self.same(term, expression));
        self.scopes.iter().rposition(|scope| scope.keys.iter().flatten().any(is_it))
    }

    /// Whether two expressions differ only in how they are written.
    pub fn same(&self, one: &Expression, other: &Expression) -> bool {
        let (one, other) = (one.bare(), other.bare());
        let alike = match (&one.form, &other.form) {
            (Form::Column { name: a, .. }, Form::Column { name: b, .. }) => {
                same_name(a, b) && self.resolve(one) == self.resolve(other)
            }
            (
                Form::Call { name: a, is_distinct: x, .. },
                Form::Call { name: b, is_distinct: y, .. },
            ) => a == b && x == y,
            (Form::Operator(a), Form::Operator(b))
            | (Form::Collate(a), Form::Collate(b))
            | (Form::Cast(a), Form::Cast(b)) => a == b,
            (Form::Case { compares: a }, Form::Case { compares: b }) => a == b,
            (Form::When, Form::When) | (Form::Group, Form::Group) => true,
            _ => self.text(&one.span) == self.text(&other.span),
        };
        alike
            && one.parts.len() == other.parts.len()
            && one.parts.iter().zip(&other.parts).all(|(a, b)| self.same(a, b))
    }

    /// Refuses `sum(2024)` or `2024 - 2023` where columns have these names.
    pub fn check_constant(&self, expression: &Expression, is_aggregated: bool) -> Outcome {
        if expression.has(&|part| {
            matches!(part.form, Form::Column { .. } | Form::Query { .. })
                || super::calls::is_aggregate(part)
        }) {
            return Ok(());
        }
        let columns = self.scopes.last().map_or(&[][..], |scope| &scope.columns);
        let mut names = columns
            .iter()
            .map(|column| &column.field.name)
            .filter(|name| is_aggregated || name.len() > 1);
        let is_in = |name: &&String| {
            expression.has(&|part| matches!(&part.form, Form::Number(digits) if digits == *name))
        };
        names.find(is_in).map_or(Ok(()), |name| {
            self.refuse(
                &expression.span,
                format!("`{name}` is the number here, and not the column of that name"),
                format!("write \"{name}\" for the column, or (select {name}) for the number"),
            )
        })
    }
}

impl Field {
    pub fn of(name: &str, kind: Kind) -> Self {
        Self { name: name.into(), content: Content::Computed(kind.into()) }
    }
}
