//! What our functions and tables share while a query runs: its budget, and its first error.

use std::fmt::Display;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use rusqlite::Result;
use rusqlite::functions::FunctionFlags;
use rusqlite::types::ValueRef;

use crate::data::numeric::{Numeric, Outcome};
use crate::data::options::toml_text;
use crate::data::table::{Origin, text_of};
use crate::data::text::quoted;
use crate::diagnostic::Refusal;

pub const FLAGS: FunctionFlags =
    FunctionFlags::SQLITE_UTF8.union(FunctionFlags::SQLITE_DETERMINISTIC);

#[derive(Default)]
pub struct Runtime {
    error: Mutex<Option<Refusal>>,
    /// The steps that the query may still take.
    steps: AtomicU64,
    pub divisions_by_zero: AtomicU64,
    pub omits_summary_rows: AtomicBool,
}

impl Runtime {
    pub fn start(&self, steps: u64, omits_summary_rows: bool) {
        self.steps.store(steps, Relaxed);
        self.divisions_by_zero.store(0, Relaxed);
        self.omits_summary_rows.store(omits_summary_rows, Relaxed);
    }

    /// Whether the query must stop, once it has taken these steps.
    pub fn spend(&self, steps: u64) -> bool {
        let left = self.steps.load(Relaxed).saturating_sub(steps);
        self.steps.store(left, Relaxed);
        left == 0
    }

    /// Keeps the error, and gives one that makes SQLite stop.
    pub fn stop(&self, error: Refusal) -> rusqlite::Error {
        self.error.lock().expect("noting cannot panic").get_or_insert(error);
        rusqlite::Error::InvalidQuery
    }

    pub fn take_error(&self) -> Option<Refusal> {
        self.error.lock().expect("noting cannot panic").take()
    }
}

/// One use of a function in a query.
pub struct CallSite {
    pub runtime: Arc<Runtime>,
    /// An error there, without its message.
    pub blank: Refusal,
    /// The columns that its arguments come from.
    pub origins: Vec<Origin>,
}

impl CallSite {
    pub fn stop(&self, message: impl Display, hint: Option<&str>) -> rusqlite::Error {
        let (message, hint) = (message.to_string(), hint.map(String::from));
        self.runtime.stop(Refusal { message, hint, ..self.blank.clone() })
    }

    /// Stops at a value, and points to a cell that holds it.
    #[cold]
    pub fn reject(&self, value: ValueRef, what: &str, hint: Option<&str>) -> rusqlite::Error {
        let text = text_of(value);
        let message = format!("{} {what}", quoted(&text));
        let error = Refusal { message, hint: hint.map(String::from), ..self.blank.clone() };
        let cell = self.origins.iter().find_map(|origin| origin.span_of(&text));
        self.runtime
            .stop(cell.into_iter().fold(error, |error, cell| error.related(cell, "in this cell")))
    }

    /// Stops at a word among values of another kind, which `noun` names.
    pub fn reject_word(&self, value: ValueRef, noun: &str) -> rusqlite::Error {
        let text = text_of(value);
        let file = self.origins.iter().find(|origin| origin.column.cells.find(&text).is_some());
        let advice = file.and_then(|origin| origin.frame.files()).map(|files| {
            format!(
                "; if it means that there is no value, {}",
                files.options.advice("missing", &format!("[{}]", toml_text(&text)))
            )
        });
        let hint = format!(
            "fix the cell, or leave its row out with `where`{}",
            advice.unwrap_or_default()
        );
        self.reject(value, &format!("is not {noun}"), Some(&hint))
    }

    /// The number that a value is. A blob holds the digits of an integer past 2⁶³.
    #[inline]
    pub fn number(&self, value: ValueRef) -> Result<Option<Numeric>> {
        match value {
            ValueRef::Null => Ok(None),
            ValueRef::Integer(integer) => Ok(Some(Numeric::Integer(integer))),
            ValueRef::Real(real) if real.is_finite() => Ok(Some(Numeric::Real(real))),
            ValueRef::Real(_) => Err(self.reject(
                value,
                "cannot be used in arithmetic",
                Some("leave its row out with `where`"),
            )),
            ValueRef::Text(text) => match str::from_utf8(text).ok().and_then(Numeric::read) {
                None => Err(self.reject_word(value, "a number")),
                number => Ok(number),
            },
            ValueRef::Blob(_) => Err(self.reject_huge(value)),
        }
    }

    pub fn reject_huge(&self, value: ValueRef) -> rusqlite::Error {
        let hint = "such an integer can only be selected, counted or compared";
        self.reject(value, "is past 2⁶³, and would be rounded", Some(hint))
    }

    pub fn outcome(&self, outcome: Outcome) -> Result<Option<Numeric>> {
        outcome.map_err(|message| self.stop(message, None))
    }
}

impl rusqlite::ToSql for Numeric {
    fn to_sql(&self, assign: rusqlite::types::Assign) -> Result<()> {
        match self {
            Self::Integer(integer) => integer.to_sql(assign),
            Self::Real(real) => real.to_sql(assign),
        }
    }
}
