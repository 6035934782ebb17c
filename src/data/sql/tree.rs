//! The parts of a `SELECT`, each with its place in the text. Names are as typed, unquoted.

use std::ops::Range;

pub struct Select {
    pub span: Range<usize>,
    pub with: Vec<Common>,
    /// More than one, if `UNION` or its like joins them.
    pub cores: Vec<Core>,
    pub order: Vec<Expression>,
    /// The limit, and the offset.
    pub limit: Vec<Expression>,
}

/// A table that `WITH` names.
pub struct Common {
    pub name: String,
    pub columns: Vec<String>,
    pub select: Select,
}

#[derive(Default)]
pub struct Core {
    pub span: Range<usize>,
    /// Whether `UNION ALL` joins it to the one before, so that no rows are compared.
    pub is_appended: bool,
    pub is_distinct: bool,
    pub items: Vec<Item>,
    pub sources: Vec<Source>,
    /// Those of `ON` and `WHERE`.
    pub conditions: Vec<Expression>,
    pub group: Vec<Expression>,
    pub having: Option<Expression>,
    pub windows: Vec<(String, Expression)>,
    /// The rows of `VALUES`, which has no items.
    pub rows: Vec<Vec<Expression>>,
}

pub enum Item {
    /// `*`, or `table.*`.
    All {
        table: Option<String>,
        span: Range<usize>,
    },
    One {
        value: Expression,
        alias: Option<String>,
    },
}

pub struct Source {
    pub span: Range<usize>,
    pub table: String,
    pub alias: Option<String>,
    pub select: Option<Select>,
    /// Those of a function that is a table.
    pub arguments: Vec<Expression>,
    pub join: Join,
}

/// How a source is joined to those before it.
#[derive(Default)]
pub struct Join {
    /// Whether rows without a partner are kept, on the left and on the right.
    pub keeps: (bool, bool),
    pub is_natural: bool,
    pub using: Vec<(String, Range<usize>)>,
}

pub struct Expression {
    pub span: Range<usize>,
    pub form: Form,
    /// In the order of the text.
    pub parts: Vec<Expression>,
    /// How deep its parts nest, those of subqueries too.
    pub height: usize,
}

pub enum Form {
    Null,
    Boolean(bool),
    Number(String),
    Text(String),
    Column {
        table: Option<String>,
        name: String,
    },
    /// The first parts are its arguments. The rest come from `ORDER BY`, `FILTER` and `OVER`.
    Call {
        name: String,
        arguments: usize,
        is_distinct: bool,
    },
    /// What follows `OVER`. Its parts come from `PARTITION BY` and `ORDER BY`.
    Window {
        base: Option<String>,
        frame: Option<WindowFrame>,
    },
    /// By its words or symbol, such as `+` or `not between`. A sign has one part.
    Operator(String),
    Collate(String),
    Cast(String),
    /// Whether the first part is a value that each `WHEN` is compared with.
    Case {
        compares: bool,
    },
    /// What stands after `WHEN`, or in `FILTER`.
    When,
    /// A term of `ORDER BY`, and whether SQLite would put missing values first unasked.
    Sorted {
        missing_first: bool,
    },
    /// Parentheses round one part, or round several for a row.
    Group,
    /// A subquery that stands for its one value or row, or else for all its rows.
    Query {
        select: Box<Select>,
        scalar: bool,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WindowFrame {
    /// As in `RANGE 6 PRECEDING`, which subtracts from the value that sorts the rows.
    Distance,
    Other,
}

impl Expression {
    /// What is inside any parentheses.
    pub fn bare(&self) -> &Self {
        match (&self.form, &self.parts[..]) {
            (Form::Group, [inner]) => inner.bare(),
            _ => self,
        }
    }

    /// Whether this or a part of it, outside any subquery, passes the test.
    pub fn has(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.parts.iter().any(|part| part.has(test))
    }

    /// What is inside any parentheses, `COLLATE` or `DESC`.
    pub fn term(&self) -> &Self {
        match &self.bare().form {
            Form::Sorted { .. } | Form::Collate(_) => self.bare().parts[0].term(),
            _ => self.bare(),
        }
    }

    /// Whether a `COLLATE` stands round its [`term`](Self::term).
    pub fn is_collated(&self) -> bool {
        match &self.bare().form {
            Form::Sorted { .. } => self.bare().parts[0].is_collated(),
            form => matches!(form, Form::Collate(_)),
        }
    }

    /// The position that a term of `ORDER BY` or `GROUP BY` gives as a number, counted from 1.
    pub fn ordinal(&self) -> Option<usize> {
        if let Form::Number(digits) = &self.term().form { digits.parse().ok() } else { None }
    }
}

/// Whether two names are one to SQL, which ignores letter case.
pub fn same_name(one: &str, other: &str) -> bool {
    match one.is_ascii() && other.is_ascii() {
        true => one.eq_ignore_ascii_case(other),
        false => one.to_lowercase() == other.to_lowercase(),
    }
}
