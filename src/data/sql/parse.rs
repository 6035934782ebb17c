//! Reading the clauses of a `SELECT`.
//!
//! What it does not follow is refused, and is never run unchecked. SQLite checks the finer points
//! of syntax afterwards.

use super::token::{Class, Token};
use super::tree::{Common, Core, Expression, Form, Item, Join, Select, Source};
use crate::diagnostic::{Code, Diagnostic, Offsets};

pub type Parsed<T> = Result<T, Diagnostic<Offsets>>;

const DEEPEST: usize = 100;
/// The words that may follow an item or a table, and are not its alias.
const CLAUSES: &str = "from where group having order limit union intersect except on using join \
    natural left right full inner cross outer not indexed";

pub struct Parser<'a> {
    tokens: &'a [Token<'a>],
    at: usize,
    depth: usize,
    /// The greatest height of an expression so far in the subquery that is being read.
    pub tallest: usize,
}

pub fn error(span: Offsets, message: impl Into<String>) -> Diagnostic<Offsets> {
    Diagnostic::new(Code::InvalidSql, span, message)
}

pub fn statement(tokens: &[Token]) -> Parsed<Select> {
    if tokens.iter().all(|token| token.is(";")) {
        return Err(error(0..0, "there is no query here"));
    }
    let mut parser = Parser { tokens, at: 0, depth: 0, tallest: 0 };
    let select = parser.select()?;
    let is_ended = parser.sees(";");
    while parser.take(";") {}
    match parser.ahead(0) {
        None => Ok(select),
        Some(next) if is_ended => {
            Err(error(next.span.clone(), "a second statement starts here").hint(ONE_SELECT))
        }
        Some(_) => Err(parser.unexpected()),
    }
}

const ONE_SELECT: &str = "a query is one SELECT, and only reads";

impl<'a> Parser<'a> {
    pub fn ahead(&self, by: usize) -> Option<&'a Token<'a>> {
        self.tokens.get(self.at + by)
    }

    /// Whether these keywords or symbols, separated by spaces, come next.
    pub fn sees(&self, words: &str) -> bool {
        words.split(' ').enumerate().all(|(by, word)| self.ahead(by).is_some_and(|it| it.is(word)))
    }

    pub fn take(&mut self, words: &str) -> bool {
        let seen = self.sees(words);
        self.at += if seen { words.split(' ').count() } else { 0 };
        seen
    }

    /// Takes one of these words.
    pub fn take_any(&mut self, words: &str) -> bool {
        words.split_whitespace().any(|word| self.take(word))
    }

    pub fn expect(&mut self, words: &str) -> Parsed<()> {
        if self.take(words) { Ok(()) } else { Err(self.unexpected()) }
    }

    pub fn advance(&mut self) -> Parsed<&'a Token<'a>> {
        let token = self.ahead(0).ok_or_else(|| self.unexpected())?;
        self.at += 1;
        Ok(token)
    }

    pub fn name(&mut self) -> Parsed<String> {
        match self.ahead(0) {
            Some(token) if token.class == Class::Symbol => Err(self.unexpected()),
            _ => Ok(self.advance()?.unquoted()),
        }
    }

    /// Where the next token starts.
    pub fn start(&self) -> usize {
        self.ahead(0).map_or(self.end(), |token| token.span.start)
    }

    /// Where the last token ended.
    pub fn end(&self) -> usize {
        self.tokens[..self.at].last().map_or(0, |token| token.span.end)
    }

    pub fn unexpected(&self) -> Diagnostic<Offsets> {
        match self.ahead(0) {
            Some(token) => error(
                token.span.clone(),
                format!("syntax error: `{}` is not allowed here", token.text),
            ),
            None => error(self.end()..self.end(), "incomplete query"),
        }
    }

    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == DEEPEST {
            let message = format!("this is nested more than {DEEPEST} deep");
            return Err(error(self.start()..self.start(), message));
        }
        self.depth += 1;
        let inner = read(self);
        self.depth -= 1;
        inner
    }

    pub fn list<T>(&mut self, item: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.take(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// A list that may be empty, and the parenthesis that closes it.
    pub fn closed_list<T>(&mut self, item: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let items = if self.sees(")") { Vec::new() } else { self.list(item)? };
        self.expect(")").map(|()| items)
    }

    pub fn sees_subquery(&self) -> bool {
        ["( select", "( with", "( values"].iter().any(|words| self.sees(words))
    }

    pub fn subquery(&mut self) -> Parsed<Select> {
        self.expect("(")?;
        let select = self.nested(Self::select)?;
        self.expect(")").map(|()| select)
    }

    fn select(&mut self) -> Parsed<Select> {
        let start = self.start();
        let has_with = self.take("with recursive") || self.take("with");
        let with = if has_with { self.list(Self::common)? } else { Vec::new() };
        let mut cores = vec![self.core()?];
        while let is_appended = self.take("union all")
            && (is_appended || self.take_any("union intersect except"))
        {
            cores.push(Core { is_appended, ..self.core()? });
        }
        let (order, mut limit) = (self.order()?, Vec::new());
        while self.take_any(if limit.is_empty() { "limit" } else { "offset ," }) {
            limit.push(self.expression()?);
        }
        Ok(Select { span: start..self.end(), with, cores, order, limit })
    }

    fn common(&mut self) -> Parsed<Common> {
        let name = self.name()?;
        let columns = if self.take("(") { self.closed_list(Self::name)? } else { Vec::new() };
        self.expect("as")?;
        while self.take_any("not materialized") {}
        Ok(Common { name, columns, select: self.subquery()? })
    }

    /// The terms of `ORDER BY`, if that comes next.
    pub fn order(&mut self) -> Parsed<Vec<Expression>> {
        let term = |parser: &mut Self| {
            let value = parser.expression()?;
            let ascending = parser.take("asc") || !parser.take("desc");
            let asked = parser.take("nulls first") || parser.take("nulls last");
            let form = Form::Sorted { missing_first: ascending && !asked };
            parser.finish(value.span.start, form, vec![value])
        };
        if self.take("order by") { self.list(term) } else { Ok(Vec::new()) }
    }

    fn core(&mut self) -> Parsed<Core> {
        let (start, mut core) = (self.start(), Core::default());
        if self.take("values") {
            let row = |parser: &mut Self| {
                parser.expect("(").and_then(|()| parser.closed_list(Self::expression))
            };
            let rows = self.list(row)?;
            return Ok(Core { span: start..self.end(), rows, ..core });
        }
        self.expect("select").map_err(|error| error.hint(ONE_SELECT))?;
        core.is_distinct = !self.take("all") && self.take("distinct");
        core.items = self.list(Self::item)?;
        if self.take("from") {
            self.sources(&mut core)?;
        }
        if self.take("where") {
            core.conditions.push(self.expression()?);
        }
        if self.take("group by") {
            core.group = self.list(Self::expression)?;
        }
        if self.take("having") {
            core.having = Some(self.expression()?);
        }
        if self.take("window") {
            let named = |parser: &mut Self| {
                let name = parser.name()?;
                parser.expect("as").and_then(|()| Ok((name, parser.window()?)))
            };
            core.windows = self.list(named)?;
        }
        Ok(Core { span: start..self.end(), ..core })
    }

    fn item(&mut self) -> Parsed<Item> {
        let start = self.start();
        let is = |by, symbol| self.ahead(by).is_some_and(|token: &Token| token.is(symbol));
        let table = if is(1, ".") && is(2, "*") { Some(self.name()?) } else { None };
        if self.take(". *") || self.take("*") {
            return Ok(Item::All { table, span: start..self.end() });
        }
        Ok(Item::One { value: self.expression()?, alias: self.alias()? })
    }

    fn alias(&mut self) -> Parsed<Option<String>> {
        let opens_windows = self.sees("window") && self.ahead(2).is_some_and(|it| it.is("as"));
        let is_name = |token: &Token| {
            !matches!(token.class, Class::Symbol | Class::Number) && !is_clause(token)
        };
        let follows = self.take("as") || (!opens_windows && self.ahead(0).is_some_and(is_name));
        follows.then(|| self.name()).transpose()
    }

    fn sources(&mut self, core: &mut Core) -> Parsed<()> {
        let mut join = Join::default();
        loop {
            let (start, first) = (self.start(), core.sources.len());
            let (mut table, mut select, mut arguments) = (String::new(), None, Vec::new());
            if self.sees_subquery() {
                select = Some(self.subquery()?);
            } else if self.take("(") {
                self.nested(|parser| parser.sources(core))?;
                self.expect(")")?;
            } else {
                table = self.table_name()?;
                if self.take("(") {
                    arguments = self.closed_list(Self::expression)?;
                }
            }
            if core.sources.len() == first {
                let (span, alias) = (start..self.end(), self.alias()?);
                core.sources.push(Source {
                    span,
                    table,
                    alias,
                    select,
                    arguments,
                    join: Join::default(),
                });
            }
            if self.take("on") {
                core.conditions.push(self.expression()?);
            } else if self.take("using (") {
                let name = |parser: &mut Self| {
                    let start = parser.start();
                    Ok((parser.name()?, start..parser.end()))
                };
                join.using = self.closed_list(name)?;
            }
            core.sources[first].join = std::mem::take(&mut join);
            while let Some(word) = ["natural", "left", "right", "full", "inner", "cross", "outer"]
                .into_iter()
                .find(|word| self.take(word))
            {
                join.is_natural |= word == "natural";
                join.keeps.0 |= matches!(word, "left" | "full");
                join.keeps.1 |= matches!(word, "right" | "full");
            }
            if !self.take_any(", join") {
                return Ok(());
            }
        }
    }

    fn table_name(&mut self) -> Parsed<String> {
        let (start, mut name) = (self.start(), self.name()?);
        if !self.sees(".") && !self.sees("/") {
            return Ok(name);
        }
        while let Some(joint) = [".", "/"].into_iter().find(|joint| self.take(joint)) {
            name += &(joint.to_owned() + &self.name()?);
        }
        Err(error(start..self.end(), format!("there is no table `{name}`"))
            .hint(format!("write such a name in quotes: {}", super::token::identifier(&name))))
    }
}

pub fn is_clause(token: &Token) -> bool {
    CLAUSES.split_whitespace().any(|word| token.is(word))
}
