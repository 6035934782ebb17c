//! Reading an expression, with the precedence that SQLite gives its operators.

use super::parse::{Parsed, Parser, error, is_clause};
use super::token::Class;
use super::tree::{Expression, Form, WindowFrame};

/// By precedence, from the lowest, and separated by commas. Of two that start alike, the longer comes first.
const OPERATORS: [&str; 10] = [
    "or",
    "and",
    "",
    "=,==,<>,!=,is not distinct from,is distinct from,is not,is,between,not between,in,not in,\
     like,not like,glob,not glob,isnull,notnull,not null",
    "<,<=,>,>=",
    "&,|,<<,>>",
    "+,-",
    "*,/,%",
    "||,->,->>",
    "collate",
];
/// The rank of `NOT`, which stands before its one part.
const NOT: usize = 2;
const TALLEST: usize = 200;

impl Parser<'_> {
    pub fn expression(&mut self) -> Parsed<Expression> {
        self.binding(0)
    }

    pub fn finish(
        &mut self,
        start: usize,
        form: Form,
        parts: Vec<Expression>,
    ) -> Parsed<Expression> {
        let inner = if matches!(form, Form::Query { .. }) { self.tallest } else { 0 };
        let height = parts.iter().map(|part| part.height).fold(inner, usize::max) + 1;
        if height > TALLEST {
            let message = format!(
                "this is too large: an expression has at most {TALLEST} operators in a row"
            );
            return Err(error(start..start, message));
        }
        self.tallest = self.tallest.max(height);
        Ok(Expression { span: start..self.end(), form, parts, height })
    }

    /// An expression whose operators have at least this rank.
    fn binding(&mut self, least: usize) -> Parsed<Expression> {
        let mut left = self.nested(Self::operand)?;
        loop {
            let ranked = OPERATORS.iter().enumerate().skip(least);
            let mut all = ranked.flat_map(|(rank, list)| {
                list.split_terminator(',').map(move |operator| (rank, operator))
            });
            let Some((rank, operator)) = all.find(|(_, operator)| self.take(operator)) else {
                return Ok(left);
            };
            let (start, mut parts) = (left.span.start, vec![left]);
            let mut form = Form::Operator(operator.into());
            match operator.trim_start_matches("not ") {
                "isnull" | "notnull" | "null" => {}
                "collate" => form = Form::Collate(self.name()?.to_ascii_lowercase()),
                "between" => {
                    parts.push(self.binding(NOT)?);
                    self.expect("and")?;
                    parts.push(self.binding(rank + 1)?);
                }
                "in" if self.sees_subquery() => parts.push(self.query(false)?),
                "in" if self.take("(") => parts.extend(self.closed_list(Self::expression)?),
                "in" => return Err(self.unexpected().hint("write `in (select … from …)`")),
                _ => parts.push(self.binding(rank + 1)?),
            }
            if operator.ends_with("like") && self.take("escape") {
                parts.push(self.binding(rank + 1)?);
            }
            left = self.finish(start, form, parts)?;
        }
    }

    fn query(&mut self, scalar: bool) -> Parsed<Expression> {
        let outside = std::mem::take(&mut self.tallest);
        let (start, select) = (self.start(), self.subquery()?.into());
        let query = self.finish(start, Form::Query { select, scalar }, Vec::new());
        self.tallest = self.tallest.max(outside);
        query
    }

    fn operand(&mut self) -> Parsed<Expression> {
        if self.sees_subquery() {
            return self.query(true);
        }
        let is_misplaced = |token| match token {
            _ if is_clause(token) => {
                !token.is("not")
                    && !self
                        .ahead(1)
                        .is_some_and(|next| next.is("(") && (token.is("left") || token.is("right")))
            }
            _ => {
                token.is("select") || (token.class == Class::Symbol && !"(-+~".contains(token.text))
            }
        };
        if self.ahead(0).is_some_and(is_misplaced) {
            return Err(self.unexpected());
        }
        let (start, token) = (self.start(), self.advance()?);
        let is_any = |words: &str| words.split(' ').any(|word| token.is(word));
        let word = token.text.to_ascii_lowercase();
        let (form, parts) = match token.class {
            Class::Number => (Form::Number(word), Vec::new()),
            Class::Text if !self.sees(".") => (Form::Text(token.unquoted()), Vec::new()),
            _ if token.is("-") && self.ahead(0).is_some_and(|it| it.class == Class::Number) => {
                (Form::Number(format!("-{}", self.advance()?.text)), Vec::new())
            }
            _ if is_any("- + ~") => (Form::Operator(word), vec![self.nested(Self::operand)?]),
            _ if token.is("not") => (Form::Operator(word), vec![self.binding(NOT)?]),
            _ if token.is("exists") => (Form::Operator(word), vec![self.query(false)?]),
            _ if token.is("(") => {
                let parts = self.list(Self::expression)?;
                self.expect(")").map(|()| (Form::Group, parts))?
            }
            _ if token.is("case") => self.case()?,
            _ if token.is("cast") && self.take("(") => self.cast()?,
            _ if token.is("null") => (Form::Null, Vec::new()),
            _ if is_any("true false") => (Form::Boolean(token.is("true")), Vec::new()),
            _ if is_any("current_date current_time current_timestamp") => {
                (Form::Call { name: word, arguments: 0, is_distinct: false }, Vec::new())
            }
            _ => {
                let name = token.unquoted();
                if self.take("(") {
                    self.call(name.to_ascii_lowercase())?
                } else if self.take(".") {
                    (Form::Column { table: Some(name), name: self.name()? }, Vec::new())
                } else {
                    (Form::Column { table: None, name }, Vec::new())
                }
            }
        };
        self.finish(start, form, parts)
    }

    fn when(&mut self) -> Parsed<Expression> {
        let condition = self.expression()?;
        self.finish(condition.span.start, Form::When, vec![condition])
    }

    fn case(&mut self) -> Parsed<(Form, Vec<Expression>)> {
        let compares = !self.sees("when");
        let mut parts = if compares { vec![self.expression()?] } else { Vec::new() };
        if !self.sees("when") {
            return Err(self.unexpected());
        }
        while self.take("when") {
            parts.push(self.when()?);
            self.expect("then")?;
            parts.push(self.expression()?);
        }
        if self.take("else") {
            parts.push(self.expression()?);
        }
        self.expect("end").map(|()| (Form::Case { compares }, parts))
    }

    fn cast(&mut self) -> Parsed<(Form, Vec<Expression>)> {
        let value = self.expression()?;
        self.expect("as")?;
        let kind = self.name()?.to_ascii_lowercase();
        self.take("precision");
        self.expect(")").map_err(|error| error.hint("cast to `integer`, `real` or `text`"))?;
        Ok((Form::Cast(kind), vec![value]))
    }

    fn call(&mut self, name: String) -> Parsed<(Form, Vec<Expression>)> {
        let is_distinct = !self.take("all") && self.take("distinct");
        let is_empty = self.take("*") || self.sees(")");
        let mut parts = if is_empty { Vec::new() } else { self.list(Self::expression)? };
        let arguments = parts.len();
        parts.extend(self.order()?);
        self.expect(")")?;
        if self.take("filter ( where") {
            parts.push(self.when()?);
            self.expect(")")?;
        }
        if self.take("over (") {
            parts.push(self.window_from(self.end() - 1)?);
        } else if self.take("over") {
            let (start, base) = (self.start(), Some(self.name()?));
            parts.push(self.finish(start, Form::Window { base, frame: None }, Vec::new())?);
        }
        Ok((Form::Call { name, arguments, is_distinct }, parts))
    }

    /// The definition of a window, in its parentheses.
    pub fn window(&mut self) -> Parsed<Expression> {
        let start = self.start();
        self.expect("(").and_then(|()| self.window_from(start))
    }

    /// A frame has only constants, and is left to SQLite.
    fn window_from(&mut self, start: usize) -> Parsed<Expression> {
        let is_unnamed = ["partition by", "order by", "rows", "range", "groups", ")"]
            .iter()
            .any(|words| self.sees(words));
        let base = (!is_unnamed).then(|| self.name()).transpose()?;
        let mut parts =
            if self.take("partition by") { self.list(Self::expression)? } else { Vec::new() };
        parts.extend(self.order()?);
        let (is_range, mut frame, mut open) = (self.sees("range"), None, 1);
        loop {
            let token = self.advance()?;
            open += i32::from(token.is("(")) - i32::from(token.is(")"));
            frame = match token.class {
                _ if open == 0 => return self.finish(start, Form::Window { base, frame }, parts),
                Class::Text | Class::Name => {
                    return Err(error(token.span.clone(), "the length of a frame is a number")
                        .hint("along dates, it counts days"));
                }
                Class::Number if is_range => Some(WindowFrame::Distance),
                _ => frame.or(Some(WindowFrame::Other)),
            };
        }
    }
}
