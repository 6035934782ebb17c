//! From the author's query to the one that SQLite runs, with the type of each column of its answer.
//!
//! Each part of the tree gives its own SQL: its text as typed, with that of its parts spliced in.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::sync::Arc;

use itertools::Itertools;
use rusqlite::Connection;
use rusqlite::config::DbConfig;
use rusqlite::functions::{Context, SqlFnOutput};
use rusqlite::limits::Limit;

use super::runtime::{CallSite, FLAGS, Runtime};
use super::scan::Scanned;
use super::scope::{Field, Scope};
use super::token::{Class, tokens};
use super::{Statement, parse};
use crate::data::table::{Frame, Type};
use crate::diagnostic::{Offsets, Refusal};

const LONGEST: usize = 1 << 20;
/// A longer text could make each step of a query as slow as a thousand.
const LONGEST_TEXT: i32 = 100_000;
/// How many of SQLite's steps are counted at a time.
const STRIDE: i32 = 1000;

/// Gives the table of a name.
pub type Loader<'a> = dyn FnMut(&str) -> Result<Arc<Frame>, Refusal> + 'a;
pub type Outcome<T = ()> = Result<T, Refusal>;
/// What replaces some ranges of the author's text.
pub type Splices = Vec<(Offsets, String)>;

/// A query that is ready to run.
pub struct Compiled {
    pub(super) statement: Statement,
    pub(super) connection: Connection,
    pub(super) runtime: Arc<Runtime>,
    pub(super) tables: Vec<Arc<Scanned>>,
    /// The columns that are read, by table and position.
    pub(super) read: BTreeSet<(usize, usize)>,
    pub(super) has_limit: bool,
    pub(super) has_groups: bool,
    pub(super) sql: String,
    pub(super) columns: Vec<(String, Type)>,
}

pub struct Compiler<'a, 'l> {
    pub query: Compiled,
    pub load: &'a mut Loader<'l>,
    /// The texts that the query quotes.
    pub quoted: Vec<String>,
    /// The tables that `WITH` names. A later one hides an earlier one of its name.
    pub commons: Vec<(String, Vec<Field>)>,
    /// The queries around the expression in hand, the innermost last.
    pub scopes: Vec<Scope<'a>>,
    functions: usize,
}

/// A compiled expression: its SQL and its type.
#[derive(Clone)]
pub struct Fragment {
    pub sql: String,
    pub r#type: Type,
    pub span: Offsets,
    /// The text or the digits of a literal, which takes the type of what it meets.
    pub literal: Option<String>,
}

impl Fragment {
    pub fn new(sql: String, r#type: impl Into<Type>, span: &Offsets) -> Self {
        Self { sql, r#type: r#type.into(), span: span.clone(), literal: None }
    }

    pub fn splice(&self) -> (Offsets, String) {
        (self.span.clone(), self.sql.clone())
    }
}

pub fn compile(statement: &Statement, load: &mut Loader) -> Outcome<Compiled> {
    if statement.sql.len() > LONGEST {
        return Err(statement.error(&(0..0), format!("a query has at most {} MiB", LONGEST >> 20)));
    }
    if let Some(at) = statement.sql.find('\0') {
        let error = statement.error(&(at..at), "SQLite would stop reading at this zero byte");
        return Err(error.hint("save the file again as UTF-8"));
    }
    let words = tokens(&statement.sql);
    let unclosed = words.last().filter(|word| {
        let is_quoted =
            matches!(word.class, Class::Text | Class::Name) && !word.text.starts_with('[');
        is_quoted && word.text.matches(&word.text[..1]).count() % 2 == 1
    });
    if let Some(word) = unclosed {
        return Err(statement.error(&word.span, "this quote is never closed"));
    }
    let select = parse::statement(&words).map_err(|error| statement.locate(error))?;
    let runtime = Arc::<Runtime>::default();
    let connection = connect(runtime.clone()).map_err(|error| statement.error(&(0..0), error))?;
    let (tables, read, has_limit, has_groups, sql, columns) = Default::default();
    let query = Compiled {
        statement: statement.clone(),
        connection,
        runtime,
        tables,
        read,
        has_limit,
        has_groups,
        sql,
        columns,
    };
    let quoted =
        words.iter().filter(|word| word.class == Class::Text).map(|word| word.unquoted()).collect();
    let mut compiler =
        Compiler { query, load, quoted, commons: Vec::new(), scopes: Vec::new(), functions: 0 };
    let (sql, fields) = compiler.select(&select, None)?;
    if let Some(twice) = fields.iter().duplicates_by(|field| field.name.to_lowercase()).next() {
        let message = format!("two columns are named `{}`", twice.name);
        return Err(compiler
            .error(&(select.span.start..select.span.start), message)
            .hint("rename one with `as`"));
    }
    let columns = fields.iter().map(|field| Ok((field.name.clone(), compiler.type_of(field)?)));
    let columns = columns.collect::<Outcome<_>>()?;
    Ok(Compiled { sql, columns, ..compiler.query })
}

fn connect(runtime: Arc<Runtime>) -> rusqlite::Result<Connection> {
    let mut connection = Connection::open_in_memory()?;
    connection.execute_batch(
        "pragma temp_store = memory; pragma hard_heap_limit = 4000000000; pragma query_only = on",
    )?;
    // Or else a misspelt "name" would be a text.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_DQS_DML, false)?;
    connection.set_limit(Limit::SQLITE_LIMIT_LENGTH, LONGEST_TEXT)?;
    connection.set_limit(Limit::SQLITE_LIMIT_ATTACHED, 0)?;
    runtime.start(u64::MAX, false);
    connection.progress_handler(STRIDE, Some(move || runtime.spend(STRIDE as u64)))?;
    Ok(connection)
}

impl Compiler<'_, '_> {
    pub fn error(&self, span: &Offsets, message: impl Display) -> Refusal {
        self.query.statement.error(span, message)
    }

    /// An error with a hint.
    pub fn refuse<T>(
        &self,
        span: &Offsets,
        message: impl Display,
        hint: impl Into<String>,
    ) -> Outcome<T> {
        Err(self.error(span, message).hint(hint))
    }

    pub fn text(&self, span: &Offsets) -> &str {
        &self.query.statement.sql[span.clone()]
    }

    /// The text of `span` with some of its ranges replaced.
    pub fn spliced(
        &self,
        span: &Offsets,
        splices: impl IntoIterator<Item = (Offsets, String)>,
    ) -> Outcome<String> {
        let (mut sql, mut at) = (String::new(), span.start);
        for (range, new) in splices.into_iter().sorted_by_key(|(range, _)| (range.start, range.end))
        {
            sql.extend([self.text(&(at..range.start)), " ", &new, " "]);
            at = range.end;
        }
        if sql.len() > 16 * LONGEST {
            return Err(self.error(span, "this query is too large"));
        }
        Ok(sql + self.text(&(at..span.end)))
    }

    /// A new function's name, and what it needs to report an error at `span`.
    pub fn site(&mut self, span: &Offsets, arguments: &[&Fragment]) -> (String, CallSite) {
        self.functions += 1;
        let origins =
            arguments.iter().flat_map(|argument| argument.r#type.origins.clone()).collect();
        let site =
            CallSite { runtime: self.query.runtime.clone(), blank: self.error(span, ""), origins };
        (format!("function_{}", self.functions), site)
    }

    /// The SQL that applies a closure to the arguments.
    pub fn apply<T: SqlFnOutput>(
        &mut self,
        span: &Offsets,
        arguments: &[&Fragment],
        function: impl Fn(&CallSite, &Context) -> rusqlite::Result<T> + Send + 'static,
    ) -> Outcome<String> {
        let (name, site) = self.site(span, arguments);
        let created =
            self.query.connection.create_scalar_function(name.as_str(), -1, FLAGS, move |call| {
                function(&site, call)
            });
        created.map_err(|error| self.error(span, error))?;
        Ok(format!("{name}({})", arguments.iter().map(|argument| &argument.sql).join(", ")))
    }

    /// Passes a value through a closure.
    pub fn wrap<T: SqlFnOutput>(
        &mut self,
        value: &mut Fragment,
        function: impl Fn(&CallSite, &Context) -> rusqlite::Result<T> + Send + 'static,
    ) -> Outcome {
        value.sql = self.apply(&value.span, &[value], function)?;
        Ok(())
    }
}
